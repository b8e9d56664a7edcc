//! A vendor's own crate on the bitcode lowering, as `docs/bitcode.md` builds it.

use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_differential::{Input, Machine, Values, frames};
use intrinsics_harness::code::Elf;
use intrinsics_harness::manual::Page;
use intrinsics_harness::{
    Cmd, Output, Project, Result, Suite, ensure, generator, scratch, target, tools, write,
};
use intrinsics_mve_tests::builds;

pub fn add(suite: &mut Suite) {
    suite.test("vendors::the page's crate agrees with clang", agrees);
    suite.test("vendors::a stale archive is noticed without clang", stale);
    suite.test("vendors::mistakes are explained", mistakes);
}

/// The page's definitions, in an empty folder.
fn start(name: &str) -> Result<(PathBuf, String)> {
    _ = (tools::clang()?, tools::llvm("opt")?);
    let [definitions] = Page::read("docs/bitcode.md")?.code("tablegen")?;
    let folder = scratch(&format!("mve-vendor-{name}"))?.join("dsp");
    _ = fs::remove_dir_all(&folder);
    write(folder.join("dsp.td"), &definitions)?;
    Ok((folder, definitions))
}

fn command(folder: &Path, words: &str) -> Result<Cmd> {
    Ok(generator()?
        .dir(folder)
        .flags(words)
        .flags("dsp.td --out ."))
}

fn expect_failure(output: Output, message: &str) -> Result<()> {
    ensure!(
        output.status.code() == Some(1) && output.stderr.contains(message),
        "no `{message}` in\n{output}"
    );
    Ok(())
}

fn agrees() -> Result<()> {
    let (folder, _) = start("agrees")?;
    command(&folder, "gen")?.run()?;
    command(&folder, "bitcode")?.run()?;

    let c = "#include <arm_acle.h>\nvoid check(int *f) { f[0] = __ssat(__qadd(f[1], f[2]), 12); }";
    let symbols = || vec!["check".to_owned()];
    let (_, clang) = builds::clang("vendor", c, symbols())?;
    let input = |start| Input {
        place: start..start + 4,
        values: Values::Integers,
        kind: String::new(),
    };
    let before = frames("dsp", 12, &[4, 8].map(input), 500, |_, _| {});
    let batch = [("check".to_owned(), 12, &before[..])];

    let rust = "#![no_std]
        #[unsafe(no_mangle)]
        extern \"C\" fn check(f: &mut [i32; 3]) { f[0] = dsp::ssat::<12>(dsp::qadd(f[1], f[2])) }
        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }";
    let user = (Project::new("mve-vendor-user")
        .dependency(&folder, &[])
        .file("src/lib.rs", rust))
    .manifest("[lib]\ncrate-type = [\"staticlib\"]")
    .write()?;
    let user = user
        .target(target::THUMB_HARD)
        .release()
        .rustflag("-Ctarget-cpu=cortex-m33");
    for is_inlined in [true, false] {
        let flags = if is_inlined {
            "-Clinker-plugin-lto"
        } else {
            ""
        };
        let user = user.clone().rustflags(flags);
        let build = user.build()?;
        assert_eq!(
            build.stderr.contains("every intrinsic is a call"),
            !is_inlined
        );
        let mut machine = Machine::cortex_m55()?;
        machine.linker = machine.linker.arg("--plugin-opt=mcpu=cortex-m33");
        let out = scratch("mve-vendor-program")?;
        let ours = machine.link(&out, symbols(), &[build.library("mve-vendor-user")?])?;
        ensure!(
            ours.run_symbols(&batch)? == clang.run_symbols(&batch)?,
            "the results differ"
        );
        let elf = Elf::open(&out.join("program"))?;
        assert_eq!(
            elf.symbols()?.iter().any(|it| it.starts_with("dsp_")),
            !is_inlined
        );
    }
    let alone = intrinsics_harness::Cargo::new(&folder);
    write(
        folder.join("Cargo.toml"),
        fs::read_to_string(folder.join("Cargo.toml"))? + "\n[workspace]\n",
    )?;
    alone.clone().clippy()?;
    alone.target(target::THUMB_HARD).clippy()
}

fn stale() -> Result<()> {
    let (folder, definitions) = start("stale")?;
    let check = command(&folder, "gen --check")?.env("PATH", "");
    ensure!(
        command(&folder, "gen")?
            .run()?
            .stderr
            .contains("run `intrinsics-gen bitcode`")
    );
    expect_failure(check.output()?, "libdsp_bitcode.a is missing or stale")?;
    expect_failure(
        command(&folder, "bitcode")?.env("PATH", "").output()?,
        "need `clang` of LLVM 22",
    )?;
    command(&folder, "bitcode")?.run()?;
    check.run()?;
    command(&folder, "bitcode --check")?.run()?;

    // Only a rebuild sees what else has become of an archive.
    let archive = folder.join("bitcode/thumbv8m.main-none-eabihf/libdsp_machine_code.a");
    let mut bytes = fs::read(&archive)?;
    bytes.push(b'\n');
    write(&archive, bytes)?;
    expect_failure(
        command(&folder, "bitcode --check")?.output()?,
        "has other archives",
    )?;

    for (old, new) in [
        ("__qadd", "__qsub"),
        ("+dsp,", "+dsp,+hwdiv,"),
        ("Range<1, 32>", "Range<2, 32>"),
    ] {
        write(folder.join("dsp.td"), definitions.replace(old, new))?;
        command(&folder, "gen")?.run()?;
        expect_failure(check.output()?, "is missing or stale")?;
    }
    Ok(())
}

fn mistakes() -> Result<()> {
    let (folder, definitions) = start("mistakes")?;
    let all = [
        ("Range<1, 32>", "UImm<12>", "4096 are more than 1024"),
        (
            "Range<1, 32>",
            "OneOf<\"Width\", [], \"none\">",
            "`Width` has no value",
        ),
        (
            "Range<1, 32>",
            "OneOf<\"Width\", [-1, 0x80000000], \"two\">",
            "2147483648 does not fit `i32`",
        ),
        ("+dsp,", "dsp,", "is no list of features"),
        (
            "thumbv8m.main-none-eabihf",
            "../arm-none",
            "cannot be the name of a Rust target",
        ),
        ("__qadd($a, $b)", "__qadd($a, $c)", "`$c`"),
        (
            "i32:$b",
            "Type<\"u64\", \"uint32_t\">:$b",
            "cannot take `u64`, of 64 bits, as `uint32_t`",
        ),
        (
            "i32:$b",
            "AnyOf<TypeSet<\"Word\", [i32, u32], \"A word.\">>:$b",
            "a shim cannot be generic",
        ),
        (
            "__qadd($a, $b)",
            "__no_such_builtin($a, $b)",
            "__no_such_builtin",
        ),
    ];
    for (old, new, message) in all {
        let changed = definitions.replace(old, new).replace(
            "include \"bitcode.td\"",
            "include \"bitcode.td\"\ninclude \"immediates.td\"",
        );
        write(folder.join("dsp.td"), changed)?;
        expect_failure(command(&folder, "bitcode")?.output()?, message)?;
    }
    Ok(())
}
