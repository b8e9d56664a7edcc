//! Every snippet of `docs/pisa.md`, used as the page says.

use intrinsics_harness::{Cmd, Output, Project, Result, Suite, ensure, target, tools, workspace};

const PAGE: &str = include_str!("../../../docs/pisa.md");

/// All the page's blocks in `language`, of which there must be `N`.
fn blocks<const N: usize>(language: &str) -> [&'static str; N] {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    let blocks: Vec<_> = fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect();
    blocks
        .try_into()
        .expect("the page has another number of blocks")
}

fn project(name: &str, library: String) -> Project {
    let project = Project::new(name).dependency("intrinsics-pisa", &[]);
    project
        .manifest("[lib]\nname = \"neighbours\"")
        .file("src/lib.rs", library)
}

fn run(name: &str, library: String) -> Result<Output> {
    let [_, main, _] = blocks("rust");
    let cargo = project(name, library).file("src/main.rs", main).write()?;
    Cmd::new(cargo.build()?.without_warnings()?.executable(name)?).output()
}

fn main() {
    let [kernel, _, entry] = blocks("rust");
    let [result, report] = blocks("text");
    let mut suite = Suite::new();
    suite.test("the kernel runs", move || {
        assert_eq!(run("pisa-manual", kernel.to_owned())?.text(), result);
        Ok(())
    });
    suite.test("the missing barrier is reported", move || {
        let output = run(
            "pisa-manual-mistake",
            kernel.replace("    workgroup_barrier();\n", ""),
        )?;
        assert_eq!(output.stderr, report);
        Ok(())
    });
    suite.test("the entry point compiles", move || {
        let cargo = project("pisa-manual-device", format!("{kernel}{entry}")).write()?;
        let cargo = cargo
            .target(target::NVPTX)
            .unstable()
            .rustflags("--cfg pisa_device");
        ensure!(
            std::fs::read_to_string(cargo.release().emit("llvm-ir")?)?
                .contains("@llvm.pisa.fadd.f32")
        );
        Ok(())
    });
    suite.test("the C kernel compiles", || {
        let [source] = blocks("c");
        let clang = tools::clang()?
            .flags("--target=nvptx64 -ffreestanding -Wall -Werror -S -emit-llvm -o - -xc - -I");
        ensure!(
            clang
                .arg(workspace().join("intrinsics-pisa/include"))
                .stdin(source)
                .read()?
                .contains("@llvm.pisa.fadd.f32")
        );
        Ok(())
    });
    suite.run();
}
