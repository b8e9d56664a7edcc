//! What the AArch64 tests and benchmarks share: the oracles, and seeded inputs.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use intrinsics_aarch64::target::{Architecture, Cpu, Extensions, FmvFeature};
use intrinsics_harness::{Cmd, Project, Random, Result, bail, qemu, scratch, tools, workspace};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/aarch64.md")]
#[doc = include_str!("../../../docs/aarch64-targets.md")]
struct Manual;

/// A file in this package's `programs`.
pub fn program(name: &str) -> PathBuf {
    workspace().join("tests/aarch64/programs").join(name)
}

/// The program that answers from libLLVM. `programs/oracle.cpp` has its questions.
pub fn oracle() -> Result<Cmd> {
    static BUILT: LazyLock<Result<PathBuf>> = LazyLock::new(|| {
        let executable = scratch("aarch64-oracle")?.join("oracle");
        _ = tools::llvm_include_dir()?;
        let flags = tools::llvm("llvm-config")?
            .flags("--cxxflags --ldflags --libs")
            .read()?;
        tools::gxx()?
            .args(["-O2", "-o"])
            .arg(&executable)
            .arg(program("oracle.cpp"))
            .flags(&flags)
            .run()?;
        Ok(executable)
    });
    match &*BUILT {
        Ok(executable) => Ok(Cmd::new(executable)),
        Err(error) => bail!("{error:#}"),
    }
}

/// clang for AArch64 Linux, with multiversioning on.
pub fn clang() -> Result<Cmd> {
    _ = tools::aarch64_gcc()?;
    Ok(tools::clang()?.flags("--target=aarch64-linux-gnu --rtlib=compiler-rt"))
}

/// Links objects and libraries with what clang's resolvers need.
pub fn link(inputs: &[&Path], executable: &Path) -> Result<()> {
    let gcc = tools::aarch64_gcc()?
        .flags("-O2 -static -I")
        .arg(tools::llvm_include_dir()?);
    gcc.args(inputs)
        .arg(program("cpu_features.c"))
        .arg("-o")
        .arg(executable)
        .run()
        .map(drop)
}

/// The command that runs `executable` on one of QEMU's CPUs.
pub fn on(cpu: &str, executable: &Path) -> Result<Cmd> {
    Ok(qemu::user("aarch64")?.args(["-cpu", cpu]).arg(executable))
}

/// A valid value for `-march`.
pub fn march(random: &mut Random) -> String {
    let architecture = random.pick(Architecture::ALL);
    spelling(random, architecture.name(), architecture.aliases()).to_owned() + &modifiers(random)
}

/// A valid value for `-mcpu`.
pub fn mcpu(random: &mut Random) -> String {
    let cpu = random.pick(Cpu::ALL);
    spelling(random, cpu.name(), cpu.aliases()).to_owned() + &modifiers(random)
}

/// Up to six modifiers, each after a `+`.
pub fn modifiers(random: &mut Random) -> String {
    // These have rules beyond the tables, or many dependants.
    const TRICKY: &str = "crypto aes sha2 sha3 sm4 fp fp16 fp16fml simd sve sve2 sme rdma \
        sve2-aes sve2-sm4 sve2-sha3 sve2-bitperm sve-aes sve-sm4 sve-sha3 sve-bitperm";
    let tricky: Vec<_> = TRICKY.split(' ').collect();
    let all: Vec<_> = Extensions::selectable()
        .iter()
        .map(|extension| extension.name())
        .collect();
    let count = random.below(7);
    let modifier = |_| {
        let names = if random.one_in(2) { &tricky } else { &all };
        format!("+{}{}", random.pick(&["", "no"]), random.pick(names))
    };
    (0..count).map(modifier).collect()
}

/// One to three distinct features of `among`.
pub fn fmv_names(random: &mut Random, among: &[FmvFeature]) -> Vec<&'static str> {
    let mut features = among.to_vec();
    random.shuffle(&mut features);
    features.truncate(1 + random.below(3));
    features
        .iter()
        .map(|feature| spelling(random, feature.name(), feature.aliases()))
        .collect()
}

fn spelling(random: &mut Random, name: &'static str, aliases: &[&'static str]) -> &'static str {
    if aliases.is_empty() || random.one_in(2) {
        name
    } else {
        aliases[random.below(aliases.len())]
    }
}

/// A crate that depends on `intrinsics-aarch64`.
pub fn project(name: &str) -> Project {
    Project::new(&format!("aarch64-{name}")).dependency("intrinsics-aarch64", &[])
}

/// QEMU's CPUs that differ in their features, with how many QEMU 10 gives each.
pub const CPUS: [(&str, usize); 9] = [
    ("cortex-a53", 5),
    ("neoverse-n1", 11),
    ("a64fx", 11),
    ("neoverse-v1", 24),
    ("max,sve=off", 29),
    ("cortex-a710", 33),
    ("neoverse-n2", 34),
    ("max,sme=off", 37),
    ("max", 40),
];
