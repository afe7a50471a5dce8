//! The cars of one world, and the lists that say which of them a tick or a frame visits.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use crushform_core::turns::{Few, Turns};
use crushform_core::watching::{WatchedCars, share_of};
use godot::classes::{Engine, World3D};
use godot::prelude::*;

use super::alarm::Inbox;
use super::car::Car;
use super::handle::CarHandle;
use super::pulses::{Pulses, Scene};
use super::sleepers::Sleepers;
use super::views::Viewports;
use crate::engine::counters::VISITS;
use crate::model;
use crate::physics::movers::{Movers, bodies_moving_in, moves_in};
use crate::physics::pulse::Rammers;
use crate::physics::space::Space;

/// How many cars are polled for edits in a frame: of those that draw copies of their materials, and
/// of all. Raising them shows an edit sooner among many cars, and costs every frame.
const POLLED_CARS: (usize, usize) = (2, 1);
/// A poll looks at this share of a car's meshes, and at no fewer than this many.
const POLLED_MESHES: (usize, usize) = (10, 3);
/// How many meshes that were never swapped are checked just before a frame is drawn, while the
/// wrecks are few. A first swap on any other is drawn without its dent until it is polled.
const MESHES_BEFORE_DRAWING: usize = 100;

/// A car is known by its deformer's id, and those grow with time, so the lists are oldest first.
pub struct Roster {
    pub world: Gd<World3D>,
    pub inbox: Arc<Inbox>,
    pub space: Space,
    pub cars: BTreeMap<InstanceId, CarHandle>,
    /// The cars of each body. The first is at work, and any other waits for it to leave.
    pub by_body: HashMap<InstanceId, Vec<CarHandle>>,
    pub sleepers: Sleepers,
    pub pulses: Pulses,
    /// It has every body that can move and is no car, from the first tick on.
    rammers: Option<Rammers>,
    /// Those that a tick visits.
    awake: BTreeSet<InstanceId>,
    /// Those that the next pass of a frame visits, and those that the next frame does.
    changed: BTreeSet<InstanceId>,
    busy: BTreeSet<InstanceId>,
    watching: WatchedCars<InstanceId>,
    viewports: Viewports,
    /// Those whose nodes have materials of their own, which a script may assign again.
    assigned: BTreeSet<InstanceId>,
    /// Those that draw something away from its node, such as a light on bent metal.
    carrying: BTreeSet<InstanceId>,
    turns: [Turns<InstanceId>; 2],
    /// [`model::change_count`] when no car had an edited mesh.
    mesh_changes: u64,
}

impl Roster {
    pub fn new(world: Gd<World3D>, node: InstanceId) -> Self {
        Self {
            inbox: Arc::new(Inbox::new(world.instance_id(), node)),
            world,
            space: Space::default(),
            cars: BTreeMap::new(),
            by_body: HashMap::new(),
            sleepers: Sleepers::default(),
            pulses: Pulses::default(),
            rammers: None,
            awake: BTreeSet::new(),
            changed: BTreeSet::new(),
            busy: BTreeSet::new(),
            watching: WatchedCars::default(),
            viewports: Viewports::default(),
            assigned: BTreeSet::new(),
            carrying: BTreeSet::new(),
            turns: Default::default(),
            mesh_changes: model::change_count(),
        }
    }

    pub fn add(&mut self, car: &CarHandle) {
        car.alarm.set_inbox(Some(self.inbox.clone()));
        self.cars.insert(car.alarm.car(), car.clone());
        let body = car.read(|car| car.model.body.instance_id());
        self.by_body.entry(body).or_default().push(car.clone());
        self.set_mover(body, false);
        self.put_to_work(body);
        car.alarm.ring();
    }

    pub fn remove(&mut self, car: &CarHandle) {
        let id = car.alarm.car();
        let body = car.read(|it| it.model.body.instance_id_unchecked());
        car.alarm.set_inbox(None);
        self.cars.remove(&id);
        self.watching.note(id, None);
        self.sleepers.cars.remove(id);
        self.space.forget(id);
        for list in [
            &mut self.awake,
            &mut self.changed,
            &mut self.busy,
            &mut self.assigned,
            &mut self.carrying,
        ] {
            list.remove(&id);
        }
        let others = self.by_body.entry(body).or_default();
        others.retain(|other| other.alarm.car() != id);
        if others.is_empty() {
            self.by_body.remove(&body);
            self.set_mover(body, true);
        }
        self.put_to_work(body);
    }

    /// Tells of a body that has come or gone. The bodies of cars are not followed in this way.
    pub fn set_mover(&mut self, id: InstanceId, has_come: bool) {
        let (movers, rammers) = (&mut self.sleepers.movers, &mut self.rammers);
        let body = Gd::try_from_instance_id(id).ok();
        if let Some(body) = body.filter(|it| has_come && moves_in(it, &self.world)) {
            movers.iter_mut().for_each(|it| it.add(body.clone()));
            rammers.iter_mut().for_each(|it| it.add(body.clone()));
        } else {
            movers.iter_mut().for_each(|it| it.remove(id));
            rammers.iter_mut().for_each(|it| it.remove(id));
        }
    }

    /// Wakes the sleepers that need it, and returns the cars of this tick.
    pub fn wake(&mut self, node: &Gd<Node>) -> Few<CarHandle> {
        self.hear_alarms();
        let rammers = self.rammers.get_or_insert_with(|| {
            let mut rammers = Rammers::default();
            let bodies = bodies_moving_in(&self.world, node).into_iter();
            let others = bodies.filter(|it| !self.by_body.contains_key(&it.instance_id()));
            others.for_each(|body| rammers.add(body));
            rammers
        });
        let find_movers = || {
            let mut movers = Movers::default();
            rammers.bodies().for_each(|body| movers.add(body));
            movers
        };
        let swept = self.awake.iter().map(|id| self.cars[id].read(Car::swept));
        let mut near = self.sleepers.near_motion(find_movers, swept);
        VISITS.fetch_add(near.len() as u64, Ordering::Relaxed);
        near.retain(|id| self.cars[id].read(|car| car.is_disturbed()));
        for id in near.into_iter().chain(self.sleepers.in_new_weather()) {
            self.wake_car(id);
        }
        let turns = self.sleepers.next_turns();
        let mut cars = self.visit(self.awake.iter().chain(&turns));
        // A paused car is woken when it goes on.
        cars.retain(|it| {
            let goes_on = it.work(|car| car.deformer.can_process()) == Some(true);
            if !goes_on {
                self.awake.remove(&it.alarm.car());
                it.edit(|car| car.deformer.set_notify_transform(true));
            }
            goes_on
        });
        cars
    }

    /// Follows the crashes that are under way, and begins those of the coming step.
    pub fn look_ahead(&mut self, awake: &[CarHandle], is_paused: bool) {
        let rammers = self.rammers.get_or_insert_default();
        let mut scene = Scene {
            cars: &self.cars,
            sleepers: &self.sleepers.cars,
            space: &mut self.space,
            rammers,
        };
        self.pulses.look_ahead(awake, &mut scene, is_paused);
    }

    /// Wakes and returns the sleepers that a scripted body has struck, or that are in a crash.
    pub fn wake_struck(&mut self, awake: &[CarHandle]) -> Few<CarHandle> {
        let bodies = self.space.strikes.keys();
        let struck = bodies.filter_map(|it| Some(self.space.cars.get(it)?.car));
        let mut ids = Vec::from_iter(struck.chain(self.pulses.cars()));
        ids.retain(|id| self.sleepers.cars.all().contains_key(id));
        ids.sort();
        ids.dedup();
        ids.iter().for_each(|id| self.wake_car(*id));
        ids.retain(|id| awake.iter().all(|it| it.alarm.car() != *id));
        self.visit(ids.iter())
    }

    /// Takes the cars that have nothing to do out of the ticks, and keeps the others in.
    pub fn lull(&mut self, cars: &[CarHandle]) {
        for handle in cars {
            let id = handle.alarm.car();
            handle.work(|car| {
                self.watching
                    .note(id, car.place_of_copies(|| car.pose_in_tick()))
            });
            match (handle.work(|car| car.can_sleep()), self.awake.contains(&id)) {
                (Some(true), true) => handle.edit(|car| {
                    self.awake.remove(&id);
                    self.sleepers.cars.insert(id, car.reach());
                    car.deformer.set_notify_transform(true);
                }),
                (Some(false), false) => self.wake_car(id),
                _ => {}
            }
        }
    }

    /// Keeps the copies on the cars that can be seen, whatever scripts have assigned.
    pub fn keep_materials(&mut self, node: &Gd<Node>) {
        let frame = Engine::singleton().get_process_frames();
        let mut spare = usize::from(self.watching.are_few()) * MESHES_BEFORE_DRAWING;
        let exposed = self.awake.union(&self.assigned).copied();
        let views = || self.viewports.views_of(&self.world, node);
        for id in self.watching.in_view(exposed, views) {
            let is_awake = self.awake.contains(&id);
            self.cars[&id].work(|car| car.keep_materials(frame, is_awake, &mut spare));
        }
    }

    /// Moves what the cars carry to where they are now. Among many wrecks, a sleeper's is left.
    pub fn place_carried(&self) {
        let place = |id| _ = self.cars[id].work(|car| car.display.place_carried());
        match self.watching.are_few() {
            true => self.carrying.iter().for_each(place),
            false => self.carrying.intersection(&self.awake).for_each(place),
        }
    }

    /// Looks for the edits that Godot does not signal: of materials on the cars that can be seen,
    /// and of anything on a few cars in turn. It lists the cars that have work in this frame.
    pub fn poll(&mut self, node: &Gd<Node>, dt: f32) {
        let mut ids = self.turns[0].next_sparingly(&self.watching.all, POLLED_CARS.0);
        let engine = Engine::singleton();
        let frame = engine.get_process_frames();
        let share = share_of(dt, engine.get_time_scale() as f32);
        let views = || self.viewports.views_of(&self.world, node);
        let watched = self.watching.next(views, &self.awake, share);
        // A few wrecks are all watched anyway, so their turn is a poll. In a crowd it is a watch.
        let of_crowd = (!self.watching.are_few()).then(|| std::mem::take(&mut ids));
        let of_crowd = of_crowd.into_iter().flatten().map(|id| (id, share));
        for (id, share) in watched.into_iter().chain(of_crowd) {
            self.cars[&id].work(|car| car.watch(frame, share));
        }
        ids.extend(self.turns[1].next_sparingly(&self.cars, POLLED_CARS.1));
        ids.sort();
        ids.dedup();
        let mut is_shared_edited = false;
        for handle in ids.iter().map(|id| &self.cars[id]) {
            let (share, least) = POLLED_MESHES;
            let poll = |car: &mut Car| car.poll((car.model.meshes.len() / share).max(least));
            is_shared_edited |= handle.work(poll) == Some(true);
        }
        let changes = model::change_count();
        if is_shared_edited | (std::mem::replace(&mut self.mesh_changes, changes) != changes) {
            for handle in self.cars.values() {
                handle.work(|car| car.poll(0));
            }
        }
        self.changed.extend(&self.busy);
        ids.retain(|id| !self.busy.contains(id));
        for id in std::mem::take(&mut self.busy).into_iter().chain(ids) {
            if self.cars[&id].work(Car::tend) == Some(true) {
                self.changed.insert(id);
                self.busy.insert(id);
            }
        }
    }

    /// Returns the cars that this pass of a frame must visit.
    pub fn take_changed(&mut self) -> Few<CarHandle> {
        self.hear_alarms();
        let changed = std::mem::take(&mut self.changed);
        self.visit(changed.iter())
    }

    /// Draws a car, and notes what the coming frames and ticks must know of it.
    pub fn draw(&mut self, handle: &CarHandle, dt: f32) {
        let id = handle.alarm.car();
        handle.work(|car| {
            car.display.is_unseen = self.watching.is_unseen(id);
            self.busy
                .extend(car.draw(dt, self.awake.contains(&id)).then_some(id));
            self.watching
                .note(id, car.place_of_copies(|| car.model.to_world()));
            if car.has_assigned_materials() {
                self.assigned.insert(id);
            }
            match car.display.carries_any() {
                true => self.carrying.insert(id),
                false => self.carrying.remove(&id),
            };
        });
    }

    fn visit<'a>(&self, ids: impl Iterator<Item = &'a InstanceId>) -> Few<CarHandle> {
        let cars: Few<_> = ids.map(|id| self.cars[id].clone()).collect();
        VISITS.fetch_add(cars.len() as u64, Ordering::Relaxed);
        cars
    }

    fn hear_alarms(&mut self) {
        for id in self.inbox.take() {
            if self.cars.contains_key(&id) {
                self.changed.insert(id);
                self.wake_car(id);
            }
        }
    }

    fn wake_car(&mut self, id: InstanceId) {
        self.busy.insert(id);
        self.cars[&id].edit(|car| {
            car.stay_awake();
            if self.awake.insert(id) {
                self.sleepers.cars.remove(id);
                car.deformer.set_notify_transform(false);
            }
        });
    }

    fn put_to_work(&self, body: InstanceId) {
        if let Some(first) = self.by_body.get(&body).and_then(|cars| cars.first()) {
            first.edit(|car| car.is_working = car.has_body());
            first.alarm.ring();
        }
    }
}
