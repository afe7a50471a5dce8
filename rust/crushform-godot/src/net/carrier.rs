//! The hidden node whose RPC carries every packet of one MultiplayerAPI.

use std::rc::Rc;

use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::TransferMode;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

use super::exchange::{Exchange, METHOD};

/// Carries Crushform's packets. The addon adds it by itself, as an internal child.
#[derive(GodotClass)]
#[class(no_init, internal, base = Node)]
struct CrushformCarrier {
    exchange: Rc<Exchange>,
    base: Base<Node>,
}

#[godot_api]
impl INode for CrushformCarrier {
    // Unborrowed, because a deformer's signal handler may free the whole branch.
    #[func(gd_self)]
    fn process(this: Gd<Self>, delta: f64) {
        let exchange = this.bind().exchange.clone();
        exchange.frame(delta);
    }
}

#[godot_api]
impl CrushformCarrier {
    #[func(gd_self)]
    fn _carry(this: Gd<Self>, packet: Variant) {
        let exchange = this.bind().exchange.clone();
        if let (Some(api), Ok(bytes)) = (this.get_multiplayer(), packet.try_to()) {
            let bytes: PackedByteArray = bytes;
            exchange.receive(api.get_remote_sender_id(), bytes.as_slice());
        }
    }
}

/// Does nothing if the root has a carrier.
pub fn add_to(mut root: Gd<Node>) {
    let exchange = Exchange::of(&root);
    if exchange.carrier().is_some() {
        return;
    }
    let mut carrier = Gd::from_init_fn(|base| CrushformCarrier {
        exchange: exchange.clone(),
        base,
    })
    .upcast::<Node>();
    // Who may say what is for the core to judge, body by body.
    let config = vdict! {
        "rpc_mode" => RpcMode::ANY_PEER,
        "transfer_mode" => TransferMode::RELIABLE,
    };
    carrier.rpc_config(METHOD, &config.to_variant());
    carrier.set_name("CrushformCarrier");
    carrier.set_process_mode(ProcessMode::ALWAYS);
    root.add_child_ex(&carrier)
        .internal(InternalMode::FRONT)
        .done();
    exchange.set_carrier(&carrier);
}

/// A node cannot take a child while its children are entering the tree.
pub(super) fn add_later(root: InstanceId, exchange: Rc<Exchange>) {
    let add = Callable::from_fn("add_carrier", move |_| {
        // Holding the exchange keeps it for the carrier, even if its bodies leave meanwhile.
        if let (None, Ok(root)) = (exchange.carrier(), Gd::try_from_instance_id(root)) {
            add_to(root);
        }
    });
    add.call_deferred(&[]);
}
