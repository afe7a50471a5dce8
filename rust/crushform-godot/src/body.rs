//! One body's damage while the game runs, kept in step with its meshes, shapes and profile.

use crushform_core::contact::{Crashes, Report, Rub, Slides, Target};
use crushform_core::{Bounds, Damage, Event, Lattice, Layer, Layout, LayoutError, Settings};
use glam::{Affine3A, Mat3};
use godot::prelude::*;

use crate::contacts::Sensor;
use crate::convert::{ToCore, ToEngine};
use crate::dirt::Surroundings;
use crate::hull;
use crate::texture::LatticeTextures;
use crate::wiring::{self, Wiring};

/// The lattice lives in the body's frame: the body's own space, but in metres whatever its scale.
pub struct Body {
    pub node: Gd<Node3D>,
    pub wiring: Wiring,
    pub settings: Settings,
    pub surroundings: Surroundings,
    /// From the body's space to its frame.
    pub scale: Mat3,
    hull: Vec<Bounds>,
    /// `None` until the body has a mesh or a shape.
    damage: Option<Damage>,
    texture: Option<LatticeTextures>,
    /// For each [`Layer`], whether it has changed since it was uploaded.
    is_stale: [bool; 3],
    sensor: Option<Sensor>,
    crashes: Crashes,
    slides: Slides,
}

impl Body {
    pub fn new(node: Gd<Node3D>) -> Self {
        Self {
            node,
            wiring: Wiring::default(),
            settings: Settings::default(),
            surroundings: Surroundings::default(),
            scale: Mat3::IDENTITY,
            hull: Vec::new(),
            damage: None,
            texture: None,
            is_stale: [false; 3],
            sensor: None,
            crashes: Crashes::default(),
            slides: Slides::default(),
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

    /// Whether the meshes or shapes changed while dents held the lattice fixed.
    pub fn is_ill_fitted(&self) -> bool {
        let fitting = self.fitting_layout(&self.settings).and_then(Result::ok);
        fitting
            .zip(self.lattice())
            .is_some_and(|(layout, lattice)| layout != *lattice.layout())
    }

    /// Fits the lattice, wires the meshes to it, and starts to sense contacts.
    ///
    /// A dented body keeps its lattice when meshes come and go. One that is refused changes nothing.
    pub fn adopt(&mut self, settings: Settings) {
        let may_refit = settings.lattice != self.settings.lattice
            || !self.lattice().is_some_and(Lattice::is_dented);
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
                .get_or_insert_with(|| LatticeTextures::new(lattice));
            self.wiring.bind(texture.look(lattice, &settings));
            self.is_stale[Layer::Dents as usize] |= lattice.is_dented();
        }
        if self.sensor.is_none() {
            self.sensor = self.node.clone().try_cast().ok().map(Sensor::new);
        }
    }

    /// Puts back all that was changed on the body. The damage is kept.
    pub fn release(&mut self) {
        self.wiring.restore();
        self.sensor = None;
    }

    /// Ends the crashes and slides that the body is in, unannounced.
    pub fn leave_world(&mut self) {
        self.sensor.iter_mut().for_each(Sensor::forget);
        self.crashes = Crashes::default();
        self.slides = Slides::default();
    }

    /// Returns the depth added.
    pub fn apply(&mut self, event: &Event) -> f32 {
        self.note(event);
        self.damage
            .as_mut()
            .map_or(0.0, |damage| damage.apply(&self.settings, event))
    }

    /// Every event that is applied passes through here.
    fn note(&mut self, event: &Event) {
        if *event == Event::Wash {
            self.surroundings.forget();
        }
        event
            .layers()
            .iter()
            .for_each(|&layer| self.is_stale[layer as usize] = true);
    }

    /// Dents and scrapes the body by the last step's contacts. Returns what there is to announce.
    pub fn physics_tick(&mut self, dt: f32) -> (Vec<Report>, Vec<Rub>) {
        let to_world = self.to_world();
        let sensed = self
            .sensor
            .as_mut()
            .map(|sensor| sensor.tick(&self.hull, to_world, dt))
            .unwrap_or_default();
        for mut hit in sensed.hits {
            let cast = &mut |from, to| hit.rays.cast(from, to);
            let mut target = Target {
                hull: &self.hull,
                overlap: hit.overlap,
                cast,
            };
            if let Some(damage) = self.damage.as_mut().filter(|_| self.settings.dents.enabled)
                && let Some(event) =
                    self.crashes
                        .absorb(&hit.blow, &mut target, damage, &self.settings)
            {
                self.note(&event);
            }
        }
        let mut rubs = Vec::new();
        for (scrape, rub) in self.slides.tick(&sensed.rubs, dt, &self.settings) {
            self.apply(&Event::Scrape(scrape));
            rubs.push(rub);
        }
        (self.crashes.end_tick(dt), rubs)
    }

    /// Dirties, wets and dries the body by what it drives on and stands in.
    pub fn soil(&mut self, dt: f32) {
        let (to_world, rates) = (self.to_world(), self.settings.dirt);
        let Some(lattice) = self.damage.as_ref().map(Damage::lattice) else {
            return;
        };
        for soiling in self
            .surroundings
            .tick(&self.node, to_world, lattice, &rates, dt)
        {
            self.apply(&Event::Dirt(soiling));
        }
    }

    pub fn needs_upload(&self) -> bool {
        self.is_stale.contains(&true)
    }

    /// Shows the damage as it now is.
    pub fn upload(&mut self) {
        let is_stale = std::mem::take(&mut self.is_stale);
        let (Some(damage), Some(texture)) = (&self.damage, &mut self.texture) else {
            return;
        };
        let lattice = damage.lattice();
        for layer in Layer::ALL
            .into_iter()
            .filter(|&layer| is_stale[layer as usize])
        {
            texture.upload(lattice, layer);
        }
        if is_stale[Layer::Dents as usize] {
            let displacement_at = |point: Vector3| lattice.displacement_at(point.core()).engine();
            self.wiring
                .damage_changed(lattice.is_dented(), &displacement_at);
        }
    }
}
