//! A save outlasts the edits that a game's updates make to its car.

mod common;

use common::wrecks::Dice;
use common::{Car, DOOR, NOSE, SIZE};
use crushform_core::edited::{Bearer, carried_over, reassign_marks};
use crushform_core::glass::Pane;
use crushform_core::parts::Fixing;
use crushform_core::snapshot::{load, save};
use crushform_core::subdivide::Triangles;
use crushform_core::{Bounds, Damage, Event, Layout, Mark, Point, Profile};
use glam::Vec3;

const MOVED: Vec3 = Vec3::new(0.07, 0.6, -0.33);

/// The box car, as one of a game's versions has it.
#[derive(Clone, Copy, Debug, Default)]
struct Version {
    origin: Vec3,
    extras: &'static [Bounds],
    do_extras_collide: bool,
    cell_size: f64,
}

const fn mesh(min: [f32; 3], max: [f32; 3]) -> Bounds {
    Bounds {
        min: Vec3::from_array(min),
        max: Vec3::from_array(max),
    }
}

const SPOILER: Bounds = mesh([-0.9, 0.75, -2.4], [0.9, 0.85, -2.0]);
const SPLITTER: Bounds = mesh([-0.8, -0.7, 2.0], [0.8, -0.6, 2.33]);
const MIRRORS: Bounds = mesh([-1.1, 0.2, 0.8], [1.1, 0.3, 0.9]);

impl Version {
    fn load(&self, bytes: &[u8]) -> Damage {
        let body = Bounds::centered(Vec3::ZERO, SIZE);
        let meshes = [&[body], self.extras].concat();
        let meshes: Vec<Bounds> = meshes.iter().map(|at| at.shifted(self.origin)).collect();
        let skin = meshes.iter().copied().reduce(Bounds::union).unwrap();
        let hull = [meshes[0], skin][usize::from(self.do_extras_collide)];
        let profile = Profile {
            cell_size: self.cell_size,
            ..Profile::default()
        };
        let settings = profile.check().0.lattice;
        let fitting = Layout::fit(&settings, skin, hull).unwrap();
        let damage = carried_over(load(bytes).unwrap().unwrap(), &fitting, &settings, &meshes);
        assert!(damage.lattice().layout().cell_size() <= fitting.cell_size() * 1.26);
        let skin = damage.lattice().layout().skin();
        assert!(skin.min.abs_diff_eq(fitting.skin().min, 1e-4));
        assert!(skin.max.abs_diff_eq(fitting.skin().max, 1e-4));
        let again = carried_over(damage.clone(), &fitting, &settings, &meshes);
        assert!(again == damage, "a second load changes it");
        damage
    }
}

/// Loads and saves a wreck in each version in turn, ten times in all, and checks it each time.
fn assert_outlasts(versions: &[Version]) {
    for (seed, events) in [(7, 40), (8, 6)] {
        let mut car = Car::sedan();
        car.batter(&mut Dice::new(seed), events);
        let mut bytes = save(Some(&car.damage));
        for version in versions.iter().cycle().take(10) {
            let damage = version.load(&bytes);
            assert_same(&car, &damage, version);
            bytes = save(Some(&damage));
        }
    }
}

fn assert_same(car: &Car, damage: &Damage, version: &Version) {
    let (original, lattice) = (car.damage.lattice(), damage.lattice());
    for node in car.nodes() {
        let point = car.body.closest_point(node);
        let there = point + version.origin;
        let errors = [
            (lattice.dent_at(there) - original.dent_at(point)).length(),
            (lattice.bent_point(there) - version.origin).distance(original.bent_point(point)),
            lattice.wear_at(there) - original.wear_at(point),
            lattice.scratch_at(there) - original.scratch_at(point),
            (lattice.dirt_at(there) - original.dirt_at(point)).length(),
        ];
        let is_kept = errors.iter().all(|error| error.abs() < 0.002);
        assert!(is_kept, "{errors:?} at {point} in {version:?}");
    }
    assert_eq!(damage.marks().iter().len(), car.damage.marks().iter().len());
    for (now, then) in damage.marks().iter().zip(car.damage.marks().iter()) {
        let wanted = then.point.get() + version.origin;
        assert!(now.point.get().abs_diff_eq(wanted, 0.0005));
        assert_eq!((now.id, now.stage), (then.id, then.stage));
    }
}

fn with(origin: Vec3, extras: &'static [Bounds], do_extras_collide: bool) -> Version {
    Version {
        origin,
        extras,
        do_extras_collide,
        cell_size: 0.0,
    }
}

#[test]
fn meshes_that_come_and_go() {
    let all: [&[Bounds]; 5] = [
        &[SPOILER],
        &[],
        &[SPOILER, SPLITTER, MIRRORS],
        &[SPLITTER],
        &[],
    ];
    for do_extras_collide in [false, true] {
        assert_outlasts(&all.map(|extras| with(Vec3::ZERO, extras, do_extras_collide))[..3]);
    }
    assert_outlasts(&all.map(|extras| with(Vec3::ZERO, extras, false)));
}

#[test]
fn an_origin_that_moves() {
    assert_outlasts(&[MOVED, Vec3::Y * -0.01, Vec3::Z * 9.0].map(|by| with(by, &[], false)));
}

#[test]
fn an_origin_that_moves_as_meshes_come_and_go() {
    for origin in [MOVED, -MOVED, Vec3::Y * -0.25] {
        assert_outlasts(&[with(origin, &[SPOILER], false), Version::default()]);
        assert_outlasts(&[with(origin, &[SPOILER, SPLITTER, MIRRORS], false)]);
    }
    for origin in [MOVED, -MOVED] {
        assert_outlasts(&[with(origin, &[SPOILER], true)]);
    }
    assert_outlasts(&[with(Vec3::Y * 0.6, &[SPOILER], true), Version::default()]);
}

#[test]
fn a_cell_size_that_changes() {
    let versions = [0.25, 0.0, 0.1, 0.0].map(|cell_size| Version {
        cell_size,
        ..Version::default()
    });
    assert_outlasts(&versions);
}

#[test]
fn the_lattice_grows_to_hold_a_new_mesh() {
    let mut car = Car::sedan();
    car.poke(DOOR, Vec3::NEG_X, 0.3);
    car.hit_wall(-NOSE, Vec3::Z, 12.0);
    let damage = with(Vec3::ZERO, &[SPOILER], false).load(&save(Some(&car.damage)));
    let bounds = damage.lattice().layout().bounds();
    assert_eq!(bounds.union(SPOILER), bounds);
}

#[test]
fn a_blank_save_takes_the_lattice_of_a_new_body() {
    let bytes = save(Some(&Car::coarse().damage));
    assert!(Version::default().load(&bytes) == Car::sedan().damage);
}

fn part(center: Vec3, size: Vec3) -> Fixing {
    Fixing {
        bounds: Bounds::centered(center, size),
        loosen_depth: 0.2,
        detach_depth: 0.4,
    }
}

fn window(middle: Vec3) -> Pane {
    let corners = [(0.2, 0.4), (0.2, -0.4), (-0.2, -0.4), (-0.2, 0.4)];
    let sheet = Triangles {
        positions: corners.map(|(y, z)| middle + Vec3::new(0.0, y, z)).into(),
        indices: vec![0, 1, 2, 0, 2, 3],
    };
    Pane::find(&[sheet], Vec3::ONE).remove(0)
}

/// A car whose bumper (1) was torn off by a dent, whose door (2) was loosened by a script, and
/// whose window (3) in the other door (4) has a crack.
fn marked() -> (Damage, [Fixing; 3], Pane) {
    let mut car = Car::sedan();
    car.poke(NOSE + Vec3::new(0.3, -0.4, 0.0), Vec3::NEG_Z, 0.45);
    let door = Vec3::new(0.06, 1.0, 1.0);
    let bumper = part(NOSE - Vec3::Y * 0.4, Vec3::new(1.7, 0.2, 0.1));
    let (parts, pane) = (
        [bumper, part(DOOR, door), part(-DOOR, door)],
        window(Vec3::Y * 0.25 - DOOR),
    );
    let spot = |fixing: &Fixing| fixing.stage_in(car.damage.lattice()).1;
    let crack = pane.middle() + Vec3::new(0.0, -0.043, 0.117);
    for (id, stage, point) in [
        (1, 2, spot(&bumper)),
        (2, 1, spot(&parts[1])),
        (3, 2, crack),
    ] {
        let point = Point::new(point);
        let mark = Event::Mark(Mark { id, stage, point });
        car.damage.apply(&car.settings, &mark);
    }
    (car.damage, parts, pane)
}

fn stages(mut damage: Damage, bearers: &[(u32, Bearer)]) -> Vec<u8> {
    reassign_marks(&mut damage, bearers);
    let stage = |(id, _): &(u32, Bearer)| damage.marks().stage(*id);
    bearers.iter().map(stage).collect()
}

#[test]
fn parts_and_panes_keep_their_stages_under_any_names() {
    let (damage, parts, pane) = marked();
    let [bumper, door, other_door] = parts.map(Bearer::Part);
    let bearers = [bumper, door, Bearer::Pane(&pane), other_door];
    for ids in [[1, 2, 3, 4], [11, 12, 13, 14], [2, 1, 3, 4], [1, 4, 9, 2]] {
        let bearers = Vec::from_iter(ids.into_iter().zip(bearers));
        assert_eq!(stages(damage.clone(), &bearers), [2, 1, 2, 0], "{ids:?}");
    }
}

#[test]
fn a_part_keeps_its_stage_in_a_new_place_or_with_a_new_name_and_shape() {
    let (damage, [bumper, ..], _) = marked();
    let reshaped = Fixing {
        bounds: bumper.bounds.grown(0.013).shifted(Vec3::Y * 0.031),
        ..bumper
    };
    let moved = part(DOOR - Vec3::Z * 0.77, Vec3::splat(0.3));
    let bearers = [(11, Bearer::Part(reshaped)), (2, Bearer::Part(moved))];
    assert_eq!(stages(damage, &bearers), [2, 1]);
}

#[test]
fn the_mark_of_what_is_gone_harms_no_neighbour_and_waits_for_it() {
    let (mut damage, [.., door_round_the_window], _) = marked();
    let before = damage.clone();
    let sill = part(
        DOOR + Vec3::new(0.011, -0.03, 0.21),
        Vec3::new(0.2, 1.1, 1.9),
    );
    let bearers = [(4, door_round_the_window), (5, sill)].map(|(id, at)| (id, Bearer::Part(at)));
    reassign_marks(&mut damage, &bearers);
    assert!(damage == before);
}
