//! A body's physics tick. Its contacts and dirt are solved on a worker thread, while the main thread goes on
//! to the next body. Each body's events keep their order, so threads change no bit of the result.

use crushform_core::sync::Record;
use crushform_core::{Damage, Event};

use super::Body;
use crate::clock::Tick;
use crate::contacts::{Outcome, Sensed, Solved, Work};
use crate::task::Task;

pub type Solving = Task<(Damage, Solved)>;

impl Body {
    /// Reads the last step's contacts, and what dirties, wets or dries the body.
    pub fn sense(&mut self, tick: Tick) -> Sensed {
        let Some(damage) = self.damage.as_ref().filter(|_| self.is_authority()) else {
            return Sensed::default();
        };
        let (to_world, rates) = (self.to_world(), &self.settings.dirt);
        let soilings =
            (self.surroundings).tick(&self.node, to_world, damage.lattice(), rates, tick);
        Sensed {
            soilings,
            ..self.contacts.sense(&self.hull, to_world, tick)
        }
    }

    pub fn plan(&mut self, sensed: Sensed, dt: f32) -> Option<Work> {
        let damage = self.damage.as_ref().filter(|_| self.is_authority())?;
        let (lattice, settings, wiring) = (damage.lattice(), &self.settings, &mut self.wiring);
        Some((self.contacts).plan(sensed, lattice, settings, &self.hull, wiring, dt))
    }

    /// `None` if the work is under way. Nothing but [`Self::finish_solving`] may then use the body.
    pub fn solve(&mut self, work: Work) -> Option<Outcome> {
        if work.event_count() == 0 {
            let solved = work.solve(self.damage.as_mut()?, &self.settings);
            return Some(self.contacts.conclude(solved, &self.settings));
        }
        let (mut damage, settings) = (self.damage.take()?, self.settings.clone());
        self.solving = Some(Task::start(move || {
            let solved = work.solve(&mut damage, &settings);
            (damage, solved)
        }));
        None
    }

    pub fn finish_solving(&mut self) -> Option<Outcome> {
        let (damage, solved) = self.solving.take()?.finish()?;
        self.damage = Some(damage);
        let outcome = self.contacts.conclude(solved, &self.settings);
        for event in &outcome.applied {
            self.publish(Record::Event(event.clone()));
            self.note(event);
        }
        if outcome.applied.iter().any(Event::reshapes) {
            self.mark_parts();
        }
        Some(outcome)
    }
}
