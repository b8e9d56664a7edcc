//! The grammar. It builds values and records as it goes; there is no syntax tree.

mod body;
mod operator;
mod scope;
mod statement;
mod suffix;
mod template;
mod value;
mod variadic;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Error, Fault, Result};
use crate::eval::{Assignment, Entry, Loop, Stage};
use crate::lex::{Input, Lexer, Token};
use crate::source::Span;
use crate::store::{Id, Kind, Name, RecordId, Store, Type};
use crate::{Parser, Records, limits};

struct Reader<'a> {
    lexer: Lexer<'a>,
    store: Store,
    token: Token,
    span: Span,
    /// That of the token before.
    previous: Span,
    depth: u32,

    scopes: Vec<scope::Scope>,
    /// The record whose values are being read.
    record: Option<RecordId>,
    /// Stands in for it inside `!foreach` and its kin.
    placeholder: Option<RecordId>,
    multiclass: Option<Multiclass>,
    loops: Vec<Loop>,
    lets: Vec<Assignment>,

    multiclasses: FxHashMap<Name, Rc<Multiclass>>,
    type_aliases: FxHashMap<Name, Type>,
    recovers: bool,
    recovered: Vec<Diagnostic>,
}

#[derive(Clone)]
struct Multiclass {
    /// Holds its name and parameters.
    header: RecordId,
    entries: Vec<Entry>,
}

pub fn run(options: &Parser, input: Input) -> Result<Records, Error> {
    let mut reader = Reader {
        lexer: Lexer::new(options),
        store: Store::new(),
        token: Token::End,
        span: Span::NOWHERE,
        previous: Span::NOWHERE,
        depth: 0,
        scopes: Vec::new(),
        record: None,
        placeholder: None,
        multiclass: None,
        loops: Vec::new(),
        lets: Vec::new(),
        multiclasses: FxHashMap::default(),
        type_aliases: FxHashMap::default(),
        recovers: options.recovers,
        recovered: Vec::new(),
    };
    let result = reader.file(input);
    let Reader {
        lexer,
        mut store,
        mut recovered,
        previous,
        ..
    } = reader;
    match result {
        Ok(()) => {
            store.work = Default::default();
            Ok(Records {
                store,
                sources: lexer.sources,
                recovered,
                defs_by_type: Default::default(),
            })
        }
        Err(fault) => {
            recovered.push(*fault.or_at(previous));
            Err(Error::new(recovered, &store.dumps, &lexer.sources))
        }
    }
}

impl Reader<'_> {
    fn file(&mut self, input: Input) -> Result<()> {
        self.lexer.open(input)?;
        self.advance()?;
        while self.token != Token::End {
            self.statement()?;
        }
        Ok(())
    }

    /// Moves past the current token, and returns its span.
    fn advance(&mut self) -> Result<Span> {
        self.previous = self.span;
        (self.token, self.span) = self.lexer.next(&mut self.store)?;
        Ok(self.previous)
    }

    #[inline]
    fn eat(&mut self, token: Token) -> Result<bool> {
        let is_there = self.token == token;
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    #[inline]
    fn expect(&mut self, token: Token) -> Result<Span> {
        if self.token != token {
            return Err(self.expected(token.description()));
        }
        self.advance()
    }

    #[cold]
    fn expected(&self, what: &str) -> Fault {
        let found = match self.token {
            Token::Identifier(name) => format!("`{}`", self.store.spelling(name)),
            token => token.description().to_owned(),
        };
        let error = Diagnostic::new(self.span, format!("expected {what}, found {found}"));
        let line = |span| {
            self.lexer
                .sources
                .file(span)
                .map(|file| (file.start, file.line(span)))
        };
        // What is missing at the end of a line is noticed only on a later one.
        if self.previous != Span::NOWHERE
            && line(self.previous) != line(self.span)
            && what.starts_with('`')
        {
            return error.label(self.previous, "after this").into();
        }
        error.into()
    }

    fn identifier(&mut self, what: &str) -> Result<(Name, Span)> {
        match self.token {
            Token::Identifier(name) => Ok((name, self.advance()?)),
            _ => Err(self.expected(what)),
        }
    }

    /// Runs `step` one level deeper. What goes wrong there without a place gets that of the text it read.
    #[inline]
    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = self.span;
        if self.depth == limits::SYNTAX_DEPTH {
            return Err(
                limits::exceeded("the nesting of this text", limits::SYNTAX_DEPTH).or_at(start),
            );
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result.map_err(|fault| fault.or_at(start.to(self.previous)))
    }

    fn apply(&mut self, kind: Kind, ty: Type, operands: &[Id]) -> Result<Id> {
        self.store
            .apply(kind, ty, operands, Stage::within(self.record))
    }
}
