//! Statements.

use std::rc::Rc;

use super::scope::Scope;
use super::template::Conversion;
use super::value::Mode;
use super::{Multiclass, Reader};
use crate::diagnostic::{Diagnostic, Result, fail};
use crate::eval::{Defset, Entry, Expansion, Loop};
use crate::lex::Token;
use crate::source::Span;
use crate::store::{Check, Id, Kind, RecordId, Type};

const STATEMENTS: [&str; 13] = [
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
];

impl Reader<'_> {
    pub(super) fn statement(&mut self) -> Result<()> {
        self.nested(|reader| match reader.token {
            Token::Class | Token::Multiclass | Token::Defset if reader.multiclass.is_some() => {
                fail!(
                    reader.span,
                    "{} cannot stand inside a multiclass",
                    reader.token.description()
                )
            }
            Token::Class | Token::Multiclass if !reader.loops.is_empty() => {
                fail!(
                    reader.span,
                    "{} cannot stand inside `foreach` or `if`",
                    reader.token.description()
                )
            }
            Token::Assert | Token::Dump => reader
                .check()
                .and_then(|check| reader.emit(Entry::Check(check))),
            Token::Class => reader.class(),
            Token::Def => reader.def(),
            Token::Defm => reader.defm(),
            Token::Defset => reader.defset(),
            Token::Deftype => reader.deftype(),
            Token::Defvar => reader.defvar(),
            Token::Foreach => reader.foreach(),
            Token::If => reader.conditional(),
            Token::Let => reader.let_block(),
            Token::Multiclass => reader.multiclass(),
            Token::Identifier(name) => Err(reader
                .expected("a statement")
                .suggest(reader.store.spelling(name), STATEMENTS)
                .into()),
            _ => Err(reader.expected("a statement")),
        })
    }

    /// One statement, or any number of them in braces.
    fn block(&mut self) -> Result<()> {
        let open = self.span;
        if !self.eat(Token::OpenBrace)? {
            return self.statement();
        }
        while !self.eat(Token::CloseBrace)? {
            if self.token == Token::End {
                fail!(open, "this `{{` has no `}}`");
            }
            self.statement()?;
        }
        Ok(())
    }

    /// Hands an entry to the enclosing loop or multiclass, or else carries it out.
    fn emit(&mut self, entry: Entry) -> Result<()> {
        if let Some(enclosing) = self.loops.last_mut() {
            enclosing.entries.push(entry);
            return Ok(());
        }
        match (entry, &mut self.multiclass) {
            (entry @ Entry::Loop(_), multiclass) => {
                let output = multiclass
                    .as_mut()
                    .map(|multiclass| std::mem::take(&mut multiclass.entries));
                let mut expansion = Expansion {
                    bindings: Vec::new(),
                    is_final: output.is_none(),
                    defm: None,
                    output,
                };
                self.store.expand(&[entry], &mut expansion)?;
                if let (Some(multiclass), Some(output)) = (multiclass, expansion.output) {
                    multiclass.entries = output;
                }
            }
            (entry, Some(multiclass)) => multiclass.entries.push(entry),
            (Entry::Check(check), None) => self.store.run_check(check)?,
            (Entry::Record(record), None) => self.store.complete(record)?,
        }
        Ok(())
    }

    /// `assert` or `dump`.
    pub(super) fn check(&mut self) -> Result<Check> {
        let is_assertion = self.token == Token::Assert;
        let keyword = self.advance()?;
        let start = self.span;
        let first = self.value(Type::NONE)?;
        let check = if is_assertion {
            let span = start.to(self.previous);
            self.expect(Token::Comma)?;
            Check {
                span,
                condition: Some(first),
                message: self.value(Type::NONE)?,
            }
        } else {
            let is_def = self.store.kind(first) == Kind::Def;
            let message = if is_def {
                self.apply(Kind::Repr, Type::STRING, &[first])?
            } else {
                first
            };
            Check {
                span: keyword,
                condition: None,
                message,
            }
        };
        self.expect(Token::Semicolon)?;
        Ok(check)
    }

    pub(super) fn defvar(&mut self) -> Result<()> {
        self.advance()?;
        let (name, span) = self.identifier("the name of a variable")?;
        self.expect(Token::Equals)?;
        let value = self.value(Type::NONE)?;
        self.expect(Token::Semicolon)?;
        self.define_variable(name, value, span)
    }

    fn deftype(&mut self) -> Result<()> {
        self.advance()?;
        let (name, span) = self.identifier("the name of a type")?;
        if self.type_aliases.contains_key(&name) || self.store.class_names.contains_key(&name) {
            fail!(span, "`{}` is already a type", self.store.spelling(name));
        }
        self.expect(Token::Equals)?;
        let ty = self.ty()?;
        if self.store.classes_of(ty).is_some() {
            fail!(self.previous, "`deftype` cannot rename a class");
        }
        self.type_aliases.insert(name, ty);
        self.expect(Token::Semicolon).map(drop)
    }

    fn defset(&mut self) -> Result<()> {
        self.advance()?;
        let start = self.span;
        let ty = self.ty()?;
        let Some(element) = self.store.element_type(ty) else {
            fail!(start.to(self.previous), "a `defset` needs a list type");
        };
        let (name, span) = self.identifier("the name of the set")?;
        self.check_global_is_free(name, span)?;
        self.expect(Token::Equals)?;
        if self.token != Token::OpenBrace {
            return Err(self.expected("`{`"));
        }
        self.store.work.defsets.push(Defset {
            span,
            element,
            members: Vec::new(),
        });
        self.block()?;
        let members = self
            .store
            .work
            .defsets
            .pop()
            .map(|set| set.members)
            .unwrap_or_default();
        let list = self.store.list(element, &members)?;
        self.store.globals.entry(name).or_insert(list);
        Ok(())
    }

    fn let_block(&mut self) -> Result<()> {
        self.advance()?;
        let outer = self.lets.len();
        loop {
            let assignment = self.assignment()?;
            self.lets.push(assignment);
            if !self.eat(Token::Comma)? {
                break;
            }
        }
        self.expect(Token::In)?;
        if self.token == Token::OpenBrace {
            self.within(Scope::default(), Self::block)?;
        } else {
            self.statement()?;
        }
        self.lets.truncate(outer);
        Ok(())
    }

    fn foreach(&mut self) -> Result<()> {
        let keyword = self.advance()?;
        let (name, _) = self.identifier("the name of a variable")?;
        self.expect(Token::Equals)?;
        let list = self.iteration_list()?;
        let span = keyword.to(self.previous);
        self.expect(Token::In)?;
        let element = self
            .store
            .element_type(self.store.type_of(list))
            .unwrap_or(Type::INT);
        let scope = Scope::of_loop(name, self.store.variable(name, element)?);
        self.loop_body(
            Loop {
                span,
                variable: Some(name),
                list,
                entries: Vec::new(),
            },
            scope,
        )
    }

    fn iteration_list(&mut self) -> Result<Id> {
        let start = self.span;
        let mut numbers = Vec::new();
        if self.eat(Token::OpenBrace)? {
            numbers = self.ranges(Token::CloseBrace)?;
        } else {
            let first = self.value(Type::NONE)?;
            if self.store.element_type(self.store.type_of(first)).is_some() {
                return Ok(first);
            }
            if self.store.as_int(first).is_none() {
                fail!(
                    start.to(self.previous),
                    "expected a list or a range, found {}",
                    self.store.describe(first)
                );
            }
            self.range(first, start, &mut numbers)?;
        }
        let elements = numbers
            .into_iter()
            .map(|number| self.store.int(number as i64))
            .collect::<Result<Vec<_>>>()?;
        self.store.list(Type::INT, &elements)
    }

    fn loop_body(&mut self, header: Loop, scope: Scope) -> Result<()> {
        self.loops.push(header);
        self.within(scope, Self::block)?;
        self.loops
            .pop()
            .map_or(Ok(()), |whole| self.emit(Entry::Loop(whole)))
    }

    fn conditional(&mut self) -> Result<()> {
        let keyword = self.advance()?;
        let condition = self.value(Type::NONE)?;
        let span = keyword.to(self.previous);
        self.expect(Token::Then)?;
        let (once, never) = (
            self.store.list(Type::BIT, &[Id::bit(true)])?,
            self.store.list(Type::BIT, &[])?,
        );
        let arm = |reader: &mut Self, then, otherwise| {
            let list = reader.apply(
                Kind::If,
                reader.store.type_of(once),
                &[condition, then, otherwise],
            )?;
            reader.loop_body(
                Loop {
                    span,
                    variable: None,
                    list,
                    entries: Vec::new(),
                },
                Scope::default(),
            )
        };
        arm(self, once, never)?;
        if self.eat(Token::Else)? {
            arm(self, never, once)?;
        }
        Ok(())
    }

    fn class(&mut self) -> Result<()> {
        self.advance()?;
        let (name, span) = self.identifier("the name of a class")?;
        if self.type_aliases.contains_key(&name) {
            fail!(span, "`{}` is already a type", self.store.spelling(name));
        }
        let class = match self.store.class_names.get(&name) {
            Some(&class) => {
                let earlier = &self.store[class];
                if !(earlier.values.is_empty()
                    && earlier.parents.is_empty()
                    && self.store.template(class).parameters.is_empty())
                {
                    let error = Diagnostic::new(
                        span,
                        format!("the class `{}` is defined twice", self.store.spelling(name)),
                    );
                    return Err(error.label(earlier.span, "first defined here").into());
                }
                self.store[class].span = span;
                class
            }
            None => {
                let class = self.store.new_template(name, ":", span)?;
                self.store.class_names.insert(name, class);
                self.store.classes.push(class);
                class
            }
        };
        self.within(Scope::of_record(class), |reader| {
            reader.for_record(class, |reader| {
                reader.parameters(class, ":")?;
                reader.record_body(class)
            })
        })?;
        self.store.pay_for_printing(class)
    }

    /// The name of a `def` or a `defm`, if it has one.
    fn record_name(&mut self) -> Result<Option<Id>> {
        if matches!(
            self.token,
            Token::Colon | Token::Semicolon | Token::OpenBrace
        ) {
            return Ok(None);
        }
        let start = self.span;
        let header = self.multiclass.as_ref().map(|multiclass| multiclass.header);
        self.record = header;
        let name = self.value_in(Mode::Name, Type::STRING)?;
        self.record = None;
        self.store
            .budget
            .spend(self.store.node(name).weight as usize)?;
        let name = match header {
            Some(header)
                if !self
                    .store
                    .mentions(name, self.store.template(header).name_parameter) =>
            {
                self.prefixed(header, name)?
            }
            _ if name == Id::UNSET => return Ok(None),
            _ => name,
        };
        if self.store.type_of(name) != Type::STRING {
            fail!(
                start.to(self.previous),
                "a record's name is a string, not {}",
                self.store.describe(name)
            );
        }
        Ok(Some(name))
    }

    fn prefixed(&mut self, multiclass: RecordId, name: Id) -> Result<Id> {
        let prefix = self
            .store
            .variable(self.store.template(multiclass).name_parameter, Type::STRING)?;
        self.apply(Kind::StrConcat, Type::STRING, &[prefix, name])
    }

    fn def(&mut self) -> Result<()> {
        let keyword = self.advance()?;
        // LLVM reports the line where this starts.
        let start = if matches!(self.token, Token::Identifier(_)) {
            self.span
        } else {
            keyword
        };
        let written = self.record_name()?;
        let name = written.map_or_else(|| self.store.next_anonymous_name(), Ok)?;
        let record = self.store.new_record(name, start.to(self.previous))?;
        self.store[record].is_anonymous = written.is_none();
        self.for_record(record, |reader| reader.record_body(record))?;
        self.emit(Entry::Record(record))
    }

    fn multiclass(&mut self) -> Result<()> {
        self.advance()?;
        let (name, span) = self.identifier("the name of a multiclass")?;
        if let Some(earlier) = self.multiclasses.get(&name) {
            let error = Diagnostic::new(
                span,
                format!(
                    "the multiclass `{}` is defined twice",
                    self.store.spelling(name)
                ),
            );
            return Err(error
                .label(self.store[earlier.header].span, "first defined here")
                .into());
        }
        let header = self.store.new_template(name, "::", span)?;
        self.multiclass = Some(Multiclass {
            header,
            entries: Vec::new(),
        });
        self.within(Scope::of_record(header), |reader| {
            reader.multiclass_body(header)
        })?;
        self.multiclasses.extend(
            self.multiclass
                .take()
                .map(|multiclass| (name, Rc::new(multiclass))),
        );
        Ok(())
    }

    fn multiclass_body(&mut self, header: RecordId) -> Result<()> {
        self.parameters(header, "::")?;
        let inherits = self.eat(Token::Colon)?;
        if inherits {
            let name = self
                .store
                .variable(self.store.template(header).name_parameter, Type::STRING)?;
            let mut entries = Vec::new();
            loop {
                entries = self.for_record(header, |reader| {
                    reader.expand_multiclass(name, false, entries)
                })?;
                if !self.eat(Token::Comma)? {
                    break;
                }
            }
            self.multiclass = Some(Multiclass { header, entries });
        }
        if inherits && self.eat(Token::Semicolon)? {
            return Ok(());
        }
        self.expect(Token::OpenBrace)?;
        loop {
            if self.token == Token::Deftype {
                fail!(self.span, "`deftype` cannot stand inside a multiclass");
            }
            self.statement()?;
            if self.eat(Token::CloseBrace)? {
                return self.reject_semicolon();
            }
        }
    }

    /// Reads `Multiclass<…>`, and adds what it defines under `name` to `entries`.
    fn expand_multiclass(
        &mut self,
        name: Id,
        is_defm: bool,
        entries: Vec<Entry>,
    ) -> Result<Vec<Entry>> {
        let (word, span) = self.identifier("the name of a multiclass")?;
        // Inside itself, a multiclass stands for what it has so far.
        let unfinished = self
            .multiclass
            .as_ref()
            .filter(|open| self.store[open.header].name == word);
        let Some(multiclass) = unfinished
            .cloned()
            .map(Rc::new)
            .or_else(|| self.multiclasses.get(&word).cloned())
        else {
            let text = self.store.spelling(word);
            let error = Diagnostic::new(span, format!("cannot find the multiclass `{text}`"));
            return Err(Box::new(if self.store.class_names.contains_key(&word) {
                error.help(format!("`{text}` is a class, which `def` instantiates"))
            } else {
                error.suggest(
                    text,
                    self.multiclasses
                        .keys()
                        .map(|&name| self.store.spelling(name)),
                )
            }));
        };
        let conversion = if is_defm {
            Conversion::ToParameters
        } else {
            Conversion::None
        };
        let reference = self.reference_with(conversion, multiclass.header, span)?;
        let mut bindings = self
            .store
            .bind(multiclass.header, &reference.arguments)
            .into_vec();
        bindings.push((self.store.template(multiclass.header).name_parameter, name));
        let mut expansion = Expansion {
            bindings,
            is_final: self.multiclass.is_none() && self.loops.is_empty(),
            defm: is_defm.then_some(reference.span),
            output: Some(entries),
        };
        self.store
            .expand(&multiclass.entries, &mut expansion)
            .map_err(|fault| instantiated_at(reference.span, fault))?;
        Ok(expansion.output.unwrap_or_default())
    }

    fn defm(&mut self) -> Result<()> {
        self.advance()?;
        let name = match (
            self.record_name()?,
            self.multiclass.as_ref().map(|multiclass| multiclass.header),
        ) {
            (Some(name), _) => name,
            (None, None) => self.store.next_anonymous_name()?,
            (None, Some(header)) => self
                .store
                .next_anonymous_name()
                .and_then(|name| self.prefixed(header, name))?,
        };
        self.expect(Token::Colon)?;
        let start = self.span;
        let mut entries = self.expand_multiclass(name, true, Vec::new())?;
        let span = start.to(self.previous);
        // Classes may follow the multiclasses.
        let mut is_at_classes = false;
        while self.eat(Token::Comma)? {
            is_at_classes |= matches!(self.token, Token::Identifier(name) if self.store.class_names.contains_key(&name));
            if is_at_classes {
                let parent = self.parent()?;
                for entry in &entries {
                    entry.for_each_record(&mut |record| self.store.inherit(record, &parent))?;
                }
            } else {
                entries = self.expand_multiclass(name, true, entries)?;
            }
        }
        for entry in entries {
            entry.for_each_record(&mut |record| self.apply_lets(record))?;
            let is_record = matches!(entry, Entry::Record(_));
            self.emit(entry).map_err(|fault| {
                if is_record {
                    fault
                } else {
                    instantiated_at(span, fault)
                }
            })?;
        }
        self.expect(Token::Semicolon).map(drop)
    }
}

fn instantiated_at(span: Span, fault: Box<Diagnostic>) -> Box<Diagnostic> {
    fault
        .or_at(span)
        .label(span, "instantiated by this `defm`")
        .into()
}
