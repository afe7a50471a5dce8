//! The hidden node that steps one World3D, and how cars join and leave it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{
    CollisionPolygon3D, CollisionShape3D, Engine, PhysicsBody3D, RenderingServer, World3D,
};
use godot::prelude::*;

use super::alarm::Cause;
use super::handle::CarHandle;
use super::roster::Roster;
use super::step;
use crate::model::Kind;
use crate::net;

/// After the user's scripts, so that the cars see the velocities and the materials that they set.
const PRIORITY: i32 = 1_000_000;

thread_local! {
    /// The parent of the worlds' nodes. The root cannot take a child while a scene enters the tree.
    static HOST: Cell<Option<InstanceId>> = const { Cell::new(None) };
    /// By their World3Ds.
    static ROSTERS: RefCell<HashMap<InstanceId, Rc<RefCell<Roster>>>> = RefCell::default();
}

/// Steps the cars of one World3D. The addon adds it by itself, and frees it with the last car.
#[derive(GodotClass)]
#[class(no_init, internal, base = Node)]
struct CrushformWorld {
    roster: Rc<RefCell<Roster>>,
    base: Base<Node>,
}

// The node is not borrowed while it steps, because signal handlers may add and remove nodes.
#[godot_api]
impl INode for CrushformWorld {
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        let roster = this.bind().roster.clone();
        let tick = Engine::singleton().get_physics_frames();
        roster.borrow_mut().space.begin_tick(tick, delta as f32);
        step::tick(&roster, &this.upcast());
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, delta: f64) {
        let roster = this.bind().roster.clone();
        step::frame(&roster, &this.upcast(), delta as f32);
    }
}

#[godot_api]
impl CrushformWorld {
    #[func(gd_self)]
    fn _answer(mut this: Gd<Self>) {
        let roster = this.bind().roster.clone();
        roster.borrow().inbox.answered();
        step::show_changes(&roster, this.get_process_delta_time() as f32);
        if roster.borrow().cars.is_empty() && !this.is_queued_for_deletion() {
            ROSTERS.with_borrow_mut(|all| all.remove(&roster.borrow().inbox.world));
            this.queue_free();
        }
    }

    #[func(gd_self)]
    fn _before_drawing(this: Gd<Self>) {
        let (roster, dt) = (this.bind().roster.clone(), this.get_process_delta_time());
        step::before_drawing(&roster, &this.upcast(), dt as f32);
    }

    #[func]
    fn _on_node_added(&self, node: Gd<Node>) {
        self.notice(node, Cause::NodesChanged);
    }

    #[func]
    fn _on_node_removed(&self, node: Gd<Node>) {
        self.notice(node, Cause::NodeLost);
    }
}

impl CrushformWorld {
    /// The host may be outside the tree: it enters after the game's first scene.
    fn start(
        world: Gd<World3D>,
        mut host: Gd<Node>,
        mut tree: Gd<SceneTree>,
    ) -> Rc<RefCell<Roster>> {
        let mut node = Gd::from_init_fn(|base: Base<Node>| {
            let roster = Roster::new(world, base.to_init_gd().instance_id());
            Self {
                roster: Rc::new(roster.into()),
                base,
            }
        });
        node.set_process_priority(PRIORITY);
        node.set_physics_process_priority(PRIORITY);
        host.add_child(&node);
        // One pair of connections serves every car. A pair each would make each new node cost a
        // call for every car.
        tree.connect("node_added", &node.callable("_on_node_added"));
        tree.connect("node_removed", &node.callable("_on_node_removed"));
        RenderingServer::singleton().connect("frame_pre_draw", &node.callable("_before_drawing"));
        node.bind().roster.clone()
    }

    /// Tells the cars above a node that it came or went, if it matters to them.
    fn notice(&self, node: Gd<Node>, cause: Cause) {
        let roster = &mut *self.roster.borrow_mut();
        let matters = match Kind::of(&node) {
            Kind::Flat | Kind::Deformer => false,
            Kind::Apart | Kind::Spatial => {
                if node.clone().try_cast::<PhysicsBody3D>().is_ok() {
                    roster.space.body_changes += 1;
                    let has_come = matches!(cause, Cause::NodesChanged);
                    roster.set_mover(node.instance_id(), has_come);
                }
                node.clone().try_cast::<CollisionShape3D>().is_ok()
                    || node.clone().try_cast::<CollisionPolygon3D>().is_ok()
            }
            _ => true,
        };
        for ancestor in std::iter::successors(matters.then_some(node), |node| node.get_parent()) {
            let cars = roster.by_body.get(&ancestor.instance_id());
            for car in cars.into_iter().flatten() {
                car.alarm.ring_for(Cause::NodesChanged);
                car.alarm.ring_for(cause);
            }
        }
    }
}

/// Puts a car into the world of its deformer, which must be inside the tree of a running game.
pub fn join(car: &CarHandle) {
    let host = HOST.get().and_then(|id| Gd::try_from_instance_id(id).ok());
    let Some((world, host)) = car.read(|car| car.deformer.get_world_3d()).zip(host) else {
        return;
    };
    let id = world.instance_id();
    let known = ROSTERS.with_borrow(|all| all.get(&id).cloned());
    let tree = || car.read(|car| car.deformer.get_tree());
    let roster = known.unwrap_or_else(|| CrushformWorld::start(world, host, tree()));
    ROSTERS.with_borrow_mut(|all| all.insert(id, roster.clone()));
    let addressee = car.clone();
    let mailbox: net::Mailbox = Rc::new(move |mail| addressee.call(|car| car.attend(mail)));
    car.edit(|car| car.enter_world(mailbox));
    roster.borrow_mut().add(car);
}

pub fn leave(car: &CarHandle) {
    let Some(inbox) = car.alarm.inbox() else {
        return;
    };
    // The world looks again, and frees itself if this was its last car.
    car.alarm.ring();
    car.edit(|car| car.leave_world());
    let roster = ROSTERS.with_borrow(|all| all.get(&inbox.world).cloned());
    roster.inspect(|roster| roster.borrow_mut().remove(car));
}

/// Gives the game its hidden nodes, before any scene or peer needs them.
pub fn start_up() {
    let engine = Engine::singleton();
    let main_loop = engine.get_main_loop().filter(|_| !engine.is_editor_hint());
    let tree = main_loop.and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok());
    if let Some(mut root) = tree.and_then(|tree| tree.get_root()) {
        let mut host = Node::new_alloc();
        host.set_name("CrushformWorlds");
        host.set_process_mode(ProcessMode::ALWAYS);
        root.add_child_ex(&host)
            .internal(InternalMode::FRONT)
            .done();
        HOST.set(Some(host.instance_id()));
        net::add_carrier(root.upcast());
    }
}

/// Call it before the engine shuts down.
pub fn shut_down() {
    ROSTERS.take();
}
