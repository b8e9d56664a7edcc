//! `asm!` blocks.

use super::imm;
use super::layout::{self, INDENT, WIDTH};
use super::names::Names;
use super::support::Support;
use crate::emit::assembly::{self, Template};
use crate::keywords::is_rust_keyword;
use crate::model::{
    Asm, Carrier, Constant, Output, Piece, RegisterSlot, Scalar, Shape, Slot, SlotId, SlotKind,
    Value,
};
use crate::rust_text::has_word;

/// Writes the inside of string literals. A spelt text ends one, and starts the next.
struct RustTemplate<'a>(&'a Names<'a>, &'a Asm);

/// What the template calls a slot.
fn label(asm: &Asm, slot: &Slot) -> String {
    let mut label = slot.name.clone();
    let is_reserved =
        is_rust_keyword(&label) || ["options", "clobber_abi"].contains(&label.as_str());
    while is_reserved && asm.slots.iter().any(|other| other.name == label) {
        label.push('_');
    }
    label
}

/// The inside of a string literal that puts `text` into the assembly.
pub(super) fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '{' | '}' => out.extend([c, c]),
            '\'' => out.push(c),
            _ => out.extend(c.escape_debug()),
        }
    }
    out
}

impl Template for RustTemplate<'_> {
    fn literal(&self, text: &str) -> String {
        escape(text)
    }

    fn slot(&self, id: SlotId, modifier: Option<&str>) -> String {
        let slot = &self.1.slots[id.0];
        match (slot.pinned(), modifier.unwrap_or(&slot.modifier)) {
            // A template cannot refer to an explicit register.
            (Some(pinned), _) => escape(&pinned.text),
            (None, "") => ["{", &label(self.1, slot), "}"].concat(),
            (None, modifier) => ["{", &label(self.1, slot), ":", modifier, "}"].concat(),
        }
    }

    fn spelling(&self, operand: usize) -> String {
        format!("\", {}, \"", text_variable(self.0, operand))
    }
}

fn text_variable(names: &Names, operand: usize) -> String {
    format!(
        "${}_text",
        names.intrinsic.signature.operands[operand]
            .name
            .to_lowercase()
    )
}

/// The statements around the macro, and its operands.
#[derive(Default)]
struct Parts<'a> {
    before: Vec<String>,
    named: Vec<String>,
    explicit: Vec<String>,
    /// Each output's name, its variable, and how that is cut to the output's type.
    outputs: Vec<(&'a str, String, Option<String>)>,
}

/// The inside of a block that runs `asm` and makes its result.
pub(super) fn block(names: &Names, support: &Support, asm: &Asm) -> String {
    let mut parts = Parts::default();
    if let Some(setup) = &asm.setup {
        let setup = names.snippet(setup);
        let end = if setup.trim_end().ends_with([';', '}']) {
            ""
        } else {
            ";"
        };
        parts.before.push(layout::statements(&(setup + end)));
    }
    for slot in &asm.slots {
        let operand = match &slot.kind {
            SlotKind::Constant(constant) => parts.constant(names, slot, constant),
            SlotKind::Register(register) => parts.register(names, asm, slot, register),
        };
        match slot.pinned() {
            Some(_) => parts.explicit.push(operand),
            None => parts
                .named
                .push(format!("{} = {operand}", label(asm, slot))),
        }
    }
    let mut lines = parts.before;
    let operands = parts.named.into_iter().chain(parts.explicit);
    lines.push(statement(names, support, asm, operands));

    let mut after = names.clone();
    let lone = asm.result.as_ref().and_then(|it| it.as_placeholder());
    for (name, mut variable, narrowed) in parts.outputs {
        match narrowed {
            Some(narrowed) if lone == Some(name) => variable = narrowed,
            Some(narrowed) => lines.push(format!("let {variable} = {narrowed};")),
            None => {}
        }
        after.locals.push((name, variable));
    }
    lines.extend(
        asm.result
            .iter()
            .map(|it| layout::statements(&after.snippet(it))),
    );
    layout::lines(lines)
}

impl<'a> Parts<'a> {
    fn constant(&mut self, names: &Names, slot: &Slot, constant: &Constant) -> String {
        let value = names.snippet(&constant.value);
        if let Some(limits) = constant.limits {
            let mut test = format!(
                "matches!(({value}) as i64, {}..={})",
                limits.min, limits.max
            );
            if limits.gaps != 0 {
                test += &format!(" && ({value}) as i64 & {:#x} == 0", limits.gaps);
            }
            let message = format!(
                "`{}`: the encoding cannot hold this `{}`",
                names.intrinsic.name, slot.name
            );
            self.before.push(imm::assertion(&test, &message));
        }
        format!("const {value}")
    }

    fn register(
        &mut self,
        names: &Names,
        asm: &Asm,
        slot: &'a Slot,
        register: &'a RegisterSlot,
    ) -> String {
        let class = &register.class;
        let place = (class.pinned.as_ref())
            .map_or(class.constraint.rust.clone(), |it| format!("{:?}", it.name));
        let value = register.input.as_ref().map(|input| {
            let local = || variable(names, asm, &format!("{}_in", slot.name));
            self.input(names, register, input, local)
        });
        let Some(output) = &register.output else {
            let value = value.unwrap_or_default();
            return match register.is_scratch {
                true => format!("inout({place}) {value} => _"),
                false => format!("in({place}) {value}"),
            };
        };
        let variable = match output.name.as_str() {
            "result" => "result".to_owned(),
            name => variable(names, asm, name),
        };
        let carrier = register.carrier_of(output.shape);
        let ty = output.ty.as_ref().map(|ty| names.snippet(ty));
        let narrowed = carrier
            .and(ty.as_ref())
            .map(|ty| narrowed(&variable, output, ty));
        self.outputs
            .push((&output.name, variable.clone(), narrowed));
        let late = if output.early { "" } else { "late" };
        let Some(ty) = carrier.map(carrier_type).or(ty) else {
            self.before.push(format!(
                "let mut {variable} = {};",
                value.unwrap_or_default()
            ));
            return format!("in{late}out({place}) {variable}");
        };
        self.before.push(format!("let {variable}: {ty};"));
        match value {
            Some(value) => format!("in{late}out({place}) {value} => {variable}"),
            None => format!("{late}out({place}) {variable}"),
        }
    }

    fn input(
        &mut self,
        names: &Names,
        register: &RegisterSlot,
        input: &Value,
        local: impl Fn() -> String,
    ) -> String {
        let carrier = register.carrier_of(input.shape);
        let mut value = names.snippet(&input.expression);
        // Without its stated type, a conversion may be ambiguous.
        let ty = input
            .ty
            .as_ref()
            .filter(|_| input.expression.as_placeholder().is_none());
        if let Some(ty) = ty.map(|ty| names.snippet(ty))
            && (carrier.is_some() || !value.ends_with(&format!(" as {ty}")))
        {
            let local = local();
            self.before
                .push(layout::statements(&format!("let {local}: {ty} = {value};")));
            value = local;
        }
        match (carrier.map(carrier_type), input.shape) {
            (None, _) => value,
            (Some(ty), Shape::AnyInteger) => format!("support::to_register::<{ty}, _>({value})"),
            (Some(ty), _) if register.extends_sign => format!("{value} as i32 as {ty}"),
            (Some(ty), _) => format!("{value} as {ty}"),
        }
    }
}

/// A local variable like `name` that hides nothing from the snippets.
fn variable(names: &Names, asm: &Asm, name: &str) -> String {
    let mut name = name.to_owned();
    let is_taken = |name: &str| {
        is_rust_keyword(name)
            || names.fresh(name) != name
            || asm.snippets().any(|it| has_word(&it.text, name))
    };
    if is_taken(&name) || name.contains(char::is_uppercase) {
        name += "_out";
    }
    while is_taken(&name) {
        name.push('_');
    }
    name
}

fn carrier_type(carrier: Carrier) -> String {
    match carrier {
        Carrier::Bits(bits) => format!("u{bits}"),
        Carrier::Word | Carrier::WordOrOwn => "usize".to_owned(),
    }
}

fn narrowed(variable: &str, output: &Output, ty: &str) -> String {
    match output.shape {
        Shape::Scalar(Scalar::Bool) => format!("{variable} as u8 != 0"),
        Shape::AnyInteger => format!("support::from_register::<_, {ty}>({variable})"),
        _ => format!("{variable} as {ty}"),
    }
}

/// The macro's call, or one for each spelling of the text.
fn statement(
    names: &Names,
    support: &Support,
    asm: &Asm,
    operands: impl Iterator<Item = String>,
) -> String {
    let template = RustTemplate(names, asm);
    let room = WIDTH - 3 * INDENT.len();
    let lookups = asm.numbered().into_iter().map(|(numbering, slots)| {
        let slots = slots
            .into_iter()
            .map(|id| format!("{} = \"{}\"", asm.slots[id.0].name, template.slot(id, None)));
        format!(
            "support::number_{}!({})",
            numbering.name,
            Vec::from_iter(slots).join(", ")
        )
    });
    let lines = asm.lines.iter().map(|pieces| {
        let line = assembly::line(asm, pieces, &template);
        match pieces
            .iter()
            .any(|piece| matches!(piece, Piece::Spelling(_)))
        {
            true => format!("concat!(\"{line}\")")
                .replace("(\"\", $", "($")
                .replace("_text, \"\"", "_text"),
            false => format!("\"{line}\""),
        }
    });
    let mut arguments = Vec::from_iter(lookups.chain(lines));
    if arguments.is_empty() {
        arguments.push("\"\"".to_owned());
    }
    arguments.extend(operands);
    arguments.extend(layout::fill(
        asm.clobbers.iter().map(|it| format!("out({it:?}) _")),
        room,
    ));
    arguments.extend(options(asm));
    let invocation = layout::list("core::arch::asm!(", &arguments, ")", room);

    let spelt = asm.spelt_operands();
    if spelt.is_empty() {
        return invocation + ";";
    }
    let texts = Vec::from_iter(
        spelt
            .iter()
            .map(|&it| text_variable(names, it) + ":literal"),
    );
    let rule = layout::block(&format!("({}) =>", texts.join(" ")), &invocation, 0) + ";";
    let choice = spelt
        .iter()
        .rfold("instruction!()".to_owned(), |inner, &index| {
            let operand = &names.intrinsic.signature.operands[index];
            format!(
                "support::{}!({}, {inner})",
                support.speller(operand),
                names.operand(operand)
            )
        });
    layout::lines([
        layout::block("macro_rules! instruction", &rule, 0),
        choice + ";",
    ])
}

fn options(asm: &Asm) -> Option<String> {
    let effects = asm.effects;
    let implied = [
        ("pure", effects.is_pure() && asm.has_output()),
        ("nomem", !effects.reads && !effects.writes),
        ("readonly", effects.reads && !effects.writes),
        ("nostack", !asm.uses_stack),
        ("preserves_flags", asm.keeps_flags),
    ];
    let implied = implied
        .into_iter()
        .filter_map(|(option, holds)| holds.then_some(option));
    let options = Vec::from_iter(implied.chain(asm.options.iter().map(|it| it.trim())));
    (!options.is_empty()).then(|| format!("options({})", options.join(", ")))
}
