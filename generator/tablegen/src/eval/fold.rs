//! Applying operators: the dispatch, and those on numbers, types and records.

use std::cmp::Ordering;

use super::Stage;
use crate::diagnostic::{Diagnostic, Result, fail};
use crate::store::{Id, Kind, RecordId, Store, Type};

/// The result of an operator, or `None` while it has to wait for its operands.
pub type Folded = Result<Option<Id>>;

/// Takes an operand apart, or makes the operator wait.
macro_rules! known {
    ($operand:expr) => {
        match $operand {
            Some(known) => known,
            None => return Ok(None),
        }
    };
}
pub(super) use known;

/// The first three operands, with `?` for those that are missing.
#[inline(always)]
pub(super) fn padded(operands: &[Id]) -> [Id; 3] {
    std::array::from_fn(|index| operands.get(index).copied().unwrap_or(Id::UNSET))
}

impl Store {
    /// The operator's result; or, if that cannot be had yet, the operator itself as a value.
    pub fn apply(&mut self, kind: Kind, ty: Type, operands: &[Id], stage: Stage) -> Result<Id> {
        let folded = if kind == Kind::Foldl {
            self.fold_left(operands, stage)
        } else {
            self.fold(kind, ty, padded(operands), stage)
        };
        match folded? {
            Some(result) => Ok(result),
            None => self.make(kind, ty, operands),
        }
    }

    /// Settles the commonest cases in a few instructions, before the general dispatch.
    #[inline(always)]
    pub(super) fn fold(
        &mut self,
        kind: Kind,
        ty: Type,
        [a, b, c]: [Id; 3],
        stage: Stage,
    ) -> Folded {
        match (kind, self.kind(a)) {
            (Kind::FieldOf, _) => self.read_field(a, b, stage),
            (Kind::Eq, first @ (Kind::Int | Kind::Def | Kind::String)) if self.kind(b) == first => {
                Ok(Some(Id::bit(a == b)))
            }
            (Kind::IsA, _) => Ok(self.is_a(a, self.type_of(b)).map(Id::truth)),
            _ => self.fold_any(kind, ty, a, b, c, stage),
        }
    }

    #[inline(never)]
    fn fold_any(&mut self, kind: Kind, ty: Type, a: Id, b: Id, c: Id, stage: Stage) -> Folded {
        use Kind::*;
        if matches!(kind, Eq | Ne | Le | Lt | Ge | Gt | Cast | Exists) {
            // These may read a whole string.
            self.budget
                .spend(self.as_text(a).map_or(0, |text| text.len() / 32))?;
        }
        match kind {
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                let result =
                    arithmetic(kind, known!(self.as_number(a)), known!(self.as_number(b)))?;
                self.int(result).map(Some)
            }
            Not => Ok(self.as_number(a).map(|number| Id::truth(number == 0))),
            LogTwo => match known!(self.as_number(a)) {
                number @ ..=0 => fail!("`!logtwo` needs a positive number, not {number}"),
                number => self.int(number.ilog2().into()).map(Some),
            },
            Eq => Ok(self.are_equal(a, b).map(Id::bit)),
            Ne => Ok(self.are_equal(a, b).map(|equal| Id::bit(!equal))),
            Le => Ok(self.compare(a, b).map(|order| Id::bit(order.is_le()))),
            Lt => Ok(self.compare(a, b).map(|order| Id::bit(order.is_lt()))),
            Ge => Ok(self.compare(a, b).map(|order| Id::bit(order.is_ge()))),
            Gt => Ok(self.compare(a, b).map(|order| Id::bit(order.is_gt()))),
            If => Ok(self
                .as_number(a)
                .map(|condition| if condition != 0 { b } else { c })),
            BitOf => self.bit_of(a, known!(self.as_int(b)) as usize).map(Some),
            FieldOf => self.read_field(a, b, stage),
            Cast => self.fold_cast(a, ty, stage),
            IsA => Ok(self.is_a(a, self.type_of(b)).map(Id::truth)),
            Exists => Ok(self.exists(a, self.type_of(b), stage).map(Id::truth)),
            Instances => self.instances(a, self.type_of(b), stage),
            Initialized => Ok(self.is_concrete(a).then(|| Id::truth(a != Id::UNSET))),
            Size => self.int(known!(self.size(a)) as i64).map(Some),
            Empty => Ok(self.size(a).map(|size| Id::truth(size == 0))),
            Repr => self.repr(a),

            Head | Tail => self.head_or_tail(kind, a),
            Element => Ok(self.element(a, b)),
            Slice => self.slice(a, b),
            Interval => self.interval(a, b),
            Range => self.range(a, b, c),
            ListConcat => self.concatenate_lists(a, b),
            ListFlatten => self.flatten(a),
            ListSplat => self.splat(a, b),
            ListRemove => self.remove(a, b),
            Foreach if self.kind(b) == Dag => self.map_dag(a, b, c, stage).map(Some),
            Foreach | Filter => self.map_or_filter(kind, ty, [a, b, c], stage),
            Sort => self.sort(a, b, c, stage),

            StrConcat => self.concatenate_strings(a, b),
            Interleave => self.interleave(a, b),
            Substr => self.substring(a, b, c),
            Find => self.find(a, b, c),
            Subst => self.subst(a, b, c, ty),
            ToLower | ToUpper => self.change_case(kind, a),
            Match => self.matches(a, b),

            Con => self.concatenate_dags(a, b),
            MakeDag => self.make_dag(a, b, c),
            GetDagOp | GetDagOpName | GetDagArg | GetDagName => self.get_from_dag(kind, ty, a, b),
            SetDagOp | SetDagOpName | SetDagArg | SetDagName => self.set_in_dag(kind, a, b, c),

            Unset | Bit | Int | String | Code | Def | Bits | List | Dag | Variable
            | AnonymousName | Instance | Type | Place | Cond | Switch | Foldl => Ok(None),
        }
    }

    /// `!cond`, of the conditions and values that it pops off the stack.
    pub fn choose_from_stack(&mut self, ty: Type, base: usize) -> Result<Id> {
        for arm in (base..self.stack.len()).step_by(2) {
            match self.as_number(self.stack[arm]) {
                None => return self.make_from_stack(Kind::Cond, ty, base),
                Some(0) => {}
                Some(_) => {
                    let value = self.stack[arm + 1];
                    self.stack.truncate(base);
                    return match self.cast(value, ty)? {
                        Some(cast) => Ok(self.convert(value, ty)?.unwrap_or(cast)),
                        None => fail!(
                            "`!cond` of type `{}` chose {}",
                            self.type_name(ty),
                            self.describe(value)
                        ),
                    };
                }
            }
        }
        let whole = self.make_from_stack(Kind::Cond, ty, base)?;
        fail!("no condition is true in `{}`", self.show(whole))
    }

    #[inline]
    pub(super) fn are_equal(&self, a: Id, b: Id) -> Option<bool> {
        match (self.kind(a), self.kind(b)) {
            (Kind::Def, Kind::Def) | (Kind::String, Kind::String) | (Kind::Int, Kind::Int) => {
                Some(a == b)
            }
            _ => self.compare(a, b).map(Ordering::is_eq),
        }
    }

    pub(super) fn compare(&self, a: Id, b: Id) -> Option<Ordering> {
        match self.as_number(a) {
            Some(a) => Some(a.cmp(&self.as_number(b)?)),
            None => Some(self.as_text(a)?.cmp(self.as_text(b)?)),
        }
    }

    fn size(&self, value: Id) -> Option<usize> {
        match self.kind(value) {
            Kind::List => Some(self.operands(value).len()),
            Kind::Dag => Some(self.operands(value).len() / 2 - 1),
            _ => self.as_text(value).map(<[u8]>::len),
        }
    }

    #[inline]
    fn read_field(&self, record: Id, name: Id, stage: Stage) -> Folded {
        let record = known!(self.as_def(record));
        if stage.owner == Some(record) {
            fail!(
                "`{}` reads its own field `{}` through its name",
                self.show_name(record),
                self.spelling(name)
            );
        }
        let Some(value) = self.field_value(record, name) else {
            fail!(
                "`{}` has no field `{}`",
                self.show_name(record),
                self.spelling(name)
            );
        };
        Ok(self.is_concrete(value).then_some(value))
    }

    fn fold_cast(&mut self, value: Id, to: Type, stage: Stage) -> Folded {
        if to == Type::STRING {
            if let Some(def) = self.as_def(value) {
                return self.build_text(Kind::String, |store, out| {
                    store.print_unquoted(store[def].name, out)
                });
            }
            if let Some(number) = self.as_number(value) {
                return self.string(itoa::Buffer::new().format(number)).map(Some);
            }
        } else if self.classes_of(to).is_some() && self.as_text(value).is_some() {
            let Some(def) = self.record_named(value, stage) else {
                if !stage.is_final {
                    return Ok(None);
                }
                let name = self.spelling(value);
                return Err(Diagnostic::unplaced(format!(
                    "cannot find a record named {}",
                    self.show(value)
                ))
                .suggest(name, self.def_spellings())
                .into());
            };
            let def = self.def_value(def);
            if !self.is_subtype(self.type_of(def), to) {
                fail!(
                    "`!cast<{}>` found {}",
                    self.type_name(to),
                    self.describe(def)
                );
            }
            return Ok(Some(def));
        }
        self.convert(value, to)
    }

    /// A record finds itself only at the end, when its classes are all known.
    fn record_named(&self, name: Id, stage: Stage) -> Option<RecordId> {
        self.def_named(name).or_else(|| {
            stage
                .owner
                .filter(|&owner| stage.is_final && self[owner].name == name)
        })
    }

    fn is_a(&self, value: Id, wanted: Type) -> Option<bool> {
        let ty = self.type_of(value);
        if ty == Type::NONE {
            return None;
        }
        if self.is_convertible(ty, wanted) {
            return Some(true);
        }
        let is_settled = self.classes_of(wanted).is_none()
            || self.kind(value) == Kind::Def
            || (self.is_concrete(value) && !self.is_convertible(wanted, ty));
        is_settled.then_some(false)
    }

    fn exists(&self, name: Id, wanted: Type, stage: Stage) -> Option<bool> {
        self.as_text(name)?;
        match self.record_named(name, stage) {
            Some(record) => Some(self.is_subtype(self[record].ty, wanted)),
            None => stage.is_final.then_some(false),
        }
    }

    fn repr(&mut self, value: Id) -> Folded {
        if !self.is_concrete(value) {
            return Ok(None);
        }
        if let Some(def) = self.as_def(value) {
            let weight = self[def]
                .values
                .iter()
                .map(|&value| self.node(value).weight as usize)
                .sum();
            crate::limits::check_string(weight)?;
        }
        self.budget.spend(self.node(value).weight as usize)?;
        self.build_text(Kind::String, |store, out| match store.as_def(value) {
            Some(def) => store.print_record(def, out),
            None => store.print(value, out),
        })
    }
}

#[inline]
fn arithmetic(kind: Kind, a: i64, b: i64) -> Result<i64> {
    Ok(match kind {
        Kind::Add => a.wrapping_add(b),
        Kind::Sub => a.wrapping_sub(b),
        Kind::Mul => a.wrapping_mul(b),
        Kind::Div if b == 0 => fail!("`!div({a}, 0)` divides by zero"),
        Kind::Div if (a, b) == (i64::MIN, -1) => fail!("`!div({a}, {b})` overflows"),
        Kind::Div => a / b,
        Kind::And => a & b,
        Kind::Or => a | b,
        Kind::Xor => a ^ b,
        _ if !(0..64).contains(&b) => {
            fail!("`!{}` shifts by 0 to 63 bits, not by {b}", kind.name())
        }
        Kind::Shl => a << b,
        Kind::Sra => a >> b,
        _ => (a as u64 >> b) as i64,
    })
}
