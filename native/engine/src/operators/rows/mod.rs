//! The operators that work batch by batch, and hold no rows back.

pub mod expand;
pub mod filter;
pub mod generate;
mod in_turn;
pub mod input;
pub mod limit;
pub mod project;
pub mod range;
pub mod repeat;
pub mod sift;
