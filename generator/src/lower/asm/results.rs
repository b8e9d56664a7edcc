//! What comes out of an assembly block: the result, its members, and the operands that are written back.

use super::slots::Slots;
use crate::lower::Result;
use crate::lower::syntax::Syntax;
use crate::model::{Language, Operand, Output, Snippet, Type, Value};

fn new_value(operand: &Operand) -> String {
    format!("{}_new", operand.name)
}

impl<'a> Slots<'_, 'a, '_> {
    /// Whether the result is a tuple that nothing else makes.
    fn gives_members(&self) -> Result<bool> {
        let (scope, result) = (self.scope, &self.scope.signature.result);
        let is_stated = scope.context.optional(scope.record, "result")?.is_some();
        Ok(!result.member_names.is_empty() && !is_stated && scope.conversion(result).is_none())
    }

    /// The type of the result's member `name`, if the assembly gives that.
    pub(super) fn member(&self, name: &str) -> Result<Option<&'a Type>> {
        let mut members = self.scope.signature.result.named_parts();
        let member = members.find(|it| it.0 == name).map(|it| it.1);
        Ok(if member.is_some() && self.gives_members()? {
            member
        } else {
            None
        })
    }

    pub(super) fn output(&self, name: &str, ty: &'a Type) -> Result<Output> {
        let scope = self.scope;
        if scope.conversion(ty).is_some() {
            let message = format!(
                "the back end converts `{}`, so it cannot be one of several results or be written back",
                ty.id
            );
            return Err(scope.fail("text", message));
        }
        Ok(Output {
            name: name.to_owned(),
            ty: Some(ty.spelling[scope.language].clone()),
            shape: scope.shape(ty),
            early: self.is_sequence,
        })
    }

    /// What goes into the register of an `Updated` operand whose value is a `ty`, and what comes out.
    pub(super) fn written_back(&self, operand: &Operand, ty: &'a Type) -> Result<(Value, Output)> {
        if self.is_tied(&operand.name) || self.member(&operand.name)?.is_some() {
            let message = format!(
                "`${}` is written back, so no result can share its register",
                operand.name
            );
            return Err(self.scope.fail("tied", message));
        }
        let output = self.output(&new_value(operand), ty)?;
        let input = Value {
            expression: Snippet::new(format!("*${}", operand.name)),
            ty: output.ty.clone(),
            shape: output.shape,
            is_constant: false,
        };
        Ok((input, output))
    }

    /// What follows the assembly: it writes the operands back, and makes the result.
    pub(super) fn result(&self) -> Result<Option<Snippet>> {
        let outputs = Vec::from_iter(
            self.slots
                .iter()
                .filter_map(|it| Some(it.output()?.name.as_str())),
        );
        let value = self.value(&outputs)?;
        let updated = self
            .scope
            .signature
            .values()
            .filter(|(_, ty)| ty.is_updated);
        let updated = updated.filter(|(it, _)| outputs.contains(&new_value(it).as_str()));
        let stores = String::from_iter(
            updated.map(|(it, _)| format!("*${} = ${};\n", it.name, new_value(it))),
        );
        let whole = match stores.is_empty() {
            true => value,
            false => {
                let value = value.map(|it| it.to_text(|name| format!("${name}")));
                Some(Snippet::new(stores + &value.unwrap_or_default()))
            }
        };
        Ok(whole.map(|it| self.joined(it)))
    }

    fn value(&self, outputs: &[&str]) -> Result<Option<Snippet>> {
        let scope = self.scope;
        let missing = |name: &str| {
            scope.fail(
                "text",
                format!("`${name}` is missing from the assembly text"),
            )
        };
        let stated = scope.snippet((scope.record, "result"), Syntax::Block, outputs)?;
        let (None, Some(raw)) = (&stated, scope.raw_result()?) else {
            return Ok(stated);
        };
        if !self.gives_members()? {
            return match outputs.contains(&"result") {
                true => Ok(raw.conversion.or(Some(Snippet::placeholder("result")))),
                false => Err(missing("result")),
            };
        }
        let names = &scope.signature.result.member_names;
        if let Some(name) = names.iter().find(|it| !outputs.contains(&it.as_str())) {
            return Err(missing(name));
        }
        let members = Vec::from_iter(names.iter().map(|it| format!("${it}"))).join(", ");
        Ok(Some(Snippet::new(match scope.language {
            Language::Rust => format!("({members})"),
            Language::C => format!("{} __members = {{{members}}};\n__members", raw.ty.text),
        })))
    }
}
