//! The instructions that one opcode can be.

use super::operand::Operand;
use super::progression::{Progression, gcd};
use super::window::{Window, bits_of};
use crate::model::{Field, SlotId, Values};

/// A bit that is neither known nor an operand's can be anything.
pub struct Pattern {
    /// The bits that are the same in all its instructions.
    pub known: u64,
    /// Those bits, and zeros elsewhere.
    pub fixed: u64,
    /// The immediates that leave some settings of their bits unused.
    pub operands: Vec<Operand>,
}

impl Pattern {
    pub fn new<'a>(
        fixed: u64,
        fields: &[Field],
        immediates: impl Iterator<Item = (SlotId, &'a Values)>,
    ) -> Self {
        let mut pattern = Self {
            known: fields
                .iter()
                .fold(u64::MAX, |known, field| known & !field.place(-1)),
            fixed,
            operands: Vec::new(),
        };
        for (slot, values) in immediates {
            let Some(operand) =
                Operand::new(fields.iter().filter(|field| field.slot == slot), values)
            else {
                continue;
            };
            let constant = operand.wires.iter().fold(0, |all, wire| all | wire) & !operand.mask;
            pattern.known |= constant;
            pattern.fixed |= operand.place(operand.hull.min) & constant;
            if operand.constrains() {
                pattern.operands.push(operand);
            }
        }
        pattern
    }

    fn operands_in(&self, mask: u64) -> impl Iterator<Item = &Operand> {
        self.operands
            .iter()
            .filter(move |operand| operand.mask & mask != 0)
    }

    /// Holds every number that `window` can show, and perhaps more.
    pub fn hull(&self, window: &Window) -> Progression {
        let (mut least, mut greatest, mut step) = (self.fixed, self.fixed, 0);
        let mut loose = window.mask & !self.known;
        for operand in self.operands_in(window.mask) {
            if let Some(own_step) = window.step_of(operand) {
                least |= operand.place(operand.hull.min);
                greatest |= operand.place(operand.hull.max);
                step = gcd(own_step, step);
                loose &= !operand.mask;
            }
        }
        let loose = window.gather(loose);
        Progression {
            min: window.read(least) & !loose,
            max: window.read(greatest) | loose,
            step: gcd(loose & loose.wrapping_neg(), step),
        }
    }

    /// Every setting of the bits under `mask`, unless there may be more than `most`.
    pub fn settings(&self, mask: u64, most: usize) -> Option<Vec<u64>> {
        let free = self
            .operands
            .iter()
            .fold(mask & !self.known, |free, operand| free & !operand.mask);
        let counts = self
            .operands_in(mask)
            .map(Operand::count)
            .chain(bits_of(free).map(|_| 2));
        if counts.fold(1, u64::saturating_mul) > most as u64 {
            return None;
        }
        let mut settings = vec![self.fixed & mask];
        for operand in self.operands_in(mask) {
            let earlier = &settings;
            settings = operand
                .words()
                .flat_map(|word| earlier.iter().map(move |it| it | word & mask))
                .collect();
        }
        for bit in bits_of(free) {
            settings = settings
                .iter()
                .flat_map(|&it| [it, it | 1 << bit])
                .collect();
        }
        settings.sort_unstable();
        settings.dedup();
        Some(settings)
    }
}
