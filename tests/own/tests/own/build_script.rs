//! The manual's build script, in a crate of its own.

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Project, Result, ensure, workspace, write};

const DEFINITIONS: &str = r#"include "intrinsics.td"
include "answer.td"
def : InstructionSet<"dsp", "A DSP."> { let c_prefix = "dsp_"; }
def M : Module<"more", "More.">;
def answer : Intrinsic<u32, (ins UImm<3>:$n), "The answer."> {
  let module = M;
  let lowerings = [Code<Backend<"any", "", "">, "$n + " # !cast<string>(base)>];
}"#;

pub fn reruns() -> Result<()> {
    let generator = toml_edit::Value::from(workspace().join("generator").display().to_string());
    let mut project = Project::new("own-build-script")
        .manifest(&format!("[build-dependencies]\nintrinsics-gen = {{ path = {generator}, default-features = false }}"))
        .file("defs/dsp.td", DEFINITIONS)
        .file("src/main.rs", r#"fn main() { print!("{}", own_build_script::more::answer::<2>()); }"#);
    for block in Page::read("docs/command.md")?.blocks() {
        if let Some(path) = block.file_name().filter(|_| block.language == "rust") {
            project = project.file(path, block.text.as_str());
        }
    }
    // The tests of installing build the same dependencies.
    let cargo = project.write()?.cache("install");
    for base in [40, 50] {
        write(
            cargo.dir().join("defs/answer.td"),
            format!("defvar base = {base};"),
        )?;
        let program = cargo
            .build()?
            .without_warnings()?
            .executable("own-build-script")?;
        let answer = intrinsics_harness::Cmd::new(program).read()?;
        ensure!(
            answer == (base + 2).to_string(),
            "with {base} it printed {answer}"
        );
    }
    Ok(())
}
