//! The debug commands, their console, and what they draw. While nothing is drawn, none of it exists.

mod aim;
mod commands;
mod console;
mod drawing;
mod overlay;
mod panel;
mod view;

use crushform_core::Layout;
use godot::classes::{Engine, Os};
use godot::prelude::*;

use crate::body::Body;
use crate::deformer::CrushformDeformer;

/// False in a release export, whichever build of the library it carries.
fn is_available() -> bool {
    Os::singleton().is_debug_build()
}

fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// Every node of a class in the running game, or in the scene that is being edited, parents first.
fn all<T: Inherits<Node>>() -> Vec<Gd<T>> {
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

/// Lends a deformer's body with its settings and lattice layout. In the editor, where a deformer
/// is not at work, that is a fresh survey, as for its warnings.
fn with_layout<T>(
    deformer: &mut Gd<CrushformDeformer>,
    read: impl FnOnce(&Body, Layout) -> T,
) -> Option<T> {
    if Engine::singleton().is_editor_hint() {
        let mut body = Body::new(deformer.get_parent()?.try_cast().ok()?);
        body.survey(&deformer.get("role_overrides").try_to().ok()?);
        body.settings = deformer.bind().settings();
        let layout = body.fitting_layout(&body.settings)?.ok()?;
        return Some(read(&body, layout));
    }
    CrushformDeformer::with_body(deformer, |body| Some(read(body, *body.lattice()?.layout())))?
}
