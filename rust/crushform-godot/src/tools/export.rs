//! Keeps Crushform in an export of selected scenes or resources. No scene names the extension's
//! file, so Godot would leave it out, and the game could not load its cars.

use crushform_core::shading::INCLUDES;
use godot::classes::editor_export_platform::ExportMessageType;
use godot::classes::editor_export_preset::ExportFilter;
use godot::classes::{
    ConfigFile, EditorExportPlugin, EditorExportPreset, EditorPlugin, FileAccess,
    GDExtensionManager, IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;

use crate::settings::project;

const EXTENSION: &str = "crushform.gdextension";
/// Where a game looks for the list of its extensions.
const LIST: &str = "res://.godot/extension_list.cfg";

/// The editor adds this by itself, whether or not the addon's own plugin is on.
#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorPlugin)]
struct CrushformExportHook {
    #[init(val = CrushformExport::new_gd())]
    export: Gd<CrushformExport>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for CrushformExportHook {
    fn enter_tree(&mut self) {
        self.to_gd().add_export_plugin(&self.export);
    }

    fn exit_tree(&mut self) {
        self.to_gd().remove_export_plugin(&self.export);
    }
}

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorExportPlugin)]
struct CrushformExport {
    /// The file of the project's default profile, until it is seen to be exported.
    default_profile: Option<GString>,
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for CrushformExport {
    fn get_name(&self) -> GString {
        "Crushform".into()
    }

    fn export_begin(&mut self, features: PackedStringArray, _: bool, _: GString, _: u32) {
        self.default_profile = None;
        let extensions = GDExtensionManager::singleton().get_loaded_extensions();
        let mut extensions = extensions.as_slice().iter();
        let ours = extensions.clone().find(|path| path.ends_with(EXTENSION));
        let (Some(ours), Some(preset)) = (ours, self.base().get_export_preset()) else {
            return;
        };
        let selections = [
            ExportFilter::EXPORT_SELECTED_SCENES,
            ExportFilter::EXPORT_SELECTED_RESOURCES,
        ];
        if !selections.contains(&preset.get_export_filter())
            || matches(&preset.get_exclude_filter(), ours)
        {
            return;
        }
        let default = project::default_profile().ok().flatten();
        self.default_profile = default.map(|profile| profile.get_path());
        self.add_includes(&preset, &ours.get_base_dir().path_join("shaders"));
        if is_chosen(&preset, ours) {
            return;
        }
        // Godot then writes a list of its own, which would replace ours.
        if extensions.any(|other| is_chosen(&preset, other)) {
            self.warn_of_lack(ours);
        } else {
            self.add_extension(ours, &features);
        }
    }

    fn export_file(&mut self, path: GString, _: GString, _: PackedStringArray) {
        self.default_profile.take_if(|profile| *profile == path);
    }

    fn export_end(&mut self) {
        if let Some(profile) = self.default_profile.take() {
            self.warn_of_lack(&profile);
        }
    }

    // gdext requires these three. Godot calls them only for a plugin that asks to customise.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

impl CrushformExport {
    /// Godot does not follow a shader's `#include` lines when it gathers what a scene needs.
    fn add_includes(&mut self, preset: &Gd<EditorExportPreset>, folder: &GString) {
        for &(file, text) in INCLUDES {
            let path = folder.path_join(file);
            if !is_chosen(preset, &path) {
                self.base_mut()
                    .add_file(&path, &text.as_bytes().into(), false);
            }
        }
    }

    fn add_extension(&mut self, extension: &GString, features: &PackedStringArray) {
        let mut config = ConfigFile::new_gd();
        config.load(extension);
        let mut plugin = self.base_mut();
        plugin.add_file(extension, &FileAccess::get_file_as_bytes(extension), false);
        plugin.add_file(LIST, &format!("{extension}\n").as_bytes().into(), false);
        for key in config.get_section_keys("libraries").as_slice() {
            let tags = key.split(".");
            if tags.as_slice().iter().all(|tag| features.contains(tag)) {
                let library = config.get_value("libraries", key).stringify();
                plugin.add_shared_object(&extension.get_base_dir().path_join(&library), &tags, "");
            }
        }
    }

    fn warn_of_lack(&self, file: &GString) {
        if let Some(mut platform) = self.base().get_export_platform() {
            let warning = format!(
                "The game needs {file}, which this export leaves out. On the preset's Resources \
                 tab, add it to the filters to export non-resource files."
            );
            platform.add_message(ExportMessageType::WARNING, "Crushform", &warning);
        }
    }
}

fn is_chosen(preset: &Gd<EditorExportPreset>, file: &GString) -> bool {
    preset.has_export_file(file) || matches(&preset.get_include_filter(), file)
}

/// As Godot reads a preset's list of patterns.
fn matches(filters: &GString, file: &GString) -> bool {
    filters.split(",").as_slice().iter().any(|filter| {
        let filter = filter.strip_edges();
        file.matchn_glob(&filter) || file.trim_prefix("res://").matchn_glob(&filter)
    })
}
