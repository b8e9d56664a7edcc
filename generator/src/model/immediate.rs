//! Immediates: their legal values, and the Rust type and check that follow from those.

use std::sync::Arc;

use crate::text::alternatives;

/// A bound has one impl for each value, and more than these compile too slowly.
pub const MOST_BOUND_VALUES: i64 = 1 << 13;

#[derive(Debug)]
pub struct Immediate {
    /// The name of its record.
    pub id: String,
    pub values: Values,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Values {
    Range(Range),
    Enumeration {
        name: String,
        choices: Vec<Arc<Choice>>,
        /// In place of the choices, where the values have no names.
        numbers: Option<Numbers>,
    },
    Flag {
        on: String,
        off: String,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Numbers {
    /// Ascending, and not empty.
    pub values: Vec<i64>,
    pub signed: bool,
    pub words: String,
}

/// Not empty, within 32 bits, and `max` is one of its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub min: i64,
    pub max: i64,
    pub step: i64,
    pub signed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub name: String,
    pub value: i32,
    pub summary: String,
    pub text: String,
}

/// How Rust refuses an illegal value.
#[derive(Debug, PartialEq, Eq)]
pub enum Check {
    /// Every value of the type is legal.
    Type,
    /// The trait of this name in the `imm` module.
    Bound(String),
    Assertion,
}

impl Range {
    pub fn count(&self) -> i64 {
        (self.max - self.min) / self.step + 1
    }

    /// The width of the field that it fills, if it fills one.
    pub fn field_width(&self) -> Option<u32> {
        let count = self.count();
        let lowest = if self.signed {
            -(count / 2) * self.step
        } else {
            0
        };
        (count > 1 && count.count_ones() == 1 && self.min == lowest).then(|| count.ilog2())
    }

    pub fn fills(&self, width: u32) -> bool {
        self.step == 1 && self.field_width() == Some(width)
    }

    pub fn bound_name(&self) -> String {
        let number = |value: i64| value.to_string().replace('-', "Minus");
        let sign = if self.signed { "Signed" } else { "" };
        let step = if self.step == 1 {
            String::new()
        } else {
            format!("Step{}", self.step)
        };
        match self.field_width() {
            Some(width) => format!("{sign}Bits{width}{step}"),
            None => format!(
                "{sign}Range{}To{}{step}",
                number(self.min),
                number(self.max)
            ),
        }
    }
}

impl Values {
    pub fn rust_type(&self) -> &'static str {
        match self {
            Self::Range(range) => match (range.signed, range.fills(16)) {
                (false, false) => "u32",
                (false, true) => "u16",
                (true, false) => "i32",
                (true, true) => "i16",
            },
            Self::Enumeration { .. } if self.is_signed() => "i32",
            Self::Enumeration { .. } => "u32",
            Self::Flag { .. } => "bool",
        }
    }

    pub fn c_type(&self) -> &'static str {
        match self {
            Self::Flag { .. } => "bool",
            _ if self.ends().1 > i32::MAX.into() => "uint32_t",
            _ => "int32_t",
        }
    }

    pub fn is_signed(&self) -> bool {
        match self {
            Self::Range(range) => range.signed,
            Self::Enumeration { numbers, .. } => numbers.as_ref().is_none_or(|it| it.signed),
            Self::Flag { .. } => false,
        }
    }

    pub fn check(&self) -> Check {
        match self {
            Self::Range(range) if range.fills(16) || range.fills(32) => Check::Type,
            Self::Range(range) if range.count() > MOST_BOUND_VALUES => Check::Assertion,
            Self::Range(range) => Check::Bound(range.bound_name()),
            Self::Enumeration { name, .. } => Check::Bound(name.clone()),
            Self::Flag { .. } => Check::Type,
        }
    }

    pub fn count(&self) -> i64 {
        match self {
            Self::Range(range) => range.count(),
            _ => self.iter().count() as i64,
        }
    }

    /// Every legal value once, ascending.
    pub fn iter(&self) -> Box<dyn Iterator<Item = i64>> {
        match self {
            &Self::Range(range) => {
                Box::new((0..range.count()).map(move |index| range.min + index * range.step))
            }
            Self::Enumeration {
                numbers: Some(numbers),
                ..
            } => Box::new(numbers.values.clone().into_iter()),
            Self::Enumeration { choices, .. } => {
                let values = choices.iter().map(|choice| i64::from(choice.value));
                Box::new(
                    values
                        .collect::<std::collections::BTreeSet<_>>()
                        .into_iter(),
                )
            }
            Self::Flag { .. } => Box::new(0..2),
        }
    }

    pub fn contains(&self, value: i64) -> bool {
        match self {
            Self::Range(range) => {
                (range.min..=range.max).contains(&value) && (value - range.min) % range.step == 0
            }
            Self::Enumeration { .. } => self.iter().any(|it| it == value),
            Self::Flag { .. } => matches!(value, 0 | 1),
        }
    }

    /// The lowest and the highest legal value.
    pub fn ends(&self) -> (i64, i64) {
        match self {
            Self::Range(range) => (range.min, range.max),
            _ => (
                self.iter().next().unwrap_or(0),
                self.iter().last().unwrap_or(0),
            ),
        }
    }

    /// The bits of the narrowest field that holds every legal value.
    fn field_bits(&self) -> u64 {
        let (min, max) = self.ends();
        let magnitude = (if min < 0 { max.max(!min) } else { max }) as u64;
        (1 << (u64::BITS - magnitude.leading_zeros() + u32::from(min < 0))) - 1
    }

    /// The bits that an encoding must hold to tell the legal values apart.
    pub fn significant_bits(&self) -> u64 {
        let min = self.ends().0;
        let varying = match self {
            Self::Range(range) if range.count() > MOST_BOUND_VALUES => {
                u64::MAX << range.step.trailing_zeros()
            }
            _ => self
                .iter()
                .fold(0, |bits, value| bits | (value ^ min) as u64),
        };
        varying & self.field_bits()
    }

    /// The bits that are set in every legal value.
    pub fn constant_ones(&self) -> u64 {
        self.ends().0 as u64 & self.field_bits() & !self.significant_bits()
    }

    /// The legal values in words, with `constant` spelling an enumeration's names.
    pub fn describe(&self, constant: impl Fn(&Choice) -> String) -> String {
        match self {
            &Self::Range(Range { min, max, step, .. }) => match step {
                _ if min == max => min.to_string(),
                1 => format!("{min} to {max}"),
                _ if min % step == 0 => format!("a multiple of {step} from {min} to {max}"),
                _ => format!("{min} to {max} in steps of {step}"),
            },
            Self::Enumeration {
                numbers: Some(numbers),
                ..
            } => numbers.words.clone(),
            Self::Enumeration { choices, .. } => alternatives(
                choices
                    .iter()
                    .map(|choice| format!("{} ({})", constant(choice), choice.value)),
            ),
            Self::Flag { .. } => "true or false".to_owned(),
        }
    }

    /// What `${operand:text}` or `${operand:hex}` becomes for `value`.
    pub fn spell(&self, value: i64) -> String {
        match self {
            Self::Range(_)
            | Self::Enumeration {
                numbers: Some(_), ..
            } if value < 0 => format!("-{:#04x}", -value),
            Self::Range(_)
            | Self::Enumeration {
                numbers: Some(_), ..
            } => format!("{value:#04x}"),
            Self::Enumeration { choices, .. } => {
                let choice = choices
                    .iter()
                    .find(|choice| i64::from(choice.value) == value);
                choice.map(|choice| choice.text.clone()).unwrap_or_default()
            }
            Self::Flag { on, off } => if value == 0 { off } else { on }.clone(),
        }
    }
}
