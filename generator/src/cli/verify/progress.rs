//! Says on stderr how far a long run is.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

/// A shorter run says nothing.
const QUIET: Duration = Duration::from_secs(2);
const BETWEEN_UPDATES: Duration = Duration::from_millis(200);
/// In a log, each update is a line.
const BETWEEN_LINES: Duration = Duration::from_secs(5);
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct Progress {
    start: Instant,
    next: Instant,
    total: usize,
    /// The checks of earlier programs.
    done: usize,
    has_open_line: bool,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let start = Instant::now();
        Self {
            start,
            next: start + QUIET,
            total,
            done: 0,
            has_open_line: false,
        }
    }

    pub fn advance(&mut self, checks: usize) {
        self.done += checks;
    }

    /// `done` counts the checks of this program.
    pub fn show(&mut self, done: usize, activity: impl FnOnce() -> String) {
        let now = Instant::now();
        if now < self.next {
            return;
        }
        let seconds = (now - self.start).as_secs();
        let line = format!(
            "[{}/{}, {seconds} s] {}",
            self.done + done,
            self.total,
            activity()
        );
        self.has_open_line = stderr().is_terminal();
        let _ = if self.has_open_line {
            self.next = now + BETWEEN_UPDATES;
            // A line that wraps could not be cleared.
            write!(stderr(), "{CLEAR_LINE}{line:.79}")
        } else {
            self.next = now + BETWEEN_LINES;
            writeln!(stderr(), "{line}")
        };
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.has_open_line {
            let _ = write!(stderr(), "{CLEAR_LINE}");
        }
    }
}
