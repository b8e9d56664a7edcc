//! `__asm__` statements.

use super::names::Names;
use super::{HELPER, table_macro};
use crate::combinations::product;
use crate::emit::assembly::{self, Template};
use crate::model::{
    Asm, Carrier, Constant, InstructionSet, Piece, RegisterSlot, Scalar, Shape, SizeLimit, Slot,
    SlotId, SlotKind,
};
use crate::text::c_string;

struct CTemplate<'a> {
    names: &'a Names<'a>,
    asm: &'a Asm,
    /// The values of the immediates that are spelt, by their index among the operands.
    spelt: &'a [(usize, i64)],
}

/// Whether the constant is passed negated, for `%n` to print. GCC's `%c` prints only a number that
/// could be an address.
fn is_negated(asm: &Asm, id: SlotId) -> bool {
    let slot = &asm.slots[id.0];
    let has_own_modifier = |it: &Piece| matches!(it, Piece::Slot(slot, Some(_)) if *slot == id);
    slot.constant().is_some()
        && ["c", "P"].contains(&slot.modifier.as_str())
        && !asm.pieces().any(has_own_modifier)
}

impl Template for CTemplate<'_> {
    fn literal(&self, text: &str) -> String {
        let is_special = |c| c == '%' || (self.asm.has_dialects && "{}".contains(c));
        text.chars()
            .flat_map(|c| is_special(c).then_some('%').into_iter().chain([c]))
            .collect()
    }

    fn slot(&self, id: SlotId, modifier: Option<&str>) -> String {
        let own = if is_negated(self.asm, id) {
            "n"
        } else {
            &self.asm.slots[id.0].modifier
        };
        // With a name, a digit may follow.
        format!("%{}[_{}]", modifier.unwrap_or(own), id.0)
    }

    fn spelling(&self, operand: usize) -> String {
        let immediate = self.names.intrinsic.signature.operands[operand].immediate();
        let value = self.spelt.iter().find(|(index, _)| *index == operand);
        let text = immediate
            .zip(value)
            .map(|(it, &(_, value))| it.values.spell(value));
        self.literal(&text.unwrap_or_default())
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

pub(super) fn statements<'a>(set: &InstructionSet, names: &Names<'a>, asm: &'a Asm) -> Vec<String> {
    let mut parts = Parts::default();
    for (number, slot) in asm.slots.iter().enumerate() {
        match &slot.kind {
            SlotKind::Constant(constant) => {
                parts.add_constant(names, asm, SlotId(number), constant)
            }
            SlotKind::Register(register) => parts.add_register(names, slot, register, number),
        }
    }
    let mut out = asm
        .setup
        .as_ref()
        .map(|setup| names.statements(setup))
        .unwrap_or_default();
    out.append(&mut parts.values);
    out.append(&mut parts.registers);
    out.extend(versions(set, names, asm, &parts));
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
    fn add_constant(&mut self, names: &Names, asm: &Asm, id: SlotId, constant: &Constant) {
        let text = names.snippet(&constant.value);
        // Compilers print a constant as signed, even a `bool`.
        let value = format!("(long long)({text})");
        if let Some(limits) = constant.limits {
            let mut test = format!("{value} >= {} && {value} <= {}", limits.min, limits.max);
            if limits.gaps != 0 {
                test += &format!(" && ({value} & {:#x}) == 0", limits.gaps);
            }
            let message = format!(
                "{}: the encoding cannot hold this {}",
                names.of.name, asm.slots[id.0].name
            );
            self.values
                .push(format!("{HELPER}_ASSERT({test}, {});", c_string(&message)));
        }
        let value = if is_negated(asm, id) {
            format!("{HELPER}_NEGATED({text})")
        } else {
            value
        };
        self.inputs.push(format!("[_{}] \"n\"({value})", id.0));
    }

    /// clang lets no float share the register of an integer result, so its bits go in its place.
    fn as_output_kind(
        &mut self,
        names: &Names,
        slot: &Slot,
        register: &RegisterSlot,
        value: String,
    ) -> String {
        let [Shape::Scalar(Scalar::Float { bits: bits @ ..=64 }), output] =
            Vec::from_iter(register.shapes())[..]
        else {
            return value;
        };
        if !output.is_integral() {
            return value;
        }
        let variable = names.local("b", &slot.name);
        self.values.extend([
            format!("uint{bits}_t {variable};"),
            format!("__builtin_memcpy(&{variable}, &{value}, sizeof {variable});"),
        ]);
        variable
    }

    fn add_register(
        &mut self,
        names: &Names,
        slot: &'a Slot,
        register: &'a RegisterSlot,
        number: usize,
    ) {
        let class = &register.class;
        let own_value = register.input.as_ref().map(|input| {
            let expression = names.snippet(&input.expression);
            if input.expression.as_placeholder().is_some() {
                return expression;
            }
            let (ty, variable) = (
                names.declared_type(input.ty.as_ref()),
                names.local("i", &slot.name),
            );
            self.values.push(format!("{ty} {variable} = {expression};"));
            variable
        });
        let type_of_input = format!("__typeof__({})", own_value.as_deref().unwrap_or_default());
        let stated_type = register
            .output
            .as_ref()
            .and_then(|it| it.ty.as_ref())
            .map(|ty| names.snippet(ty));
        for operand in own_value.iter().chain(&stated_type) {
            self.values
                .extend(size_check(names, slot, register, operand));
        }
        let carried = |shape, own: &str| register.carrier_of(shape).map(|it| carrier_type(it, own));
        let input_type = register
            .input
            .as_ref()
            .and_then(|it| carried(it.shape, &type_of_input));
        let own_value = own_value.map(|value| self.as_output_kind(names, slot, register, value));
        let value = own_value.map(|value| match &input_type {
            Some(ty) if register.extends_sign => format!("({ty})(int32_t){value}"),
            Some(ty) => format!("({ty}){value}"),
            None => value,
        });

        let place = names.local("r", &slot.name);
        let pin = class
            .pinned
            .as_ref()
            .map(|it| format!("{place} __asm__({})", c_string(&it.name)));
        let constraint = |prefix: &str| {
            format!(
                "[_{number}] {}",
                c_string(&[prefix, &class.constraint.c].concat())
            )
        };
        let Some(output) = &register.output else {
            let (ty, mut value) = (
                // A deduced type has no `const`.
                input_type.unwrap_or_else(|| names.declared_type(None)),
                value.unwrap_or_default(),
            );
            match pin {
                Some(pin) => self.registers.push(format!(
                    "register {ty} {pin} = {};",
                    std::mem::replace(&mut value, place)
                )),
                None if register.is_scratch => self.values.push(format!(
                    "{ty} {place} = {};",
                    std::mem::replace(&mut value, place.clone())
                )),
                None => {}
            }
            return match register.is_scratch {
                true => self.outputs.push(format!("{}({value})", constraint("+&"))),
                false => self.inputs.push(format!("{}({value})", constraint(""))),
            };
        };

        let (ty, variable) = (
            stated_type.unwrap_or(type_of_input),
            names.local("o", &output.name),
        );
        let carrier = carried(output.shape, &ty);
        let cast = match (&carrier, output.shape) {
            (None, _) => String::new(),
            (Some(_), Shape::Scalar(Scalar::Bool)) => "(uint8_t)".to_owned(),
            (Some(_), _) => format!("({ty})"),
        };
        let target = if pin.is_some() || carrier.is_some() {
            let own = carrier.as_ref().unwrap_or(&ty);
            self.registers
                .push(pin.map_or(format!("{own} {place};"), |pin| {
                    format!("register {own} {pin};")
                }));
            self.copies
                .push(format!("{ty} {variable} = {cast}{place};"));
            &place
        } else {
            self.values.push(format!("{ty} {variable};"));
            &variable
        };
        self.inputs
            .extend(value.map(|value| format!("\"{}\"({value})", self.outputs.len())));
        self.outputs.push(format!(
            "{}({target})",
            constraint(if output.early { "=&" } else { "=" })
        ));
        self.locals.push((&output.name, variable));
    }
}

fn carrier_type(carrier: Carrier, own: &str) -> String {
    match carrier {
        Carrier::Bits(bits) => format!("uint{bits}_t"),
        Carrier::Word => format!("{HELPER}_WORD"),
        Carrier::WordOrOwn => format!("{HELPER}_WORD_OR({own})"),
    }
}

fn size_check(
    names: &Names,
    slot: &Slot,
    register: &RegisterSlot,
    operand: &str,
) -> Option<String> {
    let size = match register.c_limit.as_ref()? {
        SizeLimit::Word => format!("{HELPER}_OPERAND_SIZE"),
        SizeLimit::Bytes(size) => format!("({size})"),
    };
    let message = c_string(&format!(
        "{}: {} does not fit a register",
        names.of.name, slot.name
    ));
    Some(format!(
        "{HELPER}_ASSERT(sizeof({operand}) <= {size}, {message});"
    ))
}

/// The template's strings, and the macros that number its registers.
fn template(set: &InstructionSet, template: &CTemplate) -> Vec<String> {
    let asm = template.asm;
    let mut lines = Vec::new();
    for (numbering, slots) in asm.numbered() {
        let name = table_macro(set, numbering);
        let lookups = slots.into_iter().map(|id| {
            format!(
                "{name}(\"{}\", \"{}\")",
                asm.slots[id.0].name,
                template.slot(id, None)
            )
        });
        lines.extend([format!("{name}_TABLE")].into_iter().chain(lookups));
    }
    lines.extend(asm.lines.iter().enumerate().map(|(index, pieces)| {
        let end = if index + 1 < asm.lines.len() {
            "\n"
        } else {
            ""
        };
        c_string(&(assembly::line(asm, pieces, template) + end))
    }));
    if lines.is_empty() {
        lines.push(c_string(""));
    }
    lines
}

/// The statement, or a choice with one for each spelling of the text.
fn versions(set: &InstructionSet, names: &Names, asm: &Asm, parts: &Parts) -> Vec<String> {
    let signature = &names.intrinsic.signature;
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
    // GCC moves and merges what is not volatile, even with a clobber of memory.
    let is_free = effects.is_pure() && !effects.reads && asm.has_output();
    let volatile = if is_free { "" } else { " __volatile__" };
    // GCC takes each line for an instruction, and would stop inlining the callers.
    let keyword = if asm.numbered().is_empty() {
        "__asm__".to_owned()
    } else {
        format!("{HELPER}_SHORT_ASM")
    };

    let spellings = product(asm.spelt_operands().into_iter().map(|index| {
        let values = signature.operands[index].immediate().into_iter();
        Vec::from_iter(
            values
                .flat_map(|it| it.values.iter())
                .map(|value| (index, value)),
        )
    }));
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
        out.push(format!("{keyword}{volatile}("));
        let lines = template(
            set,
            &CTemplate {
                names,
                asm,
                spelt: spelling,
            },
        );
        out.extend(lines.into_iter().map(|line| format!("  {line}")));
        for list in [&parts.outputs, &parts.inputs] {
            out.push(format!("  : {}", list.join(", ")).trim_end().to_owned());
        }
        out.push(format!("  : {});", clobbers.join(", ")));
    }
    out
}
