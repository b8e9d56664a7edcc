//! Chooses the slot and the class of each register.

use super::{Composer, Form};
use crate::definition::{Class, Declared, Kind, Reach, Register, Slot};
use crate::instruction::Name;
use crate::machine::{BOOL, Int, Physical};

impl Composer<'_> {
    pub(super) fn add_input(&mut self, name: Name) {
        if self.random.one_in(4) {
            self.declare(name, Slot::In, Some(name), None);
        } else {
            self.leave_undeclared(name, Some(name));
        }
    }

    pub(super) fn add_address(&mut self, name: Name) {
        let is_usual = matches!(self.definition.usual_class, Class::General);
        let slot = if is_usual { Slot::Undeclared } else { Slot::In };
        let (class, input, stated) = (Class::General, Some(name), None);
        self.definition.registers.push(Register {
            name,
            slot,
            class,
            input,
            stated,
        });
    }

    /// A register for an intermediate value.
    pub(super) fn add_scratch(&mut self, name: Name) -> Name {
        if self.random.one_in(2) {
            let (slot, class) = (Slot::Clobber, Class::Pinned(self.take_physical()));
            self.definition.registers.push(Register {
                name,
                slot,
                class,
                input: None,
                stated: None,
            });
        } else {
            let slot = self.output_slot();
            self.declare(name, slot, None, None);
        }
        name
    }

    /// Adds the register of the result, and that of the operand `first`, which may be the same one.
    /// Returns the register that holds `first`.
    pub(super) fn add_output(&mut self, first: Option<Name>) -> Option<Name> {
        let is_integer = |declared| matches!(declared, Declared::Plain(ty) if ty != BOOL);
        // Rust's `as` takes no generic type, and makes no `bool`.
        let may_cast = !self.is_too_wide && self.definition.result.is_some_and(is_integer);
        let may_cast_first = may_cast
            && self.definition.operands.iter().any(|operand| {
                Some(operand.name) == first
                    && matches!(operand.kind, Kind::Value(declared) if is_integer(declared))
            });
        let stated = (!self.random.one_in(3)).then(|| self.integer_type());
        let slot = self.output_slot();

        let output = match (self.random.below(9), first) {
            (0 | 1, Some(tied)) => {
                self.add_input(tied);
                tied
            }
            (2, Some(_)) => self.declare("result", Slot::InOut, first, None),
            (3, _) if may_cast_first => self.declare("out", Slot::InOut, first, stated),
            (4, _) if may_cast => self.declare("out", slot, None, stated),
            (5, _) => self.declare("result", slot, None, None),
            _ => self.leave_undeclared("result", None),
        };
        self.definition.output = Some(output);
        if self.definition.register(output).input.is_some() {
            return Some(output);
        }
        first.inspect(|first| self.add_input(first))
    }

    /// Only from text can the generator tell that an output is written early.
    fn output_slot(&mut self) -> Slot {
        if self.form == Form::Text && self.random.one_in(2) {
            Slot::Out
        } else {
            Slot::EarlyOut
        }
    }

    fn leave_undeclared(&mut self, name: Name, input: Option<Name>) -> Name {
        let (slot, class) = (Slot::Undeclared, self.definition.usual_class);
        self.definition.registers.push(Register {
            name,
            slot,
            class,
            input,
            stated: None,
        });
        name
    }

    fn declare(
        &mut self,
        name: Name,
        slot: Slot,
        input: Option<Name>,
        stated: Option<Int>,
    ) -> Name {
        let has_numbers = self.form != Form::Text;
        let class = match self.random.below(4) {
            0 | 1 if self.definition.reach == Reach::Clang => Class::Compressed,
            0 => match self.take_physical() {
                physical if has_numbers && (8..16).contains(&physical.number) => {
                    Class::PinnedCompressed(physical)
                }
                physical => Class::Pinned(physical),
            },
            1 | 2 if has_numbers => *self.random.pick(&[Class::General, Class::Doubled]),
            _ => self.definition.usual_class,
        };
        self.definition.registers.push(Register {
            name,
            slot,
            class,
            input,
            stated,
        });
        name
    }

    fn take_physical(&mut self) -> Physical {
        self.free
            .pop()
            .expect("a machine has more registers than a definition")
    }
}
