//! Numbers that depend on a seed and a text alone, on any machine.

/// Steele and Vigna's SplitMix64.
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64, text: &str) -> Self {
        let mut this = Self(seed);
        for byte in text.bytes() {
            this.0 = this.next() ^ u64::from(byte);
        }
        this
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, limit: u64) -> u64 {
        self.next() % limit.max(1)
    }
}
