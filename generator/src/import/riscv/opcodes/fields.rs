//! The fields that a line can name: the standard's, and those of a vendor's table.

use std::collections::BTreeMap;

use super::source::{Problems, Source};
use crate::import::riscv::instruction::{BRANCH, Role};
use crate::model::split_name;

const KINDS: &str = "`in`, `out`, `inout`, `unsigned`, `signed`, `rounding`, `branch` or `vector`";

#[derive(Clone)]
pub(super) struct Field {
    pub high: u32,
    pub low: u32,
    pub kind: Kind,
    /// Fields of one operand are its parts.
    pub operand: String,
    /// The bit of the operand that it starts with.
    pub from: u32,
}

impl Field {
    /// The lowest bit of an operand that both hold.
    pub fn shared_bit(&self, other: &Self) -> Option<u32> {
        let bit = self.from.max(other.from);
        let holds = |it: &Self| bit <= it.from + (it.high - it.low);
        (self.operand == other.operand && holds(self) && holds(other)).then_some(bit)
    }
}

#[derive(Clone)]
pub(super) enum Kind {
    Register(Role),
    Number {
        is_signed: bool,
    },
    RoundingMode,
    /// Why no instruction with it is imported.
    Refused(String),
}

pub(super) struct Fields(BTreeMap<String, Field>);

impl Fields {
    pub fn standard() -> Self {
        let (mut fields, mut problems) = (Self(BTreeMap::new()), Problems::default());
        fields.add(
            &Source::new("<built in>".as_ref(), include_str!("standard-fields.csv")),
            &mut problems,
        );
        debug_assert!(problems.check().is_ok());
        fields
    }

    pub fn get(&self, name: &str) -> Result<&Field, String> {
        self.0.get(name).ok_or_else(|| {
            let close = intrinsics_tablegen::closest(name, self.0.keys().map(String::as_str));
            let close = close
                .map(|it| format!("write `{it}`, or "))
                .unwrap_or_default();
            format!("unknown field `{name}`: {close}give its bits in a table, with `--fields`")
        })
    }

    pub fn add(&mut self, table: &Source, problems: &mut Problems) {
        for (index, line) in table.lines().enumerate() {
            let mut cells = Vec::from_iter(
                line.split([',', ';', '\t'])
                    .map(|it| it.trim().trim_matches(['"', '\'']).trim()),
            );
            cells.retain(|it| !it.is_empty());
            let is_heading = index == 0
                && cells.len() >= 3
                && !cells[1..].iter().any(|it| it.contains(char::is_numeric));
            if cells.is_empty() || is_heading {
                continue;
            }
            match self.field(&cells) {
                Ok(field) => drop(self.0.insert(cells[0].to_owned(), field)),
                Err((cell, message)) => {
                    problems.add(table.problem(cells.get(cell).unwrap_or(&line), message))
                }
            }
        }
    }

    /// An error has the index of its cell.
    fn field(&self, cells: &[&str]) -> Result<Field, (usize, String)> {
        if !(3..=6).contains(&cells.len()) {
            return Err((
                usize::MAX,
                "write `name, high, low`, and then perhaps `kind, operand, from`".to_owned(),
            ));
        }
        let word = |index: usize| match cells.get(index).copied() {
            Some(text)
                if !split_name(text).1.is_empty()
                    || !text.starts_with(|c: char| c.is_ascii_alphabetic()) =>
            {
                Err((index, format!("`{text}` is no name")))
            }
            other => Ok(other),
        };
        let bit = |index: usize, end: u32| {
            let number = cells
                .get(index)
                .map_or(Some(0), |it| it.parse().ok().filter(|&it| it < end));
            number.ok_or_else(|| (index, format!("this must be a bit's number, below {end}")))
        };
        let (name, high, low) = (word(0)?.unwrap_or_default(), bit(1, 64)?, bit(2, 64)?);
        if high < low {
            return Err((1, "the higher bit comes first".to_owned()));
        }
        let width = high - low + 1;
        let kind = match cells.get(3).map(|it| it.to_ascii_lowercase()).as_deref() {
            None => match self.0.get(name).filter(|it| it.high - it.low + 1 == width) {
                Some(known) => {
                    return Ok(Field {
                        high,
                        low,
                        ..known.clone()
                    });
                }
                None => unstated(name),
            },
            Some("in" | "out" | "inout") if ![3, 5].contains(&width) => {
                return Err((
                    3,
                    format!(
                        "a register's field has 5 bits, or 3 for x8 to x15, and this has {width}"
                    ),
                ));
            }
            Some("in") => Kind::Register(Role::In),
            Some("out") => Kind::Register(Role::Out),
            Some("inout") => Kind::Register(Role::InOut),
            Some(sign @ ("signed" | "unsigned")) => Kind::Number {
                is_signed: sign == "signed",
            },
            Some("rounding") => Kind::RoundingMode,
            Some("branch") => Kind::Refused(BRANCH.to_owned()),
            Some("vector") => {
                Kind::Refused("it uses the vector registers, which are the compiler's".to_owned())
            }
            Some(other) => return Err((3, format!("`{other}` is no kind: write {KINDS}"))),
        };
        Ok(Field {
            high,
            low,
            kind,
            operand: word(4)?.unwrap_or(name).to_owned(),
            from: bit(5, 32)?,
        })
    }
}

/// Bits that are given as a number are right whatever they mean, unless the compiler must know of them.
fn unstated(name: &str) -> Kind {
    let is_register = |word: &str| {
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_short = stem.len() <= 3
            && ["rd", "rs", "rt", "fd", "fs", "vd", "vs"]
                .iter()
                .any(|it| stem.starts_with(it) || stem.ends_with(it));
        let is_usual = ["ra", "rb", "rc", "src", "dst", "dest", "rlist"].contains(&stem);
        is_short || is_usual || stem.contains("reg")
    };
    let name_in_lower_case = name.to_ascii_lowercase();
    if ["bimm", "jimm"]
        .iter()
        .any(|it| name_in_lower_case.contains(it))
    {
        return Kind::Refused(BRANCH.to_owned());
    }
    // The standard scrambles the bits of a compressed immediate, and implies the stack pointer with some.
    if name_in_lower_case.starts_with("c_") || name_in_lower_case.split('_').any(is_register) {
        return Kind::Refused(format!(
            "the field `{name}` may be more than a plain number: give its kind in the table"
        ));
    }
    Kind::Number { is_signed: false }
}
