//! Lists the sources of the crates that the command can copy into a generated one.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut list = String::new();
    // With the feature `bundle-cde`, that crate's build script says where it lies.
    if let Some(root) = env::var_os("DEP_INTRINSICS_CDE_SOURCE").map(PathBuf::from) {
        for part in ["Cargo.toml", "build.rs", "src"].map(|part| root.join(part)) {
            println!("cargo::rerun-if-changed={}", part.display());
            for entry in walkdir::WalkDir::new(part).sort_by_file_name() {
                let path = entry?.into_path();
                if path
                    .extension()
                    .is_some_and(|it| it == "rs" || it == "toml")
                {
                    let name = path
                        .strip_prefix(&root)?
                        .display()
                        .to_string()
                        .replace('\\', "/");
                    writeln!(
                        list,
                        "(\"intrinsics-cde\", {name:?}, include_str!({path:?})),"
                    )?;
                }
            }
        }
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("bundled.rs"),
        format!("&[{list}]"),
    )?)
}
