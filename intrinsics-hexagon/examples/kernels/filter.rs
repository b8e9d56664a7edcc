//! Removing speckles from a grey image.

use intrinsics_hexagon::v128::*;

const LANES: usize = HvxVector::BYTES;

/// Replaces each pixel that is further than `limit` from the mean of its four neighbours by that mean.
///
/// `width` is a multiple of 128, and `output` lacks the image's first and last rows. The ends of a row
/// take the next and the previous row's as neighbours.
#[inline]
pub fn despeckle(image: &[u8], width: usize, limit: u8, output: &mut [u8]) {
    assert!(width > 0 && width.is_multiple_of(LANES) && image.len() == output.len() + 2 * width);
    assert!(output.len().is_multiple_of(width));
    let limit = Q6_V_vsplat_R(i32::from_le_bytes([limit; 4]));
    let from = |start: usize| image[start..].as_chunks::<LANES>().0.iter();
    let vertical = from(0).zip(from(2 * width));
    let horizontal = from(width - 1).zip(from(width + 1));
    let blocks = output
        .as_chunks_mut::<LANES>()
        .0
        .iter_mut()
        .zip(from(width));
    for ((block, &pixels), ((&above, &below), (&left, &right))) in
        blocks.zip(vertical.zip(horizontal))
    {
        let vertical = Q6_Vub_vavg_VubVub_rnd(above.into(), below.into());
        let horizontal = Q6_Vub_vavg_VubVub_rnd(left.into(), right.into());
        let (mean, pixels) = (Q6_Vub_vavg_VubVub(vertical, horizontal), pixels.into());
        let is_speckle = Q6_Q_vcmp_gt_VubVub(Q6_Vub_vabsdiff_VubVub(pixels, mean), limit);
        *block = Q6_V_vmux_QVV(is_speckle, mean, pixels).into();
    }
}

/// The same in plain Rust.
pub fn despeckle_plain(image: &[u8], width: usize, limit: u8, output: &mut [u8]) {
    for (pixel, n) in output.iter_mut().zip(width..) {
        let mean =
            |step: usize| (u16::from(image[n - step]) + u16::from(image[n + step])).div_ceil(2);
        let mean = ((mean(width) + mean(1)) / 2) as u8;
        *pixel = if image[n].abs_diff(mean) > limit {
            mean
        } else {
            image[n]
        };
    }
}
