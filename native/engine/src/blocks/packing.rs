//! Stores integers as offsets from their minimum, in the fewest bits.
//!
//! Keys, dates and decimals rarely fill their type. Narrowing them costs far less than Spark's
//! compression of the zeros would.

use arrow::buffer::MutableBuffer;
use bitpacking::{BitPacker, BitPacker4x};
use halley_kernels::exec_error;
use halley_kernels::{Error, Result};

/// How many offsets are packed together.
const RUN: usize = BitPacker4x::BLOCK_LEN;

/// The leading rows that take exactly `bits` each. The others take [`whole_bytes`].
fn rows_in_runs(rows: usize, bits: u8) -> usize {
    if u32::from(bits) <= u32::BITS {
        rows / RUN * RUN
    } else {
        0
    }
}

fn whole_bytes(bits: u8) -> usize {
    usize::from(bits).div_ceil(8).next_power_of_two()
}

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
    /// Writes the minimum, the bits of an offset, and the offsets.
    fn pack(values: &[Self], block: &mut Vec<u8>);

    fn unpack(block: &mut &[u8], rows: usize, into: &mut MutableBuffer) -> Result<()>;
}

macro_rules! packed {
    ($($type:ty: $unsigned:ty;)*) => {$(
        impl Packed for $type {
            fn pack(values: &[Self], block: &mut Vec<u8>) {
                fn narrow<const N: usize>(values: &[$type], least: $type, block: &mut Vec<u8>) {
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
                let bits = (most.wrapping_sub(least) as $unsigned | 1).ilog2() as u8 + 1;
                block.extend(least.to_le_bytes());
                block.push(bits);
                let (in_runs, rest) = values.split_at(rows_in_runs(values.len(), bits));
                let (packer, mut offsets) = (BitPacker4x::new(), [0; RUN]);
                for run in in_runs.as_chunks::<RUN>().0 {
                    for (offset, value) in offsets.iter_mut().zip(run) {
                        *offset = value.wrapping_sub(least) as $unsigned as u32;
                    }
                    let start = block.len();
                    block.resize(start + BitPacker4x::compressed_block_size(bits), 0);
                    packer.compress(&offsets, &mut block[start..], bits);
                }
                match whole_bytes(bits) {
                    1 => narrow::<1>(rest, least, block),
                    2 => narrow::<2>(rest, least, block),
                    4 => narrow::<4>(rest, least, block),
                    8 => narrow::<8>(rest, least, block),
                    _ => narrow::<16>(rest, least, block),
                }
            }

            fn unpack(block: &mut &[u8], rows: usize, into: &mut MutableBuffer) -> Result<()> {
                fn widen<const N: usize>(bytes: &[u8], least: $type, slots: &mut [$type]) {
                    for (slot, offset) in slots.iter_mut().zip(bytes.as_chunks::<N>().0) {
                        let mut wide = [0; 16];
                        wide[..N].copy_from_slice(offset);
                        *slot = least.wrapping_add(u128::from_le_bytes(wide) as $type);
                    }
                }
                let least = <$type>::from_le_bytes(take_array(block)?);
                let [bits] = take_array(block)?;
                if !(1..=<$type>::BITS).contains(&bits.into()) {
                    return Err(damaged());
                }
                let in_runs = rows_in_runs(rows, bits);
                let mut runs = take(block, in_runs / 8 * usize::from(bits))?;
                let bytes = take(block, (rows - in_runs) * whole_bytes(bits))?;
                let (slots, rest) = grow::<$type>(into, rows).split_at_mut(in_runs);
                let (packer, mut offsets) = (BitPacker4x::new(), [0; RUN]);
                for run in slots.as_chunks_mut::<RUN>().0 {
                    runs = &runs[packer.decompress(runs, &mut offsets, bits)..];
                    for (slot, &offset) in run.iter_mut().zip(&offsets) {
                        *slot = least.wrapping_add(offset as $type);
                    }
                }
                match whole_bytes(bits) {
                    1 => widen::<1>(bytes, least, rest),
                    2 => widen::<2>(bytes, least, rest),
                    4 => widen::<4>(bytes, least, rest),
                    8 => widen::<8>(bytes, least, rest),
                    _ => widen::<16>(bytes, least, rest),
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

#[cfg(test)]
mod tests {
    use super::*;

    fn size_of_round_trip<T: Packed>(values: &[T]) -> usize {
        let (mut block, mut read) = (Vec::new(), MutableBuffer::new(0));
        T::pack(values, &mut block);
        let mut rest = &block[..];
        T::unpack(&mut rest, values.len(), &mut read).unwrap();
        assert_eq!((read.typed_data::<T>(), rest.len()), (values, 0));
        assert!(T::unpack(&mut &block[..block.len() - 1], values.len(), &mut read).is_err());
        block.len()
    }

    #[test]
    fn every_width_survives_with_and_without_a_tail() {
        for (bits, rows) in (1..=128).flat_map(|bits| [0, 2, RUN, 3 * RUN + 5].map(|n| (bits, n))) {
            let spread = |n: u128| n.wrapping_mul(u128::MAX / 1009 * 617) >> (128 - bits);
            let wide: Vec<_> = (0..rows as u128)
                .map(|n| spread(n).cast_signed().wrapping_sub(77))
                .collect();
            size_of_round_trip(&wide);
            size_of_round_trip(&wide.iter().map(|&n| n as i64).collect::<Vec<_>>());
            size_of_round_trip(&wide.iter().map(|&n| n as i32).collect::<Vec<_>>());
            size_of_round_trip(&wide.iter().map(|&n| n as i8).collect::<Vec<_>>());
        }
    }

    #[test]
    fn an_offset_takes_only_its_bits() {
        let values: Vec<i64> = (0..1024).map(|n| 1_000_000 + n % 5).collect();
        assert_eq!(size_of_round_trip(&values), 9 + 1024 * 3 / 8);
    }
}
