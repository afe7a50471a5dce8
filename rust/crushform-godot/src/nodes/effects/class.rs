//! The node's properties, and its link to a deformer.

use std::iter::successors;

use crushform_core::arguments::BadValue;
use crushform_core::parts::Stage;
use crushform_core::parts::found::PartKind;
use godot::classes::node::ProcessThreadGroup;
use godot::classes::notify::Node3DNotification;
use godot::classes::{AudioServer, AudioStream, Engine, Os, PackedScene};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::reactions::{KnownFacing, Reactions, end_scrape};
use crate::effects::sounds::Mix;
use crate::effects::{self, pool};
use crate::engine::convert::ToCore;
use crate::nodes::deformer::CrushformDeformer;
use crate::nodes::editor_warnings::EditorWarnings;
use crate::nodes::properties::set_checked;
use crate::settings::project;

/// A slide has ended when this many intervals have passed with no report of it.
const MISSED_REPORTS: f64 = 1.8;
/// How often a wreck that found every emitter of smoke in use asks again.
const SMOKE_RETRY_SECONDS: f64 = 2.0;
/// The deformer's signals, and the methods that hear them.
const HANDLERS: [(&str, &str); 7] = [
    ("crashed", "_on_crashed"),
    ("dented", "_on_dented"),
    ("scraped", "_on_scraped"),
    ("glass_broke", "_on_glass_broke"),
    ("part_changed", "_on_part_changed"),
    ("repaired", "_on_repaired"),
    ("damage_changed", pool::REVIEW_SMOKE),
];

/// Adds sparks, paint flakes, broken glass, smoke and crash sounds to a car.
///
/// Add it as a sibling of a [CrushformDeformer]. It needs no settings and no assets. Hiding it
/// hides its particles. The built-in particles do not collide, and a dedicated server export has no
/// effects.
///
/// You can replace each kind of particle with a scene. The scene is placed where the effect starts,
/// and its [CPUParticles3D] and [GPUParticles3D] nodes are turned on and off. All cars share a
/// limited number of emitters and audio players. When all are in use, the one farthest from the
/// camera is reused.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CrushformEffects {
    /// If `true`, scraping at 2 m/s or more emits sparks. At most 8 emitters run at once.
    #[export_group(name = "Particles")]
    #[export]
    #[init(val = true)]
    sparks: bool,
    /// A scene that replaces the built-in sparks. Its +X axis points in the direction that the
    /// sparks fly, and it emits for as long as the scrape lasts.
    #[export]
    sparks_scene: Option<Gd<PackedScene>>,
    /// If `true`, each dent of 2 cm or more emits paint flakes. At most 8 emitters run at once.
    ///
    /// The flakes have the main color of the material that covers most of the paint. For a custom
    /// shader, that is the first color uniform with `paint`, `albedo`, `base`, `body` or `col` in
    /// its name, or else its first color uniform.
    #[export]
    #[init(val = true)]
    flakes: bool,
    /// A scene that replaces the built-in paint flakes. Its +X axis points in the direction that
    /// the flakes fly, and it emits once for each dent.
    #[export]
    flakes_scene: Option<Gd<PackedScene>>,
    /// If `true`, a window or a lamp emits pieces of glass when it breaks. At most 12 emitters run
    /// at once.
    #[export]
    #[init(val = true)]
    crumbs: bool,
    /// A scene that replaces the built-in pieces of glass. Its +X axis points in the direction that
    /// the pieces fly, and it emits once for each break.
    #[export]
    crumbs_scene: Option<Gd<PackedScene>>,
    /// If `true`, the engine steams once its end of the car has lost 4% of the car's length. The
    /// steam turns into smoke from 10.5%, and is black at 17%. A repair stops it. At most 16
    /// emitters run at once.
    ///
    /// The engine is at the front, unless a mesh or a material named "engine" or "motor" is near
    /// the rear. Disable this for a body that has no engine.
    #[export]
    #[var(set)]
    #[init(val = true)]
    smoke: bool,
    /// A scene that replaces the built-in smoke. It has the same rotation as the car, and it emits
    /// until the car is repaired.
    #[export]
    #[var(set)]
    smoke_scene: Option<Gd<PackedScene>>,

    /// If `true`, each crash plays a sound, which is louder and deeper at higher speeds. At most 6
    /// play at once.
    #[export_group(name = "Sound")]
    #[export]
    #[init(val = true)]
    impact_sound: bool,
    /// A sound that replaces the built-in crash sound. Its volume and pitch still depend on the
    /// speed.
    #[export]
    impact_stream: Option<Gd<AudioStream>>,
    /// If `true`, scraping plays a sound, which is louder and higher at higher speeds. At most 4
    /// play at once.
    #[export]
    #[init(val = true)]
    scrape_sound: bool,
    /// A sound that replaces the built-in scraping sound. It should loop.
    #[export]
    scrape_stream: Option<Gd<AudioStream>>,
    /// If `true`, a window or a lamp plays a sound when it breaks. At most 4 play at once.
    #[export]
    #[init(val = true)]
    glass_sound: bool,
    /// A sound that replaces the built-in sound of breaking glass.
    #[export]
    glass_stream: Option<Gd<AudioStream>>,
    /// The volume offset for all the sounds, in decibels.
    #[export(range = (-80.0, 6.0, 0.1, suffix = "dB"))]
    #[var(set)]
    volume_db: f64,
    /// The audio bus that the sounds play on.
    #[export]
    #[init(val = "Master".into())]
    bus: StringName,

    /// The deformer that it listens to, and the parent that it watches for another.
    deformer: Option<InstanceId>,
    parent: Option<InstanceId>,
    /// Until the slide counts as ended.
    scrape_seconds: f64,
    facing: KnownFacing,
    is_prepared: bool,
    warm_up: Option<effects::WarmUp>,
    awaits_smoke: bool,
    editor_warnings: EditorWarnings,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for CrushformEffects {
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as What;
        let is_server = || Os::singleton().has_feature("dedicated_server");
        match what {
            What::ENTER_TREE if Engine::singleton().is_editor_hint() => {
                self.base_mut().set_process_internal(true)
            }
            What::INTERNAL_PROCESS => {
                let mut node = self.base().clone().upcast();
                if self.editor_warnings.is_due(&node) {
                    self.editor_warnings.show(self.get_warnings(), &mut node);
                }
            }
            What::ENTER_TREE if !is_server() => self.start(),
            What::EXIT_TREE => self.finish(),
            What::INTERNAL_PHYSICS_PROCESS => self.tick(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = "This node has no CrushformDeformer as a sibling, so it does nothing. Give it the \
             same parent as the car's deformer.";
        let is_lost = self.find_deformer().is_none();
        is_lost.then(|| warning.into()).into_iter().collect()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "bus" {
            let audio = AudioServer::singleton();
            let names = (0..audio.get_bus_count()).map(|bus| audio.get_bus_name(bus));
            property.hint_info.hint = PropertyHint::ENUM;
            property.hint_info.hint_string = GString::from(",").join(&names.collect());
        }
    }
}

#[godot_api]
impl CrushformEffects {
    /// Returns the node's configuration warnings.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.get_configuration_warnings()
    }

    #[func]
    fn set_smoke(&mut self, smoke: bool) {
        self.smoke = smoke;
        self.review_smoke_soon();
    }

    #[func]
    fn set_smoke_scene(&mut self, smoke_scene: Option<Gd<PackedScene>>) {
        self.smoke_scene = smoke_scene;
        self.review_smoke_soon();
    }

    #[func]
    fn set_volume_db(&mut self, volume_db: f64) {
        // Minus infinity is what `linear_to_db(0)` gives.
        let checked = Some(volume_db).filter(|it| *it <= 80.0);
        let bad = || BadValue::new("volume_db", volume_db, "a number up to 80");
        set_checked::<Self, _>(&mut self.volume_db, checked.ok_or_else(bad));
    }

    #[func(gd_self)]
    fn _on_crashed(this: Gd<Self>, at: Vector3, _way: Vector3, speed: f32, _other: Variant) {
        Self::react(&this, |it| it.crash(at.core(), speed));
    }

    #[func(gd_self)]
    fn _on_dented(this: Gd<Self>, at: Vector3, way: Vector3, depth: f32, _other: Variant) {
        Self::react(&this, |it| it.dent(at.core(), way.core(), depth));
    }

    #[func(gd_self)]
    fn _on_scraped(mut this: Gd<Self>, at: Vector3, normal: Vector3, slide: Vector3, on: Variant) {
        let interval = f64::from(project::reports().0.interval);
        let tick = this.get_physics_process_delta_time();
        this.bind_mut().scrape_seconds = interval * MISSED_REPORTS + tick;
        this.set_physics_process_internal(true);
        Self::react(&this, |it| {
            it.scrape(at.core(), normal.core(), slide.core(), on.try_to().ok())
        });
    }

    #[func(gd_self)]
    fn _on_glass_broke(this: Gd<Self>, at: Vector3, out: Vector3, radius: f32, _mesh: Variant) {
        Self::react(&this, |it| it.break_pane(at.core(), out.core(), radius));
    }

    #[func(gd_self)]
    fn _on_part_changed(this: Gd<Self>, part: VarDictionary, debris: Variant) {
        let is_broken_lamp = part.get("kind") == Some(PartKind::Lamp.name().to_variant())
            && part.get("stage") == Some((Stage::Detached as i64).to_variant());
        let position = part.get("position").filter(|_| is_broken_lamp);
        if let Some(Ok(position)) = position.map(|it| it.try_to::<Vector3>()) {
            Self::react(&this, |it| {
                it.break_lamp(position.core(), debris.booleanize())
            });
        }
    }

    #[func]
    fn _on_repaired(&self) {
        pool::discard(self.base().instance_id(), |_| true);
    }

    #[func(gd_self)]
    fn _review_smoke(mut this: Gd<Self>) {
        let is_refused = Self::react(&this, Reactions::review_smoke) == Some(false);
        if is_refused && !std::mem::replace(&mut this.bind_mut().awaits_smoke, true) {
            let timer = this.get_tree().create_timer(SMOKE_RETRY_SECONDS);
            timer.map(|mut it| it.connect("timeout", &this.callable("_retry_smoke")));
        }
    }

    #[func(gd_self)]
    fn _retry_smoke(mut this: Gd<Self>) {
        this.bind_mut().awaits_smoke = false;
        Self::_review_smoke(this);
    }

    /// Listens to the deformer that is now beside it.
    #[func]
    fn _relink(&mut self) {
        self.listen_to(self.find_deformer().map(|it| it.instance_id()));
    }
}

impl CrushformEffects {
    fn start(&mut self) {
        effects::prepare();
        let above = successors(self.base().get_parent(), |it| it.get_parent());
        let mut groups = above.map(|it| it.get_process_thread_group());
        // The pool's nodes move from car to car, which only the main thread may do.
        if groups.any(|it| it == ProcessThreadGroup::SUB_THREAD) {
            (self.base_mut()).set_process_thread_group(ProcessThreadGroup::MAIN_THREAD);
        }
        if let Some(mut parent) = self.base().get_parent() {
            parent.connect("child_order_changed", &self.base().callable("_relink"));
            self.parent = Some(parent.instance_id());
        }
        self._relink();
    }

    fn finish(&mut self) {
        if let Some(mut parent) = self.parent.take().and_then(alive) {
            parent.disconnect("child_order_changed", &self.base().callable("_relink"));
        }
        self.listen_to(None);
    }

    fn listen_to(&mut self, next: Option<InstanceId>) {
        let last = std::mem::replace(&mut self.deformer, next);
        if last == next {
            return;
        }
        for (signal, method) in HANDLERS {
            let handler = self.base().callable(method);
            if let Some(mut last) = last.and_then(alive) {
                last.disconnect(signal, &handler);
            }
            if let Some(mut next) = next.and_then(alive) {
                next.connect(signal, &handler);
            }
        }
        pool::discard(self.base().instance_id(), |_| true);
        self.facing.set(None);
        (self.is_prepared, self.scrape_seconds, self.warm_up) = (false, 0.0, None);
        self.base_mut().set_physics_process_internal(next.is_some());
    }

    /// It runs for a moment after the link is made, and then only during a slide.
    fn tick(&mut self) {
        if !std::mem::replace(&mut self.is_prepared, true) {
            self.reactions().inspect(Reactions::prepare);
            self.review_smoke_soon();
            self.warm_up = effects::WarmUp::near(&self.base());
        }
        self.warm_up.take_if(|it| it.is_over());
        self.scrape_seconds -= self.base().get_physics_process_delta_time();
        if self.scrape_seconds <= 0.0 && self.warm_up.is_none() {
            let mut node = self.base_mut();
            node.set_physics_process_internal(false);
            end_scrape(&node);
        }
    }

    fn review_smoke_soon(&mut self) {
        if self.deformer.is_some() {
            self.base_mut().call_deferred(pool::REVIEW_SMOKE, &[]);
        }
    }

    fn find_deformer(&self) -> Option<Gd<CrushformDeformer>> {
        let parent = self.base().get_parent()?;
        CrushformDeformer::on(&parent).or_else(|| parent.try_cast().ok())
    }

    fn react<T>(this: &Gd<Self>, reaction: impl FnOnce(&Reactions) -> T) -> Option<T> {
        let reactions = this.bind().reactions();
        reactions.as_ref().map(reaction)
    }

    fn reactions(&self) -> Option<Reactions> {
        let deformer = Gd::<CrushformDeformer>::try_from_instance_id(self.deformer?).ok()?;
        let car = deformer.bind().car();
        Some(Reactions {
            node: self.base().clone(),
            car,
            facing: self.facing.clone(),
            sparks: self.sparks.then(|| self.sparks_scene.clone()),
            flakes: self.flakes.then(|| self.flakes_scene.clone()),
            crumbs: self.crumbs.then(|| self.crumbs_scene.clone()),
            smoke: self.smoke.then(|| self.smoke_scene.clone()),
            impact_sound: self.impact_sound.then(|| self.impact_stream.clone()),
            scrape_sound: self.scrape_sound.then(|| self.scrape_stream.clone()),
            glass_sound: self.glass_sound.then(|| self.glass_stream.clone()),
            mix: Mix {
                bus: self.bus.clone(),
                decibels: self.volume_db as f32,
            },
        })
    }
}

fn alive(id: InstanceId) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(id).ok()
}
