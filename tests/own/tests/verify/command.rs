//! Runs the command, and reads its report.

use std::path::PathBuf;
use std::time::Duration;

use intrinsics_harness::{Cmd, Context, Result, ensure, generator, workspace};
use serde_json::Value;

pub fn program(name: &str) -> PathBuf {
    workspace()
        .join("tests/own/tests/verify/programs")
        .join(name)
}

pub fn verify(definitions: &str) -> Result<Cmd> {
    let command = generator()?.arg("verify").arg(program(definitions));
    Ok(command.timeout(Duration::from_secs(300)))
}

/// With `--cc` and `--run`.
pub fn verify_with(definitions: &str, cc: &Cmd, run: impl ToString) -> Result<Cmd> {
    Ok(verify(definitions)?.args(["--cc", &cc.to_string(), "--run", &run.to_string()]))
}

/// All that a command prints, which must end with `status`.
#[track_caller]
pub fn printed(command: &Cmd, status: i32) -> Result<String> {
    let output = command.output()?;
    ensure!(
        output.status.code() == Some(status),
        "`{command}` ended with {}\n{output}",
        output.status
    );
    Ok(output.text() + &output.stderr)
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

pub struct Report(pub Value);

impl Report {
    pub fn of(command: Cmd, status: i32) -> Result<Self> {
        let output = command.arg("--json").output()?;
        ensure!(
            output.status.code() == Some(status),
            "it ended with {}\n{output}",
            output.status
        );
        Ok(Self(
            serde_json::from_slice(&output.stdout).with_context(|| output.to_string())?,
        ))
    }

    pub fn checks(&self) -> impl Iterator<Item = &Value> {
        self.0["checks"].as_array().into_iter().flatten()
    }

    /// The first check of an intrinsic.
    #[track_caller]
    pub fn check(&self, intrinsic: &str) -> &Value {
        let check = self.checks().find(|it| it["intrinsic"] == intrinsic);
        check.unwrap_or_else(|| panic!("no `{intrinsic}` in {:#}", self.0))
    }

    /// The intrinsic of each check that has `status`, sorted.
    pub fn with_status(&self, status: &str) -> Vec<&str> {
        let checks = self.checks().filter(|it| it["status"] == status);
        let mut names = Vec::from_iter(checks.filter_map(|it| it["intrinsic"].as_str()));
        names.sort_unstable();
        names
    }

    #[track_caller]
    pub fn assert_reason(&self, intrinsic: &str, part: &str) {
        assert_has(&self.check(intrinsic)["reason"].to_string(), part);
    }
}

/// A value that the report gives in hexadecimal.
#[track_caller]
pub fn number(value: &Value) -> u128 {
    let digits = value.as_str().and_then(|it| it.strip_prefix("0x"));
    let number = digits.and_then(|it| u128::from_str_radix(it, 16).ok());
    number.unwrap_or_else(|| panic!("{value} is no number"))
}
