//! Streams of batches, and the steps over them that several operators take.

pub mod conditions;
pub mod evaluated;
pub mod flat;
pub mod operator;
pub mod transform;
