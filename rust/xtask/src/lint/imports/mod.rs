//! Keeps the crates free of import circles, and the extension's folders in their layers.
//!
//! A file imports from another if it names an item that is defined there. `mod x;`, a `pub use` and
//! test code import nothing. Method calls are not followed, because that needs the types.

mod circles;
mod resolve;
mod source;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::workspace::Workspace;
use circles::Import;
use source::Crate;

/// Each top-level module, with the others that it may import.
type Layers<'a> = &'a [(&'a str, &'a [&'a str])];

const ANY: &[&str] = &["*"];
/// The layers of `crushform-godot`. `lib` stands for `lib.rs`.
const LAYERS: Layers = &[
    ("engine", &[]),
    ("settings", &["engine"]),
    ("model", &["engine"]),
    ("physics", &["engine", "settings", "model"]),
    ("render", &["engine", "settings", "model"]),
    ("net", &["engine"]),
    ("effects", &["engine", "model"]),
    (
        "world",
        &["engine", "settings", "model", "physics", "render", "net"],
    ),
    ("nodes", &["engine", "settings", "world", "effects"]),
    ("tools", ANY),
    ("lib", ANY),
];

pub fn check(workspace: &Workspace) -> Result<()> {
    let mut count = 0;
    for (name, layers) in [("crushform-core", None), ("crushform-godot", Some(LAYERS))] {
        let faults = faults(&workspace.root.join("rust").join(name).join("src"), layers)?;
        for fault in &faults {
            println!("{name}: {fault}");
        }
        if faults.is_empty() {
            println!("{name}: the imports are in order");
        }
        count += faults.len();
    }
    ensure!(count == 0, "faults in the imports: {count}");
    Ok(())
}

/// What is wrong with the crate whose `lib.rs` is in `folder`.
fn faults(folder: &Path, layers: Option<Layers>) -> Result<Vec<String>> {
    let source = Crate::read(folder)?;
    let imports = imports(&source);
    let mut faults = circles::describe(&imports, "files", |file| file);
    faults.extend(circles::describe(&imports, "top-level modules", top_level));
    faults.extend(layers.iter().flat_map(|l| against_layers(&source, l)));
    Ok(faults)
}

/// `a` for both `a.rs` and `a/b.rs`.
fn top_level(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap_or(file)
}

fn imports(source: &Crate) -> BTreeSet<Import<'_>> {
    let mut imports = BTreeSet::new();
    for (id, module) in source.modules.iter().enumerate() {
        for path in &module.paths {
            for (home, item) in resolve::items(source, id, path) {
                imports.insert(Import {
                    file: &module.file,
                    from: &source.modules[home].file,
                    item,
                });
            }
        }
    }
    imports
}

/// A path counts by the folder that it is written through, so a layer can pass on the items of one
/// that it may import. It cannot pass on any others.
fn against_layers(source: &Crate, layers: Layers) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    for (id, module) in source.modules.iter().enumerate() {
        let (file, own) = (&module.file, top_level(&module.file));
        let Some(&(_, allowed)) = layers.iter().find(|layer| layer.0 == own) else {
            faults.insert(format!(
                "`{own}` is in no layer: move it into one, or add it to LAYERS in xtask"
            ));
            continue;
        };
        let bound = module.aliases.iter().map(|alias| &alias.1);
        for path in bound.chain(&module.globs).chain(&module.paths) {
            for entered in resolve::written_through(source, id, path) {
                let other = top_level(&source.modules[entered].file);
                if other != own && allowed != ANY && !allowed.contains(&other) {
                    let path = path.join("::");
                    faults.insert(format!(
                        "{file} imports {path}, but `{own}` may not import `{other}`"
                    ));
                }
            }
        }
    }
    faults
}
