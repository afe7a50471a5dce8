//! A Godot project assembled under target/ from copies, so that nothing is written beside the
//! sources but the `.uid` files that belong there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::godot::Godot;
use crate::workspace::Workspace;
use crate::{build, files};

/// Lists what was copied last time, so that a file whose source is gone can be told from one that
/// the importer made.
const COPIED: &str = ".godot/xtask_copied";
/// Exists while the last clean import still holds.
const IMPORTED: &str = ".godot/xtask_imported";

pub struct Project {
    pub folder: PathBuf,
    /// The source of each file, by its path in the project.
    sources: BTreeMap<PathBuf, PathBuf>,
    /// Keeps a second run in this checkout from changing the project under the first.
    _lock: File,
}

impl Project {
    fn empty(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.with_added_extension("lock"))?;
        if lock.try_lock().is_err() {
            println!(
                "Waiting for another run to finish with {}",
                folder.display()
            );
            lock.lock()?;
        }
        Ok(Self {
            folder,
            sources: BTreeMap::new(),
            _lock: lock,
        })
    }

    /// The proving ground with the built addon in it.
    pub fn of_demo(workspace: &Workspace, name: &str) -> Result<Self> {
        let mut project = Self::empty(workspace.target.join("godot").join(name))?;
        project.add(&workspace.demo(), "")?;
        project.add(&workspace.root.join("shaders"), "addons/crushform/shaders")?;
        Ok(project)
    }

    /// The built addon alone, and nothing that an earlier run left.
    pub fn of_addon(workspace: &Workspace, name: &str) -> Result<Self> {
        let mut project = Self::empty(workspace.target.join("godot").join(name))?;
        fs::remove_dir_all(&project.folder)?;
        project.add(&workspace.addon(), "addons/crushform")?;
        project.add(&workspace.root.join("shaders"), "addons/crushform/shaders")?;
        Ok(project)
    }

    pub fn add(&mut self, source: &Path, at: &str) -> Result<()> {
        for file in files::list(source)? {
            self.sources
                .insert(Path::new(at).join(&file), source.join(file));
        }
        Ok(())
    }

    /// The README, the changelog and the pages under docs/, for the test that runs their code.
    pub fn add_manual(&mut self, workspace: &Workspace) -> Result<()> {
        for page in ["README.md", "CHANGELOG.md"] {
            self.sources.insert(page.into(), workspace.root.join(page));
        }
        self.add(&workspace.root.join("docs"), "docs")?;
        self.leave_out("docs/images");
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources.keys()
    }

    pub fn leave_out(&mut self, folder: &str) {
        self.sources.retain(|path, _| !path.starts_with(folder));
    }

    /// Brings the copies up to date, and imports them if that is needed. Returns the import's errors
    /// and warnings; it is repeated on every run until there are none.
    pub fn prepare(&self, godot: &Godot) -> Result<String> {
        self.copy()?;
        self.override_settings("")?;
        if self.folder.join(IMPORTED).exists() {
            return Ok(String::new());
        }
        println!("Importing {}", self.folder.display());
        build::list_extension(&self.folder)?;
        let complaints = godot.import(&self.folder)?;
        self.return_uids()?;
        if complaints.is_empty() {
            files::write(&self.folder.join(IMPORTED), "")?;
        }
        Ok(complaints)
    }

    /// Makes the copies and a project.godot, and leaves the import to the editor. Crushform's plugin
    /// is on, and so is the one in the folder `driver`.
    pub fn prepare_for_editor(&self, driver: &str) -> Result<()> {
        self.copy()?;
        let plugins = ["addons/crushform", driver].map(|at| format!("\"res://{at}/plugin.cfg\""));
        let settings = format!(
            "config_version=5\n[editor_plugins]\nenabled=PackedStringArray({})\n",
            plugins.join(", ")
        );
        files::write(&self.folder.join("project.godot"), settings)?;
        build::list_extension(&self.folder)
    }

    /// Sets project settings, in the syntax of project.godot, for the launches that follow.
    pub fn override_settings(&self, settings: &str) -> Result<()> {
        files::write(&self.folder.join("override.cfg"), settings).map(drop)
    }

    fn copy(&self) -> Result<()> {
        let stamp = self.folder.join(IMPORTED);
        let before = fs::read_to_string(self.folder.join(COPIED)).unwrap_or_default();
        for gone in before
            .lines()
            .filter(|path| !self.sources.contains_key(Path::new(path)))
        {
            files::remove(&stamp)?;
            for suffix in ["", ".uid", ".import"] {
                files::remove(&self.folder.join(format!("{gone}{suffix}")))?;
            }
        }
        let now: String = self
            .sources
            .keys()
            .map(|path| format!("{}\n", path.display()))
            .collect();
        files::write(&self.folder.join(COPIED), now)?;
        for (path, source) in &self.sources {
            let copy = self.folder.join(path);
            let was_plain = is_read_without_import(&copy);
            if files::copy(source, &copy)? && !(was_plain && is_read_without_import(&copy)) {
                files::remove(&stamp)?;
            }
        }
        Ok(())
    }

    /// Puts the `.uid` files that Godot made beside their sources, where those are ours to commit.
    pub fn return_uids(&self) -> Result<()> {
        let foreign = |path: &Path| path.starts_with("cars") || path.starts_with("addons/gut");
        for (path, source) in self.sources.iter().filter(|(path, _)| !foreign(path)) {
            let made = self.folder.join(path).with_added_extension("uid");
            let kept = source.with_added_extension("uid");
            if made.exists() && !kept.exists() {
                files::copy(&made, &kept)?;
            }
        }
        Ok(())
    }
}

/// Whether this file exists, and an edit to it takes effect with no new import.
fn is_read_without_import(file: &Path) -> bool {
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("gd") => files::read(file).is_ok_and(|script| !script.contains("class_name")),
        Some("so" | "dll" | "dylib" | "gdshader" | "gdshaderinc" | "md") => file.exists(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Copies `source` into `project` as a new run would. Returns whether that called for an import.
    fn needs_import(source: &Path, project: &Path) -> bool {
        let mut project = Project::empty(project.into()).unwrap();
        project.add(source, "").unwrap();
        project.copy().unwrap();
        files::write(&project.folder.join(IMPORTED), "").unwrap()
    }

    #[test]
    fn only_edits_that_the_importer_must_see_cause_an_import() {
        let folder = tempfile::tempdir().unwrap();
        let (source, project) = (folder.path().join("source"), folder.path().join("project"));
        for (file, contents, expected) in [
            ("a.gd", "extends Node", true),
            ("a.gd", "extends Node", false),
            ("a.gd", "extends Node3D", false),
            ("a.gd", "class_name A", true),
            ("a.gd", "extends Node", true),
            ("car.glb", "one", true),
            ("car.glb", "two", true),
        ] {
            files::write(&source.join(file), contents).unwrap();
            assert_eq!(
                needs_import(&source, &project),
                expected,
                "{file}: {contents}"
            );
            assert_eq!(files::read(&project.join(file)).unwrap(), contents);
        }
    }

    #[test]
    fn a_deleted_source_goes_and_what_the_importer_made_stays() {
        let folder = tempfile::tempdir().unwrap();
        let (source, project) = (folder.path().join("source"), folder.path().join("project"));
        files::write(&source.join("a.gd"), "").unwrap();
        needs_import(&source, &project);
        files::write(&project.join("a.gd.uid"), "").unwrap();
        files::write(&project.join("extracted.png"), "").unwrap();
        files::remove(&source.join("a.gd")).unwrap();
        assert!(needs_import(&source, &project));
        assert_eq!(files::list(&project).unwrap(), [Path::new("extracted.png")]);
    }
}
