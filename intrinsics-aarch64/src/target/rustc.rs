//! A target as flags for rustc.

use core::fmt::{self, Display, Formatter};

use super::flags::apply_in_backend;
use super::{Cpu, Extension, Extensions, LlvmFeature, Modifier, write_joined};
use crate::generated::tables::StableFeature;

/// The flags that bring stable rustc closest to a [`Target`](super::Target), and what they miss.
///
/// It displays as a value for `RUSTFLAGS`. The flags use stable names only, so rustc does not warn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rustflags {
    cpu: Cpu,
    wanted: Extensions,
}

impl Rustflags {
    pub(super) fn new(cpu: Cpu, wanted: Extensions) -> Self {
        Self { cpu, wanted }
    }

    /// The value of `-Ctarget-cpu`.
    #[must_use]
    pub const fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// The entries of `-Ctarget-feature`: rustc's name for each, and whether its sign is `+`.
    pub fn features(&self) -> impl Iterator<Item = (&'static str, bool)> + Clone + use<> {
        let named = |change: Modifier| {
            change
                .extension()
                .rustc_names()
                .map(move |name| (name, change.enables()))
        };
        self.changes().flat_map(named)
    }

    /// Extensions of the target that stable rustc cannot turn on. Code compiled without them still runs.
    #[must_use]
    pub fn cannot_enable(&self) -> Extensions {
        without_shorthands(self.wanted - self.reached())
    }

    /// Extensions that the target lacks and stable rustc cannot turn off. **Compiled code may use them.**
    ///
    /// `fp` and `simd` are a part of the ABI: to do without, use a soft-float target.
    #[must_use]
    pub fn cannot_disable(&self) -> Extensions {
        without_shorthands(self.reached() - self.wanted)
    }

    /// What `-Ctarget-cpu` alone gives.
    fn base(&self) -> Extensions {
        self.cpu
            .backend_implies()
            .iter()
            .chain(Extension::Simd.backend_implies())
            .collect()
    }

    fn changes(&self) -> impl Iterator<Item = Modifier> + Clone + use<> {
        let (base, wanted) = (self.base(), self.wanted);
        let nameable: Extensions = StableFeature::ALL
            .iter()
            .map(|feature| feature.extension())
            .collect();
        nameable.iter().filter_map(move |extension| {
            // rustc knows `sve-aes` only as `sve2-aes`, which is wanted when all its parts are.
            let parts = without_shorthands(extension.backend_implies().iter().collect());
            match (base.contains(extension), (parts - wanted).is_empty()) {
                (false, true) => Some(Modifier::Enable(extension)),
                (true, false) if extension != Extension::Simd => Some(Modifier::Disable(extension)),
                _ => None,
            }
        })
    }

    fn reached(&self) -> Extensions {
        let mut extensions = self.base();
        self.changes()
            .for_each(|change| apply_in_backend(&mut extensions, change));
        extensions
    }
}

/// Leaves out the names that only stand for others.
fn without_shorthands(extensions: Extensions) -> Extensions {
    let is_real = |extension: &Extension| {
        *extension != Extension::Crypto && !extension.architectural_names().is_empty()
    };
    extensions.iter().filter(is_real).collect()
}

impl Display for Rustflags {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "-Ctarget-cpu={}", self.cpu)?;
        if self.features().next().is_some() {
            f.write_str(" -Ctarget-feature=")?;
        }
        write_joined(
            f,
            self.features()
                .map(|(name, is_enabled)| LlvmFeature { name, is_enabled }),
            ",",
        )
    }
}

impl Extension {
    /// Its names in stable rustc's `target_feature`. Most have one or none; `pauth` has two.
    pub fn rustc_names(self) -> impl Iterator<Item = &'static str> + Clone {
        let features = StableFeature::ALL
            .iter()
            .filter(move |feature| feature.extension() == self);
        features.map(|feature| feature.name())
    }
}
