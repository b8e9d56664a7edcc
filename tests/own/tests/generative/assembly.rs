//! Instructions as assembly text.

use crate::definition::{Class, Definition, Slot};
use crate::instruction::{Instruction, Name, Number, Operation};
use crate::machine::{Int, Machine};

pub fn mnemonic(operation: Operation, machine: Machine) -> &'static str {
    match (operation, machine) {
        (Operation::Add, _) => "add",
        (Operation::Subtract, _) => "sub",
        (Operation::Xor, _) => "xor",
        (Operation::Or, _) => "or",
        (Operation::And, _) => "and",
        (Operation::Multiply, Machine::X86) => "imul",
        (Operation::Multiply, _) => "mul",
        (Operation::MultiplyHigh, _) => "mulhu",
        (Operation::Less, _) => "slt",
        (Operation::LessUnsigned, _) => "sltu",
        (Operation::ShiftLeft, Machine::X86) => "shl",
        (Operation::ShiftLeft, _) => "sll",
        (Operation::ShiftRight, Machine::X86) => "shr",
        (Operation::ShiftRight, _) => "srl",
        (Operation::ShiftRightSigned, Machine::X86) => "sar",
        (Operation::ShiftRightSigned, _) => "sra",
    }
}

/// One or more lines.
pub fn text(definition: &Definition, instruction: &Instruction) -> String {
    match definition.machine {
        Machine::X86 => x86(definition, instruction),
        Machine::Rv32 | Machine::Rv64 => riscv(definition, instruction),
    }
}

fn riscv(definition: &Definition, instruction: &Instruction) -> String {
    let machine = definition.machine;
    let r = |name| register(definition, name);
    let size = |cell: Int| ["b", "h", "w", "d"][cell.bits(machine).ilog2() as usize - 3];
    match *instruction {
        Instruction::Registers {
            operation,
            to,
            left,
            right,
        } => {
            format!(
                "{} {}, {}, {}",
                mnemonic(operation, machine),
                r(to),
                r(left),
                r(right)
            )
        }
        Instruction::Chosen {
            by,
            to,
            left,
            right,
            ..
        } => {
            format!("${{{by}:text}} {}, {}, {}", r(to), r(left), r(right))
        }
        Instruction::WithNumber {
            operation,
            to,
            left,
            right,
        } => {
            format!(
                "{}i {}, {}, {}",
                mnemonic(operation, machine),
                r(to),
                r(left),
                number(right)
            )
        }
        Instruction::Set { to, value } => format!("li {}, {}", r(to), number(value)),
        Instruction::SetUpper { .. } => unreachable!("`lui` is always encoded"),
        Instruction::Load {
            cell,
            to,
            address,
            offset,
        } => {
            let sign = if is_zero_extended(definition, cell) {
                "u"
            } else {
                ""
            };
            format!(
                "l{}{sign} {}, {}({})",
                size(cell),
                r(to),
                number(offset),
                r(address)
            )
        }
        Instruction::Store {
            cell,
            from,
            address,
            offset,
        } => {
            format!(
                "s{} {}, {}({})",
                size(cell),
                r(from),
                number(offset),
                r(address)
            )
        }
        Instruction::Exchange { to, from } => format!("csrrw {}, 1, {}", r(to), r(from)),
    }
}

fn x86(definition: &Definition, instruction: &Instruction) -> String {
    let r = |name| register(definition, name);
    let suffix = |bits: u32| ["b", "w", "l", "q"][bits.ilog2() as usize - 3];
    let (is_whole, size) = (definition.bits == 64, suffix(definition.bits));
    let update = |mnemonic: &str, to, left, right: String| {
        let copy = (to != left).then(|| format!("mov{size} {}, {}\n", r(left), r(to)));
        format!(
            "{}{mnemonic}{size} {right}, {}",
            copy.unwrap_or_default(),
            r(to)
        )
    };
    match *instruction {
        Instruction::Registers {
            operation,
            to,
            left,
            right,
        } => update(mnemonic(operation, Machine::X86), to, left, r(right)),
        Instruction::Chosen {
            by,
            to,
            left,
            right,
            ..
        } => update(&format!("${{{by}:text}}"), to, left, r(right)),
        Instruction::WithNumber {
            operation,
            to,
            left,
            right,
        } => update(
            mnemonic(operation, Machine::X86),
            to,
            left,
            format!("$${}", number(right)),
        ),
        Instruction::Set { to, value } => {
            let mnemonic = if is_whole { "movabsq" } else { "movl" };
            format!("{mnemonic} $${}, {}", number(value), r(to))
        }
        Instruction::SetUpper { .. } => unreachable!("x86-64 has no encodings here"),
        Instruction::Load {
            cell,
            to,
            address,
            offset,
        } => {
            let extension = match cell.bits(Machine::X86) {
                bits if bits == definition.bits => String::new(),
                bits => format!("{}{}", if cell.is_signed { "s" } else { "z" }, suffix(bits)),
            };
            format!(
                "mov{extension}{size} {}({}), {}",
                number(offset),
                r(address),
                r(to)
            )
        }
        Instruction::Store {
            from,
            address,
            offset,
            ..
        } => {
            format!("mov{size} {}, {}({})", r(from), number(offset), r(address))
        }
        Instruction::Exchange { to, from } => {
            let mov = if is_whole { "movq" } else { "movd" };
            format!(
                "{mov} {}, %mm1\n{mov} %mm0, {}\nmovq %mm1, %mm0",
                r(from),
                r(to)
            )
        }
    }
}

pub fn is_zero_extended(definition: &Definition, cell: Int) -> bool {
    !cell.is_signed && cell.bits(definition.machine) < definition.bits
}

fn register(definition: &Definition, name: Name) -> String {
    let register = definition.register(name);
    match (register.slot, register.class, definition.machine) {
        (Slot::Clobber, Class::Pinned(physical), Machine::X86) => {
            physical.att_name(definition.bits)
        }
        (Slot::Clobber, Class::Pinned(physical), _) => physical.name.to_owned(),
        _ => format!("${name}"),
    }
}

fn number(number: Number) -> String {
    match number {
        Number::Literal(value) => value.to_string(),
        Number::Immediate(name) | Number::Computed { slot: name, .. } => format!("${name}"),
        Number::Hex(name) => format!("${{{name}:hex}}"),
    }
}
