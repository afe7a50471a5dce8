//! The deformer's part in what is drawn: glass, and dents that ease in.

use crushform_core::{ease, glass};
use godot::classes::object::ConnectFlags;

use super::arguments::Arguments;
use super::*;
use crate::convert::ToEngine;
use crate::display::GlassNews;

pub const DEFAULT_EASE_TIME: f64 = ease::EASE_TIME;

#[derive(Default)]
pub struct State {
    /// The last frame in which textures were uploaded.
    shown_frame: Option<u64>,
}

#[godot_api(secondary)]
impl CrushformDeformer {
    /// How damaged the pane of glass at `local_point` is: 0 when whole or where there is no glass,
    /// more as it crazes, and 1 when it has broken.
    #[func]
    fn get_glass_damage_at(&mut self, local_point: Vector3) -> f64 {
        let point = Arguments("get_glass_damage_at").point("local_point", local_point);
        let share = point.zip(self.known_body()).and_then(|(point, body)| {
            let off = |glazed: &wiring::Glazed| glazed.pane.distance(body.scale * point);
            let near = body
                .wiring
                .panes()
                .iter()
                .filter(|glazed| off(glazed) <= glass::REACH);
            let nearest = near.min_by(|a, b| off(a).total_cmp(&off(b)))?;
            Some(body.display.glass.fracture(body.damage()?, nearest).share())
        });
        share.unwrap_or(0.0).into()
    }
}

impl CrushformDeformer {
    /// At the end of a frame or tick in which something changed, and in each frame of an ease.
    pub(super) fn show(&mut self) {
        let (engine, dt) = (Engine::singleton(), self.base().get_process_delta_time());
        let (flush, tree) = (self.flusher(), self.base().get_tree());
        let Some(body) = &mut self.body else { return };
        let is_hidden = body.display.is_behind() && !body.node.is_visible_in_tree();
        let frame = Some(engine.get_process_frames());
        let is_due = body.display.is_behind()
            && !is_hidden
            && !engine.is_in_physics_frame()
            && self.looks.shown_frame != frame;
        if is_due {
            self.looks.shown_frame = frame;
            body.display.start_frame(dt as f32, self.ease_time as f32);
        } else {
            body.display.hold(is_hidden);
        }
        body.upload();
        if is_hidden {
            call_once(body.node.clone().upcast(), "visibility_changed", &flush);
        } else if body.display.is_behind() {
            // The tree emits this while it is paused too.
            call_once(tree.upcast(), "process_frame", &flush);
        }
        for news in body.display.glass.take_news() {
            self.news.extend(glass_signal(body, news));
        }
        if body.display.take_move() {
            self.follow_dents();
        }
    }
}

fn call_once(mut emitter: Gd<Object>, signal: &str, callable: &Callable) {
    if !emitter.is_connected(signal, callable) {
        emitter.connect_flags(
            signal,
            callable,
            ConnectFlags::ONE_SHOT | ConnectFlags::DEFERRED,
        );
    }
}

/// `None` for a pane that is no longer on the body, such as that of a lost door.
fn glass_signal(body: &Body, news: GlassNews) -> Option<News> {
    let (GlassNews::Cracked(id) | GlassNews::Broke(id)) = news;
    let glazed = body.wiring.panes().iter().find(|glazed| glazed.id == id)?;
    let node =
        Some(&glazed.node).filter(|node| node.is_instance_valid() && node.is_inside_tree())?;
    if !node.is_visible_in_tree() && body.node.is_visible_in_tree() {
        return None;
    }
    let (lattice, pane) = (body.lattice()?, &glazed.pane);
    let to_world = node.get_global_transform() * glazed.pose.affine_inverse();
    let placed = |point| to_world * (point + lattice.displacement_at(point)).engine();
    Some(match news {
        GlassNews::Cracked(_) => {
            let point = placed(body.display.glass.fractures().get(&id)?.point);
            News::Signal("glass_cracked", vec![point.to_variant(), node.to_variant()])
        }
        GlassNews::Broke(_) => {
            let normal = (to_world.basis * pane.outward(lattice).engine()).normalized_or_zero();
            let arguments = vslice![placed(pane.middle()), normal, pane.radius(), *node];
            News::Signal("glass_broke", arguments.to_vec())
        }
    })
}
