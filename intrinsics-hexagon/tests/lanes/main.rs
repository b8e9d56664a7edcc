//! Typed lanes, operators and partial accesses on the host, for each vector length.
#![allow(clippy::duplicate_mod)]

macro_rules! tests {
    ($length:ident: $($check:ident)*) => {
        #[path = "."]
        mod $length {
            use intrinsics_hexagon::$length::{HvxLanes, HvxVector, HvxVectorPair, HvxVectorPred};

            mod checks;

            $(
                #[test]
                fn $check() {
                    checks::$check();
                }
            )*
        }
    };
}

tests!(v64: integer_arithmetic bit_operators constructors partial_accesses partial_accesses_in_order);
tests!(v128: integer_arithmetic bit_operators constructors partial_accesses partial_accesses_in_order);

/// Every result is exact, even in half precision.
#[test]
fn float_arithmetic() {
    use intrinsics_hexagon::F16;
    use intrinsics_hexagon::v128::HvxLanes;
    use std::array::from_fn;

    macro_rules! check {
        ($lane:ty, $from_f32:expr) => {{
            let lanes = |lane: &dyn Fn(f32) -> f32| {
                let all = from_fn(|n| $from_f32(lane(n as f32 - 20.0)));
                HvxLanes::<$lane>::from_array::<{ HvxLanes::<$lane>::COUNT }>(all)
            };
            let (x, three) = (lanes(&|x| x), HvxLanes::splat($from_f32(3.0)));
            assert_eq!(x + three, lanes(&|x| x + 3.0));
            assert_eq!(x - three, lanes(&|x| x - 3.0));
            assert_eq!(x * three, lanes(&|x| x * 3.0));
            assert_eq!((-x, x.abs()), (lanes(&|x| -x), lanes(&f32::abs)));
            assert_eq!(x.min(three), lanes(&|x| x.min(3.0)));
            assert_eq!(x.max(three), x.greater(three).select(x, three));
            assert_eq!(x.max(three), lanes(&|x| x.max(3.0)));
            let count = HvxLanes::<$lane>::COUNT as f32;
            let reduced = [x.reduce_min(), x.reduce_max(), x.reduce_sum()].map(f32::from);
            assert_eq!(reduced, [-20.0, count - 21.0, count * (count - 41.0) / 2.0]);
        }};
    }
    check!(f32, f32::from);
    check!(F16, F16::from_f32);
}
