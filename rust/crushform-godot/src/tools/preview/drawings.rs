//! The core's pictures of zones, and its words about them, in Godot's types.

use crushform_core::zones::{self, MAX_ZONES, Zone, ZoneError};
use crushform_core::{Profile, sketch};
use glam::Vec3;
use godot::prelude::*;

use super::rehearsal::{Fitted, Hit};
use crate::engine::convert::ToEngine;

/// The opacity of a heatmap's node that no zone changes. Thousands of them would hide the rest.
const NEUTRAL_OPACITY: f32 = 0.15;

pub fn zones((settings, layout): Fitted) -> Array<VarDictionary> {
    let points = |points: &[Vec3]| PackedVector3Array::from_iter(points.iter().map(|p| p.engine()));
    let mut placed = settings.zones.placed(layout);
    placed.sort_by_key(|placed| (placed.index, placed.is_twin));
    let each = placed.iter().map(|placed| {
        let sketch = sketch::zone(placed);
        let mut drawing = summary(placed.index, Some(placed.zone));
        drawing.set("index", placed.index as i64);
        drawing.set("is_twin", placed.is_twin);
        drawing.set("is_outside", placed.is_outside);
        drawing.set("box", placed.bounds.engine());
        drawing.set("outline", &points(&sketch.outline));
        drawing.set("band", &points(&sketch.band));
        drawing.set("fill", &points(&sketch.fill));
        drawing.set("label_at", sketch.label_at.engine());
        drawing.set(
            "warning",
            if placed.is_outside {
                outside()
            } else {
                String::new()
            },
        );
        drawing
    });
    each.collect()
}

/// A zone with no name goes by its index, as it does in the warnings.
pub fn summary(index: usize, zone: Option<&Zone>) -> VarDictionary {
    let name = zone.map(|zone| zone.name.clone());
    let working = zone.filter(|zone| zone.check(index).is_ok());
    vdict! {
        "title" => name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("[{index}]")),
        "detail" => zone.map(zones::detail).unwrap_or_default(),
        "colour" => working.map_or(Color::GRAY, |zone| colour(zone.stiffness as f32, 1.0)),
    }
}

pub fn fault_of_one(profile: &Profile, index: usize, fitted: Option<Fitted>) -> Option<String> {
    let zone = profile.zones.get(index)?.as_ref();
    if let Err(error) = zone.map_or(Err(ZoneError::Null { index }), |zone| zone.check(index)) {
        return Some(error.to_string());
    }
    let (settings, layout) = fitted?;
    let placed = settings.zones.placed(layout);
    placed
        .iter()
        .any(|placed| placed.index == index && placed.is_outside)
        .then(|| format!("Some of it is {}.", outside()))
}

pub fn fault_of_all(profile: &Profile, fitted: Option<Fitted>) -> Option<String> {
    if profile.zones.len() > MAX_ZONES {
        return Some(ZoneError::TooMany(profile.zones.len()).to_string());
    }
    fitted.is_none().then(|| {
        "The body has no lattice, so no zone is drawn. See the deformer's warning in the Scene dock."
            .into()
    })
}

pub fn heatmap(fitted: Option<Fitted>, around: Option<usize>) -> VarDictionary {
    let nodes = fitted.map(|(settings, layout)| zones::heatmap(settings, layout, around));
    let nodes = nodes.unwrap_or_default();
    let tint = |stiffness: f32| {
        let is_neutral = (stiffness - 1.0).abs() < 0.01;
        colour(stiffness, if is_neutral { NEUTRAL_OPACITY } else { 1.0 })
    };
    vdict! {
        "points" => &PackedVector3Array::from_iter(nodes.iter().map(|node| node.0.engine())),
        "colours" => &PackedColorArray::from_iter(nodes.iter().map(|node| tint(node.1))),
    }
}

pub fn hit(hit: Hit) -> VarDictionary {
    let outcome = match hit.depth {
        ..=0.0 => "no dent".into(),
        depth => format!("{depth:.2} m deep"),
    };
    vdict! {
        "point" => hit.point.engine(),
        "depth" => hit.depth,
        "text" => format!("{} m/s: {outcome}", hit.speed),
    }
}

/// On one line, as the editor wraps text itself.
fn outside() -> String {
    zones::OUTSIDE.replace('\n', " ")
}

fn colour(stiffness: f32, opacity: f32) -> Color {
    let Vec3 { x, y, z } = zones::colour(stiffness);
    Color::from_rgba(x, y, z, opacity)
}
