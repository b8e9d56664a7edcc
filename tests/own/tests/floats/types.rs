//! `F16` and `Bf16`.

use half::{bf16, f16};
use intrinsics_harness::{Cargo, Random, Result, write};
use intrinsics_own_tests::{generate, lint};

use crate::half::{Bf16, F16};

macro_rules! for_both {
    ($check:block) => {{
        {
            use {F16 as Ours, f16 as Theirs};
            $check
        }
        {
            use {Bf16 as Ours, bf16 as Theirs};
            $check
        }
        Ok(())
    }};
}

/// Bit for bit, so the signs and payloads of NaNs count.
pub fn convert() -> Result<()> {
    for_both!({
        for bits in 0..=u16::MAX {
            let (ours, theirs) = (Ours::from_bits(bits), Theirs::from_bits(bits));
            assert_eq!(f32::from(ours).to_bits(), theirs.to_f32().to_bits());
            assert_eq!(f64::from(ours).to_bits(), theirs.to_f64().to_bits());
            assert_eq!(ours.is_nan(), theirs.is_nan());
            for low in [0, 1, 0x0fff, 0x1000, 0x1001, 0x3000, 0x7fff, 0x8000, 0x8001] {
                let value = f32::from_bits(u32::from(bits) << 16 | low);
                let (ours, theirs) = (Ours::from_f32(value), Theirs::from_f32(value));
                assert_eq!(ours.to_bits(), theirs.to_bits(), "{bits:04x}{low:04x}");
            }
        }
    })
}

pub fn compare() -> Result<()> {
    let mut random = Random::named("compare");
    for_both!({
        for a in 0..=u16::MAX {
            for b in [a, a ^ 0x8000, a ^ 1, random.u32() as u16] {
                let ([x, y], [p, q]) = ([a, b].map(Ours::from_bits), [a, b].map(Theirs::from_bits));
                assert_eq!(x == y, p == q, "{a:04x} {b:04x}");
                assert_eq!(x.partial_cmp(&y), p.partial_cmp(&q), "{a:04x} {b:04x}");
            }
        }
    })
}

pub fn in_a_crate() -> Result<()> {
    let folder = generate("half-floats", include_str!("programs/halves.td"))?;
    let program = r#"
        use halves::{Bf16, F16};
        const THIRD: F16 = F16::from_f32(1.0 / 3.0);
        fn main() {
            let narrow: Bf16 = halves::inner::narrow(THIRD);
            print!("{THIRD:.5} {narrow:?} {}", halves::same(THIRD) == THIRD);
        }"#;
    write(folder.join("src/main.rs"), program)?;
    let cargo = Cargo::new(&folder);
    assert_eq!(cargo.command("run")?.read()?, "0.33325 0.33398438 true");
    lint(&cargo)
}
