//! Searches a text of everyday length all at once, with no loop to mispredict.

/// The longest text, which has one bit of a word for each byte.
pub const LONGEST: usize = 64;

/// A bit for each place at which the text has this byte.
#[inline]
pub fn places(text: &[u8], byte: u8) -> u64 {
    let part = |start: usize| {
        let start = start.min(text.len() - 16);
        text[start..]
            .first_chunk()
            .map_or(0, |part| equal(part, byte) << start)
    };
    if text.len() >= 16 {
        return part(0) | part(16) | part(32) | part(48);
    }
    let (Some(head), Some(tail)) = (text.first_chunk::<8>(), text.last_chunk::<8>()) else {
        return places_where(text, |each| each == byte);
    };
    let both = u128::from(u64::from_le_bytes(*tail)) << 64 | u128::from(u64::from_le_bytes(*head));
    let found = equal(&both.to_le_bytes(), byte);
    found & 0xff | found >> 8 << (text.len() - 8)
}

#[inline]
pub fn places_where(text: &[u8], is_wanted: impl Fn(u8) -> bool) -> u64 {
    text.iter()
        .rfold(0, |places, &byte| places << 1 | u64::from(is_wanted(byte)))
}

/// The positions of the set bits, from the lowest.
#[inline]
pub fn each(mut places: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (places != 0).then(|| places.trailing_zeros() as usize)?;
        places &= places - 1;
        Some(at)
    })
}

#[inline(always)]
fn equal(part: &[u8; 16], byte: u8) -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2, and the load needs no alignment.
    unsafe {
        use std::arch::x86_64::*;
        let part = _mm_loadu_si128(part.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(part, _mm_set1_epi8(byte.cast_signed()))) as u64
    }
    #[cfg(not(target_arch = "x86_64"))]
    places_where(part, |each| each == byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_is_found_at_any_place() {
        for length in 0..=LONGEST {
            assert_eq!(each(places(&vec![0xff; length], 0xff)).count(), length);
            for place in 0..length {
                let mut text = vec![b'a'; length];
                text[place] = 0;
                assert_eq!(places(&text, 0), 1 << place, "{place} of {length}");
            }
        }
    }
}
