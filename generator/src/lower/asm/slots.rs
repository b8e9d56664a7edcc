//! The operands of an assembly block: those declared, and those that the text calls for.

use std::sync::Arc;

use intrinsics_tablegen::{Dag, Record};

use super::allocation::Join;
use crate::lower::backend::rule_for_type;
use crate::lower::encoding::Operands;
use crate::lower::scope::Scope;
use crate::lower::syntax::{Place, Syntax};
use crate::lower::{Result, has_operand_rule};
use crate::model::{
    Constant, Language, Operand, OperandKind, Output, RegisterClass, RegisterSlot, Slot, SlotId,
    SlotKind, Snippet, Type, Value, Values,
};

pub(super) struct Slots<'s, 'a, 'r> {
    pub scope: &'s Scope<'a, 'r>,
    pub slots: Vec<Slot>,
    /// The operand whose register the result overwrites.
    tied: Option<&'a Operand>,
    /// With several instructions, an early one may write the result while a later one still reads.
    pub is_sequence: bool,
    /// The classes that the lowering gives to some operands and results.
    pub classes: Vec<(&'r str, Arc<RegisterClass>)>,
    pub joins: Vec<Join>,
}

impl<'s, 'a, 'r> Slots<'s, 'a, 'r> {
    pub fn new(scope: &'s Scope<'a, 'r>, is_sequence: bool) -> Result<Self> {
        let mut this = Self {
            scope,
            slots: Vec::new(),
            tied: None,
            is_sequence,
            classes: Vec::new(),
            joins: Vec::new(),
        };
        if has_operand_rule(scope.record, "Allocation") {
            this.read_classes(scope.context.get(scope.record, "classes")?)?;
        }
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

    fn read_classes(&mut self, classes: Dag<'r>) -> Result<()> {
        let (scope, signature) = (self.scope, self.scope.signature);
        let mut known = Vec::from_iter(signature.values().map(|(it, _)| it.name.as_str()));
        known.extend(signature.result.named_parts().map(|it| it.0));
        known.extend((!signature.result.is_void()).then_some("result"));
        for (class, name) in classes.args() {
            let (Some(record), Some(name)) = (
                class.get::<Record>().filter(|it| it.is_a("RegisterClass")),
                name,
            ) else {
                let message =
                    format!("`{class}` must be a register class with a name, as in `Class:$a`");
                return Err(scope.fail("classes", message));
            };
            if !known.contains(&name) {
                let message = format!("`{name}` stands in no register");
                return Err(scope
                    .context
                    .unknown(scope.record, "classes", message, name, &known));
            }
            self.classes
                .push((name, scope.context.register_class(record)?));
        }
        Ok(())
    }

    /// An instruction need not name an operand that has one register to be in.
    pub fn add_fixed_registers(&mut self) -> Result<()> {
        for (name, class) in self.classes.clone() {
            if class.pinned.is_some() || class.choices.len() == 1 {
                self.resolve((self.scope.record, "classes"), name)?;
            }
        }
        Ok(())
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
            None if let Some(ty) = self.member(name)? => register(
                self.class_for(name, ty)?,
                None,
                Some(self.output(name, ty)?),
            ),
            None if name == "result" && !signature.result.is_void() => register(
                self.class_for(name, &signature.result)?,
                None,
                Some(self.result_output(self.is_sequence)?),
            ),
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
                known.extend(signature.result.named_parts().map(|it| it.0));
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
            OperandKind::Immediate(_) => {
                self.constant(&operand.name, Snippet::placeholder(&operand.name))
            }
            OperandKind::Value(ty) if ty.is_updated => {
                let (input, output) = self.written_back(operand, ty.in_register())?;
                register(
                    self.class_for(&operand.name, ty.in_register())?,
                    Some(input),
                    Some(output),
                )
            }
            OperandKind::Value(ty) => {
                let output = match self.member(&operand.name)? {
                    _ if self.is_tied(&operand.name) => Some(self.result_output(self.is_sequence)?),
                    member => member
                        .map(|ty| self.output(&operand.name, ty))
                        .transpose()?,
                };
                register(
                    self.class_for(&operand.name, ty)?,
                    Some(self.scope.pass(operand)?),
                    output,
                )
            }
        })
    }

    fn constant(&self, name: &str, mut value: Snippet) -> SlotKind {
        let mut operands = self.scope.signature.operands.iter().enumerate();
        let lone = operands.find(|(_, it)| value.as_placeholder() == Some(&it.name));
        let lone = lone.and_then(|(index, it)| Some((index, &it.name, &it.immediate()?.values)));
        if let (Language::Rust, Some((_, flag, Values::Flag { .. }))) = (self.scope.language, lone)
        {
            value = Snippet::converting("$value as u32", flag);
        }
        SlotKind::Constant(Constant {
            value,
            immediate: lone
                .filter(|(_, own, _)| *own == name)
                .map(|(index, ..)| index),
            limits: None,
        })
    }

    /// The legal values of a slot that is an immediate.
    fn values(&self, id: SlotId) -> Option<&Values> {
        let index = self.slots[id.0].constant()?.immediate?;
        Some(&self.scope.signature.operands[index].immediate()?.values)
    }

    pub fn is_tied(&self, name: &str) -> bool {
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
            shape: raw.shape,
            early,
        })
    }

    fn class_for(&self, name: &str, ty: &'a Type) -> Result<Arc<RegisterClass>> {
        let backend = self.scope.backend;
        let is_own = |own: &str| own == name || (own == "result" && self.is_tied(name));
        let stated = self.classes.iter().find(|it| is_own(it.0));
        let class = (stated.map(|it| &it.1))
            .or_else(|| rule_for_type(&backend.placements, self.scope.actual(ty)))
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
            return self.add(&name, self.constant(&name, value));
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
                let stated = scope.snippet((record, "type"), Syntax::Type, &[])?;
                let (ty, shape) = match (stated, &input) {
                    (None, Some(input)) => (input.ty.clone(), input.shape),
                    (stated, _) => {
                        let ty = stated.unwrap_or(word);
                        let shape = scope.shape_of(&ty);
                        (Some(ty), shape)
                    }
                };
                Some(Output {
                    name: name.clone(),
                    ty,
                    shape,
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
            register(context.register_class(class)?, input, output),
        )
    }

    fn add(&mut self, name: &str, mut kind: SlotKind) -> Result<SlotId> {
        let language = self.scope.language;
        let high_half = match &mut kind {
            SlotKind::Register(register) => self.allot(name, register)?,
            SlotKind::Constant(_) => None,
        };
        let modifier = match &kind {
            SlotKind::Register(RegisterSlot { class, .. }) => {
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
        let id = SlotId(self.slots.len() - 1);
        if let Some(kind) = high_half {
            self.add(&format!("{name}_high"), kind)?;
        }
        Ok(id)
    }
}

pub(super) fn register(
    class: Arc<RegisterClass>,
    input: Option<Value>,
    output: Option<Output>,
) -> SlotKind {
    SlotKind::Register(RegisterSlot {
        class,
        input,
        output,
        is_scratch: false,
        carrier: None,
        extends_sign: false,
        c_limit: None,
    })
}

impl<'r> Operands<'r> for Slots<'_, '_, 'r> {
    fn resolve(&mut self, place: Place<'r, '_>, name: &str) -> Result<SlotId> {
        Slots::resolve(self, place, name)
    }

    fn significant_bits(&self, id: SlotId) -> (&str, Option<u64>) {
        let slot = &self.slots[id.0];
        let bits = match slot.register() {
            Some(RegisterSlot { class, .. }) => class.numbers().next().map(|first| {
                (class.numbers()).fold(0, |varying, number| varying | (number ^ first) as u64)
            }),
            None => Some(self.values(id).map_or(0, Values::significant_bits)),
        };
        (&slot.name, bits)
    }

    fn constant_ones(&self, id: SlotId) -> u64 {
        self.values(id).map_or(0, Values::constant_ones)
    }
}
