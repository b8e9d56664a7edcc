//! LLVM's types, and how Rust and C spell them.

use std::fmt;

/// A type with nothing left open. It displays as in an overloaded intrinsic's name: `v4i32`, `p0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Type<'r> {
    pub element: Scalar<'r>,
    /// `None` for a scalar.
    pub lanes: Option<u32>,
    pub is_scalable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Scalar<'r> {
    Integer(u32),
    /// One of IEEE 754's binary formats.
    Float(u32),
    /// `bf16`, `f80` or `ppcf128`.
    OtherFloat(&'r str, u32),
    /// Into this address space.
    Pointer(u32),
    /// Metadata, a token or a target's own type.
    Opaque(&'r str),
}

/// A type of the definition language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Spelling<'r> {
    /// The name of a record, which is Rust's name for it too.
    Scalar(String),
    Vector(String, u32, u32),
    Pointer,
    /// Rust that an overlay gives.
    Supplied(&'r str),
}

impl<'r> Type<'r> {
    pub const BOOL: Self = Self::scalar(Scalar::Integer(1));

    pub const fn scalar(element: Scalar<'r>) -> Self {
        Self {
            element,
            lanes: None,
            is_scalable: false,
        }
    }

    /// Its width, if it is one integer.
    pub fn integer_width(self) -> Option<u32> {
        match self.element {
            Scalar::Integer(width) if self.lanes.is_none() => Some(width),
            _ => None,
        }
    }

    /// `None` if Rust has no type that it passes as this one.
    pub fn spelling(self) -> Option<Spelling<'r>> {
        let width = match (self.element, self.lanes) {
            _ if self.is_scalable => return None,
            (Scalar::Integer(1), None) => return Some(Spelling::Scalar("bool".to_owned())),
            (Scalar::Pointer(0), None) => return Some(Spelling::Pointer),
            (Scalar::Integer(width @ (8 | 16 | 32 | 64 | 128)) | Scalar::Float(width), _) => width,
            _ => return None,
        };
        let element = self.element.to_string();
        Some(match self.lanes {
            Some(lanes) => Spelling::Vector(element, lanes, width / 8),
            None => Spelling::Scalar(element),
        })
    }
}

impl Scalar<'_> {
    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_) | Self::OtherFloat(..))
    }

    /// The integer of the same width.
    pub fn to_bits(self) -> Option<Self> {
        match self {
            Self::Integer(width) | Self::Float(width) | Self::OtherFloat(_, width) => {
                Some(Self::Integer(width))
            }
            Self::Pointer(_) | Self::Opaque(_) => None,
        }
    }

    pub fn doubled(self) -> Option<Self> {
        match self {
            Self::Integer(width) => width.checked_mul(2).map(Self::Integer),
            _ => None,
        }
    }

    pub fn halved(self) -> Option<Self> {
        match self {
            Self::Integer(width) if width % 2 == 0 => Some(Self::Integer(width / 2)),
            Self::Float(width @ (32 | 64)) => Some(Self::Float(width / 2)),
            _ => None,
        }
    }
}

impl Spelling<'_> {
    pub fn rust(&self) -> String {
        match self {
            Self::Scalar(name) => name.clone(),
            Self::Vector(element, lanes, _) => format!("Vector<{element}, {lanes}>"),
            Self::Pointer => "*mut core::ffi::c_void".to_owned(),
            Self::Supplied(rust) => (*rust).to_owned(),
        }
    }
}

impl fmt::Display for Scalar<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(width) => write!(f, "i{width}"),
            Self::Float(width) => write!(f, "f{width}"),
            Self::Pointer(space) => write!(f, "p{space}"),
            Self::OtherFloat(name, _) | Self::Opaque(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(lanes) = self.lanes {
            let scalable = if self.is_scalable { "nx" } else { "" };
            write!(f, "{scalable}v{lanes}")?;
        }
        self.element.fmt(f)
    }
}
