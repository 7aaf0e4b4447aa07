//! Generates the messages from the `.proto` files that the JVM side also uses.

use std::error::Error;

const PROTO_ROOT: &str = "../../proto/src/main/protobuf";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed={PROTO_ROOT}");
    println!("cargo:rerun-if-env-changed=HALLEY_CHECKOUT");
    let files = protox::compile(["halley/plan.proto", "halley/write.proto"], [PROTO_ROOT])?;
    prost_build::Config::new().compile_fds(files)?;
    Ok(())
}
