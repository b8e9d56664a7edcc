//! A function in machine types, which an emitter only has to spell.
//!
//! No operation in it can overflow, trap or be undefined, in the language that it was made for.

mod select;

use std::sync::Arc;

use ethnum::I256;

pub(crate) use self::select::select;
pub(crate) use super::syntax::{Arithmetic, Comparison, Piece};
use super::{FloatFormat, Function, IntegerType};
use crate::keywords::is_rust_keyword;

pub(crate) struct Code {
    pub parameters: Vec<Local>,
    pub result: Type,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Type {
    Bool,
    /// Of 8 to 128 bits. A float is its encoding.
    Integer(IntegerType),
    Vector {
        bytes: u32,
    },
    /// To bytes.
    Pointer,
    /// Empty for no value.
    Tuple(Vec<Type>),
}

impl Type {
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Tuple(parts) if parts.is_empty())
    }

    pub fn integer(&self) -> Option<IntegerType> {
        match self {
            &Self::Integer(ty) => Some(ty),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Local {
    /// Unique in its function, in lower case, and no keyword of Rust's.
    pub name: String,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub statements: Vec<Statement>,
    pub value: Option<Value>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    /// Several take a tuple apart.
    Let(Vec<Local>, Value),
    /// One that later statements change.
    Start(Local, Value),
    Assign(Local, Value),
    /// An index and a value.
    SetLane(Local, [Value; 2]),
    /// A pointer and a value.
    Store([Value; 2]),
    For(Local, std::ops::Range<i64>, Vec<Statement>),
    /// It gives nothing.
    Do(Value),
    /// A condition, and the integers that the message shows.
    Assert(Arc<[Piece]>, Vec<Value>),
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub operation: Operation,
    pub operands: Vec<Value>,
    pub ty: Type,
    /// How much there is to read.
    size: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    /// Of a vector, only zero.
    Literal(I256),
    Local(String),
    /// From an integer or a `bool`. It keeps the low bits.
    Cast,
    /// The operator of both languages. Only C's unsigned types may wrap round in it.
    Infix(Arithmetic),
    /// `Add`, `Sub` or `Mul`.
    Wrapping(Arithmetic),
    /// `Add` or `Sub`.
    Saturating(Arithmetic),
    /// `Min` or `Max`, a shift of any length, or a division by anything, whose dividend is a leaf.
    Total(Arithmetic),
    /// Between two literals, the lower first.
    Clamp,
    Compare(Comparison),
    /// `&&` or `||`.
    Lazy(&'static str),
    Not,
    /// It gives the unsigned type.
    Abs,
    /// A method of Rust's unsigned integers.
    Bits(&'static str),
    /// A function of the float runtime, its format, and the format that it converts from.
    Float(&'static str, FloatFormat, Option<FloatFormat>),
    /// Such a function on every lane of vectors of 128 bits, which are locals.
    FloatLanes(&'static str, FloatFormat),
    /// Its operand is the condition.
    If(Box<[Body; 2]>),
    Tuple,
    /// A vector among its operands is a local.
    Call(Arc<Function>),
    /// Of a local.
    Lane,
    /// One of these, by its index.
    Table(Arc<[I256]>),
    Load,
    /// By an integer. One of 32 bits is not negative.
    Offset,
    /// It gives an integer as wide as a pointer.
    Address,
    /// Of a `u32`, by the definitions' own function.
    FromAddress,
}

impl Value {
    pub fn literal(&self) -> Option<I256> {
        match self.operation {
            Operation::Literal(value) => Some(value),
            _ => None,
        }
    }

    /// The operator and the right operand, if it changes `local` as `+=` would.
    pub fn as_update(&self, local: &Local) -> Option<(Arithmetic, &Self)> {
        match (&self.operation, &self.operands[..]) {
            (&Operation::Infix(operator), [left, right]) => {
                let is_own =
                    matches!(&left.operation, Operation::Local(name) if *name == local.name);
                is_own.then_some((operator, right))
            }
            _ => None,
        }
    }
}

/// A name of the text's as a [`Local`]'s.
pub(crate) fn identifier(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    let name = Vec::from_iter(words.filter(|it| !it.is_empty()))
        .join("_")
        .to_lowercase();
    match name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        true if is_rust_keyword(&name) => name + "_",
        true => name,
        false => format!("value{name}"),
    }
}

/// Masks and large numbers read better in hexadecimal.
pub(crate) fn digits(size: u128) -> String {
    let is_mask = size > 128 && (size.is_power_of_two() || size & size.wrapping_add(1) == 0);
    if is_mask || size > 0xffff {
        format!("{size:#x}")
    } else {
        size.to_string()
    }
}

/// Whether an operand whose operator is `inner` is clear without parentheses, in both languages.
pub(crate) fn is_clear(outer: &str, inner: &str, is_left: bool) -> bool {
    let rank = |operator| match operator {
        "&&" | "||" => 0,
        "==" | "!=" | "<" | "<=" | ">" | ">=" => 1,
        "+" | "-" => 2,
        "*" | "/" | "%" => 3,
        // Readers do not know how the others rank, and the languages differ.
        _ => -1,
    };
    let chains = (outer == inner && rank(outer) != 1) || (rank(outer) == 2 && rank(inner) == 2);
    (is_left && chains) || (rank(outer) >= 0 && rank(inner) > rank(outer))
}
