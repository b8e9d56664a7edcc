//! Every snippet of `docs/pisa.md`, used as the page says.

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Cmd, Project, Result, Suite, ensure, target, tools, workspace, write};

fn main() {
    let mut suite = Suite::new();
    suite.test(
        "the programs run, and a missing barrier is reported",
        kernel,
    );
    suite.test("the entry point compiles", entry_point);
    suite.test("the C kernel compiles", c);
    suite.run();
}

fn page() -> Result<Page> {
    Page::read("docs/pisa.md")
}

fn kernel() -> Result<()> {
    let page = page()?;
    let [kernel, main, structs, halves, _] = page.code("rust")?;
    let [result, report] = page.code("text")?;
    let (_home, cargo) = page.start_package()?;
    write(cargo.dir().join("src/main.rs"), main)?;
    let run = |library: &str| {
        write(cargo.dir().join("src/lib.rs"), library)?;
        let build = cargo.build()?.without_warnings()?;
        Cmd::new(build.executable("neighbours")?).output()
    };
    assert_eq!(run(&kernel)?.text(), result);
    let mistake = kernel.replace("    workgroup_barrier();\n", "");
    assert_eq!(run(&mistake)?.stderr, report);

    for program in [structs, halves] {
        write(cargo.dir().join("src/main.rs"), program)?;
        let output = run(&kernel)?;
        ensure!(output.status.success(), "{}", output.stderr);
    }
    Ok(())
}

fn entry_point() -> Result<()> {
    let [kernel, .., entry] = page()?.code::<5>("rust")?;
    let cargo = Project::new("pisa-manual-device")
        .dependency("intrinsics-pisa", &[])
        .manifest("[lib]\nname = \"neighbours\"")
        .file("src/lib.rs", kernel + &entry)
        .write()?
        .target(target::NVPTX)
        .unstable()
        .rustflags("--cfg pisa_device");
    let ir = std::fs::read_to_string(cargo.release().emit("llvm-ir")?)?;
    ensure!(ir.contains("@llvm.pisa.fadd.f32"));
    Ok(())
}

fn c() -> Result<()> {
    let [source] = page()?.code("c")?;
    let ir = tools::clang()?
        .flags("--target=nvptx64 -ffreestanding -Wall -Werror -S -emit-llvm -o - -xc - -I")
        .arg(workspace().join("intrinsics-pisa/include"))
        .stdin(source)
        .read()?;
    ensure!(ir.contains("@llvm.pisa.fadd.f32"));
    Ok(())
}
