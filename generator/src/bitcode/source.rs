//! The shims in C.

use std::collections::BTreeMap;

use askama::Template;

use crate::File;
use crate::emit::Result;
use crate::model::{InstructionSet, NamedShim, ShimImmediates, ShimLibrary, Values};

#[derive(Template)]
#[template(path = "bitcode/shims.c")]
struct Source<'a> {
    header: Option<&'a str>,
    prologue: &'a str,
    switches: Switches,
    functions: Vec<Function>,
}

/// The legal values of each kind of immediate.
type Switches = BTreeMap<String, Vec<i64>>;

struct Function {
    returns: &'static str,
    name: String,
    parameters: String,
    statements: Vec<String>,
}

pub(super) fn text(
    set: &InstructionSet,
    library: &ShimLibrary,
    header: Option<&File>,
) -> Result<String> {
    let mut switches = Switches::new();
    let functions = set.shims().map(|it| function(it, &mut switches)).collect();
    let source = Source {
        header: header.map(|it| it.path.as_str()),
        prologue: library.prologue.trim(),
        switches,
        functions,
    };
    Ok(source.render()?)
}

/// An operand may have the name of a keyword, or of something that the body calls.
fn variable(operand: &str) -> String {
    format!("{operand}_")
}

fn function(named: NamedShim, switches: &mut Switches) -> Function {
    let (shim, signature) = (named.shim, &named.intrinsic.signature);
    let mut parameters = Vec::from_iter(shim.result.as_ref().map(|_| "void *shim_result".into()));
    let mut statements = Vec::new();
    for (operand, parameter) in signature.operands.iter().zip(&shim.parameters) {
        let (name, ty) = (variable(&operand.name), &parameter.c_type);
        if parameter.is_by_address {
            parameters.push(format!("const void *{name}address"));
            statements.push(format!("SHIM_READ({ty}, {name})"));
        } else {
            parameters.push(format!("{ty} {name}"));
        }
    }

    let mut body = shim.body.to_text(variable);
    if body.contains(';') {
        body = format!("({{ {body}; }})");
    }
    if let Some(ty) = &shim.result {
        body = format!("SHIM_WRITE({ty}, {body})");
    }
    let immediates = (signature.immediates()).map(|(it, kind)| (variable(&it.name), &kind.values));
    let mut returns = "void";
    match shim.immediates {
        ShimImmediates::Variable => statements.push(body),
        ShimImmediates::Enumerated => {
            statements.push(immediates.fold(body, |body, (name, values)| {
                let kind = switch_name(values);
                switches
                    .entry(kind.clone())
                    .or_insert_with(|| values.iter().collect());
                format!("SHIM_SWITCH_{kind}({name}, {body})")
            }))
        }
        ShimImmediates::Folded(_) => {
            let guard = |(name, _)| format!("if (!__builtin_constant_p({name})) return false");
            statements.splice(0..0, immediates.map(guard));
            statements.extend([body, "return true".to_owned()]);
            returns = "bool";
        }
    }
    Function {
        returns,
        name: named.name,
        parameters: if parameters.is_empty() {
            "void".to_owned()
        } else {
            parameters.join(", ")
        },
        statements,
    }
}

fn switch_name(values: &Values) -> String {
    match values {
        Values::Range(range) => range.bound_name(),
        Values::Enumeration { name, .. } => format!("of_{name}"),
        Values::Flag { .. } => "Flag".to_owned(),
    }
}
