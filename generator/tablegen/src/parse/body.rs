//! The parents and the body of a class or a def.

use super::Reader;
use super::scope::Scope;
use crate::diagnostic::{Result, fail};
use crate::eval::{Assignment, Merge, Reference};
use crate::lex::Token;
use crate::store::{Field, RecordId, Type};

impl Reader<'_> {
    pub(super) fn record_body(&mut self, record: RecordId) -> Result<()> {
        self.within(Scope::of_record(record), |reader| {
            let mut has_more = reader.eat(Token::Colon)?;
            while has_more {
                let parent = reader.parent()?;
                reader.store.inherit(record, &parent)?;
                has_more = reader.eat(Token::Comma)?;
            }
            reader.apply_lets(record)?;
            if reader.eat(Token::Semicolon)? {
                return Ok(());
            }
            if !reader.eat(Token::OpenBrace)? {
                return Err(reader.expected("`;` or `{`"));
            }
            while !reader.eat(Token::CloseBrace)? {
                reader.nested(|reader| reader.body_item(record))?;
            }
            reader.reject_semicolon()
        })
    }

    pub(super) fn reject_semicolon(&self) -> Result<()> {
        if self.token == Token::Semicolon {
            fail!(self.span, "a body in braces takes no `;` after it");
        }
        Ok(())
    }

    pub(super) fn parent(&mut self) -> Result<Reference> {
        let (name, span) = self.identifier("the name of a class")?;
        self.reference(self.class_named(name, span)?, span)
    }

    pub(super) fn apply_lets(&mut self, record: RecordId) -> Result<()> {
        self.lets
            .iter()
            .try_for_each(|assignment| self.store.assign(record, assignment))
    }

    fn body_item(&mut self, record: RecordId) -> Result<()> {
        match self.token {
            Token::Defvar => return self.defvar(),
            Token::Assert | Token::Dump => {
                let check = self.check()?;
                self.store[record].checks.push(check);
                return Ok(());
            }
            Token::Let => {
                self.advance()?;
                let assignment = self.assignment()?;
                self.store.assign(record, &assignment)?;
            }
            Token::End => return Err(self.expected("`}`")),
            Token::Identifier(name)
                if self.store.field(record, name).is_some() && !self.is_type(name) =>
            {
                let help = format!(
                    "to set the field, write `let {} = …;`",
                    self.store.spelling(name)
                );
                return Err(self.expected("a type or `let`").help(help).into());
            }
            _ => self.field(record)?,
        }
        self.expect(Token::Semicolon).map(drop)
    }

    /// `field`, if it is there, then a type and a name.
    pub(super) fn declaration(&mut self) -> Result<Field> {
        let is_marked = self.eat(Token::Field)?;
        let ty = self.ty()?;
        let (name, span) = self.identifier("a name")?;
        if self.store.as_text(name) == Some(b"NAME") {
            fail!(span, "`NAME` is reserved for the name of the record");
        }
        Ok(Field {
            name,
            ty,
            is_marked,
            span,
        })
    }

    fn field(&mut self, record: RecordId) -> Result<()> {
        let field @ Field {
            name,
            ty,
            span: name_span,
            ..
        } = self.declaration()?;
        if self.is_local_variable(name) {
            fail!(
                name_span,
                "`{}` is already a variable here",
                self.store.spelling(name)
            );
        }
        self.store.declare(record, field)?;
        if self.eat(Token::Equals)? {
            let value = self.value(ty)?;
            let span = name_span.to(self.previous);
            self.store.assign(
                record,
                &Assignment {
                    name,
                    bits: Vec::new(),
                    merge: Merge::Replace,
                    value,
                    name_span,
                    span,
                },
            )?;
        }
        Ok(())
    }

    /// What follows `let`, in a record's body or around statements.
    pub(super) fn assignment(&mut self) -> Result<Assignment> {
        let (mut name, mut name_span) = self.identifier("the name of a field")?;
        // The two words are ordinary names unless another follows.
        let merge = match (self.token, self.store.as_text(name)) {
            (Token::Identifier(_), Some(b"append")) => Merge::Append,
            (Token::Identifier(_), Some(b"prepend")) => Merge::Prepend,
            _ => Merge::Replace,
        };
        if merge != Merge::Replace {
            (name, name_span) = self.identifier("the name of a field")?;
        }
        let mut bits = if self.eat(Token::OpenBrace)? {
            self.ranges(Token::CloseBrace)?
        } else if self.record.is_none() && self.eat(Token::Less)? {
            self.ranges(Token::Greater)?
        } else {
            Vec::new()
        };
        if merge != Merge::Replace && !bits.is_empty() {
            fail!(
                name_span.to(self.previous),
                "bits cannot be appended or prepended to"
            );
        }
        bits.reverse();
        self.expect(Token::Equals)?;
        let expected = match self
            .record
            .map(|record| (record, self.store.field(record, name)))
        {
            None => Type::NONE,
            Some((record, None)) => {
                return Err(self
                    .store
                    .no_such_field(record, self.store.spelling(name), name_span)
                    .into());
            }
            Some((_, Some((field, _))))
                if bits.is_empty() || self.store.width(field.ty).is_none() =>
            {
                field.ty
            }
            Some(_) => self.store.bits_type(bits.len())?,
        };
        let value = self.value(expected)?;
        Ok(Assignment {
            name,
            bits,
            merge,
            value,
            name_span,
            span: name_span.to(self.previous),
        })
    }
}
