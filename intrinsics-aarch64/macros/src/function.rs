//! A function as the user wrote it, and what can be told from its tokens.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::visit::{self, Visit};
use syn::{
    AttrStyle, Attribute, Error, FnArg, GenericParam, Pat, PatType, Result, Signature, Token,
    Visibility,
};

use crate::surroundings;

pub struct Function {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub signature: Signature,
    /// Left as tokens, so that rustc reports what is wrong inside. `None` after a `;`.
    pub body: Option<Group>,
    /// The generic parameters of the `impl` or trait around it, if they are known.
    outer_parameters: Option<Vec<String>>,
}

impl Parse for Function {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        let starts_signature = input.peek(Token![fn])
            || input.peek(Token![unsafe])
            || input.peek(Token![extern])
            || input.peek(Token![async])
            || input.peek(Token![const]);
        if !starts_signature {
            return Err(input.error("only functions and methods can have versions"));
        }
        let signature: Signature = input.parse()?;
        let mut body = None;
        if input.parse::<Option<Token![;]>>()?.is_none() {
            let content;
            let braces = syn::braced!(content in input);
            let inner = content.call(Attribute::parse_inner)?;
            attributes.extend(inner.into_iter().map(|inner| Attribute {
                style: AttrStyle::Outer,
                ..inner
            }));
            body = Some(block(content.parse()?, braces.span.join()));
        }
        Ok(Self {
            outer_parameters: surroundings::parameters(signature.fn_token.span.unwrap()),
            attributes,
            visibility,
            signature,
            body,
        })
    }
}

fn block(statements: TokenStream, span: Span) -> Group {
    let mut block = Group::new(Delimiter::Brace, statements);
    block.set_span(span);
    block
}

/// An attribute's name, seen through `unsafe(..)`.
pub fn name_of(attribute: &Attribute) -> String {
    let name = attribute.path().to_token_stream().to_string();
    let inner = || {
        attribute
            .meta
            .require_list()
            .ok()?
            .tokens
            .clone()
            .into_iter()
            .next()
    };
    match inner() {
        Some(inner) if name == "unsafe" => inner.to_string(),
        _ => name,
    }
}

impl Function {
    pub fn name(&self) -> String {
        self.signature.ident.unraw().to_string()
    }

    /// Its body, with `statements` put first.
    pub fn body_after(&self, mut statements: TokenStream) -> Option<Group> {
        let body = self.body.as_ref()?;
        statements.extend(body.stream());
        Some(block(statements, body.span()))
    }

    pub fn attributes_named<'a>(
        &'a self,
        names: &'a [&str],
    ) -> impl Iterator<Item = &'a Attribute> {
        self.attributes
            .iter()
            .filter(|attribute| names.contains(&&*name_of(attribute)))
    }

    /// Its parameters, less the receiver.
    pub fn parameters(&self) -> impl Iterator<Item = &PatType> {
        self.signature
            .inputs
            .iter()
            .filter_map(|input| match input {
                FnArg::Typed(parameter) => Some(parameter),
                FnArg::Receiver(_) => None,
            })
    }

    /// A name for each parameter, which rustdoc shows and no body can see.
    pub fn argument_names(&self) -> Vec<Ident> {
        let name = |(index, parameter): (usize, &PatType)| {
            let mut name = match &*parameter.pat {
                Pat::Ident(binding) => binding.ident.clone(),
                _ => format_ident!("__argument{index}"),
            };
            name.set_span(name.span().resolved_at(Span::mixed_site()));
            name
        };
        self.parameters().enumerate().map(name).collect()
    }

    /// Its signature with the [names](Self::argument_names) in place of the patterns.
    pub fn forwarding_signature(&self) -> Signature {
        let mut signature = self.signature.clone();
        let mut names = self.argument_names().into_iter();
        for input in &mut signature.inputs {
            if let FnArg::Typed(parameter) = input {
                *parameter.pat = Pat::Verbatim(names.next().into_token_stream());
                parameter.attrs.clear();
            }
        }
        signature
    }

    /// All that its versions must agree in.
    pub fn interface(&self) -> String {
        let Signature {
            asyncness,
            unsafety,
            abi,
            generics,
            output,
            ..
        } = &self.signature;
        let receiver = self
            .signature
            .receiver()
            .map(|receiver| (&receiver.ty, &receiver.mutability));
        let (receiver, mutability) = receiver.unzip();
        let (parameters, bounds) = (
            generics.params.iter(),
            generics.where_clause.iter().flat_map(|w| &w.predicates),
        );
        let types = self.parameters().map(|parameter| &parameter.ty);
        let tokens = quote!(#asyncness #unsafety #abi <#(#parameters),*> #mutability #receiver (#(#types),*) #output #(#bounds),*);
        tokens.to_string().split_whitespace().collect()
    }

    /// The type and const parameters, for a turbofish.
    pub fn generic_arguments(&self) -> impl Iterator<Item = &Ident> {
        self.signature
            .generics
            .params
            .iter()
            .filter_map(|parameter| match parameter {
                GenericParam::Type(parameter) => Some(&parameter.ident),
                GenericParam::Const(parameter) => Some(&parameter.ident),
                GenericParam::Lifetime(_) => None,
            })
    }

    /// Whether it has type or const parameters of its own.
    pub fn is_generic(&self) -> bool {
        let has_impl = |parameter: &PatType| find_impl(parameter.ty.to_token_stream()).is_some();
        self.generic_arguments().next().is_some() || self.parameters().any(has_impl)
    }

    /// Whether it needs the `Self` of the `impl` or trait around it.
    pub fn uses_self(&self) -> bool {
        let (signature, body) = (&self.signature, &self.body);
        signature.receiver().is_some() || mentions_self(quote!(#signature #body))
    }

    /// Whether it names a parameter of the `impl` or trait around it. Where those are unknown, it does
    /// if it has a name that it does not declare and that `guess` takes for one.
    pub fn uses_outer_parameters(&self, guess: Guess) -> bool {
        let signature = names(self.signature.to_token_stream());
        let body = || names(self.body.to_token_stream());
        if let Some(outer) = &self.outer_parameters {
            return !outer.is_empty()
                && signature
                    .into_iter()
                    .chain(body())
                    .any(|it| outer.contains(&it));
        }
        let mut own = Declared(vec!["'static".to_owned(), "'_".to_owned()]);
        own.visit_signature(&self.signature);
        let is_foreign = |name: &String| !own.0.contains(name);
        let mut foreign = signature.into_iter().filter(is_foreign);
        let is_capital = |name: String| name.starts_with(char::is_uppercase);
        match guess {
            Guess::Nothing => false,
            Guess::OneLetter => {
                foreign.any(|it| matches!(it.as_bytes(), [b'\'', ..] | [b'A'..=b'Z']))
            }
            Guess::AnyCapital => {
                foreign.any(|it| it.starts_with('\'') || is_capital(it))
                    || body().into_iter().filter(is_foreign).any(is_capital)
            }
        }
    }

    /// The first `impl` in its return type.
    pub fn opaque_output(&self) -> Option<Ident> {
        find_impl(self.signature.output.to_token_stream())
    }

    /// What follows a call of it, to give its result.
    pub fn wait(&self) -> Option<TokenStream> {
        self.signature.asyncness.map(|_| quote!(.await))
    }

    /// Refuses what no dispatcher can stand in for.
    pub fn check(&self) -> Result<()> {
        let signature = &self.signature;
        let refuse = |at: &dyn ToTokens, message| Err(Error::new_spanned(at, message));
        if let Some(keyword) = signature.constness {
            return refuse(
                &keyword,
                "a `const fn` cannot have versions: one is chosen when the program runs",
            );
        }
        if let Some(dots) = &signature.variadic {
            return refuse(
                dots,
                "a variadic function cannot have versions: its arguments cannot be passed on",
            );
        }
        let mut attributes = self.parameters().flat_map(|parameter| &parameter.attrs);
        match attributes.find(|attribute| name_of(attribute) == "cfg") {
            Some(cfg) => refuse(
                cfg,
                "a function with versions cannot have `cfg` on a parameter: put it on the function",
            ),
            None => Ok(()),
        }
    }
}

pub fn find_impl(tokens: TokenStream) -> Option<Ident> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(word) if word == "impl" => Some(word),
        TokenTree::Group(group) => find_impl(group.stream()),
        _ => None,
    })
}

/// Looks for `Self`, except in nested items that have their own.
fn mentions_self(tokens: TokenStream) -> bool {
    let (mut starts_statement, mut in_item) = (true, false);
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => {
            in_item |= starts_statement && (word == "impl" || word == "trait");
            starts_statement &= word == "unsafe";
            !in_item && word == "Self"
        }
        TokenTree::Group(group) => {
            let found = !in_item && mentions_self(group.stream());
            let is_block = group.delimiter() == Delimiter::Brace;
            in_item &= !is_block;
            starts_statement |= is_block;
            found
        }
        TokenTree::Punct(mark) => {
            starts_statement = mark.as_char() == ';' || starts_statement && mark.as_char() == '#';
            false
        }
        TokenTree::Literal(_) => false,
    })
}

/// Which names may be parameters of an `impl` that cannot be seen.
#[derive(Clone, Copy)]
pub enum Guess {
    Nothing,
    /// Lifetimes and names such as `T`, in the signature.
    OneLetter,
    /// Those lifetimes, and every name with a capital.
    AnyCapital,
}

/// Each word that is no later part of a path, a lifetime with its quote.
fn names(tokens: TokenStream) -> Vec<String> {
    let (mut found, mut marks) = (Vec::new(), String::new());
    for token in tokens {
        match token {
            TokenTree::Punct(mark) => {
                marks.push(mark.as_char());
                continue;
            }
            TokenTree::Ident(word) if marks.ends_with('\'') => found.push(format!("'{word}")),
            TokenTree::Ident(word) if !marks.ends_with("::") => found.push(word.to_string()),
            TokenTree::Group(group) => found.extend(names(group.stream())),
            _ => {}
        }
        marks.clear();
    }
    found
}

/// The generic parameters that a signature declares, be it with `for<..>`.
struct Declared(Vec<String>);

impl Visit<'_> for Declared {
    fn visit_generic_param(&mut self, parameter: &GenericParam) {
        self.0.push(match parameter {
            GenericParam::Lifetime(parameter) => parameter.lifetime.to_string(),
            GenericParam::Type(parameter) => parameter.ident.to_string(),
            GenericParam::Const(parameter) => parameter.ident.to_string(),
        });
        visit::visit_generic_param(self, parameter);
    }
}
