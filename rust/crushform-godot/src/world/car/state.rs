//! All that is known of one car.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use crushform_core::contact::{Collisions, Report, Sensed};
use crushform_core::glass::Breakage;
use crushform_core::parts::Stage;
use crushform_core::parts::found::{Change, FoundParts, Wreckage};
use crushform_core::pulse::{Lookout, Rehearsal};
use crushform_core::sync::{Replica, SyncMode};
use crushform_core::wreck::{Room, Thresholds};
use crushform_core::{CachedDamage, Settings};
use glam::{Affine3A, Vec3};
use godot::prelude::*;

use crate::model::Model;
use crate::net::{Link, Mailbox};
use crate::physics::attachments::Attachments;
use crate::physics::collision::Collision;
use crate::physics::contacts::Sensor;
use crate::physics::dirt::Surroundings;
use crate::physics::mounts::Mounts;
use crate::render::Display;
use crate::world::alarm::Alarm;
use crate::world::options::{Options, ProfileReading};
use crate::world::parts::{CarWheel, ListedPart, Parts};
use crate::world::signals::Signals;

pub struct Car {
    pub deformer: Gd<Node3D>,
    pub alarm: Alarm,
    /// It is in a world, as the only deformer of a body.
    pub is_working: bool,

    pub options: Options,
    pub(super) profile: ProfileReading,
    pub settings: Arc<Settings>,
    /// Its body is the deformer's parent, or the deformer itself while that has no Node3D parent.
    pub model: Model,

    pub damage: CachedDamage,
    pub(super) glass: Breakage,
    pub breakup: Breakup,
    pub wheels: Wheels,
    pub(super) thresholds: Thresholds,
    pub(super) pending: Pending,

    pub(super) senses: Senses,
    pub(super) crashing: Crashing,
    pub(super) followers: Followers,
    pub display: Display,
    pub(super) replication: Replication,
    pub signals: Signals,
    /// The warnings that have been logged.
    pub(super) warned: RefCell<HashSet<String>>,
}

/// What has changed, and is yet to be followed up.
#[derive(Clone, Copy, Default)]
pub struct Pending {
    /// A property of the deformer.
    pub options: bool,
    /// The damage was loaded before there was a mesh or a shape to fit it to.
    pub fit: bool,
    /// The damage was replaced as a whole, so it is shown at once and in silence.
    pub replaced: bool,
    /// The dents or the marks.
    pub reshaped: bool,
    /// The glass and the parts have yet to follow such a change, which waits for a crush to reach them.
    pub breakage: bool,
}

#[derive(Default)]
pub struct Senses {
    /// `None` while there is no physics body.
    pub sensor: Option<Sensor>,
    pub collisions: Collisions,
    pub surroundings: Surroundings,
    /// The last tick that the car took part in, and from its frame to the world then.
    pub tick: u64,
    pub to_world: Affine3A,
    /// For how long it has neither moved nor been disturbed.
    pub still_seconds: f32,
}

impl Senses {
    /// Ends the crashes and slides that the car is in, unannounced.
    pub fn forget_contacts(&mut self) {
        self.sensor.iter_mut().for_each(Sensor::forget);
        self.collisions = Collisions::default();
    }
}

/// The parts that were found with no set-up.
#[derive(Default)]
pub struct Breakup {
    pub are_changes_live: bool,
    pub(super) wreckage: Wreckage,
    /// The other parts that `get_parts()` tells of.
    pub listed: Vec<ListedPart>,
    /// Those that are yet to be thrown and signalled, each with the parts that it is of.
    pub changes: VecDeque<(Arc<FoundParts>, Change)>,
    /// The screen may no longer show the wreckage.
    pub(super) is_due: bool,
    /// The car is the editor's, so its CrushformParts are drawn as found ones are.
    pub(super) is_rehearsal: bool,
    /// A loose one moved in the last tick.
    pub(super) is_swinging: bool,
}

/// The car's part in the crash pulses of its world.
#[derive(Default)]
pub struct Crashing {
    pub lookout: Lookout,
    /// What the pulses have done to it in this tick, and the depth that each blow added.
    pub sensed: Sensed,
    pub deepened: Vec<Report>,
    /// Only a peer that does not decide the damage has one.
    pub rehearsal: Option<Box<Rehearsal>>,
    pub orders: Orders,
    /// The dent of the crash that it is in has been made here.
    pub has_dent: bool,
    /// It was repaired or loaded during that crash, which dents it no more.
    pub was_repaired: bool,
    /// Contacts have dented it, and its glass and parts have yet to feel that.
    pub is_breaking_due: bool,
    /// A crash has yet to push its metal as far as the dent that it will leave.
    pub is_folding: bool,
}

/// What the pulses ask of a car in one tick.
#[derive(Default)]
pub struct Orders {
    pub rooms: Vec<Room>,
    /// Each pulse's number, the way that it pushes, and the share of its dent to show.
    pub shown: Vec<(u64, Vec3, f32)>,
    pub is_folding: bool,
}

#[derive(Default)]
pub struct Wheels {
    pub(super) all: Vec<CarWheel>,
    /// As of the last review of the damage.
    pub(super) lost: Vec<CarWheel>,
    /// Those that are yet to be thrown and signalled.
    pub changes: VecDeque<WheelChange>,
    /// Where each node that `get_wheel_offset` was asked about rests, in the body's frame.
    pub(super) places: RefCell<HashMap<InstanceId, Vec3>>,
}

pub struct WheelChange {
    pub wheel: CarWheel,
    pub stage: Stage,
    /// It has just been torn off.
    pub falls: bool,
}

/// The nodes and shapes that follow the dents.
#[derive(Default)]
pub struct Followers {
    pub attachments: Attachments,
    pub mounts: Mounts,
    pub collision: Option<Collision>,
    pub parts: Parts,
    /// As of the last review of the damage.
    pub is_dented: bool,
    /// The attachments and the wheels must be placed again.
    pub are_due: bool,
}

impl Followers {
    /// It is made at the first need of it. `None` if the body has no shapes of its own.
    pub fn collision_of(&mut self, body: &Gd<Node3D>) -> Option<&mut Collision> {
        if self.collision.is_none() {
            self.collision = body.clone().try_cast().ok().map(Collision::new);
        }
        self.collision.as_mut()
    }
}

#[derive(Default)]
pub struct Replication {
    /// It outlasts the link, so that a pooled car remembers what was done to it meanwhile.
    pub replica: Replica,
    pub mode: SyncMode,
    pub link: Option<Link>,
    /// `None` while the car is in no world.
    pub mailbox: Option<Mailbox>,
    pub has_mail: bool,
}

impl Car {
    /// An undamaged car with the same deformer and options.
    pub(super) fn blank_on(&self, body: Gd<Node3D>) -> Self {
        Self::new(self.deformer.clone(), body, self.options.clone())
    }

    /// A car that is in no world, and has not been surveyed.
    pub fn new(deformer: Gd<Node3D>, body: Gd<Node3D>, options: Options) -> Self {
        Self {
            alarm: Alarm::new(deformer.instance_id()),
            deformer,
            is_working: false,
            options,
            profile: ProfileReading::default(),
            settings: Arc::default(),
            model: Model::new(body),
            damage: CachedDamage::default(),
            glass: Breakage::default(),
            breakup: Breakup::default(),
            wheels: Wheels::default(),
            thresholds: Thresholds::default(),
            pending: Pending::default(),
            senses: Senses::default(),
            crashing: Crashing::default(),
            followers: Followers::default(),
            display: Display::default(),
            replication: Replication::default(),
            signals: Signals::default(),
            warned: RefCell::default(),
        }
    }

    pub fn has_body(&self) -> bool {
        self.model.body.instance_id_unchecked() != self.deformer.instance_id_unchecked()
    }

    /// Whether this peer decides what happens to the car.
    pub fn is_authority(&self) -> bool {
        !self.options.events_only && !self.is_follower()
    }

    /// Whether another peer has authority over it.
    pub fn is_follower(&self) -> bool {
        matches!(self.replication.mode, SyncMode::Follow(_))
    }
}
