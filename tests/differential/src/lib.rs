//! Runs two implementations of the same intrinsics on the same inputs, and compares them.
//!
//! A [`Case`] is a function, in any language, that takes a pointer to a *frame*: a C struct with its
//! operands, its result and the memory that it may touch. Two implementations agree if they leave the
//! same frames.
//!
//! | To | Use |
//! |---|---|
//! | draw edge and random operands | [`frames`] |
//! | link cases with the driver, for an emulator or for this machine | [`Machine`] |
//! | call them | [`Program`] |
//! | compare a program with a reference | [`Oracle`] |

mod host_c;
mod inputs;
mod machine;
mod oracle;
mod program;

use std::fmt::{Display, Write};
use std::ops::Range;

pub use crate::host_c::HostC;
pub use crate::inputs::{Input, Values, fill_lanes, frames};
pub use crate::machine::Machine;
pub use crate::oracle::Oracle;
pub use crate::program::Program;

/// The driver aligns every frame to this, which is also the largest size of one.
pub const FRAME_ALIGNMENT: usize = 1 << 16;

/// A function `void SYMBOL(void *frame)`. It displays as a message should name it.
pub trait Case: Display {
    /// The function's name.
    fn symbol(&self) -> String;

    /// The size of its frame.
    fn frame_size(&self) -> usize;

    /// One frame, for a message. See [`describe`].
    fn describe(&self, frame: &[u8]) -> String;

    /// The bytes that may have any value after a call on the frame `before`.
    fn unspecified(&self, _before: &[u8]) -> Vec<usize> {
        Vec::new()
    }
}

/// The named `fields` of a frame in hexadecimal, one a line. The highest byte of each comes first.
pub fn describe<'a>(
    fields: impl IntoIterator<Item = (&'a str, Range<usize>)>,
    frame: &[u8],
) -> String {
    let mut text = String::new();
    for (name, place) in fields {
        let digits = frame[place].iter().rev().map(|byte| format!("{byte:02x}"));
        _ = writeln!(text, "  {name:>6} = 0x{}", digits.collect::<String>());
    }
    text
}
