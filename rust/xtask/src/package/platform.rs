//! The platforms that a zip can serve, and how the libraries of each are built.

use std::env::{self, consts};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use crate::process;
use crate::workspace::Workspace;

/// The oldest C library that a Linux build needs: that of Debian 10 and of Godot's own releases.
const GLIBC: &str = "2.28";
/// The oldest systems that Godot runs on. Macs with Apple processors began with macOS 11.
const ANDROID_API: &str = "24";
const IOS: &str = "14.0";
const MACOS: &str = "10.13";

/// The features of a library for a Godot that has no threads. It looks up each of the engine's
/// functions at its first use, which gdext cannot do safely where there are threads.
pub const WITHOUT_THREADS: [&str; 2] = [
    "--no-default-features",
    "--features=godot/experimental-wasm-nothreads,godot/lazy-function-tables",
];
/// Godot's web templates load side modules, and require SIMD. They cannot unwind the stack.
const WEB_FLAGS: &str = "-Clink-arg=-sSIDE_MODULE=2 -Ctarget-feature=+simd128 -Cpanic=abort \
    -Zdefault-visibility=hidden -Zlink-native-libraries=no";
const WEB_THREAD_FLAGS: &str = "-Clink-arg=-pthread -Ctarget-feature=+atomics";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Platform {
    Linux,
    LinuxArm64,
    Windows,
    /// One library for Intel and Apple processors
    Macos,
    /// 64-bit Arm. Needs the NDK and cargo-ndk
    Android,
    /// Devices, not the simulator. Needs a Mac with Xcode
    Ios,
    /// Two libraries, with and without threads. Needs Emscripten
    Web,
}

impl Platform {
    pub fn libraries(self) -> &'static [Library] {
        match self {
            Self::Linux => &[Library::Linux],
            Self::LinuxArm64 => &[Library::LinuxArm64],
            Self::Windows => &[Library::Windows],
            Self::Macos => &[Library::Macos],
            Self::Android => &[Library::Android],
            Self::Ios => &[Library::Ios],
            Self::Web => &[Library::Web, Library::WebWithThreads],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Library {
    Linux,
    LinuxArm64,
    Windows,
    Macos,
    Android,
    Ios,
    Web,
    WebWithThreads,
}

impl Library {
    pub fn host() -> Result<Self> {
        Ok(match (consts::OS, consts::ARCH) {
            ("linux", "x86_64") => Self::Linux,
            ("linux", "aarch64") => Self::LinuxArm64,
            ("windows", "x86_64") => Self::Windows,
            ("macos", _) => Self::Macos,
            (os, arch) => bail!("crushform.gdextension names no library for {os} on {arch}"),
        })
    }

    /// The name under which crushform.gdextension looks for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "libcrushform.linux.x86_64.so",
            Self::LinuxArm64 => "libcrushform.linux.arm64.so",
            Self::Windows => "crushform.windows.x86_64.dll",
            Self::Macos => "libcrushform.macos.dylib",
            Self::Android => "libcrushform.android.arm64.so",
            Self::Ios => "libcrushform.ios.arm64.dylib",
            Self::Web => "crushform.web.nothreads.wasm",
            Self::WebWithThreads => "crushform.web.threads.wasm",
        }
    }

    /// Builds it to run on other people's machines, and returns where it is until the next build.
    pub fn build(self, workspace: &Workspace, release: bool) -> Result<PathBuf> {
        let (target, file) = match self {
            Self::Linux => ("x86_64-unknown-linux-gnu", "libcrushform.so"),
            Self::LinuxArm64 => ("aarch64-unknown-linux-gnu", "libcrushform.so"),
            Self::Windows if cfg!(windows) => ("x86_64-pc-windows-msvc", "crushform.dll"),
            Self::Windows => ("x86_64-pc-windows-gnu", "crushform.dll"),
            Self::Macos => ("universal2-apple-darwin", "libcrushform.dylib"),
            Self::Android => ("aarch64-linux-android", "libcrushform.so"),
            Self::Ios => ("aarch64-apple-ios", "libcrushform.dylib"),
            Self::Web | Self::WebWithThreads => ("wasm32-unknown-emscripten", "crushform.wasm"),
        };
        let mut cargo = workspace.cargo();
        match self {
            Self::Linux | Self::LinuxArm64 => {
                with_zig(&mut cargo, workspace)?.args(["--target", &format!("{target}.{GLIBC}")])
            }
            Self::Macos => with_zig(&mut cargo, workspace)?
                .args(["--target", target])
                .env("MACOSX_DEPLOYMENT_TARGET", MACOS),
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
            // Godot's export gives the library a longer name, for which it must have room.
            Self::Ios => cargo
                .args(["build", "--target", target])
                .env("IPHONEOS_DEPLOYMENT_TARGET", IOS)
                .env(
                    "CARGO_TARGET_AARCH64_APPLE_IOS_RUSTFLAGS",
                    "-Clink-arg=-Wl,-headerpad_max_install_names",
                ),
            Self::Web => for_web(&mut cargo, target, "")?.args(WITHOUT_THREADS),
            Self::WebWithThreads => for_web(&mut cargo, target, WEB_THREAD_FLAGS)?,
        };
        cargo.args(["--locked", "--package", "crushform-godot"]);
        process::run(cargo.args(release.then_some("--release"))).with_context(|| {
            format!("cannot build for {target}: docs/platforms.md lists its tools")
        })?;
        let profile = if release { "release" } else { "debug" };
        Ok(workspace.target.join(target).join(profile).join(file))
    }
}

/// The standard library must be built with the same flags, which stable Rust does only under
/// `RUSTC_BOOTSTRAP`.
fn for_web<'a>(cargo: &'a mut Command, target: &str, flags: &str) -> Result<&'a mut Command> {
    which::which("emcc")
        .context("a web library is linked by Emscripten, whose emcc is not on PATH")?;
    Ok(cargo
        .args(["build", "-Zbuild-std=std,panic_abort", "--target", target])
        .arg("--features=godot/experimental-wasm")
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTFLAGS", format!("{WEB_FLAGS} {flags}")))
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
    fn the_extension_names_each_platforms_library_for_single_precision_and_no_other() {
        let extension = include_str!("../../../../addons/crushform/crushform.gdextension");
        let tags = [
            "linux.x86_64",
            "linux.arm64",
            "windows.x86_64",
            "macos",
            "android.arm64",
            "ios.arm64",
            "web.wasm32.nothreads",
            "web.wasm32.threads",
        ];
        let platforms = Platform::value_variants().iter();
        let libraries: Vec<_> = platforms.flat_map(|one| one.libraries()).collect();
        for (library, tag) in libraries.iter().zip(tags) {
            let entry = format!("\n{tag}.single = \"bin/{}\"", library.name());
            assert!(extension.contains(&entry), "{entry}");
        }
        assert_eq!(libraries.len(), tags.len());
        assert_eq!(extension.matches("\"bin/").count(), tags.len());
    }

    #[test]
    fn the_release_workflow_builds_every_platform() {
        let workflow = include_str!("../../../../.github/workflows/release.yml");
        for platform in Platform::value_variants() {
            let name = platform.to_possible_value().unwrap();
            let job = format!("{{ platform: {},", name.get_name());
            assert!(workflow.contains(&job), "{job}");
        }
    }
}
