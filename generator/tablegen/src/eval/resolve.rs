//! Substitution of values for variables.

use std::cell::Cell;
use std::ops::Range;

use super::fold::padded;
use crate::diagnostic::Result;
use crate::store::{Id, Kind, Name, RecordId, Store, Type, triggers};

/// When, and for which record, something is evaluated.
#[derive(Clone, Copy, Default)]
pub struct Stage {
    pub owner: Option<RecordId>,
    /// No later stage follows, so a lookup by name must succeed or fail now.
    pub is_final: bool,
}

impl Stage {
    pub fn within(owner: Option<RecordId>) -> Self {
        Self {
            owner,
            is_final: false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Binding {
    name: Name,
    value: Id,
    progress: Progress,
}

/// Bound values may mention one another, as defaults do. Each is resolved when first needed.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Fresh,
    Underway,
    Done,
}

#[derive(Clone, Copy)]
pub enum Slot {
    Fresh,
    Underway,
    Done(Id),
}

/// A substitution.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    /// It leaves alone any value that has none of these.
    triggers: u32,
    pub stage: Stage,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    /// A range of the workspace's bindings.
    Bindings { start: usize, end: usize },
    /// A record's own fields, whose slots start at `slots`, and the name that replaces its anonymous one.
    Fields {
        record: RecordId,
        slots: usize,
        renamed: Option<(Id, Id)>,
    },
    /// Inside an operator that binds these names itself.
    Hiding {
        names: [Name; 2],
        outer: &'a Env<'a>,
    },
    /// Inside a class's arguments, noting whether any variable is left open.
    Watching {
        is_open: &'a Cell<bool>,
        outer: &'a Env<'a>,
    },
}

impl Env<'_> {
    const EMPTY: Env<'static> = Env {
        triggers: triggers::ANYTHING,
        stage: Stage {
            owner: None,
            is_final: false,
        },
        source: Source::Bindings { start: 0, end: 0 },
    };

    fn hiding(&self, names: [Name; 2]) -> Env<'_> {
        Env {
            source: Source::Hiding { names, outer: self },
            ..*self
        }
    }

    fn watching<'a>(&'a self, is_open: &'a Cell<bool>) -> Env<'a> {
        Env {
            triggers: triggers::VARIABLES | triggers::ANYTHING,
            stage: Stage::within(self.stage.owner),
            source: Source::Watching {
                is_open,
                outer: self,
            },
        }
    }
}

impl Store {
    /// Runs `step` under a substitution of distinct names.
    #[inline]
    pub fn with_bindings<T>(
        &mut self,
        bindings: &[(Name, Id)],
        stage: Stage,
        step: impl FnOnce(&mut Self, &Env) -> Result<T>,
    ) -> Result<T> {
        self.budget.spend(bindings.len())?;
        let start = self.work.bindings.len();
        let mut triggers = triggers::ANYTHING
            | if stage.is_final {
                triggers::COMPLETION
            } else {
                0
            };
        for &(name, value) in bindings {
            triggers |= triggers::variable(name);
            let progress = if self.node(value).triggers == 0 {
                Progress::Done
            } else {
                Progress::Fresh
            };
            self.work.bindings.push(Binding {
                name,
                value,
                progress,
            });
        }
        let source = Source::Bindings {
            start,
            end: start + bindings.len(),
        };
        let result = step(
            self,
            &Env {
                triggers,
                stage,
                source,
            },
        );
        self.work.bindings.truncate(start);
        result
    }

    pub fn substitute(&mut self, value: Id, bindings: &[(Name, Id)], stage: Stage) -> Result<Id> {
        self.with_bindings(bindings, stage, |store, env| store.resolve(value, env))
    }

    /// Runs `step` under the last substitution, that of a record's own fields.
    pub fn with_fields<T>(
        &mut self,
        record: RecordId,
        renamed: Option<(Id, Id)>,
        step: impl FnOnce(&mut Self, &Env) -> Result<T>,
    ) -> Result<T> {
        let slots = self.work.slots.len();
        self.work
            .slots
            .resize(slots + self[record].values.len(), Slot::Fresh);
        let stage = Stage {
            owner: Some(record),
            is_final: true,
        };
        let result = step(
            self,
            &Env {
                triggers: u32::MAX,
                stage,
                source: Source::Fields {
                    record,
                    slots,
                    renamed,
                },
            },
        );
        self.work.slots.truncate(slots);
        result
    }

    #[inline(always)]
    pub fn resolve(&mut self, value: Id, env: &Env) -> Result<Id> {
        let node = self.node(value);
        if node.triggers & env.triggers == 0 {
            return Ok(value);
        }
        if node.kind == Kind::Variable {
            self.resolve_variable(value, env)
        } else {
            self.resolve_compound(value, env)
        }
    }

    /// The most frequent step of all, so its usual case stands apart from [`Self::look_up`].
    fn resolve_variable(&mut self, variable: Id, env: &Env) -> Result<Id> {
        let name = self.operands(variable)[0];
        if let Source::Bindings { start, end } = env.source
            && end - start <= 16
        {
            match self.work.bindings[start..end]
                .iter()
                .find(|binding| binding.name == name)
            {
                None => return Ok(variable),
                Some(binding) if binding.progress == Progress::Done => return Ok(binding.value),
                Some(_) => {}
            }
        }
        Ok(self.look_up(name, env)?.unwrap_or(variable))
    }

    fn resolve_compound(&mut self, value: Id, env: &Env) -> Result<Id> {
        let (kind, ty) = (self.kind(value), self.type_of(value));
        self.nested(|store| match kind {
            Kind::AnonymousName => store.resolve_anonymous_name(value, env),
            Kind::Bits => store.resolve_bits(value, ty, env),
            Kind::List | Kind::Dag | Kind::Cond => store.resolve_many(value, kind, ty, env),
            Kind::Instance => store.resolve_instance(value, ty, env),
            Kind::Foreach | Kind::Filter | Kind::Sort | Kind::Foldl => {
                store.resolve_binder(value, kind, ty, env)
            }
            _ => store.resolve_operator(value, kind, ty, env),
        })
    }

    #[inline(never)]
    fn resolve_anonymous_name(&mut self, value: Id, env: &Env) -> Result<Id> {
        let name = self.look_up(value, env)?.unwrap_or(value);
        Ok(match self.operands_if(Kind::AnonymousName, name) {
            Some(&[text]) if env.stage.is_final => text,
            _ => name,
        })
    }

    /// An operator with up to three operands.
    #[inline(always)]
    fn resolve_operator(&mut self, value: Id, kind: Kind, ty: Type, env: &Env) -> Result<Id> {
        let count = self.operands(value).len();
        let [a, b, c] = padded(self.operands(value));
        let first = self.resolve(a, env)?;
        if kind == Kind::If
            && let Some(condition) = self.as_number(first)
        {
            return self.resolve(if condition != 0 { b } else { c }, env);
        }
        if let Some(result) = self.short_circuit(kind, first) {
            return self.int(result);
        }
        let second = self.resolve(b, env)?;
        let third = if count == 3 { self.resolve(c, env)? } else { c };
        let is_last_chance =
            || env.stage.is_final && matches!(kind, Kind::Cast | Kind::Exists | Kind::Instances);
        if first == a && second == b && third == c && !is_last_chance() {
            return Ok(value);
        }
        match self.fold(kind, ty, [first, second, third], env.stage)? {
            Some(result) => Ok(result),
            None => self.make(kind, ty, &[first, second, third][..count]),
        }
    }

    /// The result of `!and` or `!or`, if the first operand decides it.
    #[inline]
    pub fn short_circuit(&self, kind: Kind, first: Id) -> Option<i64> {
        let deciding = match kind {
            Kind::And => 0,
            Kind::Or => -1,
            _ => return None,
        };
        self.as_number(first).filter(|&number| number == deciding)
    }

    #[inline(never)]
    fn resolve_binder(&mut self, value: Id, kind: Kind, ty: Type, env: &Env) -> Result<Id> {
        let mut new = [Id::UNSET; 5];
        let count = self.operands(value).len();
        new[..count].copy_from_slice(self.operands(value));
        new[0] = self.resolve(new[0], env)?;
        new[1] = self.resolve(new[1], env)?;
        let names = if kind == Kind::Foldl {
            [new[2], new[3]]
        } else {
            [new[0]; 2]
        };
        new[count - 1] = self.resolve(new[count - 1], &env.hiding(names))?;
        if new[..count] == *self.operands(value) {
            return Ok(value);
        }
        self.apply(kind, ty, &new[..count], env.stage)
    }

    /// Pushes the resolved operands of `value`, from the one at `skip` on.
    fn push_resolved(&mut self, value: Id, skip: usize, env: &Env) -> Result<()> {
        let count = self.operands(value).len();
        self.budget.spend(count / 2)?;
        for index in skip..count {
            let operand = self.resolve(self.operands(value)[index], env)?;
            self.stack.push(operand);
        }
        Ok(())
    }

    /// Pops the stack down to `base` if it holds just the operands of `value`.
    fn pop_if_unchanged(&mut self, value: Id, base: usize) -> bool {
        let is_unchanged = self.stack[base..] == *self.operands(value);
        if is_unchanged {
            self.stack.truncate(base);
        }
        is_unchanged
    }

    #[inline(never)]
    fn resolve_many(&mut self, value: Id, kind: Kind, ty: Type, env: &Env) -> Result<Id> {
        let base = self.stack.len();
        if kind == Kind::Dag {
            // A dag's operator comes after its arguments.
            let [operator, name] = [0, 1].map(|index| self.operands(value)[index]);
            self.stack.extend([operator, name]);
            self.push_resolved(value, 2, env)?;
            self.stack[base] = self.resolve(operator, env)?;
        } else {
            self.push_resolved(value, 0, env)?;
        }
        if self.pop_if_unchanged(value, base) {
            return Ok(value);
        }
        if kind == Kind::Cond {
            return self.choose_from_stack(ty, base);
        }
        self.make_from_stack(kind, ty, base)
    }

    #[inline(never)]
    fn resolve_bits(&mut self, value: Id, ty: Type, env: &Env) -> Result<Id> {
        let base = self.stack.len();
        let count = self.operands(value).len();
        self.budget.spend(count)?;
        // Neighbouring bits mostly come from one value, which is then resolved once.
        let (mut whole, mut resolved) = (Id::UNSET, Id::UNSET);
        for position in 0..count {
            let old = self.operands(value)[position];
            let new = if let Some(&[of, index]) = self.operands_if(Kind::BitOf, old) {
                if of != whole {
                    (whole, resolved) = (of, self.resolve(of, env)?);
                }
                if resolved == whole {
                    old
                } else {
                    self.bit_of(resolved, self.as_int(index).unwrap_or_default() as usize)?
                }
            } else {
                let new = self.resolve(old, env)?;
                self.bit_of(new, 0)?
            };
            // An encoding keeps its references to operand fields that nothing sets.
            let keeps_reference = new == Id::UNSET && matches!(env.source, Source::Fields { .. });
            self.stack.push(if keeps_reference { old } else { new });
        }
        if self.pop_if_unchanged(value, base) {
            return Ok(value);
        }
        self.make_from_stack(Kind::Bits, ty, base)
    }

    #[inline(never)]
    fn resolve_instance(&mut self, value: Id, ty: Type, env: &Env) -> Result<Id> {
        let base = self.stack.len();
        let is_open = Cell::new(false);
        self.push_resolved(value, 0, &env.watching(&is_open))?;
        if self.pop_if_unchanged(value, base) {
            return Ok(value);
        }
        let instance = self.make_from_stack(Kind::Instance, ty, base)?;
        self.settle_instance(instance, self.origin(value), is_open.get())
    }

    /// Whether `value` mentions a variable that it does not bind itself.
    pub fn is_open(&mut self, value: Id) -> Result<bool> {
        if self.node(value).triggers & triggers::VARIABLES == 0 {
            return Ok(false);
        }
        let is_open = Cell::new(false);
        self.resolve(value, &Env::EMPTY.watching(&is_open))?;
        Ok(is_open.get())
    }

    /// Whether `value` mentions the variable `name`.
    pub fn mentions(&self, value: Id, name: Name) -> bool {
        if self.node(value).triggers & triggers::variable(name) == 0 {
            return false;
        }
        match self.operands_if(Kind::Variable, value) {
            Some(operands) => operands == [name],
            None => self
                .operands(value)
                .iter()
                .any(|&operand| self.mentions(operand, name)),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, name: Name, env: &Env) -> Result<Option<Id>> {
        self.nested(|store| match env.source {
            Source::Bindings { start, end } => store.look_up_binding(name, start..end, env),
            Source::Hiding { names, .. } if names.contains(&name) => Ok(None),
            Source::Hiding { outer, .. } => store.look_up(name, outer),
            Source::Watching { is_open, outer } => {
                let value = store.look_up(name, outer)?;
                if !is_open.get() {
                    is_open.set(value.map_or(Ok(true), |value| store.is_open(value))?);
                }
                Ok(value)
            }
            Source::Fields {
                renamed: Some((old, new)),
                ..
            } if old == name => Ok(Some(new)),
            Source::Fields { record, slots, .. } => store.look_up_field(name, record, slots, env),
        })
    }

    fn look_up_field(
        &mut self,
        name: Name,
        record: RecordId,
        slots: usize,
        env: &Env,
    ) -> Result<Option<Id>> {
        let Some(position) = self[record].layout.position(name) else {
            return Ok(None);
        };
        let value = self[record].values[position];
        match self.work.slots[slots + position] {
            Slot::Done(value) => Ok(Some(value)),
            Slot::Fresh if value != Id::UNSET => {
                self.work.slots[slots + position] = Slot::Underway;
                let value = self.resolve(value, env)?;
                self.work.slots[slots + position] = Slot::Done(value);
                Ok(Some(value))
            }
            _ => Ok(None),
        }
    }

    fn look_up_binding(&mut self, name: Name, all: Range<usize>, env: &Env) -> Result<Option<Id>> {
        self.budget.spend(all.len() / 8)?;
        let bindings = &self.work.bindings[all.clone()];
        let Some(offset) = bindings.iter().position(|binding| binding.name == name) else {
            return Ok(None);
        };
        let (index, mut binding) = (all.start + offset, bindings[offset]);
        let mut available = bindings
            .iter()
            .filter(|binding| binding.progress != Progress::Underway);
        if binding.progress == Progress::Fresh && available.nth(1).is_some() {
            self.work.bindings[index].progress = Progress::Underway;
            (binding.value, binding.progress) = (self.resolve(binding.value, env)?, Progress::Done);
            self.work.bindings[index] = binding;
        }
        Ok((binding.progress != Progress::Underway).then_some(binding.value))
    }
}
