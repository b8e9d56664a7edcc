//! The macros that keep generated functions short.

use askama::Template;

use crate::emit::rust::asm::escape;
use crate::emit::{Result, assembly};
use crate::model::{Numbering, Values};

#[derive(Template)]
#[template(path = "macros/return_if.txt")]
struct ReturnIf;

#[derive(Template)]
#[template(path = "macros/number.txt")]
struct Number<'a> {
    name: &'a str,
    table: Vec<String>,
    lookup: Vec<String>,
}

#[derive(Template)]
#[template(path = "macros/spell.txt")]
struct Spell<'a> {
    name: &'a str,
    /// A test of `$value`, and the text where it holds.
    cases: Vec<(String, String)>,
    last: String,
}

pub(super) fn return_if() -> Result<String> {
    Ok(ReturnIf.render()?)
}

pub(super) fn number(numbering: &Numbering) -> Result<String> {
    let literal = |line: &String| format!("\"{}\\n\"", escape(line));
    let arguments = |line: String| {
        let line = line.replace("SLOT", "\", stringify!($slot), \"");
        line.replace("REGISTER", "\", $register, \"")
    };
    let lookup = assembly::lookup(numbering, "SLOT", "REGISTER");
    let number = Number {
        name: &numbering.name,
        table: assembly::table(numbering).iter().map(literal).collect(),
        lookup: lookup.iter().map(literal).map(arguments).collect(),
    };
    Ok(number.render()?)
}

pub(super) fn spell(name: &str, values: &Values) -> Result<String> {
    let mut cases = Vec::from_iter(values.iter().map(|value| {
        let test = match values {
            Values::Flag { .. } => "!$value".to_owned(),
            _ => format!("$value == {value}"),
        };
        (test, escape(&values.spell(value)))
    }));
    let (_, last) = cases.pop().unwrap_or_default();
    Ok(Spell { name, cases, last }.render()?)
}
