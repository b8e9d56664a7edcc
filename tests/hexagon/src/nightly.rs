//! The crate as Rust 1.97 and later compile it.
//!
//! A nightly compiler may come without the sources of `core`, so `programs/core.rs` stands in for it.
//! The crate's functions are compiled as they are; its conveniences, which need more, are left out.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use intrinsics_harness::{Cmd, Compiler, Result, ensure, scratch, target, workspace, write};
use walkdir::WalkDir;

use crate::Processor;

const ROOT: &str = "\
#![feature(no_core, abi_unadjusted, asm_experimental_arch, link_llvm_intrinsics, repr_simd, simd_ffi)]
#![no_core]
";

/// The files that no function of the device uses, each with what must stand in its place.
const NEED_CORE: [(&str, &str); 11] = [
    ("hvx/access.rs", ""),
    ("hvx/arithmetic.rs", ""),
    ("hvx/bits.rs", ""),
    ("hvx/partial.rs", ""),
    ("hvx/partial_by_copy.rs", ""),
    ("hvx/typed.rs", ""),
    ("tables/mod.rs", ""),
    ("support/float.rs", ""),
    ("support/float_lanes.rs", ""),
    ("support/vector.rs", ""),
    ("support/half.rs", "pub struct F16; pub struct Bf16;"),
];

/// Compiles Rust items that use `intrinsics_hexagon` into an object file.
pub fn object(name: &str, items: &str, processor: &Processor, level: u8) -> Result<PathBuf> {
    let libraries = libraries(processor)?;
    let source = format!("{ROOT}{}", with_prelude(items));
    let source = write(
        scratch(&format!("hexagon/{name}"))?.join("cases.rs"),
        source,
    )?;
    let object = source.with_extension("o");
    rustc(processor, &libraries)?
        .flags(&format!(
            "--extern core --extern intrinsics_hexagon -Copt-level={level}"
        ))
        // Debug information puts every variable in memory, as in cargo's debug builds.
        .args((level == 0).then_some("-g"))
        .flags("-Zmerge-functions=disabled --emit=obj -Ccodegen-units=1 -o")
        .args([&object, &source])
        .run()?;
    Ok(object)
}

fn with_prelude(items: &str) -> String {
    format!("#[macro_use] extern crate core;\n#[prelude_import] use core::prelude::*;\n{items}")
}

fn rustc(processor: &Processor, libraries: &Path) -> Result<Cmd> {
    let minor = Compiler::Nightly.minor_version()?;
    ensure!(minor >= 97, "the nightly compiler is 1.{minor}; update it");
    Ok((Compiler::Nightly
        .rustc()?
        .args(["--target", target::HEXAGON]))
    .flags("--edition=2024 --crate-type=rlib --cap-lints=allow -Cdebug-assertions=off")
    .flags("-Zcrate-attr=feature(prelude_import)")
    .flags(&processor.rustflags())
    .arg("-L")
    .arg(libraries))
}

/// The folder with `core` and the crate, which are built once for each processor.
fn libraries(processor: &Processor) -> Result<PathBuf> {
    static BUILT: LazyLock<Mutex<HashMap<String, PathBuf>>> = LazyLock::new(Mutex::default);
    let mut built = BUILT
        .lock()
        .unwrap_or_else(|poisoned| poisoned.into_inner());
    if let Some(folder) = built.get(&processor.to_string()) {
        return Ok(folder.clone());
    }

    let folder = scratch(&format!("hexagon/nightly-{processor}"))?;
    let rustc = rustc(processor, &folder)?.arg("--out-dir").arg(&folder);
    let core = workspace().join("tests/hexagon/programs/core.rs");
    rustc.clone().arg(core).run()?;

    let sources = workspace().join("intrinsics-hexagon/src");
    for entry in WalkDir::new(&sources) {
        let entry = entry?;
        let path = entry.path().strip_prefix(&sources)?;
        if entry.file_type().is_file() {
            let stand_in = NEED_CORE.iter().find(|(file, _)| path.ends_with(file));
            let text = fs::read_to_string(entry.path())?.replace(", Debug)]", ")]");
            write(folder.join(path), stand_in.map_or(&*text, |it| it.1))?;
        }
    }
    let items = "mod generated; mod hvx; mod lowering; pub use generated::*;";
    let root = write(
        folder.join("lib.rs"),
        format!("{ROOT}{}", with_prelude(items)),
    )?;
    (rustc.flags("--crate-name=intrinsics_hexagon --extern core"))
        .args(options(processor, &folder)?)
        .arg(root)
        .run()?;
    built.insert(processor.to_string(), folder.clone());
    Ok(folder)
}

/// The `--cfg` options that the crate's build script asks for.
fn options(processor: &Processor, folder: &Path) -> Result<Vec<String>> {
    let script = folder.join("build-script");
    let nightly = Compiler::Nightly.rustc()?;
    let compiler = nightly.to_command().get_program().to_owned();
    (nightly.flags("--edition=2024 -o").arg(&script))
        .arg(workspace().join("intrinsics-hexagon/build.rs"))
        .run()?;
    let output = Cmd::new(script)
        .env("RUSTC", compiler)
        .env("CARGO_CFG_TARGET_ARCH", "hexagon")
        .env(
            "CARGO_ENCODED_RUSTFLAGS",
            processor.rustflags().replace(' ', "\x1f"),
        )
        .read()?;
    let options = output
        .lines()
        .filter_map(|line| line.strip_prefix("cargo::rustc-cfg="));
    Ok(options.map(|option| format!("--cfg={option}")).collect())
}
