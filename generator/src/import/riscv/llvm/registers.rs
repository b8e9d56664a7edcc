//! LLVM's register classes, by the registers that are in them.

use std::collections::BTreeSet;

use intrinsics_tablegen::{Dag, Record, Records, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// A class may be made of others, and a fork could make one of itself.
const MOST_DEPTH: usize = 32;
const MOST_REGISTERS: i64 = 1024;

/// Whether compilers allocate the register `name`, or keep vector state in it.
pub(super) fn is_the_compilers(name: &str) -> bool {
    ["vl", "vtype"].contains(&name)
        || ['x', 'f', 'v']
            .into_iter()
            .any(|bank| number(name, bank).is_some())
}

fn number(name: &str, bank: char) -> Option<u32> {
    name.strip_prefix(bank)?.parse().ok().filter(|&it| it < 32)
}

pub(super) struct Classes<'r> {
    records: &'r Records,
    members: FxHashMap<Record<'r>, Option<Vec<Record<'r>>>>,
}

impl<'r> Classes<'r> {
    pub fn new(records: &'r Records) -> Self {
        Self {
            records,
            members: FxHashMap::default(),
        }
    }

    /// The type of an operand of `class`, and its registers in `riscv.td` if they are not the type's.
    /// `held` are the bits of a register's number that the encoding has.
    pub fn read(
        &mut self,
        class: Record<'r>,
        held: u64,
    ) -> Result<(&'static str, Option<String>), String> {
        let records = self.records;
        let members = self
            .members
            .entry(class)
            .or_insert_with(|| set(records, class.get("MemberList").ok()?, 0));
        let members = members.as_deref().filter(|it| !it.is_empty());
        let members = members.ok_or_else(|| {
            format!(
                "is in `{}`, whose registers cannot be worked out",
                class.name()
            )
        })?;
        let numbers = |bank| -> Option<BTreeSet<u32>> {
            members
                .iter()
                .map(|it| number(it.get("AsmName").ok()?, bank))
                .collect()
        };
        let parts =
            |register: Record<'r>| register.get::<Vec<Record>>("SubRegs").unwrap_or_default();
        let (bank, numbers, ty) = match (numbers('x'), numbers('f')) {
            (Some(numbers), _) if members.iter().all(|&it| parts(it).len() == 2) => {
                let is_usual =
                    [6, 10, 12, 14].iter().all(|it| numbers.contains(it)) && held & 0x1e == 0x1e;
                return match is_usual {
                    true => Ok((PAIR, None)),
                    false => Err(format!(
                        "is in `{}`, which has only some pairs of registers",
                        class.name()
                    )),
                };
            }
            (Some(numbers), _) => ('X', numbers, "usize"),
            (_, Some(numbers)) => {
                // A float register has the next narrower one as its part.
                let narrower =
                    std::iter::successors(Some(members[0]), |&it| parts(it).first().copied());
                let ty = ["half_bits", "f32", "f64"].get(narrower.take(4).count() - 1);
                ('F', numbers, *ty.ok_or("is a float of more than 64 bits")?)
            }
            _ => {
                return Err(format!(
                    "is in `{}`, which has no integer or float registers",
                    class.name()
                ));
            }
        };
        // No compiler hands out the others.
        let is_allocated = |it: &u32| bank == 'F' || ![0, 2, 3, 4].contains(it);
        if (0..32).filter(is_allocated).all(|it| numbers.contains(&it)) && held & 0x1f == 0x1f {
            return Ok((ty, None));
        }
        if held & 7 == 7
            && (10..16).all(|it| numbers.contains(&it))
            && (held > 7 || numbers.iter().all(|it| (8..16).contains(it)))
        {
            return Ok((ty, Some(format!("{bank}C"))));
        }
        // rustc keeps `s0` and `s1` too. A short field of other registers is packed by C++.
        let is_plain = held & 0x1f == 0x1f || (held == 0 && numbers.len() == 1);
        let usable = numbers
            .iter()
            .filter(|it| is_plain && is_allocated(it) && (bank == 'F' || ![8, 9].contains(*it)));
        match Vec::from_iter(usable.take(6).map(|it| format!("{bank}n<{it}>"))).join(", ") {
            list if list.is_empty() => Err(format!(
                "is in `{}`, where a compiler cannot be asked to put it",
                class.name()
            )),
            list => Ok((ty, Some(format!("Among<[{list}]>")))),
        }
    }
}

/// Stands for the type of a pair, until the instruction's XLEN is known.
pub(super) const PAIR: &str = "a pair";

/// The registers that an expression of LLVM's set operators has. Their order is not kept up.
fn set<'r>(records: &'r Records, value: Value<'r>, depth: usize) -> Option<Vec<Record<'r>>> {
    let inner = |value| (depth < MOST_DEPTH).then(|| set(records, value, depth + 1))?;
    if let Some(record) = value.get::<Record>() {
        return match record.get("MemberList") {
            Ok(list) => inner(list),
            Err(_) => record.is_a("Register").then(|| vec![record]),
        };
    }
    let (operator, arguments) = match value.get::<Dag>() {
        Some(dag) => (
            dag.operator().to_string(),
            Vec::from_iter(dag.args().map(|it| it.0)),
        ),
        None => ("add".to_owned(), value.get::<Vec<Value>>()?),
    };
    let union = |values: &[Value<'r>]| {
        let mut all = values
            .iter()
            .map(|&it| inner(it))
            .collect::<Option<Vec<_>>>()?
            .concat();
        let mut seen = FxHashSet::default();
        all.retain(|&it| seen.insert(it));
        Some(all)
    };
    match (operator.as_str(), &arguments[..]) {
        ("add" | "interleave", all) => union(all),
        ("rotl" | "rotr", &[all, _]) => inner(all),
        ("sub" | "and", &[all, ref others @ ..]) => {
            let others = union(others)?;
            Some(Vec::from_iter(
                inner(all)?
                    .into_iter()
                    .filter(|it| others.contains(it) == (operator == "and")),
            ))
        }
        ("sequence", &[format, from, to, ref step @ ..]) => {
            let (format, from, to) = (format.get::<&str>()?, from.get::<i64>()?, to.get::<i64>()?);
            let step = step.first().map_or(Some(1), |it| {
                usize::try_from(it.get::<i64>()?).ok().filter(|&it| it > 0)
            })?;
            let numbers = (from.min(to).max(0)..=from.max(to).min(MOST_REGISTERS))
                .filter(|it| it.abs_diff(from) % step as u64 == 0);
            numbers
                .map(|it| records.def(&format.replace("%u", &it.to_string())))
                .collect()
        }
        _ => None,
    }
}
