//! Conversions between types.

use crate::diagnostic::Result;
use crate::store::{Form, Id, Kind, Store, Type};

impl Store {
    /// `value` as a value of type `to`, if that can be had now.
    pub fn convert(&mut self, value: Id, to: Type) -> Result<Option<Id>> {
        let (kind, from) = (self.kind(value), self.type_of(value));
        if from == to || kind == Kind::Unset {
            return Ok(Some(value));
        }
        Ok(match (kind, self.form(to)) {
            (Kind::Bit | Kind::Bits, Form::Int) => self
                .as_number(value)
                .map(|number| self.int(number))
                .transpose()?,
            (Kind::Bits, Form::Bit) => match *self.operands(value) {
                [only] => Some(only),
                _ => None,
            },
            (Kind::Int, Form::Bit) => [Id::ZERO, Id::ONE]
                .contains(&value)
                .then(|| Id::bit(value == Id::ONE)),
            (Kind::Int, &Form::Bits(width)) => self.int_to_bits(value, width, to)?,
            (Kind::List, &Form::List(element)) => self.convert_elements(value, element, to)?,
            (_, Form::Bits(1)) if from == Type::BIT => Some(self.make(Kind::Bits, to, &[value])?),
            _ => self.is_subtype(from, to).then_some(value),
        })
    }

    fn int_to_bits(&mut self, value: Id, width: usize, ty: Type) -> Result<Option<Id>> {
        let int = self.as_int(value).unwrap_or_default();
        let fits = width >= 64
            || int >> width == 0
            || int.wrapping_shr((width as u32).wrapping_sub(1)) == -1;
        if !fits {
            return Ok(None);
        }
        let base = self.stack.len();
        self.stack
            .extend((0..width).map(|index| Id::bit(index < 64 && int >> index & 1 == 1)));
        self.make_from_stack(Kind::Bits, ty, base).map(Some)
    }

    fn convert_elements(&mut self, list: Id, element: Type, ty: Type) -> Result<Option<Id>> {
        let base = self.stack.len();
        let count = self.operands(list).len();
        self.budget.spend(count)?;
        for index in 0..count {
            let Some(converted) = self.convert(self.operands(list)[index], element)? else {
                self.stack.truncate(base);
                return Ok(None);
            };
            self.stack.push(converted);
        }
        if self.stack[base..] == *self.operands(list) {
            self.stack.truncate(base);
            return Ok(Some(list));
        }
        self.make_from_stack(Kind::List, ty, base).map(Some)
    }

    /// Like [`Self::convert`], but leaves a `!cast` where the conversion may still succeed later.
    #[inline]
    pub fn cast(&mut self, value: Id, to: Type) -> Result<Option<Id>> {
        let from = self.type_of(value);
        if self.is_subtype(from, to) {
            return Ok(Some(value));
        }
        match self.convert(value, to)? {
            None if self.is_convertible(from, to) => self.make(Kind::Cast, to, &[value]).map(Some),
            converted => Ok(converted),
        }
    }

    /// `value` as a field of type `ty` holds it: a field of bits always lists them one by one.
    pub fn fit(&mut self, value: Id, ty: Type) -> Result<Option<Id>> {
        let Some(value) = self.cast(value, ty)? else {
            return Ok(None);
        };
        let Some(width) = self.width(ty).filter(|_| self.kind(value) != Kind::Bits) else {
            return Ok(Some(value));
        };
        let base = self.stack.len();
        for index in 0..width {
            let bit = self.bit_of(value, index)?;
            self.stack.push(bit);
        }
        self.make_from_stack(Kind::Bits, ty, base).map(Some)
    }

    /// What a field of type `ty` holds before it is set.
    pub fn unset(&mut self, ty: Type) -> Result<Id> {
        Ok(self.fit(Id::UNSET, ty)?.unwrap_or(Id::UNSET))
    }

    /// Whether taking a bit of `value` gives `value` back.
    pub fn is_own_bit(&self, value: Id) -> bool {
        let node = self.node(value);
        node.kind == Kind::Unset
            || (node.ty == Type::BIT && !matches!(node.kind, Kind::Cond | Kind::Foldl))
    }

    pub fn bit_of(&mut self, value: Id, index: usize) -> Result<Id> {
        if self.is_own_bit(value) {
            return Ok(value);
        }
        if let Some(int) = self.as_int(value) {
            return Ok(Id::bit(int.wrapping_shr(index as u32) & 1 == 1));
        }
        if let Some(&bit) = self
            .operands_if(Kind::Bits, value)
            .and_then(|bits| bits.get(index))
        {
            return Ok(bit);
        }
        let index = self.int(index as i64)?;
        self.make(Kind::BitOf, Type::BIT, &[value, index])
    }

    pub fn is_concrete(&self, value: Id) -> bool {
        self.node(value).is_concrete()
    }
}
