//! The signals that a deformer has yet to emit.

use std::collections::VecDeque;

use godot::prelude::*;

/// A signal's name and arguments.
pub type Emission = (&'static str, Vec<Variant>);

#[derive(Default)]
pub struct Signals {
    /// These go first, so that whoever records them is never behind the state.
    events: VecDeque<Emission>,
    others: VecDeque<Emission>,
    /// A handler is running. What it causes waits its turn, so that it cannot overflow the stack.
    pub is_emitting: bool,
    pub owes_damage_changed: bool,
    /// The frame and the tick in which `damage_changed` was last emitted.
    pub damage_changed_at: Option<(u64, Option<u64>)>,
}

impl Signals {
    pub fn push(&mut self, name: &'static str, arguments: &[Variant]) {
        let queue = match name {
            "event_applied" | "state_replaced" => &mut self.events,
            _ => &mut self.others,
        };
        queue.push_back((name, arguments.to_vec()));
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.others.is_empty()
    }

    /// A node that has been freed meanwhile becomes null.
    pub fn pop(&mut self) -> Option<Emission> {
        let (name, mut arguments) = self
            .events
            .pop_front()
            .or_else(|| self.others.pop_front())?;
        let is_freed = |it: &&mut Variant| it.get_type() == VariantType::OBJECT && !it.booleanize();
        arguments
            .iter_mut()
            .filter(is_freed)
            .for_each(|it| *it = Variant::nil());
        Some((name, arguments))
    }
}
