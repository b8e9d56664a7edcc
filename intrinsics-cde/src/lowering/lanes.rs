//! Arithmetic on lanes, for builds that cannot use Helium's.

#![allow(dead_code, reason = "what is used depends on the build")]

#[inline(always)]
pub(crate) fn zip<L: Copy, const N: usize>(a: [L; N], b: [L; N], op: impl Fn(L, L) -> L) -> [L; N] {
    core::array::from_fn(|lane| op(a[lane], b[lane]))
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
