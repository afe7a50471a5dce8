//! What is drawn over one body. It is redrawn when the body changes, and otherwise only moved.

use std::cell::RefCell;
use std::rc::Rc;

use crushform_core::debug::{Hit, Layers, Watch};
use godot::classes::Engine;
use godot::prelude::*;

use super::picture::{Inks, Picture};
use super::scene::with_layout;
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms::{parent_of, turn_of};
use crate::nodes::CrushformDeformer;

/// Seconds between surveys in the editor, where nothing announces a change.
const SURVEY_INTERVAL: f32 = 0.5;

pub struct View {
    deformer: Gd<CrushformDeformer>,
    picture: Picture,
    /// The deformer's signals write to it.
    watch: Rc<RefCell<Watch>>,
    /// From the body's frame to its own space. `None` while it has no lattice.
    unscaled: Option<Transform3D>,
    seconds_to_survey: f32,
}

impl View {
    pub fn new(mut deformer: Gd<CrushformDeformer>, overlay: Gd<Node>) -> Self {
        let (picture, watch) = (Picture::new(overlay), Rc::<RefCell<Watch>>::default());
        let (hearer, source) = (watch.clone(), deformer.clone());
        let on_dented = Callable::from_linked_fn("on_dented", &picture.root, move |arguments| {
            hit_from(&source, arguments).inspect(|hit| hearer.borrow_mut().note_hit(*hit));
        });
        let hearer = watch.clone();
        let on_changed = Callable::from_linked_fn("on_changed", &picture.root, move |_| {
            hearer.borrow_mut().note_damage();
        });
        deformer.connect("dented", &on_dented);
        deformer.connect("damage_changed", &on_changed);
        deformer.connect("scraped", &on_changed);
        Self {
            deformer,
            picture,
            watch,
            unscaled: None,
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
        self.watch.borrow_mut().age(seconds);
        self.seconds_to_survey -= seconds;
        if !Engine::singleton().is_editor_hint() || self.seconds_to_survey <= 0.0 {
            self.seconds_to_survey = SURVEY_INTERVAL;
            self.redraw(layers, inks);
        }
        let body = parent_of(&self.deformer).filter(|body| body.is_visible_in_tree());
        let shown = body.zip(self.unscaled);
        self.picture.root.set_visible(shown.is_some());
        if let Some((mut body, unscaled)) = shown.filter(|it| it.1.is_finite()) {
            let pose = body.get_global_transform_interpolated() * unscaled;
            self.picture.place(pose, body.get_world_3d());
        }
    }

    fn redraw(&mut self, layers: Layers, inks: &Inks) {
        let mut drawing = None;
        self.unscaled = with_layout(&self.deformer, |car, layout| {
            let mut watch = self.watch.borrow_mut();
            drawing = watch.redraw(layers, layout, car.damage.lattice(), &car.settings);
            Transform3D::new(car.model.scale.inverse().engine(), Vector3::ZERO)
        });
        // Only now, because scripts hear of each new label.
        drawing.inspect(|drawing| self.picture.show(drawing, inks));
    }
}

fn hit_from(deformer: &Gd<CrushformDeformer>, arguments: &[&Variant]) -> Option<Hit> {
    // An earlier handler of the signal may have freed the deformer, or taken it out of the tree.
    let deformer = Some(deformer).filter(|it| it.is_instance_valid() && it.is_inside_tree())?;
    let body = parent_of(deformer)?;
    let to_frame = turn_of(&body).transposed();
    let [point, direction] = [0, 1].map(|i| arguments.get(i)?.try_to::<Vector3>().ok());
    Some(Hit {
        point: (to_frame * (point? - body.get_global_position())).core(),
        direction: (to_frame * direction?).core().try_normalize()?,
        depth: arguments.get(2)?.try_to().ok()?,
    })
}
