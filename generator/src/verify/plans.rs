//! `plans.h`: the inputs of each check, as tables for the C that runs it.

use askama::Template;
use rustc_hash::FxHashMap;

use super::interface::{Interface, Role};
use super::random::Random;
use super::sweeps::{self, List, Place};
use super::values::Tier;
use super::{Check, Program, variants};
use crate::emit::Result;
use crate::file::MARK;
use crate::model::{InstructionSet, Intrinsic};
use crate::text::c_string;

const WORDS_IN_A_ROW: usize = 8;

#[derive(Template)]
#[template(path = "verify/plans.h")]
struct Plans {
    mark: &'static str,
    machines: [Tables; 2],
}

#[derive(Default)]
struct Tables {
    lists: Vec<ListTable>,
    numbers: FxHashMap<List, usize>,
    plans: Vec<Plan>,
}

struct ListTable {
    rows: Vec<String>,
    count: u64,
    bits: u32,
    exponent_bits: u32,
}

struct Plan {
    number: usize,
    seed: String,
    operands: Vec<Operand>,
    results: Vec<(String, u32)>,
    immediates: Vec<(String, u8)>,
    variant_rows: Vec<String>,
    variant_count: usize,
    dials: Vec<Dial>,
    sweeps: Vec<Sweep>,
    buffer_count: usize,
    buffer_bytes: u32,
}

struct Operand {
    name: String,
    bits: u32,
    role: &'static str,
    home: usize,
    buffer: i64,
    alignment: u32,
    views: Vec<usize>,
}

struct Dial {
    operand: usize,
    place: String,
    list: usize,
}

struct Sweep {
    first_dial: usize,
    dial_count: usize,
    takes_every_variant: u8,
}

/// The sizes of the program's arrays.
pub(super) struct Room {
    pub operands: usize,
    pub results: usize,
    pub words: u32,
    pub dials: usize,
    pub buffers: usize,
    pub buffer_bytes: u32,
}

impl Room {
    pub fn of(set: &InstructionSet, program: &Program) -> Self {
        let interfaces =
            present(program).flat_map(|(_, it)| Interface::of(it.site.intrinsic(set), u64::BITS));
        let interfaces = Vec::from_iter(interfaces);
        let most = |of: fn(&Interface) -> usize| interfaces.iter().map(of).max().unwrap_or(0);
        let operands = most(|it| it.inputs.len()).max(1);
        let with_memory = interfaces.iter().filter(|it| it.buffers > 0);
        Self {
            operands,
            results: most(|it| it.outputs.len()).max(1),
            // The last lane of a vector of odd length may overhang it.
            words: (most(|it| it.widest() as usize) as u32)
                .max(1)
                .next_multiple_of(128)
                / 32,
            dials: operands.max(sweeps::MOST_PAIRED),
            buffers: most(|it| it.buffers),
            buffer_bytes: with_memory.map(Interface::buffer_bytes).max().unwrap_or(0),
        }
    }
}

/// The checks that have code, with their numbers.
pub(super) fn present<'a>(program: &'a Program) -> impl Iterator<Item = (usize, &'a Check)> {
    let has_code = |(index, check): &(usize, &Check)| {
        check.obstacle.is_none() && !program.omitted.contains(index)
    };
    program.checks.iter().enumerate().filter(has_code)
}

pub(super) fn text(set: &InstructionSet, program: &Program, seed: u64) -> Result<String> {
    let machines = [64, 32].map(|word| {
        let mut tables = Tables::default();
        for (number, check) in present(program) {
            let intrinsic = check.site.intrinsic(set);
            if let Ok(interface) = Interface::of(intrinsic, word) {
                let plan = tables.plan(number, intrinsic, &interface, seed);
                tables.plans.push(plan);
            }
        }
        tables
    });
    Ok(Plans {
        mark: MARK,
        machines,
    }
    .render()?)
}

fn rows(words: impl Iterator<Item = u32>) -> Vec<String> {
    in_rows(words.map(|word| format!("{word:#x}")))
}

fn in_rows(words: impl Iterator<Item = String>) -> Vec<String> {
    Vec::from_iter(words)
        .chunks(WORDS_IN_A_ROW)
        .map(|row| row.join(", "))
        .collect()
}

impl Tables {
    fn number(&mut self, list: List) -> usize {
        *self.numbers.entry(list).or_insert_with_key(|list| {
            let bits = list.view.bits;
            let words = |&value: &u128| {
                (0..bits.div_ceil(32)).map(move |word| (value >> (32 * word)) as u32)
            };
            self.lists.push(ListTable {
                rows: rows(list.values.iter().flatten().flat_map(words)),
                count: list.count(),
                bits,
                exponent_bits: list.view.exponent_bits,
            });
            self.lists.len() - 1
        })
    }

    fn operands(&mut self, interface: &Interface) -> Vec<Operand> {
        let constants = &interface.semantics.mentions.constants;
        let operands = interface.inputs.iter().map(|input| {
            let (role, home) = match input.role {
                Role::Passed => ("IG1V_PASSED", 0),
                Role::Target(buffer) => ("IG1V_TARGET", buffer),
                Role::Loaded(buffer) => ("IG1V_LOADED", buffer),
            };
            let lists = input
                .views
                .iter()
                .map(|&view| List::new(view, Tier::Full, constants));
            Operand {
                name: c_string(&input.name),
                bits: input.bits,
                role,
                home,
                buffer: input.pointer.map_or(-1, |it| it.buffer as i64),
                alignment: input.pointer.and_then(|it| it.alignment).unwrap_or(0),
                views: lists.map(|list| self.number(list)).collect(),
            }
        });
        operands.collect()
    }

    fn plan(
        &mut self,
        number: usize,
        intrinsic: &Intrinsic,
        interface: &Interface,
        seed: u64,
    ) -> Plan {
        let variants = variants::of(intrinsic, seed);
        let (mut dials, mut sweeps) = (Vec::new(), Vec::new());
        for sweep in sweeps::of(interface, variants.len()) {
            sweeps.push(Sweep {
                first_dial: dials.len(),
                dial_count: sweep.dials.len(),
                takes_every_variant: sweep.takes_every_variant.into(),
            });
            dials.extend(sweep.dials.into_iter().map(|dial| Dial {
                operand: dial.input,
                place: match dial.place {
                    Place::Every => "IG1V_EVERY".to_owned(),
                    Place::Staggered => "IG1V_STAGGERED".to_owned(),
                    Place::At(bit) => bit.to_string(),
                },
                list: self.number(dial.list),
            }));
        }
        let mut random = Random::new(!seed, &intrinsic.name);
        let immediates = intrinsic.signature.immediates();
        Plan {
            number,
            seed: rows((0..3).map(|_| random.next() as u32)).concat(),
            operands: self.operands(interface),
            results: Vec::from_iter(
                interface
                    .outputs
                    .iter()
                    .map(|it| (c_string(&it.name()), it.bits)),
            ),
            immediates: Vec::from_iter(
                immediates
                    .map(|(operand, it)| (c_string(&operand.name), it.values.is_signed().into())),
            ),
            variant_rows: in_rows(
                variants
                    .iter()
                    .flatten()
                    .map(|it| it.in_c(|value| format!("{:#x}", value as u32))),
            ),
            variant_count: variants.len(),
            dials,
            sweeps,
            buffer_count: interface.buffers,
            buffer_bytes: interface.buffer_bytes(),
        }
    }
}
