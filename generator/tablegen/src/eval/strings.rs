//! The operators on strings, which count and compare bytes.

use memchr::{memchr, memmem};

use super::fold::{Folded, known};
use crate::diagnostic::{Result, fail};
use crate::limits;
use crate::store::{Id, Kind, Store, Type};

impl Store {
    /// [`Self::write_text`] as an operator's result.
    pub(super) fn build_text(
        &mut self,
        kind: Kind,
        write: impl FnOnce(&Self, &mut Vec<u8>),
    ) -> Folded {
        self.write_text(kind, write).map(Some)
    }

    /// The string or code literal that `write` puts together.
    fn write_text(&mut self, kind: Kind, write: impl FnOnce(&Self, &mut Vec<u8>)) -> Result<Id> {
        let mut buffer = std::mem::take(&mut self.work.buffer);
        buffer.clear();
        write(self, &mut buffer);
        let text = self.text(kind, &buffer);
        self.work.buffer = buffer;
        text
    }

    /// Code is contagious.
    fn kind_of_joined(&self, parts: &[Id]) -> Kind {
        if parts.iter().any(|&part| self.kind(part) == Kind::Code) {
            Kind::Code
        } else {
            Kind::String
        }
    }

    pub(super) fn concatenate_strings(&mut self, first: Id, second: Id) -> Folded {
        known!(self.as_text(first).and(self.as_text(second)));
        let base = self.stack.len();
        self.stack.extend([first, second]);
        self.join_from_stack(base).map(Some)
    }

    /// The texts that it pops off the stack, down to `base`, as one.
    pub(super) fn join_from_stack(&mut self, base: usize) -> Result<Id> {
        let kind = self.kind_of_joined(&self.stack[base..]);
        let (mut length, mut longest) = (0_usize, (0, self.stack[base]));
        for &part in &self.stack[base..] {
            let own = self.as_text(part).map_or(0, <[u8]>::len);
            length = length.saturating_add(own);
            if own > longest.0 {
                longest = (own, part);
            }
        }
        limits::check_string(length)?;
        let joined = if longest.0 == length && self.kind(longest.1) == kind {
            longest.1
        } else {
            self.write_text(kind, |store, out| {
                for &part in &store.stack[base..] {
                    out.extend_from_slice(store.as_text(part).unwrap_or_default());
                }
            })?
        };
        self.stack.truncate(base);
        Ok(joined)
    }

    pub(super) fn interleave(&mut self, list: Id, separator: Id) -> Folded {
        let count = known!(self.as_list(list)).len();
        limits::check_string(
            count
                .saturating_sub(1)
                .saturating_mul(known!(self.as_text(separator)).len()),
        )?;
        self.budget.spend(count * 2)?;
        let parts = if self.element_type(self.type_of(list)) == Some(Type::STRING) {
            known!(
                self.operands(list)
                    .iter()
                    .map(|&part| self.as_text(part).map(|_| part))
                    .collect()
            )
        } else {
            let numbers: Vec<i64> = known!(
                self.operands(list)
                    .iter()
                    .map(|&part| self.as_number(part))
                    .collect()
            );
            numbers
                .into_iter()
                .map(|number| self.int(number))
                .collect::<Result<Vec<Id>>>()?
        };
        // LLVM does not ask whether the first is code.
        self.build_text(
            self.kind_of_joined(parts.get(1..).unwrap_or_default()),
            |store, out| {
                for (index, &part) in parts.iter().enumerate() {
                    if index > 0 {
                        store.print_unquoted(separator, out);
                    }
                    store.print_unquoted(part, out);
                }
            },
        )
    }

    pub(super) fn substring(&mut self, text: Id, start: Id, length: Id) -> Folded {
        let (size, start, length) = (
            known!(self.as_text(text)).len(),
            known!(self.as_int(start)),
            known!(self.as_int(length)),
        );
        let start = start_within(Kind::Substr, start, size)?;
        if length < 0 {
            fail!("the length for `!substr` is negative: {length}");
        }
        let end = start + length.min((size - start) as i64) as usize;
        self.build_text(self.kind(text), |store, out| {
            out.extend_from_slice(&store.as_text(text).unwrap_or_default()[start..end])
        })
    }

    pub(super) fn find(&mut self, text: Id, wanted: Id, start: Id) -> Folded {
        let (text, wanted) = (known!(self.as_text(text)), known!(self.as_text(wanted)));
        let start = start_within(Kind::Find, known!(self.as_int(start)), text.len())?;
        let found = position(&text[start..], wanted);
        self.budget
            .spend((found.unwrap_or(text.len()) + wanted.len()) / 4)?;
        self.int(found.map_or(-1, |offset| (start + offset) as i64))
            .map(Some)
    }

    pub(super) fn subst(&mut self, target: Id, replacement: Id, value: Id, ty: Type) -> Folded {
        let kinds = [target, replacement, value].map(|operand| self.kind(operand));
        if kinds == [Kind::Def; 3] {
            return Ok(Some(if value == target { replacement } else { value }));
        }
        if kinds == [Kind::Variable; 3] {
            let [target, replacement, value] =
                [target, replacement, value].map(|variable| self.operands(variable)[0]);
            return self
                .variable(if value == target { replacement } else { value }, ty)
                .map(Some);
        }
        let (target, replacement, text) = (
            known!(self.as_text(target)),
            known!(self.as_text(replacement)),
            known!(self.as_text(value)),
        );
        if target.is_empty() {
            fail!("`!subst` cannot replace the empty string");
        }
        let (steps, mut found) = (text.len() + target.len(), position(text, target));
        if found.is_none() && kinds[2] == Kind::String {
            return self.budget.spend(steps).map(|()| Some(value));
        }
        let mut result = Vec::with_capacity(text.len() + replacement.len());
        let mut rest = text;
        while let Some(start) = found {
            result.extend_from_slice(&rest[..start]);
            result.extend_from_slice(replacement);
            limits::check_string(result.len())?;
            rest = &rest[start + target.len()..];
            found = position(rest, target);
        }
        result.extend_from_slice(rest);
        self.budget.spend(steps)?;
        self.string(result).map(Some)
    }

    pub(super) fn change_case(&mut self, kind: Kind, text: Id) -> Folded {
        known!(self.as_text(text));
        self.build_text(Kind::String, |store, out| {
            store.print_unquoted(text, out);
            if kind == Kind::ToLower {
                out.make_ascii_lowercase()
            } else {
                out.make_ascii_uppercase()
            }
        })
    }
}

/// Where `wanted` first stands in `text`.
fn position(text: &[u8], wanted: &[u8]) -> Option<usize> {
    /// Preparing a search that is sure to be linear costs as much as these.
    const FALSE_STARTS: usize = 16;
    let Some((&first, others)) = wanted.split_first() else {
        return Some(0);
    };
    let starts = &text[..text.len().checked_sub(others.len())?];
    let mut from = 0;
    for _ in 0..FALSE_STARTS {
        from += memchr(first, &starts[from..])? + 1;
        if others.iter().zip(&text[from..]).all(|(a, b)| a == b) {
            return Some(from - 1);
        }
    }
    memmem::find(&text[from..], wanted).map(|found| from + found)
}

fn start_within(operator: Kind, start: i64, size: usize) -> Result<usize> {
    match usize::try_from(start) {
        Ok(start) if start <= size => Ok(start),
        _ => fail!(
            "`!{}` starts at {start}, outside a string of {size} bytes",
            operator.name()
        ),
    }
}
