//! Accesses to the first bytes of a vector, through predicates.

#[cfg(masks)]
use super::mask::{fenced, load as load_selected, store as store_selected};
#[cfg(not(masks))]
use super::q6::Q6_vmem_QRIV as store_selected;
use super::{BYTES, HvxVector, HvxVectorPred, q6};

/// Only masked accesses need fences.
#[cfg(not(masks))]
#[inline(always)]
fn fenced<T>(access: impl FnOnce() -> T) -> T {
    access()
}

/// The aligned vectors that hold the first and the last of 1 to `BYTES` bytes, and which of their bytes
/// those are. If one vector holds them all it comes twice, the second time with no byte, so that no
/// other page is touched.
#[inline(always)]
fn cover(start: *mut u8, length: usize) -> [(*mut HvxVector, HvxVectorPred); 2] {
    let aligned = |byte: *mut u8| byte.map_addr(|at| at & !(BYTES - 1)).cast();
    let splat = |byte: usize| HvxVector::splat(byte as u8);
    let offset = start.addr() % BYTES;
    // Before `start` this wraps, to more than any length.
    let distances = q6::Q6_Vb_vsub_VbVb(HvxVector::INDICES, splat(offset));
    let in_first = q6::Q6_Q_vcmp_gt_VubVub(splat(length), distances);
    let in_last = q6::Q6_Q_vcmp_gt_VbVb(
        splat((offset + length).wrapping_sub(BYTES)),
        HvxVector::INDICES,
    );
    [
        (aligned(start), in_first),
        (aligned(start.wrapping_add(length - 1)), in_last),
    ]
}

/// The bytes at `address` that `selected` names, and those of `others` elsewhere.
///
/// # Safety
///
/// `address` must be aligned and mapped, and valid for reading those bytes.
#[cfg(not(masks))]
#[inline(always)]
unsafe fn load_selected(
    selected: HvxVectorPred,
    address: *const HvxVector,
    others: HvxVector,
) -> HvxVector {
    let all;
    // SAFETY: the vector is mapped. Rust may not read the bytes that are dropped, but assembly may.
    unsafe {
        core::arch::asm!(
            "{}=vmem({}+#0)",
            lateout(vreg) all,
            in(reg) address,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
    q6::Q6_V_vmux_QVV(selected, all, others)
}

#[inline(always)]
pub(super) fn load(bytes: &[u8]) -> HvxVector {
    if bytes.is_empty() {
        return HvxVector::ZERO;
    }
    fenced(|| {
        let start = bytes.as_ptr().cast_mut();
        let [(first, in_first), (last, in_last)] = cover(start, bytes.len().min(BYTES));
        // SAFETY: both vectors hold a byte of the slice, and the predicates select only its bytes.
        let rotated = unsafe {
            load_selected(
                in_last,
                last,
                load_selected(in_first, first, HvxVector::ZERO),
            )
        };
        q6::Q6_V_vror_VR(rotated, start.addr() as i32)
    })
}

#[inline(always)]
pub(super) fn store(vector: HvxVector, bytes: &mut [u8]) {
    if bytes.is_empty() {
        return;
    }
    fenced(|| {
        let (start, length) = (bytes.as_mut_ptr(), bytes.len().min(BYTES));
        let [(first, in_first), (last, in_last)] = cover(start, length);
        let rotated = q6::Q6_V_vlalign_VVR(vector, vector, start.addr() as i32);
        // SAFETY: both vectors hold a byte of the slice, and the predicates select only its bytes.
        unsafe {
            store_selected(in_first, first, rotated);
            store_selected(in_last, last, rotated);
        }
    });
}
