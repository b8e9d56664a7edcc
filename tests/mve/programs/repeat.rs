//! The examples' kernels, many times over. Each takes a frame of three arrays of 4,096 bytes.
//!
//! The benchmark adds the modules `fir`, `matrix` and `blend`.

use core::hint::black_box;
use core::slice::{from_raw_parts, from_raw_parts_mut};

use intrinsics_cde::model::{self, Value};
use intrinsics_cde::{uint8x16_t, uint16x8_t};

/// The three arrays, with so many elements each.
unsafe fn arrays<'a, A, B>(frame: *mut u8, counts: [usize; 3]) -> (&'a mut [A], &'a [A], &'a [B]) {
    // SAFETY: the callers' counts fit the arrays.
    black_box(unsafe {
        (
            from_raw_parts_mut(frame.cast(), counts[0]),
            from_raw_parts(frame.add(4096).cast(), counts[1]),
            from_raw_parts(frame.add(8192).cast(), counts[2]),
        )
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn call_fir(frame: *mut u8) {
    for _ in 0..2000 {
        // SAFETY: it is a frame.
        let (output, input, taps) = unsafe { arrays(frame, [1024, 1024 + 60, 61]) };
        fir::fir(output, input, taps);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn call_matrix(frame: *mut u8) {
    let scale = matrix::Scale {
        multiplier: 0x5a82_799a,
        shift: 8,
        zero: -3,
    };
    for _ in 0..80_000 {
        // SAFETY: it is a frame.
        let (output, row, columns) = unsafe { arrays(frame, [16, 250, 16 * 250]) };
        matrix::multiply_row(output, row, columns, scale);
    }
}

/// `qemu-arm` has no CDE, so there the kernel calls this in place of the instruction.
fn blended(below: uint16x8_t, above: uint16x8_t, opacity: uint16x8_t) -> uint16x8_t {
    let [below, above, opacity] = [below, above, opacity].map(uint16x8_t::to_array);
    uint16x8_t::from_array(core::array::from_fn(|i| {
        mix(below[i], above[i], opacity[i].into())
    }))
}

struct PixelUnit;

impl model::Model for PixelUnit {
    fn vcx3qa(
        &mut self,
        acc: uint8x16_t,
        n: uint8x16_t,
        m: uint8x16_t,
        _: u32,
    ) -> Option<uint8x16_t> {
        let [below, above, opacity] = [acc, n, m].map(uint16x8_t::from_register);
        Some(blended(below, above, opacity).into_register())
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn call_blend(frame: *mut u8) {
    let run = || {
        for _ in 0..4000 {
            // SAFETY: it is a frame, and the coprocessor is a `PixelUnit`.
            unsafe {
                let (below, above, mask) = arrays(frame, [2045; 3]);
                blend::fade_in(below, above, mask, 200);
            }
        }
    };
    #[cfg(target_os = "none")]
    run();
    #[cfg(not(target_os = "none"))]
    model::with_model::<0, _>(&mut PixelUnit, run);
}
