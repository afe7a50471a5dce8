//! Bodies that scripts move: their real motion, and what they strike.

use crushform_core::contact::{Blow, Collider, ColliderKind, Motion, Striker, Track, estimate};
use glam::{Affine3A, Vec3};

const DT: f32 = 1.0 / 60.0;
const MASS: f32 = 1200.0;

/// A body that has moved along +Z at each of these speeds for one tick.
fn track(speeds: &[f32]) -> Track {
    let (mut track, mut z) = (Track::default(), 0.0);
    track.note(Affine3A::IDENTITY, DT);
    for speed in speeds {
        z += speed * DT;
        track.note(Affine3A::from_translation(Vec3::Z * z), DT);
    }
    track
}

fn collider(id: u64, mass: Option<f32>) -> Collider {
    Collider {
        id,
        motion: Motion::sliding(Vec3::ZERO, mass),
        dents: false,
        kind: ColliderKind::Ordinary,
    }
}

/// The joules that the body takes from an obstacle of this mass, which it meets with this normal.
fn energy(track: &mut Track, mass: Option<f32>, normal: Vec3) -> f32 {
    let mut striker = Striker {
        track,
        collider: collider(1, None),
        mass: MASS,
        up: Vec3::Y,
    };
    let sides = striker.strike(collider(2, mass), &[(Vec3::ZERO, normal)]);
    let blows = sides.map(|[own, _]| estimate(&own.body, MASS, &own.contacts, DT));
    let joules = |blow: &Blow| 0.5 * MASS * blow.speed_squared;
    blows.iter().flatten().map(joules).sum()
}

#[test]
fn a_body_feels_ahead_only_when_it_has_lost_speed() {
    assert_eq!(track(&[15.0, 15.0, 15.0]).way_to_feel(None), None);
    assert_eq!(track(&[5.0, 10.0, 15.0]).way_to_feel(None), None);
    let way = track(&[15.0, 15.0, 3.0]).way_to_feel(None).unwrap();
    assert!(way.abs_diff_eq(Vec3::Z * 12.0, 1e-3), "{way}");
}

#[test]
fn one_jump_or_a_teleport_is_no_motion() {
    assert_eq!(track(&[0.0, 60.0, 0.0]).way_to_feel(None), None);
    assert!(track(&[0.0, 0.0, 600.0]).motion().is_none());
}

#[test]
fn a_blocked_body_takes_its_whole_energy_once() {
    let mut track = track(&[15.0, 15.0, 3.0]);
    let first = energy(&mut track, None, Vec3::NEG_Z);
    assert!(
        (first / (0.5 * MASS * 15.0 * 15.0) - 1.0).abs() < 0.01,
        "{first}"
    );
    assert_eq!(energy(&mut track, None, Vec3::NEG_Z), 0.0);
}

#[test]
fn a_light_obstacle_sets_the_energy() {
    let of_cone = energy(&mut track(&[15.0, 15.0, 0.0]), Some(2.0), Vec3::NEG_Z);
    assert!(
        (of_cone / (0.5 * 2.0 * 15.0 * 15.0) - 1.0).abs() < 0.01,
        "{of_cone}"
    );
}

#[test]
fn a_ramp_is_met_by_the_wheels() {
    let ramp = Vec3::new(0.0, 0.9, -0.436);
    assert_eq!(energy(&mut track(&[15.0, 15.0, 12.0]), None, ramp), 0.0);
}
