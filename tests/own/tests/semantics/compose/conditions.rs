//! Conditions, and branches that lean on what they show.

use super::{Composer, EXACT, Kind};
use crate::expression::{Arm, Expression, Name};

const COMPARISONS: [Name; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl Composer<'_> {
    pub(super) fn condition(&mut self, depth: u32) -> Expression {
        let comparison = *self.random.pick(&COMPARISONS);
        let flag = self.variable(|kind| (kind == Kind::Bool).then_some(()));
        match (self.random.below(12), flag) {
            (0..=2, _) if depth > 0 => {
                let operator = *self.random.pick(&["&&", "||", "&&", "||", "&", "|", "^"]);
                (self.condition(depth - 1)).binary(operator, self.condition(depth - 1))
            }
            (3, _) if depth > 0 => Expression::Not(self.condition(depth - 1).into()),
            (4 | 5, Some((name, ()))) => Expression::Name(name),
            (6, _) if let Some(bit) = self.bit(depth.saturating_sub(1)) => bit,
            (7 | 8, _) if depth > 0 => {
                (self.widest(depth - 1)).binary(comparison, self.other(depth - 1, EXACT))
            }
            (9, _) => (self.number(64)).binary(comparison, self.integer(0, EXACT)),
            _ => (self.integer(0, EXACT)).binary(comparison, self.other(0, 64)),
        }
    }

    /// An `if` or a `match`.
    pub(super) fn choice(&mut self, depth: u32, room: u32) -> Expression {
        let variable = self.variable(Kind::room);
        match (self.random.below(8), variable) {
            (0 | 1, Some((name, _))) => self.guarded(name, depth, room),
            (2, Some((name, has))) if has < room => self.difference(name, room),
            (3 | 4, Some((name, _))) => self.arms(Expression::Name(name), depth, room),
            (5, _) => {
                let subject = self.integer(depth, 3);
                self.arms(subject, depth, room)
            }
            _ => {
                let condition = self.condition(depth.max(1));
                Expression::If(
                    [
                        condition,
                        self.integer(depth, room),
                        self.other(depth, room),
                    ]
                    .into(),
                )
            }
        }
    }

    /// One branch may shift by `name` or index with it, since the condition bounds it.
    fn guarded(&mut self, name: Name, depth: u32, room: u32) -> Expression {
        let most = *self.random.pick(&[1, 3, 7, 15, 31, 32, 63, 64]);
        self.composed.landmarks.push(most.into());
        let test = |operator, bound: i64| {
            Expression::Name(name).binary(operator, Expression::number(bound))
        };
        let inside = self.within(&[(name, Kind::Natural { most })], |this| {
            match this.random.below(3) {
                0 if most < room => this
                    .integer(depth, room - most)
                    .binary("<<", Expression::Name(name)),
                1 => this
                    .integer(depth, room)
                    .binary(">>", Expression::Name(name)),
                _ => this.integer(depth, room),
            }
        });
        let (outside, most) = (self.other(depth, room), i64::from(most));
        let beyond = || test("<", 0).binary("||", test(">", most));
        Expression::If(
            match self.random.below(4) {
                0 => [
                    test(">=", 0).binary("&&", test("<=", most)),
                    inside,
                    outside,
                ],
                1 => [
                    test("<", most + 1).binary("&&", test(">", -1)),
                    inside,
                    outside,
                ],
                2 => [Expression::Not(beyond().into()), inside, outside],
                _ => [beyond(), outside, inside],
            }
            .into(),
        )
    }

    /// Such as `if a > b { a - b } else { b - a }`, but with any comparison and order.
    fn difference(&mut self, left: Name, room: u32) -> Expression {
        let right = self.variable(|kind| kind.room().filter(|has| *has < room));
        let right = right.map_or(left, |(name, _)| name);
        let mut pair = |operators: &[Name]| {
            let mut names = [left, right];
            self.random.shuffle(&mut names);
            let [left, right] = names.map(Expression::Name);
            left.binary(self.random.pick::<Name>(operators), right)
        };
        Expression::If([pair(&COMPARISONS), pair(&["-"]), pair(&["-", "-", "+"])].into())
    }

    fn arms(&mut self, subject: Expression, depth: u32, room: u32) -> Expression {
        let mut next = self.random.range(-4..=1);
        let mut arms = Vec::new();
        for _ in 0..=self.random.below(3) {
            let mut patterns = Vec::new();
            for _ in 0..=self.random.below(2) {
                let last = next + self.random.pick(&[0, 0, 1, 2, 100]);
                patterns.push((next, last));
                self.composed.landmarks.extend([next, last].map(i128::from));
                // Patterns may overlap, touch or leave a gap.
                next = last + self.random.range(0..=2);
            }
            let value = self.other(depth, room);
            arms.push(Arm { patterns, value });
        }
        Expression::Match(subject.into(), arms, self.integer(depth, room).into())
    }
}
