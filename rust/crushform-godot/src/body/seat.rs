//! A body's part in replication.

use crushform_core::sync::{Message, PeerId, Post, Record, Replica, Role};
use godot::prelude::*;

use super::Body;
use crate::net::Link;

#[derive(Default)]
pub struct Seat {
    /// It outlasts the link, so that a pooled body remembers what was done to it meanwhile.
    replica: Replica,
    link: Option<Link>,
    /// The replica's, kept here for while that is lent out.
    role: Role,
    has_mail: bool,
}

impl Seat {
    pub fn role(&self) -> Role {
        self.role
    }

    pub fn record(&mut self, record: &Record) {
        self.replica.record(record);
        self.has_mail = true;
    }

    pub(super) fn replaced(&mut self) {
        self.replica.replaced();
        self.has_mail = true;
    }

    pub(super) fn settings_changed(&mut self) {
        self.replica.settings_changed();
        self.has_mail = true;
    }
}

impl Body {
    /// Joins the network, and takes up the role that the deformer's authority gives it.
    pub fn take_seat(&mut self, deformer: impl FnOnce() -> Gd<Node>) {
        let link = (self.seat.link)
            .get_or_insert_with(|| Link::new(deformer(), &self.node.clone().upcast()));
        let (is_new, role) = (link.take_new_session(), link.role());
        if is_new {
            self.set_role(Role::Alone);
        }
        self.set_role(role);
    }

    pub fn leave_seat(&mut self) {
        self.set_role(Role::Alone);
        self.seat.link = None;
    }

    /// Reads the connection afresh, for the next [`Self::take_seat`].
    pub fn check_link(&mut self) {
        let link = self.seat.link.as_ref();
        if link.is_some_and(|link| !link.check(&self.node.clone().upcast())) {
            self.leave_seat();
        }
    }

    fn set_role(&mut self, role: Role) {
        if std::mem::replace(&mut self.seat.role, role) == role {
            return;
        }
        if !self.is_authority() {
            self.contacts.forget();
            self.surroundings.forget();
        }
        self.with_replica(|replica, body, post| replica.set_role(role, body, post));
    }

    /// Takes a message, if there is one, and does what is due.
    pub fn attend(&mut self, mail: Option<(PeerId, Message)>) {
        self.with_replica(|replica, body, post| {
            if let Some((from, message)) = mail {
                replica.receive(from, message, body, post);
            }
        });
    }

    /// Sends what has happened, so that it arrives before any RPC that the game makes next.
    pub fn send_mail(&mut self) {
        if std::mem::take(&mut self.seat.has_mail) && self.seat.role != Role::Alone {
            self.attend(None);
        }
    }

    fn with_replica(&mut self, work: impl FnOnce(&mut Replica, &mut Self, &mut Post)) {
        let Some(link) = self.seat.link.take() else {
            return;
        };
        let mut replica = std::mem::take(&mut self.seat.replica);
        link.with_post(|post| {
            work(&mut replica, self, post);
            replica.poll(self, post)
        });
        (self.seat.link, self.seat.replica) = (Some(link), replica);
    }
}
