use core::array;

use intrinsics_cde::model::{self, Value};
use intrinsics_cde::{coprocessor, uint8x16_t, uint16x8_t};
#[cfg(target_os = "none")]
use semihosting::println;

use crate::kernel::{BLEND, fade_in};

// QEMU has no CDE. On the real chip, leave this out.
#[cfg(target_os = "none")]
intrinsics_cde::fault_handler!(HardFault => other_fault);

#[cfg(target_os = "none")]
extern "C" fn other_fault() {
    panic!("a fault that is no CDE instruction");
}

/// What the chip's designer built.
pub struct PixelUnit;

impl model::Model for PixelUnit {
    fn vcx3qa(
        &mut self,
        acc: uint8x16_t,
        n: uint8x16_t,
        m: uint8x16_t,
        imm: u32,
    ) -> Option<uint8x16_t> {
        let [below, above, opacity] = [acc, n, m].map(|v| uint16x8_t::from_register(v).to_array());
        let pixels = array::from_fn(|i| mix(below[i], above[i], opacity[i].into()));
        (imm == BLEND).then(|| uint16x8_t::from_array(pixels).into_register())
    }
}

fn mix(below: u16, above: u16, opacity: u32) -> u16 {
    let channel = |bits: u16| {
        let sum = u32::from(above & bits) * opacity + u32::from(below & bits) * (255 - opacity);
        (sum / 255) as u16 & bits
    };
    [0xf800, 0x07e0, 0x001f].map(channel).iter().sum()
}

pub fn run() {
    // The last five pixels of the row are a short vector, and what follows must stay.
    const ROW: usize = 101;
    const FADE: u8 = 200;
    let mut frame: [u16; ROW + 3] = array::from_fn(|i| (i as u16).wrapping_mul(0x9e37));
    let sprite: [u16; ROW] = array::from_fn(|i| !(i as u16).wrapping_mul(0x61c9));
    let mask: [u8; ROW] = array::from_fn(|i| (i * 5) as u8);
    let mut expected = frame;
    for i in 0..ROW {
        expected[i] = mix(
            frame[i],
            sprite[i],
            u32::from(mask[i]) * u32::from(FADE) / 256,
        );
    }

    model::with_model::<0, _>(&mut PixelUnit, || {
        // SAFETY: this is privileged code, and coprocessor 0 is a `PixelUnit`.
        unsafe {
            coprocessor::with_enabled::<0, _>(|| fade_in(&mut frame[..ROW], &sprite, &mask, FADE))
        }
    });
    assert_eq!(frame, expected);
    println!("blended {ROW} pixels as plain Rust does");
}
