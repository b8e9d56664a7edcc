//! One intrinsic: its documentation, its public function, and the private ones that this calls.

use std::collections::BTreeSet;

use super::body::Body;
use super::layout::{self, INDENT, WIDTH};
use super::names::Names;
use super::topic::TopicFile;
use super::{imm, signature};
use crate::emit::{Result, docs};
use crate::keywords::escaped;
use crate::model::{self, Intrinsic, PointerKind, Shape};
use crate::text::doc_comment;

pub(super) fn function<'a>(names: &Names<'a>, file: &mut TopicFile<'a>) -> Result<String> {
    let intrinsic = names.intrinsic;
    let (selection, helpers) = Body::write(names, file);
    let body = layout::lines(imm::assertions(names).chain([selection]));
    let mut predicates = signature::bounds(names);
    let requirements = intrinsic.rust_requirements();
    predicates
        .extend(requirements.map(|it| format!("for<'a> requires::Build: requires::{}", it.name)));
    let unsafety = if intrinsic.safety.is_some() {
        "unsafe "
    } else {
        ""
    };
    let head = format!("pub {unsafety}fn {}", escaped(&intrinsic.name));

    let mut text = doc_comment(&docs::for_rustdoc(names.module, intrinsic)?);
    text += &layout::lines(attributes(intrinsic));
    text.extend([
        "\n",
        &signature::function(names, &head, &predicates, &body),
        "\n",
    ]);
    for helper in helpers {
        text.extend(["\n", &helper, "\n"]);
    }
    Ok(text)
}

pub(super) fn inline_attribute(intrinsic: &Intrinsic) -> &'static str {
    // Rust refuses `inline(always)` there.
    if intrinsic.has_attribute("target_feature") {
        "#[inline]"
    } else {
        "#[inline(always)]"
    }
}

fn attributes(intrinsic: &Intrinsic) -> impl Iterator<Item = String> {
    let has = |name| intrinsic.has_attribute(name);
    let signature = &intrinsic.signature;
    let mut shapes = signature.values().map(|(_, ty)| ty.shape.rust);
    let changes_operand = shapes.any(|it| it == Shape::Pointer(PointerKind::Exclusive));
    let only_returns = intrinsic.is_pure && !signature.result.is_void() && !changes_operand;
    let implied = [
        (inline_attribute(intrinsic), !has("inline")),
        ("#[must_use]", only_returns && !has("must_use")),
        // The lint may arise in a private function.
        ("#[allow(unfulfilled_lint_expectations)]", has("expect")),
        // Clippy wants a `# Safety` for a safe function too, if it enables a feature.
        (
            "#[allow(clippy::missing_safety_doc)]",
            has("target_feature") && intrinsic.safety.is_none(),
        ),
    ];
    let implied = implied.into_iter().filter(|&(_, holds)| holds);
    let stated = intrinsic
        .attributes
        .iter()
        .map(|it| format!("#[{}]", it.text));
    (alias_attribute(intrinsic).into_iter())
        .chain(implied.map(|(text, _)| text.to_owned()))
        .chain(stated)
}

/// The other names by which rustdoc's search finds the function, if it has any.
pub(super) fn alias_attribute(intrinsic: &Intrinsic) -> Option<String> {
    let quoted = aliases(intrinsic)
        .into_iter()
        .map(|alias| format!("{alias:?}"));
    let lines = layout::fill(quoted, WIDTH - INDENT.len());
    (!lines.is_empty()).then(|| layout::list("#[doc(alias(", &lines, "))]", WIDTH))
}

pub(in crate::emit) fn aliases(intrinsic: &Intrinsic) -> BTreeSet<&str> {
    let lowerings = &intrinsic.lowerings;
    let rust_callees = lowerings
        .rust
        .iter()
        .filter_map(|lowering| match &lowering.body {
            model::Body::Call(call) if call.is_llvm => Some(call),
            _ => None,
        });
    let c_callees = lowerings
        .c
        .iter()
        .filter_map(|lowering| match &lowering.body {
            model::Body::Call(call) => Some(call),
            _ => None,
        });
    let callees = rust_callees.chain(c_callees).map(|call| &call.callee.text);
    let all = intrinsic
        .macros
        .iter()
        .map(|it| &it.name)
        .chain(callees)
        .chain(&intrinsic.aliases);
    // Rustdoc refuses these characters, and its search could not find them.
    let is_searchable = |alias: &str| {
        !alias.is_empty()
            && !alias.contains(|c: char| "\"'$".contains(c) || (c.is_whitespace() && c != ' '))
    };
    all.map(|alias| alias.trim())
        .filter(|&alias| alias != intrinsic.name && is_searchable(alias))
        .collect()
}
