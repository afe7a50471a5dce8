//! What the editor plugin asks about a body.
