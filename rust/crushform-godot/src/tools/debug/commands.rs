//! The class through which scripts give the debug commands.

use std::sync::atomic::Ordering;

use crushform_core::debug::{Command, Level, help, is_speed};
use godot::classes::Engine;
use godot::prelude::*;

use super::scene::{all, is_available};
use super::{aim, overlay};
use crate::nodes::CrushformDeformer;

/// Static methods for debugging and profiling Crushform.
///
/// Call them from the main thread. Except for [method get_totals] and [method get_visit_count],
/// they do nothing in a release export. A [CrushformConsole] lets you type them as commands while
/// the game runs.
#[derive(GodotClass)]
#[class(no_init, tool, base = Object)]
pub struct Crushform;

#[godot_api]
impl Crushform {
    /// Sets what is drawn over each car. Level 0 draws nothing. Level 1 draws the bounds of the
    /// lattice, and an arrow for each of the last 8 hits for 10 seconds. Level 2 also draws each
    /// lattice point, colored from blue to red by its dent or its paint wear, whichever is closer
    /// to its limit.
    #[func]
    fn debug(level: i64) {
        match Level::new(level) {
            Some(level) => overlay::show(|layers| layers.level = level),
            None if is_available() => {
                godot_error!("Crushform.debug: level is {level}, and must be 0, 1 or 2.");
            }
            None => {}
        }
    }

    /// Returns the work done for all cars since the game started. The keys are `solve_usec`,
    /// `events`, `uploaded_bytes`, `sent_bytes` and `received_bytes`.
    #[func]
    fn get_totals() -> VarDictionary {
        crate::engine::counters::totals()
    }

    /// Returns how many times Crushform has checked or updated a car since the game started. Adding
    /// parked cars does not make this number grow faster.
    #[func]
    fn get_visit_count() -> i64 {
        crate::engine::counters::VISITS.load(Ordering::Relaxed) as i64
    }

    /// Returns the level that was last passed to [method debug].
    #[func]
    fn get_debug_level() -> i64 {
        overlay::layers().level as i64
    }

    /// If [param zones] is `true`, draws each car's stiffness zones with the same colors and labels
    /// as the editor.
    #[func]
    fn show_zones(zones: bool) {
        overlay::show(|layers| layers.zones = zones);
    }

    /// Returns `true` if [method show_zones] has turned the zones on.
    #[func]
    fn is_showing_zones() -> bool {
        overlay::layers().zones
    }

    /// Crashes into the car at the center of the camera's view, as a solid wall would at
    /// [param speed], in m/s. Returns the depth that was added, in meters. Walls do not block the
    /// hit.
    ///
    /// It skips the player's car, which is one that has the camera as a descendant or inside it, or
    /// is in the group `crushform_player`.
    #[func]
    fn debug_impact(speed: f64) -> f64 {
        if !is_available() {
            return 0.0;
        }
        if !is_speed(speed) {
            godot_error!(
                "Crushform.debug_impact: speed is {speed}, and must be finite and above 0."
            );
            return 0.0;
        }
        hit(speed).map_or(0.0, |(_, depth)| depth)
    }

    /// Repairs every car in the scene tree for which this peer decides the damage.
    #[func]
    fn repair_all() {
        call_all("repair");
    }

    /// Washes every car in the scene tree for which this peer decides the damage.
    #[func]
    fn wash_all() {
        call_all("wash");
    }

    /// Runs a console command, such as `"Crushform.Debug 1"`. Use it to add the commands to your
    /// own console. Returns the reply as plain text, which starts with `"Error: "` if the command
    /// failed.
    #[func]
    fn run_command(text: GString) -> GString {
        match is_available().then(|| run(&text.to_string())) {
            Some(Ok(reply) | Err(reply)) => reply.as_str().into(),
            None => GString::new(),
        }
    }
}

pub(super) fn run(text: &str) -> Result<String, String> {
    let command = Command::parse(text).map_err(|error| error.to_string());
    command
        .and_then(obey)
        .map_err(|fault| format!("Error: {fault}"))
}

fn obey(command: Command) -> Result<String, String> {
    Ok(match command {
        Command::Debug(level) => {
            level.inspect(|&level| Crushform::debug(level as i64));
            format!("Crushform.Debug is {}.", Crushform::get_debug_level())
        }
        Command::ShowZones(zones) => {
            zones.inspect(|&zones| Crushform::show_zones(zones));
            let zones = u8::from(Crushform::is_showing_zones());
            format!("Crushform.ShowZones is {zones}.")
        }
        Command::DebugImpact(speed) => {
            let (name, depth) = hit(speed)?;
            format!("Hit {name}: {:.1} cm deeper.", depth * 100.0)
        }
        Command::RepairAll => format!("Bodies repaired: {}.", call_all("repair")),
        Command::WashAll => format!("Bodies washed: {}.", call_all("wash")),
        Command::Help => help("").join("\n"),
    })
}

/// Returns the body's name, and the depth added.
fn hit(speed: f64) -> Result<(StringName, f64), String> {
    if Engine::singleton().is_editor_hint() {
        return Err("Nothing takes damage in the editor. Run the game, or use Test Hit.".into());
    }
    let (mut deformer, point, direction) = aim::target()?;
    let body = deformer.get_parent();
    let name = body.map(|body| body.get_name()).unwrap_or_default();
    if !is_ours(&deformer) {
        return Err(format!(
            "{name} belongs to another peer. Only its authority can dent it."
        ));
    }
    let depth = deformer.call("apply_crash", vslice![point, direction, speed]);
    Ok((name, depth.try_to().unwrap_or(0.0)))
}

/// Returns how many bodies that was.
fn call_all(method: &str) -> usize {
    let mut count = 0;
    let deformers = is_available().then(all::<CrushformDeformer>);
    for mut deformer in deformers.unwrap_or_default() {
        // A handler of an earlier body's signal may have freed this one.
        if deformer.is_instance_valid() && is_ours(&deformer) {
            deformer.call(method, &[]);
            count += 1;
        }
    }
    count
}

fn is_ours(deformer: &Gd<CrushformDeformer>) -> bool {
    let car = deformer.bind().car();
    car.read(|car| car.is_working && car.decides())
}
