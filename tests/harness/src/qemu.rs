//! Running cross-compiled programs, and counting what they execute.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::Cmd;
use crate::code::Elf;
use crate::install::apt::{self, Source};

/// Older versions reject Hexagon v68.
const LEAST_VERSION: u32 = 10;

/// A program that runs for longer has hung, unless its test sets another [`Cmd::timeout`].
const TIMEOUT: Duration = Duration::from_secs(120);

/// User-mode QEMU for `hexagon`, `aarch64`, `riscv32`, `riscv64` or any other architecture.
///
/// Add QEMU's flags, such as `-cpu`, then the program and its arguments.
pub fn user(architecture: &str) -> Result<Cmd> {
    let qemu = emulator(&format!("qemu-{architecture}"), "qemu-user")?;
    // Where Debian's cross packages keep the dynamic loader.
    Ok(qemu.env("QEMU_LD_PREFIX", format!("/usr/{architecture}-linux-gnu")))
}

/// An Arm board, such as `mps3-an547`, that boots `firmware`.
///
/// Semihosting gives the firmware the command's standard streams and exit status.
pub fn system_arm(machine: &str, firmware: &Path) -> Result<Cmd> {
    Ok(emulator("qemu-system-arm", "qemu-system-arm")?
        .args(["-machine", machine])
        .flags("-display none -monitor none -serial none -nic none")
        .flags(
            "-chardev stdio,id=console -semihosting-config enable=on,target=native,chardev=console",
        )
        .arg("-kernel")
        .arg(firmware))
}

fn emulator(name: &str, package: &str) -> Result<Cmd> {
    let version = || -> Option<u32> {
        let banner = Cmd::new(name).arg("--version").read().ok()?;
        banner
            .split_once("version ")?
            .1
            .split('.')
            .next()?
            .parse()
            .ok()
    };
    apt::provide(&[package], Source::Backports, || {
        version() >= Some(LEAST_VERSION)
    })?;
    Ok(Cmd::new(name).timeout(TIMEOUT))
}

/// How many instructions (on Hexagon, packets) `qemu` executes inside each of `program`'s `symbols`.
///
/// `qemu` is the whole command that runs `program`. Functions that a symbol calls are not counted,
/// and a symbol that never runs is an error.
pub fn count(qemu: &Cmd, program: &Path, symbols: &[&str]) -> Result<Vec<u64>> {
    let elf = Elf::open(program)?;
    ensure!(
        elf.has_fixed_addresses()?,
        "{} is position-independent: link it with -Crelocation-model=static or -no-pie",
        program.display()
    );
    let ranges: Vec<_> = symbols
        .iter()
        .map(|symbol| elf.range(symbol))
        .collect::<Result<_>>()?;
    let executed = trace(qemu, &ranges)?;
    let count = |(symbol, range): (&&str, &Range<u64>)| {
        let count = executed
            .iter()
            .filter(|address| range.contains(address))
            .count();
        ensure!(count > 0, "`{symbol}` never ran in {}", program.display());
        Ok(count as u64)
    };
    symbols.iter().zip(&ranges).map(count).collect()
}

/// The address of each instruction or packet that `qemu` executes within `ranges`, in order.
///
/// With no range it gives them all.
pub fn trace(qemu: &Cmd, ranges: &[Range<u64>]) -> Result<Vec<u64>> {
    let log = NamedTempFile::new()?;
    let mut flags: Vec<OsString> = if qemu.is_named("qemu-system") {
        vec!["-accel".into(), "tcg,one-insn-per-tb=on".into()]
    } else {
        vec!["-one-insn-per-tb".into()]
    };
    flags.extend([
        "-d".into(),
        "exec,nochain".into(),
        "-D".into(),
        log.path().into(),
    ]);
    if !ranges.is_empty() {
        let spans = ranges
            .iter()
            .map(|range| format!("{:#x}+{:#x}", range.start, range.end - range.start));
        flags.extend([
            "-dfilter".into(),
            spans.collect::<Vec<_>>().join(",").into(),
        ]);
    }
    let mut traced = qemu.clone();
    traced.args.splice(0..0, flags);
    traced.run()?;

    let mut addresses = Vec::new();
    for line in BufReader::new(File::open(log.path())?).lines() {
        let line = line?;
        if line.starts_with("Trace ") {
            // Trace 0: 0x7f12340 [00000000/0000000000020110/00000000/00000201] kernel
            let address = line
                .split('/')
                .nth(1)
                .and_then(|hex| u64::from_str_radix(hex, 16).ok());
            addresses.push(address.with_context(|| format!("no address in QEMU's line `{line}`"))?);
        } else if line.starts_with("Stopped execution of TB chain") {
            // A timer came first. The instruction did not run, and is logged again when it does.
            addresses.pop();
        }
    }
    Ok(addresses)
}
