//! The deformer's methods for damage that matters to a game.

use crushform_core::Event;
use crushform_core::wreck::{self, Area, Blast, Side};
use glam::Affine3A;
use godot::prelude::*;

use super::announcing::{News, announce};
use super::arguments::Arguments;
use super::*;
use crate::convert::{ToCore, ToEngine};

/// How many answers are kept until the damage changes, for a display that asks every frame.
const MOST_KEPT: usize = 64;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// The skin's mean displacement over its cap: 0 when whole, and 1 if all of it is at its limit.
    #[func]
    fn get_damage(&mut self) -> f64 {
        self.severity(Area::Whole)
    }

    /// As `get_damage()`, for the skin inside the profile's zones of this name. A `side` of -1 or
    /// 1 picks the -X or +X half.
    #[func]
    fn get_zone_damage(&mut self, zone_name: GString, #[opt(default = 0)] side: i64) -> f64 {
        let area = self.zone(zone_name.to_string(), side);
        area.map_or(0.0, |area| self.severity(area))
    }

    /// As `get_damage()`, for the side of the body that looks along `local_direction`.
    #[func]
    fn get_side_damage(&mut self, local_direction: Vector3) -> f64 {
        let direction = Arguments("get_side_damage").direction("local_direction", local_direction);
        let scale = self.known_body().map(|body| body.scale);
        direction.zip(scale).map_or(0.0, |(direction, scale)| {
            self.severity(Area::Facing((scale * direction).normalize_or_zero()))
        })
    }

    /// As `get_damage()`, for the skin inside a box in the body's space.
    #[func]
    fn get_region_damage(&mut self, local_box: Aabb) -> f64 {
        let region = local_box.core();
        if !region.has_volume() {
            Arguments("get_region_damage").refuse(&format!(
                "local_box is {local_box}, and must be finite, with a size above 0 on each axis."
            ));
            return 0.0;
        }
        let scale = self
            .known_body()
            .map(|body| Affine3A::from_mat3(body.scale));
        scale.map_or(0.0, |scale| {
            self.severity(Area::Inside(region.transformed(scale)))
        })
    }

    /// Dents the sides that face a blast, and returns the greatest depth added. At the centre it
    /// is as hard as a barrier at `speed`, and it fades evenly to nothing at `radius`. It does not
    /// push the body.
    #[func(gd_self)]
    fn apply_explosion(mut this: Gd<Self>, global_point: Vector3, speed: f64, radius: f64) -> f64 {
        let depth = this.bind_mut().explode(global_point, speed, radius);
        announce(this);
        depth.unwrap_or(0.0).into()
    }
}

impl CrushformDeformer {
    fn severity(&mut self, area: Area) -> f64 {
        self.known_body();
        let (Some(body), kept) = (&self.body, &mut self.wreck.severities) else {
            return 0.0;
        };
        if body.is_reshaped || kept.len() == MOST_KEPT {
            kept.clear();
        }
        if let Some((_, severity)) = kept.iter().find(|(known, _)| *known == area) {
            return *severity;
        }
        let read = |lattice| wreck::severity(lattice, &body.settings, &area).into();
        let severity = body.lattice().map_or(0.0, read);
        kept.push((area, severity));
        severity
    }

    fn zone(&mut self, name: String, side: i64) -> Option<Area> {
        let check = Arguments("get_zone_damage");
        let Some(side) = Side::ALL.into_iter().find(|known| *known as i64 == side) else {
            check.refuse(&format!("side is {side}, and must be -1, 0 or 1."));
            return None;
        };
        let zones = &self.known_body()?.settings.zones;
        if !zones.iter().any(|zone| zone.name == name) {
            let mut names: Vec<&str> = zones.iter().map(|zone| zone.name.as_str()).collect();
            names.sort_unstable();
            names.dedup();
            check.refuse(&format!(
                "zone_name is {name:?}, and must be the name of one of the profile's working \
                 zones: {names:?}."
            ));
            return None;
        }
        Some(Area::Zone(name, side))
    }

    fn explode(&mut self, global_point: Vector3, speed: f64, radius: f64) -> Option<f32> {
        let check = Arguments("apply_explosion");
        let point = check.point("global_point", global_point)?;
        let (speed, radius) = (check.amount("speed", speed)?, check.size("radius", radius)?);
        let body = self.body_to_change(&check)?;
        let to_world = body.to_world();
        let blast = Blast {
            center: Some(to_world.inverse().transform_point3(point)).filter(|at| at.is_finite())?,
            speed,
            radius,
        };
        let impacts = blast.impacts(body.lattice()?.layout().skin(), &body.settings.dents);
        let dents = impacts.into_iter().map(|impact| {
            let (point, direction) = (impact.point(), impact.direction());
            (point, direction, body.apply(&Event::Impact(impact)))
        });
        let (point, direction, depth) = dents.max_by(|a, b| a.2.total_cmp(&b.2))?;
        self.flush_later();
        if depth > 0.0 {
            self.report(News::Dented {
                point: to_world.transform_point3(point).engine(),
                direction: to_world.transform_vector3(direction).engine(),
                depth,
                collider: None,
            });
        }
        Some(depth)
    }
}
