//! Finds the cars that the debug commands act on.

use crushform_core::Layout;
use godot::classes::{Engine, Os};
use godot::prelude::*;

use crate::nodes::CrushformDeformer;
use crate::world::Car;

/// False in a release export, whichever build of the library it carries.
pub fn is_available() -> bool {
    Os::singleton().is_debug_build()
}

pub fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// Every node of a class in the running game, or in the scene that is being edited, parents first.
pub fn all<T: Inherits<Node>>() -> Vec<Gd<T>> {
    let root = tree().and_then(|tree| match Engine::singleton().is_editor_hint() {
        true => tree.get_edited_scene_root(),
        false => Some(tree.get_root()?.upcast()),
    });
    let (mut ahead, mut found) = (Vec::from_iter(root), Vec::new());
    while let Some(node) = ahead.pop() {
        let children = node.get_children_ex().include_internal(true).done();
        ahead.extend(Vec::from_iter(children.iter_shared()).into_iter().rev());
        found.extend(node.try_cast().ok());
    }
    found
}

/// Lends a deformer's car with its lattice's layout. In the editor, where a deformer is not at work,
/// that is a fresh survey, as for its warnings.
pub fn with_layout<T>(
    deformer: &Gd<CrushformDeformer>,
    read: impl FnOnce(&Car, Layout) -> T,
) -> Option<T> {
    let handle = deformer.bind().car();
    if Engine::singleton().is_editor_hint() {
        let car = handle.read(Car::surveyed_afresh)?;
        return Some(read(&car, car.model.fitting_layout(&car.settings)?.ok()?));
    }
    handle.read(|car| car.is_working).then_some(())?;
    handle.foresee(|car| Some(read(car, *car.damage.lattice()?.layout())))
}
