//! Sharing out the room in GPU buffers and textures.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

/// The free stretches of a buffer, in order.
pub struct Room(Vec<Range<usize>>);

impl Room {
    pub fn new(size: usize) -> Self {
        Self(std::iter::once(0..size).collect())
    }

    /// The first stretch that is long enough.
    pub fn take(&mut self, size: usize) -> Option<Range<usize>> {
        let free = self.0.iter_mut().find(|free| free.len() >= size)?;
        free.start += size;
        Some(free.start - size..free.start)
    }

    pub fn give_back(&mut self, range: Range<usize>) {
        self.0.insert(
            self.0.partition_point(|free| free.start < range.start),
            range,
        );
        self.0.retain(|free| !free.is_empty());
        self.0.dedup_by(|next, free| {
            let touches = free.end == next.start;
            free.end = if touches { next.end } else { free.end };
            touches
        });
    }
}

/// Numbered places, from which the longest unused is evicted.
pub struct Slots<K, V> {
    entries: HashMap<K, Slot<V>>,
    /// The lowest is last, so that the numbers in use stay small.
    free: Vec<u32>,
}

struct Slot<V> {
    number: u32,
    last_used: u64,
    value: V,
}

impl<K: Copy + Eq + Hash, V> Slots<K, V> {
    pub fn new(count: u32) -> Self {
        Self {
            entries: HashMap::new(),
            free: (0..count).rev().collect(),
        }
    }

    /// Looks a key up, and marks it as used at `now`.
    pub fn get(&mut self, key: &K, now: u64) -> Option<(u32, &V)> {
        let slot = self.entries.get_mut(key)?;
        slot.last_used = now;
        Some((slot.number, &slot.value))
    }

    pub fn is_full(&self) -> bool {
        self.free.is_empty()
    }

    /// Frees the slot that has been unused longest, unless even that was used since `since`.
    pub fn evict(&mut self, since: u64) -> Option<V> {
        let (&key, _) = self
            .entries
            .iter()
            .filter(|(_, slot)| slot.last_used < since)
            .min_by_key(|(_, slot)| (slot.last_used, slot.number))?;
        let slot = self.entries.remove(&key)?;
        self.free.insert(
            self.free.partition_point(|&number| number > slot.number),
            slot.number,
        );
        Some(slot.value)
    }

    /// Gives a key its old slot or a new one, evicting one that was not used at `now` or just before if need be.
    pub fn insert(&mut self, key: K, value: V, now: u64) -> Option<u32> {
        self.free
            .extend(self.entries.remove(&key).map(|slot| slot.number));
        if self.is_full() {
            self.evict(now.saturating_sub(1))?;
        }
        let number = self.free.pop()?;
        self.entries.insert(
            key,
            Slot {
                number,
                last_used: now,
                value,
            },
        );
        Some(number)
    }
}

/// What one frame may still upload. The first upload is always allowed, however large.
pub struct Budget {
    bytes: usize,
    spent: usize,
    /// What was wanted, and how much of it is there.
    wanted: u32,
    missing: u32,
}

impl Budget {
    pub fn new(bytes: usize) -> Self {
        Self {
            bytes,
            spent: 0,
            wanted: 0,
            missing: 0,
        }
    }

    pub fn has_room(&self) -> bool {
        self.spent < self.bytes
    }

    /// Whether anything was uploaded.
    pub fn is_touched(&self) -> bool {
        self.spent > 0
    }

    /// Takes `bytes` if any are left.
    pub fn spend(&mut self, bytes: usize) -> bool {
        let allowed = self.has_room();
        self.spent += if allowed { bytes } else { 0 };
        allowed
    }

    /// Counts one wanted thing.
    pub fn note(&mut self, there: bool) {
        self.wanted += 1;
        self.missing += u32::from(!there);
    }

    /// The share of what was wanted that is there.
    pub fn progress(&self) -> f32 {
        1.0 - self.missing as f32 / self.wanted.max(1) as f32
    }
}

/// What there has been no room for, in this run.
static SHORTAGES: std::sync::Mutex<Vec<&str>> = std::sync::Mutex::new(Vec::new());

/// Says once per run that a pool is full.
pub fn report_full(what: &'static str) {
    if let Ok(mut reported) = SHORTAGES.lock()
        && !reported.contains(&what)
    {
        reported.push(what);
        tracing::warn!("{}", in_words(what));
    }
}

fn in_words(what: &str) -> String {
    format!(
        "There is no room on the GPU for more {what}, so some are drawn more coarsely or left out."
    )
}

/// Each shortage so far.
pub fn shortages() -> Vec<String> {
    SHORTAGES
        .lock()
        .iter()
        .flat_map(|reported| reported.iter().copied().map(in_words))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freed_neighbours_join() {
        let mut room = Room::new(30);
        let [a, b, c] = [10, 10, 10].map(|size| room.take(size).unwrap());
        assert_eq!(room.take(1), None);
        room.give_back(c);
        room.give_back(a);
        assert_eq!(room.take(11), None);
        room.give_back(b);
        assert_eq!(room.take(30), Some(0..30));
    }

    #[test]
    fn only_the_longest_unused_slot_is_evicted() {
        let mut slots = Slots::new(2);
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

    #[test]
    fn a_budget_allows_one_large_upload_and_no_more() {
        let mut budget = Budget::new(100);
        assert_eq!(
            [budget.spend(60), budget.spend(500), budget.spend(1)],
            [true, true, false]
        );
    }
}
