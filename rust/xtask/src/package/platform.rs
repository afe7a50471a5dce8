//! The platforms that a zip can serve, and how the library of each is built.

use std::env::{self, consts};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use crate::process;
use crate::workspace::Workspace;

/// The oldest C library that a Linux build needs: that of Debian 10 and of Godot's own releases.
const GLIBC: &str = "2.28";
/// The oldest Android that Godot runs on.
const ANDROID_API: &str = "24";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Platform {
    Linux,
    LinuxArm64,
    Windows,
    /// One library for Intel and Apple processors
    Macos,
    /// 64-bit Arm. Needs the NDK and cargo-ndk
    Android,
}

impl Platform {
    pub fn host() -> Result<Self> {
        Ok(match (consts::OS, consts::ARCH) {
            ("linux", "x86_64") => Self::Linux,
            ("linux", "aarch64") => Self::LinuxArm64,
            ("windows", "x86_64") => Self::Windows,
            ("macos", _) => Self::Macos,
            (os, arch) => bail!("crushform.gdextension names no library for {os} on {arch}"),
        })
    }

    /// The name under which crushform.gdextension looks for its library.
    pub fn library_name(self) -> &'static str {
        match self {
            Self::Linux => "libcrushform.linux.x86_64.so",
            Self::LinuxArm64 => "libcrushform.linux.arm64.so",
            Self::Windows => "crushform.windows.x86_64.dll",
            Self::Macos => "libcrushform.macos.dylib",
            Self::Android => "libcrushform.android.arm64.so",
        }
    }

    /// Builds a library that runs on other people's machines, and returns where it is.
    pub fn build(self, workspace: &Workspace, release: bool) -> Result<PathBuf> {
        let (target, file) = match self {
            Self::Linux => ("x86_64-unknown-linux-gnu", "libcrushform.so"),
            Self::LinuxArm64 => ("aarch64-unknown-linux-gnu", "libcrushform.so"),
            Self::Windows if cfg!(windows) => ("x86_64-pc-windows-msvc", "crushform.dll"),
            Self::Windows => ("x86_64-pc-windows-gnu", "crushform.dll"),
            Self::Macos => ("universal2-apple-darwin", "libcrushform.dylib"),
            Self::Android => ("aarch64-linux-android", "libcrushform.so"),
        };
        let mut cargo = workspace.cargo();
        match self {
            Self::Linux | Self::LinuxArm64 => {
                with_zig(&mut cargo, workspace)?.args(["--target", &format!("{target}.{GLIBC}")])
            }
            Self::Macos => with_zig(&mut cargo, workspace)?.args(["--target", target]),
            // Players then need no Visual C++ runtime.
            Self::Windows => cargo.args(["build", "--target", target]).env(
                "CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS",
                "-C target-feature=+crt-static",
            ),
            Self::Android => cargo.args([
                "ndk",
                "--platform",
                ANDROID_API,
                "--target",
                target,
                "build",
            ]),
        };
        cargo.args(["--locked", "--package", "crushform-godot"]);
        process::run(cargo.args(release.then_some("--release"))).with_context(|| {
            format!("cannot build for {target}: docs/platforms.md lists its tools")
        })?;
        let profile = if release { "release" } else { "debug" };
        Ok(workspace.target.join(target).join(profile).join(file))
    }
}

/// Makes it `cargo zigbuild`. Zig links against any glibc, and for macOS with no SDK.
fn with_zig<'a>(cargo: &'a mut Command, workspace: &Workspace) -> Result<&'a mut Command> {
    let tools = workspace.target.join("zig");
    let (python, programs) = if cfg!(windows) {
        ("python", tools.join("Scripts"))
    } else {
        ("python3", tools.join("bin"))
    };
    if !programs.join(format!("pip{}", consts::EXE_SUFFIX)).exists() {
        process::run(Command::new(python).args(["-m", "venv"]).arg(&tools))
            .context("linking for other machines takes Python 3, with its venv module")?;
    }
    let mut pip = Command::new(programs.join("pip"));
    pip.args(["install", "--quiet", "--disable-pip-version-check", "-r"]);
    process::run(pip.arg(workspace.root.join("tools/linkers.txt")))?;
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?;
    Ok(cargo.arg("zigbuild").env("PATH", path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extension_names_each_platforms_library_and_no_other() {
        let extension = include_str!("../../../../addons/crushform/crushform.gdextension");
        let tags = [
            "linux.x86_64",
            "linux.arm64",
            "windows.x86_64",
            "macos",
            "android.arm64",
        ];
        for (platform, tag) in Platform::value_variants().iter().zip(tags) {
            let entry = format!("\n{tag} = \"bin/{}\"", platform.library_name());
            assert!(extension.contains(&entry), "{entry}");
        }
        assert_eq!(
            extension.matches("\"bin/").count(),
            Platform::value_variants().len()
        );
    }
}
