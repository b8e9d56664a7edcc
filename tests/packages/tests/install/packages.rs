//! The crates build from their `cargo package` output, where no path leads back to the checkout.

use std::fs;
use std::path::Path;

use intrinsics_harness::{
    Compiler, Context, Result, ensure, scratch, target, tools, workspace, write,
};
use serde_json::Value;

use crate::user;

#[test]
fn crates_build_from_their_packages() -> Result<()> {
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    let names = published()?;
    unpack(&names, outside)?;

    for name in ["aarch64", "cde", "hexagon", "pisa"] {
        let dir = outside.join(format!("intrinsics-{name}"));
        for file in [
            format!("defs/{name}.td"),
            format!("include/intrinsics_{name}.h"),
        ] {
            ensure!(dir.join(&file).is_file(), "the package lacks {file}");
        }
    }

    // Only a link shows that the archives have come along.
    user::run_programs(&outside.join("user"))?;
    for (target, flags) in [
        (
            target::AARCH64_NONE,
            "-p intrinsics-aarch64 --no-default-features",
        ),
        (target::THUMB_HARD, "-p intrinsics-cde"),
    ] {
        let cargo = user::cargo(outside).target(target).args(flags.split(' '));
        cargo.check()?.successful()?;
    }

    let size = scratch("packages")?.join(format!(
        "package/intrinsics-mve-{}.crate",
        env!("CARGO_PKG_VERSION")
    ));
    let size = size.metadata()?.len();
    ensure!(
        size < 2_000_000,
        "the package of intrinsics-mve has {size} bytes"
    );

    // The prelude and the templates travel inside the command.
    let command = user::install_command(outside, ["--path", "intrinsics-gen"])?;
    for name in ["cde", "mve"] {
        let flags = format!("gen intrinsics-{name}/defs/{name}.td --out intrinsics-{name} --check");
        command.clone().flags(&flags).run()?;
    }
    Ok(())
}

/// The names of the members that may be published.
fn published() -> Result<Vec<String>> {
    let metadata = Compiler::Stable
        .cargo("metadata")?
        .flags("--no-deps --format-version=1");
    let metadata: Value = serde_json::from_str(&metadata.dir(workspace()).read()?)?;
    let packages = metadata["packages"].as_array().context("no packages")?;
    Ok(packages
        .iter()
        .filter(|package| package["publish"].is_null())
        .filter_map(|package| package["name"].as_str().map(str::to_owned))
        .collect())
}

/// Packages each crate, and makes `dir` a workspace of the results and their user.
fn unpack(names: &[String], dir: &Path) -> Result<()> {
    let packed = scratch("packages")?;
    Compiler::Stable
        .cargo("package")?
        .flags("--no-verify --allow-dirty --exclude-lockfile --target-dir")
        .arg(&packed)
        .args(names.iter().map(|name| format!("--package={name}")))
        .dir(workspace())
        .run()?;

    user::write_programs(
        &dir.join("user"),
        concat!("version = \"", env!("CARGO_PKG_VERSION"), "\""),
    )?;
    let members = [names, &["user".to_owned()]].concat();
    let mut manifest =
        format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n\n[patch.crates-io]\n");
    for name in names {
        fs::create_dir(dir.join(name))?;
        let archive = format!("package/{name}-{}.crate", env!("CARGO_PKG_VERSION"));
        // With the archive's fixed dates, cargo would take an earlier run's build for this one's.
        tools::program("tar", "tar")?
            .flags("--extract --gzip --touch --strip-components=1 --file")
            .arg(packed.join(archive))
            .dir(dir.join(name))
            .run()?;
        manifest += &format!("{name}.path = \"{name}\"\n");
    }
    write(dir.join("Cargo.toml"), manifest)?;
    fs::copy(workspace().join("Cargo.lock"), dir.join("Cargo.lock"))?;
    Ok(())
}
