//! The values of a lane at which an instruction is most likely to be wrong.

use std::collections::BTreeSet;

use crate::semantics::FloatFormat;

/// Random inputs soon hit a smaller constant in any field.
const LEAST_SHIFTED: u128 = 16;
const MOST_SHIFTED_VALUES: usize = 2048;

/// A kind of lane. Its width is a power of two, and at most 128.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct View {
    pub bits: u32,
    /// 0 for an integer.
    pub exponent_bits: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tier {
    /// The few that any number of operands can take in every combination.
    Core,
    Edges,
    /// The edges, some further ones, and each constant with its neighbours.
    Full,
    /// The constants alone.
    Constants,
    /// Each constant at each bit, for semantics that test a field.
    Shifted,
    /// Single bits, masks and small numbers.
    Patterns,
}

impl View {
    pub fn integer(bits: u32) -> Self {
        Self {
            bits: bits.next_power_of_two(),
            exponent_bits: 0,
        }
    }

    pub fn float(format: FloatFormat) -> Self {
        Self {
            bits: format.bits(),
            exponent_bits: match format {
                FloatFormat::F16 => 5,
                FloatFormat::Bf16 | FloatFormat::F32 => 8,
                FloatFormat::F64 => 11,
            },
        }
    }

    pub fn mask(self) -> u128 {
        u128::MAX >> (u128::BITS - self.bits)
    }

    fn sign(self) -> u128 {
        1 << (self.bits - 1)
    }

    pub fn values(self, tier: Tier, constants: &BTreeSet<i128>) -> BTreeSet<u128> {
        let fits = |constant: &i128| matches!(constant >> (self.bits - 1), -1..=1);
        let constants = constants
            .iter()
            .copied()
            .filter(fits)
            .map(i128::cast_unsigned);
        let values = match tier {
            Tier::Core | Tier::Edges => self.edges(tier),
            Tier::Full => {
                let around =
                    |it: u128| [it.wrapping_sub(1), it, it.wrapping_add(1), self.negated(it)];
                constants.flat_map(around).chain(self.edges(tier)).collect()
            }
            Tier::Constants => constants.collect(),
            Tier::Shifted => {
                let large = constants.filter(|&it| (LEAST_SHIFTED..self.sign()).contains(&it));
                let shifts = |it: u128| (1..self.bits - it.ilog2()).map(move |by| it << by);
                large.flat_map(shifts).take(MOST_SHIFTED_VALUES).collect()
            }
            Tier::Patterns => {
                let at_bit = |bit: u32| [1 << bit, !(1 << bit), (1 << bit) - 1, u128::MAX << bit];
                let small = 0..=if self.bits <= 8 {
                    255
                } else {
                    2 * u128::from(self.bits)
                };
                let stripes = [3, 5, 17, 257].map(|divisor| u128::MAX / divisor);
                let stripes = stripes.into_iter().flat_map(|it| [it, !it]);
                (0..self.bits)
                    .flat_map(at_bit)
                    .chain(small)
                    .chain(stripes)
                    .collect()
            }
        };
        values.into_iter().map(|it| it & self.mask()).collect()
    }

    fn negated(self, value: u128) -> u128 {
        match self.exponent_bits {
            0 => value.wrapping_neg(),
            _ => value ^ self.sign(),
        }
    }

    fn edges(self, tier: Tier) -> Vec<u128> {
        let [core, edges, further] = match self.exponent_bits {
            0 => self.integer_edges(),
            _ => self.float_edges(),
        };
        match tier {
            Tier::Core => core,
            Tier::Edges => [core, edges].concat(),
            _ => [core, edges, further].concat(),
        }
    }

    fn integer_edges(self) -> [Vec<u128>; 3] {
        let (sign, width) = (self.sign(), u128::from(self.bits));
        let half = 1u128 << (self.bits / 2);
        // The ends of a shift count, and of the lane's lower half.
        let further = [
            width - 1,
            width,
            half / 2,
            (half / 2).wrapping_sub(1),
            half - 1,
            half,
            (half / 2).wrapping_neg(),
        ];
        // Semantics may take a word apart with shifts, and name no lanes.
        let parts = [8, 16, 32]
            .map(Self::integer)
            .into_iter()
            .filter(|it| it.bits < self.bits);
        let packed = parts.map(|it| u128::MAX / it.mask() * it.sign());
        [
            vec![0, 1, u128::MAX, sign, sign - 1],
            vec![2, u128::MAX - 1, sign + 1, sign.wrapping_sub(2)],
            further.into_iter().chain(packed).collect(),
        ]
    }

    fn float_edges(self) -> [Vec<u128>; 3] {
        let unit = 1u128 << (self.bits - 1 - self.exponent_bits);
        let (sign, infinity) = (self.sign(), self.sign() - unit);
        let one = (infinity / 2) & !(unit - 1);
        let quiet = infinity + unit / 2;
        // The ends of the integer types.
        let powers = [7, 15, 16, 31, 32, 63, 64].map(|power| one + power * unit);
        let powers = powers.into_iter().filter(|&it| it < infinity);
        let ties = [one - unit, one + unit / 2, one + unit + unit / 4];
        let signed = powers.chain(ties).flat_map(|it| [it, it | sign]);
        [
            vec![0, sign, one, infinity, quiet],
            vec![
                sign | one,
                sign | infinity,
                1,
                unit - 1,
                unit,
                infinity - 1,
                sign | (infinity - 1),
                infinity + 1,
            ],
            signed
                .chain([sign | 1, one - 1, one + 1, sign | quiet | 1])
                .collect(),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edges_of_a_float_are_those_of_ieee_754() {
        let view = View {
            bits: 32,
            exponent_bits: 8,
        };
        let values = view.values(Tier::Full, &BTreeSet::new());
        let largest_subnormal = f32::MIN_POSITIVE.next_down();
        let expected = [
            -0.0,
            1.0,
            -0.5,
            1.5,
            2.5,
            2_147_483_648.0,
            f32::MAX,
            f32::NEG_INFINITY,
            largest_subnormal,
        ];
        for value in expected {
            assert!(values.contains(&value.to_bits().into()), "{value}");
        }
    }
}
