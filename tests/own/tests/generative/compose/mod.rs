//! Composes a random valid definition: first its types, then its registers and instructions.

mod instructions;
mod registers;

use intrinsics_harness::Random;

use crate::definition::{
    Address, AddressForm, Class, Conversion, Declared, Definition, Kind, Operand, Reach,
};
use crate::instruction::{Instruction, Name};
use crate::machine::{BOOL, I64, Int, Machine, POINTER_SIZED, Physical, RESPELT, SIZED, U64};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    Encoded,
    Mixed,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    None,
    Load,
    Store,
    Update,
}

struct Composer<'a> {
    random: &'a mut Random,
    definition: Definition,
    form: Form,
    access: Access,
    /// Whether types may be wider than a register, so that calls must be refused.
    is_too_wide: bool,
    /// The registers that nothing has pinned or clobbered yet.
    free: Vec<Physical>,
}

pub fn definition(
    random: &mut Random,
    name: String,
    machine: Machine,
    is_too_wide: bool,
) -> Definition {
    let is_x86 = machine == Machine::X86;
    let form = if is_x86 {
        Form::Text
    } else {
        *random.pick(&[
            Form::Text,
            Form::Text,
            Form::Encoded,
            Form::Encoded,
            Form::Mixed,
        ])
    };
    let (bits, usual_class) = match form {
        _ if is_x86 && random.one_in(3) => (32, Class::Half),
        Form::Encoded | Form::Mixed if random.one_in(4) => (machine.bits(), Class::Doubled),
        _ => (machine.bits(), Class::General),
    };
    let reach = match random.below(8) {
        0 if form != Form::Text => Reach::Clang,
        1 => Reach::C,
        _ => Reach::All,
    };
    let access = match random.below(9) {
        0 | 1 => Access::Load,
        2 => *random.pick(&[Access::Store, Access::Store, Access::Update]),
        _ => Access::None,
    };
    let definition = Definition {
        name,
        machine,
        bits,
        reach,
        operands: Vec::new(),
        result: None,
        set: Vec::new(),
        has_only: false,
        conversion: Conversion::None,
        usual_class,
        is_placed_by_rules: random.one_in(4),
        registers: Vec::new(),
        output: None,
        steps: Vec::new(),
        effects: None,
        has_effects_on_lowering: random.one_in(5),
    };
    let mut free = machine.physical_registers();
    random.shuffle(&mut free);
    let mut composer = Composer {
        random,
        definition,
        form,
        access,
        is_too_wide,
        free,
    };

    let values = composer.choose_signature();
    composer.choose_conversion();
    composer.choose_instructions(&values);
    composer.choose_effects();
    composer.random.shuffle(&mut composer.definition.operands);
    composer.definition
}

impl Composer<'_> {
    /// Returns the integer operands.
    fn choose_signature(&mut self) -> Vec<Name> {
        let is_written = matches!(self.access, Access::Store | Access::Update);
        if self.access != Access::None {
            self.choose_address(is_written);
        }
        let count = match self.access {
            Access::Load if !self.is_too_wide => *self.random.pick(&[0, 0, 1, 2]),
            _ => *self.random.pick(&[1, 1, 2, 2, 2, 3]),
        };
        let mut generic = None;
        if count > 0 && self.definition.set.is_empty() && self.random.one_in(3) {
            self.choose_set();
            generic = Some(*self.random.pick(&[
                Declared::Parameter,
                Declared::Parameter,
                Declared::AnyOf,
            ]));
            self.definition.has_only =
                generic == Some(Declared::Parameter) && self.random.one_in(2);
        }

        let names = ["a", "b", "c"][..count].to_vec();
        for &name in &names {
            let declared = match generic {
                Some(generic) if name == "a" || self.random.one_in(2) => generic,
                _ => Declared::Plain(self.any_type()),
            };
            self.add_operand(name, Kind::Value(declared));
        }
        self.definition.result = match generic {
            _ if is_written && self.random.one_in(2) => None,
            Some(Declared::Parameter) if !self.random.one_in(3) => generic,
            // Only a whole register shows how the operands were extended.
            _ if self.random.one_in(3) => Some(Declared::Plain(self.definition.word())),
            _ => Some(Declared::Plain(self.any_type())),
        };
        names
    }

    fn choose_address(&mut self, is_written: bool) {
        use AddressForm::*;
        let form = *self.random.pick(&[Pointer, Reference, InSet, Usize]);
        let cell = *self.random.pick(&self.definition.cell_types(is_written));
        if form == InSet {
            let twins = SIZED.chunks(2).find(|twins| twins.contains(&cell));
            self.definition.set = twins.expect("cells have sized types").to_vec();
            self.definition.has_only = true;
        }
        self.add_operand(
            "p",
            Kind::Address(Address {
                form,
                cell,
                is_written,
            }),
        );
    }

    fn choose_set(&mut self) {
        let mut set = self.fitting(&[&SIZED, &POINTER_SIZED]);
        self.random.shuffle(&mut set);
        set.truncate(2 + self.random.below(3));
        // A type that is too wide must not keep the others from being used.
        if self.definition.machine == Machine::Rv32 && (self.is_too_wide || self.random.one_in(6)) {
            set.push(U64);
        }
        self.definition.set = set;
    }

    fn choose_conversion(&mut self) {
        let has_integer_set =
            !self.definition.set.is_empty() && !self.definition.has_address_in_set();
        let first_type = self.definition.declared_types().next();
        self.definition.conversion = match (self.random.below(6), first_type) {
            _ if self.is_too_wide => Conversion::None,
            (0, _) => Conversion::ToWord,
            (1 | 2, _) if has_integer_set => Conversion::SetToWord,
            // A rule for `usize` would also convert an address.
            (1, Some(Declared::Plain(subject))) if SIZED.contains(&subject) => {
                Conversion::Through {
                    subject,
                    via: self.integer_type(),
                }
            }
            _ => Conversion::None,
        };
    }

    fn choose_effects(&mut self) {
        let has_state = (self.definition.steps.iter())
            .any(|step| matches!(step.instruction, Instruction::Exchange { .. }));
        let stated: &[&str] = match self.access {
            Access::None if has_state => &["Volatile", "Volatile", "WritesMemory"],
            Access::None => &[
                "Pure",
                "Effects<>",
                "Volatile",
                "ReadsMemory",
                "WritesMemory",
            ],
            Access::Load => &[
                "ReadsMemory",
                "ReadsMemory",
                "ReadsMemory",
                "Effects<1, 0, 1>",
            ],
            Access::Store => &["WritesMemory", "WritesMemory", "Effects<0, 1, 0>"],
            Access::Update => &["WritesMemory", "Effects<1, 1, 0>"],
        };
        let may_be_unstated = match self.definition.address().map(|address| address.form) {
            None => !has_state,
            Some(AddressForm::Pointer) => false,
            // Nobody could tell that an encoding uses a number as an address.
            Some(AddressForm::Usize) => self.form == Form::Text,
            Some(AddressForm::Reference | AddressForm::InSet) => true,
        };
        if !may_be_unstated || self.random.one_in(2) {
            self.definition.effects = Some(*self.random.pick(stated));
        }
    }

    fn add_operand(&mut self, name: Name, kind: Kind) {
        self.definition.operands.push(Operand { name, kind });
    }

    fn fitting(&self, lists: &[&[Int]]) -> Vec<Int> {
        let fits = |ty: &Int| ty.bits(self.definition.machine) <= self.definition.bits;
        lists.concat().into_iter().filter(fits).collect()
    }

    fn integer_type(&mut self) -> Int {
        let types = self.fitting(&[&SIZED, &SIZED, &POINTER_SIZED, &RESPELT]);
        *self.random.pick(&types)
    }

    fn any_type(&mut self) -> Int {
        if self.is_too_wide && self.random.one_in(2) {
            *self.random.pick(&[U64, I64])
        } else if self.random.one_in(12) {
            BOOL
        } else {
            self.integer_type()
        }
    }
}
