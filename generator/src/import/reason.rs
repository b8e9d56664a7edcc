//! Why an intrinsic is left out.

use std::fmt;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// The overlay's own words.
    Asked(String),
    Overloaded(usize),
    NoRange(usize),
    /// LLVM's range wraps around, or is wider than an immediate can be.
    UnusableRange(usize),
    NotAnInteger(usize),
    NoRustType(String),
    UnknownRule,
    Variadic,
    Unwinds,
    FlagAmongResults,
    BadName(String),
    BadOperandName(String),
    /// The name, and the record that has it.
    NameTaken(String, String),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Asked(reason) => {
                f.write_str(&reason.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            Self::Overloaded(1) => write!(f, "its overloaded type is not known (Overload)"),
            Self::Overloaded(count) => {
                write!(f, "its {count} overloaded types are not known (Overload)")
            }
            Self::NoRange(operand) => {
                write!(f, "immediate operand {operand} has no range (ImmRange)")
            }
            Self::UnusableRange(operand) => {
                write!(
                    f,
                    "the range of immediate operand {operand} wraps around or exceeds 32 bits (ImmRange)"
                )
            }
            Self::NotAnInteger(operand) => {
                write!(f, "immediate operand {operand} is not an integer")
            }
            Self::NoRustType(ty) => write!(f, "Rust lacks the type {ty} (RustType)"),
            Self::UnknownRule => write!(
                f,
                "one of its types follows from another in a way that cannot be imported"
            ),
            Self::Variadic => write!(f, "it takes any number of operands"),
            Self::Unwinds => write!(
                f,
                "it may unwind, which Rust does not allow of an intrinsic"
            ),
            Self::FlagAmongResults => {
                write!(f, "Rust can return an i1 only alone or beside one scalar")
            }
            Self::BadName(name) => write!(f, "{name:?} cannot name a function (FunctionName)"),
            Self::BadOperandName(name) => write!(
                f,
                "{name:?} cannot name an operand, or names two (OperandNames)"
            ),
            Self::NameTaken(name, owner) => {
                write!(f, "{owner} already has the name {name:?} (FunctionName)")
            }
        }
    }
}
