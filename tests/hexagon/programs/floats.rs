// Float comparisons that a compiler which knows IEEE 754 would fold or merge, and the float operators.

use intrinsics_hexagon::{F16, v128::*};

macro_rules! functions {
    ($lane:ty: $($name:literal $symbol:literal |$a:ident, $b:ident, $c:ident| $body:expr;)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!($name, $symbol))]
            extern "C" fn function(frame: &mut [HvxLanes<$lane>; 3]) {
                let [$a, $b, $c] = *frame;
                frame[0] = $body;
            }
        };
    )*};
}

const NAN: HvxVector = HvxVector::from_array([0x7fff_7fff_u32; 32]);

macro_rules! lanes {
    ($($lane:ty: $suffix:literal),*) => {$(
        functions! { $lane:
            "above_nan" $suffix |a, b, _c| a.greater(NAN.into()).select(a, b);
            "constants" $suffix |a, b, _c| HvxLanes::<$lane>::new(NAN).greater(HvxLanes::default()).select(a, b);
            "larger" $suffix |a, b, _c| a.greater(b).select(a, b);
            "not_larger" $suffix |a, b, _c| (!a.greater(b)).select(a, b);
            "unequal" $suffix |a, b, c| (a.greater(b) | a.less(b)).select(a, c);
            "either_above" $suffix |a, b, c| (a.greater(c) | b.greater(c)).select(a, c);
            "both_above" $suffix |a, b, c| (a.greater(c) & b.greater(c)).select(a, c);
            "sum" $suffix |a, b, _c| a + b;
            "difference" $suffix |a, b, _c| a - b;
            "product" $suffix |a, b, _c| a * b;
        }
    )*};
}

lanes!(f32: "_sf", F16: "_hf");
