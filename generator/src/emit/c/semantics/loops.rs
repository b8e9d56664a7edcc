//! Tells GCC which loops to unroll.

use super::code::as_statement;
use crate::semantics::machine::{Body, Operation, Statement, Value};

/// GCC leaves even short loops rolled, and then cannot see that their shifts are constant.
const LONGEST_UNROLLED: i64 = 16;

/// Nor can it vectorise a few lanes that differ from one another.
const LONGEST_IRREGULAR: i64 = 4;

/// Every vector unit of a PC has registers of this size.
const REGISTER_BITS: i64 = 128;

/// The line before a loop of `count` steps, whose `statements` are spelt as `lines`.
pub(super) fn unrolling(
    index: &str,
    count: i64,
    statements: &[Statement],
    lines: &[String],
) -> Option<String> {
    let lane = match statements.last() {
        Some(Statement::SetLane(_, [_, lane])) => lane.ty.integer(),
        _ => None,
    };
    let has_shift = lines
        .iter()
        .any(|it| it.contains("<<") || it.contains(">>"));
    let is_irregular = count <= LONGEST_IRREGULAR && !is_uniform(statements, index);
    if (2..=LONGEST_UNROLLED).contains(&count) && ((has_shift && lane.is_none()) || is_irregular) {
        return Some(format!("#pragma GCC unroll {count}"));
    }
    let registers = lane.map_or(0, |it| count * i64::from(it.bits) / REGISTER_BITS);
    let is_vectorised = registers < count && is_light(statements);
    ((2..=LONGEST_UNROLLED).contains(&registers) && is_vectorised)
        .then(|| format!("IG1_REGISTERS({registers})"))
}

/// Whether a loop with this body may vectorise. To unroll another would only take the compiler's time.
fn is_light(statements: &[Statement]) -> bool {
    fn is_light_value(value: &Value) -> bool {
        let is_heavy = matches!(
            value.operation,
            Operation::Call(_)
                | Operation::Float(..)
                | Operation::Bits(_)
                | Operation::Load
                | Operation::Table(_)
        );
        !is_heavy && as_statement(value).is_none() && value.operands.iter().all(is_light_value)
    }
    statements.iter().all(|it| match it {
        Statement::Let(_, value) | Statement::SetLane(_, [_, value]) => is_light_value(value),
        _ => false,
    })
}

/// Whether the variable `index` does nothing in these but number lanes.
fn is_uniform(statements: &[Statement], index: &str) -> bool {
    fn is_uniform_value(value: &Value, index: &str) -> bool {
        let operands = match &value.operation {
            Operation::Local(name) => return name != index,
            Operation::Lane if value.operands[1].operands.is_empty() => &[],
            Operation::If(bodies) => {
                let is_uniform_body = |it: &Body| {
                    is_uniform(&it.statements, index)
                        && it.value.iter().all(|it| is_uniform_value(it, index))
                };
                return bodies.iter().all(is_uniform_body)
                    && is_uniform_value(&value.operands[0], index);
            }
            _ => &value.operands[..],
        };
        operands.iter().all(|it| is_uniform_value(it, index))
    }
    statements.iter().all(|it| match it {
        Statement::Let(_, value)
        | Statement::Assign(_, value)
        | Statement::SetLane(_, [_, value]) => is_uniform_value(value, index),
        _ => false,
    })
}
