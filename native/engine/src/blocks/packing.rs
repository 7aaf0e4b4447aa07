//! Stores integers as offsets from their minimum, in the fewest whole bytes.
//!
//! Keys, dates and decimals rarely fill their type. Narrowing them costs far less than Spark's
//! compression of the zeros would.

use arrow::buffer::MutableBuffer;
use halley_kernels::exec_error;
use halley_kernels::{Error, Result};

pub fn damaged() -> Error {
    exec_error!("a shuffle or broadcast block is damaged")
}

/// Splits `length` bytes off the front of a block.
pub fn take<'a>(block: &mut &'a [u8], length: usize) -> Result<&'a [u8]> {
    block.split_off(..length).ok_or_else(damaged)
}

pub fn take_array<const N: usize>(block: &mut &[u8]) -> Result<[u8; N]> {
    take(block, N)?.try_into().map_err(|_| damaged())
}

pub trait Packed: arrow::datatypes::ArrowNativeType {
    /// Writes the minimum, the width of an offset, and the offsets.
    fn pack(values: &[Self], block: &mut Vec<u8>);

    fn unpack(block: &mut &[u8], rows: usize, into: &mut MutableBuffer) -> Result<()>;
}

macro_rules! packed {
    ($($type:ty: $unsigned:ty;)*) => {$(
        impl Packed for $type {
            fn pack(values: &[Self], block: &mut Vec<u8>) {
                fn narrow<const N: usize>(values: &[$type], least: $type, block: &mut Vec<u8>) {
                    block.push(N as u8);
                    let start = block.len();
                    block.resize(start + values.len() * N, 0);
                    for (slot, value) in block[start..].as_chunks_mut::<N>().0.iter_mut().zip(values) {
                        let offset = value.wrapping_sub(least) as $unsigned as u128;
                        slot.copy_from_slice(&offset.to_le_bytes()[..N]);
                    }
                }
                let (least, most) = values
                    .iter()
                    .fold((<$type>::MAX, <$type>::MIN), |(least, most), &v| (least.min(v), most.max(v)));
                block.extend(least.to_le_bytes());
                match most.wrapping_sub(least) as $unsigned as u128 {
                    ..=0xFF => narrow::<1>(values, least, block),
                    0x100..=0xFFFF => narrow::<2>(values, least, block),
                    0x1_0000..=0xFFFF_FFFF => narrow::<4>(values, least, block),
                    0x1_0000_0000..=0xFFFF_FFFF_FFFF_FFFF => narrow::<8>(values, least, block),
                    _ => narrow::<16>(values, least, block),
                }
            }

            fn unpack(block: &mut &[u8], rows: usize, into: &mut MutableBuffer) -> Result<()> {
                fn widen<const N: usize>(bytes: &[u8], least: $type, into: &mut MutableBuffer) {
                    let offsets = bytes.as_chunks::<N>().0;
                    for (slot, offset) in grow::<$type>(into, offsets.len()).iter_mut().zip(offsets) {
                        let mut wide = [0; 16];
                        wide[..N].copy_from_slice(offset);
                        *slot = least.wrapping_add(u128::from_le_bytes(wide) as $type);
                    }
                }
                let least = <$type>::from_le_bytes(take_array(block)?);
                let [width] = take_array(block)?;
                let bytes = take(block, rows * usize::from(width))?;
                match width {
                    1 => widen::<1>(bytes, least, into),
                    2 => widen::<2>(bytes, least, into),
                    4 => widen::<4>(bytes, least, into),
                    8 => widen::<8>(bytes, least, into),
                    16 => widen::<16>(bytes, least, into),
                    _ => return Err(damaged()),
                }
                Ok(())
            }
        }
    )*};
}

packed! {
    i8: u8;
    i16: u16;
    i32: u32;
    i64: u64;
    i128: u128;
}

/// Appends `count` slots for the caller to fill.
pub fn grow<T: Packed>(buffer: &mut MutableBuffer, count: usize) -> &mut [T] {
    let start = buffer.len() / size_of::<T>();
    buffer.extend_zeros(count * size_of::<T>());
    &mut buffer.typed_data_mut()[start..]
}

/// Evaluates `$body` with `$type` as the integer that is `$width` bytes wide. Floats go by their
/// bits.
macro_rules! with_integer {
    ($width:expr, $type:ident => $body:expr) => {
        match $width {
            1 => {
                type $type = i8;
                $body
            }
            2 => {
                type $type = i16;
                $body
            }
            4 => {
                type $type = i32;
                $body
            }
            8 => {
                type $type = i64;
                $body
            }
            _ => {
                type $type = i128;
                $body
            }
        }
    };
}
pub(super) use with_integer;
