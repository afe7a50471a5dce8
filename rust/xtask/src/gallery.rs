//! `cargo xtask gallery`: crashes any model in the standard tests, and draws the wrecks.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use crate::build;
use crate::demo::{self, path_argument};
use crate::godot::Godot;
use crate::godot::screen::{self, Screen};
use crate::project::Project;
use crate::workspace::Workspace;

/// What the script takes in place of a model's file.
const SEDAN: &str = "sedan";

#[derive(Args)]
pub struct Options {
    /// Write a PNG sheet for each car in this folder, named after its file
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A .gltf or .glb in place of the sedan. Repeat it for more cars
    #[arg(long, value_name = "FILE")]
    car: Vec<PathBuf>,
    /// Show only these wrecks, at any speed in km/h, such as wall_57,side_pole_40,strip
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// The width of each picture, in pixels
    #[arg(long, default_value_t = 480, value_parser = value_parser!(u16).range(64..=2560))]
    width: u16,
    #[arg(
        long,
        default_value = "gl_compatibility",
        value_parser = ["gl_compatibility", "mobile", "forward_plus"]
    )]
    renderer: String,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let sheets = sheets(options)?;
    fs::create_dir_all(&options.out)
        .with_context(|| format!("--out: cannot make the folder {}", options.out.display()))?;
    let why_not = || format!("cannot take pictures: {}", screen::HOW_TO_GET_ONE);
    let screen = Screen::open()?.with_context(why_not)?;
    let godot = Godot::find(workspace)?;
    build::run(workspace, false)?;
    let project = Project::of_demo(workspace, "gallery")?;
    let complaints = project.prepare(&godot)?;
    ensure!(complaints.is_empty(), "{complaints}");

    for (car, sheet) in sheets {
        let mut command = godot.command(&project.folder);
        screen.attach(&mut command);
        command
            .env("GALLIVM_PERF", "nopt")
            .args([
                "--rendering-method",
                &options.renderer,
                "--resolution",
                "64x64",
            ])
            .args([
                "--fixed-fps",
                "60",
                "--script",
                "res://gallery/run.gd",
                "--",
            ])
            .args([sheet, options.width.to_string().into(), car.clone()])
            .args(&options.only);
        demo::watch(command).with_context(|| format!("the gallery of {} failed", car.display()))?;
    }
    Ok(())
}

/// Each car and the file of its sheet, as the script takes them.
fn sheets(options: &Options) -> Result<Vec<(OsString, OsString)>> {
    let sheet = |name: &OsStr| path_argument("", &options.out.join(name).with_extension("png"));
    if options.car.is_empty() {
        return Ok(vec![(SEDAN.into(), sheet(SEDAN.as_ref())?)]);
    }
    let mut sheets: Vec<(OsString, OsString)> = Vec::new();
    for car in &options.car {
        ensure!(car.is_file(), "--car: {} is not a file", car.display());
        let sheet = sheet(car.file_name().unwrap_or_default())?;
        ensure!(
            sheets.iter().all(|(_, taken)| *taken != sheet),
            "--car: two cars would share {}. Give each its own --out",
            sheet.display()
        );
        sheets.push((path_argument("", car)?, sheet));
    }
    Ok(sheets)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_car_gets_a_sheet_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let sheets_of = |cars: &[&str]| {
            sheets(&Options {
                out: folder.path().into(),
                car: cars.iter().map(|car| folder.path().join(car)).collect(),
                only: Vec::new(),
                width: 480,
                renderer: String::new(),
            })
        };
        for car in ["van.2.glb", "bus.glb", "bus.gltf"] {
            fs::write(folder.path().join(car), "").unwrap();
        }
        assert_eq!(
            sheets_of(&[]).unwrap()[0].1,
            folder.path().join("sedan.png")
        );
        let two = sheets_of(&["van.2.glb", "bus.glb"]).unwrap();
        assert_eq!(two[0].1, folder.path().join("van.2.png"));
        assert_eq!(two[1].0, folder.path().join("bus.glb"));
        let error = |cars| sheets_of(cars).unwrap_err().to_string();
        assert!(error(&["bus.glb", "bus.gltf"]).contains("two cars would share"));
        assert!(error(&["tram.glb"]).ends_with("tram.glb is not a file"));
    }
}
