//! One intrinsic, and what a call of it must give.

use crate::immediate::Immediate;
use crate::instruction::{Instruction, Name, Processor, World};
use crate::machine::{Int, Machine, NARROW, Physical, SIZED, U32, USIZE};

pub struct Definition {
    pub name: String,
    pub machine: Machine,
    /// The width at which the instructions work.
    pub bits: u32,
    pub reach: Reach,
    pub operands: Vec<Operand>,
    pub result: Option<Declared>,
    /// The type set, if it has one. An address in a set points to these types.
    pub set: Vec<Int>,
    /// Whether each type of the set has a lowering of its own.
    pub has_only: bool,
    pub conversion: Conversion,
    /// The class of the registers that no slot declares.
    pub usual_class: Class,
    /// Whether `InRegisters` rules give that class, and not the back end's default.
    pub is_placed_by_rules: bool,
    pub registers: Vec<Register>,
    /// The register that the result comes from.
    pub output: Option<Name>,
    pub steps: Vec<Step>,
    pub effects: Option<&'static str>,
    pub has_effects_on_lowering: bool,
}

/// The compilers that can call a definition.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    All,
    C,
    Clang,
}

pub struct Operand {
    pub name: Name,
    pub kind: Kind,
}

pub enum Kind {
    Value(Declared),
    Immediate(Immediate),
    Address(Address),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Declared {
    Plain(Int),
    Parameter,
    AnyOf,
}

#[derive(Clone, Copy)]
pub struct Address {
    pub form: AddressForm,
    pub cell: Int,
    pub is_written: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum AddressForm {
    Pointer,
    Reference,
    InSet,
    Usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Conversion {
    None,
    /// Narrow types become a whole register, as in the RISC-V template.
    ToWord,
    /// In C, so does the type set.
    SetToWord,
    /// `subject` travels as `via`, whose sign then decides how it is extended.
    Through {
        subject: Int,
        via: Int,
    },
}

pub struct Register {
    pub name: Name,
    pub slot: Slot,
    pub class: Class,
    /// The operand that it starts with.
    pub input: Option<Name>,
    /// The type that its slot states.
    pub stated: Option<Int>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Undeclared,
    In,
    Out,
    EarlyOut,
    InOut,
    Clobber,
}

#[derive(Clone, Copy)]
pub enum Class {
    General,
    /// The low half of an x86-64 register.
    Half,
    /// RISC-V's registers, each with twice its number.
    Doubled,
    /// RISC-V's `x8` to `x15`, numbered from 0. GCC has no constraint for them.
    Compressed,
    Pinned(Physical),
    /// Pinned, and numbered as in `Compressed`.
    PinnedCompressed(Physical),
}

pub struct Step {
    pub instruction: Instruction,
    pub is_encoded: bool,
    /// The bit at which an encoding splits its number into two fields.
    pub split: Option<i64>,
}

/// One operand of one call.
#[derive(Clone, Copy)]
pub struct Argument {
    pub value: u64,
    /// `None` for an immediate or an address.
    pub ty: Option<Int>,
}

impl Definition {
    pub fn register(&self, name: Name) -> &Register {
        let found = self.registers.iter().find(|register| register.name == name);
        found.expect("instructions name only the definition's registers")
    }

    pub fn address(&self) -> Option<Address> {
        self.operands.iter().find_map(|operand| match operand.kind {
            Kind::Address(address) => Some(address),
            _ => None,
        })
    }

    pub fn has_address_in_set(&self) -> bool {
        self.address()
            .is_some_and(|address| address.form == AddressForm::InSet)
    }

    /// The types of the integer operands and of the result.
    pub fn declared_types(&self) -> impl Iterator<Item = Declared> {
        let values = self
            .operands
            .iter()
            .filter_map(|operand| match operand.kind {
                Kind::Value(declared) => Some(declared),
                _ => None,
            });
        values.chain(self.result)
    }

    pub fn has_type_parameter(&self) -> bool {
        self.has_address_in_set() || self.declared_types().any(|it| it == Declared::Parameter)
    }

    /// The unsigned type that fills a register.
    pub fn word(&self) -> Int {
        if self.bits < self.machine.bits() {
            U32
        } else {
            USIZE
        }
    }

    /// The types of memory that one instruction loads, or also stores.
    pub fn cell_types(&self, is_written: bool) -> Vec<Int> {
        let is_possible = |cell: &Int| {
            let bits = cell.bits(self.machine);
            // On x86-64 the others need a register of another width.
            let is_extended = !is_written && (bits < 32 || cell.is_signed);
            bits == self.bits || bits < self.bits && (self.machine != Machine::X86 || is_extended)
        };
        SIZED.into_iter().filter(is_possible).collect()
    }

    /// The result of a call, whose type is `result`, extended to 64 bits.
    pub fn call(
        &self,
        arguments: &[Argument],
        result: Option<Int>,
        world: &mut World,
    ) -> Option<u64> {
        let (machine, bits) = (self.machine, self.bits);
        let names = self.operands.iter().map(|operand| operand.name);
        let arguments: Vec<_> = names.zip(arguments).collect();
        let mut values: std::collections::BTreeMap<_, _> = arguments
            .iter()
            .map(|(name, argument)| (*name, argument.value))
            .collect();
        let mut output_type = None;
        for register in &self.registers {
            let argument = arguments
                .iter()
                .find(|(name, _)| Some(*name) == register.input);
            let passed = argument.and_then(|(_, argument)| argument.ty);
            let held = register.stated.or(passed.map(|ty| self.travels_as(ty)));
            if let (Some((_, argument)), Some(held)) = (argument, held) {
                values.insert(register.name, held.wrap(argument.value, machine));
            }
            if Some(register.name) == self.output && self.has_result_snippet() {
                output_type = Some(held.unwrap_or(USIZE));
            }
        }

        let mut processor = Processor {
            machine,
            bits,
            values,
            world,
        };
        for step in &self.steps {
            processor.execute(&step.instruction);
        }
        let (result, raw) = (result?, processor.values[self.output?]);
        let output_type = output_type.unwrap_or(self.travels_as(result));
        Some(result.wrap(output_type.wrap(raw, machine), machine))
    }

    /// Whether a snippet makes the result from the slot `out`.
    pub fn has_result_snippet(&self) -> bool {
        self.output == Some("out")
    }

    fn travels_as(&self, ty: Int) -> Int {
        match self.conversion {
            Conversion::ToWord if NARROW.contains(&ty) => self.word(),
            Conversion::Through { subject, via } if subject == ty => via,
            _ => ty,
        }
    }
}
