//! Register classes and the numbers of their registers.

use std::sync::Arc;

use heck::ToSnakeCase;
use intrinsics_tablegen::Record;
use rustc_hash::FxHashMap;

use super::c_syntax;
use super::{Context, Result, all, has_operand_rule};
use crate::model::{Both, Numbering, Pinned, RegisterClass, RegisterWidth, Registers, split_name};

const REGISTER_NUMBERS: std::ops::RangeInclusive<i64> = 0..=1023;

impl<'r> Context<'r> {
    pub(super) fn register_class(&self, record: Record<'r>) -> Result<Arc<RegisterClass>> {
        self.register_classes.get(record, || {
            let pinned = if record.is_a("Pinned") {
                Some(Pinned {
                    name: self.get(record, "name")?,
                    text: self.get(record, "text")?,
                    number: self.register_number(record, "number")?,
                })
            } else {
                None
            };
            let constraint = Both {
                rust: self.word(record, "rust")?,
                c: self.get(record, "c")?,
            };
            let c_size = self.optional(record, "c_size")?;
            if let Some(Err(cause)) = c_size.map(c_syntax::check_snippet) {
                return Err(self.fail(record, "c_size", format!("this is not C: {cause}")));
            }
            let low_bits = self
                .stated_width(record, "LowBits")?
                .map(RegisterWidth::Integer);
            Ok(RegisterClass {
                width: low_bits.map_or_else(
                    || widths(&constraint, pinned.as_ref()),
                    |it| Both { rust: it, c: it },
                ),
                choices: self.register_choices(record)?,
                half_width: self.stated_width(record, "Pairs")?,
                constraint,
                modifier: Both {
                    rust: self.word(record, "rust_modifier")?,
                    c: self.word(record, "c_modifier")?,
                },
                c_size: c_size.map(str::to_owned),
                numbering: self.numbering(record)?,
                pinned,
            })
        })
    }

    /// The `width` of a register class, if it derives from `class`.
    fn stated_width(&self, record: Record<'r>, class: &str) -> Result<Option<u32>> {
        if !has_operand_rule(record, class) {
            return Ok(None);
        }
        match self.get::<i64>(record, "width")? {
            bits @ (8 | 16 | 32 | 64) => Ok(Some(bits as u32)),
            bits => Err(self.fail(
                record,
                "width",
                format!("this width is 8, 16, 32 or 64, not {bits}"),
            )),
        }
    }

    fn register_choices(&self, record: Record<'r>) -> Result<Vec<Vec<Arc<RegisterClass>>>> {
        let size = match ["Among", "Pairs"].map(|class| has_operand_rule(record, class)) {
            [_, true] => 2,
            [true, _] => 1,
            _ => return Ok(Vec::new()),
        };
        let choices: Vec<Vec<Record>> = self.get(record, "choices")?;
        if choices
            .iter()
            .any(|it| it.len() != size || it.contains(&record))
        {
            let message =
                format!("each choice of this class is {size} of other `Pinned` registers");
            return Err(self.fail(record, "choices", message));
        }
        all(choices
            .into_iter()
            .map(|choice| all(choice.into_iter().map(|it| self.register_class(it)))))
    }

    fn numbering(&self, class: Record<'r>) -> Result<Option<Arc<Numbering>>> {
        let names = self.each(class, "names", |names| self.registers(names))?;
        let mut known = self.numberings.borrow_mut();
        if names.is_empty() || known.contains_key(&names) {
            return Ok(known.get(&names).cloned());
        }
        let (mut numbers, mut checksum) = (FxHashMap::default(), 0x811c_9dc5_u32);
        for (name, number) in names.iter().flat_map(Registers::iter) {
            // FNV-1a, because the standard hashes may change from one machine to the next.
            for byte in format!("{name}={number},").bytes() {
                checksum = (checksum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            }
            let first = *numbers.entry(name.clone()).or_insert(number);
            if first != number {
                let message =
                    format!("the register `{name}` has two numbers, {first} and {number}");
                return Err(self.fail(class, "names", message));
            }
        }
        let stem = Some(class.name().to_snake_case())
            .filter(|it| !class.is_anonymous() && !it.is_empty() && split_name(it).1.is_empty());
        let stem = stem.unwrap_or("registers".to_owned());
        let is_taken = known.values().any(|it| it.name == stem);
        let numbering = Arc::new(Numbering {
            name: if is_taken {
                format!("{stem}_{checksum:08x}")
            } else {
                stem
            },
            checksum,
            names: names.clone(),
        });
        known.insert(names, numbering.clone());
        Ok(Some(numbering))
    }

    fn registers(&self, record: Record<'r>) -> Result<Registers> {
        let mut indices = None;
        if !record.is_a("Register") {
            let (first, last) = (
                self.register_number(record, "first")?,
                self.register_number(record, "last")?,
            );
            if first > last {
                return Err(self.fail(
                    record,
                    "last",
                    format!("empty range of registers: {first} is above {last}"),
                ));
            }
            indices = Some((first, last));
        }
        Ok(Registers {
            prefix: self.word(record, "prefix")?,
            indices,
            number: self.register_number(record, "number")?,
        })
    }

    fn register_number(&self, record: Record<'r>, field: &str) -> Result<i64> {
        let number = self.get(record, field)?;
        if !REGISTER_NUMBERS.contains(&number) {
            return Err(self.fail(
                record,
                field,
                format!(
                    "a register's number is 0 to {}, not {number}",
                    REGISTER_NUMBERS.end()
                ),
            ));
        }
        Ok(number)
    }

    /// A string that can be part of an assembler's symbol, or is empty.
    pub(super) fn word(&self, record: Record<'r>, field: &str) -> Result<String> {
        let text: &str = self.get(record, field)?;
        if !split_name(text).1.is_empty() || text.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(self.fail(
                record,
                field,
                format!("`{field}` must be a word of letters, digits and `_`, not {text:?}"),
            ));
        }
        Ok(text.to_owned())
    }
}

/// What the class's names in the two languages tell of its width.
fn widths(constraint: &Both<String>, pinned: Option<&Pinned>) -> Both<RegisterWidth> {
    const GENERAL_IN_C: &str = "r l cr rJ ri rm g a b c d S D q Q";
    const BYTES: &str = "al bl cl dl ah bh ch dh sil dil r8b r9b r10b r11b r12b r13b r14b r15b";
    let is_in = |words: &str, word: &str| words.split(' ').any(|it| it == word);
    let rust = match constraint.rust.as_str() {
        _ if pinned.is_some_and(|it| is_in(BYTES, &it.name)) => RegisterWidth::Integer(8),
        "reg" | "reg_abcd" | "reg_addr" | "reg_data" | "reg_nonzero" => RegisterWidth::General,
        "reg_byte" => RegisterWidth::Integer(8),
        "reg16" => RegisterWidth::Integer(16),
        "reg32" => RegisterWidth::Integer(32),
        "reg64" | "reg_pair" => RegisterWidth::Integer(64),
        "sreg" | "sreg_low16" => RegisterWidth::Other(32),
        "dreg" | "dreg_low16" | "dreg_low8" => RegisterWidth::Other(64),
        "qreg" | "qreg_low8" | "qreg_low4" | "xmm_reg" => RegisterWidth::Other(128),
        "ymm_reg" => RegisterWidth::Other(256),
        "zmm_reg" => RegisterWidth::Other(512),
        _ => RegisterWidth::Unknown,
    };
    // C's other constraints find a register of the operand's size.
    let c = match (rust, is_in(GENERAL_IN_C, &constraint.c)) {
        (RegisterWidth::Integer(_), true) | (RegisterWidth::Other(32), false) => rust,
        (_, true) => RegisterWidth::General,
        (_, false) => RegisterWidth::Unknown,
    };
    Both { rust, c }
}
