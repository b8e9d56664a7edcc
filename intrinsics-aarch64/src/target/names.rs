//! Finding things by name, and the facts that follow from the tables.

use core::str::FromStr;

use super::error::Word;
use super::{Architecture, Cpu, Error, ErrorKind, Extension, Extensions, FmvFeature, sorted};

/// Looks a name up in any case, as clang's driver does.
pub(super) fn in_any_case<T>(name: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
    find(name).or_else(|| find(Word::new(name).lowercase().as_str()))
}

/// Takes a name or an alias in any case: `armv8.2-a`, `ARMv8.2a`, `v8.2-a`.
impl FromStr for Architecture {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        in_any_case(name, Self::from_name).ok_or_else(|| {
            let error = Error::new(ErrorKind::UnknownArchitecture, name);
            // A first version has no `.0`, and is then closer to its successors than to itself.
            let is_meant = |known: &&Self| match name.split_once(".0") {
                Some((start, _)) => known.minor() == 0 && start.ends_with(&known.llvm_name()[1..2]),
                None => true,
            };
            let known = Self::ALL.iter().filter(is_meant);
            error.suggest(
                name,
                known.flat_map(|known| spellings(known.name(), known.aliases())),
            )
        })
    }
}

/// Takes a name or an alias in any case.
impl FromStr for Cpu {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        in_any_case(name, Self::from_name).ok_or_else(|| {
            Error::new(ErrorKind::UnknownCpu, name)
                .suggest(name, Self::names().map(|name| (name, name)))
        })
    }
}

/// Takes a name or an alias in any case, whether or not a [modifier](super::Modifier) can have it.
impl FromStr for Extension {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        in_any_case(name, Self::from_name).ok_or_else(|| {
            let known = Self::ALL
                .iter()
                .flat_map(|known| known.spellings_of(known.name()));
            Error::new(ErrorKind::UnknownExtension, name).suggest(name, known)
        })
    }
}

/// Takes a name or an alias, in lower case only, as `target_version` does.
impl FromStr for FmvFeature {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::from_name(name).ok_or_else(|| {
            let known = Self::ALL
                .iter()
                .flat_map(|known| known.extension().spellings_of(known.name()));
            Error::new(ErrorKind::UnknownFeature, name).suggest(name, known)
        })
    }
}

/// Pairs each way to spell a thing with its name.
fn spellings(
    name: &'static str,
    others: &'static [&'static str],
) -> impl Iterator<Item = (&'static str, &'static str)> {
    [name]
        .into_iter()
        .chain(others.iter().copied())
        .map(move |spelling| (spelling, name))
}

impl Extension {
    /// The extension that LLVM calls `name`, as in `-mattr`, without the sign.
    #[must_use]
    pub fn from_llvm_name(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|extension| extension.llvm_name() == name)
    }

    /// The extensions that depend on it directly.
    #[must_use]
    pub fn required_by(self) -> Extensions {
        static REQUIRED_BY: [Extensions; Extension::ALL.len()] = {
            let mut table = [Extensions::EMPTY; Extension::ALL.len()];
            let mut rest = Extension::ALL;
            while let [later, tail @ ..] = rest {
                let mut required = later.requires();
                while let [earlier, tail @ ..] = required {
                    table[*earlier as usize].insert(*later);
                    required = tail;
                }
                rest = tail;
            }
            table
        };
        REQUIRED_BY[self as usize]
    }

    /// Pairs what people may call it, after LLVM, rustc or Arm, with the `name` to suggest.
    pub(super) fn spellings_of(
        self,
        name: &'static str,
    ) -> impl Iterator<Item = (&'static str, &'static str)> {
        let arm = self.architectural_names().iter().copied();
        let others = [self.llvm_name()]
            .into_iter()
            .chain(self.rustc_names())
            .chain(arm);
        spellings(name, self.aliases()).chain(others.map(move |spelling| (spelling, name)))
    }
}

impl Architecture {
    /// The architecture whose feature LLVM calls `name`, such as `v8.2a`.
    #[must_use]
    pub fn from_llvm_name(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|architecture| architecture.llvm_name() == name)
    }

    /// Whether it is `other` or a later version of it.
    ///
    /// This order is partial, unlike `Ord`, which only sorts listings: Armv9.x-A extends Armv8.(x+5)-A,
    /// so neither Armv9-A nor Armv8.6-A includes the other, and Armv8-R is related to none.
    #[must_use]
    pub fn is_superset_of(self, other: Self) -> bool {
        let Some(generations) = self.major().checked_sub(other.major()) else {
            return false;
        };
        self.profile() == other.profile() && self.minor() + 5 * generations >= other.minor()
    }

    /// Whether it is a [superset](Self::is_superset_of) of `other` and not the same.
    #[must_use]
    pub fn implies(self, other: Self) -> bool {
        self != other && self.is_superset_of(other)
    }
}

impl Cpu {
    /// The names and aliases that clang lists for `-mcpu`, sorted.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        sorted(Self::ALL.iter().flat_map(|cpu| {
            let listed = cpu
                .aliases()
                .iter()
                .filter(|alias| !cpu.unlisted_aliases().contains(alias));
            [cpu.name()].into_iter().chain(listed.copied())
        }))
    }
}

/// Whether the platform keeps register x18 for itself, given an LLVM triple such as `aarch64-apple-darwin`.
#[must_use]
pub fn is_x18_reserved(triple: &str) -> bool {
    const PLATFORMS: [&str; 17] = [
        "android",
        "bridgeos",
        "cygwin",
        "darwin",
        "driverkit",
        "fuchsia",
        "ios",
        "liteos",
        "macos",
        "mingw",
        "ohos",
        "tvos",
        "visionos",
        "watchos",
        "win32",
        "windows",
        "xros",
    ];
    // A version may follow the name, as in `android24`.
    let reserves = |part: &str| PLATFORMS.iter().any(|platform| part.starts_with(platform));
    triple.split('-').skip(1).any(reserves)
}
