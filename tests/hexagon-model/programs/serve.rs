//! Calls the case that its argument names on the frames of its input, and writes them back.

use std::env;
use std::io::{self, Read, Write};

include!("functions.rs");

#[repr(align(65536))]
struct Frame([u8; 4096]);

fn main() -> io::Result<()> {
    let arguments: Vec<_> = env::args().collect();
    let named = FUNCTIONS.iter().find(|(name, _)| *name == arguments[1]);
    let (_, function) = named.expect("the first argument names a case");
    let size = arguments[2].parse().expect("the second is a frame's size");
    let (mut frames, mut aligned) = (Vec::new(), Frame([0; _]));
    io::stdin().read_to_end(&mut frames)?;
    for frame in frames.chunks_mut(size) {
        aligned.0[..size].copy_from_slice(frame);
        // SAFETY: the frame is aligned, and the test draws addresses that stay inside it.
        unsafe { function(aligned.0.as_mut_ptr()) };
        frame.copy_from_slice(&aligned.0[..size]);
    }
    io::stdout().write_all(&frames)
}
