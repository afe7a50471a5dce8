//! One body's damage while the game runs, kept in step with its meshes, shapes and profile.

use crushform_core::contact::{Crashes, Report, Target};
use crushform_core::{Bounds, Damage, Event, Lattice, Layout, LayoutError, Settings};
use glam::{Affine3A, Mat3};
use godot::prelude::*;

use crate::contacts::Sensor;
use crate::convert::{ToCore, ToEngine};
use crate::hull;
use crate::texture::LatticeTexture;
use crate::wiring::{self, Wiring};

/// The lattice lives in the body's frame: the body's own space, but in metres whatever its scale.
pub struct Body {
    pub node: Gd<Node3D>,
    pub wiring: Wiring,
    pub settings: Settings,
    /// From the body's space to its frame.
    pub scale: Mat3,
    hull: Vec<Bounds>,
    /// `None` until the body has a mesh or a shape.
    damage: Option<Damage>,
    texture: Option<LatticeTexture>,
    needs_upload: bool,
    sensor: Option<Sensor>,
    crashes: Crashes,
}

impl Body {
    pub fn new(node: Gd<Node3D>) -> Self {
        Self {
            node,
            wiring: Wiring::default(),
            settings: Settings::default(),
            scale: Mat3::IDENTITY,
            hull: Vec::new(),
            damage: None,
            texture: None,
            needs_upload: false,
            sensor: None,
            crashes: Crashes::default(),
        }
    }

    pub fn lattice(&self) -> Option<&Lattice> {
        self.damage.as_ref().map(Damage::lattice)
    }

    pub fn has_shapes(&self) -> bool {
        !self.hull.is_empty()
    }

    /// From the body's frame to the world. The body must be inside the tree.
    pub fn to_world(&self) -> Affine3A {
        Transform3D::new(wiring::turn_of(&self.node), self.node.get_global_position()).core()
    }

    /// Finds the meshes and shapes, without touching them.
    pub fn survey(&mut self, overrides: &VarDictionary) {
        self.scale =
            wiring::turn_of(&self.node).core().transpose() * self.node.get_global_basis().core();
        self.wiring.scan(&self.node, overrides);
        self.hull = hull::of(&self.node, self.scale);
    }

    /// The lattice that suits what the last survey found, if it found anything.
    pub fn fitting_layout(&self, settings: &Settings) -> Option<Result<Layout, LayoutError>> {
        let hull = self.hull.iter().copied().reduce(Bounds::union);
        let skin = self
            .wiring
            .bounds()
            .map(ToCore::core)
            .or(hull)
            .or(settings.lattice.explicit_bounds)?;
        Some(Layout::fit(&settings.lattice, skin, hull.unwrap_or(skin)))
    }

    /// Fits the lattice, wires the meshes to it, and starts to sense contacts.
    ///
    /// A damaged body keeps its lattice when meshes come and go. One that is refused changes nothing.
    pub fn adopt(&mut self, settings: Settings) {
        let may_refit = settings.lattice != self.settings.lattice
            || self.lattice().is_none_or(Lattice::is_whole);
        if let Some(Ok(layout)) = self.fitting_layout(&settings).filter(|_| may_refit)
            && self
                .lattice()
                .is_none_or(|lattice| *lattice.layout() != layout)
        {
            self.damage = Some(
                self.damage
                    .as_ref()
                    .map_or_else(|| Damage::new(layout), |old| old.resampled(layout)),
            );
            self.texture = None;
        }
        self.settings = settings;
        if let Some(lattice) = self.damage.as_ref().map(Damage::lattice) {
            let texture = self
                .texture
                .get_or_insert_with(|| LatticeTexture::new(lattice));
            self.wiring.bind(texture.look(lattice, &settings));
            self.needs_upload |= !lattice.is_whole();
        }
        if self.sensor.is_none() {
            self.sensor = self.node.clone().try_cast().ok().map(Sensor::new);
        }
    }

    /// Puts back all that was changed on the body. The damage is kept.
    pub fn release(&mut self) {
        self.wiring.restore();
        self.sensor = None;
        self.crashes = Crashes::default();
    }

    /// Returns the depth added.
    pub fn apply(&mut self, event: &Event) -> f32 {
        self.needs_upload = true;
        self.damage
            .as_mut()
            .map_or(0.0, |damage| damage.apply(&self.settings, event))
    }

    /// Dents the body by the last step's contacts. Returns the crashes to announce.
    pub fn physics_tick(&mut self, dt: f32) -> Vec<Report> {
        let to_world = self.to_world();
        let sensed = self
            .sensor
            .as_mut()
            .map(|sensor| sensor.tick(&self.hull, to_world, dt));
        if let Some(damage) = self.damage.as_mut().filter(|_| self.settings.dents.enabled) {
            for mut sensed in sensed.into_iter().flatten() {
                let cast = &mut |from, to| sensed.rays.cast(from, to);
                let mut target = Target {
                    hull: &self.hull,
                    overlap: sensed.overlap,
                    cast,
                };
                self.needs_upload |= self
                    .crashes
                    .absorb(&sensed.blow, &mut target, damage, &self.settings)
                    .is_some();
            }
        }
        self.crashes.end_tick(dt)
    }

    pub fn needs_upload(&self) -> bool {
        self.needs_upload
    }

    /// Shows the damage as it now is.
    pub fn upload(&mut self) {
        if let (true, Some(damage), Some(texture)) = (
            std::mem::take(&mut self.needs_upload),
            &self.damage,
            &mut self.texture,
        ) {
            let lattice = damage.lattice();
            texture.upload(lattice);
            self.wiring.damage_changed(!lattice.is_whole(), &|point| {
                lattice.displacement_at(point.core()).engine()
            });
        }
    }
}
