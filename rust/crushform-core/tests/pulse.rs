//! The crash pulse between two boxes, stepped as a physics engine would step them.

use crushform_core::contact::{Boxes, Motion};
use crushform_core::pulse::{
    self, Approach, Body, Dentable, Prop, Rehearsal, Surfaces, near_pairs,
};
use crushform_core::wreck::{Hull, corners_of};
use crushform_core::{Bounds, Damage, Layout, Settings};
use glam::{Affine3A, Mat3, Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SIZE: Vec3 = Vec3::new(1.8, 1.2, 4.4);

fn shape() -> Bounds {
    Bounds::centered(Vec3::ZERO, SIZE)
}

fn hull() -> Hull {
    Hull::new([[corners_of(&shape()).to_vec()].as_slice()].into_iter())
}

fn car(mass: f32, at: Vec3, yaw: f32, velocity: Vec3) -> Body {
    let (turn, squares) = (Mat3::from_rotation_y(yaw), SIZE * SIZE);
    let moments = (Vec3::splat(squares.element_sum()) - squares) * mass / 12.0;
    Body {
        pose: Affine3A::from_mat3_translation(turn, at),
        motion: Motion {
            center_of_mass: at,
            inverse_inertia: turn * Mat3::from_diagonal(moments.recip()) * turn.transpose(),
            ..Motion::sliding(velocity, Some(mass))
        },
    }
}

fn step(body: &mut Body, dt: f32) {
    let motion = &mut body.motion;
    let turn = Mat3::from_quat(Quat::from_scaled_axis(motion.angular_velocity * dt));
    motion.center_of_mass += motion.linear_velocity * dt;
    motion.inverse_inertia = turn * motion.inverse_inertia * turn.transpose();
    let basis = turn * Mat3::from(body.pose.matrix3);
    body.pose = Affine3A::from_mat3_translation(basis, motion.center_of_mass);
}

fn momentum(bodies: &[Body; 2]) -> Vec3 {
    let each = bodies.map(|it| it.motion.linear_velocity / it.motion.inverse_mass);
    each[0] + each[1]
}

fn energy(bodies: &[Body; 2]) -> f32 {
    let of = |Body { motion, .. }: &Body| {
        let spin = motion.angular_velocity;
        motion.linear_velocity.length_squared() / motion.inverse_mass
            + spin.dot(motion.inverse_inertia.inverse() * spin)
    };
    bodies.iter().map(of).sum::<f32>() / 2.0
}

/// Runs two cars into each other, and returns them as they part. `None` if that is no crash.
fn crash(mut bodies: [Body; 2], bounce: f32, dt: f32) -> Option<[Body; 2]> {
    let (settings, hull, boxes) = (Settings::default(), hull(), [shape()]);
    let layout = Layout::fit(&settings.lattice, shape(), shape()).unwrap();
    let meeting = (0..1000).find_map(|_| {
        let [own, other] = bodies;
        let to_frame = own.pose.inverse();
        let motion = (own.motion.linear_velocity - other.motion.linear_velocity) * dt;
        let found = hull.meetings(
            to_frame.transform_vector3(motion),
            &hull,
            to_frame * other.pose,
            Vec3::Y,
        );
        if found.is_empty() {
            bodies.iter_mut().for_each(|it| step(it, dt));
        }
        Some((found.into_iter().next()?, motion))
    });
    let ((meeting, motion), pose) = (meeting?, bodies[0].pose);
    let approach = Approach {
        bodies,
        ids: [1, 2],
        real: bodies.map(|it| it.motion.linear_velocity),
        boxes: [Some(shape()); 2],
        touches: meeting
            .touches
            .iter()
            .map(|it| pose.transform_point3(*it))
            .collect(),
        normal: pose.transform_vector3(meeting.normal),
        offset: motion * meeting.share,
        down: Vec3::ZERO,
        push: None,
        dt,
    };
    let [first, second] = [0, 1].map(|side| {
        let other = Boxes(vec![(
            shape(),
            bodies[1 - side].pose.inverse() * approach.touching(side),
        )]);
        Dentable {
            mass: bodies[side].motion.inverse_mass.recip(),
            layout,
            dents: settings.dents,
            boxes: &boxes,
            hull: Some(&hull),
            cast: Box::new(move |from, to| other.cast(from, to)),
        }
    });
    approach
        .may_crush(first.mass, &settings.dents)
        .then_some(())?;
    let mut pulse = approach.begin(
        first,
        Some(second),
        Surfaces {
            friction: 1.0,
            bounce,
        },
    )?;
    let mut damages = [(); 2].map(|()| Rehearsal::new(Damage::new(layout)));
    for _ in 0..(0.9 / dt) as usize {
        for (side, load) in pulse.take_loads(&bodies).into_iter().enumerate() {
            let added = load?
                .blow
                .and_then(|it| damages[side].absorb(&it, &settings));
            pulse.note_dent(side, &mut Vec::from_iter(added), true);
        }
        pulse::push(&mut [(&mut pulse, [0, 1])], &[], &mut bodies, dt);
        if pulse.is_over(true) {
            return Some(bodies);
        }
        for side in 0..2 {
            let rooms = [pulse.room(side, dt)?];
            assert!(
                rooms[0].is_made_by(&hull.giving(&rooms)),
                "the shapes give way"
            );
        }
        bodies.iter_mut().for_each(|it| step(it, dt));
        let written = bodies.map(|it| it.motion.linear_velocity);
        if !pulse.follow(&mut bodies, written, dt) {
            return Some(bodies);
        }
        pulse.take_up(&mut bodies);
    }
    panic!("the pulse has not ended");
}

#[test]
fn twins_rebound_alike_at_any_rate_of_ticks() {
    for (bounce, rebound) in [(0.0, 0.08), (0.6, 0.6)] {
        for hertz in [30.0, 60.0, 97.0, 240.0] {
            let twins =
                [-1.0, 1.0].map(|end| car(1200.0, Vec3::Z * end * 3.0, 0.0, Vec3::Z * end * -15.0));
            let speed = crash(twins, bounce, 1.0 / hertz).unwrap()[1]
                .motion
                .linear_velocity
                .z;
            assert!(
                (speed / 15.0 - rebound).abs() < 0.02,
                "{speed} at {hertz} Hz"
            );
        }
    }
}

#[test]
fn a_side_swipe_and_a_near_miss_meet_nothing() {
    let (hull, motion) = (hull(), Vec3::Z * 3.0);
    let meets = |x: f32| {
        hull.meetings(
            motion,
            &hull,
            Affine3A::from_translation(Vec3::new(x, 0.0, 5.0)),
            Vec3::Y,
        )
    };
    assert!(meets(1.85).is_empty() && meets(1.78).is_empty());
    let meeting = &meets(1.5)[0];
    assert!((meeting.share - 0.2).abs() < 1e-3 && meeting.normal.abs_diff_eq(Vec3::NEG_Z, 1e-4));
    let touched = Bounds::around(&meeting.touches, Affine3A::IDENTITY).unwrap();
    assert!(
        touched.min.abs_diff_eq(Vec3::new(0.6, -0.6, 2.8), 1e-3),
        "{touched:?}"
    );
    assert!(
        touched.max.abs_diff_eq(Vec3::new(0.9, 0.6, 2.8), 1e-3),
        "{touched:?}"
    );
}

#[test]
fn a_prop_parts_two_cars_that_overlap_and_keeps_their_momentum() {
    let mut bodies = [
        car(1200.0, Vec3::ZERO, 0.0, Vec3::X * 2.0),
        car(2400.0, Vec3::X * 1.6, 0.0, Vec3::ZERO),
    ];
    let (before, hull) = (momentum(&bodies), hull());
    let overlap = hull.overlap(&hull, bodies[1].pose, Vec3::Y).unwrap();
    assert!((overlap.depth - 0.2).abs() < 1e-4 && overlap.normal.abs_diff_eq(Vec3::NEG_X, 1e-4));
    pulse::push(
        &mut [],
        &[Prop::new([0, 1], overlap, &bodies)],
        &mut bodies,
        1.0 / 60.0,
    );
    let parting = bodies[1].motion.linear_velocity.x - bodies[0].motion.linear_velocity.x;
    assert!((1.0..2.0).contains(&parting) && momentum(&bodies).abs_diff_eq(before, 1.0));
    assert!(
        hull.overlap(&hull, Affine3A::from_translation(Vec3::X * 1.81), Vec3::Y)
            .is_none()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_crash_keeps_momentum_and_loses_energy(
        mass in 600.0f32..6000.0,
        speed in 14.0f32..50.0,
        aside in -1.2f32..1.2,
        yaw in -3.1f32..3.1,
        hertz in 30.0f32..240.0,
    ) {
        let before = [
            car(1200.0, Vec3::new(aside, 0.0, -6.0), 0.0, Vec3::Z * speed),
            car(mass, Vec3::ZERO, yaw, Vec3::ZERO),
        ];
        let after = crash(before, 0.0, 1.0 / hertz);
        prop_assume!(after.is_some());
        let after = after.unwrap();
        prop_assert!(momentum(&after).distance(momentum(&before)) < 1.2 * speed);
        prop_assert!(energy(&after) < energy(&before));
        prop_assert!(after[1].motion.linear_velocity.length() > 0.1);
    }

    #[test]
    fn near_pairs_are_all_that_overlap(centers in prop::collection::vec(prop::array::uniform3(-6.0f32..6.0), 0..20)) {
        let boxes = Vec::from_iter(centers.into_iter().map(|it| Bounds::centered(it.into(), SIZE)));
        let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| [a, b]));
        let overlapping = all.filter(|&[a, b]| boxes[a].intersection(boxes[b]).has_volume());
        prop_assert_eq!(near_pairs(&boxes), Vec::from_iter(overlapping));
    }
}
