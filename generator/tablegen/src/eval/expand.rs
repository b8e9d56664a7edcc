//! Expanding loops and multiclasses, whose bodies are kept as entries until their variables are known.

use super::Stage;
use crate::diagnostic::{Diagnostic, Result, fail};
use crate::source::Span;
use crate::store::{Check, Event, Id, Kind, Name, RecordId, Store, Type};

#[derive(Clone)]
pub enum Entry {
    Record(RecordId),
    Check(Check),
    Loop(Loop),
}

/// A `foreach`; or, without a variable, one arm of an `if`, which runs once or not at all.
#[derive(Clone)]
pub struct Loop {
    pub span: Span,
    pub variable: Option<Name>,
    pub list: Id,
    pub entries: Vec<Entry>,
}

pub struct Defset {
    pub span: Span,
    pub element: Type,
    pub members: Vec<Id>,
}

pub struct Expansion {
    pub bindings: Vec<(Name, Id)>,
    /// No multiclass or loop encloses it, so every loop must be unrolled now.
    pub is_final: bool,
    /// The `defm` that is being expanded.
    pub defm: Option<Span>,
    /// Where entries go if they are not to be finished at once.
    pub output: Option<Vec<Entry>>,
}

impl Entry {
    /// Visits its records, also those inside loops.
    pub fn for_each_record(&self, visit: &mut impl FnMut(RecordId) -> Result<()>) -> Result<()> {
        match self {
            Self::Record(record) => visit(*record),
            Self::Check(_) => Ok(()),
            Self::Loop(inner) => inner
                .entries
                .iter()
                .try_for_each(|entry| entry.for_each_record(visit)),
        }
    }
}

impl Store {
    /// Copies `entries` with the expansion's bindings substituted.
    pub fn expand(&mut self, entries: &[Entry], expansion: &mut Expansion) -> Result<()> {
        self.expand_entries(entries, expansion, false)
    }

    fn expand_entries(
        &mut self,
        entries: &[Entry],
        expansion: &mut Expansion,
        is_in_loop: bool,
    ) -> Result<()> {
        self.budget.spend(2)?;
        for entry in entries {
            match *entry {
                Entry::Loop(ref inner) => self
                    .nested(|store| store.expand_loop(inner, expansion))
                    .map_err(|fault| fault.or_at(inner.span))?,
                Entry::Check(check) => {
                    let check =
                        self.with_bindings(&expansion.bindings, Stage::default(), |store, env| {
                            store.resolve_check(check, env)
                        })?;
                    match &mut expansion.output {
                        Some(output) => {
                            self.budget.allocate(2 * size_of::<Entry>())?;
                            output.push(Entry::Check(check));
                        }
                        None => self.run_check(check)?,
                    }
                }
                Entry::Record(prototype) => {
                    let record = self.copy_record(prototype)?;
                    if let Some(span) = expansion.defm {
                        self.trace(
                            record,
                            Event::Defm {
                                is_listed: !is_in_loop,
                            },
                            span,
                        )?;
                    }
                    self.with_bindings(
                        &expansion.bindings,
                        Stage::within(Some(record)),
                        |store, env| store.resolve_record(record, env),
                    )
                    .map_err(|fault| self.in_record(record, fault))?;
                    match &mut expansion.output {
                        Some(output) => output.push(Entry::Record(record)),
                        None => self.complete(record)?,
                    }
                }
            }
        }
        Ok(())
    }

    fn expand_loop(&mut self, source: &Loop, expansion: &mut Expansion) -> Result<()> {
        let mut list = self.substitute(source.list, &expansion.bindings, Stage::default())?;
        // Whether records exist hangs on this condition, so it cannot wait for any record's completion.
        if expansion.is_final
            && let Some(&[condition, then, otherwise]) = self.operands_if(Kind::If, list)
        {
            let condition = self.substitute(
                condition,
                &expansion.bindings,
                Stage {
                    owner: None,
                    is_final: true,
                },
            )?;
            list = match self.as_number(condition) {
                Some(0) => otherwise,
                Some(_) => then,
                None => fail!(
                    "the condition could not be resolved to a number: {}",
                    self.describe(condition)
                ),
            };
        }
        let Some(count) = self.as_list(list).map(<[Id]>::len) else {
            if expansion.is_final {
                fail!(
                    "the list of this loop could not be resolved: `{}`",
                    self.show(list)
                );
            }
            self.budget.allocate(2 * size_of::<Entry>())?;
            let outer = expansion.output.replace(Vec::new());
            self.expand_entries(&source.entries, expansion, true)?;
            let entries = std::mem::replace(&mut expansion.output, outer).unwrap_or_default();
            expansion
                .output
                .get_or_insert_default()
                .push(Entry::Loop(Loop {
                    list,
                    entries,
                    ..*source
                }));
            return Ok(());
        };
        let Some(variable) = source.variable else {
            return (0..count)
                .try_for_each(|_| self.expand_entries(&source.entries, expansion, true));
        };
        let outer_count = expansion.bindings.len();
        let position = expansion
            .bindings
            .iter()
            .position(|&(name, _)| name == variable)
            .unwrap_or(outer_count);
        expansion
            .bindings
            .resize(outer_count.max(position + 1), (variable, Id::UNSET));
        let hidden = expansion.bindings[position];
        for index in 0..count {
            expansion.bindings[position].1 = self.operands(list)[index];
            self.expand_entries(&source.entries, expansion, true)?;
        }
        expansion.bindings[position] = hidden;
        expansion.bindings.truncate(outer_count);
        Ok(())
    }

    pub(super) fn add_to_defsets(&mut self, record: RecordId) -> Result<()> {
        for index in 0..self.work.defsets.len() {
            self.budget.allocate(2 * size_of::<Id>())?;
            let def = self.def_value(record);
            let &Defset { span, element, .. } = &self.work.defsets[index];
            if !self.is_subtype(self.type_of(def), element) {
                let message = format!(
                    "a set of `{}` cannot hold {}",
                    self.type_name(element),
                    self.describe(def)
                );
                return Err(Diagnostic::unplaced(message)
                    .label(span, "in this `defset`")
                    .into());
            }
            self.work.defsets[index].members.push(def);
        }
        Ok(())
    }
}
