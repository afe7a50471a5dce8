//! Keeps what is drawn in step with a body's damage.

use crushform_core::ease::{Crushing, DrawnDents, Ease};
use crushform_core::parts::found::Wreckage;
use crushform_core::{Damage, Event, Lattice, Layer, Settings};
use glam::Vec3;
use godot::classes::Engine;
use godot::obj::Singleton;

use super::backings::Backings;
use super::riders::Riders;
use super::substitutes::Substitutes;
use super::texture::LatticeTexture;
use crate::model::Model;

#[derive(Default)]
pub struct Display {
    pub substitutes: Substitutes,
    backings: Backings,
    riders: Riders,
    texture: Option<LatticeTexture>,
    /// For each [`Layer`], whether it has changed since it was uploaded.
    is_stale: [bool; 3],
    shown: DrawnDents,
    ease: Ease,
    /// While a crash is under way, it says how much of its dent shows, and nothing eases.
    crushing: Crushing,
    /// No camera sees the car, so only the end of an ease or a crush is uploaded.
    pub is_unseen: bool,
    /// The last frame of the crush was not worked out, so no ease can start from it.
    has_skipped: bool,
    /// The last frame in which the texture was uploaded.
    uploaded_frame: Option<u64>,
    /// It has a dent or a mark.
    is_damaged: bool,
    /// The dents or the marks may have changed since the last upload.
    is_reshaped: bool,
    /// What follows the dents on screen must be told of them, whether or not they move.
    is_rebound: bool,
}

impl Display {
    /// Has the meshes draw the damage. One that was replaced as a whole, perhaps with another
    /// layout, shows at once.
    pub fn bind(&mut self, damage: &Damage, settings: &Settings, model: &Model, is_replaced: bool) {
        let lattice = damage.lattice();
        let is_new = is_replaced || self.texture.is_none();
        self.texture
            .take_if(|texture| is_new && !texture.reuse(lattice));
        let can_share = !self.substitutes.has_copies_in_use();
        let texture = self
            .texture
            .get_or_insert_with(|| match can_share && damage.is_blank() {
                true => LatticeTexture::blank(lattice),
                false => LatticeTexture::new(lattice),
            });
        let look = texture.look(lattice, settings);
        self.backings.set_uniforms(&look.uniforms);
        self.substitutes.bind(model, look);
        if is_new {
            (self.shown, self.ease, self.is_stale) = Default::default();
            if lattice.is_dented() {
                self.shown.approach(lattice, 1.0);
            }
        }
        self.is_rebound |= self.is_damaged || lattice.is_dented();
        self.is_reshaped = true;
        if is_new {
            self.review(damage, model);
        }
    }

    /// Gives the car a texture of its own, for a script that may keep what it reads from a copy.
    pub fn unshare_texture(&mut self, lattice: &Lattice) {
        if self.texture.as_ref().is_some_and(|it| it.is_shared) {
            self.write_texture(lattice);
        }
    }

    /// An event has been applied.
    pub fn note(&mut self, event: &Event) {
        for &layer in event.layers() {
            self.is_stale[layer as usize] = true;
        }
        match event {
            Event::Impact(_) | Event::Crash(_) | Event::Crush(_) => self.ease.restart(),
            Event::Repair => {
                (self.shown, self.ease) = Default::default();
                self.is_rebound = true;
            }
            _ => {}
        }
        self.is_reshaped |= event.reshapes();
    }

    /// Takes one tick of the crashes that the body is in, as [`Crushing::tick`] does. Returns whether
    /// there is anything to draw for that.
    pub fn crush(&mut self, crashes: &[(u64, Vec3, f32)]) -> bool {
        let is_due = self.is_crushing() || !crashes.is_empty();
        if is_due {
            self.crushing.tick(crashes);
            self.ease.restart();
            self.is_stale[Layer::Dents as usize] = true;
        }
        if !self.is_crushing() && std::mem::take(&mut self.has_skipped) {
            self.ease = Ease::default();
        }
        is_due
    }

    pub fn is_crushing(&self) -> bool {
        self.crushing.is_under_way()
    }

    /// Whether the screen has yet to catch up.
    pub fn is_behind(&self) -> bool {
        self.is_stale.contains(&true) || self.is_rebound
    }

    /// How far the metal that rested at `point` has moved on screen, in the body's frame. In a crash
    /// it is as of this tick, since Godot interpolates the nodes that follow it.
    pub fn displacement_at(&self, lattice: &Lattice, point: Vec3) -> Vec3 {
        if self.is_crushing() {
            self.shown.crushed_at(lattice, &self.crushing, point)
        } else if self.ease.has_arrived() {
            // A hidden car draws nothing and never eases, so the lattice has the last word.
            lattice.displacement_at(point)
        } else {
            self.shown.displacement_at(point)
        }
    }

    /// Draws a frame of `dt` seconds, unless this frame has been drawn. A hidden car waits, and what
    /// happens to it does not ease in later. Returns whether the dents on screen have changed.
    pub fn draw(&mut self, damage: &Damage, model: &Model, dt: f32, ease_time: f32) -> bool {
        let mut share = 0.0;
        if self.is_behind() {
            let engine = Engine::singleton();
            let frame = Some(engine.get_process_frames());
            if !model.body.is_visible_in_tree() {
                self.ease = Ease::default();
            } else if !engine.is_in_physics_frame() && self.uploaded_frame != frame {
                self.uploaded_frame = frame;
                self.has_skipped = self.is_crushing() && self.is_unseen;
                share = match self.is_crushing() {
                    true => f32::from(!self.has_skipped),
                    false => self.ease.step(dt, ease_time),
                };
            }
        }
        self.approach(damage, model, share)
    }

    /// Takes what is on screen this share of the way to the damage.
    pub fn approach(&mut self, damage: &Damage, model: &Model, share: f32) -> bool {
        self.substitutes.follow(model);
        if share == 1.0 && !self.is_crushing() {
            self.ease = Ease::default();
        }
        let has_moved = share > 0.0
            && (self.upload(damage, model, share) | std::mem::take(&mut self.is_rebound));
        self.review(damage, model);
        if has_moved {
            (self.substitutes).dents_moved(model, &|point| self.shown.displacement_at(point));
        }
        has_moved
    }

    /// Draws the found parts as they are, and what rides on the panels where those are drawn.
    pub fn show_parts(
        &mut self,
        model: &Model,
        damage: &Damage,
        wreckage: &Wreckage,
        breaks_lamps: bool,
    ) {
        self.substitutes.set_parts(wreckage);
        if !damage.is_damaged() {
            self.riders = Riders::default();
            return self.backings.clear();
        }
        let lattice = damage.lattice();
        if let Some(look) = self.substitutes.backing_look(lattice) {
            self.backings.follow(model, wreckage, &look);
        }
        self.riders.find(model, lattice);
        let mut riders = std::mem::take(&mut self.riders);
        riders.follow(
            wreckage,
            lattice,
            &|it| self.displacement_at(lattice, it),
            breaks_lamps,
        );
        self.riders = riders;
        self.place_carried();
    }

    /// Prepares for the first hit, a little in each frame. Returns whether there is more for the next.
    pub fn warm_up(&mut self, model: &Model) -> bool {
        self.substitutes.warm_up(model, &mut self.backings)
    }

    /// Only the angles of the loose parts have changed.
    pub fn swing_parts(&mut self, wreckage: &Wreckage) {
        self.substitutes.set_parts(wreckage);
        self.backings.swing(wreckage);
        self.riders.swing(wreckage);
    }

    /// Whether [`Self::place_carried`] must be called before each frame is drawn.
    pub fn carries_any(&self) -> bool {
        !self.backings.is_empty() || self.riders.are_any_moved()
    }

    /// Moves what no node moves for it to where the car is now.
    pub fn place_carried(&mut self) {
        self.backings.place();
        self.riders.place();
    }

    /// Leaves nothing behind in a world, until the next [`Self::show_parts`].
    pub fn drop_carried(&mut self) {
        self.substitutes.stop_warming_up();
        self.backings.clear();
        self.riders.restore();
    }

    fn upload(&mut self, damage: &Damage, model: &Model, share: f32) -> bool {
        let (lattice, is_stale) = (damage.lattice(), std::mem::take(&mut self.is_stale));
        let Some(is_shared) = self.texture.as_ref().map(|it| it.is_shared) else {
            return false;
        };
        let has_moved = if self.crushing.is_under_way() {
            let fraction = match model.body.is_physics_interpolated_and_enabled() {
                true => Engine::singleton().get_physics_interpolation_fraction() as f32,
                false => 1.0,
            };
            self.shown.crush(lattice, &self.crushing, fraction);
            true
        } else {
            is_stale[Layer::Dents as usize] && self.shown.approach(lattice, share)
        };
        let can_wait = self.is_unseen && !self.ease.has_arrived();
        if is_stale.contains(&true) && !can_wait && !(is_shared && damage.is_blank()) {
            self.write_texture(lattice);
        }
        self.is_stale[Layer::Dents as usize] = !self.ease.has_arrived();
        has_moved
    }

    fn write_texture(&mut self, lattice: &Lattice) {
        if let Some(texture) = &mut self.texture
            && texture.upload(lattice, &self.shown)
        {
            let (name, image) = texture.uniform();
            self.backings.set_uniforms(&[(name.clone(), image.clone())]);
            self.substitutes.set_uniform(name, image);
        }
    }

    fn review(&mut self, damage: &Damage, model: &Model) {
        let is_reshaped = std::mem::take(&mut self.is_reshaped);
        if is_reshaped {
            self.is_damaged = damage.is_damaged();
        }
        let is_blank = self.texture.as_ref().is_none_or(|it| it.is_blank);
        let reshaped = is_reshaped.then(|| damage.lattice());
        self.substitutes.set_state(
            model,
            self.is_damaged,
            self.is_damaged || !is_blank,
            reshaped,
        );
    }
}
