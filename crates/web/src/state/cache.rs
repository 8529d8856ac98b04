use std::collections::VecDeque;

/// The few values that were used last.
#[derive(Clone)]
pub struct Cache<K, V>(VecDeque<(K, V)>);

/// Enough for a step and its neighbours on both sides of a comparison, twice over.
const CAPACITY: usize = 14;

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<K: PartialEq, V: Clone> Cache<K, V> {
    pub fn get(&mut self, key: &K) -> Option<V> {
        let entry = self
            .0
            .remove(self.0.iter().position(|(other, _)| other == key)?)?;
        let value = entry.1.clone();
        self.0.push_front(entry);
        Some(value)
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.0.retain(|(other, _)| *other != key);
        self.0.push_front((key, value));
        self.0.truncate(CAPACITY);
    }

    pub fn retain(&mut self, keep: impl Fn(&K, &V) -> bool) {
        self.0.retain(|(key, value)| keep(key, value));
    }

    pub fn iter(&self) -> impl Iterator<Item = &(K, V)> {
        self.0.iter()
    }
}
