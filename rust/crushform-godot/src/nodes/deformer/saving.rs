//! The deformer's methods for saves, and for games that carry events themselves.

use crushform_core::snapshot::FormatError;
use godot::classes::Engine;
use godot::global::Error;
use godot::prelude::*;

use super::call::Call;
use super::class::CrushformDeformer;
use crate::world::Car;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// All the damage and dirt, exactly: 64 bytes for an undamaged, clean body.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.car().foresee(|car| car.damage.save().into())
    }

    /// Replaces all the damage and dirt with what `save_state()` gave, fitted to the model if that
    /// has changed since. It also works before the body is in the tree. A failure changes nothing.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        take_bytes(&this, "load_state", |car| {
            car.load(bytes.as_slice()).map_err(refusal)
        })
    }

    /// Applies what `event_applied` gave on another deformer, and raises the same signals.
    /// A failure changes nothing.
    #[func(gd_self)]
    fn apply_event(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        take_bytes(&this, "apply_event", |car| {
            let why = "the body must first have been in the tree, with a mesh or a shape.";
            match car.replay(bytes.as_slice()).map_err(refusal)? {
                true => Ok(()),
                false => Err((why.into(), Error::ERR_UNCONFIGURED)),
            }
        })
    }

    /// Whether contacts and calls damage the body here. False on a replicating peer that is not
    /// the authority, and with `events_only`.
    #[func]
    fn is_damage_authority(&self) -> bool {
        self.car().read(Car::decides)
    }
}

fn take_bytes(
    deformer: &Gd<CrushformDeformer>,
    method: &'static str,
    take: impl FnOnce(&mut Car) -> Result<(), (String, Error)>,
) -> Error {
    let call = Call(method);
    let Some(handle) = call.car_or_refuse(deformer) else {
        return Error::ERR_UNAVAILABLE;
    };
    handle.call(|car| {
        let is_outside = !handle.is_in_world() && !Engine::singleton().is_editor_hint();
        if is_outside {
            car.claim_parent();
        }
        if !(car.is_working || is_outside && car.has_body()) {
            call.refuse("the deformer must be the only one of a body, in a running game.");
            return Error::ERR_UNCONFIGURED;
        }
        if car.is_follower() {
            return Error::ERR_UNAUTHORIZED;
        }
        take(car).err().map_or(Error::OK, |(why, code)| {
            call.refuse(format!("{why} Nothing was changed."));
            code
        })
    })
}

fn refusal(error: FormatError) -> (String, Error) {
    let code = match error {
        FormatError::Truncated | FormatError::Corrupt => Error::ERR_FILE_CORRUPT,
        FormatError::Foreign | FormatError::Version(_) => Error::ERR_FILE_UNRECOGNIZED,
        _ => Error::ERR_INVALID_DATA,
    };
    (error.to_string(), code)
}
