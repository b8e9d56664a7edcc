//! What the checks found, as text and as JSON.

use std::fmt::{self, Write};

use serde_json::{Map, Value, json};

use super::Check;
use crate::model::Layout;

pub enum Outcome {
    Passed {
        inputs: u32,
        skipped: u32,
    },
    Failed {
        failure: Failure,
        details: Vec<Detail>,
    },
    NotChecked(String),
}

pub enum Failure {
    Differs,
    /// The program caught this.
    Trapped(String),
    /// The program ended, in this way.
    Crashed(String),
    /// For so many seconds.
    Hung(f64),
    /// With this error.
    Unbuilt(String),
}

impl Failure {
    fn kind(&self) -> &'static str {
        match self {
            Self::Differs => "difference",
            Self::Trapped(_) | Self::Crashed(_) => "crash",
            Self::Hung(_) => "hang",
            Self::Unbuilt(_) => "build",
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs => f.write_str("the instruction differs from its semantics"),
            Self::Trapped(what) => f.write_str(what),
            Self::Crashed(how) => write!(f, "the program ended with {how}"),
            Self::Hung(seconds) => write!(
                f,
                "it hangs: no sign of life within the timeout of {seconds} s"
            ),
            Self::Unbuilt(error) => write!(f, "it does not build: {error}"),
        }
    }
}

/// A value of the input that failed, or one that came of it.
pub struct Detail {
    pub(super) kind: DetailKind,
    pub(super) name: String,
    pub(super) value: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DetailKind {
    Operand,
    Immediate,
    Memory,
    Instruction,
    Semantics,
}

impl DetailKind {
    pub const ALL: [Self; 5] = [
        Self::Operand,
        Self::Immediate,
        Self::Memory,
        Self::Instruction,
        Self::Semantics,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Operand => "operand",
            Self::Immediate => "immediate",
            Self::Memory => "memory",
            Self::Instruction => "instruction",
            Self::Semantics => "semantics",
        }
    }

    fn key(self) -> &'static str {
        match self {
            Self::Operand => "operands",
            Self::Immediate => "immediates",
            _ => self.word(),
        }
    }
}

impl Detail {
    /// A scalar, as a person would write it.
    fn meaning(&self, check: &Check) -> Option<String> {
        let (_, layout) = check.layouts.iter().find(|(name, _)| *name == self.name)?;
        let digits = self.value.strip_prefix("0x")?;
        let bits = u128::from_str_radix(digits, 16).ok()?;
        let unused = 128usize.checked_sub(4 * digits.len())?;
        let integer = |signed| match signed {
            true => ((bits << unused).cast_signed() >> unused).to_string(),
            false => bits.to_string(),
        };
        match *layout {
            Layout::Bool if bits < 2 => Some((bits == 1).to_string()),
            Layout::Integer(ty) => Some(integer(ty.signed)),
            Layout::Word { signed } => Some(integer(signed)),
            Layout::Float(format) if format.bits() == 32 => {
                Some(format!("{:?}", f32::from_bits(bits as u32)))
            }
            Layout::Float(format) if format.bits() == 64 => {
                Some(format!("{:?}", f64::from_bits(bits as u64)))
            }
            _ => None,
        }
    }
}

/// It displays as the text that the command prints.
pub struct Report {
    seed: u64,
    entries: Vec<(Check, Outcome)>,
}

impl Report {
    pub fn new(seed: u64, mut entries: Vec<(Check, Outcome)>) -> Self {
        entries.sort_by_key(|(check, _)| {
            (
                check.site,
                check
                    .subject
                    .as_ref()
                    .map(|it| (check.is_rust(), it.lowering)),
            )
        });
        Self { seed, entries }
    }

    fn count(&self, holds: fn(&Outcome) -> bool) -> usize {
        self.entries
            .iter()
            .filter(|(_, outcome)| holds(outcome))
            .count()
    }

    pub fn passed(&self) -> usize {
        self.count(|it| matches!(it, Outcome::Passed { .. }))
    }

    pub fn failed(&self) -> usize {
        self.count(|it| matches!(it, Outcome::Failed { .. }))
    }

    fn not_checked(&self) -> usize {
        self.count(|it| matches!(it, Outcome::NotChecked(_)))
    }

    pub fn to_json(&self) -> String {
        let checks = self.entries.iter().map(|(check, outcome)| {
            let subject = check.subject.as_ref();
            let mut entry = json!({
                "intrinsic": check.path,
                "language": subject.map(|it| it.language.name()),
                "backend": subject.map(|it| &it.backend),
            });
            match outcome {
                Outcome::Passed { inputs, skipped } => {
                    entry["status"] = "passed".into();
                    entry["inputs"] = json!(inputs);
                    entry["skipped"] = json!(skipped);
                }
                Outcome::NotChecked(reason) => {
                    entry["status"] = "not checked".into();
                    entry["reason"] = json!(reason);
                }
                Outcome::Failed { failure, details } => {
                    entry["status"] = "failed".into();
                    entry["failure"] = failure.kind().into();
                    entry["reason"] = failure.to_string().into();
                    for kind in DetailKind::ALL {
                        let own = details.iter().filter(|it| it.kind == kind);
                        // An immediate is a number. Other values may be too wide for one.
                        let value = |it: &Detail| {
                            it.value.parse::<i64>().map_or(json!(it.value), Value::from)
                        };
                        entry[kind.key()] =
                            Map::from_iter(own.map(|it| (it.name.clone(), value(it)))).into();
                    }
                }
            }
            entry
        });
        let report = json!({
            "format": 1,
            "seed": self.seed,
            "passed": self.passed(),
            "failed": self.failed(),
            "not_checked": self.not_checked(),
            "checks": Vec::from_iter(checks),
        });
        format!("{report:#}\n")
    }
}

/// What passed comes first and what failed last, where the reader looks.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut not_checked, mut failed) = (String::new(), String::new());
        for (check, outcome) in &self.entries {
            let title = check.title();
            match outcome {
                Outcome::Passed { inputs, skipped: 0 } => {
                    writeln!(f, "passed       {title}: {inputs} inputs")?
                }
                Outcome::Passed { inputs, skipped } => writeln!(
                    f,
                    "passed       {title}: {inputs} inputs, and {skipped} skipped"
                )?,
                Outcome::NotChecked(reason) => {
                    writeln!(not_checked, "not checked  {title}: {reason}")?
                }
                Outcome::Failed { failure, details } => {
                    writeln!(failed, "FAILED       {title}: {failure}")?;
                    for detail in details {
                        let meaning = detail
                            .meaning(check)
                            .map(|it| format!(" ({it})"))
                            .unwrap_or_default();
                        writeln!(
                            failed,
                            "  {:11}  {} = {}{meaning}",
                            detail.kind.word(),
                            detail.name,
                            detail.value
                        )?;
                    }
                }
            }
        }
        let (passed, seed) = (self.passed(), self.seed);
        writeln!(
            f,
            "{not_checked}{failed}{passed} passed, {} failed, {} not checked (seed {seed})",
            self.failed(),
            self.not_checked()
        )
    }
}
