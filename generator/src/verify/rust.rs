//! The generated crate as a static library, with a function for C to call for each check.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashSet;

use super::check::Site;
use super::interface::Interface;
use super::plans::{self, Room};
use super::variants::{self, Setting};
use super::{Check, Program};
use crate::file::{MARK, print_rust};
use crate::keywords::ident;
use crate::model::{
    Cfg, Dispatch, InstructionSet, Intrinsic, Layout, Module, Operand, Selection, Values,
};
use crate::{Error, File, bundle, emit};

/// It stands beside `lib.rs`, whose modules it finds there.
pub(super) const ROOT: &str = "src/verify.rs";

/// The files that the generator owns, and the scaffold.
pub(super) fn files(
    set: &mut InstructionSet,
    program: &Program,
    seed: u64,
    folder: &Path,
) -> Result<(Vec<File>, Vec<File>), Error> {
    set.has_tests = false;
    let mut originals = Vec::new();
    for (site, chosen) in choices(set, program) {
        let intrinsic = site.intrinsic_mut(set);
        let forced = Arc::new(forced(chosen, intrinsic.lowerings.rust.len()));
        originals.push((site, std::mem::replace(&mut intrinsic.dispatch, forced)));
    }
    let files = emit::rust::files(set, false);
    for (site, dispatch) in originals {
        site.intrinsic_mut(set).dispatch = dispatch;
    }

    let (mut files, mut scaffold) = (files?, emit::scaffold::files(set)?);
    watch_models(set, program, &mut files).map_err(emit::Failure::from)?;
    for package in &set.bundled {
        bundle::add(package, folder, &mut scaffold, &mut files)?;
    }
    let library = scaffold.iter().find(|file| file.path == "src/lib.rs");
    let library = library.map(|file| file.text.as_str()).unwrap_or_default();
    let calls = print_rust(calls(set, program, seed)).map_err(emit::Failure::from)?;
    files.push(File::new(ROOT, format!("// {MARK}\n\n{library}\n{calls}")));
    Ok((files, scaffold))
}

/// The functions that differ from those of the real crate, each with its lowering if it keeps one.
///
/// One is made to run a lowering that an earlier one hides. One that nothing calls gets none, so that
/// it cannot keep the crate from building.
fn choices(set: &InstructionSet, program: &Program) -> BTreeMap<Site, Option<usize>> {
    let texts = set.intrinsics().flat_map(Intrinsic::rust_texts);
    let texts = texts.chain(set.modules.iter().map(|it| it.items.as_str()));
    let words =
        FxHashSet::from_iter(texts.flat_map(|it| it.split(|c| !unicode_ident::is_xid_continue(c))));
    let unused = Site::all(set)
        .into_iter()
        .filter(|it| !words.contains(it.intrinsic(set).name.as_str()));
    let mut choices = BTreeMap::from_iter(unused.map(|site| (site, None)));
    for (index, check) in program.checks.iter().enumerate() {
        let Some(subject) = &check.subject else {
            continue;
        };
        match (
            program.omitted.contains(&index),
            subject.hidden_if.is_empty(),
        ) {
            (false, true) => _ = choices.remove(&check.site),
            (false, false) => _ = choices.insert(check.site, Some(subject.lowering)),
            (true, true) => _ = choices.insert(check.site, None),
            (true, false) => {}
        }
    }
    choices
}

fn forced(chosen: Option<usize>, lowerings: usize) -> Dispatch {
    Dispatch {
        selection: chosen.map_or(Selection::Unreachable, Selection::Lowering),
        used_if: Vec::from_iter((0..lowerings).map(|it| Cfg::constant(Some(it) == chosen))),
        requires: Vec::new(),
        too_wide: Vec::new(),
    }
}

/// Makes each model say that it ran. A lowering may fall back on it, and has then shown nothing.
fn watch_models(set: &InstructionSet, program: &Program, files: &mut [File]) -> syn::Result<()> {
    for file in files {
        let is_here = |(_, check): &(usize, &Check)| {
            file.path == format!("src/generated/semantics/{}", check.site.file(set))
        };
        let checks = Vec::from_iter(plans::present(program).filter(is_here));
        if checks.is_empty() {
            continue;
        }
        let mut models = syn::parse_file(&file.text)?;
        for item in &mut models.items {
            if let syn::Item::Fn(model) = item
                && let Some((number, _)) = checks
                    .iter()
                    .find(|(_, it)| model.sig.ident == ident(&it.site.intrinsic(set).name))
            {
                let note =
                    syn::parse2(quote!(unsafe { crate::ig1v_calls::LAST_MODEL = Some(#number) };))?;
                model.block.stmts.insert(0, note);
            }
        }
        *file = File::rust(&file.path, quote!(#models))?;
    }
    Ok(())
}

fn calls(set: &InstructionSet, program: &Program, seed: u64) -> TokenStream {
    let stride = Room::of(set, program).words as usize * 4;
    let functions =
        plans::present(program).filter_map(|(number, check)| function(set, check, number, seed));
    quote! {
        mod ig1v_calls {
            use core::ffi::c_char;

            #[cfg(not(target_os = "none"))]
            extern crate std;

            #[cfg(target_os = "none")]
            #[panic_handler]
            fn panic(_: &core::panic::PanicInfo) -> ! {
                unsafe extern "C" {
                    fn ig1v_trapped(what: *const c_char);
                }
                unsafe { ig1v_trapped(c"panic".as_ptr()) };
                loop {}
            }

            pub static mut LAST_MODEL: Option<usize> = None;

            unsafe fn get<T, const BYTES: usize>(values: *mut u8, index: usize) -> T {
                const { assert!(size_of::<T>() == BYTES, "an operand has another size in Rust") };
                unsafe { values.add(index * #stride).cast::<T>().read_unaligned() }
            }

            unsafe fn put<T, const BYTES: usize>(values: *mut u8, index: usize, value: T) {
                const { assert!(size_of::<T>() == BYTES, "the result has another size in Rust") };
                unsafe { values.add(index * #stride).cast::<T>().write_unaligned(value) }
            }

            #(#functions)*
        }
    }
}

fn bytes(layout: &Layout, bits: u32) -> TokenStream {
    let bytes = Literal::u32_unsuffixed(bits.div_ceil(8));
    match layout {
        Layout::Word { .. } | Layout::Pointer(_) => quote!({ size_of::<usize>() }),
        _ => quote!(#bytes),
    }
}

fn function(set: &InstructionSet, check: &Check, number: usize, seed: u64) -> Option<TokenStream> {
    let (module, intrinsic) = (check.site.module(set), check.site.intrinsic(set));
    let interface = Interface::of(intrinsic, u64::BITS).ok()?;
    let owner = (!module.is_root).then(|| ident(&module.name)).into_iter();
    let (owner, name) = (
        quote!(crate::generated #(::#owner)*),
        ident(&intrinsic.name),
    );
    let arguments = Vec::from_iter(interface.arguments().enumerate().map(|(index, it)| {
        let bytes = bytes(&it.layout, it.bits);
        quote!(get::<_, #bytes>(operands, #index))
    }));
    let arms = (0u32..)
        .zip(variants::of(intrinsic, seed))
        .map(|(index, variant)| {
            let immediates = intrinsic.signature.immediates().zip(variant);
            let constants = Vec::from_iter(
                immediates.map(|((operand, it), value)| (operand, &it.values, value)),
            );
            let (items, generics) = generics(module, &owner, &constants);
            quote!(#index => { #items #owner::#name::<#generics>(#(#arguments),*) })
        });
    let results = interface.outputs.iter().enumerate().map(|(index, it)| {
        let bytes = bytes(&it.layout, it.bits);
        let members = it.members.iter().map(|(index, _)| syn::Index::from(*index));
        quote!(put::<_, #bytes>(results, #index, result #(.#members)*);)
    });
    let symbol = format_ident!("ig1v_instruction_{number}");
    Some(quote! {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn #symbol(variant: u32, operands: *mut u8, results: *mut u8) -> *const c_char {
            unsafe {
                LAST_MODEL = None;
                let result = match variant {
                    #(#arms)*
                    _ => return c"the variant is unknown".as_ptr(),
                };
                if let Some(#number) = LAST_MODEL {
                    return c"in this build it runs the semantics".as_ptr();
                }
                #(#results)*
            }
            core::ptr::null()
        }
    })
}

/// The generic arguments that give the immediates their values, after the items that those need.
fn generics(
    module: &Module,
    owner: &TokenStream,
    constants: &[(&Operand, &Values, Setting)],
) -> (TokenStream, TokenStream) {
    let plain = |values: &Values, value: i64| {
        let (number, flag) = (Literal::i64_unsuffixed(value), value != 0);
        match values {
            Values::Flag { .. } => quote!(#flag),
            _ => quote!(#number),
        }
    };
    let literal = |values: &Values, it: Setting| {
        let (narrow, wide) = (plain(values, it.narrow), plain(values, it.wide));
        match it.narrow == it.wide {
            true => wide,
            false => quote!(if usize::BITS == 64 { #wide } else { #narrow }),
        }
    };
    let Some(name) = (module.immediates_trait.as_ref()).filter(|_| !constants.is_empty()) else {
        let literals = constants
            .iter()
            .map(|&(_, values, value)| literal(values, value));
        return (quote!(), quote!(#({ #literals }),*));
    };
    // The trait has a constant for every immediate of the module.
    let others = module.intrinsics().flat_map(|it| it.signature.immediates());
    let all = others
        .map(|(operand, it)| (operand, &it.values, Setting { narrow: 0, wide: 0 }))
        .chain(constants.iter().copied());
    let all: BTreeMap<_, _> = all
        .map(|(operand, values, value)| (operand.rust_name(), (values, value)))
        .collect();
    let members = all.into_iter().map(|(name, (values, value))| {
        let (name, ty, value) = (
            ident(&name),
            ident(values.rust_type()),
            literal(values, value),
        );
        quote!(const #name: #ty = #value;)
    });
    let name = ident(name);
    (
        quote!(struct Immediates; impl #owner::#name for Immediates { #(#members)* }),
        quote!(Immediates),
    )
}
