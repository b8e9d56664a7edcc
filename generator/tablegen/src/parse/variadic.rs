//! Operators of two operands, some of which chain to take more.

use smallvec::SmallVec;

use super::Reader;
use super::value::Operand;
use crate::diagnostic::{Result, fail};
use crate::lex::Token;
use crate::store::{Id, Kind, Type};

impl Reader<'_> {
    pub(super) fn variadic(&mut self, kind: Kind, written: Type, expected: Type) -> Result<Id> {
        // The type of the result and that of the first operand, where the operator fixes them.
        let (mut ty, mut common) = match kind {
            Kind::Con | Kind::SetDagOp | Kind::SetDagOpName => (Type::DAG, Type::DAG),
            Kind::GetDagArg => (written, Type::DAG),
            Kind::GetDagName => (Type::STRING, Type::DAG),
            Kind::Match => (Type::BIT, Type::STRING),
            Kind::Eq | Kind::Ne | Kind::Le | Kind::Lt | Kind::Ge | Kind::Gt => {
                (Type::BIT, Type::NONE)
            }
            Kind::ListConcat | Kind::ListRemove => (Type::NONE, expected),
            Kind::ListSplat => (Type::NONE, Type::NONE),
            Kind::StrConcat => (Type::STRING, Type::STRING),
            Kind::Interleave => (Type::STRING, Type::NONE),
            _ => (Type::INT, Type::INT),
        };
        let is_arithmetic = ty == Type::INT && common == Type::INT;
        let mut operands: SmallVec<[Id; 4]> = SmallVec::new();
        loop {
            let operand = self.operand(common)?;
            self.typed(operand)?;
            if common == Type::NONE {
                self.check_free_operand(kind, operand, operands.len(), expected)?;
            }
            let widened = self.unify(common, operand)?;
            operands.push(operand.value);
            common = match kind {
                Kind::ListSplat | Kind::Interleave | Kind::GetDagArg => Type::NONE,
                Kind::SetDagOp => Type::ANY_RECORD,
                Kind::SetDagOpName => Type::STRING,
                Kind::GetDagName => Type::INT,
                _ if is_arithmetic => Type::INT,
                _ => widened,
            };
            if !self.eat(Token::Comma)? {
                break;
            }
        }
        if !self.eat(Token::CloseParen)? {
            return Err(self.expected("`,` or `)`"));
        }
        match kind {
            Kind::ListConcat | Kind::ListRemove => ty = common,
            Kind::ListSplat => ty = self.store.list_type(self.store.type_of(operands[0]))?,
            _ => self.check_result(kind, ty, expected)?,
        }
        let chains = matches!(
            kind,
            Kind::StrConcat
                | Kind::ListConcat
                | Kind::Con
                | Kind::Add
                | Kind::Mul
                | Kind::And
                | Kind::Or
                | Kind::Xor
        );
        if operands.len() < 2 || (operands.len() > 2 && !chains) {
            fail!(
                "`!{}` takes two operands{}",
                kind.name(),
                if chains { " or more" } else { "" }
            );
        }
        let last = operands.pop().unwrap_or(Id::UNSET);
        operands
            .into_iter()
            .try_rfold(last, |right, left| self.apply(kind, ty, &[left, right]))
    }

    /// Checks an operand whose type nothing before it has fixed.
    fn check_free_operand(
        &mut self,
        kind: Kind,
        operand: Operand,
        position: usize,
        expected: Type,
    ) -> Result<()> {
        match (kind, position) {
            (Kind::ListConcat | Kind::ListRemove, _) => self.element_of(operand).map(drop),
            (Kind::ListSplat, 0) => {
                let ty = self.store.list_type(operand.ty)?;
                self.check_result(kind, ty, expected)
            }
            (Kind::ListSplat, _) => self.require(operand, Type::INT),
            (Kind::Interleave, 0) => {
                if self.element_of(operand)? != Type::STRING
                    && !self.store.is_convertible(operand.ty, Type::INTS)
                {
                    return Err(self.unsuitable(operand, "a list of strings or numbers"));
                }
                Ok(())
            }
            (Kind::Interleave, _) => self.require(operand, Type::STRING),
            _ => self.check_comparable(kind, operand),
        }
    }

    pub(super) fn check_comparable(&self, kind: Kind, operand: Operand) -> Result<()> {
        let takes_records = matches!(kind, Kind::Eq | Kind::Ne);
        let is = |ty| self.store.is_convertible(operand.ty, ty);
        if is(Type::INT) || is(Type::STRING) || (takes_records && is(Type::ANY_RECORD)) {
            return Ok(());
        }
        Err(self.unsuitable(
            operand,
            if takes_records {
                "a number, a string or a record"
            } else {
                "a number or a string"
            },
        ))
    }
}
