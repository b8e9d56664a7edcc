//! Everything that a program has made, in flat tables that small ids index.

mod index;
mod kind;
mod print;
mod record;
mod types;
mod values;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use kind::Kind;
pub use record::{Arguments, Check, Event, Field, Layout, Parameter, RecordId};
pub use types::{Classes, Form, Type};
pub use values::{Id, Name, triggers};

use crate::diagnostic::Diagnostic;
use crate::eval::Workspace;
use crate::limits::Budget;

pub struct Store {
    values: values::Values,
    types: types::Types,
    records: Vec<record::RecordData>,
    traces: Vec<record::Trace>,
    no_fields: Arc<Layout>,

    /// Finished defs and classes, in the order of their definition.
    pub defs: Vec<RecordId>,
    pub classes: Vec<RecordId>,
    pub def_names: index::Directory,
    pub class_names: FxHashMap<Name, RecordId>,
    /// Top-level `defvar`s and `defset`s.
    pub globals: FxHashMap<Name, Id>,
    /// What `dump` statements said.
    pub dumps: Vec<Diagnostic>,

    pub budget: Budget,
    /// The operands of the values under construction.
    pub stack: Vec<Id>,
    pub work: Workspace,
}

impl Store {
    pub fn new() -> Self {
        Self {
            values: values::Values::new(),
            types: types::Types::new(),
            records: Vec::new(),
            traces: Vec::new(),
            no_fields: Arc::default(),
            defs: Vec::new(),
            classes: Vec::new(),
            def_names: index::Directory::default(),
            class_names: FxHashMap::default(),
            globals: FxHashMap::default(),
            dumps: Vec::new(),
            budget: Budget::new(),
            stack: Vec::new(),
            work: Workspace::default(),
        }
    }

    /// The def that a string or a code literal names.
    pub fn def_named(&self, name: Id) -> Option<RecordId> {
        let name = match self.kind(name) {
            Kind::Code => self.find_name(self.as_text(name)?)?,
            _ => name,
        };
        self.def_names.get(name)
    }

    pub fn class_spelt(&self, name: &str) -> Option<RecordId> {
        self.class_names
            .get(&self.find_name(name.as_bytes())?)
            .copied()
    }

    pub fn def_spellings(&self) -> impl Iterator<Item = &str> {
        self.defs
            .iter()
            .filter(|&&def| !self[def].is_anonymous)
            .map(|&def| self.spelling(self[def].name))
    }
}
