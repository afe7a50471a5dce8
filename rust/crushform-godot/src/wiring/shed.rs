//! Hands a part's meshes and materials to its debris.
