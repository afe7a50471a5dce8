//! A car's part in replication.

use crushform_core::snapshot::{self, FormatError};
use crushform_core::sync::{Message, PeerId, Post, Record, Replica, Store, SyncMode};
use crushform_core::{Event, Settings};

use super::state::Car;
use crate::net::Link;

impl Car {
    /// Joins the network, and takes up the mode that the deformer's authority gives it.
    pub(super) fn keep_sync_mode(&mut self) {
        let replication = &mut self.replication;
        let mailbox = replication.mailbox.as_ref();
        let Some(mailbox) = mailbox.filter(|_| self.options.replicate) else {
            return self.leave_network();
        };
        if self.model.revision == 0 {
            return;
        }
        let link = replication.link.get_or_insert_with(|| {
            let body = self.model.body.clone().upcast();
            Link::new(self.deformer.clone().upcast(), &body, mailbox.clone())
        });
        let (is_new, mode) = (link.take_new_session(), link.mode());
        if is_new {
            self.set_mode(SyncMode::Alone);
        }
        self.set_mode(mode);
    }

    pub fn leave_network(&mut self) {
        self.set_mode(SyncMode::Alone);
        self.replication.link = None;
    }

    /// Notices a multiplayer peer or a MultiplayerAPI that was set since the frame began.
    pub fn check_link(&mut self) {
        let link = self.replication.link.as_ref();
        if link.is_some_and(|link| !link.check(&self.model.body.clone().upcast())) {
            self.leave_network();
        }
    }

    /// Takes a message, if there is one, and sends what is due.
    pub fn attend(&mut self, mail: Option<(PeerId, Message)>) {
        self.with_replica(|replica, car, post| {
            if let Some((from, message)) = mail {
                replica.receive(from, message, car, post);
            }
        });
    }

    /// Sends what has happened, so that it arrives before any RPC that the game makes next.
    pub fn send(&mut self) {
        if std::mem::take(&mut self.replication.has_mail)
            && self.replication.mode != SyncMode::Alone
        {
            self.attend(None);
        }
    }

    fn set_mode(&mut self, mode: SyncMode) {
        if std::mem::replace(&mut self.replication.mode, mode) == mode {
            return;
        }
        if !self.is_authority() {
            self.forget_senses();
        }
        self.alarm.ring();
        self.with_replica(|replica, car, post| replica.set_mode(mode, car, post));
    }

    fn with_replica(&mut self, work: impl FnOnce(&mut Replica, &mut Self, &mut Post)) {
        let Some(link) = self.replication.link.take() else {
            return;
        };
        let mut replica = std::mem::take(&mut self.replication.replica);
        link.with_post(|post| {
            work(&mut replica, self, post);
            replica.poll(self, post)
        });
        (self.replication.link, self.replication.replica) = (Some(link), replica);
    }
}

impl Store for Car {
    fn hash(&mut self) -> u64 {
        self.damage.exact_hash()
    }

    fn snapshot(&mut self) -> Vec<u8> {
        self.damage.save().to_vec()
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        snapshot::load(bytes)?
            .into_iter()
            .for_each(|damage| self.replace(damage));
        Ok(())
    }

    fn play(&mut self, record: &Record, rules: &Settings) {
        self.play_record(record, Some(rules));
    }

    fn redo(&mut self, event: &Event) {
        if let Some(damage) = self.damage.edit() {
            damage.apply(&self.settings, event);
            self.followers.parts.note(&self.model, damage);
            (self.pending.reshaped, self.pending.replaced) = (true, true);
            self.alarm.ring();
        }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }
}
