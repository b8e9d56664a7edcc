//! The files that LLVM installs.

use std::time::Duration;

use intrinsics_harness::{Context, Result, ensure, tools};
use intrinsics_tablegen::Parser;
use walkdir::WalkDir;

use crate::oracle::{ACTIONS, assert_same, printed};

pub fn installed_files() -> Result<()> {
    let include = tools::llvm_include_dir()?;
    let mut free_standing = 0;
    for entry in WalkDir::new(include.join("llvm")).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "td") {
            continue;
        }
        let ours = Parser::new().include_dir(&include).parse_file(&path);
        for action in ACTIONS {
            let command = tools::llvm("llvm-tblgen")?
                .arg(action)
                .arg("-I")
                .arg(&include)
                .arg(&path);
            let theirs = command.timeout(Duration::from_secs(300)).output()?;
            ensure!(
                ours.is_ok() == theirs.status.success(),
                "{}: we say {ours:?}, and LLVM {}",
                path.display(),
                theirs.stderr
            );
            let Ok(records) = &ours else { break };
            assert_same(&printed(records, action)?, &theirs.stdout)
                .with_context(|| format!("{action} {}", path.display()))?;
        }
        free_standing += usize::from(ours.is_ok());
    }
    ensure!(
        free_standing == 19,
        "{free_standing} files stand on their own"
    );
    Ok(())
}
