//! Turns the deformer's signals into records for other machines, and their records into signals.

use crushform_core::sync::{Message, Notice, PeerId, Record, Role};
use crushform_core::{Event, snapshot};
use godot::prelude::*;

use super::CrushformDeformer;
use super::announcing::{News, announce};
use crate::body::{Body, Happening};
use crate::convert::{ToCore, ToEngine};
use crate::{contacts, net};

const EVENT_APPLIED: &str = "event_applied";

impl CrushformDeformer {
    /// Gives the body a message from another peer, if there is one, and lets it send what is due.
    pub fn attend(mut this: Gd<Self>, mail: Option<(PeerId, Message)>) {
        Self::with_body(&mut this, |body| body.attend(mail));
        announce(this);
    }

    /// Notices a multiplayer peer that was set since the frame began, and a change of authority.
    pub fn check_link(&mut self) {
        self.finish_tick();
        if let Some(body) = self.body.as_mut().filter(|_| self.watch.is_some()) {
            body.check_link();
            self.keep_seat();
        }
    }

    /// The deformer must be at work.
    pub(super) fn keep_seat(&mut self) {
        let Some((body, watch)) = self.body.as_mut().zip(self.watch.as_ref()) else {
            return;
        };
        body.is_events_only = self.events_only;
        if !self.replicate {
            body.leave_seat();
        } else if body.is_surveyed {
            body.take_seat(|| Gd::from_instance_id(watch.deformer));
        }
    }

    /// Raises `dented` or `scraped`, here and wherever the body's events go.
    pub(super) fn report(&mut self, news: News) {
        let is_recorded = self.base().has_connections(EVENT_APPLIED);
        if let Some(body) = &mut self.body
            && (is_recorded || body.seat.role() == Role::Lead)
            && let Some(record) = record_of(&news, body)
        {
            body.publish(record);
        }
        self.news.push_back(news);
    }

    /// Events come before all other news, so that whoever records them is never behind the state.
    pub(super) fn next_news(&mut self) -> Option<News> {
        while let Some(happening) = self.body.as_mut().and_then(|b| b.happenings.pop_front()) {
            let record = match happening {
                Happening::Replaced => return Some(News::Signal("state_replaced", Vec::new())),
                Happening::Made(record) => record,
                Happening::Played(record) => {
                    let news = self.body.as_ref().and_then(|body| news_of(&record, body));
                    self.news.extend(news);
                    record
                }
            };
            if self.base().has_connections(EVENT_APPLIED) {
                let bytes = PackedByteArray::from(snapshot::write_record(&record));
                return Some(News::Signal(EVENT_APPLIED, vec![bytes.to_variant()]));
            }
        }
        self.news.pop_front()
    }
}

fn record_of(news: &News, body: &Body) -> Option<Record> {
    let to_frame = body.to_world().inverse();
    let place = |point: Vector3| to_frame.transform_point3(point.core());
    let turn = |vector: Vector3| to_frame.transform_vector3(vector.core());
    let (notice, collider) = match *news {
        News::Dented {
            point,
            direction,
            depth,
            collider,
        } => (
            Notice::dented(place(point), turn(direction), depth),
            collider,
        ),
        News::Scraped {
            point,
            normal,
            velocity,
            collider,
        } => (
            Notice::scraped(place(point), turn(normal), turn(velocity)),
            collider,
        ),
        _ => return None,
    };
    let other = collider.and_then(contacts::node_of);
    let name = other.map(|other| net::name_of(&body.node.clone().upcast(), &other));
    Some(Record::notice(notice, name.unwrap_or_default()))
}

fn news_of(record: &Record, body: &Body) -> Option<News> {
    let (notice, name) = match record {
        Record::Event(Event::Repair) => return Some(News::Repaired),
        Record::Event(Event::Wash) => return Some(News::Washed),
        Record::Notice(notice, name) if body.node.is_inside_tree() => (notice, name),
        _ => return None,
    };
    let to_world = body.to_world();
    let other = net::node_named(&body.node.clone().upcast(), name);
    let collider = other.map(|other| other.instance_id().to_i64().cast_unsigned());
    Some(match *notice {
        Notice::Dented {
            point,
            direction,
            depth,
        } => News::Dented {
            point: to_world.transform_point3(point.get()).engine(),
            direction: to_world.transform_vector3(direction.get()).engine(),
            depth: depth.metres(),
            collider,
        },
        Notice::Scraped(slide) => News::Scraped {
            point: to_world.transform_point3(slide.point()).engine(),
            normal: to_world.transform_vector3(slide.normal()).engine(),
            velocity: to_world.transform_vector3(slide.velocity()).engine(),
            collider,
        },
    })
}
