//! Encodings that are drawn as in a manual: `0000000 imm[5|3:0] a 010 result 0001011`.

use std::ops::Range;

use intrinsics_tablegen::{Diagnostic, Record};

use super::encoding::Operands;
use super::{Context, Reported, Result};
use crate::model::{Encoding, Field};
use crate::text::alternatives;

impl<'r> Context<'r> {
    pub(super) fn diagram(
        &self,
        record: Record<'r>,
        operands: &mut impl Operands<'r>,
    ) -> Result<Encoding> {
        let text: &str = self.get(record, "text")?;
        let bare = format!(
            "{}:0",
            self.get::<i64>(record, "field_width")?.saturating_sub(1)
        );
        let (mut width, mut fixed, mut fields) = (0u32, 0u64, Vec::new());
        for word in text.split_whitespace().rev() {
            if word.bytes().all(|it| b"01".contains(&it)) {
                for digit in word.bytes().rev() {
                    fixed |= u64::from(digit == b'1').unbounded_shl(width);
                    width += 1;
                }
                continue;
            }
            let (name, list) = match word.split_once('[') {
                Some((name, rest)) => (name, rest.strip_suffix(']').unwrap_or("")),
                None => (word, bare.as_str()),
            };
            let slices: Option<Vec<_>> = list.rsplit('|').map(slice).collect();
            let Some(slices) = slices.filter(|_| !name.starts_with(|c: char| c.is_ascii_digit()))
            else {
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                let message = format!(
                    "`{word}` is neither binary digits nor bits 31 to 0 of an operand, as in `imm[11:5]` or `imm[5|3:0]`"
                );
                return Err(self.fail_in_diagram(record, text, start..start + word.len(), message));
            };
            let slot = operands.resolve((record, "text"), name.trim_start_matches('$'))?;
            for (high, from) in slices {
                fields.push(Field {
                    slot,
                    low: width,
                    width: high - from + 1,
                    from,
                });
                width += high - from + 1;
            }
        }
        let widths: Vec<i64> = self.get(record, "widths")?;
        if !widths.contains(&width.into()) || !(1..=64).contains(&width) {
            let legal = alternatives(widths.iter().map(i64::to_string));
            let message = format!("this encoding has {width} bits, and must have {legal}");
            return Err(self.fail_in_diagram(record, text, 0..text.len(), message));
        }
        fields.reverse();
        let directive: &str = self.get(record, "directive")?;
        Ok(Encoding {
            directive: directive.replace("$bytes", &width.div_ceil(8).to_string()),
            width,
            fixed,
            fields,
        })
    }

    /// The record is usually made by a class, far from the text.
    fn fail_in_diagram(
        &self,
        record: Record<'r>,
        text: &str,
        part: Range<usize>,
        message: String,
    ) -> Reported {
        let near = self.intrinsic.get().unwrap_or(record).span();
        let problem = match self.records.find_text(text, part, near) {
            Some(span) => Diagnostic::new(span, &message),
            None => record.field_error("text", &message),
        };
        self.report(&self.problems, record, message, problem);
        Reported
    }
}

/// `11:5` or `3`.
fn slice(text: &str) -> Option<(u32, u32)> {
    let (high, low) = text.split_once(':').unwrap_or((text, text));
    let (high, low) = (high.parse().ok()?, low.parse().ok()?);
    (low <= high && high < 32).then_some((high, low))
}
