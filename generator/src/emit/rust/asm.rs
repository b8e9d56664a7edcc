//! `asm!` blocks.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::names::{Names, number, tokens};
use crate::emit::Result;
use crate::emit::assembly::{self, Template};
use crate::keywords::{ident, is_rust_keyword};
use crate::model::{Asm, Slot, SlotId, SlotKind, Values};

struct RustTemplate<'a>(&'a Asm);

impl RustTemplate<'_> {
    /// What the template calls a slot.
    fn label(&self, slot: &Slot) -> String {
        let mut label = slot.name.clone();
        let is_reserved =
            is_rust_keyword(&label) || ["options", "clobber_abi"].contains(&label.as_str());
        while is_reserved && self.0.slots.iter().any(|other| other.name == label) {
            label.push('_');
        }
        label
    }
}

impl Template for RustTemplate<'_> {
    fn literal(&self, text: &str) -> String {
        text.replace('{', "{{").replace('}', "}}")
    }

    fn slot(&self, id: SlotId, modifier: &str) -> String {
        let slot = &self.0.slots[id.0];
        match (slot.pinned(), modifier) {
            // A template cannot refer to an explicit register.
            (Some(pinned), _) => self.literal(&pinned.text),
            (None, "") => format!("{{{}}}", self.label(slot)),
            (None, _) => format!("{{{}:{modifier}}}", self.label(slot)),
        }
    }
}

/// The inside of a block that runs `asm` and makes its result.
pub(super) fn block(names: &Names, asm: &Asm) -> Result<TokenStream> {
    let mut out = asm
        .setup
        .as_ref()
        .map(|setup| names.snippet(setup))
        .transpose()?
        .unwrap_or_default();
    let mut after = names.clone();
    let (mut named, mut explicit) = (Vec::new(), Vec::new());
    for slot in &asm.slots {
        let output = slot.output().map(|output| {
            let variable = if output.name == "result" {
                ident("result")
            } else {
                names.fresh(&format!("{}_out", output.name))
            };
            after.locals.push((&output.name, variable.clone()));
            variable
        });
        let operand = operand(names, slot, output, &mut out)?;
        match slot.pinned() {
            Some(_) => explicit.push(operand),
            None => {
                let label = ident(&RustTemplate(asm).label(slot));
                named.push(quote!(#label = #operand));
            }
        }
    }
    let (clobbers, options) = (&asm.clobbers, options(asm)?);
    let options = (!options.is_empty()).then(|| quote!(, options(#(#options),*)));
    out.extend(versions(
        names,
        asm,
        &quote!(#(, #named)* #(, #explicit)* #(, out(#clobbers) _)* #options),
    ));
    out.extend(
        asm.result
            .as_ref()
            .map(|result| after.snippet(result))
            .transpose()?,
    );
    Ok(out)
}

/// One operand of the macro. What it needs declared goes to `before`.
fn operand(
    names: &Names,
    slot: &Slot,
    variable: Option<Ident>,
    before: &mut TokenStream,
) -> Result<TokenStream> {
    let (class, input, output) = match &slot.kind {
        SlotKind::Constant(value) => {
            let value = names.snippet(value)?;
            return Ok(quote!(const #value));
        }
        SlotKind::Register {
            class,
            input,
            output,
        } => (class, input, output),
    };
    let place = match &class.pinned {
        Some(pinned) => {
            let name = &pinned.name;
            quote!(#name)
        }
        None => tokens(&class.constraint.rust)?,
    };
    let mut value = quote!();
    if let Some(input) = input {
        value = names.snippet(&input.expression)?;
        if input.expression.as_placeholder().is_none() {
            let local = names.fresh(&format!("{}_in", slot.name));
            let ty = input
                .ty
                .as_ref()
                .map(|ty| names.snippet(ty))
                .transpose()?
                .into_iter();
            before.extend(quote!(let #local #(: #ty)* = #value;));
            value = quote!(#local);
        }
    }
    let Some(output) = output else {
        return Ok(quote!(in(#place) #value));
    };
    match output.ty.as_ref().map(|ty| names.snippet(ty)).transpose()? {
        Some(ty) => before.extend(quote!(let #variable: #ty;)),
        None => {
            before.extend(quote!(let mut #variable = #value;));
            return Ok(if output.early {
                quote!(inout(#place) #variable)
            } else {
                quote!(inlateout(#place) #variable)
            });
        }
    }
    Ok(match (input.is_some(), output.early) {
        (true, true) => quote!(inout(#place) #value => #variable),
        (true, false) => quote!(inlateout(#place) #value => #variable),
        (false, true) => quote!(out(#place) #variable),
        (false, false) => quote!(lateout(#place) #variable),
    })
}

fn options(asm: &Asm) -> Result<Vec<TokenStream>> {
    let effects = asm.effects;
    let has_output = asm.slots.iter().any(|slot| slot.output().is_some());
    let implied = [
        ("pure", effects.is_pure() && has_output),
        ("nomem", !effects.reads && !effects.writes),
        ("readonly", effects.reads && !effects.writes),
        ("nostack", !asm.uses_stack),
        ("preserves_flags", asm.keeps_flags),
    ];
    let implied = implied
        .into_iter()
        .filter_map(|(option, holds)| holds.then_some(option));
    implied
        .chain(asm.options.iter().map(String::as_str))
        .map(tokens)
        .collect()
}

/// The macro call, or a choice with one for each spelling of the text.
fn versions(names: &Names, asm: &Asm, operands: &TokenStream) -> TokenStream {
    let signature = &names.intrinsic.signature;
    let invocation = |spelling: &assembly::Spelling| {
        let lines = assembly::lines(asm, signature, spelling, &RustTemplate(asm));
        quote!(core::arch::asm!(#(#lines),* #operands))
    };
    let spellings = assembly::spellings(asm, signature);
    let Some((last, others)) = spellings.split_last() else {
        return quote!();
    };
    let otherwise = invocation(last);
    if others.is_empty() {
        return quote!(#otherwise;);
    }
    // With `if const`, only the chosen text reaches the assembler, even in a debug build.
    let branches = others.iter().map(|spelling| {
        let tests = spelling.iter().filter_map(|&(index, value)| {
            let operand = &signature.operands[index];
            let (name, number) = (names.operand(operand), number(value));
            Some(match operand.immediate()?.values {
                Values::Flag { .. } if value == 0 => quote!(!#name),
                Values::Flag { .. } => name,
                _ => quote!(#name == #number),
            })
        });
        let invocation = invocation(spelling);
        quote!(if const { #(#tests)&&* } { #invocation; break 'spelt; })
    });
    quote!('spelt: { #(#branches)* #otherwise; })
}
