//! The text as a tree, before names and types are known.

use std::sync::Arc;

use ethnum::I256;

use super::Span;

/// The inside of a block.
#[derive(Debug)]
pub(crate) struct Text {
    pub(super) source: Arc<str>,
    pub(super) root: Node,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Integer(I256),
    /// Its digits, which only a format can round.
    Float(String),
    Bool(bool),
    Name(String),
    /// A name in a pattern, which must be a constant's.
    Pattern(String),
    Table(Vec<Node>),
    /// A table and an index.
    Index(Box<[Node; 2]>),
    /// `u32::MAX`.
    Associated(Box<Node>, String),
    /// `[u8; 16]`.
    Array(Box<[Node; 2]>),
    Negate(Box<Node>),
    Not(Box<Node>),
    Binary(Binary, Box<[Node; 2]>),
    /// A value and a type.
    Cast(Box<[Node; 2]>),
    If(Box<[Node; 3]>),
    /// What follows the last arm of a `match`.
    Unmatched,
    Block(Vec<Statement>, Box<Node>),
    /// Empty for no value.
    Tuple(Vec<Node>),
    Call(Call),
    Closure(Vec<String>, Box<Node>),
    /// Without its end.
    Range(Box<[Node; 2]>),
    Dereference(Box<Node>),
    /// A pointer and a value.
    Assign(Box<[Node; 2]>),
    /// A range and a body.
    For(String, Box<[Node; 2]>),
    /// A condition, and the values that the message shows.
    Assert(Arc<[Piece]>, Vec<Node>),
}

/// A part of a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Text(String),
    Decimal,
    Hexadecimal,
}

#[derive(Clone, Debug)]
pub(super) struct Call {
    pub name: String,
    pub name_span: Span,
    /// Types and counts.
    pub generics: Vec<Node>,
    pub arguments: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    /// None for a store, and several for a tuple.
    pub names: Vec<String>,
    pub ty: Option<Node>,
    pub value: Node,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Arithmetic(Arithmetic),
    Compare(Comparison),
    /// `&&` or `||`, by the value that settles it.
    Lazy {
        settled_by: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Arithmetic {
    /// Its operator, which is the same in Rust and C, and its name as a function.
    pub fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Add => ("+", "add"),
            Self::Sub => ("-", "sub"),
            Self::Mul => ("*", "mul"),
            Self::Div => ("/", "div"),
            Self::Rem => ("%", "rem"),
            Self::And => ("&", "and"),
            Self::Or => ("|", "or"),
            Self::Xor => ("^", "xor"),
            Self::Shl => ("<<", "shl"),
            Self::Shr => (">>", "shr"),
            Self::Min => ("min", "min"),
            Self::Max => ("max", "max"),
        }
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }

    /// For integers.
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }
}

/// A shared function, or a constant.
#[derive(Debug)]
pub(crate) struct Item {
    pub(super) source: Arc<str>,
    pub(super) name: String,
    pub(super) name_span: Span,
    pub(super) is_constant: bool,
    /// Each call is replaced by the body.
    pub(super) is_inline: bool,
    /// It has `#[inline(never)]`.
    pub(super) is_apart: bool,
    pub(super) type_parameters: Vec<String>,
    /// Each with its type.
    pub(super) parameters: Vec<(String, Node)>,
    pub(super) result: Node,
    pub(super) body: Node,
}
