//! An int8 matrix product with requantisation.

use intrinsics_mve::*;

/// Takes a sum to `sum * multiplier / 2^31 / 2^shift + zero`, rounding at both divisions.
#[derive(Clone, Copy)]
pub struct Scale {
    pub multiplier: i32,
    pub shift: i32,
    pub zero: i32,
}

/// Multiplies `row` by a matrix that is stored column by column. `output` gets an element for each
/// column, and these come in fours.
#[inline]
pub fn multiply_row(output: &mut [i8], row: &[i8], columns: &[i8], scale: Scale) {
    let depth = row.len();
    assert!(output.len().is_multiple_of(4) && columns.len() == output.len().strict_mul(depth));
    let mut column = columns.as_ptr();
    for output in output.as_chunks_mut::<4>().0 {
        let mut sums = [0; 4];
        let (mut a, mut b, mut left) = (row.as_ptr(), column, depth as i32);
        while left > 0 {
            let p = vctp8q(left as u32);
            // SAFETY: the predicate keeps to the row, and to each of four columns.
            unsafe {
                let x = vld1q_z_s8(a, p);
                for (index, sum) in sums.iter_mut().enumerate() {
                    *sum = vmladavaq_p_s8(*sum, x, vld1q_z_s8(b.add(index * depth), p), p);
                }
            }
            (a, b, left) = (a.wrapping_add(16), b.wrapping_add(16), left - 16);
        }
        column = column.wrapping_add(4 * depth);

        let scaled = vqrdmulhq_n_s32(sums.into(), scale.multiplier);
        let moved = vqaddq_n_s32(vrshlq_n_s32(scaled, -scale.shift), scale.zero);
        let clamped = vminq_s32(vmaxq_s32(moved, vdupq_n_s32(-128)), vdupq_n_s32(127));
        // SAFETY: it stores four bytes.
        unsafe { vstrbq_s32(output.as_mut_ptr(), clamped) };
    }
}
