//! Definitions as TableGen.

use crate::definition::{
    Address, AddressForm, Class, Conversion, Declared, Definition, Kind, Operand, Reach, Register,
    Slot,
};
use crate::immediate::Immediate;
use crate::instruction::{Instruction, Number};
use crate::machine::{Int, Language, Machine, NARROW, RESPELT};
use crate::{assembly, encoding};

pub fn file<'a>(definitions: impl IntoIterator<Item = &'a Definition>) -> String {
    let mut parts = vec![include_str!("programs/common.td").to_owned()];
    parts.extend(RESPELT.map(|ty| format!("def {} : Type<{:?}, {:?}>;", ty.record, ty.rust, ty.c)));
    parts.extend(
        definitions
            .into_iter()
            .map(|it| format!("\n{}", records(it))),
    );
    parts.join("\n") + "\n"
}

/// The intrinsic, after the records that only it uses. Their names start with its own.
pub fn records(definition: &Definition) -> String {
    let name = &definition.name;
    let mut records = type_records(definition);
    let mut lowerings = Vec::new();
    let is_shared =
        lowering_fields(definition, Language::Rust) == lowering_fields(definition, Language::C);
    let variants: &[_] = match definition.reach {
        Reach::All if is_shared => &[("both", "1, 1", Language::C)],
        Reach::All => &[("rust", "1, 0", Language::Rust), ("c", "0, 1", Language::C)],
        Reach::C | Reach::Clang => &[("c", "0, 1", Language::C)],
    };
    for &(variant, languages, language) in variants {
        let (backend, lowering) = (format!("{name}_in_{variant}"), format!("{name}_{variant}"));
        let family = if definition.machine == Machine::X86 {
            "X86"
        } else {
            "RiscV"
        };
        records.push(record(
            &format!("def {backend} : {family}<{languages}>"),
            &backend_fields(definition),
        ));
        let (parent, mut fields) = (
            lowering_class(definition, &backend),
            lowering_fields(definition, language),
        );
        if definition.has_only {
            fields.push("only = [type]".to_owned());
            records.push(record(
                &format!("class {lowering}<Type type> : {parent}"),
                &fields,
            ));
            lowerings.extend(
                members(definition)
                    .iter()
                    .map(|ty| format!("{lowering}<{ty}>")),
            );
        } else {
            records.push(record(&format!("def {lowering} : {parent}"), &fields));
            lowerings.push(lowering);
        }
    }
    lowerings.extend((definition.reach != Reach::All).then(|| "NotInRust".to_owned()));

    let mut fields = Vec::from_iter(list("lowerings", lowerings));
    let effects = definition
        .effects
        .filter(|_| !has_effects_on_lowering(definition));
    fields.extend(effects.map(|effects| format!("effects = {effects}")));
    fields.extend(
        definition
            .address()
            .map(|_| "safety = \"The memory must be valid.\"".to_owned()),
    );
    let result = definition
        .result
        .map_or("void".to_owned(), |it| declared(definition, it));
    let operands: Vec<_> = definition
        .operands
        .iter()
        .map(|it| operand(definition, it))
        .collect();
    let head = format!(
        "def {name} : Intrinsic<{result}, (ins {}), \"Computes.\">",
        operands.join(", ")
    );
    records.push(record(&head, &fields));
    records.join("\n")
}

/// `NotInRust` has no effects of its own, and may not take a pointer without any.
fn has_effects_on_lowering(definition: &Definition) -> bool {
    definition.has_effects_on_lowering && definition.reach == Reach::All
}

fn record(head: &str, fields: &[String]) -> String {
    if fields.is_empty() {
        return format!("{head};");
    }
    format!("{head} {{\n  let {};\n}}", fields.join(";\n  let "))
}

fn list(field: &str, items: Vec<String>) -> Option<String> {
    (!items.is_empty()).then(|| format!("{field} = [{}]", items.join(", ")))
}

fn type_records(definition: &Definition) -> Vec<String> {
    let (name, mut records) = (&definition.name, Vec::new());
    if let Some(address) = definition
        .address()
        .filter(|_| definition.has_address_in_set())
    {
        for (member, &cell) in members(definition).iter().zip(&definition.set) {
            let head = format!("def {member} : {}", pointer(address, cell));
            records.push(record(&head, &[format!("suffix = {:?}", cell.record)]));
        }
    }
    if !definition.set.is_empty() {
        let members = members(definition).join(", ");
        records.push(format!(
            "def {name}_set : TypeSet<\"SetOf{name}\", [{members}], \"Some types.\">;"
        ));
    }
    if definition.has_type_parameter() {
        records.push(format!("def {name}_t : TypeParameter<\"T\", {name}_set>;"));
    }
    records
}

fn members(definition: &Definition) -> Vec<String> {
    let prefix = definition
        .has_address_in_set()
        .then(|| format!("{}_to_", definition.name));
    let prefix = prefix.unwrap_or_default();
    definition
        .set
        .iter()
        .map(|ty| format!("{prefix}{}", ty.record))
        .collect()
}

fn pointer(address: Address, cell: Int) -> String {
    let class = if address.is_written {
        "Pointer"
    } else {
        "ConstPointer"
    };
    format!("{class}<{}>", cell.record)
}

fn declared(definition: &Definition, declared: Declared) -> String {
    match declared {
        Declared::Plain(ty) => ty.record.to_owned(),
        Declared::Parameter => format!("{}_t", definition.name),
        Declared::AnyOf => format!("AnyOf<{}_set>", definition.name),
    }
}

fn operand(definition: &Definition, Operand { name, kind }: &Operand) -> String {
    let kind = match *kind {
        Kind::Value(ty) => declared(definition, ty),
        Kind::Immediate(Immediate::Range { ref class, .. }) => class.clone(),
        Kind::Immediate(Immediate::Flag { on, off }) => format!("Flag<{on:?}, {off:?}>"),
        Kind::Immediate(Immediate::Enumeration(ref choices)) => {
            let owner = format!("{}{name}", definition.name);
            let choices = choices.iter().enumerate().map(|(index, (value, text))| {
                format!(
                    "Choice<\"{}_{index}\", {value}, \"A choice.\", {text:?}>",
                    owner.to_uppercase()
                )
            });
            format!(
                "Enumeration<\"ChoiceOf{owner}\", [{}]>",
                Vec::from_iter(choices).join(", ")
            )
        }
        Kind::Address(
            address @ Address {
                form,
                cell,
                is_written,
            },
        ) => match form {
            AddressForm::Pointer => pointer(address, cell),
            AddressForm::Reference if is_written => {
                format!("Type<\"&mut {}\", \"{} *\">", cell.rust, cell.c)
            }
            AddressForm::Reference => format!("Type<\"&{}\", \"const {} *\">", cell.rust, cell.c),
            AddressForm::InSet => declared(definition, Declared::Parameter),
            AddressForm::Usize => "usize".to_owned(),
        },
    };
    format!("{kind}:${name}")
}

fn backend_fields(definition: &Definition) -> Vec<String> {
    let (set, word) = (format!("{}_set", definition.name), definition.word());
    let mut passing = match definition.conversion {
        Conversion::None => Vec::new(),
        Conversion::ToWord => NARROW
            .into_iter()
            .filter(|&ty| {
                definition.set.contains(&ty)
                    || definition
                        .declared_types()
                        .any(|it| it == Declared::Plain(ty))
            })
            .flat_map(|ty| conversions(ty, word))
            .collect(),
        Conversion::SetToWord => vec![format!(
            "InC<{set}, {:?}, {:?}>",
            word.c,
            word.cast("$value", Language::C)
        )],
        Conversion::Through { subject, via } => conversions(subject, via).to_vec(),
    };
    let (usual, mut fields) = (class(definition, definition.usual_class), Vec::new());
    if definition.is_placed_by_rules {
        for declared in definition.declared_types() {
            let subject = if let Declared::Plain(ty) = declared {
                ty.record
            } else {
                &set
            };
            let rule = format!("InRegisters<{subject}, {usual}>");
            if !passing.contains(&rule) {
                passing.push(rule);
            }
        }
    } else if !matches!(definition.usual_class, Class::General) {
        fields.push(format!("registers = {usual}"));
    }
    fields.extend(list("passing", passing));
    fields
}

fn conversions(subject: Int, via: Int) -> [String; 2] {
    let (name, rust, c) = (subject.record, via.rust, via.c);
    [
        format!(
            "InRust<{name}, {rust:?}, \"$value as {rust}\", \"$value as {}\">",
            subject.rust
        ),
        format!("InC<{name}, {c:?}, \"({c})$value\">"),
    ]
}

fn lowering_class(definition: &Definition, backend: &str) -> String {
    let (mut lines, mut encodings) = (Vec::new(), Vec::new());
    for step in &definition.steps {
        if step.is_encoded {
            lines.push(format!("${}", encodings.len()));
            encodings.push(format!("\n    {}", encoding::encoding(definition, step)));
        } else {
            lines.push(assembly::text(definition, &step.instruction));
        }
    }
    match (lines.join("\n"), encodings.join(",")) {
        (text, encoding) if text == "$0" => format!("Encoded<{backend},{encoding}>"),
        (text, none) if none.is_empty() => format!("Asm<{backend}, {text:?}>"),
        (text, encodings) => format!("Asm<{backend}, {text:?}, [{encodings}]>"),
    }
}

fn lowering_fields(definition: &Definition, language: Language) -> Vec<String> {
    let registers = definition.registers.iter();
    let mut slots: Vec<_> = registers
        .clone()
        .filter_map(|it| slot(definition, it, language))
        .collect();
    let mut clobbers = Vec::new();
    for register in registers {
        if let (Slot::Clobber, Class::Pinned(physical)) = (register.slot, register.class) {
            clobbers.push(format!("{:?}", physical.name));
        }
    }
    for step in &definition.steps {
        match step.instruction {
            Instruction::WithNumber {
                right:
                    Number::Computed {
                        slot,
                        immediate,
                        factor,
                        addend,
                    },
                ..
            } => {
                slots.push(format!(
                    "Constant<{slot:?}, \"${immediate} * {factor} + {addend}\">"
                ));
            }
            Instruction::Exchange { .. } if definition.machine == Machine::X86 => {
                clobbers.extend(["\"mm0\"", "\"mm1\""].map(str::to_owned));
            }
            _ => {}
        }
    }

    let mut fields = Vec::from_iter(
        list("slots", slots)
            .into_iter()
            .chain(list("clobbers", clobbers)),
    );
    match (definition.output, definition.result) {
        (Some(output), Some(Declared::Plain(ty))) if definition.has_result_snippet() => {
            fields.push(format!(
                "result = {:?}",
                ty.cast(&format!("${output}"), language)
            ));
        }
        (Some(operand), _) if operand != "result" => fields.push(format!("tied = {operand:?}")),
        _ => {}
    }
    let effects = definition
        .effects
        .filter(|_| has_effects_on_lowering(definition));
    fields.extend(effects.map(|effects| format!("effects = {effects}")));
    fields
}

fn slot(definition: &Definition, register: &Register, language: Language) -> Option<String> {
    let start = format!("{:?}, {}", register.name, class(definition, register.class));
    let ty = register
        .stated
        .map(|ty| format!(", {:?}", ty.spelling(language)))
        .unwrap_or_default();
    Some(match register.slot {
        Slot::Undeclared | Slot::Clobber => return None,
        Slot::In => format!("In<{start}>"),
        Slot::Out => format!("Out<{start}{ty}>"),
        Slot::EarlyOut => format!("EarlyOut<{start}{ty}>"),
        Slot::InOut => {
            let operand = format!("${}", register.input?);
            let value = register
                .stated
                .map_or(operand.clone(), |ty| ty.cast(&operand, language));
            format!("InOut<{start}, {value:?}{ty}>")
        }
    })
}

fn class(definition: &Definition, class: Class) -> String {
    let is_x86 = definition.machine == Machine::X86;
    match class {
        Class::General if is_x86 => "Whole".to_owned(),
        Class::General => "X".to_owned(),
        Class::Half => "Half".to_owned(),
        Class::Doubled => "Doubled".to_owned(),
        Class::Compressed => "Compressed".to_owned(),
        Class::Pinned(it) if is_x86 => {
            let part = if definition.bits == 64 {
                "Whole"
            } else {
                "Half"
            };
            format!(
                "Pinned{part}<{:?}, {}, {:?}>",
                it.name,
                it.number,
                it.att_name(definition.bits)
            )
        }
        Class::Pinned(it) => format!("Pinned<X, {:?}, {}>", it.name, it.number),
        Class::PinnedCompressed(it) => {
            format!("PinnedCompressed<{:?}, {}>", it.name, it.number - 8)
        }
    }
}
