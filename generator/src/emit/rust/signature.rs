//! The heads of a public function and of the private ones that hold its lowerings.

use super::imm;
use super::layout::{self, WIDTH};
use super::names::Names;
use crate::model::{Operand, Snippet, Type};
use crate::rust_text::has_word;

/// `head` is all that goes before the generics, such as `pub fn add`.
pub(super) fn function(names: &Names, head: &str, predicates: &[String], body: &str) -> String {
    let generics = Vec::from_iter(generics(names).map(|(name, bound)| match bound {
        Bound::Constant(ty) => format!("const {name}: {ty}"),
        Bound::Trait(bound) => format!("{name}: {bound}"),
    }));
    let parameters =
        values(names).map(|(it, ty)| format!("{}: {}", names.operand(it), names.ty(ty)));
    let result = &names.intrinsic.signature.result;
    let close = if result.is_void() {
        ")".to_owned()
    } else {
        format!(") -> {}", names.ty(result))
    };
    let open = if generics.is_empty() {
        format!("{head}(")
    } else {
        layout::list(&format!("{head}<"), &generics, ">(", WIDTH)
    };
    let mut text = layout::list(&open, &Vec::from_iter(parameters), &close, WIDTH - 2);
    if predicates.is_empty() {
        return layout::block(&text, body, 0);
    }
    text.extend(["\nwhere\n", &layout::indent(&predicates.join(",\n")), ",\n"]);
    text + &layout::block("", body, 0)
}

/// The run-time operands, with those that cannot be converted last.
pub(super) fn values<'a>(
    names: &Names<'a>,
) -> impl Iterator<Item = (&'a Operand, &'a Type)> + use<'a> {
    let mut values = Vec::from_iter(names.intrinsic.signature.values());
    values.sort_by_cached_key(|(_, ty)| is_kept(names, ty));
    values.into_iter()
}

/// A lowering for one list of types gets its operands converted, but an `impl Trait` has no type to convert to.
pub(super) fn is_kept(names: &Names, ty: &Type) -> bool {
    !names.only.is_empty() && has_word(&names.ty(ty), "impl")
}

/// `::<A, B>`, or nothing.
pub(super) fn generic_arguments(names: &Names) -> String {
    let arguments = Vec::from_iter(generics(names).map(|(name, _)| name));
    if arguments.is_empty() {
        return String::new();
    }
    format!("::<{}>", arguments.join(", "))
}

enum Bound {
    Constant(&'static str),
    Trait(String),
}

fn generics(names: &Names) -> impl Iterator<Item = (String, Bound)> {
    let signature = &names.intrinsic.signature;
    let constants = signature.immediates();
    let mut generics = Vec::from_iter(constants.map(|(operand, it)| {
        (
            names.operand(operand),
            Bound::Constant(it.values.rust_type()),
        )
    }));
    if let Some(name) = (names.module.immediates_trait.as_ref()).filter(|_| !generics.is_empty()) {
        let bound = Bound::Trait(format!("super::{name}"));
        generics = vec![(names.immediates_parameter(), bound)];
    }
    let open = signature
        .parameters
        .iter()
        .filter(|_| names.only.is_empty());
    (generics.into_iter()).chain(open.map(|it| (it.name.clone(), Bound::Trait(names.set(&it.set)))))
}

/// The bounds on the immediates and the types. Those on types that are settled are left out.
pub(super) fn bounds(names: &Names) -> Vec<String> {
    let parameters = &names.intrinsic.signature.parameters;
    let is_open = |bound: &Snippet| {
        let has = |name| bound.mentions(name) || has_word(&bound.text, name);
        names.only.is_empty() || !parameters.iter().any(|it| has(&it.name))
    };
    let stated = names
        .intrinsic
        .bounds
        .iter()
        .map(Snippet::new)
        .filter(is_open);
    let mut bounds = imm::predicates(names);
    bounds.extend(stated.map(|bound| names.snippet(&bound)));
    bounds
}
