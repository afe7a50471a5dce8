//! Reads the groups and metadata that mark ground.

use std::collections::BTreeSet;

use crushform_core::DirtKind;
use crushform_core::dirt::MAX_STRENGTH;
use glam::Vec4;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::physics::space::Space;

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

/// The strength of each kind, by the nearest mark on the collider or above it.
pub fn strengths(collider: &Gd<Node>, space: &mut Space) -> Vec4 {
    let id = collider.instance_id_unchecked();
    let known = space.last_ground.filter(|last| last.0 == id);
    let strengths = known.map_or_else(|| by_marks(collider.clone()), |last| last.1);
    space.last_ground = Some((id, strengths));
    strengths
}

fn by_marks(collider: Gd<Node>) -> Vec4 {
    let (meta, groups) = (StringName::from(META), GROUPS.map(StringName::from));
    std::iter::successors(Some(collider), |node| node.get_parent())
        .find_map(|node| by_metadata(&node, &meta).or_else(|| by_groups(&node, &groups)))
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
