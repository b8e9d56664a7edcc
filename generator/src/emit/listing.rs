//! The model for people to read, and as JSON.

use serde_json::{Value, json};

use crate::model::{
    Body, InstructionSet, Intrinsic, Language, Module, Operand, OperandKind, Scalar, Shape, Type,
    TypeKind, Values,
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
        format!(
            "{} {}({});",
            type_name(&signature.result, Language::C, bound),
            it.name,
            parameters.collect::<Vec<_>>().join(", ")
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
pub(crate) fn json(set: Option<&InstructionSet>) -> String {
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
    let listing = json!({
        "format": 1,
        "name": set.map(InstructionSet::name),
        "summary": set.map(|set| &set.root().prose.summary),
        "intrinsics": intrinsics,
    });
    format!("{listing:#}\n")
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
        "summary": intrinsic.prose.summary,
        "description": intrinsic.prose.description,
        "syntax": intrinsic.syntax,
        "semantics": intrinsic.semantics.as_ref().map(|it| &it.text),
        "safety": intrinsic.safety,
        "pure": intrinsic.is_pure,
        "type_parameters": parameters.collect::<Vec<_>>(),
        "operands": signature.operands.iter().map(operand).collect::<Vec<_>>(),
        "result": rust_type(&signature.result),
        "result_shape": shape(signature.result.shape.rust),
        "requires": intrinsic.requires.iter().map(|it| &it.name).collect::<Vec<_>>(),
        "lowerings": lowerings.collect::<Vec<_>>(),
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
