//! Running programs.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::{NamedTempFile, tempfile};
use wait_timeout::ChildExt;
use wait4::Wait4;

use crate::tools;

/// A command line that can be cloned and run any number of times. Its errors quote it in full.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cmd {
    pub(crate) program: PathBuf,
    pub(crate) args: Vec<OsString>,
    env: Vec<(OsString, Option<OsString>)>,
    dir: Option<PathBuf>,
    stdin: Vec<u8>,
    timeout: Option<Duration>,
}

/// What a finished program left.
#[derive(Debug)]
pub struct Output {
    /// How it ended.
    pub status: ExitStatus,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// Its standard error.
    pub stderr: String,
}

/// What a program and its children cost.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// Elapsed time.
    pub wall: Duration,
    /// User and system time.
    pub cpu: Duration,
    /// The largest resident set of any one process, in MiB.
    pub peak_mib: f64,
}

impl Cmd {
    /// A program by path, or by name on `PATH`. See [`tools`] for those that may need installing.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            args: Vec::new(),
            env: Vec::new(),
            dir: None,
            stdin: Vec::new(),
            timeout: None,
        }
    }

    /// Adds one argument.
    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.args.push(arg.as_ref().to_owned());
        self
    }

    /// Adds several arguments.
    pub fn args(self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        args.into_iter().fold(self, Self::arg)
    }

    /// Adds the words of `flags`. Paths may hold spaces, so pass those to [`arg`](Self::arg).
    pub fn flags(self, flags: &str) -> Self {
        self.args(flags.split_whitespace())
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), Some(value.into())));
        self
    }

    /// Unsets an environment variable.
    pub fn env_remove(mut self, name: impl Into<OsString>) -> Self {
        self.env.push((name.into(), None));
        self
    }

    /// Sets the working directory.
    pub fn dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.dir = Some(dir.into());
        self
    }

    /// Sets the standard input, which is otherwise empty.
    pub fn stdin(mut self, input: impl Into<Vec<u8>>) -> Self {
        self.stdin = input.into();
        self
    }

    /// Kills the program, and fails, if it runs for longer than this.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit);
        self
    }

    /// Runs the program, whatever its exit status.
    pub fn output(&self) -> Result<Output> {
        // Files, unlike pipes, cannot fill up while we wait.
        let (stdout, stderr) = (tempfile()?, tempfile()?);
        let mut child = self.spawn(stdout.try_clone()?.into(), &stderr)?;
        let in_time = match self.timeout {
            Some(limit) => child.wait_timeout(limit)?.is_some(),
            None => true,
        };
        if !in_time {
            child.kill()?;
        }
        let output = Output::collect(child.wait()?, contents(stdout)?, stderr)?;
        if !in_time {
            bail!("`{self}` timed out\n{output}");
        }
        Ok(output)
    }

    /// Runs the program and fails unless it succeeds.
    pub fn run(&self) -> Result<Output> {
        self.expect_success(self.output()?)
    }

    /// Runs the program, fails unless it succeeds, and returns its standard output.
    pub fn read(&self) -> Result<String> {
        Ok(self.run()?.text())
    }

    /// Runs the program once, with no time-out and its standard output discarded, and returns its cost.
    pub fn measure(&self) -> Result<Usage> {
        // Linux starts a child's peak memory at its parent's, so a small parent has to read it.
        let report = NamedTempFile::new()?;
        let time = tools::program("time", "time")?
            .flags("--format %M --output")
            .arg(report.path())
            .arg(&self.program)
            .args(&self.args);
        let timed = Self {
            program: time.program,
            args: time.args,
            ..self.clone()
        };

        let stderr = tempfile()?;
        let start = Instant::now();
        let used = timed.spawn(Stdio::null(), &stderr)?.wait4()?;
        let wall = start.elapsed();
        self.expect_success(Output::collect(used.status, Vec::new(), stderr)?)?;
        let peak_kib: f64 = fs::read_to_string(report.path())?.trim().parse()?;
        Ok(Usage {
            wall,
            cpu: used.rusage.utime + used.rusage.stime,
            peak_mib: peak_kib / 1024.0,
        })
    }

    /// The least of each figure over `runs` [measurements](Self::measure): noise only ever adds.
    pub fn best_of(&self, runs: usize) -> Result<Usage> {
        (1..runs).try_fold(self.measure()?, |best, _| {
            let next = self.measure()?;
            Ok(Usage {
                wall: best.wall.min(next.wall),
                cpu: best.cpu.min(next.cpu),
                peak_mib: best.peak_mib.min(next.peak_mib),
            })
        })
    }

    /// The same program, arguments, environment and directory, for a caller that needs pipes.
    pub fn to_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args);
        for (name, value) in &self.env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }

    pub(crate) fn is_named(&self, word: &str) -> bool {
        self.program
            .file_name()
            .is_some_and(|name| name.to_string_lossy().contains(word))
    }

    fn spawn(&self, stdout: Stdio, stderr: &File) -> Result<Child> {
        let mut stdin = tempfile()?;
        stdin.write_all(&self.stdin)?;
        stdin.rewind()?;
        self.to_command()
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr.try_clone()?)
            .spawn()
            .with_context(|| format!("cannot start `{self}`"))
    }

    fn expect_success(&self, output: Output) -> Result<Output> {
        if !output.status.success() {
            bail!("`{self}` failed ({})\n{output}", output.status);
        }
        Ok(output)
    }
}

/// The command as a shell would take it.
impl fmt::Display for Cmd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [self.program.as_os_str()]
            .into_iter()
            .chain(self.args.iter().map(AsRef::as_ref));
        let words: Vec<_> = words.map(OsStr::to_string_lossy).collect();
        f.write_str(&shell_words::join(words))
    }
}

impl Output {
    /// The standard output as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    fn collect(status: ExitStatus, stdout: Vec<u8>, stderr: File) -> Result<Self> {
        let stderr = String::from_utf8_lossy(&contents(stderr)?).into_owned();
        Ok(Self {
            status,
            stdout,
            stderr,
        })
    }
}

/// The end of the standard output, then the standard error.
impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tail = &self.stdout[self.stdout.len().saturating_sub(4000)..];
        write!(f, "{}{}", String::from_utf8_lossy(tail), self.stderr)
    }
}

fn contents(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
