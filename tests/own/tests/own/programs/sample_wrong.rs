//! What `cargo check` refuses.

use sample::*;

fn main() {
    let _ = add::<128>(0); //~ must be -128 to 127
    let _ = add::<-129>(0); //~ must be -128 to 127
    let _ = rotate::<2, 1>(0); //~ must be `UP` (0) or `DOWN` (1)
    let _ = rotate::<UP, 0>(0); //~ must be 1 to 31
    let _ = rotate::<UP, 32>(0); //~ must be 1 to 31
    let _ = shift_add::<6>(0, 0); //~ must be a multiple of 4 from 0 to 60
    let _ = swap(0_u8); //~ is not `u32` or `u64`
    unavailable(); //~ this intrinsic needs a big-endian core
}
