//! Run the best version of a function that an AArch64 CPU has, and find out what compiler flags enable.
//!
//! # Multiversioning
//!
//! A function is compiled once for each version, and each call runs the best that the CPU has.
//! Versions are ranked as Arm's ACLE says, whatever the order in which they are written.
//!
//! ```
//! #[intrinsics_aarch64::target_clones("sve2", "dotprod+i8mm", "default")]
//! fn dot(a: &[i8], b: &[i8]) -> i32 {
//!     a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
//! }
//!
//! assert_eq!(dot(&[1, 2, 3], &[4, 5, -6]), -4);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | compile one body several times | [`target_clones`] |
//! | write a body for each version | [`multiversion!`] |
//! | ask whether the CPU has a feature | [`cpu_supports!`] |
//! | test every version, on one thread or on all | [`testing`] |
//! | run on bare metal | [`cpu`] |
//!
//! On other architectures the default version always runs.
//!
//! # Target parser
//!
//! [`target`] tells what `-march` and `-mcpu` enable, without LLVM, `std` or a heap.
//!
//! ```
//! use intrinsics_aarch64::target::{Extension, Target};
//!
//! let target = Target::from_march("armv8.2-a+sve2")?;
//! assert!(target.extensions().contains(Extension::Fp16));
//! # Ok::<(), intrinsics_aarch64::target::Error>(())
//! ```
//!
//! # Cargo features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `macros` | on | the macros |
//! | `std` | on | detection by the operating system, and [`testing`]; ignored on bare metal |
//! | `always-dispatch` | off | dispatch even where the build's features make it needless, for tests |

#![no_std]
// The page above links to items that some configurations lack.
#![cfg_attr(
    not(all(feature = "macros", feature = "std", not(target_os = "none"))),
    allow(rustdoc::broken_intra_doc_links)
)]

#[cfg(all(feature = "std", not(target_os = "none")))]
extern crate std;

pub mod cpu;
mod dispatch;
#[rustfmt::skip]
mod generated;
pub mod target;
#[cfg(all(feature = "std", not(target_os = "none")))]
pub mod testing;

/// For the macros' code only.
#[doc(hidden)]
pub mod __private {
    pub use crate::dispatch::{Either, NEVER, Slot, fixed, needs, value_of};
}

/// Compiles a function once for each version, and runs the best that the CPU has.
///
/// ```
/// use intrinsics_aarch64::target_clones;
///
/// struct Gain<T>(T);
///
/// impl<T: Copy + std::ops::MulAssign> Gain<T> {
///     #[target_clones("sve2", "fp16;priority=1", "default")]
///     fn apply(&self, samples: &mut [T]) {
///         samples.iter_mut().for_each(|sample| *sample *= self.0);
///     }
/// }
///
/// let mut samples = [1, 2, 3];
/// Gain(2).apply(&mut samples);
/// assert_eq!(samples, [2, 4, 6]);
/// ```
///
/// A version is `"default"`, which must be there, or [features](target::FmvFeature) joined by `+`.
/// It is compiled with those features and all that they depend on. It runs only on a CPU that has
/// them all.
///
/// Versions rank by their highest feature, then their next, and so on. One with `;priority=N`, from
/// 1 to 255, outranks those with a lower N or none.
///
/// The function may be a method, generic or `async`, and may return `impl Trait`.
///
/// # Options
///
/// - `export` gives the versions of an `extern "C" fn` ACLE's symbols, such as `f._Msve2` and
///   `f.default`, and the dispatcher the symbol `f`. `export = "name"` replaces `f`.
/// - `crate = path` says where another crate exports this one. A dependency that is only renamed does
///   not need it.
/// - `generic` says that the function uses a parameter of its `impl`. It is needed only where rustc
///   says "can't use generic parameters from outer item", which takes another macro in between.
///
/// # Limits
///
/// - Code that the body calls gets the features only if it is inlined.
/// - An iterator, a closure or a future that it returns may run without them.
/// - A `const fn` is refused. So is `#[track_caller]` on a method, or with a returned `impl Trait`.
/// - A version that can never run gets a warning. So does a clone with a feature that stable rustc
///   cannot enable. `#[allow(deprecated)]` silences both.
#[cfg(feature = "macros")]
pub use intrinsics_aarch64_macros::target_clones;

/// Gathers the hand-written versions of functions, and runs the best that the CPU has.
///
/// Each is marked `#[target_version("..")]`, or `#[target_clones(..)]` if it serves for several.
/// Strings, options and limits are those of [`target_clones`]. The versions of a function have one
/// name and one signature; the function takes the default's attributes.
///
/// ```
/// intrinsics_aarch64::multiversion! {
///     #[target_version("crc")]
///     fn crc32(crc: u32, bytes: &[u8]) -> u32 {
///         bytes.iter().fold(crc, |crc, &byte| core::arch::aarch64::__crc32b(crc, byte))
///     }
///
///     #[target_version("default")]
///     fn crc32(crc: u32, bytes: &[u8]) -> u32 {
///         let shift = |crc: u32, _| crc >> 1 ^ (crc & 1) * 0xedb8_8320;
///         bytes.iter().fold(crc, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
///     }
/// }
///
/// assert_eq!(!crc32(!0, b"123456789"), 0xcbf4_3926);
/// ```
///
/// - In a free function, a version calls its features' intrinsics without `unsafe`. In a method it
///   needs `unsafe`, as rustc does not see the features there.
/// - A feature that stable rustc cannot enable, such as `sme`, still selects its version, which can
///   use it in `asm!` after `.arch_extension sme`.
/// - Other architectures compile only the default's body, so check the others for AArch64.
/// - A returned `impl Trait` can name the iterator traits, `Future`, `Debug`, `Display`, `Clone`,
///   `Copy`, `Send`, `Sync` and `Unpin`. Each version may then return a type of its own.
/// - With `export`, a version of an `unsafe extern "C" fn` that ends in `;` is defined in C.
#[cfg(feature = "macros")]
pub use intrinsics_aarch64_macros::multiversion;

/// Marks one hand-written version of a function inside [`multiversion!`].
///
/// On its own it needs `export`, and then adds a version to a function whose default is in C. That
/// file declares the version, and only its dispatcher can call it.
///
/// ```
/// // C: __attribute__((target_version("sve2"))) int twice(int x);
/// #[intrinsics_aarch64::target_version("sve2", export)]
/// extern "C" fn twice(x: i32) -> i32 {
///     2 * x
/// }
/// ```
#[cfg(feature = "macros")]
pub use intrinsics_aarch64_macros::target_version;

/// Whether the CPU has these features and all that they depend on, as C's `__builtin_cpu_supports` tells.
///
/// It costs nothing if the build has them, and is `false` on other architectures. The option
/// `crate = path` may follow, as for [`target_clones`].
///
/// ```
/// use intrinsics_aarch64::cpu_supports;
///
/// if cpu_supports!("sve2+bf16") {
///     assert!(cpu_supports!("sve"));
/// }
/// ```
#[cfg(feature = "macros")]
pub use intrinsics_aarch64_macros::cpu_supports;
