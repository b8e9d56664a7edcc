//! Back ends, with their rules for passing values.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::syntax::Syntax;
use super::{Context, Result};
use crate::model::{
    ARCHITECTURES, Architecture, Both, Cfg, Condition, Language, RegisterClass, Type, TypeSet,
};

pub(super) struct Backend<'r> {
    pub record: Record<'r>,
    pub title: String,
    pub condition: Both<Option<Arc<Condition>>>,
    /// The one that its assembly is written for, if that is known.
    pub architecture: Option<&'static Architecture>,
    /// Those of its targets that the Rust condition allows.
    pub rust_targets: Vec<(&'static str, u32)>,
    /// Whether its instructions end with their destination, if that is known.
    pub has_destination_last: Option<bool>,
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
        ty.members()
            .all(|ty| set.types.iter().any(|member| member.id == ty.id))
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
        self.backends.get(record, || self.new_backend(record))
    }

    fn new_backend(&self, record: Record<'r>) -> Result<Backend<'r>> {
        let (rust, c) = (
            self.condition(record, "rust_if", Language::Rust),
            self.condition(record, "c_if", Language::C),
        );
        let condition = Both { rust: rust?, c: c? };
        if condition.rust.is_none() && condition.c.is_none() {
            let message = "this back end is never in force: give it `rust_if` or `c_if`, where \"\" is always";
            return Err(self.fail(record, "rust_if", message.to_owned()));
        }
        let rust_immediate = self.optional(record, "rust_immediate")?;
        if let Some(ty) = rust_immediate {
            self.check_rust((record, "rust_immediate"), Syntax::Type, ty)?;
        }
        let asm_options = self.rust_list(record, "asm_options", Syntax::Meta, &[])?;
        let is_att = asm_options.iter().any(|it| it.trim() == "att_syntax");
        let c_dialects = self.get(record, "c_dialects")?;
        let architecture = self.architecture(record, &condition, is_att || c_dialects)?;
        let targets = architecture.into_iter().flat_map(|it| it.targets).copied();
        let is_allowed = |&(name, _): &(&str, u32)| {
            let target = Cfg::setting("target_arch", Some(name));
            condition
                .rust
                .iter()
                .any(|it| it.logic.can_hold_with(&target))
        };
        let registers: Option<Record> = self.get(record, "registers")?;
        let mut backend = Backend {
            record,
            title: self.get(record, "title")?,
            architecture,
            rust_targets: targets.filter(is_allowed).collect(),
            // On x86, a flag chooses C's syntax, and an option Rust's.
            has_destination_last: match (&condition.rust, architecture) {
                (Some(_), _) => Some(is_att),
                (None, it) => it.filter(|it| !it.c_names_by_size).map(|_| false),
            },
            condition,
            registers: registers
                .map(|class| self.register_class(class))
                .transpose()?,
            placements: Vec::new(),
            conversions: Both {
                rust: Vec::new(),
                c: Vec::new(),
            },
            rust_immediate,
            asm_options,
            c_number_modifier: self.word(record, "c_number_modifier")?,
            c_dialects,
        };
        self.each(record, "passing", |passing| {
            self.add_passing(&mut backend, passing)
        })?;
        Ok(backend)
    }

    /// The architecture that the back end names, or else the one that a condition implies.
    fn architecture(
        &self,
        record: Record<'r>,
        condition: &Both<Option<Arc<Condition>>>,
        has_dialect: bool,
    ) -> Result<Option<&'static Architecture>> {
        if let Some(name) = self.optional(record, "asm_architecture")? {
            let known = Vec::from_iter(ARCHITECTURES.iter().map(|it| it.name));
            let message = format!("`{name}` is no architecture that is known: leave it out");
            let named = ARCHITECTURES.iter().find(|it| it.name == name);
            return named
                .map(Some)
                .ok_or_else(|| self.unknown(record, "asm_architecture", message, name, &known));
        }
        let in_rust = |it: &&Architecture| {
            let targets = it
                .targets
                .iter()
                .map(|(name, _)| Cfg::setting("target_arch", Some(name)));
            let targets = Cfg::any(targets);
            condition
                .rust
                .iter()
                .any(|it| it.logic != Cfg::NEVER && it.logic.implies(&targets))
        };
        let in_c = |architecture: &&Architecture| {
            condition.c.iter().any(|it| {
                let mut macros = it.logic.settings();
                macros.retain(|it| {
                    architecture
                        .c_macros
                        .iter()
                        .any(|start| it.name.starts_with(start))
                });
                !macros.is_empty()
                    && it
                        .logic
                        .implies(&Cfg::any(macros.into_iter().cloned().map(Cfg::Setting)))
            })
        };
        let all = || ARCHITECTURES.iter();
        let by_dialect = || all().find(|it| has_dialect && it.c_names_by_size);
        Ok(all()
            .find(in_rust)
            .or_else(|| all().find(in_c))
            .or_else(by_dialect))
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
