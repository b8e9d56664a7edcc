//! The strings of `target_version`, and sets of the features that they name.

use core::cmp::Reverse;
use core::fmt::{self, Debug, Display, Formatter};
use core::num::NonZeroU8;
use core::ops::{BitAnd, BitOr};
use core::str::FromStr;

use super::{Error, ErrorKind, ExtensionSet, FmvFeature, Modifier, sorted, write_joined};

/// A set of multiversioning features, with the bits of `__aarch64_cpu_features`.
///
/// It displays as `fp+fp16+sve`, or as `default` if it is empty. Parsing such a string gives the
/// features that it names and all that they depend on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FmvFeatures(u64);

impl FmvFeatures {
    /// No feature: all that a default version needs.
    pub const EMPTY: Self = Self(0);

    /// Every feature.
    pub const ALL: Self = Self::of(FmvFeature::ALL);

    /// These features alone, without what they depend on.
    #[must_use]
    pub const fn of(mut features: &[FmvFeature]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = features {
            bits |= 1 << first.bit();
            features = rest;
        }
        Self(bits)
    }

    /// The features in a value of `__aarch64_cpu_features`. Bits that name none are dropped.
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The features that the `+name` entries of an LLVM feature list stand for, and all that they depend on.
    ///
    /// As in LLVM, entries that are no multiversioning feature add nothing.
    #[must_use]
    pub fn from_llvm_features(features: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let find = |modifier| {
            FmvFeature::ALL
                .iter()
                .copied()
                .find(|known| Modifier::Enable(known.extension()) == modifier)
        };
        let named = features
            .into_iter()
            .filter_map(|feature| find(Modifier::from_llvm_feature(feature.as_ref())?));
        named.collect::<Self>().with_dependencies()
    }

    /// Its mask, as `__builtin_cpu_supports` tests it.
    #[must_use]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether it has `feature`.
    #[must_use]
    pub const fn contains(self, feature: FmvFeature) -> bool {
        self.0 >> feature.bit() & 1 != 0
    }

    /// Whether it has all of `other`.
    #[must_use]
    pub const fn is_superset_of(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// Its members, lowest priority first.
    pub fn iter(self) -> impl Iterator<Item = FmvFeature> + Clone {
        FmvFeature::ALL
            .iter()
            .copied()
            .filter(move |&feature| self.contains(feature))
    }

    /// Its members and all that they depend on.
    #[must_use]
    pub fn with_dependencies(self) -> Self {
        self.iter().flat_map(FmvFeature::closure).copied().collect()
    }

    /// The priority bits of its members.
    #[must_use]
    pub fn priority(self) -> u128 {
        self.iter().map(|feature| 1 << feature.priority_bit()).sum()
    }
}

impl BitOr for FmvFeatures {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for FmvFeatures {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<FmvFeature> for FmvFeatures {
    fn from_iter<I: IntoIterator<Item = FmvFeature>>(features: I) -> Self {
        features
            .into_iter()
            .fold(Self::EMPTY, |set, feature| set | Self::of(&[feature]))
    }
}

impl FromStr for FmvFeatures {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Version::features)
    }
}

impl Display for FmvFeatures {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::EMPTY => f.write_str("default"),
            _ => write_joined(f, self.iter(), "+"),
        }
    }
}

impl Debug for FmvFeatures {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// One version of a function: `default`, `sve2+bf16` or `dotprod;priority=3`.
///
/// ```
/// use intrinsics_aarch64::target::Version;
///
/// let mut versions: [Version; 3] = ["default".parse()?, "i8mm+dotprod".parse()?, "sve2".parse()?];
/// versions.sort_by_key(|version| version.dispatch_key());
/// assert_eq!(versions.map(|v| v.mangled_suffix().to_string()), ["._Msve2", "._MdotprodMi8mm", ".default"]);
/// # Ok::<(), intrinsics_aarch64::target::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version {
    written: FmvFeatures,
    features: FmvFeatures,
    implicit_priority: u64,
    explicit_priority: Option<NonZeroU8>,
}

impl Version {
    /// The features that it names.
    #[must_use]
    pub const fn written(self) -> FmvFeatures {
        self.written
    }

    /// The features that a CPU needs to run it: those that it names and all that they depend on.
    #[must_use]
    pub const fn features(self) -> FmvFeatures {
        self.features
    }

    /// The N of `priority=N`.
    #[must_use]
    pub const fn explicit_priority(self) -> Option<NonZeroU8> {
        self.explicit_priority
    }

    /// Its rank. Of the versions that a CPU can run, the one with the highest runs.
    #[must_use]
    pub fn priority(self) -> u128 {
        let explicit = self.explicit_priority.map_or(0, NonZeroU8::get);
        u128::from(explicit) << 120 | u128::from(self.implicit_priority)
    }

    /// A key that sorts versions in the order in which dispatch tries them.
    #[must_use]
    pub fn dispatch_key(self) -> impl Ord + Copy {
        Reverse(self.priority())
    }

    /// Whether it keeps `later`, which dispatch tries after it, from ever running.
    #[must_use]
    pub const fn shadows(self, later: Self) -> bool {
        later.features.is_superset_of(self.features)
    }

    /// What ACLE appends to the function's symbol: `.default` or `._Mbf16Msve2`.
    #[must_use]
    pub fn mangled_suffix(self) -> impl Display {
        fmt::from_fn(move |f| {
            if self.written == FmvFeatures::EMPTY {
                return f.write_str(".default");
            }
            f.write_str("._M")?;
            write_joined(f, sorted(self.written.iter().map(FmvFeature::name)), "M")
        })
    }

    /// The extensions that its code is compiled for, beyond those of the build.
    #[must_use]
    pub fn extension_set(self) -> ExtensionSet {
        let mut set = ExtensionSet::new();
        self.written
            .iter()
            .for_each(|feature| set.enable(feature.extension()));
        set
    }
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut version = Self::default();
        if text.trim() == "default" {
            return Ok(version);
        }
        let (names, priority) = text
            .split_once(';')
            .map_or((text, None), |(a, b)| (a, Some(b.trim())));
        for name in names.split('+').map(str::trim) {
            if name == "default" {
                return Err(Error::new(ErrorKind::DefaultNotAlone, text));
            }
            let feature: FmvFeature = name.parse()?;
            version.written.0 |= 1 << feature.bit();
            for needed in feature.closure() {
                version.features.0 |= 1 << needed.bit();
                version.implicit_priority |= 1 << needed.priority_bit();
            }
        }
        if let Some(priority) = priority {
            let number = priority
                .strip_prefix("priority=")
                .and_then(|number| number.trim().parse().ok());
            version.explicit_priority =
                Some(number.ok_or_else(|| Error::new(ErrorKind::InvalidPriority, priority))?);
        }
        Ok(version)
    }
}

impl Display for Version {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.written)?;
        self.explicit_priority
            .map_or(Ok(()), |priority| write!(f, ";priority={priority}"))
    }
}
