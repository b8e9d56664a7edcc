//! Back ends, with their rules for passing values.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::syntax::Syntax;
use super::{Context, Result};
use crate::model::{Both, Language, RegisterClass, Type, TypeKind, TypeSet};

pub(super) struct Backend<'r> {
    pub record: Record<'r>,
    pub title: String,
    pub condition: Both<Option<String>>,
    pub registers: Option<Arc<RegisterClass>>,
    pub placements: Vec<Rule<Arc<RegisterClass>>>,
    pub conversions: Both<Vec<Rule<Conversion<'r>>>>,
    pub rust_immediate: Option<&'r str>,
    pub asm_options: Vec<String>,
    pub c_number_modifier: String,
    pub c_dialects: bool,
}

pub(super) struct Rule<T> {
    /// The record of a type, a type set or an immediate.
    subject: String,
    set: Option<Arc<TypeSet>>,
    rule: T,
}

pub(super) struct Conversion<'r> {
    pub record: Record<'r>,
    pub ty: &'r str,
    pub into: &'r str,
    pub from: &'r str,
}

/// The rule for the record `id` itself.
pub(super) fn rule_for<'a, T>(rules: &'a [Rule<T>], id: &str) -> Option<&'a T> {
    rules
        .iter()
        .find(|rule| rule.subject == id)
        .map(|rule| &rule.rule)
}

/// The rule for `ty` itself, or else for the first set that has every type that it can be.
pub(super) fn rule_for_type<'a, T>(rules: &'a [Rule<T>], ty: &Type) -> Option<&'a T> {
    let covers = |set: &TypeSet| {
        let has = |ty: &Type| set.types.iter().any(|member| member.id == ty.id);
        match &ty.kind {
            TypeKind::Plain { .. } => has(ty),
            TypeKind::Parameter(parameter) => parameter.set.types.iter().all(|ty| has(ty)),
            TypeKind::AnyOf(own) => own.types.iter().all(|ty| has(ty)),
        }
    };
    rule_for(rules, &ty.id).or_else(|| {
        Some(
            &rules
                .iter()
                .find(|rule| rule.set.as_deref().is_some_and(covers))?
                .rule,
        )
    })
}

impl<'r> Context<'r> {
    pub(super) fn backend(&self, record: Record<'r>) -> Result<Arc<Backend<'r>>> {
        self.backends.get(record, || {
            let condition = Both { rust: self.condition(record, "rust_if", Language::Rust)?, c: self.condition(record, "c_if", Language::C)? };
            if condition.rust.is_none() && condition.c.is_none() {
                let message = "this back end is never in force: give it `rust_if` or `c_if`, where \"\" is always";
                return Err(self.fail(record, "rust_if", message.to_owned()));
            }
            let rust_immediate = self.optional(record, "rust_immediate")?;
            if let Some(ty) = rust_immediate {
                self.check_rust((record, "rust_immediate"), Syntax::Type, ty)?;
            }
            let registers: Option<Record> = self.get(record, "registers")?;
            let mut backend = Backend {
                record,
                title: self.get(record, "title")?,
                condition,
                registers: registers.map(|class| self.register_class(class)).transpose()?,
                placements: Vec::new(),
                conversions: Both { rust: Vec::new(), c: Vec::new() },
                rust_immediate,
                asm_options: self.rust_list(record, "asm_options", Syntax::Meta, &[])?,
                c_number_modifier: self.word(record, "c_number_modifier")?,
 c_dialects: self.get(record, "c_dialects")?,
            };
            self.each(record, "passing", |passing| self.add_passing(&mut backend, passing))?;
            Ok(backend)
        })
    }

    fn add_passing(&self, backend: &mut Backend<'r>, record: Record<'r>) -> Result<()> {
        let conversion = || {
            Ok(Conversion {
                record,
                ty: self.get(record, "type")?,
                into: self.get(record, "into")?,
                from: self.get(record, "from")?,
            })
        };
        if record.is_a("InRegisters") {
            backend
                .placements
                .push(self.rule(record, self.register_class(self.get(record, "registers")?)?)?);
        } else if record.is_a("InRust") {
            backend
                .conversions
                .rust
                .push(self.rule(record, conversion()?)?);
        } else if record.is_a("InC") {
            backend
                .conversions
                .c
                .push(self.rule(record, conversion()?)?);
        } else {
            return Err(self.fail(
                record,
                "",
                "a rule for passing is `InRegisters`, `InRust` or `InC`".to_owned(),
            ));
        }
        Ok(())
    }

    fn rule<T>(&self, record: Record<'r>, rule: T) -> Result<Rule<T>> {
        let subject: Record = self.get(record, "subject")?;
        let set = subject
            .is_a("TypeSet")
            .then(|| self.type_set(subject))
            .transpose()?;
        Ok(Rule {
            subject: subject.name().to_owned(),
            set,
            rule,
        })
    }
}
