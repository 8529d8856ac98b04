//! The decisions that make up a loop, as numbers that `proptest` can shrink.

use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};

/// A smaller number picks an earlier alternative, so the plainest one is always listed first.
#[derive(Clone, Debug)]
pub struct Choices(std::vec::IntoIter<u8>);

impl Choices {
    /// After `count` decisions, each further one takes the first alternative.
    pub fn strategy(count: usize) -> impl Strategy<Value = Self> {
        vec(any::<u8>(), count).prop_map(|numbers| Self(numbers.into_iter()))
    }

    pub fn within(&mut self, range: Range<u32>) -> u32 {
        let number = u32::from(self.0.next().unwrap_or(0));
        range.start + number * (range.end - range.start) / 256
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.within(0..count) == count - 1
    }

    pub fn pick<T: Clone>(&mut self, alternatives: &[T]) -> T {
        alternatives[self.within(0..alternatives.len() as u32) as usize].clone()
    }
}
