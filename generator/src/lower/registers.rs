//! Register classes and the numbers of their registers.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::{Context, Result};
use crate::model::{Both, Pinned, RegisterClass, Registers, split_name};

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
            Ok(RegisterClass {
                constraint: Both {
                    rust: self.word(record, "rust")?,
                    c: self.get(record, "c")?,
                },
                modifier: Both {
                    rust: self.word(record, "rust_modifier")?,
                    c: self.word(record, "c_modifier")?,
                },
                c_size: self.optional(record, "c_size")?.map(str::to_owned),
                names: self.each(record, "names", |names| self.registers(names))?,
                pinned,
            })
        })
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
