//! Vectors, built lane by lane in their final place: compilers do not remove every copy of one.

use ethnum::I256;

use super::{LARGEST_STORED, Selector, literal, read, storage};
use crate::semantics::machine::{Arithmetic, Local, Operation, Statement, Type};
use crate::semantics::tree::{self, Expression, FloatFormat, Operation as Exact};

/// Whether it is a vector that is made of lanes.
pub(super) fn is_built(expression: &Expression) -> bool {
    match (&expression.operation, expression.operands.last()) {
        (Exact::Block(_), Some(value)) => is_built(value),
        _ if float_lanes(expression).is_some() => false,
        (operation, _) => matches!(operation, Exact::Lanes(..) | Exact::Join),
    }
}

/// The float function and its vectors, if the runtime can compute all the lanes at once.
pub(super) fn float_lanes(
    expression: &Expression,
) -> Option<(&'static str, FloatFormat, Vec<&Expression>)> {
    fn bits(value: &Expression) -> &Expression {
        match value.operation {
            Exact::Reinterpret(_) => bits(&value.operands[0]),
            _ => value,
        }
    }
    let is_register = |it: &Expression| it.ty == tree::Type::Vector(Some(128));
    let Exact::Lanes(lane, indices) = &expression.operation else {
        return None;
    };
    let call = bits(&expression.operands[0]);
    let (name, format) = match call.operation {
        Exact::Float(name @ ("add" | "mul" | "fma"), format @ FloatFormat::F16)
        | Exact::Float(
            name @ ("flushing_add" | "flushing_mul" | "flushing_fma"),
            format @ FloatFormat::F32,
        ) if is_register(expression) && *lane == format.encoding() => (name, format),
        _ => return None,
    };
    let vectors = call.operands.iter().map(bits).map(|it| {
        let [vector, index] = &it.operands[..] else {
            return None;
        };
        let is_own_lane = it.operation == Exact::Lane(*lane)
            && index.operation == Exact::Variable(indices.variable.clone());
        (is_own_lane && vector.is_leaf() && is_register(vector)).then_some(vector)
    });
    Some((name, format, vectors.collect::<Option<_>>()?))
}

impl Selector {
    pub(super) fn build(&mut self, vector: &Local, expression: &Expression) {
        let zero = literal(I256::ZERO, &vector.ty);
        self.statements.push(Statement::Start(vector.clone(), zero));
        self.fill(vector, 0, expression);
    }

    /// Sets part `part` of `vector`, counted in vectors as wide as `expression`.
    fn fill(&mut self, vector: &Local, part: u32, expression: &Expression) {
        let (operands, count_type) = (&expression.operands, self.count_type());
        match &expression.operation {
            Exact::Block(names) => {
                for (names, value) in names.iter().zip(operands) {
                    self.statement(names, value);
                }
                self.fill(vector, part, &operands[names.len()]);
            }
            Exact::Join => {
                for (index, inner) in (part * operands.len() as u32..).zip(operands) {
                    self.fill(vector, index, inner);
                }
            }
            &Exact::Lanes(lane, ref indices) => self.repeat(indices, |this, index| {
                let value = this.value(&operands[0], &Type::Integer(lane));
                let mut index = read(index);
                if part > 0 {
                    let first = literal((part * indices.count).into(), &count_type);
                    index = this.node(
                        Operation::Infix(Arithmetic::Add),
                        vec![first, index],
                        count_type,
                    );
                }
                let values = [index, this.at_most(LARGEST_STORED, "lane", value)];
                this.statements
                    .push(Statement::SetLane(vector.clone(), values));
            }),
            _ => {
                let values = [
                    literal(part.into(), &count_type),
                    self.value(expression, &storage(&expression.ty)),
                ];
                self.statements
                    .push(Statement::SetLane(vector.clone(), values));
            }
        }
    }
}
