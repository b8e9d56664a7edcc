//! Types, template parameters and template arguments.

use smallvec::{SmallVec, smallvec};

use super::Reader;
use crate::diagnostic::{Diagnostic, Result, fail};
use crate::eval::Reference;
use crate::lex::Token;
use crate::source::Span;
use crate::store::{Arguments, Field, Id, Kind, Name, Parameter, RecordId, Type};

const TYPE_KEYWORDS: [&str; 7] = ["bit", "bits", "code", "dag", "int", "list", "string"];

#[derive(Clone, Copy, PartialEq)]
pub enum Conversion {
    ToParameters,
    /// LLVM passes the arguments of a multiclass's parents as they are.
    None,
}

impl Reader<'_> {
    pub(super) fn is_type(&self, name: Name) -> bool {
        self.type_aliases.contains_key(&name) || self.store.class_names.contains_key(&name)
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        let ty = match self.token {
            Token::Bit => Type::BIT,
            Token::IntType => Type::INT,
            Token::StringType | Token::CodeType => Type::STRING,
            Token::Dag => Type::DAG,
            Token::Identifier(name) => self.named_type(name)?,
            Token::List => {
                self.advance()?;
                let element = self.nested(Self::type_argument)?;
                return self.store.list_type(element);
            }
            Token::Bits => {
                self.advance()?;
                self.expect(Token::Less)?;
                let Token::Int(width @ 0..) = self.token else {
                    return Err(self.expected("a number of bits"));
                };
                let span = self.advance()?;
                self.expect(Token::Greater)?;
                return self
                    .store
                    .bits_type(width.try_into().unwrap_or(usize::MAX))
                    .map_err(|fault| fault.or_at(span));
            }
            _ => return Err(self.expected("a type")),
        };
        self.advance()?;
        Ok(ty)
    }

    fn named_type(&self, name: Name) -> Result<Type> {
        let store = &self.store;
        let class = || {
            store
                .class_names
                .get(&name)
                .map(|&class| store.template(class).ty)
        };
        self.type_aliases
            .get(&name)
            .copied()
            .or_else(class)
            .ok_or_else(|| {
                let word = store.spelling(name);
                let known = store
                    .class_names
                    .keys()
                    .chain(self.type_aliases.keys())
                    .map(|&name| store.spelling(name));
                Diagnostic::new(self.span, format!("cannot find the type `{word}`"))
                    .suggest(word, known.chain(TYPE_KEYWORDS))
                    .into()
            })
    }

    /// `<type>`.
    pub(super) fn type_argument(&mut self) -> Result<Type> {
        self.expect(Token::Less)?;
        let ty = self.ty()?;
        self.expect(Token::Greater)?;
        Ok(ty)
    }

    pub(super) fn parameters(&mut self, template: RecordId, separator: &str) -> Result<()> {
        if !self.eat(Token::Less)? {
            return Ok(());
        }
        loop {
            let Field { name, ty, span, .. } = self.declaration()?;
            self.store
                .budget
                .spend(self.store.template(template).parameters.len())?;
            if self
                .store
                .template(template)
                .parameters
                .iter()
                .any(|earlier| earlier.name == name)
            {
                fail!(
                    span,
                    "there is already a template parameter `{}`",
                    self.store.spelling(name)
                );
            }
            let qualified = [
                self.store.spelling(self.store[template].name),
                separator,
                self.store.spelling(name),
            ]
            .concat();
            let mut parameter = Parameter {
                name,
                qualified: self.store.string(qualified)?,
                ty,
                default: self.store.unset(ty)?,
                span,
            };

            if self.eat(Token::Equals)? {
                let start = self.span;
                let value = self.value(ty)?;

                parameter.default = self
                    .store
                    .fit(value, ty)?
                    .ok_or_else(|| self.wrong_argument(parameter, value, start))?;
            }
            // Only now, so that in `Node load = load` the default is the global.
            self.store.template_mut(template).parameters.push(parameter);
            if !self.eat(Token::Comma)? {
                return self.expect(Token::Greater).map(drop);
            }
        }
    }

    fn wrong_argument(&self, parameter: Parameter, value: Id, start: Span) -> Diagnostic {
        let (name, ty) = (
            self.store.spelling(parameter.name),
            self.store.type_name(parameter.ty),
        );
        let message = format!(
            "the parameter `{name}` of type `{ty}` cannot take {}",
            self.store.describe(value)
        );
        Diagnostic::new(start.to(self.previous), message).label(parameter.span, "declared here")
    }

    /// The arguments, if there are any, after the name of a class or a multiclass.
    pub(super) fn reference(&mut self, template: RecordId, name_span: Span) -> Result<Reference> {
        self.reference_with(Conversion::ToParameters, template, name_span)
    }

    pub(super) fn reference_with(
        &mut self,
        conversion: Conversion,
        template: RecordId,
        name_span: Span,
    ) -> Result<Reference> {
        let mut arguments = Arguments::new();
        let mut is_given: SmallVec<[bool; 32]> =
            smallvec![false; self.store.template(template).parameters.len()];
        if self.eat(Token::Less)? && !self.eat(Token::Greater)? {
            loop {
                let start = self.span;
                let (position, argument) = self.argument(conversion, template, &arguments)?;
                if std::mem::replace(&mut is_given[position], true) {
                    fail!(
                        start.to(self.previous),
                        "this parameter already has an argument"
                    );
                }
                arguments.extend(argument);
                if self.eat(Token::Greater)? {
                    break;
                }
                if !self.eat(Token::Comma)? {
                    return Err(self.expected("`,` or `>`"));
                }
            }
        }
        let span = name_span.to(self.previous);
        self.store.budget.spend(is_given.len())?;
        for (parameter, is_given) in self
            .store
            .template(template)
            .parameters
            .iter()
            .zip(is_given)
        {
            if !is_given && !self.store.node(parameter.default).is_complete() {
                let (owner, name) = (
                    self.store.show_name(template),
                    self.store.spelling(parameter.name),
                );
                let error =
                    Diagnostic::new(span, format!("`{owner}` needs an argument for `{name}`"));
                return Err(error
                    .label(parameter.span, "it has no default, or one with a `?`")
                    .into());
            }
        }
        Ok(Reference {
            template,
            arguments,
            span,
        })
    }

    /// The position of the parameter that the next argument is for, and that argument's key and value.
    fn argument(
        &mut self,
        conversion: Conversion,
        template: RecordId,
        earlier: &[Id],
    ) -> Result<(usize, [Id; 2])> {
        let mut position = earlier.len() / 2;
        let Some(&(mut parameter)) = self.store.template(template).parameters.get(position) else {
            let plural = if position == 1 { "" } else { "s" };
            let message = format!(
                "`{}` takes {position} template argument{plural}",
                self.store.show_name(template)
            );
            return Err(Diagnostic::new(self.span, message)
                .label(self.store[template].span, "defined here")
                .into());
        };
        let follows_named =
            position > 0 && self.store.kind(earlier[earlier.len() - 2]) != Kind::Int;
        let mut start = self.span;
        let mut value = self.value(if follows_named {
            Type::NONE
        } else {
            parameter.ty
        })?;
        let key = if self.token == Token::Equals {
            let parameters = &self.store.template(template).parameters;
            let Some(found) = parameters
                .iter()
                .position(|parameter| parameter.name == value)
            else {
                let word = self.store.spelling(value);
                let error = Diagnostic::new(
                    start,
                    format!(
                        "`{}` has no parameter `{word}`",
                        self.store.show_name(template)
                    ),
                );
                return Err(error
                    .suggest(
                        word,
                        parameters
                            .iter()
                            .map(|parameter| self.store.spelling(parameter.name)),
                    )
                    .into());
            };
            (position, parameter) = (found, parameters[found]);
            self.advance()?;
            start = self.span;
            let recovered = self.recovered.len();
            value = self.value(parameter.ty)?;
            if value == Id::UNSET && self.recovered.len() == recovered {
                fail!(start, "a named argument cannot be `?`");
            }
            parameter.qualified
        } else if follows_named {
            fail!(
                start.to(self.previous),
                "an argument without a name cannot follow one with a name"
            );
        } else {
            self.store.int(position as i64)?
        };
        if conversion == Conversion::None {
            return Ok((position, [key, value]));
        }
        let value = self
            .store
            .cast(value, parameter.ty)?
            .ok_or_else(|| self.wrong_argument(parameter, value, start))?;
        Ok((position, [key, value]))
    }
}
