//! Volumes and drying.

use super::*;

#[test]
fn wet_dries_by_one_event_a_second_and_a_dry_body_has_none() {
    let mut drive = Drive::new();
    drive.apply([Soiling::Coat([500, 0, 0, 100])]);
    drive.wait(2.1);
    assert_near(drive.at(ROOF, Wet), 0.06, 0.002);
    drive.wait(60.0);
    assert_eq!(drive.at(ROOF, Wet), 0.0);
    assert_near(drive.at(ROOF, Dust), 0.5, 0.001);
    assert_eq!(drive.events.len(), 1 + 5);
}

#[test]
fn the_slowest_drying_still_adds_up() {
    let mut drive = Drive::new();
    drive.car.settings.dirt.dry_rate = 0.0002;
    drive.apply([Soiling::Coat([0, 0, 0, 100])]);
    drive.wait(100.0);
    assert_near(drive.at(ROOF, Wet), 0.08, 0.002);
}

#[test]
fn flickering_weather_makes_at_most_one_event_a_second() {
    let mut drive = Drive::new();
    for id in 0..50 {
        drive.run(
            0.1,
            &[],
            &exposure(1.0, 1.0, 0.0, &[puddle(id, SILL, Vec3::ONE, false)]),
        );
        drive.wait(0.1);
    }
    assert!((9..=10).contains(&drive.events.len()));
}

#[test]
fn each_volume_does_its_own_work() {
    for (volume, expected) in [
        (exposure(1.0, 0.0, 0.0, &[]), [0.44, 0.5, 0.5, 0.75]),
        (exposure(0.0, 2.0, 0.0, &[]), [0.5, 0.5, 0.8, 0.0]),
        (exposure(0.0, 0.0, 1.0, &[]), [0.0, 0.0, 0.0, 1.0]),
    ] {
        let mut drive = Drive::new();
        drive.apply([Soiling::Coat([500, 500, 500, 0])]);
        drive.run(3.2, &[], &volume);
        let got = drive.car.damage.lattice().dirt_at(ROOF);
        assert!(got.abs_diff_eq(expected.into(), 0.015), "{got}");
    }
}

#[test]
fn a_puddle_crossed_in_a_tenth_of_a_second_splashes_low() {
    let mut drive = Drive::new();
    let water = [puddle(1, Vec3::Y * GROUND, Vec3::new(9.0, 0.0, 9.0), false)];
    let on_tarmac = wheels(Wet, 25.0).map(|wheel| Wheel {
        ground: Vec4::ZERO,
        ..wheel
    });
    drive.run(0.1, &on_tarmac, &exposure(0.0, 0.0, 0.0, &water));
    drive.wait(0.3);
    assert!(drive.at(SILL, Wet) > 0.9);
    assert_eq!(drive.at(ROOF, Wet), 0.0);
}

#[test]
fn still_water_wets_only_what_is_in_it() {
    for is_round in [false, true] {
        let mut drive = Drive::new();
        let water = [puddle(
            1,
            Vec3::Y * GROUND,
            Vec3::new(2.0, 1.0, 2.0),
            is_round,
        )];
        drive.run(3.0, &[], &exposure(0.0, 0.0, 0.0, &water));
        assert_near(drive.at(SILL.with_x(0.0), Wet), 1.0, 0.001);
        assert_eq!(drive.at(SILL.with_z(0.95), Wet) == 0.0, is_round);
        assert_eq!(drive.at(DOOR, Wet) + drive.at(TAIL, Wet), 0.0);
    }
}
