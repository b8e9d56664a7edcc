//! What a new user does with an installation.

use std::path::Path;

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Cargo, Cmd, Output, Result, ensure, qemu, target, workspace, write};
use serde_json::Value;

const EVERY_CRATE: &str = r#"fn main() {
    use intrinsics_aarch64::target::Cpu;
    assert_eq!(intrinsics_hexagon::scalar::Q6_R_asl_RI::<3>(5), 40);
    assert_eq!(intrinsics_pisa::fadd::<{ intrinsics_pisa::RU }, false, _>(1.0_f32, 1e-30), 1.0_f32.next_up());
    assert_eq!(intrinsics_cde::F16::from_f32(1.0).to_bits(), 0x3c00);
    assert_eq!((intrinsics_mve::uint8x16_t::splat(3) << 2).to_array(), [12; 16]);
    assert_eq!("neoverse-v2".parse::<Cpu>().unwrap().to_string(), "neoverse-v2");
}"#;

/// Cargo in `dir`. Both ways of installing share the dependencies that are not ours.
pub fn cargo(dir: &Path) -> Cargo {
    Cargo::new(dir).cache("install")
}

/// The same for the host, where nothing depends on debug information.
pub fn host_cargo(dir: &Path) -> Cargo {
    cargo(dir).args(["--config", "profile.dev.debug=false"])
}

/// Installs the command under `root`, from where the `source` flags say, and follows the tutorial with it.
pub fn install_command(root: &Path, source: [&str; 2]) -> Result<Cmd> {
    let install = host_cargo(root).command("install")?.args(source);
    install.flags("--locked --root . intrinsics-gen").run()?;
    let programs = root.join("bin");
    Page::read("docs/tutorial.md")?.follow_with(&programs)?;
    Ok(Cmd::new(programs.join("intrinsics-gen")).dir(root))
}

/// Writes a package of three programs. `source` is the TOML that says where each crate comes from.
pub fn write_programs(dir: &Path, source: &str) -> Result<()> {
    let path = |example| Value::from(workspace().join(example).to_string_lossy());
    let helium = path("intrinsics-mve/examples/helium_blend/main.rs");
    let hexagon = path("intrinsics-hexagon/examples/fir.rs");
    let manifest = format!(
        r#"
        bin = [{{ name = "helium", path = {helium} }}, {{ name = "hexagon", path = {hexagon} }}]

        [package]
        name = "user"
        edition = "2024"

        [target.'cfg(not(target_os = "none"))'.dependencies]
        intrinsics-aarch64 = {{ {source} }}
        intrinsics-cde = {{ {source} }}
        intrinsics-hexagon = {{ {source} }}
        intrinsics-mve = {{ {source} }}
        intrinsics-pisa = {{ {source} }}

        [target.'cfg(all(target_os = "none", target_arch = "arm"))'.dependencies]
        cortex-m-rt = "0.7.5"
        intrinsics-cde = {{ {source}, features = ["emulate"] }}
        intrinsics-mve = {{ {source} }}
        semihosting = {{ version = "0.1.20", features = ["stdio", "panic-handler"] }}

        [target.'cfg(target_arch = "hexagon")'.dependencies]
        intrinsics-hexagon = {{ {source} }}
        "#
    );
    write(dir.join("Cargo.toml"), manifest)?;
    write(dir.join("src/main.rs"), EVERY_CRATE)?;
    Ok(())
}

/// Runs those programs on the host, and Helium's and Hexagon's under QEMU too.
pub fn run_programs(dir: &Path) -> Result<()> {
    let host = host_cargo(dir).build()?;
    Cmd::new(host.executable("user")?).run()?;

    let helium = cargo(dir)
        .target(target::THUMB_HARD)
        .rustflags("-Ctarget-cpu=cortex-m55 -Clinker-plugin-lto -Clink-arg=-Tlink.x")
        .rustflag(format!(
            "-L{}/intrinsics-mve/examples",
            workspace().display()
        ))
        .args(["--bin", "helium"])
        .build()?;
    for machine in [
        Cmd::new(host.executable("helium")?),
        qemu::system_arm("mps3-an547", &helium.executable("helium")?)?,
    ] {
        says(machine.run()?, "as plain Rust does")?;
    }

    let hexagon = cargo(dir)
        .target(target::HEXAGON)
        .unstable()
        .rustflags("-Ctarget-cpu=hexagonv68 -Ctarget-feature=+hvxv68,+hvx-length128b")
        .args(["--bin", "hexagon"])
        .build()?;
    let emulator = qemu::user("hexagon")?.flags("-cpu v73");
    for machine in [
        Cmd::new(host.executable("hexagon")?),
        emulator.arg(hexagon.executable("hexagon")?),
    ] {
        says(machine.run()?, "1024 samples match plain Rust")?;
    }
    Ok(())
}

fn says(output: Output, expected: &str) -> Result<()> {
    ensure!(output.text().contains(expected), "{output}");
    Ok(())
}
