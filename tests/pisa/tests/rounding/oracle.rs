//! Asks `programs/oracle.c`, and compares its answers with ours.

use std::path::PathBuf;
use std::sync::LazyLock;

use intrinsics_harness::{Cmd, Result, bail, ensure, scratch, tools, workspace};

use crate::formats::Format;

/// In the order of LLVM's numbers.
pub const MODES: [&str; 5] = ["rz", "re", "ru", "rd", "rna"];

static PROGRAM: LazyLock<Result<PathBuf>> = LazyLock::new(|| {
    tools::debian(&["libmpfr-dev"])?;
    let program = scratch("pisa-oracle")?.join("oracle");
    let source = workspace().join("tests/pisa/programs/oracle.c");
    let compile = tools::gcc()?
        .flags("-O1 -frounding-math -Wall -Werror -o")
        .arg(&program);
    compile.arg(source).flags("-lmpfr -lm").run()?;
    Ok(program)
});

/// Operands, as the oracle reads them.
pub struct Questions(Vec<u8>);

impl Questions {
    pub fn floats<T: Format>(operands: &[[T; 3]]) -> Self {
        Self(
            operands
                .iter()
                .flatten()
                .flat_map(|value| value.exact().to_ne_bytes())
                .collect(),
        )
    }

    pub fn integers(values: impl Iterator<Item = u64>) -> Self {
        Self(
            values
                .flat_map(|value| [value, 0, 0])
                .flat_map(u64::to_ne_bytes)
                .collect(),
        )
    }

    /// The results of `operation` in the format `T`, by `source`: `mpfr` or `cpu`.
    pub fn ask<T: Format>(&self, source: &str, operation: &str, mode: &str) -> Result<Vec<f64>> {
        let program = match &*PROGRAM {
            Ok(program) => program,
            Err(error) => bail!("{error:#}"),
        };
        let arguments = format!(
            "{source} {operation} {} {} {mode}",
            T::PRECISION,
            T::EXPONENT_BITS
        );
        let output = Cmd::new(program)
            .flags(&arguments)
            .stdin(&*self.0)
            .run()?
            .stdout;
        ensure!(
            !output.is_empty() && output.len() * 3 == self.0.len(),
            "answers are missing"
        );
        Ok(output
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f64::from_ne_bytes)
            .collect())
    }

    /// Fails unless `ours(index, mode)` is what MPFR gives, and the CPU too where it can.
    pub fn compare<T: Format>(
        &self,
        operation: &str,
        ours: impl Fn(usize, usize) -> T,
    ) -> Result<()> {
        for (number, mode) in MODES.into_iter().enumerate() {
            let got: Vec<_> = (0..self.0.len() / 24)
                .map(|index| ours(index, number).exact())
                .collect();
            let has_cpu = T::BITS > 16 && mode != "rna";
            for source in ["mpfr"].into_iter().chain(has_cpu.then_some("cpu")) {
                let expected = self.ask::<T>(source, operation, mode)?;
                if let Some(index) =
                    (0..got.len()).find(|&index| !same(got[index], expected[index]))
                {
                    let (got, expected, operands) = (got[index], expected[index], self.show(index));
                    bail!(
                        "{operation}.{mode} of {operands} gives {got:e}, and {source} {expected:e}"
                    );
                }
            }
        }
        Ok(())
    }

    pub fn show(&self, index: usize) -> String {
        let words = self.0.as_chunks().0[index * 3..][..3].iter().copied();
        let show = |word| {
            format!(
                "{:e} ({:#x})",
                f64::from_ne_bytes(word),
                u64::from_ne_bytes(word)
            )
        };
        words.map(show).collect::<Vec<_>>().join(", ")
    }
}

/// Zeros must agree in sign. Which NaN it is, the crate's own tests check.
pub fn same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
}
