//! Building a record: fields from its classes, its declarations and `let`.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Stage;
use super::env::Env;
use crate::diagnostic::{Diagnostic, Result, fail};
use crate::limits;
use crate::source::Span;
use crate::store::{Arguments, Event, Field, Id, Kind, Layout, Name, RecordId, Store, Type};

pub type Bindings = SmallVec<[(Name, Id); 16]>;

/// `Class<…>` or `Multiclass<…>`.
pub struct Reference {
    pub template: RecordId,
    /// Each argument's position or qualified name, then its value.
    pub arguments: Arguments,
    pub span: Span,
}

/// One item of a `let`.
#[derive(Clone)]
pub struct Assignment {
    pub name: Name,
    /// The bits that it sets, the least significant first; empty for the whole field.
    pub bits: Vec<usize>,
    pub merge: Merge,
    pub value: Id,
    pub name_span: Span,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Merge {
    Replace,
    Append,
    Prepend,
}

/// The layout of a record that had one layout and inherited another.
pub struct Merged {
    layout: Arc<Layout>,
    /// Where each inherited field went.
    positions: Vec<usize>,
    _sources: [Arc<Layout>; 2],
}

impl Store {
    /// Each parameter of `template` with its argument or its default.
    pub fn bind(&self, template: RecordId, arguments: &[Id]) -> Bindings {
        let parameters = &self.template(template).parameters;
        let mut bindings: Bindings = parameters
            .iter()
            .map(|parameter| (parameter.qualified, parameter.default))
            .collect();
        for argument in arguments.chunks(2) {
            let position = match self.as_int(argument[0]) {
                Some(position) => Some(position as usize),
                None => parameters
                    .iter()
                    .position(|parameter| parameter.qualified == argument[0]),
            };
            if let Some(position) = position {
                bindings[position].1 = argument[1];
            }
        }
        bindings
    }

    pub fn inherit(&mut self, record: RecordId, parent: &Reference) -> Result<()> {
        let class = parent.template;
        if self.any_derives(&self[record].parents, class) {
            fail!(
                parent.span,
                "`{}` already derives from `{}`",
                self.show_name(record),
                self.show_name(class)
            );
        }
        self.copy_fields(record, class)
            .map_err(|fault| fault.or_at(parent.span))?;
        let name = match &self[record].template {
            Some(template) => self.variable(template.name_parameter, Type::STRING)?,
            None => self[record].name,
        };
        let mut bindings = self.bind(class, &parent.arguments);
        bindings.push((self.template(class).name_parameter, name));
        self.with_bindings(&bindings, Stage::within(Some(record)), |store, env| {
            store.resolve_defaults(record, env)?;
            store.resolve_record(record, env)
        })
        .and_then(|()| self.add_parent(record, class))
        .map_err(|fault| fault.or_at(parent.span))
    }

    /// A parent's arguments mean nothing to a class's own defaults, but `!and(0, x)` folds on the way.
    fn resolve_defaults(&mut self, record: RecordId, env: &Env) -> Result<()> {
        let template = self[record].template.as_ref();
        for index in 0..template.map_or(0, |template| template.parameters.len()) {
            let parameter = self.template(record).parameters[index];
            let default = self.resolve(parameter.default, env)?;
            if let Some(default) = self.fit(default, parameter.ty)? {
                self.template_mut(record).parameters[index].default = default;
            }
        }
        Ok(())
    }

    pub(super) fn copy_fields(&mut self, record: RecordId, class: RecordId) -> Result<()> {
        let bytes = size_of_val(&*self[class].values) + size_of_val(&*self[class].checks);
        self.budget.allocate(bytes)?;
        if !self[class].checks.is_empty() {
            let checks = self[class].checks.clone();
            self[record].checks.extend(checks);
        }
        if self[record].values.is_empty() {
            self[record].layout = self[class].layout.clone();
            self[record].values = self[class].values.clone();
            return Ok(());
        }
        if self[class].values.is_empty() {
            return Ok(());
        }
        let merged = self.merge_layouts(self[record].layout.clone(), self[class].layout.clone())?;
        self[record].layout = merged.layout.clone();
        let added = merged.layout.fields.len() - self[record].values.len();
        self[record].values.reserve_exact(added);
        for (index, &position) in merged.positions.iter().enumerate() {
            let value = self[class].values[index];
            if position == self[record].values.len() {
                self[record].values.push(value);
            } else {
                self.redeclare(record, position, self[class].layout.fields[index], value)?;
            }
        }
        Ok(())
    }

    fn merge_layouts(&mut self, own: Arc<Layout>, inherited: Arc<Layout>) -> Result<Arc<Merged>> {
        let key = (Arc::as_ptr(&own).addr(), Arc::as_ptr(&inherited).addr());
        if let Some(merged) = self.work.merges.get(&key) {
            return Ok(merged.clone());
        }
        self.budget
            .allocate((own.fields.len() + inherited.fields.len()) * Layout::BYTES_PER_FIELD)?;
        let mut layout = Layout::clone(&own);
        let positions = inherited
            .fields
            .iter()
            .map(|&field| {
                layout
                    .position(field.name)
                    .unwrap_or_else(|| layout.push(field))
            })
            .collect();
        let layout = if layout.fields.len() == own.fields.len() {
            own.clone()
        } else {
            Arc::new(layout)
        };
        let merged = Arc::new(Merged {
            layout,
            positions,
            _sources: [own, inherited],
        });
        self.work.merges.insert(key, merged.clone());
        Ok(merged)
    }

    /// A second declaration keeps the first one's type, and replaces its value.
    fn redeclare(
        &mut self,
        record: RecordId,
        position: usize,
        again: Field,
        value: Id,
    ) -> Result<()> {
        let first = self[record].layout.fields[position];
        let Some(value) = self.fit(value, first.ty)? else {
            let message = format!(
                "the field `{}` is declared with two types",
                self.spelling(first.name)
            );
            return Err(Diagnostic::unplaced(message)
                .label(
                    first.span,
                    format!("first as `{}`", self.type_name(first.ty)),
                )
                .label(
                    again.span,
                    format!("then as `{}`", self.type_name(again.ty)),
                )
                .into());
        };
        self[record].values[position] = value;
        Ok(())
    }

    pub(super) fn add_parent(&mut self, record: RecordId, class: RecordId) -> Result<()> {
        if self[record].template.is_some() {
            self.add_ancestors(record, class)?;
        }
        if self[record].parents.len() == limits::PARENTS {
            return Err(limits::exceeded("the number of parents", limits::PARENTS));
        }
        self[record].parents.push(class);
        self[record].ty = match self[record].parents[..] {
            [_] => self.template(class).ty,
            _ => self.record_type(self[record].parents.clone())?,
        };
        Ok(())
    }

    fn add_ancestors(&mut self, class: RecordId, parent: RecordId) -> Result<()> {
        if self.any_derives(&[parent], class) {
            fail!("`{}` would derive from itself", self.show_name(class));
        }
        let mut heirs = vec![(class, 1)];
        // A class that was only declared may have subclasses before it has parents.
        if self.template(class).has_subclasses {
            for index in 0..self.classes.len() {
                let other = self.classes[index];
                self.budget.spend(1 + self.template(other).paths)?;
                let paths = self
                    .superclasses(other)
                    .iter()
                    .filter(|&&ancestor| ancestor == class)
                    .count();
                heirs.extend((paths > 0).then_some((other, paths)));
            }
        }
        self.template_mut(parent).has_subclasses = true;
        let mut added = self.template(parent).ancestors.clone();
        added.push(parent);
        let added_paths = self.template(parent).paths + 1;
        for (heir, paths) in heirs {
            self.budget.allocate(size_of_val(&*added))?;
            self.budget
                .spend(added.len() + self.template(heir).ancestors.len())?;
            let template = self.template_mut(heir);
            template.ancestors.extend(&added);
            template.ancestors.sort();
            template.ancestors.dedup();
            template.paths += paths * added_paths;
            if template.paths > limits::SUPERCLASSES {
                return Err(limits::exceeded(
                    "the number of superclasses",
                    limits::SUPERCLASSES,
                ));
            }
        }
        Ok(())
    }

    pub fn declare(&mut self, record: RecordId, field: Field) -> Result<()> {
        let unset = self.unset(field.ty)?;
        if let Some(position) = self[record].layout.position(field.name) {
            return self.redeclare(record, position, field, unset);
        }
        let is_shared = Arc::strong_count(&self[record].layout) > 1;
        let copied = if is_shared {
            self[record].values.len()
        } else {
            0
        };
        self.budget
            .allocate((copied + 1) * Layout::BYTES_PER_FIELD)?;
        Arc::make_mut(&mut self[record].layout).push(field);
        self[record].values.push(unset);
        Ok(())
    }

    pub fn no_such_field(&self, record: RecordId, name: &str, span: Span) -> Diagnostic {
        Diagnostic::new(
            span,
            format!("`{}` has no field `{name}`", self.show_name(record)),
        )
        .suggest(name, self.field_names(record))
    }

    pub fn assign(&mut self, record: RecordId, assignment: &Assignment) -> Result<()> {
        let &Assignment { name, span, .. } = assignment;
        self.budget.spend(4)?;
        let Some(position) = self[record].layout.position(name) else {
            let error = self.no_such_field(record, self.spelling(name), assignment.name_span);
            return Err(self
                .label_defms(record, error.label(self[record].span, "in this record"))
                .into());
        };
        let (field, old) = (
            self[record].layout.fields[position],
            self[record].values[position],
        );
        let value = self
            .merged_value(field, old, assignment)
            .map_err(|fault| fault.or_at(span))?;
        let Some(value) = self.fit(value, field.ty)? else {
            return Err(self.mismatch(field, value).or_at(span));
        };
        self[record].values[position] = value;
        if self[record].template.is_none() {
            self.trace(record, Event::Set(name), span)?;
        }
        Ok(())
    }

    pub(super) fn mismatch(&self, field: Field, value: Id) -> Box<Diagnostic> {
        let (name, ty) = (self.spelling(field.name), self.type_name(field.ty));
        Diagnostic::unplaced(format!(
            "the field `{name}` of type `{ty}` cannot hold {}",
            self.describe(value)
        ))
        .label(field.span, "declared here")
        .into()
    }

    /// What a field holds after `assignment`, before conversion to its type.
    fn merged_value(&mut self, field: Field, old: Id, assignment: &Assignment) -> Result<Id> {
        let value = assignment.value;
        if !assignment.bits.is_empty() {
            return self.replace_bits(field, old, &assignment.bits, value);
        }
        if assignment.merge == Merge::Replace {
            if self.operands_if(Kind::Variable, value) == Some(&[field.name]) {
                fail!("the field `{}` is set to itself", self.spelling(field.name));
            }
            return Ok(value);
        }
        let join = match field.ty {
            Type::STRING => Kind::StrConcat,
            Type::DAG => Kind::Con,
            ty if self.element_type(ty).is_some() => Kind::ListConcat,
            ty => fail!(
                "only lists, strings and dags can be added to, and `{}` is `{}`",
                self.spelling(field.name),
                self.type_name(ty)
            ),
        };
        let Some(value) = self.cast(value, field.ty)? else {
            return Err(self.mismatch(field, value));
        };
        if old == Id::UNSET {
            return Ok(value);
        }
        let operands = if assignment.merge == Merge::Append {
            [old, value]
        } else {
            [value, old]
        };
        let joined = self.apply(join, field.ty, &operands, Stage::default())?;
        // A joined list takes its type from the first part, which may be narrower than the second.
        match self.as_list(joined).map(<[Id]>::to_vec) {
            Some(elements) => self.make(Kind::List, field.ty, &elements),
            None => Ok(joined),
        }
    }

    fn replace_bits(&mut self, field: Field, old: Id, indices: &[usize], value: Id) -> Result<Id> {
        let Some(mut bits) = self.operands_if(Kind::Bits, old).map(<[Id]>::to_vec) else {
            fail!(
                "the field `{}` is `{}`, which has no bits to set",
                self.spelling(field.name),
                self.type_name(field.ty)
            );
        };
        let ty = self.bits_type(indices.len())?;
        let Some(value) = self.cast(value, ty)? else {
            fail!(
                "{} does not fit {} bits",
                self.describe(value),
                indices.len()
            );
        };
        let mut is_set = vec![false; bits.len()];
        for (from, &to) in indices.iter().enumerate() {
            match is_set
                .get_mut(to)
                .map(|is_set| std::mem::replace(is_set, true))
            {
                None => fail!(
                    "the field `{}` of type `{}` has no bit {to}",
                    self.spelling(field.name),
                    self.type_name(field.ty)
                ),
                Some(true) => fail!("bit {to} of `{}` is set twice", self.spelling(field.name)),
                Some(false) => bits[to] = self.bit_of(value, from)?,
            }
        }
        self.make(Kind::Bits, field.ty, &bits)
    }
}
