//! The private `semantics` module, which has the models, and the calls of them.

mod code;

use quote::quote;
use rayon::prelude::*;

use super::{DIRECTORY, directory};
use crate::File;
use crate::emit::Result;
use crate::keywords::{escaped, ident};
use crate::model::{InstructionSet, Intrinsic, Layout, Module, Semantics, Topic, Type};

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
                    use super::super::super::support::float;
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
            let items = quote!(use super::super::{Vector, support}; #float #(#models)*);
            Ok(File::rust(
                path(&format!("{}/{}", directory(module), topic.name)),
                items,
            )?)
        });
    let mut files = files.collect::<Result<Vec<_>>>()?;

    let float = uses_floats.then(|| {
        quote!(
            use super::super::support::float;
        )
    });
    let shared = set.shared_functions();
    let shared = shared.iter().map(|it| code::function(it, &quote!(self)));
    let support = quote! {
        #![doc = " The functions that the definitions share."]
        use super::Vector;
        #float
        #(#shared)*
    };
    let support = File::rust(path("support"), support)?;

    let modules = set
        .modules
        .iter()
        .filter(|it| modelled(it).next().is_some())
        .map(|module| {
            let topics = Vec::from_iter(modelled(module).map(|it| ident(&it.name)));
            let name = ident(directory(module));
            quote!(pub mod #name { #(mod #topics;)* #(pub use self::#topics::*;)* })
        });
    let index = quote! {
        #![doc = " What the intrinsics compute. A float is its encoding here, and a vector its bytes."]
        #![allow(dead_code, non_snake_case, unused, reason = "what is used depends on the build and the text")]
        #![allow(clippy::all, reason = "the arithmetic is as the definitions have it")]
        #![allow(arithmetic_overflow, unconditional_panic, reason = "only a branch that never runs can have them")]
        #![allow(clippy::undocumented_unsafe_blocks, reason = "each is an access that its intrinsic's `# Safety` allows")]

        mod support;
        pub(crate) use super::support::vector::Vector;
        #(#modules)*
    };
    files.extend([support, File::rust(path("mod"), index)?]);
    Ok(files)
}

/// Whether a call of the model needs `unsafe`.
pub(super) fn is_unsafe(semantics: &Semantics) -> bool {
    let has_vector = |layout: &Layout| layout.parts().any(|it| matches!(it, Layout::Vector { .. }));
    semantics.work().touches_memory()
        || semantics
            .operands
            .iter()
            .chain([&semantics.result])
            .any(has_vector)
}

/// The inside of a block that runs the model on `arguments`, which have the operands' types.
pub(super) fn call(
    module: &Module,
    intrinsic: &Intrinsic,
    arguments: impl Iterator<Item = String>,
) -> String {
    let (signature, Some(semantics)) = (&intrinsic.signature, &intrinsic.semantics) else {
        return String::new();
    };
    let operands = signature
        .operands
        .iter()
        .zip(&semantics.operands)
        .zip(arguments);
    let arguments = operands.map(|((operand, layout), name)| match (layout, operand.ty()) {
        (_, Some(ty)) if needs_cast(layout, ty) => format!("{name} as _"),
        (Layout::Float(_), _) => format!("{name}.to_bits()"),
        (Layout::Vector { bits }, Some(ty)) => format!(
            "core::mem::transmute::<{}, semantics::Vector<{}>>({name})",
            ty.spelling.rust.text,
            bits / 8
        ),
        (Layout::Pointer(it), _) => match (it.is_reference, it.is_writable) {
            (true, true) => format!("core::ptr::from_mut({name}).cast()"),
            (true, false) => format!("core::ptr::from_ref({name}).cast_mut().cast()"),
            (false, true) => format!("{name}.cast()"),
            (false, false) => format!("{name}.cast_mut().cast()"),
        },
        _ => name,
    });
    let (module, name) = (escaped(directory(module)), escaped(&intrinsic.name));
    let call = format!(
        "semantics::{module}::{name}({})",
        Vec::from_iter(arguments).join(", ")
    );
    let Layout::Tuple(members) = &semantics.result else {
        return result(call, &semantics.result, &signature.result);
    };
    let parts = members.iter().zip(signature.result.parts()).enumerate();
    let parts =
        parts.map(|(index, ((_, layout), ty))| result(format!("parts.{index}"), layout, ty));
    format!("let parts = {call}; ({})", Vec::from_iter(parts).join(", "))
}

/// Whether it is an integer that the model has under another name.
fn needs_cast(layout: &Layout, ty: &Type) -> bool {
    match layout {
        Layout::Integer(own) => own.to_string() != ty.spelling.rust.text,
        Layout::Word { .. } => true,
        _ => false,
    }
}

fn result(value: String, layout: &Layout, ty: &Type) -> String {
    let spelling = &ty.spelling.rust.text;
    match layout {
        Layout::Float(_) => format!("{spelling}::from_bits({value})"),
        Layout::Vector { bits } => {
            format!(
                "core::mem::transmute::<semantics::Vector<{}>, {spelling}>({value})",
                bits / 8
            )
        }
        Layout::Pointer(_) => format!("{value}.cast()"),
        _ if needs_cast(layout, ty) => format!("{value} as {spelling}"),
        _ => value,
    }
}
