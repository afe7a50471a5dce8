//! The resource that holds one stiffness zone.

use crushform_core::zones::Zone;
use godot::prelude::*;

use crate::engine::convert::{ToEngine, written};

/// A box in which a car is stiffer or softer, such as a cabin or a crumple zone.
///
/// Add it to [member CrushformProfile.zones]. Its [member Resource.resource_name] is the name that
/// [method CrushformDeformer.get_zone_damage] takes. Where zones overlap, the stiffer zone and the
/// smaller depth limit win. Presses ignore zones.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CrushformZone {
    /// The box that the zone covers, in meters along the body's axes. An empty box has no effect,
    /// and any part of the box outside the lattice is ignored.
    #[export]
    #[var(rename = box, get = get_box, set = set_box, hint = NONE, hint_string = "suffix:m")]
    bounds: Aabb,
    /// The depth of a hit in the zone is divided by this. At 3, dents are a third as deep, and at
    /// 0.5 they are twice as deep. It must be between 0.001 and 1000.
    #[export(range = (0.05, 10.0, 0.01, or_greater, or_less, exp, suffix = "×"))]
    #[var(set)]
    stiffness: f64,
    /// The distance inside the box over which the zone fades in, in meters. It does not fade at a
    /// face that reaches the outside of the car's collision shapes. To blend two zones with no
    /// seam, overlap them by this distance.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    edge_width: f64,
    /// The farthest that any number of hits can push the inside of the zone, in meters. The frame
    /// also does not bend along such a zone. If this is 0, only
    /// [member CrushformProfile.max_displacement] applies.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    max_depth: f64,
    /// If `true`, the zone also applies on the other side of the car, mirrored along the X axis.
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
    /// Returns [param local_box] mirrored along the X axis.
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
