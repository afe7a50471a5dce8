//! Reads the ground under a wheel: the groups and metadata that mark it, and how it moves.

use std::collections::BTreeSet;

use crushform_core::DirtKind;
use crushform_core::contact::Motion;
use crushform_core::dirt::MAX_STRENGTH;
use glam::{Vec3, Vec4};
use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use parking_lot::Mutex;

use crate::engine::convert::ToCore;

const META: &str = "crushform_ground";
/// In the order of [`DirtKind`].
const GROUPS: [&str; 4] = [
    "crushform_dust",
    "crushform_mud",
    "crushform_snow",
    "crushform_wet",
];

/// The nodes whose bad mark has been warned of, whichever body met it.
static WARNED: Mutex<BTreeSet<i64>> = Mutex::new(BTreeSet::new());

/// What a wheel stands on, as it is in one tick.
#[derive(Clone, Copy)]
pub struct Ground {
    pub node: InstanceId,
    /// That of each kind, by the nearest mark on the collider or above it.
    pub strengths: Vec4,
    /// It is read only for ground that has dirt.
    motion: Motion,
}

impl Ground {
    /// A car that is parked on a ferry throws nothing.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.motion.velocity_at(point)
    }
}

pub struct Grounds {
    /// The last ground that was read in this tick. Most wheels are on the same.
    last: Option<Ground>,
    meta: StringName,
    groups: [StringName; 4],
}

impl Default for Grounds {
    fn default() -> Self {
        Self {
            last: None,
            meta: META.into(),
            groups: GROUPS.map(StringName::from),
        }
    }
}

impl Grounds {
    pub fn begin_tick(&mut self) {
        self.last = None;
    }

    pub fn read(&mut self, collider: &Gd<impl Inherits<Node>>) -> Ground {
        let node = collider.instance_id_unchecked();
        self.last.take_if(|last| last.node != node);
        *self.last.get_or_insert_with(|| {
            let collider = collider.clone().upcast();
            let strengths = by_marks(collider.clone(), &self.meta, &self.groups);
            let motion = (strengths != Vec4::ZERO).then(|| motion_of(collider));
            Ground {
                node,
                strengths,
                motion: motion.flatten().unwrap_or(Motion::FIXED),
            }
        })
    }
}

fn motion_of(collider: Gd<Node>) -> Option<Motion> {
    let body = collider.try_cast::<PhysicsBody3D>().ok()?;
    let state = PhysicsServer3D::singleton().body_get_direct_state(body.get_rid())?;
    Some(Motion {
        center_of_mass: state.get_transform().origin.core(),
        linear_velocity: state.get_velocity_at_local_position(Vector3::ZERO).core(),
        angular_velocity: state.get_angular_velocity().core(),
        ..Motion::FIXED
    })
}

fn by_marks(collider: Gd<Node>, meta: &StringName, groups: &[StringName; 4]) -> Vec4 {
    std::iter::successors(Some(collider), |node| node.get_parent())
        .find_map(|node| by_metadata(&node, meta).or_else(|| by_groups(&node, groups)))
        .unwrap_or_default()
}

fn by_groups(node: &Gd<Node>, groups: &[StringName; 4]) -> Option<Vec4> {
    let strengths = groups
        .each_ref()
        .map(|group| f32::from(node.is_in_group(group)));
    Some(Vec4::from_array(strengths)).filter(|&strengths| strengths != Vec4::ZERO)
}

fn by_metadata(node: &Gd<Node>, meta: &StringName) -> Option<Vec4> {
    let value = node.has_meta(meta).then(|| node.get_meta(meta))?;
    let strengths = parse(&value);
    if strengths.is_none() && WARNED.lock().insert(node.instance_id().to_i64()) {
        godot_warn!(
            "Crushform: the metadata {META} of \"{}\" is {value}, and is ignored. Set it to \"dust\", \
             \"mud\", \"snow\" or \"wet\", or to a Dictionary from those words to strengths between \
             0 and {MAX_STRENGTH}.",
            node.get_name()
        );
    }
    strengths
}

fn parse(value: &Variant) -> Option<Vec4> {
    let Ok(mix) = value.try_to::<AnyDictionary>() else {
        return only(value);
    };
    mix.iter_shared()
        .map(|(word, strength)| {
            let strength = match strength.get_type() {
                VariantType::INT | VariantType::FLOAT => {
                    strength.try_to_relaxed::<f64>().ok()? as f32
                }
                _ => return None,
            };
            (0.0..=MAX_STRENGTH)
                .contains(&strength)
                .then_some(only(&word)? * strength)
        })
        .sum()
}

/// A strength of 1 in the kind that `word` names.
fn only(word: &Variant) -> Option<Vec4> {
    let word = word.to_string();
    let kind = DirtKind::ALL.into_iter().find(|kind| kind.name() == word)?;
    Some(Vec4::AXES[kind as usize])
}
