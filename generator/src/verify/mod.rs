//! The test of each lowering against its semantics: its sources, and the meaning of its output.
//!
//! The command builds and runs it. Nothing here starts a process.

#![allow(missing_docs, reason = "it is public for the command alone")]

mod blame;
mod c;
mod check;
mod interface;
mod plans;
pub(crate) mod random;
mod report;
mod rust;
mod sweeps;
mod transcript;
mod values;
pub(crate) mod variants;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use self::blame::first_error;
pub use self::c::resume_at;
pub use self::check::Check;
use self::check::Site;
pub use self::report::{Failure, Outcome, Report};
pub use self::transcript::{Heard, Transcript};
use crate::model::InstructionSet;
use crate::stack::with_large_stacks;
use crate::{Definitions, Error, File, Plan, emit};

/// Which random inputs each check gets.
#[derive(Clone, Copy)]
pub struct Inputs {
    pub seed: u64,
    pub count: u32,
}

/// What a program may count on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// `putchar`, and a person who reads the output.
    Standalone,
    /// `putchar`, and the command.
    Watched,
    /// The command, and a C library and signals if the compiler says that it has them.
    WatchedOnSystem,
}

/// Some checks, in one executable.
#[derive(Clone)]
pub struct Program<'a> {
    pub checks: &'a [Check],
    pub setting: Setting,
    /// Those whose code is left out, by their index.
    pub omitted: BTreeSet<usize>,
    /// The index of the one that runs first.
    pub first: usize,
}

impl<'a> Program<'a> {
    pub fn new(checks: &'a [Check], setting: Setting) -> Self {
        Self {
            checks,
            setting,
            omitted: BTreeSet::new(),
            first: 0,
        }
    }
}

/// What was written for a program.
pub struct Sources {
    /// For the C compiler.
    pub paths: Vec<PathBuf>,
    /// The program prints it, so that no other can pass for it.
    pub fingerprint: String,
}

/// Writes the programs that test an instruction set.
pub struct Tester {
    set: InstructionSet,
    header: Option<File>,
    inputs: Inputs,
    sites: Vec<Site>,
}

impl Tester {
    pub fn new(definitions: Definitions, inputs: Inputs) -> Result<Self, Error> {
        let set = definitions
            .into_set()
            .ok_or_else(|| Error::new("nothing can be checked: the file has no intrinsics"))?;
        Ok(Self {
            header: with_large_stacks(|| emit::c::header(&set))?,
            sites: Site::all(&set),
            set,
            inputs,
        })
    }

    /// Keeps the intrinsics that `is_wanted`, which gets all the names of one.
    pub fn retain(&mut self, mut is_wanted: impl FnMut(&[String]) -> bool) {
        self.sites.retain(|site| is_wanted(&site.names(&self.set)));
    }

    /// One for each C lowering, and one for each intrinsic that has nothing to check.
    pub fn c_checks(&self) -> Vec<Check> {
        let checks = |&site| check::in_c(&self.set, site);
        self.sites.iter().flat_map(checks).collect()
    }

    /// One for each Rust lowering, under the options that `rustc --print cfg` gave.
    ///
    /// A crate has one lowering of a function, so each list needs a program of its own.
    pub fn rust_checks(&self, options: &str) -> Vec<Vec<Check>> {
        let mut rounds = vec![Vec::new()];
        for &site in &self.sites {
            let mut round = 0;
            for check in check::in_rust(&self.set, site, options) {
                let place = if check.obstacle().is_some() { 0 } else { round };
                round += usize::from(check.obstacle().is_none());
                rounds.resize_with(rounds.len().max(round), Vec::new);
                rounds[place].push(check);
            }
        }
        rounds
    }

    /// Writes the C of `program`. In `folder` it replaces only files that have the mark.
    pub fn write_c(&self, program: &Program, folder: &Path) -> Result<Sources, Error> {
        let header = self.header.as_ref().ok_or_else(|| {
            Error::new("nothing can be checked: the definitions give no C header")
        })?;
        let (files, fingerprint) = c::files(&self.set, header, program, self.inputs)?;
        let sources = files.iter().filter(|file| file.path.ends_with(".c"));
        let paths = sources.map(|file| folder.join(&file.path)).collect();
        Plan::adding(folder, files)?.apply()?;
        Ok(Sources { paths, fingerprint })
    }

    /// Writes the crate, with the calls that the C of `program` links with. It gives the crate's root.
    pub fn write_rust(&mut self, program: &Program, folder: &Path) -> Result<PathBuf, Error> {
        let (set, seed) = (&mut self.set, self.inputs.seed);
        let (files, scaffold) = with_large_stacks(|| rust::files(set, program, seed, folder))?;
        Plan::new(folder, files, scaffold)?.apply()?;
        Ok(folder.join(rust::ROOT))
    }

    /// The checks in which a compiler's `diagnostics` place an error, each with the first.
    pub fn blame(
        &self,
        program: &Program,
        diagnostics: &str,
        folder: &Path,
    ) -> Vec<(usize, String)> {
        let mut blamed = blame::in_c(diagnostics);
        blamed.append(&mut blame::in_rust(&self.set, program, diagnostics, folder));
        let is_present = |(index, _): &(usize, _)| {
            *index < program.checks.len() && !program.omitted.contains(index)
        };
        blamed.into_iter().filter(is_present).collect()
    }
}
