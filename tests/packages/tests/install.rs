//! The command installs from a repository, and the crates are dependencies from one.

use std::fs;
use std::path::Path;

use intrinsics_harness::{
    Cargo, Cmd, Compiler, Result, ensure, scratch, target, tools, workspace, write,
};

const PROGRAM: &str = r#"fn main() {
    use intrinsics_aarch64::target::Cpu;
    assert_eq!(intrinsics_hexagon::scalar::Q6_R_asl_RI::<3>(5), 40);
    assert_eq!(intrinsics_pisa::fadd::<{ intrinsics_pisa::RU }, false, _>(1.0_f32, 1e-30), 1.0_f32.next_up());
    assert_eq!(intrinsics_cde::F16::from_f32(1.0).to_bits(), 0x3c00);
    assert_eq!((intrinsics_mve::uint8x16_t::splat(3) << 2).to_array(), [12; 16]);
    assert_eq!("neoverse-v2".parse::<Cpu>().unwrap().to_string(), "neoverse-v2");
}"#;

#[test]
fn everything_installs_from_git() -> Result<()> {
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    let repository = outside.join("repository");
    commit_working_tree(&repository)?;
    let url = format!("file://{}", repository.display());
    let output = scratch("install-target")?;

    let dependencies = ["aarch64", "cde", "hexagon", "mve", "pisa"]
        .map(|name| format!("intrinsics-{name}.git = {url:?}\n"));
    let manifest = "[package]\nname = \"user\"\nedition = \"2024\"\n\n[dependencies]\n".to_owned()
        + &dependencies.concat();
    write(outside.join("user/Cargo.toml"), manifest)?;
    write(outside.join("user/src/main.rs"), PROGRAM)?;
    Compiler::Stable
        .cargo("run")?
        .dir(outside.join("user"))
        .env("CARGO_TARGET_DIR", &output)
        .run()?;

    let install = Compiler::Stable
        .cargo("install")?
        .dir(outside)
        .env("CARGO_TARGET_DIR", &output);
    install
        .flags("--debug --locked --root installed intrinsics-gen --git")
        .arg(&url)
        .run()?;
    let command = Cmd::new(outside.join("installed/bin/intrinsics-gen")).dir(outside);
    let start = |name: &str, flags: &[&str]| {
        command.clone().args(["new", name]).args(flags).run()?;
        command
            .clone()
            .args(["gen", &format!("{name}/defs/{name}.td"), "--out", name])
            .run()?;
        Result::<_>::Ok(Cargo::new(outside.join(name)).cache("install"))
    };
    start("fetched", &["--template=cde", "--cde-git", &url])?
        .check()?
        .successful()?;
    ensure!(!outside.join("fetched/bundled").exists());

    fs::remove_dir_all(&repository)?;
    start("dsp", &["--template=riscv"])?
        .target(target::RISCV32)
        .build()?
        .without_warnings()?;
    start("pixels", &["--template=cde"])?
        .target(target::THUMB_HARD)
        .build()?
        .without_warnings()?;
    Ok(())
}

/// Makes a repository of the checkout as it is now, committed or not.
fn commit_working_tree(repository: &Path) -> Result<()> {
    let git = tools::program("git", "git")?;
    git.clone().flags("init --quiet").arg(repository).run()?;
    let git = git
        .dir(workspace())
        .env("GIT_DIR", repository.join(".git"))
        .env("GIT_WORK_TREE", workspace());
    git.clone().flags("add --all").run()?;
    git.flags("-c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet --no-verify --message=test").run()?;
    Ok(())
}
