//! Operators and conversions on exact integers.

use ethnum::I256;

use super::Checker;
use crate::semantics::range::Range;
use crate::semantics::syntax::{Arithmetic, Call, Node};
use crate::semantics::tree::{Expression, IntegerType, Operation, Type};
use crate::semantics::{Result, Span};

fn is_integer(value: &Expression) -> bool {
    matches!(value.ty, Type::Integer { .. })
}

fn declare(mut value: Expression, ty: IntegerType) -> Expression {
    let (range, declared) = (value.range(), Some(ty));
    value.ty = Type::Integer { range, declared };
    value
}

impl Checker<'_> {
    /// An integer of any size, of which only low bits will be used.
    pub(super) fn any_integer(&mut self, node: &Node) -> Result<Expression> {
        let value = self.operand(node, None)?;
        if is_integer(&value) {
            return Ok(value);
        }
        Err(self.fault(
            &node.span,
            format!("this is {}, but must be an integer", value.ty),
        ))
    }

    pub(super) fn constant(&mut self, node: &Node) -> Result<I256> {
        let value = self.any_integer(node)?;
        let message = || format!("this must be a constant, but it {}", value.range());
        value
            .constant()
            .ok_or_else(|| self.fault(&node.span, message()))
    }

    pub(super) fn associated(&mut self, ty: &Node, name: &str, span: &Span) -> Result<Expression> {
        if let Type::Float(format) = self.ty(ty)? {
            return self.float_constant(format, name, span);
        }
        let ty = self.integer_type(ty)?;
        match name {
            "BITS" => Ok(Expression::integer(ty.bits)),
            "MIN" => Ok(declare(Expression::integer(ty.range().low), ty)),
            "MAX" => Ok(declare(Expression::integer(ty.range().high), ty)),
            _ => Err(self.unknown(span, "constant", name, ["BITS", "MIN", "MAX"])),
        }
    }

    pub(super) fn negate(&mut self, node: &Node) -> Result<Expression> {
        let value = self.operand(node, None)?;
        match value.ty {
            Type::Integer { .. } => Ok(self.apply(Arithmetic::Sub, Expression::integer(0), value)),
            Type::Float(format) => Ok(self.change_sign(Arithmetic::Xor, format, value)),
            _ => Err(self.mismatch(&node.span, "-", &[value])),
        }
    }

    pub(super) fn not(&mut self, node: &Node) -> Result<Expression> {
        let value = self.operand(node, None)?;
        match value.ty {
            Type::Integer { range, .. } => {
                Ok(self.make(Operation::Not, vec![value], Type::within(range.inverted())))
            }
            Type::Bool => Ok(self.negation(value)),
            _ => Err(self.mismatch(&node.span, "!", &[value])),
        }
    }

    pub(super) fn abs(&mut self, node: &Node) -> Result<Expression> {
        let value = self.operand(node, None)?;
        self.check_width(&value.ty, &node.span)?;
        match value.ty {
            Type::Integer { range, .. } if !range.may_be_negative() => Ok(value),
            Type::Integer { range, .. } => {
                Ok(self.make(Operation::Abs, vec![value], Type::within(range.absolute())))
            }
            Type::Float(format) => Ok(self.change_sign(Arithmetic::And, format, value)),
            _ => Err(self.mismatch(&node.span, "abs", &[value])),
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        nodes: &[Node; 2],
        span: &Span,
    ) -> Result<Expression> {
        let [left, right] = self.pair(nodes)?;
        self.combine(
            operator,
            [left, right],
            [&nodes[0].span, &nodes[1].span, span],
        )
    }

    pub(super) fn pair(&mut self, nodes: &[Node; 2]) -> Result<[Expression; 2]> {
        let mut values = [
            self.first_operand(&nodes[0], None)?,
            self.first_operand(&nodes[1], None)?,
        ];
        self.unify_literals(nodes, &mut values);
        Ok(values)
    }

    /// The spans are the operands' and the whole's.
    pub(super) fn combine(
        &mut self,
        operator: Arithmetic,
        [left, right]: [Expression; 2],
        [left_span, right_span, span]: [&Span; 3],
    ) -> Result<Expression> {
        use Arithmetic::*;
        match (&left.ty, &right.ty, operator) {
            (Type::Integer { .. }, Type::Integer { .. }, _) => {}
            (Type::Bool, Type::Bool, And | Or | Xor) => {
                return Ok(self.logic(operator, left, right));
            }
            (&Type::Float(format), other, Add | Sub | Mul | Div | Min | Max)
                if *other == left.ty =>
            {
                return Ok(self.float(operator.spellings().1, format, vec![left, right]));
            }
            (Type::Pointer(_), Type::Integer { .. }, Add | Sub) => {
                let bytes = self.apply(operator, Expression::integer(0), right);
                return self.offset(left, bytes, left_span);
            }
            _ => return Err(self.mismatch(span, operator.spellings().0, &[left, right])),
        }
        let (x, y) = (left.range(), right.range());
        if matches!(operator, Shl | Shr) && y.may_be_negative() {
            let fault = self.fault(
                right_span,
                format!("this shift {y}, but must not be negative"),
            );
            return Err(
                fault.help("test its sign with `if`, or make it unsigned with `as` or `sat`")
            );
        }
        if matches!(operator, Shr | Div | Rem | Min | Max) {
            self.check_width(&left.ty, left_span)?;
        }
        if matches!(operator, Shl | Shr | Div | Rem | Min | Max) {
            self.check_width(&right.ty, right_span)?;
        }
        match operator {
            Div | Rem => {
                self.check_width(&Type::within(x.union(y).union(x.apply(Div, y))), span)?
            }
            Min | Max => self.check_width(&Type::within(x.union(y)), span)?,
            _ => {}
        }
        Ok(self.apply(operator, left, right))
    }

    /// For integers that are known to suit `operator`.
    pub(super) fn apply(
        &self,
        operator: Arithmetic,
        left: Expression,
        right: Expression,
    ) -> Expression {
        use Arithmetic::*;
        let (x, y) = (left.range(), right.range());
        let is = |range: Range, value: i128| range.constant() == Some(I256::new(value));
        let keeps_low_bits = |mask: Range, of: Range| {
            mask.constant()
                .is_some_and(|it| it >= 0 && it & (it + 1) == 0 && Range::new(0, it).holds(of))
        };
        let unchanged = |mut value: Expression| {
            value.ty = Type::within(value.range());
            value
        };
        match operator {
            Add | Sub | Or | Xor | Shl | Shr if is(y, 0) => return unchanged(left),
            Mul | Div if is(y, 1) => return unchanged(left),
            And if keeps_low_bits(y, x) => return unchanged(left),
            Add | Or | Xor if is(x, 0) => return unchanged(right),
            Mul if is(x, 1) => return unchanged(right),
            Min if x.high <= y.low => return unchanged(left),
            Max if x.low >= y.high => return unchanged(left),
            Div | Rem => {
                if let Some([whole, rest]) = y.constant().and_then(|by| self.divide(&left, by)) {
                    return unchanged(if operator == Div { whole } else { rest });
                }
            }
            _ => {}
        }
        let range = match operator {
            Mul if left == right && !left.work.reads => x.absolute().apply(Mul, x.absolute()),
            _ => x.apply(operator, y),
        };
        self.make(
            Operation::Arithmetic(operator),
            vec![left, right],
            Type::within(range),
        )
    }

    pub(super) fn cast(&mut self, node: &Node, ty: &Node) -> Result<Expression> {
        let to = self.ty(ty)?;
        let value = self.operand(node, None)?;
        match (&value.ty, &to) {
            (
                Type::Integer { .. } | Type::Bool,
                &Type::Integer {
                    declared: Some(to), ..
                },
            ) => Ok(self.wrap(value, to)),
            (
                &Type::Float(from),
                &Type::Integer {
                    declared: Some(to), ..
                },
            ) => self.float_to_integer(value, from, to, &ty.span),
            (Type::Integer { .. } | Type::Float(_), &Type::Float(to)) => {
                self.convert_to_float(node, value, to)
            }
            (from, _) if *from == to => Ok(value),
            (from, _) => {
                let fault = self.fault(&ty.span, format!("`as` cannot turn {from} into this"));
                Err(match (from, &to) {
                    (Type::Vector(_), _) => fault.help("read it with `lane::<T>(a, 0)`"),
                    (Type::Pointer(_), _) => fault.help("`address(p)` is its address"),
                    (_, Type::Bool) => fault.help("compare it with `!= 0`"),
                    _ => fault.help("it gives a number, such as `u32`, `i5` or `f32`"),
                })
            }
        }
    }

    pub(super) fn wrap(&self, value: Expression, to: IntegerType) -> Expression {
        use Arithmetic::{And, Sub, Xor};
        if let Some(constant) = value.constant() {
            return declare(Expression::integer(to.wrap(constant)), to);
        }
        if !is_integer(&value) {
            let byte = Operation::Wrap(IntegerType::unsigned(8));
            return self.wrap(
                self.make(byte, vec![value], Type::within(Range::new(0, 1))),
                to,
            );
        }
        if to.range().holds(value.range()) {
            return declare(value, to);
        }
        if to.is_machine_type() {
            return self.make(Operation::Wrap(to), vec![value], Type::of(to));
        }
        let mask = Expression::integer(IntegerType::unsigned(to.bits).range().high);
        let sign = || Expression::integer(-to.range().low);
        let low_bits = self.apply(And, value, mask);
        declare(
            self.apply(Sub, self.apply(Xor, low_bits, sign()), sign()),
            to,
        )
    }

    pub(super) fn saturation(&mut self, ty: &Node, node: &Node) -> Result<Expression> {
        let (to, value) = (self.integer_type(ty)?, self.operand(node, None)?);
        let value = self.with_short_shift(value, to);
        self.check_width(&value.ty, &node.span)?;
        match value.ty {
            Type::Integer { .. } => Ok(self.saturate(value, to)),
            Type::Float(from) => self.float_to_integer(value, from, to, &ty.span),
            _ => Err(self.mismatch(&node.span, "sat", &[value])),
        }
    }

    /// A left shift by the width of `to` saturates as any longer one does.
    fn with_short_shift(&self, mut value: Expression, to: IntegerType) -> Expression {
        let is_too_wide = value.range().machine_type().is_none();
        if !is_too_wide || value.operation != Operation::Arithmetic(Arithmetic::Shl) {
            return value;
        }
        let (length, shifted) = (value.operands.remove(1), value.operands.remove(0));
        let length = self.apply(Arithmetic::Min, length, Expression::integer(to.bits));
        self.apply(Arithmetic::Shl, shifted, length)
    }

    pub(super) fn saturate(&mut self, value: Expression, to: IntegerType) -> Expression {
        let (Range { low, high }, from) = (to.range(), value.range());
        if to.range().holds(from) {
            return declare(value, to);
        }
        let ends = [low, high].map(I256::as_i128);
        self.frame.usage.mentions.constants.extend(ends);
        let range = Range::new(from.low.clamp(low, high), from.high.clamp(low, high));
        let declared = Some(to);
        self.make(
            Operation::Saturate(to),
            vec![value],
            Type::Integer { range, declared },
        )
    }

    /// A bit count or a rotation.
    pub(super) fn bits(&mut self, name: &'static str, call: &Call) -> Result<Expression> {
        let value = self.any_integer(&call.arguments[0])?;
        let stated = call
            .generics
            .first()
            .map(|ty| self.integer_type(ty))
            .transpose()?;
        // A count of ones is the same in any type that holds the value.
        let enough = value
            .range()
            .machine_type()
            .filter(|it| !it.signed && name == "count_ones");
        let ty = stated.or(enough).or(value.ty.declared());
        let Some(ty) = ty.filter(|it| it.is_machine_type() && it.bits <= 64) else {
            let message = format!("`{name}` needs a width of 8, 16, 32 or 64 bits");
            return Err(self
                .fault(&call.name_span, message)
                .help(format!("write `{name}::<u32>(…)`")));
        };
        let unsigned = IntegerType::unsigned(ty.bits);
        let mut operands = vec![self.wrap(value, unsigned)];
        if let Some(distance) = call.arguments.get(1) {
            operands.push(self.any_integer(distance)?);
        }
        let Range { low, high } = operands[0].range();
        let used = |value: I256| 256 - value.leading_zeros();
        let count = match name {
            "count_ones" if low == high => Range::only(low.count_ones()),
            "count_ones" => Range::new(u32::from(low > 0), used(high)),
            "leading_zeros" => Range::new(ty.bits - used(high), ty.bits - used(low)),
            "trailing_zeros" if low == high => Range::only(low.trailing_zeros().min(ty.bits)),
            "trailing_zeros" => Range::new(0, if low > 0 { used(high) - 1 } else { ty.bits }),
            _ => {
                let moved = self.make(Operation::Bits(name, ty.bits), operands, Type::of(unsigned));
                return Ok(self.wrap(moved, ty));
            }
        };
        Ok(self.make(
            Operation::Bits(name, ty.bits),
            operands,
            Type::within(count),
        ))
    }
}
