//! One start of Godot on a list of tests.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::judge::{Judge, Verdict};
use super::suite::Test;
use super::tally::{Tally, print_indented};
use crate::files;
use crate::godot::Godot;
use crate::godot::screen::Screen;
use crate::process::{self, Ending};
use crate::project::Project;
use crate::workspace::{Workspace, folder_from_variable, variable};

/// From launch to the first frames.
const START_LIMIT: Duration = Duration::from_secs(40);
/// For one test, or for what lies between two.
const TEST_LIMIT: Duration = Duration::from_secs(240);
/// The same under `$CRUSHFORM_THOROUGH`, when a soak is one test.
const SOAK_LIMIT: Duration = Duration::from_secs(3600);
/// The Mobile renderer hangs at about one start in six under software Vulkan.
const ATTEMPTS: u32 = 4;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Renderer {
    GlCompatibility,
    Mobile,
    ForwardPlus,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Physics {
    Godot,
    Jolt,
}

#[derive(Clone, Copy)]
pub enum Setting<'a> {
    Headless,
    Network,
    Editor,
    Physics(Physics),
    /// With physics on a thread of its own.
    Threaded(Physics),
    /// With the library that uses no threads.
    NoThreads,
    Render(Renderer, &'a Screen),
}

impl Setting<'_> {
    /// As tests/runner/report.gd names it in the `ready` record.
    fn record(self) -> &'static str {
        match self {
            Self::Network => Self::Headless.name(),
            Self::Threaded(engine) => Self::Physics(engine).name(),
            Self::NoThreads => Self::Physics(Physics::Godot).name(),
            _ => self.name(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Headless => "headless",
            Self::Network => "network",
            Self::Editor => "editor",
            Self::NoThreads => "no-threads",
            Self::Physics(Physics::Godot) => "GodotPhysics",
            Self::Physics(Physics::Jolt) => "JoltPhysics",
            Self::Threaded(Physics::Godot) => "GodotPhysics, threaded",
            Self::Threaded(Physics::Jolt) => "JoltPhysics, threaded",
            Self::Render(Renderer::GlCompatibility, _) => "gl_compatibility",
            Self::Render(Renderer::Mobile, _) => "mobile",
            Self::Render(Renderer::ForwardPlus, _) => "forward_plus",
        }
    }

    pub fn overrides(self) -> &'static str {
        match self {
            Self::Physics(Physics::Godot) | Self::NoThreads => {
                "[physics]\n3d/physics_engine=\"GodotPhysics3D\"\n"
            }
            Self::Physics(Physics::Jolt) => "[physics]\n3d/physics_engine=\"Jolt Physics\"\n",
            Self::Threaded(Physics::Godot) => {
                "[physics]\n3d/physics_engine=\"GodotPhysics3D\"\n3d/run_on_separate_thread=true\n"
            }
            Self::Threaded(Physics::Jolt) => {
                "[physics]\n3d/physics_engine=\"Jolt Physics\"\n3d/run_on_separate_thread=true\n"
            }
            // With few workers, Mobile's pipeline tasks can all wait for a shader queued behind them.
            Self::Render(Renderer::Mobile, _) => "[threading]\nworker_pool/max_threads=64\n",
            // Programs cached under other driver settings load with a warning.
            Self::Render(Renderer::GlCompatibility, _) => {
                "[rendering]\nshader_compiler/shader_cache/enabled=false\n"
            }
            Self::Headless | Self::Network | Self::Editor | Self::Render(..) => "",
        }
    }
}

pub struct Launcher {
    godot: Godot,
    project: Project,
    real_gut: bool,
}

impl Launcher {
    /// `name` is that of the project's folder.
    pub fn prepare(
        workspace: &Workspace,
        name: &str,
        cars: Option<&Path>,
        tally: &mut Tally,
    ) -> Result<Self> {
        let godot = Godot::find(workspace)?;
        let gut = real_gut()?;
        let prefix = if gut.is_some() { "gut_" } else { "" };
        let mut project = Project::of_demo(workspace, &format!("{prefix}{name}"))?;
        project.add(&workspace.root.join("tests"), "tests")?;
        project.leave_out("tests/package");
        project.add_manual(workspace)?;
        choose_framework(&mut project, gut.as_deref())?;
        if let Some(cars) = cars {
            project.add(cars, "cars")?;
        }
        let complaints = project.prepare(&godot)?;
        if !complaints.is_empty() {
            tally.fail("importing the test project", &complaints);
        }
        Ok(Self {
            godot,
            project,
            real_gut: gut.is_some(),
        })
    }

    /// A project of its own, as tests change its settings and save scenes in it. The editor imports
    /// it on starting, and what it logs then is judged with the rest.
    pub fn prepare_editor(workspace: &Workspace) -> Result<Self> {
        let godot = Godot::find(workspace)?;
        let gut = real_gut()?;
        let name = if gut.is_some() {
            "gut_editor"
        } else {
            "editor"
        };
        let mut project = Project::of_addon(workspace, name)?;
        for folder in ["tests/editor", "tests/runner", "tests/stand_in"] {
            project.add(&workspace.root.join(folder), folder)?;
        }
        choose_framework(&mut project, gut.as_deref())?;
        project.prepare_for_editor("tests/runner/editor")?;
        godot.cache_help()?;
        Ok(Self {
            godot,
            project,
            real_gut: gut.is_some(),
        })
    }

    /// Changes a file of the project's addon, until the project is next prepared.
    pub fn replace_in_addon(&self, place: &Path, source: &Path) -> Result<()> {
        let addon = self.project.folder.join("addons/crushform");
        files::copy(source, &addon.join(place)).map(drop)
    }

    pub fn framework(&self) -> &'static str {
        if self.real_gut { "GUT" } else { "the stand-in" }
    }

    /// Runs the tests, printing and counting each verdict as it comes.
    pub fn run(&self, tests: &[Test], setting: Setting, tally: &mut Tally) -> Result<()> {
        if tests.is_empty() {
            return Ok(());
        }
        println!("\n== {}, under {}", setting.name(), self.framework());
        let log = self.judge(tests, setting, |verdict| {
            let name = format!("{} [{}]", verdict.name, setting.name());
            if verdict.faults.is_empty() {
                tally.pass(&name);
            } else {
                tally.fail(&name, &verdict.faults.join("\n"));
            }
            print_indented(&verdict.output);
        })?;
        self.project.return_uids()?;
        let extension = format!("{}.log", setting.name());
        files::write(&self.project.folder.with_extension(extension), log).map(drop)
    }

    /// Runs the tests, and returns Godot's log.
    pub fn judge(
        &self,
        tests: &[Test],
        setting: Setting,
        mut on_verdict: impl FnMut(Verdict),
    ) -> Result<String> {
        self.project.override_settings(setting.overrides())?;
        let test_limit = variable("CRUSHFORM_THOROUGH").map_or(TEST_LIMIT, |_| SOAK_LIMIT);
        let (judge, ending, log) = watch_with_retries(
            || {
                Ok((
                    self.command(tests, setting)?,
                    Judge::new(tests, setting.record()),
                ))
            },
            [START_LIMIT, test_limit],
            &mut on_verdict,
        )?;
        judge.finish(ending).into_iter().for_each(on_verdict);
        Ok(log)
    }

    fn command(&self, tests: &[Test], setting: Setting) -> Result<Command> {
        let plan: String = tests.iter().map(|test| test.id() + "\n").collect();
        files::write(&self.project.folder.join(".godot/test_plan"), plan)?;
        if let Setting::Editor = setting {
            let mut editor = self.godot.editor(&self.project.folder)?;
            editor.args(["--fixed-fps", "60", "--headless"]);
            return Ok(editor);
        }
        let mut command = self.godot.command(&self.project.folder);
        command.args(["--fixed-fps", "60"]);
        if let Setting::Render(_, screen) = setting {
            screen.attach(&mut command);
            // Software renderers spend most of a test optimising shaders that then draw a few frames.
            command.env("GALLIVM_PERF", "nopt");
            command.args([
                "--rendering-method",
                setting.name(),
                "--resolution",
                "640x360",
                "--disable-vsync",
            ]);
        } else {
            command.arg("--headless");
        }
        if self.real_gut {
            let mut scripts: Vec<_> = tests
                .iter()
                .map(|test| format!("-gtest=res://{}", test.file))
                .collect();
            scripts.dedup();
            command
                .args(["--script", "res://addons/gut/gut_cmdln.gd"])
                .args(scripts);
            command.args([
                "-gpre_run_script=res://tests/runner/gut/hook.gd",
                "-gexit",
                "-glog=0",
            ]);
            command.args(["-gdisable_colors", "-gopacity=0"]);
        } else {
            command.args(["--script", "res://tests/stand_in/run.gd"]);
        }
        Ok(command)
    }
}

/// The folder that `$GUT_DIR` names.
fn real_gut() -> Result<Option<PathBuf>> {
    let gut = folder_from_variable("GUT_DIR")?;
    if let Some(gut) = &gut {
        ensure!(
            gut.join("gut_cmdln.gd").exists(),
            "$GUT_DIR must name GUT's addons/gut folder, but {} holds no gut_cmdln.gd",
            gut.display()
        );
    }
    Ok(gut)
}

/// Leaves the project with one class named `GutTest`: GUT's, or else the stand-in's.
fn choose_framework(project: &mut Project, gut: Option<&Path>) -> Result<()> {
    if let Some(gut) = gut {
        project.add(gut, "addons/gut")?;
        project.leave_out("tests/stand_in");
    } else {
        project.leave_out("tests/runner/gut");
    }
    Ok(())
}

/// Watches a launch to its end, and starts it again if it hangs before any test has begun.
fn watch_with_retries(
    launch: impl Fn() -> Result<(Command, Judge)>,
    [start_limit, test_limit]: [Duration; 2],
    mut on_verdict: impl FnMut(Verdict),
) -> Result<(Judge, Ending, String)> {
    let mut attempt = 1;
    loop {
        let (command, mut judge) = launch()?;
        let mut log = String::new();
        let ending = process::watch(command, start_limit, |line| {
            log.extend([line, "\n"]);
            judge.read(line).map(&mut on_verdict);
            Judge::is_record(line).then_some(test_limit)
        })?;
        if judge.any_began || attempt == ATTEMPTS || matches!(ending, Ending::Exited(_)) {
            return Ok((judge, ending, log));
        }
        attempt += 1;
        println!(
            "Godot {ending}, before any test began. Starting it again ({attempt} of {ATTEMPTS})."
        );
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// How many launches are made when each runs this script.
    fn launches(script: &str, start_limit: Duration) -> u32 {
        let count = Cell::new(0);
        let launch = || {
            count.set(count.get() + 1);
            let mut command = Command::new("sh");
            command.args(["-c", script]);
            Ok((command, Judge::new(&[], "mobile")))
        };
        watch_with_retries(launch, [start_limit, Duration::ZERO], drop).unwrap();
        count.get()
    }

    #[test]
    fn only_a_hang_before_any_test_is_tried_again() {
        assert_eq!(launches("exec sleep 60", Duration::ZERO), ATTEMPTS);
        assert_eq!(
            launches("echo @@crushform begin a; exec sleep 60", START_LIMIT),
            1
        );
        assert_eq!(launches("exit 1", START_LIMIT), 1);
    }
}
