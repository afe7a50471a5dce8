//! When a part comes loose and falls off, and how it swings.
