//! An extension with a sign, as users and as LLVM spell it.

use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use super::names::in_any_case;
use super::{Architecture, Error, ErrorKind, Extension, Extensions};

/// What follows a `+` in `-march` or `-mcpu`: `sve2` or `nosve2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Modifier {
    /// `name`
    Enable(Extension),
    /// `noname`
    Disable(Extension),
}

impl Modifier {
    /// Parses a modifier of C's `target` attribute, which may also be spelt `no-sve2`.
    ///
    /// # Errors
    /// If it names no extension that users can select.
    pub fn from_attribute(text: &str) -> Result<Self, Error> {
        Self::parse(text, &["no-", "no"])
    }

    /// The modifier for one of LLVM's features, such as `+fullfp16` or `-neon`, if that is an extension.
    #[must_use]
    pub fn from_llvm_feature(feature: &str) -> Option<Self> {
        match feature.split_at_checked(1)? {
            ("+", name) => Extension::from_llvm_name(name).map(Self::Enable),
            ("-", name) => Extension::from_llvm_name(name).map(Self::Disable),
            _ => None,
        }
    }

    /// The extension that it names.
    #[must_use]
    pub const fn extension(self) -> Extension {
        let (Self::Enable(extension) | Self::Disable(extension)) = self;
        extension
    }

    /// Whether it turns the extension on.
    #[must_use]
    pub const fn enables(self) -> bool {
        matches!(self, Self::Enable(_))
    }

    /// The same as LLVM spells it.
    #[must_use]
    pub const fn llvm_feature(self) -> LlvmFeature {
        LlvmFeature {
            name: self.extension().llvm_name(),
            is_enabled: self.enables(),
        }
    }

    fn parse(text: &str, negations: &[&str]) -> Result<Self, Error> {
        let negated = negations.iter().find_map(|negation| {
            let (start, rest) = text.split_at_checked(negation.len())?;
            start.eq_ignore_ascii_case(negation).then_some(rest)
        });
        let name = negated.unwrap_or(text);
        match in_any_case(name, Extension::from_name) {
            Some(extension) if !extension.is_selectable() => {
                Err(Error::new(ErrorKind::NotSelectable, text))
            }
            Some(extension) if negated.is_some() => Ok(Self::Disable(extension)),
            Some(extension) => Ok(Self::Enable(extension)),
            None => {
                let known = Extensions::selectable()
                    .iter()
                    .flat_map(|known| known.spellings_of(known.name()));
                let error = Error::new(ErrorKind::UnknownExtension, text).suggest(name, known);
                Err(error.prefixed(if negated.is_some() { "no" } else { "" }))
            }
        }
    }
}

/// Takes `name` or `noname` in any case, without the `+`.
impl FromStr for Modifier {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, &["no"])
    }
}

impl Display for Modifier {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.enables() { "" } else { "no" },
            self.extension()
        )
    }
}

/// An entry of LLVM's feature list. It displays as `+name` or `-name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LlvmFeature {
    /// LLVM's name for the extension or architecture.
    pub name: &'static str,
    /// Whether the sign is `+`.
    pub is_enabled: bool,
}

impl From<Architecture> for LlvmFeature {
    fn from(architecture: Architecture) -> Self {
        Self {
            name: architecture.llvm_name(),
            is_enabled: true,
        }
    }
}

impl Display for LlvmFeature {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.is_enabled { '+' } else { '-' },
            self.name
        )
    }
}
