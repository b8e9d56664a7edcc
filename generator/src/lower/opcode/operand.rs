//! An immediate as an instruction holds it.

use super::progression::{Progression, gcd};
use super::window::{Window, bits_of};
use crate::model::{Field, Values, low_bits};

/// The bit of a value that all higher ones repeat, in an `i32` and in a `u32`.
const SIGN: usize = 32;

/// Its numbers are the encoded bits of its values. Where values have both signs the top bit is inverted,
/// so that a range stays a progression.
pub struct Operand {
    /// For each bit of a number, the bits of the instruction that hold it.
    pub wires: Vec<u64>,
    /// The bits of the instruction that hold theirs inverted.
    pub inverted: u64,
    /// Holds all the numbers.
    pub hull: Progression,
    /// The numbers, ascending, unless they are the whole hull.
    pub listed: Option<Vec<u64>>,
    /// The bits in which numbers may differ.
    pub varying: u64,
    /// The bits of the instruction that hold those.
    pub mask: u64,
    pub window: Window,
}

impl Operand {
    /// `None` if it has no field. The fields hold every bit that tells its values apart.
    pub fn new<'a>(fields: impl Iterator<Item = &'a Field>, values: &Values) -> Option<Self> {
        let mut wires = [0; SIGN + 1];
        for field in fields {
            for bit in 0..field.width {
                wires[SIGN.min((field.from + bit) as usize)] |= 1 << (field.low + bit);
            }
        }
        let low = wires.iter().position(|&wire| wire != 0)?;
        let mut top = wires.iter().rposition(|&wire| wire != 0)?;
        let (min, max) = values.ends();
        let has_both_signs = min < 0 && max >= 0;
        if has_both_signs {
            // Whatever lies past a gap can only repeat the sign.
            let sign = (i64::BITS - max.max(!min).leading_zeros()) as usize;
            top = (sign.max(low)..top)
                .find(|&bit| wires[bit + 1] == 0)
                .unwrap_or(top);
            wires[top] = wires[top..].iter().fold(0, |all, wire| all | wire);
        }
        let wires = wires[low..=top].to_vec();
        let encoded = (0..wires.len())
            .filter(|&bit| wires[bit] != 0)
            .fold(0, |all, bit| all | 1 << bit);
        let sign = u64::from(has_both_signs) << (top - low);
        let number = |value: i64| ((value >> low) as u64 & encoded) ^ sign;

        let (min, max) = (number(min), number(max));
        let (step, varying, listed) = match values {
            _ if min == max => (0, 0, None),
            Values::Range(range) => {
                let step = range.step as u64 >> low;
                let varying = low_bits((min ^ max).ilog2() + 1) & (step | step.wrapping_neg());
                (step, varying & encoded, None)
            }
            _ => {
                let numbers: Vec<u64> = values.iter().map(number).collect();
                let step = numbers
                    .iter()
                    .fold(0, |step, number| gcd(number - min, step));
                let varying = numbers.iter().fold(0, |all, number| all | (number ^ min));
                (step, varying, Some(numbers))
            }
        };
        Some(Self {
            inverted: if has_both_signs { wires[top - low] } else { 0 },
            hull: Progression { min, max, step },
            listed,
            varying,
            mask: bits_of(varying).fold(0, |mask, bit| mask | wires[bit]),
            window: Window::new(&wires, has_both_signs),
            wires,
        })
    }

    pub fn count(&self) -> u64 {
        self.listed
            .as_ref()
            .map_or(self.hull.count(), |numbers| numbers.len() as u64)
    }

    /// Whether some setting of the bits under `mask` is illegal.
    pub fn constrains(&self) -> bool {
        self.count().ilog2() < self.mask.count_ones()
    }

    /// The bits of the instruction that `number` sets.
    pub fn place(&self, number: u64) -> u64 {
        bits_of(number).fold(0, |word, bit| word | self.wires[bit]) ^ self.inverted
    }

    /// Each legal setting of its bits.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        (0..self.count()).map(|index| {
            self.place(match &self.listed {
                Some(numbers) => numbers[index as usize],
                None => self.hull.min + index * self.hull.step,
            })
        })
    }
}
