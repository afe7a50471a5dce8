//! `cargo xtask bench`: each measure of benchmarks/ in a Godot of its own, on a release build.

mod call;
mod row;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::godot::screen::{self, Screen};
use crate::godot::{Godot, log};
use crate::project::Project;
use crate::test::{Physics, Renderer, Setting, chosen};
use crate::workspace::{Workspace, folder_from_variable};
use crate::{build, process};
use row::Row;

const LIMIT: Duration = Duration::from_secs(900);
/// A script that has failed may never get as far as quitting.
const LIMIT_AFTER_ERROR: Duration = Duration::from_secs(2);
/// The first hit must find no shader that an earlier run compiled.
const NO_SHADER_CACHE: &str = "[rendering]
shader_compiler/shader_cache/enabled=false
rendering_device/pipeline_cache/enable=false
";

#[derive(Clone, Copy, PartialEq)]
enum Needs {
    /// A headless Godot uploads nothing.
    Renderer,
    Physics,
}

const MEASURES: [(&str, Needs); 16] = [
    ("hit", Needs::Renderer),
    ("hit_vertices", Needs::Renderer),
    ("hit_thousandth", Needs::Renderer),
    ("crash", Needs::Renderer),
    ("zones", Needs::Renderer),
    ("driving", Needs::Physics),
    ("pile_up", Needs::Physics),
    ("pulse", Needs::Physics),
    ("parked", Needs::Physics),
    ("sleeping", Needs::Physics),
    ("thousand", Needs::Physics),
    ("drawing", Needs::Renderer),
    ("first_hit", Needs::Renderer),
    ("spawn", Needs::Renderer),
    ("parts", Needs::Renderer),
    ("memory", Needs::Renderer),
];

#[derive(Args)]
pub struct Options {
    /// Run only the measure of this name, or else those whose name contains it
    filter: Option<String>,
    /// Draw with these renderers
    #[arg(long, short, value_delimiter = ',', default_value = "gl_compatibility")]
    renderer: Vec<Renderer>,
    /// Run the cars on these engines only
    #[arg(long, short, value_delimiter = ',')]
    physics: Vec<Physics>,
    /// Also time the apply_impact call on car_concept against this library of an earlier release
    #[arg(long, value_name = "LIBRARY")]
    against: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let measures = matching(options.filter.as_deref().unwrap_or(""))?;
    let cars = folder_from_variable("CRUSHFORM_CARS")?;
    let godot = Godot::find(workspace)?;
    build::run(workspace, true)?;
    let mut project = Project::of_demo(workspace, "bench")?;
    project.add(&workspace.root.join("benchmarks"), "benchmarks")?;
    eprint!("{}", project.prepare(&godot)?);
    let screen = Screen::open()?;

    println!("\n{}", Row::heading());
    let mut verdicts = Vec::new();
    if let Some(earlier) = &options.against {
        let cars = cars.as_ref().context("--against needs $CRUSHFORM_CARS")?;
        let (ours, _) = build::library(workspace, true)?;
        let model = cars.join("car_concept/car_concept.gltf");
        let row = call::race(&godot, &project, &model, [&ours, earlier])?;
        println!("{row}");
        verdicts.extend(row.is_met());
    }
    for (name, needs) in measures {
        let settings: Vec<Setting> = match (needs, &screen) {
            (Needs::Physics, _) => (chosen(&options.physics).into_iter())
                .map(Setting::Physics)
                .collect(),
            (Needs::Renderer, Some(screen)) => (options.renderer.iter())
                .map(|&renderer| Setting::Render(renderer, screen))
                .collect(),
            (Needs::Renderer, None) => {
                println!("{name}: skipped, as {}", screen::HOW_TO_GET_ONE);
                continue;
            }
        };
        for setting in settings {
            project.override_settings(&[setting.overrides(), NO_SHADER_CACHE].concat())?;
            let mut command = godot.command(&project.folder);
            command.envs(cars.iter().map(|cars| ("CRUSHFORM_CARS", cars)));
            verdicts.extend(measure(command, name, setting)?);
        }
    }
    let met = verdicts.iter().filter(|is_met| **is_met).count();
    println!("\n{met} of {} targets met", verdicts.len());
    Ok(())
}

fn matching(filter: &str) -> Result<Vec<(&'static str, Needs)>> {
    let names = MEASURES.map(|(name, _)| name);
    let is_name = names.contains(&filter);
    let mut measures = MEASURES.to_vec();
    measures.retain(|(name, _)| *name == filter || !is_name && name.contains(filter));
    ensure!(
        !measures.is_empty(),
        "no measure matches {filter:?}; they are {}",
        names.join(", ")
    );
    Ok(measures)
}

/// Prints each row as it comes, and returns whether each target was met.
fn measure(mut command: Command, name: &str, setting: Setting) -> Result<Vec<bool>> {
    if let Setting::Render(_, screen) = setting {
        screen.attach(&mut command);
        command
            .args(["--rendering-method", setting.name()])
            .args(["--resolution", "64x64", "--disable-vsync"])
            .env("MESA_SHADER_CACHE_DISABLE", "true");
    } else {
        command.arg("--headless");
    }
    command.args(["--fixed-fps", "60", "--script", "res://benchmarks/run.gd"]);
    command.args(["--", name]);
    println!("== {name}, {}", setting.name());
    let (mut verdicts, mut output) = (Vec::new(), String::new());
    let ending = process::watch(command, LIMIT, |line| {
        if let Some(row) = Row::parse(line) {
            println!("{row}");
            verdicts.extend(row.is_met());
        } else if let Some(reason) = line.strip_prefix("SKIPPED\t") {
            println!("Skipped in part: {reason}");
        }
        let is_first_failure =
            line.starts_with("SCRIPT ERROR:") && !output.contains("SCRIPT ERROR:");
        output.extend([line, "\n"]);
        is_first_failure.then_some(LIMIT_AFTER_ERROR)
    })?;
    let complaints = log::complaints(&output);
    ensure!(
        ending.success() && complaints.is_empty(),
        "{name} failed: Godot {ending}\n{complaints}"
    );
    Ok(verdicts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_takes_a_whole_name_before_a_part_of_one() {
        assert_eq!(matching("hit").unwrap().len(), 1);
        assert_eq!(matching("hit_").unwrap().len(), 2);
        let error = matching("nothing").err().unwrap().to_string();
        assert!(error.contains("pile_up"), "{error}");
    }
}
