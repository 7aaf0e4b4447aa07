//! Parquet's hybrid of run-length encoding and bit packing, which holds levels and dictionary keys.

use arrow::buffer::{BooleanBuffer, Buffer};
use halley_kernels::Result;
use halley_kernels::{exec_err, exec_error};

/// Bit-packed values come in groups of this many.
const GROUP: usize = 8;

/// A repeated value is written this many times at once, so most runs take no loop.
const REPEATS: usize = 16;

/// The bytes that unpacking one group may read, from the group's start.
const REACH: usize = 40;

/// Whether the data starts with `count` repeats of `value`, for a width of at most 8.
pub fn is_one_run(mut data: &[u8], value: u32, count: usize) -> bool {
    header(&mut data).is_ok_and(|header| header & 1 == 0 && header >> 1 >= count)
        && data.first().is_some_and(|&byte| u32::from(byte) == value)
}

/// The first `count` values, each `width` bits wide.
pub fn decode(mut data: &[u8], width: usize, count: usize) -> Result<Vec<u32>> {
    if width == 0 {
        return Ok(vec![0; count]);
    }
    if width > 32 {
        return exec_err!("a page has values of {width} bits");
    }
    let unpacker = Unpacker::new(width);
    let mut values = Vec::with_capacity(count + REPEATS);
    while values.len() < count {
        let header = header(&mut data)?;
        let wanted = count - values.len();
        if header & 1 == 0 {
            let value = take_word(&mut data, width.div_ceil(8))? as u32;
            let end = values.len() + wanted.min(header >> 1);
            while values.len() < end {
                values.extend_from_slice(&[value; REPEATS]);
            }
            values.truncate(end);
        } else {
            let run = wanted.min((header >> 1) * GROUP);
            // Some writers leave out the padding of the last group.
            if data.len() < (run * width).div_ceil(8) {
                return Err(truncated());
            }
            let groups = run.div_ceil(GROUP);
            unpacker.append(data, groups, &mut values);
            data = data.get(groups * width..).unwrap_or_default();
        }
    }
    values.truncate(count);
    Ok(values)
}

/// The first `count` values of one bit each, which are a bitmap already where they are packed.
pub fn decode_bits(mut data: &[u8], count: usize) -> Result<BooleanBuffer> {
    let mut words = vec![0_u64; count / 64 + 2];
    let mut done = 0;
    while done < count {
        let header = header(&mut data)?;
        let (length, repeated) = match header & 1 {
            1 => ((header >> 1) * GROUP, None),
            _ => match take_word(&mut data, 1)? {
                bit @ ..=1 => (header >> 1, Some(bit.wrapping_neg())),
                _ => return exec_err!("a page has a value that is wider than its bit"),
            },
        };
        let end = count.min(done + length);
        while done < end {
            let bits = (end - done).min(64);
            let word = repeated.map_or_else(|| take_word(&mut data, bits.div_ceil(8)), Ok)?;
            let placed = u128::from(word & u64::MAX >> (64 - bits)) << (done % 64);
            words[done / 64] |= placed as u64;
            words[done / 64 + 1] = (placed >> 64) as u64;
            done += bits;
        }
    }
    Ok(BooleanBuffer::new(Buffer::from_vec(words), 0, count))
}

/// Takes a number of one to eight bytes.
#[inline(always)]
fn take_word(data: &mut &[u8], bytes: usize) -> Result<u64> {
    let word = match data.first_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => (data.iter().rev()).fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    *data = data.get(bytes..).ok_or_else(truncated)?;
    Ok(word & u64::MAX >> (64 - 8 * bytes))
}

#[inline(always)]
fn header(data: &mut &[u8]) -> Result<usize> {
    let mut header = 0;
    for shift in (0..35).step_by(7) {
        let byte = *data.split_off_first().ok_or_else(truncated)?;
        header |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(header);
        }
    }
    exec_err!("a page has a run of impossible length")
}

#[cold]
pub fn truncated() -> halley_kernels::Error {
    exec_error!("a page ends before its values do")
}

struct Unpacker {
    width: usize,
    #[cfg(target_feature = "avx2")]
    lanes: Option<avx2::Lanes>,
}

impl Unpacker {
    fn new(width: usize) -> Self {
        Self {
            width,
            #[cfg(target_feature = "avx2")]
            lanes: avx2::Lanes::new(width),
        }
    }

    fn append(&self, data: &[u8], groups: usize, values: &mut Vec<u32>) {
        let start = values.len();
        let slots = &mut values.spare_capacity_mut()[..groups * GROUP];
        for (index, slots) in slots.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let rest = &data[index * self.width..];
            let group = match rest.first_chunk() {
                Some(bytes) => self.group(bytes),
                None => self.last_group(rest),
            };
            slots.write_copy_of_slice(&group);
        }
        // SAFETY: the loop has written each of these slots.
        unsafe { values.set_len(start + groups * GROUP) };
    }

    #[cold]
    fn last_group(&self, rest: &[u8]) -> [u32; GROUP] {
        let mut padded = [0; REACH];
        padded[..rest.len()].copy_from_slice(rest);
        self.group(&padded)
    }

    #[inline(always)]
    fn group(&self, bytes: &[u8; REACH]) -> [u32; GROUP] {
        #[cfg(target_feature = "avx2")]
        if let Some(lanes) = &self.lanes {
            return lanes.unpack(bytes);
        }
        std::array::from_fn(|index| {
            let bit = index * self.width;
            let word = bytes[bit / 8..]
                .first_chunk()
                .map_or(0, |word| u64::from_le_bytes(*word));
            (word >> (bit % 8) & ((1 << self.width) - 1)) as u32
        })
    }
}

#[cfg(target_feature = "avx2")]
mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_and_si256, _mm256_loadu2_m128i, _mm256_shuffle_epi8, _mm256_srlv_epi32,
    };
    use std::mem::transmute;

    use super::{GROUP, REACH};

    /// Moves the four bytes that hold each value into a lane, and shifts and masks them there.
    pub struct Lanes {
        /// The byte at which the upper four values start.
        upper: usize,
        bytes: __m256i,
        shifts: __m256i,
        mask: __m256i,
    }

    impl Lanes {
        /// A wider value may span five bytes.
        const MAX_WIDTH: usize = 25;

        pub fn new(width: usize) -> Option<Self> {
            let upper = width / 2;
            let vector = |lane: &dyn Fn(usize) -> usize| {
                let lanes: [u32; GROUP] = std::array::from_fn(|index| lane(index) as u32);
                // SAFETY: both types are 32 bytes of plain data.
                unsafe { transmute::<[u32; GROUP], __m256i>(lanes) }
            };
            (width <= Self::MAX_WIDTH).then(|| Self {
                upper,
                bytes: vector(&|i| (i * width / 8 - i / 4 * upper) * 0x0101_0101 + 0x0302_0100),
                shifts: vector(&|i| i * width % 8),
                mask: vector(&|_| (1 << width) - 1),
            })
        }

        #[inline(always)]
        pub fn unpack(&self, bytes: &[u8; REACH]) -> [u32; GROUP] {
            // SAFETY: AVX2 is on for the whole build, and `upper + 16` is less than `REACH`.
            unsafe {
                let lower = bytes.as_ptr();
                let both = _mm256_loadu2_m128i(lower.add(self.upper).cast(), lower.cast());
                let lanes = _mm256_srlv_epi32(_mm256_shuffle_epi8(both, self.bytes), self.shifts);
                transmute::<__m256i, [u32; GROUP]>(_mm256_and_si256(lanes, self.mask))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(values: &[u32], width: usize) -> Vec<u8> {
        let mut data = vec![0; 1 + (values.len() * width).div_ceil(8)];
        data[0] = (values.len().div_ceil(GROUP) << 1 | 1) as u8;
        for bit in 0..values.len() * width {
            data[1 + bit / 8] |= ((values[bit / width] >> (bit % width) & 1) as u8) << (bit % 8);
        }
        data
    }

    #[test]
    fn unpacks_every_width_with_an_unpadded_last_group() {
        for width in 1..=32 {
            let values: Vec<u32> = (1..=403u32)
                .map(|n| n.wrapping_mul(0x9e37_79b9) >> (32 - width))
                .collect();
            assert_eq!(
                decode(&packed(&values, width), width, 403).unwrap(),
                values,
                "{width}"
            );
        }
    }

    #[test]
    fn mixes_both_kinds_of_run() {
        let data = [
            &[3 << 1, 0x01, 0x01][..],
            &packed(&[1, 2, 3, 4, 5, 6, 7, 8], 9),
        ]
        .concat();
        assert_eq!(decode(&data, 9, 5).unwrap(), [257, 257, 257, 1, 2]);
    }

    #[test]
    fn bits_are_the_values_of_width_one() {
        let mut data = Vec::new();
        for run in 1..40u32 {
            data.extend([(run as u8 + 20) << 1, u8::from(run % 3 > 0)]);
            let mixed: Vec<_> = (0..run % 11 * 8).map(|n| n * run / 3 % 2).collect();
            data.extend(packed(&mixed, 1));
        }
        for count in 0..2500 {
            let bits = decode_bits(&data, count).unwrap();
            let values = decode(&data, 1, count).unwrap();
            assert!(bits.iter().map(u32::from).eq(values), "{count}");
        }
        assert!(decode_bits(&data, 9000).is_err());
        assert!(decode_bits(&[3 << 1, 2], 3).is_err());
    }

    #[test]
    fn refuses_data_that_ends_early() {
        assert!(decode(&[3 << 1, 1], 1, 4).is_err());
        assert!(decode(&[1 << 1 | 1, 0xff], 4, 8).is_err());
        assert!(!is_one_run(&[3 << 1, 1], 1, 4));
    }
}
