//! The render tier, whose renderers are shared out among the threads that run it.

use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;

use super::chosen;
use super::launch::{Launcher, Renderer, Setting};
use super::suite::Test;
use super::tally::Tally;
use crate::godot::screen::{self, Screen};
use crate::workspace::{Workspace, variable};

/// These files draw whole models, whose shaders take minutes to compile for software Vulkan.
const WHOLE_MODELS: [&str; 2] = ["/test_gallery.gd", "/test_cars_"];
/// These files test what differs between Mobile and Forward+, which is the shaders and their limits.
const SHADERS: [&str; 5] = [
    "/test_dent_position.gd",
    "/test_drawing_less.gd",
    "/test_gpu_limits.gd",
    "/test_material_parity.gd",
    "/test_user_shaders.gd",
];
/// The quickest is first, and is taken last.
const ORDER: [Renderer; 3] = [
    Renderer::Mobile,
    Renderer::ForwardPlus,
    Renderer::GlCompatibility,
];

pub struct RenderTier<'a> {
    workspace: &'a Workspace,
    cars: Option<&'a Path>,
    tests: Vec<Test>,
    /// The renderers were asked for by name, or `$CRUSHFORM_THOROUGH` is set, so each runs every test.
    is_thorough: bool,
    left: Mutex<Vec<Renderer>>,
}

impl<'a> RenderTier<'a> {
    pub fn new(
        workspace: &'a Workspace,
        cars: Option<&'a Path>,
        tests: Vec<Test>,
        asked: &[Renderer],
    ) -> Self {
        let is_due = |it: &Renderer| !tests.is_empty() && chosen(asked).contains(it);
        Self {
            workspace,
            cars,
            is_thorough: !asked.is_empty() || variable("CRUSHFORM_THOROUGH").is_some(),
            left: Vec::from_iter(ORDER.into_iter().filter(is_due)).into(),
            tests,
        }
    }

    /// Runs one renderer after another until none is left, in the project folder of this name.
    pub fn run(&self, name: &str, tally: &mut Tally) -> Result<()> {
        let mut renderers = std::iter::from_fn(|| self.left.lock().ok()?.pop()).peekable();
        if renderers.peek().is_none() {
            return Ok(());
        }
        let Some(screen) = Screen::open()? else {
            let why = format!("The render tests did not run: {}.", screen::HOW_TO_GET_ONE);
            tally.skip(renderers.map(|it| self.tests_for(it).len()).sum(), &why);
            return Ok(());
        };
        let launcher = Launcher::prepare(self.workspace, name, self.cars, tally)?;
        renderers.try_for_each(|renderer| {
            let setting = Setting::Render(renderer, &screen);
            launcher.run(&self.tests_for(renderer), setting, tally)
        })
    }

    fn tests_for(&self, renderer: Renderer) -> Vec<Test> {
        let runs = |test: &&Test| {
            let is_among = |files: &[&str]| files.iter().any(|it| test.file.contains(it));
            match renderer {
                Renderer::ForwardPlus if !self.is_thorough => !is_among(&WHOLE_MODELS),
                Renderer::Mobile if !self.is_thorough => is_among(&SHADERS),
                _ => true,
            }
        };
        self.tests.iter().filter(runs).cloned().collect()
    }
}
