//! The resource that holds one stiffness zone.

use crushform_core::zones::Zone;
use godot::prelude::*;

use crate::engine::convert::{ToEngine, written};

/// A box on the body in which hits are shallower or deeper. Its name is `resource_name`.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CrushformZone {
    /// The zone, in metres in the body's space. An empty box does nothing.
    #[export]
    #[var(rename = box, get = get_box, set = set_box, hint = NONE, hint_string = "suffix:m")]
    bounds: Aabb,
    /// Divides the depth of a hit: 3 gives a third, and 0.5 twice as much.
    #[export(range = (0.05, 10.0, 0.01, or_greater, or_less, exp, suffix = "×"))]
    #[var(set)]
    stiffness: f64,
    /// How far inside the box the zone reaches its full strength. A face on or beyond the body's
    /// collision has no such edge.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    edge_width: f64,
    /// The furthest that any number of hits can push the zone's core. 0 is the profile's `max_displacement`.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    max_depth: f64,
    /// A twin with X negated applies too.
    #[export]
    #[var(set)]
    mirrored: bool,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for CrushformZone {
    fn init(base: Base<Resource>) -> Self {
        Self::holding(&Zone::default(), base)
    }
}

#[godot_api]
impl CrushformZone {
    /// The box with X negated: where a mirrored zone's twin lies.
    #[func]
    fn mirror_box(local_box: Aabb) -> Aabb {
        let mut twin = local_box;
        twin.position.x = -local_box.end().x;
        twin
    }

    #[func]
    fn get_box(&self) -> Aabb {
        self.bounds
    }

    #[func]
    fn set_box(&mut self, value: Aabb) {
        self.bounds = value;
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_stiffness(&mut self, value: f64) {
        self.stiffness = value;
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_edge_width(&mut self, value: f64) {
        self.edge_width = value;
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_max_depth(&mut self, value: f64) {
        self.max_depth = value;
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_mirrored(&mut self, value: bool) {
        self.mirrored = value;
        self.base_mut().emit_changed();
    }
}

impl CrushformZone {
    pub fn from_values(zone: &Zone) -> Gd<Self> {
        let mut resource = Gd::from_init_fn(|base| Self::holding(zone, base));
        resource.set_name(&zone.name);
        resource
    }

    pub fn values(&self) -> Zone {
        Zone {
            name: self.base().get_name().into(),
            bounds: written(self.bounds),
            stiffness: self.stiffness,
            edge_width: self.edge_width,
            max_depth: self.max_depth,
            mirrored: self.mirrored,
        }
    }

    /// Far cheaper than comparing with [`Self::values`].
    pub fn has_values(&self, zone: &Zone) -> bool {
        (self.bounds, self.mirrored) == (zone.bounds.engine(), zone.mirrored)
            && [self.stiffness, self.edge_width, self.max_depth]
                == [zone.stiffness, zone.edge_width, zone.max_depth]
            && self.base().get_name() == zone.name.as_str()
    }

    fn holding(zone: &Zone, base: Base<Resource>) -> Self {
        Self {
            bounds: zone.bounds.engine(),
            stiffness: zone.stiffness,
            edge_width: zone.edge_width,
            max_depth: zone.max_depth,
            mirrored: zone.mirrored,
            base,
        }
    }
}
