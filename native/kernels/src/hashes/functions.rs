//! The two hash functions behind `hash` and `xxhash64`, for single values.

use twox_hash::XxHash64;

/// A hash function whose result seeds the next call.
pub trait HashFunction: 'static {
    type State: Copy;

    fn int(value: i32, seed: Self::State) -> Self::State;
    fn long(value: i64, seed: Self::State) -> Self::State;
    fn bytes(value: &[u8], seed: Self::State) -> Self::State;
}

pub struct Murmur3;

impl Murmur3 {
    #[inline(always)]
    fn mix(state: u32, word: u32) -> u32 {
        let word = word
            .wrapping_mul(0xcc9e_2d51)
            .rotate_left(15)
            .wrapping_mul(0x1b87_3593);
        (state ^ word)
            .rotate_left(13)
            .wrapping_mul(5)
            .wrapping_add(0xe654_6b64)
    }

    #[inline(always)]
    fn finish(state: u32, length: usize) -> u32 {
        let state = state ^ length as u32;
        let state = (state ^ (state >> 16)).wrapping_mul(0x85eb_ca6b);
        let state = (state ^ (state >> 13)).wrapping_mul(0xc2b2_ae35);
        state ^ (state >> 16)
    }
}

impl HashFunction for Murmur3 {
    type State = u32;

    #[inline(always)]
    fn int(value: i32, seed: u32) -> u32 {
        Self::finish(Self::mix(seed, value as u32), 4)
    }

    #[inline(always)]
    fn long(value: i64, seed: u32) -> u32 {
        Self::finish(
            Self::mix(Self::mix(seed, value as u32), (value >> 32) as u32),
            8,
        )
    }

    /// Unlike standard Murmur3, Spark mixes each trailing byte as a sign-extended word of its own.
    #[inline]
    fn bytes(value: &[u8], seed: u32) -> u32 {
        let (words, tail) = value.as_chunks::<4>();
        let state = words.iter().fold(seed, |state, word| {
            Self::mix(state, u32::from_le_bytes(*word))
        });
        let state = tail
            .iter()
            .fold(state, |state, &byte| Self::mix(state, byte as i8 as u32));
        Self::finish(state, value.len())
    }
}

pub struct Xx64;

impl HashFunction for Xx64 {
    type State = u64;

    #[inline]
    fn int(value: i32, seed: u64) -> u64 {
        Self::bytes(&value.to_le_bytes(), seed)
    }

    #[inline]
    fn long(value: i64, seed: u64) -> u64 {
        Self::bytes(&value.to_le_bytes(), seed)
    }

    #[inline]
    fn bytes(value: &[u8], seed: u64) -> u64 {
        XxHash64::oneshot(seed, value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of Spark's documented `hash('Spark', array(123), 2)` and its twin.
    #[test]
    fn chains_as_spark_does() {
        fn chain<H: HashFunction>(seed: H::State) -> H::State {
            H::int(2, H::int(123, H::bytes(b"Spark", seed)))
        }
        assert_eq!(chain::<Murmur3>(42) as i32, -1321691492);
        assert_eq!(chain::<Xx64>(42), 5602566077635097486);
    }
}
