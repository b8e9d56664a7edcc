//! The crates build from their `cargo package` output, where no path leads back to the checkout.

use std::fs;
use std::path::Path;

use intrinsics_harness::{
    Cargo, Cmd, Compiler, Context, Result, ensure, scratch, target, tools, workspace, write,
};
use serde_json::Value;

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

    let output = outside.join("target");
    let run = |cargo: Cargo, subcommand: &str, flags: &str| {
        let command = cargo.command(subcommand)?.flags(flags);
        command.env("CARGO_TARGET_DIR", &output).run()
    };
    let cargo = || Cargo::new(outside).cache("packages");
    run(cargo(), "build", "--workspace")?;
    let cross = [
        (
            cargo().target(target::AARCH64_NONE),
            "-p intrinsics-aarch64 --no-default-features",
        ),
        (cargo().target(target::THUMB_HARD), "-p intrinsics-cde"),
        (
            cargo().target(target::HEXAGON).unstable(),
            "-p intrinsics-hexagon",
        ),
    ];
    for (cargo, flags) in cross {
        run(cargo, "check", flags)?;
    }

    // Only a link shows that the archives have come along.
    let flags =
        "-Ctarget-cpu=cortex-m55 -Clinker-plugin-lto -Clink-arg=-Tlink.x -Lintrinsics-mve/examples";
    let helium = cargo().target(target::THUMB_HARD).rustflags(flags);
    run(helium, "build", "-p intrinsics-mve --example helium_blend")?;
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
    let command = Cmd::new(output.join("debug/intrinsics-gen")).dir(outside);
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

/// Packages each crate, and makes `dir` a workspace of the results.
fn unpack(names: &[String], dir: &Path) -> Result<()> {
    let packed = scratch("packages")?;
    Compiler::Stable
        .cargo("package")?
        .flags("--no-verify --allow-dirty --exclude-lockfile --target-dir")
        .arg(&packed)
        .args(names.iter().map(|name| format!("--package={name}")))
        .dir(workspace())
        .run()?;

    let mut manifest =
        format!("[workspace]\nresolver = \"3\"\nmembers = {names:?}\n\n[patch.crates-io]\n");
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
