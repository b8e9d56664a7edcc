//! Seeded inputs.

use std::ops::RangeInclusive;

/// SplitMix64. A seed gives the same numbers for ever, so committed digests may depend on them.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// The sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A sequence for `name`, so that adding a case leaves the inputs of the others alone.
    pub fn named(name: &str) -> Self {
        Self(
            name.bytes()
                .fold(0, |seed, byte| Self(seed ^ u64::from(byte)).u64()),
        )
    }

    /// The next 64 bits.
    pub fn u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// The next 32 bits.
    pub fn u32(&mut self) -> u32 {
        (self.u64() >> 32) as u32
    }

    /// A number in `0..limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        self.range(0..=limit as i64 - 1) as usize
    }

    /// A number in `range`, which must not be empty.
    pub fn range(&mut self, range: RangeInclusive<i64>) -> i64 {
        assert!(!range.is_empty(), "no number is in {range:?}");
        let count = u128::from(range.end().abs_diff(*range.start())) + 1;
        range
            .start()
            .wrapping_add_unsigned(((u128::from(self.u64()) * count) >> 64) as u64)
    }

    /// True once in `n` times.
    pub fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == 0
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// Fills `bytes`.
    pub fn fill(&mut self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(8) {
            chunk.copy_from_slice(&self.u64().to_le_bytes()[..chunk.len()]);
        }
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn follows_the_published_sequence() {
        let mut random = Random::new(1_234_567);
        assert_eq!(random.u64(), 6_457_827_717_110_365_317);
        assert_eq!(random.u64(), 3_203_168_211_198_807_973);
    }

    #[test]
    fn a_range_gives_both_ends_and_nothing_beyond() {
        let mut random = Random::named("range");
        let seen: BTreeSet<_> = (0..200).map(|_| random.range(-2..=2)).collect();
        assert_eq!(seen, (-2..=2).collect());
    }
}
