//! The operands that every implementation gets, and the comparison of its results.

use std::sync::LazyLock;

use intrinsics_harness::{Random, Result, ensure};

use crate::evaluate::{Kind, Operation};
use crate::reference::expected;

/// For each operation in each format.
const RANDOM_CASES: usize = 10_000;

pub type Case = (Kind, Operation, [u64; 3]);

static CASES: LazyLock<Vec<(Case, u64)>> = LazyLock::new(|| {
    let mut cases = Vec::new();
    for &kind in Kind::ALL {
        for &operation in Operation::ALL {
            let case = |it| ((kind, operation, it), expected(kind, operation, it));
            cases.extend(operands(kind, operation).into_iter().map(case));
        }
    }
    cases
});

pub fn all() -> impl Iterator<Item = Case> {
    CASES.iter().map(|it| it.0)
}

/// Fails unless `results` are those of [`all`].
pub fn check(mut results: impl Iterator<Item = u64>) -> Result<()> {
    for &((kind, operation, operands), expected) in CASES.iter() {
        let result = results.next();
        ensure!(
            result == Some(expected),
            "{operation:?} of {kind:?} {operands:x?} gives {result:x?}, and should give {expected:x}"
        );
    }
    Ok(())
}

fn operands(kind: Kind, operation: Operation) -> Vec<[u64; 3]> {
    use Operation::*;
    let layout = Layout::of(kind);
    let random = &mut Random::named(&format!("{operation:?} {kind:?}"));
    let (edges, randoms) = (layout.edges(), 0..RANDOM_CASES);
    let mut cases = Vec::new();
    match operation {
        Add | Sub | Mul | Div | Min | Max | Eq | Lt | Le => {
            for &a in &edges {
                cases.extend(edges.iter().map(|&b| [a, b, 0]));
            }
            for _ in randoms {
                let a = layout.any(random);
                cases.push([a, layout.partner(random, a), 0]);
            }
        }
        Fma => {
            let edges = layout.extremes();
            for &a in &edges {
                for &b in &edges {
                    cases.extend(edges.iter().map(|&c| [a, b, c]));
                }
            }
            for _ in 0..4 * RANDOM_CASES {
                let (a, b) = (layout.any(random), layout.any(random));
                let product = expected(kind, Mul, [a, b, 0]);
                cases.push([a, b, layout.partner(random, product)]);
            }
        }
        OfI64 | OfU64 => {
            let powers = (0..64).flat_map(|it| [(1 << it) - 1, 1 << it, (1 << it) + 1]);
            let others = randoms.map(|_| pattern(random) >> random.below(64));
            for size in powers.chain(others) {
                cases.extend([[size, 0, 0], [size.wrapping_neg(), 0, 0]]);
            }
        }
        _ if matches!(kind, Kind::Half | Kind::Brain) => {
            cases.extend((0..1 << 16).map(|a| [a, 0, 0]));
        }
        _ => {
            let values = edges.into_iter().chain(randoms.map(|_| layout.any(random)));
            cases.extend(values.map(|a| [a, 0, 0]));
        }
    }
    cases
}

/// Long runs of equal bits make the ties and carries that uniform bits almost never do.
fn pattern(random: &mut Random) -> u64 {
    match random.below(4) {
        0 => random.u64(),
        1 => random.u64() << random.below(64),
        _ => (0..random.below(6)).fold(0, |bits, _| bits ^ (u64::MAX >> random.below(64))),
    }
}

#[derive(Clone, Copy)]
struct Layout {
    bias: i64,
    fraction_bits: u32,
}

impl Layout {
    fn of(kind: Kind) -> Self {
        let (bias, fraction_bits) = match kind {
            Kind::Half => (15, 10),
            Kind::Brain => (127, 7),
            Kind::Single => (127, 23),
            Kind::Double => (1023, 52),
        };
        Self {
            bias,
            fraction_bits,
        }
    }

    fn sign(self) -> u64 {
        (2 * self.bias as u64 + 2) << self.fraction_bits
    }

    /// Zero below the normal numbers, and infinity above them.
    fn power_of_two(self, power: i64) -> u64 {
        ((power + self.bias).clamp(0, 2 * self.bias + 1) as u64) << self.fraction_bits
    }

    /// Each power of two with its neighbours, in both signs.
    fn around(self, powers: &[i64]) -> Vec<u64> {
        let middles = powers.iter().map(|&it| self.power_of_two(it));
        let sizes = middles.flat_map(|it| [it.saturating_sub(1), it, it + 1]);
        let mut values = Vec::from_iter(sizes.flat_map(|it| [it, it | self.sign()]));
        values.sort_unstable();
        values.dedup();
        values
    }

    fn extremes(self) -> Vec<u64> {
        self.around(&[-self.bias, 1 - self.bias, 0, self.bias + 1])
    }

    /// Also where sums tie, fractions end, integers saturate, and narrower formats end.
    fn edges(self) -> Vec<u64> {
        let last = i64::from(self.fraction_bits);
        let powers = [-last - 1, -1, 1, last, 63, 64, -150, -134, -25, 16, 128];
        let quiet_nan = self.sign() - (1 << (self.fraction_bits - 1));
        [self.extremes(), self.around(&powers), vec![quiet_nan]].concat()
    }

    fn with_power(self, random: &mut Random, power: i64) -> u64 {
        let fraction = pattern(random) >> (64 - self.fraction_bits);
        (random.u64() & self.sign()) | self.power_of_two(power) | fraction
    }

    fn any(self, random: &mut Random) -> u64 {
        let reach = (*random.pick(&[3, 30, 70, 160, self.bias])).min(self.bias);
        let power = match random.below(16) {
            0 => -self.bias,
            1 => self.bias,
            _ => random.range(-reach..=reach),
        };
        self.with_power(random, power)
    }

    /// Often one that overlaps `other` in a sum, or cancels it.
    fn partner(self, random: &mut Random, other: u64) -> u64 {
        let power = ((other % self.sign()) >> self.fraction_bits) as i64 - self.bias;
        let reach = 2 * i64::from(self.fraction_bits) + 4;
        let distance = random.range(-reach..=reach);
        match random.below(4) {
            0 => self.any(random),
            1 => other ^ (random.u64() & (self.sign() | 3)),
            _ => self.with_power(random, power + distance),
        }
    }
}
