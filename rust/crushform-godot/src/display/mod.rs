//! Keeps what is drawn in step with a body's damage.

use crushform_core::{Damage, Event, Layer, Settings};
use godot::prelude::*;

use crate::convert::{ToCore, ToEngine};
use crate::texture::LatticeTextures;
use crate::wiring::Wiring;

#[derive(Default)]
pub struct Display {
    textures: Option<LatticeTextures>,
    /// For each [`Layer`], whether it has changed since it was uploaded.
    is_stale: [bool; 3],
}

impl Display {
    /// The damage was replaced as a whole, perhaps with another layout. [`Self::bind`] follows.
    pub fn replace(&mut self) {
        self.textures = None;
        self.is_stale[Layer::Dents as usize] = true;
    }

    /// Wires the meshes to the damage.
    pub fn bind(&mut self, damage: &Damage, settings: &Settings, wiring: &mut Wiring) {
        let lattice = damage.lattice();
        let textures = self
            .textures
            .get_or_insert_with(|| LatticeTextures::new(lattice));
        wiring.bind(textures.look(lattice, settings));
        self.is_stale[Layer::Dents as usize] |= lattice.is_dented();
    }

    /// An event has been applied, or is about to be.
    pub fn note(&mut self, event: &Event) {
        for &layer in event.layers() {
            self.is_stale[layer as usize] = true;
        }
    }

    pub fn needs_upload(&self) -> bool {
        self.is_stale.contains(&true)
    }

    /// Shows the damage as it now is.
    pub fn upload(&mut self, damage: &Damage, wiring: &mut Wiring) {
        let is_stale = std::mem::take(&mut self.is_stale);
        let Some(textures) = &mut self.textures else {
            return;
        };
        let lattice = damage.lattice();
        for layer in Layer::ALL
            .into_iter()
            .filter(|&layer| is_stale[layer as usize])
        {
            textures.upload(lattice, layer);
        }
        if is_stale[Layer::Dents as usize] {
            let displacement_at = |point: Vector3| lattice.displacement_at(point.core()).engine();
            wiring.damage_changed(lattice.is_dented(), &displacement_at);
        }
    }
}
