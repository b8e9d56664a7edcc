//! The model under which the two functions of a pair in `programs/twins.S` are equivalent.

use core::hint::black_box;

use intrinsics_cde::model::{Model, Value};
use intrinsics_cde::uint8x16_t;

/// Each operation with immediate 0 is an ordinary instruction.
pub struct Twin;

impl Model for Twin {
    fn cx2(&mut self, n: u32, imm: u32) -> Option<u32> {
        (imm == 0).then_some(n)
    }
    fn cx3(&mut self, n: u32, m: u32, _: u32) -> Option<u32> {
        Some(n.wrapping_sub(m))
    }
    fn cx3a(&mut self, acc: u32, n: u32, m: u32, _: u32) -> Option<u32> {
        // A model may use floats, even where the code that it serves may not. This sets a flag, too.
        let one = (black_box(1.1f32) * 1.1) as u32;
        Some(acc.wrapping_add(n.wrapping_mul(m) * one))
    }
    fn cx3da(&mut self, acc: u64, n: u32, m: u32, _: u32) -> Option<u64> {
        Some(acc.wrapping_add(u64::from(n) * u64::from(m)))
    }
    fn vcx2(&mut self, n: u32, _: u32) -> Option<u32> {
        Some(n ^ 1 << 31)
    }
    fn vcx2d(&mut self, n: u64, _: u32) -> Option<u64> {
        Some(n ^ 1 << 63)
    }
    fn vcx2qa(&mut self, acc: uint8x16_t, n: uint8x16_t, _: u32) -> Option<uint8x16_t> {
        Some(Value::from_u128(acc.to_u128() | n.to_u128()))
    }
    fn vcx3q(&mut self, n: uint8x16_t, m: uint8x16_t, _: u32) -> Option<uint8x16_t> {
        Some(Value::from_u128(n.to_u128() ^ m.to_u128()))
    }
}
