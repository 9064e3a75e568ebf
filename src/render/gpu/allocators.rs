//! Shares out the room in GPU buffers and textures.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

/// A first-fit allocator for the items of a buffer.
pub struct RangeAllocator {
    /// In order. No two touch.
    free: Vec<Range<usize>>,
}

impl RangeAllocator {
    pub fn new(size: usize) -> Self {
        Self {
            free: std::iter::once(0..size).collect(),
        }
    }

    /// In all its gaps together.
    pub fn room(&self) -> usize {
        self.free.iter().map(Range::len).sum()
    }

    pub fn has_room_for(&self, size: usize) -> bool {
        size == 0 || self.free.iter().any(|free| free.len() >= size)
    }

    pub fn allocate(&mut self, size: usize) -> Option<Range<usize>> {
        if size == 0 {
            return Some(0..0);
        }
        let free = self.free.iter_mut().find(|free| free.len() >= size)?;
        free.start += size;
        Some(free.start - size..free.start)
    }

    pub fn free(&mut self, range: Range<usize>) {
        let place = self.free.partition_point(|free| free.start < range.start);
        self.free.insert(place, range);
        self.free.retain(|free| !free.is_empty());
        self.free.dedup_by(|next, free| {
            let touches = free.end == next.start;
            if touches {
                free.end = next.end;
            }
            touches
        });
    }
}

/// Numbered slots, of which the least recently used is evicted.
pub struct LruSlots<K, V> {
    entries: HashMap<K, Entry<V>>,
    /// The lowest is last, so that the numbers in use stay small.
    free: Vec<u32>,
}

struct Entry<V> {
    number: u32,
    last_used: u64,
    value: V,
}

impl<K: Copy + Eq + Hash, V> LruSlots<K, V> {
    pub fn new(count: u32) -> Self {
        Self {
            entries: HashMap::new(),
            free: (0..count).rev().collect(),
        }
    }

    /// Adds slots, until there are `count`.
    pub fn grow_to(&mut self, count: u32) {
        let before = (self.entries.len() + self.free.len()) as u32;
        self.free.splice(0..0, (before..count).rev());
    }

    /// Looks a key up, and marks it as used at `now`.
    pub fn get(&mut self, key: &K, now: u64) -> Option<(u32, &V)> {
        self.get_mut(key, now)
            .map(|(number, value)| (number, &*value))
    }

    pub fn get_mut(&mut self, key: &K, now: u64) -> Option<(u32, &mut V)> {
        let entry = self.entries.get_mut(key)?;
        entry.last_used = now;
        Some((entry.number, &mut entry.value))
    }

    /// Each with its number.
    pub fn values_mut(&mut self) -> impl Iterator<Item = (u32, &mut V)> {
        let entries = self.entries.values_mut();
        entries.map(|entry| (entry.number, &mut entry.value))
    }

    /// Gives a key that is held another value.
    pub fn set(&mut self, key: &K, value: V) {
        if let Some(entry) = self.entries.get_mut(key) {
            entry.value = value;
        }
    }

    pub fn is_full(&self) -> bool {
        self.free.is_empty()
    }

    /// Frees the slot that has been unused longest, unless even that was used since `since`.
    pub fn evict(&mut self, since: u64) -> Option<V> {
        let (&key, _) = self
            .entries
            .iter()
            .filter(|(_, entry)| entry.last_used < since)
            .min_by_key(|(_, entry)| (entry.last_used, entry.number))?;
        let entry = self.entries.remove(&key)?;
        let place = self.free.partition_point(|&number| number > entry.number);
        self.free.insert(place, entry.number);
        Some(entry.value)
    }

    /// Gives a key its old slot or a new one. If need be, it evicts one that was not used at `now`
    /// or just before.
    pub fn insert(&mut self, key: K, value: V, now: u64) -> Option<u32> {
        let replaced = self.entries.remove(&key);
        self.free.extend(replaced.map(|entry| entry.number));
        if self.is_full() {
            self.evict(now.saturating_sub(1))?;
        }
        let number = self.free.pop()?;
        let entry = Entry {
            number,
            last_used: now,
            value,
        };
        self.entries.insert(key, entry);
        Some(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freed_neighbours_join() {
        let mut ranges = RangeAllocator::new(30);
        let [a, b, c] = [10, 10, 10].map(|size| ranges.allocate(size).unwrap());
        assert_eq!(ranges.allocate(1), None);
        ranges.free(c);
        ranges.free(a);
        assert_eq!(ranges.allocate(11), None);
        ranges.free(b);
        assert_eq!(ranges.allocate(30), Some(0..30));
    }

    #[test]
    fn only_the_longest_unused_slot_is_evicted() {
        let mut slots = LruSlots::new(2);
        assert_eq!(
            [
                slots.insert('a', (), 1),
                slots.insert('b', (), 2),
                slots.insert('c', (), 2)
            ],
            [Some(0), Some(1), None]
        );
        slots.get(&'a', 5);
        assert_eq!(slots.insert('c', (), 5), Some(1));
        assert!(slots.get(&'a', 6).is_some() && slots.get(&'b', 6).is_none());
    }
}
