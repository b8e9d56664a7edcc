//! The test model's function, and the memory that each case works on. The firmware has this file too.

/// A result that depends on every bit of every argument.
pub fn mix(method: &str, cp: u32, imm: u32, operands: &[u128]) -> u128 {
    let name = method
        .bytes()
        .fold(0, |name, byte| name << 8 | u128::from(byte));
    let start = name << 64 | u128::from(cp) << 32 | u128::from(imm);
    operands
        .iter()
        .fold(scramble(start), |state, operand| scramble(state ^ operand))
}

fn scramble(value: u128) -> u128 {
    let round = |x: u128| (x ^ x >> 64).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
    round(round(value)).rotate_left(64)
}

/// A case reads its operands from these cells, and leaves its results there.
#[derive(Clone)]
#[repr(C, align(16))]
pub struct Memory(pub [u128; 64]);

impl Memory {
    /// Arbitrary contents.
    pub fn new(seed: u32) -> Self {
        Self(core::array::from_fn(|cell| {
            mix("memory", seed, cell as u32, &[])
        }))
    }

    /// A number that stands for the contents.
    pub fn digest(&self) -> u64 {
        mix("digest", 0, 0, &self.0) as u64
    }
}
