//! Starting the user's commands, reading them line by line, and ending them.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;

/// A longer line arrives in pieces. The widest vector takes 8 KiB.
const LONGEST_LINE: u64 = 1 << 16;
const WAITING_LINES: usize = 1024;
/// How long `Process::next` waits for a line, and for an exit once the output is closed.
const TICK: Duration = Duration::from_millis(100);
const SHORT_TICK: Duration = Duration::from_millis(1);

/// A command line.
#[derive(Clone, Default)]
pub struct Words(Vec<OsString>);

impl Words {
    /// Splits `text` as a shell would, and expands nothing.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let words =
            shlex::split(text).ok_or("a quotation is not closed, or a backslash ends it")?;
        Ok(Self(words.into_iter().map(OsString::from).collect()))
    }

    /// The same, where there must be a word.
    pub fn command(text: &str) -> Result<Self, &'static str> {
        Some(Self::parse(text)?)
            .filter(|it| !it.0.is_empty())
            .ok_or("it names no program")
    }

    pub fn with(&self, more: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self(
            self.0
                .iter()
                .cloned()
                .chain(more.into_iter().map(Into::into))
                .collect(),
        )
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.0.iter().map(|word| {
            let word = word.to_string_lossy();
            let is_plain = !word.is_empty()
                && !word.contains(|c: char| c.is_whitespace() || "'\"\\".contains(c));
            match shlex::try_quote(&word) {
                Ok(quoted) if !is_plain => quoted.into_owned(),
                _ => word.into_owned(),
            }
        });
        f.write_str(&Vec::from_iter(words).join(" "))
    }
}

pub enum Event {
    Line(String),
    /// Nothing, for a moment.
    Silence,
    Exit(ExitStatus),
}

/// It is ended when this is dropped.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    /// Its two outputs are read as one, since a simulator may put its console on either.
    pub fn start(words: &Words) -> anyhow::Result<Self> {
        let (program, arguments) = words.0.split_first().context("the command is empty")?;
        let (reader, writer) = io::pipe()?;
        let child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .with_context(|| format!("cannot start `{}`", program.display()))?;
        let (sender, lines) = mpsc::sync_channel(WAITING_LINES);
        let process = Self { child, lines };
        thread::Builder::new().spawn(move || {
            let (mut reader, mut line) = (BufReader::new(reader), Vec::new());
            while matches!(
                (&mut reader)
                    .take(LONGEST_LINE)
                    .read_until(b'\n', &mut line),
                Ok(1..)
            ) && sender
                .send(String::from_utf8_lossy(&line).trim_end().to_owned())
                .is_ok()
            {
                line.clear();
            }
        })?;
        Ok(process)
    }

    pub fn next(&mut self) -> io::Result<Event> {
        let silence = match self.lines.recv_timeout(TICK) {
            Ok(line) => return Ok(Event::Line(line)),
            Err(silence) => silence,
        };
        let Some(status) = self.child.try_wait()? else {
            if silence == RecvTimeoutError::Disconnected {
                thread::sleep(SHORT_TICK);
            }
            return Ok(Event::Silence);
        };
        // Its last lines may be on their way, and what it left running may keep the pipe open.
        Ok(self
            .lines
            .recv_timeout(5 * TICK)
            .map_or(Event::Exit(status), Event::Line))
    }

    /// Runs `words` to the end, and gives all that it printed. `tick` is called meanwhile.
    pub fn output(words: &Words, mut tick: impl FnMut()) -> anyhow::Result<(ExitStatus, String)> {
        let (mut process, mut text) = (Self::start(words)?, String::new());
        loop {
            match process.next()? {
                Event::Line(line) => text.extend([&line, "\n"]),
                Event::Silence => tick(),
                Event::Exit(status) => return Ok((status, text)),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            #[cfg(target_os = "linux")]
            end_family(self.child.id());
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// Ends a runner that is a script, with the simulator that it started.
///
/// A process group would do that too, but would keep Ctrl-C and the terminal from the runner.
#[cfg(target_os = "linux")]
fn end_family(root: u32) {
    use rustix::process::{Pid, Signal, kill_process};

    let parent_of = |entry: std::fs::DirEntry| -> Option<(u32, u32)> {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let status = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        // After the name in parentheses come the state and the parent.
        Some((
            id,
            status
                .rsplit_once(')')?
                .1
                .split_whitespace()
                .nth(1)?
                .parse()
                .ok()?,
        ))
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut others = Vec::from_iter(entries.filter_map(parent_of));
    let mut family = vec![root];
    while let Some(member) = family.pop() {
        family.extend(
            others
                .extract_if(.., |(_, parent)| *parent == member)
                .map(|(id, _)| id),
        );
        if let Some(id) = Pid::from_raw(member.cast_signed()) {
            let _ = kill_process(id, Signal::KILL);
        }
    }
}
