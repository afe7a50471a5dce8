//! What every other folder needs of the engine: conversions, counters and jobs.

pub mod convert;
pub mod counters;
pub mod task;
pub mod transforms;
