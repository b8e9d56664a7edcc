//! The model for people to read, and as JSON.

use serde_json::{Value, json};

use crate::model::{
    Body, Encoding, InstructionSet, Intrinsic, Language, Module, Operand, OperandKind, Piece,
    Scalar, Shape, Slot, Type, TypeKind, Values,
};

/// A type as a reader sees it, with `types` for the type parameters if there are any.
fn type_name(ty: &Type, language: Language, bound: impl Fn(&str) -> Option<String>) -> String {
    match (&ty.kind, language) {
        (TypeKind::AnyOf(set), Language::Rust) => format!("impl {}", set.name),
        (TypeKind::AnyOf(set), Language::C) => set.name.clone(),
        _ => ty.spelling[language].to_text(|name| bound(name).unwrap_or_else(|| name.to_owned())),
    }
}

fn rust_type(ty: &Type) -> String {
    type_name(ty, Language::Rust, |_| None)
}

/// The signature, without its `where` clause.
pub(super) fn rust_prototype(module: &Module, intrinsic: &Intrinsic) -> String {
    let signature = &intrinsic.signature;
    let mut generics: Vec<_> = signature
        .immediates()
        .map(|(operand, it)| format!("const {}: {}", operand.rust_name(), it.values.rust_type()))
        .collect();
    if let Some(name) = module
        .immediates_trait
        .as_ref()
        .filter(|_| !generics.is_empty())
    {
        generics = vec![format!("I: {name}")];
    }
    generics.extend(
        signature
            .parameters
            .iter()
            .map(|it| format!("{}: {}", it.name, it.set.name)),
    );
    let generics = if generics.is_empty() {
        String::new()
    } else {
        format!("<{}>", generics.join(", "))
    };
    let parameters: Vec<_> = signature
        .values()
        .map(|(operand, ty)| format!("{}: {}", operand.rust_name(), rust_type(ty)))
        .collect();
    let result = if signature.result.is_void() {
        String::new()
    } else {
        format!(" -> {}", rust_type(&signature.result))
    };
    let unsafety = if intrinsic.safety.is_some() {
        "unsafe "
    } else {
        ""
    };
    format!(
        "{unsafety}fn {}{generics}({}){result}",
        intrinsic.name,
        parameters.join(", ")
    )
}

/// What each macro would be as a function.
pub(super) fn c_prototypes(intrinsic: &Intrinsic) -> Vec<String> {
    let signature = &intrinsic.signature;
    let prototypes = intrinsic.macros.iter().map(|it| {
        let mut bodies = intrinsic.lowerings.c.iter().map(|it| &it.body);
        if let Some(Body::Macro { parameters, .. }) =
            bodies.find(|it| !matches!(it, Body::Semantics))
        {
            return format!("{}({})", it.name, parameters.join(", "));
        }
        let bound = |name: &str| {
            Some(
                it.types
                    .get(signature.parameter_index(name)?)?
                    .spelling
                    .c
                    .text
                    .clone(),
            )
        };
        let parameters = signature
            .operands
            .iter()
            .map(|operand| match &operand.kind {
                OperandKind::Value(ty) => {
                    format!("{} {}", type_name(ty, Language::C, bound), operand.name)
                }
                OperandKind::Immediate(immediate) => {
                    format!("const {} {}", immediate.values.c_type(), operand.name)
                }
            });
        let pointers = signature.out_pointers().map(|(name, ty)| {
            let suffix = signature.operand(name).map_or("", |_| "_out");
            format!("{} * {name}{suffix}", type_name(ty, Language::C, bound))
        });
        let result = match signature.result.has_out_pointers {
            true => "void".to_owned(),
            false => type_name(&signature.result, Language::C, bound),
        };
        format!(
            "{result} {}({});",
            it.name,
            Vec::from_iter(pointers.chain(parameters)).join(", ")
        )
    });
    prototypes.collect()
}

fn modules(set: Option<&InstructionSet>) -> impl Iterator<Item = &Module> {
    set.into_iter().flat_map(|set| &set.modules)
}

/// One line for each intrinsic, in columns.
pub(crate) fn table(set: Option<&InstructionSet>) -> String {
    let mut rows = vec![["MODULE", "NAME", "SIGNATURE", "IMMEDIATES"].map(str::to_owned)];
    for module in modules(set) {
        rows.extend(module.intrinsics().map(|intrinsic| {
            let signature = &intrinsic.signature;
            let types: Vec<_> = signature.values().map(|(_, ty)| rust_type(ty)).collect();
            let immediates = signature.immediates().map(|(operand, it)| {
                format!(
                    "{}: {}",
                    operand.rust_name(),
                    it.values.describe(|choice| choice.name.clone())
                )
            });
            [
                module.name.clone(),
                intrinsic.name.clone(),
                format!("({}) -> {}", types.join(", "), rust_type(&signature.result)),
                immediates.collect::<Vec<_>>().join("; "),
            ]
        }));
    }
    let [a, b, c] = [0, 1, 2].map(|column| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
            .min(80)
    });
    let line = |[module, name, signature, immediates]: &[String; 4]| {
        format!("{module:a$}  {name:b$}  {signature:c$}  {immediates}")
            .trim_end()
            .to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}

/// The format is in `docs/command.md`. Keys may be added, but none changed or removed.
pub(crate) fn json(set: Option<&InstructionSet>) -> Value {
    let intrinsics: Vec<_> = modules(set)
        .flat_map(|module| {
            module.topics.iter().flat_map(move |topic| {
                topic
                    .intrinsics
                    .iter()
                    .map(move |it| intrinsic(module, &topic.name, it))
            })
        })
        .collect();
    let constants = set.into_iter().flat_map(|set| {
        let choices = set.choices.iter();
        choices.map(|it| json!({"name": it.name, "c_name": set.c_constant(it), "value": it.value}))
    });
    json!({
        "format": 1,
        "version": set.and_then(|set| set.version).map(|it| it.to_string()),
        "constants": Vec::from_iter(constants),
        "name": set.map(InstructionSet::name),
        "summary": set.map(|set| &set.root().prose.summary),
        "intrinsics": intrinsics,
    })
}

fn intrinsic(module: &Module, topic: &str, intrinsic: &Intrinsic) -> Value {
    let signature = &intrinsic.signature;
    let lowerings = Language::ALL.into_iter().flat_map(|language| {
        intrinsic.lowerings[language].iter().map(move |lowering| {
            json!({
                "language": language.name(),
                "backend": lowering.backend,
                "condition": lowering.condition.text,
                "only": lowering.only.iter().map(|ty| rust_type(ty)).collect::<Vec<_>>(),
                "verified": lowering.verified,
                "text": lowering_text(intrinsic, &lowering.body),
                "registers": registers(&lowering.body),
                "spellings": spellings(intrinsic, &lowering.body),
                "kind": match &lowering.body {
                    Body::Asm(_) => "asm",
                    Body::Semantics => "semantics",
                    Body::Call(call) if call.is_llvm => "llvm",
                    Body::Call(call) if call.shim.is_some() => "bitcode",
                    Body::Call(_) => "call",
                    Body::Code(_) | Body::Macro { .. } => "code",
                },
            })
        })
    });
    let parameters = signature.parameters.iter().map(|it| json!({"name": it.name, "types": it.set.types.iter().map(|ty| rust_type(ty)).collect::<Vec<_>>()}));
    json!({
        "name": intrinsic.name,
        "module": (!module.is_root).then_some(&module.name),
        "topic": topic,
        "c_names": intrinsic.macros.iter().map(|it| &it.name).collect::<Vec<_>>(),
        "c_prototypes": c_prototypes(intrinsic),
        "in_rust": intrinsic.is_in_rust() && !module.is_private,
        "deprecated": intrinsic.deprecation(Language::Rust),
        "rules": Vec::from_iter(intrinsic.rules.iter().map(|it| &it.text)),
        "encodings": Vec::from_iter(intrinsic.encodings().iter().map(|(it, names)| encoding(it, names))),
        "conditions": Vec::from_iter(intrinsic.requires.iter().map(|it| json!({
            "name": it.name,
            "rust": it.rust_if.as_ref().map(ToString::to_string),
            "c": it.c_if,
        }))),
        "summary": intrinsic.prose.summary,
        "description": intrinsic.prose.description,
        "syntax": intrinsic.syntax,
        "semantics": intrinsic.semantics.as_ref().map(|it| &it.text),
        "safety": intrinsic.safety,
        "pure": intrinsic.is_pure,
        "type_parameters": parameters.collect::<Vec<_>>(),
        "operands": signature.operands.iter().map(operand).collect::<Vec<_>>(),
        "result": rust_type(&signature.result),
        "results": Vec::from_iter(signature.result.named_parts().map(|(name, ty)| json!({"name": name, "type": rust_type(ty)}))),
        "c_struct": (!signature.result.has_out_pointers && !signature.result.member_names.is_empty())
            .then_some(&signature.result.member_names),
        "result_shape": shape(signature.result.shape.rust),
        "requires": intrinsic.requires.iter().map(|it| &it.name).collect::<Vec<_>>(),
        "lowerings": lowerings.collect::<Vec<_>>(),
    })
}

/// The instructions that it runs, or what it calls.
fn lowering_text(intrinsic: &Intrinsic, body: &Body) -> Option<String> {
    let asm = match body {
        Body::Asm(asm) => asm,
        Body::Call(call) => return Some(call.callee.text.clone()),
        Body::Code(_) | Body::Macro { .. } | Body::Semantics => return None,
    };
    let slots = Vec::from_iter(asm.slots.iter().map(|slot| {
        match slot.constant().filter(|it| it.immediate.is_none()) {
            Some(computed) => format!("({})", computed.value.to_text(str::to_owned)),
            None => slot.name.clone(),
        }
    }));
    let slots = Vec::from_iter(slots.iter().map(String::as_str));
    let piece = |piece: &Piece| match piece {
        Piece::Literal(text) => text.clone(),
        Piece::Slot(id, None) => format!("${}", slots[id.0]),
        Piece::Slot(id, Some(modifier)) => format!("${{{}:{modifier}}}", slots[id.0]),
        &Piece::Spelling(index) => {
            format!("${{{}:text}}", intrinsic.signature.operands[index].name)
        }
        Piece::Encoding(it) => it.diagram(&slots, None),
    };
    Some(
        Vec::from_iter(
            asm.lines
                .iter()
                .map(|line| String::from_iter(line.iter().map(piece))),
        )
        .join("\n"),
    )
}

/// What the text does not show: the class of each register in an encoding, and each register that is implied.
fn registers(body: &Body) -> Value {
    let Body::Asm(asm) = body else {
        return json!({});
    };
    let places = asm.slots.iter().enumerate().filter_map(|(index, slot)| {
        let class = &slot.register()?.class;
        let mut fields = asm.encodings().flat_map(|it| &it.fields);
        if fields.any(|it| it.slot.0 == index) {
            return Some((slot.name.as_str(), class.constraint.rust.as_str()));
        }
        let is_named = |it: &Piece| matches!(it, Piece::Slot(id, _) if id.0 == index);
        // The second of a pair follows the first.
        let is_first = |it: &Slot| slot.name.strip_suffix("_high") == Some(&it.name);
        let is_implied = !asm.pieces().any(is_named) && !asm.slots.iter().any(is_first);
        let pinned = slot.pinned().filter(|_| is_implied)?;
        Some((slot.name.as_str(), pinned.name.as_str()))
    });
    Value::from_iter(places)
}

/// What each `${operand:text}` becomes, by the operand's value.
fn spellings(intrinsic: &Intrinsic, body: &Body) -> Value {
    let Body::Asm(asm) = body else {
        return json!({});
    };
    let spelt = asm.spelt_operands().into_iter().filter_map(|index| {
        let operand = &intrinsic.signature.operands[index];
        let values = &operand.immediate()?.values;
        let has_words = matches!(
            values,
            Values::Flag { .. } | Values::Enumeration { numbers: None, .. }
        );
        let texts = values.iter().map(|it| (it.to_string(), values.spell(it)));
        has_words.then(|| (operand.name.as_str(), Value::from_iter(texts)))
    });
    Value::from_iter(spelt)
}

fn encoding(encoding: &Encoding, names: &[&str]) -> Value {
    let fields = encoding.fields.iter().map(|it| {
        json!({"operand": names[it.slot.0], "high": it.low + it.width - 1, "low": it.low, "from": it.from})
    });
    json!({
        "width": encoding.width,
        "match": format!("{:#x}", encoding.fixed),
        "mask": format!("{:#x}", encoding.fixed_mask()),
        "fields": Vec::from_iter(fields),
        "diagram": encoding.diagram(names, None),
    })
}

fn operand(operand: &Operand) -> Value {
    let (ty, legal) = match &operand.kind {
        OperandKind::Value(ty) => (rust_type(ty), Value::Null),
        OperandKind::Immediate(immediate) => (
            immediate.values.rust_type().to_owned(),
            legal_values(&immediate.values),
        ),
    };
    let shape = match &operand.kind {
        OperandKind::Value(ty) => shape(ty.shape.rust),
        OperandKind::Immediate(_) => shape(Shape::of(Language::Rust, &ty)),
    };
    json!({"name": operand.name, "type": ty, "shape": shape, "immediate": legal})
}

fn shape(shape: Shape) -> Value {
    match shape {
        Shape::Void => json!({"kind": "void"}),
        Shape::Scalar(Scalar::Bool) => json!({"kind": "bool"}),
        Shape::Scalar(Scalar::Integer { bits, signed }) => {
            json!({"kind": "integer", "bits": bits, "signed": signed})
        }
        Shape::Scalar(Scalar::Float { bits }) => json!({"kind": "float", "bits": bits}),
        Shape::Vector { lane, lanes } => {
            json!({"kind": "vector", "lane": self::shape(Shape::Scalar(lane)), "lanes": lanes})
        }
        Shape::Pointer(_) => json!({"kind": "pointer"}),
        Shape::AnyInteger | Shape::Opaque => json!({"kind": "opaque"}),
    }
}

fn legal_values(values: &Values) -> Value {
    match values {
        Values::Range(range) => {
            json!({"kind": "range", "min": range.min, "max": range.max, "step": range.step})
        }
        Values::Enumeration {
            name,
            numbers: Some(numbers),
            ..
        } => json!({"kind": "one_of", "name": name, "values": numbers.values}),
        Values::Enumeration { name, choices, .. } => {
            let choices: Vec<_> = choices
                .iter()
                .map(|it| json!({"name": it.name, "value": it.value}))
                .collect();
            json!({"kind": "enumeration", "name": name, "choices": choices})
        }
        Values::Flag { .. } => json!({"kind": "flag"}),
    }
}
