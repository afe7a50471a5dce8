//! A body as a game would fit it, and the test hits on it.
//!
//! Hits go through the same [`Car`] as in a game. It talks to the rendering server alone, so no
//! node or resource changes and there is nothing for a scene to save.

use crushform_core::preview::{Fitted, TestHit};
use crushform_core::zones::{self, Zone};
use crushform_core::{Event, Layout, Settings};
use godot::prelude::*;

use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms;
use crate::settings::CrushformPaintStyle;
use crate::world::{Car, Options};

/// How many meshes are checked for edits in each frame.
const POLLED_MESHES: usize = 3;

pub struct Rehearsal {
    car: Car,
    settings: Settings,
    layout: Option<Layout>,
    pub hits: Vec<TestHit>,
}

impl Rehearsal {
    pub fn new(deformer: Gd<Node3D>, body: Gd<Node3D>) -> Self {
        Self {
            car: Car::new(deformer, body, Options::default()),
            settings: Settings::default(),
            layout: None,
            hits: Vec::new(),
        }
    }

    pub fn id(&self) -> InstanceId {
        self.car.model.body.instance_id_unchecked()
    }

    /// From the body's frame to the world.
    pub fn frame(&self) -> Option<Transform3D> {
        let node = &self.car.model.body;
        (node.is_instance_valid() && node.is_inside_tree()).then(|| transforms::frame_of(node))
    }

    pub fn fitted(&self) -> Option<Fitted<'_>> {
        Some((&self.settings, self.layout.as_ref()?))
    }

    pub fn usual_zones(&self) -> Option<Vec<Zone>> {
        let layout = self.frame().and(self.layout.as_ref())?;
        Some(zones::usual(layout, self.car.model.facing().front))
    }

    /// Keeps the dented meshes drawn. True if one has changed, and a survey is due.
    pub fn poll(&mut self) -> bool {
        if self.hits.is_empty() {
            return false;
        }
        self.car.model.poll(POLLED_MESHES);
        self.car.draw_at_once();
        self.car.display.substitutes.turn_wheels(&self.car.model);
        self.car.model.is_stale
    }

    /// True if the lattice no longer fits, or the parts are others.
    pub fn survey(&mut self, overrides: &VarDictionary) -> bool {
        let before = self.car.model.found_parts.found.clone();
        self.car.model.survey(overrides);
        self.car.find_parts();
        self.fitting_layout() != self.layout
            || before.parts != self.car.model.found_parts.found.parts
    }

    /// Takes the deformer's choices of what breaks. True if they are new, and a survey is due.
    pub fn set_breakable(&mut self, options: &Options) -> bool {
        self.car.rehearse_with(options)
    }

    pub fn set_style(&mut self, style: Option<Gd<CrushformPaintStyle>>) {
        let style = style.map(|style| style.bind().checked());
        self.car.display.substitutes.set_style(style);
    }

    /// Fits the lattice, and plays every hit again on an undamaged body.
    pub fn replay(&mut self, settings: Settings) {
        self.settings = settings;
        self.layout = self.fitting_layout();
        self.car.apply(&Event::Repair);
        if self.hits.is_empty() {
            self.car.draw_at_once();
            return self.car.release().apply();
        }
        self.car.adopt(self.settings.clone(), true);
        self.car.bind();
        for hit in &mut self.hits {
            hit.depth = self.car.apply(&hit.event(&self.settings.dents));
        }
        self.car.draw_at_once();
    }

    /// The point and the direction are in the world.
    pub fn add_hit(&mut self, point: Vector3, direction: Vector3, speed: f32) {
        let (point, direction) = (point.core(), direction.core());
        let hit = |frame: Transform3D| TestHit::new(frame.core(), point, direction, speed);
        self.hits.extend(self.frame().and_then(hit));
    }

    pub fn outcomes(&self) -> Array<VarDictionary> {
        let outcome = |hit: &TestHit| {
            let point = hit.point_in(self.car.damage.lattice()).engine();
            vdict! { "point" => point, "depth" => hit.depth, "text" => hit.text() }
        };
        self.hits.iter().map(outcome).collect()
    }

    pub fn parts(&self) -> Array<VarDictionary> {
        self.car.describe_parts()
    }

    fn fitting_layout(&self) -> Option<Layout> {
        self.car.model.fitting_layout(&self.settings)?.ok()
    }
}
