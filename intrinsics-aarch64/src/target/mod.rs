//! What `-march` and `-mcpu` enable, as LLVM 22 has it. Nothing here allocates.
//!
//! ```
//! use intrinsics_aarch64::target::{Extension, Target};
//!
//! let target = Target::from_mcpu("neoverse-v2+nosve")?;
//! assert!(target.extensions().contains(Extension::Dotprod));
//! assert!(!target.extensions().contains(Extension::Sve2));
//! assert_eq!(target.rustflags().to_string(), "-Ctarget-cpu=neoverse-v2 -Ctarget-feature=-sve,-sve2");
//!
//! let error = Target::from_march("armv9-a+dotprd").unwrap_err();
//! assert_eq!(error.to_string(), "unknown extension `dotprd`; did you mean `dotprod`?");
//! # Ok::<(), intrinsics_aarch64::target::Error>(())
//! ```
//!
//! # Two layers
//!
//! clang's *driver* turns the flags into an [`ExtensionSet`] and passes that on as a list of
//! features. The *back end* starts from the CPU's own features and applies that list, with
//! implications that the driver does not know. [`Target::driver`] gives the first layer, and
//! [`Target::extensions`] the second, which is what the compiled code may use.
//!
//! # From LLVM's names
//!
//! | `llvm::AArch64::` | Here |
//! |---|---|
//! | `ExtensionInfo`, `ArchExtKind`, `getExtensionByID` | [`Extension`] |
//! | `ArchInfo`, `CpuInfo`, `FMVInfo` | [`Architecture`], [`Cpu`], [`FmvFeature`] |
//! | `parseArchExtension`, `parseArch`, `parseCpu`, `resolveCPUAlias`, `parseFMVExtension` | [`str::parse`] |
//! | `ExtensionDependencies` | [`Extension::requires`], [`Extension::required_by`] |
//! | `ExtensionBitset`, `getExtensionFeatures` | [`Extensions`], [`Extensions::llvm_features`] |
//! | `getArchExtFeature` | [`Modifier::llvm_feature`] |
//! | `targetFeatureToExtension` | [`Modifier::from_llvm_feature`] |
//! | `findBySubArch`, `getArchForCpu` | [`Architecture::from_llvm_name`], [`Cpu::architecture`] |
//! | `implies`, `is_superset` | [`Architecture::implies`], [`Architecture::is_superset_of`] |
//! | `ExtensionSet`, `dump` | [`ExtensionSet`] and its `Display` |
//! | `parseModifier` | [`Modifier`], [`ExtensionSet::apply`] |
//! | `reconstructFromParsedFeatures`, `toLLVMFeatureList` | [`ExtensionSet::reconstruct`], [`ExtensionSet::llvm_features`] |
//! | `getFMVPriority`, `getCpuSupportsMask` | [`Version::priority`], [`Version::features`], [`FmvFeatures::from_llvm_features`] |
//! | `isX18ReservedByDefault` | [`is_x18_reserved`] |
//! | `fillValidCPUArchList` | [`Cpu::names`] |
//! | `PrintSupportedExtensions`, `printEnabledExtensions` | [`Extensions::selectable`], [`Extensions::architectural_names`] |

mod error;
mod explanation;
mod extension_set;
mod extensions;
mod flags;
mod modifier;
mod names;
mod rustc;
mod version;

pub use self::error::{Error, ErrorKind};
pub use self::explanation::Explanation;
pub use self::extension_set::ExtensionSet;
pub use self::extensions::Extensions;
pub use self::flags::Target;
pub use self::modifier::{LlvmFeature, Modifier};
pub use self::names::is_x18_reserved;
pub use self::rustc::Rustflags;
pub use self::version::{FmvFeatures, Version};
pub use crate::generated::tables::{Architecture, Cpu, Extension, FmvFeature, Profile};

use core::fmt::{self, Display, Formatter};

/// Distinct words in bytewise order, without a buffer to sort in.
fn sorted(
    words: impl Iterator<Item = &'static str> + Clone,
) -> impl Iterator<Item = &'static str> + Clone {
    core::iter::successors(words.clone().min(), move |&last| {
        words.clone().filter(|&word| word > last).min()
    })
}

fn write_joined(
    f: &mut Formatter<'_>,
    items: impl Iterator<Item: Display>,
    separator: &str,
) -> fmt::Result {
    let separators = core::iter::once("").chain(core::iter::repeat(separator));
    separators
        .zip(items)
        .try_for_each(|(separator, item)| write!(f, "{separator}{item}"))
}
