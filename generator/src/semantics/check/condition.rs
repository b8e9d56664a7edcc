//! Conditions, and what they show about ranges inside their branches.

use ethnum::I256;

use super::Checker;
use super::types::Wanted;
use crate::semantics::range::Range;
use crate::semantics::syntax::{Arithmetic, Comparison, Node};
use crate::semantics::tree::{Expression, Operation, Type, Variable};
use crate::semantics::{Result, Span};

/// Enough for the remainders by which lanes are told apart.
const MOST_TRIMMED: usize = 8;

/// The range of `expression` where `variable` is `value`.
fn range_at(expression: &Expression, variable: &Variable, value: I256) -> Range {
    let operand = |index: usize| range_at(&expression.operands[index], variable, value);
    match &expression.operation {
        Operation::Variable(it) if it == variable => Range::only(value),
        &Operation::Arithmetic(operator) => operand(0).apply(operator, operand(1)),
        &Operation::Compare(how) => {
            let (left, right) = (operand(0), operand(1));
            let can = |how| left.satisfying(how, right).is_some();
            Range::new(!can(how.negated()), can(how))
        }
        _ => expression.range(),
    }
}

impl Checker<'_> {
    pub(super) fn known_range(&self, expression: &Expression) -> Range {
        // Facts that contradict each other stand in a branch that never runs.
        self.possible_range(expression)
            .unwrap_or(expression.range())
    }

    fn possible_range(&self, expression: &Expression) -> Option<Range> {
        let mut facts = self.frame.facts.iter().filter(|(it, _)| it == expression);
        let range = facts.try_fold(expression.range(), |range, (_, it)| range.intersection(*it))?;
        match &expression.operation {
            Operation::Variable(variable) if !self.frame.facts.is_empty() => {
                self.trimmed(variable, range)
            }
            _ => Some(range),
        }
    }

    /// Drops the values at each end that `variable` cannot have, as 7 where `i % 2` is 0.
    fn trimmed(&self, variable: &Variable, range: Range) -> Option<Range> {
        let legal = self
            .frame
            .legal
            .iter()
            .find(|it| it.0 == *variable)
            .map(|it| &it.1);
        let is_possible = |value: I256| {
            let mut facts = self.frame.facts.iter();
            facts.all(|(it, range)| range_at(it, variable, value).intersection(*range).is_some())
        };
        if let Some(legal) = legal {
            let values = legal.iter().map(|&it| I256::from(it));
            let mut values = values.filter(|&it| range.holds(Range::only(it)) && is_possible(it));
            let low = values.next()?;
            return Some(Range::new(low, values.next_back().unwrap_or(low)));
        }
        let Range { mut low, mut high } = range;
        for (end, step) in [(&mut low, 1), (&mut high, -1)] {
            for _ in 0..MOST_TRIMMED {
                if is_possible(*end) {
                    break;
                }
                *end += step;
            }
        }
        range.intersection(Range { low, high })
    }

    /// Adds a fact, and says whether it can hold.
    fn learn(&mut self, expression: &Expression, range: Option<Range>) -> bool {
        let Some(range) = range.and_then(|it| it.intersection(self.known_range(expression))) else {
            return false;
        };
        // A store may come between two loads.
        if !expression.work.reads && expression.constant().is_none() {
            self.frame.facts.push((expression.clone(), range));
        }
        true
    }

    /// Adds what follows if `condition` has this value, and says whether it can have it.
    fn assume(&mut self, condition: &Expression, holds: bool) -> bool {
        let is_possible = match (&condition.operation, &condition.operands[..]) {
            (Operation::Not, [inner]) => self.assume(inner, !holds),
            (Operation::Arithmetic(operator), both)
                if *operator
                    == if holds {
                        Arithmetic::And
                    } else {
                        Arithmetic::Or
                    } =>
            {
                both.iter().all(|it| self.assume(it, holds))
            }
            (Operation::If, [test, then, otherwise]) => {
                let cannot_give = |it: &Expression| it.constant() == Some((!holds).into());
                match (cannot_give(then), cannot_give(otherwise)) {
                    (true, _) => self.assume(test, false) && self.assume(otherwise, holds),
                    (_, true) => self.assume(test, true) && self.assume(then, holds),
                    _ => self.assume_either(test, then, otherwise, holds),
                }
            }
            (&Operation::Compare(how), [left, right]) => {
                self.assume_order(if holds { how } else { how.negated() }, left, right)
            }
            _ => true,
        };
        is_possible
            && self.learn(condition, Some(Range::only(holds)))
            && condition
                .operands
                .iter()
                .filter(|it| it.is_leaf())
                .all(|it| self.possible_range(it).is_some())
    }

    /// For a failed `a && b` or a true `a || b`, nothing follows unless one part is settled.
    fn assume_either(
        &mut self,
        test: &Expression,
        then: &Expression,
        otherwise: &Expression,
        holds: bool,
    ) -> bool {
        match self.known_range(test).constant() {
            Some(value) => self.assume(if value == 0 { otherwise } else { then }, holds),
            None => true,
        }
    }

    fn assume_order(&mut self, how: Comparison, left: &Expression, right: &Expression) -> bool {
        let (x, y) = (self.known_range(left), self.known_range(right));
        let Some(difference) = x.apply(Arithmetic::Sub, y).satisfying(how, Range::only(0)) else {
            return false;
        };
        let mirrored = y.negated().satisfying(how, x.negated()).map(Range::negated);
        if !(self.learn(left, x.satisfying(how, y)) && self.learn(right, mirrored)) {
            return false;
        }
        let minus = |from: &Expression, taken: &Expression| {
            let operands = vec![from.clone(), taken.clone()];
            Expression::new(
                Operation::Arithmetic(Arithmetic::Sub),
                operands,
                Type::within(Range::ANY),
            )
        };
        let is_relation = left.constant().is_none() && right.constant().is_none();
        !is_relation
            || (self.learn(&minus(left, right), Some(difference))
                && self.learn(&minus(right, left), Some(difference.negated())))
    }

    /// Checks a branch, unless it can never run.
    fn assuming(
        &mut self,
        condition: &Expression,
        holds: bool,
        check: impl FnOnce(&mut Self) -> Result<Expression>,
    ) -> Result<Option<Expression>> {
        self.scoped(|this| {
            this.assume(condition, holds)
                .then(|| check(this))
                .transpose()
        })
    }

    fn condition(&mut self, node: &Node) -> Result<Expression> {
        self.operand(node, Some(&Wanted::new(Type::Bool, "this condition")))
    }

    fn first_condition(&mut self, node: &Node) -> Result<Expression> {
        self.first_operand(node, Some(&Wanted::new(Type::Bool, "this condition")))
    }

    pub(super) fn branches(
        &mut self,
        parts: &[Node; 3],
        wanted: Option<&Wanted>,
    ) -> Result<Expression> {
        let condition = self.first_condition(&parts[0])?;
        let then = self.assuming(&condition, true, |this| this.check(&parts[1], wanted))?;
        let otherwise = self.assuming(&condition, false, |this| this.check(&parts[2], wanted))?;
        let mut values = match (then, otherwise) {
            (Some(then), Some(otherwise)) => [then, otherwise],
            (Some(only), None) | (None, Some(only)) => return Ok(only),
            (None, None) => return self.check(&parts[1], wanted),
        };
        if wanted.is_none() {
            self.unify_literals(&parts[1..], &mut values);
        }
        let [then, otherwise] = values;
        let Some(ty) = join(&then.ty, &otherwise.ty) else {
            let message = format!(
                "this gives {}, but the other branch {}",
                otherwise.ty, then.ty
            );
            return Err(self.fault(&parts[2].span, message));
        };
        Ok(self.make(Operation::If, vec![condition, then, otherwise], ty))
    }

    pub(super) fn lazy(&mut self, settled_by: bool, parts: &[Node; 2]) -> Result<Expression> {
        let left = self.first_condition(&parts[0])?;
        let right = self.assuming(&left, !settled_by, |this| this.condition(&parts[1]))?;
        let settled = Expression::truth(settled_by);
        let right = match right {
            Some(right) if left.constant().is_some() => return Ok(right),
            Some(right) if right.constant().is_none() => right,
            Some(right) if right != settled => return Ok(left),
            _ => return Ok(settled),
        };
        let operands = match settled_by {
            true => vec![left, settled, right],
            false => vec![left, right, settled],
        };
        Ok(self.make(Operation::If, operands, Type::Bool))
    }

    pub(super) fn comparison(
        &mut self,
        how: Comparison,
        nodes: &[Node; 2],
        span: &Span,
    ) -> Result<Expression> {
        let [left, right] = self.pair(nodes)?;
        match (&left.ty, &right.ty, how) {
            (Type::Integer { .. }, Type::Integer { .. }, _) => {
                self.check_width(&left.ty, &nodes[0].span)?;
                self.check_width(&right.ty, &nodes[1].span)?;
                let both = Type::within(left.range().union(right.range()));
                let comparison = self.compare(how, left, right);
                if comparison.constant().is_none() {
                    self.check_width(&both, span)?;
                }
                Ok(comparison)
            }
            (&Type::Float(format), other, _) if *other == left.ty => {
                Ok(self.compare_floats(how, format, left, right))
            }
            (Type::Bool, Type::Bool, Comparison::Unequal) => {
                Ok(self.logic(Arithmetic::Xor, left, right))
            }
            (Type::Bool, Type::Bool, Comparison::Equal) => {
                Ok(self.logic(Arithmetic::Xor, left, self.negation(right)))
            }
            _ => Err(self.mismatch(span, how.symbol(), &[left, right])),
        }
    }

    pub(super) fn compare(
        &self,
        how: Comparison,
        left: Expression,
        right: Expression,
    ) -> Expression {
        let is_possible = |how| left.range().satisfying(how, right.range()).is_some();
        match (is_possible(how), is_possible(how.negated())) {
            (true, true) => self.make(Operation::Compare(how), vec![left, right], Type::Bool),
            (holds, _) => Expression::truth(holds),
        }
    }

    pub(super) fn negation(&self, mut value: Expression) -> Expression {
        match value.operation {
            Operation::Constant(it) => Expression::truth(it == 0),
            Operation::Not => value.operands.remove(0),
            Operation::Compare(how) => self.make(
                Operation::Compare(how.negated()),
                value.operands,
                Type::Bool,
            ),
            _ => self.make(Operation::Not, vec![value], Type::Bool),
        }
    }

    /// `&`, `|` or `^` on `bool`s.
    pub(super) fn logic(
        &self,
        operator: Arithmetic,
        left: Expression,
        right: Expression,
    ) -> Expression {
        let (known, other) = match (left.constant(), right.constant()) {
            (Some(known), _) => (known != 0, right),
            (_, Some(known)) => (known != 0, left),
            _ => {
                return self.make(
                    Operation::Arithmetic(operator),
                    vec![left, right],
                    Type::Bool,
                );
            }
        };
        match (operator, known) {
            (Arithmetic::And, false) | (Arithmetic::Or, true) => Expression::truth(known),
            (Arithmetic::Xor, true) => self.negation(other),
            _ => other,
        }
    }
}

/// The type of a value that is one or the other.
fn join(one: &Type, other: &Type) -> Option<Type> {
    match (one, other) {
        (Type::Integer { .. }, Type::Integer { .. }) => Some(Type::Integer {
            range: one.range().union(other.range()),
            declared: one.declared().filter(|&it| Some(it) == other.declared()),
        }),
        (Type::Tuple(ones), Type::Tuple(others)) if ones.len() == others.len() => {
            let parts = ones.iter().zip(others).map(|(one, other)| join(one, other));
            parts.collect::<Option<_>>().map(Type::Tuple)
        }
        _ => (one == other).then(|| one.clone()),
    }
}
