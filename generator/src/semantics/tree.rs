//! The typed tree. Every integer in it has a range.

use std::fmt;
use std::sync::Arc;

use ethnum::I256;

use super::range::Range;
use super::syntax::{Arithmetic, Comparison, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntegerType {
    pub bits: u32,
    pub signed: bool,
}

impl IntegerType {
    pub const fn unsigned(bits: u32) -> Self {
        let signed = false;
        Self { bits, signed }
    }

    pub const fn signed(bits: u32) -> Self {
        let signed = true;
        Self { bits, signed }
    }

    pub(crate) fn range(self) -> Range {
        let count = I256::ONE << self.bits;
        let low = if self.signed {
            -(count >> 1_u32)
        } else {
            I256::ZERO
        };
        Range::new(low, low + count - 1)
    }

    /// Rust has it.
    pub fn is_machine_type(self) -> bool {
        self.bits >= 8 && self.bits.is_power_of_two()
    }

    /// The value that has the low bits of `value`.
    pub(crate) fn wrap(self, value: I256) -> I256 {
        let unused = 256 - self.bits;
        match self.signed {
            true => value << unused >> unused,
            false => value & self.range().high,
        }
    }
}

impl fmt::Display for IntegerType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}{}",
            if self.signed { 'i' } else { 'u' },
            self.bits
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FloatFormat {
    F16,
    Bf16,
    F32,
    F64,
}

impl FloatFormat {
    pub const ALL: [Self; 4] = [Self::F16, Self::Bf16, Self::F32, Self::F64];

    pub fn bits(self) -> u32 {
        match self {
            Self::F16 | Self::Bf16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    pub fn fraction_bits(self) -> u32 {
        match self {
            Self::F16 => 10,
            Self::Bf16 => 7,
            Self::F32 => 23,
            Self::F64 => 52,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::F16 => "f16",
            Self::Bf16 => "bf16",
            Self::F32 => "f32",
            Self::F64 => "f64",
        }
    }

    /// The type of its encoding.
    pub fn encoding(self) -> IntegerType {
        IntegerType::unsigned(self.bits())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Bool,
    Integer {
        range: Range,
        /// What gives it a width, for lanes and bit counts.
        declared: Option<IntegerType>,
    },
    Float(FloatFormat),
    /// Without a width, a parameter that takes any.
    Vector(Option<u32>),
    /// Without a description, a parameter that takes any.
    Pointer(Option<Arc<Pointer>>),
    /// Empty for no value.
    Tuple(Vec<Type>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Pointer {
    pub target: Option<Type>,
    pub is_writable: bool,
    pub is_reference: bool,
}

impl Type {
    pub const NOTHING: Self = Self::Tuple(Vec::new());

    pub fn of(ty: IntegerType) -> Self {
        let (range, declared) = (ty.range(), Some(ty));
        Self::Integer { range, declared }
    }

    pub fn within(range: Range) -> Self {
        let declared = None;
        Self::Integer { range, declared }
    }

    /// Of an integer, or of a `bool` as 0 and 1.
    pub fn range(&self) -> Range {
        match self {
            Self::Integer { range, .. } => *range,
            Self::Bool => Range::new(0, 1),
            _ => Range::ANY,
        }
    }

    pub fn declared(&self) -> Option<IntegerType> {
        match self {
            Self::Integer { declared, .. } => *declared,
            _ => None,
        }
    }
}

impl fmt::Display for Type {
    /// As a noun.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool => formatter.write_str("a `bool`"),
            Self::Integer { .. } => formatter.write_str("an integer"),
            Self::Float(format) => write!(formatter, "a float of type `{}`", format.name()),
            Self::Vector(Some(bits)) => write!(formatter, "a vector of {bits} bits"),
            Self::Vector(None) => formatter.write_str("a vector"),
            Self::Pointer(_) => formatter.write_str("a pointer"),
            Self::Tuple(parts) if parts.is_empty() => formatter.write_str("nothing"),
            Self::Tuple(parts) => write!(formatter, "a tuple of {}", parts.len()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Variable {
    /// Unique in its function.
    pub id: u32,
    pub name: Arc<str>,
}

/// The indices of a loop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Indices {
    pub variable: Variable,
    pub start: i32,
    /// At least one.
    pub count: u32,
}

impl Indices {
    pub fn range(&self) -> Range {
        Range::new(
            self.start,
            i64::from(self.start) + i64::from(self.count) - 1,
        )
    }
}

#[derive(Clone, Debug)]
pub(super) struct Expression {
    pub operation: Operation,
    pub operands: Vec<Expression>,
    pub ty: Type,
    pub work: Work,
}

/// Two are equal if they compute the same, whatever is known of their ranges.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.operation == other.operation && self.operands == other.operands
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Operation {
    /// An integer, a `bool` as 0 or 1, or a float's encoding.
    Constant(I256),
    Variable(Variable),
    /// On integers. The bitwise ones take `bool`s too.
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Not,
    Abs,
    /// Of an integer or a `bool`, to a machine type.
    Wrap(IntegerType),
    Saturate(IntegerType),
    /// A method of Rust's unsigned integer of this width.
    Bits(&'static str, u32),
    /// A function of the float runtime, in this format.
    Float(&'static str, FloatFormat),
    /// From a float to its encoding, or back to this format.
    Reinterpret(Option<FloatFormat>),
    If,
    /// The names of each operand but the last, which is the value.
    Block(Vec<Vec<Variable>>),
    Tuple,
    Call(Shared),
    /// Of a vector, at an index.
    Lane(IntegerType),
    /// Of constants in this type, at an index.
    Table(IntegerType, Arc<[I256]>),
    Lanes(IntegerType, Indices),
    /// A lane that is a vector itself: of a vector, at an index.
    Part,
    /// Of vectors of one width, the lowest first.
    Join,
    /// `Add` or `Or`, over its operand at each index.
    Reduce(Arithmetic, Indices),
    /// The first total, and the next.
    Fold(Variable, Indices),
    For(Indices),
    /// Of this type.
    Load(Type),
    /// A pointer and a value of this type.
    Store(Type),
    Offset,
    Address,
    /// The pointer that the definitions' own function makes of a `u32`.
    FromAddress,
    /// A condition, and the values that the message shows.
    Assert(Arc<[Piece]>),
}

/// What running an expression takes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub steps: u64,
    pub reads: bool,
    pub writes: bool,
    /// Some store goes through a pointer that is no reference.
    pub writes_raw: bool,
    pub asserts: bool,
    /// It makes a pointer from an address.
    pub makes_pointers: bool,
}

impl Work {
    /// It must run although its value is known.
    pub fn has_effects(self) -> bool {
        self.writes || self.asserts
    }

    pub fn touches_memory(self) -> bool {
        self.reads || self.writes
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            steps: self.steps.saturating_add(other.steps),
            reads: self.reads || other.reads,
            writes: self.writes || other.writes,
            writes_raw: self.writes_raw || other.writes_raw,
            asserts: self.asserts || other.asserts,
            makes_pointers: self.makes_pointers || other.makes_pointers,
        }
    }
}

impl Expression {
    pub fn new(operation: Operation, operands: Vec<Self>, ty: Type) -> Self {
        use Operation::*;
        let own = Work {
            steps: 1,
            reads: matches!(operation, Load(_)),
            writes: matches!(operation, Store(_)),
            writes_raw: matches!(operation, Store(_))
                && !matches!(&operands[0].ty, Type::Pointer(Some(it)) if it.is_reference),
            asserts: matches!(operation, Assert(_)),
            makes_pointers: matches!(operation, FromAddress),
        };
        let mut work = operands.iter().fold(own, |work, it| work.and(it.work));
        match &operation {
            Call(function) => work = work.and(function.0.work()),
            Lanes(_, indices) | Reduce(_, indices) | Fold(_, indices) | For(indices) => {
                work.steps = work.steps.saturating_mul(indices.count.into());
            }
            _ => {}
        }
        Self {
            operation,
            operands,
            ty,
            work,
        }
    }

    pub fn integer(value: impl Into<I256>) -> Self {
        let value = value.into();
        Self::new(
            Operation::Constant(value),
            Vec::new(),
            Type::within(Range::only(value)),
        )
    }

    pub fn truth(value: bool) -> Self {
        Self::new(Operation::Constant(value.into()), Vec::new(), Type::Bool)
    }

    pub fn nothing() -> Self {
        Self::new(Operation::Tuple, Vec::new(), Type::NOTHING)
    }

    pub fn constant(&self) -> Option<I256> {
        match self.operation {
            Operation::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn range(&self) -> Range {
        self.constant().map_or_else(|| self.ty.range(), Range::only)
    }

    /// It costs nothing to repeat.
    pub fn is_leaf(&self) -> bool {
        matches!(
            self.operation,
            Operation::Constant(_) | Operation::Variable(_)
        )
    }
}

/// An intrinsic's model, or a shared function for the types and ranges of some calls.
#[derive(Debug)]
pub struct Function {
    /// Unique among the shared ones.
    pub name: String,
    pub(super) parameters: Vec<(Variable, Type)>,
    pub(super) body: Expression,
    /// The shared functions that it calls itself.
    pub callees: Vec<Arc<Function>>,
    pub uses_floats: bool,
    /// No compiler may inline it.
    pub is_apart: bool,
    /// The operations in its code.
    size: usize,
}

impl Function {
    pub(super) fn new(name: String, parameters: Vec<(Variable, Type)>, body: Expression) -> Self {
        let (mut callees, mut uses_floats, mut size) = (Vec::new(), false, 0);
        let mut left = vec![&body];
        while let Some(expression) = left.pop() {
            size += 1;
            match &expression.operation {
                Operation::Call(callee) => callees.push(callee.0.clone()),
                Operation::Float(..) => uses_floats = true,
                _ => {}
            }
            left.extend(expression.operands.iter().rev());
        }
        uses_floats |= callees.iter().any(|it| it.uses_floats);
        Self {
            name,
            parameters,
            body,
            callees,
            uses_floats,
            is_apart: false,
            size,
        }
    }

    /// Whether a copy at each call would cost more time to compile than it saves.
    pub(crate) fn is_large(&self) -> bool {
        const MOST_INLINED: usize = 120;
        self.size > MOST_INLINED
    }

    pub(crate) fn work(&self) -> Work {
        self.body.work
    }
}

#[derive(Clone, Debug)]
pub(super) struct Shared(pub Arc<Function>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
