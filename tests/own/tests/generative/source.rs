//! Callers in Rust and in C, for the drivers in `programs` to include.

use crate::caller::{CELLS, Call, MIDDLE, Source, Statement};
use crate::case::Case;
use crate::definition::{Address, AddressForm, Definition, Kind};
use crate::machine::{Language, USIZE};

pub fn callers(cases: &[&Case], language: Language) -> String {
    let functions: String = cases.iter().map(|case| function(case, language)).collect();
    let names: String = cases
        .iter()
        .map(|case| format!("call_{}, ", case.definition.name))
        .collect();
    match language {
        Language::Rust => format!("{functions}static CALLERS: &[Caller] = &[{names}];\n"),
        Language::C => format!("{functions}static Caller *const CALLERS[] = {{{names}0}};\n"),
    }
}

fn function(
    Case {
        definition, caller, ..
    }: &Case,
    language: Language,
) -> String {
    let is_rust = language == Language::Rust;
    let cell_type = definition.address().map(|address| address.cell);
    let record = |value: &str| format!("record(trace, {});", USIZE.cast(value, language));
    let declare = if is_rust { "let mut" } else { "uintptr_t" };

    let mut before: Vec<_> = (0..caller.variables)
        .map(|n| format!("{declare} v{n} = input(inputs, {n});"))
        .collect();
    let mut after: Vec<_> = (0..caller.variables)
        .map(|n| record(&format!("v{n}")))
        .collect();
    if let Some(ty) = cell_type {
        let values =
            Vec::from_iter((0..CELLS).map(|n| ty.cast(&format!("input(inputs, {n})"), language)))
                .join(", ");
        before.push(match language {
            Language::Rust => format!("let mut cells = [{values}];"),
            Language::C => format!("{} cells[] = {{{values}}};", ty.c),
        });
        after.extend((0..CELLS).map(|n| record(&format!("cells[{n}]"))));
    }
    let add = |a: &str, b: &str| {
        if is_rust {
            format!("{a}.wrapping_add({b})")
        } else {
            format!("({a} + ({b}))")
        }
    };
    let body = caller.body.iter().map(|statement| match *statement {
        Statement::Store { cell, variable } => {
            let ty = cell_type.expect("only a caller with an address stores");
            format!(
                "cells[{cell}] = {};",
                ty.cast(&add(&format!("v{variable}"), "round"), language)
            )
        }
        Statement::Load { cell } => record(&format!("cells[{cell}]")),
        Statement::Mix { to, from } => {
            let product = if is_rust {
                format!("v{to}.wrapping_mul(5)")
            } else {
                format!("v{to} * 5")
            };
            format!("v{to} = {};", add(&product, &format!("v{from} >> 3")))
        }
        Statement::Call(ref call) if call.result.is_none() => {
            format!(
                "{}{};",
                if is_rust { "_ = " } else { "(void)" },
                expression(definition, call, language)
            )
        }
        Statement::Call(ref call) => {
            // With no variable of the result's type between, a result that C left too wide shows.
            let value = USIZE.cast(&expression(definition, call, language), language);
            let sum = call
                .added_to
                .map(|to| format!(" v{to} = {};", add(&format!("v{to}"), "result")));
            format!(
                "{{ {declare} result = {value}; record(trace, result);{} }}",
                sum.unwrap_or_default()
            )
        }
    });

    let name = &definition.name;
    let (head, repeat) = match language {
        Language::Rust => (
            format!(
                "#[inline(never)]\nfn call_{name}(inputs: &Inputs, rounds: usize, trace: &mut Trace)"
            ),
            "for round in 0..rounds",
        ),
        Language::C => (
            format!(
                "static void call_{name}(const uintptr_t *inputs, uintptr_t rounds, Trace *trace)"
            ),
            "for (uintptr_t round = 0; round < rounds; round++)",
        ),
    };
    format!(
        "{head} {{\n    {}\n    {repeat} {{\n        {}\n    }}\n    {}\n}}\n\n",
        before.join("\n    "),
        Vec::from_iter(body).join("\n        "),
        after.join("\n    "),
    )
}

fn expression(definition: &Definition, call: &Call, language: Language) -> String {
    let (mut generics, mut arguments) = (Vec::new(), Vec::new());
    for (operand, source) in definition.operands.iter().zip(&call.sources) {
        match (&operand.kind, *source, language) {
            (Kind::Immediate(kind), Source::Immediate(value), Language::Rust) => {
                generics.push(kind.literal(value))
            }
            (Kind::Immediate(kind), Source::Immediate(value), Language::C) => {
                arguments.push(kind.literal(value))
            }
            (Kind::Address(it), ..) => arguments.push(address(*it, call, language)),
            (_, Source::Variable(ty, index), _) => {
                arguments.push(ty.cast(&format!("v{index}"), language))
            }
            (_, Source::Constant(ty, value), _) => {
                let suffix = if language == Language::Rust {
                    "_u64"
                } else {
                    "ull"
                };
                arguments.push(ty.cast(&format!("{value:#x}{suffix}"), language));
            }
            _ => unreachable!("each source is of its operand's kind"),
        }
    }
    let (name, arguments) = (&definition.name, arguments.join(", "));
    if language == Language::C {
        let suffix = call
            .instance
            .filter(|_| definition.has_only)
            .map(|ty| format!("_{}", ty.record));
        return format!("composed_{name}{}({arguments})", suffix.unwrap_or_default());
    }
    generics.extend(call.instance.map(|_| "_".to_owned()));
    let call = format!("composed::{name}::<{}>({arguments})", generics.join(", "));
    // Only a function with an address is `unsafe`, and every offset stays inside `cells`.
    if definition.address().is_some() {
        format!("unsafe {{ {call} }}")
    } else {
        call
    }
}

fn address(
    Address {
        form,
        cell,
        is_written,
    }: Address,
    call: &Call,
    language: Language,
) -> String {
    let target = call
        .instance
        .filter(|_| form == AddressForm::InSet)
        .unwrap_or(cell);
    let (getter, pointer, reference, qualifier) = if is_written {
        ("as_mut_ptr", "*mut", "&mut ", "")
    } else {
        ("as_ptr", "*const", "&", "const ")
    };
    match (language, form) {
        (Language::Rust, AddressForm::Reference) => format!("{reference}cells[{MIDDLE}]"),
        (Language::Rust, AddressForm::Usize) => format!("cells.{getter}().add({MIDDLE}) as usize"),
        (Language::Rust, _) => format!(
            "cells.{getter}().add({MIDDLE}) as {pointer} {}",
            target.rust
        ),
        (Language::C, AddressForm::Usize) => format!("(uintptr_t)&cells[{MIDDLE}]"),
        (Language::C, _) => format!("({qualifier}{} *)&cells[{MIDDLE}]", target.c),
    }
}
