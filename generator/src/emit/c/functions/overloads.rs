//! The names that several functions share.

use rustc_hash::FxHashMap;

use super::{HELPER, is_legal, macro_parameters, refusal};
use crate::model::{self, InstructionSet, Intrinsic};
use crate::text::c_string;

pub(super) struct Overload {
    pub name: String,
    /// Each function, after its key.
    pub members: Vec<(usize, String)>,
    pub parameters: String,
    /// What stands for each of the macro's operands.
    pub arguments: Vec<String>,
    /// The variables that hold them.
    pub variables: Vec<String>,
    /// An expression over the variables.
    pub key: String,
    pub mismatch: String,
    /// The statements that check immediates.
    pub checks: Vec<String>,
}

/// It is not zero, so it can size an array.
fn key(kinds: &[usize]) -> usize {
    1 + kinds.iter().fold(0, |key, kind| key * 64 + kind)
}

pub(super) fn overload(
    set: &InstructionSet,
    overload: &model::Overload,
    intrinsics: &FxHashMap<&str, &Intrinsic>,
) -> Overload {
    let members = overload.members.iter();
    let members = Vec::from_iter(members.map(|(name, kinds)| (key(kinds), intrinsics[&**name])));
    let count = members[0].1.signature.operands.len();
    let (parameters, mut arguments) = macro_parameters(count);
    arguments.truncate(count);
    let variables = Vec::from_iter((1..=count).map(|it| format!("__v{it}")));
    let kind = |at: usize| format!("{}_KIND({})", prefix(set), variables[at]);
    let terms = overload.deciding.iter().rev().enumerate();
    let terms = terms.map(|(place, &at)| format!(" + {} * {}", 1 << (6 * place), kind(at)));

    let mut checks = Vec::new();
    for (at, argument) in arguments.iter().enumerate() {
        let mut groups = Vec::<(_, _, Vec<String>)>::new();
        for (key, intrinsic) in &members {
            let operand = &intrinsic.signature.operands[at];
            let Some(values) = operand.immediate().map(|it| &it.values) else {
                continue;
            };
            if groups.iter().all(|it| it.1 != values) {
                groups.push((operand, values, Vec::new()));
            }
            let group = groups.iter_mut().filter(|it| it.1 == values);
            group.for_each(|it| it.2.push(format!("__key == {key}")));
        }
        if groups.is_empty() {
            continue;
        }
        // Where some forms take a vector, the argument is no constant.
        let constant = format!("__constant{}", at + 1);
        let keys = Vec::from_iter(groups.iter().flat_map(|it| it.2.clone()));
        checks.push(match keys.len() == members.len() {
            true => format!("IG1_CONSTANT({constant}, ({argument}));"),
            false => format!(
                "IG1_CONSTANT({constant}, IG1_NUMBER_IF({}, ({argument})));",
                keys.join(" || ")
            ),
        });
        checks.extend(groups.into_iter().map(|(operand, values, keys)| {
            let (keys, test) = (keys.join(" || "), is_legal(values, &constant));
            let message = refusal(set, &overload.name, operand, values);
            format!("{HELPER}_ASSERT(!({keys}) || {test}, {message});")
        }));
    }
    Overload {
        name: format!("{}{}", set.c_prefix, overload.name),
        members: Vec::from_iter(members.iter().map(|it| (it.0, it.1.macros[0].name.clone()))),
        key: format!("1{}", String::from_iter(terms)),
        mismatch: c_string(&format!(
            "{}: no form takes arguments of these types",
            overload.name
        )),
        parameters,
        arguments,
        variables,
        checks,
    }
}

fn prefix(set: &InstructionSet) -> String {
    format!("INTRINSICS_{}", set.name().to_uppercase())
}
