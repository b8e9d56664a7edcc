//! The private `semantics` module, which has the models.

mod code;

use quote::quote;
use rayon::prelude::*;

use super::body::cfg_attribute;
use super::{DIRECTORY, directory, tokens};
use crate::File;
use crate::emit::Result;
use crate::keywords::ident;
use crate::model::{InstructionSet, Module, Topic};

fn modelled(module: &Module) -> impl Iterator<Item = &Topic> {
    let has_semantics = |topic: &&Topic| topic.intrinsics.iter().any(|it| it.semantics.is_some());
    module.topics.iter().filter(has_semantics)
}

pub(super) fn files(set: &InstructionSet) -> Result<Vec<File>> {
    let path = |name: &str| format!("{DIRECTORY}/semantics/{name}.rs");
    let uses_floats = set.models().any(|it| it.uses_floats);
    let topics = set
        .modules
        .iter()
        .flat_map(|module| modelled(module).map(move |it| (module, it)));
    let files = Vec::from_iter(topics)
        .into_par_iter()
        .map(|(module, topic)| {
            let float = uses_floats.then(|| {
                quote!(
                    use super::super::super::support::{
                        float::{self},
                        float_lanes::{self},
                    };
                )
            });
            let models = topic
                .intrinsics
                .iter()
                .flat_map(|it| &it.semantics)
                .flat_map(|it| &it.variants);
            let models = models.map(|variant| {
                let word = variant.word.map(|it| it.to_string()).into_iter();
                let function = code::function(&variant.function, &quote!(support));
                quote!(#(#[cfg(target_pointer_width = #word)])* #function)
            });
            let items = quote!(use super::super::{Vector, support::{self}}; #float #(#models)*);
            Ok(File::rust(
                path(&format!("{}/{}", directory(module), topic.name)),
                items,
            )?)
        });
    let mut files = files.collect::<Result<Vec<_>>>()?;

    let float = uses_floats.then(|| {
        quote!(
            use super::super::support::{
                float::{self},
                float_lanes::{self},
            };
        )
    });
    let shared = set.shared_functions();
    let shared = shared.iter().map(|it| code::function(it, &quote!(self)));
    let addresses = set.addresses.iter().map(|it| tokens(&it.rust));
    let addresses = addresses.collect::<Result<Vec<_>>>()?;
    let support = quote! {
        #![doc = " The functions that the definitions share."]
        use super::Vector;
        #float
        #(pub(super) use #addresses as _from_address;)*
        #(#shared)*
    };
    let support = File::rust(path("support"), support)?;

    let if_used = tokens(&cfg_attribute(&set.rust_models_used_if()))?;
    let modules = set
        .modules
        .iter()
        .filter(|it| modelled(it).next().is_some())
        .map(|module| {
            let topics = Vec::from_iter(modelled(module).map(|it| ident(&it.name)));
            let name = ident(directory(module));
            quote!(#if_used pub mod #name { #(mod #topics;)* #(pub use self::#topics::*;)* })
        });
    let index = quote! {
        #![doc = " What the intrinsics compute. A float is its encoding here, and a vector its bytes."]
        #![allow(dead_code, non_snake_case, unused, reason = "what is used depends on the build and the text")]
        #![allow(unexpected_cfgs, reason = "an older manifest lacks the feature `software`")]
        #![allow(clippy::all, reason = "the arithmetic is as the definitions have it")]
        #![allow(arithmetic_overflow, unconditional_panic, reason = "only a branch that never runs can have them")]
        #![allow(clippy::undocumented_unsafe_blocks, reason = "each is an access that its intrinsic's `# Safety` allows")]

        #if_used
        mod support;
        #if_used
        pub(crate) use super::support::vector::{Vector, vector};
        #(#modules)*
    };
    files.extend([support, File::rust(path("mod"), index)?]);
    Ok(files)
}
