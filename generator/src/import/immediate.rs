//! The legal values of an immediate, from LLVM's record or from an overlay.

use intrinsics_tablegen::{Diagnostic, Record};

use super::declaration::{Bounds, Parameter};
use super::reason::Reason;
use super::types::Type;

pub(super) enum Values<'r> {
    Flag,
    Range {
        bounds: Bounds,
        step: i64,
    },
    Choices {
        name: &'r str,
        choices: Vec<Choice<'r>>,
    },
}

pub(super) struct Choice<'r> {
    pub name: &'r str,
    pub value: i64,
    pub summary: &'r str,
}

impl<'r> Values<'r> {
    /// What LLVM alone says of operand `index`, whose type is `ty` if that is known.
    pub fn declared(
        index: usize,
        parameter: &Parameter<'r>,
        ty: Option<Type<'r>>,
    ) -> Result<Self, Reason> {
        match (ty, parameter.range) {
            (Some(ty), _) if ty.integer_width().is_none() => Err(Reason::NotAnInteger(index)),
            (Some(Type::BOOL), None) => Ok(Self::Flag),
            (_, None) => Err(Reason::NoRange(index)),
            (_, Some(bounds)) if is_expressible(bounds) => Ok(Self::Range { bounds, step: 1 }),
            (_, Some(_)) => Err(Reason::UnusableRange(index)),
        }
    }

    /// What an overlay's `ImmValues` says of the operand that `subject` describes.
    pub fn supplied(
        record: Record<'r>,
        subject: &str,
        parameter: &Parameter<'r>,
        ty: Option<Type<'r>>,
    ) -> Result<Self, Diagnostic> {
        let fail = |message| Err(Diagnostic::new(record.span(), message));
        let values = Self::read(record)?;
        let bounds @ Bounds { min, max } = values.bounds();
        if min > max {
            return fail(format!("this gives {subject} no value"));
        }
        if !is_expressible(bounds) {
            return fail(format!("{min} to {max} fits neither `u32` nor `i32`"));
        }
        if let Self::Range { step, .. } = values
            && (step < 1 || (max - min) % step != 0)
        {
            return fail(format!("steps of {step} do not lead from {min} to {max}"));
        }
        if let Some(ty) = ty {
            let Some(width) = ty.integer_width() else {
                return fail(format!("{subject} is {ty}, and an immediate is an integer"));
            };
            if !fits(bounds, width) {
                return fail(format!(
                    "{min} to {max} does not fit {subject}, which is {ty}"
                ));
            }
        }
        if let Some(llvm) = parameter.range {
            let is_inside = if llvm.min <= llvm.max {
                llvm.min <= min && max <= llvm.max
            } else {
                llvm.min <= min || max <= llvm.max
            };
            if !is_inside {
                return fail(format!(
                    "LLVM limits {subject} to {} to {}, and this gives {min} to {max}",
                    llvm.min, llvm.max
                ));
            }
        }
        Ok(values)
    }

    fn read(record: Record<'r>) -> Result<Self, Diagnostic> {
        if !record.is_a("ImmChoices") {
            let bounds = Bounds {
                min: record.get("min")?,
                max: record.get("max")?,
            };
            return Ok(Self::Range {
                bounds,
                step: record.get("step")?,
            });
        }
        let choice = |record: Record<'r>| {
            Ok(Choice {
                name: record.get("name")?,
                value: record.get("value")?,
                summary: record.get("summary")?,
            })
        };
        let choices = record
            .get::<Vec<Record>>("choices")?
            .into_iter()
            .map(choice);
        Ok(Self::Choices {
            name: record.get("name")?,
            choices: choices.collect::<Result<_, Diagnostic>>()?,
        })
    }

    /// With no value, `min` is above `max`.
    fn bounds(&self) -> Bounds {
        match self {
            Self::Flag => Bounds { min: 0, max: 1 },
            Self::Range { bounds, .. } => *bounds,
            Self::Choices { choices, .. } => {
                let values = || choices.iter().map(|choice| choice.value);
                Bounds {
                    min: values().min().unwrap_or(1),
                    max: values().max().unwrap_or(0),
                }
            }
        }
    }
}

fn is_expressible(bounds: Bounds) -> bool {
    bounds.min <= bounds.max && fits(bounds, 32)
}

/// Whether so many bits hold the values, signed if any is negative.
fn fits(Bounds { min, max }: Bounds, width: u32) -> bool {
    let count = 1i128 << width.min(64);
    let lowest = if min < 0 { -count / 2 } else { 0 };
    [min, max]
        .iter()
        .all(|&end| (lowest..lowest + count).contains(&i128::from(end)))
}
