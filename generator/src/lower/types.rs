//! Types, type sets and signatures.

use std::sync::Arc;

use intrinsics_tablegen::{Dag, Record, Value};
use rustc_hash::FxHashSet;

use super::syntax::Syntax;
use super::{Context, Result, all, has_operand_rule};
use crate::model::{
    Both, Language, Operand, OperandKind, Shape, Signature, Snippet, Type, TypeKind, TypeParameter,
    TypeSet,
};

impl<'r> Context<'r> {
    pub(super) fn ty(&self, record: Record<'r>) -> Result<Arc<Type>> {
        self.types.get(record, || {
            let kind = if record.is_a("TypeParameter") {
                let name = self.item_name(record, "name")?;
                TypeKind::Parameter(TypeParameter {
                    name,
                    set: self.type_set(self.get(record, "set")?)?,
                })
            } else if record.is_a("AnyOf") {
                TypeKind::AnyOf(self.type_set(self.get(record, "set")?)?)
            } else {
                TypeKind::Plain {
                    parts: self.each(record, "parts", |part| self.part(record, part))?,
                }
            };
            let spelling = |field| {
                self.get::<&str>(record, field)
                    .map(|text| Snippet::new(text.trim()))
            };
            let spelling = Both {
                rust: spelling("rust")?,
                c: spelling("c")?,
            };
            let shape = |language| match &kind {
                TypeKind::Plain { .. } => Shape::of(language, &spelling[language].text),
                TypeKind::Parameter(TypeParameter { set, .. }) | TypeKind::AnyOf(set) => {
                    set.shape(language)
                }
            };
            let mut ty = Type {
                id: record.name().to_owned(),
                shape: Both {
                    rust: shape(Language::Rust),
                    c: shape(Language::C),
                },
                spelling,
                suffix: self.get(record, "suffix")?,
                kind,
                layout: None,
                member_names: self.member_names(record)?,
                has_out_pointers: has_operand_rule(record, "Results"),
                is_updated: has_operand_rule(record, "Updated"),
            };
            if ty.has_out_pointers {
                ty.spelling.c = Snippet::new(self.results_struct(&ty));
            }
            ty.layout = self.layout(record, &ty)?;
            if !matches!(ty.kind, TypeKind::AnyOf(_)) {
                let mut parameters = Vec::new();
                ty.collect_parameters(&mut parameters);
                let known: Vec<_> = parameters
                    .iter()
                    .map(|parameter| parameter.name.as_str())
                    .collect();
                self.check_snippet(
                    (record, "rust"),
                    Language::Rust,
                    Syntax::Type,
                    &ty.spelling.rust,
                    &known,
                )?;
                self.check_snippet(
                    (record, "c"),
                    Language::C,
                    Syntax::Type,
                    &ty.spelling.c,
                    &known,
                )?;
            }
            Ok(ty)
        })
    }

    /// The name of the struct that has the results on their way to the out-pointers.
    fn results_struct(&self, ty: &Type) -> String {
        let parts = ty.named_parts().map(|(name, part)| {
            let spelling = part.spelling.c.text.replace('*', "pointer");
            format!(
                "_{name}_{}",
                spelling.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
            )
        });
        format!(
            "intrinsics_{}_results{}",
            self.set_name.get(),
            String::from_iter(parts)
        )
    }

    fn part(&self, whole: Record<'r>, part: Record<'r>) -> Result<Arc<Type>> {
        if part == whole {
            return Err(self.fail(whole, "parts", "a type cannot be part of itself".to_owned()));
        }
        if part.is_a("AnyOf") {
            return Err(self.fail(
                whole,
                "parts",
                "`AnyOf` cannot be part of a type: use a `TypeParameter`".to_owned(),
            ));
        }
        self.ty(part)
    }

    pub(super) fn type_set(&self, record: Record<'r>) -> Result<Arc<TypeSet>> {
        self.type_sets.get(record, || {
            let name = self.item_name(record, "name");
            let supertraits = self.rust_list(record, "supertraits", Syntax::Bound, &[]);
            let types = self.each(record, "types", |member| self.ty(member))?;
            let fail = |message| Err(self.fail(record, "types", message));
            if types.is_empty() {
                return fail("this set has no type".to_owned());
            }
            let mut spellings = FxHashSet::default();
            for ty in &types {
                if ty.has_parameters() || matches!(ty.kind, TypeKind::AnyOf(_)) {
                    return fail(format!("`{}` is generic, so it cannot be in a set", ty.id));
                }
                if !spellings.insert(&ty.spelling.rust) {
                    return fail(format!("`{}` is in this set twice", ty.spelling.rust.text));
                }
            }
            Ok(TypeSet {
                id: record.name().to_owned(),
                name: name?,
                summary: self.get(record, "summary")?,
                types,
                supertraits: supertraits?,
            })
        })
    }

    pub(super) fn signature(&self, intrinsic: Record<'r>) -> Result<Signature> {
        let result = self
            .get(intrinsic, "result")
            .and_then(|result| self.ty(result));
        let list: Dag = self.get(intrinsic, "operands")?;
        if list
            .operator()
            .get::<Record>()
            .is_none_or(|operator| operator.name() != "ins")
        {
            let message = format!(
                "a list of operands starts with `ins`, not `{}`",
                list.operator()
            );
            return Err(self.fail(intrinsic, "operands", message));
        }
        let operands = all(list
            .args()
            .map(|(kind, name)| self.operand(intrinsic, kind, name)))?;
        let signature = Signature::new(operands, result?);
        if matches!(signature.result.kind, TypeKind::AnyOf(_)) {
            return Err(self.fail(
                intrinsic,
                "result",
                "a result cannot be `AnyOf`: use a `TypeParameter`".to_owned(),
            ));
        }
        if signature.result.is_updated {
            let message = "only an operand can be `Updated`".to_owned();
            return Err(self.fail(intrinsic, "result", message));
        }

        // Rust changes the case of the names.
        let operands = signature.operands.iter().map(|operand| &operand.name);
        let mut seen = FxHashSet::default();
        for name in operands.chain(signature.parameters.iter().map(|it| &it.name)) {
            if !seen.insert(name.to_ascii_lowercase()) {
                return Err(self.fail(
                    intrinsic,
                    "operands",
                    format!("duplicate operand or type parameter `{name}`"),
                ));
            }
        }
        Ok(signature)
    }

    fn operand(
        &self,
        intrinsic: Record<'r>,
        kind: Value<'r>,
        name: Option<&str>,
    ) -> Result<Operand> {
        let fail = |message| Err(self.fail(intrinsic, "operands", message));
        let Some(name) = name else {
            return fail(format!(
                "the operand `{kind}` needs a name, as in `{kind}:$a`"
            ));
        };
        let kind = match kind.get::<Option<Record>>() {
            Some(Some(record)) if record.is_a("Immediate") => {
                OperandKind::Immediate(self.immediate(record)?)
            }
            Some(Some(record)) if record.is_a("Type") => OperandKind::Value(self.ty(record)?),
            Some(None) => {
                let problem =
                    intrinsic.field_error("operands", format!("the operand `${name}` has no type"));
                return Err(self.unreadable(intrinsic, name, problem));
            }
            _ => {
                return fail(format!(
                    "unknown type `{kind}`: `${name}` needs a `Type` or an `Immediate`"
                ));
            }
        };
        if name.eq_ignore_ascii_case("result") {
            return fail("`$result` is the result's name, so no operand can have it".to_owned());
        }
        if matches!(&kind, OperandKind::Value(ty) if ty.is_void()) {
            return fail(format!("the operand `${name}` cannot be `void`"));
        }
        if matches!(&kind, OperandKind::Value(ty) if ty.has_out_pointers) {
            return fail(format!(
                "only a result can be `Results`, and `${name}` is an operand"
            ));
        }
        let operand = Operand {
            name: name.to_owned(),
            kind,
        };
        for name in [operand.name.to_lowercase(), operand.rust_name()] {
            self.check_value_name(intrinsic, "operands", &name)?;
        }
        Ok(operand)
    }
}
