//! As much of C's syntax as can be checked without knowing its macros and types.

use crate::model::Cfg;
use crate::rust_text::{has_word, quoted_length};

/// The parser recurses as deeply as a condition nests.
const DEEPEST_CONDITION: usize = 200;

const LONG_OPERATORS: [&str; 8] = ["&&", "||", "==", "!=", "<=", ">=", "<<", ">>"];
const BINARY: &str = "== != <= >= << >> < > + - * / % & | ^ bitand bitor xor not_eq";

/// The cause of a refusal.
type Result<T> = std::result::Result<T, String>;

/// Comments are left out, except that a `//` comment is one token.
fn tokens(text: &str) -> Result<Vec<&str>> {
    let is_word = |c: char| c.is_alphanumeric() || "_$".contains(c);
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '/' if rest.starts_with("/*") => {
                rest[2..].find("*/").ok_or("a `/*` is never closed")? + 4
            }
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '"' | '\'' => quoted_length(rest).ok_or("a quote is never closed")?,
            // C++ parts digits with `'`.
            '0'..='9' => rest
                .find(|c| !is_word(c) && c != '\'')
                .unwrap_or(rest.len()),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ if LONG_OPERATORS.iter().any(|it| rest.starts_with(it)) => 2,
            _ => first.len_utf8(),
        };
        tokens.extend(Some(&rest[..length]).filter(|token| !token.starts_with("/*")));
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// Checks a snippet's quotes, comments and brackets. One statement may open a block that another closes.
pub(super) fn check_snippet(text: &str) -> Result<()> {
    let mut open = Vec::new();
    for token in tokens(text)? {
        match token {
            "(" => open.push(")"),
            "[" => open.push("]"),
            ")" | "]" if open.pop() != Some(token) => return Err(format!("a `{token}` is stray")),
            _ if token.starts_with("//") => {
                return Err("it becomes part of a macro, so its comments must be `/* */`".into());
            }
            _ => {}
        }
    }
    open.last()
        .map_or(Ok(()), |it| Err(format!("a `{it}` is missing")))
}

/// Whether `ty` is a struct or a union, by its spelling or by a `typedef` among `declarations`.
pub(super) fn is_aggregate(ty: &str, declarations: &str) -> bool {
    let mut typedefs = declarations.split("typedef").skip(1);
    let definition = typedefs.find(|it| has_word(it, ty)).unwrap_or(ty);
    let mut start = definition
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .take(2);
    start.any(|word| ["struct", "union"].contains(&word))
}

/// The logic of an `#if` condition, in which a setting says that a macro is defined.
pub(super) fn condition(text: &str) -> Result<Cfg> {
    let mut tokens = tokens(text)?;
    tokens.retain(|token| !token.starts_with("//"));
    tokens.reverse();
    let mut parser = Parser { tokens, depth: 0 };
    let logic = parser.expression()?;
    match parser.tokens.pop() {
        None => Ok(logic),
        Some("=") => Err("`=` assigns: compare with `==`".to_owned()),
        Some(token) => Err(format!("`{token}` is stray")),
    }
}

struct Parser<'a> {
    /// The next is the last.
    tokens: Vec<&'a str>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, choices: &str) -> Option<&'a str> {
        self.tokens
            .pop_if(|next| choices.split(' ').any(|it| it == *next))
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        match (self.take(token), self.tokens.last()) {
            (Some(_), _) => Ok(()),
            (None, Some(next)) => Err(format!("a `{token}` is missing before `{next}`")),
            (None, None) => Err(format!("a `{token}` is missing")),
        }
    }

    /// A value about which nothing is known.
    fn unknown(&self) -> Cfg {
        Cfg::setting("", Some(&self.tokens.len().to_string()))
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Cfg>) -> Result<Cfg> {
        self.depth += 1;
        if self.depth > DEEPEST_CONDITION {
            return Err("it nests too deeply".to_owned());
        }
        let logic = parse(self);
        self.depth -= 1;
        logic
    }

    fn list(&mut self, between: &str, parse: fn(&mut Self) -> Result<Cfg>) -> Result<Vec<Cfg>> {
        let mut parts = vec![parse(self)?];
        while self.take(between).is_some() {
            parts.push(parse(self)?);
        }
        Ok(parts)
    }

    fn expression(&mut self) -> Result<Cfg> {
        let all = |it: &mut Self| it.list("&& and", Self::term).map(Cfg::all);
        let logic = Cfg::any(self.list("|| or", all)?);
        if self.take("?").is_none() {
            return Ok(logic);
        }
        self.nested(Self::expression)?;
        self.expect(":")?;
        self.nested(Self::expression)?;
        Ok(self.unknown())
    }

    fn term(&mut self) -> Result<Cfg> {
        let mut logic = self.operand()?;
        while let Some(operator) = self.take(BINARY) {
            let is_zero = self.tokens.last() == Some(&"0");
            self.operand()?;
            // An undefined macro is 0.
            logic = if operator == ">" || (["==", ">="].contains(&operator) && !is_zero) {
                logic.and(&self.unknown())
            } else {
                self.unknown()
            };
        }
        Ok(logic)
    }

    fn operand(&mut self) -> Result<Cfg> {
        let is_name = |it: &str| it.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c));
        match self.tokens.pop().ok_or("it ends where a value should be")? {
            "!" | "not" => Ok(self.nested(Self::operand)?.negated()),
            "-" | "+" | "~" | "compl" => self.nested(Self::operand).map(|_| self.unknown()),
            "(" => {
                let logic = self.nested(Self::expression)?;
                self.expect(")").map(|()| logic)
            }
            "defined" => {
                let has_bracket = self.take("(").is_some();
                let name = self.tokens.pop_if(|it| is_name(it));
                let name = name.ok_or("`defined` needs the name of a macro")?;
                if has_bracket {
                    self.expect(")")?;
                }
                Ok(Cfg::setting(name, None))
            }
            // Such as `__has_include(<arm_mve.h>)`, whose argument can be anything.
            name if is_name(name) && self.take("(").is_some() => {
                let mut depth = 1;
                while depth > 0 {
                    let token = self.tokens.pop().ok_or("a `)` is missing")?;
                    depth += i32::from(token == "(") - i32::from(token == ")");
                }
                Ok(self.unknown())
            }
            name if is_name(name) => Ok(Cfg::setting(name, None).and(&self.unknown())),
            number if number.starts_with(|c: char| c.is_ascii_digit() || c == '\'') => {
                Ok(self.unknown())
            }
            "#" => Err("give only what follows `#if`".to_owned()),
            token => Err(format!("`{token}` stands where a value should be")),
        }
    }
}
