//! Counting checks and tests.

use std::fmt;

use anyhow::Result;

#[derive(Default)]
pub struct Tally {
    passed: usize,
    failed: usize,
    skipped: usize,
    /// A line for each thing that did not pass.
    notes: Vec<String>,
    /// Test programs that have begun and have given no result yet.
    unfinished: usize,
    failed_tests: usize,
}

impl Tally {
    /// Counts a step as one test.
    pub fn check(&mut self, title: &str, result: Result<()>) {
        match result {
            Ok(()) => self.passed += 1,
            Err(error) => {
                eprintln!("error: {error:#}");
                self.fail(title);
            }
        }
    }

    /// Takes a line of `cargo test`'s output.
    pub fn read(&mut self, line: &str) {
        if let Some(counts) = line.strip_prefix("test result: ") {
            let count = |label| {
                let before = counts.split(label).next().unwrap_or_default();
                let number = before.rsplit(' ').next().unwrap_or_default();
                number.parse().unwrap_or(0)
            };
            self.passed += count(" passed;");
            self.failed += count(" failed;");
            self.failed_tests += count(" failed;");
            self.skipped += count(" ignored;");
            self.unfinished = self.unfinished.saturating_sub(1);
        } else if let Some(test) = line.strip_prefix("test ")
            && let Some((name, verdict)) = test.rsplit_once(" ... ")
        {
            if verdict == "FAILED" {
                self.notes.push(format!("FAILED  {}", name.trim()));
            } else if verdict.starts_with("ignored") {
                self.notes.push(format!("skipped {}", name.trim()));
            }
        } else if let ["running", _, "test" | "tests"] = line.split(' ').collect::<Vec<_>>()[..] {
            self.unfinished += 1;
        }
    }

    /// Accounts for what no result line tells: a crash, an early exit or a failed build.
    pub fn end_tests(&mut self, title: &str, cargo_succeeded: bool) {
        if self.unfinished > 0 {
            self.fail(&format!("{title}: a program ended without a result"));
        } else if !cargo_succeeded && self.failed_tests == 0 {
            self.fail(title);
        }
    }

    /// The sum of two finished tallies.
    pub fn and(mut self, other: Self) -> Self {
        self.passed += other.passed;
        self.failed += other.failed;
        self.skipped += other.skipped;
        self.notes.extend(other.notes);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.passed + self.failed + self.skipped == 0
    }

    pub fn all_passed(&self) -> bool {
        self.failed == 0
    }

    fn fail(&mut self, what: &str) {
        self.failed += 1;
        self.notes.push(format!("FAILED  {what}"));
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for note in &self.notes {
            writeln!(f, "{note}")?;
        }
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 {
            write!(f, ", {} skipped", self.skipped)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(output: &str, cargo_succeeded: bool) -> Tally {
        let mut tally = Tally::default();
        output.lines().for_each(|line| tally.read(line));
        tally.end_tests("cargo test", cargo_succeeded);
        tally
    }

    fn summary(output: &str, cargo_succeeded: bool) -> String {
        tally(output, cargo_succeeded).to_string()
    }

    const GOOD: &str = "running 12 tests\n\
        test result: ok. 12 passed; 0 failed; 0 ignored; 0 measured; 3 filtered out\n";

    #[test]
    fn results_add_up_and_the_rest_is_named() {
        let bad = "running 3 tests\ntest a   ... FAILED\ntest b ... ignored, slow\ntest c ... ok\n\
            test result: FAILED. 1 passed; 1 failed; 1 ignored; 0 measured; 0 filtered out\n";
        assert_eq!(summary(GOOD, true), "12 passed, 0 failed");
        let both = "FAILED  a\nskipped b\n13 passed, 1 failed, 1 skipped";
        assert_eq!(summary(&format!("{bad}{GOOD}"), false), both);
        assert_eq!(tally(GOOD, true).and(tally(bad, false)).to_string(), both);
    }

    #[test]
    fn a_failed_build_is_a_failure() {
        assert_eq!(summary("", false), "FAILED  cargo test\n0 passed, 1 failed");
    }

    #[test]
    fn a_program_that_exits_early_is_a_failure_whatever_its_status() {
        let summary = summary(&format!("running 1 test\n{GOOD}"), true);
        assert!(summary.ends_with("12 passed, 1 failed"), "{summary}");
    }
}
