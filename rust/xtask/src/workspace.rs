//! Where things are in the checkout.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub struct Workspace {
    pub root: PathBuf,
    /// The folder that holds Cargo's `debug` and `release`.
    pub target: PathBuf,
}

impl Workspace {
    pub fn locate() -> Result<Self> {
        let manifest = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        let grandparent = |path: &Path| path.ancestors().nth(2).map(Path::to_owned);
        Ok(Self {
            root: grandparent(Path::new(&manifest)).context("xtask is outside the workspace")?,
            target: grandparent(&env::current_exe()?).context("xtask is outside target/")?,
        })
    }

    pub fn addon(&self) -> PathBuf {
        self.root.join("addons").join("crushform")
    }

    pub fn demo(&self) -> PathBuf {
        self.root.join("godot_project")
    }

    /// Cargo, as if typed in the checkout. Build scripts watch the variables that `cargo run` sets
    /// for this program, so passing those on would rebuild dependencies at every turn.
    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.root);
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
                cargo.env_remove(name);
            }
        }
        cargo
    }
}

/// An environment variable, with empty counting as unset.
pub fn variable(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// The folder that an environment variable names, if it is set.
pub fn folder_from_variable(name: &str) -> Result<Option<PathBuf>> {
    let Some(folder) = variable(name).map(std::path::absolute).transpose()? else {
        return Ok(None);
    };
    ensure!(
        folder.is_dir(),
        "${name} is {}, which is not a folder",
        folder.display()
    );
    Ok(Some(folder))
}
