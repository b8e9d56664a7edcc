//! A model of the operations of `aci.td`, and a call of each.

use core::array;

use aci::*;

struct Chip;

/// Where a channel stands in a pixel, and its width.
fn place(channel: i32) -> (u32, u32) {
    match channel {
        RED => (11, 5),
        GREEN => (5, 6),
        _ => (0, 5),
    }
}

fn byte_of(pixel: u16, channel: i32) -> u16 {
    let (low, width) = place(channel);
    (pixel >> low << (8 - width)) & 0xff
}

fn with_byte(pixel: u16, channel: i32, byte: u16) -> u16 {
    let (low, width) = place(channel);
    pixel & !(((1 << width) - 1) << low) | (byte & 0xff) >> (8 - width) << low
}

fn lanes<const N: usize>(vectors: [uint16x8_t; N], lane: impl Fn([u16; N]) -> u16) -> uint16x8_t {
    array::from_fn(|index| lane(vectors.map(|vector| vector.to_array()[index]))).into()
}

fn shift(top: bool) -> u32 {
    if top { 8 } else { 0 }
}

impl model::Model for Chip {
    fn popc_u32(&mut self, value: u32) -> u32 {
        value.count_ones()
    }

    fn unpack(&mut self, pixels: uint16x8_t, channel: i32, top: bool) -> uint16x8_t {
        self.unpack_into(uint16x8_t::splat(0), pixels, channel, top)
    }

    fn unpack_into(
        &mut self,
        bytes: uint16x8_t,
        pixels: uint16x8_t,
        channel: i32,
        top: bool,
    ) -> uint16x8_t {
        lanes([bytes, pixels], |[old, pixel]| {
            old & !(0xff << shift(top)) | byte_of(pixel, channel) << shift(top)
        })
    }

    fn pack_channel(
        &mut self,
        pixels: uint16x8_t,
        bytes: uint16x8_t,
        channel: i32,
        top: bool,
    ) -> uint16x8_t {
        lanes([pixels, bytes], |[pixel, byte]| {
            with_byte(pixel, channel, byte >> shift(top))
        })
    }

    fn pack(
        &mut self,
        blue: uint16x8_t,
        green: uint16x8_t,
        red: uint16x8_t,
        top: bool,
    ) -> uint16x8_t {
        let channels = [(red, RED), (green, GREEN), (blue, BLUE)].into_iter();
        channels.fold(uint16x8_t::splat(0), |pixels, (bytes, channel)| {
            self.pack_channel(pixels, bytes, channel, top)
        })
    }

    fn blend(&mut self, target: uint16x8_t, source: uint16x8_t, ratio: uint16x8_t) -> uint16x8_t {
        lanes([target, source, ratio], |[target, source, ratio]| {
            let ratio = ratio & 127;
            [RED, GREEN, BLUE].into_iter().fold(0, |pixel, channel| {
                let sum =
                    byte_of(target, channel) * ratio + byte_of(source, channel) * (127 - ratio);
                with_byte(pixel, channel, sum >> 7)
            })
        })
    }
}

pub fn with_models(code: impl FnOnce()) {
    model::with_model(&mut Chip, code);
}

pub unsafe fn calls(report: extern "C" fn(&[u64; 2])) {
    use intrinsics_cde::model::Value;

    let report = |bits: u128| report(&[bits as u64, (bits >> 64) as u64]);
    let a = uint16x8_t::from_array([
        0x0000, 0xffff, 0xf800, 0x07e0, 0x001f, 0x1234, 0xa5c3, 0x7bef,
    ]);
    let b = uint16x8_t::from_array([
        0x9e37, 0x79b9, 0x7f4a, 0x7c15, 0xf39c, 0xc060, 0x5ced, 0xc834,
    ]);
    // Arm's `pack` lets the top byte of a bottom blue leak into the pixel, so that byte is zero.
    let c = uint16x8_t::from_array([0, 1, 0x20, 0x40, 0x55, 0x7f, 0x80, 0xff]);
    macro_rules! each_channel {
        ($function:ident $arguments:tt) => {
            [
                $function::<RED, false> $arguments, $function::<GREEN, false> $arguments, $function::<BLUE, false> $arguments,
                $function::<RED, true> $arguments, $function::<GREEN, true> $arguments, $function::<BLUE, true> $arguments,
            ]
        };
    }
    unsafe {
        report(popc_u32(0xdead_beef).into());
        let channels = [
            each_channel!(unpack(a)),
            each_channel!(unpack_into(b, a)),
            each_channel!(pack_channel(a, b)),
        ];
        let others = [
            pack::<false>(c, a, b),
            pack::<true>(b, a, b),
            blend(a, b, c),
            blend_m(a, b, c, 0x3fc),
            unpack_m::<GREEN, true>(b, a, 0xf00f),
        ];
        for vector in channels.as_flattened().iter().chain(&others) {
            report(vector.to_u128());
        }
    }
}
