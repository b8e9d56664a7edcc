//! Machine code to instructions.

use core::fmt;

use crate::model::{Bank, Form};

/// A decoded CDE instruction. It displays as LLVM disassembles it.
///
/// ```
/// use intrinsics_cde::emulate::Instruction;
///
/// let instruction = Instruction::decode(0xee41_0005).unwrap();
/// assert_eq!(instruction.to_string(), "cx2 p0, r0, r1, #5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub(super) form: Form,
    pub(super) cp: u32,
    pub(super) imm: u32,
    /// The numbers of the destination and the sources, within their banks.
    pub(super) registers: [usize; 3],
}

/// The runs of bits `(high, low)` of `word`, joined with the first highest.
fn gather(word: u32, runs: &[(u32, u32)]) -> u32 {
    runs.iter().fold(0, |value, &(high, low)| {
        let width = high - low + 1;
        value << width | word >> low & ((1 << width) - 1)
    })
}

impl Instruction {
    /// Decodes a Thumb instruction whose first halfword is the upper one.
    ///
    /// Gives `None` if it is no CDE instruction, or names a register that makes it undefined or
    /// unpredictable.
    #[must_use]
    pub fn decode(word: u32) -> Option<Self> {
        let bits = |runs: &[(u32, u32)]| gather(word, runs);
        if bits(&[(31, 29), (27, 26), (11, 11)]) != 0b111110 {
            return None;
        }
        let (bank, sources, imm, registers) = match bits(&[(25, 24)]) {
            0b10 => Self::core_operands(word)?,
            0b11 => return None,
            _ => Self::fp_operands(word)?,
        };
        let shape = (bank, bits(&[(28, 28)]) == 1, sources);
        Some(Self {
            form: Form::ALL.into_iter().find(|form| form.shape() == shape)?,
            cp: bits(&[(10, 8)]),
            imm,
            registers: registers.map(|number| number as usize),
        })
    }

    fn core_operands(word: u32) -> Option<(Bank, usize, u32, [u32; 3])> {
        let bits = |runs: &[(u32, u32)]| gather(word, runs);
        let [high, middle, low] = [(19, 16), (15, 12), (3, 0)].map(|run| bits(&[run]));
        let (sources, imm, registers) = match bits(&[(23, 22)]) {
            0b00 => (0, bits(&[(21, 16), (7, 7), (5, 0)]), [middle, 0, 0]),
            0b01 => (1, bits(&[(21, 20), (7, 7), (5, 0)]), [middle, high, 0]),
            _ => (2, bits(&[(22, 20), (7, 7), (5, 4)]), [low, high, middle]),
        };
        let bank = match bits(&[(6, 6)]) {
            0 => Bank::Core,
            _ if registers[0] % 2 == 0 && registers[0] <= 10 => Bank::Pair,
            _ => return None,
        };
        let stack_pointer = 13;
        (!registers.contains(&stack_pointer)).then_some((bank, sources, imm, registers))
    }

    fn fp_operands(word: u32) -> Option<(Bank, usize, u32, [u32; 3])> {
        let bits = |runs: &[(u32, u32)]| gather(word, runs);
        let (bank, top) = match (bits(&[(6, 6)]), bits(&[(24, 24)])) {
            (0, 0) => (Bank::Single, 0),
            (0, _) => (Bank::Double, 0),
            // Here the size bit is the immediate's highest.
            (_, top) => (Bank::Vector, top),
        };
        let (sources, imm, width) = match (bits(&[(23, 23)]), bits(&[(21, 20)])) {
            (0, 0b10) => (0, bits(&[(19, 16), (7, 7), (5, 0)]), 11),
            (0, 0b11) => (1, bits(&[(19, 16), (7, 7), (4, 4)]), 6),
            (0, _) => return None,
            _ => (2, bits(&[(21, 20), (4, 4)]), 3),
        };
        let register = |low, extra| {
            let (four, one) = (bits(&[(low + 3, low)]), bits(&[(extra, extra)]));
            match bank {
                Bank::Single => Some(four << 1 | one),
                Bank::Double => (one == 0).then_some(four),
                _ => (one == 0 && four % 2 == 0).then_some(four / 2),
            }
        };
        let registers = match sources {
            0 => [register(12, 22)?, 0, 0],
            1 => [register(12, 22)?, register(0, 5)?, 0],
            _ => [register(12, 22)?, register(16, 7)?, register(0, 5)?],
        };
        Some((bank, sources, top << width | imm, registers))
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let registers = Some(self.registers);
        self.form.disassembly(self.cp, self.imm, registers).fmt(f)
    }
}
