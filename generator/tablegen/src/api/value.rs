//! The values of fields, and their Rust types.

use std::fmt;

use crate::Record;
use crate::store::{Id, Kind, Store};

/// Any TableGen value. It displays in TableGen's syntax.
#[derive(Clone, Copy)]
pub struct Value<'r> {
    pub(super) store: &'r Store,
    pub(super) id: Id,
}

impl<'r> Value<'r> {
    /// The value as a Rust type, if it is one of that type.
    pub fn get<T: FromValue<'r>>(self) -> Option<T> {
        T::from_value(self)
    }

    /// The field and the bit of it that this bit of an encoding stands for.
    ///
    /// ```
    /// # use intrinsics_tablegen::{Parser, Value};
    /// let records = Parser::new().parse_str("", "def INC { bits<2> rd; bits<3> Inst = { rd, 1 }; }")?;
    /// let bits: Vec<Value> = records.def("INC").unwrap().get("Inst")?;
    /// assert_eq!(bits[0].get(), Some(true));
    /// assert_eq!(bits[2].bit_reference(), Some(("rd", 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bit_reference(self) -> Option<(&'r str, usize)> {
        let (variable, index) = match self.store.operands_if(Kind::BitOf, self.id) {
            Some(&[variable, index]) => (variable, index),
            _ if self.store.is_own_bit(self.id) => (self.id, Id::ZERO),
            _ => return None,
        };
        let name = self.store.operands_if(Kind::Variable, variable)?[0];
        Some((
            self.store.spelling(name),
            self.store.as_int(index)? as usize,
        ))
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.store.print(self.id, &mut text);
        formatter.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// An operator with arguments, any of which may have a name: `(add GPR:$a, 1)`.
#[derive(Clone, Copy, Debug)]
pub struct Dag<'r>(Value<'r>);

impl<'r> Dag<'r> {
    fn parts(
        self,
    ) -> impl ExactSizeIterator<Item = (Value<'r>, Option<&'r str>)> + DoubleEndedIterator + Clone
    {
        let store = self.0.store;
        store.operands(self.0.id).chunks(2).map(move |pair| {
            (
                Value { store, id: pair[0] },
                Value { store, id: pair[1] }.get(),
            )
        })
    }

    /// What stands first, usually a record.
    pub fn operator(self) -> Value<'r> {
        Value {
            id: self.0.store.operands(self.0.id)[0],
            ..self.0
        }
    }

    /// The operator's name, without its `$`.
    pub fn name(self) -> Option<&'r str> {
        self.parts().next()?.1
    }

    /// Each argument and its name, without the `$`.
    pub fn args(
        self,
    ) -> impl ExactSizeIterator<Item = (Value<'r>, Option<&'r str>)> + DoubleEndedIterator + Clone
    {
        self.parts().skip(1)
    }
}

impl fmt::Display for Dag<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A Rust type that TableGen values convert to. This trait is sealed.
///
/// | Rust | TableGen |
/// |---|---|
/// | `bool` | `bit`; a number that is 0 or 1 |
/// | `i64` | `int`, `bit`; `bits` that are all known and fit |
/// | `&str`, `String` | `string`, `code` |
/// | [`Record`] | a record |
/// | [`Dag`] | `dag` |
/// | `Vec<T>` | `list`; `bits`, the least significant first |
/// | `Option<T>` | `?`, or what `T` takes |
/// | [`Value`] | anything |
pub trait FromValue<'r>: sealed::Convert<'r> {}

impl<'r, T: sealed::Convert<'r>> FromValue<'r> for T {}

mod sealed {
    pub trait Convert<'r>: Sized {
        #[doc(hidden)]
        fn from_value(value: super::Value<'r>) -> Option<Self>;
        /// Completes "must be …".
        #[doc(hidden)]
        fn expected() -> String;
    }
}

macro_rules! convert {
    ($($ty:ty, $expected:literal, |$value:pat_param| $body:expr;)*) => {$(
        impl<'r> sealed::Convert<'r> for $ty {
            fn from_value($value: Value<'r>) -> Option<Self> {
                $body
            }

            fn expected() -> String {
                $expected.to_owned()
            }
        }
    )*};
}

convert! {
    bool, "a bit", |value| value.get().filter(|number| (0..=1_i64).contains(number)).map(|number| number == 1);
    i64, "a number", |Value { store, id }| {
        let excess = store.operands_if(Kind::Bits, id).and_then(|bits| bits.get(64..)).unwrap_or_default();
        store.as_number(id).filter(|_| !excess.contains(&Id::bit(true)))
    };
    &'r str, "a string", |Value { store, id }| str::from_utf8(store.as_text(id)?).ok();
    String, "a string", |value| value.get::<&str>().map(str::to_owned);
    Record<'r>, "a record", |Value { store, id }| store.as_def(id).map(|id| Record { store, id });
    Dag<'r>, "a dag", |value| (value.store.kind(value.id) == Kind::Dag).then_some(Dag(value));
    Value<'r>, "a value", |value| Some(value);
}

impl<'r, T: FromValue<'r>> sealed::Convert<'r> for Vec<T> {
    fn from_value(Value { store, id }: Value<'r>) -> Option<Self> {
        let elements = store
            .as_list(id)
            .or_else(|| store.operands_if(Kind::Bits, id))?;
        elements
            .iter()
            .map(|&id| Value { store, id }.get())
            .collect()
    }

    fn expected() -> String {
        format!("a list in which each element is {}", T::expected())
    }
}

impl<'r, T: FromValue<'r>> sealed::Convert<'r> for Option<T> {
    fn from_value(value: Value<'r>) -> Option<Self> {
        let is_unset_bits =
            |bits: &[Id]| !bits.is_empty() && bits.iter().all(|&bit| bit == Id::UNSET);
        if value.id == Id::UNSET
            || value
                .store
                .operands_if(Kind::Bits, value.id)
                .is_some_and(is_unset_bits)
        {
            return Some(None);
        }
        value.get().map(Some)
    }

    fn expected() -> String {
        format!("{} or `?`", T::expected())
    }
}
