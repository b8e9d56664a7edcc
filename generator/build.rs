//! Lists the sources and archives of the crates that the command can copy into a generated one, and finds the
//! float runtime.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let (mut sources, mut archives) = (String::new(), String::new());
    // With the feature `bundle-cde`, that crate's build script says where it lies.
    if let Some(root) = env::var_os("DEP_INTRINSICS_CDE_SOURCE").map(PathBuf::from) {
        for part in ["Cargo.toml", "bitcode", "build.rs", "src"].map(|part| root.join(part)) {
            println!("cargo::rerun-if-changed={}", part.display());
            for entry in walkdir::WalkDir::new(part).sort_by_file_name() {
                let path = entry?.into_path();
                let (list, include) = match path.extension().and_then(|it| it.to_str()) {
                    Some("rs" | "toml") => (&mut sources, "include_str"),
                    Some("a") => (&mut archives, "include_bytes"),
                    _ => continue,
                };
                let name = path
                    .strip_prefix(&root)?
                    .display()
                    .to_string()
                    .replace('\\', "/");
                writeln!(
                    list,
                    "(\"intrinsics-cde\", {name:?}, {include}!({path:?})),"
                )?;
            }
        }
    }
    let out = env::var("OUT_DIR")?;
    for (name, list) in [("bundled.rs", sources), ("archives.rs", archives)] {
        fs::write(Path::new(&out).join(name), format!("&[{list}]"))?;
    }
    // As in `askama.toml`, the second serves a checkout without symlinks.
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let places = ["templates", "../templates"].map(|it| package.join(it));
    let floats = places.map(|it| it.join("semantics/float.rs"));
    let float = floats.iter().find(|it| it.exists());
    let float = float.ok_or("templates/semantics/float.rs is missing")?;
    let module = format!("#[path = {float:?}] mod runtime;");
    fs::write(Path::new(&out).join("float.rs"), module)?;
    Ok(())
}
