//! RISC-V instructions as encodings, from the tables of the unprivileged specification.

use crate::assembly::is_zero_extended;
use crate::definition::{Class, Definition, Slot, Step};
use crate::instruction::{Instruction, Name, Number, Operation};
use crate::machine::Int;

/// The lowest bits of the register fields.
const RD: i64 = 7;
const RS1: i64 = 15;
const RS2: i64 = 20;

/// The step as an `Encoding`.
pub fn encoding(definition: &Definition, step: &Step) -> String {
    let r = |low, name| register(definition, low, name);
    let n = |high, low, value, from| number(high, low, value, from, step.split);
    let size = |cell: Int| i64::from(cell.bits(definition.machine).ilog2()) - 3;
    let funct3 = |value| fixed(14, 12, value);
    let (opcode, parts) = match step.instruction {
        Instruction::Registers {
            operation,
            to,
            left,
            right,
        } => {
            let (high, low) = functions(operation);
            (
                0x33,
                vec![
                    fixed(31, 25, high),
                    r(RS2, right),
                    r(RS1, left),
                    funct3(low),
                    r(RD, to),
                ],
            )
        }
        Instruction::WithNumber {
            operation,
            to,
            left,
            right,
        } => {
            let (high, low) = functions(operation);
            let upper = if Operation::SHIFTS.contains(&operation) {
                format!("{}, {}", fixed(31, 26, high >> 1), n(25, 20, right, 0))
            } else {
                n(31, 20, right, 0)
            };
            (0x13, vec![upper, r(RS1, left), funct3(low), r(RD, to)])
        }
        Instruction::SetUpper { to, value } => (0x37, vec![n(31, 12, value, 12), r(RD, to)]),
        Instruction::Load {
            cell,
            to,
            address,
            offset,
        } => {
            let width = size(cell) + 4 * i64::from(is_zero_extended(definition, cell));
            (
                0x03,
                vec![
                    n(31, 20, offset, 0),
                    r(RS1, address),
                    funct3(width),
                    r(RD, to),
                ],
            )
        }
        Instruction::Store {
            cell,
            from,
            address,
            offset,
        } => {
            let (upper, lower) = (n(31, 25, offset, 5), n(11, 7, offset, 0));
            (
                0x23,
                vec![
                    upper,
                    r(RS2, from),
                    r(RS1, address),
                    funct3(size(cell)),
                    lower,
                ],
            )
        }
        Instruction::Exchange { to, from } => (
            0x73,
            vec![fixed(31, 20, 1), r(RS1, from), funct3(1), r(RD, to)],
        ),
        Instruction::Chosen { .. } | Instruction::Set { .. } => unreachable!("these are only text"),
    };
    format!(
        "Encoding<\".insn 4,\", 32, [{}, {}]>",
        parts.join(", "),
        fixed(6, 0, opcode)
    )
}

/// `funct7` and `funct3`.
fn functions(operation: Operation) -> (i64, i64) {
    match operation {
        Operation::Add => (0, 0),
        Operation::Subtract => (0x20, 0),
        Operation::ShiftLeft => (0, 1),
        Operation::Less => (0, 2),
        Operation::LessUnsigned => (0, 3),
        Operation::Xor => (0, 4),
        Operation::ShiftRight => (0, 5),
        Operation::ShiftRightSigned => (0x20, 5),
        Operation::Or => (0, 6),
        Operation::And => (0, 7),
        Operation::Multiply => (1, 0),
        Operation::MultiplyHigh => (1, 3),
    }
}

/// Five bits that hold the real number, however the register's class numbers it.
fn register(definition: &Definition, low: i64, name: Name) -> String {
    let (register, high) = (definition.register(name), low + 4);
    match register.class {
        Class::Pinned(physical) if register.slot == Slot::Clobber => {
            fixed(high, low, physical.number)
        }
        Class::Doubled => field(high, low, name, 1),
        Class::Compressed | Class::PinnedCompressed(_) => {
            format!(
                "{}, {}",
                fixed(high, low + 3, 1),
                field(low + 2, low, name, 0)
            )
        }
        Class::General | Class::Half | Class::Pinned(_) => field(high, low, name, 0),
    }
}

fn number(high: i64, low: i64, value: Number, from: i64, split: Option<i64>) -> String {
    let name = match value {
        Number::Literal(value) => return fixed(high, low, value >> from),
        Number::Immediate(name) | Number::Hex(name) | Number::Computed { slot: name, .. } => name,
    };
    match split {
        None => field(high, low, name, from),
        Some(bits) => {
            let upper = field(high, low + bits, name, from + bits);
            format!("{upper}, {}", field(low + bits - 1, low, name, from))
        }
    }
}

fn fixed(high: i64, low: i64, value: i64) -> String {
    format!("Fixed<{high}, {low}, {value}>")
}

fn field(high: i64, low: i64, name: Name, from: i64) -> String {
    format!("Field<{high}, {low}, \"{name}\", {from}>")
}
