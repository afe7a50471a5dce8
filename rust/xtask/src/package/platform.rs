//! The platforms that a zip can serve, and how the libraries of each are built.

use std::env::{self, consts};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use fat_macho::FatWriter;

use crate::process;
use crate::workspace::Workspace;

/// The oldest C library that a Linux build needs: that of Debian 10 and of Godot's own releases.
const GLIBC: &str = "2.28";
/// The oldest systems that Godot runs on.
const ANDROID_API: &str = "24";
const IOS: &str = "14.0";
const MACOS: [(&str, &str); 2] = [
    ("x86_64-apple-darwin", "10.13"),
    ("aarch64-apple-darwin", "11.0"),
];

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
        let mut cargo = workspace.cargo();
        let (target, file) = match self {
            Self::Linux => (
                for_linux(&mut cargo, workspace, "x86_64-unknown-linux-gnu")?,
                "libcrushform.so",
            ),
            Self::LinuxArm64 => (
                for_linux(&mut cargo, workspace, "aarch64-unknown-linux-gnu")?,
                "libcrushform.so",
            ),
            Self::Windows => (for_windows(&mut cargo), "crushform.dll"),
            Self::Macos => return build_for_macos(workspace, release),
            Self::Android => (for_android(&mut cargo), "libcrushform.so"),
            Self::Ios => (for_ios(&mut cargo), "libcrushform.dylib"),
            Self::Web => (for_web(&mut cargo, false)?, "crushform.wasm"),
            Self::WebWithThreads => (for_web(&mut cargo, true)?, "crushform.wasm"),
        };
        Ok(run(cargo, workspace, target, release)?.join(file))
    }
}

/// Runs a build that has been set up for `target`, and returns the folder that it fills.
fn run(mut cargo: Command, workspace: &Workspace, target: &str, release: bool) -> Result<PathBuf> {
    cargo.args(["--locked", "--package", "crushform-godot"]);
    process::run(cargo.args(release.then_some("--release")))
        .with_context(|| format!("cannot build for {target}: docs/platforms.md lists its tools"))?;
    let profile = if release { "release" } else { "debug" };
    Ok(workspace.target.join(target).join(profile))
}

/// Each processor has a build of its own, as Zig takes one minimum version of macOS at a time.
fn build_for_macos(workspace: &Workspace, release: bool) -> Result<PathBuf> {
    let mut universal = FatWriter::new();
    for (target, version) in MACOS {
        let mut cargo = workspace.cargo();
        with_zig(&mut cargo, workspace)?.args(["--target", target]);
        cargo.env("MACOSX_DEPLOYMENT_TARGET", version);
        let built = run(cargo, workspace, target, release)?.join("libcrushform.dylib");
        universal.add(fs::read(built)?)?;
    }
    let library = workspace.target.join("libcrushform.universal.dylib");
    universal.write_to_file(&library)?;
    Ok(library)
}

// Each of these sets a build up, and returns its target.

fn for_linux<'a>(cargo: &mut Command, workspace: &Workspace, target: &'a str) -> Result<&'a str> {
    with_zig(cargo, workspace)?.args(["--target", &format!("{target}.{GLIBC}")]);
    Ok(target)
}

fn for_windows(cargo: &mut Command) -> &'static str {
    let target = if cfg!(windows) {
        "x86_64-pc-windows-msvc"
    } else {
        "x86_64-pc-windows-gnu"
    };
    // Players then need no Visual C++ runtime.
    cargo.args(["build", "--target", target]).env(
        "CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS",
        "-C target-feature=+crt-static",
    );
    target
}

fn for_android(cargo: &mut Command) -> &'static str {
    let target = "aarch64-linux-android";
    cargo.args(["ndk", "--platform", ANDROID_API]);
    cargo.args(["--target", target, "build"]);
    target
}

fn for_ios(cargo: &mut Command) -> &'static str {
    let target = "aarch64-apple-ios";
    cargo.args(["build", "--target", target]);
    cargo.env("IPHONEOS_DEPLOYMENT_TARGET", IOS);
    // Godot's export gives the library a longer name, for which it must have room.
    cargo.env(
        "CARGO_TARGET_AARCH64_APPLE_IOS_RUSTFLAGS",
        "-Clink-arg=-Wl,-headerpad_max_install_names",
    );
    target
}

/// The standard library must be built with the same flags, which stable Rust does only under
/// `RUSTC_BOOTSTRAP`.
fn for_web(cargo: &mut Command, threads: bool) -> Result<&'static str> {
    which::which("emcc")
        .context("a web library is linked by Emscripten, whose emcc is not on PATH")?;
    let target = "wasm32-unknown-emscripten";
    cargo.args(["build", "-Zbuild-std=std,panic_abort", "--target", target]);
    cargo.arg("--features=godot/experimental-wasm");
    cargo.env("RUSTC_BOOTSTRAP", "1");
    if threads {
        cargo.env("RUSTFLAGS", format!("{WEB_FLAGS} {WEB_THREAD_FLAGS}"));
        // This leaves out Binaryen's optimizer, which stalls on the function of several megabytes
        // in which gdext looks up the whole engine. Rust has already optimized the code.
        cargo.env("EMCC_CFLAGS", "-O1");
    } else {
        cargo.env("RUSTFLAGS", WEB_FLAGS).args(WITHOUT_THREADS);
    }
    Ok(target)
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
