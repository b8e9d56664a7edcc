//! The features of the CPU that the program runs on.
//!
//! With `std`, the operating system is asked when a version is first chosen. On bare metal, only
//! the program knows which exception level it runs at and which units it has switched on, so it
//! calls [`set_features`]. Until then, versions are chosen by the build's features alone.
//!
//! ```
//! use intrinsics_aarch64::cpu;
//!
//! /// # Safety
//! /// Call it at EL1 or above, with the MMU on, once the CPU's FP, SVE and SME units no longer trap.
//! unsafe fn start_dispatch() {
//!     // SAFETY: the caller promises all that these ask.
//!     unsafe { cpu::set_features(cpu::read_id_registers()) };
//! }
//! ```
//!
//! On other architectures a CPU has no features, and setting them does nothing.

#[cfg(all(target_arch = "aarch64", feature = "std", not(target_os = "none")))]
mod platform;

#[cfg(target_arch = "aarch64")]
use core::sync::atomic::{AtomicU64, Ordering::SeqCst};

use crate::generated::tables::IdRegister;
use crate::target::{FmvFeature, FmvFeatures};

/// The features that versions are chosen by.
#[must_use]
pub fn features() -> FmvFeatures {
    #[cfg(all(feature = "std", not(target_os = "none")))]
    if let Some(forced) = crate::testing::forced() {
        return forced;
    }
    known().unwrap_or_default()
}

/// Sets the features that versions are chosen by from now on, in place of any that were detected.
///
/// Name each one: a version runs only if `features` has all that it depends on too, as a parsed
/// string does.
///
/// # Safety
/// Every core that runs this program must be able to use each feature, without a trap. Atomic
/// instructions must work, which on bare metal needs the MMU. It waits for calls that are choosing
/// a version, so an interrupt handler must not call it.
pub unsafe fn set_features(features: FmvFeatures) {
    #[cfg(target_arch = "aarch64")]
    {
        let _pause = crate::dispatch::slot::Pause::new();
        FEATURES.store(features.bits() | KNOWN, SeqCst);
    }
    #[cfg(not(target_arch = "aarch64"))]
    let _ = features;
}

/// The features that this core's ID registers report.
///
/// They tell what the core implements, not what has been switched on.
///
/// # Safety
/// The registers must be readable: at EL1 or above, or under a kernel that emulates them, as Linux does.
#[must_use]
pub unsafe fn read_id_registers() -> FmvFeatures {
    let is_present = |feature: &FmvFeature| {
        // SAFETY: the caller promises that the registers are readable.
        let register = unsafe { read(feature.id_in()) };
        let field = register
            .map(|bits| (bits >> feature.id_shift()) as u32 & ((1 << feature.id_width()) - 1));
        field.is_some_and(|field| (feature.id_least()..=feature.id_most()).contains(&field))
    };
    FmvFeature::ALL.iter().copied().filter(is_present).collect()
}

/// The features in Linux's `AT_HWCAP` and `AT_HWCAP2`, for a program that reads them without `std`.
#[must_use]
pub fn from_hwcaps(hwcap: u64, hwcap2: u64) -> FmvFeatures {
    let bits = u128::from(hwcap2) << 64 | u128::from(hwcap);
    FmvFeature::ALL
        .iter()
        .copied()
        .filter(|feature| bits >> feature.hwcap_bit() & 1 != 0)
        .collect()
}

/// The features that Windows reports, for a program that asks it without `std`.
///
/// `is_present` is its `IsProcessorFeaturePresent`.
#[must_use]
pub fn from_windows(is_present: impl Fn(u32) -> bool) -> FmvFeatures {
    let has = |feature: &FmvFeature| {
        let (all, any) = (feature.windows_all(), feature.windows_any());
        !all.is_empty() && all.iter().all(|&number| is_present(number))
            || any.iter().any(|&number| is_present(number))
    };
    FmvFeature::ALL.iter().copied().filter(has).collect()
}

#[cfg(target_arch = "aarch64")]
static FEATURES: AtomicU64 = AtomicU64::new(0);
/// Tells a CPU without features from one that nobody has looked at.
#[cfg(target_arch = "aarch64")]
const KNOWN: u64 = 1 << 63;

/// The features that were detected or set, whatever a test forces.
#[cfg(target_arch = "aarch64")]
pub(crate) fn known() -> Option<FmvFeatures> {
    #[cfg(all(feature = "std", not(target_os = "none")))]
    if FEATURES.load(SeqCst) == 0 {
        // If `set_features` came in between, its word stands.
        _ = FEATURES.compare_exchange(0, platform::detect().bits() | KNOWN, SeqCst, SeqCst);
    }
    let bits = FEATURES.load(SeqCst);
    (bits != 0).then(|| FmvFeatures::from_bits(bits))
}

#[cfg(not(target_arch = "aarch64"))]
pub(crate) fn known() -> Option<FmvFeatures> {
    None
}

/// # Safety
/// The register must be readable.
#[cfg(target_arch = "aarch64")]
unsafe fn read(register: IdRegister) -> Option<u64> {
    // The assembler knows some names only with their extension, but always takes the numbers.
    macro_rules! mrs {
        ($crm_and_op2:literal) => {{
            let value;
            // SAFETY: the caller promises that it is readable. One that the CPU lacks reads as zero.
            unsafe {
                core::arch::asm!(concat!("mrs {}, S3_0_C0_", $crm_and_op2), out(reg) value, options(nomem, nostack, preserves_flags));
            }
            value
        }};
    }
    Some(match register {
        IdRegister::Pfr0 => mrs!("C4_0"),
        IdRegister::Pfr1 => mrs!("C4_1"),
        IdRegister::Zfr0 => mrs!("C4_4"),
        IdRegister::Smfr0 => mrs!("C4_5"),
        IdRegister::Isar0 => mrs!("C6_0"),
        IdRegister::Isar1 => mrs!("C6_1"),
        IdRegister::Isar2 => mrs!("C6_2"),
    })
}

#[cfg(not(target_arch = "aarch64"))]
unsafe fn read(_: IdRegister) -> Option<u64> {
    None
}
