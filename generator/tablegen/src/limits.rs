//! What stands between a runaway program and the machine. The crate's front page documents these.

use crate::diagnostic::{Diagnostic, Fault, Result};

/// Files open at once through `include`.
pub const INCLUDE_DEPTH: usize = 200;
/// Bytes of source text, counting a file each time it is included.
pub const SOURCE_BYTES: usize = 256 << 20;
/// Expressions, types and statements inside one another, as written.
pub const SYNTAX_DEPTH: u32 = 2_000;
/// Evaluations inside one another. A recursive class takes about four for each call.
pub const EVALUATION_DEPTH: u32 = 20_000;
/// Levels of `list<…>` in a type.
pub const LIST_DEPTH: usize = 100;
/// Classes that one record names as its parents.
pub const PARENTS: usize = 256;
/// Levels in one value.
pub const VALUE_DEPTH: u16 = 10_000;
/// Elements of a list and arguments of a dag.
pub const ELEMENTS: usize = 1 << 20;
/// The `n` of `bits<n>`.
pub const BITS: usize = 1 << 16;
/// Bytes of a string, and the approximate size of any evaluated value when printed.
pub const VALUE_BYTES: usize = 16 << 20;
/// The same for an expression that waits for its arguments. One in LLVM's AMDGPU back end prints as 72 MB.
pub const EXPRESSION_BYTES: usize = 1 << 30;
/// Superclasses of a record, counting a class once for each path to it.
pub const SUPERCLASSES: usize = 10_000;
/// The evaluator's thread. Only the pages that it touches cost memory.
pub const STACK_BYTES: usize = 192 << 20;

/// The steps of evaluation that a program starts with, and how many each token gives back.
const STEPS: i64 = 100_000_000;
const STEPS_PER_TOKEN: i64 = 20_000;
/// The same for bytes of values and records.
const MEMORY: i64 = 256 << 20;
const MEMORY_PER_TOKEN: i64 = 2_048;

#[cold]
pub fn exceeded(what: &str, limit: impl std::fmt::Display) -> Fault {
    Diagnostic::unplaced(format!("{what} exceeds the limit of {limit}")).into()
}

pub fn check_elements(count: u64) -> Result<()> {
    if count > ELEMENTS as u64 {
        return Err(exceeded(&format!("a length of {count}"), ELEMENTS));
    }
    Ok(())
}

pub fn check_string(bytes: usize) -> Result<()> {
    if bytes > VALUE_BYTES {
        return Err(exceeded("the length of a string", "16 MiB"));
    }
    Ok(())
}

#[inline]
pub fn check_value(bytes: usize) -> Result<()> {
    if bytes > VALUE_BYTES {
        return Err(exceeded("the size of a value", "16 MiB"));
    }
    Ok(())
}

/// The work and the memory that are left. Counting, unlike a clock, refuses the same programs everywhere.
pub struct Budget {
    steps: i64,
    memory: i64,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            steps: STEPS,
            memory: MEMORY,
        }
    }

    /// Reading on refills the budget, but never past the brim. So a whole LLVM back end passes,
    /// while a runaway stops as soon at the end of one as it would alone.
    #[inline]
    pub fn earn_for_token(&mut self) {
        self.steps = STEPS.min(self.steps + STEPS_PER_TOKEN);
        self.memory = MEMORY.min(self.memory + MEMORY_PER_TOKEN);
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps -= steps as i64;
        if self.steps < 0 {
            return Err(run_out("work"));
        }
        Ok(())
    }

    #[inline]
    pub fn allocate(&mut self, bytes: usize) -> Result<()> {
        self.memory -= bytes as i64;
        if self.memory < 0 {
            return Err(run_out("memory"));
        }
        Ok(())
    }
}

#[cold]
fn run_out(what: &str) -> Fault {
    Diagnostic::unplaced(format!("evaluation exceeds the limit on {what}"))
        .help("look for a recursion that does not end, or for loops whose lengths multiply")
        .into()
}
