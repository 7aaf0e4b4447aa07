//! The messages of `proto/`, as Rust types.

#![expect(
    clippy::large_enum_variant,
    reason = "a plan has few operators, so their size is of no account"
)]

// Checkouts share one target directory, and Cargo compares only modification times. Depending on
// the checkout's path keeps it from taking another checkout's build for this one's.
const _: &str = env!("HALLEY_CHECKOUT");

include!(concat!(env!("OUT_DIR"), "/halley.rs"));
