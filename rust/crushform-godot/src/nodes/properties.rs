//! Refuses a bad value for a property.

use crushform_core::arguments::Checked;
use godot::prelude::*;

/// A bad value leaves the property of the class `C` as it was, and logs an error.
pub fn set_checked<C: GodotClass, T>(property: &mut T, value: Checked<T>) {
    match value {
        Ok(value) => *property = value,
        Err(error) => godot_error!("{}: {error}", C::class_id()),
    }
}
