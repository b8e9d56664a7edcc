//! `F16` beside the `half` crate.

use half::f16;
use intrinsics_cde::F16;

#[test]
fn every_number_widens() {
    for bits in 0..=u16::MAX {
        let (ours, theirs) = (F16::from_bits(bits).to_f32(), f16::from_bits(bits).to_f32());
        assert_eq!(ours.to_bits(), theirs.to_bits(), "{bits:#06x}");
        assert_eq!(F16::from_bits(bits).is_nan(), theirs.is_nan());
    }
}

#[test]
fn narrowing_rounds_to_nearest_even() {
    // Each upper part that a tie can have, with the tie and both its neighbours.
    for upper in 0..1u32 << 20 {
        for lower in [0, 1, 0xfff] {
            let value = f32::from_bits(upper << 12 | lower);
            let (ours, theirs) = (F16::from_f32(value), f16::from_f32(value));
            assert_eq!(ours.to_bits(), theirs.to_bits(), "{value:e}");
        }
    }
}

#[test]
fn numbers_compare_by_value() {
    let [zero, minus_zero, one, nan] = [0.0, -0.0, 1.0, f32::NAN].map(F16::from_f32);
    assert_eq!(zero, minus_zero);
    assert!(minus_zero < one);
    assert_eq!(nan.partial_cmp(&nan), None);
    assert_eq!(format!("{one:?} {one:.2}"), "1.0 1.00");
}
