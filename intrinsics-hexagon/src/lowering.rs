//! What the generated functions need to call LLVM's intrinsics and to fill in assembly operands.
#![cfg_attr(not(target_arch = "hexagon"), allow(dead_code))]

/// What LLVM's circular and bit-reversed loads return: the value, and the advanced pointer.
///
/// Only a packed struct reaches LLVM as a bare list of its fields, without padding between them.
#[cfg(not(asm))]
#[repr(C, packed)]
pub(crate) struct Loaded<Value, Element>(pub Value, pub *const Element);

/// The modifier register for a circular buffer of `size` elements, of 2^`shift` bytes each, that is
/// aligned to 2^`k` elements.
#[inline(always)]
pub(crate) fn circular_modifier(size: i32, k: i32, shift: i32) -> i32 {
    (k + shift - 2) << 24 | size << shift
}

/// The modifier register for a bit-reversed buffer of 2^`log2_size` elements of 2^`shift` bytes.
#[inline(always)]
pub(crate) fn reversed_modifier(log2_size: i32, shift: i32) -> i32 {
    1 << (16 - shift - log2_size)
}

/// The same pointer, of which LLVM no longer knows the object. It costs no instruction.
#[cfg(all(target_arch = "hexagon", not(asm)))]
#[inline(always)]
pub(crate) fn disguise<T>(pointer: *const T) -> *const T {
    crate::generated::scalar::Q6_R_equals_R(pointer as i32) as *const T
}

/// A [`barrier`], if `modifier` is that of a bit-reversed buffer of less than a word.
#[cfg(all(target_arch = "hexagon", not(asm)))]
#[inline(always)]
pub(crate) fn fence_tiny_buffer(modifier: i32) {
    if modifier >= reversed_modifier(1, 0) {
        barrier();
    }
}

/// The address of a region, with every earlier access to it done.
#[cfg(all(target_arch = "hexagon", not(asm), hvx_at_least = "65"))]
#[inline(always)]
pub(crate) fn publish(region: *const u8) -> i32 {
    // SAFETY: it is only a comment.
    unsafe { core::arch::asm!("/* {} */", in(reg) region, options(nostack, preserves_flags)) };
    region as i32
}

/// No access moves across this point, if its address has been exposed.
#[cfg(all(target_arch = "hexagon", not(asm)))]
#[inline(always)]
pub(crate) fn barrier() {
    // SAFETY: it is empty.
    unsafe { core::arch::asm!("", options(nostack, preserves_flags)) };
}
