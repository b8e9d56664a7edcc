//! Builds a program, leaving out the checks that keep it from building.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use intrinsics_gen::verify::{Check, Program, Setting, Tester, first_error};

use super::process::{Process, Words};
use super::progress::Progress;

/// Of a compiler's output, an error shows no more.
const MOST_LINES: usize = 30;

const RUSTC_FLAGS: [&str; 7] = [
    "--edition=2024",
    "--crate-name=verified",
    "--crate-type=staticlib",
    "--cap-lints=allow",
    "--color=never",
    "-Ccodegen-units=1",
    "-Cpanic=abort",
];

pub struct Builder {
    tester: Tester,
    cc: Words,
    rustc: Option<Words>,
    folder: PathBuf,
    setting: Setting,
}

pub struct Executable {
    pub path: PathBuf,
    pub fingerprint: String,
}

/// A compiler's complaint. The `Result` around it is for a compiler that cannot run at all.
struct Refusal {
    command: Words,
    diagnostics: String,
}

impl Refusal {
    fn into_error(self, what: &str) -> anyhow::Error {
        let lines = Vec::from_iter(self.diagnostics.lines().take(MOST_LINES));
        anyhow::anyhow!("{what}: `{}` failed\n{}", self.command, lines.join("\n"))
    }
}

/// What `rustc --print cfg` prints.
pub fn rust_options(rustc: &Words) -> Result<String> {
    let command = rustc.with(RUSTC_FLAGS).with(["--print", "cfg"]);
    let (status, text) = Process::output(&command, || {})?;
    ensure!(
        status.success() && text.contains("target_arch="),
        "`{command}` did not print its options\n{text}"
    );
    Ok(text)
}

impl Builder {
    pub fn new(tester: Tester, cc: Words, rustc: Option<Words>, folder: &Path) -> Self {
        Self {
            tester,
            cc,
            rustc,
            folder: folder.to_owned(),
            setting: Setting::WatchedOnSystem,
        }
    }

    /// The program with all of `checks` that build, and the error of each that does not.
    pub fn build<'a>(
        &mut self,
        checks: &'a [Check],
        progress: &mut Progress,
    ) -> Result<(Program<'a>, Executable, BTreeMap<usize, String>)> {
        let (mut unbuilt, mut is_base_sound) = (BTreeMap::new(), false);
        loop {
            let mut program = Program::new(checks, self.setting);
            program.omitted.extend(unbuilt.keys());
            let refusal = match self.attempt(&program, progress)? {
                Ok(executable) => return Ok((program, executable, unbuilt)),
                Err(refusal) => refusal,
            };
            let mut blamed =
                self.tester
                    .blame(&program, &refusal.diagnostics, &self.crate_folder());
            if blamed.is_empty() && !std::mem::replace(&mut is_base_sound, true) {
                self.check_base(checks, progress)?;
                if self.setting != program.setting {
                    continue;
                }
            }
            if blamed.is_empty() {
                let suspects =
                    Vec::from_iter((0..checks.len()).filter(|it| !unbuilt.contains_key(it)));
                blamed = self.search(checks, &suspects, &refusal, progress)?;
            }
            if blamed.is_empty() {
                return Err(refusal.into_error(
                    "the checks build apart but not together, so choose fewer with `--only`",
                ));
            }
            unbuilt.extend(blamed);
        }
    }

    /// Builds a program that has built before, to start at another check.
    pub fn rebuild(&mut self, program: &Program, progress: &mut Progress) -> Result<Executable> {
        (self.attempt(program, progress)?).map_err(|it| it.into_error("the test no longer builds"))
    }

    /// Fails unless a program with no checks builds. It may have to do without a C library.
    fn check_base(&mut self, checks: &[Check], progress: &mut Progress) -> Result<()> {
        let Err(refusal) = self.attempt_only(checks, &[], progress)? else {
            return Ok(());
        };
        let had_system = std::mem::replace(&mut self.setting, Setting::Watched) != Setting::Watched;
        if had_system && self.attempt_only(checks, &[], progress)?.is_ok() {
            return Ok(());
        }
        Err(refusal.into_error("the test does not build, even with no intrinsic in it"))
    }

    /// Those of `suspects`, which gave `refusal` together, that fail alone.
    fn search(
        &mut self,
        checks: &[Check],
        suspects: &[usize],
        refusal: &Refusal,
        progress: &mut Progress,
    ) -> Result<Vec<(usize, String)>> {
        if suspects.len() <= 1 {
            return Ok(Vec::from_iter(
                suspects
                    .iter()
                    .map(|&it| (it, first_error(&refusal.diagnostics))),
            ));
        }
        let mut guilty = Vec::new();
        for half in suspects.chunks(suspects.len().div_ceil(2)) {
            if let Err(refusal) = self.attempt_only(checks, half, progress)? {
                guilty.extend(self.search(checks, half, &refusal, progress)?);
            }
        }
        Ok(guilty)
    }

    fn attempt_only(
        &mut self,
        checks: &[Check],
        kept: &[usize],
        progress: &mut Progress,
    ) -> Result<Result<Executable, Refusal>> {
        let mut program = Program::new(checks, self.setting);
        program
            .omitted
            .extend((0..checks.len()).filter(|it| !kept.contains(it)));
        self.attempt(&program, progress)
    }

    fn crate_folder(&self) -> PathBuf {
        self.folder.join("rust")
    }

    fn attempt(
        &mut self,
        program: &Program,
        progress: &mut Progress,
    ) -> Result<Result<Executable, Refusal>> {
        let mut sources = self.tester.write_c(program, &self.folder.join("c"))?;
        let mut steps = Vec::new();
        if let Some(rustc) =
            (self.rustc.as_ref()).filter(|_| program.checks.iter().any(Check::is_rust))
        {
            let folder = self.crate_folder();
            let (root, library) = (
                self.tester.write_rust(program, &folder)?,
                folder.join("libverified.a"),
            );
            let (object, mut emit) = (
                folder.join("verified.o"),
                OsString::from("--emit=link,obj="),
            );
            emit.push(&object);
            steps.push((
                rustc.with(RUSTC_FLAGS).with([emit, root.into()]),
                library.clone(),
            ));
            // In this order the library serves only the object, and the C keeps its own compiler's helpers.
            // Rust's may have another float ABI.
            sources.paths.splice(..0, [object, library]);
        }
        let path = self
            .folder
            .join("program")
            .with_extension(std::env::consts::EXE_EXTENSION);
        steps.push((self.cc.with(sources.paths), path.clone()));

        for (command, output) in steps {
            // No earlier build may pass for this one.
            let _ = fs::remove_file(&output);
            let command = command.with([OsString::from("-o"), output.clone().into()]);
            let (status, diagnostics) = Process::output(&command, || {
                progress.show(program.first, || "building".to_owned())
            })?;
            if !status.success() {
                return Ok(Err(Refusal {
                    command,
                    diagnostics,
                }));
            }
            if !output.exists() {
                bail!("`{command}` wrote no {}\n{diagnostics}", output.display());
            }
        }
        let fingerprint = sources.fingerprint;
        Ok(Ok(Executable { path, fingerprint }))
    }
}
