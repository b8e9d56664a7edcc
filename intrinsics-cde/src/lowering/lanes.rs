//! Arithmetic on lanes, for builds that cannot use Helium's.

#![allow(dead_code, reason = "what is used depends on the build")]

use crate::F16;

#[inline(always)]
pub(crate) fn zip<L: Copy, const N: usize>(a: [L; N], b: [L; N], op: impl Fn(L, L) -> L) -> [L; N] {
    core::array::from_fn(|lane| op(a[lane], b[lane]))
}

/// A sum or a product as Helium has it: subnormal numbers are zero, and there is one NaN.
#[inline]
pub(crate) fn on_f32(a: f32, b: f32, op: impl Fn(f64, f64) -> f64) -> f32 {
    let flushed = |x: f64| {
        let is_tiny = x.abs() < f32::MIN_POSITIVE.into();
        if is_tiny { 0f64.copysign(x) } else { x }
    };
    // A double is exact where the result is tiny, and too wide for its rounding to matter elsewhere.
    let result = flushed(op(flushed(a.into()), flushed(b.into())));
    if result.is_nan() {
        f32::from_bits(0x7fc0_0000)
    } else {
        result as f32
    }
}

/// The same for half precision, which keeps its subnormal numbers.
#[inline]
pub(crate) fn on_f16(a: F16, b: F16, op: impl Fn(f32, f32) -> f32) -> F16 {
    let result = op(a.to_f32(), b.to_f32());
    if result.is_nan() {
        F16::from_bits(0x7e00)
    } else {
        F16::from_f32(result)
    }
}

/// Helium faults on an element that is not aligned, unless `pred` has no lane on.
#[inline(always)]
fn check_aligned<L>(base: *const L, pred: u16) {
    debug_assert!(
        pred == 0 || base.is_aligned(),
        "the address {base:p} is not aligned for an element"
    );
}

#[inline(always)]
fn is_active<L>(pred: u16, lane: usize) -> bool {
    pred >> (lane * size_of::<L>()) & 1 != 0
}

/// # Safety
///
/// `base` is valid for reading each active lane.
#[inline(always)]
pub(crate) unsafe fn load_active<L: Default, const N: usize>(base: *const L, pred: u16) -> [L; N] {
    #[inline(never)]
    unsafe fn some<L: Default, const N: usize>(base: *const L, pred: u16) -> [L; N] {
        core::array::from_fn(|lane| {
            if is_active::<L>(pred, lane) {
                // SAFETY: the caller's promise. `base` itself may be outside the allocation.
                unsafe { base.wrapping_add(lane).read() }
            } else {
                L::default()
            }
        })
    }
    check_aligned(base, pred);
    // SAFETY: the caller's promise.
    unsafe {
        match pred {
            u16::MAX => base.cast::<[L; N]>().read(),
            _ => some(base, pred),
        }
    }
}

/// # Safety
///
/// `base` is valid for writing each active lane.
#[inline(always)]
pub(crate) unsafe fn store_active<L, const N: usize>(base: *mut L, lanes: [L; N], pred: u16) {
    #[inline(never)]
    unsafe fn some<L, const N: usize>(base: *mut L, lanes: [L; N], pred: u16) {
        for (lane, value) in lanes.into_iter().enumerate() {
            if is_active::<L>(pred, lane) {
                // SAFETY: as for loading.
                unsafe { base.wrapping_add(lane).write(value) }
            }
        }
    }
    check_aligned(base, pred);
    // SAFETY: the caller's promise.
    unsafe {
        match pred {
            u16::MAX => base.cast::<[L; N]>().write(lanes),
            _ => some(base, lanes, pred),
        }
    }
}
