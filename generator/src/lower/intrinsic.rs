//! One intrinsic, with its lowerings in both languages.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::coverage::{Coverage, named_instances};
use super::model_lowering::blame_caller;
use super::scope::Scope;
use super::syntax::Syntax;
use super::{Context, Result, effects, has_operand_rule};
use crate::model::{
    Body, Both, Effects, Intrinsic, Language, Lowering, Macro, Prose, Requirement, Signature, Type,
};

impl<'r> Context<'r> {
    /// The name of an intrinsic's Rust function.
    pub(super) fn intrinsic_name(&self, record: Record<'r>) -> Result<&'r str> {
        let name = self.optional(record, "name")?;
        if name.is_none() && record.is_anonymous() {
            return Err(self.fail(record, "name", "this intrinsic has no name".to_owned()));
        }
        let name = name.unwrap_or(record.name());
        self.check_value_name(record, "name", name)?;
        Ok(name)
    }

    /// `c_prefix` is `None` in a module that the header lacks.
    pub(super) fn intrinsic(
        &self,
        record: Record<'r>,
        name: &str,
        c_prefix: Option<&str>,
    ) -> Result<Intrinsic> {
        let requires = self.requires(record);
        let signature = self.signature(record)?;
        let rules = self.rules(record, &signature);
        let sole_language = self.sole_language(record)?;
        let c_prefix = c_prefix.filter(|_| sole_language != Some(Language::Rust));
        let is_in_rust = sole_language != Some(Language::C);
        let effects = self.effects_with_state(record, self.get(record, "effects")?)?;
        let mut known: Vec<_> = signature
            .parameters
            .iter()
            .map(|parameter| parameter.name.as_str())
            .collect();
        known.extend(
            signature
                .immediates()
                .map(|(operand, _)| operand.name.as_str()),
        );
        let bounds = self.rust_list(record, "bounds", Syntax::Predicate, &known)?;
        let safety = self.safety(record, &signature);

        let semantics = self.semantics(record, name, &signature);
        let has_semantics = !matches!(semantics, Ok(None));

        let mut lowerings = Both::<Vec<Lowering>>::default();
        self.each(record, "lowerings", |lowering| {
            self.add_lowering(
                &mut lowerings,
                record,
                lowering,
                &signature,
                effects,
                has_semantics,
            )
        })?;
        let semantics = semantics?;
        if lowerings.rust.is_empty() && semantics.is_none() && is_in_rust {
            return Err(self.fail(
                record,
                "lowerings",
                format!("`{name}` has no lowering for Rust"),
            ));
        }
        let in_rust = Coverage::new(&signature, &lowerings.rust, !bounds.is_empty());
        self.check_each_is_used(record, Language::Rust, &lowerings.rust, &in_rust)?;
        if is_in_rust {
            self.check_all_are_served(record, &lowerings.rust, &in_rust)?;
        }
        let in_c = Coverage::new(&signature, &lowerings.c, true);
        self.check_each_is_used(record, Language::C, &lowerings.c, &in_c)?;
        let mut unless = in_rust.unless;
        if let Some(semantics) = &semantics {
            self.check_accesses(record, semantics, effects, !matches!(safety, Ok(None)))?;
            self.add_model(record, &signature, semantics, &mut lowerings)?;
            unless = Coverage::new(&signature, &lowerings.rust, false).unless;
        }
        let macros = match c_prefix {
            Some(prefix) if !lowerings.c.is_empty() => {
                self.macros(record, &format!("{prefix}{name}"), &signature, &lowerings.c)?
            }
            _ => Vec::new(),
        };
        if macros.is_empty() {
            lowerings.c.clear();
        }
        if !is_in_rust {
            if macros.is_empty() {
                let message = format!("`{name}` is `OnlyInC`, and the header would lack it too");
                return Err(self.fail(record, "lowerings", message));
            }
            lowerings.rust.clear();
        }

        let requires = requires?;
        let waives = semantics.as_ref().is_some_and(|it| !it.stands_for_device);
        let mut attributes = self.attributes(record)?;
        if semantics.as_ref().is_some_and(|it| it.work().asserts) {
            blame_caller(&mut attributes);
        }
        let mut facts = self.each(record, "facts", |fact| {
            Ok((self.get(fact, "title")?, self.get(fact, "text")?))
        })?;
        if let Some((attribute, fact)) = self.deprecated(record)? {
            attributes.push(attribute);
            facts.insert(0, ("Deprecated".to_owned(), fact));
        }
        Ok(Intrinsic {
            name: name.to_owned(),
            signature,
            rules: rules?,
            opcode: None,
            safety: safety?,
            is_pure: effects.is_pure(),
            dispatch: self.dispatch(&requires, waives, &lowerings.rust, unless),
            requires,
            lowerings,
            semantics,
            macros,
            prose: self.prose(record)?,
            syntax: self.get(record, "syntax")?,
            facts,
            aliases: self.get(record, "aliases")?,
            attributes,
            bounds,
        })
    }

    fn requires(&self, record: Record<'r>) -> Result<Vec<Arc<Requirement>>> {
        let mut requires = self.each(record, "requires", |it| self.requirement(it))?;
        if has_operand_rule(record, "Implies") {
            for implied in self.each(record, "implied", |it| self.requirement(it))? {
                if !requires.contains(&implied) {
                    requires.push(implied);
                }
            }
        }
        Ok(requires)
    }

    pub(super) fn prose(&self, record: Record<'r>) -> Result<Prose> {
        let summary: String = self.get(record, "summary")?;
        if summary.trim().is_empty() {
            return Err(self.fail(
                record,
                "summary",
                "the summary is empty: say in a line what this is".to_owned(),
            ));
        }
        // A `[{ }]` block is indented with the definition around it.
        let block = |field| {
            self.get(record, field).map(|text| {
                textwrap::dedent(text)
                    .trim_matches(['\r', '\n'])
                    .trim_end()
                    .to_owned()
            })
        };
        Ok(Prose {
            summary,
            description: block("description")?,
            rustdoc: block("rustdoc")?,
        })
    }

    pub(super) fn requirement(&self, record: Record<'r>) -> Result<Arc<Requirement>> {
        self.requirements.get(record, || {
            let condition = |field, language| {
                let condition = self.condition(record, field, language)?;
                Ok(condition.filter(|it| !it.text.is_empty()))
            };
            let name = self.item_name(record, "name")?;
            if name == "Build" {
                return Err(self.fail(
                    record,
                    "name",
                    "the `requires` module keeps the name `Build` for itself".to_owned(),
                ));
            }
            Ok(Requirement {
                name,
                needs: self.get(record, "needs")?,
                rust_if: condition("rust_if", Language::Rust)?.map(|it| it.logic.clone()),
                c_if: condition("c_if", Language::C)?.map(|it| it.text.clone()),
            })
        })
    }

    /// Adds `record` in each language that its back end serves.
    fn add_lowering(
        &self,
        lowerings: &mut Both<Vec<Lowering>>,
        intrinsic: Record<'r>,
        record: Record<'r>,
        signature: &Signature,
        effects: Effects,
        has_semantics: bool,
    ) -> Result<()> {
        let backend = self.backend(self.get(record, "backend")?)?;
        let only = self.only(record, signature)?;
        let stated = self.effects_of(intrinsic, record)?;
        let own = self.effects_with_state(intrinsic, stated)?;
        let effects = Effects {
            convergent: own.convergent || effects.convergent,
            ..own
        };
        for (language, list) in [
            (Language::Rust, &mut lowerings.rust),
            (Language::C, &mut lowerings.c),
        ] {
            let Some(condition) = &backend.condition[language] else {
                continue;
            };
            if self
                .sole_language(intrinsic)?
                .is_some_and(|it| it != language)
            {
                continue;
            }
            if language == Language::C && signature.result.has_out_pointers && !record.is_a("Asm") {
                let message =
                    "in C only assembly can give `Results`: use a `Tuple`, or `Updated` operands";
                return Err(self.fail(record, "", message.to_owned()));
            }
            let scope = Scope {
                context: self,
                record,
                language,
                backend: &backend,
                signature,
                only: &only,
                has_semantics,
            };
            let body = if record.is_a("Asm") {
                Body::Asm(scope.asm(effects, effects::are_stated(stated))?)
            } else if record.is_a("Call") {
                Body::Call(scope.call()?)
            } else if record.is_a("Code") {
                scope.code()?
            } else {
                return Err(self.fail(
                    record,
                    "",
                    "a lowering is `Asm`, `Encoded`, `Llvm`, `Call` or `Code`".to_owned(),
                ));
            };
            list.push(Lowering {
                backend: backend.title.clone(),
                condition: condition.clone(),
                only: only.clone(),
                verified: self.get(self.get(record, "verified")?, "text")?,
                body,
            });
        }
        Ok(())
    }

    fn only(&self, record: Record<'r>, signature: &Signature) -> Result<Vec<Arc<Type>>> {
        let only = self.each(record, "only", |ty| self.ty(ty))?;
        let parameters = &signature.parameters;
        if !only.is_empty() && only.len() != parameters.len() {
            let message = format!(
                "`only` needs one type for each type parameter: it has {}, the intrinsic {}",
                only.len(),
                parameters.len()
            );
            return Err(self.fail(record, "only", message));
        }
        if let Some((ty, parameter)) = only
            .iter()
            .zip(parameters)
            .find(|(ty, parameter)| !parameter.set.types.iter().any(|it| Arc::ptr_eq(it, ty)))
        {
            let message = format!(
                "`{}` cannot be `{}`, which is not in `{}`",
                parameter.name, ty.id, parameter.set.name
            );
            return Err(self.fail(record, "only", message));
        }
        Ok(only)
    }

    fn macros(
        &self,
        record: Record<'r>,
        default_name: &str,
        signature: &Signature,
        lowerings: &[Lowering],
    ) -> Result<Vec<Macro>> {
        let stem = self.optional(record, "c_name")?.unwrap_or(default_name);
        let mut instances = named_instances(lowerings);
        if instances.is_empty() {
            if let Some(parameter) = signature
                .parameters
                .iter()
                .find(|parameter| signature.witness(&parameter.name).is_none())
            {
                let message = format!(
                    "C cannot tell `{}` from the arguments: give each C lowering `only`",
                    parameter.name
                );
                return Err(self.fail(record, "lowerings", message));
            }
            instances.push((&[], Vec::from_iter(0..lowerings.len())));
        }
        super::all(instances.into_iter().map(|(types, lowerings)| {
            let name = types
                .iter()
                .fold(stem.to_owned(), |name, ty| format!("{name}_{}", ty.suffix));
            self.check_c_name(record, "c_name", &name)?;
            Ok(Macro {
                name,
                types: types.to_vec(),
                lowerings,
            })
        }))
    }
}
