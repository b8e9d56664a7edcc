//! Registers that the generator chooses, pairs of them, and those that must differ.

use std::sync::Arc;

use super::slots::{Slots, register};
use crate::lower::scope::Scope;
use crate::lower::{Result, all, has_operand_rule};
use crate::model::{
    Asm, Language, Output, RegisterClass, RegisterSlot, Shape, Slot, SlotKind, Snippet, Value,
};

/// An output that comes in two registers.
pub(super) struct Join {
    low: String,
    /// Puts both together.
    expression: String,
}

impl Slots<'_, '_, '_> {
    /// Pins `slot` if its class has choices. For a pair it keeps the low half, and gives the high.
    pub(super) fn allot(
        &mut self,
        name: &str,
        slot: &mut RegisterSlot,
    ) -> Result<Option<SlotKind>> {
        let class = slot.class.clone();
        if class.choices.is_empty() {
            return Ok(None);
        }
        // An operand that has no choice may get its slot later than this one.
        let reserved = self.classes.iter().filter(|_| class.choices.len() > 1);
        let reserved = reserved.flat_map(|(_, other)| match &other.choices[..] {
            [only] => &only[..],
            _ => std::slice::from_ref(other),
        });
        let reserved = reserved.filter_map(|it| it.pinned.as_ref());
        let taken = Vec::from_iter(self.slots.iter().filter_map(Slot::pinned).chain(reserved));
        let is_free = |it: &Arc<RegisterClass>| {
            let name = it.pinned.as_ref().map(|it| &it.name);
            taken.iter().all(|other| Some(&other.name) != name)
        };
        let Some(chosen) = class.choices.iter().find(|it| it.iter().all(is_free)) else {
            let message = format!("the class of `${name}` has no register left for it");
            return Err(self.scope.fail("text", message));
        };
        slot.class = chosen[0].clone();
        match (class.half_width, chosen.get(1)) {
            (Some(half), Some(second)) => self.split(name, slot, half, second.clone()).map(Some),
            _ => Ok(None),
        }
    }

    fn split(
        &mut self,
        name: &str,
        slot: &mut RegisterSlot,
        half: u32,
        second: Arc<RegisterClass>,
    ) -> Result<SlotKind> {
        let (language, whole) = (self.scope.language, 2 * half);
        let is_in_rust = language == Language::Rust;
        // C may spell a wide integer in a way of its own.
        let fits = |it: Shape| {
            (it.is_integral() && it.bits() == Some(whole)) || (!is_in_rust && it == Shape::Opaque)
        };
        if !slot.shapes().all(fits) {
            let message = format!(
                "`${name}` stands in a pair of registers, so it must be an integer of {whole} bits"
            );
            return Err(self.scope.fail("text", message));
        }
        let half_type = if is_in_rust {
            format!("u{half}")
        } else {
            format!("uint{half}_t")
        };
        let shape = Shape::of(language, &half_type);
        let cast = |value: &str, ty: &str| match language {
            Language::Rust => format!("{value} as {ty}"),
            Language::C => format!("({ty}){value}"),
        };
        let (mut high_input, mut high_output) = (None, None);
        if let Some(input) = &mut slot.input {
            let mut value = input.expression.to_text(|name| format!("${name}"));
            if input.expression.as_placeholder().is_none() {
                value = format!("({value})");
            }
            let part = |value: &str| Value {
                expression: Snippet::new(cast(value, &half_type)),
                ty: Some(Snippet::new(&half_type)),
                shape,
                is_constant: false,
            };
            high_input = Some(part(&format!("({value} >> {half})")));
            *input = part(&value);
        }
        if let Some(output) = &mut slot.output {
            let (low, high) = (output.name.clone(), format!("{}_high", output.name));
            let unsigned = match (language, whole) {
                (Language::Rust, _) => format!("u{whole}"),
                (Language::C, 128) => "__uint128_t".to_owned(),
                (Language::C, _) => format!("uint{whole}_t"),
            };
            let [upper, lower] = [&high, &low].map(|it| cast(&format!("${it}"), &unsigned));
            let both = format!("(({upper}) << {half} | {lower})");
            let own = output.ty.replace(Snippet::new(&half_type));
            let expression = own.map_or(both.clone(), |ty| format!("({})", cast(&both, &ty.text)));
            output.shape = shape;
            high_output = Some(Output {
                name: high,
                ty: output.ty.clone(),
                ..*output
            });
            self.joins.push(Join { low, expression });
        }
        Ok(register(second, high_input, high_output))
    }

    /// `result`, with the whole of each pair in place of its low half.
    pub(super) fn joined(&self, result: Snippet) -> Snippet {
        if self.joins.is_empty() {
            return result;
        }
        Snippet::new(result.to_text(|name| {
            let join = self.joins.iter().find(|it| it.low == name);
            join.map_or_else(|| format!("${name}"), |it| it.expression.clone())
        }))
    }
}

impl Scope<'_, '_> {
    pub(super) fn keeps_inputs(&self) -> Result<bool> {
        Ok(has_operand_rule(self.record, "Allocation")
            && self.context.get(self.record, "keeps_inputs")?)
    }

    /// A register holds one input and one output. C compilers would let the second take the first one's place.
    fn check_sharing(&self, asm: &Asm) -> Result<()> {
        let has_input = |it: &Slot| it.register().is_some_and(|it| it.input.is_some());
        for (index, slot) in asm.slots.iter().enumerate() {
            let Some(pinned) = slot.pinned() else {
                continue;
            };
            let clashes = |other: &&Slot| {
                other.pinned().is_some_and(|it| it.name == pinned.name)
                    && ((has_input(slot) && has_input(other))
                        || (slot.output().is_some() && other.output().is_some()))
            };
            if let Some(other) = asm.slots[..index].iter().find(clashes) {
                let message = format!(
                    "`{}` and `{}` cannot both be in `{}`",
                    other.name, slot.name, pinned.name
                );
                return Err(self.fail("classes", message));
            }
        }
        Ok(())
    }

    /// Compilers give one register to equal inputs, and an input's to an output, unless they are early.
    pub(super) fn keep_apart(&self, asm: &mut Asm) -> Result<()> {
        if !has_operand_rule(self.record, "Allocation") {
            return Ok(());
        }
        self.check_sharing(asm)?;
        for names in self
            .context
            .get::<Vec<Vec<&str>>>(self.record, "distinct")?
        {
            let indices = all(names.iter().map(|name| self.register_slot(asm, name)))?;
            let is_repeated = |(at, index)| indices[..at].contains(index);
            if indices.len() < 2 || indices.iter().enumerate().any(is_repeated) {
                let message = format!(
                    "{names:?} cannot be distinct: name two or more operands that are not tied"
                );
                return Err(self.fail("distinct", message));
            }
            let mut has_plain_input = false;
            for slot in indices {
                let Some(register) = asm.slots[slot].register_mut() else {
                    continue;
                };
                match &mut register.output {
                    Some(output) => output.early = true,
                    None => register.is_scratch |= std::mem::replace(&mut has_plain_input, true),
                }
            }
        }
        Ok(())
    }

    fn register_slot(&self, asm: &Asm, name: &str) -> Result<usize> {
        let name = name.trim_start_matches('$');
        let registers = || {
            asm.slots
                .iter()
                .enumerate()
                .filter(|(_, it)| it.register().is_some())
        };
        let mut named = registers()
            .filter(|(_, it)| it.name == name || it.output().is_some_and(|it| it.name == name));
        named.next().map(|(index, _)| index).ok_or_else(|| {
            let known = Vec::from_iter(registers().map(|(_, it)| it.name.as_str()));
            let message = format!("`{name}` stands in no register");
            self.context
                .unknown(self.record, "distinct", message, name, &known)
        })
    }
}
