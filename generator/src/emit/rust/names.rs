//! What the placeholders of a snippet stand for in one function.

use std::sync::Arc;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use crate::emit::Result;
use crate::keywords::ident;
use crate::model::{Intrinsic, Module, Operand, Snippet, Type, TypeKind};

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
    /// What the type parameters are, in a lowering that serves one list of types.
    pub only: &'a [Arc<Type>],
    /// Placeholders for local variables, which hide operands of the same name.
    pub locals: Vec<(&'a str, Ident)>,
}

impl<'a> Names<'a> {
    pub fn new(module: &'a Module, intrinsic: &'a Intrinsic) -> Self {
        Self {
            module,
            intrinsic,
            only: &[],
            locals: Vec::new(),
        }
    }

    /// `name`, made different from every name in the signature.
    pub fn fresh(&self, name: &str) -> Ident {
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
        ident(&name)
    }

    /// The type parameter that carries the immediates, in a module that has a trait for them.
    pub fn immediates_parameter(&self) -> Ident {
        self.fresh("I")
    }

    pub fn operand(&self, operand: &Operand) -> TokenStream {
        let name = ident(&operand.rust_name());
        if operand.immediate().is_some() && self.module.immediates_trait.is_some() {
            let parameter = self.immediates_parameter();
            return quote!(#parameter::#name);
        }
        name.into_token_stream()
    }

    fn placeholder(&self, name: &str) -> TokenStream {
        let signature = &self.intrinsic.signature;
        if let Some((_, local)) = self
            .locals
            .iter()
            .find(|(placeholder, _)| *placeholder == name)
        {
            return local.to_token_stream();
        }
        if let Some(operand) = signature.operand(name) {
            return self.operand(operand);
        }
        match (
            signature
                .parameter_index(name)
                .map(|index| self.only.get(index)),
            name,
        ) {
            // Validation has parsed the type.
            (Some(Some(ty)), _) => tokens(&ty.spelling.rust.text).unwrap_or_default(),
            (None, "THIS") => ident(&self.intrinsic.name).into_token_stream(),
            (None, "ARGUMENTS") => {
                let operands = signature
                    .operands
                    .iter()
                    .map(|operand| self.operand(operand));
                quote!(#(#operands),*)
            }
            _ => ident(name).into_token_stream(),
        }
    }

    pub fn snippet(&self, snippet: &Snippet) -> Result<TokenStream> {
        Ok(snippet.to_tokens(&mut |name| self.placeholder(name))?)
    }

    pub fn ty(&self, ty: &Type) -> Result<TokenStream> {
        match &ty.kind {
            TypeKind::AnyOf(set) => {
                let name = ident(&set.name);
                Ok(quote!(impl support::#name))
            }
            _ => self.snippet(&ty.spelling.rust),
        }
    }

    /// `-> T`, or nothing.
    pub fn returns(&self) -> Result<TokenStream> {
        let result = &self.intrinsic.signature.result;
        let ty = self.ty(result)?;
        Ok(if result.is_void() {
            quote!()
        } else {
            quote!(-> #ty)
        })
    }
}
