//! What the GPU is given.

#[path = "../common/mod.rs"]
mod common;
mod limits;
mod slots;

use common::Car;
use crushform_core::dented::BLOCKS;
use crushform_core::shading::*;
use crushform_core::{Bounds, Damage, DirtKind, Event, LatticeSettings, Layout, Soiling};
use glam::{Affine3A, UVec3, Vec3};

#[test]
fn the_includes_have_the_sizes_that_the_core_fills() {
    assert!(DEFORM.contains(&format!("cf_slots[{}];", 4 * (SLOTS_A_COPY - 1))));
    assert!(DEFORM.contains(&format!("cf_slots[{}];", 4 * (SLOTS_A_SMALL_COPY - 1))));
    assert!(GLASS.contains(&format!("cf_panes[{}];", 10 * PANES_A_SMALL_COPY)));
    assert!(DEFORM.contains(&format!("CF_BLOCKS = ivec2({}, {});", BLOCKS[0], BLOCKS[1])));
    assert!(DEFORM.contains(&format!("CF_SLOT_SCALE = {SLOT_SCALE:.1};")));
    assert!(DEFORM.contains(&format!("CF_BONES_A_ROW = {BONES_A_ROW};")));
    assert!(GLASS.contains(&format!("cf_panes[{}];", 10 * PANES_A_COPY)));
}

#[test]
fn a_generated_shader_includes_no_file() {
    for text in [&DEFORM, PAINT, GLASS] {
        assert!(!text.contains("#include"));
    }
}

#[test]
fn each_layer_of_each_node_lies_where_the_shader_reads_it() {
    let shapes = [[40, 20, 90], [20, 90, 30], [90, 100, 10], [255, 255, 3]];
    let mut steps = Vec::new();
    for cells in shapes {
        let body = Bounds::centered(Vec3::ZERO, UVec3::from(cells).as_vec3() * 0.0499);
        let mut car = Car::sedan();
        let settings = LatticeSettings {
            cell_size: 0.05,
            margin: 0.0,
            ..car.settings.lattice
        };
        car.damage = Damage::new(Layout::fit(&settings, body, body).unwrap());
        car.poke(body.max, Vec3::NEG_X, 0.2);
        let splash = Soiling::splash(DirtKind::Mud, body.max, 1.0, 0.5).unwrap();
        car.damage.apply(&car.settings, &Event::Dirt(splash));
        let lattice = car.damage.lattice();
        let (counts, size) = (car.layout().counts(), texture_size(car.layout()));
        let (step, slice) = (layer_step(car.layout()), (size.x * size.y) as usize);
        let mut texels = vec![[half::f16::ONE; 4]; size.element_product() as usize];
        for (z, texels) in texels.chunks_mut(slice).enumerate() {
            write_slice(lattice, &[], z, texels);
        }
        assert!(size.max_element() <= 256, "{size}");
        let layers = crushform_core::Layer::ALL.map(|layer| lattice.texels(layer));
        assert!(layers[0] != layers[1] && layers[1] != layers[2]);
        for (layer, expected) in (0..).zip(layers) {
            for (node, expected) in (0..).zip(expected) {
                let at = UVec3::new(node, node / counts.x, node / (counts.x * counts.y)) % counts;
                let at = at + layer * step;
                assert_eq!(
                    texels[(at.x + size.x * (at.y + size.y * at.z)) as usize],
                    expected
                );
            }
        }
        steps.push(step.max_position());
    }
    assert_eq!(steps, [1, 0, 2, 2]);
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    let float = |bytes: &[u8]| f32::from_le_bytes(bytes.try_into().unwrap());
    bytes.chunks(4).map(float).collect()
}

#[test]
fn a_tag_follows_each_vertexs_own_attributes() {
    let attributes = [1.5f32, 2.5].map(f32::to_le_bytes);
    let surface = RawSurface {
        format: 1,
        vertex_count: 2,
        attributes: attributes.as_flattened(),
        skin: &[],
        parts: &[],
    };
    let tag = Tag {
        slot: 5,
        first_bone: None,
    };
    let (format, bytes) = tag.written(&surface);
    let has_room = |format| TagRoom::of([1, format].into_iter()).for_slot;
    assert!(has_room(surface.format) && !has_room(format));
    assert_eq!(
        floats(&bytes),
        [1.5, 5.0 / SLOT_SCALE, 2.5, 5.0 / SLOT_SCALE]
    );
}

#[test]
fn a_tag_holds_all_eight_bones_with_their_weights() {
    let skin = [0, 1, 2, 3, 4, 5, 6, 7, 0, 0, 0, 0, 0, 0, 0, u16::MAX].map(u16::to_le_bytes);
    let surface = RawSurface {
        format: 1,
        vertex_count: 1,
        attributes: &[],
        skin: skin.as_flattened(),
        parts: &[],
    };
    let tag = Tag {
        slot: 0,
        first_bone: Some(9),
    };
    let expected = [28.0, 30.0, 32.0, 35.0, 20.0, 22.0, 24.0, 26.0, 0.0];
    assert_eq!(floats(&tag.written(&surface).1), expected);
}

#[test]
fn a_bone_that_rested_at_no_size_counts_as_still() {
    let moved = Affine3A::from_translation(Vec3::X);
    assert_eq!(bone_texels(Affine3A::ZERO, moved), [[0.0; 4]; 3]);
    assert_eq!(
        bone_texels(Affine3A::IDENTITY, moved)[0],
        [0.0, 0.0, 0.0, 1.0]
    );
}
