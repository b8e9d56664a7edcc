//! The models in the header, and the calls of them.

mod code;
mod loops;

use std::collections::BTreeSet;

use askama::Template;

pub(super) use self::code::Types;
use self::code::{suffix, type_name};
use crate::emit::Result;
use crate::model::{Body, InstructionSet, Intrinsic, Layout, Semantics, Type};
use crate::semantics::machine;
use crate::text::c_string;

#[derive(Template)]
#[template(path = "semantics/prologue.h")]
struct Prologue {
    /// The macro that says whether the header has the models, and its condition.
    guard: (String, String),
    /// If any asserts, the macro that does so, and the one that turns it on.
    assertion: Option<(String, String)>,
    uses_floats: bool,
    /// The models' name for `from_address`, and the function that it stands for.
    addresses: Option<(String, String)>,
    /// Each with its bytes.
    vectors: Vec<(String, u32)>,
    /// Each with the types of its parts.
    tuples: Vec<(String, Vec<String>)>,
    shared: Vec<String>,
}

/// What the models need, where `types` are those that they name.
pub(super) fn prologue(set: &InstructionSet, mut types: Types) -> Result<String> {
    let (prefix, functions) = (shared_prefix(set), set.shared_functions());
    let shared = functions
        .iter()
        .map(|it| code::function(&format!("{prefix}{}", it.name), it, &prefix, &mut types));
    let conditions = set.intrinsics().flat_map(|it| it.lowerings.c.first());
    let conditions = conditions.filter(|it| matches!(it.body, Body::Semantics));
    let conditions = BTreeSet::from_iter(conditions.map(|it| &it.condition.text));
    let condition = String::from_iter(conditions.iter().map(|it| format!(" || {it}")));
    let assertion = format!("{}ASSERT", prefix.to_uppercase());
    let switch = format!("INTRINSICS_{}_CHECKS", set.name().to_uppercase());
    let mut prologue = Prologue {
        guard: (
            guard(set),
            format!("defined INTRINSICS_GEN_1_ALL_MODELS{condition}"),
        ),
        assertion: set
            .models()
            .any(|it| it.work().asserts)
            .then_some((assertion, switch)),
        uses_floats: set.models().any(|it| it.uses_floats),
        addresses: (set.addresses.as_ref())
            .map(|it| (format!("{prefix}_from_address"), it.c.clone())),
        shared: shared.collect(),
        vectors: Vec::new(),
        tuples: Vec::new(),
    };
    if prologue.uses_floats {
        types.insert(machine::Type::Vector { bytes: 16 });
    }
    for ty in types.iter().filter(|it| !it.is_nothing()) {
        match ty {
            &machine::Type::Vector { bytes } => prologue.vectors.push((suffix(ty), bytes)),
            machine::Type::Tuple(parts) => prologue
                .tuples
                .push((suffix(ty), parts.iter().map(type_name).collect())),
            _ => {}
        }
    }
    Ok(prologue.render()?.trim_end().to_owned())
}

/// A build that runs no model does not spend time on them.
pub(super) fn guard(set: &InstructionSet) -> String {
    format!("INTRINSICS_{}_HAS_MODELS", set.name().to_uppercase())
}

fn shared_prefix(set: &InstructionSet) -> String {
    format!("intrinsics_{}_shared_", set.name())
}

pub(super) fn model_name(macro_name: &str) -> String {
    format!("{macro_name}_by_semantics")
}

/// The inline function behind the macro.
pub(super) fn model(
    set: &InstructionSet,
    semantics: &Semantics,
    macro_name: &str,
    types: &mut Types,
) -> String {
    let functions = bare_model(set, semantics, &model_name(macro_name), types);
    format!("#ifdef {}\n{functions}\n#endif", guard(set))
}

/// The functions of `semantics` under the name `name`.
pub(super) fn bare_model(
    set: &InstructionSet,
    semantics: &Semantics,
    name: &str,
    types: &mut Types,
) -> String {
    let (variants, prefix) = (semantics.variants.iter(), shared_prefix(set));
    let functions =
        Vec::from_iter(variants.map(|it| code::function(name, &it.function, &prefix, types)));
    match &functions[..] {
        [narrow, wide] => format!("#if UINTPTR_MAX == UINT32_MAX\n{narrow}\n#else\n{wide}\n#endif"),
        _ => functions.concat(),
    }
}

/// Runs the model on `arguments`, which have the operands' C types, and of which a vector is a variable.
/// It has the result's C type.
pub(crate) fn call(intrinsic: &Intrinsic, macro_name: &str, arguments: &[String]) -> String {
    let (signature, Some(semantics)) = (&intrinsic.signature, &intrinsic.semantics) else {
        return String::new();
    };
    let operands = signature
        .operands
        .iter()
        .zip(&semantics.operands)
        .zip(arguments);
    let arguments = operands.map(|((operand, layout), argument)| {
        match (layout, bits_type(layout), operand.ty()) {
            (Layout::Pointer(_), ..) => format!("(ig1_pointer)({argument})"),
            (Layout::Vector { .. }, Some(bits), _) => format!("IG1_BYTES({bits}, {argument})"),
            (_, Some(bits), Some(ty)) => {
                format!("IG1_PUN({bits}, {}, {argument})", ty.spelling.c.text)
            }
            _ => argument.clone(),
        }
    });
    let site = (semantics.work().asserts).then(|| format!("IG1_SITE({})", c_string(macro_name)));
    let call = format!(
        "{}({})",
        model_name(macro_name),
        Vec::from_iter(site.into_iter().chain(arguments)).join(", ")
    );
    let Layout::Tuple(members) = &semantics.result else {
        return result(&call, &semantics.result, &signature.result);
    };
    let parts = members.iter().zip(signature.result.parts()).enumerate();
    let parts =
        parts.map(|(index, ((_, layout), ty))| result(&format!("__model._{index}"), layout, ty));
    format!(
        "__extension__({{ INTRINSICS_GEN_1_AUTO __model = {call}; {} __tuple = {{{}}}; __tuple; }})",
        signature.result.spelling.c.text,
        Vec::from_iter(parts).join(", ")
    )
}

fn result(value: &str, layout: &Layout, ty: &Type) -> String {
    let spelling = &ty.spelling.c.text;
    match bits_type(layout) {
        _ if *layout == Layout::Void => value.to_owned(),
        Some(bits) => format!("IG1_PUN({spelling}, {bits}, {value})"),
        None => format!("({spelling}){value}"),
    }
}

/// The model's type for what C would not convert bit for bit.
pub(super) fn bits_type(layout: &Layout) -> Option<String> {
    Some(type_name(&match *layout {
        Layout::Float(format) => machine::Type::Integer(format.encoding()),
        Layout::Integer(ty) if ty.bits == 128 => machine::Type::Integer(ty),
        Layout::Vector { bits } => machine::Type::Vector { bytes: bits / 8 },
        _ => return None,
    }))
}
