//! Versions whose bodies stay in the dispatcher, as closures or as `async` blocks.
//!
//! Each body is inlined into a carrier, which is a function that has the version's features.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{PatType, ReturnType, Signature, Type};

use super::{OF_BOTH, index};
use crate::function::Function;
use crate::group::{Group, Member, Output};

impl Group<'_> {
    /// `__enter` hides the `unsafe`, which would otherwise cover the user's body too.
    pub(super) fn with_closures(&self) -> TokenStream {
        let Carrier {
            asyncness,
            signature,
            arguments,
            ..
        } = &Carrier::of(self.main());
        let (index, wait) = (index(&self.private), self.main().wait());
        let enter = |inner| quote!(#[inline(always)] #asyncness fn __enter #signature { #inner });
        let carry = |member: &Member| {
            let (name, features) = (member.name(), member.target_features());
            let shared = self.main().attributes_named(OF_BOTH);
            let run = Carrier::of(self.main()).run;
            quote!({
                #(#shared)* #features
                #asyncness fn #name #signature { #run }
                (unsafe { #name(#arguments) } #wait)
            })
        };
        if self.output == Output::OfOneBody {
            let arms = self.arms(carry);
            let (enter, call) = (enter(quote!(match #index { #arms })), self.call_one_body());
            return quote!(#enter #call);
        }
        let arms = self.arms(|member| {
            let (enter, call) = (enter(carry(member)), self.call(member));
            self.tagged(member, quote!({ #enter #call }))
        });
        quote!(match #index { #arms })
    }

    /// Statements that hand `__enter` the body that all clones share.
    fn call_one_body(&self) -> TokenStream {
        let (main, private) = (self.main(), &self.private);
        if self.is_associated || main.signature.asyncness.is_some() {
            // The body learns from `__output` most of what the function returns.
            let call = self.call(&self.default);
            return quote! {
                let __output = ::core::marker::PhantomData;
                if false { return #private::value_of(__output); }
                #call
            };
        }
        // Only in a function does a returned closure get its parameters' types from the `impl Fn`.
        let signature = Signature {
            ident: format_ident!("__body"),
            abi: None,
            ..main.signature.clone()
        };
        let (generics, arguments, body) =
            (main.generic_arguments(), main.argument_names(), &main.body);
        quote! {
            #[inline(always)] #signature #body
            __enter(#(#arguments,)* #[inline(always)] |#(#arguments),*| unsafe { __body::<#(#generics),*>(#(#arguments),*) })
        }
    }

    /// Statements that hand a version's body to `__enter`.
    fn call(&self, member: &Member) -> TokenStream {
        let (function, arguments) = (&member.entry.function, self.main().argument_names());
        let lints = function
            .attributes_named(&["allow", "expect", "warn", "deny", "forbid"])
            .filter(|_| !self.is_main(member));
        // A closure that took only the fields that it uses would drop them before the others.
        let receiver = self.main().signature.receiver();
        let owned = receiver.filter(|receiver| receiver.reference.is_none());
        let owned = owned.map(|receiver| receiver.self_token).into_iter();
        let capture = quote!(#(let _ = &#owned;)*);

        let output = match &function.signature.output {
            _ if self.output != Output::Named => quote!(_),
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, output) => quote!(#output),
        };
        let returns = |marker| {
            let private = &self.private;
            quote!(if false { return #private::value_of(#marker); })
        };
        let inferred = (self.output == Output::OfOneBody).then(|| returns(quote!(__output)));

        if function.signature.asyncness.is_none() {
            let patterns = function.parameters();
            let patterns = patterns.map(|PatType { attrs, pat, .. }| quote!(#(#attrs)* #pat));
            let body = function.body_after(quote!(#inferred #capture));
            return quote! {
                #(#lints)*
                __enter(#(#arguments,)* #[inline(always)] move |#(#patterns),*| -> #output #body)
            };
        }
        // An `async` block cannot name its type, so a first statement returns one. `!` cannot be named.
        let never = matches!(&function.signature.output, ReturnType::Type(_, it) if matches!(**it, Type::Never(_)));
        let first = match inferred {
            Some(inferred) => inferred,
            None if never => quote!(let () = ();),
            None => returns(quote!(::core::marker::PhantomData::<#output>)),
        };
        let body = function.body_after(first);
        let bindings = function.parameters().zip(&arguments).map(bind);
        quote! {
            #(#lints)*
            let __body = ::core::convert::identity(#[inline(always)] async move { #capture #(#bindings)* #body });
            __enter(::core::pin::pin!(__body)).await
        }
    }
}

/// Binds a parameter as an `async fn` does, which keeps an argument that its pattern does not take.
fn bind((PatType { attrs, pat, .. }, argument): (&PatType, &Ident)) -> TokenStream {
    quote!(let mut #argument = #argument; #(#attrs)* let #pat = #argument;)
}

/// The parts of a function that takes a body and runs it.
struct Carrier {
    asyncness: Option<syn::Token![async]>,
    signature: TokenStream,
    /// What passes all its parameters on.
    arguments: TokenStream,
    run: TokenStream,
}

impl Carrier {
    fn of(function: &Function) -> Self {
        if function.signature.asyncness.is_some() {
            return Self {
                asyncness: Some(Default::default()),
                signature: quote!(<__F: ::core::future::Future>(__body: __F) -> __F::Output),
                arguments: quote!(__body),
                run: quote!(__body.await),
            };
        }
        // The arguments stay parameters, so the optimiser still knows that they do not alias.
        let names = function.argument_names();
        let types = Vec::from_iter((0..names.len()).map(|index| format_ident!("__A{index}")));
        Self {
            asyncness: None,
            signature: quote!(<#(#types,)* __R>(#(#names: #types,)* __body: impl ::core::ops::FnOnce(#(#types),*) -> __R) -> __R),
            arguments: quote!(#(#names,)* __body),
            run: quote!(__body(#(#names),*)),
        }
    }
}
