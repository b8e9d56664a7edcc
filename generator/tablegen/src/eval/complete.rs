//! Finishing a def: its fields read one another, its checks run, and it gets its name.

use smallvec::SmallVec;

use super::Stage;
use super::env::Env;
use crate::diagnostic::{Diagnostic, Fault, Result, fail};
use crate::limits;
use crate::source::Span;
use crate::store::{Check, Id, Kind, RecordId, Store, Type};

impl Store {
    fn next_anonymous_text(&mut self) -> Result<Id> {
        let mut text = SmallVec::<[u8; 32]>::from_slice(b"anonymous_");
        text.extend_from_slice(
            itoa::Buffer::new()
                .format(self.work.anonymous_names)
                .as_bytes(),
        );
        self.work.anonymous_names += 1;
        self.string(text)
    }

    pub fn next_anonymous_name(&mut self) -> Result<Id> {
        let text = self.next_anonymous_text()?;
        self.make(Kind::AnonymousName, Type::STRING, &[text])
    }

    pub(super) fn resolve_record(&mut self, record: RecordId, env: &Env) -> Result<()> {
        self[record].name = self.resolve(self[record].name, env)?;
        let count = self[record].values.len();
        self.budget.spend(count / 2)?;
        for position in 0..count {
            let old = self[record].values[position];
            let new = self
                .resolve(old, env)
                .map_err(|fault| self.in_field(record, position, fault))?;
            if new != old {
                let field = self[record].layout.fields[position];
                self[record].values[position] = self
                    .fit(new, field.ty)?
                    .ok_or_else(|| self.mismatch(field, new))?;
            }
        }
        // Assertions are evaluated before dumps.
        for assertions in [true, false] {
            for index in 0..self[record].checks.len() {
                let check = self[record].checks[index];
                if check.condition.is_some() == assertions {
                    self[record].checks[index] = self.resolve_check(check, env)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn resolve_check(&mut self, check: Check, env: &Env) -> Result<Check> {
        self.budget.spend(1)?;
        let mut resolve = |value| {
            self.resolve(value, env)
                .map_err(|fault| fault.label(check.span, "while evaluating this"))
        };
        Ok(Check {
            condition: check.condition.map(&mut resolve).transpose()?,
            message: resolve(check.message)?,
            ..check
        })
    }

    #[cold]
    fn in_field(&self, record: RecordId, position: usize, fault: Fault) -> Fault {
        let field = self[record].layout.fields[position];
        let set_at = self.where_set(record, field.name);
        let fault = fault.or_at(set_at.unwrap_or(Span::NOWHERE));
        fault
            .label(
                set_at.unwrap_or(field.span),
                format!("while evaluating `{}`", self.spelling(field.name)),
            )
            .into()
    }

    /// Says which record was being made when `fault` arose.
    #[cold]
    pub(super) fn in_record(&self, record: RecordId, fault: Fault) -> Fault {
        let span = self[record].span;
        let mut diagnostic = *fault.or_at(span);
        if diagnostic.span() != span {
            diagnostic = diagnostic.label(span, "in this record");
        }
        self.label_defms(record, diagnostic).into()
    }

    /// `Class<…>` as a value: the def that it stands for, unless its arguments are still open.
    pub fn instance(&mut self, class: RecordId, arguments: &[Id], span: Span) -> Result<Id> {
        let instance = self.make(Kind::Instance, self.template(class).ty, arguments)?;
        let mut is_open = false;
        for &argument in arguments {
            is_open |= self.is_open(argument)?;
        }
        self.settle_instance(instance, span, is_open)
    }

    /// Where an instance was first mentioned.
    pub(super) fn origin(&self, instance: Id) -> Span {
        let annex = self.annex(instance);
        self.as_def(annex)
            .map(|def| self[def].span)
            .or_else(|| self.as_place(annex))
            .unwrap_or(Span::NOWHERE)
    }

    pub(super) fn settle_instance(
        &mut self,
        instance: Id,
        span: Span,
        is_open: bool,
    ) -> Result<Id> {
        let annex = self.annex(instance);
        if is_open {
            if annex == Id::UNSET {
                let place = self.place(span)?;
                self.set_annex(instance, place);
            }
            return Ok(instance);
        }
        if self.kind(annex) == Kind::Def {
            return Ok(annex);
        }
        let span = self.as_place(annex).unwrap_or(span);
        let name = self.next_anonymous_text()?;
        let record = self.new_record(name, span)?;
        self[record].is_anonymous = true;
        self.nested(|store| store.instantiate(record, instance))
            .map_err(|fault| self.in_record(record, fault))?;
        let def = self.def_value(record);
        self.set_annex(instance, def);
        Ok(def)
    }

    fn instantiate(&mut self, record: RecordId, instance: Id) -> Result<()> {
        let Some(&[class]) = self.classes_of(self.type_of(instance)) else {
            unreachable!("an instance has the type of its class");
        };
        self.copy_fields(record, class)?;
        let bindings = self.bind(class, self.operands(instance));
        self.with_bindings(&bindings, Stage::within(Some(record)), |store, env| {
            store.resolve_record(record, env)
        })?;
        self.add_parent(record, class)?;
        self.with_fields(record, None, |store, env| store.resolve_record(record, env))?;
        self.register(record)?;
        self.run_checks(record)
    }

    /// Finishes the record of a `def`.
    pub fn complete(&mut self, record: RecordId) -> Result<()> {
        self.try_complete(record)
            .map_err(|fault| self.in_record(record, fault))
    }

    fn try_complete(&mut self, record: RecordId) -> Result<()> {
        let name = self[record].name;
        let is_named_late = self.as_text(name).is_none() && !self[record].is_anonymous;
        let mut renamed = None;
        if let Some(&[text]) = self.operands_if(Kind::AnonymousName, name)
            && self.def_named(text).is_some()
        {
            renamed = Some((name, self.next_anonymous_text()?));
        }
        self.with_fields(record, renamed, |store, env| {
            store.resolve_record(record, env)
        })?;
        self.check_resolved(record)?;
        let name = self[record].name;
        self[record].name = match self.as_text(name).map(str::from_utf8) {
            Some(Ok(_)) if self.kind(name) == Kind::String => name,
            Some(Ok(text)) => self.string(String::from(text))?,
            Some(Err(_)) => fail!("the name {} is not UTF-8 text", self.show(name)),
            None => fail!(
                "the name `{}` could not be fully resolved to a string",
                self.show(name)
            ),
        };
        self.run_checks(record)?;
        // LLVM looks for a clash before it resolves the name, and later keeps the first of the two.
        // That happens to a named `def` under an anonymous `defm` in a loop.
        if is_named_late && self.def_named(self[record].name).is_some() {
            return Ok(());
        }
        self.add_to_defsets(record)?;
        self.register(record)
    }

    fn register(&mut self, record: RecordId) -> Result<()> {
        let name = self[record].name;

        if let Some(earlier) = self.def_names.insert(name, record) {
            let error = Diagnostic::unplaced(format!(
                "the record `{}` is defined twice",
                self.show_name(record)
            ));
            return Err(error.label(self[earlier].span, "first defined here").into());
        }
        self.defs.push(record);
        self.pay_for_printing(record)
    }

    /// A record that shares its values is cheap to make, but whoever prints it pays for all of them.
    pub fn pay_for_printing(&mut self, record: RecordId) -> Result<()> {
        let data = &self[record];
        let mut bytes = data.layout.name_bytes;
        for node in data.values.iter().map(|&value| self.node(value)) {
            bytes += if data.template.is_some() {
                node.weight as usize
            } else {
                limits::check_value(node.weight as usize)?;
                // JSON, which has only defs, spells a dag out again at each level.
                node.weight as usize * usize::from(node.depth.max(1))
            };
        }
        let classes = data
            .parents
            .iter()
            .map(|&class| self.template(class).paths + 1);
        self.budget.spend(bytes / 8 + classes.sum::<usize>() * 4)
    }

    fn check_resolved(&self, record: RecordId) -> Result<()> {
        let data = &self[record];
        // Bits may stand for bits of other fields, which is how an encoding refers to its operands.
        let is_settled_bit =
            |&bit: &Id| match *self.operands_if(Kind::BitOf, bit).unwrap_or_default() {
                [of, _] => self
                    .operands_if(Kind::Variable, of)
                    .is_some_and(|name| data.layout.position(name[0]).is_some()),
                _ => self.kind(bit) == Kind::Variable || self.is_concrete(bit),
            };
        for (field, &value) in data.layout.fields.iter().zip(&data.values) {
            if self.is_concrete(value)
                || field.is_marked
                || self
                    .operands_if(Kind::Bits, value)
                    .is_some_and(|bits| bits.iter().all(is_settled_bit))
            {
                continue;
            }
            let (name, owner) = (self.spelling(field.name), self.show_name(record));
            let message = format!(
                "the field `{name}` of `{owner}` could not be fully resolved: `{}`",
                self.show(value)
            );
            let mut error = match self.where_set(record, field.name) {
                Some(span) => Diagnostic::new(span, message),
                None => Diagnostic::unplaced(message).label(field.span, "declared here"),
            };
            if let Some(reason) = self.why_unresolved(value) {
                error = error.help(reason);
            }
            return Err(error.into());
        }
        Ok(())
    }

    /// Explains the innermost part of `value` that is stuck.
    fn why_unresolved(&self, mut value: Id) -> Option<String> {
        // The body of `!foreach` and its kin is open by nature.
        let inputs = |value| match self.kind(value) {
            Kind::Foreach | Kind::Filter | Kind::Sort | Kind::Foldl => &self.operands(value)[..2],
            _ => self.operands(value),
        };
        while let Some(&inner) = inputs(value)
            .iter()
            .find(|&&part| !self.is_concrete(part) && self.kind(part) != Kind::Type)
        {
            value = inner;
        }
        Some(match (self.kind(value), self.operands(value)) {
            (Kind::Variable, &[name]) if self.spelling(name).ends_with(":NAME") => {
                "`NAME` has no value in a class that is used as a value".to_owned()
            }
            (Kind::Variable, &[name]) => {
                format!("`{}` is unset, or depends on itself", self.spelling(name))
            }
            (Kind::Cast, &[operand]) => format!(
                "`{}` does not fit `{}`",
                self.show(operand),
                self.type_name(self.type_of(value))
            ),
            (Kind::Element | Kind::Slice, &[list, index]) => {
                format!(
                    "the list has {} elements, and the index is `{}`",
                    self.as_list(list)?.len(),
                    self.show(index)
                )
            }
            (_, operands) if operands.contains(&Id::UNSET) => {
                format!("`{}` has an unset operand", self.show(value))
            }
            _ => return None,
        })
    }

    fn run_checks(&mut self, record: RecordId) -> Result<()> {
        let mut checks = std::mem::take(&mut self[record].checks);
        checks.sort_by_key(|check| check.condition.is_none());
        checks.into_iter().try_for_each(|check| {
            let check =
                self.with_fields(record, None, |store, env| store.resolve_check(check, env))?;
            self.run_check(check)
        })
    }

    pub fn run_check(
        &mut self,
        Check {
            span,
            condition,
            message,
        }: Check,
    ) -> Result<()> {
        let text = || self.as_text(message).map(String::from_utf8_lossy);
        match condition.map(|condition| (condition, self.as_number(condition))) {
            Some((_, Some(0))) => fail!(
                span,
                "assertion failed: {}",
                text().unwrap_or_else(|| self.show(message).into())
            ),
            Some((_, Some(_))) => Ok(()),
            Some((condition, None)) => fail!(
                span,
                "an assertion needs a known `bit`, `bits` or `int`, not {}",
                self.describe(condition)
            ),
            None => {
                let Some(text) = text() else {
                    fail!(
                        span,
                        "`dump` needs a known string, not {}",
                        self.describe(message)
                    )
                };
                let dump = Diagnostic::new(span, text);
                self.budget.spend(500 + dump.message().len())?;
                self.dumps.push(dump);
                Ok(())
            }
        }
    }
}
