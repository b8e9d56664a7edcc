//! Reads riscv-opcodes files: a line is a mnemonic, its fields, and settings such as `14..12=3`.

mod fields;
mod source;

use std::path::PathBuf;

use self::fields::{Field, Fields, Kind};
use self::source::{Problems, Source};
use super::identifier;
use super::instruction::{Bit, Instruction, Operand, Role, encoding, immediate};
use crate::Error;

/// The standard's major opcodes in which a register field may name a float register.
const FLOAT_OPCODES: [u64; 7] = [0x07, 0x27, 0x43, 0x47, 0x4b, 0x4f, 0x53];

pub(super) fn read(files: &[PathBuf], tables: &[PathBuf]) -> Result<Vec<Instruction>, Error> {
    let mut problems = Problems::default();
    let mut fields = Fields::standard();
    for table in tables {
        fields.add(&Source::read(table)?, &mut problems);
    }
    problems.check()?;
    let mut all: Vec<Instruction> = Vec::new();
    for file in files {
        let source = Source::read(file)?;
        let stem = identifier(&file.file_stem().unwrap_or_default().to_string_lossy());
        let start = all.len();
        for line in source.lines() {
            let words = Vec::from_iter(line.split_whitespace());
            let read = match words[..] {
                ["$import", ..] => imported(&source, &words, files, &fields),
                _ => instruction(&source, &words, &fields),
            };
            let added =
                read.and_then(
                    |it| match all[start..].iter().find(|other| is_twin(other, &it)) {
                        Some(other) => Err(source.problem(
                            line,
                            format!("`{}` above has this name or this encoding", other.name),
                        )),
                        None => Ok(it),
                    },
                );
            match added {
                Ok(it) => all.push(in_extension(it, &stem)),
                Err(problem) => problems.add(problem),
            }
        }
    }
    problems.check()?;
    if all.is_empty() {
        return Err(Error::new("these files have no instruction"));
    }
    Ok(without_repeats(all))
}

fn has_same_encoding(one: &Instruction, other: &Instruction) -> bool {
    let key = |it: &Instruction| {
        (
            it.encoding.width,
            it.encoding.fixed,
            it.encoding.fixed_mask(),
        )
    };
    key(one) == key(other)
}

fn is_twin(one: &Instruction, other: &Instruction) -> bool {
    !one.shares_opcode
        && !other.shares_opcode
        && (one.name == other.name || has_same_encoding(one, other))
}

/// A file's name gives its extension and its XLEN, as `rv64_zba` does.
fn in_extension(mut it: Instruction, stem: &str) -> Instruction {
    let xlen = [("rv32", "Rv32"), ("rv64", "Rv64")]
        .into_iter()
        .find(|it| stem.starts_with(it.0));
    it.requires.splice(0..0, xlen.map(|it| it.1.to_owned()));
    if stem.starts_with("rv128") {
        it.obstacles.push("no compiler has RV128".to_owned());
    }
    it.topic = if stem.starts_with(|c: char| c.is_ascii_lowercase()) {
        stem.to_owned()
    } else {
        format!("rv_{stem}")
    };
    it.suffix = stem.to_owned();
    it
}

/// Extensions import one another's instructions.
fn without_repeats(all: Vec<Instruction>) -> Vec<Instruction> {
    let mut kept: Vec<Instruction> = Vec::new();
    for it in all {
        match kept
            .iter_mut()
            .find(|other| other.syntax == it.syntax && has_same_encoding(other, &it))
        {
            Some(first) => first.requires.retain(|need| it.requires.contains(need)),
            None => kept.push(it),
        }
    }
    kept
}

/// `$import extension::name`, from one of `files` or a file near this one.
fn imported(
    source: &Source,
    words: &[&str],
    files: &[PathBuf],
    fields: &Fields,
) -> Result<Instruction, String> {
    let word = words[words.len() - 1];
    let Some((extension, name)) = word.split_once("::").filter(|_| words.len() == 2) else {
        return Err(source.problem(word, "write `$import extension::instruction`"));
    };
    let named = files
        .iter()
        .filter(|it| it.file_name().is_some_and(|it| it == extension))
        .cloned();
    let near =
        ["", "..", "unratified"].map(|folder| source.path.with_file_name(folder).join(extension));
    let Some(path) = named.chain(near).find(|it| it.is_file()) else {
        return Err(source.problem(
            word,
            format!("there is no file `{extension}` beside this one"),
        ));
    };
    let other = Source::read(&path).map_err(|error| source.problem(word, error.to_string()))?;
    let mut lines = other
        .lines()
        .map(|line| Vec::from_iter(line.split_whitespace()));
    let own = lines
        .find(|words| matches!(words[..], [own, ..] | ["$pseudo_op", _, own, ..] if own == name));
    let own = own.ok_or_else(|| {
        source.problem(
            word,
            format!("{} has no instruction `{name}`", path.display()),
        )
    })?;
    instruction(&other, &own, fields)
}

fn instruction(source: &Source, words: &[&str], fields: &Fields) -> Result<Instruction, String> {
    let (is_alias, mnemonic, rest) = match words {
        ["$pseudo_op", base, mnemonic, rest @ ..] if base.contains("::") => (true, *mnemonic, rest),
        [first, rest @ ..] => (first.starts_with('@'), first.trim_start_matches('@'), rest),
        [] => unreachable!("empty lines are skipped"),
    };
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._".contains(c);
    if !mnemonic.starts_with(|c: char| c.is_ascii_alphabetic()) || !mnemonic.chars().all(is_allowed)
    {
        let message =
            "a line starts with a mnemonic, `$pseudo_op extension::instruction` or `$import`";
        return Err(source.problem(mnemonic, message));
    }
    let mut line = Line {
        bits: [None; 64],
        operands: Vec::new(),
        parts: Vec::new(),
        obstacles: Vec::new(),
    };
    for word in rest {
        line.add(word, fields)
            .map_err(|message| source.problem(word, message))?;
    }
    let bits = line
        .whole()
        .map_err(|message| source.problem(mnemonic, message))?;
    let encoding = encoding(&bits);
    let operands = line
        .operands
        .iter()
        .enumerate()
        .map(|(index, field)| operand(field, encoding.held_bits(crate::model::SlotId(index))));
    let operands = Vec::from_iter(operands);
    let syntax = format!(
        "{mnemonic} {}",
        Vec::from_iter(operands.iter().map(|it| it.name.as_str())).join(", ")
    );
    let mut it = Instruction::new(mnemonic, syntax.trim_end().to_owned(), operands, encoding);
    (it.effects, it.shares_opcode, it.obstacles) =
        ("UnknownEffects".to_owned(), is_alias, line.obstacles);
    if it
        .major_opcode()
        .is_some_and(|major| FLOAT_OPCODES.contains(&major))
    {
        for operand in it
            .operands
            .iter_mut()
            .filter(|it| it.role != Role::Immediate)
        {
            operand.kind = Err(format!(
                "the file does not say whether `{}` is a float",
                operand.name
            ));
        }
    }
    Ok(it)
}

/// `held` are its bits that the encoding has.
fn operand(field: &Field, held: u64) -> Operand {
    let name = &field.operand;
    let (top, shift) = (u64::BITS - held.leading_zeros(), held.trailing_zeros());
    match &field.kind {
        &Kind::Register(role) => Operand {
            class: (top == 3).then(|| "XC".to_owned()),
            ..Operand::new(name, role, "usize")
        },
        &Kind::Number { is_signed } => {
            Operand::new(name, Role::Immediate, immediate(is_signed, top, shift))
        }
        Kind::RoundingMode => Operand::new(name, Role::Immediate, "RoundingMode<>"),
        Kind::Refused(_) => Operand::new(name, Role::Immediate, ""),
    }
}

struct Line<'a> {
    bits: [Option<Bit>; 64],
    /// A field of each, with the kind that all of its fields give.
    operands: Vec<Field>,
    /// The fields of numbers that stand by themselves.
    parts: Vec<&'a Field>,
    obstacles: Vec<String>,
}

impl<'a> Line<'a> {
    /// A field, `high..low=number`, `field=number`, or `field=other` where both are one operand.
    fn add(&mut self, word: &str, fields: &'a Fields) -> Result<(), String> {
        let (place, value) = word.split_once('=').unwrap_or((word, word));
        let (high, low) = match place.starts_with(|c: char| c.is_ascii_digit()) {
            true => extent(place)
                .filter(|_| word.contains('='))
                .ok_or("write `high..low=value`, with bits from 63 down to 0")?,
            false => fields.get(place).map(|it| (it.high, it.low))?,
        };
        let (is_number, width) = (
            !value.starts_with(|c: char| c.is_ascii_alphabetic()) || value == "ignore",
            high - low + 1,
        );
        let bits: Vec<Bit> = if is_number {
            let number = number(value).ok_or_else(|| format!("`{value}` is no number"))?;
            if number.unbounded_shr(width) != 0 {
                return Err(format!("{value} does not fit {width} bits"));
            }
            (0..width)
                .map(|bit| Bit::Fixed(number >> bit & 1 == 1))
                .collect()
        } else {
            let field = fields.get(value)?;
            let index = self
                .operands
                .iter()
                .position(|it| it.operand == field.operand)
                .unwrap_or_else(|| {
                    self.operands.push(field.clone());
                    self.operands.len() - 1
                });
            let own = &mut self.operands[index];
            if place == value && matches!(field.kind, Kind::Number { .. }) {
                if let Some(bit) = self.parts.iter().find_map(|it| it.shared_bit(field)) {
                    return Err(format!(
                        "two fields hold bit {bit} of `{}`: give each its `from` in the table",
                        field.operand
                    ));
                }
                self.parts.push(field);
                // The sign is in the highest part.
                if matches!(own.kind, Kind::Number { .. }) && field.from > own.from {
                    own.clone_from(field);
                }
            }
            // One that stands in a source's field and in a result's is both.
            for other in fields.get(place).into_iter().chain([field]) {
                if let (Kind::Register(role), Kind::Register(more)) = (&mut own.kind, &other.kind)
                    && role != more
                {
                    *role = Role::InOut;
                }
            }
            if let Kind::Refused(reason) = &field.kind {
                self.obstacles.push(reason.clone());
            }
            (0..width)
                .map(|bit| Bit::Of(index, field.from + bit))
                .collect()
        };
        for (at, bit) in (low..).zip(bits) {
            if self.bits[at as usize].replace(bit).is_some() {
                return Err(format!("bit {at} is set twice"));
            }
        }
        Ok(())
    }

    /// The low bits say how long a RISC-V instruction is.
    fn whole(&self) -> Result<Vec<Bit>, String> {
        let ones = self
            .bits
            .iter()
            .take_while(|&&it| it == Some(Bit::Fixed(true)))
            .count();
        let width = match ones {
            0 | 1 => 16,
            2..=4 => 32,
            5 => 48,
            _ => 64,
        };
        let top = self.bits.iter().rposition(Option::is_some).unwrap_or(0);
        if let Some(low) = self.bits[..width.max(top)].iter().position(Option::is_none) {
            let count = self.bits[low..width.max(top)]
                .iter()
                .take_while(|it| it.is_none())
                .count();
            return Err(format!("nothing sets bits {}..{low}", low + count - 1));
        }
        if top >= width {
            return Err(format!(
                "its lowest bits make it {width} bits long, but it sets bit {top}"
            ));
        }
        Ok(self.bits.iter().flatten().copied().collect())
    }
}

fn extent(text: &str) -> Option<(u32, u32)> {
    let (high, low) = text.split_once("..").unwrap_or((text, text));
    Some((high.parse().ok()?, low.parse().ok()?)).filter(|&(high, low)| low <= high && high < 64)
}

fn number(text: &str) -> Option<u64> {
    match text.to_ascii_lowercase().split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2).ok(),
        _ if text == "ignore" => Some(0),
        _ => text.parse().ok(),
    }
}
