//! Substitution of values for variables.

use std::cell::Cell;

use super::env::Env;
use super::fold::padded;
use crate::diagnostic::Result;
use crate::store::{Id, Kind, Name, Store, Type, triggers};

/// The def that a `Class<…>` came to under a substitution. A `defvar` repeats it wherever it is used.
#[derive(Clone, Copy)]
pub struct Settled {
    instance: Id,
    serial: u64,
    def: Id,
}

const REMEMBERED_INSTANCES: usize = 256;

impl Store {
    #[inline(always)]
    pub fn resolve(&mut self, value: Id, env: &Env) -> Result<Id> {
        let node = self.node(value);
        if node.triggers & env.triggers == 0 {
            return Ok(value);
        }
        match node.kind {
            Kind::Variable => self.resolve_variable(value, env),
            Kind::FieldOf | Kind::Element => self.resolve_part(value, env),
            _ => self.resolve_compound(value, env),
        }
    }

    /// `record.field` or `list[index]`, whose whole is mostly a variable with a known value.
    #[inline(never)]
    fn resolve_part(&mut self, value: Id, env: &Env) -> Result<Id> {
        let Some(part) = self.known_part(value, env) else {
            return self.resolve_compound(value, env);
        };
        self.budget.spend(1)?;
        Ok(part)
    }

    #[inline(always)]
    fn known_part(&self, value: Id, env: &Env) -> Option<Id> {
        let (whole, key) = (self.operand(value, 0), self.operand(value, 1));
        if self.kind(whole) != Kind::Variable {
            return None;
        }
        let whole = self.closed_binding(whole, env)?;
        if self.kind(value) == Kind::Element {
            return self.element(whole, key);
        }
        let record = self
            .as_def(whole)
            .filter(|&record| env.stage.owner != Some(record))?;
        self.field_value(record, key)
            .filter(|&part| self.is_concrete(part))
    }

    #[inline(never)]
    fn resolve_compound(&mut self, value: Id, env: &Env) -> Result<Id> {
        let (kind, ty) = (self.kind(value), self.type_of(value));
        self.nested(|store| match kind {
            Kind::AnonymousName => store.resolve_anonymous_name(value, env),
            Kind::Bits => store.resolve_bits(value, ty, env),
            Kind::List | Kind::Dag | Kind::Cond => store.resolve_many(value, kind, ty, env),
            Kind::StrConcat => store.resolve_concatenation(value, ty, env),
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

    /// `a # b # c`, which nests to the right, without making the string `b # c` on the way.
    #[inline(never)]
    fn resolve_concatenation(&mut self, value: Id, ty: Type, env: &Env) -> Result<Id> {
        let base = self.stack.len();
        let (mut rest, mut is_changed) = (value, false);
        while let Some(&[left, right]) = self.operands_if(Kind::StrConcat, rest)
            && self.node(rest).triggers & env.triggers != 0
        {
            let new = self.resolve(left, env)?;
            self.stack.push(new);
            (rest, is_changed) = (right, is_changed || new != left);
        }
        self.budget.spend(self.stack.len() - base - 1)?;
        let mut joined = self.resolve(rest, env)?;
        if !is_changed && joined == rest {
            self.stack.truncate(base);
            return Ok(value);
        }
        let is_text = |part: &&Id| self.as_text(**part).is_some();
        let texts = self.stack[base..].iter().rev().take_while(is_text).count();
        if texts > 0 && is_text(&&joined) {
            self.stack.push(joined);
            joined = self.join_from_stack(self.stack.len() - 1 - texts)?;
        }
        while self.stack.len() > base {
            self.stack.push(joined);
            joined = self.make_from_stack(Kind::StrConcat, ty, self.stack.len() - 2)?;
        }
        Ok(joined)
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

    /// Resolves what is on the stack from `start` on, and says whether any of it changed.
    #[inline(always)]
    fn resolve_stack(&mut self, start: usize, env: &Env) -> Result<bool> {
        let mut is_changed = false;
        for index in start..self.stack.len() {
            let old = self.stack[index];
            let new = self.resolve(old, env)?;
            if new != old {
                (self.stack[index], is_changed) = (new, true);
            }
        }
        Ok(is_changed)
    }

    #[inline(never)]
    fn resolve_many(&mut self, value: Id, kind: Kind, ty: Type, env: &Env) -> Result<Id> {
        let base = self.stack.len();
        self.push_operands(value, 0);
        self.budget.spend((self.stack.len() - base) / 2)?;
        let is_changed = if kind == Kind::Dag {
            // A dag's operator comes after its arguments.
            let operator = self.stack[base];
            let is_changed = self.resolve_stack(base + 2, env)?;
            self.stack[base] = self.resolve(operator, env)?;
            is_changed || self.stack[base] != operator
        } else {
            self.resolve_stack(base, env)?
        };
        if !is_changed {
            self.stack.truncate(base);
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
            let keeps_reference = new == Id::UNSET && env.is_of_fields();
            self.stack.push(if keeps_reference { old } else { new });
        }
        if self.stack[base..] == *self.operands(value) {
            self.stack.truncate(base);
            return Ok(value);
        }
        self.make_from_stack(Kind::Bits, ty, base)
    }

    #[inline(never)]
    fn resolve_instance(&mut self, value: Id, ty: Type, env: &Env) -> Result<Id> {
        // Outside a record, `!instances` may find more the next time.
        let is_repeatable =
            self.node(value).triggers & env.hidden == 0 && env.stage.owner.is_some();
        let slot = value.index() % REMEMBERED_INSTANCES;
        if let Some(Some(settled)) = self.work.instances.get(slot)
            && (settled.instance, settled.serial) == (value, env.serial)
            && is_repeatable
        {
            return Ok(settled.def);
        }
        let base = self.stack.len();
        self.push_operands(value, 0);
        self.budget.spend((self.stack.len() - base) / 2)?;
        let is_open = Cell::new(false);
        if !self.resolve_stack(base, &env.watching(&is_open))? {
            self.stack.truncate(base);
            return Ok(value);
        }
        let instance = self.make_from_stack(Kind::Instance, ty, base)?;
        let def = self.settle_instance(instance, self.origin(value), is_open.get())?;
        if is_repeatable && !is_open.get() && self.node(instance).triggers == 0 {
            self.work.instances.resize(REMEMBERED_INSTANCES, None);
            self.work.instances[slot] = Some(Settled {
                instance: value,
                serial: env.serial,
                def,
            });
        }
        Ok(def)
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
}
