//! Functions as text in the language of `intrinsics.td`.

use std::collections::BTreeSet;

use askama::Template;
use rustc_hash::FxHashMap;

use super::Outcome;
use super::declaration::{Bounds, Effects};
use super::function::{Function, Operand, is_bool};
use super::immediate::Values;
use super::overlay::Target;
use super::types::Spelling;

/// So many functions whose names start with one word get a topic of their own.
const LEAST_TOPIC: usize = 32;

#[derive(Template)]
#[template(path = "import.td")]
struct File<'a> {
    outcome: &'a Outcome<'a>,
    name: String,
    summary: String,
    c_prefix: String,
    rust_if: String,
    c_if: String,
    crate_attributes: String,
    has_target: bool,
    has_vectors: bool,
    /// The numbers of results that come back packed.
    packed_sizes: BTreeSet<usize>,
    intrinsics: Vec<Definition>,
}

struct Definition {
    /// The arguments of `Intrinsic`.
    head: String,
    fields: Vec<(&'static str, String)>,
}

pub(super) fn definitions(prefix: &str, target: &Target<'_>, outcome: &Outcome<'_>) -> String {
    let functions = &outcome.functions;
    let (name, summary) = match prefix {
        "" => ("llvm", "LLVM's target-independent intrinsics.".to_owned()),
        _ => (prefix, format!("LLVM's `{prefix}` intrinsics.")),
    };
    let has_vectors = functions
        .iter()
        .flat_map(Function::spellings)
        .any(|it| matches!(it, Spelling::Vector(..)));
    // All that a later overlay may come to need, since the crate's `lib.rs` is written only once.
    let mut features = vec!["f16", "f128", "repr_simd", "simd_ffi"];
    features.extend(&target.rust_features);
    let mut topics = FxHashMap::default();
    for function in functions {
        *topics.entry(first_word(function)).or_insert(0) += 1;
    }
    topics.retain(|word: &String, count| *count >= LEAST_TOPIC && !word.is_empty());

    let file = File {
        outcome,
        name: quoted(name),
        summary: quoted(&summary),
        c_prefix: quoted(&format!("{name}_")),
        rust_if: quoted(target.rust_if),
        c_if: quoted(&match target.c_if {
            "" => "defined(__clang__)".to_owned(),
            own => format!("defined(__clang__) && ({own})"),
        }),
        crate_attributes: list([
            quoted(&format!("feature({})", features.join(", "))),
            quoted("allow(unused_features, clippy::type_complexity)"),
        ]),
        has_target: !target.rust_if.is_empty(),
        has_vectors,
        packed_sizes: functions
            .iter()
            .filter(|it| it.packs_results())
            .map(|it| it.results.len())
            .collect(),
        intrinsics: functions
            .iter()
            .map(|function| {
                definition(
                    function,
                    target,
                    Some(first_word(function)).filter(|word| topics.contains_key(word)),
                )
            })
            .collect(),
    };
    format!("{}\n", file.to_string().trim_end())
}

fn first_word(function: &Function<'_>) -> String {
    function
        .name
        .split('_')
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase()
}

fn definition(function: &Function<'_>, target: &Target<'_>, topic: Option<String>) -> Definition {
    let result = match &function.results[..] {
        [] => "void".to_owned(),
        [only] => ty(only, false),
        several => format!(
            "Tuple<{}>",
            list(several.iter().map(|result| ty(result, false)))
        ),
    };
    let operands: Vec<_> = function
        .operands
        .iter()
        .map(|it| format!(" {}:${}", kind(it), it.name))
        .collect();
    let summary = function.summary.map_or_else(
        || format!("LLVM's `{}`.", function.llvm_name),
        str::to_owned,
    );

    let builtin = function.builtin.map(quoted);
    let c_call = builtin
        .iter()
        .filter(|_| function.is_in_header)
        .map(|name| format!("Call<Clang, {name}>"));
    let requirement =
        |arguments: &[&str; 4]| format!("Requirement<{}>", arguments.map(quoted).join(", "));
    let mut fields = vec![("name", quoted(&function.name))];
    fields.extend(topic.map(|topic| ("topic", quoted(&topic))));
    fields.extend([
        ("effects", effects(function.effects)),
        ("safety", quoted(&safety(function))),
        (
            "requires",
            list(function.requirements.iter().map(requirement)),
        ),
        ("attributes", list(target_feature(function, target))),
        (
            "lowerings",
            list([llvm_call(function)].into_iter().chain(c_call)),
        ),
        ("aliases", list(builtin.filter(|_| !function.is_in_header))),
        ("facts", list(facts(function))),
    ]);
    fields.retain(|(_, value)| value != "[]");
    Definition {
        head: format!(
            "{result}, (ins{}), {}",
            operands.join(","),
            quoted(&summary)
        ),
        fields,
    }
}

fn ty(spelling: &Spelling<'_>, is_read_only: bool) -> String {
    match spelling {
        Spelling::Scalar(name) => name.clone(),
        Spelling::Vector(element, lanes, bytes) => format!("Vector<{element}, {lanes}, {bytes}>"),
        Spelling::Pointer if is_read_only => "ConstPointer<c_void>".to_owned(),
        Spelling::Pointer => "Pointer<c_void>".to_owned(),
        Spelling::Supplied(rust) => format!("RustOnly<{}>", quoted(rust)),
    }
}

fn kind(operand: &Operand<'_>) -> String {
    match &operand.immediate {
        None => ty(&operand.spelling, operand.is_read_only),
        Some(Values::Flag) => "Flag<>".to_owned(),
        Some(Values::Range { bounds, step: 1 }) => format!("Range<{}, {}>", bounds.min, bounds.max),
        Some(Values::Range { bounds, step }) => {
            format!("Range<{}, {}, {step}>", bounds.min, bounds.max)
        }
        Some(Values::Choices { name, choices }) => {
            let choices = choices.iter().map(|it| {
                format!(
                    "Choice<{}, {}, {}>",
                    quoted(it.name),
                    it.value,
                    quoted(it.summary)
                )
            });
            format!("Enumeration<{}, {}>", quoted(name), list(choices))
        }
    }
}

fn llvm_call(function: &Function<'_>) -> String {
    let mut parts = vec![quoted(&function.llvm_name)];
    let operands = &function.operands;
    if operands.iter().any(|operand| conversion(operand).is_some()) {
        let argument = |operand: &Operand| match conversion(operand) {
            Some(conversion) => format!(
                "Argument<\"${} {conversion}\", {}>",
                operand.name,
                quoted(&operand.spelling.rust())
            ),
            None => format!("Argument<\"${}\">", operand.name),
        };
        parts.push(format!(
            "arguments_ = {}",
            list(operands.iter().map(argument))
        ));
    }
    if function.packs_results() {
        let types: Vec<_> = function.results.iter().map(Spelling::rust).collect();
        let fields: Vec<_> = (0..types.len())
            .map(|index| format!("$result.{index}"))
            .collect();
        parts.push(format!(
            "returns_ = {}",
            quoted(&format!("Packed{}<{}>", types.len(), types.join(", ")))
        ));
        parts.push(format!("result_ = \"({})\"", fields.join(", ")));
    }
    format!("LlvmCall<{}>", parts.join(", "))
}

/// How an immediate gets LLVM's type, where the back end's cast to `i32` does not do it.
fn conversion(operand: &Operand<'_>) -> Option<String> {
    match (
        operand.immediate.as_ref()?,
        operand.spelling.rust().as_str(),
    ) {
        (Values::Flag, _) | (_, "i32") => None,
        _ if is_bool(&operand.spelling) => Some("!= 0".to_owned()),
        (_, ty) => Some(format!("as {ty}")),
    }
}

fn effects(effects: Effects) -> String {
    let name = match (effects.reads, effects.writes, effects.has_side_effects) {
        _ if effects.is_convergent => "Convergent",
        (false, false, false) => "Pure",
        (true, false, false) => "ReadsMemory",
        (false, false, true) => "Volatile",
        (true, false, true) => "Effects<1, 0, 1>",
        (false, true, _) => "Effects<0, 1, 1>",
        (true, true, _) => "WritesMemory",
    };
    name.to_owned()
}

/// The attribute is an error on any other architecture, such as the host's.
fn target_feature(function: &Function<'_>, target: &Target<'_>) -> Option<String> {
    let attribute = format!(
        "target_feature(enable = \"{}\")",
        function.target_features.join(",")
    );
    match target.rust_if {
        _ if function.target_features.is_empty() => None,
        "" => Some(quoted(&attribute)),
        condition => Some(quoted(&format!("cfg_attr({condition}, {attribute})"))),
    }
}

fn safety(function: &Function<'_>) -> String {
    let mut text =
        "The processor must support it, and the operands must be as LLVM requires.".to_owned();
    let Effects {
        reads,
        writes,
        is_convergent,
        ..
    } = function.effects;
    if (reads || writes)
        && function
            .operands
            .iter()
            .any(|operand| operand.spelling == Spelling::Pointer)
    {
        text += " Each pointer must be valid for what is done through it.";
    }
    if is_convergent {
        text += " The lanes that take part must all make the call together.";
    }
    for operand in function
        .operands
        .iter()
        .filter(|operand| operand.immediate.is_none())
    {
        text.extend(
            operand
                .range
                .map(|range| format!(" `{}` must be {}.", operand.name, describe(range))),
        );
    }
    text
}

fn facts(function: &Function<'_>) -> Vec<String> {
    let code = |text: String| format!("`{text}`");
    let (own, build) = (&function.target_features, &function.build_features);
    let facts = [
        ("Result", function.result_range.map(describe)),
        (
            "Returns",
            (!function.effects.returns).then(|| "never".to_owned()),
        ),
        (
            "Target features",
            (!own.is_empty()).then(|| code(own.join(","))),
        ),
        (
            "Build with",
            (!build.is_empty()).then(|| code(format!("-Ctarget-feature=+{}", build.join(",+")))),
        ),
    ];
    let fact = |(title, text): (&str, Option<String>)| {
        Some(format!("Fact<\"{title}\", {}>", quoted(&text?)))
    };
    facts.into_iter().filter_map(fact).collect()
}

fn describe(Bounds { min, max }: Bounds) -> String {
    match min.cmp(&max) {
        std::cmp::Ordering::Less => format!("{min} to {max}"),
        std::cmp::Ordering::Equal => min.to_string(),
        std::cmp::Ordering::Greater => format!("at least {min} or at most {max}"),
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// A TableGen string. It has no escape for a carriage return, so every line ends with `\n`.
pub(super) fn quoted(text: &str) -> String {
    let text = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\t', "\\t");
    format!(
        "\"{}\"",
        text.replace("\r\n", "\\n").replace(['\r', '\n'], "\\n")
    )
}
