//! Float arithmetic on all the lanes of 128 bits.
//!
//! The processor's own gives the result where that is sure to be the same. Any other case is left to the integers.

use core::array::from_fn;

use super::float::{F16, F32};
use super::vector::Vector;

type Lanes = Vector<16>;

/// Elsewhere the processor's floats may be slow, or have excess precision.
const HAS_FLOATS: bool = cfg!(any(target_feature = "sse2", target_arch = "aarch64"));

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Add,
    Mul,
    Fma,
}

macro_rules! operations {
    ($compute:ident: $add:ident, $mul:ident, $fma:ident) => {
        #[inline(always)]
        pub fn $add(a: Lanes, b: Lanes) -> Lanes {
            $compute(Operation::Add, a, b, b)
        }

        #[inline(always)]
        pub fn $mul(a: Lanes, b: Lanes) -> Lanes {
            $compute(Operation::Mul, a, b, b)
        }

        #[inline(always)]
        pub fn $fma(a: Lanes, b: Lanes, c: Lanes) -> Lanes {
            $compute(Operation::Fma, a, b, c)
        }
    };
}

operations!(singles: flushing_add_f32, flushing_mul_f32, flushing_fma_f32);
operations!(halves: add_f16, mul_f16, fma_f16);

/// Whether the magnitude of the float `bits` is above zero and below `end`.
#[inline(always)]
fn is_below(bits: u32, end: u32) -> bool {
    (bits & 0x7fff_ffff).wrapping_sub(1) < end - 1
}

#[inline(always)]
fn singles(how: Operation, a: Lanes, b: Lanes, c: Lanes) -> Lanes {
    let (mut result, mut doubts) = (Lanes::ZERO, [0_u32; 4]);
    for i in 0..4 {
        let bits: [u32; 3] = [a.lane(i), b.lane(i), c.lane(i)];
        let (x, y) = (f32::from_bits(bits[0]), f32::from_bits(bits[1]));
        // The product is exact. A sum that lands halfway between two floats may have been rounded to there.
        let sum = f64::from(x) * f64::from(y) + f64::from(f32::from_bits(bits[2]));
        let (value, is_halfway) = match how {
            Operation::Add => (x + y, false),
            Operation::Mul => (x * y, false),
            Operation::Fma => (sum as f32, (sum.to_bits() as u32) << 3 == 1 << 31),
        };
        let is_subnormal = |at: usize| is_below(bits[at], 0x80_0000);
        let is_tiny = is_subnormal(0) | is_subnormal(1) | is_subnormal(2);
        let is_odd = is_below(value.to_bits(), 0x80_0001) | value.is_nan();
        doubts[i as usize] = u32::from(is_halfway | is_tiny | is_odd);
        result.set_lane(i, value.to_bits());
    }
    if HAS_FLOATS && doubts == [0; 4] {
        result
    } else {
        exact_singles(how, a, b, c)
    }
}

#[cold]
#[inline(never)]
fn exact_singles(how: Operation, a: Lanes, b: Lanes, c: Lanes) -> Lanes {
    let mut result = Lanes::ZERO;
    for i in 0..4 {
        let lane = match how {
            Operation::Add => F32.flushing_add(a.lane(i), b.lane(i)),
            Operation::Mul => F32.flushing_mul(a.lane(i), b.lane(i)),
            Operation::Fma => F32.flushing_fma(a.lane(i), b.lane(i), c.lane(i)),
        };
        result.set_lane(i, lane);
    }
    result
}

/// A finite half float. A subnormal one is the difference of two normal floats.
#[inline(always)]
fn widened(half: u16) -> f32 {
    let size = u32::from(half & 0x7fff) << 13;
    let (bias, excess) = if size < 0x80_0000 {
        (0x3880_0000, 0x3880_0000)
    } else {
        (0x3800_0000, 0)
    };
    let value = f32::from_bits(size + bias) - f32::from_bits(excess);
    f32::from_bits(value.to_bits() | u32::from(half & 0x8000) << 16)
}

/// A float has room for a product, and for rounding a sum twice.
#[inline]
fn halves(how: Operation, a: Lanes, b: Lanes, c: Lanes) -> Lanes {
    let (mut result, mut is_doubtful) = (Lanes::ZERO, !HAS_FLOATS);
    for i in 0..8 {
        let bits: [u16; 3] = [a.lane(i), b.lane(i), c.lane(i)];
        let [x, y, z] = from_fn(|at| widened(bits[at]));
        let wide = match how {
            Operation::Add => x + y,
            Operation::Mul => x * y,
            Operation::Fma => x * y + z,
        };
        let size = wide.to_bits() & 0x7fff_ffff;
        let is_unbounded = |at: usize| bits[at] & 0x7c00 == 0x7c00;
        is_doubtful |= is_unbounded(0) | is_unbounded(1) | is_unbounded(2);
        is_doubtful |= is_below(size, 0x3880_0000) | (size >= 0x4780_0000);
        is_doubtful |= (how == Operation::Fma) & (size << 19 == 1 << 31);
        let rounded = (size.saturating_sub(0x3800_0000) + 0xfff + (size >> 13 & 1)) >> 13;
        result.set_lane(i, (rounded | (wide.to_bits() >> 16 & 0x8000)) as u16);
    }
    if is_doubtful {
        exact_halves(how, a, b, c)
    } else {
        result
    }
}

#[cold]
#[inline(never)]
fn exact_halves(how: Operation, a: Lanes, b: Lanes, c: Lanes) -> Lanes {
    let mut result = Lanes::ZERO;
    for i in 0..8 {
        let lane = match how {
            Operation::Add => F16.add(a.lane(i), b.lane(i)),
            Operation::Mul => F16.mul(a.lane(i), b.lane(i)),
            Operation::Fma => F16.fma(a.lane(i), b.lane(i), c.lane(i)),
        };
        result.set_lane(i, lane);
    }
    result
}
