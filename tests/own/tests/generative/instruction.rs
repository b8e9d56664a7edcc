//! Real instructions, and what they compute in plain arithmetic.

use std::collections::BTreeMap;

use crate::machine::{Int, Machine, low_bits, signed};

/// The name of an operand or a slot.
pub type Name = &'static str;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operation {
    Add,
    Subtract,
    Xor,
    Or,
    And,
    Multiply,
    MultiplyHigh,
    Less,
    LessUnsigned,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
}

use Operation::*;

impl Operation {
    pub const SHIFTS: [Self; 3] = [ShiftLeft, ShiftRight, ShiftRightSigned];
    /// Those that keep most bits come up more often, here and below.
    pub const WITH_NUMBER: [Self; 6] = [Add, Add, Xor, Xor, Or, And];

    pub fn with_register(machine: Machine) -> Vec<Self> {
        let mut all = vec![Add, Add, Subtract, Subtract, Xor, Xor, Multiply, Or, And];
        if machine != Machine::X86 {
            all.extend([Add, Xor, MultiplyHigh, MultiplyHigh, Less, LessUnsigned]);
            all.extend(Self::SHIFTS);
        }
        all
    }

    fn apply(self, a: u64, b: u64, bits: u32) -> u64 {
        let count = b % u64::from(bits);
        match self {
            Add => a.wrapping_add(b),
            Subtract => a.wrapping_sub(b),
            Xor => a ^ b,
            Or => a | b,
            And => a & b,
            Multiply => a.wrapping_mul(b),
            MultiplyHigh => ((u128::from(a) * u128::from(b)) >> bits) as u64,
            Less => (signed(a, bits) < signed(b, bits)).into(),
            LessUnsigned => (a < b).into(),
            ShiftLeft => a << count,
            ShiftRight => a >> count,
            ShiftRightSigned => (signed(a, bits) >> count) as u64,
        }
    }
}

/// A number in an instruction.
#[derive(Clone, Copy)]
pub enum Number {
    Literal(i64),
    Immediate(Name),
    /// An immediate that is spelt with `:hex`.
    Hex(Name),
    /// A `Constant` slot.
    Computed {
        slot: Name,
        immediate: Name,
        factor: i64,
        addend: i64,
    },
}

#[derive(Clone)]
pub enum Instruction {
    Registers {
        operation: Operation,
        to: Name,
        left: Name,
        right: Name,
    },
    /// The value of the immediate `by` gives the mnemonic.
    Chosen {
        by: Name,
        among: Vec<(i64, Operation)>,
        to: Name,
        left: Name,
        right: Name,
    },
    WithNumber {
        operation: Operation,
        to: Name,
        left: Name,
        right: Number,
    },
    /// Any number of 32 bits, as text.
    Set { to: Name, value: Number },
    /// RISC-V's `lui`, as an encoding.
    SetUpper { to: Name, value: Number },
    Load {
        cell: Int,
        to: Name,
        address: Name,
        offset: Number,
    },
    Store {
        cell: Int,
        from: Name,
        address: Name,
        offset: Number,
    },
    /// Swaps with state that compilers know nothing of: RISC-V's `fflags`, or x86's `mm0`.
    Exchange { to: Name, from: Name },
}

/// What outlives a call.
pub struct World {
    /// An array of one type, at address 0.
    pub cells: Vec<u64>,
    pub hidden: u64,
}

/// The state of one block of assembly.
pub struct Processor<'a> {
    pub machine: Machine,
    /// The width at which the instructions work.
    pub bits: u32,
    /// Registers and immediates.
    pub values: BTreeMap<Name, u64>,
    pub world: &'a mut World,
}

impl Processor<'_> {
    pub fn execute(&mut self, instruction: &Instruction) {
        let (to, value) = match *instruction {
            Instruction::Registers {
                operation,
                to,
                left,
                right,
            } => (to, self.apply(operation, left, self.values[right])),
            Instruction::Chosen {
                by,
                ref among,
                to,
                left,
                right,
            } => {
                let chosen = among
                    .iter()
                    .find(|(value, _)| *value as u64 == self.values[by]);
                let (_, operation) = chosen.expect("callers pass one of the choices");
                (to, self.apply(*operation, left, self.values[right]))
            }
            Instruction::WithNumber {
                operation,
                to,
                left,
                right,
            } => (to, self.apply(operation, left, self.number(right))),
            Instruction::Set { to, value } => (to, self.number(value)),
            Instruction::SetUpper { to, value } => (to, signed(self.number(value), 32) as u64),
            Instruction::Load {
                cell,
                to,
                address,
                offset,
            } => (to, self.world.cells[self.index(cell, address, offset)]),
            Instruction::Store {
                cell,
                from,
                address,
                offset,
            } => {
                let index = self.index(cell, address, offset);
                self.world.cells[index] = cell.wrap(self.values[from], self.machine);
                return;
            }
            Instruction::Exchange { to, from } => {
                let kept = if self.machine == Machine::X86 {
                    self.bits
                } else {
                    5
                };
                let new = low_bits(self.values[from], kept);
                (to, std::mem::replace(&mut self.world.hidden, new))
            }
        };
        self.values.insert(to, low_bits(value, self.bits));
    }

    fn apply(&self, operation: Operation, left: Name, right: u64) -> u64 {
        let [a, b] = [self.values[left], right].map(|value| low_bits(value, self.bits));
        operation.apply(a, b, self.bits)
    }

    fn number(&self, number: Number) -> u64 {
        match number {
            Number::Literal(value) => value as u64,
            Number::Immediate(name) | Number::Hex(name) => self.values[name],
            Number::Computed {
                immediate,
                factor,
                addend,
                ..
            } => (self.values[immediate] as i64 * factor + addend) as u64,
        }
    }

    fn index(&self, cell: Int, address: Name, offset: Number) -> usize {
        let byte = self.values[address].wrapping_add(self.number(offset));
        byte as usize / (cell.bits(self.machine) / 8) as usize
    }
}
