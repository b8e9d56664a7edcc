//! Records: defs, classes, and the prototypes that loops and multiclasses copy.

use std::sync::Arc;

use smallvec::SmallVec;

use super::index::Positions;
use super::{Classes, Id, Name, Store, Type};
use crate::diagnostic::{Diagnostic, Result};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub(super) u32);

#[derive(Clone, Copy)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    /// Declared with `field`, so that it may stay unresolved.
    pub is_marked: bool,
    pub span: Span,
}

/// The names and types of a record's fields. Records of the same classes share one.
#[derive(Clone, Default)]
pub struct Layout {
    pub fields: Vec<Field>,
    positions: Positions,
    /// The length of all the names.
    pub name_bytes: usize,
}

impl Layout {
    pub const BYTES_PER_FIELD: usize = size_of::<Field>() + 16;

    #[inline]
    pub fn position(&self, name: Name) -> Option<usize> {
        self.positions.get(name)
    }

    pub fn push(&mut self, field: Field) -> usize {
        self.positions.push(field.name);
        self.name_bytes += field.span.len();
        self.fields.push(field);
        self.fields.len() - 1
    }
}

/// An `assert`; or, without a condition, a `dump`.
#[derive(Clone, Copy)]
pub struct Check {
    pub span: Span,
    pub condition: Option<Id>,
    pub message: Id,
}

/// A link in a chain of places. Copies of a record share the links that they have in common.
#[derive(Clone, Copy)]
pub struct Trace {
    pub event: Event,
    pub span: Span,
    earlier: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    /// The def itself, not one of its classes, set this field.
    Set(Name),
    /// A `defm` made this copy. LLVM does not list it if a loop lies between the two.
    Defm { is_listed: bool },
}

#[derive(Clone)]
pub struct RecordData {
    pub name: Id,
    pub is_anonymous: bool,
    pub span: Span,
    pub parents: Classes,
    /// The type that `parents` make.
    pub ty: Type,
    pub layout: Arc<Layout>,
    pub values: Vec<Id>,
    pub checks: Vec<Check>,
    pub template: Option<Box<Template>>,
    /// The value that refers to it, or `?` while there is none.
    pub(super) value: Id,
    latest_trace: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: Name,
    /// `Class:name` or `Multiclass::name`.
    pub qualified: Name,
    pub ty: Type,
    pub default: Id,
    pub span: Span,
}

/// What only classes and multiclasses have.
#[derive(Clone)]
pub struct Template {
    pub parameters: Vec<Parameter>,
    /// The qualified name of the implicit parameter `NAME`.
    pub name_parameter: Name,
    /// The type of the class's instances.
    pub ty: Type,
    /// Sorted, each once.
    pub ancestors: Vec<RecordId>,
    /// The number of superclasses, counting each once for every path to it.
    pub paths: usize,
    pub has_subclasses: bool,
}

pub type Arguments = SmallVec<[Id; 16]>;

impl std::ops::Index<RecordId> for Store {
    type Output = RecordData;

    #[inline]
    fn index(&self, id: RecordId) -> &RecordData {
        &self.records[id.0 as usize]
    }
}

impl std::ops::IndexMut<RecordId> for Store {
    #[inline]
    fn index_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records[id.0 as usize]
    }
}

impl Store {
    pub fn new_record(&mut self, name: Id, span: Span) -> Result<RecordId> {
        self.push_record(RecordData {
            name,
            is_anonymous: false,
            span,
            parents: Classes::new(),
            ty: Type::ANY_RECORD,
            layout: self.no_fields.clone(),
            values: Vec::new(),
            checks: Vec::new(),
            template: None,
            value: Id::UNSET,
            latest_trace: None,
        })
    }

    /// A class or a multiclass, whose parameters are qualified with `separator`.
    pub fn new_template(&mut self, name: Name, separator: &str, span: Span) -> Result<RecordId> {
        let record = self.new_record(name, span)?;
        self[record].template = Some(Box::new(Template {
            parameters: Vec::new(),
            name_parameter: self.string(format!("{}{separator}NAME", self.spelling(name)))?,
            ty: self.record_type(Classes::from_slice(&[record]))?,
            ancestors: Vec::new(),
            paths: 0,
            has_subclasses: false,
        }));
        Ok(record)
    }

    pub fn copy_record(&mut self, prototype: RecordId) -> Result<RecordId> {
        let mut copy = self[prototype].clone();
        // LLVM drops these. Evaluating them could make anonymous records, and so shift the numbers of others.
        copy.checks.retain(|check| check.condition.is_some());
        self.push_record(copy)
    }

    fn push_record(&mut self, record: RecordData) -> Result<RecordId> {
        self.budget.spend(32)?;
        self.budget.allocate(
            size_of::<RecordData>()
                + 64
                + size_of_val(&*record.values)
                + size_of_val(&*record.checks)
                + size_of_val(&*record.parents),
        )?;
        self.records.push(record);
        Ok(RecordId(self.records.len() as u32 - 1))
    }

    #[inline]
    pub fn template(&self, class: RecordId) -> &Template {
        self[class]
            .template
            .as_deref()
            .expect("only classes and multiclasses are used as such")
    }

    pub fn template_mut(&mut self, class: RecordId) -> &mut Template {
        self[class]
            .template
            .as_deref_mut()
            .expect("only classes and multiclasses are used as such")
    }

    pub fn field(&self, record: RecordId, name: Name) -> Option<(&Field, Id)> {
        let record = &self[record];
        let position = record.layout.position(name)?;
        Some((&record.layout.fields[position], record.values[position]))
    }

    #[inline]
    pub fn field_value(&self, record: RecordId, name: Name) -> Option<Id> {
        let record = &self[record];
        Some(record.values[record.layout.position(name)?])
    }

    pub fn field_names(&self, record: RecordId) -> impl Iterator<Item = &str> {
        self[record]
            .layout
            .fields
            .iter()
            .map(|field| self.spelling(field.name))
    }

    /// Ancestors before descendants, and a class once for each path to it.
    pub fn superclasses(&self, record: RecordId) -> Vec<RecordId> {
        let mut classes = Vec::new();
        let mut pending = self[record].parents.clone();
        while let Some(class) = pending.pop() {
            classes.push(class);
            pending.extend_from_slice(&self[class].parents);
        }
        classes.reverse();
        classes
    }

    pub fn trace(&mut self, record: RecordId, event: Event, span: Span) -> Result<()> {
        self.budget.allocate(size_of::<Trace>())?;
        let index = self.traces.len() as u32;
        let earlier = self[record].latest_trace.replace(index);
        self.traces.push(Trace {
            event,
            span,
            earlier,
        });
        Ok(())
    }

    /// The latest first.
    pub fn traces(&self, record: RecordId) -> impl Iterator<Item = &Trace> {
        let link = |index: Option<u32>| index.map(|index| &self.traces[index as usize]);
        std::iter::successors(link(self[record].latest_trace), move |trace| {
            link(trace.earlier)
        })
    }

    /// Points out the `defm`s that made `record`, the innermost first.
    pub fn label_defms(&self, record: RecordId, diagnostic: Diagnostic) -> Diagnostic {
        let defms: Vec<_> = self
            .traces(record)
            .filter(|trace| matches!(trace.event, Event::Defm { .. }))
            .collect();
        defms.iter().rev().fold(diagnostic, |diagnostic, defm| {
            diagnostic.label(defm.span, "instantiated by this `defm`")
        })
    }

    /// Where the def itself last set the field.
    pub fn where_set(&self, record: RecordId, field: Name) -> Option<Span> {
        self.traces(record)
            .find(|trace| trace.event == Event::Set(field))
            .map(|trace| trace.span)
    }
}
