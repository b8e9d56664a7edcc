//! The operands of an assembly block: those declared, and those that the text calls for.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::Result;
use super::backend::rule_for_type;
use super::scope::Scope;
use super::syntax::{Place, Syntax};
use crate::model::{
    Language, Operand, OperandKind, Output, RegisterClass, Slot, SlotId, SlotKind, Snippet, Type,
    Values,
};

pub(super) struct Slots<'s, 'a, 'r> {
    pub scope: &'s Scope<'a, 'r>,
    pub slots: Vec<Slot>,
    /// The operand whose register the result overwrites.
    tied: Option<&'a Operand>,
    /// With several instructions, an early one may write the result while a later one still reads.
    is_sequence: bool,
}

impl<'s, 'a, 'r> Slots<'s, 'a, 'r> {
    pub fn new(scope: &'s Scope<'a, 'r>, is_sequence: bool) -> Result<Self> {
        let mut this = Self {
            scope,
            slots: Vec::new(),
            tied: None,
            is_sequence,
        };
        if let Some(name) = scope.context.optional(scope.record, "tied")? {
            let name = name.trim_start_matches('$');
            let values: Vec<_> = scope
                .signature
                .values()
                .map(|(operand, _)| operand.name.as_str())
                .collect();
            if !values.contains(&name) {
                let message =
                    format!("the result is tied to `{name}`, which is no register operand");
                return Err(scope
                    .context
                    .unknown(scope.record, "tied", message, name, &values));
            }
            this.tied = scope.signature.operand(name);
        }
        scope
            .context
            .each(scope.record, "slots", |record| this.declare(record))?;
        Ok(this)
    }

    /// The slot that `name` stands for. An operand or the result gets one when first asked for.
    pub fn resolve(&mut self, place: Place<'r, '_>, name: &str) -> Result<SlotId> {
        let name = self
            .tied
            .filter(|_| name == "result")
            .map_or(name, |tied| &tied.name);
        if let Some(index) = self.slots.iter().position(|slot| slot.name == name) {
            return Ok(SlotId(index));
        }
        let signature = self.scope.signature;
        let kind = match signature.operand(name) {
            Some(operand) => self.operand_slot(operand)?,
            None if name == "result" && !signature.result.is_void() => SlotKind::Register {
                class: self.class_for(&signature.result)?,
                input: None,
                output: Some(self.result_output(self.is_sequence)?),
            },
            None => {
                let mut known: Vec<_> = signature
                    .operands
                    .iter()
                    .map(|operand| operand.name.as_str())
                    .collect();
                known.extend(
                    self.slots
                        .iter()
                        .map(|slot| slot.name.as_str())
                        .filter(|&name| signature.operand(name).is_none() && name != "result"),
                );
                known.extend((!signature.result.is_void()).then_some("result"));
                return Err(self.scope.context.unknown(
                    place.0,
                    place.1,
                    format!("`{name}` is no operand"),
                    name,
                    &known,
                ));
            }
        };
        self.add(name, kind)
    }

    fn operand_slot(&self, operand: &'a Operand) -> Result<SlotKind> {
        Ok(match &operand.kind {
            OperandKind::Immediate(immediate) => {
                let needs_cast = self.scope.language == Language::Rust
                    && matches!(immediate.values, Values::Flag { .. });
                SlotKind::Constant(Snippet::converting(
                    if needs_cast {
                        "$value as u32"
                    } else {
                        "$value"
                    },
                    &operand.name,
                ))
            }
            OperandKind::Value(ty) => {
                let output = self
                    .is_tied(&operand.name)
                    .then(|| self.result_output(self.is_sequence))
                    .transpose()?;
                SlotKind::Register {
                    class: self.class_for(ty)?,
                    input: Some(self.scope.pass(operand)?),
                    output,
                }
            }
        })
    }

    fn is_tied(&self, name: &str) -> bool {
        self.tied.is_some_and(|tied| tied.name == name)
    }

    fn result_output(&self, early: bool) -> Result<Output> {
        let Some(raw) = self.scope.raw_result()? else {
            return Err(self
                .scope
                .fail("text", "this intrinsic has no result".to_owned()));
        };
        Ok(Output {
            name: "result".to_owned(),
            ty: Some(raw.ty),
            early,
        })
    }

    fn class_for(&self, ty: &'a Type) -> Result<Arc<RegisterClass>> {
        let backend = self.scope.backend;
        let class = rule_for_type(&backend.placements, self.scope.actual(ty))
            .or(backend.registers.as_ref());
        class.cloned().ok_or_else(|| {
            let message = format!("this back end has no registers for `{}`: set `registers`, or add `InRegisters` to `passing`", ty.id);
            self.scope.context.fail(backend.record, "registers", message)
        })
    }

    fn declare(&mut self, record: Record<'r>) -> Result<SlotId> {
        let (scope, context) = (self.scope, self.scope.context);
        let name = context.word(record, "name")?;
        if name.is_empty() || self.slots.iter().any(|slot| slot.name == name) {
            return Err(context.fail(
                record,
                "name",
                format!("each slot needs a name of its own, and {name:?} is none"),
            ));
        }
        let Some(class) = context.get::<Option<Record>>(record, "registers")? else {
            let value = Snippet::new(context.get::<&str>(record, "value")?);
            let value = scope.checked((record, "value"), Syntax::Expression, value, &[])?;
            return self.add(&name, SlotKind::Constant(value));
        };
        let input = context
            .get::<Option<&str>>(record, "value")?
            .map(|_| scope.value(record, None))
            .transpose()?;
        let early = context.get(record, "early")?;
        let output = match context.get::<Option<&str>>(record, "type")? {
            None if self.is_tied(&name) => Some(self.result_output(self.is_sequence)?),
            None => None,
            Some("") if name == "result" || self.is_tied(&name) => Some(self.result_output(early)?),
            Some(_) => {
                let word = Snippet::new(if scope.language == Language::Rust {
                    "usize"
                } else {
                    "uintptr_t"
                });
                let implied = input.as_ref().map_or(Some(word), |input| input.ty.clone());
                Some(Output {
                    name: name.clone(),
                    ty: scope
                        .snippet((record, "type"), Syntax::Type, &[])?
                        .or(implied),
                    early,
                })
            }
        };
        if input.is_none() && output.is_none() {
            return Err(context.fail(
                record,
                "",
                "a slot is `In`, `Out`, `EarlyOut`, `InOut` or `Constant`".to_owned(),
            ));
        }
        self.add(
            &name,
            SlotKind::Register {
                class: context.register_class(class)?,
                input,
                output,
            },
        )
    }

    fn add(&mut self, name: &str, kind: SlotKind) -> Result<SlotId> {
        let language = self.scope.language;
        if let (Language::Rust, SlotKind::Register { input, output, .. }) = (language, &kind) {
            let types = [
                input.as_ref().map(|it| &it.ty),
                output.as_ref().map(|it| &it.ty),
            ];
            let is_refused = |ty: &Snippet| {
                ty.text == "bool" || (self.scope.only.is_empty() && ty.as_placeholder().is_some())
            };
            if let Some(ty) = types
                .into_iter()
                .flatten()
                .flatten()
                .find(|ty| is_refused(ty))
            {
                let message = format!(
                    "Rust's assembly cannot take `${name}` as `{}`: convert it with `InRust`, or name its types with `only`",
                    ty.text
                );
                return Err(self.scope.fail("text", message));
            }
        }
        let modifier = match &kind {
            SlotKind::Register { class, .. } => {
                let is_named = language == Language::Rust && class.pinned.is_some();
                if !is_named && class.constraint[language].is_empty() {
                    return Err(self.scope.fail(
                        "slots",
                        format!(
                            "the register class of `${name}` has no name in {}",
                            language.name()
                        ),
                    ));
                }
                class.modifier[language].clone()
            }
            SlotKind::Constant(_) if language == Language::C => {
                self.scope.backend.c_number_modifier.clone()
            }
            SlotKind::Constant(_) => String::new(),
        };
        self.slots.push(Slot {
            name: name.to_owned(),
            modifier,
            kind,
        });
        Ok(SlotId(self.slots.len() - 1))
    }
}
