//! The notices that are owed to the crates in the library, from their own licence files.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::files;
use crate::workspace::Workspace;

const HEADING: &str = "\
Crushform's libraries hold Rust's standard library (MIT OR Apache-2.0, https://www.rust-lang.org)
and these crates, unmodified. The source of each is at its address. The text of the MPL-2.0 is at
https://mozilla.org/MPL/2.0/, and the licence files that come with the crates follow this list.
";
const LINKED: &str = "tree --locked --package crushform-godot --target all \
    --edges normal,no-proc-macro --prefix none --no-dedupe --format {p}";
const LICENCE_FILES: [&str; 5] = ["LICEN", "UNLICEN", "COPYING", "COPYRIGHT", "NOTICE"];

pub fn text(workspace: &Workspace) -> Result<String> {
    let linked = cargo(workspace, LINKED)?;
    let linked: BTreeSet<_> = linked.lines().collect();
    let metadata = cargo(workspace, "metadata --locked --format-version 1")?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut notices = format!("{HEADING}\n");
    let mut users_of: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |key: &str| {
            let lacking = || format!("the crate {} gives no {key}", package["name"]);
            package[key].as_str().with_context(lacking)
        };
        let (name, version) = (field("name")?, field("version")?);
        // Our own crates are listed with their paths, and so match no line.
        if linked.contains(format!("{name} v{version}").as_str()) {
            let address = format!("https://crates.io/crates/{name}/{version}");
            writeln!(notices, "{name} ({}) {address}", field("license")?)?;
            for licence in licences_beside(Path::new(field("manifest_path")?))? {
                users_of.entry(licence).or_default().push(name);
            }
        }
    }
    for (licence, users) in users_of {
        let rule = "=".repeat(100);
        writeln!(notices, "\n{rule}\n{}\n\n{licence}", users.join(", "))?;
    }
    Ok(notices)
}

fn licences_beside(manifest: &Path) -> Result<Vec<String>> {
    let mut licences = Vec::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_file() && LICENCE_FILES.iter().any(|start| name.starts_with(start)) {
            licences.push(files::read(&entry.path())?.trim().replace('\r', ""));
        }
    }
    Ok(licences)
}

fn cargo(workspace: &Workspace, arguments: &str) -> Result<String> {
    let mut cargo = workspace.cargo();
    cargo.args(arguments.split(' ')).stderr(Stdio::inherit());
    let output = cargo.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo {arguments} failed");
    Ok(String::from_utf8(output.stdout)?)
}
