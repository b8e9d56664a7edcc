//! A model of the operations of `kinds.td`, and a call of each.

use kinds::*;

struct Chip;

impl model::Model for Chip {
    fn scale(&mut self, n: f32, imm: i32, d: i32) -> f32 {
        n + (d * imm) as f32
    }
    fn ratio(&mut self, a: i64, b: f64) -> f64 {
        a as f64 / b
    }
    fn offset(&mut self, x: f32, by: i32, cp: u32) -> i64 {
        (x * by as f32) as i64 + i64::from(cp)
    }
    fn low(&mut self, k: u32) -> u32 {
        k
    }
    fn high(&mut self, k: u32) -> i32 {
        -(k as i32)
    }
    fn iota(&mut self) -> int32x4_t {
        [0, -1, -2, -3].into()
    }
}

struct Counter(u32);

impl counter::Model for Counter {
    fn next(&mut self) -> u32 {
        self.0 += 1;
        self.0
    }
}

pub fn with_models(code: impl FnOnce()) {
    static mut COUNTER: Counter = Counter(0);
    // SAFETY: this runs once.
    counter::install_model(unsafe { (&raw mut COUNTER).as_mut_unchecked() });
    model::with_model(&mut Chip, code);
}

pub unsafe fn calls(report: extern "C" fn(&[u64; 2])) {
    use intrinsics_cde::model::Value;

    let results = unsafe {
        next();
        [
            scale::<-7>(0.5, 3).to_u128(),
            scale::<6>(0.5, -3).to_u128(),
            ratio(-3, 0.5).to_u128(),
            offset::<-16, 35>(2.5).to_u128(),
            offset::<12, 32>(2.5).to_u128(),
            low::<9>().to_u128(),
            high::<12>().to_u128(),
            iota().to_u128(),
            next().to_u128(),
            next().to_u128(),
        ]
    };
    for bits in results {
        report(&[bits as u64, (bits >> 64) as u64]);
    }
}
