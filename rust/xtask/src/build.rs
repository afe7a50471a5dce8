//! `cargo xtask build`: completes addons/crushform, so that the folder works when copied alone.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::package::Library;
use crate::workspace::Workspace;
use crate::{files, process};

pub fn run(workspace: &Workspace, release: bool) -> Result<()> {
    let (built, place) = library(workspace, release)?;
    files::copy(&built, &workspace.addon().join(place))?;
    copy_shaders(
        &workspace.root.join("shaders"),
        &workspace.addon().join("shaders"),
    )?;
    files::link_folder(
        &workspace.addon(),
        &workspace.demo().join("addons").join("crushform"),
    )?;
    list_extension(&workspace.demo())
}

/// Builds this platform's library. Returns where it is, and where in the addon it belongs.
pub fn library(workspace: &Workspace, release: bool) -> Result<(PathBuf, PathBuf)> {
    library_with(workspace, release, &[])
}

/// The same, with options that choose Cargo's features.
pub fn library_with(
    workspace: &Workspace,
    release: bool,
    features: &[&str],
) -> Result<(PathBuf, PathBuf)> {
    let place = Path::new("bin").join(Library::host()?.name());
    let mut cargo = workspace.cargo();
    cargo
        .args(["build", "--package", "crushform-godot"])
        .args(features);
    process::run(cargo.args(release.then_some("--release")))?;
    let profile = if release { "release" } else { "debug" };
    let name = format!("{DLL_PREFIX}crushform{DLL_SUFFIX}");
    Ok((workspace.target.join(profile).join(name), place))
}

/// Tells a project about the extension, so that Godot loads it from its next start, even with no editor.
pub fn list_extension(project: &Path) -> Result<()> {
    let list = project.join(".godot/extension_list.cfg");
    let entry = "res://addons/crushform/crushform.gdextension\n";
    let listed = if list.exists() {
        files::read(&list)?
    } else {
        String::new()
    };
    if !listed.contains(entry) {
        files::write(&list, format!("{entry}{listed}"))?;
    }
    Ok(())
}

fn copy_shaders(from: &Path, to: &Path) -> Result<()> {
    let shaders = files::list(from)?;
    for shader in &shaders {
        files::copy(&from.join(shader), &to.join(shader))?;
    }
    for copy in files::list(to)? {
        if !shaders.contains(&copy) && !shaders.contains(&copy.with_extension("")) {
            files::remove(&to.join(copy))?;
        }
    }
    Ok(())
}
