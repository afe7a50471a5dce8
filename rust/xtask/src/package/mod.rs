//! The addon as users get it: `cargo xtask dist` zips it, and `cargo xtask install` copies it.

mod notices;
mod platform;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::workspace::Workspace;
use crate::{build, files};
use platform::Platform;
pub use platform::{Library, WITHOUT_THREADS};

const ADDON: &str = "addons/crushform";
const EXTENSION: &str = "crushform.gdextension";

/// The contents of each file, by its path in the addon.
pub struct Package(BTreeMap<PathBuf, Vec<u8>>);

#[derive(clap::Args)]
pub struct Options {
    /// Build for these, and not for this machine's
    #[arg(long, value_delimiter = ',')]
    platform: Vec<Platform>,
    /// Build unoptimised libraries, to try a toolchain
    #[arg(long)]
    debug: bool,
    /// Pack the libraries in this folder, for any platforms, and build none
    #[arg(long, value_name = "DIR", conflicts_with_all = ["platform", "debug"])]
    libraries: Option<PathBuf>,
}

pub fn dist(workspace: &Workspace, options: &Options) -> Result<()> {
    let mut package = Package::without_libraries(workspace)?;
    let platforms = options.platform.iter();
    let mut libraries: Vec<_> = platforms.flat_map(|one| one.libraries()).copied().collect();
    match &options.libraries {
        Some(folder) => package.add_libraries(folder)?,
        None if libraries.is_empty() => libraries.push(Library::host()?),
        None => {}
    }
    for library in libraries {
        let (built, name) = (library.build(workspace, !options.debug)?, library.name());
        files::copy(&built, &workspace.target.join("dist/libraries").join(name))?;
        package.add(Path::new("bin").join(name), &built)?;
    }
    let name = concat!("crushform-", env!("CARGO_PKG_VERSION"), ".zip");
    let zip = workspace.target.join("dist").join(name);
    files::write(&zip, package.zipped(CompressionMethod::Deflated)?)?;
    println!("Wrote {}, with:", zip.display());
    for library in package.0.keys().filter(|path| path.starts_with("bin")) {
        println!("  {}", library.display());
    }
    Ok(())
}

pub fn install(workspace: &Workspace, project: &Path, release: bool) -> Result<()> {
    let project = project_folder(project)?;
    let addon = project.join(ADDON);
    ensure!(
        fs::canonicalize(&addon).ok() != Some(fs::canonicalize(workspace.addon())?),
        "{} is this checkout's own addon. `cargo xtask build` brings that up to date",
        addon.display()
    );
    let mut package = Package::without_libraries(workspace)?;
    package.build_library(workspace, release)?;
    for kept in package.copy_to(&addon)? {
        println!("Kept your {}, which differs from ours", kept.display());
    }
    build::list_extension(project)?;
    println!(
        "Installed {}. If Godot has the project open, choose Project > Reload Current Project.\n\
         For the zone editor, turn Crushform on under Project > Project Settings > Plugins.",
        addon.display()
    );
    Ok(())
}

/// Takes a project's folder, or its project.godot.
fn project_folder(path: &Path) -> Result<&Path> {
    let folder = path.parent().filter(|_| path.ends_with("project.godot"));
    let folder = folder.unwrap_or(path);
    ensure!(
        folder.join("project.godot").is_file(),
        "{} is not a Godot project: give the folder that holds project.godot",
        path.display()
    );
    Ok(folder)
}

impl Package {
    pub fn without_libraries(workspace: &Workspace) -> Result<Self> {
        let mut package = Self(BTreeMap::new());
        let (addon, shaders) = (workspace.addon(), workspace.root.join("shaders"));
        for file in files::list(&addon)? {
            // An earlier build put these two there, and they may be stale.
            if !file.starts_with("bin") && !file.starts_with("shaders") {
                package.add(&file, &addon.join(&file))?;
            }
        }
        for file in files::list(&shaders)? {
            package.add(Path::new("shaders").join(&file), &shaders.join(file))?;
        }
        package.add_manual(&workspace.root)?;
        let notices = notices::text(workspace)?.into_bytes();
        package.0.insert("THIRD_PARTY.txt".into(), notices);
        Ok(package)
    }

    /// The pages lie as they do in the source, so their links hold. Godot imports none of the pictures.
    fn add_manual(&mut self, root: &Path) -> Result<()> {
        let docs = files::list(&root.join("docs"))?;
        let docs = docs.iter().map(|file| Path::new("docs").join(file));
        for file in docs.chain(["README.md", "CHANGELOG.md", "LICENSE"].map(PathBuf::from)) {
            self.add(&file, &root.join(&file))?;
        }
        self.0.insert("docs/.gdignore".into(), Vec::new());
        Ok(())
    }

    /// Builds this platform's library, and adds it.
    pub fn build_library(&mut self, workspace: &Workspace, release: bool) -> Result<()> {
        let (built, place) = build::library(workspace, release)?;
        self.add(place, &built)
    }

    fn add_libraries(&mut self, folder: &Path) -> Result<()> {
        let extension = String::from_utf8_lossy(&self.0[Path::new(EXTENSION)]).into_owned();
        let libraries = files::list(folder)?;
        ensure!(!libraries.is_empty(), "{} is empty", folder.display());
        for library in libraries {
            ensure!(
                extension.contains(&format!("\"bin/{}\"", library.display())),
                "{} holds {}, which is not a library that {EXTENSION} names",
                folder.display(),
                library.display()
            );
            self.add(Path::new("bin").join(&library), &folder.join(library))?;
        }
        Ok(())
    }

    fn add(&mut self, place: impl Into<PathBuf>, source: &Path) -> Result<()> {
        let contents =
            fs::read(source).with_context(|| format!("cannot read {}", source.display()))?;
        self.0.insert(place.into(), contents);
        Ok(())
    }

    /// The same files give the same bytes, as no time is stored.
    pub fn zipped(&self, method: CompressionMethod) -> Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::DEFAULT.compression_method(method);
        for (path, contents) in &self.0 {
            zip.start_file_from_path(Path::new(ADDON).join(path), options)?;
            zip.write_all(contents)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Removes nothing, as the folder may hold other platforms' libraries and the user's profiles.
    /// Returns the profiles that the user has edited, which stay as they are.
    fn copy_to(&self, addon: &Path) -> Result<Vec<PathBuf>> {
        let mut kept = Vec::new();
        for (path, contents) in &self.0 {
            let copy = addon.join(path);
            if path.starts_with("profiles") && fs::read(&copy).is_ok_and(|old| old != *contents) {
                kept.push(copy);
            } else {
                files::write(&copy, contents)?;
            }
        }
        Ok(kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn package(files: &[(&str, &str)]) -> Package {
        let each = files.iter().map(|&(path, text)| (path.into(), text.into()));
        Package(each.collect())
    }

    #[test]
    fn an_install_replaces_our_files_and_loses_none_of_the_users() {
        let addon = tempfile::tempdir().unwrap();
        let before = [
            ("bin/ours", "old"),
            ("bin/another_platforms", "old"),
            ("profiles/sedan.tres", "edited"),
            ("profiles/theirs.tres", "theirs"),
        ];
        package(&before).copy_to(addon.path()).unwrap();
        let ours = ["bin/ours", "profiles/sedan.tres", "profiles/derby.tres"];
        let kept = package(&ours.map(|path| (path, "new"))).copy_to(addon.path());
        assert_eq!(kept.unwrap(), [addon.path().join("profiles/sedan.tres")]);
        let new = [("bin/ours", "new"), ("profiles/derby.tres", "new")];
        for (path, text) in new.iter().chain(&before[1..]) {
            assert_eq!(files::read(&addon.path().join(path)).unwrap(), *text);
        }
    }

    #[test]
    fn a_project_is_named_by_its_folder_or_its_file_and_nothing_else_is_one() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, file) = (folder.path(), folder.path().join("project.godot"));
        assert!(project_folder(folder).is_err() && project_folder(&file).is_err());
        files::write(&file, "").unwrap();
        assert_eq!(project_folder(folder).unwrap(), folder);
        assert_eq!(project_folder(&file).unwrap(), folder);
    }

    #[test]
    fn only_libraries_that_godot_would_find_are_packed() {
        let folder = tempfile::tempdir().unwrap();
        let mut package = package(&[(EXTENSION, "windows = \"bin/a.dll\"")]);
        assert!(package.add_libraries(folder.path()).is_err());
        files::write(&folder.path().join("a.dll"), "code").unwrap();
        package.add_libraries(folder.path()).unwrap();
        assert_eq!(package.0[Path::new("bin/a.dll")], b"code");
        files::write(&folder.path().join("b.dll"), "").unwrap();
        let error = package.add_libraries(folder.path()).unwrap_err();
        assert!(error.to_string().contains("b.dll"));
    }

    #[test]
    fn the_manual_links_only_to_files_in_the_zip_and_shows_all_its_pictures() {
        let mut package = package(&[]);
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        package.add_manual(&root).unwrap();
        let mut unlinked: Vec<_> = package.0.keys().cloned().collect();
        for (page, text) in &package.0 {
            let text = str::from_utf8(text).unwrap_or_default();
            for link in text.split("](").skip(1) {
                let file = link.split([')', '#']).next().unwrap();
                if !file.is_empty() && !file.starts_with("https://") {
                    let beside = || page.with_file_name(file);
                    let file = file.strip_prefix("../").map_or_else(beside, PathBuf::from);
                    assert!(package.0.contains_key(&file), "{page:?} links to {file:?}");
                    unlinked.retain(|other| *other != file);
                }
            }
        }
        unlinked.retain(|file| !file.ends_with("README.md") && !file.ends_with(".gdignore"));
        assert!(unlinked.is_empty(), "no page links to {unlinked:?}");
    }

    #[test]
    fn the_plugin_has_the_version_of_the_zip() {
        let plugin = include_str!("../../../../addons/crushform/plugin.cfg");
        assert!(plugin.contains(concat!("version=\"", env!("CARGO_PKG_VERSION"), "\"")));
    }
}
