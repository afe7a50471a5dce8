//! The bodies that share one MultiplayerAPI, and the state of its connection.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::atomic::Ordering;

use crushform_core::sync::{Message, Packet, PeerId, Post, Schedule, Trouble};
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::{MultiplayerApi, MultiplayerPeer, OfflineMultiplayerPeer, Time};
use godot::prelude::*;

use crate::engine::counters::{BYTES_RECEIVED, BYTES_SENT};

/// The RPC of the carrier.
pub(super) const METHOD: &str = "_carry";

/// Gives a car a message from a peer, or with `None` lets it do what is due.
pub type Mailbox = Rc<dyn Fn(Option<(PeerId, Message)>)>;

thread_local! {
    /// By their roots.
    static EXCHANGES: RefCell<HashMap<InstanceId, Weak<Exchange>>> = RefCell::default();
}

/// A MultiplayerPeer that is in use, and this peer's id on it.
pub(super) type Session = (InstanceId, PeerId);

pub(super) struct Exchange {
    pub root: InstanceId,
    pub post: RefCell<Post>,
    pub members: RefCell<Schedule<Mailbox>>,
    pub session: Cell<Option<Session>>,
    carrier: Cell<Option<InstanceId>>,
    /// The engine's microseconds at the last frame.
    last_frame: Cell<u64>,
}

impl Exchange {
    pub fn of(root: &Gd<Node>) -> Rc<Self> {
        let id = root.instance_id();
        EXCHANGES.with_borrow_mut(|all| {
            all.retain(|_, exchange| exchange.strong_count() > 0);
            if let Some(exchange) = all.get(&id).and_then(Weak::upgrade) {
                return exchange;
            }
            let mut post = Post::default();
            // A branch has a carrier only once it has had a deformer.
            post.may_speak_first = root.get_parent().is_none();
            let exchange = Rc::new(Self {
                root: id,
                post: post.into(),
                members: RefCell::default(),
                session: Cell::default(),
                carrier: Cell::default(),
                last_frame: Time::singleton().get_ticks_usec().into(),
            });
            all.insert(id, Rc::downgrade(&exchange));
            exchange
        })
    }

    pub fn carrier(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.carrier.get()?).ok()
    }

    pub fn set_carrier(&self, carrier: &Gd<Node>) {
        self.carrier.set(Some(carrier.instance_id()));
    }

    /// Reads the connection, since Godot has no signal for a peer being set or closed.
    pub fn observe(&self) {
        let root = Gd::<Node>::try_from_instance_id(self.root).ok();
        let api = root.and_then(|root| root.get_multiplayer());
        let peer = api.as_ref().and_then(peer_in_use);
        let session = (peer.as_ref()).map(|peer| (peer.instance_id(), peer.get_unique_id()));
        let can_send = peer
            .is_some_and(|peer| peer.get_connection_status() == ConnectionStatus::CONNECTED)
            && self.carrier().is_some_and(|node| node.is_inside_tree());
        let peers = api.filter(|_| can_send).map(|api| api.get_peers());

        let mut post = self.post.borrow_mut();
        let is_new = self.session.replace(session) != session;
        if is_new {
            post.begin_session(session.map_or(0, |session| session.1));
        }
        if post.set_peers(peers.as_ref().map_or(&[], |peers| peers.as_slice())) || is_new {
            self.members.borrow_mut().set_all_due();
        }
    }

    /// Attends to the bodies that are due, and to one more in turn, which may have changed hands
    /// while it was paused, or been given another MultiplayerAPI.
    pub fn frame(&self, delta: f64) {
        // The faster of the two clocks: a game may be slowed, or run faster than real time.
        let ticks = Time::singleton().get_ticks_usec();
        let elapsed = ticks.saturating_sub(self.last_frame.replace(ticks)) as f64 / 1e6;
        self.post.borrow_mut().now += elapsed.max(delta);
        if self.members.borrow().is_empty() {
            return;
        }
        self.observe();
        let keys = self.members.borrow_mut().take_due(self.post.borrow().now);
        for key in keys {
            let mailbox = self.members.borrow().get(key).cloned();
            mailbox.inspect(|mailbox| mailbox(None));
        }
    }

    pub fn receive(&self, from: PeerId, bytes: &[u8]) {
        BYTES_RECEIVED.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        self.observe();
        self.post.borrow_mut().heard_from(from);
        let Packet { body, message } = match Packet::from_bytes(bytes) {
            Ok(packet) => packet,
            Err(error) => {
                let trouble = Trouble::Unreadable(from, error);
                self.post.borrow_mut().report(from as u64, trouble);
                return self.log_troubles(|| "Crushform".into());
            }
        };
        let mailbox = self.members.borrow().get(body).cloned();
        match mailbox {
            Some(mailbox) => mailbox(Some((from, message))),
            None => self.send(body, message.refusal(from).into_iter().collect()),
        }
    }

    pub fn send(&self, body: u64, messages: Vec<(PeerId, Message)>) {
        let Some(mut carrier) = self.carrier().filter(|_| !messages.is_empty()) else {
            return;
        };
        // A peer may have left since the frame began.
        self.observe();
        for (to, message) in messages {
            if self.post.borrow().reaches(to) {
                let bytes = PackedByteArray::from(Packet { body, message }.to_bytes());
                BYTES_SENT.fetch_add(bytes.len() as u64, Ordering::Relaxed);
                carrier.rpc_id(to.into(), METHOD, &[bytes.to_variant()]);
            }
        }
    }

    pub fn log_troubles(&self, subject: impl Fn() -> String) {
        let troubles = std::mem::take(&mut self.post.borrow_mut().troubles);
        for trouble in troubles {
            godot_warn!("{}: {trouble}", subject());
        }
    }
}

pub(super) fn peer_in_use(api: &Gd<MultiplayerApi>) -> Option<Gd<MultiplayerPeer>> {
    api.clone().get_multiplayer_peer().filter(|peer| {
        peer.clone().try_cast::<OfflineMultiplayerPeer>().is_err()
            && peer.get_connection_status() != ConnectionStatus::DISCONNECTED
    })
}
