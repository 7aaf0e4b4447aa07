//! Reads the tables and lists that serdes pass as constants.
//!
//! Facts about characters come from the JVM, because its Unicode version is not Rust's.

use super::utf8;

/// The items of a list in which a byte that UTF-8 never uses ends each one.
pub fn unpack(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    list.split_inclusive(|byte| *byte == 0xff)
        .map(|item| &item[..item.len() - 1])
}

/// A set of characters, written as the first and last of each range, in order.
pub struct Ranges(Vec<[char; 2]>);

impl Ranges {
    pub fn new(bounds: &[u8]) -> Self {
        Self(
            utf8::decode(bounds)
                .chars()
                .collect::<Vec<_>>()
                .as_chunks()
                .0
                .to_vec(),
        )
    }

    pub fn contains(&self, character: char) -> bool {
        let next = self.0.partition_point(|[_, last]| *last < character);
        self.0
            .get(next)
            .is_some_and(|[first, _]| *first <= character)
    }
}

/// Replacements for characters, written as a list of each character followed by its replacement, in
/// order.
pub struct Mapping(Vec<(char, Box<str>)>);

impl Mapping {
    pub fn new(list: &[u8]) -> Self {
        let entry = |item| {
            let item = utf8::decode(item);
            let mut characters = item.chars();
            Some((characters.next()?, characters.as_str().into()))
        };
        Self(unpack(list).filter_map(entry).collect())
    }

    /// Appends the replacement, or the character itself if it has none.
    pub fn apply(&self, character: char, out: &mut Vec<u8>) {
        match self.0.binary_search_by_key(&character, |(key, _)| *key) {
            Ok(found) => out.extend_from_slice(self.0[found].1.as_bytes()),
            Err(_) => utf8::push(character, out),
        }
    }
}
