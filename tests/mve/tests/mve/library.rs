//! CMSIS-DSP, which we did not write, gives on this machine the bytes that it gives under QEMU.

use std::fs;
use std::sync::LazyLock;

use intrinsics_differential::{HostC, Oracle};
use intrinsics_harness::{Result, Suite, ensure, tools};
use intrinsics_mve_tests::cmsis::{self, Function};

static ORACLE: LazyLock<Oracle<Function>> = LazyLock::new(|| {
    let functions = cmsis::functions();
    let device = cmsis::on_device("test", &functions);
    let oracle = device.and_then(|it| Oracle::record(&it, functions, |it| it.frames(24, None)));
    oracle.unwrap_or_else(|error| panic!("{error:#}"))
});

pub fn add(suite: &mut Suite) {
    let builds = [
        ("64", HostC::Gcc, "-O0"),
        ("64", HostC::Clang, "-O0"),
        ("32", HostC::Gcc, "-O0 -m32 -msse2 -mfpmath=sse"),
    ];
    for (bits, compiler, flags) in builds {
        suite.test(
            format!("cmsis::gives QEMU's bytes::{compiler}, {bits} bits"),
            move || {
                tools::debian(&["lib32gcc-12-dev", "libc6-dev-i386"])?;
                ORACLE.check(&cmsis::on_host(bits, compiler, flags, &cmsis::functions())?)
            },
        );
    }
    suite.test("cmsis::every function computes something", || {
        let all = ORACLE
            .cases
            .iter()
            .zip(ORACLE.before.iter().zip(&ORACLE.after));
        let idle = Vec::from_iter(all.filter(|it| it.1.0 == it.1.1).map(|it| it.0.to_string()));
        ensure!(idle.is_empty(), "these change nothing: {idle:?}");
        assert_eq!(ORACLE.cases.len(), 217);
        Ok(())
    });
    suite.test("cmsis::every file with a Helium path compiles", every_file);
}

/// The other tests compile the groups. This compiles what no group includes.
fn every_file() -> Result<()> {
    let groups = cmsis::groups()?.into_iter().map(fs::read_to_string);
    let included = groups.collect::<Result<String, _>>()?;
    let mut count = 0;
    for folder in fs::read_dir(tools::cmsis_dsp()?.join("Source"))? {
        for file in fs::read_dir(folder?.path()).into_iter().flatten() {
            let path = file?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            if !name.ends_with(".c")
                || !["ARM_MATH_MVE", "ARM_MATH_HELIUM"]
                    .iter()
                    .any(|it| text.contains(it))
            {
                continue;
            }
            count += 1;
            if !included.contains(&format!("\n#include \"{name}\"")) {
                for compiler in [HostC::Gcc, HostC::Clang] {
                    cmsis::host_compiler(compiler)?
                        .flags("-c -o /dev/null")
                        .arg(&path)
                        .run()?;
                }
            }
        }
    }
    assert_eq!(count, 330);
    Ok(())
}
