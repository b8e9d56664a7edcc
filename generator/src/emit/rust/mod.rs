//! The generated part of a crate, under `src/generated`.

mod asm;
mod body;
mod call;
pub(super) mod function;
mod imm;
mod items;
mod layout;
mod names;
mod requires;
mod rules;
mod semantics;
mod shim;
mod signature;
mod support;
mod tests;
mod topic;

use proc_macro2::TokenStream;
use quote::quote;
use rayon::prelude::*;

use self::support::Support;
use super::{Result, docs};
use crate::File;
use crate::file::MARK;
use crate::keywords::{escaped, ident};
use crate::model::{InstructionSet, Module, Topic};
use crate::text::{markdown_line, rustdoc};
pub(super) use names::tokens;

const DIRECTORY: &str = "src/generated";

pub(super) fn tables_only() -> Result<File> {
    Ok(File::rust(
        format!("{DIRECTORY}/mod.rs"),
        quote!(
            pub(crate) mod tables;
        ),
    )?)
}

pub(crate) fn files(set: &InstructionSet, has_tables: bool) -> Result<Vec<File>> {
    let file = |name: &str, tokens| File::rust(format!("{DIRECTORY}/{name}.rs"), tokens);
    let support = Support::new(set);
    // Finding them reads every intrinsic, so topics share them: as text, since tokens stay on their thread.
    let imports = (set.modules.iter())
        .map(|module| Ok(imports(set, module)?.to_string()))
        .collect::<Result<Vec<_>>>()?;
    let mut files = (set.modules.par_iter().zip(&imports))
        .flat_map(|(module, imports)| {
            let topics = module.topics.par_iter();
            topics.map(|topic| topic_files(set, &support, module, topic, imports))
        })
        .chain(set.modules.par_iter().map(|it| module_files(set, it)))
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    if has_own_bounds(set) {
        files.push(file("imm", imm::module(set))?);
    }
    files.push(file("requires", requires::module(set)?)?);
    if set.has_semantics {
        files.extend(semantics::files(set)?);
    }
    files.extend(support.files(&format!("{DIRECTORY}/support"))?);
    if set.has_tests {
        files.push(file("tests/mod", tests::index(set))?);
    }
    files.push(file("mod", index(set, has_tables))?);
    files.push(File::new(
        format!("{DIRECTORY}/overview.md"),
        format!("<!-- {MARK} -->\n\n{}\n", docs::module(set.root())),
    ));
    Ok(files)
}

/// The root may export another crate's `imm` module instead.
fn has_own_bounds(set: &InstructionSet) -> bool {
    !(set.root().exports.iter()).any(|it| it.ends_with("::imm::{self}"))
}

pub(crate) fn directory(module: &Module) -> &str {
    if module.is_root { "root" } else { &module.name }
}

/// It has no inner attribute, so that `include!` can take it.
fn index(set: &InstructionSet, has_tables: bool) -> TokenStream {
    let modules = set
        .modules
        .iter()
        .filter(|module| !module.is_root)
        .map(|module| {
            let (name, within) = (
                ident(&module.name),
                module.is_private.then(|| quote!((crate))),
            );
            quote!(pub #within mod #name;)
        });
    let tables = has_tables.then(|| {
        quote!(
            pub(crate) mod tables;
        )
    });
    let any_manifest = set.has_semantics.then(|| {
        quote!(#[allow(unexpected_cfgs, reason = "an older manifest lacks the feature `software`")])
    });
    let tests = set.has_tests.then(|| {
        quote!(
            #[cfg(any(test, doctest))]
            #any_manifest
            mod tests;
        )
    });
    let constants = set.choices.iter().map(|choice| {
        let (name, value) = (ident(&choice.name), names::number(choice.value.into()));
        let summary = if choice.summary.trim().is_empty() {
            choice.value.to_string()
        } else {
            markdown_line(&choice.summary)
        };
        let doc = rustdoc(&summary);
        let any_case = choice
            .name
            .contains(char::is_lowercase)
            .then(|| quote!(#[allow(non_upper_case_globals)]));
        quote!(#doc #any_case pub const #name: i32 = #value;)
    });
    let semantics = set.has_semantics.then(|| {
        quote!(
            mod semantics;
        )
    });
    let type_sets = set.type_sets.iter().map(|it| &it.name);
    let types = type_sets.chain(&set.half_floats).map(|it| ident(it));
    let bitcode = set.shim_library().map(|_| {
        quote!(
            mod bitcode;
        )
    });
    let imm = has_own_bounds(set).then(|| {
        quote!(
            pub mod imm;
        )
    });
    quote! {
        #bitcode
        #imm
        #any_manifest
        pub mod requires;
        #(#any_manifest #modules)*
        #any_manifest
        mod root;
        #semantics
        pub(crate) mod support;
        #tables
        #tests

        #[allow(unused_imports, reason = "the root may be empty")]
        pub use self::root::*;
        #(pub use self::support::#types;)*

        #(#constants)*
    }
}

/// The module's index, and its items other than functions.
fn module_files(set: &InstructionSet, module: &Module) -> Result<Vec<File>> {
    let path = |name| format!("{DIRECTORY}/{}/{name}.rs", directory(module));
    let mut index = File::rust(path("mod"), module_index(module)?)?;
    // Rustdoc 1.95 drops the aliases of what it inlines from a private module, but keeps a re-export's.
    for topic in &module.topics {
        for intrinsic in (topic.intrinsics.iter()).filter(|it| module.has_function(it)) {
            if let Some(mut aliases) = function::alias_attribute(intrinsic) {
                aliases.extend(
                    intrinsic
                        .has_attribute("deprecated")
                        .then_some("\n#[allow(deprecated)]"),
                );
                let (file, name) = (escaped(&topic.name), escaped(&intrinsic.name));
                let parts = [
                    "\n#[cfg(doc)]\n",
                    &aliases,
                    "\npub use self::",
                    &file,
                    "::",
                    &name,
                    ";\n",
                ];
                index.text.extend(parts);
            }
        }
    }
    let mut files = vec![index];
    if module.has_items() {
        let (imports, items) = (imports(set, module)?, items::items(module)?);
        files.push(File::rust(path("items"), quote!(#imports #items))?);
    }
    Ok(files)
}

fn module_index(module: &Module) -> Result<TokenStream> {
    let doc = if module.is_root {
        String::new()
    } else {
        docs::module(module)
    };
    let doc = doc.lines().map(|line| {
        if line.is_empty() {
            String::new()
        } else {
            format!(" {line}")
        }
    });
    let items = module.has_items().then(|| ident("items"));
    let files: Vec<_> = module
        .topics
        .iter()
        .map(|topic| ident(&topic.name))
        .chain(items)
        .collect();
    let exports = module
        .exports
        .iter()
        .map(|export| tokens(export))
        .collect::<Result<Vec<_>>>()?;
    Ok(quote! {
        #(#![doc = #doc])*
        #![allow(non_snake_case, non_camel_case_types, clippy::too_many_arguments, clippy::module_inception, clippy::disallowed_names, clippy::just_underscores_and_digits, reason = "names and signatures are the instruction set's")]
        #![allow(unused_imports, unused_unsafe, unused_variables, unused_assignments, unused_parens, unused_braces, reason = "what is used depends on the back end")]
        #![allow(improper_ctypes, clashing_extern_declarations, reason = "LLVM's intrinsics are not C functions")]
        #![allow(clippy::undocumented_unsafe_blocks, reason = "each block is one lowering: it is sound under its function's `# Safety`, or always if there is none")]
        #![allow(clippy::pointers_in_nomem_asm_block, reason = "the definitions state each instruction's effects")]
        #![allow(clippy::extra_unused_lifetimes, reason = "`for<'a>` moves a requirement's check to the call")]
        #![allow(clippy::let_and_return, clippy::multiple_bound_locations, clippy::needless_late_init, clippy::unit_arg, clippy::unnecessary_cast, clippy::useless_transmute, reason = "one pattern serves every type")]

        #(mod #files;)*
        #(pub use self::#files::*;)*
        #(pub use #exports;)*
    })
}

/// The names that the definitions bring into `module`.
fn defined_imports(set: &InstructionSet, module: &Module) -> Result<TokenStream> {
    let stand_ins = Vec::from_iter(module.intrinsics().filter_map(|it| module.stand_in(it)));
    let mut trees: Vec<&String> = Vec::new();
    for tree in [set.root(), module]
        .into_iter()
        .flat_map(|it| it.imports.iter().chain(&it.exports))
    {
        if !trees.contains(&tree) && !stand_ins.contains(&tree) {
            trees.push(tree);
        }
    }
    let trees = trees
        .into_iter()
        .map(|tree| tokens(tree))
        .collect::<Result<Vec<_>>>()?;
    Ok(quote!(#(use #trees;)*))
}

/// `{self}` takes the module alone, and leaves its name free for a function.
fn imports(set: &InstructionSet, module: &Module) -> Result<TokenStream> {
    let defined = defined_imports(set, module)?;
    let half_floats = set.half_floats.iter().map(|it| ident(it));
    let models = set.has_semantics.then(|| quote!(semantics::{self},));
    let bitcode = set.shim_library().map(|_| quote!(bitcode::{self},));
    let imm = has_own_bounds(set).then(|| quote!(imm::{self},));
    Ok(quote! {
        use super::super::{#bitcode #imm requires::{self}, #models support::{self #(, #half_floats)*}};
        #defined
    })
}

/// The topic's functions, and their tests.
fn topic_files(
    set: &InstructionSet,
    support: &Support,
    module: &Module,
    topic: &Topic,
    imports: &str,
) -> Result<Vec<File>> {
    let path = format!("{}/{}.rs", directory(module), topic.name);
    let type_sets = topic::type_sets(set, module, topic);
    let (imports, names) = (tokens(imports)?, type_sets.iter().map(|it| ident(it)));
    let sets = (!type_sets.is_empty()).then(|| quote!(use super::super::support::{#(#names),*};));
    let mut file = File::rust(format!("{DIRECTORY}/{path}"), quote!(#sets #imports))?;
    file.text = topic::text(set, support, module, topic, &type_sets, file.text)?;
    let mut files = vec![file];
    if set.has_tests {
        let mut tests = File::rust(format!("{DIRECTORY}/tests/{path}"), quote!())?;
        tests.text += &tests::topic(module, topic)?.join("\n");
        files.push(tests);
    }
    Ok(files)
}
