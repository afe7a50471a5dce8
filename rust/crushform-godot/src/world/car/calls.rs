//! Turns scripts' calls into events in the body's frame. Their arguments have been checked.

use crushform_core::snapshot::{self, FormatError};
use crushform_core::sync::{Record, Touch};
use crushform_core::watching::Check;
use crushform_core::wreck::Blast;
use crushform_core::{Crash, Crush, DirtKind, Event, Impact, Scrape, Soiling};
use glam::Vec3;
use godot::classes::Material;
use godot::prelude::*;

use super::state::Car;
use crate::engine::convert::ToEngine;

/// Points and directions are in the world. A call that returns `None` did nothing.
impl Car {
    /// Returns the depth added.
    pub fn hit(&mut self, point: Vec3, direction: Vec3, speed: f32, radius: f32) -> Option<f32> {
        let (local, inward) = self.aimed(point, direction)?;
        let impact = Impact::round(&self.settings.dents, local, inward, speed, radius);
        Some(self.dent_by(&Event::Impact(impact), point, direction))
    }

    /// Returns the depth added.
    pub fn crash_at(
        &mut self,
        point: Vec3,
        direction: Vec3,
        speed: f32,
        radius: f32,
    ) -> Option<f32> {
        let (local, inward) = self.aimed(point, direction)?;
        let crash = Crash::round(&self.settings.dents, local, inward, speed, radius);
        if speed > self.settings.dents.min_impact_speed {
            self.report(Touch::Crash(point, direction, speed), None);
        }
        Some(self.dent_by(&Event::Crash(crash), point, direction))
    }

    /// A hit's point and direction in the body's frame.
    fn aimed(&mut self, point: Vec3, direction: Vec3) -> Option<(Vec3, Vec3)> {
        let to_frame = self.model.frame_at(self.damage.lattice()?, point);
        let local = finite(to_frame.transform_point3(point))?;
        Some((local, to_frame.transform_vector3(direction)))
    }

    fn dent_by(&mut self, event: &Event, point: Vec3, direction: Vec3) -> f32 {
        let depth = self.apply(event);
        if depth > 0.0 {
            self.report(Touch::Dent(point, direction, depth), None);
        }
        depth
    }

    /// Returns the greatest depth added.
    pub fn explode(&mut self, point: Vec3, speed: f32, radius: f32) -> Option<f32> {
        let blast = Blast {
            center: self.in_frame(point)?,
            speed,
            radius,
        };
        let impacts = blast.impacts(self.damage.lattice()?.layout().skin(), &self.settings.dents);
        let apply = |it: Impact| (it.point(), it.direction(), self.apply(&Event::Impact(it)));
        let dents = impacts.into_iter().map(apply);
        let (point, direction, depth) = dents.max_by(|a, b| a.2.total_cmp(&b.2))?;
        if depth > 0.0 {
            let dent = Touch::Dent(point, direction, depth);
            self.report(dent.placed(self.model.to_world()), None);
        }
        Some(depth)
    }

    pub fn crush(&mut self, point: Vec3, direction: Vec3) -> Option<f32> {
        let direction = self.model.to_world().inverse().transform_vector3(direction);
        Some(self.apply(&Event::Crush(Crush::new(self.in_frame(point)?, direction))))
    }

    pub fn scrape(&mut self, point: Vec3, velocity: Vec3, seconds: f32) -> Option<f32> {
        let lattice = self.damage.lattice()?;
        let to_frame = self.model.frame_at(lattice, point);
        let local = finite(to_frame.transform_point3(point))?;
        let slide = to_frame.transform_vector3(velocity);
        let scrape = Scrape::at(lattice, &self.settings, local, slide, seconds)?;
        let inward = lattice.layout().skin().inward_at(local);
        let normal = to_frame.inverse().transform_vector3(inward);
        let depth = self.apply(&Event::Scrape(scrape));
        self.report(Touch::Scrape(point, normal, velocity), None);
        Some(depth)
    }

    /// Over the whole car, or within a radius of a point.
    pub fn soil(
        &mut self,
        kind: DirtKind,
        amount: f32,
        around: Option<(Vec3, f32)>,
    ) -> Option<f32> {
        let soiling = match around {
            Some((point, radius)) => Soiling::splash(kind, self.in_frame(point)?, radius, amount)?,
            None => Soiling::dose(kind, amount)?,
        };
        let is_enabled = self.settings.dirt.enabled;
        is_enabled.then(|| self.apply(&Event::Dirt(soiling)))
    }

    pub fn report_wheel(&mut self, point: Vec3, radius: f32, ground: Option<Gd<Object>>) {
        if self.settings.dirt.enabled
            && self.is_authority()
            && let Some(point) = self.in_frame(point)
        {
            let wheels = &mut self.senses.surroundings.wheels;
            wheels.report(point, radius, ground);
        }
    }

    /// A repair or a wash. It works outside the tree too, for a pooled car.
    pub fn clear(&mut self, event: &Event) {
        if !self.is_authority() {
            return;
        }
        self.apply(event);
        self.raise_cleared(event);
        // The meshes or shapes may have changed while dents held the lattice fixed.
        let fitting = self.model.fitting_layout(&self.settings);
        let both = fitting.and_then(Result::ok).zip(self.damage.lattice());
        self.model.is_stale |=
            both.is_some_and(|(fitting, lattice)| !fitting.is_like(lattice.layout()));
    }

    /// Applies what `event_applied` gave elsewhere. False if there is no lattice to apply it to.
    pub fn replay(&mut self, bytes: &[u8]) -> Result<bool, FormatError> {
        let record = snapshot::read_record(bytes)?;
        let has_lattice =
            self.damage.get().is_some() || matches!(record, Record::Event(Event::Refit(_)));
        let is_ready = self.model.revision > 0 && has_lattice;
        if is_ready {
            self.replication.replica.record(&record);
            self.replication.has_mail = true;
            self.play_record(&record, None);
        }
        Ok(is_ready)
    }

    pub fn sync_materials(&mut self) {
        self.model.is_stale = true;
        if self.is_working {
            self.catch_up(true);
            self.display
                .substitutes
                .sync_materials(None, Check::Everything);
        }
    }

    pub fn wire_material(
        &mut self,
        source: &Gd<Material>,
        with_paint: bool,
        mesh_to_body: Transform3D,
    ) -> Gd<Material> {
        let scale = Transform3D::new(self.model.scale.engine(), Vector3::ZERO);
        self.expect_copy();
        self.display
            .substitutes
            .wire_material(source, with_paint, scale * mesh_to_body)
    }

    pub fn wired_material(&mut self, node: InstanceId, surface: usize) -> Option<Gd<Material>> {
        self.expect_copy();
        self.display.substitutes.follow(&self.model);
        self.display
            .substitutes
            .wired_material(&self.model, node, surface)
    }

    /// Has the world begin to watch the materials of a car that is about to lend a copy.
    fn expect_copy(&mut self) {
        (self.damage.lattice()).inspect(|it| self.display.unshare_texture(it));
        if !self.display.substitutes.has_copies_in_use() {
            self.alarm.ring();
        }
    }

    fn in_frame(&self, point: Vec3) -> Option<Vec3> {
        finite(self.model.to_world().inverse().transform_point3(point))
    }
}

fn finite(point: Vec3) -> Option<Vec3> {
    point.is_finite().then_some(point)
}
