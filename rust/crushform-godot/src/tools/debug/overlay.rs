//! The one node that holds every body's debug view. It exists only while something is drawn.

use std::collections::HashMap;

use crushform_core::debug::Layers;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode, ProcessMode};
use godot::prelude::*;
use parking_lot::Mutex;

use super::picture::Inks;
use super::scene::{all, is_available, tree};
use super::view::View;
use crate::nodes::CrushformDeformer;

static CURRENT: Mutex<Option<(Layers, InstanceId)>> = Mutex::new(None);

fn current() -> Option<(Layers, Gd<CrushformDebugOverlay>)> {
    let (layers, id) = (*CURRENT.lock())?;
    Some((layers, Gd::try_from_instance_id(id).ok()?))
}

pub fn layers() -> Layers {
    current().map(|(layers, _)| layers).unwrap_or_default()
}

pub fn show(change: impl FnOnce(&mut Layers)) {
    let mut layers = layers();
    change(&mut layers);
    let overlay = current().map(|(_, overlay)| overlay);
    let overlay = if layers == Layers::default() {
        overlay.inspect(|overlay| overlay.clone().queue_free());
        None
    } else {
        overlay.or_else(CrushformDebugOverlay::start)
    };
    *CURRENT.lock() = overlay.map(|overlay| (layers, overlay.instance_id()));
}

/// Nothing is put under a body, where it would be taken for a part of it, or saved with its scene.
#[derive(GodotClass)]
#[class(internal, tool, no_init, base = Node)]
pub struct CrushformDebugOverlay {
    /// By deformer.
    views: HashMap<InstanceId, View>,
    inks: Inks,
    base: Base<Node>,
}

#[godot_api]
impl INode for CrushformDebugOverlay {
    fn process(&mut self, delta: f64) {
        let layers = layers();
        // The game's tree stands still while it is paused, and so do the hits' ages.
        let is_paused = self.base().get_tree().is_paused();
        let seconds = if is_paused { 0.0 } else { delta as f32 };
        self.views.retain(|_, view| view.is_alive());
        for view in self.views.values_mut() {
            view.update(layers, &self.inks, seconds);
        }
    }
}

impl CrushformDebugOverlay {
    fn start() -> Option<Gd<Self>> {
        let mut tree = tree().filter(|_| is_available())?;
        let mut overlay = Gd::from_init_fn(|base| Self {
            views: HashMap::new(),
            inks: Inks::new(),
            base,
        });
        overlay.set_name("CrushformDebug");
        overlay.set_process_mode(ProcessMode::ALWAYS);
        // After the scripts that move the bodies.
        overlay.set_process_priority(i32::MAX);
        overlay.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        all()
            .into_iter()
            .for_each(|deformer| overlay.bind_mut().add(deformer));

        let id = overlay.instance_id();
        let on_added = Callable::from_linked_fn("on_node_added", &overlay, move |arguments| {
            if let Some(Ok(deformer)) = arguments.first().map(|node| node.try_to()) {
                Gd::<Self>::from_instance_id(id).bind_mut().add(deformer);
            }
        });
        tree.connect("node_added", &on_added);
        // Deferred, because the root is busy while a scene's `_ready` runs.
        let mut root = tree.get_root()?;
        let attach = Callable::from_linked_fn("attach", &overlay, move |_| {
            if let Ok(overlay) = Gd::<Self>::try_from_instance_id(id) {
                let adding = root.add_child_ex(&overlay);
                adding.internal(InternalMode::BACK).done();
            }
        });
        attach.call_deferred(&[]);
        Some(overlay)
    }

    fn add(&mut self, deformer: Gd<CrushformDeformer>) {
        let parent = self.to_gd().upcast();
        let view = self.views.entry(deformer.instance_id());
        view.or_insert_with(|| View::new(deformer, parent));
    }
}
