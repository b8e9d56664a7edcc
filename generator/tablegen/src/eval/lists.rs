//! The operators on lists.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Stage;
use super::fold::{Folded, known};
use crate::diagnostic::{Result, fail};
use crate::limits;
use crate::store::{Id, Kind, Name, Store, Type, triggers};

const REMEMBERED_RESULTS: usize = 4096;

impl Store {
    pub(super) fn head_or_tail(&mut self, kind: Kind, list: Id) -> Folded {
        let Some(&head) = known!(self.as_list(list)).first() else {
            fail!("`!{}` of an empty list", kind.name());
        };
        if kind == Kind::Head {
            return Ok(Some(head));
        }
        let base = self.stack.len();
        self.push_operands(list, 1);
        self.make_from_stack(Kind::List, self.type_of(list), base)
            .map(Some)
    }

    /// An index out of range is no error yet: it may stand in an arm that is never chosen.
    #[inline]
    pub(super) fn element(&self, list: Id, index: Id) -> Option<Id> {
        self.as_list(list)?
            .get(usize::try_from(self.as_int(index)?).ok()?)
            .copied()
    }

    pub(super) fn slice(&mut self, list: Id, indices: Id) -> Folded {
        known!(self.as_list(list));
        self.budget.spend(known!(self.as_list(indices)).len())?;
        let elements: Option<Vec<Id>> = self
            .operands(indices)
            .iter()
            .map(|&index| self.element(list, index))
            .collect();
        self.make(Kind::List, self.type_of(list), &known!(elements))
            .map(Some)
    }

    pub(super) fn interval(&mut self, first: Id, last: Id) -> Folded {
        let (first, last) = (known!(self.as_int(first)), known!(self.as_int(last)));
        self.progression(
            first,
            if first <= last { 1 } else { -1 },
            first.abs_diff(last).saturating_add(1),
        )
        .map(Some)
    }

    pub(super) fn range(&mut self, start: Id, end: Id, step: Id) -> Folded {
        let (start, end, step) = (
            known!(self.as_int(start)),
            known!(self.as_int(end)),
            known!(self.as_int(step)),
        );
        if step == 0 {
            fail!("the step of `!range` is 0");
        }
        let count = if (start < end) == (step > 0) {
            start.abs_diff(end).div_ceil(step.unsigned_abs())
        } else {
            0
        };
        self.progression(start, step, count).map(Some)
    }

    pub fn progression(&mut self, start: i64, step: i64, count: u64) -> Result<Id> {
        limits::check_elements(count)?;
        self.budget.spend(count as usize * 2)?;
        let base = self.stack.len();
        for index in 0..count as i64 {
            let element = self.int(start.wrapping_add(index.wrapping_mul(step)))?;
            self.stack.push(element);
        }
        self.make_from_stack(Kind::List, Type::INTS, base)
    }

    pub(super) fn concatenate_lists(&mut self, first: Id, second: Id) -> Folded {
        known!(self.as_list(first));
        if known!(self.as_list(second)).is_empty() {
            return Ok(Some(first));
        }
        let base = self.stack.len();
        self.push_operands(first, 0);
        self.push_operands(second, 0);
        self.make_from_stack(Kind::List, self.type_of(first), base)
            .map(Some)
    }

    pub(super) fn flatten(&mut self, list: Id) -> Folded {
        let count = known!(self.as_list(list)).len();
        let inner = known!(self.element_type(self.type_of(list)));
        if self.element_type(inner).is_none() {
            return Ok(Some(list));
        }
        self.budget.spend(count)?;
        if !self
            .operands(list)
            .iter()
            .all(|&part| self.kind(part) == Kind::List)
        {
            return Ok(None);
        }
        let base = self.stack.len();
        for index in 0..count {
            self.push_operands(self.operands(list)[index], 0);
        }
        self.make_from_stack(Kind::List, inner, base).map(Some)
    }

    pub(super) fn splat(&mut self, value: Id, count: Id) -> Folded {
        let count = known!(self.as_int(count).filter(|_| value != Id::UNSET));
        if count < 0 {
            fail!("`!listsplat` cannot make {count} copies");
        }
        limits::check_elements(count as u64)?;
        let ty = self.list_type(self.type_of(value))?;
        let base = self.stack.len();
        self.stack.resize(base + count as usize, value);
        self.make_from_stack(Kind::List, ty, base).map(Some)
    }

    pub(super) fn remove(&mut self, list: Id, unwanted: Id) -> Folded {
        self.budget.spend(
            known!(self.as_list(list))
                .len()
                .saturating_mul(known!(self.as_list(unwanted)).len())
                / 2,
        )?;
        let is_kept = |&element: &Id| {
            !self
                .operands(unwanted)
                .iter()
                .any(|&other| self.are_equal(element, other) == Some(true))
        };
        let kept: Vec<Id> = self
            .operands(list)
            .iter()
            .copied()
            .filter(is_kept)
            .collect();
        self.make(Kind::List, self.type_of(list), &kept).map(Some)
    }

    /// `body` with `element` for `name`. Programs map the same few records over and over, so results are kept.
    fn apply_to_element(&mut self, body: Id, name: Name, element: Id, stage: Stage) -> Result<Id> {
        let key = [body, name, element];
        let slot = FxBuildHasher.hash_one(key) as usize % REMEMBERED_RESULTS;
        if let Some(&Some((known, result))) = self.work.results.get(slot)
            && known == key
        {
            self.budget.spend(1)?;
            return Ok(result);
        }
        let result = self.substitute(body, &[(name, element)], Stage::within(stage.owner))?;
        // A lookup by name may find another answer later.
        if (self.node(body).triggers | self.node(element).triggers) & triggers::COMPLETION == 0
            && self.is_concrete(result)
        {
            self.work.results.resize(REMEMBERED_RESULTS, None);
            self.work.results[slot] = Some((key, result));
        }
        Ok(result)
    }

    pub(super) fn map_or_filter(
        &mut self,
        kind: Kind,
        ty: Type,
        [name, list, body]: [Id; 3],
        stage: Stage,
    ) -> Folded {
        let base = self.stack.len();
        for index in 0..known!(self.as_list(list)).len() {
            let element = self.operands(list)[index];
            let result = self.apply_to_element(body, name, element, stage)?;
            match (kind, self.as_number(result)) {
                (Kind::Foreach, _) => self.stack.push(result),
                (_, Some(0)) => {}
                (_, Some(_)) => self.stack.push(element),
                (_, None) => {
                    self.stack.truncate(base);
                    return Ok(None);
                }
            }
        }
        self.make_from_stack(Kind::List, ty, base).map(Some)
    }

    pub(super) fn sort(&mut self, name: Name, list: Id, key: Id, stage: Stage) -> Folded {
        let mut keyed: Vec<(Id, Id)> = Vec::new();
        for index in 0..known!(self.as_list(list)).len() {
            let element = self.operands(list)[index];
            let key = self.substitute(key, &[(name, element)], Stage::within(stage.owner))?;
            known!(self.compare(key, keyed.first().map_or(key, |&(first, _)| first)));
            self.budget.spend(16 + self.node(key).weight as usize / 8)?;
            keyed.push((key, element));
        }
        keyed.sort_by(|&(a, _), &(b, _)| self.compare(a, b).unwrap_or(Ordering::Equal));
        let sorted: Vec<Id> = keyed.into_iter().map(|(_, element)| element).collect();
        self.make(Kind::List, self.type_of(list), &sorted).map(Some)
    }

    pub(super) fn fold_left(&mut self, operands: &[Id], stage: Stage) -> Folded {
        let &[mut total, list, total_name, element_name, body] = operands else {
            return Ok(None);
        };
        for index in 0..known!(self.as_list(list)).len() {
            let bindings = [
                (element_name, self.operands(list)[index]),
                (total_name, total),
            ];
            total = self.substitute(body, &bindings, Stage::within(stage.owner))?;
        }
        Ok(Some(total))
    }

    pub(super) fn instances(&mut self, pattern: Id, class: Type, stage: Stage) -> Folded {
        if stage.owner.is_some() && !stage.is_final {
            return Ok(None);
        }
        known!(self.as_text(pattern));
        self.compile_pattern(pattern)?;
        self.budget.spend(self.defs.len() * 2)?;
        let mut found = Vec::new();
        for index in 0..self.defs.len() {
            let def = self.defs[index];
            if self.is_subtype(self[def].ty, class)
                && self.matches(self[def].name, pattern)? == Some(Id::bit(true))
            {
                found.push(def);
            }
        }
        self.budget.spend(found.len() * 64)?;
        found.sort_by(|&a, &b| {
            natural_order(self.spelling(self[a].name), self.spelling(self[b].name))
        });
        let found: Vec<Id> = found.into_iter().map(|def| self.def_value(def)).collect();
        self.list(class, &found).map(Some)
    }
}

/// Bytewise, except that of two runs of digits in the same place the longer is the greater.
fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        text.as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
            .map(|run| {
                (
                    if run[0].is_ascii_digit() {
                        b'0'
                    } else {
                        run[0]
                    },
                    run.len(),
                    run,
                )
            })
    }
    runs(a).cmp(runs(b))
}
