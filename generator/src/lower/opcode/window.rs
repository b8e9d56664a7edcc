//! Some bits of an instruction, read as a number.

use super::operand::Operand;

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Window {
    /// The least significant first.
    positions: Vec<u8>,
    pub mask: u64,
    /// The sign bit, if it has one, which counts inverted.
    inverted: u64,
}

impl Window {
    /// Onto one copy of each bit that `wires` hold.
    pub fn new(wires: &[u64], is_signed: bool) -> Self {
        let positions: Vec<u8> = wires
            .iter()
            .filter_map(|&wire| bits_of(wire).next())
            .map(|bit| bit as u8)
            .collect();
        Self {
            mask: positions
                .iter()
                .fold(0, |mask, position| mask | 1 << position),
            inverted: positions
                .last()
                .map_or(0, |top| u64::from(is_signed) << top),
            positions,
        }
    }

    /// The bits of `word` in the window's order.
    pub fn gather(&self, word: u64) -> u64 {
        self.positions
            .iter()
            .rev()
            .fold(0, |number, position| number << 1 | word >> position & 1)
    }

    pub fn read(&self, word: u64) -> u64 {
        self.gather(word ^ self.inverted)
    }

    /// What one step of `operand` adds to the reading, if that is always the same.
    pub fn step_of(&self, operand: &Operand) -> Option<u64> {
        let lowest = bits_of(operand.varying).next()?;
        let start = self
            .positions
            .iter()
            .position(|position| operand.wires[lowest] >> position & 1 == 1)?;
        let is_in_place = |bit: usize| {
            let position = self.positions.get(start + bit - lowest);
            position.is_some_and(|position| operand.wires[bit] & self.mask == 1 << position)
        };
        let has_same_sign = (operand.inverted ^ self.inverted) & operand.mask & self.mask == 0;
        (has_same_sign && bits_of(operand.varying).all(is_in_place))
            .then(|| operand.hull.step >> lowest << start)
    }
}

/// The positions of the bits that are set, ascending.
pub fn bits_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
