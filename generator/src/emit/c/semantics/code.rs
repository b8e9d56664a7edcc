//! Spells machine code in C.

use std::collections::BTreeSet;

use ethnum::I256;

use super::loops::unrolling;
use crate::model::Language;
use crate::semantics::machine::{
    self, Arithmetic, Body, Comparison, Local, Operation, Piece, Statement, Type, Value, digits,
    is_clear,
};
use crate::semantics::{Function, IntegerType};
use crate::text::c_string;

/// The first parameter of a function that asserts: the place of the user's call.
const SITE: &str = "__site";

/// The types that the header must declare.
pub(in crate::emit::c) type Types = BTreeSet<Type>;

/// What stands for `ty` in the names of functions.
pub(super) fn suffix(ty: &Type) -> String {
    match ty {
        Type::Bool => "bool".to_owned(),
        Type::Integer(ty) => ty.to_string(),
        Type::Vector { bytes } => format!("v{}", bytes * 8),
        Type::Pointer => "pointer".to_owned(),
        Type::Tuple(parts) => Vec::from_iter(parts.iter().map(suffix)).join("_"),
    }
}

pub(super) fn type_name(ty: &Type) -> String {
    match ty {
        Type::Bool => "bool".to_owned(),
        Type::Integer(it) if it.bits == 128 => "ig1_wide".to_owned(),
        Type::Integer(it) => format!("{}int{}_t", if it.signed { "" } else { "u" }, it.bits),
        _ if ty.is_nothing() => "void".to_owned(),
        _ => format!("ig1_{}", suffix(ty)),
    }
}

fn is_vector(ty: &Type) -> bool {
    matches!(ty, Type::Vector { .. })
}

fn is_wide(ty: &Type) -> bool {
    ty.integer().is_some_and(|it| it.bits == 128)
}

/// `shared` starts the names of the shared functions, and of the macro that asserts.
pub(super) fn function(name: &str, function: &Function, shared: &str, types: &mut Types) -> String {
    let code = machine::select(function, Language::C);
    let mut printer = Printer {
        shared,
        types,
        lines: Vec::new(),
        temporaries: 0,
        parameters: &code.parameters,
    };
    let site = function
        .work()
        .asserts
        .then(|| format!("const char *{SITE}"));
    let parameters = code.parameters.iter().map(|it| match it.ty {
        Type::Vector { .. } => {
            printer.ty(&it.ty);
            format!("const unsigned char *_{}", it.name)
        }
        _ => printer.declaration(it),
    });
    let parameters = Vec::from_iter(site.into_iter().chain(parameters));
    let parameters = if parameters.is_empty() {
        "void".to_owned()
    } else {
        parameters.join(", ")
    };
    let result = printer.ty(&code.result);
    let lines = printer.block(&code.body, "return ");
    let linkage = match (function.is_large(), is_vector(&code.result)) {
        _ if function.is_apart => "IG1_APART",
        (true, _) => "IG1_LARGE",
        (_, true) => "IG1_VECTOR",
        _ => "IG1_INLINE",
    };
    format!(
        "{linkage} {result} {name}({parameters}) {{\n{}\n}}",
        lines.join("\n")
    )
}

struct Printer<'a> {
    shared: &'a str,
    types: &'a mut Types,
    lines: Vec<String>,
    temporaries: usize,
    /// A vector among them is the address of its bytes.
    parameters: &'a [Local],
}

/// An expression, with its outermost operator if that has two operands or more.
struct Text(String, Option<&'static str>);

impl Text {
    fn tight(self) -> String {
        if self.1.is_some() {
            format!("({})", self.0)
        } else {
            self.0
        }
    }

    fn beside(self, outer: &str, is_left: bool) -> String {
        match self.1 {
            Some(inner) if inner != "?" && is_clear(outer, inner, is_left) => self.0,
            _ => self.tight(),
        }
    }
}

impl Printer<'_> {
    fn ty(&mut self, ty: &Type) -> String {
        if let Type::Tuple(parts) = ty {
            self.types.extend(parts.iter().cloned());
        }
        self.types.insert(ty.clone());
        type_name(ty)
    }

    fn declaration(&mut self, local: &Local) -> String {
        format!("{} _{}", self.ty(&local.ty), local.name)
    }

    /// No name of the text's starts with a digit.
    fn temporary(&mut self, ty: &Type) -> Local {
        self.temporaries += 1;
        Local {
            name: self.temporaries.to_string(),
            ty: ty.clone(),
        }
    }

    fn indented(&mut self, print: impl FnOnce(&mut Self)) -> Vec<String> {
        let outer = std::mem::take(&mut self.lines);
        print(self);
        let inner = std::mem::replace(&mut self.lines, outer);
        inner.into_iter().map(|line| format!("  {line}")).collect()
    }

    /// `sink` goes before the value.
    fn block(&mut self, body: &Body, sink: &str) -> Vec<String> {
        self.indented(|this| {
            body.statements.iter().for_each(|it| this.statement(it));
            body.value.iter().for_each(|it| this.give(sink, it));
        })
    }

    fn give(&mut self, sink: &str, value: &Value) {
        let Some([then, otherwise]) = as_statement(value) else {
            let text = self.value(value).0;
            return self.lines.push(format!("{sink}{text};"));
        };
        let condition = self.value(&value.operands[0]).0;
        let (then, otherwise) = (self.block(then, sink), self.block(otherwise, sink));
        self.lines.push(format!("if ({condition}) {{"));
        self.lines.extend(then);
        self.lines
            .extend((!otherwise.is_empty()).then(|| "} else {".to_owned()));
        self.lines.extend(otherwise);
        self.lines.push("}".to_owned());
    }

    fn initialise(&mut self, local: &Local, value: &Value) {
        let declaration = self.declaration(local);
        if as_statement(value).is_none() {
            return self.give(&format!("{declaration} = "), value);
        }
        self.lines.push(declaration + ";");
        self.give(&format!("_{} = ", local.name), value);
    }

    fn statement(&mut self, statement: &Statement) {
        let line = match statement {
            // Every lane is set.
            Statement::Start(local, value) if value.literal().is_some() && is_vector(&local.ty) => {
                self.declaration(local) + ";"
            }
            Statement::Start(local, value) => return self.initialise(local, value),
            Statement::Let(locals, value) if locals.len() == 1 => {
                return self.initialise(&locals[0], value);
            }
            Statement::Let(locals, value) => {
                let tuple = self.temporary(&value.ty);
                self.initialise(&tuple, value);
                for (index, local) in locals.iter().enumerate() {
                    let line = format!("{} = _{}._{index};", self.declaration(local), tuple.name);
                    self.lines.push(line);
                }
                return;
            }
            Statement::Assign(local, value) => match value.as_update(local) {
                Some((operator, right)) if !is_wide(&local.ty) => {
                    format!(
                        "_{} {}= {};",
                        local.name,
                        operator.spellings().0,
                        self.value(right).0
                    )
                }
                _ => return self.give(&format!("_{} = ", local.name), value),
            },
            Statement::SetLane(vector, values) => {
                let (lane, arguments) = (suffix(&values[1].ty), self.list(values));
                format!("ig1_set_{lane}(_{}._bytes, {arguments});", vector.name)
            }
            Statement::Store([pointer, value]) => {
                let place = self.access(pointer, &value.ty);
                format!(
                    "ig1_set_{}({place}, 0, {});",
                    suffix(&value.ty),
                    self.value(value).0
                )
            }
            Statement::For(index, range, statements) => {
                let name = &index.name;
                let mut inner =
                    self.indented(|this| statements.iter().for_each(|it| this.statement(it)));
                self.lines
                    .extend(unrolling(name, range.end - range.start, statements, &inner));
                let (start, end) = (range.start, range.end);
                self.lines.push(format!(
                    "for (int32_t _{name} = {start}; _{name} < {end}; _{name}++) {{"
                ));
                self.lines.append(&mut inner);
                "}".to_owned()
            }
            Statement::Do(value) => return self.give("", value),
            Statement::Assert(message, values) => self.assertion(message, values),
        };
        self.lines.push(line);
    }

    fn assertion(&mut self, message: &[Piece], values: &[Value]) -> String {
        let (condition, mut shown) = (self.value(&values[0]).0, values[1..].iter());
        let (mut format, mut arguments) = ("%s: ".to_owned(), SITE.to_owned());
        for piece in message {
            if let Piece::Text(text) = piece {
                format += &text.replace('%', "%%");
            } else if let Some(value) = shown.next() {
                let ty = value.ty.integer().unwrap_or(IntegerType::signed(64));
                // Rust shows a negative number's bits in hexadecimal.
                let bits = type_name(&Type::Integer(IntegerType::unsigned(ty.bits)));
                let (conversion, cast) = match (piece, ty.signed) {
                    (Piece::Hexadecimal, _) => ("0x%llx", format!("(unsigned long long)({bits})")),
                    (_, true) => ("%lld", "(long long)".to_owned()),
                    (_, false) => ("%llu", "(unsigned long long)".to_owned()),
                };
                format += conversion;
                arguments += &format!(", {cast}{}", self.value(value).tight());
            }
        }
        format!(
            "{}ASSERT({condition}, {}, {arguments});",
            self.shared.to_uppercase(),
            c_string(&(format + "\n"))
        )
    }

    fn access(&mut self, pointer: &Value, ty: &Type) -> String {
        format!(
            "INTRINSICS_GEN_1_ACCESS({}, sizeof({}))",
            self.value(pointer).0,
            self.ty(ty)
        )
    }

    /// For a place that converts it, where a small number needs no suffix.
    fn converted(&mut self, value: &Value) -> Text {
        let is_small = |it: &I256| it.unsigned_abs() <= u128::from(i32::MAX.unsigned_abs());
        let is_number = value.ty.integer().is_some() && !is_wide(&value.ty);
        match value.literal().filter(|it| is_number && is_small(it)) {
            Some(small) => Text(
                literal(small, &Type::Integer(IntegerType::signed(32))),
                None,
            ),
            None => self.value(value),
        }
    }

    fn list(&mut self, values: &[Value]) -> String {
        Vec::from_iter(values.iter().map(|it| self.converted(it).0)).join(", ")
    }

    fn call(&mut self, name: &str, values: &[Value]) -> Text {
        Text(format!("{name}({})", self.list(values)), None)
    }

    /// The runtime's function for the type of the first operand.
    fn helper(&mut self, name: &str, values: &[Value]) -> Text {
        let ignores_sign =
            ["add", "sub", "mul", "and", "or", "xor", "not", "shl", "eq"].contains(&name);
        match is_wide(&values[0].ty) && ignores_sign {
            true => self.call(&format!("ig1_wide_{name}"), values),
            false => self.call(&format!("ig1_{name}_{}", suffix(&values[0].ty)), values),
        }
    }

    fn infix(&mut self, symbol: &'static str, values: &[Value]) -> Text {
        // The other operand converts a literal, but not through a shift.
        let gives_type = matches!(symbol, "<<" | ">>") || values[1].literal().is_some();
        let left = if gives_type {
            self.value(&values[0])
        } else {
            self.converted(&values[0])
        };
        let (left, right) = (
            left.beside(symbol, true),
            self.converted(&values[1]).beside(symbol, false),
        );
        Text(format!("{left} {symbol} {right}"), Some(symbol))
    }

    fn value(&mut self, value: &Value) -> Text {
        let operands = &value.operands[..];
        let takes_wide = operands.first().is_some_and(|it| is_wide(&it.ty));
        let text = match &value.operation {
            &Operation::Literal(it) => literal(it, &value.ty),
            Operation::Local(name) if self.is_in_place(value) => {
                format!("ig1_get_{}(_{name}, 0)", suffix(&value.ty))
            }
            Operation::Local(name) => format!("_{name}"),
            Operation::Cast => return self.cast(&operands[0], &value.ty),
            Operation::Infix(Arithmetic::Sub)
                if !takes_wide && operands[0].literal().is_some_and(|it| it == 0) =>
            {
                let negated = self.value(&operands[1]).tight();
                if negated.starts_with('-') {
                    format!("-({negated})")
                } else {
                    format!("-{negated}")
                }
            }
            Operation::Infix(operator) if !takes_wide => {
                return self.infix(operator.spellings().0, operands);
            }
            Operation::Infix(operator)
            | Operation::Wrapping(operator)
            | Operation::Total(operator) => {
                return self.helper(operator.spellings().1, operands);
            }
            Operation::Saturating(operator) => {
                return self.helper(&format!("saturating_{}", operator.spellings().1), operands);
            }
            &Operation::Compare(how) if takes_wide => self.compare_wide(how, operands),
            Operation::Compare(how) => return self.infix(how.symbol(), operands),
            Operation::Lazy(symbol) => return self.infix(symbol, operands),
            Operation::Not if takes_wide => return self.helper("not", operands),
            Operation::Not => {
                let symbol = if value.ty == Type::Bool { '!' } else { '~' };
                format!("{symbol}{}", self.value(&operands[0]).tight())
            }
            Operation::Clamp => return self.helper("clamp", operands),
            Operation::Abs => return self.helper("abs", operands),
            Operation::Bits(name) => return self.helper(name, operands),
            Operation::Float(name, format, from) => {
                let formats = [Some(format), from.as_ref()].into_iter().flatten();
                let formats = String::from_iter(
                    formats.map(|it| format!("IG1_{}, ", it.name().to_uppercase())),
                );
                let narrowed = value.ty.integer().filter(|it| it.bits < 64);
                let cast =
                    narrowed.map_or(String::new(), |_| format!("({})", type_name(&value.ty)));
                format!("{cast}ig1_float_{name}({formats}{})", self.list(operands))
            }
            Operation::FloatLanes(name, format) => {
                let vectors = Vec::from_iter(operands.iter().map(|it| self.bytes(it)));
                format!("ig1_lanes_{name}_{}({})", format.name(), vectors.join(", "))
            }
            Operation::FromAddress => {
                return self.call(&format!("{}_from_address", self.shared), operands);
            }
            Operation::If(bodies) => return self.choice(value, bodies),
            Operation::Tuple => format!("{}_of({})", self.ty(&value.ty), self.list(operands)),
            Operation::Call(function) => {
                let site = function.work().asserts.then(|| SITE.to_owned());
                let arguments = operands.iter().map(|it| match is_vector(&it.ty) {
                    true => self.bytes(it),
                    false => self.converted(it).0,
                });
                let arguments = Vec::from_iter(site.into_iter().chain(arguments)).join(", ");
                format!("{}{}({arguments})", self.shared, function.name)
            }
            Operation::Table(entries) => {
                let table = self.temporary(&value.ty);
                let entries = Vec::from_iter(entries.iter().map(|&it| literal(it, &value.ty)));
                let declaration = self.declaration(&table);
                self.lines
                    .push(format!("static const {declaration}[] = {{"));
                self.lines.extend(
                    entries
                        .chunks(8)
                        .map(|row| format!("  {},", row.join(", "))),
                );
                self.lines.push("};".to_owned());
                format!("_{}[{}]", table.name, self.value(&operands[0]).0)
            }
            Operation::Lane => {
                let vector = self.bytes(&operands[0]);
                self.types.insert(value.ty.clone());
                format!(
                    "ig1_get_{}({vector}, {})",
                    suffix(&value.ty),
                    self.value(&operands[1]).0
                )
            }
            Operation::Load => format!(
                "ig1_get_{}({}, 0)",
                suffix(&value.ty),
                self.access(&operands[0], &value.ty)
            ),
            Operation::Offset => return self.call("ig1_offset", operands),
            Operation::Address => {
                format!(
                    "({})(uintptr_t){}",
                    type_name(&value.ty),
                    self.value(&operands[0]).tight()
                )
            }
        };
        Text(text, None)
    }

    fn is_in_place(&self, value: &Value) -> bool {
        let is_parameter = |name: &str| self.parameters.iter().any(|it| it.name == name);
        is_vector(&value.ty)
            && matches!(&value.operation, Operation::Local(name) if is_parameter(name))
    }

    /// The address of a vector that is a local.
    fn bytes(&mut self, vector: &Value) -> String {
        match &vector.operation {
            Operation::Local(name) if self.is_in_place(vector) => format!("_{name}"),
            _ => self.value(vector).0 + "._bytes",
        }
    }

    fn stored(&mut self, value: &Value) -> String {
        let local = self.temporary(&value.ty);
        self.initialise(&local, value);
        format!("_{}", local.name)
    }

    fn choice(&mut self, value: &Value, bodies: &[Body; 2]) -> Text {
        let ([Some(then), Some(otherwise)], None) =
            (bodies.each_ref().map(|it| &it.value), as_statement(value))
        else {
            return Text(self.stored(value), None);
        };
        let condition = self.value(&value.operands[0]);
        let condition = if condition.1 == Some("?") {
            condition.tight()
        } else {
            condition.0
        };
        let (then, otherwise) = (self.value(then), self.value(otherwise).0);
        let then = if then.1 == Some("?") {
            then.tight()
        } else {
            then.0
        };
        Text(format!("{condition} ? {then} : {otherwise}"), Some("?"))
    }

    fn cast(&mut self, from: &Value, to: &Type) -> Text {
        let (text, source) = (
            self.value(from),
            from.ty.integer().unwrap_or(IntegerType::unsigned(1)),
        );
        let text = match (is_wide(&from.ty), is_wide(to)) {
            (true, true) => return text,
            (true, false) => format!("({}){}._low", type_name(to), text.tight()),
            (false, true) => format!(
                "ig1_wide_of_{}64({})",
                if source.signed { 'i' } else { 'u' },
                text.0
            ),
            // C promotes it by itself.
            _ if source.bits < 32 && *to == Type::Integer(IntegerType::signed(32)) => return text,
            _ => format!("({}){}", type_name(to), text.tight()),
        };
        Text(text, None)
    }

    fn compare_wide(&mut self, how: Comparison, values: &[Value]) -> String {
        use Comparison::*;
        let swapped = [values[1].clone(), values[0].clone()];
        let text = match how {
            Equal | Unequal => self.helper("eq", values),
            Less | AtLeast => self.helper("lt", values),
            Greater | AtMost => self.helper("lt", &swapped),
        };
        if matches!(how, Equal | Less | Greater) {
            text.0
        } else {
            format!("!{}", text.0)
        }
    }
}

/// The branches of an `if` that `?:` cannot hold.
pub(super) fn as_statement(value: &Value) -> Option<&[Body; 2]> {
    let Operation::If(bodies) = &value.operation else {
        return None;
    };
    let is_expression =
        |body: &Body| body.statements.is_empty() && body.value.as_ref().is_some_and(is_plain);
    (!bodies.iter().all(is_expression)).then_some(bodies)
}

/// Whether it is spelt without a statement.
fn is_plain(value: &Value) -> bool {
    as_statement(value).is_none() && value.operands.iter().all(is_plain)
}

fn literal(value: I256, ty: &Type) -> String {
    let &Type::Integer(IntegerType { bits, signed }) = ty else {
        return if *ty == Type::Bool {
            (value != 0).to_string()
        } else {
            "{{0}}".to_owned()
        };
    };
    let (sign, size) = (
        if value < 0 { "-" } else { "" },
        digits(value.unsigned_abs().as_u128()),
    );
    match (bits, signed) {
        (128, _) => format!(
            "ig1_wide_of({:#x}, {:#x})",
            (value >> 64_u32).as_u64(),
            value.as_u64()
        ),
        (32 | 64, true) if value == -(I256::ONE << (bits - 1)) => format!("INT{bits}_MIN"),
        (64, true) => format!("{sign}INT64_C({size})"),
        (64, false) => format!("UINT64_C({size})"),
        (32, false) => size + "u",
        _ => format!("{sign}{size}"),
    }
}
