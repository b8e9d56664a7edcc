//! POSIX extended regular expressions over bytes, restated for `regex-automata`.

use std::fmt::Write;

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};

use super::fold::{Folded, known};
use crate::diagnostic::{Result, fail};
use crate::limits::Budget;
use crate::store::{Id, Store};

/// POSIX's `RE_DUP_MAX`.
const MOST_REPEATS: u32 = 255;
const COMPILED_BYTES: usize = 1 << 18;
const CLASSES: [&str; 12] = [
    "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space",
    "upper", "xdigit",
];

/// An automaton that is built as texts need it.
pub struct Pattern {
    automaton: DFA,
    built: Cache,
    /// About how many states the expression has.
    size: usize,
}

impl Pattern {
    fn new(pattern: &[u8]) -> Result<Self, &'static str> {
        let (text, size) = translate(pattern)?;
        let bytes = syntax::Config::new().unicode(false).utf8(false);
        let limited = thompson::Config::new().nfa_size_limit(Some(COMPILED_BYTES));
        let automaton = DFA::builder()
            .syntax(bytes.dot_matches_new_line(true))
            .thompson(limited.utf8(false))
            .build(&text)
            .map_err(|_| "it exceeds the limit on size")?;
        Ok(Self {
            built: automaton.create_cache(),
            automaton,
            size,
        })
    }

    /// A byte costs one step, unless the automaton has to grow for it.
    fn is_match(&mut self, text: &[u8], budget: &mut Budget) -> Result<bool> {
        const NEVER_GIVES_UP: &str = "it has no quit bytes and may clear its cache freely";
        let (automaton, built) = (&self.automaton, &mut self.built);
        let start = automaton.start_state(built, &start::Config::new());
        let mut state = start.expect(NEVER_GIVES_UP);
        for &byte in text {
            if state.is_tagged() {
                return Ok(state.is_match());
            }
            budget.spend(1)?;
            let next = automaton.next_state_untagged(built, state, byte);
            if next.is_unknown() {
                let before = built.memory_usage();
                state = automaton
                    .next_state(built, state, byte)
                    .expect(NEVER_GIVES_UP);
                budget.spend(32 + 2 * self.size)?;
                budget.allocate(2 * built.memory_usage().saturating_sub(before))?;
            } else {
                state = next;
            }
        }
        let mut at_end = || {
            automaton
                .next_eoi_state(built, state)
                .expect(NEVER_GIVES_UP)
        };
        Ok(state.is_match() || at_end().is_match())
    }
}

impl Store {
    pub(super) fn compile_pattern(&mut self, pattern: Id) -> Result<()> {
        if self.work.patterns.contains_key(&pattern) {
            return Ok(());
        }
        match Pattern::new(self.as_text(pattern).unwrap_or_default()) {
            Ok(compiled) => {
                self.budget.spend(2048 + compiled.size * 64)?;
                self.budget.allocate(4096 + compiled.size * 128)?;
                self.work.patterns.insert(pattern, compiled);
                Ok(())
            }
            Err(reason) => fail!(
                "invalid regular expression {}: {reason}",
                self.show(pattern)
            ),
        }
    }

    pub(super) fn matches(&mut self, text: Id, pattern: Id) -> Folded {
        let text = known!(self.as_text(pattern).and(self.as_text(text))).to_vec();
        self.compile_pattern(pattern)?;
        self.budget.spend(8 + text.len() / 64)?;
        let compiled = self.work.patterns.get_mut(&pattern);
        let compiled = compiled.expect("it has just been compiled");
        Ok(Some(Id::bit(compiled.is_match(&text, &mut self.budget)?)))
    }
}

/// The pattern in the crate's syntax, and about how many states it has.
fn translate(pattern: &[u8]) -> Result<(String, usize), &'static str> {
    let mut translator = Translator {
        rest: pattern,
        out: String::new(),
    };
    let size = translator.alternatives(0)?;
    if !translator.rest.is_empty() {
        return Err("a `)` has no `(`");
    }
    Ok((translator.out, size))
}

struct Translator<'a> {
    rest: &'a [u8],
    out: String,
}

impl Translator<'_> {
    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix.as_bytes())
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn literal(&mut self, byte: u8) {
        // Writing to a string cannot fail.
        let _ = write!(self.out, "\\x{byte:02x}");
    }

    fn at_repetition(&self) -> bool {
        matches!(
            self.rest,
            [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..]
        )
    }

    fn alternatives(&mut self, depth: usize) -> Result<usize, &'static str> {
        let mut size = 1;
        loop {
            if matches!(self.rest, [] | [b'|' | b')', ..]) {
                return Err("an alternative is empty");
            }
            while !matches!(self.rest, [] | [b'|' | b')', ..]) {
                size += self.piece(depth)?;
                if size > COMPILED_BYTES || depth > 20 {
                    return Err("it exceeds the limit on size");
                }
            }
            if !self.eat("|") {
                return Ok(size);
            }
            self.out.push('|');
        }
    }

    /// An atom, and its repetition if it has one.
    fn piece(&mut self, depth: usize) -> Result<usize, &'static str> {
        if self.at_repetition() {
            return Err("a repetition has nothing to repeat");
        }
        let mut size = 1;
        match self.next().unwrap_or_default() {
            b'(' => {
                self.out.push_str("(?:");
                if !self.rest.starts_with(b")") {
                    size = self.alternatives(depth + 1)?;
                }
                if !self.eat(")") {
                    return Err("a `(` has no `)`");
                }
                self.out.push(')');
            }
            b'^' if self.at_repetition() => return Err("a repetition has nothing to repeat"),
            byte @ (b'^' | b'$' | b'.') => self.out.push(byte.into()),
            b'[' if self.eat("[:<:]]") => self.out.push_str("\\b{start}"),
            b'[' if self.eat("[:>:]]") => self.out.push_str("\\b{end}"),
            b'[' => self.bracket()?,
            b'\\' => match self.next().ok_or("it ends with a backslash")? {
                b'1'..=b'9' => return Err("POSIX extended expressions have no back-references"),
                byte => self.literal(byte),
            },
            byte => self.literal(byte),
        }
        if self.at_repetition() {
            match self.next().unwrap_or_default() {
                b'{' => size *= self.bounds()?,
                byte => self.out.push(byte.into()),
            }
        }
        Ok(size + 1)
    }

    fn bounds(&mut self) -> Result<usize, &'static str> {
        let least = self.count()?.unwrap_or_default();
        let most = if self.eat(",") {
            self.count()?
        } else {
            Some(least)
        };
        if !self.eat("}") || most.is_some_and(|most| most < least) {
            return Err("a repetition count is malformed");
        }
        let _ = write!(
            self.out,
            "{{{least},{}}}",
            most.map(|most| most.to_string()).unwrap_or_default()
        );
        Ok(most.unwrap_or(least) as usize + 1)
    }

    fn count(&mut self) -> Result<Option<u32>, &'static str> {
        let mut count = None;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            count = Some(count.unwrap_or(0) * 10 + u32::from(digit - b'0'));
            if count > Some(MOST_REPEATS) {
                return Err("a repetition count is over 255");
            }
            self.rest = rest;
        }
        Ok(count)
    }

    fn bracket(&mut self) -> Result<(), &'static str> {
        let opening = if self.eat("^") { "[^" } else { "[" };
        self.out.push_str(opening);
        if let [byte @ (b']' | b'-'), rest @ ..] = self.rest {
            self.rest = rest;
            self.literal(*byte);
        }
        while !self.eat("]") {
            if self.eat("[:") {
                let class = CLASSES.iter().find(|class| self.eat(&format!("{class}:]")));
                let _ = write!(
                    self.out,
                    "[:{}:]",
                    class.ok_or("a character class is unknown")?
                );
            } else if self.rest.starts_with(b"-") && !self.rest.starts_with(b"-]") {
                return Err("a range is malformed");
            } else {
                let first = self.bracket_byte()?;
                self.literal(first);
                if !self.rest.starts_with(b"-]") && self.eat("-") {
                    let last = self.bracket_byte()?;
                    if last < first {
                        return Err("a range is malformed");
                    }
                    self.out.push('-');
                    self.literal(last);
                }
            }
        }
        self.out.push(']');
        Ok(())
    }

    fn bracket_byte(&mut self) -> Result<u8, &'static str> {
        match self.rest {
            [b'[', b'.', byte, b'.', b']', rest @ ..]
            | [b'[', b'=', byte, b'=', b']', rest @ ..] => {
                self.rest = rest;
                Ok(*byte)
            }
            [b'[', b'.' | b'=', ..] => Err("a collating element is unknown"),
            _ => self.next().ok_or("a `[` has no `]`"),
        }
    }
}
