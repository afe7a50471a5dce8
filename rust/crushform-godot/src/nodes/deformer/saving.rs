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
    /// Returns all the damage and dirt as compressed bytes for [method load_state]. They do not
    /// include the profile, the car's position or any debris. An undamaged, clean car takes 64
    /// bytes.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.car().foresee(|car| car.damage.save().into())
    }

    /// Replaces all the damage and dirt with a state from [method save_state]. If the model has
    /// changed since then, the damage is fitted to it. This also works before the car enters the
    /// scene tree.
    ///
    /// Returns `OK`, or one of these errors. After an error, nothing has changed.
    ///
    /// - `ERR_FILE_CORRUPT`: the data is incomplete, or its checksum does not match.
    /// - `ERR_FILE_UNRECOGNIZED`: the data is not from Crushform, or is from a newer version.
    /// - `ERR_INVALID_DATA`: the data is empty, is larger than 16 MiB, is an event instead of a
    ///   state, or contains impossible values.
    /// - `ERR_UNCONFIGURED`: the deformer has no body, or the body has another deformer.
    /// - `ERR_UNAVAILABLE`: the car is in the scene tree, and this is not the main thread.
    /// - `ERR_UNAUTHORIZED`: another peer is the multiplayer authority. Only this error is not
    ///   logged.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        take_bytes(&this, "load_state", |car| {
            car.load(bytes.as_slice()).map_err(refusal)
        })
    }

    /// Applies an event from another deformer's [signal event_applied] signal, and emits the same
    /// signals as that deformer did. Apply each event once, in the original order.
    ///
    /// It fails in the same ways as [method load_state], and then changes nothing. It also returns
    /// `ERR_UNCONFIGURED` if the car has never been in the scene tree with a mesh or a collision
    /// shape.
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

    /// Returns `true` if collisions and method calls damage the car on this peer. Returns `false`
    /// if the damage is replicated from another peer, or if [member events_only] is `true`.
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
            call.refuse(
                "the game must be running, and the deformer must be the only deformer of a body.",
            );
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
