//! The command installs from a repository, and the crates are dependencies from one.

use std::fs;
use std::path::Path;

use intrinsics_harness::{Result, ensure, target, tools, workspace};

use crate::user;

#[test]
fn everything_installs_from_git() -> Result<()> {
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    let repository = outside.join("repository");
    commit_working_tree(&repository)?;
    let url = format!("file://{}", repository.display());

    let programs = outside.join("user");
    user::write_programs(&programs, &format!("git = {url:?}"))?;
    user::run_programs(&programs)?;

    let command = user::install_command(outside, ["--git", &url])?;
    let start = |name: &str, flags: &[&str]| {
        command.clone().args(["new", name]).args(flags).run()?;
        command
            .clone()
            .args(["gen", &format!("{name}/defs/{name}.td"), "--out", name])
            .run()?;
        Result::<_>::Ok(user::cargo(&outside.join(name)))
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
