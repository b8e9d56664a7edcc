//! Values without operators or suffixes.

use super::Reader;
use crate::Diagnostic;
use crate::diagnostic::{Fault, Result, fail};
use crate::lex::Token;
use crate::source::Span;
use crate::store::{Id, Kind, Name, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Value,
    /// In a record's name and after `#`, where an identifier that is not local is its own spelling.
    Name,
}

/// A value with the place where it was written.
#[derive(Clone, Copy)]
pub struct Operand {
    pub value: Id,
    pub ty: Type,
    pub span: Span,
}

impl Reader<'_> {
    /// `expected` guides the types of list literals. Callers check the result themselves.
    pub(super) fn value(&mut self, expected: Type) -> Result<Id> {
        self.value_in(Mode::Value, expected)
    }

    pub(super) fn value_in(&mut self, mode: Mode, expected: Type) -> Result<Id> {
        self.nested(|reader| {
            let start = reader.span;
            let value = reader.primary(mode, expected)?;
            reader.suffixes(value, start, mode, expected)
        })
    }

    pub(super) fn operand(&mut self, expected: Type) -> Result<Operand> {
        let start = self.span;
        let value = self.value(expected)?;
        Ok(Operand {
            value,
            ty: self.store.type_of(value),
            span: start.to(self.previous),
        })
    }

    #[cold]
    pub(super) fn unsuitable(&self, operand: Operand, wanted: &str) -> Fault {
        Diagnostic::new(
            operand.span,
            format!(
                "expected {wanted}, found {}",
                self.store.describe(operand.value)
            ),
        )
        .into()
    }

    fn primary(&mut self, mode: Mode, expected: Type) -> Result<Id> {
        let value = match self.token {
            Token::Identifier(name) => return self.named_value(name, mode),
            Token::Operator(kind) => return self.operator(kind, expected),
            Token::String(first) => return self.adjacent_strings(first),
            Token::OpenBracket => return self.list(expected),
            Token::OpenBrace => return self.bits(),
            Token::OpenParen => return self.dag(),
            Token::Question => Id::UNSET,
            Token::True => Id::ONE,
            Token::False => Id::ZERO,
            Token::Int(int) => self.store.int(int)?,
            Token::Code(code) => code,
            Token::Binary(int, width) => {
                let ty = self.store.bits_type(width as usize)?;
                let bits: Vec<Id> = (0..width)
                    .map(|index| Id::bit(int.wrapping_shr(index) & 1 == 1))
                    .collect();
                self.store.make(Kind::Bits, ty, &bits)?
            }
            _ => return Err(self.expected("a value")),
        };
        self.advance()?;
        Ok(value)
    }

    fn named_value(&mut self, name: Name, mode: Mode) -> Result<Id> {
        let span = self.advance()?;
        match self.token {
            // The name of a template argument.
            Token::Equals => Ok(name),
            Token::Less => {
                let reference = self.reference(self.class_named(name, span)?, span)?;
                self.store
                    .instance(reference.template, &reference.arguments, reference.span)
            }
            _ => match self.local(name)? {
                Some(value) => Ok(value),
                None if mode == Mode::Name => Ok(name),
                None => self.global_value(name, span),
            },
        }
    }

    fn adjacent_strings(&mut self, first: Id) -> Result<Id> {
        self.advance()?;
        if !matches!(self.token, Token::String(_)) {
            return Ok(first);
        }
        let mut joined = self.store.spelling(first).to_owned();
        while let Token::String(next) = self.token {
            joined.push_str(self.store.spelling(next));
            self.advance()?;
        }
        self.store.string(joined)
    }

    /// Widens `common` to take in `operand` too. `?` fits any type.
    pub(super) fn unify(&mut self, common: Type, operand: Operand) -> Result<Type> {
        match (common, operand.ty) {
            (Type::NONE, ty) | (ty, Type::NONE) => Ok(ty),
            (_, ty) => self.store.common_type(common, ty)?.ok_or_else(|| {
                self.unsuitable(
                    operand,
                    &format!("a value of type `{}`", self.store.type_name(common)),
                )
            }),
        }
    }

    fn list(&mut self, expected: Type) -> Result<Id> {
        let start = self.advance()?;
        let wanted = self.store.element_type(expected);
        let base = self.store.stack.len();
        let mut element = Type::NONE;
        while !self.eat(Token::CloseBracket)? {
            let operand = self.operand(wanted.unwrap_or(Type::NONE))?;
            element = self.unify(element, operand)?;
            if let Some(wanted) = wanted.filter(|_| self.store.classes_of(element).is_some())
                && !self.store.is_convertible(element, wanted)
            {
                return Err(self.unsuitable(
                    operand,
                    &format!("an element of type `{}`", self.store.type_name(wanted)),
                ));
            }
            self.store.stack.push(operand.value);
            if self.token != Token::CloseBracket && !self.eat(Token::Comma)? {
                return Err(self.expected("`,` or `]`"));
            }
        }
        let written = if self.token == Token::Less {
            Some(self.type_argument()?)
        } else {
            None
        };
        let span = start.to(self.previous);
        if expected != Type::NONE && wanted.is_none() {
            fail!(
                span,
                "expected a value of type `{}`, found a list",
                self.store.type_name(expected)
            );
        }
        for (ty, replaces) in [(written, true), (wanted, false)] {
            let Some(ty) = ty else { continue };
            if element != Type::NONE && !self.store.is_convertible(element, ty) {
                fail!(
                    span,
                    "expected elements of type `{}`, found `{}`",
                    self.store.type_name(ty),
                    self.store.type_name(element)
                );
            }
            if replaces || element == Type::NONE {
                element = ty;
            }
        }
        if element == Type::NONE {
            return Err(Diagnostic::new(span, "the type of this list is unknown")
                .help("write it after the list, as in `[]<int>`")
                .into());
        }
        let ty = self.store.list_type(element)?;
        self.store.make_from_stack(Kind::List, ty, base)
    }

    fn bits(&mut self) -> Result<Id> {
        self.advance()?;
        let mut bits = Vec::new();
        let mut has_more = self.token != Token::CloseBrace;
        while has_more {
            let operand = self.operand(Type::NONE)?;
            match self
                .store
                .width(operand.ty)
                .filter(|_| matches!(self.store.kind(operand.value), Kind::Bits | Kind::Variable))
            {
                Some(width) => {
                    self.store.bits_type(bits.len() + width)?;
                    for index in (0..width).rev() {
                        bits.push(self.store.bit_of(operand.value, index)?);
                    }
                }
                None => bits.push(
                    self.store
                        .cast(operand.value, Type::BIT)?
                        .ok_or_else(|| self.unsuitable(operand, "a bit"))?,
                ),
            }
            has_more = self.eat(Token::Comma)?;
        }
        self.expect(Token::CloseBrace)?;
        bits.reverse();
        self.store.bits(&bits)
    }

    fn dag(&mut self) -> Result<Id> {
        self.advance()?;
        if !matches!(
            self.token,
            Token::Identifier(_)
                | Token::Question
                | Token::OpenBracket
                | Token::Operator(Kind::Cast | Kind::GetDagOp)
        ) {
            return Err(self.expected("the operator of a dag"));
        }
        let base = self.store.stack.len();
        self.dag_part()?;
        let mut has_more = self.token != Token::CloseParen;
        while has_more {
            if let Token::DagName(name) = self.token {
                self.advance()?;
                self.store.stack.extend([Id::UNSET, name]);
            } else {
                self.dag_part()?;
            }
            has_more = self.eat(Token::Comma)?;
        }
        if !self.eat(Token::CloseParen)? {
            return Err(self.expected("`,` or `)`"));
        }
        self.store.make_from_stack(Kind::Dag, Type::DAG, base)
    }

    /// Pushes a value and its name.
    fn dag_part(&mut self) -> Result<()> {
        let value = self.value(Type::NONE)?;
        let mut name = Id::UNSET;
        if self.eat(Token::Colon)? {
            let Token::DagName(written) = self.token else {
                return Err(self.expected("a `$name`"));
            };
            self.advance()?;
            name = written;
        }
        self.store.stack.extend([value, name]);
        Ok(())
    }
}
