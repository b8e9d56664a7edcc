//! Integer operators, in types where they cannot overflow.

use ethnum::I256;

use super::{I32, I128, Selector, cast, literal, read};
use crate::model::Language;
use crate::semantics::IntegerType;
use crate::semantics::machine::{Arithmetic, Operation, Statement, Type, Value};
use crate::semantics::range::Range;
use crate::semantics::tree::{Expression, Indices, Operation as Exact};

impl Selector {
    pub(super) fn saturate(&mut self, of: &Expression, to: IntegerType) -> Value {
        let (ends, range) = (to.range(), of.range());
        // Processors have these, and 64 bits would otherwise need 128.
        let is_direct =
            matches!(to.bits, 32 | 64) || (self.language == Language::Rust && to.is_machine_type());
        if let Exact::Arithmetic(operator @ (Arithmetic::Add | Arithmetic::Sub)) = of.operation
            && is_direct
            && of.operands.iter().all(|it| ends.holds(it.range()))
        {
            let values = self.each(&of.operands, &Type::Integer(to));
            return self.node(Operation::Saturating(operator), values, Type::Integer(to));
        }
        let ty = Type::Integer(self.exact_type(std::slice::from_ref(of), range));
        let (value, [low, high]) = (
            self.value(of, &ty),
            [ends.low, ends.high].map(|it| literal(it, &ty)),
        );
        let (operation, values) = match (range.low < ends.low, range.high > ends.high) {
            (true, true) => (Operation::Clamp, vec![value, low, high]),
            (true, false) => (Operation::Total(Arithmetic::Max), vec![value, low]),
            (false, true) => (Operation::Total(Arithmetic::Min), vec![value, high]),
            (false, false) => return value,
        };
        self.node(operation, values, ty)
    }

    /// The type in which to find low bits of `result`, and how `operator` is done there.
    /// `met` has every value that it meets. The result is then to be read as the last type.
    fn modular(
        &self,
        operator: Arithmetic,
        [result, met]: [Range; 2],
        wanted: IntegerType,
    ) -> (Type, Operation, Type) {
        let own = result
            .machine_type()
            .filter(|it| it.bits <= 64 && wanted.bits > 64);
        let read_as = self.promoted(own.map_or(wanted, |it| IntegerType { bits: 64, ..it }));
        let shifts_sign = operator == Arithmetic::Shl && met.may_be_negative();
        let is_exact = operator.is_bitwise() || (read_as.range().holds(met) && !shifts_sign);
        let (ty, operation) = match self.language {
            Language::C if !is_exact => (
                IntegerType::unsigned(read_as.bits),
                Operation::Infix(operator),
            ),
            Language::Rust if !is_exact && operator != Arithmetic::Shl => {
                (read_as, Operation::Wrapping(operator))
            }
            _ => (read_as, Operation::Infix(operator)),
        };
        (Type::Integer(ty), operation, Type::Integer(read_as))
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        expression: &Expression,
        ty: &Type,
    ) -> Value {
        use Arithmetic::*;
        let operands = &expression.operands[..];
        let Some(wanted) = ty.integer() else {
            let values = self.each(operands, ty);
            return self.node(Operation::Infix(operator), values, Type::Bool);
        };
        let (result, x, y) = (expression.range(), operands[0].range(), operands[1].range());
        match operator {
            Add | Sub | Mul | And | Or | Xor => {
                let (ty, operation, read_as) =
                    self.modular(operator, [result, result.union(x).union(y)], wanted);
                let values = self.each(operands, &ty);
                cast(self.node(operation, values, ty), &read_as)
            }
            Shl => {
                let (ty, _, read_as) = self.modular(operator, [result, result.union(x)], wanted);
                cast(self.shift(operator, operands, ty), &read_as)
            }
            Shr => self.shift(
                operator,
                operands,
                Type::Integer(self.exact_type(&operands[..1], x)),
            ),
            Min | Max => {
                let ty = Type::Integer(self.exact_type(operands, x.union(y)));
                let values = self.each(operands, &ty);
                self.node(Operation::Total(operator), values, ty)
            }
            Div | Rem => {
                let ty =
                    Type::Integer(self.exact_type(operands, x.union(y).union(x.apply(Div, y))));
                let mut values = self.each(operands, &ty);
                if !y.holds(Range::only(0)) {
                    return self.node(Operation::Infix(operator), values, ty);
                }
                let dividend = self.named("dividend", values.remove(0));
                self.node(
                    Operation::Total(operator),
                    vec![dividend, values.remove(0)],
                    ty,
                )
            }
        }
    }

    fn shift(&mut self, operator: Arithmetic, operands: &[Expression], ty: Type) -> Value {
        let (shifted, length) = (self.value(&operands[0], &ty), &operands[1]);
        let count = self.count_type();
        let distance = if I32.range().holds(length.range()) {
            self.value(length, &count)
        } else {
            // A longer shift gives what one of 128 does.
            let long = Type::Integer(self.exact_type(&operands[1..], length.range()));
            let values = vec![self.value(length, &long), literal(I256::new(128), &long)];
            cast(
                self.node(Operation::Total(Arithmetic::Min), values, long),
                &count,
            )
        };
        let is_short = ty
            .integer()
            .is_some_and(|it| length.range().high < i128::from(it.bits));
        let operation = if is_short {
            Operation::Infix(operator)
        } else {
            Operation::Total(operator)
        };
        self.node(operation, vec![shifted, distance], ty)
    }

    pub(super) fn reduce(
        &mut self,
        operator: Arithmetic,
        indices: &Indices,
        expression: &Expression,
        ty: &Type,
    ) -> Value {
        let term = &expression.operands[0];
        let partial = term
            .range()
            .apply(Arithmetic::Mul, Range::new(0, indices.count));
        let (ty, operation, read_as) = self.modular(
            operator,
            [expression.range(), partial],
            ty.integer().unwrap_or(I128),
        );
        let total = self.local(
            if operator == Arithmetic::Add {
                "sum"
            } else {
                "lanes"
            },
            ty.clone(),
        );
        self.statements
            .push(Statement::Start(total.clone(), literal(I256::ZERO, &ty)));
        self.repeat(indices, |this, _| {
            let values = vec![read(&total), this.value(term, &ty)];
            let next = this.node(operation, values, ty.clone());
            this.statements.push(Statement::Assign(total.clone(), next));
        });
        cast(read(&total), &read_as)
    }
}
