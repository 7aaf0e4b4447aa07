//! Message digests, in lower-case hexadecimal, and CRC-32.

use md5::{Digest, Md5};
use sha1::Sha1;
use sha2::{Sha224, Sha256, Sha384, Sha512};

use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    vec![
        kernel("md5", [row((BINARY,), STRING).write(digest::<Md5>)]),
        kernel("sha1", [row((BINARY,), STRING).write(digest::<Sha1>)]),
        kernel("sha2", [row((BINARY, INT), STRING).write(sha2)]),
        kernel(
            "crc32",
            [row((BINARY,), LONG).map(|bytes| i64::from(crc32fast::hash(bytes)))],
        ),
    ]
}

fn digest<D: Digest>(bytes: &[u8], out: &mut Vec<u8>) {
    let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
    out.extend(
        D::digest(bytes)
            .iter()
            .flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]),
    );
}

fn sha2(bytes: &[u8], bits: i32, out: &mut Vec<u8>) -> Option<()> {
    match bits {
        224 => digest::<Sha224>(bytes, out),
        0 | 256 => digest::<Sha256>(bytes, out),
        384 => digest::<Sha384>(bytes, out),
        512 => digest::<Sha512>(bytes, out),
        _ => return None,
    }
    Some(())
}
