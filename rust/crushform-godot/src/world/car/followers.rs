//! Makes a car's attachments and wheels follow its dents.

use super::state::Car;
use crate::engine::transforms::{Poses, set_poses};
use crate::physics::attachments::{Dents, OnMoved};
use crate::physics::mounts::Remount;
use crate::world::alarm::Cause;
use crate::world::parts::Parts;

/// Nodes to be moved. Their scripts hear of it at once, so the car must not be borrowed then.
#[derive(Default)]
#[must_use]
pub struct Moves(Poses, Vec<Remount>);

impl Moves {
    pub fn apply(self) {
        set_poses(self.0);
        self.1.into_iter().for_each(Remount::apply);
    }
}

impl Car {
    /// Call it after a survey.
    pub(super) fn find_followers(&mut self) {
        let followers = &mut self.followers;
        match self.model.may_have_attachments {
            true => followers.attachments.find(&self.model.body),
            false => followers.attachments = Default::default(),
        }
        followers.mounts.find(&self.model.body);
        followers.parts.find(&self.model, self.damage.get());
        followers.are_due = true;
        self.display
            .substitutes
            .set_moved_carriers(followers.mounts.ids());
    }

    pub fn parts(&mut self) -> &mut Parts {
        &mut self.followers.parts
    }

    /// Where the attachments and wheels must go, to be where the metal is drawn.
    pub fn follower_moves(&mut self) -> Moves {
        let (followers, model, display) = (&mut self.followers, &self.model, &self.display);
        let is_due = std::mem::take(&mut followers.are_due) | self.alarm.take(Cause::FollowerMoved);
        let Some(lattice) = self
            .damage
            .lattice()
            .filter(|_| is_due && model.body.is_instance_valid())
        else {
            return Moves::default();
        };
        let moved = |point| display.displacement_at(lattice, point);
        let dents = Dents {
            layout: lattice.layout(),
            moved: &moved,
            scale: model.scale,
        };
        let dents = followers.is_dented.then_some(&dents);
        let on_moved = || -> OnMoved {
            let alarm = self.alarm.clone();
            Box::new(move || alarm.ring_for(Cause::FollowerMoved))
        };
        let lost = Vec::from_iter(self.wheels.lost.iter().filter_map(|it| it.carrier));
        Moves(
            followers.attachments.moves(&model.body, dents, on_moved),
            followers
                .mounts
                .moves(dents.zip(Some(lattice)), &lost, self.options.steering_pull),
        )
    }

    /// Sends everything back to rest, and forgets it.
    pub(super) fn release_followers(&mut self) -> Moves {
        let had_lost = !std::mem::take(&mut self.wheels.lost).is_empty();
        self.followers.are_due = std::mem::take(&mut self.followers.is_dented) || had_lost;
        let moves = self.follower_moves();
        std::mem::take(&mut self.followers).parts.release();
        moves
    }
}
