//! The header of a set whose C has only the semantics: a typed function for each intrinsic.

mod overloads;

use std::collections::BTreeMap;

use askama::Template;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::semantics::{self, Types, bits_type, model_name};
use super::{HELPER, comment, verbatim};
use crate::File;
use crate::emit::Result;
use crate::emit::listing::c_prototypes;
use crate::file::MARK;
use crate::model::{
    CFunctions, InstructionSet, Intrinsic, Layout, Operand, Semantics, Values, software_macro,
};
use crate::text::{c_comment, c_string};

/// Stands for a model's name while models are compared.
const UNNAMED: &str = "\0";

#[derive(Template)]
#[template(path = "functions.h")]
struct Header<'a> {
    mark: &'a str,
    introduction: String,
    name: String,
    guard: String,
    has_models: String,
    software: String,
    prologue: String,
    semantics: String,
    constants: Vec<super::Constant>,
    /// Each type that is returned by its bits: the function that converts, the type, and the model's.
    results: Vec<(String, String, String)>,
    functions: Vec<Function>,
    kinds: &'a [String],
    overloads: Vec<overloads::Overload>,
    short_names_if: &'a str,
    /// Each with the name that it stands for.
    short_names: Vec<(&'a str, String)>,
    epilogue: String,
}

struct Function {
    comment: String,
    /// Unless an earlier function has the same.
    model: Option<String>,
    signature: String,
    statement: String,
    /// Its parameters and statements, if a macro checks immediates.
    checker: Option<(String, Vec<String>)>,
    name: String,
}

pub(super) fn header(set: &InstructionSet, options: &CFunctions) -> Result<File> {
    let all = set.intrinsics();
    let all =
        Vec::from_iter(all.flat_map(|it| Some((it, it.macros.first()?, it.semantics.as_ref()?))));
    let models = Vec::from_par_iter(all.par_iter().map(|&(.., semantics)| {
        let mut types = Types::new();
        (
            semantics::bare_model(set, semantics, UNNAMED, &mut types),
            types,
        )
    }));
    let (mut owners, mut results) = (FxHashMap::default(), BTreeMap::new());
    let mut functions = Vec::new();
    for (&(intrinsic, it, semantics), (model, _)) in all.iter().zip(&models) {
        let own = model_name(&it.name);
        let callee = owners.entry(model).or_insert_with(|| own.clone());
        let result = &intrinsic.signature.result.spelling.c.text;
        let converter = bits_type(&semantics.result).map(|bits| {
            let stem = result.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
            let name = format!("intrinsics_{}_as_{stem}", set.name());
            results.insert(name.clone(), (result.clone(), bits));
            name
        });
        let call = call(intrinsic, semantics, &it.name, callee);
        let parameters = intrinsic.signature.operands.iter();
        let parameters = parameters.map(|it| format!("{} {}", c_type(it), parameter(it)));
        let parameters = Vec::from_iter(parameters).join(", ");
        let parameters = if parameters.is_empty() {
            "void"
        } else {
            &parameters
        };
        functions.push(Function {
            comment: comment(intrinsic, &c_prototypes(intrinsic).concat()),
            model: (*callee == own).then(|| model.replace(UNNAMED, &own)),
            signature: format!("{result} {}({parameters})", it.name),
            statement: match (converter, &semantics.result) {
                (Some(converter), _) => format!("return {converter}({call});"),
                (_, Layout::Void) => call + ";",
                _ => format!("return ({result}){call};"),
            },
            checker: checker(set, intrinsic, &it.name),
            name: it.name.clone(),
        });
    }
    let by_name = FxHashMap::from_iter(all.iter().map(|it| (it.0.name.as_str(), it.0)));
    let explicit = all.iter().map(|it| (it.0.name.as_str(), it.1.name.clone()));
    let shared = options.overloads.iter().map(|it| it.name.as_str());
    let short_names = explicit.chain(shared.map(|it| (it, format!("{}{it}", set.c_prefix))));
    let (prose, name) = (&set.root().prose, set.name());
    let header = Header {
        mark: MARK,
        introduction: c_comment(&format!("{}\n\n{}", prose.summary, prose.description)),
        name: name.to_owned(),
        guard: format!("INTRINSICS_{}_H", name.to_uppercase()),
        has_models: semantics::guard(set),
        software: software_macro(name),
        prologue: verbatim(&set.c_prologue),
        semantics: semantics::prologue(set, models.iter().flat_map(|it| it.1.clone()).collect())?,
        constants: super::constants(set),
        results: Vec::from_iter(results.into_iter().map(|(name, it)| (name, it.0, it.1))),
        functions,
        kinds: &options.kinds,
        overloads: Vec::from_iter(
            options
                .overloads
                .iter()
                .map(|it| overloads::overload(set, it, &by_name)),
        ),
        short_names_if: &options.short_names_if,
        short_names: short_names.filter(|it| it.0 != it.1).collect(),
        epilogue: verbatim(&set.c_epilogue),
    };
    Ok(File::new(
        format!("include/intrinsics_{name}.h"),
        header.render()?,
    ))
}

fn parameter(operand: &Operand) -> String {
    format!("__{}", operand.name)
}

fn c_type(operand: &Operand) -> &str {
    let immediate = operand.immediate().map(|it| it.values.c_type());
    immediate
        .or(operand.ty().map(|it| &*it.spelling.c.text))
        .unwrap_or_default()
}

/// Runs the model `callee` on the parameters of the function `name`.
fn call(intrinsic: &Intrinsic, semantics: &Semantics, name: &str, callee: &str) -> String {
    let operands = intrinsic.signature.operands.iter().zip(&semantics.operands);
    let arguments = operands.map(|(operand, layout)| {
        let value = parameter(operand);
        match (layout, bits_type(layout)) {
            (Layout::Pointer(_), _) => format!("(ig1_pointer){value}"),
            (Layout::Vector { .. }, _) => format!("(ig1_bytes)&{value}"),
            (_, Some(bits)) => format!("IG1_PUN({bits}, {}, {value})", c_type(operand)),
            _ => value,
        }
    });
    let site = semantics.work().asserts.then(|| c_string(name));
    format!(
        "{callee}({})",
        Vec::from_iter(site.into_iter().chain(arguments)).join(", ")
    )
}

/// The parameters of a macro for `count` operands, and what stands for each. The last may hold commas.
fn macro_parameters(count: usize) -> (String, Vec<String>) {
    let named = || (1..count).map(|it| format!("__p{it}"));
    let parameters = Vec::from_iter(named().chain(["...".to_owned()]));
    (
        parameters.join(", "),
        named().chain(["__VA_ARGS__".to_owned()]).collect(),
    )
}

fn checker(
    set: &InstructionSet,
    intrinsic: &Intrinsic,
    name: &str,
) -> Option<(String, Vec<String>)> {
    let operands = &intrinsic.signature.operands;
    let (parameters, arguments) = macro_parameters(operands.len());
    let checks = operands
        .iter()
        .zip(&arguments)
        .flat_map(|(operand, argument)| {
            let values = &operand.immediate()?.values;
            let (test, message) = (
                is_legal(values, argument),
                refusal(set, name, operand, values),
            );
            Some(format!("{HELPER}_ASSERT({test}, {message});"))
        });
    let mut statements = Vec::from_iter(checks);
    statements.first()?;
    statements.push(format!("{name}({});", arguments.join(", ")));
    Some((parameters, statements))
}

fn refusal(set: &InstructionSet, name: &str, operand: &Operand, values: &Values) -> String {
    let name = name.strip_prefix(&set.c_prefix).unwrap_or(name);
    let words = values.describe(|choice| set.c_constant(choice));
    c_string(&format!("{name}: {} must be {words}", operand.name))
}

/// Whether the constant `argument` is one of `values`, once a parameter has converted it.
fn is_legal(values: &Values, argument: &str) -> String {
    let ty = if values.is_signed() {
        "int32_t"
    } else {
        "uint32_t"
    };
    let runs = runs(values).into_iter();
    let tests = runs
        .map(|[min, max, step]| format!("IG1_WITHIN({ty}, ({argument}), {min}, {max}, {step})"));
    Vec::from_iter(tests).join(" || ")
}

/// The least, the greatest and the step of some sequences that together hold `values`.
fn runs(values: &Values) -> Vec<[i64; 3]> {
    if let Values::Range(range) = values {
        return vec![[range.min, range.max, range.step]];
    }
    let mut left = std::collections::BTreeSet::from_iter(values.iter());
    let mut runs = Vec::new();
    while let Some(min) = left.pop_first() {
        // Two sequences may alternate.
        let length = |step| {
            (1..)
                .take_while(|it| left.contains(&(min + it * step)))
                .count()
        };
        let steps = left.iter().take(2).map(|it| it - min);
        let step = steps.max_by_key(|&it| length(it)).unwrap_or(1);
        let mut max = min;
        while left.remove(&(max + step)) {
            max += step;
        }
        runs.push([min, max, step]);
    }
    runs
}
