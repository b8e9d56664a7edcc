//! Blends RGB565 pixels and counts bits with custom instructions, and checks both against plain Rust.
//!
//! From the root of the repository, on the host and then under QEMU:
//!
//! ```text
//! cargo run -p intrinsics-cde --example blend
//! cargo run -p intrinsics-cde --example blend --features emulate --config intrinsics-cde/examples/qemu.toml
//! ```

#![cfg_attr(target_os = "none", no_std, no_main)]

mod kernels;

use core::array;

use intrinsics_cde::model::{self, Value};
use intrinsics_cde::{coprocessor, uint8x16_t, uint16x8_t};
#[cfg(target_os = "none")]
use semihosting::println;

/// What the chip's designer built.
struct PixelUnit;

impl model::Model for PixelUnit {
    fn cx2a(&mut self, acc: u32, n: u32, imm: u32) -> Option<u32> {
        (imm == kernels::ADD_ONES).then(|| acc.wrapping_add(n.count_ones()))
    }

    fn vcx3qa(
        &mut self,
        acc: uint8x16_t,
        n: uint8x16_t,
        m: uint8x16_t,
        imm: u32,
    ) -> Option<uint8x16_t> {
        let [below, above, alpha] = [acc, n, m].map(|v| uint16x8_t::from_register(v).to_array());
        let pixels = array::from_fn(|i| blend_pixel(below[i], above[i], alpha[i] as u8));
        (imm == kernels::BLEND).then(|| uint16x8_t::from_array(pixels).into_register())
    }
}

fn blend_pixel(below: u16, above: u16, alpha: u8) -> u16 {
    let channel = |mask: u16| {
        let weigh = |pixel: u16, weight: u8| u32::from(pixel & mask) * u32::from(weight);
        ((weigh(above, alpha) + weigh(below, 255 - alpha)) / 255) as u16 & mask
    };
    channel(0xf800) | channel(0x07e0) | channel(0x001f)
}

fn check_kernels() {
    // The last five pixels of the row take the predicated tail, and what follows must stay.
    const ROW: usize = 101;
    let background: [u16; ROW + 3] = array::from_fn(|i| (i as u16).wrapping_mul(0x9e37));
    let sprite: [u16; ROW] = array::from_fn(|i| !(i as u16).wrapping_mul(0x61c9));
    let (mut frame, mut expected) = (background, background);
    for (below, &above) in expected.iter_mut().zip(&sprite) {
        *below = blend_pixel(*below, above, 96);
    }
    // SAFETY: coprocessor 0 is enabled, and is a `PixelUnit`.
    unsafe { kernels::blend(&mut frame[..ROW], &sprite, 96) };
    assert_eq!(frame, expected);
    println!("blended {ROW} pixels as plain Rust does");

    let words: [u32; 64] = array::from_fn(|i| (i as u32).wrapping_mul(0x9e37_79b9));
    // SAFETY: as above.
    let ones = unsafe { kernels::count_ones(&words) };
    assert_eq!(ones, words.iter().map(|word| word.count_ones()).sum());
    println!("counted {ones} ones as plain Rust does");
}

fn main() {
    model::with_model::<0, _>(&mut PixelUnit, || {
        // SAFETY: this is privileged code, and nothing else runs.
        unsafe { coprocessor::with_enabled::<0, _>(check_kernels) }
    });
}

#[cfg(target_os = "none")]
mod firmware {
    // QEMU has no CDE. On the real chip, leave this out.
    intrinsics_cde::fault_handler!(HardFault => other_fault);

    extern "C" fn other_fault() {
        panic!("a fault that is no CDE instruction");
    }

    #[cortex_m_rt::entry]
    fn start() -> ! {
        super::main();
        semihosting::process::exit(0)
    }
}
