//! How a body really moves, by its poses. A velocity is only what a script or an engine says.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::bodies::{Motion, TELEPORT_SPEED};

/// A body that a script moves may have been blocked if it loses this much speed in a tick, in metres
/// a second.
pub(super) const LEAST_LOSS: f32 = 0.5;

/// A body that has struck something drives on into the room that its dent makes, and is blocked again.
/// For this many seconds after its last touch, that is no new strike.
const SAME_STRIKE: f32 = 0.2;

#[derive(Debug, Default)]
pub struct Track {
    pose: Option<Affine3A>,
    /// The velocity of its origin in the last three ticks, newest first, and its latest spin.
    velocities: [Option<Vec3>; 3],
    spin: Vec3,
    /// What a script added to its velocity before the last step.
    assigned: Vec3,
    /// The velocity that it has lost against something, and the seconds for which that is remembered.
    spent: (Vec3, f32),
}

impl Track {
    /// Call it in every tick, with a pose that has no scale.
    pub fn note(&mut self, pose: Affine3A, dt: f32) {
        let step = self.pose.replace(pose).filter(|_| dt > 0.0).map(|before| {
            let turn = Mat3::from(pose.matrix3 * before.matrix3.transpose());
            // For the small turn of one tick, this is twice the sine of half of the angle.
            let turn = Quat::from_mat3(&turn);
            self.spin = turn.xyz() * (2.0 * turn.w.signum() / dt);
            Vec3::from(pose.translation - before.translation) / dt
        });
        self.spent.1 -= dt;
        self.velocities.rotate_right(1);
        self.velocities[0] = step.filter(|velocity| velocity.length() <= TELEPORT_SPEED);
    }

    /// Over the last tick. `None` for a body that has just appeared or been teleported.
    pub fn motion(&self) -> Option<Motion> {
        Some(Motion {
            center_of_mass: self.pose?.translation.into(),
            angular_velocity: self.spin,
            ..Motion::sliding(self.velocities[0]?, None)
        })
    }

    /// As [`Self::motion`], less what a script assigned just before that tick: a car that is sent off
    /// from the face of a wall sinks into it for one step, and has not really moved. `said` is its
    /// velocity for the coming step. Call it once a tick.
    pub fn borne_out(&mut self, said: Vec3) -> Option<Motion> {
        let motion = self.motion();
        let assigned = motion.map_or(Vec3::ZERO, |it| said - it.linear_velocity);
        let earlier = std::mem::replace(&mut self.assigned, assigned);
        motion.map(|it| Motion {
            linear_velocity: it.linear_velocity - earlier,
            ..it
        })
    }

    /// Its velocity for the coming step is real, whatever [`Self::borne_out`] was told.
    pub fn bear_out(&mut self) {
        self.assigned = Vec3::ZERO;
    }

    /// The velocity that it kept up before this tick, and its velocity now. One jump is no motion.
    pub fn steady_and_now(&self) -> Option<(Vec3, Vec3)> {
        let [now, last, earlier] = self.velocities;
        Some((last?.clamp_length_max(earlier?.length()), now?))
    }

    /// Which way something may have blocked it. `blocked` is the way to what did so in the last tick.
    pub fn way_to_feel(&self, blocked: Option<Vec3>) -> Option<Vec3> {
        let is_moving = self.velocities[0].is_some_and(|velocity| velocity != Vec3::ZERO);
        self.loss().or(blocked.filter(|_| is_moving))
    }

    /// The velocity that it has suddenly lost, if any.
    fn loss(&self) -> Option<Vec3> {
        let (steady, now) = self.steady_and_now()?;
        Some(steady - now).filter(|loss| loss.length() > LEAST_LOSS && loss.dot(steady) > 0.0)
    }

    /// It touches a surface with this normal. Returns the speed against it that has been accounted for.
    pub(super) fn touch(&mut self, normal: Vec3) -> f32 {
        let speed = -self.spent.0.dot(normal) * f32::from(self.spent.1 > 0.0);
        if speed > 0.0 {
            self.spent.1 = SAME_STRIKE;
        }
        speed.max(0.0)
    }

    /// Its motion against this normal has been accounted for.
    pub(super) fn spend(&mut self, normal: Vec3, velocity: Vec3) {
        let speed = self.touch(normal).max(-velocity.dot(normal));
        self.spent = (-normal * speed, SAME_STRIKE);
        for velocity in self.velocities.iter_mut().flatten() {
            *velocity -= normal * velocity.dot(normal).min(0.0);
        }
    }
}
