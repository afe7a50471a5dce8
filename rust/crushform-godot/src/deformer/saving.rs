//! The deformer's methods for saves, and for games that carry events themselves.

use crushform_core::Event;
use crushform_core::snapshot::{self, FormatError};
use crushform_core::sync::{Record, Store};
use godot::global::Error;
use godot::prelude::*;

use super::announcing::announce;
use super::arguments::Arguments;
use super::*;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// All the damage and dirt, exactly: 64 bytes for an undamaged, clean body.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        match self.known_body() {
            Some(body) => body.save().into(),
            None => snapshot::save(None).into(),
        }
    }

    /// Replaces all the damage and dirt with what `save_state()` gave, resampled if the body has
    /// changed since. It also works before the body is in the tree. A failure changes nothing.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        Self::take_bytes(this, "load_state", |body| {
            body.load(bytes.as_slice()).map_err(refusal)
        })
    }

    /// Applies what `event_applied` gave on another deformer, and raises the same signals.
    /// A failure changes nothing.
    #[func(gd_self)]
    fn apply_event(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        Self::take_bytes(this, "apply_event", |body| {
            let record = snapshot::read_record(bytes.as_slice()).map_err(refusal)?;
            let has_lattice =
                body.damage().is_some() || matches!(record, Record::Event(Event::Refit(_)));
            if !(body.is_surveyed && has_lattice) {
                let why = "the body must first have been in the tree, with a mesh or a shape.";
                return Err((why.into(), Error::ERR_UNCONFIGURED));
            }
            body.seat.record(&record);
            body.play(&record);
            Ok(())
        })
    }

    /// Whether contacts and calls damage the body here. False on a replicating peer that is not
    /// the authority, and with `events_only`.
    #[func]
    fn is_damage_authority(&mut self) -> bool {
        self.decides()
    }
}

impl CrushformDeformer {
    fn take_bytes(
        mut this: Gd<Self>,
        method: &'static str,
        take: impl FnOnce(&mut Body) -> Result<(), (String, Error)>,
    ) -> Error {
        let check = Arguments(method);
        let mut deformer = this.bind_mut();
        let outcome = deformer.body_for_bytes(&check).and_then(|body| {
            take(body).map_err(|(why, code)| {
                check.refuse(&format!("{why} Nothing was changed."));
                code
            })
        });
        deformer.flush_later();
        drop(deformer);
        announce(this);
        outcome.err().unwrap_or(Error::OK)
    }

    fn body_for_bytes(&mut self, check: &Arguments) -> Result<&mut Body, Error> {
        self.check_link();
        let is_idle = self.working_body().is_none() && self.is_started;
        if !Engine::singleton().is_editor_hint() {
            self.claim_parent();
        }
        let Some(body) = self.body.as_mut().filter(|_| !is_idle) else {
            check.refuse("the deformer must be the only one of a body, in a running game.");
            return Err(Error::ERR_UNCONFIGURED);
        };
        body.is_events_only = self.events_only;
        if body.is_follower() {
            return Err(Error::ERR_UNAUTHORIZED);
        }
        Ok(body)
    }
}

fn refusal(error: FormatError) -> (String, Error) {
    let code = match error {
        FormatError::Truncated | FormatError::Corrupt => Error::ERR_FILE_CORRUPT,
        FormatError::Foreign | FormatError::Version(_) => Error::ERR_FILE_UNRECOGNIZED,
        _ => Error::ERR_INVALID_DATA,
    };
    (error.to_string(), code)
}
