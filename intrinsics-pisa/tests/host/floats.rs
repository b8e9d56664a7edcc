//! The rules for NaNs, saturation and packed values, which IEEE 754 and MPFR do not settle.

use std::hint::black_box;

use intrinsics_pisa::*;

use crate::noise;

/// `$infinite` and `$quiet` are the patterns of the exponent and of the top bit of the fraction.
macro_rules! nan_rules {
    ($name:ident, $type:ty, $one:literal, $infinite:literal, $quiet:literal) => {
        #[test]
        fn $name() {
            let sign = 1 << (size_of::<$type>() * 8 - 1);
            let [zero, one, infinite] = [0, $one, $infinite].map(<$type>::from_bits);
            let [signalling, other] =
                [sign | $infinite | 5, $infinite | $quiet | 9].map(<$type>::from_bits);
            let quieted = signalling.to_bits() | $quiet;
            let operations: [fn($type, $type) -> $type; 9] = [
                fadd::<RU, false, _>,
                fsub::<RD, false, _>,
                fmul::<RZ, false, _>,
                |a, b| fma::<RNA, false, _>(a, <$type>::from_bits($one), b),
                fdiv_rnd::<RU, _>,
                fdiv_fast,
                fmin::<true, _>,
                fmax::<true, _>,
                |a, b| fma::<RD, false, _>(a, b, a),
            ];
            for operation in operations {
                assert_eq!(operation(one, other).to_bits(), other.to_bits());
                assert_eq!(operation(one, signalling).to_bits(), quieted);
                assert_eq!(operation(signalling, other).to_bits(), quieted);
            }
            let nearest: [fn($type, $type) -> $type; 4] = [
                fadd::<RE, false, _>,
                fsub::<RE, false, _>,
                fmul::<RE, false, _>,
                |a, b| fma::<RE, false, _>(a, b, a),
            ];
            for operation in black_box(nearest) {
                assert_eq!(operation(one, other).to_bits(), other.to_bits());
                assert_eq!(operation(signalling, one).to_bits(), quieted);
                assert!(
                    [quieted, other.to_bits()].contains(&operation(signalling, other).to_bits())
                );
            }
            for operation in [
                fsqrt_rnd::<RU, _>,
                frnd_rnd::<RD, _>,
                frcp_rnd::<RZ, _>,
                frsqrt,
                fsqrt_fast,
            ] {
                assert_eq!(<$type>::to_bits(operation(signalling)), quieted);
            }
            assert_eq!(fabs(signalling).to_bits(), quieted - sign);
            assert_eq!(fneg(signalling).to_bits(), signalling.to_bits() - sign);
            assert_eq!(
                fmul::<RD, false, _>(zero, infinite).to_bits(),
                $infinite | $quiet
            );
            assert_eq!(fsqrt_rnd::<RE, _>(fneg(one)).to_bits(), $infinite | $quiet);

            assert_eq!(
                (
                    fmin::<false, _>(signalling, one),
                    fmax::<false, _>(one, other)
                ),
                (one, one)
            );
            assert_eq!(fmax::<false, _>(signalling, other).to_bits(), quieted);
            assert_eq!(fmin::<false, _>(zero, fneg(zero)).to_bits(), sign);
            assert_eq!(fmax::<false, _>(fneg(zero), zero).to_bits(), 0);

            let tiny = <$type>::from_bits(1);
            let clamped = [
                fadd::<RE, true, _>(one, one),
                fadd::<RE, true, _>(tiny, zero),
                fsub::<RD, true, _>(one, one),
                fmul::<RE, true, _>(fneg(one), one),
                fma::<RU, true, _>(one, one, other),
                fmin_sat::<false, _>(infinite, other),
                fmin_sat::<true, _>(infinite, other),
                fmax_sat::<false, _>(tiny, fneg(one)),
            ];
            assert_eq!(
                clamped.map(<$type>::to_bits),
                [$one, 1, 0, 0, 0, $one, 0, 1]
            );
        }
    };
}

nan_rules!(nans_and_saturation_in_f16, F16, 0x3c00, 0x7c00, 0x200);
nan_rules!(nans_and_saturation_in_bf16, Bf16, 0x3f80, 0x7f80, 0x40);
nan_rules!(
    nans_and_saturation_in_f32,
    f32,
    0x3f80_0000,
    0x7f80_0000,
    0x40_0000
);
nan_rules!(
    nans_and_saturation_in_f64,
    f64,
    0x3ff0_0000_0000_0000,
    0x7ff0_0000_0000_0000,
    0x8_0000_0000_0000
);

#[test]
fn a_third_lies_between_its_directed_roundings_in_16_bits() {
    let [one, three] = [1.0, 3.0].map(F16::from_f32);
    assert_eq!(
        [fdiv_rnd::<RD, _>(one, three), fdiv_rnd::<RU, _>(one, three)].map(F16::to_bits),
        [0x3555, 0x3556]
    );
}

#[test]
fn conversions_saturate_to_the_finite_range() {
    let bits = F16::to_bits;
    assert_eq!(bits(ftrunc::<RE, false, f32, _>(65_520.0)), 0x7c00);
    assert_eq!(bits(ftrunc::<RE, true, f32, _>(65_520.0)), 0x7bff);
    assert_eq!(bits(ftrunc::<RZ, false, f32, _>(65_520.0)), 0x7bff);
    assert_eq!(bits(ftrunc::<RD, true, f64, _>(f64::NEG_INFINITY)), 0xfbff);
    assert_eq!(
        bits(ftrunc::<RE, true, f32, _>(f32::from_bits(0xff80_2001))),
        0xfe01
    );
    assert_eq!(bits(sitofp::<RE, true, i32, _>(-70_000)), 0xfbff);
    assert_eq!(bits(uitofp::<RU, true, u16, _>(65_535)), 0x7bff);
    assert_eq!(
        fext::<_, f32>(F16::from_bits(0xfc01)).to_bits(),
        0xffc0_2000
    );
    assert_eq!(
        (
            fptosi_rnd::<RU, _, i8>(f32::NAN),
            fptoui_rnd::<RD, _, u64>(-0.5_f64)
        ),
        (0, 0)
    );
}

#[test]
fn a_fraction_stays_under_one() {
    let fractions = [2.75, -2.75, -3.0, -1e-30].map(|a| frc(a).to_bits());
    assert_eq!(
        fractions,
        [0.75, 0.25, 0.0, 1.0_f32.next_down()].map(f32::to_bits)
    );
    assert!(frc(f32::INFINITY).is_nan());
}

#[test]
fn the_expanded_functions_are_close_in_f32() {
    for x in (1..200).map(|step| step as f32 / 16.0) {
        let wide = f64::from(x);
        let pairs = [
            (exp_rnd::<RE, _>(x), wide.exp()),
            (log_rnd::<RE, _>(x), wide.ln()),
            (log10_rnd::<RE, _>(x), wide.log10()),
            (pow_rnd::<RE, _>(x, 2.5), wide.powf(2.5)),
        ];
        for (got, expected) in pairs {
            assert!(
                (f64::from(got) - expected).abs() <= expected.abs() * 2e-6,
                "at {x}"
            );
        }
    }
    assert!(pow_rnd::<RE, f32>(-2.0, 2.0).is_nan());
}

macro_rules! packed_forms {
    ($name:ident, $pair:ty, $lane:ty) => {
        #[test]
        fn $name() {
            for seed in 0..3000 {
                let [a, b, c] = [0, 1, 2].map(|at| <$pair>::from_bits(noise(seed * 3 + at) as u32));
                let b = if seed % 8 == 0 { a } else { b };
                let lanes = |at: usize| [a, b, c].map(|pair| pair.to_array()[at]);
                let join = |each: &dyn Fn([$lane; 3]) -> u16| u32::from(each(lanes(0))) | u32::from(each(lanes(1))) << 16;
                let all = |holds: bool| u16::from(holds) * 0xffff;
                packed_forms! {
                    @same join, [a, b, c],
                    fabs(a), fneg(a), frcp(a), frsqrt(a), fsqrt_fast(a),
                    sin_rnd::<RE, _>(a), cos_rnd::<RE, _>(a), tanh_rnd::<RE, _>(a),
                    exp2_rnd::<RE, _>(a), log2_rnd::<RE, _>(a),
                    fadd::<RU, false, _>(a, b), fsub::<RD, true, _>(a, b), fmul::<RNA, false, _>(a, b),
                    fma::<RZ, false, _>(a, b, c), fmin::<true, _>(a, b), fmax::<false, _>(a, b),
                    fmin_sat::<false, _>(a, b), fmax_sat::<true, _>(a, b)
                }
                assert_eq!(fcmp::<EQ, _>(a, b).to_bits(), join(&|[a, b, _]| all(a.to_f32() == b.to_f32())));
                assert_eq!(fcmp::<NE, _>(a, b).to_bits(), join(&|[a, b, _]| all(a.to_f32() != b.to_f32())));
                assert_eq!(fcmp::<GE, _>(a, b).to_bits(), join(&|[a, b, _]| all(a.to_f32() >= b.to_f32())));
                assert_eq!(pf2i::<RU, _, I16x2>(a).to_bits(), join(&|[a, ..]| a.to_f32().ceil() as i16 as u16));
                assert_eq!(pf2i::<RZ, _, U16x2>(a).to_bits(), join(&|[a, ..]| a.to_f32() as u16));

                let wide = [a, b].map(|pair| f32::from_bits(pair.to_bits()));
                let narrow = wide.map(ftrunc::<RD, true, f32, $lane>);
                assert_eq!(ftrunc2::<RD, true, $pair>(wide[0], wide[1]).to_bits(), <$pair>::from(narrow).to_bits());
            }
        }
    };
    (@same $join:ident, [$a:ident, $b:ident, $c:ident], $($call:expr),*) => {$(
        let scalar = $join(&|[$a, $b, $c]| (($a, $b, $c), $call).1.to_bits());
        assert_eq!($call.to_bits(), scalar, "{}", stringify!($call));
    )*};
}

packed_forms!(packed_f16_is_two_scalars, F16x2, F16);
packed_forms!(packed_bf16_is_two_scalars, Bf16x2, Bf16);

#[test]
fn ftrunc_makes_a_subnormal_source_zero() {
    let (normal, subnormal) = (f32::MIN_POSITIVE, f32::MIN_POSITIVE / 2.0);
    let narrow = |a| ftrunc::<RU, false, f32, Bf16>(a).to_bits();
    assert_eq!(
        [normal, subnormal, -subnormal].map(narrow),
        [0x80, 0, 0x8000]
    );
    assert_eq!(ftrunc2::<RU, false, F16x2>(normal, subnormal).to_bits(), 1);
    assert_eq!(Bf16::from_f32(subnormal).to_bits(), 0x40);
}

#[test]
fn halves_have_operators() {
    macro_rules! check {
        ($($half:ident $pair:ident),*) => {$(
            let numbers = [6.0, 1.5, -2.0].map($half::from_f32);
            let [a, b, c] = numbers;
            assert_eq!([a + b, a - b, a * b, a / b, -a].map(f32::from), [7.5, 4.5, 9.0, 4.0, -6.0]);
            let [ra, rb, _] = numbers.each_ref();
            assert_eq!([ra - b, a - rb, ra / rb, -ra].map(f32::from), [4.5, 4.5, 4.0, -6.0]);
            let mut x = a;
            x -= b;
            x *= c;
            x += ra;
            x /= rb;
            assert_eq!(x, c);
            assert_eq!(numbers.iter().sum::<$half>().to_f32(), 5.5);
            assert_eq!(numbers.into_iter().product::<$half>().to_f32(), -18.0);
            let (p, q) = ($pair::from([a, b]), $pair::from([b, c]));
            assert_eq!((-(p * q) + p - q).to_array().map(f32::from), [-4.5, 6.5]);
        )*};
    }
    check!(F16 F16x2, Bf16 Bf16x2);
}
