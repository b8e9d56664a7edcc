//! Integer and bitwise intrinsics, against the specification's chapters 1, 3 and 5.

use std::array::from_fn;

use intrinsics_pisa::*;

use crate::noise;

/// Triples of words, many with extreme bytes.
fn triples() -> impl Iterator<Item = [u32; 3]> {
    let word = |seed: u32| match noise(seed) {
        bits if bits >> 63 == 0 => bits as u32,
        bits => u32::from_le_bytes(from_fn(|at| {
            [0, 0x7f, 0x80, 0xff][bits as usize >> (2 * at) & 3]
        })),
    };
    (0..5000).map(move |seed| from_fn(|at| word(seed * 3 + at as u32)))
}

#[test]
fn dot_products_wrap_or_clamp() {
    for [acc, a, b] in triples() {
        let dot = |a_is_signed, b_is_signed| -> i64 {
            let extend = |byte: u8, is_signed| {
                if is_signed {
                    i64::from(byte as i8)
                } else {
                    i64::from(byte)
                }
            };
            let pairs = a.to_le_bytes().into_iter().zip(b.to_le_bytes());
            pairs
                .map(|(a, b)| extend(a, a_is_signed) * extend(b, b_is_signed))
                .sum()
        };
        let both = |dot: i64| {
            let sum = i64::from(acc as i32) + dot;
            (
                sum as i32,
                sum.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            )
        };
        let signed = acc as i32;
        assert_eq!(
            (
                dp4a_ss::<false>(signed, a, b),
                dp4a_ss::<true>(signed, a, b)
            ),
            both(dot(true, true))
        );
        assert_eq!(
            (
                dp4a_su::<false>(signed, a, b),
                dp4a_su::<true>(signed, a, b)
            ),
            both(dot(true, false))
        );
        assert_eq!(
            (
                dp4a_us::<false>(signed, a, b),
                dp4a_us::<true>(signed, a, b)
            ),
            both(dot(false, true))
        );
        assert_eq!(
            dp4a_uu::<false>(acc, a, b),
            acc.wrapping_add(dot(false, false) as u32)
        );
        assert_eq!(
            dp4a_uu::<true>(acc, a, b),
            acc.saturating_add(dot(false, false) as u32)
        );
    }
}

#[test]
fn multiply_and_add_wraps_at_each_width() {
    for seed in 0..1000 {
        let [a, b, c] = from_fn(|at| noise(seed * 3 + at) as i64);
        let expected = a.wrapping_mul(b).wrapping_add(c);
        assert_eq!(smad(a, b, c), expected);
        assert_eq!(smad(a as i32, b as i32, c as i32), expected as i32);
        assert_eq!(smad(a as i16, b as i16, c as i16), expected as i16);
    }
}

#[test]
fn bit_fields_follow_the_pseudo_code_at_every_width_and_offset() {
    for (width, offset) in (0..130).flat_map(|width| (0..66).map(move |offset| (width, offset))) {
        let start = offset % 32;
        let end = (start + (width % 64).min(32)).min(32);
        for [a, b, _] in triples().skip(width as usize).take(4) {
            let (unsigned, signed) = match end - start {
                0 => (0, 0),
                kept => (
                    (a << (32 - end)) >> (32 - kept),
                    (a << (32 - end)) as i32 >> (32 - kept),
                ),
            };
            assert_eq!(
                (ubfe(a, width, offset), sbfe(a as i32, width, offset)),
                (unsigned, signed)
            );
            let bit = |at: u32| {
                if (start..end).contains(&at) {
                    b >> (at - start) & 1
                } else {
                    a >> at & 1
                }
            };
            assert_eq!(
                bfi(a, b, width, offset),
                (0..32).map(|at| bit(at) << at).sum()
            );
        }
    }
}

#[test]
fn a_truth_table_is_its_function_of_the_three_constants() {
    macro_rules! tables {
        ($($high:literal)*) => {$(tables!($high: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);)*};
        ($high:literal: $($low:literal)*) => {$({
            const ROW: u32 = u32::from_be_bytes([0, 0, $high, $low << 4]) >> 4;
            const TABLE: u32 = match ROW { 0 | 255 => 1, table => table };
            assert_eq!(bfn::<TABLE, u8>(0xaa, 0xcc, 0xf0), TABLE as u8);
        })*};
    }
    tables!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

    let [a, b, c] = [1, 2, 3].map(noise);
    assert_eq!(bfn::<0xba, _>(a, b, c), a | !b & c);
    assert_eq!(
        bfn::<0x18, _>(a as i16, b as i16, c as i16),
        ((a ^ c) & (b ^ c)) as i16
    );
}

#[test]
fn packed_elements_are_independent() {
    macro_rules! check {
        ($type:ident, $a:ident, $b:ident, $($operation:expr => $rule:expr),* $(,)?) => {$(
            let (a, b) = ($type::from_bits($a), $type::from_bits($b));
            let expected = from_fn(|at| $rule(a.to_array()[at], b.to_array()[at]));
            assert_eq!($operation(a, b).to_array(), expected, "{}", stringify!($operation));
        )*};
    }
    assert_eq!(I8x4::from_bits(0x80ff_0201).to_array(), [1, 2, -1, -128]);
    assert_eq!(I16x2::from([-2, 1]).to_bits(), 0x0001_fffe);
    let all = |holds: bool| u16::from(holds) * 0xffff;
    for [a, b, _] in triples() {
        check! {
            I8x4, a, b,
            iadd::<false, _> => i8::wrapping_add,
            iadd::<true, _> => i8::saturating_add,
            smin => i8::min,
            smax => i8::max,
        }
        check! {
            I16x2, a, b,
            iadd::<false, _> => i16::wrapping_add,
            iadd::<true, _> => i16::saturating_add,
            isub::<false> => i16::wrapping_sub,
            isub::<true> => i16::saturating_sub,
            smul => i16::wrapping_mul,
            |a, b| smad(a, b, a) => |a: i16, b| a.wrapping_mul(b).wrapping_add(a),
            smin => i16::min,
            smax => i16::max,
            |a, b: I16x2| asr(a, b.to_bits()) => |a: i16, b: i16| a.unbounded_shr(b as u32 & 63),
        }
        check! {
            U16x2, a, b,
            umin => u16::min,
            umax => u16::max,
            |a, b: U16x2| shl(a, b.to_bits()) => |a: u16, b: u16| a.unbounded_shl(u32::from(b & 63)),
            |a, b: U16x2| shr(a, b.to_bits()) => |a: u16, b: u16| a.unbounded_shr(u32::from(b & 63)),
            ucmp::<EQ> => |a, b| all(a == b),
            ucmp::<NE> => |a, b| all(a != b),
            ucmp::<GT> => |a, b| all(a > b),
            ucmp::<GE> => |a, b| all(a >= b),
            ucmp::<LT> => |a, b| all(a < b),
            ucmp::<LE> => |a, b| all(a <= b),
        }
    }
}
