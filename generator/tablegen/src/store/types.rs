//! Types, each stored once, and how they relate.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{RecordId, Store};
use crate::diagnostic::Result;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(pub(super) u32);

impl Type {
    /// That of `?`; and, as an expectation, none.
    pub const NONE: Self = Self(0);
    pub const BIT: Self = Self(1);
    pub const INT: Self = Self(2);
    pub const STRING: Self = Self(3);
    pub const DAG: Self = Self(4);
    pub const ANY_RECORD: Self = Self(5);
    pub const INTS: Self = Self(6);
}

pub type Classes = SmallVec<[RecordId; 4]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    None,
    Bit,
    Int,
    String,
    Dag,
    /// A record of all these classes, which stand in the order of their names.
    Record(Classes),
    List(Type),
    Bits(usize),
}

pub struct Types {
    forms: Vec<Form>,
    ids: FxHashMap<Form, Type>,
    /// For each type, that of its lists once it has been asked for.
    lists: Vec<Type>,
}

impl Types {
    pub fn new() -> Self {
        let mut types = Self {
            forms: Vec::new(),
            ids: FxHashMap::default(),
            lists: Vec::new(),
        };
        for form in [
            Form::None,
            Form::Bit,
            Form::Int,
            Form::String,
            Form::Dag,
            Form::Record(Classes::new()),
            Form::List(Type::INT),
        ] {
            types.intern(form);
        }
        types
    }

    fn intern(&mut self, form: Form) -> Type {
        *self.ids.entry(form).or_insert_with_key(|form| {
            self.forms.push(form.clone());
            self.lists.push(Type::NONE);
            Type(self.forms.len() as u32 - 1)
        })
    }
}

impl Store {
    #[inline]
    pub fn form(&self, ty: Type) -> &Form {
        &self.types.forms[ty.0 as usize]
    }

    pub fn list_type(&mut self, element: Type) -> Result<Type> {
        if self.types.lists[element.0 as usize] == Type::NONE {
            let depth = std::iter::successors(Some(element), |&ty| self.element_type(ty)).count();
            if depth > limits::LIST_DEPTH {
                return Err(limits::exceeded(
                    "the nesting of a list type",
                    limits::LIST_DEPTH,
                ));
            }
            self.budget.spend(depth)?;
            self.types.lists[element.0 as usize] = self.types.intern(Form::List(element));
        }
        Ok(self.types.lists[element.0 as usize])
    }

    pub fn bits_type(&mut self, width: usize) -> Result<Type> {
        if width > limits::BITS {
            return Err(limits::exceeded(
                &format!("a width of {width} bits"),
                limits::BITS,
            ));
        }
        Ok(self.types.intern(Form::Bits(width)))
    }

    pub fn record_type(&mut self, mut classes: Classes) -> Result<Type> {
        self.budget.spend(classes.len() * 2)?;
        classes.sort_by_key(|&class| self.as_text(self[class].name));
        let known = self.types.forms.len();
        let bytes = 96 + 8 * classes.len();
        let ty = self.types.intern(Form::Record(classes));
        self.budget
            .allocate((self.types.forms.len() - known) * bytes)?;
        Ok(ty)
    }

    pub fn element_type(&self, ty: Type) -> Option<Type> {
        match *self.form(ty) {
            Form::List(element) => Some(element),
            _ => None,
        }
    }

    pub fn width(&self, ty: Type) -> Option<usize> {
        match *self.form(ty) {
            Form::Bits(width) => Some(width),
            _ => None,
        }
    }

    pub fn classes_of(&self, ty: Type) -> Option<&[RecordId]> {
        match self.form(ty) {
            Form::Record(classes) => Some(classes),
            _ => None,
        }
    }

    /// Whether one of `classes` is `ancestor` or derives from it.
    pub fn any_derives(&self, classes: &[RecordId], ancestor: RecordId) -> bool {
        classes.iter().any(|&class| {
            class == ancestor
                || self
                    .template(class)
                    .ancestors
                    .binary_search(&ancestor)
                    .is_ok()
        })
    }

    /// Whether a value of type `from` is one of type `to` as it stands.
    #[inline]
    pub fn is_subtype(&self, from: Type, to: Type) -> bool {
        from == to || self.is_proper_subtype(from, to)
    }

    fn is_proper_subtype(&self, from: Type, to: Type) -> bool {
        match (self.form(from), self.form(to)) {
            (Form::Record(from), Form::Record(to)) => {
                to.iter().all(|&class| self.any_derives(from, class))
            }
            (&Form::List(from), &Form::List(to)) => self.is_subtype(from, to),
            _ => false,
        }
    }

    /// Whether some values of type `from` convert to type `to`.
    pub fn is_convertible(&self, from: Type, to: Type) -> bool {
        match (self.form(from), self.form(to)) {
            (Form::Bit | Form::Bits(_), Form::Int)
            | (Form::Int, Form::Bit | Form::Bits(_))
            | (Form::Bit, Form::Bits(1))
            | (Form::Bits(1), Form::Bit) => true,
            (&Form::List(from), &Form::List(to)) => self.is_convertible(from, to),
            _ => self.is_subtype(from, to),
        }
    }

    /// A type that both convert to. Where each converts to the other, the second wins.
    pub fn common_type(&mut self, first: Type, second: Type) -> Result<Option<Type>> {
        if first == second {
            return Ok(Some(first));
        }
        if let (Some(first), Some(second)) = (self.classes_of(first), self.classes_of(second)) {
            let mut pending = Classes::from_slice(first);
            let mut common = Classes::new();
            let mut steps = 0;
            while let Some(class) = pending.pop() {
                steps += second.len();
                if self.any_derives(second, class) {
                    common.push(class);
                } else {
                    pending.extend_from_slice(&self[class].parents);
                }
            }
            self.budget.spend(steps)?;
            if common.len() > limits::SUPERCLASSES {
                return Err(limits::exceeded(
                    "the number of common superclasses",
                    limits::SUPERCLASSES,
                ));
            }
            return self.record_type(common).map(Some);
        }
        if self.is_convertible(first, second) {
            return Ok(Some(second));
        }
        if self.is_convertible(second, first) {
            return Ok(Some(first));
        }
        let (Some(first), Some(second)) = (self.element_type(first), self.element_type(second))
        else {
            return Ok(None);
        };
        self.common_type(first, second)?
            .map(|element| self.list_type(element))
            .transpose()
    }

    pub fn type_name(&self, ty: Type) -> String {
        let (depth, innermost) = std::iter::successors(Some(ty), |&ty| self.element_type(ty))
            .enumerate()
            .last()
            .unwrap_or((0, ty));
        let name = match self.form(innermost) {
            Form::None | Form::List(_) => "?".to_owned(),
            Form::Bit => "bit".to_owned(),
            Form::Int => "int".to_owned(),
            Form::String => "string".to_owned(),
            Form::Dag => "dag".to_owned(),
            Form::Bits(width) => format!("bits<{width}>"),
            Form::Record(classes) => {
                let names: Vec<_> = classes
                    .iter()
                    .map(|&class| self.spelling(self[class].name))
                    .collect();
                match names[..] {
                    [only] => only.to_owned(),
                    _ => format!("{{{}}}", names.join(", ")),
                }
            }
        };
        if depth == 0 {
            name
        } else {
            format!("{}{name}{}", "list<".repeat(depth), ">".repeat(depth))
        }
    }
}
