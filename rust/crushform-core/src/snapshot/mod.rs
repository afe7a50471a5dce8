//! A body's whole state as bytes.
