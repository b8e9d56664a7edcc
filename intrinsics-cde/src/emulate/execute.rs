//! What an instruction does to the registers.

use super::Instruction;
use crate::model::{self, Bank, Failure, Operation};

/// The registers of the code that faulted.
pub(super) struct Registers {
    /// By number. The stack pointer's place is unused, and the last is the program counter.
    pub core: [u32; 16],
    pub xpsr: u32,
    pub fp: FpRegisters,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpRegisters {
    pub s: [u32; 32],
    pub fpscr: u32,
    pub vpr: u32,
}

const LR: usize = 14;
pub(super) const PC: usize = 15;
/// As an operand, this number stands for the flags.
const APSR: usize = 15;
const NZCV: u32 = 0xf000_0000;
const THUMB: u32 = 1 << 24;
/// An IT block's state, or else how far an interrupted instruction had come.
const CONTINUATION: u32 = 0x0600_fc00;

impl Registers {
    /// False in a state where the fault is INVSTATE: an instruction that traps is never half done.
    pub fn can_begin(&self) -> bool {
        self.xpsr & THUMB != 0 && (self.xpsr & CONTINUATION == 0 || self.it_state().is_some())
    }

    /// Runs `instruction` and steps over it. A failure changes nothing.
    pub fn execute(&mut self, instruction: Instruction) -> Result<(), Failure> {
        let Instruction {
            form,
            cp,
            imm,
            registers: [d, n, m],
        } = instruction;
        let (bank, _, sources) = form.shape();
        // A core may fault on an instruction whose condition fails.
        if self.condition_holds() {
            let source_bank = if bank == Bank::Pair { Bank::Core } else { bank };
            let mut values = [self.read(bank, d), 0, 0];
            for (value, number) in values[1..].iter_mut().zip([n, m]).take(sources) {
                *value = self.read(source_bank, number);
            }
            let mask = if bank == Bank::Vector {
                self.vpt_mask() & self.tail_mask()
            } else {
                0xffff
            };
            let result = model::run(cp, Operation::new(form, imm, values, mask), values[0])?;
            self.write(bank, d, result);
        }
        if bank == Bank::Vector {
            self.advance_vpt();
        }
        self.advance_it();
        self.core[PC] += 4;
        Ok(())
    }

    fn words(&mut self, bank: Bank, number: usize) -> &mut [u32] {
        match bank {
            Bank::Core => &mut self.core[number..][..1],
            Bank::Pair => &mut self.core[number..][..2],
            Bank::Single => &mut self.fp.s[number..][..1],
            Bank::Double => &mut self.fp.s[2 * number..][..2],
            Bank::Vector => &mut self.fp.s[4 * number..][..4],
        }
    }

    fn read(&mut self, bank: Bank, number: usize) -> u128 {
        if (bank, number) == (Bank::Core, APSR) {
            return (self.xpsr & NZCV).into();
        }
        let words = self.words(bank, number).iter();
        words.rfold(0, |value, &word| value << 32 | u128::from(word))
    }

    fn write(&mut self, bank: Bank, number: usize, value: u128) {
        if (bank, number) == (Bank::Core, APSR) {
            self.xpsr = self.xpsr & !NZCV | value as u32 & NZCV;
            return;
        }
        for (index, word) in self.words(bank, number).iter_mut().enumerate() {
            *word = (value >> (32 * index)) as u32;
        }
    }

    /// The IT block's condition and mask, or `None` outside one, where the bits mean other things.
    fn it_state(&self) -> Option<u32> {
        let state = self.xpsr >> 8 & 0xfc | self.xpsr >> 25 & 0b11;
        (state & 0xf != 0).then_some(state)
    }

    fn condition_holds(&self) -> bool {
        let Some(state) = self.it_state() else {
            return true;
        };
        let [n, z, c, v] = [31, 30, 29, 28].map(|bit| self.xpsr >> bit & 1 != 0);
        let holds = match state >> 5 {
            0 => z,
            1 => c,
            2 => n,
            3 => v,
            4 => c && !z,
            5 => n == v,
            6 => n == v && !z,
            _ => return true,
        };
        holds != (state & 0x10 != 0)
    }

    fn advance_it(&mut self) {
        let Some(state) = self.it_state() else { return };
        let next = if state & 0b111 == 0 {
            0
        } else {
            state & 0xe0 | state << 1 & 0x1f
        };
        self.xpsr = self.xpsr & !CONTINUATION | (next & 0xfc) << 8 | (next & 0b11) << 25;
    }

    /// For each half of a vector: its bits of the predicate, and where VPR has its block's mask.
    const HALVES: [(u32, u32); 2] = [(0x00ff, 16), (0xff00, 20)];

    fn vpt_mask(&self) -> u16 {
        let vpr = self.fp.vpr;
        let half = |(bytes, at): (u32, u32)| {
            if vpr >> at & 0xf == 0 {
                bytes
            } else {
                vpr & bytes
            }
        };
        (half(Self::HALVES[0]) | half(Self::HALVES[1])) as u16
    }

    fn advance_vpt(&mut self) {
        for (bytes, at) in Self::HALVES {
            let block = self.fp.vpr >> at & 0xf;
            // The top bit, unless it ends the block, turns "then" into "else" or back.
            if block > 0b1000 {
                self.fp.vpr ^= bytes;
            }
            self.fp.vpr = self.fp.vpr & !(0xf << at) | (block << 1 & 0xf) << at;
        }
    }

    /// In a tail-predicated loop, `lr` counts the elements that remain.
    fn tail_mask(&self) -> u16 {
        match self.fp.fpscr >> 16 & 0b111 {
            size @ 0..4 => crate::lowering::first_lanes(self.core[LR], 1 << size),
            _ => 0xffff,
        }
    }
}
