//! The `target` module and its command against clang.

use intrinsics_harness::{Cmd, Compiler, Random, Result, Suite, generator, target, tools};
use intrinsics_hexagon::target::{Cpu, HvxLength, HvxVersion, Register, RegisterFile, Target};

pub fn add(suite: &mut Suite) {
    for &cpu in Cpu::ALL {
        suite.test(
            format!("target::{cpu} with every HVX option agrees with clang"),
            move || options(cpu),
        );
    }
    suite.test("target::the CPUs are clang's", cpus);
    suite.test("target::the register names are clang's", registers);
    suite.test(
        "target::rustc's flags give the same object attributes as clang's",
        rustflags,
    );
    suite.test("target::the command agrees with clang", command);
    suite.test(
        "target::the command takes clang's flags in any order",
        any_order,
    );
    suite.test("target::the command refuses nonsense", nonsense);
}

fn clang(flags: &str) -> Result<Cmd> {
    Ok(tools::clang()?.flags("--target=hexagon -xc").flags(flags))
}

/// The macros that are Hexagon's own, and the features that the driver passes; `None` if it refuses.
fn ask_clang(flags: &str) -> Result<Option<(String, String)>> {
    let output = clang(flags)?.flags("-v -dM -E -").output()?;
    let text = output.text();
    let is_ours = |line: &&str| {
        ["HEXAGON", "HVX", "QDSP6", "SYNC_COMPARE"]
            .iter()
            .any(|it| line.to_uppercase().contains(it))
    };
    let macros = text
        .lines()
        .filter(is_ours)
        .map(|line| format!("{line}\n"))
        .collect();
    let features = output.stderr.split("-target-feature ").skip(1);
    let features: Vec<_> = features.filter_map(|rest| rest.split(' ').next()).collect();
    Ok(output
        .status
        .success()
        .then(|| (macros, features.join(" "))))
}

fn describe(target: &Target) -> (String, String) {
    let features: Vec<_> = target.llvm_features().map(|it| it.to_string()).collect();
    (
        target.macros().map(|it| format!("{it}\n")).collect(),
        features.join(" "),
    )
}

fn options(cpu: Cpu) -> Result<()> {
    let plain = Target::new(cpu);
    let mut choices = vec![
        (String::new(), Ok(plain)),
        ("-mhvx".to_owned(), plain.with_hvx()),
    ];
    for &version in HvxVersion::ALL {
        choices.push((format!("-mhvx={version}"), plain.with_hvx_version(version)));
    }
    for (flags, target) in choices.clone() {
        for &length in HvxLength::ALL {
            let target = target.clone().and_then(|it| it.with_hvx_length(length));
            choices.push((format!("{flags} -mhvx-length={length}"), target));
        }
    }
    for (flags, target) in choices.clone() {
        choices.push((
            format!("{flags} -mhvx-ieee-fp"),
            target.and_then(|it| it.with_feature("+hvx-ieee-fp")),
        ));
    }
    for (flags, target) in choices {
        // clang accepts HVX on CPUs that never had it.
        if cpu.hvx().is_none() && !flags.is_empty() {
            assert!(target.is_err(), "{flags}");
        } else {
            let expected = ask_clang(&format!("-mcpu={cpu} {flags}"))?;
            assert_eq!(target.ok().as_ref().map(describe), expected, "{flags}");
        }
    }

    for (c_type, has) in [
        ("_Float16", cpu.has_float16()),
        ("__bf16", cpu.has_bfloat16()),
    ] {
        let check = clang(&format!("-mcpu={cpu} -fsyntax-only -"))?.stdin(format!("{c_type} x;"));
        assert_eq!(check.output()?.status.success(), has, "{c_type}");
    }
    Ok(())
}

fn cpus() -> Result<()> {
    let refusal = clang("-Xclang -target-cpu -Xclang none -fsyntax-only -")?
        .output()?
        .stderr;
    let known = refusal
        .split_once("values are: ")
        .and_then(|(_, list)| list.lines().next());
    let ours: Vec<_> = Cpu::ALL.iter().map(|cpu| cpu.name()).collect();
    assert_eq!(known, Some(ours.join(", ").as_str()));
    assert_eq!(ask_clang("")?, Some(describe(&Target::default())));
    Ok(())
}

fn registers() -> Result<()> {
    let names = Register::ALL
        .iter()
        .flat_map(|it| [&[it.name()], it.aliases()].concat());
    let mut names: Vec<_> = names.map(str::to_owned).collect();
    assert_eq!((Register::ALL.len(), names.len()), (184, 187));
    for prefix in ["r", "p", "c", "v", "q", "m", "cs", "sa", "lc"] {
        for number in 0..=32 {
            names.extend((0..4).map(|more| match more {
                0 => format!("{prefix}{number}"),
                _ => format!("{prefix}{}:{number}", number + more),
            }));
        }
    }
    let source = names
        .iter()
        .enumerate()
        .map(|(line, name)| format!("void f{line}(void) {{ __asm__(\"\" ::: \"{name}\"); }}\n"));
    let check = clang("-mhvx -fsyntax-only -ferror-limit=0 -")?.stdin(source.collect::<String>());
    let errors = check.output()?.stderr;
    for name in &names {
        let is_unknown = errors.contains(&format!("unknown register name '{name}'"));
        assert_eq!(Register::from_name(name).is_none(), is_unknown, "{name}");
    }

    // The assembler knows which control register each name stands for.
    let controls = Register::ALL
        .iter()
        .filter(|it| it.file() == RegisterFile::Control);
    let (mut named, mut numbered) = (String::new(), String::new());
    let is_numbered = |name: &str| name.trim_start_matches('c').starts_with(char::is_numeric);
    for register in controls.filter(|it| !is_numbered(it.name())) {
        let (first, is_pair) = (register.first(), register.count() == 2);
        let (to, high) = if is_pair {
            ("r1:0", format!("{}:", first + 1))
        } else {
            ("r0", String::new())
        };
        named += &format!("{to} = {register}\n");
        numbered += &format!("{to} = c{high}{first}\n");
    }
    let assemble =
        |source| intrinsics_harness::code::assemble("-triple=hexagon -mcpu=hexagonv81", source);
    assert_eq!(assemble(&named)?, assemble(&numbered)?);
    Ok(())
}

/// LLVM writes the CPU and the extensions that it has into the assembly.
fn rustflags() -> Result<()> {
    let attributes = |assembly: String| -> Vec<String> {
        let lines = assembly.lines().filter(|line| line.contains(".attribute"));
        lines
            .map(|line| line.split("//").next().unwrap_or(line).trim().to_owned())
            .collect()
    };
    for &cpu in Cpu::ALL {
        let mut choices = vec![("", Target::new(cpu))];
        if let Ok(target) = Target::new(cpu).with_hvx() {
            let ieee = target.with_feature("+hvx-ieee-fp");
            choices.push(ieee.map_or(("-mhvx", target), |it| {
                ("-mhvx -mhvx-qfloat -mhvx-ieee-fp", it)
            }));
        }
        for (flags, target) in choices {
            let expected = attributes(clang(&format!("-mcpu={cpu} {flags} -S -o - -"))?.read()?);
            let rustc = (Compiler::Stable.rustc()?.env("RUSTC_BOOTSTRAP", "1"))
                .args(["--target", target::HEXAGON])
                .flags(&target.rustflags().to_string())
                .flags("--crate-type=lib --emit=asm -o - -")
                .stdin("#![feature(no_core)] #![no_core]");
            assert!(!expected.is_empty());
            assert_eq!(attributes(rustc.read()?), expected, "{cpu} {flags}");
        }
    }
    Ok(())
}

fn command() -> Result<()> {
    let command = generator()?.flags("target hexagon");
    for flags in [
        "",
        "-mhvx",
        "-mcpu=v5",
        "-mno-nvj -mmemops -ffixed-r19",
        "-mcpu=hexagonv67t -mhvx",
        "-mcpu=hexagonv60 -mhvx -mhvx-length=128B",
        "-mhvx-ieee-fp -mhvx=V73 -mcpu=hexagonv79 -mhvx-length=64b",
        "-mcpu=hexagonv81 -mhvx -mhvx-ieee-fp -mhvx-qfloat -mlong-calls",
        "-mcpu=v66 -mcpu=v73 -mhvx=v68 -mhvx -mhvx-qfloat -mno-hvx-qfloat",
    ] {
        let print = |what| command.clone().flags(flags).args(["--print", what]).read();
        let found = (print("macros")?, print("features")?.trim_end().to_owned());
        assert_eq!(Some(found), ask_clang(flags)?, "{flags}");
        assert_eq!(ask_clang(&print("cflags")?)?, ask_clang(flags)?, "{flags}");
    }
    Ok(())
}

fn any_order() -> Result<()> {
    const OTHERS: &str = "-mcpu=v66 -mcpu=hexagonv79 -mv62 -mv67t -mv73 -mtune=hexagonv73 -G0 \
        -msmall-data-threshold=8 -msmall-data-limit=4 -mqdsp6-compat -mcabac -ffixed-r19 \
        --target=hexagon-unknown-none-elf -mhvx -mhvx=v66 -mhvx=V73 -mhvx-length=64b -mhvx-length=128B";
    let switches = "hvx hvx-qfloat hvx-ieee-fp long-calls memops nvj nvs packets".split(' ');
    let flags: Vec<_> = switches
        .flat_map(|it| [format!("-m{it}"), format!("-mno-{it}")])
        .chain(OTHERS.split(' ').map(String::from))
        .collect();
    let mut lines: Vec<_> = (Cpu::ALL.iter())
        .map(|cpu| cpu.name().replace("hexagon", "-m"))
        .collect();
    lines.push("-G 8 -target hexagon -mhvx -mno-hvx-ieee-fp -mno-hvx-qfloat -mno-hvx".to_owned());
    let mut random = Random::new(1);
    for length in (1..=16).cycle().take(96) {
        let line: Vec<_> = (0..length).map(|_| random.pick(&flags).as_str()).collect();
        lines.push(line.join(" "));
    }
    for line in lines {
        let command = generator()?.flags("target hexagon").flags(&line);
        let print = |what| command.clone().args(["--print", what]).output();
        let (macros, features) = (print("macros")?, print("features")?);
        assert!(matches!(macros.status.code(), Some(0 | 1)), "{macros}");
        let found = (macros.text(), features.text().trim_end().to_owned());
        assert_eq!(
            macros.status.success().then_some(found),
            ask_clang(&line)?,
            "{line}"
        );
    }
    Ok(())
}

fn nonsense() -> Result<()> {
    let command = generator()?.flags("target hexagon --print macros");
    for (flags, message) in [
        (
            "-mcpu=hexagonv70",
            "-mcpu=hexagonv70: unknown CPU; choose one of hexagonv5, hexagonv55, ",
        ),
        (
            "-mhvx=v99",
            "-mhvx=v99: unknown HVX version; choose one of v60, v62, ",
        ),
        ("--target=arm-none-eabi", "not a Hexagon target"),
        ("-mhvx=v67t", "-mhvx=v67t: unknown HVX version"),
        (
            "-mcpu=v5 -mhvx",
            "-mhvx: hexagonv5 has no HVX; choose one of hexagonv60, ",
        ),
        (
            "-mhvx -mhvx-length=256b",
            "unknown vector length; choose one of 64b, 128b",
        ),
        (
            "-mhvx-length=64b",
            "-mhvx-length=64b: HVX is off; turn it on with -mhvx",
        ),
        (
            "-mhvx=v66 -mhvx-ieee-fp",
            "HVX v66 has no floating point; choose one of v68, ",
        ),
    ] {
        let output = command.clone().flags(flags).output()?;
        assert_eq!(
            (output.status.code(), output.text().as_str()),
            (Some(1), ""),
            "{flags}"
        );
        assert!(
            output.stderr.contains(message),
            "{flags}: {}",
            output.stderr
        );
    }
    Ok(())
}
