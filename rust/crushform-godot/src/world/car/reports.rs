//! Raises `dented` and `scraped`, here and wherever the car's events go.

use crushform_core::sync::{Notice, Record, SyncMode};
use crushform_core::{Event, Settings};
use glam::{Affine3A, Vec3};
use godot::prelude::*;

use super::state::Car;
use crate::engine::convert::ToEngine;
use crate::net;

impl Car {
    /// `to_world` places the point and the direction.
    pub(super) fn report_dent(
        &mut self,
        to_world: Affine3A,
        [point, direction]: [Vec3; 2],
        depth: f32,
        other: Option<Gd<Node>>,
    ) {
        let (point, direction) = (
            to_world.transform_point3(point),
            to_world.transform_vector3(direction),
        );
        self.record(&other, |to_frame| {
            Notice::dented(
                to_frame.transform_point3(point),
                to_frame.transform_vector3(direction),
                depth,
            )
        });
        self.signals.push(
            "dented",
            vslice![point.engine(), direction.engine(), depth, other],
        );
    }

    /// `to_world` places the point, the normal and the velocity.
    pub(super) fn report_scrape(
        &mut self,
        to_world: Affine3A,
        slide: [Vec3; 3],
        other: Option<Gd<Node>>,
    ) {
        let slide = placed(slide, to_world);
        self.record(&other, |to_frame| {
            let [point, normal, velocity] = placed(slide, to_frame);
            Notice::scraped(point, normal, velocity)
        });
        self.raise_scraped(slide, other);
    }

    /// Applies a record that was made elsewhere, and raises the signal that it raised there.
    pub(super) fn play_record(&mut self, record: &Record, rules: Option<&Settings>) {
        self.echo(record);
        match record {
            Record::Event(event) => {
                self.change(event, rules);
                self.raise_cleared(event);
            }
            Record::Notice(notice, name) if self.is_working => {
                let to_world = self.model.to_world();
                let other = net::node_named(&self.model.body.clone().upcast(), name);
                match *notice {
                    Notice::Dented {
                        point,
                        direction,
                        depth,
                    } => {
                        let [point, direction, _] =
                            placed([point.get(), direction.get(), Vec3::ZERO], to_world);
                        self.signals.push(
                            "dented",
                            vslice![point.engine(), direction.engine(), depth.metres(), other],
                        );
                    }
                    Notice::Scraped(it) => {
                        self.raise_scraped(
                            placed([it.point(), it.normal(), it.velocity()], to_world),
                            other,
                        );
                    }
                }
            }
            Record::Notice(..) => {}
        }
    }

    pub(super) fn raise_cleared(&mut self, event: &Event) {
        match event {
            Event::Repair => self.signals.push("repaired", &[]),
            Event::Wash => self.signals.push("washed", &[]),
            _ => {}
        }
    }

    fn raise_scraped(&mut self, slide: [Vec3; 3], other: Option<Gd<Node>>) {
        let [point, normal, velocity] = slide.map(Vec3::engine);
        self.signals
            .push("scraped", vslice![point, normal, velocity, other]);
    }

    /// Publishes a notice, if anyone would hear of it.
    fn record(&mut self, other: &Option<Gd<Node>>, notice: impl FnOnce(Affine3A) -> Notice) {
        if self.replication.mode == SyncMode::Lead || self.deformer.has_connections("event_applied")
        {
            let body = self.model.body.clone().upcast();
            let name = other.as_ref().map(|other| net::name_of(&body, other));
            self.publish(&Record::notice(
                notice(self.model.to_world().inverse()),
                name.unwrap_or_default(),
            ));
        }
    }
}

fn placed([point, first, second]: [Vec3; 3], by: Affine3A) -> [Vec3; 3] {
    [
        by.transform_point3(point),
        by.transform_vector3(first),
        by.transform_vector3(second),
    ]
}
