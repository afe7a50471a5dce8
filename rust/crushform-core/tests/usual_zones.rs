mod common;

use common::{Car, SIZE};
use crushform_core::model::{Clues, Facing};
use crushform_core::wreck::{Area, Side, severity};
use crushform_core::zones::{self, Zones};
use crushform_core::{Bounds, Layout, Profile, Settings};
use glam::Vec3;

const FRONTS: [Vec3; 4] = [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X];

fn size_facing(front: Vec3) -> Vec3 {
    match front.x == 0.0 {
        true => SIZE,
        false => Vec3::new(SIZE.z, SIZE.y, SIZE.x),
    }
}

fn clues(front: Vec3) -> Clues {
    Clues {
        skin: Bounds::centered(Vec3::ZERO, size_facing(front)),
        ..Clues::default()
    }
}

fn facing(front: Vec3, engine_end: Option<Vec3>) -> Facing {
    Facing { front, engine_end }
}

#[test]
fn each_clue_tells_the_front_and_outranks_the_ones_before_it() {
    for front in FRONTS {
        let mut clues = clues(front);
        assert_eq!(clues.facing(), facing(front.abs(), None));
        clues.outline = vec![Vec3::Y * 0.6 + front * 0.3, Vec3::Y * 0.6 - front * 1.5];
        assert_eq!(clues.facing(), facing(front, Some(front)));
        for (name, along) in [("Body Headlights", -2.0), ("TailLamp_L", 2.0)] {
            clues.named = vec![(name.into(), front * along)];
            assert_eq!(clues.facing(), facing(-front, Some(-front)), "{name}");
        }
        clues.steered = vec![front * 1.3];
        assert_eq!(clues.facing(), facing(front, Some(front)));
        clues.named.push(("Engine_V8".into(), front * -1.2));
        assert_eq!(clues.facing(), facing(front, Some(-front)));
    }
}

#[test]
fn a_hit_on_each_face_reads_in_its_own_zone_whichever_way_the_car_faces() {
    for front in FRONTS {
        let side = front.cross(Vec3::Y);
        let faces = [
            (front, "Nose"),
            (-front, "Tail"),
            (side, "Sides"),
            (-side, "Sides"),
            (Vec3::Y, "Cabin"),
        ];
        for (outward, struck) in faces {
            let size = size_facing(front);
            let usual = zones::usual(Car::new(size, Profile::default()).layout(), front);
            let profile = Profile {
                zones: usual.into_iter().map(Some).collect(),
                ..Profile::default()
            };
            let mut car = Car::new(size, profile);
            car.poke(outward * size / 2.0, -outward, 0.3);
            let read = |name: &str| {
                let area = Area::Zone(name.into(), Side::Both);
                severity(car.damage.lattice(), &car.settings, &area)
            };
            for other in ["Nose", "Tail", "Sides", "Cabin"] {
                let is_less = other == struck || read(other) < read(struck) / 2.0;
                assert!(is_less, "{other} after a hit on {struck}, facing {front}");
            }
        }
    }
}

#[test]
fn the_zones_stay_in_the_lattice_of_a_model_that_is_off_its_origin() {
    let skin = Bounds::centered(Vec3::new(0.7, 0.8, -3.0), SIZE);
    let layout = Layout::fit(&Settings::default().lattice, skin, skin).unwrap();
    let mut all = zones::usual(&layout, Vec3::Z);
    all.push(zones::Zone {
        bounds: zones::new_bounds(&layout, &Zones::default()).into(),
        ..zones::Zone::default()
    });
    let (all, errors) = Zones::check(&Vec::from_iter(all.into_iter().map(Some)));
    let placed = all.placed(&layout);
    assert_eq!((placed.len(), errors.len()), (6, 0));
    assert!(placed.iter().all(|it| !it.is_outside));
}
