//! What a substitution has for each variable.

use std::cell::Cell;
use std::ops::Range;

use crate::diagnostic::Result;
use crate::store::{Id, Name, RecordId, Store, triggers};

/// More bindings than these are searched only where the budget pays for it.
const FEW_BINDINGS: usize = 16;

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
    /// Done, and no substitution can change it.
    Closed,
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
    pub(super) triggers: u32,
    pub stage: Stage,
    /// Tells it from every other, but for those that only hide or watch it.
    pub(super) serial: u64,
    /// The triggers of the names that are hidden on the way to its bindings.
    pub(super) hidden: u32,
    /// The range of those bindings, if they are few.
    few: (usize, usize),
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
    pub(super) const EMPTY: Env<'static> = Env {
        triggers: triggers::ANYTHING,
        stage: Stage {
            owner: None,
            is_final: false,
        },
        serial: 0,
        hidden: 0,
        few: (0, 0),
        source: Source::Bindings { start: 0, end: 0 },
    };

    pub(super) fn is_of_fields(&self) -> bool {
        matches!(self.source, Source::Fields { .. })
    }

    pub(super) fn hiding(&self, names: [Name; 2]) -> Env<'_> {
        Env {
            hidden: self.hidden | triggers::variable(names[0]) | triggers::variable(names[1]),
            source: Source::Hiding { names, outer: self },
            ..*self
        }
    }

    pub(super) fn watching<'a>(&'a self, is_open: &'a Cell<bool>) -> Env<'a> {
        Env {
            triggers: triggers::VARIABLES | triggers::ANYTHING,
            stage: Stage::within(self.stage.owner),
            source: Source::Watching {
                is_open,
                outer: self,
            },
            ..*self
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
                Progress::Closed
            } else {
                Progress::Fresh
            };
            self.work.bindings.push(Binding {
                name,
                value,
                progress,
            });
        }
        let end = start + bindings.len();
        self.work.substitutions += 1;
        let env = Env {
            triggers,
            stage,
            serial: self.work.substitutions,
            hidden: 0,
            few: if bindings.len() <= FEW_BINDINGS {
                (start, end)
            } else {
                (0, 0)
            },
            source: Source::Bindings { start, end },
        };
        let result = step(self, &env);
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
        self.work.substitutions += 1;
        let env = Env {
            triggers: u32::MAX,
            stage,
            serial: self.work.substitutions,
            source: Source::Fields {
                record,
                slots,
                renamed,
            },
            ..Env::EMPTY
        };
        let result = step(self, &env);
        self.work.slots.truncate(slots);
        result
    }

    /// The value of `variable`, if it is bound to one that nothing can change.
    #[inline(always)]
    pub(super) fn closed_binding(&self, variable: Id, env: &Env) -> Option<Id> {
        if self.node(variable).triggers & env.hidden != 0 {
            return None;
        }
        let name = self.operand(variable, 0);
        let bindings = self.work.bindings.get(env.few.0..env.few.1)?;
        let binding = bindings.iter().find(|binding| binding.name == name)?;
        (binding.progress == Progress::Closed).then_some(binding.value)
    }

    /// The most frequent step of all, so its usual case stands apart from [`Self::look_up`].
    #[inline(never)]
    pub(super) fn resolve_variable(&mut self, variable: Id, env: &Env) -> Result<Id> {
        match self.closed_binding(variable, env) {
            Some(value) => Ok(value),
            None => self.resolve_other_variable(variable, env),
        }
    }

    #[inline(never)]
    fn resolve_other_variable(&mut self, variable: Id, env: &Env) -> Result<Id> {
        let name = self.operand(variable, 0);
        if let Source::Bindings { start, end } = env.source
            && end - start <= FEW_BINDINGS
        {
            match self.work.bindings[start..end]
                .iter()
                .find(|binding| binding.name == name)
            {
                None => return Ok(variable),
                Some(binding) if matches!(binding.progress, Progress::Done | Progress::Closed) => {
                    return Ok(binding.value);
                }
                Some(_) => {}
            }
        }
        Ok(self.look_up(name, env)?.unwrap_or(variable))
    }

    #[inline(never)]
    pub(super) fn look_up(&mut self, name: Name, env: &Env) -> Result<Option<Id>> {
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
            binding.value = self.resolve(binding.value, env)?;
            binding.progress = match self.node(binding.value).triggers {
                0 => Progress::Closed,
                _ => Progress::Done,
            };
            self.work.bindings[index] = binding;
        }
        Ok((binding.progress != Progress::Underway).then_some(binding.value))
    }
}
