use intrinsics_pisa::*;

/// Bounds the value of a polynomial, whose highest coefficient comes first, at each of `points`.
///
/// The true value is certain to lie from `lows` to `highs`, whatever rounding does.
pub fn enclose(
    coefficients: Constant<f32>,
    points: Constant<f32>,
    lows: Global<f32>,
    highs: Global<f32>,
) {
    let place = global_id_x() as usize;
    let x = points.load(place);
    let (mut low, mut high) = (0.0, 0.0);
    for index in 0..coefficients.len() {
        let coefficient = coefficients.load(index);
        let (least, greatest) = if x < 0.0 { (high, low) } else { (low, high) };
        low = fma::<RD, false, _>(least, x, coefficient);
        high = fma::<RU, false, _>(greatest, x, coefficient);
    }
    lows.store(place, low);
    highs.store(place, high);
}
