//! A macro's statements: the checks, each argument evaluated once, and the lowering.

use super::names::Names;
use super::{Definition, HELPER, asm, c_requirements, requirement_macro, semantics};
use crate::model::{
    Body, Call, InstructionSet, Language, Lowering, Operand, Rule, Shape, Snippet, Term, Type,
    TypeKind, Values,
};
use crate::text::c_string;

pub(super) fn definition(set: &InstructionSet, names: &Names, lowering: &Lowering) -> Definition {
    let is_model = matches!(lowering.body, Body::Semantics);
    let semantics = names.intrinsic.semantics.as_ref().filter(|_| is_model);
    let needs = c_requirements(names.intrinsic)
        .filter(|_| semantics.is_none_or(|it| it.stands_for_device))
        .map(|it| {
            format!(
                "{}({});",
                requirement_macro(set, it),
                c_string(&names.of.name)
            )
        });
    let checks = names
        .intrinsic
        .signature
        .immediates()
        .map(|(operand, it)| check(set, names, operand, &it.values));
    let rules = names.intrinsic.rules.iter().map(|it| check_rule(names, it));
    let deprecation = (names.intrinsic.deprecation(Language::C))
        .map(|_| format!("(void)sizeof({}_is_deprecated);", names.of.name));
    let mut statements: Vec<_> = needs
        .chain(checks)
        .chain(rules)
        .chain(deprecation)
        .collect();
    let mut declaration = None;
    if !matches!(lowering.body, Body::Macro { .. }) {
        statements.extend(arguments(
            names,
            semantics.map_or(&[], |it| &it.c_variables),
        ));
    }
    if let Body::Code(body) = &lowering.body {
        let unused = names
            .intrinsic
            .signature
            .values()
            .filter(|(operand, _)| !body.mentions(&operand.name));
        statements.extend(unused.map(|(operand, _)| format!("(void){};", names.operand(operand))));
    }
    let body = match &lowering.body {
        Body::Code(body) | Body::Macro { body, .. } => names.statements(body),
        Body::Asm(it) => asm::statements(set, names, it),
        Body::Semantics => {
            let operands = names.intrinsic.signature.operands.iter();
            let arguments = Vec::from_iter(operands.map(|it| names.operand(it)));
            vec![semantics::call(names.intrinsic, &names.of.name, &arguments) + ";"]
        }
        Body::Call(it) => {
            declaration = it.is_llvm.then(|| llvm_declaration(names, it));
            call(names, it)
        }
    };
    let signature = &names.intrinsic.signature;
    match promoted_result(names, &lowering.body) {
        _ if signature.result.has_out_pointers => statements.extend(through_pointers(names, &body)),
        Some(ty) => {
            statements.push(format!("({ty})({{"));
            statements.extend(body.iter().map(|line| format!("  {line}")));
            statements.push("});".to_owned());
        }
        None => statements.extend(body),
    }
    if signature.result.is_void() || signature.result.has_out_pointers {
        statements.push("(void)0;".to_owned());
    }
    Definition {
        directive: None,
        declaration,
        parameters: names.parameters(),
        statements,
    }
}

/// Runs `body`, and hands out the members of its value.
fn through_pointers(names: &Names, body: &[String]) -> Vec<String> {
    let (signature, all) = (&names.intrinsic.signature, names.local("t", "results"));
    let mut statements = Vec::from_iter(signature.out_pointers().map(|(name, ty)| {
        format!(
            "{} *{} = ({});",
            names.snippet(&ty.spelling.c),
            names.local("w", name),
            Names::out_pointer(name)
        )
    }));
    statements.push(format!("{} {all} = ({{", signature.result.spelling.c.text));
    statements.extend(body.iter().map(|line| format!("  {line}")));
    statements.push("});".to_owned());
    statements.extend(
        (signature.out_pointers())
            .map(|(name, _)| format!("*{} = {all}.{name};", names.local("w", name))),
    );
    statements
}

fn check_rule(names: &Names, rule: &Rule) -> String {
    let operands = Vec::from_iter(names.intrinsic.signature.immediates().map(|it| it.0));
    let test = rule.test.spell(&|term| match *term {
        Term::Immediate(index) => format!(
            "(long long){}",
            names.operand(operands[rule.immediates[index]])
        ),
        Term::Word => "(8LL * __SIZEOF_POINTER__)".to_owned(),
        _ => format!("{}LL", term.value(&[], 0)),
    });
    let message = format!("{}: the immediates must have {}", names.of.name, rule.text);
    format!("{HELPER}_ASSERT({test}, {});", c_string(&message))
}

/// The result's type, if it is a number that the body may have left wider, as C's arithmetic does.
fn promoted_result(names: &Names, body: &Body) -> Option<String> {
    let signature = &names.intrinsic.signature;
    let ty = names.snippet(&signature.result.spelling.c);
    let parameter = signature
        .result
        .as_parameter()
        .and_then(|it| signature.parameter_index(&it.name));
    let actual = parameter
        .and_then(|index| names.of.types.get(index))
        .unwrap_or(&signature.result);
    let is_number = actual.members().all(|it| {
        matches!(
            (it.shape.c, it.shape.rust),
            (Shape::Scalar(_), _) | (Shape::Opaque, Shape::Scalar(_))
        )
    });
    let is_computed = |result: &Option<Snippet>| {
        result
            .as_ref()
            .is_some_and(|it| it.as_placeholder().is_none())
    };
    let may_differ = match body {
        Body::Code(_) => true,
        Body::Macro { .. } | Body::Semantics => false,
        Body::Call(call) => {
            is_computed(&call.result)
                || call
                    .returns
                    .as_ref()
                    .is_some_and(|it| names.snippet(it) != ty)
        }
        Body::Asm(asm) => {
            let mut types = asm
                .slots
                .iter()
                .filter_map(|slot| slot.output().filter(|it| it.name == "result")?.ty.as_ref());
            asm.result
                .as_ref()
                .is_some_and(|it| it.as_placeholder() != Some("result"))
                || types.any(|it| names.snippet(it) != ty)
        }
    };
    (is_number && may_differ).then_some(ty)
}

fn check(set: &InstructionSet, names: &Names, operand: &Operand, values: &Values) -> String {
    let parameter = Names::parameter(&operand.name);
    let words = values.describe(|choice| set.c_constant(choice));
    let message = c_string(&format!(
        "{}: {} must be {words}",
        names.of.name, operand.name
    ));
    let (min, max, step) = match values {
        // C writes a mask such as 0xffff0000 unsigned and -1 signed, and neither loses a bit.
        Values::Range(range) if range.fills(32) => (i32::MIN.into(), u32::MAX.into(), 1),
        Values::Range(range) => (range.min, range.max, range.step),
        Values::Flag { .. } => (0, 1, 1),
        Values::Enumeration { .. } => {
            let tests: Vec<_> = values
                .iter()
                .map(|value| format!("{HELPER}_VALUE({parameter}) == {value}"))
                .collect();
            return format!("{HELPER}_ASSERT({}, {message});", tests.join(" || "));
        }
    };
    format!("{HELPER}_RANGE({parameter}, {min}, {max}, {step}, {message});")
}

/// Declares a variable for each run-time operand. Of `variables`, the caller does not give the address.
fn arguments(names: &Names, variables: &[String]) -> Vec<String> {
    let signature = &names.intrinsic.signature;
    let gives_a_type = |operand: &Operand| {
        let parameter = operand.ty().and_then(Type::as_parameter);
        let witness = parameter.and_then(|it| signature.witness(&it.name));
        names.of.types.is_empty() && witness.is_some_and(|it| it.name == operand.name)
    };
    let mut values: Vec<_> = signature.values().collect();
    values.sort_by_key(|(operand, _)| !gives_a_type(operand));
    let declarations = values.into_iter().map(|(operand, ty)| {
        let is_deduced = gives_a_type(operand) || matches!(ty.kind, TypeKind::AnyOf(_));
        let ty = names.declared_type((!is_deduced).then_some(&ty.spelling.c));
        let address = if variables.contains(&operand.name) {
            "&"
        } else {
            ""
        };
        format!(
            "{ty} {} = {address}({});",
            names.operand(operand),
            Names::parameter(&operand.name)
        )
    });
    declarations.collect()
}

fn llvm_declaration(names: &Names, call: &Call) -> String {
    let types: Vec<_> = call
        .arguments
        .iter()
        .flat_map(|it| &it.ty)
        .map(|ty| names.snippet(ty))
        .collect();
    let parameters = if types.is_empty() {
        "void".to_owned()
    } else {
        types.join(", ")
    };
    let returns = call
        .returns
        .as_ref()
        .map_or("void".to_owned(), |ty| names.snippet(ty));
    format!(
        "{HELPER}_EXTERN {returns} {}({parameters}) __asm__({});",
        names.local("f", "llvm"),
        c_string(&call.callee.text)
    )
}

fn call(names: &Names, call: &Call) -> Vec<String> {
    let callee = if call.is_llvm {
        names.local("f", "llvm")
    } else {
        names.snippet(&call.callee)
    };
    let arguments: Vec<_> = call
        .arguments
        .iter()
        .map(|it| names.snippet(&it.expression))
        .collect();
    let invocation = format!("{callee}({});", arguments.join(", "));
    let Some(returns) = &call.returns else {
        return [invocation]
            .into_iter()
            .chain(call.result.iter().flat_map(|it| names.statements(it)))
            .collect();
    };
    let variable = names.local("o", "result");
    let mut statements = vec![format!(
        "{} {variable} = {invocation}",
        names.snippet(returns)
    )];
    let after = names.with_locals(vec![("result", variable.clone())]);
    statements.extend(
        call.result
            .as_ref()
            .map_or_else(|| vec![format!("{variable};")], |it| after.statements(it)),
    );
    statements
}
