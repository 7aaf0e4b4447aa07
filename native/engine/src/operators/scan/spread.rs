//! Moves the keys of a page's values to their entries, between the nulls.

use arrow::array::UInt32Array;
use arrow::buffer::NullBuffer;

/// The key of a null entry, which is past the end of every dictionary.
const NULL: u32 = u32::MAX;

/// For each byte of a bitmap, which of the next keys each of its entries takes, or -1.
static SOURCES: [[i8; 8]; 256] = {
    let mut sources = [[-1; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            sources[byte][bit] = (byte & ((1_usize << bit) - 1)).count_ones() as i8;
        }
        at += 1;
    }
    sources
};

/// There is one key for each entry that is not null.
pub fn spread(mut keys: Vec<u32>, nulls: NullBuffer) -> UInt32Array {
    keys.extend([NULL; 8]);
    let bitmap = nulls.inner().sliced();
    let mut entries = Vec::with_capacity(nulls.len() + 8);
    let mut rest = &keys[..];
    for &byte in &bitmap[..nulls.len().div_ceil(8)] {
        let next = rest.first_chunk().unwrap_or(&[NULL; 8]);
        entries.extend_from_slice(&placed(next, SOURCES[usize::from(byte)]));
        rest = &rest[byte.count_ones() as usize..];
    }
    entries.truncate(nulls.len());
    UInt32Array::new(entries.into(), Some(nulls))
}

#[cfg(target_feature = "avx2")]
#[inline(always)]
fn placed(keys: &[u32; 8], sources: [i8; 8]) -> [u32; 8] {
    use std::arch::x86_64::{
        __m256i, _mm256_or_si256, _mm256_permutevar8x32_epi32, _mm256_srai_epi32,
    };
    use std::mem::transmute;

    // SAFETY: AVX2 is on for the whole build, and all three types are 32 bytes of plain data.
    unsafe {
        let sources = transmute::<[i32; 8], __m256i>(sources.map(i32::from));
        let moved = _mm256_permutevar8x32_epi32(transmute::<[u32; 8], __m256i>(*keys), sources);
        transmute::<__m256i, [u32; 8]>(_mm256_or_si256(moved, _mm256_srai_epi32::<31>(sources)))
    }
}

#[cfg(not(target_feature = "avx2"))]
#[inline(always)]
fn placed(keys: &[u32; 8], sources: [i8; 8]) -> [u32; 8] {
    sources.map(|source| keys.get(source as usize).copied().unwrap_or(NULL))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_of_nulls_gets_its_keys_in_order() {
        let is_valid = |entry: usize| (entry / 8) >> (entry % 8) & 1 == 1;
        for length in [0, 13, 256 * 8 - 3] {
            let mut keys = 100..;
            let expected: Vec<_> = (0..length)
                .map(|entry| is_valid(entry).then(|| keys.next().unwrap()))
                .collect();
            let entries = spread(
                expected.iter().flatten().copied().collect(),
                (0..length).map(is_valid).collect(),
            );
            let stored = entries.values().iter().copied();
            assert!(stored.eq(expected.iter().map(|key| key.unwrap_or(NULL))));
            assert_eq!(entries, UInt32Array::from(expected));
        }
    }
}
