//! Lanes, sums and other loops. Each has a constant length.

use super::types::Wanted;
use super::{Block, Checker, strides};
use crate::model::Lane;
use crate::semantics::range::Range;
use crate::semantics::syntax::{Arithmetic, Call, Comparison, Form, Node};
use crate::semantics::tree::{Expression, Indices, IntegerType, Operation, Type};
use crate::semantics::{Result, Span, limits};

/// A sum of at most so many steps is followed one index at a time, which gives a closer range.
const MOST_FOLLOWED_STEPS: u64 = 4096;

const BYTE: IntegerType = IntegerType::unsigned(8);

fn index_of(indices: &Indices) -> Expression {
    let variable = Operation::Variable(indices.variable.clone());
    Expression::new(variable, Vec::new(), Type::within(indices.range()))
}

/// The integer type that holds a lane's bits.
fn storage(lane: Lane) -> IntegerType {
    match lane {
        Lane::Integer(ty) => ty,
        _ => IntegerType::unsigned(lane.bits()),
    }
}

fn has_shift(expression: &Expression) -> bool {
    matches!(expression.operation, Operation::Arithmetic(Arithmetic::Shl))
        || expression.operands.iter().any(has_shift)
}

impl Checker<'_> {
    pub(super) fn indices(&mut self, name: &str, start: i32, count: u32) -> Indices {
        let (variable, _) = self.variable(name, Type::NOTHING);
        Indices {
            variable,
            start,
            count,
        }
    }

    pub(super) fn lane_type(&mut self, node: &Node) -> Result<(Type, Lane)> {
        let ty = self.ty(node)?;
        let lane = match ty {
            Type::Bool => Lane::Bool,
            Type::Float(format) => Lane::Float(format),
            Type::Integer {
                declared: Some(it), ..
            } if it.bits.is_power_of_two() => Lane::Integer(it),
            _ => {
                let message =
                    "a lane is a `bool`, a float, or an integer whose width is a power of two";
                return Err(self.fault(&node.span, message));
            }
        };
        Ok((ty, lane))
    }

    pub(super) fn lane_count(&mut self, node: &Node) -> Result<u32> {
        let (count, most) = (self.constant(node)?, limits::LOOP_LENGTH);
        if count < 1 || count > i128::from(most) {
            let message = format!("{count} lanes are outside the limit of 1 to {most}");
            return Err(self.fault(&node.span, message));
        }
        Ok(count.as_u32())
    }

    pub(super) fn lane(&mut self, ty: &Node, of: &Node, at: &Node) -> Result<Expression> {
        if let Type::Vector(Some(bits)) = self.ty(ty)? {
            return self.part(bits, of, at);
        }
        let ((_, lane), mut source) = (self.lane_type(ty)?, self.operand(of, None)?);
        source.mark_read(lane);
        self.frame.usage.mentions.lanes.insert(lane);
        self.check_width(&source.ty, &of.span)?;
        let (bits, source) = match source.ty {
            Type::Vector(Some(bits)) => (bits, source),
            Type::Integer { range, declared } => (
                declared.or(range.machine_type()).map_or(0, |it| it.bits),
                source,
            ),
            Type::Float(format) => (format.bits(), self.encoding(source, format)),
            _ => {
                return Err(self.fault(
                    &of.span,
                    format!("this is {}, which has no lanes", source.ty),
                ));
            }
        };
        let index = self.lane_index([bits, lane.bits()], of, at)?;
        let value = self.extract(source, index, storage(lane));
        Ok(match lane {
            Lane::Bool => self.compare(Comparison::Unequal, value, Expression::integer(0)),
            Lane::Integer(_) => value,
            Lane::Float(format) => self.decoded(value, format),
        })
    }

    /// Checks `at`, where `of` has so many bits, and lanes of so many.
    pub(super) fn lane_index(
        &mut self,
        [bits, lane]: [u32; 2],
        of: &Node,
        at: &Node,
    ) -> Result<Expression> {
        let (count, index) = (bits / lane, self.any_integer(at)?);
        if count == 0 {
            let message = format!("this has {bits} bits, which are fewer than a lane's {lane}");
            return Err(self.fault(&of.span, message));
        }
        if !Range::new(0, count - 1).holds(index.range()) {
            let message = format!(
                "this index {}, but the lanes are 0 to {}",
                index.range(),
                count - 1
            );
            let help = "keep it in bounds with `&`, `min`, `if`, `as` or `sat`";
            return Err(self.fault(&at.span, message).help(help));
        }
        Ok(index)
    }

    fn extract(
        &mut self,
        mut source: Expression,
        index: Expression,
        ty: IntegerType,
    ) -> Expression {
        use Arithmetic::{Add, And, Mul, Shr};
        if let Type::Integer { .. } = source.ty {
            let shift = self.apply(Mul, Expression::integer(ty.bits), index);
            return self.wrap(self.apply(Shr, source, shift), ty);
        }
        if let (Type::Vector(Some(bits)), true) = (source.ty.clone(), ty.is_machine_type()) {
            // In a loop, the part would be copied for each lane.
            if source.operation == Operation::Part && bits.is_multiple_of(ty.bits) {
                let count = Expression::integer(bits / ty.bits);
                let first = self.apply(Mul, count, source.operands.remove(1));
                return self.extract(source.operands.remove(0), self.apply(Add, first, index), ty);
            }
            if let Some((wide, [index, part])) = self.wider_lane(&index, ty, bits) {
                let lane = self.make(Operation::Lane(wide), vec![source, index], Type::of(wide));
                return self.part_of(lane, wide, part, ty);
            }
            return self.make(Operation::Lane(ty), vec![source, index], Type::of(ty));
        }
        let (mut block, per_byte) = (Block::default(), 8 / ty.bits);
        let index = self.keep(&mut block, "index", index);
        let byte = self.apply(Shr, index.clone(), Expression::integer(per_byte.ilog2()));
        let byte = self.extract(source, byte, BYTE);
        let within = self.apply(And, index, Expression::integer(per_byte - 1));
        block.finish(self.extract(byte, within, ty))
    }

    fn closure<'n, const N: usize>(&self, node: &'n Node) -> Result<(&'n [String; N], &'n Node)> {
        if let Form::Closure(names, body) = &node.form
            && let Ok(names) = names[..].try_into()
        {
            return Ok((names, body));
        }
        let names = ["|i| …", "|total, i| …"][N - 1];
        Err(self.fault(&node.span, format!("a closure must stand here: `{names}`")))
    }

    /// Checks `body` where `name` stands for `index`.
    pub(super) fn at_index(
        &mut self,
        name: &str,
        index: Expression,
        body: &Node,
        wanted: &Wanted,
    ) -> Result<Expression> {
        self.scoped(|this| {
            this.declare(name, index);
            match wanted.ty {
                Type::Tuple(_) => this.check(body, Some(wanted)),
                _ => this.operand(body, Some(wanted)),
            }
        })
    }

    /// The type that a call of `lanes` gives, and its width.
    fn filled(&mut self, call: &Call, lane: u32, wanted: Option<&Wanted>) -> Result<(Type, u32)> {
        let sized = |ty: &Type| match *ty {
            Type::Vector(bits) => Some((ty.clone(), bits?)),
            _ => Some((ty.clone(), ty.declared()?.bits)),
        };
        let wanted = wanted.and_then(|it| sized(&it.ty));
        if let Some(count) = call.generics.get(1) {
            let bits = self.lane_count(count)? * lane;
            return match wanted.filter(|it| it.1 == bits) {
                Some(wanted) => Ok(wanted),
                None if bits <= 64 => Ok((Type::of(IntegerType::unsigned(bits)), bits)),
                None => Ok((self.vector_type(bits, &count.span)?, bits)),
            };
        }
        self.frame.usage.fill |= wanted.is_none();
        let help = "say how many: `lanes::<T, 8>(…)`";
        let fail = |message: String| Err(self.fault(&call.name_span, message).help(help));
        let most = limits::LOOP_LENGTH;
        match wanted.or_else(|| sized(self.frame.fill.as_ref()?)) {
            None => fail("the result is no vector or integer for these lanes to fill".to_owned()),
            Some((_, bits)) if !bits.is_multiple_of(lane) => {
                fail(format!("lanes of {lane} bits cannot fill {bits}"))
            }
            Some((_, bits)) if bits / lane > most => fail(format!(
                "{} lanes are outside the limit of 1 to {most}",
                bits / lane
            )),
            Some(filled) => Ok(filled),
        }
    }

    pub(super) fn lanes(&mut self, call: &Call, wanted: Option<&Wanted>) -> Result<Expression> {
        let ([name], body) = self.closure(&call.arguments[0])?;
        if let Type::Vector(Some(bits)) = self.ty(&call.generics[0])? {
            let (_, whole) = self.filled(call, bits, wanted)?;
            return self.join([whole, bits], name, body);
        }
        let (lane_type, lane) = self.lane_type(&call.generics[0])?;
        let filled = self.filled(call, lane.bits(), wanted)?;
        let mut built = self.build(filled, (lane_type, lane), name, body)?;
        built.mark_built(lane);
        Ok(built)
    }

    /// A value of type `ty`, whose lane `name` is `body`.
    fn build(
        &mut self,
        (ty, bits): (Type, u32),
        (lane_type, lane): (Type, Lane),
        name: &str,
        body: &Node,
    ) -> Result<Expression> {
        let (stored, count) = (storage(lane), bits / lane.bits());
        let value_at = |this: &mut Self, index| -> Result<Expression> {
            let value =
                this.at_index(name, index, body, &Wanted::new(lane_type.clone(), "a lane"))?;
            Ok(match lane {
                Lane::Float(format) => this.encoding(value, format),
                _ => this.wrap(value, stored),
            })
        };
        if let Some(whole) = ty.declared() {
            let indices = self.indices(name, 0, count);
            let value = value_at(self, index_of(&indices))?;
            return Ok(self.wrap(self.pack(value, stored, indices), whole));
        }
        if stored.is_machine_type() {
            let indices = self.indices(name, 0, count);
            let value = value_at(self, index_of(&indices))?;
            let period = strides::period(&value, stored, &indices.variable);
            let Some(size) = period.filter(|&it| count > it && count.is_multiple_of(it)) else {
                return Ok(self.make(Operation::Lanes(stored, indices), vec![value], ty));
            };
            let (groups, mut group) = (self.indices(name, 0, count / size), Expression::integer(0));
            for part in 0..size {
                let first = self.apply(
                    Arithmetic::Mul,
                    Expression::integer(size),
                    index_of(&groups),
                );
                let value = value_at(
                    self,
                    self.apply(Arithmetic::Add, first, Expression::integer(part)),
                )?;
                let placed = self.place_lane(value, stored, Expression::integer(part));
                group = self.apply(Arithmetic::Or, group, placed);
            }
            let wide = IntegerType::unsigned(size * stored.bits);
            return Ok(self.make(Operation::Lanes(wide, groups), vec![group], ty));
        }
        let (bytes, within) = (
            self.indices("byte", 0, bits / 8),
            self.indices("part", 0, 8 / stored.bits),
        );
        let first = self.apply(
            Arithmetic::Mul,
            Expression::integer(within.count),
            index_of(&bytes),
        );
        let (mut block, index) = (
            Block::default(),
            self.apply(Arithmetic::Add, first, index_of(&within)),
        );
        let index = self.keep(&mut block, name, index);
        let byte = block.finish(value_at(self, index)?);
        let byte = self.pack(byte, stored, within);
        Ok(self.make(Operation::Lanes(BYTE, bytes), vec![byte], ty))
    }

    /// The unsigned integer that has `value` in each lane.
    fn pack(&self, value: Expression, lane: IntegerType, indices: Indices) -> Expression {
        let whole = Type::of(IntegerType::unsigned(lane.bits * indices.count));
        let placed = self.place_lane(value, lane, index_of(&indices));
        self.make(
            Operation::Reduce(Arithmetic::Or, indices),
            vec![placed],
            whole,
        )
    }

    /// The bits of `value`, moved up to lane `index` of an integer.
    fn place_lane(&self, value: Expression, lane: IntegerType, index: Expression) -> Expression {
        let shift = self.apply(Arithmetic::Mul, Expression::integer(lane.bits), index);
        self.apply(
            Arithmetic::Shl,
            self.wrap(value, IntegerType::unsigned(lane.bits)),
            shift,
        )
    }

    /// `None` if the range is empty.
    fn loop_range(&mut self, name: &str, node: &Node) -> Result<Option<Indices>> {
        let Form::Range(ends) = &node.form else {
            return Err(self.fault(&node.span, "a range must stand here, such as `0..4`"));
        };
        let (start, end) = (self.constant(&ends[0])?, self.constant(&ends[1])?);
        if end - start > i128::from(limits::LOOP_LENGTH) {
            let (count, most) = (end - start, limits::LOOP_LENGTH);
            return Err(self.fault(
                &node.span,
                format!("{count} steps are past a loop's limit of {most}"),
            ));
        }
        let (Ok(start), Ok(end)) = (i32::try_from(start), i32::try_from(end)) else {
            return Err(self.fault(&node.span, "the ends of a loop must fit `i32`"));
        };
        Ok((start < end).then(|| self.indices(name, start, end.abs_diff(start))))
    }

    pub(super) fn sum(&mut self, range: &Node, closure: &Node) -> Result<Expression> {
        let ([name], body) = self.closure(closure)?;
        let Some(indices) = self.loop_range(name, range)? else {
            return Ok(Expression::integer(0));
        };
        let wanted = Wanted::new(Type::within(Range::ANY), "a term");
        let term = self.at_index(name, index_of(&indices), body, &wanted)?;
        let mut total = term
            .range()
            .apply(Arithmetic::Mul, Range::only(indices.count));
        if has_shift(&term) && term.work.steps * u64::from(indices.count) <= MOST_FOLLOWED_STEPS {
            let usage = self.frame.usage.clone();
            let mut each = (0..indices.count).map(|step| {
                let index = Expression::integer(i64::from(indices.start) + i64::from(step));
                self.at_index(name, index, body, &wanted)
                    .ok()
                    .map(|it| it.range())
            });
            let closer = each.try_fold(Range::only(0), |sum, it| {
                Some(sum.apply(Arithmetic::Add, it?))
            });
            total = closer
                .and_then(|it| it.intersection(total))
                .unwrap_or(total);
            self.frame.usage = usage;
        }
        Ok(self.make(
            Operation::Reduce(Arithmetic::Add, indices),
            vec![term],
            Type::within(total),
        ))
    }

    pub(super) fn fold(
        &mut self,
        ty: &Node,
        arguments: &[Node],
        span: &Span,
    ) -> Result<Expression> {
        let wanted = Wanted::new(self.ty(ty)?, "the total");
        let is_sized = matches!(
            wanted.ty,
            Type::Bool | Type::Float(_) | Type::Vector(Some(_))
        );
        if !is_sized && wanted.ty.declared().is_none() {
            return Err(self.fault(span, "a total is one value, of a type with a width"));
        }
        let ([total, name], body) = self.closure(&arguments[2])?;
        let indices = self.loop_range(name, &arguments[0])?;
        let first = self.operand(&arguments[1], Some(&wanted))?;
        let Some(indices) = indices else {
            return Ok(first);
        };
        let (variable, so_far) = self.variable(total, wanted.ty.clone());
        let next = self.scoped(|this| {
            this.declare(total, so_far);
            this.at_index(name, index_of(&indices), body, &wanted)
        })?;
        Ok(self.make(
            Operation::Fold(variable, indices),
            vec![first, next],
            wanted.ty,
        ))
    }

    pub(super) fn for_loop(&mut self, name: &str, range: &Node, body: &Node) -> Result<Expression> {
        let Some(indices) = self.loop_range(name, range)? else {
            return Ok(Expression::nothing());
        };
        let wanted = Wanted::new(Type::NOTHING, "a loop's body");
        let body = self.at_index(name, index_of(&indices), body, &wanted)?;
        Ok(self.make(Operation::For(indices), vec![body], Type::NOTHING))
    }
}
