//! Keeping the copies of a body alike.
