//! The values that an exact integer can have.

use std::fmt;

use ethnum::I256;

use super::syntax::{Arithmetic, Comparison};
use super::tree::IntegerType;

/// Both ends belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Range {
    pub low: I256,
    pub high: I256,
}

/// Past 2 to this power, a range is no longer followed.
const FOLLOWED_BITS: u32 = 192;

impl Range {
    /// Any integer at all. No operation narrows it unless that holds for every integer.
    pub const ANY: Self = Self {
        low: I256::from_words(-1 << 72, 0),
        high: I256::from_words(1 << 72, 0),
    };

    pub fn new(low: impl Into<I256>, high: impl Into<I256>) -> Self {
        let (low, high) = (low.into(), high.into());
        if magnitude_bits(low).max(magnitude_bits(high)) > FOLLOWED_BITS {
            return Self::ANY;
        }
        Self { low, high }
    }

    pub fn only(value: impl Into<I256>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    pub fn around(values: impl IntoIterator<Item = I256>) -> Self {
        let ranges = values.into_iter().map(Self::only);
        ranges.reduce(Self::union).unwrap_or(Self::ANY)
    }

    pub fn constant(self) -> Option<I256> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn holds(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn may_be_negative(self) -> bool {
        self.low < 0
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Self { low, high })
    }

    /// The narrowest machine type that holds it.
    pub fn machine_type(self) -> Option<IntegerType> {
        let signed = self.may_be_negative();
        let bits = magnitude_bits(self.low).max(magnitude_bits(self.high)) + u32::from(signed);
        let bits = bits.next_power_of_two().max(8);
        (bits <= 128).then_some(IntegerType { bits, signed })
    }

    pub fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    pub fn inverted(self) -> Self {
        Self::new(!self.high, !self.low)
    }

    pub fn absolute(self) -> Self {
        let least = self.low.max(-self.high).max(I256::ZERO);
        Self::new(least, self.high.max(-self.low))
    }

    /// A shift's `right` is not negative. Only operations whose low bits depend on low bits alone take `ANY`.
    pub fn apply(self, operator: Arithmetic, right: Self) -> Self {
        use Arithmetic::*;
        match operator {
            Add => Self::new(self.low + right.low, self.high + right.high),
            Sub => self.apply(Add, right.negated()),
            Mul => self.corners(right, I256::checked_mul),
            Div => self.quotient(right),
            Rem => self.remainder(right),
            And | Or | Xor => self.bitwise(operator, right),
            Shl => self.corners(right, |x, n| x.checked_mul(I256::ONE << capped(n))),
            Shr => self.corners(right, |x, n| Some(x >> capped(n))),
            Min => Self::new(self.low.min(right.low), self.high.min(right.high)),
            Max => Self::new(self.low.max(right.low), self.high.max(right.high)),
        }
    }

    /// For an operation that is monotonic in each operand.
    fn corners(self, right: Self, operation: impl Fn(I256, I256) -> Option<I256>) -> Self {
        let values =
            [self.low, self.high].map(|x| [right.low, right.high].map(|y| operation(x, y)));
        let values = values.into_iter().flatten();
        Self::around(values.map(|it| it.unwrap_or(Self::ANY.high)))
    }

    fn quotient(self, divisor: Self) -> Self {
        let sides = [
            Self {
                high: I256::MINUS_ONE,
                ..Self::ANY
            },
            Self {
                low: I256::ONE,
                ..Self::ANY
            },
        ];
        let parts = sides
            .into_iter()
            .filter_map(|side| divisor.intersection(side));
        let parts = parts.map(|part| self.corners(part, I256::checked_div));
        let by_zero = divisor.intersection(Self::only(0));
        parts
            .chain(by_zero)
            .reduce(Self::union)
            .unwrap_or(Self::ANY)
    }

    fn remainder(self, divisor: Self) -> Self {
        if let (Some(x), Some(y)) = (self.constant(), divisor.constant()) {
            return Self::only(x.checked_rem(y).unwrap_or(x));
        }
        let most = match divisor.holds(Self::only(0)) {
            true => Self::ANY.high,
            false => divisor.absolute().high - 1,
        };
        Self::new(
            self.low.clamp(-most, I256::ZERO),
            self.high.clamp(I256::ZERO, most),
        )
    }

    fn bitwise(self, operator: Arithmetic, right: Self) -> Self {
        use Arithmetic::{And, Or};
        if let (Some(x), Some(y)) = (self.constant(), right.constant()) {
            return Self::only(match operator {
                And => x & y,
                Or => x | y,
                _ => x ^ y,
            });
        }
        let both = self.union(right);
        let ones = (I256::ONE << magnitude_bits(both.low).max(magnitude_bits(both.high))) - 1;
        let at_most = ones.min(self.high + right.high);
        match (operator, self.may_be_negative(), right.may_be_negative()) {
            (And, false, false) => Self::new(0, self.high.min(right.high)),
            (And, false, true) => Self::new(0, self.high),
            (And, true, false) => Self::new(0, right.high),
            (Or, false, false) => Self::new(self.low.max(right.low), at_most),
            (_, false, false) => Self::new(0, at_most),
            _ => Self::new(!ones, ones),
        }
    }

    /// What is left of it where it compares so with some value of `right`.
    pub fn satisfying(self, comparison: Comparison, right: Self) -> Option<Self> {
        let Self { mut low, mut high } = self;
        match comparison {
            Comparison::Equal => return self.intersection(right),
            Comparison::Unequal => {
                low += i128::from(right.constant() == Some(low));
                high -= i128::from(right.constant() == Some(high));
            }
            Comparison::Less => high = right.high - 1,
            Comparison::AtMost => high = right.high,
            Comparison::Greater => low = right.low + 1,
            Comparison::AtLeast => low = right.low,
        }
        self.intersection(Self { low, high })
    }
}

/// The bits that it takes beside a sign.
fn magnitude_bits(value: I256) -> u32 {
    256 - value.max(!value).leading_zeros()
}

/// A longer shift gives the same range.
fn capped(shift: I256) -> u32 {
    shift.clamp(I256::ZERO, I256::new(200)).as_u32()
}

impl fmt::Display for Range {
    /// Follows the subject of a sentence.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.constant() {
            _ if *self == Self::ANY => write!(formatter, "can be past 2^{FOLLOWED_BITS}"),
            Some(value) => write!(formatter, "is {value}"),
            None => write!(formatter, "can be {} to {}", self.low, self.high),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_ranges() -> impl Iterator<Item = (i32, i32)> + Clone {
        (-6..=6).flat_map(|low| (low..=6).map(move |high| (low, high)))
    }

    #[test]
    fn every_result_is_in_its_range() {
        use Arithmetic::*;
        type Exact = fn(i32, i32) -> i32;
        let operators: [(_, Exact); 12] = [
            (Add, |x, y| x + y),
            (Sub, |x, y| x - y),
            (Mul, |x, y| x * y),
            (Div, |x, y| x.checked_div(y).unwrap_or(0)),
            (Rem, |x, y| x.checked_rem(y).unwrap_or(x)),
            (And, |x, y| x & y),
            (Or, |x, y| x | y),
            (Xor, |x, y| x ^ y),
            (Shl, |x, y| x << y),
            (Shr, |x, y| x >> y),
            (Min, i32::min),
            (Max, i32::max),
        ];
        for (operator, exact) in operators {
            let rights = small_ranges().filter(|it| it.0 >= 0 || !matches!(operator, Shl | Shr));
            for ((a, b), (c, d)) in small_ranges().flat_map(|x| rights.clone().map(move |y| (x, y)))
            {
                let range = Range::new(a, b).apply(operator, Range::new(c, d));
                let results = (a..=b).flat_map(|x| (c..=d).map(move |y| exact(x, y).into()));
                let results = Range::around(results);
                assert!(
                    range.holds(results),
                    "{operator:?} of {a}..={b} and {c}..={d}"
                );
                assert!(
                    a != b || c != d || range == results,
                    "{operator:?} of {a} and {c}"
                );
            }
        }
    }
}
