//! Helium works out each pixel's opacity, and the chip's own instruction blends with it.

use intrinsics_cde::*;
use intrinsics_mve::*;

/// `vcx3qa`: lays eight RGB565 pixels over the accumulator's, each with an opacity from 0 to 255.
pub const BLEND: u32 = 1;

/// Lays `sprite` over `frame`. A pixel's opacity is its byte of `mask`, times `fade / 256`.
///
/// # Safety
///
/// Coprocessor 0 must be enabled and have [`BLEND`].
#[inline(never)]
pub unsafe fn fade_in(frame: &mut [u16], sprite: &[u16], mask: &[u8], fade: u8) {
    let (sprite, sprite_tail) = sprite[..frame.len()].as_chunks::<8>();
    let (mask, mask_tail) = mask[..frame.len()].as_chunks::<8>();
    let (frame, frame_tail) = frame.as_chunks_mut::<8>();
    let blend = |below, above: uint16x8_t, mask| {
        let opacity = vshrq_n_u16::<8>(vmulq_n_u16(mask, fade.into()));
        // SAFETY: the caller's promise.
        unsafe { vcx3qa::<0, BLEND, uint16x8_t>(below, above, opacity) }
    };

    for ((frame, sprite), mask) in frame.iter_mut().zip(sprite).zip(mask) {
        // SAFETY: it loads eight bytes.
        let mask = unsafe { vldrbq_u16(mask.as_ptr()) };
        blend(
            uint16x8_t::from_slice(frame),
            uint16x8_t::from_slice(sprite),
            mask,
        )
        .copy_to_slice(frame);
    }
    // SAFETY: the predicate keeps to the tail.
    let mask = unsafe { vldrbq_z_u16(mask_tail.as_ptr(), vctp16q(mask_tail.len() as u32)) };
    let (below, above) = (
        uint16x8_t::load_partial(frame_tail),
        uint16x8_t::load_partial(sprite_tail),
    );
    blend(below, above, mask).store_partial(frame_tail);
}
