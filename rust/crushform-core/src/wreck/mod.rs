//! What the damage means for a game.
