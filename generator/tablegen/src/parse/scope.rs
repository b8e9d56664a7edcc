//! What identifiers mean.

use rustc_hash::FxHashMap;

use super::Reader;
use crate::diagnostic::{Diagnostic, Result, fail};
use crate::source::Span;
use crate::store::{Id, Kind, Name, RecordId, Type};

/// Each further unknown name costs a search for a suggestion, and tells the reader little more.
const MOST_RECOVERED: usize = 100;

#[derive(Default)]
pub struct Scope {
    variables: FxHashMap<Name, Id>,
    /// Its fields and template parameters are visible, after the variables.
    record: Option<RecordId>,
    /// The variables are those of `!foreach` or its kin.
    is_binder: bool,
    /// A `foreach` statement's variable and its name, which a `defvar` may hide.
    iterator: Option<(Name, Id)>,
}

impl Scope {
    pub fn of_record(record: RecordId) -> Self {
        Self {
            record: Some(record),
            ..Self::default()
        }
    }

    pub fn of_loop(name: Name, variable: Id) -> Self {
        Self {
            iterator: Some((name, variable)),
            ..Self::default()
        }
    }
}

impl Reader<'_> {
    pub(super) fn within<T>(
        &mut self,
        scope: Scope,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.scopes.push(scope);
        let result = step(self);
        self.scopes.pop();
        result
    }

    pub(super) fn for_record<T>(
        &mut self,
        record: RecordId,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.record.replace(record);
        let result = step(self);
        self.record = outer;
        result
    }

    /// Reads the name of a variable that an operator binds.
    pub(super) fn binder(&mut self) -> Result<Name> {
        let (name, span) = self.identifier("the name of a variable")?;
        let is_bound = self
            .scopes
            .iter()
            .any(|scope| scope.is_binder && scope.variables.contains_key(&name));
        if is_bound
            || self
                .record
                .is_some_and(|record| self.store.field(record, name).is_some())
        {
            fail!(
                span,
                "`{}` is already a field or the variable of an enclosing operator",
                self.store.spelling(name)
            );
        }
        Ok(name)
    }

    /// Reads the expression in which an operator's variables are bound.
    pub(super) fn bound_value(&mut self, variables: &[(Name, Type)], expected: Type) -> Result<Id> {
        let record = match self.record.or(self.placeholder) {
            Some(record) => record,
            None => *self
                .placeholder
                .insert(self.store.new_record(Id::UNSET, Span::NOWHERE)?),
        };
        let mut scope = Scope {
            is_binder: true,
            ..Scope::of_record(record)
        };
        for &(name, ty) in variables {
            scope.variables.insert(name, self.store.variable(name, ty)?);
        }
        self.within(scope, |reader| {
            reader.for_record(record, |reader| reader.value(expected))
        })
    }

    pub(super) fn is_local_variable(&self, name: Name) -> bool {
        self.scopes
            .last()
            .is_some_and(|scope| scope.variables.contains_key(&name))
    }

    pub(super) fn check_global_is_free(&mut self, name: Name, span: Span) -> Result<()> {
        if self.global(name).is_some() {
            fail!(
                span,
                "`{}` is already a record or a global variable",
                self.store.spelling(name)
            );
        }
        Ok(())
    }

    pub(super) fn define_variable(&mut self, name: Name, value: Id, span: Span) -> Result<()> {
        if self.is_local_variable(name)
            || self
                .record
                .is_some_and(|record| self.store.field(record, name).is_some())
        {
            fail!(
                span,
                "`{}` is already a variable or a field here",
                self.store.spelling(name)
            );
        }
        match self.scopes.last_mut() {
            Some(scope) => scope.variables.insert(name, value),
            None => {
                self.check_global_is_free(name, span)?;
                self.store.globals.insert(name, value)
            }
        };
        Ok(())
    }

    pub(super) fn local(&mut self, name: Name) -> Result<Option<Id>> {
        self.store.budget.spend(self.scopes.len())?;
        for scope in self.scopes.iter().rev() {
            if let Some(&value) = scope.variables.get(&name) {
                return Ok(Some(value));
            }
            if let Some((_, variable)) = scope.iterator.filter(|&(iterator, _)| iterator == name) {
                return Ok(Some(variable));
            }
            let Some(record) = scope.record else { continue };
            if let Some((field, _)) = self.store.field(record, name) {
                return self.store.variable(name, field.ty).map(Some);
            }
            let Some(template) = &self.store[record].template else {
                continue;
            };
            if let Some(parameter) = template
                .parameters
                .iter()
                .find(|parameter| parameter.name == name)
            {
                return self
                    .store
                    .variable(parameter.qualified, parameter.ty)
                    .map(Some);
            }
            if self.store.as_text(name) == Some(b"NAME") {
                return self
                    .store
                    .variable(template.name_parameter, Type::STRING)
                    .map(Some);
            }
        }
        Ok(None)
    }

    fn global(&mut self, name: Name) -> Option<Id> {
        match self.store.def_names.get(name) {
            Some(def) => Some(self.store.def_value(def)),
            None => self.store.globals.get(&name).copied(),
        }
    }

    /// The value of an identifier that is not local.
    pub(super) fn global_value(&mut self, name: Name, span: Span) -> Result<Id> {
        if let Some(value) = self.global(name) {
            return Ok(value);
        }
        // A def may mention itself. The lookup waits until it is complete.
        if let Some(record) = self.record.map(|record| &self.store[record])
            && record.name == name
            && record.template.is_none()
            && self.multiclass.is_none()
        {
            return self.store.make(Kind::Cast, record.ty, &[name]);
        }
        let error = self.unknown_name(name, span);
        if !self.recovers || self.recovered.len() == MOST_RECOVERED {
            return Err(error.into());
        }
        self.recovered.push(error);
        Ok(Id::UNSET)
    }

    fn unknown_name(&self, name: Name, span: Span) -> Diagnostic {
        let store = &self.store;
        let word = store.spelling(name);
        let error = Diagnostic::new(span, format!("cannot find `{word}`"));
        if store.class_names.contains_key(&name) {
            return error.help(format!(
                "`{word}` is a class; `{word}<…>` makes a record of it"
            ));
        }
        let mut names: Vec<Name> = store.globals.keys().copied().collect();
        for scope in &self.scopes {
            names.extend(
                scope
                    .variables
                    .keys()
                    .copied()
                    .chain(scope.iterator.map(|(name, _)| name)),
            );
            if let Some(record) = scope.record.map(|record| &store[record]) {
                names.extend(record.layout.fields.iter().map(|field| field.name));
                names.extend(
                    record
                        .template
                        .iter()
                        .flat_map(|template| &template.parameters)
                        .map(|parameter| parameter.name),
                );
            }
        }
        error.suggest(
            word,
            names
                .into_iter()
                .map(|name| store.spelling(name))
                .chain(store.def_spellings()),
        )
    }

    pub(super) fn class_named(&self, name: Name, span: Span) -> Result<RecordId> {
        let store = &self.store;
        store.class_names.get(&name).copied().ok_or_else(|| {
            let word = store.spelling(name);
            let error = Diagnostic::new(span, format!("cannot find the class `{word}`"));
            Box::new(if self.multiclasses.contains_key(&name) {
                error.help(format!(
                    "`{word}` is a multiclass, which `defm` instantiates"
                ))
            } else {
                error.suggest(
                    word,
                    store.class_names.keys().map(|&name| store.spelling(name)),
                )
            })
        })
    }
}
