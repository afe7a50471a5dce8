//! What wheels throw.

use super::*;

#[test]
fn mud_lands_low_and_behind_the_wheels() {
    let drive = Drive::over(Mud, 15.0, 12.0);
    let up_the_door = [0.0, 0.25, 0.5].map(|up| drive.at(SILL + Vec3::Y * up, Mud));
    assert!(up_the_door[0] > 0.6, "{up_the_door:?}");
    assert!(up_the_door.is_sorted_by(|low, high| low > high));
    assert!(drive.at(Vec3::new(0.88, -0.47, 1.35), Mud) > 0.5, "hub");
    assert!(drive.at(TAIL, Mud) > 0.3);
    assert_near(drive.at(SILL, Wet), 0.3 * drive.at(SILL, Mud), 0.03);
}

#[test]
fn no_length_of_mud_reaches_the_roof_bonnet_or_nose_or_hardens_its_edge() {
    let drive = Drive::over(Mud, 600.0, 30.0);
    for spot in [ROOF, BONNET, NOSE.with_y(TAIL.y)] {
        assert_eq!(drive.at(spot, Mud), 0.0, "{spot}");
    }
    assert_near(drive.at(SILL, Mud), 1.0, 0.001);
    assert!((0.05..0.5).contains(&drive.at(DOOR.with_y(-0.1), Mud)));
    assert!(drive.at(SILL, Wet) < 0.5);
}

#[test]
fn reversing_mirrors_the_pattern() {
    let [ahead, back] = [12.0, -12.0].map(|speed| Drive::over(Mud, 15.0, speed));
    for spot in [SILL, TAIL, NOSE.with_y(TAIL.y)] {
        assert_near(
            back.at(spot.with_z(-spot.z), Mud),
            ahead.at(spot, Mud),
            0.005,
        );
    }
}

#[test]
fn dust_spreads_higher_and_wider() {
    let drive = Drive::over(Dust, 60.0, 12.0);
    let shares = [SILL, DOOR.with_y(0.2), ROOF].map(|spot| drive.at(spot, Dust));
    assert!(shares[0] > 0.6 && shares[2] > 0.05, "{shares:?}");
    assert!(shares.is_sorted_by(|low, high| low > high));
    assert_eq!(drive.at(SILL, Wet), 0.0);
}

#[test]
fn a_crawl_or_a_teleport_throws_nothing_and_speed_throws_more() {
    for speed in [1.4, 600.0] {
        assert_eq!(Drive::over(Mud, 10.0, speed).events, []);
    }
    let by_speed = [3.0, 6.0, 12.0].map(|speed| Drive::over(Mud, 10.0, speed).at(SILL, Mud));
    assert!(by_speed[0] > 0.0 && by_speed.is_sorted_by(|slow, fast| slow < fast));
}

#[test]
fn a_spinning_wheel_throws_from_a_standstill() {
    let mut drive = Drive::new();
    let spinning = wheels(Mud, 0.0).map(|wheel| Wheel {
        spin: Vec3::Z,
        ..wheel
    });
    drive.run(1.0, &spinning, &Exposure::default());
    assert!(drive.at(TAIL, Mud) > 0.2);
}

#[test]
fn the_total_does_not_depend_on_the_tick_rate() {
    let [slow, fast] = [20.0, 240.0].map(|hertz| {
        let mut drive = Drive {
            hertz,
            ..Drive::new()
        };
        drive.run(1.0, &wheels(Mud, 12.0), &exposure(0.0, 1.0, 0.0, &[]));
        drive.wait(1.5);
        drive.car.damage.lattice().dirt_at(SILL)
    });
    assert!(
        slow.y > 0.5 && slow.abs_diff_eq(fast, 0.02),
        "{slow} {fast}"
    );
}

#[test]
fn a_faint_ground_still_adds_up() {
    let mut drive = Drive::new();
    let faint = wheels(Dust, 12.0).map(|wheel| Wheel {
        ground: Vec4::X * 0.01,
        ..wheel
    });
    drive.run(100.0, &faint, &Exposure::default());
    drive.wait(0.5);
    assert_near(
        drive.at(ROOF, Dust),
        Drive::over(Dust, 12.0, 12.0).at(ROOF, Dust),
        0.004,
    );
    assert!(drive.at(ROOF, Dust) > 0.02);
}

#[test]
fn a_car_or_a_lorry_in_the_worst_of_it_sends_under_800_bytes_a_second() {
    for count in [4, 18] {
        let wheel = |i: i32| Wheel {
            contact: Vec3::new((i % 2 * 2 - 1) as f32, GROUND, (i / 2) as f32 - 4.0),
            velocity: Vec3::new(-9.0, 0.0, 30.0),
            ground: Vec4::ONE,
            ..wheels(Mud, 0.0)[0]
        };
        let lakes = [1, 2, 3].map(|id| puddle(id, Vec3::splat(-400.0), Vec3::splat(900.0), false));
        let mut drive = Drive::new();
        drive.run(
            4.0,
            &Vec::from_iter((0..count).map(wheel)),
            &exposure(1.0, 1.0, 1.0, &lakes),
        );
        let size = |event| postcard::to_allocvec(event).unwrap().len();
        let sizes = Vec::from_iter(drive.events.iter().map(size));
        assert!(sizes.iter().all(|&size| size <= 128));
        let rate = sizes.iter().sum::<usize>() / 4;
        assert!((100..800).contains(&rate), "{rate}");
    }
}

#[test]
fn a_dirty_car_gets_its_dirt_in_fewer_events_and_a_new_kind_at_once() {
    let (mut drive, calm) = (Drive::new(), Exposure::default());
    let mut events_in = |seconds: f32, kind| {
        drive.events.clear();
        drive.run(seconds, &wheels(kind, 15.0), &calm);
        drive.events.len()
    };
    assert_eq!(events_in(0.25, Dust), 4);
    events_in(10.0, Dust);
    assert!((16..=20).contains(&events_in(5.0, Dust)));
    assert!(events_in(0.25, Snow) >= 4);
}

#[test]
fn an_unseen_car_gets_as_dirty_in_fewer_events() {
    let [seen, unseen] = [false, true].map(|is_unseen| {
        let mut drive = Drive::new();
        drive.spray.is_unseen = is_unseen;
        drive.run(3.0, &wheels(Dust, 15.0), &Exposure::default());
        drive.wait(1.1);
        drive
    });
    assert!(unseen.events.len() * 2 < seen.events.len());
    assert!(seen.at(SILL, Dust) > 0.1);
    assert_near(unseen.at(SILL, Dust), seen.at(SILL, Dust), 0.03);
}
