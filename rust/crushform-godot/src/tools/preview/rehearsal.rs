//! A body as a game would fit it, and the test hits on it.
//!
//! Hits go through the same [`Car`] as in a game. It talks to the rendering server alone, so no
//! node or resource changes and there is nothing for a scene to save.

use crushform_core::{Event, Footprint, Impact, Layout, Settings};
use glam::Vec3;
use godot::prelude::*;

use crate::engine::transforms;
use crate::settings::CrushformPaintStyle;
use crate::world::{Car, Options};

/// How many meshes are checked for edits in each frame.
const POLLED_MESHES: usize = 3;

/// The zones and the lattice that they lie on.
pub type Fitted<'a> = (&'a Settings, &'a Layout);

/// In the body's frame.
#[derive(Clone, Copy)]
pub struct Hit {
    pub point: Vec3,
    direction: Vec3,
    pub speed: f32,
    /// What it added when last played.
    pub depth: f32,
}

pub struct Rehearsal {
    car: Car,
    settings: Settings,
    layout: Option<Layout>,
    hits: Vec<Hit>,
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

    /// True if the lattice no longer fits.
    pub fn survey(&mut self, overrides: &VarDictionary) -> bool {
        self.car.model.survey(overrides);
        self.fitting_layout() != self.layout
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
        let dents = self.settings.dents;
        for hit in &mut self.hits {
            hit.depth = self.car.apply(&Event::Impact(Impact::new(
                hit.point,
                hit.direction,
                dents.depth_at(hit.speed),
                Footprint::round(dents.dent_radius),
            )));
        }
        self.car.draw_at_once();
    }

    pub fn add_hit(&mut self, global_point: Vec3, global_direction: Vec3, speed: f32) {
        if self.frame().is_none() {
            return;
        }
        let to_frame = self.car.model.to_world().inverse();
        let point = to_frame.transform_point3(global_point);
        let direction = to_frame.transform_vector3(global_direction).try_normalize();
        if let Some(direction) = direction.filter(|_| point.is_finite() && speed.is_finite()) {
            self.hits.push(Hit {
                point,
                direction,
                speed,
                depth: 0.0,
            });
        }
    }

    pub fn clear_hits(&mut self) {
        self.hits.clear();
    }

    /// Each hit, with its point carried to where that metal is now.
    pub fn outcomes(&self) -> impl Iterator<Item = Hit> {
        self.hits.iter().map(|hit| {
            let lattice = self.car.damage.lattice();
            let moved = lattice.map_or(Vec3::ZERO, |lattice| lattice.displacement_at(hit.point));
            Hit {
                point: hit.point + moved,
                ..*hit
            }
        })
    }

    fn fitting_layout(&self) -> Option<Layout> {
        self.car.model.fitting_layout(&self.settings)?.ok()
    }
}
