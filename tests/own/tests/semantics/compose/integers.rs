//! Arithmetic.

use super::{Composer, EXACT, Kind, room_of};
use crate::expression::{Expression, Int, Name, Style};
use crate::interpreter::ones;

impl Composer<'_> {
    /// With more than [`EXACT`] room, the caller must cut it down.
    pub(super) fn integer(&mut self, depth: u32, room: u32) -> Expression {
        if depth == 0 || room < 2 {
            return self.leaf(room);
        }
        let (depth, exact) = (depth - 1, room.min(EXACT));
        match self.random.below(30) {
            0..=3 => {
                let operator = *self.random.pick(&["+", "-"]);
                (self.integer(depth, room - 1)).binary(operator, self.other(depth, room - 1))
            }
            4..=6 => {
                let left = self.room(room / 2);
                (self.integer(depth, room - left - 1)).binary("*", self.other(depth, left))
            }
            7..=9 => {
                let operator = *self.random.pick(&["&", "|", "^"]);
                (self.integer(depth, room)).binary(operator, self.other(depth, room))
            }
            10 | 11 => {
                let (operator, divisor) = (*self.random.pick(&["/", "%"]), self.room(EXACT));
                (self.integer(depth, exact - 1)).binary(operator, self.other(depth, divisor))
            }
            12 | 13 => {
                let most = self.room(room - 1);
                (self.integer(depth, room - most)).binary("<<", self.natural(depth, most))
            }
            14 | 15 => {
                let most = *self.random.pick(&[7, 31, 32, 63, 64, 127, 255, u32::MAX]);
                (self.integer(depth, exact)).binary(">>", self.natural(depth, most))
            }
            16 => match self.random.below(3) {
                0 => Expression::Negate(self.integer(depth, room - 1).into()),
                1 => Expression::Complement(self.integer(depth, room).into()),
                _ => {
                    let value = self.integer(depth, exact - 1);
                    self.built_in("abs", None, vec![value])
                }
            },
            17 | 18 => {
                let (function, count) = *self.random.pick(&[("min", 1), ("max", 1), ("clamp", 2)]);
                let mut arguments = vec![self.integer(depth, exact)];
                arguments.extend((0..count).map(|_| self.other(depth, exact)));
                self.built_in(function, None, arguments)
            }
            19..=21 => self.cut_down(depth + 1, room),
            22 if room >= 7 => self.on_bits(depth, room),
            23..=25 => self.choice(depth, exact),
            26 if self.random.one_in(4) => self.pair_binding(depth, exact),
            26 => self.binding(depth, exact),
            27 if !self.is_in_function => self.call(depth, exact),
            _ => self.over_lanes(depth, exact),
        }
    }

    /// The second operand of an operator.
    pub(super) fn other(&mut self, depth: u32, room: u32) -> Expression {
        match self.random.below(4) {
            0 => self.constant(room),
            1 => self.leaf(room),
            _ => self.integer(depth, room),
        }
    }

    fn constant(&mut self, room: u32) -> Expression {
        match self.random.below(10) {
            0 | 1 => Expression::Constant(
                self.type_within(room),
                self.random.pick::<Name>(&["MIN", "MAX"]),
            ),
            2 if room >= 8 => Expression::Constant(self.type_within(128), "BITS"),
            3 if room >= 15 => {
                Expression::Name(self.random.pick::<Name>(&["HALF", "LEFT", "RIGHT"]))
            }
            _ => self.number(room),
        }
    }

    fn leaf(&mut self, room: u32) -> Expression {
        if self.random.one_in(5)
            && let Some(lane) = self.lane(0, room)
        {
            return lane;
        }
        let Some((name, has)) = self.variable(Kind::room) else {
            return self.constant(room);
        };
        let value = Expression::Name(name);
        if has <= room {
            return value;
        }
        let of = self.type_within(room);
        match self.random.below(6) {
            0 => value.binary(">>", Expression::number(has - room)),
            1 => value.binary("&", Expression::Number(ones(room))),
            2 => self.built_in("sat", Some(of), vec![value]),
            _ => value.cast(of),
        }
    }

    /// A value of up to 128 bits, of either sign.
    pub(super) fn widest(&mut self, depth: u32) -> Expression {
        let below = depth.saturating_sub(1);
        match self.random.below(10) {
            0 => self.integer(below, 200).cast(Int::unsigned(128)),
            1 => {
                let of = *self.random.pick(&[Int::unsigned(64), Int::signed(64)]);
                (self.integer(below, 64).cast(of)).binary("*", self.leaf(64).cast(of))
            }
            _ => {
                let room = self.room(EXACT).max(16);
                self.integer(depth, room)
            }
        }
    }

    fn cut_down(&mut self, depth: u32, room: u32) -> Expression {
        match self.random.below(8) {
            0 => {
                (self.integer(depth - 1, 200)).binary("&", Expression::Number(ones(room.min(128))))
            }
            1 => {
                let by = 128 - self.room(room.min(EXACT));
                self.widest(depth - 1).binary(">>", Expression::number(by))
            }
            2 => self.condition(depth - 1).cast(self.type_within(room)),
            _ => {
                let of = self.type_within(room);
                self.fitting(depth - 1, of)
            }
        }
    }

    /// A value that `of` holds.
    pub(super) fn fitting(&mut self, depth: u32, of: Int) -> Expression {
        match (self.random.below(12), of) {
            (0..=3, _) => {
                let value = self.widest(depth);
                self.built_in("sat", Some(of), vec![value])
            }
            (4 | 5, Int::Sized { bits, signed: true }) => {
                let excess = u32::from(self.random.one_in(4));
                self.integer(depth, bits - 1 + excess)
            }
            (
                4,
                Int::Sized {
                    bits: bits @ ..32, ..
                },
            ) => self.natural(depth, (1 << bits) - 1),
            (6, _) => {
                let value = self.integer(depth.saturating_sub(1), 64);
                value
                    .binary("<<", self.natural(depth.saturating_sub(1), 255))
                    .cast(of)
            }
            (7 | 8, _) => self.integer(depth, 200).cast(of),
            _ => self.widest(depth).cast(of),
        }
    }

    /// From 0 to `most`.
    pub(super) fn natural(&mut self, depth: u32, most: u32) -> Expression {
        let known = self.variable(|kind| match kind {
            Kind::Natural { most: it } => (it <= most).then_some(it),
            Kind::Typed(Int::Sized {
                bits: bits @ ..=32,
                signed: false,
            }) => Some(u32::MAX >> (32 - bits)).filter(|it| *it <= most),
            _ => None,
        });
        if let Some((name, has)) = known.filter(|_| !self.random.one_in(4)) {
            let name = Expression::Name(name);
            return match self.random.below(6) {
                0 => Expression::number(most).binary("-", name),
                1 => name.binary("+", Expression::number((most - has).min(3))),
                2 if has <= most / 2 => Expression::number(2).binary("*", name),
                _ => name,
            };
        }
        if most == 0 || self.random.one_in(3) {
            let any = self.random.range(0..=most.min(130).into());
            return Expression::number(any);
        }
        let (value, bits) = (self.integer(depth, 64), (u64::from(most) + 1).ilog2());
        let (least, most) = (
            Expression::number(-i32::from(self.random.one_in(20))),
            i64::from(most),
        );
        match self.random.below(5) {
            0 => value.cast(Int::unsigned(bits)),
            1 => self.built_in("clamp", None, vec![value, least, Expression::number(most)]),
            2 => {
                (self.built_in("abs", None, vec![value])).binary("%", Expression::number(most + 1))
            }
            _ => value.binary("&", Expression::number(most)),
        }
    }

    /// A bit count, a reversal or a rotation.
    fn on_bits(&mut self, depth: u32, room: u32) -> Expression {
        let operand = self.variable(|kind| match kind {
            Kind::Typed(of) => Some(of),
            _ => None,
        });
        let (value, of, has_type) = match (self.random.below(3), operand, self.machine_type()) {
            (0, Some((name, of)), _) => (Expression::Name(name), of, true),
            (1, _, of) => (self.integer(depth, 200).cast(of), of, true),
            (_, _, of) => (self.integer(depth, EXACT), of, false),
        };
        let functions: &[_] = if room_of(of) <= room && !self.random.one_in(3) {
            &["reverse_bits", "swap_bytes", "rotate_left", "rotate_right"]
        } else {
            &["count_ones", "leading_zeros", "trailing_zeros"]
        };
        let (function, mut arguments) = (*self.random.pick(functions), vec![value]);
        if function.starts_with("rotate") {
            arguments.push(self.other(depth, 64));
        }
        let style = Style {
            is_method: self.random.one_in(2),
            shows_type: !has_type,
        };
        Expression::BuiltIn {
            function,
            of: Some(of),
            arguments,
            style,
        }
    }

    /// Takes apart a tuple that a condition chooses.
    fn pair_binding(&mut self, depth: u32, room: u32) -> Expression {
        let (names, inner) = (self.two_locals(), self.room(EXACT).max(8));
        let [yes, no] = [(); 2].map(|()| {
            Expression::Tuple(vec![self.integer(depth, inner), self.other(depth, inner)])
        });
        let pair = Expression::If([self.condition(depth), yes, no].into());
        let members = names.map(|name| (name, Kind::Integer { room: inner }));
        let body = self.within(&members, |this| this.integer(depth.max(1), room));
        Expression::Let(names.into(), String::new(), [pair, body].into())
    }

    fn binding(&mut self, depth: u32, room: u32) -> Expression {
        let (name, inner) = (self.local(), self.room(EXACT).max(8));
        let (kind, annotation, value) = match self.random.below(6) {
            0 => (Kind::Bool, String::new(), self.condition(depth)),
            1 => {
                let of = self.type_within(inner);
                (
                    Kind::Integer { room: inner },
                    format!(": {of}"),
                    self.fitting(depth, of),
                )
            }
            _ => (
                Kind::Integer { room: inner },
                String::new(),
                self.integer(depth, inner),
            ),
        };
        let body = self.within(&[(name, kind)], |this| this.integer(depth.max(1), room));
        Expression::Let(vec![name], annotation, [value, body].into())
    }
}
