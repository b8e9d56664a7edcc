//! Interval arithmetic with directed rounding: `(x + 1)^5` multiplied out, near its root, where
//! rounding to nearest gives noise.

mod kernel;

use intrinsics_pisa::host::{Error, Launch};
use intrinsics_pisa::{Constant, Global};

fn main() -> Result<(), Error> {
    let coefficients = [1.0, 5.0, 10.0, 10.0, 5.0, 1.0];
    let points: Vec<f32> = (-600..600).map(|n| n as f32 / 512.0 - 1.0).collect();
    let (mut lows, mut highs) = (vec![0.0; points.len()], vec![0.0; points.len()]);

    let (polynomial, input) = (Constant::new(&coefficients), Constant::new(&points));
    let (low, high) = (Global::new(&mut lows), Global::new(&mut highs));
    Launch::new([points.len()], [64]).run(|| kernel::enclose(polynomial, input, low, high))?;

    let mut widest = 0.0_f32;
    for ((&x, &low), &high) in points.iter().zip(&lows).zip(&highs) {
        // Five factors of ten bits each fit an `f64`, so this is exact.
        let exact: f64 = [f64::from(x) + 1.0; 5].iter().product();
        assert!(
            (f64::from(low)..=f64::from(high)).contains(&exact),
            "at {x}"
        );
        widest = widest.max(high - low);
    }
    assert!(widest > 0.0 && widest < 1e-5);
    println!("every value is enclosed, and no interval is wider than {widest:e}");
    Ok(())
}

#[test]
fn agrees_with_plain_rust() -> Result<(), Error> {
    main()
}
