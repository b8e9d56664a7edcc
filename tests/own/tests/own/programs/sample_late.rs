//! What only `cargo build` refuses.

struct TooLarge;

impl sample::raw::Immediates for TooLarge {
    const N: u32 = 128;
}

fn main() {
    let _ = sample::raw::add::<TooLarge>(0);
    let _ = sample::constant::<0x10_0000>();
}
