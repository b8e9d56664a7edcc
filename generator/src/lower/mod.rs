//! Records to the validated model. Every problem is collected before any is reported.

mod asm;
mod attribute;
mod backend;
mod bitcode;
mod c_functions;
mod c_syntax;
mod call;
mod condition;
mod coverage;
mod dispatch;
mod effects;
mod encoding;
mod further_headers;
mod half_floats;
mod immediate;
mod intrinsic;
mod items;
mod layout;
mod model_call;
mod model_lowering;
mod names;
mod opcode;
mod prefix;
mod registers;
mod scope;
mod semantics;
mod set;
mod syntax;
mod types;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use intrinsics_tablegen::{Diagnostic, FromValue, Record, Records};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{
    Attribute, Cfg, Choice, Dispatch, Immediate, InstructionSet, Numbering, RegisterClass,
    Registers, Requirement, ShimLibrary, Type, TypeSet,
};

pub(crate) struct Lowered {
    /// The instruction set, if the records define one.
    pub set: Option<InstructionSet>,
    /// What is probably a mistake, but may be meant.
    pub warnings: Vec<Diagnostic>,
}

pub(crate) fn lower(records: &Records) -> std::result::Result<Lowered, Vec<Diagnostic>> {
    let context = Context::new(records);
    let set = set::instruction_set(&context);
    context.parse_waiting_snippets();
    let (problems, warnings) = (context.problems.take(), context.warnings.take());
    match set {
        Ok(set) if problems.is_empty() => Ok(Lowered { set, warnings }),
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
    warnings: RefCell<Vec<Diagnostic>>,
    seen: RefCell<FxHashSet<(Record<'r>, String, bool)>>,
    /// The intrinsic being lowered: a faulty record may be written far from it.
    intrinsic: Cell<Option<Record<'r>>>,
    /// Where the header's own types are declared.
    c_prologue: Cell<&'r str>,
    set_name: Cell<&'r str>,
    semantics: RefCell<semantics::Shared<'r>>,
    snippets: RefCell<syntax::Snippets<'r>>,
    /// The Rust condition that has each name in the `requires` module.
    requirement_conditions: RefCell<FxHashMap<String, Option<Cfg>>>,
    dispatches: RefCell<FxHashMap<dispatch::Pattern, Arc<Dispatch>>>,
    known_attributes: RefCell<FxHashMap<String, Arc<Attribute>>>,
    numberings: RefCell<FxHashMap<Vec<Registers>, Arc<Numbering>>>,
    types: Cache<'r, Type>,
    type_sets: Cache<'r, TypeSet>,
    immediates: Cache<'r, Immediate>,
    choices: Cache<'r, Choice>,
    register_classes: Cache<'r, RegisterClass>,
    requirements: Cache<'r, Requirement>,
    backends: Cache<'r, backend::Backend<'r>>,
    shim_libraries: Cache<'r, ShimLibrary>,
}

impl<'r> Context<'r> {
    fn new(records: &'r Records) -> Self {
        Self {
            records,
            problems: RefCell::default(),
            warnings: RefCell::default(),
            seen: RefCell::default(),
            intrinsic: Cell::new(None),
            c_prologue: Cell::new(""),
            set_name: Cell::new(""),
            semantics: RefCell::default(),
            snippets: RefCell::default(),
            requirement_conditions: RefCell::default(),
            dispatches: RefCell::default(),
            known_attributes: RefCell::default(),
            numberings: RefCell::default(),
            types: Cache::new(),
            type_sets: Cache::new(),
            immediates: Cache::new(),
            choices: Cache::new(),
            register_classes: Cache::new(),
            requirements: Cache::new(),
            backends: Cache::new(),
            shim_libraries: Cache::new(),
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
            self.report(&self.problems, record, field.to_owned(), problem);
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
        self.report(&self.problems, record, message, problem);
        Reported
    }

    fn warn(&self, record: Record<'r>, field: &str, message: String, help: impl Into<String>) {
        let warning = record.field_error(field, message.clone()).help(help);
        self.report(&self.warnings, record, message, warning);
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

    fn report(
        &self,
        list: &RefCell<Vec<Diagnostic>>,
        record: Record<'r>,
        key: String,
        mut problem: Diagnostic,
    ) {
        // A lowering is checked once for each language, and may serve many intrinsics.
        let is_warning = std::ptr::eq(list, &self.warnings);
        if !self.seen.borrow_mut().insert((record, key, is_warning)) {
            return;
        }
        if let Some(intrinsic) = self
            .intrinsic
            .get()
            .filter(|&intrinsic| intrinsic != record)
        {
            problem = problem.label(intrinsic.span(), format!("in `{}`", intrinsic.name()));
        }
        list.borrow_mut().push(problem);
    }
}
