//! One def or class.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::store::{Id, RecordId, Store};
use crate::{Diagnostic, FromValue, Span, Value};

/// A def or a class. It displays as `--print-records` shows it.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    pub(super) store: &'r Store,
    pub(super) id: RecordId,
}

impl<'r> Record<'r> {
    /// Its name, which is `anonymous_` and a number if it was given none.
    pub fn name(self) -> &'r str {
        self.store.spelling(self.store[self.id].name)
    }

    /// Whether it comes from a `def` without a name, or from `Class<…>` used as a value.
    pub fn is_anonymous(self) -> bool {
        self.store[self.id].is_anonymous
    }

    /// Whether it derives from the class of this name, directly or not.
    pub fn is_a(self, class: &str) -> bool {
        self.store
            .class_spelt(class)
            .is_some_and(|class| self.store.any_derives(&self.store[self.id].parents, class))
    }

    /// The classes that it derives from, each once, ancestors before their descendants.
    pub fn superclasses(self) -> impl Iterator<Item = Record<'r>> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.store
            .superclasses(self.id)
            .into_iter()
            .filter(move |&id| seen.insert(id))
            .map(move |id| Self { id, ..self })
    }

    /// Where its name stands, or the `Class<…>` that made it.
    pub fn span(self) -> Span {
        self.store[self.id].span
    }

    /// The name and value of each field, in the order of their declaration.
    pub fn fields(self) -> impl ExactSizeIterator<Item = (&'r str, Value<'r>)> {
        let (store, record) = (self.store, &self.store[self.id]);
        record
            .layout
            .fields
            .iter()
            .zip(&record.values)
            .map(move |(field, &id)| (store.spelling(field.name), Value { store, id }))
    }

    /// The value of a field, as a Rust type.
    ///
    /// ```
    /// # let records = intrinsics_tablegen::Parser::new()
    /// #     .parse_str("", "def ADD { bits<4> Opcode = 9; list<string> Aliases = [\"plus\"]; int Cost; }")?;
    /// let add = records.def("ADD").unwrap();
    /// assert_eq!(add.get::<i64>("Opcode")?, 9);
    /// assert_eq!(add.get::<Vec<&str>>("Aliases")?, ["plus"]);
    /// assert_eq!(add.get::<Option<i64>>("Cost")?, None);
    /// assert!(add.get::<bool>("Aliases").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such field, or its value is not a `T`.
    #[inline]
    pub fn get<T: FromValue<'r>>(self, field: &str) -> Result<T, Diagnostic> {
        let value = self.value(field);
        value
            .and_then(Value::get)
            .ok_or_else(|| self.unreadable(field, value, T::expected))
    }

    fn value(self, field: &str) -> Option<Value<'r>> {
        let store = self.store;
        let id = store.field_value(self.id, store.find_name(field.as_bytes())?)?;
        Some(Value { store, id })
    }

    #[cold]
    fn unreadable(self, field: &str, value: Option<Value>, expected: fn() -> String) -> Diagnostic {
        let store = self.store;
        let Some(Value { id, .. }) = value else {
            return store.label_defms(self.id, store.no_such_field(self.id, field, self.span()));
        };
        let owner = match store[self.id].parents[..] {
            [class] if self.is_anonymous() => format!("this `{}`", store.show_name(class)),
            _ => format!("`{}`", self.name()),
        };
        let found = if id == Id::UNSET {
            "is unset".to_owned()
        } else {
            format!("is `{}`", store.show(id))
        };
        self.field_error(
            field,
            format!(
                "the field `{field}` of {owner} {found}, but must be {}",
                expected()
            ),
        )
    }

    /// A problem with a field's value, placed where the user can mend it.
    ///
    /// That is the `let` or the declaration with which the def set the field, and otherwise the record itself.
    pub fn field_error(self, field: &str, message: impl Into<String>) -> Diagnostic {
        let set_at = self
            .store
            .find_name(field.as_bytes())
            .and_then(|name| self.store.where_set(self.id, name));
        self.store.label_defms(
            self.id,
            Diagnostic::new(set_at.unwrap_or(self.span()), message),
        )
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.store, other.store)
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Record").field(&self.name()).finish()
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.store.print_record(self.id, &mut text);
        formatter.write_str(&String::from_utf8_lossy(&text))
    }
}
