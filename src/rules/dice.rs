//! Random choices that come out the same on every machine.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Draws are derived here from the raw stream, because `rand` may change its own ranges and
/// shuffles between versions, and the daily challenge must not change with them.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// One of a seed's independent streams.
    pub fn new(seed: u64, stream: u64) -> Dice {
        let mixed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Dice(Xoshiro256PlusPlus::seed_from_u64(mixed ^ stream))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to `bound`, which is excluded.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    /// An index chosen in proportion to its weight, unless all weights are zero.
    pub fn weighted(&mut self, weights: impl Iterator<Item = u32> + Clone) -> Option<usize> {
        let drawn = self.below(weights.clone().sum::<u32>() as usize) as u32;
        let mut passed = 0;
        weights.into_iter().position(|weight| {
            passed += weight;
            passed > drawn
        })
    }
}
