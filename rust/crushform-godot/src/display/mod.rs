//! Keeps what is drawn in step with a body's damage.

mod glass;

use crushform_core::ease::{Ease, Shown};
use crushform_core::{Damage, Event, Layer, Settings};
use glam::Vec3;

use crate::texture::LatticeTextures;
use crate::wiring::Wiring;
pub use glass::{Glass, GlassNews};

#[derive(Default)]
pub struct Display {
    pub glass: Glass,
    textures: Option<LatticeTextures>,
    /// The textures show another damage than the body's.
    is_replaced: bool,
    /// For each [`Layer`], whether it has changed since it was uploaded.
    is_stale: [bool; 3],
    shown: Shown,
    ease: Ease,
    /// The share of the way to the lattice that the next upload goes, if not all of it.
    share: Option<f32>,
    /// It has a dent or a mark.
    is_damaged: bool,
    /// Something has happened that the deformer has not yet seen.
    has_news: bool,
    /// The dents or the marks may have changed since the last upload.
    is_reshaped: bool,
    /// What follows the dents on screen must be told of them, whether or not they move.
    is_rebound: bool,
    has_moved: bool,
}

impl Display {
    /// The damage was replaced as a whole, perhaps with another layout. [`Self::bind`] follows,
    /// and shows it at once and in silence.
    pub fn replace(&mut self) {
        self.is_replaced = true;
    }

    /// Wires the meshes to the damage.
    pub fn bind(&mut self, damage: &Damage, settings: &Settings, wiring: &mut Wiring) {
        let lattice = damage.lattice();
        let is_new = std::mem::take(&mut self.is_replaced) || self.textures.is_none();
        self.textures
            .take_if(|textures| is_new && !textures.reuse(lattice));
        let textures = self
            .textures
            .get_or_insert_with(|| LatticeTextures::new(lattice));
        wiring.bind(textures.look(lattice, settings));
        if is_new {
            (self.shown, self.ease, self.is_stale) = Default::default();
            if lattice.is_dented() {
                self.shown.approach(lattice, 1.0);
            }
            self.glass.forget();
        }
        self.is_rebound |= self.is_damaged || lattice.is_dented();
        self.is_reshaped = true;
        self.has_news = true;
        // Glass that comes with its damage was not broken just now.
        if is_new {
            self.review(damage, wiring);
            self.glass.take_news();
        }
    }

    /// An event has been applied, or is about to be.
    pub fn note(&mut self, event: &Event) {
        for &layer in event.layers() {
            self.is_stale[layer as usize] = true;
        }
        match event {
            Event::Impact(_) | Event::Crush(_) => self.ease.restart(),
            Event::Repair => {
                (self.shown, self.ease) = Default::default();
                self.is_rebound = true;
                self.glass.forget();
            }
            _ => {}
        }
        self.is_reshaped |= event.reshapes();
        self.has_news = true;
    }

    pub fn needs_upload(&self) -> bool {
        self.has_news
    }

    /// Whether the screen has yet to catch up.
    pub fn is_behind(&self) -> bool {
        self.is_stale.contains(&true) || self.is_rebound
    }

    /// Whether the dents on screen are still on their way to the lattice's.
    pub fn is_easing(&self) -> bool {
        !self.ease.has_arrived()
    }

    /// How far the metal that rested at `point` has moved on screen, in the body's frame.
    pub fn displacement_at(&self, point: Vec3) -> Vec3 {
        self.shown.displacement_at(point)
    }

    /// Has the next upload draw a frame of `dt` seconds.
    pub fn start_frame(&mut self, dt: f32, ease_time: f32) {
        self.share = Some(self.ease.step(dt, ease_time));
    }

    /// Has the next upload draw nothing. What happens to a hidden body does not ease in later.
    pub fn hold(&mut self, is_hidden: bool) {
        self.share = Some(0.0);
        if is_hidden {
            self.ease = Ease::default();
        }
    }

    /// Whether the dents on screen have changed since this was last asked.
    pub fn take_move(&mut self) -> bool {
        std::mem::take(&mut self.has_moved)
    }

    /// Takes in the damage as it now is, and draws it: in full, unless held or in a frame of an ease.
    pub fn upload(&mut self, damage: &Damage, wiring: &mut Wiring) {
        self.has_news = false;
        let share = self.share.take().unwrap_or(1.0);
        if share == 1.0 {
            self.ease = Ease::default();
        }
        if share > 0.0 {
            self.upload_textures(damage, share);
        }
        self.review(damage, wiring);
        if share > 0.0 && (std::mem::take(&mut self.is_rebound) || self.has_moved) {
            self.has_moved = true;
            wiring.dents_moved(&|point| self.shown.displacement_at(point));
        }
    }

    fn upload_textures(&mut self, damage: &Damage, share: f32) {
        let (lattice, is_stale) = (damage.lattice(), std::mem::take(&mut self.is_stale));
        let Some(textures) = self.textures.as_mut().filter(|_| !self.is_replaced) else {
            return;
        };
        for layer in Layer::ALL {
            match layer {
                _ if !is_stale[layer as usize] => {}
                Layer::Dents => {
                    self.has_moved |= self.shown.approach(lattice, share);
                    textures.upload_shown(lattice, &self.shown);
                }
                _ => textures.upload(lattice, layer),
            }
        }
        self.is_stale[Layer::Dents as usize] = !self.ease.has_arrived();
    }

    fn review(&mut self, damage: &Damage, wiring: &mut Wiring) {
        let is_reshaped = std::mem::take(&mut self.is_reshaped);
        if is_reshaped {
            self.is_damaged = damage.lattice().is_dented() || damage.marks().iter().len() > 0;
        }
        let is_blank = self
            .textures
            .as_ref()
            .is_none_or(LatticeTextures::are_blank);
        let reshaped = is_reshaped.then(|| damage.lattice());
        wiring.set_state(self.is_damaged, self.is_damaged || !is_blank, reshaped);
        if is_reshaped && self.is_damaged {
            wiring.reassert();
            self.glass.review(damage, wiring.panes());
        }
        if is_reshaped {
            wiring.set_fractures(self.glass.fractures());
        }
    }
}
