//! `include/host` as users meet it.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use intrinsics_differential::HostC;
use intrinsics_differential::Machine;
use intrinsics_harness::manual::Page;
use intrinsics_harness::{
    Cmd, Random, Result, Suite, ensure, reject, scratch, tools, workspace, write,
};
use intrinsics_hexagon_tests::{Processor, Program};

pub fn add(suite: &mut Suite) {
    for compiler in HostC::ALL {
        suite.test(
            format!("headers::{compiler} refuses what the device would"),
            move || refusals(compiler),
        );
        suite.test(
            format!("headers::{compiler} has clang's accessors"),
            move || accessors(compiler),
        );
    }
    for compiler in [HostC::Gcc, HostC::ClangCxx] {
        suite.test(
            format!("headers::{compiler} stops at a mistake if asked"),
            move || mistakes(compiler),
        );
    }
    for compiler in [HostC::Gcc, HostC::Clang] {
        suite.test(format!("headers::{compiler} takes the manual's flags"), move || {
            let flags = "-O1 -fno-strict-aliasing -flax-vector-conversions -DINTRINSICS_HEXAGON_IGNORE_ASM -DINTRINSICS_OUT_OF_LINE";
            assert_eq!(built(compiler, "idioms", flags)?.read()?, "3 2");
            Ok(())
        });
    }
    suite.test("headers::macros choose the processor", processors);
    suite.test("headers::the manual's C runs", manual);
}

fn source(name: &str) -> PathBuf {
    workspace().join("tests/hexagon-model/programs").join(name)
}

fn refusals(compiler: HostC) -> Result<()> {
    let v73 = compiler
        .command("intrinsics-hexagon")?
        .arg("-D__HVX_ARCH__=73");
    reject::c(&v73, &source("refused.c"))?;
    for (call, reason) in [
        ("Q6_R_asl_RI(n, n)", "constant"),
        ("Q6_R_dmwait()", "the host model has no DMA engine"),
    ] {
        let text = format!("#include <hexagon_protos.h>\nint f(int n) {{ return {call}; }}\n");
        let file = write(
            scratch(&format!("hexagon-model/refused-{compiler}"))?.join("call.c"),
            text,
        )?;
        let output = v73.clone().arg("-fsyntax-only").arg(file).output()?;
        ensure!(
            !output.status.success() && output.stderr.contains(reason),
            "{call}: {}",
            output.stderr
        );
    }
    Ok(())
}

fn built(compiler: HostC, name: &str, flags: &str) -> Result<Cmd> {
    let program = scratch(&format!("hexagon-model/{name}-{compiler}"))?.join("program");
    let build = compiler
        .command("intrinsics-hexagon")?
        .flags("-Wall -Wextra -Wpedantic -Wshadow -Werror")
        .flags(flags);
    build
        .arg(source(&format!("{name}.c")))
        .arg("-o")
        .arg(&program)
        .run()?;
    Ok(Cmd::new(program))
}

fn mistakes(compiler: HostC) -> Result<()> {
    let checked = built(compiler, "mistakes", "-DINTRINSICS_HEXAGON_CHECKS")?;
    for (number, start, end) in [
        (
            0,
            "mistakes.c:13: Q6_vmem_QRIV: the address 0x",
            "4 is not aligned to 128 bytes",
        ),
        (
            1,
            "mistakes.c:14: Q6_vgather_ARMVw: lane 0 has 4 bytes at offset 128",
            "ends at offset 127",
        ),
        (
            2,
            "mistakes.c:15: Q6_vscatteracc_RMVwV: the address",
            "2 is not aligned to 4 bytes",
        ),
        (
            3,
            "mistakes.c:16: Q6_circ_load_update_W: `k` is -3",
            "to 128 KiB",
        ),
    ] {
        let output = checked.clone().arg(number.to_string()).output()?;
        let is_named = output.stderr.contains(start) && output.stderr.trim_end().ends_with(end);
        ensure!(
            !output.status.success() && is_named,
            "mistake {number}: {}",
            output.stderr
        );
    }
    // As on the device, the address is rounded down.
    assert_eq!(built(compiler, "mistakes", "")?.arg("0").read()?, "-1 0\n");
    Ok(())
}

fn processors() -> Result<()> {
    let clang = Processor::plain(73, 64)
        .clang()?
        .flags("-dM -E -xc /dev/null")
        .read()?;
    let is_hexagon = |line: &&str| {
        ["__HEX", "__HVX", "__hex", "__qdsp"]
            .iter()
            .any(|it| line.contains(it))
    };
    let macros = Vec::from_iter(clang.lines().filter(is_hexagon)).join("\n");
    let chip = write(scratch("hexagon-model/chip")?.join("chip.h"), macros + "\n")?;
    for (flags, expected) in [
        ("", "1 81 81 128 ieee"),
        ("-D__hexagon__ -D__HVX_ARCH__=73", "1 73 73 128 ieee v73"),
        ("-D__HEXAGON_ARCH__=66 -D__HVX_LENGTH__=64", "1 66 66 64"),
        (
            "-D__HEXAGON_ARCH__=79 -D__HVX_ARCH__=68",
            "1 79 68 128 ieee",
        ),
        ("-D__HEXAGON_ARCH__=5", "1 5"),
        (&format!("-include {}", chip.display()), "1 73 73 64 v73"),
    ] {
        assert_eq!(
            built(HostC::Gcc, "macros", flags)?.read()?,
            expected,
            "with `{flags}`"
        );
    }
    for (flags, expected) in [
        ("-D__HVX_ARCH__=74", "must each be one of 5, 55, 60,"),
        ("-D__HVX_LENGTH__=256", "__HVX_LENGTH__ must be 64 or 128"),
    ] {
        let error = built(HostC::Gcc, "macros", flags)
            .err()
            .map(|it| format!("{it:#}"));
        ensure!(
            error.is_some_and(|it| it.contains(expected)),
            "`{flags}` is not refused"
        );
    }
    Ok(())
}

/// A function on a frame that stores what each accessor of clang's `hexagon_types.h` gives, and its size.
fn accessor_calls(is_cxx: bool) -> Result<(String, usize)> {
    let header = fs::read_to_string(tools::clang_headers_dir()?.join("hexagon_types.h"))?;
    let names = header
        .lines()
        .filter_map(|it| it.strip_prefix("#define ")?.split([' ', '(']).next());
    let mut calls = Vec::new();
    for name in BTreeSet::from_iter(names) {
        let [prefix, action, lane] = match Vec::from_iter(name.rsplitn(3, '_'))[..] {
            [lane, action @ ("GET" | "PUT" | "CREATE"), prefix] => [prefix, action, lane],
            _ => continue,
        };
        if prefix == "HEXAGON_HVX" {
            let part = if lane == "W" { "pair" } else { "f->low" };
            calls.push(match (action, lane) {
                ("GET", "W") => format!("Q6_V_hi_W({name}(pair))[1]"),
                ("GET", _) => format!("{name}(pair)[1]"),
                ("PUT", _) => {
                    format!("{name}(pair, {part})[1] ^ 3 * (long long){name}(pair, {part})[33]")
                }
                _ => format!("{name}(f->high, f->low)[33]"),
            });
            continue;
        }
        let (width, whole) = if prefix.ends_with("32") {
            (32, "(int)in[8]")
        } else {
            (64, "in[8]")
        };
        let (ty, bits) = match lane.trim_start_matches('U').chars().next() {
            Some('B') => ("signed char", 8),
            Some('H') => ("short", 16),
            Some('W') => ("int", 32),
            _ => ("long long", 64),
        };
        let parts = Vec::from_iter((0..width / bits).map(|n| format!("({ty})in[{n}]")));
        let (arguments, method) = match action {
            "GET" => (whole.to_owned(), format!("({whole}).{lane}()")),
            "PUT" => (
                format!("{whole}, {}", parts[0]),
                format!("({whole}).{lane}({})", parts[0]),
            ),
            _ => (parts.join(", "), format!("({})", parts.join(", "))),
        };
        // clang's leaves the upper half of a word that it creates undefined.
        let cast = if (action, width) == ("CREATE", 32) {
            "(int)"
        } else {
            ""
        };
        calls.push(format!("{cast}{name}({arguments})"));
        calls.extend(is_cxx.then(|| format!("HEXAGON_Vect{width}C{method}")));
    }
    calls.extend(
        is_cxx.then(|| "HVX_Vect(f->high, f->low).V0(f->high).V1(f->low).V1()[2]".to_owned()),
    );
    assert!(calls.len() > 250);
    let stores = calls
        .iter()
        .enumerate()
        .map(|(n, it)| format!("f->out[{n}] = {it};\n"));
    let source = format!(
        "#include <hexagon_types.h>\n{}void accessors(void *frame) {{\n\
         struct F {{ HVX_Vector low, high; long long in[9], out[{}]; }} *f = (struct F *)frame;\n\
         long long *in = f->in;\n\
         HVX_VectorPair pair = Q6_W_vcombine_VV(Q6_V_vnot_V(f->high), Q6_V_vnot_V(f->low));\n{}}}\n",
        if is_cxx { "extern \"C\" " } else { "" },
        calls.len(),
        String::from_iter(stores)
    );
    Ok((source, 256 + 8 * (9 + calls.len())))
}

fn accessors(compiler: HostC) -> Result<()> {
    let name = format!("accessors-{compiler}");
    let folder = scratch(&format!("hexagon-model/{name}"))?;
    let (text, size) = accessor_calls(compiler.is_cxx())?;
    let source = write(
        folder.join(if compiler.is_cxx() {
            "calls.cc"
        } else {
            "calls.c"
        }),
        text,
    )?;
    let compiled = |compiler: Cmd, name: &str| {
        let object = folder.join(name);
        compiler
            .flags("-O1 -w -c")
            .arg(&source)
            .arg("-o")
            .arg(&object)
            .run()
            .map(|_| [object])
    };
    let symbols = || vec!["accessors".to_owned()];
    let device = compiled(Processor::QEMU.clang()?.arg("-fno-exceptions"), "device.o")?;
    let device = Program::link_symbols(&name, symbols(), &device)?;
    let host = Machine::native(tools::gcc()?).link(
        &folder,
        symbols(),
        &compiled(compiler.command("intrinsics-hexagon")?, "host.o")?,
    )?;

    let mut frames = vec![0; 20 * size];
    Random::named("accessors").fill(&mut frames);
    let batch = [(symbols().remove(0), size, &frames[..])];
    let (expected, found) = (
        device.run_symbols(&batch)?.concat(),
        host.run_symbols(&batch)?.concat(),
    );
    assert_ne!(expected, frames);
    match expected
        .iter()
        .zip(&found)
        .position(|(one, other)| one != other)
    {
        Some(at) => intrinsics_harness::bail!(
            "`out[{}]` of {} differs",
            (at % size - 256) / 8 - 9,
            source.display()
        ),
        None => Ok(()),
    }
}

fn manual() -> Result<()> {
    let (page, home) = (Page::read("docs/hexagon-host-c.md")?, tempfile::tempdir()?);
    let home = home.path();
    std::os::unix::fs::symlink(workspace(), home.join("intrinsics-gen"))?;
    for block in page.blocks() {
        block
            .file_name()
            .map(|path| write(home.join(path), &block.text))
            .transpose()?;
    }
    page.check_output(home)
}
