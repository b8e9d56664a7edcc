//! Chooses a machine type for each operation.
//!
//! An integer is asked for in a type, and only the bits of that type have to be right. The low bits of a sum or a
//! product depend on low bits alone, so those pass the type on. Other operations take the narrowest that is exact.

mod arithmetic;
mod vectors;

use std::cmp::Reverse;

use ethnum::I256;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Body, Code, Local, Operation, Statement, Type, Value, identifier};
use crate::model::Language;
use crate::semantics::range::Range;
use crate::semantics::tree::{self, Expression, Indices, Operation as Exact, Variable};
use crate::semantics::{FloatFormat, Function, IntegerType};

/// The operands of a larger value get names, so that lines stay short and nesting shallow.
const LARGEST_VALUE: usize = 18;
/// The same for what is stored, which shares its line with a place.
const LARGEST_STORED: usize = 8;

const I32: IntegerType = IntegerType::signed(32);
const U32: IntegerType = IntegerType::unsigned(32);
const I64: IntegerType = IntegerType::signed(64);
const U64: IntegerType = IntegerType::unsigned(64);
const I128: IntegerType = IntegerType::signed(128);

pub(crate) fn select(function: &Function, language: Language) -> Code {
    let mut selector = Selector {
        language,
        locals: FxHashMap::default(),
        names: FxHashSet::default(),
        numbers: FxHashMap::default(),
        statements: Vec::new(),
    };
    let parameters = function.parameters.iter();
    let parameters = parameters.map(|(variable, ty)| selector.declare(variable, storage(ty)));
    let (parameters, result) = (parameters.collect(), storage(&function.body.ty));
    let body = selector.body(&function.body, &result);
    Code {
        parameters,
        result,
        body,
    }
}

/// The type that holds every value of `ty`. The checker has seen that there is one.
fn storage(ty: &tree::Type) -> Type {
    match ty {
        tree::Type::Bool => Type::Bool,
        tree::Type::Integer { range, declared } => {
            let declared = declared.filter(|it| it.is_machine_type());
            Type::Integer(declared.or(range.machine_type()).unwrap_or(I128))
        }
        tree::Type::Float(format) => Type::Integer(format.encoding()),
        tree::Type::Vector(bits) => Type::Vector {
            bytes: bits.unwrap_or(0) / 8,
        },
        tree::Type::Pointer(_) => Type::Pointer,
        tree::Type::Tuple(parts) => Type::Tuple(parts.iter().map(storage).collect()),
    }
}

fn leaf(operation: Operation, ty: Type) -> Value {
    Value {
        operation,
        operands: Vec::new(),
        ty,
        size: 1,
    }
}

fn size_of(operands: &[Value]) -> usize {
    1 + operands.iter().map(|it| it.size).sum::<usize>()
}

fn literal(value: I256, ty: &Type) -> Value {
    leaf(
        Operation::Literal(ty.integer().map_or(value, |it| it.wrap(value))),
        ty.clone(),
    )
}

fn read(local: &Local) -> Value {
    leaf(Operation::Local(local.name.clone()), local.ty.clone())
}

fn cast(mut value: Value, ty: &Type) -> Value {
    let Some(to) = ty.integer().filter(|_| value.ty != *ty) else {
        return value;
    };
    match (&value.operation, value.ty.integer()) {
        (&Operation::Literal(it), _) => return literal(it, ty),
        (Operation::Cast, Some(between)) => {
            let from = value.operands[0]
                .ty
                .integer()
                .map_or(Range::new(0, 1), IntegerType::range);
            if to.bits <= between.bits || between.range().holds(from) {
                return cast(value.operands.remove(0), ty);
            }
        }
        _ => {}
    }
    Value {
        operation: Operation::Cast,
        size: value.size + 1,
        operands: vec![value],
        ty: ty.clone(),
    }
}

struct Selector {
    language: Language,
    locals: FxHashMap<u32, Local>,
    names: FxHashSet<String>,
    /// The last number that followed each name.
    numbers: FxHashMap<String, u32>,
    /// What must run before the value that is being made.
    statements: Vec<Statement>,
}

impl Selector {
    fn local(&mut self, name: &str, ty: Type) -> Local {
        let stem = identifier(name);
        let mut name = stem.clone();
        while !self.names.insert(name.clone()) {
            let number = self.numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}{number}");
        }
        Local { name, ty }
    }

    fn declare(&mut self, variable: &Variable, ty: Type) -> Local {
        let local = self.local(&variable.name, ty);
        self.locals.insert(variable.id, local.clone());
        local
    }

    fn named(&mut self, name: &str, value: Value) -> Value {
        if value.operands.is_empty() && !matches!(value.operation, Operation::Call(_)) {
            return value;
        }
        let local = self.local(name, value.ty.clone());
        let name = read(&local);
        self.statements.push(Statement::Let(vec![local], value));
        name
    }

    fn at_most(&mut self, size: usize, name: &str, value: Value) -> Value {
        if value.size > size {
            self.named(name, value)
        } else {
            value
        }
    }

    fn node(&mut self, operation: Operation, mut operands: Vec<Value>, ty: Type) -> Value {
        let mut size = size_of(&operands);
        let mut largest_first = Vec::from_iter(0..operands.len());
        largest_first.sort_by_key(|&index| Reverse(operands[index].size));
        for index in largest_first {
            if size > LARGEST_VALUE {
                let operand =
                    std::mem::replace(&mut operands[index], leaf(Operation::Tuple, Type::Bool));
                size -= operand.size - 1;
                operands[index] = self.named("part", operand);
            }
        }
        Value {
            operation,
            operands,
            ty,
            size,
        }
    }

    /// Makes statements that run only in their own place.
    fn apart<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> (Vec<Statement>, T) {
        let outer = std::mem::take(&mut self.statements);
        let made = make(self);
        (std::mem::replace(&mut self.statements, outer), made)
    }

    fn body(&mut self, expression: &Expression, ty: &Type) -> Body {
        let (statements, value) = self.apart(|this| {
            if ty.is_nothing() {
                this.run(expression);
                return None;
            }
            Some(this.value(expression, ty))
        });
        Body { statements, value }
    }

    fn run(&mut self, expression: &Expression) {
        let value = self.value(expression, &Type::Tuple(Vec::new()));
        if !matches!(value.operation, Operation::Tuple) {
            self.statements.push(Statement::Do(value));
        }
    }

    /// C computes in nothing narrower than `int`.
    fn promoted(&self, ty: IntegerType) -> IntegerType {
        if self.language == Language::C && ty.bits < 32 {
            I32
        } else {
            ty
        }
    }

    /// For indices and the lengths of shifts.
    fn count_type(&self) -> Type {
        Type::Integer(if self.language == Language::C {
            I32
        } else {
            U32
        })
    }

    /// A type for all of `range`, and where it can be, one that an operand has already.
    fn exact_type(&self, operands: &[Expression], range: Range) -> IntegerType {
        let own = operands.iter().filter_map(|it| match &it.operation {
            Exact::Variable(variable) => self.locals[&variable.id].ty.integer(),
            Exact::Constant(_) => None,
            _ => storage(&it.ty).integer(),
        });
        let own = own
            .filter(|it| it.bits <= 64 && it.range().holds(range))
            .min();
        self.promoted(own.or(range.machine_type()).unwrap_or(I128))
    }

    fn each(&mut self, operands: &[Expression], ty: &Type) -> Vec<Value> {
        operands.iter().map(|it| self.value(it, ty)).collect()
    }

    fn whole(&mut self, expression: &Expression) -> Value {
        self.value(expression, &storage(&expression.ty))
    }

    fn value(&mut self, expression: &Expression, ty: &Type) -> Value {
        let operands = &expression.operands[..];
        let value = match &expression.operation {
            &Exact::Constant(value) => literal(value, ty),
            Exact::Variable(variable) => read(&self.locals[&variable.id]),
            &Exact::Arithmetic(operator) => self.arithmetic(operator, expression, ty),
            &Exact::Compare(how) => {
                let both =
                    self.exact_type(operands, operands[0].range().union(operands[1].range()));
                let values = self.each(operands, &Type::Integer(both));
                self.node(Operation::Compare(how), values, Type::Bool)
            }
            Exact::Not => {
                let ty = ty
                    .integer()
                    .map_or(Type::Bool, |it| Type::Integer(self.promoted(it)));
                let values = self.each(operands, &ty);
                self.node(Operation::Not, values, ty)
            }
            Exact::Abs => {
                let from = self.exact_type(operands, operands[0].range());
                let values = self.each(operands, &Type::Integer(from));
                self.node(
                    Operation::Abs,
                    values,
                    Type::Integer(IntegerType::unsigned(from.bits)),
                )
            }
            &Exact::Wrap(to) => match ty.integer() {
                _ if operands[0].ty == tree::Type::Bool => self.whole(&operands[0]),
                Some(wanted) if wanted.bits <= to.bits => self.value(&operands[0], ty),
                _ => self.value(&operands[0], &Type::Integer(to)),
            },
            &Exact::Saturate(to) => self.saturate(&operands[0], to),
            &Exact::Bits(name, bits) => {
                let (own, count) = (
                    Type::Integer(IntegerType::unsigned(bits)),
                    self.count_type(),
                );
                let mut values = self.each(&operands[..1], &own);
                values.extend(self.each(&operands[1..], &count));
                let is_count = name.ends_with("_ones") || name.ends_with("_zeros");
                self.node(
                    Operation::Bits(name),
                    values,
                    if is_count { count } else { own },
                )
            }
            &Exact::Float(name, format) => self.float(name, format, expression),
            Exact::Reinterpret(_) => self.value(&operands[0], ty),
            Exact::If => self.branches(operands, ty),
            Exact::Block(names) => {
                for (names, value) in names.iter().zip(operands) {
                    self.statement(names, value);
                }
                self.value(&operands[names.len()], ty)
            }
            Exact::Tuple => {
                let Type::Tuple(types) = ty else {
                    return self.whole(expression);
                };
                let values = operands
                    .iter()
                    .zip(types)
                    .map(|(it, ty)| self.value(it, ty))
                    .collect();
                self.node(Operation::Tuple, values, ty.clone())
            }
            Exact::Call(function) => self.call(&function.0, operands, ty),
            Exact::Lane(_) | Exact::Part => {
                let vector = self.whole(&operands[0]);
                let values = vec![
                    self.named("vector", vector),
                    self.value(&operands[1], &self.count_type()),
                ];
                let lane = match expression.operation {
                    Exact::Lane(lane) => Type::Integer(lane),
                    _ => storage(&expression.ty),
                };
                self.node(Operation::Lane, values, lane)
            }
            Exact::Assert(message) => {
                let values = operands.iter().map(|it| self.whole(it)).collect();
                self.statements
                    .push(Statement::Assert(message.clone(), values));
                leaf(Operation::Tuple, ty.clone())
            }
            Exact::Table(entry, entries) => {
                let index = self.each(operands, &self.count_type());
                self.node(
                    Operation::Table(entries.clone()),
                    index,
                    Type::Integer(*entry),
                )
            }
            Exact::Lanes(..) | Exact::Join => {
                if let Some((name, format, vectors)) = vectors::float_lanes(expression) {
                    let vectors = vectors.into_iter().map(|it| self.whole(it)).collect();
                    return self.node(Operation::FloatLanes(name, format), vectors, ty.clone());
                }
                let vector = self.local("lanes", ty.clone());
                self.build(&vector, expression);
                read(&vector)
            }
            Exact::Reduce(operator, indices) => self.reduce(*operator, indices, expression, ty),
            Exact::Fold(variable, indices) => {
                let ty = storage(&expression.ty);
                let (first, total) = (
                    self.value(&operands[0], &ty),
                    self.declare(variable, ty.clone()),
                );
                self.statements.push(Statement::Start(total.clone(), first));
                self.repeat(indices, |this, _| {
                    let next = this.value(&operands[1], &ty);
                    this.statements.push(Statement::Assign(total.clone(), next));
                });
                read(&total)
            }
            Exact::For(indices) => {
                self.repeat(indices, |this, _| this.run(&operands[0]));
                leaf(Operation::Tuple, ty.clone())
            }
            Exact::Load(loaded) => {
                let pointer = self.whole(&operands[0]);
                let pointer = self.at_most(1, "from", pointer);
                let mut load = self.node(Operation::Load, vec![pointer], storage(loaded));
                load.size = LARGEST_STORED;
                load
            }
            Exact::Store(stored) => {
                let (pointer, value) = (
                    self.whole(&operands[0]),
                    self.value(&operands[1], &storage(stored)),
                );
                let values = [("to", pointer), ("stored", value)]
                    .map(|(name, it)| self.at_most(1, name, it));
                self.statements.push(Statement::Store(values));
                leaf(Operation::Tuple, ty.clone())
            }
            Exact::Offset => {
                let is_short = Range::new(0, i32::MAX).holds(operands[1].range());
                let bytes = if is_short {
                    self.count_type()
                } else {
                    Type::Integer(I64)
                };
                let values = vec![self.whole(&operands[0]), self.value(&operands[1], &bytes)];
                self.node(Operation::Offset, values, Type::Pointer)
            }
            Exact::FromAddress => {
                let address = self.each(operands, &Type::Integer(U32));
                self.node(Operation::FromAddress, address, Type::Pointer)
            }
            Exact::Address => {
                let pointer = self.each(operands, &Type::Pointer);
                self.node(Operation::Address, pointer, storage(&expression.ty))
            }
        };
        cast(value, ty)
    }

    fn statement(&mut self, names: &[Variable], expression: &Expression) {
        if let ([name], true) = (names, vectors::is_built(expression)) {
            let vector = self.declare(name, storage(&expression.ty));
            return self.build(&vector, expression);
        }
        let (value, types) = match storage(&expression.ty) {
            _ if names.is_empty() => return self.run(expression),
            Type::Tuple(types) => (self.whole(expression), types),
            Type::Integer(ty) if expression.ty.declared().is_none() && ty.bits < 32 => {
                let is_float = matches!(expression.ty, tree::Type::Float(_));
                let ty = Type::Integer(if is_float { ty } else { self.promoted(ty) });
                (self.value(expression, &ty), vec![ty])
            }
            ty => (self.whole(expression), vec![ty]),
        };
        let locals = Vec::from_iter(
            names
                .iter()
                .zip(types)
                .map(|(name, ty)| self.declare(name, ty)),
        );
        match value.operation {
            Operation::Tuple => {
                let parts = locals.into_iter().zip(value.operands);
                self.statements
                    .extend(parts.map(|(local, part)| Statement::Let(vec![local], part)));
            }
            _ => self.statements.push(Statement::Let(locals, value)),
        }
    }

    fn repeat(&mut self, indices: &Indices, step: impl FnOnce(&mut Self, &Local)) {
        let ty = if indices.start < 0 {
            Type::Integer(I32)
        } else {
            self.count_type()
        };
        let index = self.declare(&indices.variable, ty);
        let (statements, ()) = self.apart(|this| step(this, &index));
        // The next loop may have the name again.
        self.names.remove(&index.name);
        let start = i64::from(indices.start);
        self.statements.push(Statement::For(
            index,
            start..start + i64::from(indices.count),
            statements,
        ));
    }

    fn branches(&mut self, operands: &[Expression], ty: &Type) -> Value {
        let condition = self.whole(&operands[0]);
        let [then, otherwise] = [&operands[1], &operands[2]].map(|it| self.body(it, ty));
        let is_simple = then.statements.is_empty() && otherwise.statements.is_empty();
        let values = [&then, &otherwise].map(|it| it.value.as_ref());
        let inner: usize = values.iter().flatten().map(|it| it.size).sum();
        let lazy = match values.map(|it| it.and_then(Value::literal).map(|it| it != 0)) {
            _ if *ty != Type::Bool || !is_simple || inner > LARGEST_VALUE => None,
            [Some(true), _] => Some(("||", &otherwise.value)),
            [_, Some(false)] => Some(("&&", &then.value)),
            _ => None,
        };
        if let Some((symbol, Some(right))) = lazy {
            // A name for the right operand would have it computed always.
            let left = self.at_most(LARGEST_VALUE - right.size, "test", condition);
            let operands = vec![left, right.clone()];
            return Value {
                operation: Operation::Lazy(symbol),
                size: size_of(&operands),
                operands,
                ty: Type::Bool,
            };
        }
        let mut value = self.node(
            Operation::If(Box::new([then, otherwise])),
            vec![condition],
            ty.clone(),
        );
        value.size += if is_simple { inner } else { LARGEST_VALUE };
        value
    }

    fn call(
        &mut self,
        function: &std::sync::Arc<Function>,
        operands: &[Expression],
        ty: &Type,
    ) -> Value {
        let arguments = operands.iter().zip(&function.parameters);
        let values = arguments
            .map(|(it, (_, ty))| match self.value(it, &storage(ty)) {
                vector if matches!(vector.ty, Type::Vector { .. }) => self.named("vector", vector),
                value => value,
            })
            .collect();
        let call = self.node(
            Operation::Call(function.clone()),
            values,
            storage(&function.body.ty),
        );
        match (&call.ty, ty) {
            (Type::Tuple(given), Type::Tuple(wanted)) if given != wanted => {
                let locals = Vec::from_iter(given.iter().map(|it| self.local("part", it.clone())));
                let parts = locals
                    .iter()
                    .zip(wanted)
                    .map(|(it, ty)| cast(read(it), ty))
                    .collect();
                self.statements.push(Statement::Let(locals, call));
                self.node(Operation::Tuple, parts, ty.clone())
            }
            _ => call,
        }
    }

    fn float(&mut self, name: &'static str, format: FloatFormat, expression: &Expression) -> Value {
        let operands = &expression.operands;
        let (values, from) = match (name, &operands[0].ty) {
            ("of_i64", _) => (self.each(operands, &Type::Integer(I64)), None),
            ("of_u64", _) => (self.each(operands, &Type::Integer(U64)), None),
            ("convert", &tree::Type::Float(from)) => (vec![self.whole(&operands[0])], Some(from)),
            _ => (self.each(operands, &Type::Integer(format.encoding())), None),
        };
        let ty = match name {
            "to_i64" => Type::Integer(I64),
            "to_u64" => Type::Integer(U64),
            _ => storage(&expression.ty),
        };
        let mut call = self.node(Operation::Float(name, format, from), values, ty);
        // These calls are long, so each gets a line.
        call.size = LARGEST_VALUE - 1;
        call
    }
}
