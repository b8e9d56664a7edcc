//! What the placeholders of a snippet stand for in one function.

use std::borrow::Cow;
use std::sync::Arc;

use proc_macro2::{Literal, TokenStream};

use crate::emit::Result;
use crate::keywords::escaped;
use crate::model::{Intrinsic, Module, Operand, Snippet, Type, TypeKind, TypeSet};

/// Rust without placeholders.
pub(in crate::emit) fn tokens(text: &str) -> Result<TokenStream> {
    Ok(text.parse()?)
}

pub(super) fn number(value: i64) -> Literal {
    Literal::i64_unsuffixed(value)
}

#[derive(Clone)]
pub(super) struct Names<'a> {
    pub module: &'a Module,
    pub intrinsic: &'a Intrinsic,
    /// The type sets that the file imports.
    pub imported: &'a [&'a str],
    /// What the type parameters are, in a lowering that serves one list of types.
    pub only: &'a [Arc<Type>],
    /// Placeholders for local variables, which hide operands of the same name.
    pub locals: Vec<(&'a str, String)>,
}

impl Names<'_> {
    /// `name`, made different from every name in the signature.
    pub fn fresh(&self, name: &str) -> String {
        let signature = &self.intrinsic.signature;
        let taken = || {
            signature
                .operands
                .iter()
                .map(|it| &it.name)
                .chain(signature.parameters.iter().map(|it| &it.name))
        };
        let mut name = name.to_owned();
        while taken().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        name
    }

    /// The type parameter that carries the immediates, in a module that has a trait for them.
    pub fn immediates_parameter(&self) -> String {
        self.fresh("I")
    }

    pub fn operand(&self, operand: &Operand) -> String {
        let name = operand.rust_name();
        if operand.immediate().is_some() && self.module.immediates_trait.is_some() {
            return format!("{}::{name}", self.immediates_parameter());
        }
        escaped(&name).into_owned()
    }

    fn placeholder<'s>(&'s self, name: &'s str) -> Cow<'s, str> {
        let signature = &self.intrinsic.signature;
        if let Some((_, local)) = self.locals.iter().find(|(own, _)| *own == name) {
            return local.into();
        }
        if let Some(operand) = signature.operand(name) {
            return self.operand(operand).into();
        }
        let parameter = signature.parameter_index(name);
        match (parameter.map(|index| self.only.get(index)), name) {
            (Some(Some(ty)), _) => self.ty(ty).into(),
            (None, "THIS") => escaped(&self.intrinsic.name),
            (None, "SEMANTICS") => format!("{{ {} }}", self.model_call()).into(),
            (None, "ARGUMENTS") => {
                let operands = signature.operands.iter().map(|it| self.operand(it));
                Vec::from_iter(operands).join(", ").into()
            }
            _ => name.into(),
        }
    }

    pub fn snippet(&self, snippet: &Snippet) -> String {
        snippet.to_rust(|name| self.placeholder(name))
    }

    /// The inside of a block that runs the semantics.
    pub fn model_call(&self) -> String {
        let semantics = self.intrinsic.semantics.iter();
        semantics.map(|it| self.snippet(&it.rust_call)).collect()
    }

    pub fn set(&self, set: &TypeSet) -> String {
        let is_imported = self.imported.contains(&set.name.as_str());
        [if is_imported { "" } else { "support::" }, &set.name].concat()
    }

    pub fn ty(&self, ty: &Type) -> String {
        match &ty.kind {
            TypeKind::AnyOf(set) => format!("impl {}", self.set(set)),
            _ => self.snippet(&ty.spelling.rust),
        }
    }
}
