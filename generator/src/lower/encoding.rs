//! Encodings: every bit of the instruction is set once, and no bit of an operand is lost.

use intrinsics_tablegen::Record;

use super::syntax::Place;
use super::{Context, Result, all, has_operand_rule};
use crate::model::{Encoding, Field, SlotId, low_bits};

/// What the fields of an encoding can name.
pub(super) trait Operands<'r> {
    fn resolve(&mut self, place: Place<'r, '_>, name: &str) -> Result<SlotId>;
    /// Its name, and the bits that tell its values apart, unless those are unknown.
    fn significant_bits(&self, id: SlotId) -> (&str, Option<u64>);
    /// The bits that are set in all its values, where the instruction's meaning depends on them.
    fn constant_ones(&self, _: SlotId) -> u64 {
        0
    }
}

impl<'r> Context<'r> {
    pub(super) fn encoding(
        &self,
        record: Record<'r>,
        operands: &mut impl Operands<'r>,
    ) -> Result<Encoding> {
        let encoding = match has_operand_rule(record, "Diagram") {
            true => self.diagram(record, operands)?,
            false => self.listed_parts(record, operands)?,
        };
        let mut slots = Vec::from_iter(encoding.fields.iter().map(|field| field.slot.0));
        slots.sort_unstable();
        slots.dedup();
        all(slots
            .into_iter()
            .map(|it| self.check_whole(operands, record, &encoding, SlotId(it))))?;
        Ok(encoding)
    }

    fn listed_parts(
        &self,
        record: Record<'r>,
        operands: &mut impl Operands<'r>,
    ) -> Result<Encoding> {
        let width: i64 = self.get(record, "width")?;
        let Ok(width @ 1..=64) = u32::try_from(width) else {
            return Err(self.fail(
                record,
                "width",
                format!("an encoding has 1 to 64 bits, not {width}"),
            ));
        };
        let mut encoding = Encoding {
            directive: self.get(record, "directive")?,
            width,
            fixed: 0,
            fields: Vec::new(),
        };
        let mut filled: Vec<(u64, Record)> = Vec::new();
        let parts = self.each(record, "parts", |part| {
            let (low, part_width) = self.extent(part, width)?;
            let bits = low_bits(part_width) << low;
            let earlier = filled.iter().find(|(taken, _)| taken & bits != 0).copied();
            filled.push((bits, part));
            if let Some((taken, other)) = earlier {
                let message = format!(
                    "overlapping encoding: two parts set {}",
                    describe_bits(taken & bits)
                );
                return Err(self.fail_with(record, "parts", message, |it| {
                    it.label(other.span(), "one")
                        .label(part.span(), "the other")
                }));
            }
            self.add_part(operands, &mut encoding, part, low, part_width)
        });
        let unfilled = filled
            .iter()
            .fold(low_bits(width), |unfilled, (bits, _)| unfilled & !bits);
        if unfilled != 0 {
            return Err(self.fail(
                record,
                "parts",
                format!(
                    "unfilled encoding: nothing sets {}",
                    describe_bits(unfilled)
                ),
            ));
        }
        parts.map(|_| encoding)
    }

    /// A part's lowest bit and its width.
    fn extent(&self, part: Record<'r>, width: u32) -> Result<(u32, u32)> {
        let (high, low): (i64, i64) = (self.get(part, "high")?, self.get(part, "low")?);
        if low > high {
            return Err(self.fail(
                part,
                "high",
                format!("the higher bit comes first: write {low}, {high}"),
            ));
        }
        if low < 0 || high >= width.into() {
            return Err(self.fail(
                part,
                "high",
                format!("bits {high}-{low} lie outside an encoding of {width} bits"),
            ));
        }
        Ok((low as u32, (high - low + 1) as u32))
    }

    fn add_part(
        &self,
        operands: &mut impl Operands<'r>,
        encoding: &mut Encoding,
        part: Record<'r>,
        low: u32,
        width: u32,
    ) -> Result<()> {
        if part.is_a("Fixed") {
            let value: i64 = self.get(part, "value")?;
            if value as u64 & !low_bits(width) != 0 {
                return Err(self.fail(
                    part,
                    "value",
                    format!(
                        "{value} does not fit {}",
                        describe_bits(low_bits(width) << low)
                    ),
                ));
            }
            encoding.fixed |= (value as u64) << low;
            return Ok(());
        }
        let from: i64 = self.get(part, "from")?;
        let Ok(from @ 0..32) = u32::try_from(from) else {
            return Err(self.fail(
                part,
                "from",
                format!("a field starts at bit 0 to 31 of its operand, not {from}"),
            ));
        };
        let name: &str = self.get(part, "operand")?;
        let slot = operands.resolve((part, "operand"), name.trim_start_matches('$'))?;
        encoding.fields.push(Field {
            slot,
            low,
            width,
            from,
        });
        Ok(())
    }

    /// Checks that the fields of `slot` tell all its values apart.
    fn check_whole(
        &self,
        operands: &impl Operands<'r>,
        record: Record<'r>,
        encoding: &Encoding,
        id: SlotId,
    ) -> Result<()> {
        let (name, needed) = operands.significant_bits(id);
        let Some(needed) = needed else {
            return Err(self.fail(
                record,
                "parts",
                format!("`{name}` cannot be encoded: its register class lists no `names`"),
            ));
        };
        let held = encoding.held_bits(id);
        let missing = |bits| {
            format!(
                "the encoding has no field for {} of `{name}`",
                describe_bits(bits)
            )
        };
        if needed & !held != 0 {
            return Err(self.fail(record, "parts", missing(needed & !held)));
        }
        let ones = operands.constant_ones(id) & !held;
        let unheld = (0..u64::BITS).filter(|bit| ones >> bit & 1 == 1);
        let dropped = unheld.fold(0, |bits, bit| {
            bits | u64::from(!is_fixed(encoding, id, bit)) << bit
        });
        if dropped == 0 {
            return Ok(());
        }
        let message = missing(dropped) + ", which every value has set";
        let help = "widen the field; if the instruction implies those bits, leave them out with a `Constant` slot";
        // An instruction that takes only odd numbers need not hold their lowest bit.
        if dropped < held {
            self.warn(record, "parts", message, help);
            return Ok(());
        }
        Err(self.fail_with(record, "parts", message, |it| it.help(help)))
    }
}

/// Whether the encoding has a fixed 1 where the slot's `bit` would be, if one of its fields went on.
fn is_fixed(encoding: &Encoding, id: SlotId, bit: u32) -> bool {
    let fields = encoding.fields.iter().filter(|field| field.slot == id);
    let nearest = fields.min_by_key(|it| bit.abs_diff(bit.clamp(it.from, it.from + it.width - 1)));
    let place = nearest.and_then(|field| (field.low + bit).checked_sub(field.from));
    place.is_some_and(|place| place < encoding.width && encoding.fixed >> place & 1 == 1)
}

/// "bit 3", "bits 15-12, 7".
fn describe_bits(mut bits: u64) -> String {
    let noun = if bits.count_ones() == 1 {
        "bit"
    } else {
        "bits"
    };
    let mut runs = Vec::new();
    while bits != 0 {
        let high = bits.ilog2();
        let low = high + 1 - (bits << (63 - high)).leading_ones();
        runs.push(if high == low {
            high.to_string()
        } else {
            format!("{high}-{low}")
        });
        bits &= (1 << low) - 1;
    }
    format!("{noun} {}", runs.join(", "))
}
