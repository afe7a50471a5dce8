//! The core's pictures of zones, and its words about them, in Godot's types.

use crushform_core::preview::{self, Fitted, Summary};
use crushform_core::sketch;
use crushform_core::zones::{self, Zone};
use godot::classes::ProjectSettings;
use godot::prelude::*;

use crate::engine::convert::{ToEngine, colour, packed_points};
use crate::settings::project::ZONE_PRESETS;

pub fn zones((settings, layout): Fitted) -> Array<VarDictionary> {
    let mut placed = settings.zones.placed(layout);
    placed.sort_by_key(|placed| (placed.index, placed.is_twin));
    let each = placed.iter().map(|placed| {
        let sketch = sketch::zone(placed);
        let mut drawing = summary(placed.index, Some(placed.zone));
        drawing.set("index", placed.index as i64);
        drawing.set("is_twin", placed.is_twin);
        drawing.set("is_outside", placed.is_outside);
        drawing.set("box", placed.bounds.engine());
        drawing.set("outline", &packed_points(&sketch.outline));
        drawing.set("band", &packed_points(&sketch.band));
        drawing.set("fill", &packed_points(&sketch.fill));
        drawing.set("label_at", sketch.label_at.engine());
        drawing.set("warning", preview::warning(placed).unwrap_or_default());
        drawing
    });
    each.collect()
}

pub fn summary(index: usize, zone: Option<&Zone>) -> VarDictionary {
    let summary = Summary::of(index, zone);
    vdict! {
        "title" => summary.title,
        "detail" => summary.detail,
        "colour" => colour(summary.colour),
    }
}

pub fn heatmap(fitted: Option<Fitted>, around: Option<usize>) -> VarDictionary {
    let nodes = fitted.map(|(settings, layout)| zones::heatmap(settings, layout, around));
    let (points, stiffness): (Vec<_>, Vec<_>) = nodes.into_iter().flatten().unzip();
    let colours = stiffness.into_iter().map(preview::tint).map(colour);
    vdict! {
        "points" => &packed_points(&points),
        "colours" => &PackedColorArray::from_iter(colours),
    }
}

/// Those of the project's settings, which a team may have edited.
pub fn presets() -> Array<VarDictionary> {
    let setting = ProjectSettings::singleton().get_setting(ZONE_PRESETS);
    let Ok(presets) = setting.try_to::<AnyDictionary>() else {
        return Array::new();
    };
    let each = presets.iter_shared().map(|(name, values)| {
        let read = read_preset(&values);
        let zone = read.clone().unwrap_or_default();
        let explain = |why| format!("In the project setting {ZONE_PRESETS}, {name} {why}.");
        let mut preset = summary(0, Some(&zone));
        preset.set("name", &name.stringify());
        preset.set("fault", read.err().map(explain).unwrap_or_default());
        preset.set("stiffness", zone.stiffness);
        preset.set("edge_width", zone.edge_width);
        preset.set("max_depth", zone.max_depth);
        preset
    });
    each.collect()
}

fn read_preset(values: &Variant) -> Result<Zone, String> {
    let values: AnyDictionary = values.try_to().map_err(|_| "is not a dictionary")?;
    let fields = values.iter_shared();
    preview::preset(fields.map(|(key, value)| (key.to_string(), value.try_to_relaxed().ok())))
}
