//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use super::{Cursor, Lexer, is_word_part, is_word_start};
use crate::diagnostic::{Result, fail};
use crate::source::Span;

/// An `#ifdef` or `#ifndef` whose `#endif` is yet to come.
pub struct Conditional {
    span: Span,
    /// Whether the lines around it are read.
    is_reached: bool,
    holds: bool,
    is_in_else: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Directive {
    Define,
    IfDefined,
    IfNotDefined,
    Else,
    EndIf,
}

const DIRECTIVES: [(&str, Directive); 5] = [
    ("#define", Directive::Define),
    ("#ifdef", Directive::IfDefined),
    ("#ifndef", Directive::IfNotDefined),
    ("#else", Directive::Else),
    ("#endif", Directive::EndIf),
];

impl Lexer<'_> {
    pub(super) fn predefine(&mut self) -> Result<()> {
        for name in &self.options.macros {
            if !name.bytes().next().is_some_and(is_word_start) || !name.bytes().all(is_word_part) {
                fail!(
                    "`{name}` cannot be defined: a macro has a name of letters, digits and `_`, and no value"
                );
            }
            self.macros.insert(name.clone());
        }
        Ok(())
    }

    /// If a directive stands here, obeys it and moves on to the next line that is to be read.
    pub(super) fn preprocess(&mut self) -> Result<bool> {
        if !self.directive()? {
            return Ok(false);
        }
        while !self.cursor.is_reading() && !self.cursor.rest().is_empty() {
            self.cursor.skip_to_line_end();
            self.cursor.skip_blanks()?;
            self.directive()?;
        }
        Ok(true)
    }

    fn directive(&mut self) -> Result<bool> {
        let cursor = &mut self.cursor;
        let start = cursor.at;
        let is_here = |word: &str| {
            let after = cursor.rest().strip_prefix(word.as_bytes());
            matches!(
                after,
                Some([] | [b' ' | b'\t' | b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..])
            )
        };
        let Some(&(word, directive)) = DIRECTIVES.iter().find(|(word, _)| is_here(word)) else {
            return Ok(false);
        };
        cursor.at += word.len();
        let span = cursor.span_from(start);
        let is_reached = cursor.is_reading();
        match directive {
            Directive::Define if !is_reached => return Ok(true),
            Directive::Define => {
                self.macros.insert(cursor.macro_name(span)?.to_owned());
            }
            Directive::IfDefined | Directive::IfNotDefined => {
                let holds = self.macros.contains(cursor.macro_name(span)?)
                    == (directive == Directive::IfDefined);
                cursor.conditionals.push(Conditional {
                    span,
                    is_reached,
                    holds,
                    is_in_else: false,
                });
            }
            Directive::Else | Directive::EndIf => match cursor.conditionals.pop() {
                None => fail!(
                    span,
                    "this `{word}` has no `#ifdef` or `#ifndef` in its file"
                ),
                Some(_) if directive == Directive::EndIf => {}
                Some(open) if open.is_in_else => fail!(span, "this is a second `#else`"),
                Some(open) => cursor.conditionals.push(Conditional {
                    is_in_else: true,
                    ..open
                }),
            },
        }
        loop {
            match cursor.rest() {
                [b' ' | b'\t', ..] => cursor.at += 1,
                [b'/', b'*', ..] => cursor.skip_block_comment()?,
                [] | [b'\n' | b'\r', ..] | [b'/', b'/', ..] => return Ok(true),
                _ => fail!(
                    cursor.span_from(cursor.at),
                    "only a comment may follow `{word}` on its line"
                ),
            }
        }
    }
}

impl Cursor {
    fn is_reading(&self) -> bool {
        self.conditionals
            .last()
            .is_none_or(|open| open.is_reached && open.holds != open.is_in_else)
    }

    fn macro_name(&mut self, directive: Span) -> Result<&str> {
        self.take_while(|byte| matches!(byte, b' ' | b'\t'));
        if !is_word_start(self.peek(0)) {
            fail!(directive, "expected the name of a macro");
        }
        Ok(self.take_while(is_word_part))
    }

    pub(super) fn check_conditionals_closed(&self) -> Result<()> {
        match self.conditionals.last() {
            Some(open) => fail!(open.span, "this has no `#endif` in its file"),
            None => Ok(()),
        }
    }
}
