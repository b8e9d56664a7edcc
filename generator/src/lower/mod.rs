//! Records to the validated model. Every problem is collected before any is reported.

mod asm;
mod backend;
mod call;
mod coverage;
mod effects;
mod encoding;
mod immediate;
mod intrinsic;
mod items;
mod names;
mod opcode;
mod registers;
mod scope;
mod set;
mod slots;
mod syntax;
mod types;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use intrinsics_tablegen::{Diagnostic, FromValue, Record, Records};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Choice, Immediate, InstructionSet, RegisterClass, Requirement, Type, TypeSet};

/// The instruction set that `records` define, if they define one.
pub(crate) fn lower(
    records: &Records,
) -> std::result::Result<Option<InstructionSet>, Vec<Diagnostic>> {
    let context = Context::new(records);
    let set = set::instruction_set(&context);
    let problems = context.problems.into_inner();
    match set {
        Ok(set) if problems.is_empty() => Ok(set),
        _ => Err(problems),
    }
}

/// Proof that a problem has been recorded.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Result<T> = std::result::Result<T, Reported>;

/// Like `collect`, but goes on after a failure so that later problems are found too.
fn all<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    results
        .into_iter()
        .collect::<Vec<_>>()
        .into_iter()
        .collect()
}

/// Lowers a shared record once, so that its problems are reported once.
struct Cache<'r, T>(RefCell<FxHashMap<Record<'r>, Result<Arc<T>>>>);

impl<'r, T> Cache<'r, T> {
    fn new() -> Self {
        Self(RefCell::default())
    }

    fn get(&self, record: Record<'r>, lower: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        if let Some(known) = self.0.borrow().get(&record) {
            return known.clone();
        }
        let lowered = lower().map(Arc::new);
        self.0.borrow_mut().insert(record, lowered.clone());
        lowered
    }
}

struct Context<'r> {
    records: &'r Records,
    problems: RefCell<Vec<Diagnostic>>,
    seen: RefCell<FxHashSet<(Record<'r>, String)>>,
    /// The intrinsic being lowered: a faulty record may be written far from it.
    intrinsic: Cell<Option<Record<'r>>>,
    valid_syntax: RefCell<syntax::Memo>,
    /// The Rust condition that has each name in the `requires` module.
    requirement_conditions: RefCell<FxHashMap<String, String>>,
    types: Cache<'r, Type>,
    type_sets: Cache<'r, TypeSet>,
    immediates: Cache<'r, Immediate>,
    choices: Cache<'r, Choice>,
    register_classes: Cache<'r, RegisterClass>,
    requirements: Cache<'r, Requirement>,
    backends: Cache<'r, backend::Backend<'r>>,
}

impl<'r> Context<'r> {
    fn new(records: &'r Records) -> Self {
        Self {
            records,
            problems: RefCell::default(),
            seen: RefCell::default(),
            intrinsic: Cell::new(None),
            valid_syntax: RefCell::default(),
            requirement_conditions: RefCell::default(),
            types: Cache::new(),
            type_sets: Cache::new(),
            immediates: Cache::new(),
            choices: Cache::new(),
            register_classes: Cache::new(),
            requirements: Cache::new(),
            backends: Cache::new(),
        }
    }

    fn get<T: FromValue<'r>>(&self, record: Record<'r>, field: &str) -> Result<T> {
        record
            .get(field)
            .map_err(|problem| self.unreadable(record, field, problem))
    }

    /// A value is unset or of the wrong type. After an unknown name, that is only its echo.
    fn unreadable(&self, record: Record<'r>, field: &str, problem: Diagnostic) -> Reported {
        if self.records.recovered().is_empty() {
            self.record_problem(record, field.to_owned(), problem);
        }
        Reported
    }

    /// A string field for which "" means nothing.
    fn optional(&self, record: Record<'r>, field: &str) -> Result<Option<&'r str>> {
        Ok(Some(self.get::<&str>(record, field)?).filter(|text| !text.trim().is_empty()))
    }

    /// Lowers each record of a list.
    fn each<T>(
        &self,
        record: Record<'r>,
        field: &str,
        lower: impl FnMut(Record<'r>) -> Result<T>,
    ) -> Result<Vec<T>> {
        all(self
            .get::<Vec<Record>>(record, field)?
            .into_iter()
            .map(lower))
    }

    fn fail(&self, record: Record<'r>, field: &str, message: String) -> Reported {
        self.fail_with(record, field, message, |problem| problem)
    }

    fn fail_with(
        &self,
        record: Record<'r>,
        field: &str,
        message: String,
        add: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Reported {
        let problem = add(record.field_error(field, message.clone()));
        self.record_problem(record, message, problem);
        Reported
    }

    /// `word` is none of the `known` ones.
    fn unknown(
        &self,
        record: Record<'r>,
        field: &str,
        message: String,
        word: &str,
        known: &[&str],
    ) -> Reported {
        self.fail_with(
            record,
            field,
            message,
            |problem| match intrinsics_tablegen::closest(word, known.iter().copied()) {
                Some(closest) => problem.help(format!("did you mean `{closest}`?")),
                None if known.is_empty() => problem,
                None => problem.help(format!(
                    "it can be {}",
                    crate::text::alternatives(known.iter().map(|it| format!("`{it}`")))
                )),
            },
        )
    }

    fn record_problem(&self, record: Record<'r>, key: String, mut problem: Diagnostic) {
        // A lowering is checked once for each language, and may serve many intrinsics.
        if !self.seen.borrow_mut().insert((record, key)) {
            return;
        }
        if let Some(intrinsic) = self
            .intrinsic
            .get()
            .filter(|&intrinsic| intrinsic != record)
        {
            problem = problem.label(intrinsic.span(), format!("in `{}`", intrinsic.name()));
        }
        self.problems.borrow_mut().push(problem);
    }
}
