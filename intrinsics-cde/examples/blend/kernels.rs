//! The firmware's own code, which is the same with a model and with the chip.

use intrinsics_cde::{
    cx2a, uint16x8_t, vctp16q, vcx3qa, vcx3qa_m, vld1q_u16, vld1q_z_u16, vst1q_p_u16, vst1q_u16,
};

/// `cx2a`: adds the number of ones in a word to the accumulator.
pub const ADD_ONES: u32 = 5;
/// `vcx3qa`: lays eight RGB565 pixels over the accumulator's, each with an opacity from 0 to 255.
pub const BLEND: u32 = 1;

/// Lays `sprite` over `frame`, as far as both reach.
///
/// # Safety
///
/// Coprocessor 0 must be enabled and have [`BLEND`].
#[inline(never)]
pub unsafe fn blend(frame: &mut [u16], sprite: &[u16], alpha: u8) {
    let length = frame.len().min(sprite.len());
    let (frame, frame_tail) = frame[..length].as_chunks_mut::<8>();
    let (sprite, sprite_tail) = sprite[..length].as_chunks::<8>();
    let alpha = uint16x8_t::splat(alpha.into());
    // SAFETY: each chunk has eight pixels, and the predicate keeps to those of the tail.
    unsafe {
        for (to, from) in frame.iter_mut().zip(sprite) {
            let (below, above) = (vld1q_u16(to.as_ptr()), vld1q_u16(from.as_ptr()));
            vst1q_u16(to.as_mut_ptr(), vcx3qa::<0, BLEND, _>(below, above, alpha));
        }
        let tail = vctp16q(frame_tail.len() as u32);
        let below = vld1q_z_u16(frame_tail.as_ptr(), tail);
        let above = vld1q_z_u16(sprite_tail.as_ptr(), tail);
        let blended = vcx3qa_m::<0, BLEND, _>(below, above, alpha, tail);
        vst1q_p_u16(frame_tail.as_mut_ptr(), blended, tail);
    }
}

/// The population count of `words`.
///
/// # Safety
///
/// Coprocessor 0 must be enabled and have [`ADD_ONES`].
#[inline(never)]
pub unsafe fn count_ones(words: &[u32]) -> u32 {
    // SAFETY: the caller's promise.
    let add = |ones, &word| unsafe { cx2a::<0, ADD_ONES>(ones, word) };
    words.iter().fold(0, add)
}
