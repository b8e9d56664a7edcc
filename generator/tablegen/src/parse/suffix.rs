//! What may follow a value: `{bits}`, `[elements]`, `.field` and `# more`.

use super::Reader;
use super::value::{Mode, Operand};
use crate::diagnostic::{Diagnostic, Result, fail};
use crate::lex::Token;
use crate::limits;
use crate::source::Span;
use crate::store::{Id, Kind, Type};

impl Reader<'_> {
    pub(super) fn suffixes(
        &mut self,
        mut value: Id,
        start: Span,
        mode: Mode,
        expected: Type,
    ) -> Result<Id> {
        loop {
            let operand = Operand {
                value,
                ty: self.store.type_of(value),
                span: start.to(self.previous),
            };
            value = match self.token {
                // After a record's name, a brace opens its body.
                Token::OpenBrace if mode == Mode::Value => self.bits_of(operand)?,
                Token::OpenBracket => self.elements_of(operand)?,
                Token::Dot => self.field_of(operand)?,
                Token::Paste => self.paste(operand, expected)?,
                _ => return Ok(value),
            };
        }
    }

    /// Ranges of constant numbers, up to and with `close`.
    pub(super) fn ranges(&mut self, close: Token) -> Result<Vec<usize>> {
        let mut numbers = Vec::new();
        loop {
            let first = self.operand(Type::NONE)?;
            self.range(first.value, first.span, &mut numbers)?;
            if !self.eat(Token::Comma)? {
                self.expect(close)?;
                return Ok(numbers);
            }
        }
    }

    /// The end of the range that `first` starts, if it starts one.
    fn range_end(&mut self) -> Result<Option<Operand>> {
        match self.token {
            Token::Ellipsis | Token::Minus => self
                .advance()
                .and_then(|_| self.operand(Type::NONE))
                .map(Some),
            // In `7-5` the sign belongs to the second number.
            Token::Int(negated @ ..=0) => Ok(Some(Operand {
                value: self.store.int(negated.wrapping_neg())?,
                ty: Type::INT,
                span: self.advance()?,
            })),
            _ => Ok(None),
        }
    }

    pub(super) fn range(&mut self, first: Id, start: Span, numbers: &mut Vec<usize>) -> Result<()> {
        let first = Operand {
            value: first,
            ty: Type::INT,
            span: start.to(self.previous),
        };
        let last = self.range_end()?.unwrap_or(first);
        let bound = |operand: Operand| {
            let number = self
                .store
                .as_int(operand.value)
                .and_then(|int| u32::try_from(int).ok());
            number
                .map(|number| number as usize)
                .ok_or_else(|| self.unsuitable(operand, "a constant from 0 to 4294967295"))
        };
        let (first, last) = (bound(first)?, bound(last)?);
        let count = numbers.len() as u64 + first.abs_diff(last) as u64 + 1;
        limits::check_elements(count).map_err(|fault| fault.or_at(start.to(self.previous)))?;
        self.store.budget.spend(first.abs_diff(last) * 2)?;
        self.store
            .budget
            .allocate(first.abs_diff(last) * size_of::<usize>())?;
        if first <= last {
            numbers.extend(first..=last)
        } else {
            numbers.extend((last..=first).rev())
        }
        Ok(())
    }

    fn bits_of(&mut self, whole: Operand) -> Result<Id> {
        let open = self.advance()?;
        let width = if self.store.kind(whole.value) == Kind::Int {
            Some(64)
        } else {
            self.store.width(whole.ty)
        };
        let width = width.ok_or_else(|| self.unsuitable(whole, "`bits` or a constant `int`"))?;
        let mut bits = Vec::new();
        for index in self.ranges(Token::CloseBrace)?.into_iter().rev() {
            if index >= width {
                fail!(
                    open.to(self.previous),
                    "{} has no bit {index}",
                    self.store.describe(whole.value)
                );
            }
            bits.push(self.store.bit_of(whole.value, index)?);
        }
        self.store.bits(&bits)
    }

    fn elements_of(&mut self, list: Operand) -> Result<Id> {
        let element = self
            .store
            .element_type(list.ty)
            .ok_or_else(|| self.unsuitable(list, "a list"))?;
        self.advance()?;
        // Runs of single indices become lists, and all the lists are joined.
        let mut parts = Vec::new();
        let mut run = Vec::new();
        loop {
            let index = self.indices()?;
            if index.ty == Type::INT {
                if parts.is_empty() && run.is_empty() && self.eat(Token::CloseBracket)? {
                    return self.apply(Kind::Element, element, &[list.value, index.value]);
                }
                run.push(index.value);
            }
            let has_more = self.eat(Token::Comma)? && self.token != Token::CloseBracket;
            if !run.is_empty() && (index.ty != Type::INT || !has_more) {
                parts.push(self.store.list(Type::INT, &std::mem::take(&mut run))?);
            }
            parts.extend((index.ty != Type::INT).then_some(index.value));
            if !has_more {
                break;
            }
        }
        self.expect(Token::CloseBracket)?;
        let indices = parts[1..].iter().try_fold(parts[0], |all, &part| {
            self.apply(Kind::ListConcat, Type::INTS, &[all, part])
        })?;
        self.apply(Kind::Slice, list.ty, &[list.value, indices])
    }

    /// An `int` or a `list<int>`.
    fn indices(&mut self) -> Result<Operand> {
        let first = self.operand(Type::NONE)?;
        let Some(last) = self.range_end()? else {
            return match first.ty {
                Type::INT | Type::INTS => Ok(first),
                _ => Err(self.unsuitable(first, "an `int` or a `list<int>`")),
            };
        };
        if let Some(&wrong) = [first, last].iter().find(|bound| bound.ty != Type::INT) {
            return Err(self.unsuitable(wrong, "an `int`"));
        }
        let value = self.apply(Kind::Interval, Type::INTS, &[first.value, last.value])?;
        Ok(Operand {
            value,
            ty: Type::INTS,
            span: first.span.to(last.span),
        })
    }

    fn field_of(&mut self, owner: Operand) -> Result<Id> {
        self.advance()?;
        let (name, span) = self.identifier("the name of a field")?;
        let store = &self.store;
        let def = store.as_def(owner.value).map(|def| [def]);
        let records = def
            .as_ref()
            .map(|def| &def[..])
            .or(store.classes_of(owner.ty));
        let records = records.ok_or_else(|| self.unsuitable(owner, "a record"))?;
        let Some((field, _)) = records.iter().find_map(|&record| store.field(record, name)) else {
            let word = store.spelling(name);
            let error = Diagnostic::new(
                span,
                format!("`{}` has no field `{word}`", store.show(owner.value)),
            );
            return Err(error
                .suggest(
                    word,
                    records.iter().flat_map(|&record| store.field_names(record)),
                )
                .into());
        };
        self.apply(Kind::FieldOf, field.ty, &[owner.value, name])
    }

    fn paste(&mut self, left: Operand, expected: Type) -> Result<Id> {
        self.advance()?;
        let is_trailing = matches!(
            self.token,
            Token::Colon | Token::Semicolon | Token::OpenBrace
        );
        if self.store.element_type(left.ty).is_some() {
            if is_trailing {
                return Ok(left.value);
            }
            let right = self.value(expected)?;
            return self.apply(Kind::ListConcat, left.ty, &[left.value, right]);
        }
        let left = self.pasted_text(left.value, left.span)?;
        let start = self.span;
        let right = if is_trailing {
            self.store.string("")?
        } else {
            self.value_in(Mode::Name, Type::NONE)?
        };
        let right = self.pasted_text(right, start.to(self.previous))?;
        self.apply(Kind::StrConcat, Type::STRING, &[left, right])
    }

    fn pasted_text(&mut self, value: Id, span: Span) -> Result<Id> {
        match self.store.type_of(value) {
            Type::NONE => fail!(span, "`?` cannot be pasted"),
            Type::STRING => Ok(value),
            _ => self.apply(Kind::Cast, Type::STRING, &[value]),
        }
    }
}
