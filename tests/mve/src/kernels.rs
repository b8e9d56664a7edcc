//! Whole loops, written alike in `programs/kernels.rs` and `programs/kernels.c`.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use intrinsics_differential::{Case, Input, Oracle, Values, describe, frames};
use intrinsics_harness::{Result, code, workspace};

use crate::builds::{self, Built, Configuration};

/// The bytes of each of a kernel's three arrays.
const ARRAY: usize = 4096;

/// A function on three arrays and a number of elements.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    /// The function. The one that takes the frame has `call_` before that.
    pub name: &'static str,
    /// What it does.
    pub title: &'static str,
    /// The largest number that it may be given.
    pub most: usize,
    /// What its arrays hold.
    pub values: Values,
}

const fn kernel(name: &'static str, title: &'static str, most: usize, values: Values) -> Kernel {
    Kernel {
        name,
        title,
        most,
        values,
    }
}

/// Every kernel.
pub const KERNELS: [Kernel; 9] = [
    kernel("add_q7", "saturating sum, Q7", 4093, Values::Integers),
    kernel("dot_q15", "dot product, Q15", 2045, Values::Integers),
    kernel("peak_q31", "peak magnitude, Q31", 1023, Values::Integers),
    kernel("look_up", "table look-up by gather", 4093, Values::Integers),
    kernel("to_grey", "RGBA to grey", 1024, Values::Integers),
    kernel(
        "fir",
        "FIR example, without `unsafe`",
        100,
        Values::Integers,
    ),
    kernel("matrix", "int8 matrix example", 250, Values::Integers),
    kernel(
        "scale_f32",
        "`d += a * b`, f32, without `unsafe`",
        1023,
        Values::Floats(4),
    ),
    kernel(
        "complex_f16",
        "complex product, f16",
        1023,
        Values::Floats(2),
    ),
];

impl Kernel {
    /// Frames whose first has the largest number, the second 0, and the others any.
    pub fn frames(&self, calls: usize) -> Vec<u8> {
        let input = |array| Input {
            place: array * ARRAY..(array + 1) * ARRAY,
            values: self.values,
            kind: String::new(),
        };
        let mut counts = [self.most, 0].into_iter();
        frames(
            self.name,
            self.frame_size(),
            &[0, 1, 2].map(input),
            calls,
            |frame, random| {
                let count = counts.next().unwrap_or_else(|| random.below(self.most));
                frame[3 * ARRAY..].copy_from_slice(&(count as u32).to_le_bytes());
            },
        )
    }

    /// Whether it has a tail-predicated loop in `program`.
    pub fn is_tail_predicated(&self, program: &Path) -> Result<bool> {
        let code = code::disassemble_function(program, builds::DISASSEMBLER, self.name)?;
        let has = |mnemonic| code.iter().any(|it| it.text.contains(mnemonic));
        Ok(has("lstp.") && has("letp "))
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Case for Kernel {
    fn symbol(&self) -> String {
        format!("call_{}", self.name)
    }

    fn frame_size(&self) -> usize {
        3 * ARRAY + 4
    }

    fn describe(&self, frame: &[u8]) -> String {
        describe([("d", 0..ARRAY), ("n", 3 * ARRAY..3 * ARRAY + 4)], frame)
    }
}

/// clang's executable, and what it makes of `calls` frames of each of `kernels`.
pub fn oracle(
    purpose: &str,
    kernels: &[Kernel],
    calls: usize,
) -> Result<(PathBuf, Oracle<Kernel>)> {
    let source = fs::read_to_string(workspace().join("tests/mve/programs/kernels.c"))?;
    let (path, program) = builds::clang(purpose, &source, symbols(kernels))?;
    Ok((
        path,
        Oracle::record(&program, kernels.to_vec(), |it| it.frames(calls))?,
    ))
}

/// The names of the functions that take frames.
pub fn symbols(kernels: &[Kernel]) -> Vec<String> {
    kernels.iter().map(Kernel::symbol).collect()
}

/// The same kernels from Rust.
pub fn build(purpose: &str, kernels: &[Kernel], configuration: Configuration) -> Result<Built> {
    let module = |file| {
        let path = workspace().join(format!("tests/mve/programs/{file}.rs"));
        format!("#[path = {path:?}] mod {file};\n")
    };
    let mut items = format!("#[macro_use] {}", module("kernels"));
    if kernels.iter().any(|it| it.values != Values::Integers) {
        items += &module("float_kernels");
    }
    configuration.build(purpose, &items, symbols(kernels))
}
