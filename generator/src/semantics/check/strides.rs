//! Lane numbers such as `2 * i + 1`.
//!
//! Compilers vectorise a loop well if each step reads and writes whole lanes of one width. So neighbouring lanes
//! become the parts of a wider one.

use ethnum::I256;

use super::Checker;
use crate::semantics::range::Range;
use crate::semantics::syntax::Arithmetic::{self, Add, Mul, Rem};
use crate::semantics::tree::{Expression, IntegerType, Operation, Variable};

/// Every vector unit has lanes of so many bits.
const WIDEST: u32 = 32;

/// Enough for `2 * (2 * i + k) + n`.
const MOST_STEPS: u64 = 12;

/// Whether it is a small sum of multiples of variables, with a factor of 2 or 4 among them.
pub(super) fn is_stride(value: &Expression) -> bool {
    fn is_linear(value: &Expression) -> bool {
        let is_arithmetic = match value.operation {
            Operation::Arithmetic(Mul) => factor(value).is_some(),
            Operation::Arithmetic(operator) => operator == Add,
            _ => value.is_leaf(),
        };
        is_arithmetic && value.operands.iter().all(is_linear)
    }
    fn has_stride(value: &Expression) -> bool {
        factor(value).is_some_and(|(it, _)| it == 2 || it == 4)
            || value.operands.iter().any(has_stride)
    }
    let is_index = Range::new(0, crate::semantics::limits::VECTOR_BITS).holds(value.range());
    value.work.steps <= MOST_STEPS && is_index && is_linear(value) && has_stride(value)
}

/// The constant of a product, and the other operand.
fn factor(value: &Expression) -> Option<(I256, &Expression)> {
    let (Operation::Arithmetic(Mul), [left, right]) = (&value.operation, &value.operands[..])
    else {
        return None;
    };
    let first = left.constant().map(|it| (it, right));
    first.or(right.constant().map(|it| (it, left)))
}

/// How many lanes of this type can be one wider lane, the most first.
fn group_sizes(lane: IntegerType) -> impl Iterator<Item = u32> {
    [4, 2]
        .into_iter()
        .filter(move |it| it * lane.bits <= WIDEST)
}

/// How many lanes to compute in one step, if `lane` treats them differently by the remainder of `index`.
pub(super) fn period(lane: &Expression, ty: IntegerType, index: &Variable) -> Option<u32> {
    fn has_remainder(value: &Expression, index: &Variable, size: u32) -> bool {
        match (&value.operation, &value.operands[..]) {
            (Operation::Arithmetic(Rem), [left, right]) if left.is_leaf() => {
                matches!(&left.operation, Operation::Variable(it) if it == index)
                    && right.constant() == Some(size.into())
            }
            (_, operands) => operands.iter().any(|it| has_remainder(it, index, size)),
        }
    }
    group_sizes(ty).find(|&size| has_remainder(lane, index, size))
}

impl Checker<'_> {
    /// The quotient and the remainder, if the form of `value` shows them.
    pub(super) fn divide(&self, value: &Expression, by: I256) -> Option<[Expression; 2]> {
        let zero = || Expression::integer(0);
        if by < 2 || value.range().may_be_negative() || value.work.steps > MOST_STEPS {
            return None;
        }
        if let Some(it) = value.constant() {
            return Some([it / by, it % by].map(Expression::integer));
        }
        if value.range().high < by {
            return Some([zero(), value.clone()]);
        }
        if let Some((it, other)) = factor(value).filter(|(it, _)| it % by == 0) {
            return Some([
                self.apply(Mul, Expression::integer(it / by), other.clone()),
                zero(),
            ]);
        }
        let (Operation::Arithmetic(Arithmetic::Add), [left, right]) =
            (&value.operation, &value.operands[..])
        else {
            return None;
        };
        let ([whole, rest], [more, further]) = (self.divide(left, by)?, self.divide(right, by)?);
        let rest = self.apply(Add, rest, further);
        (rest.range().high < by).then(|| [self.apply(Add, whole, more), rest])
    }

    /// Lane `index` of the lane `whole`. Compilers narrow a cast, and then have to shuffle, so this only shifts.
    pub(super) fn part_of(
        &self,
        whole: Expression,
        wide: IntegerType,
        index: Expression,
        ty: IntegerType,
    ) -> Expression {
        use Arithmetic::{And, Shl, Shr, Sub};
        let (below, spare) = (
            self.apply(Mul, Expression::integer(ty.bits), index),
            wide.bits - ty.bits,
        );
        let part = if ty.signed {
            let raised = self.apply(
                Shl,
                whole,
                self.apply(Sub, Expression::integer(spare), below),
            );
            self.apply(Shr, self.wrap(raised, wide), Expression::integer(spare))
        } else {
            self.apply(
                And,
                self.apply(Shr, whole, below),
                Expression::integer(ty.range().high),
            )
        };
        self.wrap(part, ty)
    }

    /// The wider lane that holds lane `index` of a vector of so many bits: its type, its index, and the part.
    pub(super) fn wider_lane(
        &self,
        index: &Expression,
        lane: IntegerType,
        vector_bits: u32,
    ) -> Option<(IntegerType, [Expression; 2])> {
        group_sizes(lane).find_map(|size| {
            let bits = size * lane.bits;
            let place = self.divide(index, size.into())?;
            (place[0].constant().is_none() && vector_bits.is_multiple_of(bits))
                .then_some((IntegerType { bits, ..lane }, place))
        })
    }
}
