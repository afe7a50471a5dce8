//! The package tier: the zip, used as a game's author would use it, outside the checkout.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use zip::{CompressionMethod, ZipArchive};

use super::tally::Tally;
use crate::files;
use crate::godot::screen::{self, Screen};
use crate::godot::{Godot, log};
use crate::package::Package;
use crate::workspace::Workspace;

const LIMIT: Duration = Duration::from_secs(240);
const IN_PROJECT: &str = "package::a_gltf_car_dents_with_the_plugin_never_enabled";
const WARNS: &str = "package::an_export_that_lacks_the_default_profile_warns";
/// Each export's name, the option that makes it, and the rest of its preset.
const EXPORTS: [(&str, &str, &str); 4] = [
    ("debug", "--export-debug", "export_filter=\"all_resources\""),
    (
        "release",
        "--export-release",
        "export_filter=\"all_resources\"",
    ),
    ("selected_scenes", "--export-debug", SELECTED_SCENES),
    (
        SERVER,
        "--export-release",
        "export_filter=\"customized\"\ndedicated_server=true\ncustomized_files={\"res://\": \"strip\"}",
    ),
];
const SELECTED_SCENES: &str =
    "export_filter=\"scenes\"\nexport_files=PackedStringArray(\"res://main.tscn\")";
const SERVER: &str = "dedicated_server";
/// Files that the zip must hold, and something that each must say.
const CONTENTS: [(&str, &str); 8] = [
    ("README.md", "CrushformDeformer"),
    ("docs/quick-start.md", "CrushformDeformer"),
    ("LICENSE", "MIT License"),
    ("THIRD_PARTY.txt", "godot-core (MPL-2.0)"),
    ("THIRD_PARTY.txt", "Permission is hereby granted"),
    ("shaders/deform/uniforms.gdshaderinc", "uniform"),
    ("icons/deformer.svg", "<svg"),
    ("plugin.cfg", "editor/plugin.gd"),
];

/// Tests `zip`, or else one made of the debug library.
pub fn run(
    workspace: &Workspace,
    zip: Option<&Path>,
    filter: &str,
    tally: &mut Tally,
) -> Result<()> {
    let name_of = |export: &str| format!("package::it_dents_in_the_{export}_export");
    let mut exports = EXPORTS.to_vec();
    exports.retain(|export| name_of(export.0).contains(filter));
    let [in_project, warns] = [IN_PROJECT, WARNS].map(|name| name.contains(filter));
    let export_count = exports.len() + usize::from(warns);
    if export_count == 0 && !in_project {
        return Ok(());
    }
    let Some(screen) = Screen::open()? else {
        let why = format!("The package tests did not run: {}.", screen::HOW_TO_GET_ONE);
        tally.skip(export_count + usize::from(in_project), &why);
        return Ok(());
    };
    println!("\n== package");
    let (godot, folder) = (Godot::find(workspace)?, tempfile::tempdir()?);
    let project = folder.path().join("my game");
    unpack(workspace, zip, &project)?;
    make_game(workspace, &godot, &project)?;
    if in_project {
        let played = play(godot.command(&project), Some(&screen), true);
        tally.count(IN_PROJECT, played);
    }
    let Some(templates) = godot.templates().filter(|_| OS == "linux") else {
        let why = "The exports are tested on Linux, with the templates of Debian's Godot or those \
                   in $GODOT_TEMPLATES.";
        tally.skip(export_count, why);
        return Ok(());
    };
    for (name, option, preset) in exports {
        let game = folder.path().join(name).join("game");
        let played = export(
            &godot,
            &project,
            option,
            &presets(preset, &templates),
            &game,
        )
        .and_then(|()| {
            let screen = Some(&screen).filter(|_| name != SERVER);
            play(Command::new(&game), screen, option == "--export-debug")
        });
        tally.count(&name_of(name), played);
    }
    if warns {
        tally.count(WARNS, check_warning(&godot, &project, &templates));
    }
    Ok(())
}

fn check_warning(godot: &Godot, project: &Path, templates: &[PathBuf; 2]) -> Result<()> {
    let (settings, pack) = (project.join("project.godot"), project.with_extension("pck"));
    let default = "[crushform]\ndefault_profile=\"res://addons/crushform/profiles/derby.tres\"\n";
    files::write(&settings, files::read(&settings)? + default)?;
    let presets = presets(SELECTED_SCENES, templates);
    let exported = export(godot, project, "--export-pack", &presets, &pack);
    let log = exported.err().context("Godot logged nothing")?.to_string();
    ensure!(
        log.contains("derby.tres, which this export leaves out"),
        log
    );
    Ok(())
}

fn unpack(workspace: &Workspace, zip: Option<&Path>, project: &Path) -> Result<()> {
    let bytes = match zip {
        Some(zip) => fs::read(zip).with_context(|| format!("cannot read {}", zip.display()))?,
        None => {
            let mut package = Package::without_libraries(workspace)?;
            package.build_library(workspace, false)?;
            package.zipped(CompressionMethod::Stored)?
        }
    };
    ZipArchive::new(Cursor::new(bytes))?.extract(project)?;
    for (file, text) in CONTENTS {
        let contents = files::read(&project.join("addons/crushform").join(file))?;
        ensure!(contents.contains(text), "the zip's {file} lacks {text:?}");
    }
    Ok(())
}

fn make_game(workspace: &Workspace, godot: &Godot, project: &Path) -> Result<()> {
    let source = workspace.root.join("tests/package");
    for file in files::list(&source)? {
        if file != Path::new(".gdignore") {
            files::copy(&source.join(&file), &project.join(file))?;
        }
    }
    let mut modeller = godot.command(project);
    modeller.args(["--headless", "--script", "make_car.gd"]);
    log::run_cleanly(modeller, LIMIT)?;
    // Godot comes upon the extension during this import, as it does on a game's build server.
    let complaints = godot.import(project)?;
    ensure!(complaints.is_empty(), "importing the zip:\n{complaints}");
    Ok(())
}

fn presets(preset: &str, [debug, release]: &[PathBuf; 2]) -> String {
    let architecture = ARCH.replace("aarch64", "arm64");
    format!(
        "[preset.0]\nname=\"Game\"\nplatform=\"Linux\"\nrunnable=true\n\
         include_filter=\"\"\nexclude_filter=\"\"\n{preset}\n\
         [preset.0.options]\nbinary_format/architecture=\"{architecture}\"\n\
         custom_template/debug={debug:?}\ncustom_template/release={release:?}\n"
    )
}

fn export(godot: &Godot, project: &Path, option: &str, presets: &str, game: &Path) -> Result<()> {
    files::write(&project.join("export_presets.cfg"), presets)?;
    fs::create_dir_all(game.with_file_name(""))?;
    let mut editor = godot.editor(project)?;
    editor.args(["--headless", option, "Game"]).arg(game);
    log::run_cleanly(editor, LIMIT).map(drop)
}

/// The game, tests/package/main.gd, logs an error for anything that is not as its arguments say.
fn play(mut game: Command, screen: Option<&Screen>, is_debug: bool) -> Result<()> {
    game.env("GODOT_SILENCE_ROOT_WARNING", "1");
    game.env("GALLIVM_PERF", "nopt");
    if let Some(screen) = screen {
        screen.attach(&mut game);
    }
    game.args(["--fixed-fps", "60", "--"])
        .args(is_debug.then_some("debug"))
        .args(screen.is_none().then_some("server"));
    let output = log::run_cleanly(game, LIMIT)?;
    let verdict = output.lines().find(|line| line.starts_with("Dented"));
    println!("        {}", verdict.context("the game gave no verdict")?);
    Ok(())
}
