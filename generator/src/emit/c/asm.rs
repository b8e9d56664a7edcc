//! `__asm__` statements.

use super::HELPER;
use super::names::Names;
use crate::emit::assembly::{self, Template};
use crate::model::{Asm, Slot, SlotId, SlotKind, Snippet};
use crate::text::c_string;

struct CTemplate {
    has_dialects: bool,
}

impl Template for CTemplate {
    fn literal(&self, text: &str) -> String {
        let is_special = |c| c == '%' || (self.has_dialects && "{}".contains(c));
        text.chars()
            .flat_map(|c| is_special(c).then_some('%').into_iter().chain([c]))
            .collect()
    }

    fn slot(&self, id: SlotId, modifier: &str) -> String {
        // With a name, a digit may follow.
        format!("%{modifier}[_{}]", id.0)
    }
}

/// The parts of the statement, and what surrounds it.
#[derive(Default)]
struct Parts<'a> {
    values: Vec<String>,
    /// These follow all the values, because computing one could overwrite a register.
    registers: Vec<String>,
    outputs: Vec<String>,
    inputs: Vec<String>,
    copies: Vec<String>,
    locals: Vec<(&'a str, String)>,
}

pub(super) fn statements<'a>(names: &Names<'a>, asm: &'a Asm) -> Vec<String> {
    let mut parts = Parts::default();
    for (number, slot) in asm.slots.iter().enumerate() {
        parts.add(names, slot, number);
    }
    let mut out = asm
        .setup
        .as_ref()
        .map(|setup| names.statements(setup))
        .unwrap_or_default();
    out.append(&mut parts.values);
    out.append(&mut parts.registers);
    out.extend(versions(names, asm, &parts));
    out.append(&mut parts.copies);
    // An output may be there only to reserve a register.
    let is_read = |name: &str| {
        asm.result
            .as_ref()
            .is_some_and(|result| result.mentions(name))
    };
    out.extend(
        parts
            .locals
            .iter()
            .filter(|(name, _)| !is_read(name))
            .map(|(_, variable)| format!("(void){variable};")),
    );
    let after = names.with_locals(parts.locals);
    out.extend(
        asm.result
            .iter()
            .flat_map(|result| after.statements(result)),
    );
    out
}

impl<'a> Parts<'a> {
    fn add(&mut self, names: &Names, slot: &'a Slot, number: usize) {
        let (class, input, output) = match &slot.kind {
            SlotKind::Constant(value) => {
                return self
                    .inputs
                    .push(format!("[_{number}] \"n\"({})", constant(names, value)));
            }
            SlotKind::Register {
                class,
                input,
                output,
            } => (class, input, output),
        };
        let value = input.as_ref().map(|input| {
            let expression = names.snippet(&input.expression);
            if input.expression.as_placeholder().is_some() {
                return expression;
            }
            let variable = names.local("i", &slot.name);
            self.values.push(format!(
                "{} {variable} = {expression};",
                names.declared_type(input.ty.as_ref())
            ));
            variable
        });
        let mut check_size = |operand: &str| {
            let message = format!("{}: {} does not fit a register", names.of.name, slot.name);
            self.values.extend(class.c_size.as_ref().map(|size| {
                format!(
                    "{HELPER}_ASSERT(sizeof({operand}) <= ({size}), {});",
                    c_string(&message)
                )
            }));
        };
        value.iter().for_each(|value| check_size(value));
        if let Some(ty) = output.as_ref().and_then(|output| output.ty.as_ref()) {
            check_size(&names.snippet(ty));
        }
        let register = names.local("r", &slot.name);
        let pin = class
            .pinned
            .as_ref()
            .map(|pinned| format!("{register} __asm__({})", c_string(&pinned.name)));
        let constraint = &class.constraint.c;
        let Some(output) = output else {
            let mut value = value.unwrap_or_default();
            if let Some(pin) = pin {
                self.registers
                    .push(format!("register __typeof__({value}) {pin} = {value};"));
                value = register;
            }
            return self
                .inputs
                .push(format!("[_{number}] {}({value})", c_string(constraint)));
        };

        let ty = match &output.ty {
            Some(ty) => names.snippet(ty),
            None => format!("__typeof__({})", value.as_deref().unwrap_or_default()),
        };
        let variable = names.local("o", &output.name);
        let target = if let Some(pin) = pin {
            self.registers.push(format!("register {ty} {pin};"));
            self.copies.push(format!("{ty} {variable} = {register};"));
            &register
        } else {
            self.values.push(format!("{ty} {variable};"));
            &variable
        };
        self.inputs
            .extend(value.map(|value| format!("\"{}\"({value})", self.outputs.len())));
        let early = if output.early { "&" } else { "" };
        self.outputs.push(format!(
            "[_{number}] {}({target})",
            c_string(&format!("={early}{constraint}"))
        ));
        self.locals.push((&output.name, variable));
    }
}

/// Compilers print a constant as signed, so one that may not fit `int32_t` is widened.
fn constant(names: &Names, value: &Snippet) -> String {
    let mut immediates = names.intrinsic.signature.immediates();
    let is_wide = immediates
        .any(|(operand, it)| it.values.c_type() == "uint32_t" && value.mentions(&operand.name));
    let text = names.snippet(value);
    if is_wide {
        format!("(long long)({text})")
    } else {
        text
    }
}

/// The statement, or a choice with one for each spelling of the text.
fn versions(names: &Names, asm: &Asm, parts: &Parts) -> Vec<String> {
    let signature = &names.intrinsic.signature;
    let template = CTemplate {
        has_dialects: asm.has_dialects,
    };
    let effects = asm.effects;
    let implied = [
        ("memory", effects.reads || effects.writes),
        ("cc", !asm.keeps_flags),
    ];
    let implied = implied
        .into_iter()
        .filter_map(|(clobber, holds)| holds.then_some(clobber));
    let clobbers: Vec<_> = asm
        .clobbers
        .iter()
        .map(String::as_str)
        .chain(implied)
        .map(c_string)
        .collect();
    let volatile = if effects.is_pure() {
        ""
    } else {
        " __volatile__"
    };

    let spellings = assembly::spellings(asm, signature);
    let mut out = Vec::new();
    for (index, spelling) in spellings.iter().enumerate() {
        let tests: Vec<_> = spelling
            .iter()
            .map(|&(index, value)| {
                format!("{} == {value}", names.operand(&signature.operands[index]))
            })
            .collect();
        match (index == 0, index + 1 == spellings.len()) {
            (true, true) => {}
            (true, false) => out.push(format!("if ({})", tests.join(" && "))),
            (false, false) => out.push(format!("else if ({})", tests.join(" && "))),
            (false, true) => out.push("else".to_owned()),
        }
        out.push(format!("__asm__{volatile}("));
        let lines = assembly::lines(asm, signature, spelling, &template);
        let last = lines.len() - 1;
        out.extend(lines.into_iter().enumerate().map(|(index, line)| {
            format!(
                "  {}",
                c_string(&(line + if index < last { "\n" } else { "" }))
            )
        }));
        for list in [&parts.outputs, &parts.inputs] {
            out.push(format!("  : {}", list.join(", ")).trim_end().to_owned());
        }
        out.push(format!("  : {});", clobbers.join(", ")));
    }
    out
}
