//! Lanes and loops.

use super::{Composer, Kind, room_of};
use crate::expression::{Expression, Int, Lane, Loop, Name};

/// Keeps nested loops quick to interpret.
const MOST_REPEATS: u32 = 64;

impl Composer<'_> {
    /// A sum, a fold, or something of a lane.
    pub(super) fn over_lanes(&mut self, depth: u32, room: u32) -> Expression {
        let count = (*self.random.pick(&[1, 2, 3, 4, 4, 8, 16])).min(self.spare_repeats());
        let start = *self.random.pick(&[0, 0, 0, 1, 5]);
        match self.random.below(6) {
            0 | 1 if room > 5 => {
                let index = self.local();
                Expression::Sum(
                    self.repeat(index, start, count, |this| this.integer(depth, room - 4)),
                )
            }
            2 => {
                let (of, [total, index]) = (self.type_within(room), self.two_locals());
                let first = self.fitting(0, of).into();
                let kind = Kind::Integer { room: room_of(of) };
                let each = self.within(&[(total, kind)], |this| {
                    this.repeat(index, start, count, |this| this.step(depth, total, of))
                });
                Expression::Fold {
                    of,
                    first,
                    total,
                    each,
                }
            }
            3 => {
                let (name, bits) = (self.local(), *self.random.pick(&[16, 32, 64, 128, 256]));
                let shows_count = self.random.one_in(2);
                let annotation = if shows_count {
                    String::new()
                } else {
                    format!(": [u8; {}]", bits / 8)
                };
                let vector = self.lanes(depth, bits, shows_count);
                let body = self.within(&[(name, Kind::Vector { bits })], |this| {
                    this.lane_of(Expression::Name(name), bits, depth, room)
                });
                Expression::Let(vec![name], annotation, [vector, body].into())
            }
            4 => {
                let bits = 8 << self.random.below(5);
                let signed = self.random.one_in(2);
                let source = self.integer(depth, 200).cast(Int::Sized { bits, signed });
                self.lane_of(source, bits, depth, room)
            }
            _ => (self.lane(depth, room)).unwrap_or_else(|| self.integer(depth, room)),
        }
    }

    fn step(&mut self, depth: u32, total: Name, of: Int) -> Expression {
        if self.random.one_in(3) {
            return self.fitting(depth, of);
        }
        if self.random.one_in(3) {
            // The later totals are smaller than the first.
            let shift = self.random.below(room_of(of) as usize + 1);
            return Expression::Name(total).binary(">>", Expression::number(shift));
        }
        let operator = *self.random.pick(&["+", "-", "^", "*"]);
        let next = Expression::Name(total).binary(operator, self.integer(depth, 32));
        if room_of(of) < 90 && self.random.one_in(2) {
            self.built_in("sat", Some(of), vec![next])
        } else {
            next.cast(of)
        }
    }

    /// Lanes that fill `bits`.
    pub(super) fn lanes(&mut self, depth: u32, bits: u32, shows_count: bool) -> Expression {
        let widest = 1 << bits.trailing_zeros().min(7);
        let mut width = (*self.random.pick(&[1, 1, 2, 4, 8, 8, 16, 16, 32, 64, 128])).min(widest);
        while bits / width > self.spare_repeats() && width < widest {
            width *= 2;
        }
        let int = Int::Sized {
            bits: width,
            signed: self.random.one_in(2),
        };
        let lane = Lane((width > 1 || self.random.one_in(4)).then_some(int));
        let index = self.local();
        let each = self.repeat(index, 0, bits / width, |this| match lane.0 {
            Some(of) => this.fitting(depth, of),
            None => this.condition(depth),
        });
        Expression::Lanes {
            lane,
            each,
            shows_count,
        }
    }

    /// A lane of a variable, if one has lanes.
    pub(super) fn lane(&mut self, depth: u32, room: u32) -> Option<Expression> {
        let (name, bits) = self.variable(bits_of)?;
        Some(self.lane_of(Expression::Name(name), bits, depth, room))
    }

    pub(super) fn bit(&mut self, depth: u32) -> Option<Expression> {
        let (name, bits) = self.variable(bits_of)?;
        let index = self.natural(depth, bits - 1);
        Some(Expression::Lane(
            Lane(None),
            [Expression::Name(name), index].into(),
        ))
    }

    fn lane_of(&mut self, source: Expression, bits: u32, depth: u32, room: u32) -> Expression {
        let wanted = *self.random.pick(&[1, 2, 4, 8, 8, 8, 16, 16, 32, 64, 128]);
        let width = wanted
            .min(1 << bits.trailing_zeros())
            .min(1 << (room + 1).ilog2());
        let lane = Int::Sized {
            bits: width,
            signed: width > room || self.random.one_in(2),
        };
        let index = self.natural(depth, bits / width - 1);
        Expression::Lane(Lane(Some(lane)), [source, index].into())
    }

    fn spare_repeats(&self) -> u32 {
        (MOST_REPEATS / self.repeats).max(1)
    }

    fn repeat(
        &mut self,
        index: Name,
        start: u32,
        count: u32,
        body: impl FnOnce(&mut Self) -> Expression,
    ) -> Loop {
        let end = start + count;
        self.repeats *= count;
        let body = self
            .within(&[(index, Kind::Natural { most: end - 1 })], body)
            .into();
        self.repeats /= count;
        Loop {
            start,
            end,
            index,
            body,
        }
    }
}

/// How many bits it has on every machine, if it has lanes.
fn bits_of(kind: Kind) -> Option<u32> {
    match kind {
        Kind::Vector { bits } | Kind::Typed(Int::Sized { bits, .. }) => Some(bits),
        Kind::Typed(Int::Pointer { .. }) => Some(32),
        _ => None,
    }
}
