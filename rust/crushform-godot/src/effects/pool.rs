//! The emitters and sound players of the whole game. Each is a child of the node that used it last.

use std::cell::RefCell;

use crushform_core::effects::pool::{Choice, Effect, choose};
use godot::classes::node::InternalMode;
use godot::classes::{AudioStreamPlayer3D, PackedScene};
use godot::prelude::*;

use super::particles;

/// The method that is called on a node whose smoke was given to a car nearer the camera.
pub const REVIEW_SMOKE: &str = "_review_smoke";

#[derive(Clone)]
struct Slot {
    effect: Effect,
    node: InstanceId,
    owner: InstanceId,
    /// The user's scene that it was made from.
    scene: Option<InstanceId>,
    /// A lasting effect that has not been stopped.
    is_held: bool,
}

thread_local! {
    /// Longest unused first. It is never borrowed during a call that could run a script.
    static SLOTS: RefCell<Vec<Slot>> = RefCell::default();
}

impl Slot {
    fn node(&self) -> Option<Gd<Node3D>> {
        let node = Gd::<Node3D>::try_from_instance_id(self.node).ok();
        node.filter(|it| it.is_inside_tree() && !it.is_queued_for_deletion())
    }

    fn is_running(&self, node: &Gd<Node3D>) -> bool {
        match node.clone().try_cast::<AudioStreamPlayer3D>() {
            _ if self.effect.lasts() => self.is_held,
            Ok(player) if self.effect.is_sound() => player.is_playing(),
            _ => particles::is_emitting(node),
        }
    }
}

/// A child of `owner` to play an effect with, at a point of the world. `None` if the cap is reached
/// by effects that are nearer the camera. A lasting effect keeps its node until [`stop`].
pub fn borrow(
    effect: Effect,
    scene: Option<&Gd<PackedScene>>,
    owner: &Gd<Node3D>,
    at: Vector3,
) -> Option<Gd<Node3D>> {
    let source = scene.map(Gd::instance_id);
    let (old, mut node) = match pick(effect, owner, at)? {
        Some((slot, node)) if slot.scene == source => (Some(slot), node),
        other => {
            let made = make(effect, scene)?;
            other.iter().for_each(|(_, node)| node.clone().queue_free());
            (other.map(|it| it.0), made)
        }
    };
    let slot = Slot {
        effect,
        node: node.instance_id(),
        owner: owner.instance_id(),
        scene: source,
        is_held: effect.lasts(),
    };
    let loser = old
        .as_ref()
        .filter(|it| it.is_held && it.owner != slot.owner);
    let loser = loser.filter(|_| effect == Effect::Smoke);
    if let Some(Ok(mut loser)) = loser.map(|it| Gd::<Node>::try_from_instance_id(it.owner)) {
        loser.call_deferred(REVIEW_SMOKE, &[]);
    }
    SLOTS.with_borrow_mut(|slots| {
        slots.retain(|it| Some(it.node) != old.as_ref().map(|old| old.node));
        slots.push(slot);
    });
    let mut owner = owner.clone().upcast::<Node>();
    if node.get_parent().as_ref() != Some(&owner) {
        if let Some(mut parent) = node.get_parent() {
            parent.remove_child(&node);
        }
        let adding = owner.add_child_ex(&node).force_readable_name(true);
        adding.internal(InternalMode::BACK).done();
        node.set_global_position(at);
        node.reset_physics_interpolation();
    }
    Some(node)
}

/// Ends a lasting effect of `owner`'s, if it has one, and returns its node.
pub fn stop(effect: Effect, owner: InstanceId) -> Option<Gd<Node3D>> {
    SLOTS.with_borrow_mut(|slots| {
        let is_it = |it: &&mut Slot| (it.effect, it.owner, it.is_held) == (effect, owner, true);
        let slot = slots.iter_mut().find(is_it)?;
        slot.is_held = false;
        slot.node()
    })
}

/// Frees the nodes of these effects that `owner` has, with all that they have in the air.
pub fn discard(owner: InstanceId, is_chosen: impl Fn(Effect) -> bool) {
    let is_it = |it: &mut Slot| it.owner == owner && is_chosen(it.effect);
    let gone: Vec<_> = SLOTS.with_borrow_mut(|slots| slots.extract_if(.., is_it).collect());
    for slot in gone {
        if let Ok(mut node) = Gd::<Node3D>::try_from_instance_id(slot.node) {
            node.queue_free();
        }
    }
}

/// The outer `None` skips the effect, and the inner one asks for a new node.
fn pick(effect: Effect, owner: &Gd<Node3D>, at: Vector3) -> Option<Option<(Slot, Gd<Node3D>)>> {
    let mut existing: Vec<_> = SLOTS.with_borrow_mut(|slots| {
        slots.retain(|it| it.effect != effect || it.node().is_some());
        let of_kind = slots.iter().filter(|it| it.effect == effect);
        of_kind
            .filter_map(|it| Some((it.clone(), it.node()?)))
            .collect()
    });
    let is_own = |it: &(Slot, _)| effect.lasts() && it.0.owner == owner.instance_id();
    if let Some(own) = existing.iter().position(is_own) {
        return Some(Some(existing.swap_remove(own)));
    }
    let distance = |(slot, node): &(Slot, Gd<Node3D>)| {
        (slot.is_running(node)).then(|| from_camera(node, node.get_global_position()))
    };
    let distances: Vec<_> = existing.iter().map(distance).collect();
    match choose(effect, &distances, from_camera(owner, at)) {
        Choice::Make => Some(None),
        Choice::Take(index) => Some(Some(existing.swap_remove(index))),
        Choice::Skip => None,
    }
}

fn from_camera(node: &Gd<Node3D>, point: Vector3) -> f32 {
    let camera = node.get_viewport().and_then(|it| it.get_camera_3d());
    camera.map_or(0.0, |it| it.get_global_position().distance_to(point))
}

fn make(effect: Effect, scene: Option<&Gd<PackedScene>>) -> Option<Gd<Node3D>> {
    let mut node: Gd<Node3D> = match scene {
        Some(scene) => particles::from_scene(scene)?,
        None if effect.is_sound() => AudioStreamPlayer3D::new_alloc().upcast(),
        None => particles::built_in(effect).upcast(),
    };
    node.set_name(&format!("{effect:?}"));
    Some(node)
}
