//! Ranges, enumerations and flags.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::{Context, Result};
use crate::model::{Choice, Immediate, Numbers, Range, Values};

impl<'r> Context<'r> {
    pub(super) fn immediate(&self, record: Record<'r>) -> Result<Arc<Immediate>> {
        self.immediates.get(record, || {
            let values = if record.is_a("Range") {
                Values::Range(self.range(record)?)
            } else if record.is_a("Enumeration") {
                self.enumeration(record)?
            } else if record.is_a("OneOf") && record.is_a("OfBuiltInImmediates") {
                self.one_of(record)?
            } else if record.is_a("Flag") {
                Values::Flag {
                    on: self.get(record, "on")?,
                    off: self.get(record, "off")?,
                }
            } else {
                return Err(self.fail(
                    record,
                    "",
                    "an immediate is a `Range`, an `Enumeration` or a `Flag`".to_owned(),
                ));
            };
            Ok(Immediate {
                id: record.name().to_owned(),
                values,
            })
        })
    }

    fn range(&self, record: Record<'r>) -> Result<Range> {
        let [min, max, step] = ["min", "max", "step"].map(|field| self.get::<i64>(record, field));
        let (min, max, step, signed) = (min?, max?, step?, self.get(record, "signed")?);
        let (ty, lowest, highest) = if signed {
            ("i32", i32::MIN.into(), i32::MAX.into())
        } else {
            ("u32", 0, u32::MAX.into())
        };
        let message = if min > max {
            format!("empty range: {min} is above {max}")
        } else if min < lowest || max > highest {
            format!("the range {min} to {max} does not fit `{ty}`")
        } else if !(1..=u32::MAX.into()).contains(&step) {
            format!("a range's step is 1 to {}, not {step}", u32::MAX)
        } else if (max - min) % step != 0 {
            format!("steps of {step} from {min} never reach {max}")
        } else {
            return Ok(Range {
                min,
                max,
                step: if min == max { 1 } else { step },
                signed,
            });
        };
        Err(self.fail(record, "max", message))
    }

    fn enumeration(&self, record: Record<'r>) -> Result<Values> {
        let name = self.item_name(record, "name");
        let mut choices = self.each(record, "choices", |choice| self.choice(choice))?;
        let name = name?;
        if choices.is_empty() {
            return Err(self.fail(
                record,
                "choices",
                format!("the enumeration `{name}` has no choice"),
            ));
        }
        self.check_bound_name(record, &name)?;
        let texts: Vec<String> = self.get(record, "texts")?;
        if !texts.is_empty() && texts.len() != choices.len() {
            return Err(self.fail(
                record,
                "texts",
                format!(
                    "{} choices need as many texts, not {}",
                    choices.len(),
                    texts.len()
                ),
            ));
        }
        for (choice, text) in choices.iter_mut().zip(texts) {
            Arc::make_mut(choice).text = text;
        }
        Ok(Values::Enumeration {
            name,
            choices,
            numbers: None,
        })
    }

    fn one_of(&self, record: Record<'r>) -> Result<Values> {
        let name = self.item_name(record, "name")?;
        self.check_bound_name(record, &name)?;
        let mut values: Vec<i64> = self.get(record, "values")?;
        values.sort_unstable();
        values.dedup();
        let signed = self.get(record, "signed")?;
        let fits = |value| {
            if signed {
                i32::try_from(value).is_ok()
            } else {
                u32::try_from(value).is_ok()
            }
        };
        let message = match values.iter().find(|&&value| !fits(value)) {
            Some(value) => format!(
                "{value} does not fit `{}`",
                if signed { "i32" } else { "u32" }
            ),
            None if values.is_empty() => format!("`{name}` has no value"),
            None => {
                let words = self.get(record, "words")?;
                return Ok(Values::Enumeration {
                    name,
                    choices: Vec::new(),
                    numbers: Some(Numbers {
                        values,
                        signed,
                        words,
                    }),
                });
            }
        };
        Err(self.fail(record, "values", message))
    }

    fn check_bound_name(&self, record: Record<'r>, name: &str) -> Result<()> {
        if is_reserved_bound(name) {
            let message = format!("the `imm` module keeps the name `{name}` for ranges");
            return Err(self.fail(record, "name", message));
        }
        Ok(())
    }

    /// The immediates whose bounds are there for other crates.
    pub(super) fn shared_bounds(&self) -> Result<Vec<Arc<Immediate>>> {
        let lists = self.records.derived_from("SharedBounds");
        let lists = (lists.filter(|it| it.is_a("OfBuiltInImmediates")))
            .map(|list| self.each(list, "immediates", |it| self.immediate(it)));
        Ok(super::all(lists)?.concat())
    }

    pub(super) fn choice(&self, record: Record<'r>) -> Result<Arc<Choice>> {
        self.choices.get(record, || {
            let value: i64 = self.get(record, "value")?;
            let too_large = |_| self.fail(record, "value", format!("{value} does not fit `i32`"));
            Ok(Choice {
                name: self.item_name(record, "name")?,
                value: value.try_into().map_err(too_large)?,
                summary: self.get(record, "summary")?,
                text: self.get(record, "text")?,
            })
        })
    }
}

fn is_reserved_bound(name: &str) -> bool {
    let name = name.strip_prefix("Signed").unwrap_or(name);
    let numbered = |stem| {
        name.strip_prefix(stem)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    name == "Imm" || ["Bits", "Range", "RangeMinus"].into_iter().any(numbered)
}
