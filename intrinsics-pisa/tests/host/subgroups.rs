//! Shuffles and reductions, against the rules of the specification's chapter 7.

use intrinsics_pisa::*;

use crate::{noise, results};

const OLD: u32 = 0xdead;

/// What `lane` gets when each lane's value is its number.
fn shuffled(mode: &str, segmented: bool, control: u32, taking_part: u32, lane: u32) -> u32 {
    if taking_part & (1 << lane) == 0 {
        return OLD;
    }
    let bits = |high: u32, low: u32| i64::from(control >> low) % (2 << (high - low));
    let (own, offset) = (i64::from(lane), bits(4, 0));
    let whole = (if mode == "up" { 0 } else { 31 }, 0);
    let (cval, segmask) = if segmented {
        (bits(12, 8), bits(20, 16))
    } else {
        whole
    };
    let first = own & segmask;
    let clamp = first | (cval & !segmask);
    let (source, in_bounds) = match mode {
        "up" => (own - offset, own - offset >= clamp),
        "dn" => (own + offset, own + offset <= clamp),
        "xor" => (own ^ offset, own ^ offset <= clamp),
        _ => (
            first | (offset & !segmask),
            first | (offset & !segmask) <= clamp,
        ),
    };
    if in_bounds && taking_part & (1 << source) != 0 {
        source as u32
    } else {
        lane
    }
}

#[test]
fn shuffles_follow_the_pseudo_code() {
    type Shuffle = fn(u32, u32, u32, u32) -> u32;
    let forms: [(&str, bool, Shuffle); 8] = [
        ("up", false, shfl::<SHFL_UP, false, _>),
        ("dn", false, shfl::<SHFL_DOWN, false, _>),
        ("xor", false, shfl::<SHFL_XOR, false, _>),
        ("idx", false, shfl::<SHFL_IDX, false, _>),
        ("up", true, shfl::<SHFL_UP, true, _>),
        ("dn", true, shfl::<SHFL_DOWN, true, _>),
        ("xor", true, shfl::<SHFL_XOR, true, _>),
        ("idx", true, shfl::<SHFL_IDX, true, _>),
    ];
    for active in [!0, 0x7fb5_fe7d_u32] {
        results(32, || {
            let lane = lane_id();
            for turn in (0..300).filter(|_| active >> lane & 1 != 0) {
                let mask = if turn % 2 == 0 {
                    !0
                } else {
                    noise(turn) as u32
                };
                let control = noise(turn * 32 + lane) as u32;
                for (mode, segmented, shuffle) in forms {
                    let expected = shuffled(mode, segmented, control, mask & active, lane);
                    assert_eq!(
                        shuffle(lane, control, mask, OLD),
                        expected,
                        "{mode} {control:#x}"
                    );
                }
            }
            0
        });
    }
}

#[test]
fn the_specifications_segmented_example_gives_its_picture() {
    let got = results(32, || {
        shfl::<SHFL_DOWN, true, _>(lane_id() as f32, 0x0018_1d02, !0, 0.0)
    });
    assert_eq!(got[24..], [26.0, 27.0, 28.0, 29.0, 28.0, 29.0, 30.0, 31.0]);
}

macro_rules! integer_reductions {
    ($name:ident, $unsigned:ty, $signed:ty) => {
        #[test]
        fn $name() {
            results(27, || {
                for turn in 0..60 {
                    let mask = noise(turn) as u32 >> (turn % 30);
                    let value = |lane: u32| match (turn % 5, lane) {
                        (0, 1) => <$signed>::MIN as $unsigned,
                        _ => noise(turn * 32 + lane) as $unsigned,
                    };
                    let all = || (0..27).filter(|lane| mask >> lane & 1 != 0).map(value);
                    let signed = || all().map(|value| value as $signed);
                    let reductions: [(fn(_, _, _) -> $unsigned, _); 9] = [
                        (ired::<IRED_SUM, _>, all().reduce(<$unsigned>::wrapping_add)),
                        (
                            ired::<IRED_SMIN, _>,
                            signed().min().map(|it| it as $unsigned),
                        ),
                        (
                            ired::<IRED_SMAX, _>,
                            signed().max().map(|it| it as $unsigned),
                        ),
                        (ired::<IRED_UMIN, _>, all().min()),
                        (ired::<IRED_UMAX, _>, all().max()),
                        (ired::<IRED_AND, _>, all().reduce(|a, b| a & b)),
                        (ired::<IRED_OR, _>, all().reduce(|a, b| a | b)),
                        (ired::<IRED_XOR, _>, all().reduce(|a, b| a ^ b)),
                        (
                            ired::<IRED_ABSMAX, _>,
                            signed().map(<$signed>::unsigned_abs).max(),
                        ),
                    ];
                    for (reduce, expected) in reductions {
                        let expected = expected.filter(|_| mask >> lane_id() & 1 != 0);
                        assert_eq!(reduce(value(lane_id()), mask, 77), expected.unwrap_or(77));
                    }
                }
                0
            });
        }
    };
}

integer_reductions!(reductions_of_16_bits_match_plain_rust, u16, i16);
integer_reductions!(reductions_of_32_bits_match_plain_rust, u32, i32);

#[test]
fn float_reductions_pass_over_nans_unless_told_not_to() {
    macro_rules! check {
        ($make:expr, $read:expr) => {
            results(5, || {
                let value = $make([2.5, f32::NAN, -7.0, 0.5, 100.0][lane_id() as usize]);
                let old = $make(9.0);
                let got = [
                    fred::<FRED_MIN, false, _>(value, 0b1111, old),
                    fred::<FRED_MAX, false, _>(value, 0b1111, old),
                    fred::<FRED_ABSMAX, false, _>(value, 0b1111, old),
                    fred::<FRED_MAX, true, _>(value, 0b1111, old),
                    fred::<FRED_MIN, true, _>(value, 0b1101, old),
                    fred::<FRED_MIN, false, _>(value, 0b0010, old),
                    fred::<FRED_ABSMAX, false, _>(value, 0b0100, old),
                ];
                let expected = match lane_id() {
                    1 => "[-7.0, 2.5, 7.0, NaN, 9.0, NaN, 9.0]",
                    2 => "[-7.0, 2.5, 7.0, NaN, -7.0, 9.0, 7.0]",
                    4 => "[9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0]",
                    _ => "[-7.0, 2.5, 7.0, NaN, -7.0, 9.0, 9.0]",
                };
                assert_eq!(format!("{:?}", got.map($read)), expected);
                0
            })
        };
    }
    check!(f32::from, f32::from);
    check!(F16::from_f32, F16::to_f32);
    check!(Bf16::from_f32, Bf16::to_f32);
    check!(|x| F16x2::from([1.0, x].map(F16::from_f32)), |pair| pair
        .to_array()[1]);
    check!(|x| Bf16x2::from([x, 1.0].map(Bf16::from_f32)), |pair| pair
        .to_array()[0]);
}

#[test]
fn redfirstidx_skips_lanes_that_are_inactive_or_masked() {
    let got = results(8, || {
        if lane_id() == 2 {
            0
        } else {
            redfirstidx(0b1110_0100)
        }
    });
    assert_eq!(got, [5, 5, 0, 5, 5, 5, 5, 5]);
}
