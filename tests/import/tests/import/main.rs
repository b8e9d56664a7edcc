//! `intrinsics-gen import llvm`, with LLVM and clang as the judges of what it writes.

mod callers;
mod command;
mod prefixes;
mod targets;

use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_harness::{
    Cargo, Cmd, Context, Project, Result, Suite, generator, scratch, tools, write,
};

fn main() {
    let mut suite = Suite::new();
    prefixes::add(&mut suite);
    targets::add(&mut suite);
    command::add(&mut suite);
    suite.run();
}

const INTRINSICS: &str = "llvm/IR/Intrinsics.td";

/// A file of this package.
fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The command, able to find LLVM's files.
fn import_llvm() -> Result<Cmd> {
    Ok(generator()?
        .flags("import llvm -I")
        .arg(tools::llvm_include_dir()?))
}

/// Generates a crate in the scratch folder `name`, which it returns.
fn generate(name: &str, definitions: &str) -> Result<PathBuf> {
    let dir = scratch("import")?.join(name);
    let file = write(dir.join("defs/imported.td"), definitions)?;
    // `gen` would keep an earlier run's manifest and `lib.rs`. Unchanged, they keep their dates.
    let mut earlier = Vec::new();
    for path in ["Cargo.toml", "src/lib.rs"].map(|name| dir.join(name)) {
        if let Ok(text) = fs::read(&path) {
            earlier.push((text, fs::metadata(&path)?.modified()?, path.clone()));
            fs::remove_file(path)?;
        }
    }
    generator()?
        .arg("gen")
        .arg(file)
        .arg("--out")
        .arg(&dir)
        .run()?;
    leave_workspace(&dir)?;
    for (text, date, path) in earlier {
        if fs::read(&path)? == text {
            fs::File::open(path)?.set_modified(date)?;
        }
    }
    Ok(dir)
}

/// A crate with `source` as its library, which knows the crate in `imported` by that name.
fn caller(name: &str, imported: &Path, source: String) -> Result<Cargo> {
    let manifest = fs::read_to_string(imported.join("Cargo.toml"))?;
    let package = manifest
        .lines()
        .find_map(|line| line.strip_prefix("name = "))
        .context("no name")?;
    let project = Project::new(&format!("import-{name}"))
        .manifest(&format!(
            "imported = {{ package = {package}, path = {imported:?} }}"
        ))
        .file("src/lib.rs", source);
    Ok(project.write()?.unstable())
}

/// The scratch folder lies inside the checkout, where cargo would take a crate for a member.
fn leave_workspace(dir: &Path) -> Result<()> {
    let manifest = dir.join("Cargo.toml");
    write(
        &manifest,
        fs::read_to_string(&manifest)? + "\n[workspace]\n",
    )
    .map(drop)
}
