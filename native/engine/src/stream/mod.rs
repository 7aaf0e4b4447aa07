//! Streams of batches, and the steps over them that several operators take.

pub mod conditions;
pub mod operator;
pub mod transform;
