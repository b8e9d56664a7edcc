//! CMSIS-DSP, unchanged, for a Cortex-M55 and for this machine.

mod functions;

use std::fmt::{self, Write};
use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_differential::{
    Case, HostC, Input, Machine, Program, Values, describe, fill_lanes, frames,
};
use intrinsics_harness::{Cmd, Context, Result, scratch, tools, workspace, write};

use crate::builds::PACKAGE;

/// The bytes of each of a frame's three arrays.
const ARRAY: usize = 4096;

/// With these, C's own arithmetic is the same on both machines. CMSIS-Core is not needed.
const FLAGS: &str = "-D__GNUC_PYTHON__ -flax-vector-conversions -ffp-contract=off -fwrapv -fno-strict-aliasing \
                     -fno-math-errno -ffunction-sections -fdata-sections -IInclude -IPrivateInclude -w";

/// One function, and how it is called.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    stem: &'static str,
    suffix: &'static str,
    call: &'static str,
}

/// Every function that is called.
pub fn functions() -> Vec<Function> {
    let rows = functions::FUNCTIONS
        .iter()
        .flat_map(|&(stems, suffixes, call)| {
            let of = move |stem| {
                suffixes
                    .split(' ')
                    .map(move |suffix| Function { stem, suffix, call })
            };
            stems.split(' ').flat_map(of)
        });
    rows.collect()
}

impl Function {
    /// `calls` frames. With a `load`, each has that length, and repeats the call that often.
    pub fn frames(&self, calls: usize, load: Option<[u32; 2]>) -> Vec<u8> {
        let input = |array| Input {
            place: array * ARRAY..(array + 1) * ARRAY,
            values: Values::Integers,
            kind: String::new(),
        };
        // The first frames would have one value in every element.
        let inputs = [0, 1].map(input);
        let inputs = if load.is_some() { &[][..] } else { &inputs };
        frames(
            &self.symbol(),
            self.frame_size(),
            inputs,
            calls,
            |frame, random| {
                let [length, repeats] = load.unwrap_or([2 + random.below(200) as u32, 1]);
                fill_lanes(&mut frame[3 * ARRAY..], 8, || {
                    u64::from(repeats) << 32 | u64::from(length)
                });
                // With nothing but zeros, `arm_absmax_q31` gives an index that it has not set.
                frame[0] |= u8::from(self.stem == "absmax");
                // A signal between -1 and 1. C's operators would give other NaNs, and keep subnormal numbers.
                let (size, fraction, bias) = match self.suffix {
                    "f16" => (2, 10, 15),
                    "f32" => (4, 23, 127),
                    _ => return,
                };
                fill_lanes(&mut frame[..2 * ARRAY], size, || {
                    let exponent = bias - 1 - u64::from(random.u64().trailing_zeros().min(7));
                    (random.u64() & 1) << (8 * size - 1)
                        | exponent << fraction
                        | random.u64() >> (64 - fraction)
                });
            },
        )
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "arm_{}_{}", self.stem, self.suffix)
    }
}

impl Case for Function {
    fn symbol(&self) -> String {
        format!("call_{self}")
    }

    fn frame_size(&self) -> usize {
        3 * ARRAY + 8
    }

    fn describe(&self, frame: &[u8]) -> String {
        describe(
            [
                ("d", 2 * ARRAY..2 * ARRAY + 64),
                ("n", 3 * ARRAY..3 * ARRAY + 4),
            ],
            frame,
        )
    }
}

/// The files that each include a group of the library's sources.
pub fn groups() -> Result<Vec<PathBuf>> {
    let mut groups = Vec::new();
    for folder in fs::read_dir(tools::cmsis_dsp()?.join("Source"))? {
        let folder = folder?.path();
        let name = folder.file_name().unwrap_or_default().display();
        groups.extend(["", "F16"].map(|it| folder.join(format!("{name}{it}.c"))));
    }
    groups.retain(|it| it.is_file());
    groups.sort();
    Ok(groups)
}

/// What compiles the library for this machine.
pub fn host_compiler(compiler: HostC) -> Result<Cmd> {
    let flags = "-D__ARM_FEATURE_MVE=3 -fexcess-precision=16";
    Ok(compiler
        .command(PACKAGE)?
        .dir(tools::cmsis_dsp()?)
        .flags(FLAGS)
        .flags(flags))
}

/// The objects of the library and of the `functions`' callers.
fn compile(folder: &Path, compiler: &Cmd, functions: &[Function]) -> Result<Vec<PathBuf>> {
    let macros = compiler.clone().flags("-dM -E -x c /dev/null").read()?;
    let has_long_pointers = macros.contains("__SIZEOF_POINTER__ 8");
    let programs = workspace().join("tests/mve/programs");
    let mut source = fs::read_to_string(programs.join("cmsis.c"))?;
    for function @ Function { suffix, call, .. } in functions {
        let ty = suffix.replace('f', "float");
        let call = call
            .replace('$', suffix)
            .replace("F(", &format!("{function}("));
        _ = writeln!(
            source,
            "CALLER({}, {ty}_t, {suffix}, {call})",
            function.symbol()
        );
    }
    let sources = groups()?
        .into_iter()
        .chain([write(folder.join("callers.c"), source)?]);
    let objects = sources.map(|source| {
        let object = folder
            .join(source.file_name().context("no name")?)
            .with_extension("o");
        let mut compiler = compiler.clone();
        if has_long_pointers && source.to_string_lossy().contains("TransformFunctions") {
            compiler = compiler
                .arg("-include")
                .arg(programs.join("short_pointers.h"));
        }
        compiler
            .arg("-c")
            .arg(source)
            .arg("-o")
            .arg(&object)
            .run()?;
        Ok(object)
    });
    objects.collect()
}

/// The `functions` on this machine. No two tests may use one `purpose`.
pub fn on_host(
    purpose: &str,
    compiler: HostC,
    flags: &str,
    functions: &[Function],
) -> Result<Program> {
    let folder = scratch(&format!("mve-cmsis-{purpose}-{compiler}"))?;
    let mut inputs = compile(&folder, &host_compiler(compiler)?.flags(flags), functions)?;
    inputs.extend(["-lm", "-Wl,--gc-sections"].map(PathBuf::from));
    Machine::native(tools::gcc()?.flags(flags)).link(
        &folder,
        functions.iter().map(Case::symbol).collect(),
        &inputs,
    )
}

/// The same from `clang -O2` with its own header, under QEMU.
pub fn on_device(purpose: &str, functions: &[Function]) -> Result<Program> {
    let (folder, machine) = (
        scratch(&format!("mve-cmsis-{purpose}-device"))?,
        Machine::cortex_m55()?,
    );
    let gcc = tools::arm_gcc()?.flags("-mthumb -march=armv8-m.main+fp.dp -mfloat-abi=hard");
    let file = |name: &str| -> Result<PathBuf> {
        Ok(gcc
            .clone()
            .arg(format!("-print-file-name={name}"))
            .read()?
            .trim()
            .into())
    };
    let compiler = machine
        .compiler
        .clone()
        .dir(tools::cmsis_dsp()?)
        .flags(FLAGS);
    let headers = file("libc.a")?
        .ancestors()
        .map(|it| it.join("include"))
        .find(|it| it.join("math.h").exists());
    let compiler = compiler
        .flags("-O2 -fbuiltin -isystem")
        .arg(headers.context("newlib has no headers")?);
    let mut inputs = compile(&folder, &compiler, functions)?;
    for library in ["libm.a", "libc.a", "libgcc.a"] {
        inputs.push(file(library)?);
    }
    machine.link(
        &folder,
        functions.iter().map(Case::symbol).collect(),
        &inputs,
    )
}
