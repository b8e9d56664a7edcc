//! Showing long jobs as they run.

use std::io::{self, BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result};
use intrinsics_harness::{Cmd, workspace};

/// Numbers the steps of a job on standard error, with the time since the first.
pub struct Progress {
    start: Instant,
}

impl Progress {
    pub fn start() -> Self {
        Self {
            start: Instant::now(),
        }
    }

    pub fn begin(&self, index: usize, steps: usize, title: &str) {
        let line = format!("[{}/{steps} {}] {title}\n", index + 1, self.elapsed());
        // In one piece, since another step may be writing.
        eprint!("{line}");
    }

    pub fn elapsed(&self) -> String {
        let seconds = self.start.elapsed().as_secs();
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

/// Runs `command` in the checkout, showing its output and handing each line to `watch`.
///
/// Returns whether it succeeded.
pub fn stream(command: Cmd, mut watch: impl FnMut(&str)) -> Result<bool> {
    let mut child = command
        .to_command()
        .current_dir(workspace())
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start `{command}`"))?;
    let output = child.stdout.take().context("the output is not piped")?;
    for line in BufReader::new(output).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        writeln!(io::stdout(), "{line}")?;
        watch(&line);
    }
    Ok(child.wait()?.success())
}
