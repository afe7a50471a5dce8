//! The node that gives rain, snowfall, a puddle or a car wash.

use crushform_core::arguments::{choice, up_to};
use crushform_core::dirt::MAX_STRENGTH;
use crushform_core::mistakes::VolumeMistake as Mistake;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, Engine, IArea3D, Shape3D};
use godot::prelude::*;

use super::properties::set_checked;
use crate::world::{VolumeKind as Kind, VolumeNode, set_volume_in_tree};

/// By the value of `kind`.
const KINDS: [Kind; 4] = [Kind::Rain, Kind::Snowfall, Kind::Puddle, Kind::CarWash];

/// An area of rain or snowfall, a puddle or a car wash.
///
/// It affects each car inside it that has a [CrushformDeformer], even a sleeping or frozen one. Add
/// a [CollisionShape3D] with a convex shape as its child. It must be in a collision layer, have the
/// cars' layers in its collision mask, and have [member Area3D.monitoring] enabled.
///
/// Rain, snowfall and a car wash affect the whole car as soon as any of it is inside. Roofs give no
/// shelter, so leave covered places out of the shapes.
#[derive(GodotClass)]
#[class(tool, init, base = Area3D)]
pub struct CrushformVolume {
    /// What the area does to a car. This is one of the `KIND_` constants.
    #[export(enum = (Rain, Snowfall, Puddle, CarWash))]
    #[var(set)]
    kind: i64,
    /// A multiplier for how fast the area acts, from 0 to 100. Where areas of one kind overlap, the
    /// strongest one counts.
    #[export(range = (0.0, 4.0, 0.01, or_greater, suffix = "×"))]
    #[var(set)]
    #[init(val = 1.0)]
    strength: f64,
    /// The warnings last shown in the editor.
    shown: Vec<Mistake>,
    base: Base<Area3D>,
}

#[godot_api]
impl IArea3D for CrushformVolume {
    fn on_notification(&mut self, what: Node3DNotification) {
        let in_editor = || Engine::singleton().is_editor_hint();
        match what {
            Node3DNotification::ENTER_TREE => set_volume_in_tree(self.base().instance_id(), true),
            Node3DNotification::EXIT_TREE => set_volume_in_tree(self.base().instance_id(), false),
            // Godot tells a node nothing when its layers or its children's shapes are edited.
            Node3DNotification::READY if in_editor() => self.base_mut().set_process_internal(true),
            Node3DNotification::INTERNAL_PROCESS if in_editor() => {
                let faults = self.faults();
                if faults != self.shown {
                    self.shown = faults;
                    self.base_mut().update_configuration_warnings();
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let texts = self.faults().into_iter().map(|it| it.to_string());
        texts.map(|text| GString::from(&text)).collect()
    }
}

#[godot_api]
impl CrushformVolume {
    /// Makes the whole car wet in 4 seconds, and rinses dust off in 50 seconds.
    #[constant]
    const KIND_RAIN: i64 = Kind::Rain as i64;
    /// Covers the surfaces that face up with snow in 20 seconds.
    #[constant]
    const KIND_SNOWFALL: i64 = Kind::Snowfall as i64;
    /// Splashes a car that drives through it, and wets whatever stands in it. The shape may be very
    /// thin, but must come within 5 cm of the road. A cylinder or a sphere counts as an upright
    /// cylinder, and any other shape as its bounding box.
    #[constant]
    const KIND_PUDDLE: i64 = Kind::Puddle as i64;
    /// Removes all dirt in 3 seconds, and leaves the car wet.
    #[constant]
    const KIND_CAR_WASH: i64 = Kind::CarWash as i64;

    #[func]
    fn set_kind(&mut self, kind: i64) {
        let constants = "KIND_RAIN, KIND_SNOWFALL, KIND_PUDDLE or KIND_CAR_WASH";
        let checked = choice("kind", kind, &KINDS, constants).map(|_| kind);
        set_checked::<Self, _>(&mut self.kind, checked);
    }

    #[func]
    fn set_strength(&mut self, strength: f64) {
        let checked = up_to("strength", strength, MAX_STRENGTH.into());
        set_checked::<Self, _>(&mut self.strength, checked);
    }

    /// Returns the node's configuration warnings.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.get_configuration_warnings()
    }
}

#[godot_dyn]
impl VolumeNode for CrushformVolume {
    fn kind_and_strength(&self) -> (Kind, f32) {
        (KINDS[self.kind as usize], self.strength as f32)
    }
}

impl CrushformVolume {
    fn faults(&self) -> Vec<Mistake> {
        let base = self.base();
        let owners = base.get_shape_owners();
        let shapes: Vec<_> = (owners.as_slice().iter().map(|&owner| owner as u32))
            .filter(|&owner| {
                !base.is_shape_owner_disabled(owner) && base.shape_owner_get_shape_count(owner) > 0
            })
            .filter_map(|owner| base.shape_owner_get_shape(owner, 0))
            .collect();
        let hollow = [
            "ConcavePolygonShape3D",
            "HeightMapShape3D",
            "WorldBoundaryShape3D",
        ];
        let is_hollow = |shape: &Gd<Shape3D>| hollow.iter().any(|&class| shape.is_class(class));
        let found = [
            shapes.is_empty().then_some(Mistake::NoShape),
            shapes.iter().any(is_hollow).then_some(Mistake::HollowShape),
            (base.get_collision_layer() == 0).then_some(Mistake::NoLayer),
            (base.get_collision_mask() == 0).then_some(Mistake::NoMask),
            (!base.is_monitoring()).then_some(Mistake::NotMonitoring),
        ];
        found.into_iter().flatten().collect()
    }
}
