//! An open-addressing hash table of ids, whose keys live elsewhere.

/// How many rows ahead of a lookup its memory is requested.
const LOOKAHEAD: usize = 16;

/// Below this many bytes a table stays in the cache, and prefetching only costs.
const CACHED_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Table {
    /// The hash above the id plus one, or zero. Growing therefore reads no key.
    slots: Vec<u64>,
}

impl Table {
    pub fn has_room_for(&self, entries: usize) -> bool {
        entries * 2 <= self.slots.len()
    }

    pub fn reserve(&mut self, entries: usize) {
        if self.has_room_for(entries) {
            return;
        }
        let mut old =
            std::mem::replace(&mut self.slots, vec![0; (entries * 2).next_power_of_two()]);
        // Half of the slots are empty, so a branch on that would be mispredicted.
        let mut count = 0;
        for at in 0..old.len() {
            old[count] = old[at];
            count += usize::from(old[at] != 0);
        }
        for &slot in &old[..count] {
            self.find_or_insert((slot >> 32) as u32, slot as u32 - 1, |_| false);
        }
    }

    /// The id whose key is `same`, or else `fresh`, which is added. There must be room for it.
    #[inline(always)]
    pub fn find_or_insert(&mut self, hash: u32, fresh: u32, same: impl Fn(u32) -> bool) -> u32 {
        let mut position = self.home(hash);
        loop {
            let slot = self.slots[position];
            if slot == 0 {
                self.slots[position] = u64::from(hash) << 32 | u64::from(fresh + 1);
                return fresh;
            }
            if (slot >> 32) as u32 == hash && same(slot as u32 - 1) {
                return slot as u32 - 1;
            }
            position = (position + 1) & (self.slots.len() - 1);
        }
    }

    /// Call it before the lookup of `hashes[row]`.
    #[inline(always)]
    pub fn look_ahead(&self, hashes: &[u32], row: usize) {
        if self.bytes() > CACHED_BYTES
            && let Some(&hash) = hashes.get(row + LOOKAHEAD)
        {
            prefetch(&self.slots[self.home(hash)]);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice())
    }

    /// By the hash's high bits, so that growing fills the new table from left to right.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }
}

#[inline(always)]
fn prefetch(slot: &u64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(slot).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*slot);
}
