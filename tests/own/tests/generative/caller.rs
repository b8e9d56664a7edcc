//! A random function that calls one intrinsic in a loop, and the trace that it must leave.

use intrinsics_harness::Random;

use crate::definition::{Argument, Declared, Definition, Kind};
use crate::instruction::World;
use crate::machine::{Int, low_bits};

/// The most variables of a caller: more than any machine has registers. The drivers agree.
pub const INPUTS: usize = 32;
pub const ROUNDS: u64 = 3;
pub const CELLS: usize = 8;
/// The cell that addresses point to. Offsets reach all the others.
pub const MIDDLE: usize = 4;

/// It starts its variables from its inputs, repeats `body`, and records its variables and cells.
pub struct Caller {
    pub variables: usize,
    pub body: Vec<Statement>,
}

pub enum Statement {
    /// `cells[cell] = variable + round`
    Store {
        cell: usize,
        variable: usize,
    },
    /// Records a cell.
    Load {
        cell: usize,
    },
    /// `to = to * 5 + (from >> 3)`
    Mix {
        to: usize,
        from: usize,
    },
    Call(Call),
}

#[derive(Clone)]
pub struct Call {
    /// One for each operand.
    pub sources: Vec<Source>,
    /// The type of the set that stands for the type parameter.
    pub instance: Option<Int>,
    /// The type of the result, unless the caller drops it. It is recorded.
    pub result: Option<Int>,
    /// The variable that the result is added to.
    pub added_to: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Source {
    Variable(Int, usize),
    Constant(Int, u64),
    Immediate(i64),
    Address,
}

/// One word of a trace.
pub struct Expected {
    pub value: u64,
    pub meaning: String,
}

/// A word with its sign bits set or clear at each width, more often than by chance.
pub fn word(random: &mut Random) -> u64 {
    let edge = 1_u64 << *random.pick(&[7, 8, 15, 16, 31, 32, 63]);
    match random.below(8) {
        0 => edge,
        1 => edge - 1,
        2 => random.range(-2..=2) as u64,
        _ => random.u64(),
    }
}

impl Caller {
    pub fn compose(random: &mut Random, definition: &Definition, is_too_wide: bool) -> Self {
        let variables = *random.pick(&[2, 2, 4, 4, 8, 14, INPUTS]);
        let mut calls = vec![Call::compose(random, definition, variables, is_too_wide)];
        match random.below(3) {
            // A compiler merges two equal calls if it is told that it may.
            0 => calls.push(calls[0].clone()),
            1 => calls.push(Call::compose(random, definition, variables, is_too_wide)),
            _ => {}
        }
        let mut body = Vec::new();
        for call in calls {
            let Some(cell) = call.cell(definition) else {
                body.push(Statement::Call(call));
                continue;
            };
            body.push(Statement::Store {
                cell,
                variable: random.below(variables),
            });
            body.push(Statement::Call(call));
            body.extend(random.one_in(2).then_some(Statement::Load { cell }));
            // Unless the call reads memory, this makes the store before it dead.
            if random.one_in(3) {
                body.push(Statement::Store {
                    cell,
                    variable: random.below(variables),
                });
            }
        }
        // The other variables stay as they are, so a call of them can leave the loop.
        for to in 0..variables {
            if !random.one_in(3) {
                body.push(Statement::Mix {
                    to,
                    from: random.below(variables),
                });
            }
        }
        Self { variables, body }
    }

    /// Whether a call has an operand or a result that is wider than its register.
    pub fn must_be_refused(&self, definition: &Definition) -> bool {
        let is_wide = |ty: Int| ty.bits(definition.machine) > definition.bits;
        self.body.iter().any(|statement| match statement {
            Statement::Call(call) => {
                let operands = call.sources.iter().filter_map(|source| source.ty());
                operands.chain(call.result_type(definition)).any(is_wide)
            }
            _ => false,
        })
    }

    pub fn trace(&self, definition: &Definition, inputs: &[u64]) -> Vec<Expected> {
        let machine = definition.machine;
        let word = |value| low_bits(value, machine.bits());
        let cell_type = definition.address().map(|address| address.cell);
        let as_cell = |value| cell_type.map_or(value, |ty| ty.wrap(value, machine));
        let mut variables = inputs[..self.variables].to_vec();
        let cells = inputs[..CELLS].iter().filter(|_| cell_type.is_some());
        let mut world = World {
            cells: cells.map(|&value| as_cell(value)).collect(),
            hidden: 0,
        };
        let mut trace = Vec::new();
        let mut record = |value, meaning| {
            trace.push(Expected {
                value: word(value),
                meaning,
            })
        };

        for (round, statement) in
            (0..ROUNDS).flat_map(|round| self.body.iter().map(move |it| (round, it)))
        {
            match *statement {
                Statement::Store { cell, variable } => {
                    world.cells[cell] = as_cell(variables[variable].wrapping_add(round));
                }
                Statement::Load { cell } => {
                    record(world.cells[cell], format!("cell {cell} in round {round}"))
                }
                Statement::Mix { to, from } => {
                    variables[to] = word(
                        variables[to]
                            .wrapping_mul(5)
                            .wrapping_add(variables[from] >> 3),
                    );
                }
                Statement::Call(ref call) => {
                    let arguments = call.arguments(definition, &variables);
                    let Some(result) = definition.call(&arguments, call.result, &mut world) else {
                        continue;
                    };
                    record(
                        result,
                        format!(
                            "the result for {} in round {round}",
                            describe(definition, &arguments)
                        ),
                    );
                    if let Some(to) = call.added_to {
                        variables[to] = word(variables[to].wrapping_add(result));
                    }
                }
            }
        }
        for (kind, values) in [("variable", variables), ("cell", world.cells)] {
            for (index, value) in values.into_iter().enumerate() {
                record(value, format!("the caller's {kind} {index} after the loop"));
            }
        }
        trace
    }
}

impl Call {
    fn compose(
        random: &mut Random,
        definition: &Definition,
        variables: usize,
        is_too_wide: bool,
    ) -> Self {
        let is_usable = |ty: &&Int| {
            definition.has_address_in_set()
                || (ty.bits(definition.machine) > definition.bits) == is_too_wide
        };
        let members: Vec<_> = definition.set.iter().filter(is_usable).copied().collect();
        let instance = definition
            .has_type_parameter()
            .then(|| *random.pick(&members));
        let source = |kind: &Kind| match *kind {
            Kind::Immediate(ref immediate) => Source::Immediate(immediate.draw(random)),
            Kind::Address(_) => Source::Address,
            Kind::Value(declared) => {
                let ty = match (declared, instance) {
                    (Declared::Plain(ty), _) | (Declared::Parameter, Some(ty)) => ty,
                    _ => *random.pick(&members),
                };
                if random.one_in(6) {
                    Source::Constant(ty, word(random))
                } else {
                    Source::Variable(ty, random.below(variables))
                }
            }
        };
        let sources = definition
            .operands
            .iter()
            .map(|operand| &operand.kind)
            .map(source)
            .collect();
        let added_to = random.one_in(2).then(|| random.below(variables));
        let mut call = Self {
            sources,
            instance,
            result: None,
            added_to,
        };
        let writes = definition
            .address()
            .is_some_and(|address| address.is_written);
        call.result = call
            .result_type(definition)
            .filter(|_| !writes || random.one_in(2));
        call
    }

    fn result_type(&self, definition: &Definition) -> Option<Int> {
        match definition.result? {
            Declared::Plain(ty) => Some(ty),
            Declared::Parameter | Declared::AnyOf => self.instance,
        }
    }

    /// The cell that it reaches.
    fn cell(&self, definition: &Definition) -> Option<usize> {
        let size = definition.address()?.cell.bits(definition.machine) / 8;
        let offset = definition
            .operands
            .iter()
            .zip(&self.sources)
            .find_map(|it| match it {
                (operand, Source::Immediate(offset)) if operand.name == "offset" => Some(*offset),
                _ => None,
            });
        Some((MIDDLE as i64 + offset.unwrap_or(0) / i64::from(size)) as usize)
    }

    fn arguments(&self, definition: &Definition, variables: &[u64]) -> Vec<Argument> {
        let machine = definition.machine;
        let cell_size = definition
            .address()
            .map_or(0, |address| address.cell.bits(machine) / 8);
        let argument = |source: &Source| Argument {
            ty: source.ty(),
            value: match *source {
                Source::Variable(ty, index) => ty.wrap(variables[index], machine),
                Source::Constant(ty, value) => ty.wrap(value, machine),
                Source::Immediate(value) => value as u64,
                Source::Address => MIDDLE as u64 * u64::from(cell_size),
            },
        };
        self.sources.iter().map(argument).collect()
    }
}

impl Source {
    fn ty(self) -> Option<Int> {
        match self {
            Self::Variable(ty, _) | Self::Constant(ty, _) => Some(ty),
            Self::Immediate(_) | Self::Address => None,
        }
    }
}

fn describe(definition: &Definition, arguments: &[Argument]) -> String {
    let described = definition
        .operands
        .iter()
        .zip(arguments)
        .map(|(operand, argument)| {
            let value = match (&operand.kind, argument.ty) {
                (Kind::Address(_), _) => format!("&cells[{MIDDLE}]"),
                (_, Some(ty)) => format!(
                    "{:#x} as {}",
                    low_bits(argument.value, ty.bits(definition.machine)),
                    ty.record
                ),
                (_, None) => (argument.value as i64).to_string(),
            };
            format!("{} = {value}", operand.name)
        });
    format!("({})", Vec::from_iter(described).join(", "))
}
