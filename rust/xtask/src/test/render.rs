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

/// It tests a tool of the demo, and takes a minute to compile its shaders for software Vulkan.
const GALLERY: &str = "tests/render/test_gallery.gd";

pub struct RenderTier<'a> {
    workspace: &'a Workspace,
    cars: Option<&'a Path>,
    tests: Vec<Test>,
    /// The slowest is last, and is taken first.
    left: Mutex<Vec<Renderer>>,
}

impl<'a> RenderTier<'a> {
    pub fn new(
        workspace: &'a Workspace,
        cars: Option<&'a Path>,
        tests: Vec<Test>,
        asked: &[Renderer],
    ) -> Self {
        let mut renderers = chosen(asked);
        renderers.retain(|_| !tests.is_empty());
        Self {
            workspace,
            cars,
            tests,
            left: renderers.into(),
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
            tally.skip(self.tests.len() * renderers.count(), &why);
            return Ok(());
        };
        let launcher = Launcher::prepare(self.workspace, name, self.cars, tally)?;
        renderers.try_for_each(|renderer| {
            let setting = Setting::Render(renderer, &screen);
            launcher.run(&self.tests_for(renderer), setting, tally)
        })
    }

    fn tests_for(&self, renderer: Renderer) -> Vec<Test> {
        let runs_all =
            renderer == Renderer::GlCompatibility || variable("CRUSHFORM_THOROUGH").is_some();
        let tests = self
            .tests
            .iter()
            .filter(|it| runs_all || it.file != GALLERY);
        tests.cloned().collect()
    }
}
