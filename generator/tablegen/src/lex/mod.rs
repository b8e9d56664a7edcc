//! Source text to tokens, through includes and the preprocessor.

mod include;
mod preprocess;
mod token;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use include::Input;
pub use token::Token;

use crate::Parser;
use crate::diagnostic::{Diagnostic, Result, fail};
use crate::source::{File, Sources, Span};
use crate::store::{Kind, Store};

pub struct Lexer<'a> {
    options: &'a Parser,
    pub sources: Sources,
    cursor: Cursor,
    /// The files that wait for an `include` to end.
    includers: Vec<Cursor>,
    macros: FxHashSet<String>,
    /// The name and text that each `include` has led to.
    included: FxHashMap<(String, bool), (String, Arc<str>)>,
}

/// A position in one file.
#[derive(Default)]
struct Cursor {
    text: Arc<str>,
    /// The file's offset among all sources.
    base: u32,
    at: usize,
    /// Nothing but blanks and comments precedes it on its line.
    is_at_line_start: bool,
    /// The file has been included before.
    is_repeat: bool,
    conditionals: Vec<preprocess::Conditional>,
}

fn is_word_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

fn is_word_part(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

impl<'a> Lexer<'a> {
    pub fn new(options: &'a Parser) -> Self {
        Self {
            options,
            sources: Sources::default(),
            cursor: Cursor::default(),
            includers: Vec::new(),
            macros: FxHashSet::default(),
            included: FxHashMap::default(),
        }
    }

    pub fn next(&mut self, store: &mut Store) -> Result<(Token, Span)> {
        loop {
            self.cursor.skip_blanks()?;
            let start = self.cursor.at;
            if std::mem::take(&mut self.cursor.is_at_line_start)
                && self.cursor.peek(0) == b'#'
                && self.preprocess()?
            {
                continue;
            }
            let token = self
                .cursor
                .token(store)
                .map_err(|fault| fault.or_at(self.cursor.span_from(start)))?;
            match token {
                Token::Include => self.include(store)?,
                Token::End => {
                    self.cursor.check_conditionals_closed()?;
                    match self.includers.pop() {
                        Some(includer) => self.cursor = includer,
                        None => return Ok((token, self.cursor.span_from(start))),
                    }
                }
                _ => {
                    if self.cursor.is_repeat {
                        store.budget.spend(16)?
                    } else {
                        store.budget.earn_for_token()
                    }
                    return Ok((token, self.cursor.span_from(start)));
                }
            }
        }
    }
}

impl Cursor {
    fn new(file: &File) -> Self {
        Self {
            text: file.text.clone(),
            base: file.start,
            at: 0,
            is_at_line_start: true,
            is_repeat: false,
            conditionals: Vec::new(),
        }
    }

    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The byte that lies `ahead`, or 0 past the end.
    fn peek(&self, ahead: usize) -> u8 {
        self.text
            .as_bytes()
            .get(self.at + ahead)
            .copied()
            .unwrap_or(0)
    }

    fn span(&self, start: usize, end: usize) -> Span {
        Span {
            start: self.base + start as u32,
            end: self.base + end as u32,
        }
    }

    fn span_from(&self, start: usize) -> Span {
        self.span(start, self.at)
    }

    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &str {
        let start = self.at;
        self.at += self
            .rest()
            .iter()
            .take_while(|&&byte| belongs(byte))
            .count();
        &self.text[start..self.at]
    }

    fn skip_to_line_end(&mut self) {
        self.at += memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len());
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            match self.rest() {
                [b' ' | b'\t' | 0, ..] => self.at += 1,
                [b'\n' | b'\r', ..] => {
                    self.at += 1;
                    self.is_at_line_start = true;
                }
                [b'/', b'/', ..] => self.skip_to_line_end(),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    fn skip_block_comment(&mut self) -> Result<()> {
        let start = self.at;
        let mut depth = 0;
        loop {
            match self.rest() {
                [] => fail!(self.span(start, start + 2), "this comment has no `*/`"),
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                _ => self.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn token(&mut self, store: &mut Store) -> Result<Token> {
        let (token, length) = match *self.rest() {
            [] => (Token::End, 0),
            [byte, ..] if is_word_start(byte) => return self.word(store),
            [b'0'..=b'9', ..] if self.digits_start_a_word() => return self.word(store),
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => return self.number(),
            [b'"', ..] => return Ok(Token::String(store.string(&*self.string()?)?)),
            [b'[', b'{', ..] => return self.code(store),
            [b'!', ..] => return self.operator(),
            [b'$', byte, ..] if is_word_start(byte) => {
                self.at += 1;
                return Ok(Token::DagName(store.string(self.take_while(is_word_part))?));
            }
            [b'.', b'.', b'.', ..] => (Token::Ellipsis, 3),
            [b'.', b'.', ..] => fail!(
                self.span(self.at, self.at + 2),
                "a range is written with three dots"
            ),
            [b'.', ..] => (Token::Dot, 1),
            [b'-', ..] => (Token::Minus, 1),
            [b'+', ..] => (Token::Plus, 1),
            [b'[', ..] => (Token::OpenBracket, 1),
            [b']', ..] => (Token::CloseBracket, 1),
            [b'{', ..] => (Token::OpenBrace, 1),
            [b'}', ..] => (Token::CloseBrace, 1),
            [b'(', ..] => (Token::OpenParen, 1),
            [b')', ..] => (Token::CloseParen, 1),
            [b'<', ..] => (Token::Less, 1),
            [b'>', ..] => (Token::Greater, 1),
            [b':', ..] => (Token::Colon, 1),
            [b';', ..] => (Token::Semicolon, 1),
            [b',', ..] => (Token::Comma, 1),
            [b'=', ..] => (Token::Equals, 1),
            [b'?', ..] => (Token::Question, 1),
            [b'#', ..] => (Token::Paste, 1),
            _ => {
                let character = self.text[self.at..].chars().next().unwrap_or_default();
                self.at += character.len_utf8();
                fail!(
                    "unexpected character `{}` (U+{:04X})",
                    character.escape_debug(),
                    u32::from(character)
                );
            }
        };
        self.at += length;
        Ok(token)
    }

    fn word(&mut self, store: &mut Store) -> Result<Token> {
        let word = self.take_while(is_word_part);
        Token::keyword(word).map_or_else(|| store.string(word).map(Token::Identifier), Ok)
    }

    /// `4lanes` is a name, while `4x4` and `4b1` start with a number.
    fn digits_start_a_word(&self) -> bool {
        let digits = self
            .rest()
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        match (self.peek(digits), self.peek(digits + 1)) {
            (b'x', next) => !next.is_ascii_hexdigit(),
            (b'b', next) => !matches!(next, b'0' | b'1'),
            (byte, _) => is_word_start(byte),
        }
    }

    fn number(&mut self) -> Result<Token> {
        let (radix, prefix) = match self.rest() {
            [b'0', b'x', ..] => (16, 2),
            [b'0', b'b', ..] => (2, 2),
            [b'-' | b'+', ..] => (10, 1),
            _ => (10, 0),
        };
        let is_negative = self.peek(0) == b'-';
        self.at += prefix;
        let digits = self.take_while(|byte| char::from(byte).is_digit(radix));
        let magnitude = u64::from_str_radix(digits, radix).ok();
        let value = if is_negative {
            magnitude.and_then(|magnitude| 0_i64.checked_sub_unsigned(magnitude))
        } else {
            magnitude.map(u64::cast_signed)
        };
        match value {
            Some(value) if radix == 2 => Ok(Token::Binary(value, digits.len() as u32)),
            Some(value) => Ok(Token::Int(value)),
            None => fail!("this number does not fit 64 bits"),
        }
    }

    fn string(&mut self) -> Result<std::borrow::Cow<'_, str>> {
        self.at += 1;
        let mut unescaped = String::new();
        loop {
            let start = self.at;
            self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r'));
            let plain = start..self.at;
            let escaped = match *self.rest() {
                [b'"', ..] => {
                    self.at += 1;
                    let plain = &self.text[plain];
                    return Ok(if unescaped.is_empty() {
                        plain.into()
                    } else {
                        (unescaped + plain).into()
                    });
                }
                [b'\\', byte @ (b'\\' | b'\'' | b'"'), ..] => char::from(byte),
                [b'\\', b't', ..] => '\t',
                [b'\\', b'n', ..] => '\n',
                [b'\\', ..] => {
                    let error = Diagnostic::new(
                        self.span(self.at, self.at + 1),
                        "unknown escape in a string",
                    );
                    return Err(error
                        .help(r#"the escapes are \\, \', \", \t and \n"#)
                        .into());
                }
                _ => fail!("this string has no closing `\"` on its line"),
            };
            unescaped.push_str(&self.text[plain]);
            unescaped.push(escaped);
            self.at += 2;
        }
    }

    fn code(&mut self, store: &mut Store) -> Result<Token> {
        self.at += 2;
        // LLVM takes each `}` together with the next character, so that `}}]` does not close the literal.
        let rest = self.rest();
        let closes = |&at: &usize| {
            rest[..at]
                .iter()
                .rev()
                .take_while(|&&byte| byte == b'}')
                .count()
                % 2
                == 0
        };
        let Some(length) = memchr::memmem::find_iter(rest, b"}]").find(closes) else {
            let error = Diagnostic::unplaced("this code literal has no `}]`");
            return Err(error
                .help("if the code ends with `}`, put a space after it")
                .into());
        };
        let code = store.text(Kind::Code, &self.rest()[..length])?;
        self.at += length + 2;
        Ok(Token::Code(code))
    }

    fn operator(&mut self) -> Result<Token> {
        self.at += 1;
        let name = self.take_while(|byte| byte.is_ascii_alphabetic());
        Kind::operator(name).map(Token::Operator).ok_or_else(|| {
            Diagnostic::unplaced(format!("unknown operator `!{name}`"))
                .suggest(name, Kind::OPERATOR_NAMES.iter().copied())
                .into()
        })
    }
}
