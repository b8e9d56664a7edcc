//! Asking the operating system. Nothing here allocates, since an allocator may have versions too.

use crate::target::FmvFeatures;

#[cfg(any(target_os = "linux", target_os = "android"))]
pub(super) fn detect() -> FmvFeatures {
    use core::ffi::c_ulong;

    const AT_HWCAP: c_ulong = 16;
    const AT_HWCAP2: c_ulong = 26;
    unsafe extern "C" {
        safe fn getauxval(key: c_ulong) -> c_ulong;
    }
    super::from_hwcaps(getauxval(AT_HWCAP) as _, getauxval(AT_HWCAP2) as _)
}

#[cfg(target_vendor = "apple")]
pub(super) fn detect() -> FmvFeatures {
    use core::ffi::{c_char, c_int, c_void};

    unsafe extern "C" {
        fn sysctlbyname(
            name: *const c_char,
            old: *mut c_void,
            size: *mut usize,
            new: *mut c_void,
            new_size: usize,
        ) -> c_int;
    }
    let is_set = |name: &str| {
        let mut terminated = [0u8; 64];
        terminated[..name.len()].copy_from_slice(name.as_bytes());
        let (mut value, mut size): (c_int, _) = (0, size_of::<c_int>());
        // SAFETY: the name ends with a zero, and `size` is that of `value`.
        let status = unsafe {
            sysctlbyname(
                terminated.as_ptr().cast(),
                (&raw mut value).cast(),
                &raw mut size,
                core::ptr::null_mut(),
                0,
            )
        };
        status == 0 && value != 0
    };
    let named = FmvFeatures::ALL
        .iter()
        .filter(|feature| !feature.sysctl().is_empty());
    // `std` knows the names that older systems have.
    named
        .filter(|feature| is_set(feature.sysctl()))
        .collect::<FmvFeatures>()
        | through_std()
}

#[cfg(windows)]
pub(super) fn detect() -> FmvFeatures {
    through_windows() | through_std()
}

/// `std` is not enough there: it does not find `fp16`, on which SVE depends.
#[cfg(any(test, windows))]
fn through_windows() -> FmvFeatures {
    #[cfg_attr(windows, link(name = "kernel32"))]
    unsafe extern "system" {
        safe fn IsProcessorFeaturePresent(feature: u32) -> i32;
    }
    super::from_windows(|feature| IsProcessorFeaturePresent(feature) != 0)
}

#[cfg(not(any(
    target_os = "linux",
    target_os = "android",
    target_vendor = "apple",
    windows
)))]
pub(super) fn detect() -> FmvFeatures {
    through_std()
}

/// The features that stable `std` can detect.
#[cfg(any(test, not(any(target_os = "linux", target_os = "android"))))]
fn through_std() -> FmvFeatures {
    macro_rules! is_detected {
        ($name:expr, $($known:tt)*) => {
            match $name {
                $($known => std::arch::is_aarch64_feature_detected!($known),)*
                _ => false,
            }
        };
    }
    let is_present = |feature: &crate::target::FmvFeature| {
        is_detected!(
            feature.rustc_cfg(),
            "aes" "bf16" "bti" "crc" "dit" "dotprod" "dpb" "dpb2" "f32mm" "f64mm" "fcma" "fhm" "flagm" "fp16"
            "frintts" "i8mm" "jsconv" "lse" "mte" "neon" "rand" "rcpc" "rcpc2" "rdm" "sb" "sha2" "sha3" "sm4"
            "ssbs" "sve" "sve2" "sve2-aes" "sve2-bitperm" "sve2-sha3" "sve2-sm4"
        )
    };
    FmvFeatures::ALL.iter().filter(is_present).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::target::FmvFeature;

    /// A stand-in for the system's function, on a CPU with NEON and SVE.
    #[cfg(not(windows))]
    #[unsafe(no_mangle)]
    extern "system" fn IsProcessorFeaturePresent(feature: u32) -> i32 {
        // Any number but 0 is true.
        if matches!(feature, 18 | 19 | 46) {
            0x100
        } else {
            0
        }
    }

    #[cfg(not(windows))]
    #[test]
    fn a_stand_in_for_windows_is_asked() {
        assert_eq!(through_windows(), "simd+sve".parse().unwrap());
    }

    #[cfg(not(windows))]
    #[test]
    fn std_sees_the_same_stable_features() {
        let stable = FmvFeatures::ALL
            .iter()
            .filter(|&feature| feature.is_stable() || feature == FmvFeature::Fp);
        assert_eq!(through_std(), detect() & stable.collect());
    }
}
