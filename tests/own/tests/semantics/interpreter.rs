//! What `docs/semantics.md` says that an expression gives, computed slowly on big integers.
//!
//! A `bool` is 0 or 1, and a vector is the number that its bits spell. An error is something that the
//! generator promises to refuse.

use intrinsics_harness::{Result, ensure};
use num_bigint::BigInt;

use crate::expression::{Expression, Function, Int, Lane, Name};

/// An integer type on one machine.
#[derive(Clone, Copy)]
pub struct Width {
    pub bits: u32,
    pub signed: bool,
}

impl Width {
    pub fn min(self) -> BigInt {
        -BigInt::from(self.signed) << (self.bits - 1)
    }

    pub fn max(self) -> BigInt {
        self.min() + ones(self.bits)
    }

    pub fn holds(self, value: &BigInt) -> bool {
        self.wrap(value) == *value
    }

    pub fn wrap(self, value: &BigInt) -> BigInt {
        ((value - self.min()) & ones(self.bits)) + self.min()
    }

    /// The number whose bit `n` is bit `source(n)` of `value`.
    fn permute(self, value: &BigInt, source: impl Fn(u32) -> u32) -> BigInt {
        let set = (0..self.bits).filter(|&bit| value.bit(source(bit).into()));
        self.wrap(&set.map(|bit| BigInt::from(1) << bit).sum())
    }
}

pub fn ones(count: u32) -> BigInt {
    (BigInt::from(1) << count) - 1
}

pub struct Interpreter<'a> {
    pub pointer_bits: u32,
    pub functions: &'a [Function],
    /// In both, the last of a name hides the others.
    pub types: Vec<(Name, Int)>,
    pub variables: Vec<(Name, BigInt)>,
}

impl Interpreter<'_> {
    pub fn width(&self, of: Int) -> Width {
        match of {
            Int::Sized { bits, signed } => Width { bits, signed },
            Int::Pointer { signed } => Width {
                bits: self.pointer_bits,
                signed,
            },
            Int::Named(name) => self.width(*find(&self.types, name)),
        }
    }

    fn lane_width(&self, lane: Lane) -> Width {
        self.width(lane.0.unwrap_or(Int::unsigned(1)))
    }

    /// The members of a tuple, or else the one value.
    pub fn values(&mut self, expression: &Expression) -> Result<Vec<BigInt>> {
        match expression {
            Expression::Tuple(members) => self.each(members),
            Expression::If(parts) => {
                let taken = if self.holds(&parts[0])? { 1 } else { 2 };
                self.values(&parts[taken])
            }
            Expression::Let(names, _, parts) => {
                let values = self.values(&parts[0])?;
                self.with(names.iter().copied().zip(values), &parts[1])
            }
            Expression::Call(name, of, arguments) => {
                let function = self.functions.iter().find(|it| it.name == *name);
                let function = function.expect("every function is declared");
                let arguments = self.each(arguments)?;
                let names = function.parameters.iter().map(|(name, _)| *name);
                self.types.extend(of.map(|of| ("T", of)));
                let values = self.with(names.zip(arguments), &function.body);
                self.types.pop_if(|_| of.is_some());
                values
            }
            _ => Ok(vec![self.value(expression)?]),
        }
    }

    fn each(&mut self, expressions: &[Expression]) -> Result<Vec<BigInt>> {
        expressions.iter().map(|it| self.value(it)).collect()
    }

    fn with(
        &mut self,
        variables: impl IntoIterator<Item = (Name, BigInt)>,
        body: &Expression,
    ) -> Result<Vec<BigInt>> {
        let outer = self.variables.len();
        self.variables.extend(variables);
        let values = self.values(body);
        self.variables.truncate(outer);
        values
    }

    fn holds(&mut self, condition: &Expression) -> Result<bool> {
        Ok(self.value(condition)? != BigInt::ZERO)
    }

    fn value(&mut self, expression: &Expression) -> Result<BigInt> {
        use Expression as E;
        Ok(match expression {
            E::Number(value) => value.clone(),
            E::Name(name) => find(&self.variables, name).clone(),
            E::Constant(of, "MIN") => self.width(*of).min(),
            E::Constant(of, "MAX") => self.width(*of).max(),
            E::Constant(of, _) => self.width(*of).bits.into(),
            E::Negate(value) => -self.value(value)?,
            E::Complement(value) => -self.value(value)? - 1,
            E::Not(value) => (!self.holds(value)?).into(),
            E::Binary(left, "&&", right) => (self.holds(left)? && self.holds(right)?).into(),
            E::Binary(left, "||", right) => (self.holds(left)? || self.holds(right)?).into(),
            E::Binary(left, operator, right) => {
                binary(self.value(left)?, operator, self.value(right)?)?
            }
            E::Cast(value, to) => self.width(*to).wrap(&self.value(value)?),
            E::BuiltIn {
                function,
                of,
                arguments,
                ..
            } => match (of.map(|of| self.width(of)), self.each(arguments)?) {
                (Some(width), arguments) => typed(function, width, &arguments),
                (None, arguments) => untyped(function, &arguments),
            },
            E::Match(subject, arms, otherwise) => {
                let subject = self.value(subject)?;
                let has = |&(low, high): &(i64, i64)| {
                    BigInt::from(low) <= subject && subject <= high.into()
                };
                let arm = arms.iter().find(|arm| arm.patterns.iter().any(has));
                self.value(arm.map_or(otherwise, |arm| &arm.value))?
            }
            E::Lane(lane, parts) => {
                let (width, index) = (self.lane_width(*lane), self.value(&parts[1])?);
                width.wrap(&binary(self.value(&parts[0])?, ">>", index * width.bits)?)
            }
            E::Lanes { lane, each, .. } => {
                let (width, mut bits) = (self.lane_width(*lane), BigInt::ZERO);
                for index in 0..each.end {
                    let value = self.with([(each.index, index.into())], &each.body)?;
                    ensure!(width.holds(&value[0]), "a lane of `{lane}` is {}", value[0]);
                    bits |= (&value[0] & ones(width.bits)) << (index * width.bits);
                }
                bits
            }
            E::Sum(each) => (each.start..each.end)
                .map(|index| {
                    Ok(self
                        .with([(each.index, index.into())], &each.body)?
                        .remove(0))
                })
                .sum::<Result<_>>()?,
            E::Fold {
                of,
                first,
                total,
                each,
            } => (each.start..each.end).try_fold(self.value(first)?, |so_far, index| {
                let variables = [(*total, so_far), (each.index, index.into())];
                let next = self.with(variables, &each.body)?.remove(0);
                ensure!(self.width(*of).holds(&next), "a total of `{of}` is {next}");
                Ok(next)
            })?,
            E::Tuple(_) | E::If(_) | E::Let(..) | E::Call(..) => self.values(expression)?.remove(0),
        })
    }
}

fn find<'a, T>(scope: &'a [(Name, T)], name: &str) -> &'a T {
    let found = scope.iter().rfind(|(it, _)| *it == name);
    &found.expect("every name is declared").1
}

fn binary(x: BigInt, operator: &str, y: BigInt) -> Result<BigInt> {
    ensure!(
        !matches!(operator, "<<" | ">>") || y >= BigInt::ZERO,
        "a shift or an index is {y}"
    );
    Ok(match operator {
        "+" => x + y,
        "-" => x - y,
        "*" => x * y,
        "/" if y == BigInt::ZERO => y,
        "/" => x / y,
        "%" if y == BigInt::ZERO => x,
        "%" => x % y,
        "&" => x & y,
        "|" => x | y,
        "^" => x ^ y,
        "<<" => x << u16::try_from(y)?,
        ">>" => {
            let enough = x.bits();
            x >> u64::try_from(y.min(enough.into()))?
        }
        "==" => (x == y).into(),
        "!=" => (x != y).into(),
        "<" => (x < y).into(),
        "<=" => (x <= y).into(),
        ">" => (x > y).into(),
        ">=" => (x >= y).into(),
        _ => unreachable!("`{operator}` is no operator"),
    })
}

fn untyped(function: &str, arguments: &[BigInt]) -> BigInt {
    match (function, arguments) {
        ("abs", [x]) => x.magnitude().clone().into(),
        ("min", [x, y]) => x.min(y).clone(),
        ("max", [x, y]) => x.max(y).clone(),
        ("clamp", [x, low, high]) => x.max(low).min(high).clone(),
        _ => unreachable!("`{function}` is no function"),
    }
}

fn typed(function: &str, width: Width, arguments: &[BigInt]) -> BigInt {
    let (x, count) = (&arguments[0], width.bits);
    let bits = (0..count).map(|bit| x.bit(bit.into()));
    let turn = || {
        let turn = (&arguments[1] % count + count) % count;
        u32::try_from(turn).expect("it is below the width")
    };
    match function {
        "sat" => x.clone().clamp(width.min(), width.max()),
        "count_ones" => bits.filter(|&bit| bit).count().into(),
        "leading_zeros" => bits.rev().take_while(|&bit| !bit).count().into(),
        "trailing_zeros" => bits.take_while(|&bit| !bit).count().into(),
        "reverse_bits" => width.permute(x, |bit| count - 1 - bit),
        "swap_bytes" => width.permute(x, |bit| count - 8 - bit / 8 * 8 + bit % 8),
        "rotate_left" | "rotate_right" => {
            let right = match function {
                "rotate_left" => count - turn(),
                _ => turn(),
            };
            width.permute(x, |bit| (bit + right) % count)
        }
        _ => unreachable!("`{function}` is no function"),
    }
}
