//! Runs a program, and starts it again after each check that ends it.

use std::collections::VecDeque;
use std::fs;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use intrinsics_gen::verify::{Check, Failure, Heard, Outcome, Transcript, resume_at};

use super::build::{Builder, Executable};
use super::process::{Event, Process, Words};
use super::progress::Progress;

/// A board never exits. So long a runner gets to, after the program's last line or a trap.
const GRACE: Duration = Duration::from_secs(2);
/// Of what else a runner prints, an error shows no more.
const MOST_LINES: usize = 10;

pub struct Runner {
    command: Words,
    timeout: Duration,
    /// Whether a program may be made to start at a later check by changing its file.
    can_patch: bool,
    complaint: Option<String>,
}

/// How a run ended.
enum Ending {
    Exit(ExitStatus),
    Silence,
    Reset,
    Confusion,
}

struct Run {
    ending: Ending,
    /// The last line that was the program's.
    last: Heard,
    other_lines: VecDeque<String>,
}

impl Runner {
    pub fn new(command: Words, timeout: Duration) -> Self {
        Self {
            command,
            timeout,
            can_patch: true,
            complaint: None,
        }
    }

    /// What went wrong with a run in which nothing failed, such as a simulator's own assertion.
    pub fn complaint(&self) -> Option<&str> {
        self.complaint.as_deref()
    }

    /// One for each of `checks`.
    pub fn outcomes(
        &mut self,
        checks: &[Check],
        builder: &mut Builder,
        progress: &mut Progress,
    ) -> Result<Vec<Outcome>> {
        let (mut program, mut executable, unbuilt) = builder.build(checks, progress)?;
        let image = fs::read(&executable.path).ok();
        let mut transcript = Transcript::new(checks.len(), unbuilt);
        while transcript.done() < checks.len() {
            program.first = transcript.done();
            if program.first > 0 {
                let patched = image.as_ref().and_then(|it| resume_at(it, program.first));
                self.can_patch = self.can_patch
                    && patched.is_some_and(|it| replace(&executable.path, &it).is_ok());
                if !self.can_patch {
                    executable = builder.rebuild(&program, progress)?;
                }
            }
            let run = self.run(&executable, checks, &mut transcript, progress)?;
            // A signature or a checksum may have given the change away.
            if !transcript.has_started() && program.first > 0 && std::mem::take(&mut self.can_patch)
            {
                continue;
            }
            self.judge(&run, &executable, &mut transcript)?;
        }
        Ok(transcript.into_outcomes())
    }

    fn run(
        &self,
        executable: &Executable,
        checks: &[Check],
        transcript: &mut Transcript,
        progress: &mut Progress,
    ) -> Result<Run> {
        transcript.begin_run(&executable.fingerprint);
        let mut process = Process::start(&self.command.with([&executable.path])).context(
            "cannot run the test; `--run` gives the simulator for a program of another machine",
        )?;
        let (mut last, mut other_lines) = (Heard::Noise, VecDeque::new());
        let mut deadline = Instant::now() + self.timeout;
        let ending = loop {
            match process.next()? {
                Event::Exit(status) => break Ending::Exit(status),
                Event::Silence => {}
                Event::Line(line) => {
                    let heard = transcript.hear(&line);
                    if matches!(heard, Heard::Noise | Heard::Confusion) {
                        other_lines.push_back(line);
                        other_lines.drain(..other_lines.len().saturating_sub(MOST_LINES));
                    }
                    match heard {
                        Heard::Noise => {}
                        Heard::Reset => break Ending::Reset,
                        Heard::Confusion => break Ending::Confusion,
                        Heard::Progress => {
                            (last, deadline) = (heard, Instant::now() + self.timeout)
                        }
                        Heard::Trap | Heard::End => {
                            (last, deadline) = (heard, Instant::now() + GRACE)
                        }
                    }
                }
            }
            if Instant::now() > deadline {
                break Ending::Silence;
            }
            let current = checks.get(transcript.done());
            progress.show(transcript.done(), || {
                current.map(Check::title).unwrap_or_default()
            });
        };
        Ok(Run {
            ending,
            last,
            other_lines,
        })
    }

    /// Gives the check that ended a run its outcome, or fails if no check is to blame.
    fn judge(
        &mut self,
        run: &Run,
        executable: &Executable,
        transcript: &mut Transcript,
    ) -> Result<()> {
        let command = self.command.with([&executable.path]);
        let printed: String = run
            .other_lines
            .iter()
            .flat_map(|line| ["\n  ", line])
            .collect();
        let seconds = self.timeout.as_secs_f64();
        let what = match run.ending {
            Ending::Reset => return Ok(()),
            Ending::Confusion => bail!(
                "`{command}` lost lines of the test's output, or ran another program{printed}"
            ),
            Ending::Exit(status) => format!("ended with {}", describe(status)),
            Ending::Silence => {
                format!("gave no sign of life within the `--timeout` of {seconds} s")
            }
        };
        match (run.last, &run.ending) {
            _ if !transcript.has_started() => {
                bail!("the test did not start: `{command}` {what}{printed}")
            }
            (_, &Ending::Exit(status)) if transcript.is_in_check() => {
                transcript.fail(Failure::Crashed(describe(status)))
            }
            _ if transcript.is_in_check() => transcript.fail(Failure::Hung(seconds)),
            (Heard::Trap, _) => {}
            // The program itself exits with 1 unless it has passed something.
            (Heard::End, Ending::Exit(status)) if !status.success() && transcript.has_passed() => {
                self.complaint = Some(format!("`{command}` {what}{printed}"));
            }
            (Heard::End, _) => {}
            _ => bail!("the test did not finish: between two checks, `{command}` {what}{printed}"),
        }
        Ok(())
    }
}

/// A new file, because the old one may still count as running.
fn replace(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    let permissions = fs::metadata(path)?.permissions();
    fs::remove_file(path)?;
    fs::write(path, contents)?;
    fs::set_permissions(path, permissions)
}

/// Such as "exit status 3" or "signal 4 (SIGILL): illegal instruction".
fn describe(status: ExitStatus) -> String {
    let text = status.to_string().replace(": ", " ");
    let causes = [
        ("SIGILL", "illegal instruction"),
        ("SIGSEGV", "segmentation fault"),
        ("SIGBUS", "bus error"),
    ];
    match causes.iter().find(|(signal, _)| text.contains(signal)) {
        Some((_, cause)) => format!("{text}: {cause}"),
        None => text,
    }
}
