//! The code that the macros write.
//!
//! A function keeps its name and becomes the dispatcher. Its versions are nested inside it.
//!
//! The code is the same on every architecture, so that what fails for AArch64 fails everywhere. Only
//! the features, the symbols and the hand-written versions are left out elsewhere.

mod closures;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse::ParseStream;
use syn::{Attribute, Error, Result, Signature, Token, Visibility};

use crate::function::{Function, name_of};
use crate::group::{Entry, Group, Member, Output, Strategy};
use crate::library;
use crate::version::Version;

/// Attributes that are about a body's code, and so belong to the versions alone.
const OF_BODY: &[&str] = &["inline", "cold"];
/// Attributes that both the dispatcher and the versions need.
const OF_BOTH: &[&str] = &["link_section", "target_feature", "track_caller"];
const OF_SYMBOL: &[&str] = &["no_mangle", "export_name"];

/// One function with all its versions, or the errors in it.
pub fn group(entries: Vec<Entry>) -> TokenStream {
    match Group::new(&entries) {
        Ok(group) => group.expand(),
        Err(error) => {
            // Keeping the function spares its callers errors of their own.
            let error = error.into_compile_error();
            let kept = entries
                .iter()
                .rev()
                .map(|entry| &entry.function)
                .find(|function| function.body.is_some());
            let kept = kept.map(
                |Function {
                     attributes,
                     visibility,
                     signature,
                     body,
                     ..
                 }| { quote!(#(#attributes)* #visibility #signature #body) },
            );
            quote!(#error #kept)
        }
    }
}

/// A `target_version` outside `multiversion!`, which only C's dispatcher can call.
pub fn lone_version(entry: Entry) -> TokenStream {
    let expand = || {
        let version = Version::parse(&entry.strings[0])?;
        let (Some(export), false, true) = (
            &entry.export,
            version.is_default(),
            entry.function.body.is_some(),
        ) else {
            return Err(version.error(
                "versions must see each other: put them all inside `multiversion! { .. }`, or add `export` to one whose default is in C",
            ));
        };
        entry.function.check()?;
        entry.check_export(export)?;
        let member = Member {
            version,
            entry: &entry,
        };
        let function = member.nested_function(
            entry.function.attributes.iter().collect(),
            Some(&export.value()),
        );
        // Nothing in Rust may call it, since nothing has checked the CPU.
        Ok(quote!(const _: () = { #[cfg(target_arch = "aarch64")] #function };))
    };
    expand().unwrap_or_else(Error::into_compile_error)
}

pub fn cpu_supports(input: ParseStream) -> Result<TokenStream> {
    let version = Version::parse(&input.parse()?)?;
    if version.is_default() || version.explicit_priority.is_some() {
        return Err(version.error("`cpu_supports!` takes features alone, as in \"sve2+bf16\""));
    }
    let has_option = input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty();
    let library = has_option.then(|| library::option(input)).transpose()?;
    let private = library::private_module(library.as_ref())?;
    let (needs, index) = (needs(&version, &private), index(&private));
    Ok(quote!({
        const __NEEDS: &[::core::primitive::u64] = &[#needs];
        #index == 0
    }))
}

/// The mask that the CPU must have for `version`, which is 0 if the build vouches for it.
fn needs(version: &Version, private: &TokenStream) -> TokenStream {
    let (mask, names) = (
        version.mask(),
        version
            .closure()
            .into_iter()
            .map(|feature| feature.rustc_cfg()),
    );
    quote!(#private::needs(#mask, ::core::cfg!(all(not(test), #(target_feature = #names),*))))
}

/// The position in `__NEEDS` of the version to run, or its length for the default.
fn index(private: &TokenStream) -> TokenStream {
    quote! {
        (match const { #private::fixed(__NEEDS) } {
            ::core::option::Option::Some(__index) => __index,
            ::core::option::Option::None => {
                static __SLOT: #private::Slot = #private::Slot::for_index();
                __SLOT.index(__NEEDS)
            }
        })
    }
}

impl Group<'_> {
    fn main(&self) -> &Function {
        &self.default.entry.function
    }

    fn members(&self) -> impl Iterator<Item = &Member<'_>> {
        self.specialised.iter().chain([&self.default])
    }

    fn expand(&self) -> TokenStream {
        let (main, private) = (self.main(), &self.private);
        let functions = || self.entries.iter().map(|entry| &entry.function);
        let docs: Vec<_> = functions()
            .flat_map(|function| function.attributes_named(&["doc"]))
            .collect();
        let mut visibilities = functions().map(|function| &function.visibility);
        let visibility =
            visibilities.find(|visibility| !matches!(visibility, Visibility::Inherited));
        let has_symbol = main.attributes_named(OF_SYMBOL).next().is_some();
        let symbol = self.export.as_ref().filter(|_| !has_symbol);
        let symbol = symbol.map(|symbol| quote!(#[unsafe(export_name = #symbol)]));
        let warnings: TokenStream = self.warnings().into_iter().map(warning).collect();

        let (hints, others): (Vec<_>, Vec<_>) = (main.attributes.iter())
            .filter(|attribute| name_of(attribute) != "doc")
            .partition(|attribute| OF_BODY.contains(&&*name_of(attribute)));
        let common = quote!(#(#docs)* #(#others)* #symbol #visibility);
        let dispatcher_hints = match self.strategy {
            Strategy::Closures => quote!(#(#hints)*),
            _ if has_symbol || symbol.is_some() => quote!(),
            _ => quote!(#[inline]),
        };

        let needs = self.specialised.iter().map(|member| {
            let (needs, condition) = (needs(&member.version, private), self.condition(member));
            quote!(if ::core::cfg!(#condition) { #needs } else { #private::NEVER })
        });
        let dispatch = match self.strategy {
            Strategy::Pointer => self.through_pointer(),
            Strategy::Index => self.by_index(),
            Strategy::Closures => self.with_closures(),
        };
        // Clippy would take the call of a version for a use of the pointer.
        let has_pointer = main
            .parameters()
            .any(|parameter| matches!(*parameter.ty, syn::Type::Ptr(_)));
        let false_alarm = has_pointer
            .then(|| quote!(clippy::not_unsafe_ptr_arg_deref))
            .into_iter();
        let (forwarding, tags) = (main.forwarding_signature(), self.tags());
        quote! {
            #(#[allow(#false_alarm)])*
            #dispatcher_hints #common #forwarding {
                #warnings
                const __NEEDS: &[::core::primitive::u64] = &[#(#needs),*];
                #tags
                #dispatch
            }
        }
    }

    fn through_pointer(&self) -> TokenStream {
        let (main, private) = (self.main(), &self.private);
        let (functions, arguments) = (self.nested_functions(), main.argument_names());
        let Signature {
            abi,
            generics,
            output,
            ..
        } = &main.signature;
        let (types, bounds) = (
            main.parameters().map(|parameter| &parameter.ty),
            &generics.where_clause,
        );
        let pointer = quote!(unsafe #abi fn(#(#types),*) #output);
        let arms = self.arms(|member| member.name().into_token_stream());
        let resolver = Signature {
            ident: format_ident!("__resolve"),
            ..main.forwarding_signature()
        };
        // Sound: the slot holds the resolver or what `__address` gave for features that the CPU has,
        // and the coercion there proves each version's type.
        let call = |address| quote!(unsafe { ::core::mem::transmute::<*mut (), #pointer>(#address)(#(#arguments),*) });
        let first_call = call(quote!(__SLOT.resolve(__NEEDS, __address)));
        let any_call = call(quote! {
            match const { #private::fixed(__NEEDS) } {
                ::core::option::Option::Some(__index) => __address(__index),
                ::core::option::Option::None => __SLOT.get(),
            }
        });
        quote! {
            #functions
            #[inline(always)]
            fn __address #generics (__index: ::core::primitive::usize) -> *mut () #bounds {
                let __version: #pointer = match __index { #arms };
                __version as *mut ()
            }
            #[cold]
            #resolver { #first_call }
            static __SLOT: #private::Slot = #private::Slot::new(__resolve as *mut ());
            #any_call
        }
    }

    fn by_index(&self) -> TokenStream {
        let (functions, index) = (self.nested_functions(), index(&self.private));
        let arms = self.arms(|member| {
            let (name, generics, arguments) = (
                member.name(),
                self.main().generic_arguments(),
                self.main().argument_names(),
            );
            let wait = self.main().wait();
            self.tagged(
                member,
                quote!((unsafe { #name::<#(#generics),*>(#(#arguments),*) } #wait)),
            )
        });
        quote!(#functions match #index { #arms })
    }

    /// For each version, what marks the result of a later one: a variant of `Either` if it exists.
    fn tags(&self) -> TokenStream {
        let private = &self.private;
        let tag = |(index, member)| {
            let (condition, tag) = (self.condition(member), format_ident!("__after{index}"));
            quote! {
                #[cfg(#condition)] use #private::Either::Later as #tag;
                #[cfg(not(#condition))] use ::core::convert::identity as #tag;
            }
        };
        let members = self.specialised.iter().enumerate();
        members
            .filter(|_| self.output == Output::OfEachBody)
            .map(tag)
            .collect()
    }

    /// A version's result as the function's.
    fn tagged(&self, member: &Member, result: TokenStream) -> TokenStream {
        if self.output != Output::OfEachBody {
            return result;
        }
        let private = &self.private;
        let own = match member.version.is_default() {
            true => result,
            false => quote!(#private::Either::This(#result)),
        };
        let earlier = self.members().take_while(|&it| !std::ptr::eq(it, member));
        (0..earlier.count()).rfold(own, |value, index| {
            let tag = format_ident!("__after{index}");
            quote!(#tag(#value))
        })
    }

    /// The arms of a `match` on the version's index.
    fn arms(&self, value: impl Fn(&Member) -> TokenStream) -> TokenStream {
        let specialised = self.specialised.iter().enumerate().map(|(index, member)| {
            let (condition, value) = (self.condition(member), value(member));
            quote!(#[cfg(#condition)] #index if ::core::cfg!(target_arch = "aarch64") => #value,)
        });
        let default = value(&self.default);
        quote!(#(#specialised)* _ => #default,)
    }

    fn nested_functions(&self) -> TokenStream {
        let function = |member: &Member| {
            let own = &member.entry.function;
            let mut attributes: Vec<_> = self.main().attributes_named(OF_BOTH).collect();
            if self.is_main(member) {
                attributes.extend(own.attributes_named(OF_BODY));
            } else {
                let is_new = |attribute: &&Attribute| {
                    attributes
                        .iter()
                        .all(|old| name_of(old) != name_of(attribute))
                };
                let new: Vec<_> = own.attributes.iter().filter(is_new).collect();
                attributes.extend(new);
            }
            let condition = self.condition(member);
            let function = member.nested_function(attributes, self.export.as_deref());
            quote!(#[cfg(#condition)] #function)
        };
        self.members().map(function).collect()
    }

    /// Whether the member has the default's body, and so shares the dispatcher's attributes.
    fn is_main(&self, member: &Member) -> bool {
        std::ptr::eq(member.entry, self.default.entry)
    }

    /// The `cfg` predicate under which a version exists.
    fn condition(&self, member: &Member) -> TokenStream {
        let cfgs = member.entry.function.attributes_named(&["cfg"]);
        let predicates = cfgs.filter_map(|cfg| Some(&cfg.meta.require_list().ok()?.tokens));
        // A body of its own may well use AArch64's intrinsics.
        let architecture = match self.is_main(member) {
            true => quote!(true),
            false => quote!(target_arch = "aarch64"),
        };
        quote!(all(#architecture #(, all(#predicates))*))
    }
}

impl Member<'_> {
    /// What profilers and debuggers call it.
    fn name(&self) -> Ident {
        let features = self
            .version
            .written
            .iter()
            .map(|feature| feature.name().replace('-', ""));
        match self.version.is_default() {
            true => format_ident!("__default"),
            false => format_ident!("__{}", Vec::from_iter(features).join("_")),
        }
    }

    fn target_features(&self) -> TokenStream {
        let stable = self
            .version
            .closure()
            .into_iter()
            .filter(|feature| feature.is_stable());
        let names = stable.map(|feature| feature.rustc_cfg());
        quote!(#(#[cfg_attr(target_arch = "aarch64", target_feature(enable = #names))])*)
    }

    fn nested_function(&self, attributes: Vec<&Attribute>, export: Option<&str>) -> TokenStream {
        let function = &self.entry.function;
        let symbol = export.map(|name| self.version.symbol(name));
        let Some(body) = &function.body else {
            let Signature {
                abi,
                generics,
                inputs,
                output,
                ..
            } = function.forwarding_signature();
            let (name, cfgs, bounds) = (
                self.name(),
                function.attributes_named(&["cfg"]),
                &generics.where_clause,
            );
            return quote!(#(#cfgs)* unsafe #abi { #[link_name = #symbol] fn #name #generics (#inputs) #output #bounds; });
        };
        let attributes =
            attributes
                .into_iter()
                .map(|attribute| match attribute.parse_args::<Ident>() {
                    _ if symbol.is_some() && name_of(attribute) == "inline" => quote!(),
                    // rustc refuses `inline(always)` beside `target_feature`.
                    Ok(how)
                        if name_of(attribute) == "inline"
                            && how == "always"
                            && !self.version.is_default() =>
                    {
                        quote!(#[inline])
                    }
                    _ => quote!(#attribute),
                });
        let (features, export) = (self.target_features(), symbol.iter());
        let signature = Signature {
            ident: self.name(),
            ..function.signature.clone()
        };
        quote!(#(#attributes)* #features #(#[cfg_attr(target_arch = "aarch64", unsafe(export_name = #export))])* #signature #body)
    }
}

/// A statement that warns at `span`. Deprecation is the one warning that a macro can raise on stable Rust.
fn warning((span, name, message): (Span, &str, String)) -> TokenStream {
    let (declared, used) = (Ident::new(name, Span::call_site()), Ident::new(name, span));
    quote!({
        #[deprecated(note = #message)]
        #[allow(non_upper_case_globals)]
        const #declared: () = ();
        let () = #used;
    })
}
