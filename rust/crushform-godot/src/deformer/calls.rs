//! Turns scripts' calls into events and readings in the body's frame.

use crushform_core::{Crush, Event, Footprint, Impact, Lattice, Scrape};
use glam::{Mat3, Vec3};
use godot::prelude::*;

use super::CrushformDeformer;
use super::announcing::News;
use super::arguments::Arguments;
use crate::body::Body;
use crate::convert::ToEngine;

impl CrushformDeformer {
    pub(super) fn hit(
        &mut self,
        global_point: Vector3,
        global_direction: Vector3,
        speed: f64,
        radius: f64,
    ) -> Option<f32> {
        let check = Arguments("apply_impact");
        let point = check.point("global_point", global_point)?;
        let direction = check.direction("global_direction", global_direction)?;
        let (speed, radius) = (
            check.amount("speed", speed)?,
            check.amount("radius", radius)?,
        );
        let body = self.body_to_change(&check)?;
        let (to_frame, dents) = (body.frame_at(point), body.settings.dents);
        let depth = body.apply(&Event::Impact(Impact::new(
            Some(to_frame.transform_point3(point)).filter(|point| point.is_finite())?,
            to_frame.transform_vector3(direction),
            dents.depth_at(speed),
            Footprint::round(if radius > 0.0 {
                radius
            } else {
                dents.dent_radius
            }),
        )));
        self.flush_later();
        if depth > 0.0 {
            self.report(News::Dented {
                point: global_point,
                direction: direction.engine(),
                depth,
                collider: None,
            });
        }
        Some(depth)
    }

    pub(super) fn crush(&mut self, global_point: Vector3, global_direction: Vector3) -> Option<()> {
        let check = Arguments("apply_crush");
        let point = check.point("global_point", global_point)?;
        let direction = check.direction("global_direction", global_direction)?;
        let body = self.body_to_change(&check)?;
        let to_frame = body.to_world().inverse();
        let point = Some(to_frame.transform_point3(point)).filter(|point| point.is_finite())?;
        body.apply(&Event::Crush(Crush::new(
            point,
            to_frame.transform_vector3(direction),
        )));
        self.flush_later();
        Some(())
    }

    pub(super) fn scrape(
        &mut self,
        global_point: Vector3,
        global_velocity: Vector3,
        seconds: f64,
    ) -> Option<()> {
        let check = Arguments("apply_scrape");
        let point = check.point("global_point", global_point)?;
        let velocity = check.point("global_velocity", global_velocity)?;
        let seconds = check.amount("seconds", seconds)?;
        let body = self.body_to_change(&check)?;
        let (to_frame, lattice) = (body.frame_at(point), body.lattice()?);
        let point = Some(to_frame.transform_point3(point)).filter(|point| point.is_finite())?;
        let scrape = Scrape::at(
            lattice,
            &body.settings,
            point,
            to_frame.transform_vector3(velocity),
            seconds,
        )?;
        let normal = to_frame
            .inverse()
            .transform_vector3(lattice.layout().skin().inward_at(point))
            .engine();
        body.apply(&Event::Scrape(scrape));
        self.flush_later();
        self.report(News::Scraped {
            point: global_point,
            normal,
            velocity: global_velocity,
            collider: None,
        });
        Some(())
    }

    /// Works outside the tree too, for a pooled body.
    pub(super) fn clear(&mut self, event: &Event, news: News) {
        if !self.decides() {
            return;
        }
        if let Some(body) = self.body.as_mut() {
            body.apply(event);
            self.is_survey_due |= body.is_ill_fitted();
        }
        self.news.push_back(news);
        self.flush_later();
    }

    /// Whether calls change the body here.
    pub(super) fn decides(&mut self) -> bool {
        self.check_link();
        let is_events_only = self.events_only;
        self.known_body().map_or(!is_events_only, |body| {
            body.is_events_only = is_events_only;
            body.is_authority()
        })
    }

    /// As [`Self::body_for`], but only on the authority. Elsewhere a call is no mistake, since
    /// every peer runs the same scripts.
    pub(super) fn body_to_change(&mut self, method: &Arguments) -> Option<&mut Body> {
        self.check_link();
        self.body_for(method).filter(|body| body.is_authority())
    }

    /// The body, or else an error that says why the method cannot work.
    pub(super) fn body_for(&mut self, method: &Arguments) -> Option<&mut Body> {
        let body = self.working_body();
        if body.is_none() {
            method.refuse(
                "the deformer is not at work. It must be inside the scene tree of a running game, \
                 as the only deformer of a body.",
            );
        }
        body
    }

    /// Reads the lattice at a point in the body's space, given the scale from there to its frame.
    pub(super) fn sample<T>(
        &mut self,
        method: &'static str,
        local_point: Vector3,
        read: impl Fn(&Lattice, Vec3, Mat3) -> T,
    ) -> Option<T> {
        let point = Arguments(method).point("local_point", local_point)?;
        let body = self.known_body()?;
        Some(read(body.lattice()?, body.scale * point, body.scale))
    }
}
