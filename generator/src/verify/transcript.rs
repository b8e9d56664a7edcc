//! Reads what a program prints. `templates/verify/run.c` writes it.

use std::collections::BTreeMap;

use super::c::{HIDDEN_AND_UNBUILT, UNBUILT};
use super::check::one_line;
use super::report::{Detail, DetailKind, Failure, Outcome};

/// A simulator may put its own words before it.
const PREFIX: &str = "verify: ";

/// What a line was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    /// Somebody else's.
    Noise,
    /// A sign of life.
    Progress,
    /// A check has trapped. The program may stop, as planned.
    Trap,
    /// The machine has started the program anew.
    Reset,
    /// The last of the program.
    End,
    /// One that cannot come now: some were lost, or another program runs.
    Confusion,
}

/// The outcomes of one program's checks, over all its runs.
pub struct Transcript {
    outcomes: Vec<Outcome>,
    total: usize,
    /// The error of each check that is omitted.
    unbuilt: BTreeMap<usize, String>,
    /// The first line that this run must print.
    greeting: String,
    has_started: bool,
    /// The index of this run's first check.
    first: usize,
    /// Those of the check that is running.
    details: Option<Vec<Detail>>,
}

impl Transcript {
    pub fn new(total: usize, unbuilt: BTreeMap<usize, String>) -> Self {
        Self {
            outcomes: Vec::new(),
            total,
            unbuilt,
            greeting: String::new(),
            has_started: false,
            first: 0,
            details: None,
        }
    }

    /// Expects a run that starts at the first check without an outcome.
    pub fn begin_run(&mut self, fingerprint: &str) {
        self.first = self.done();
        self.greeting = format!("start {fingerprint} at check {}", self.first);
        self.has_started = false;
    }

    pub fn has_started(&self) -> bool {
        self.has_started
    }

    pub fn is_in_check(&self) -> bool {
        self.details.is_some()
    }

    /// How many checks have an outcome.
    pub fn done(&self) -> usize {
        self.outcomes.len()
    }

    /// Whether a check has passed in this run.
    pub fn has_passed(&self) -> bool {
        (self.outcomes.iter().skip(self.first)).any(|it| matches!(it, Outcome::Passed { .. }))
    }

    pub fn into_outcomes(self) -> Vec<Outcome> {
        self.outcomes
    }

    /// Fails the check that is running.
    pub fn fail(&mut self, failure: Failure) {
        let details = self.details.take().unwrap_or_default();
        self.outcomes.push(Outcome::Failed { failure, details });
    }

    pub fn hear(&mut self, line: &str) -> Heard {
        let Some((_, line)) = line.split_once(PREFIX) else {
            return Heard::Noise;
        };
        let line = one_line(line);
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        if word == "start" {
            return self.hear_start(&line);
        }
        if !self.has_started() {
            return Heard::Noise;
        }
        let is_next = |number: &str| number.parse() == Ok(self.done()) && self.done() < self.total;
        let heard = match word {
            "check" if !self.is_in_check() && rest.split(':').next().is_some_and(is_next) => {
                self.details = Some(Vec::new());
                Some(Heard::Progress)
            }
            "end:" if !self.is_in_check() && self.done() == self.total => Some(Heard::End),
            "check" | "end:" => None,
            _ if self.is_in_check() => self.hear_in_check(word, rest),
            _ => Some(Heard::Noise),
        };
        heard.unwrap_or(Heard::Confusion)
    }

    fn hear_start(&mut self, line: &str) -> Heard {
        if line != self.greeting {
            Heard::Confusion
        } else if !std::mem::replace(&mut self.has_started, true) {
            Heard::Progress
        } else if self.is_in_check() {
            self.fail(Failure::Trapped("the machine restarted".to_owned()));
            Heard::Reset
        } else if self.done() > self.first {
            Heard::Reset
        } else {
            Heard::Confusion
        }
    }

    fn hear_in_check(&mut self, word: &str, rest: &str) -> Option<Heard> {
        match word {
            "busy" => {}
            "DIFFERS" => self.fail(Failure::Differs),
            "TRAPPED:" => {
                self.fail(Failure::Trapped(rest.to_owned()));
                return Some(Heard::Trap);
            }
            "passed:" => {
                let (inputs, skipped) = rest.strip_suffix(" skipped")?.split_once(" inputs, ")?;
                let (inputs, skipped) = (inputs.parse().ok()?, skipped.parse().ok()?);
                self.finish(Outcome::Passed { inputs, skipped });
            }
            "not" => {
                let reason = rest.strip_prefix("checked: ")?;
                match (reason, self.unbuilt.get(&self.done())) {
                    (UNBUILT, Some(error)) => self.fail(Failure::Unbuilt(error.clone())),
                    (HIDDEN_AND_UNBUILT, Some(error)) => {
                        self.finish(Outcome::NotChecked(format!("{reason}: {error}")))
                    }
                    _ => self.finish(Outcome::NotChecked(reason.to_owned())),
                }
            }
            _ => {
                let Some(kind) = DetailKind::ALL.into_iter().find(|it| it.word() == word) else {
                    return Some(Heard::Noise);
                };
                let (name, value) = rest.split_once(" = ")?;
                let (name, value) = (name.to_owned(), value.to_owned());
                self.details.as_mut()?.push(Detail { kind, name, value });
            }
        }
        Some(Heard::Progress)
    }

    fn finish(&mut self, outcome: Outcome) {
        self.details = None;
        self.outcomes.push(outcome);
    }
}
