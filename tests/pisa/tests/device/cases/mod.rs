//! Every intrinsic with every type and immediate, and what each must become.
//!
//! This is written from the specification and LLVM's declarations, not derived from the definitions.

mod arithmetic;
mod work_items;

use crate::probe::Argument::{self, Pointer, Value};
use crate::probe::{Probe, Type, immediate};

const HALVES: [Type; 2] = ["F16", "Bf16"];
const SHORT: [Type; 3] = ["F16", "Bf16", "f32"];
const FLOATS: [Type; 4] = ["F16", "Bf16", "f32", "f64"];
const PAIRS: [Type; 2] = ["F16x2", "Bf16x2"];
const SHORT_OR_PAIR: [Type; 5] = ["F16", "Bf16", "f32", "F16x2", "Bf16x2"];
const FLOAT_OR_PAIR: [Type; 6] = ["F16", "Bf16", "f32", "f64", "F16x2", "Bf16x2"];
const SIGNED: [Type; 4] = ["i8", "i16", "i32", "i64"];
const UNSIGNED: [Type; 4] = ["u8", "u16", "u32", "u64"];
const WIDE_INTEGERS: [Type; 6] = ["u16", "i16", "u32", "i32", "u64", "i64"];

/// An immediate's value: how it is passed, what LLVM gets, and its qualifier in assembly.
#[derive(Clone)]
struct Choice(Argument, String, String);

/// Constants that LLVM numbers from 0, and whose qualifiers are their names.
fn named(names: &str) -> Vec<Choice> {
    let choice = |(number, name): (usize, &str)| {
        Choice(
            immediate(name),
            number.to_string(),
            format!(".{}", name.to_lowercase()),
        )
    };
    names.split(' ').enumerate().map(choice).collect()
}

fn flag(qualifier: &str) -> Vec<Choice> {
    let choice = |on: bool| Choice(immediate(on), on.to_string(), qualifier.repeat(on.into()));
    vec![choice(false), choice(true)]
}

fn rounding() -> Vec<Choice> {
    named("RZ RE RU RD RNA")
}

/// Values for several immediates: the arguments, what follows a call's operands, and the qualifiers.
fn settings(immediates: &[Vec<Choice>]) -> Vec<(Vec<Argument>, String, String)> {
    immediates
        .iter()
        .fold(vec![Default::default()], |so_far, choices| {
            let extend = |(arguments, numbers, text): &(Vec<Argument>, String, String),
                          choice: &Choice| {
                let arguments = [arguments.as_slice(), std::slice::from_ref(&choice.0)].concat();
                (
                    arguments,
                    format!("{numbers}, {}", choice.1),
                    format!("{text}{}", choice.2),
                )
            };
            so_far
                .iter()
                .flat_map(|it| choices.iter().map(move |choice| extend(it, choice)))
                .collect()
        })
}

fn overload(ty: Type) -> String {
    format!(".{}", ty.to_lowercase().replace('u', "i"))
}

fn qualifier(ty: Type) -> String {
    let float = [("F16", "hf"), ("Bf16", "bf"), ("f32", "f"), ("f64", "df")];
    let (lane, count) = ty.split_at(ty.find('x').unwrap_or(ty.len()));
    match float.into_iter().find(|&(name, _)| name == lane) {
        Some((_, letters)) => format!(".{letters}{count}"),
        None => format!(".{}b{count}", &lane[1..]),
    }
}

/// `a, b` for 2.
fn letters(count: usize) -> String {
    ["a", "b", "c", "d"][..count].join(", ")
}

fn both(trace: String) -> [String; 2] {
    [trace.clone(), trace]
}

/// The call where a language can make it, and otherwise the instruction.
fn call_or(types: &[Type], call: String, instruction: String) -> [String; 2] {
    match types {
        _ if types.iter().any(|ty| ty.contains('x')) => both(instruction),
        _ if types.contains(&"Bf16") => [instruction, call],
        _ => both(call),
    }
}

fn narrowing(from: Type, to: Type, source: &str, numbers: &str, text: &str) -> [String; 2] {
    let call = format!(
        "@ftrunc{}{} {source}{numbers}",
        overload(to),
        overload(from)
    );
    call_or(
        &[to],
        call,
        format!("ftrunc{}{}{text} {source}", qualifier(to), qualifier(from)),
    )
}

#[derive(Default)]
struct Cases(Vec<Probe>);

pub fn all() -> Vec<Probe> {
    let mut cases = Cases::default();
    cases.registers();
    cases.integers();
    cases.floats();
    cases.divisions();
    cases.expansions();
    cases.conversions();
    cases.subgroups();
    cases.atomics();
    cases.synchronization();
    cases.0
}

impl Cases {
    fn add(
        &mut self,
        name: &str,
        types: &[Type],
        arguments: &[&[Argument]],
        result: Type,
        traces: [String; 2],
    ) {
        let (name, types, arguments) = (name.to_owned(), types.to_vec(), arguments.concat());
        self.0.push(Probe {
            name,
            types,
            arguments,
            result,
            traces,
        });
    }

    /// An intrinsic that has no overloads and no immediates.
    fn plain(&mut self, name: &str, operands: &[Type], result: Type) {
        let trace = format!("@{} {}", name.replace('_', "."), letters(operands.len()));
        let values: Vec<_> = operands.iter().copied().map(Value).collect();
        self.add(
            name,
            &[],
            &[&values],
            result,
            both(trace.trim_end().to_owned()),
        );
    }

    /// `count` operands of the result's type, and then the immediates, whose qualifiers replace `*`.
    fn uniform(
        &mut self,
        name: &str,
        has_call: bool,
        opcode: &str,
        types: &[Type],
        count: usize,
        immediates: &[Vec<Choice>],
    ) {
        for &ty in types {
            for (arguments, numbers, text) in settings(immediates) {
                let call = format!(
                    "@{}{} {}{numbers}",
                    name.replace('_', "."),
                    overload(ty),
                    letters(count)
                );
                let instruction = format!(
                    "{}{} {}",
                    opcode.replace('*', &text),
                    qualifier(ty),
                    letters(count)
                );
                let traces = if has_call {
                    call_or(&[ty], call, instruction)
                } else {
                    both(instruction)
                };
                let generic = &[ty][..usize::from(types.len() > 1)];
                self.add(
                    name,
                    generic,
                    &[&vec![Value(ty); count], &arguments],
                    ty,
                    traces,
                );
            }
        }
    }
}
