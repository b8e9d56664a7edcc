//! The operators on dags, whose operands are pairs of a value and a name, the operator's first.

use super::Stage;
use super::fold::{Folded, known};
use crate::diagnostic::{Result, fail};
use crate::store::{Id, Kind, Name, Store, Type};

impl Store {
    pub(super) fn concatenate_dags(&mut self, first: Id, second: Id) -> Folded {
        let head = |dag| match *self.operands_if(Kind::Dag, dag)? {
            [operator, name, ..] if matches!(self.kind(operator), Kind::Def | Kind::Unset) => {
                Some([operator, name])
            }
            _ => None,
        };
        let (left, right) = (known!(head(first)), known!(head(second)));
        if left[0] != right[0] && left[0] != Id::UNSET && right[0] != Id::UNSET {
            fail!(
                "`!con` needs the same operator in `{}` and `{}`",
                self.show(first),
                self.show(second)
            );
        }
        let base = self.stack.len();
        self.stack.extend([0, 1].map(|part| {
            if left[part] == Id::UNSET {
                right[part]
            } else {
                left[part]
            }
        }));
        self.push_operands(first, 2);
        self.push_operands(second, 2);
        self.make_from_stack(Kind::Dag, Type::DAG, base).map(Some)
    }

    pub(super) fn make_dag(&mut self, operator: Id, values: Id, names: Id) -> Folded {
        let count = known!(self.as_list(values).or(self.as_list(names))).len();
        self.budget.spend(count)?;
        let at = |list, index: usize| match self.as_list(list) {
            Some(elements) if elements.len() == count => Some(elements[index]),
            _ => (list == Id::UNSET).then_some(Id::UNSET),
        };
        let fits = |list| {
            list == Id::UNSET
                || self
                    .as_list(list)
                    .is_some_and(|elements| elements.len() == count)
        };
        if !fits(values) || !fits(names) {
            return Ok(None);
        }
        let mut operands = vec![operator, Id::UNSET];
        for index in 0..count {
            let name = known!(
                at(names, index).filter(|&name| name == Id::UNSET || self.as_text(name).is_some())
            );
            operands.extend([known!(at(values, index)), name]);
        }
        self.make(Kind::Dag, Type::DAG, &operands).map(Some)
    }

    /// Where among the dag's operands the argument with this index or name stands.
    fn argument_position(&mut self, kind: Kind, dag: Id, key: Id) -> Result<Option<usize>> {
        let count = self.operands(dag).len() / 2 - 1;
        let index = if let Some(index) = self.as_int(key) {
            usize::try_from(index).ok().filter(|&index| index < count)
        } else {
            self.budget.spend(count)?;
            let name = known!(self.as_text(key));
            self.operands(dag)[2..]
                .chunks(2)
                .position(|pair| self.as_text(pair[1]) == Some(name))
        };
        match index {
            Some(index) => Ok(Some(2 + 2 * index)),
            None => fail!(
                "`!{}` finds no argument {} in `{}`",
                kind.name(),
                self.show(key),
                self.show(dag)
            ),
        }
    }

    pub(super) fn get_from_dag(&mut self, kind: Kind, ty: Type, dag: Id, key: Id) -> Folded {
        known!(self.operands_if(Kind::Dag, dag));
        let position = match kind {
            Kind::GetDagOp => 0,
            Kind::GetDagOpName => 1,
            Kind::GetDagArg => known!(self.argument_position(kind, dag, key)?),
            _ => {
                known!(self.as_int(key));
                known!(self.argument_position(kind, dag, key)?) + 1
            }
        };
        let part = self.operands(dag)[position];
        match kind {
            Kind::GetDagOp if !self.is_subtype(self.type_of(part), ty) => {
                fail!(
                    "`!getdagop` expected a record of type `{}`, found {}",
                    self.type_name(ty),
                    self.describe(part)
                )
            }
            Kind::GetDagArg if !self.is_convertible(self.type_of(part), ty) => Ok(Some(Id::UNSET)),
            _ => Ok(Some(part)),
        }
    }

    pub(super) fn set_in_dag(&mut self, kind: Kind, dag: Id, second: Id, third: Id) -> Folded {
        known!(self.operands_if(Kind::Dag, dag));
        let (position, part) = match kind {
            Kind::SetDagOp => (0, known!(self.as_def(second).map(|_| second))),
            Kind::SetDagOpName => (1, known!(self.as_text(second).map(|_| second))),
            Kind::SetDagArg => (known!(self.argument_position(kind, dag, second)?), third),
            _ => (
                known!(self.argument_position(kind, dag, second)?) + 1,
                self.as_text(third).map_or(Id::UNSET, |_| third),
            ),
        };
        let base = self.stack.len();
        self.push_operands(dag, 0);
        self.stack[base + position] = part;
        if kind == Kind::SetDagOp {
            self.stack[base + 1] = Id::UNSET;
        }
        self.make_from_stack(Kind::Dag, Type::DAG, base).map(Some)
    }

    /// `!foreach` over the operator and the arguments, and on into those that are dags.
    pub(super) fn map_dag(&mut self, name: Name, dag: Id, body: Id, stage: Stage) -> Result<Id> {
        let base = self.stack.len();
        self.push_operands(dag, 0);
        for position in (base..self.stack.len()).step_by(2) {
            let part = self.stack[position];
            self.stack[position] = if position > base && self.kind(part) == Kind::Dag {
                self.nested(|store| store.map_dag(name, part, body, stage))?
            } else {
                self.substitute(body, &[(name, part)], Stage::within(stage.owner))?
            };
        }
        self.make_from_stack(Kind::Dag, Type::DAG, base)
    }
}
