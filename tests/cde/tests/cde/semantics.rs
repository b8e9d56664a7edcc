//! The template's operations run on their semantics alone.

use std::fs;

use intrinsics_cde_tests::builds::{self, Lowering, M55};
use intrinsics_harness::{Cmd, Project, Result, Suite, ensure, qemu, tools};

use crate::sharing::template;

pub fn add(suite: &mut Suite) {
    suite.test("semantics::the template needs no model", template_runs);
}

fn template_runs() -> Result<()> {
    let (unit, program) = (template("unit", &[], |text| text)?, "cde-defined");
    let cargo = Project::new(program)
        .dependency(&unit, &["emulate"])
        .dependency("intrinsics-cde", &[])
        .dependency("tests/cde/firmware", &[])
        .manifest("[features]\nsoftware = [\"unit/software\"]")
        .file("src/main.rs", fs::read(builds::program("defined.rs"))?)
        .file("build.rs", builds::BUILD_SCRIPT)
        .write()?
        .cache("cde");
    let check = |run: Cmd| {
        let output = run.read()?;
        ensure!(output.trim() == "right", "{output}");
        Ok(())
    };
    check(Cmd::new(
        cargo.build()?.without_warnings()?.executable(program)?,
    ))?;
    // In software mode the handler has no model, so a CDE instruction would end the run.
    let firmware = Lowering::SOFT.apply(cargo);
    for firmware in [firmware.clone(), firmware.features("software")] {
        check(qemu::system_arm(
            M55,
            &firmware.build()?.executable(program)?,
        )?)?;
    }

    for compiler in [tools::gcc()?, tools::clang()?, tools::gxx()?.arg("-xc++")] {
        let compiler = compiler.dir(&unit).arg(builds::program("defined.c"));
        compiler
            .flags("-Wall -Wextra -Werror -Iinclude -o defined")
            .run()?;
        Cmd::new(unit.join("defined")).run()?;
    }
    Ok(())
}
