//! Raises `crashed`, `dented` and `scraped`, here and wherever the car's events go.

use crushform_core::sync::{Record, SyncMode, Touch};
use crushform_core::{Event, Settings};
use godot::prelude::*;

use super::state::Car;
use crate::engine::convert::ToEngine;
use crate::net;

impl Car {
    /// `touch` is in the world. It is published too, if anyone would hear of it.
    pub(super) fn report(&mut self, touch: Touch, other: Option<Gd<Node>>) {
        let is_leader = self.replication.mode == SyncMode::Lead;
        if is_leader || self.deformer.has_connections("event_applied") {
            let body = self.model.body.clone().upcast();
            let name = other.as_ref().map(|other| net::name_of(&body, other));
            let notice = touch.placed(self.model.to_world().inverse()).into();
            self.publish(&Record::notice(notice, name.unwrap_or_default()));
        }
        self.raise(touch, other);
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
                let other = net::node_named(&self.model.body.clone().upcast(), name);
                self.raise(Touch::from(*notice).placed(self.model.to_world()), other);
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

    fn raise(&mut self, touch: Touch, other: Option<Gd<Node>>) {
        match touch {
            Touch::Dent(point, direction, depth) => {
                let arguments = vslice![point.engine(), direction.engine(), depth, other];
                self.signals.push("dented", arguments);
            }
            Touch::Crash(point, direction, speed) => {
                let arguments = vslice![point.engine(), direction.engine(), speed, other];
                self.signals.push("crashed", arguments);
            }
            Touch::Scrape(point, normal, velocity) => {
                let arguments = vslice![point.engine(), normal.engine(), velocity.engine(), other];
                self.signals.push("scraped", arguments);
            }
        }
    }
}
