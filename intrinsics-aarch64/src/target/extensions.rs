//! A plain set of extensions.

use core::fmt::{self, Debug, Formatter};
use core::ops::{BitAnd, BitOr, Sub};

use super::{Extension, LlvmFeature, Modifier, sorted};

const WORDS: usize = Extension::ALL.len().div_ceil(64);

/// A set of extensions. Unlike [`ExtensionSet`](super::ExtensionSet), it follows no dependency.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Extensions([u64; WORDS]);

impl Extensions {
    /// No extension.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Those that a modifier can name: what `clang --print-supported-extensions` lists.
    #[must_use]
    pub fn selectable() -> Self {
        Extension::ALL
            .iter()
            .filter(|extension| extension.is_selectable())
            .collect()
    }

    /// Whether it has `extension`.
    #[must_use]
    pub const fn contains(self, extension: Extension) -> bool {
        self.0[extension as usize / 64] >> (extension as usize % 64) & 1 != 0
    }

    /// Adds `extension` alone.
    pub const fn insert(&mut self, extension: Extension) {
        self.0[extension as usize / 64] |= 1 << (extension as usize % 64);
    }

    /// Removes `extension` alone.
    pub const fn remove(&mut self, extension: Extension) {
        self.0[extension as usize / 64] &= !(1 << (extension as usize % 64));
    }

    /// Whether it has none.
    #[must_use]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Its members, in the order of [`Extension::ALL`].
    pub fn iter(mut self) -> impl Iterator<Item = Extension> + Clone {
        core::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let extension = Extension::ALL[word * 64 + self.0[word].trailing_zeros() as usize];
            self.remove(extension);
            Some(extension)
        })
    }

    /// The `+name` of each member.
    pub fn llvm_features(self) -> impl Iterator<Item = LlvmFeature> + Clone {
        self.iter()
            .map(|extension| Modifier::Enable(extension).llvm_feature())
    }

    /// The members' `FEAT_*` names, sorted bytewise: what `clang --print-enabled-extensions` lists.
    pub fn architectural_names(self) -> impl Iterator<Item = &'static str> + Clone {
        sorted(
            self.iter()
                .flat_map(Extension::architectural_names)
                .copied(),
        )
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(core::array::from_fn(|word| {
            operation(self.0[word], other.0[word])
        }))
    }
}

impl BitOr for Extensions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for Extensions {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for Extensions {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl Extend<Extension> for Extensions {
    fn extend<I: IntoIterator<Item = Extension>>(&mut self, extensions: I) {
        extensions
            .into_iter()
            .for_each(|extension| self.insert(extension));
    }
}

impl FromIterator<Extension> for Extensions {
    fn from_iter<I: IntoIterator<Item = Extension>>(extensions: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(extensions);
        set
    }
}

impl<'a> FromIterator<&'a Extension> for Extensions {
    fn from_iter<I: IntoIterator<Item = &'a Extension>>(extensions: I) -> Self {
        extensions.into_iter().copied().collect()
    }
}

impl Debug for Extensions {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
