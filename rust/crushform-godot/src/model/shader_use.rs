//! What is known of each user's shader, shared by every material that has it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use crushform_core::shader_text::{Engine, ShaderError, UserShader};
use godot::classes::{
    Expression, Material, RenderingServer, ResourceLoader, ShaderInclude, ShaderMaterial,
};
use godot::prelude::*;

use super::cache::ChangeFlag;

thread_local! {
    static KNOWN: RefCell<HashMap<InstanceId, Arc<ShaderUse>>> = RefCell::default();
}

/// One state of a shader. It does not keep the shader alive.
pub struct ShaderUse {
    pub path: String,
    /// A rewritten copy of it has not compiled.
    pub has_failed: Cell<bool>,
    pub text: Result<UserShader, ShaderError>,
    /// Godot also signals an edit of an include or of a default texture.
    pub changed: ChangeFlag,
}

impl ShaderUse {
    /// `None` unless it is a `ShaderMaterial` with a shader.
    pub fn of(material: &Gd<Material>) -> Option<Arc<Self>> {
        let material = material.clone().try_cast::<ShaderMaterial>().ok()?;
        let shader = material.get_shader()?;
        // A VisualShader with edits pending writes its code here, and says so.
        let (code, id) = (shader.get_code(), shader.instance_id());
        let known = KNOWN.with_borrow(|known| known.get(&id).cloned());
        if let Some(known) = known.filter(|known| !known.changed.is_set()) {
            return Some(known);
        }
        let path = shader.get_path().to_string();
        let read = Arc::new(Self {
            text: UserShader::read(&path, &code.to_string(), &mut Project),
            changed: ChangeFlag::on(shader.upcast()),
            has_failed: false.into(),
            path,
        });
        // Another thread's cache could not be cleared before the engine shuts down.
        if godot::sys::is_main_thread() {
            KNOWN.with_borrow_mut(|known| {
                known.retain(|shader, _| shader.lookup_validity());
                known.insert(id, read.clone())
            });
        }
        Some(read)
    }

    /// Whether a material has a shader of the user's for which `test` holds.
    pub fn is(material: &Gd<Material>, test: impl FnOnce(&UserShader) -> bool) -> bool {
        Self::of(material).is_some_and(|known| known.text.as_ref().is_ok_and(test))
    }

    pub fn clear_cache() {
        KNOWN.take();
    }
}

struct Project;

impl Engine for Project {
    fn include(&mut self, includer: &str, path: &str) -> Option<(String, String)> {
        let mut path = GString::from(path);
        if path.is_relative_path() {
            path = GString::from(includer).get_base_dir().path_join(&path);
        }
        let exists = ResourceLoader::singleton().exists(&path);
        let file = exists.then(|| try_load::<ShaderInclude>(&path))?.ok()?;
        Some((file.get_path().to_string(), file.get_code().to_string()))
    }

    fn holds(&mut self, condition: &str) -> Option<bool> {
        let mut expression = Expression::new_gd();
        let is_parsed = expression.parse(condition) == godot::global::Error::OK;
        let value = is_parsed.then(|| expression.execute_ex().show_error(false).done())?;
        (!value.is_nil()).then(|| value.booleanize())
    }

    fn renderer(&self) -> u8 {
        let method = RenderingServer::singleton().get_current_rendering_method();
        u8::from(method == "mobile") + 2 * u8::from(method == "forward_plus")
    }
}
