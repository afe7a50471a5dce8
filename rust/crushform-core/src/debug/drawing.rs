//! All that is drawn over one body, and when it must be drawn again.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::{Hit, Hits, Level, nodes};
use crate::{Damage, Lattice, Layout, Settings, sketch, zones};

/// sRGB and opacity.
const BOUNDS: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.85);
const HIT: Vec4 = Vec4::new(1.0, 0.35, 0.9, 1.0);
const BAND_OPACITY: f32 = 0.6;
const FILL_OPACITY: f32 = 0.1;
/// How much white a label's colour takes, so that blue can be read.
const LABEL_TINT: f32 = 0.35;
/// Labels that are further away than this many cells would only hide each other.
const LABEL_REACH: f32 = 250.0;

/// What is drawn over every car.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layers {
    pub level: Level,
    pub zones: bool,
}

#[derive(Debug, Default)]
pub struct Vertices {
    pub points: Vec<Vec3>,
    pub colours: Vec<Vec4>,
}

impl Vertices {
    fn add(&mut self, points: impl IntoIterator<Item = Vec3>, colour: Vec4) {
        self.points.extend(points);
        self.colours.resize(self.points.len(), colour);
    }
}

#[derive(Debug)]
pub struct Label {
    /// Plain text.
    pub text: String,
    pub at: Vec3,
    pub colour: Vec4,
}

/// In the body's frame.
#[derive(Debug, Default)]
pub struct Drawing {
    pub faces: Vertices,
    pub dots: Vertices,
    pub lines: Vertices,
    pub labels: Vec<Label>,
    /// From how far the labels are seen, in metres.
    pub label_reach: f32,
}

impl Drawing {
    fn add_bounds(&mut self, layout: &Layout, hits: &Hits) {
        self.lines.add(sketch::edges(layout.bounds()), BOUNDS);
        for hit in hits.iter() {
            self.lines.add(hit.arrow(layout.cell_size()), HIT);
            self.add_label(hit.label(), hit.tail(layout.cell_size()), HIT.truncate());
        }
    }

    fn add_nodes(&mut self, lattice: &Lattice, settings: &Settings) {
        for (position, colour) in nodes(lattice, settings) {
            self.dots.add([position], colour);
        }
    }

    fn add_zones(&mut self, layout: &Layout, settings: &Settings) {
        for placed in settings.zones.placed(layout) {
            let zone = sketch::zone(&placed);
            self.faces.add(zone.fill, zone.colour.extend(FILL_OPACITY));
            self.lines.add(zone.outline, zone.colour.extend(1.0));
            self.lines.add(zone.band, zone.colour.extend(BAND_OPACITY));
            self.add_label(zones::label(&placed), zone.label_at, zone.colour);
        }
    }

    fn add_label(&mut self, text: String, at: Vec3, colour: Vec3) {
        let colour = colour.lerp(Vec3::ONE, LABEL_TINT).extend(1.0);
        self.labels.push(Label { text, at, colour });
    }
}

/// What was last drawn over a body, and what has happened to it since.
#[derive(Debug, Default)]
pub struct Watch {
    hits: Hits,
    has_other_hits: bool,
    has_other_damage: bool,
    drawn: Option<(Layers, Layout, Arc<Settings>)>,
}

impl Watch {
    pub fn note_hit(&mut self, hit: Hit) {
        self.hits.add(hit);
        self.has_other_hits = true;
    }

    pub fn note_damage(&mut self) {
        self.has_other_damage = true;
    }

    pub fn age(&mut self, seconds: f32) {
        self.has_other_hits |= self.hits.age(seconds);
    }

    /// A new drawing, unless the last one still holds. With no `lattice`, the body is undamaged.
    pub fn redraw(
        &mut self,
        layers: Layers,
        layout: Layout,
        lattice: Option<&Lattice>,
        settings: &Arc<Settings>,
    ) -> Option<Drawing> {
        let now = Some((layers, layout, settings.clone()));
        let is_stale = (std::mem::replace(&mut self.drawn, now) != self.drawn)
            | std::mem::take(&mut self.has_other_hits)
            | (std::mem::take(&mut self.has_other_damage) && layers.level == Level::Nodes);
        if !is_stale {
            return None;
        }
        let mut drawing = Drawing {
            label_reach: layout.cell_size() * LABEL_REACH,
            ..Drawing::default()
        };
        if layers.level >= Level::Bounds {
            drawing.add_bounds(&layout, &self.hits);
        }
        if layers.level == Level::Nodes {
            match lattice {
                Some(lattice) => drawing.add_nodes(lattice, settings),
                None => drawing.add_nodes(Damage::new(layout).lattice(), settings),
            }
        }
        if layers.zones {
            drawing.add_zones(&layout, settings);
        }
        Some(drawing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bounds;

    fn redraw(watch: &mut Watch, level: Level) -> Option<Drawing> {
        let (settings, car) = (Settings::default(), Bounds::default().grown(1.0));
        let layout = Layout::fit(&settings.lattice, car, car).unwrap();
        let zones = false;
        watch.redraw(Layers { level, zones }, layout, None, &settings.into())
    }

    #[test]
    fn damage_is_redrawn_only_where_the_nodes_show_it() {
        let watch = &mut Watch::default();
        assert!(redraw(watch, Level::Bounds).unwrap().dots.points.is_empty());
        watch.note_damage();
        assert!(redraw(watch, Level::Bounds).is_none());
        assert!(!redraw(watch, Level::Nodes).unwrap().dots.points.is_empty());
        assert!(redraw(watch, Level::Nodes).is_none());
        watch.note_damage();
        assert!(redraw(watch, Level::Nodes).is_some());
    }

    #[test]
    fn a_hit_is_labelled_until_it_is_old() {
        let watch = &mut Watch::default();
        redraw(watch, Level::Bounds);
        watch.note_hit(Hit {
            point: Vec3::X,
            direction: Vec3::NEG_X,
            depth: 0.1,
        });
        assert_eq!(redraw(watch, Level::Bounds).unwrap().labels.len(), 1);
        watch.age(Hits::SECONDS / 2.0);
        assert!(redraw(watch, Level::Bounds).is_none());
        watch.age(Hits::SECONDS);
        assert!(redraw(watch, Level::Bounds).unwrap().labels.is_empty());
    }
}
