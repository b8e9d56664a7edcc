//! The hand-written modules that a crate gets under `support`, when its definitions need them.

use askama::Template;
use proc_macro2::TokenStream;
use quote::quote;

use crate::File;
use crate::emit::Result;
use crate::file::MARK;
use crate::keywords::ident;
use crate::model::InstructionSet;

struct Runtime {
    name: &'static str,
    text: fn() -> askama::Result<String>,
    is_needed: fn(&InstructionSet) -> bool,
}

/// Askama also finds the file in a checkout without symlinks, which `include_str!` would not.
macro_rules! text {
    ($path:literal) => {{
        #[derive(Template)]
        #[template(path = $path, escape = "none")]
        struct Text;
        || Text.render()
    }};
}

const RUNTIMES: &[Runtime] = &[
    Runtime {
        name: "float",
        text: text!("semantics/float.rs"),
        is_needed: InstructionSet::has_floats,
    },
    Runtime {
        name: "float_lanes",
        text: text!("semantics/float_lanes.rs"),
        is_needed: |set| set.models().any(|it| it.uses_floats),
    },
    Runtime {
        name: "half",
        text: text!("semantics/half.rs"),
        is_needed: |set| !set.half_floats.is_empty(),
    },
    Runtime {
        name: "vector",
        text: text!("semantics/vector.rs"),
        is_needed: |set| set.has_semantics,
    },
];

fn needed(set: &InstructionSet) -> impl Iterator<Item = &Runtime> {
    RUNTIMES.iter().filter(|it| (it.is_needed)(set))
}

/// What `support.rs` says of them.
pub(super) fn declarations(set: &InstructionSet) -> TokenStream {
    let modules = needed(set).map(|it| ident(it.name));
    let half_floats = set.half_floats.iter().map(|it| ident(it));
    quote! {
        #(
            #[allow(dead_code, reason = "a crate uses only a part")]
            pub(crate) mod #modules;
        )*
        #(pub use self::half::#half_floats;)*
    }
}

pub(super) fn files(set: &InstructionSet, directory: &str) -> Result<Vec<File>> {
    let file = |it: &Runtime| {
        let text = format!("// {MARK}\n\n{}\n", (it.text)()?);
        Ok(File::new(format!("{directory}/{}.rs", it.name), text))
    };
    needed(set).map(file).collect()
}
