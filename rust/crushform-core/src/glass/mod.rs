//! When glass crazes and breaks.
