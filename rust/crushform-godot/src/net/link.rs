//! One body's place in its [`Exchange`].

use std::rc::Rc;

use crushform_core::sync::{Packet, PeerId, Post, SyncMode};
use godot::prelude::*;

use super::carrier;
use super::exchange::{Exchange, Mailbox, Session, peer_in_use};
use super::names::{name_of, root_of};

/// It ends when it is dropped. The deformer must be inside the tree until then.
pub struct Link {
    exchange: Rc<Exchange>,
    deformer: Gd<Node>,
    mailbox: Mailbox,
    key: u64,
    session: Option<Session>,
}

impl Link {
    /// Peers know a deformer by its body's path, since its own name is often an automatic one.
    pub fn new(deformer: Gd<Node>, body: &Gd<Node>, mailbox: Mailbox) -> Self {
        let root = root_of(body);
        let exchange = Exchange::of(&root);
        if exchange.carrier().is_none() {
            carrier::add_later(root.instance_id(), exchange.clone());
        }
        exchange.observe();
        let key = Packet::key_of(&name_of(body, body));
        exchange.members.borrow_mut().insert(key, mailbox.clone());
        Self {
            session: exchange.session.get(),
            exchange,
            deformer,
            mailbox,
            key,
        }
    }

    /// Reads the connection afresh. Returns whether the body still uses the same MultiplayerAPI.
    pub fn check(&self, body: &Gd<Node>) -> bool {
        self.exchange.observe();
        root_of(body).instance_id() == self.exchange.root
    }

    /// Whether the connection is another than when this was last asked.
    pub fn take_new_session(&mut self) -> bool {
        let session = self.exchange.session.get();
        std::mem::replace(&mut self.session, session) != session
    }

    /// Offline, this makes no engine call.
    pub fn mode(&self) -> SyncMode {
        mode_of(&self.deformer, self.session.map(|(_, me)| me))
    }

    /// Lends the post, and sends what is put in it. `work` returns when it is next due.
    pub fn with_post(&self, work: impl FnOnce(&mut Post) -> f64) {
        let exchange = &self.exchange;
        let due = work(&mut exchange.post.borrow_mut());
        exchange.members.borrow_mut().set_due(self.key, due);
        let outbox = std::mem::take(&mut exchange.post.borrow_mut().outbox);
        exchange.send(self.key, outbox);
        exchange.log_troubles(|| self.deformer.get_path().to_string());
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let mut members = self.exchange.members.borrow_mut();
        members.remove_if(self.key, |held| Rc::ptr_eq(held, &self.mailbox));
    }
}

/// The mode that a deformer inside the tree has by the connection as it is now.
pub fn sync_mode_now(deformer: &Gd<Node>) -> SyncMode {
    let peer = deformer.get_multiplayer().as_ref().and_then(peer_in_use);
    mode_of(deformer, peer.map(|peer| peer.get_unique_id()))
}

fn mode_of(deformer: &Gd<Node>, me: Option<PeerId>) -> SyncMode {
    match me.map(|me| (me, deformer.get_multiplayer_authority())) {
        None => SyncMode::Alone,
        Some((me, authority)) if authority == me => SyncMode::Lead,
        Some((_, authority)) => SyncMode::Follow(authority),
    }
}
