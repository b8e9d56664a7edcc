//! An empty folder to run the command in.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// What most definitions here start with.
pub const START: &str = r#"include "intrinsics.td"
def : InstructionSet<"demo", "A demonstration."> { let c_prefix = "demo_"; }
def B : Backend<"any", "", ""> { let registers = RegisterClass<"reg", "r", [Registers<"r", 0, 15>]>; }
class Op<dag operands, Lowering how> : Intrinsic<u32, operands, "An operation."> { let lowerings = [how]; }
"#;

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `demo.td`, which is [`START`] and `definitions`.
    pub fn defining(definitions: &str) -> Self {
        let folder = Self::new();
        folder.define(definitions);
        folder
    }

    /// The same, with C names that are the Rust ones.
    pub fn defining_without_prefix(definitions: &str) -> Self {
        let folder = Self::defining(definitions);
        folder.write("demo.td", folder.read("demo.td").replacen("demo_", "", 1));
        folder
    }

    pub fn define(&self, definitions: &str) {
        self.write("demo.td", format!("{START}{definitions}\n"));
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), contents).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let output = Command::new(env!("CARGO_BIN_EXE_intrinsics-gen"))
            .args(arguments)
            .current_dir(self.0.path())
            .output()
            .unwrap();
        Run {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
        run.stdout
    }

    #[track_caller]
    pub fn fail(&self, arguments: &[&str]) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.code, Some(1), "{}", run.stderr);
        run
    }

    /// Every file under `relative`, by its path from there.
    pub fn tree(&self, relative: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let root = self.path(relative);
        let files = walkdir::WalkDir::new(&root)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file());
        files
            .map(|entry| {
                (
                    entry.path().strip_prefix(&root).unwrap().to_owned(),
                    fs::read(entry.path()).unwrap(),
                )
            })
            .collect()
    }
}

pub const GEN: &[&str] = &["gen", "demo.td", "--out", "out"];
pub const CHECK: &[&str] = &["gen", "demo.td", "--out", "out", "--check"];
