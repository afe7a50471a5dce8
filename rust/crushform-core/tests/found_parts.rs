//! Finding parts in models of boxes, named and merged in the ways that modellers have.

use std::cell::Cell;
use std::sync::Arc;

use crushform_core::parts::Stage;
use crushform_core::parts::found::{
    FoundParts, MAX_PARTS, PartKind, PartMesh, Shells, Stance, Wanted, Wreckage, find,
};
use crushform_core::roles::{Finish, Role};
use crushform_core::shading::DEFORM;
use crushform_core::subdivide::Triangles;
use crushform_core::{Bounds, Damage, Event, Layout, Mark, Point, Settings};
use glam::{Affine3A, Vec3, vec3};

/// A middle and a size.
type Block = (Vec3, Vec3);
/// A path, a material's name and role, and the blocks of the mesh's one surface.
type Mesh = (&'static str, &'static str, Role, Vec<Block>);

const HULL: Block = (Vec3::ZERO, vec3(1.76, 1.2, 4.3));
const DOOR: Block = (vec3(0.89, -0.2, 0.2), vec3(0.02, 0.6, 1.1));
const LID: Block = (vec3(0.0, 0.1, 1.5), vec3(1.4, 0.02, 1.1));
const BUMPER: Block = (vec3(0.0, -0.45, 2.1), vec3(1.7, 0.2, 0.2));
const WING: Block = (vec3(0.89, -0.2, 1.5), vec3(0.02, 0.5, 1.1));
const LAMP: Block = (vec3(0.6, 0.0, 2.16), vec3(0.3, 0.15, 0.02));
const MIRROR: Block = (vec3(0.98, 0.2, 0.6), vec3(0.16, 0.1, 0.08));
const SPOILER: Block = (vec3(0.0, 0.5, -2.0), vec3(1.5, 0.1, 0.25));
const PLATE: Block = (vec3(0.0, -0.45, 2.21), vec3(0.5, 0.1, 0.01));

fn mirrored((middle, size): Block) -> Block {
    (middle.with_x(-middle.x), size)
}

fn triangles(blocks: &[Block]) -> Triangles {
    let mut all = Triangles::default();
    for &(middle, size) in blocks {
        // Each face has its own vertices, as an exporter leaves them.
        for (axis, side) in (0..3).flat_map(|axis| [(axis, -0.5), (axis, 0.5)]) {
            let [out, a, b] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
            let first = all.positions.len() as u32;
            let corners = [-a - b, a - b, a + b, b - a].map(|it| it / 2.0 + out * side);
            all.positions.extend(corners.map(|it| middle + it * size));
            all.indices.extend([0, 1, 2, 0, 2, 3].map(|it| first + it));
        }
    }
    all
}

fn facts((path, material, role, blocks): &Mesh) -> PartMesh {
    let triangles = triangles(blocks);
    let bounds = Bounds::around(&triangles.positions, Affine3A::IDENTITY).unwrap();
    let finish = Finish {
        name: (*material).into(),
        ..Finish::default()
    };
    PartMesh {
        path: path.split('/').map(String::from).collect(),
        bounds,
        engine_bounds: bounds,
        placement: Affine3A::IDENTITY,
        is_shown: true,
        is_skinned: false,
        is_fixed: false,
        claim: None,
        surfaces: vec![(*role, finish)],
        shells: [Shells::of(&triangles)].into(),
    }
}

fn wanted(has_wheels: bool) -> Wanted {
    Wanted {
        panels: true,
        lamps: true,
        has_wheels,
        ..Wanted::default()
    }
}

/// The hull is the last mesh. Without wheels, nothing is guessed from its shape alone.
fn search(mut meshes: Vec<Mesh>, has_wheels: bool) -> Arc<FoundParts> {
    meshes.push(("Body", "", Role::Paint, vec![HULL]));
    let read = |mesh: usize, _| triangles(&meshes[mesh].3);
    find(
        meshes.iter().map(facts).collect(),
        wanted(has_wheels),
        &read,
    )
}

fn painted(path: &'static str, block: Block) -> Mesh {
    (path, "", Role::Paint, vec![block])
}

fn kinds(found: &FoundParts) -> Vec<&'static str> {
    found.parts.iter().map(|it| it.kind.name()).collect()
}

/// The kind of the part that each block of a mesh is in.
fn owners(found: &FoundParts, mesh: usize, blocks: usize) -> Vec<Option<PartKind>> {
    let owner = |block| {
        let number = found.of_meshes[mesh].as_ref()?.number_of(0, 24 * block);
        Some(found.parts[usize::from(number.checked_sub(1)?)].kind)
    };
    (0..blocks).map(owner).collect()
}

#[test]
fn the_usual_spellings_are_known_on_a_mesh_its_material_or_a_node_above() {
    let spellings = [
        (
            "door",
            DOOR,
            "Doors_FL door_lf_dummy LFDoor doorfl SM_Door.001 Porte_AV Tür_links",
        ),
        (
            "lid",
            LID,
            "Hood bonnet_ok Bonet_10 TRUNK Bootlid Capot Motorhaube EngineCover",
        ),
        (
            "bumper",
            BUMPER,
            "Bumper_F frontbumper bump_front FBumper2 PareChocs paraurti",
        ),
        ("wing", WING, "Fender_FL wing_lf leftfender Kotfluegel"),
        (
            "lamp",
            LAMP,
            "Headlights head_light_l Light_FL light.002 TurnSignal FogLamp Phare",
        ),
        (
            "mirror",
            MIRROR,
            "Sidemirror WingMirror Mirror_Door_L retroviseur",
        ),
        ("spoiler", SPOILER, "Spoiler RearWing wing"),
        (
            "plate",
            PLATE,
            "LicensePlate numberplate Number_Front Kennzeichen",
        ),
    ];
    for (kind, block, names) in spellings {
        for name in names.split(' ') {
            let above = String::leak(format!("Root/{name}/Object_12"));
            let by_material = ("Object_3", name, Role::Paint, vec![block]);
            for mesh in [painted(name, block), painted(above, block), by_material] {
                assert_eq!(
                    kinds(&search(vec![mesh.clone()], false)),
                    [kind],
                    "{mesh:?}"
                );
            }
        }
    }
}

#[test]
fn a_name_in_the_wrong_place_or_of_something_else_is_no_part() {
    let inside = (vec3(0.0, 0.3, 0.5), vec3(0.25, 0.08, 0.03));
    for mesh in [
        painted("RearViewMirror", inside),
        painted("Headlight_dial", inside),
        painted("boot.004", DOOR),
        painted("boot.006", (vec3(0.0, 0.3, -0.75), vec3(1.4, 0.3, 0.7))),
        painted(
            "bumper_front.004",
            (vec3(0.0, 0.0, 1.6), vec3(1.6, 0.25, 0.3)),
        ),
        painted("Door_sill", DOOR),
        painted("DoorGlass", DOOR),
        painted("Outdoor", DOOR),
        painted("Swing", WING),
        painted("Main_Light", LAMP),
        painted("LightBlue", LAMP),
        painted("Skid_plate", PLATE),
        painted("Hatch", (vec3(0.0, 0.6, 0.0), vec3(0.6, 0.05, 0.6))),
        painted("Four_door_saloon", (HULL.0, HULL.1 * 1.01)),
    ] {
        assert!(
            search(vec![mesh.clone()], false).parts.is_empty(),
            "{mesh:?}"
        );
    }
}

#[test]
fn merged_lamps_and_doors_are_told_apart_and_twin_lenses_are_one_lamp() {
    let inner = (LAMP.0 - Vec3::X * 0.25, vec3(0.12, 0.12, 0.02));
    let rear_door = (DOOR.0 - Vec3::Z * 1.12, DOOR.1);
    let both = |blocks: [Block; 2]| [blocks, blocks.map(mirrored)].concat();
    let lamps = ("Lamps", "", Role::Trim, both([LAMP, inner]));
    let found = search(
        vec![lamps, ("Doors", "", Role::Paint, both([DOOR, rear_door]))],
        false,
    );
    assert_eq!(
        kinds(&found),
        ["door", "door", "door", "door", "lamp", "lamp"]
    );
    assert_eq!(found.parts[4].name, "Lamps front left");
    assert_eq!(owners(&found, 0, 4), [Some(PartKind::Lamp); 4]);
}

#[test]
fn a_car_with_no_names_has_the_parts_that_their_shapes_tell() {
    let blocks = vec![
        BUMPER,
        LID,
        DOOR,
        mirrored(DOOR),
        MIRROR,
        mirrored(MIRROR),
        WING,
    ];
    let model = vec![("Object_2", "", Role::Paint, blocks)];
    let expected = ["bumper", "door", "door", "lid", "mirror", "mirror"];
    assert_eq!(kinds(&search(model.clone(), true)), expected);
    let tank = [
        model,
        vec![painted("Turret", (Vec3::Y * 0.5, Vec3::splat(0.2)))],
    ]
    .concat();
    assert!(search(tank, true).parts.is_empty());
}

#[test]
fn a_door_takes_its_glass_handle_lining_and_mirror_and_leaves_the_seat() {
    let window = (vec3(0.85, 0.32, 0.2), vec3(0.01, 0.45, 1.0));
    let rear_window = (window.0 - Vec3::Z * 1.1, window.1);
    let handle = (vec3(0.91, 0.0, -0.2), vec3(0.02, 0.03, 0.15));
    let lining = (vec3(0.8, -0.2, 0.2), vec3(0.05, 0.55, 1.05));
    let seat = (vec3(0.45, -0.2, 0.2), vec3(0.55, 0.5, 0.6));
    let model = vec![
        (
            "Object_1",
            "",
            Role::Glass,
            vec![window, rear_window, mirrored(window)],
        ),
        ("Object_2", "", Role::Trim, vec![handle, lining, seat]),
        painted("Door", DOOR),
        painted("Mirror", MIRROR),
    ];
    let (found, door) = (search(model, false), Some(PartKind::Door));
    assert_eq!(owners(&found, 0, 3), [door, None, None]);
    assert_eq!(owners(&found, 1, 3), [door, door, None]);
    assert_eq!(found.parts[1].host, Some(0));
}

#[test]
fn layers_and_levels_of_detail_are_one_part() {
    let names = ["Door_L_paint", "Door_L_LOD1", "Door_L_trim"];
    let found = search(names.map(|name| painted(name, DOOR)).into(), false);
    assert_eq!(kinds(&found), ["door"]);
    assert!(found.of_meshes[..3].iter().all(Option::is_some));
}

#[test]
fn the_inner_wings_behind_a_wing_stay_on() {
    let inner = (WING.0 - Vec3::X * 0.2, WING.1);
    let model = vec![
        painted("Fender_L", WING),
        painted("Fender_R", mirrored(WING)),
        (
            "FendersChassis",
            "",
            Role::Trim,
            vec![inner, mirrored(inner)],
        ),
    ];
    assert_eq!(kinds(&search(model, false)), ["wing", "wing"]);
}

#[test]
fn a_model_is_searched_once() {
    let model = [painted("Hood", LID), painted("Body", HULL)];
    let (meshes, reads) = (Vec::from_iter(model.iter().map(facts)), Cell::new(0));
    let read = |mesh: usize, _| {
        reads.set(reads.get() + 1);
        triangles(&model[mesh].3)
    };
    find(meshes.clone(), wanted(true), &read);
    assert!(reads.take() > 0);
    assert_eq!(kinds(&find(meshes, wanted(true), &read)), ["lid"]);
    assert_eq!(reads.get(), 0);
}

#[test]
fn no_model_has_more_parts_than_the_shader_has_rows() {
    let bead = |n: u8| {
        vec3(
            0.88,
            f32::from(n % 5) * 0.2 - 0.4,
            f32::from(n / 5) * 0.2 - 2.0,
        )
    };
    let beads = (0..100).map(|n| (bead(n), Vec3::splat(0.04))).collect();
    let found = search(
        vec![("Lamps", "", Role::Trim, beads), painted("Hood", LID)],
        false,
    );
    assert_eq!((found.parts.len(), kinds(&found)[0]), (MAX_PARTS, "lid"));
    assert!(DEFORM.contains(&format!("cf_parts[{}];", MAX_PARTS + 1)));
}

/// The angle, in degrees, at which a loose bonnet settles at a speed in km/h.
fn bonnet_angle(kmh: f32) -> f32 {
    let (found, settings) = (
        search(vec![painted("Hood", LID)], false),
        Settings::default(),
    );
    let skin = Bounds::centered(HULL.0, HULL.1);
    let mut damage = Damage::new(Layout::fit(&settings.lattice, skin, skin).unwrap());
    let (id, stage, point) = (found.parts[0].id, Stage::Loose as u8, Point::new(LID.0));
    damage.apply(&settings, &Event::Mark(Mark { id, stage, point }));
    let (mut wreckage, to_world) = (Wreckage::default(), Affine3A::IDENTITY);
    wreckage.follow(&found, &damage);
    wreckage.review(
        &damage,
        false,
        Stance {
            to_world,
            road: -0.8,
        },
    );
    for tick in 0..240 {
        let pose = Affine3A::from_translation(Vec3::Z * kmh / 3.6 * tick as f32 / 60.0);
        wreckage.swing(pose, Vec3::NEG_Y * 9.8, 1.0 / 60.0);
    }
    let ahead = wreckage.turn(0).transform_vector3(Vec3::Z);
    ahead.y.atan2(ahead.z).to_degrees()
}

#[test]
fn a_loose_bonnet_lies_ajar_in_town_and_stands_up_by_90() {
    assert!((3.0..12.0).contains(&bonnet_angle(40.0)));
    assert!(bonnet_angle(90.0) > 60.0);
}
