//! What is drawn over one body. It is redrawn when the body changes, and otherwise only moved.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crushform_core::debug::{self, Hit, Hits, Level};
use crushform_core::{Layout, Settings, sketch, zones};
use glam::{Mat3, Vec4};
use godot::classes::Engine;
use godot::prelude::*;

use super::drawing::{Drawing, Inks, Picture};
use super::scene::with_layout;
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms;
use crate::nodes::CrushformDeformer;
use crate::world::Car;

/// sRGB and opacity.
const BOUNDS: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.85);
const HIT: Vec4 = Vec4::new(1.0, 0.35, 0.9, 1.0);
const BAND_OPACITY: f32 = 0.6;
const FILL_OPACITY: f32 = 0.1;
/// Seconds between surveys in the editor, where nothing announces a change.
const SURVEY_INTERVAL: f32 = 0.5;

/// What is drawn over every car.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layers {
    pub level: Level,
    pub zones: bool,
}

/// What the deformer's signals have said since the last frame.
#[derive(Default)]
struct Heard {
    hits: Hits,
    has_new_hits: bool,
    has_changed: bool,
}

pub struct View {
    deformer: Gd<CrushformDeformer>,
    picture: Picture,
    heard: Rc<RefCell<Heard>>,
    drawn: Option<(Layers, Layout, Arc<Settings>)>,
    scale: Mat3,
    seconds_to_survey: f32,
}

impl View {
    pub fn new(mut deformer: Gd<CrushformDeformer>, overlay: Gd<Node>) -> Self {
        let (picture, heard) = (Picture::new(overlay), Rc::<RefCell<Heard>>::default());
        let (hearer, source) = (heard.clone(), deformer.clone());
        let on_dented = Callable::from_linked_fn("on_dented", &picture.root, move |arguments| {
            let mut heard = hearer.borrow_mut();
            if let Some(hit) = hit_from(&source, arguments) {
                heard.hits.add(hit);
                heard.has_new_hits = true;
            }
        });
        deformer.connect("dented", &on_dented);
        let hearer = heard.clone();
        let on_changed = Callable::from_linked_fn("on_changed", &picture.root, move |_| {
            hearer.borrow_mut().has_changed = true;
        });
        for signal in ["damage_changed", "scraped"] {
            deformer.connect(signal, &on_changed);
        }
        Self {
            deformer,
            picture,
            heard,
            drawn: None,
            scale: Mat3::IDENTITY,
            seconds_to_survey: 0.0,
        }
    }

    /// Frees what it drew once its deformer has left the tree.
    pub fn is_alive(&mut self) -> bool {
        let is_alive = self.deformer.is_instance_valid() && self.deformer.is_inside_tree();
        if !is_alive {
            self.picture.root.queue_free();
        }
        is_alive
    }

    pub fn update(&mut self, layers: Layers, inks: &Inks, seconds: f32) {
        self.seconds_to_survey -= seconds;
        if !Engine::singleton().is_editor_hint() || self.seconds_to_survey <= 0.0 {
            self.seconds_to_survey = SURVEY_INTERVAL;
            self.redraw(layers, inks, seconds);
        }
        let body = self
            .deformer
            .get_parent()
            .and_then(|body| body.try_cast::<Node3D>().ok());
        let body = body.filter(|body| body.is_visible_in_tree() && self.drawn.is_some());
        self.picture.root.set_visible(body.is_some());
        let unscaled = Transform3D::new(self.scale.inverse().engine(), Vector3::ZERO);
        if let Some(mut body) = body.filter(|_| unscaled.is_finite()) {
            let pose = body.get_global_transform_interpolated() * unscaled;
            self.picture.place(pose, body.get_world_3d());
        }
    }

    fn redraw(&mut self, layers: Layers, inks: &Inks, seconds: f32) {
        let mut heard = self.heard.borrow_mut();
        let is_stale = heard.hits.age(seconds)
            | std::mem::take(&mut heard.has_new_hits)
            | (std::mem::take(&mut heard.has_changed) && layers.level == Level::Nodes);
        let drawing = with_layout(&self.deformer, |car, layout| {
            self.scale = car.model.scale;
            let now = Some((layers, layout, car.settings.clone()));
            let has_changed = std::mem::replace(&mut self.drawn, now) != self.drawn;
            (is_stale || has_changed).then(|| draw(layers, car, layout, &heard.hits))
        });
        drop(heard);
        match drawing {
            Some(Some(drawing)) => self.picture.show(&drawing, inks),
            Some(None) => {}
            None => self.drawn = None,
        }
    }
}

fn hit_from(deformer: &Gd<CrushformDeformer>, arguments: &[&Variant]) -> Option<Hit> {
    // An earlier handler of the signal may have freed the deformer, or taken it out of the tree.
    let deformer = Some(deformer).filter(|it| it.is_instance_valid() && it.is_inside_tree())?;
    let body = deformer.get_parent()?.try_cast::<Node3D>().ok()?;
    let to_frame = transforms::turn_of(&body).transposed();
    let [point, direction] = [0, 1].map(|i| arguments.get(i)?.try_to::<Vector3>().ok());
    Some(Hit {
        point: (to_frame * (point? - body.get_global_position())).core(),
        direction: (to_frame * direction?).core().try_normalize()?,
        depth: arguments.get(2)?.try_to().ok()?,
    })
}

fn draw(layers: Layers, car: &Car, layout: Layout, hits: &Hits) -> Drawing {
    let mut drawing = Drawing::new(layout.cell_size());
    if layers.level >= Level::Bounds {
        drawing.lines.add(sketch::edges(layout.bounds()), BOUNDS);
        for hit in hits.iter() {
            drawing.lines.add(hit.arrow(layout.cell_size()), HIT);
            drawing
                .labels
                .push((hit.label(), hit.tail(layout.cell_size()), HIT.truncate()));
        }
    }
    if layers.level == Level::Nodes {
        let blank = crushform_core::Damage::new(layout);
        for (position, colour) in debug::nodes(
            car.damage.lattice().unwrap_or(blank.lattice()),
            &car.settings,
        ) {
            drawing.dots.add([position], colour);
        }
    }
    for placed in car
        .settings
        .zones
        .placed(&layout)
        .iter()
        .filter(|_| layers.zones)
    {
        let zone = sketch::zone(placed);
        drawing
            .faces
            .add(zone.fill, zone.colour.extend(FILL_OPACITY));
        drawing.lines.add(zone.outline, zone.colour.extend(1.0));
        drawing
            .lines
            .add(zone.band, zone.colour.extend(BAND_OPACITY));
        drawing
            .labels
            .push((zones::label(placed), zone.label_at, zone.colour));
    }
    drawing
}
