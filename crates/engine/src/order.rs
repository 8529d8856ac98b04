//! Stable sorting with one copy of the algorithm.
//!
//! The standard library's sorts are compiled again for each key and each closure, which adds to the page's
//! download. These sort positions through a `dyn` comparison, and then move the items.

use std::cmp::Ordering;

/// In the place of `sort`, `sort_by` and `sort_by_key`.
pub trait Order<T> {
    /// By a comparison.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// By a key, which is computed for each comparison.
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    /// By the items themselves.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (one, other) in swaps(self.len(), &mut |one, other| {
            compare(&self[one], &self[other])
        }) {
            self.swap(one, other);
        }
    }
}

/// In the place of `sorted`, `sorted_by` and `sorted_by_key`.
pub trait Ordered: Iterator + Sized {
    /// By a comparison.
    fn ordered_by(
        self,
        compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering,
    ) -> std::vec::IntoIter<Self::Item> {
        let mut items = Vec::from_iter(self);
        items.order_by(compare);
        items.into_iter()
    }

    /// By a key, which is computed for each comparison.
    fn ordered_by_key<K: Ord>(
        self,
        mut key: impl FnMut(&Self::Item) -> K,
    ) -> std::vec::IntoIter<Self::Item> {
        self.ordered_by(|one, other| key(one).cmp(&key(other)))
    }

    /// By the items themselves.
    fn ordered(self) -> std::vec::IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.ordered_by(Ord::cmp)
    }
}

impl<I: Iterator> Ordered for I {}

/// The exchanges that put so many items in order.
#[inline(never)]
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    if (1..count).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&one, &other| compare(one, other));
    let mut swaps = Vec::new();
    for start in 0..count {
        // Along a cycle, each exchange brings one item home.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(0);
        for count in 0..200 {
            let mut ours = Vec::from_iter((0..count).map(|place| (random.u8(..12), place)));
            let mut standard = ours.clone();
            ours.order_by_key(|it| it.0);
            standard.sort_by_key(|it| it.0);
            assert_eq!(ours, standard);
        }
    }
}
