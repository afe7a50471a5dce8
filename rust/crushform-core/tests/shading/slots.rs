//! Meshes share copies of materials through slots.

use crushform_core::shading::*;
use glam::{Affine3A, Mat4, Vec3, Vec4};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn at(x: usize) -> SlotContent {
    SlotContent {
        pose: Affine3A::from_translation(Vec3::X * x as f32),
        ..SlotContent::default()
    }
}

fn request(materials: &[u8], content: SlotContent) -> SlotRequest<u8> {
    SlotRequest {
        contents: materials.iter().map(|&key| (key, content)).collect(),
        earlier: None,
    }
}

fn pose_in(table: &SlotTable, index: usize) -> Mat4 {
    let uniforms = table.at_rest();
    assert!(index <= uniforms.last_slot);
    match uniforms.slots.get((4 * index).wrapping_sub(4)..) {
        Some(rows) => Mat4::from_cols(rows[0], rows[1], rows[2], Vec4::W).transpose(),
        None => uniforms.mesh_to_body.into(),
    }
}

#[test]
fn meshes_that_rest_alike_or_share_no_material_need_no_tag() {
    let requests = [
        request(&[1], at(0)),
        request(&[1, 2], at(0)),
        request(&[3], at(5)),
    ];
    assert_eq!(assign_slots(&requests).0, [Slot::default(); 3]);
}

#[test]
fn a_mesh_keeps_its_slot_when_it_moves_or_another_goes() {
    let mut requests: Vec<_> = (0..4).map(|x| request(&[1], at(x))).collect();
    let (slots, _) = assign_slots(&requests);
    requests[2] = request(&[1], at(9));
    for (request, slot) in requests.iter_mut().zip(&slots) {
        request.earlier = Some(*slot);
    }
    assert_eq!(assign_slots(&requests[1..]).0, slots[1..]);
}

#[test]
fn only_a_full_copy_leads_to_a_further_one() {
    let copies = |count, panes| {
        let glazed = |x| SlotContent {
            panes: Some((x as i64, panes)),
            ..at(x)
        };
        let requests: Vec<_> = (0..count).map(|x| request(&[1], glazed(x))).collect();
        assign_slots(&requests).1.len()
    };
    assert_eq!([0, 1].map(|more| copies(SLOTS_A_COPY + more, 0)), [1, 2]);
    assert_eq!(
        [0, 1].map(|more| copies(PANES_A_COPY / 2 + more, 2)),
        [1, 2]
    );
}

#[test]
fn each_slot_names_its_own_panes_and_its_wheels_offset() {
    let content = |mesh: i64| SlotContent {
        is_rigid: mesh == 3,
        wheel: Some(mesh),
        panes: Some((mesh, 3)),
        ..at(0)
    };
    let requests = [2, 0, 3].map(|mesh| request(&[1], content(mesh)));
    let rows = |mesh| vec![Vec4::splat(mesh as f32); 10 * mesh as usize];
    let uniforms = assign_slots(&requests).1[&(1, 0)].uniforms(|id| Vec3::Y * id as f32, rows);
    assert_eq!(
        (uniforms.pane_count, uniforms.rigid_offset),
        (2, Vec3::Y * 2.0)
    );
    assert_eq!(uniforms.slots[3].w as u32 >> 9, 0);
    assert_eq!(
        uniforms.slots[7],
        Vec4::new(0.0, 3.0, 0.0, (1 | 2 << 1 | 3 << 9) as f32)
    );
    assert_eq!(uniforms.panes, [rows(2), rows(3)].concat());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_mesh_finds_its_own_pose_in_all_its_materials(
        meshes in proptest::collection::vec(
            (proptest::collection::vec(0..4u8, 0..4), 0..400usize, proptest::option::of(0..9usize)),
            0..300,
        ),
    ) {
        let requests: Vec<_> = (meshes.iter())
            .map(|(materials, x, earlier)| SlotRequest {
                earlier: earlier.map(|index| Slot { copy: 0, index }),
                ..request(materials, at(*x))
            })
            .collect();
        let (slots, tables) = assign_slots(&requests);
        for ((materials, x, _), slot) in meshes.iter().zip(slots) {
            prop_assert!(slot.index < SLOTS_A_COPY);
            for &material in materials {
                let found = pose_in(&tables[&(material, slot.copy)], slot.index);
                prop_assert_eq!(found, Mat4::from(at(*x).pose));
            }
        }
    }
}

#[test]
fn wheels_that_share_a_mesh_take_only_the_rows_that_are_left() {
    let requests: Vec<_> = (1..SLOTS_A_COPY).map(|x| request(&[1], at(x))).collect();
    let mut uniforms = assign_slots(&requests).1[&(1, 0)].at_rest();
    let wheel = crushform_core::shading::DrawnWheel {
        offset: Vec3::X,
        ..Default::default()
    };
    uniforms.add_wheels([wheel; 4].into_iter());
    assert_eq!(uniforms.wheel_count, 1);
    assert_eq!(uniforms.slots[4 * uniforms.last_slot + 2], Vec4::X);
}

#[test]
fn a_table_is_small_only_if_its_rows_fit_with_every_wheel_damaged() {
    let table = |count, panes| {
        let glazed = |x| SlotContent {
            panes: Some((x as i64, panes)),
            ..at(x)
        };
        let requests: Vec<_> = (0..count).map(|x| request(&[1], glazed(x))).collect();
        assign_slots(&requests).1[&(1, 0)].clone()
    };
    for count in 1..2 * SLOTS_A_SMALL_COPY {
        let table = table(count, 0);
        let rows = table.with_wheels(&Default::default(), &[DrawnWheel::default(); 4]);
        let fits = rows.slots.len() <= 4 * (SLOTS_A_SMALL_COPY - 1);
        assert_eq!(table.is_small(4), fits);
    }
    let with_panes = [0, 1].map(|more| table(1, PANES_A_SMALL_COPY + more).is_small(0));
    assert_eq!(with_panes, [true, false]);
}
