//! Evaluation: substituting for variables, and applying each operator whose operands are known.
//!
//! TableGen evaluates a little at every stage, from parsing to a record's completion. When something is
//! evaluated is observable, through the numbers of anonymous records and the unresolved values of classes,
//! so the stages here are LLVM's.

mod complete;
mod convert;
mod dags;
mod env;
mod expand;
mod fold;
mod inherit;
mod lists;
mod pattern;
mod resolve;
mod strings;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use env::Stage;
pub use expand::{Defset, Entry, Expansion, Loop};
pub use inherit::{Assignment, Merge, Reference};

use crate::diagnostic::Result;
use crate::limits;

use crate::store::{Id, Store};

/// What the evaluator needs only while it runs.
#[derive(Default)]
pub struct Workspace {
    /// The variables of all substitutions under way.
    bindings: Vec<env::Binding>,
    /// The state of each field of the records being completed.
    slots: Vec<env::Slot>,
    /// The number of substitutions so far.
    substitutions: u64,
    depth: u32,
    anonymous_names: u64,

    /// Keyed by the addresses of the two layouts, which the entry keeps alive.
    merges: FxHashMap<(usize, usize), Arc<inherit::Merged>>,
    /// Compiled regular expressions.
    patterns: FxHashMap<Id, pattern::Pattern>,
    /// Recent results of `!foreach` and `!filter` bodies, each in the slot that its key hashes to.
    results: Vec<Option<([Id; 3], Id)>>,
    /// Recent results of `Class<…>`, each in the slot that its id leads to.
    instances: Vec<Option<resolve::Settled>>,
    /// Where strings are put together.
    buffer: Vec<u8>,
    /// The `defset`s that are open.
    pub defsets: Vec<Defset>,
}

impl Store {
    /// Runs `step` one level deeper, or refuses before the stack overflows.
    #[inline(always)]
    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.budget.spend(1)?;
        if self.work.depth == limits::EVALUATION_DEPTH {
            return Err(too_deep());
        }
        self.work.depth += 1;
        let result = step(self);
        self.work.depth -= 1;
        result
    }
}

#[cold]
fn too_deep() -> crate::diagnostic::Fault {
    limits::exceeded("the depth of evaluation", limits::EVALUATION_DEPTH)
        .help("a recursive class stops only at an `!if` whose condition reads template arguments, not fields")
        .into()
}
