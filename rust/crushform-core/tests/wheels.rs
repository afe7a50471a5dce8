//! Wheels go with their arches, lean, and are torn off.

mod common;

use common::{Car, DOOR, NOSE, assert_near, pole, wall};
use crushform_core::Bounds;
use crushform_core::wreck::{Mount, Wheel, WheelDamage};
use glam::{Affine3A, Vec3};

const KMH: f32 = 1.0 / 3.6;

fn wheel_at(x: f32, z: f32) -> Wheel {
    Wheel::around(Vec3::new(0.8 * x, -0.5, 1.35 * z), Vec3::X, 0.33)
}

fn at_wall(kmh: f32) -> Car {
    let mut car = Car::sedan();
    car.wreck(NOSE, Vec3::NEG_Z, kmh * KMH, &wall(NOSE, Vec3::NEG_Z));
    car
}

#[test]
fn a_wheel_follows_the_largest_push_on_its_rim_and_stays_on_the_ground() {
    let wheel = wheel_at(-1.0, -1.0);
    let crushed_nose = |point: Vec3| Vec3::new(0.0, 0.2, 1.0) * (-1.28 - point.z).max(0.0);
    let shift = wheel.shift(&crushed_nose);
    assert_eq!((shift.x, shift.y), (0.0, 0.0));
    assert!((0.3..0.4).contains(&shift.z), "{shift}");
    assert_eq!(wheel.shift(&|_| Vec3::ZERO), Vec3::ZERO);
    let all_four = Wheel(Bounds::centered(Vec3::ZERO, Vec3::new(1.8, 0.6, 3.4)));
    assert_eq!(all_four.shift(&crushed_nose), Vec3::ZERO);
}

#[test]
fn a_wheel_whose_arch_is_caved_in_at_one_end_moves_in_by_half() {
    let wheel = wheel_at(-1.0, -1.0);
    let caved_door = |point: Vec3| Vec3::X * 0.4 * (point.z - wheel.0.min.z) / wheel.0.size().z;
    let shift = wheel.shift(&caved_door);
    assert!(shift.abs_diff_eq(Vec3::X * 0.2, 1e-3), "{shift}");
}

#[test]
fn a_wheel_goes_with_the_floor_on_every_axis_and_not_with_a_crushed_roof() {
    let wheel = wheel_at(1.0, 1.0);
    for carried in [
        Vec3::Y * 0.03,
        Vec3::new(-0.2, 0.2, 0.0),
        Vec3::new(0.3, -0.15, -0.4),
    ] {
        assert!(wheel.shift(&|_| carried).abs_diff_eq(carried, 1e-4));
    }
    let from_above = |point: Vec3| Vec3::NEG_Y * (point.y + 0.55).max(0.0) / 2.0;
    assert_eq!(wheel.shift(&from_above), Vec3::ZERO);
}

#[test]
fn a_wheel_leans_in_and_wobbles_more_the_harder_it_is_hit() {
    for side in [-1.0, 1.0] {
        let damage = |kmh, z| wheel_at(side, z).damage(at_wall(kmh).damage.lattice());
        let [slight, bad, worse] = [25.0, 70.0, 100.0].map(|kmh| damage(kmh, 1.0));
        assert_eq!((slight.lean, slight.wobble), (Vec3::ZERO, 0.0));
        let top = |it: WheelDamage| -(it.rotation() * Vec3::Y).x * side;
        assert!(0.03 < top(bad) && top(bad) < top(worse) && top(worse) < 0.27);
        assert!(0.02 < bad.wobble && bad.wobble < worse.wobble);
        assert_eq!(damage(100.0, -1.0).wobble, 0.0);
    }
}

#[test]
fn a_wheel_that_a_bend_carries_turns_with_it_and_is_not_bent() {
    let mut car = Car::sedan();
    car.wreck(
        DOOR,
        Vec3::NEG_X,
        70.0 * KMH,
        &pole(DOOR, Vec3::NEG_X, 0.127),
    );
    for end in [-1.0, 1.0] {
        let (wheel, lattice) = (wheel_at(-1.0, end), car.damage.lattice());
        let damage = wheel.damage(lattice);
        assert!(damage.shift.distance(car.moved(wheel.hub())) < 0.05);
        assert!((0.1..0.35).contains(&(damage.turn.y * end)), "{damage:?}");
        assert!(damage.wobble == 0.0 && !wheel.is_torn_off(lattice));
    }
}

#[test]
fn a_wall_tears_off_no_wheel_at_57_and_the_front_ones_at_130() {
    for (kmh, torn) in [(57.0, [false, false]), (130.0, [true, false])] {
        let car = at_wall(kmh);
        let lattice = car.damage.lattice();
        assert_eq!(
            [1.0, -1.0].map(|z| wheel_at(1.0, z).is_torn_off(lattice)),
            torn
        );
        let (push, velocity) = wheel_at(1.0, 1.0).escape(lattice);
        assert!(push.z < -0.5 && velocity.z < -2.0 && velocity.x > 0.0);
    }
}

#[test]
fn a_bent_wheel_points_away_from_the_middle_at_its_own_end() {
    let layout = *Car::sedan().layout();
    for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let mount = Mount {
            pose: Affine3A::from_translation(Vec3::new(0.8 * x, -0.3, 1.4 * z)),
            spring_length: 0.3,
            radius: 0.33,
        };
        let mut pushed = WheelDamage {
            shift: Vec3::NEG_Z * z * 0.2,
            ..WheelDamage::default()
        };
        let heading = mount
            .bent(&layout, pushed, 1.0)
            .transform_vector3(Vec3::Z * z);
        assert!(heading.x * x > 0.03);
        assert_eq!(mount.bent(&layout, pushed, 0.0).matrix3, mount.pose.matrix3);
        // It leans about its hub.
        pushed.lean = Vec3::Z * 0.2;
        let hub = mount
            .bent(&layout, pushed, 0.0)
            .transform_point3(Vec3::NEG_Y * 0.3);
        assert_near(hub.distance(mount.wheel().hub() + pushed.shift), 0.0, 1e-5);
    }
}
