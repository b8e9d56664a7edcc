//! The operands and the type of each `!operator`.

use super::Reader;
use super::value::Operand;
use crate::diagnostic::{Result, fail};
use crate::lex::Token;
use crate::store::{Id, Kind, Type};

impl Reader<'_> {
    pub(super) fn operator(&mut self, kind: Kind, expected: Type) -> Result<Id> {
        use Kind::*;
        self.advance()?;
        let takes_type = matches!(kind, Cast | IsA | Exists | Instances | GetDagArg)
            || (kind == GetDagOp && self.token == Token::Less);
        let mut written = self::Type::ANY_RECORD;
        if takes_type {
            let start = self.span;
            written = self.type_argument()?;
            if kind == GetDagOp && self.store.classes_of(written).is_none() {
                fail!(start.to(self.previous), "`!{}` needs a class", kind.name());
            }
        }
        self.expect(Token::OpenParen)?;
        match kind {
            Cast | GetDagOp | GetDagOpName | Not | LogTwo | Initialized | Repr | ToLower
            | ToUpper | Size | Empty | Head | Tail | ListFlatten => self.unary(kind, written),
            IsA | Exists | Instances => self.type_query(kind, written),
            If | Subst | MakeDag | SetDagArg | SetDagName => self.ternary(kind, expected),
            Substr | Find => self.string_search(kind, expected),
            Range => self.range_operator(),
            Cond => self.cond(expected),
            Switch => self.switch(expected),
            Foreach | Filter | Sort => self.comprehension(kind, expected),
            Foldl => self.foldl(),
            _ => self.variadic(kind, written, expected),
        }
    }

    /// Reads the closing parenthesis, and applies the operator.
    fn close(&mut self, kind: Kind, ty: Type, operands: &[Id]) -> Result<Id> {
        self.expect(Token::CloseParen)?;
        self.apply(kind, ty, operands)
    }

    fn next_operand(&mut self, expected: Type) -> Result<Operand> {
        self.expect(Token::Comma)?;
        self.operand(expected)
    }

    pub(super) fn typed(&self, operand: Operand) -> Result<Type> {
        if operand.ty == Type::NONE {
            return Err(self.unsuitable(operand, "a value with a type"));
        }
        Ok(operand.ty)
    }

    pub(super) fn element_of(&self, list: Operand) -> Result<Type> {
        self.store
            .element_type(list.ty)
            .ok_or_else(|| self.unsuitable(list, "a list"))
    }

    pub(super) fn require(&self, operand: Operand, ty: Type) -> Result<()> {
        if operand.ty != ty {
            return Err(self.unsuitable(
                operand,
                &format!("a value of type `{}`", self.store.type_name(ty)),
            ));
        }
        Ok(())
    }

    fn require_unless_unset(&self, operand: Operand, ty: Type) -> Result<()> {
        if operand.value == Id::UNSET {
            Ok(())
        } else {
            self.require(operand, ty)
        }
    }

    pub(super) fn check_result(&self, kind: Kind, ty: Type, expected: Type) -> Result<()> {
        if expected != Type::NONE && !self.store.is_convertible(ty, expected) {
            fail!(
                "expected a value of type `{}`, but `!{}` gives `{}`",
                self.store.type_name(expected),
                kind.name(),
                self.store.type_name(ty)
            );
        }
        Ok(())
    }

    fn unary(&mut self, kind: Kind, written: Type) -> Result<Id> {
        let operand = self.operand(Type::NONE)?;
        let ty = match kind {
            Kind::Cast | Kind::GetDagOp => written,
            Kind::Not | Kind::LogTwo | Kind::Initialized => Type::INT,
            Kind::Size | Kind::Empty => {
                if ![Type::STRING, Type::DAG].contains(&operand.ty)
                    && self.store.element_type(operand.ty).is_none()
                {
                    return Err(self.unsuitable(operand, "a list, a string or a dag"));
                }
                Type::INT
            }
            Kind::Head => self.element_of(operand)?,
            Kind::Tail => self.element_of(operand).map(|_| operand.ty)?,
            Kind::ListFlatten => {
                let element = self.element_of(operand)?;
                if self.store.element_type(element).is_some() {
                    element
                } else {
                    operand.ty
                }
            }
            _ => Type::STRING,
        };
        if matches!(kind, Kind::Head | Kind::Tail)
            && self
                .store
                .as_list(operand.value)
                .is_some_and(|list| list.first() == Some(&Id::UNSET))
        {
            return Err(self.unsuitable(operand, "a list whose first element is set"));
        }
        self.close(kind, ty, &[operand.value])
    }

    fn type_query(&mut self, kind: Kind, written: Type) -> Result<Id> {
        let value = if kind == Kind::Instances && self.token == Token::CloseParen {
            self.store.string(".*")?
        } else {
            let operand = self.operand(Type::NONE)?;
            if kind != Kind::IsA {
                self.require(operand, Type::STRING)?;
            }
            operand.value
        };
        let ty = if kind == Kind::Instances {
            self.store.list_type(written)?
        } else {
            Type::INT
        };
        let written = self.store.make(Kind::Type, written, &[])?;
        self.close(kind, ty, &[value, written])
    }

    fn ternary(&mut self, kind: Kind, expected: Type) -> Result<Id> {
        let expected = if matches!(kind, Kind::If | Kind::Subst) {
            expected
        } else {
            Type::NONE
        };
        let (first, second, third) = (
            self.operand(Type::NONE)?,
            self.next_operand(expected)?,
            self.next_operand(expected)?,
        );
        let ty = match kind {
            Kind::If => {
                let ty = self.unify(second.ty, third)?;
                self.typed(Operand { ty, ..third })?
            }
            Kind::Subst => self.typed(third)?,
            Kind::MakeDag => {
                if second.value != Id::UNSET || third.value == Id::UNSET {
                    self.element_of(second)?;
                }
                let names = self.store.list_type(Type::STRING)?;
                self.require_unless_unset(third, names)?;
                Type::DAG
            }
            _ => {
                if ![Type::INT, Type::STRING].contains(&second.ty) {
                    return Err(self.unsuitable(second, "an index or a name"));
                }
                if kind == Kind::SetDagName {
                    self.require_unless_unset(third, Type::STRING)?;
                }
                Type::DAG
            }
        };
        self.close(kind, ty, &[first.value, second.value, third.value])
    }

    fn string_search(&mut self, kind: Kind, expected: Type) -> Result<Id> {
        let (ty, second_type, default) = match kind {
            Kind::Substr => (Type::STRING, Type::INT, i64::MAX),
            _ => (Type::INT, Type::STRING, 0),
        };
        let (text, second) = (self.operand(Type::NONE)?, self.next_operand(Type::NONE)?);
        self.require_unless_unset(text, Type::STRING)?;
        self.require_unless_unset(second, second_type)?;
        let third = if self.token == Token::Comma {
            let third = self.next_operand(Type::NONE)?;
            self.require_unless_unset(third, Type::INT)?;
            third.value
        } else {
            self.store.int(default)?
        };
        self.check_result(kind, ty, expected)?;
        self.close(kind, ty, &[text.value, second.value, third])
    }

    fn range_operator(&mut self) -> Result<Id> {
        let first = self.operand(Type::NONE)?;
        let mut operands = [Id::ZERO, first.value, Id::ONE];
        if self.store.element_type(first.ty).is_some() {
            operands[1] = self.apply(Kind::Size, Type::INT, &[first.value])?;
            return self.close(Kind::Range, Type::INTS, &operands);
        }
        self.require(first, Type::INT)?;
        for position in 1..3 {
            if self.token == Token::Comma {
                let operand = self.next_operand(Type::NONE)?;
                self.require(operand, Type::INT)?;
                (operands[0], operands[position]) = (first.value, operand.value);
            }
        }
        self.close(Kind::Range, Type::INTS, &operands)
    }

    fn cond(&mut self, expected: Type) -> Result<Id> {
        let base = self.store.stack.len();
        let mut ty = Type::NONE;
        while !self.eat(Token::CloseParen)? {
            let condition = self.value(Type::NONE)?;
            self.expect(Token::Colon)?;
            let arm = self.operand(expected)?;
            ty = self.unify(ty, arm)?;
            self.store.stack.extend([condition, arm.value]);
            if self.token != Token::CloseParen && !self.eat(Token::Comma)? {
                return Err(self.expected("`,` or `)`"));
            }
        }
        self.choose(Kind::Cond, ty, base)
    }

    /// `!switch(key, case: value, …, default)`, which is a `!cond` of comparisons.
    fn switch(&mut self, expected: Type) -> Result<Id> {
        let key = self.operand(Type::NONE)?;
        self.check_comparable(Kind::Eq, key)?;
        let base = self.store.stack.len();
        let mut ty = Type::NONE;
        loop {
            // Whether this is a case or the default shows only after it, and only a list needs the hint.
            self.expect(Token::Comma)?;
            let case = self.operand(if self.token == Token::OpenBracket {
                expected
            } else {
                Type::NONE
            })?;
            if !self.eat(Token::Colon)? {
                ty = self.unify(ty, case)?;
                self.store.stack.extend([Id::ONE, case.value]);
                self.expect(Token::CloseParen)?;
                return self.choose(Kind::Switch, ty, base);
            }
            self.typed(case)?;
            self.unify(key.ty, case)?;
            let condition = self.apply(Kind::Eq, Type::BIT, &[key.value, case.value])?;
            let arm = self.operand(expected)?;
            ty = self.unify(ty, arm)?;
            self.store.stack.extend([condition, arm.value]);
            if self.token == Token::CloseParen {
                fail!(self.span, "`!switch` needs a default as its last operand");
            }
        }
    }

    fn choose(&mut self, kind: Kind, ty: Type, base: usize) -> Result<Id> {
        if ty == Type::NONE {
            fail!("`!{}` needs an arm whose value is not `?`", kind.name());
        }
        self.store.choose_from_stack(ty, base)
    }

    fn comprehension(&mut self, kind: Kind, expected: Type) -> Result<Id> {
        let name = self.binder()?;
        let source = self.next_operand(Type::NONE)?;
        let is_over_dag = kind == Kind::Foreach && source.ty == Type::DAG;
        let element = if is_over_dag {
            Type::DAG
        } else {
            self.element_of(source)?
        };
        let wanted = self.store.element_type(expected);
        if expected != Type::NONE
            && if is_over_dag {
                expected != Type::DAG
            } else {
                wanted.is_none()
            }
        {
            self.check_result(kind, source.ty, expected)?;
        }
        self.expect(Token::Comma)?;
        let hint = match (kind, wanted) {
            (Kind::Foreach, Some(wanted)) => wanted,
            (Kind::Filter, Some(_)) => Type::INT,
            _ => Type::NONE,
        };
        let start = self.span;
        let value = self.bound_value(&[(name, element)], hint)?;
        let body = Operand {
            value,
            ty: self.store.type_of(value),
            span: start.to(self.previous),
        };
        let mut ty = source.ty;
        if kind == Kind::Foreach && !is_over_dag {
            ty = self.store.list_type(self.typed(body)?)?;
        }
        self.close(kind, ty, &[name, source.value, value])
    }

    fn foldl(&mut self) -> Result<Id> {
        let (initial, list) = (self.operand(Type::NONE)?, self.next_operand(Type::NONE)?);
        let (ty, element) = (self.typed(initial)?, self.element_of(list)?);
        self.expect(Token::Comma)?;
        let total = self.binder()?;
        self.expect(Token::Comma)?;
        let item = self.binder()?;

        self.expect(Token::Comma)?;
        let start = self.span;
        let value = self.bound_value(&[(item, element), (total, ty)], Type::NONE)?;
        self.require(
            Operand {
                value,
                ty: self.store.type_of(value),
                span: start.to(self.previous),
            },
            ty,
        )?;
        self.close(
            Kind::Foldl,
            ty,
            &[initial.value, list.value, total, item, value],
        )
    }
}
