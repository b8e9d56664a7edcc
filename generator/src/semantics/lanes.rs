//! The lanes that a text sees in its operands and its result, whose types may show none.

use super::syntax::Comparison;
use super::tree::{Expression, Function, Operation};
use crate::model::Lane;

#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// The first that the text reads.
    pub lane: Lane,
    /// It only ever asks whether a lane is zero.
    pub is_mask: bool,
}

impl Expression {
    /// Notes that the text reads lanes of the variable that this is, or is a part of.
    pub(super) fn mark_read(&mut self, lane: Lane) {
        match self.operation {
            Operation::Variable(_) => self.lanes = Some(lane),
            Operation::Part => self.operands[0].mark_read(lane),
            _ => {}
        }
    }

    pub(super) fn mark_built(&mut self, lane: Lane) {
        if self.variable().is_none() {
            self.lanes = Some(lane);
        }
    }

    /// The id of the variable that this is, or is a part of.
    fn variable(&self) -> Option<u32> {
        match &self.operation {
            Operation::Variable(variable) => Some(variable.id),
            Operation::Part => self.operands[0].variable(),
            _ => None,
        }
    }
}

/// How `function` reads each of its parameters, if by lanes.
pub(crate) fn of_parameters(function: &Function) -> Vec<Option<Reading>> {
    let mut all = Vec::new();
    add_readings(&function.body, false, &mut all);
    let of_parameter = |id| {
        let own = all.iter().filter(|it| it.0 == id).map(|it| it.1);
        own.reduce(|first, next| Reading {
            is_mask: first.is_mask && next.is_mask,
            ..first
        })
    };
    let parameters = function.parameters.iter();
    parameters.map(|(it, _)| of_parameter(it.id)).collect()
}

/// With `is_mask`, `expression` is compared with zero.
fn add_readings(expression: &Expression, is_mask: bool, all: &mut Vec<(u32, Reading)>) {
    let operands = &expression.operands;
    let is_first_mask = match &expression.operation {
        Operation::Variable(variable) => {
            let reading = expression.lanes.map(|lane| Reading { lane, is_mask });
            return all.extend(reading.map(|it| (variable.id, it)));
        }
        Operation::Call(callee) => {
            let passed = operands.iter().zip(of_parameters(&callee.0));
            all.extend(passed.filter_map(|(operand, reading)| operand.variable().zip(reading)));
            false
        }
        Operation::Compare(Comparison::Equal | Comparison::Unequal) => {
            operands[1].constant().is_some_and(|it| it == 0)
        }
        Operation::Lane(_) => is_mask,
        _ => false,
    };
    for (index, operand) in operands.iter().enumerate() {
        add_readings(operand, is_first_mask && index == 0, all);
    }
}

/// The lanes that a part of the result is built of. `path` leads to it through tuples.
pub(crate) fn of_result(function: &Function, path: &[usize]) -> Option<Lane> {
    built(&function.body, path, &mut Vec::new())
}

/// `known` has the value of each variable that a `let` names.
fn built<'a>(
    expression: &'a Expression,
    path: &[usize],
    known: &mut Vec<(u32, &'a Expression)>,
) -> Option<Lane> {
    let operands = &expression.operands;
    match &expression.operation {
        Operation::Variable(variable) => {
            let &(_, value) = known.iter().find(|it| it.0 == variable.id)?;
            built(value, path, known)
        }
        _ if expression.lanes.is_some() => expression.lanes,
        Operation::Block(names) => {
            let single = names.iter().zip(operands).filter(|it| it.0.len() == 1);
            known.extend(single.map(|(names, value)| (names[0].id, value)));
            built(operands.last()?, path, known)
        }
        Operation::Tuple => built(operands.get(*path.first()?)?, &path[1..], known),
        Operation::Call(callee) => of_result(&callee.0, path),
        Operation::If | Operation::Fold(..) => {
            (operands[1..].iter()).find_map(|it| built(it, path, known))
        }
        Operation::Join | Operation::Part | Operation::Wrap(_) => built(&operands[0], path, known),
        _ => None,
    }
}
