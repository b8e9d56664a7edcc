//! Imported instructions beside the compilers' own, and the import beside `llvm-tblgen`.

use std::fs;
use std::path::Path;

use intrinsics_harness::bench::{Goal, Table, selected};
use intrinsics_harness::{Cargo, Cmd, Result, ensure, qemu, target, tools, workspace, write};
use intrinsics_riscv_tests::{append, c_compilers, generate, import, llvm_target, program};

/// Each loop, with the one extension that the peer is given for it.
const THEAD: [(&str, &str); 4] = [
    ("word_products", "xtheadmac"),
    ("word_rotations", "xtheadbb"),
    ("bit_fields", "xtheadba_xtheadbb"),
    ("post_increment", "xtheadmemidx"),
];
/// GCC 12 has none of T-Head's.
const ZBB: [(&str, &str); 3] = [
    ("chained_rotations", "zbb"),
    ("bit_counts", "zbb"),
    ("variable_rotations", "zbb"),
];

const CORE: &str = "rv64,zbb=on,xtheadba=on,xtheadbb=on,xtheadmac=on,xtheadmemidx=on";
const VENDORS: &str = "HasVendorXCVsimd HasVendorXCValu HasVendorXCVbitmanip HasVendorXCVmac HasVendorXCVmem \
    HasVendorXTHeadBa HasVendorXTHeadBb HasVendorXTHeadBs HasVendorXTHeadCondMov HasVendorXTHeadMac \
    HasVendorXTHeadMemIdx HasVendorXTHeadFMemIdx HasVendorXTHeadMemPair HasVendorXTHeadCmo HasVendorXTHeadSync";

fn main() -> Result<()> {
    if selected("riscv loops") {
        println!("{}", loops()?);
    }
    if selected("riscv import") {
        println!("{}", importing()?);
    }
    Ok(())
}

/// The instructions that 1,000 further elements cost `kernel`, and what the program answers.
fn measure(program: &Path, kernel: &str) -> Result<(f64, Vec<u8>)> {
    let run =
        |length| qemu::user("riscv64").map(|it| it.args(["-cpu", CORE]).arg(program).arg(length));
    let count = |length| qemu::count(&run(length)?, program, &[kernel]).map(|it| it[0] as f64);
    Ok((count("2")? - count("1")?, run("2")?.run()?.stdout))
}

fn loops() -> Result<Table> {
    let predicates = "HasVendorXTHeadBa HasVendorXTHeadBb HasVendorXTHeadMac HasVendorXTHeadMemIdx HasStdExtZbb HasStdExtZbbOrZbkb";
    let folder = generate(
        "bench",
        &import("bench", predicates)?
            .arg("--overlay")
            .arg(program("kernels.td"))
            .read()?,
    )?;
    let mut table = Table::new("RISC-V: instructions for 1,000 elements", "built in");
    let mut row = |title: String, ours: (f64, Vec<u8>), peer: (f64, Vec<u8>)| {
        ensure!(
            ours.1 == peer.1 && ours.1.len() == 8,
            "{title}: the answers differ"
        );
        table.row(&title, "", ours.0, peer.0, Goal::AtMost(1.0));
        Ok(())
    };

    write(folder.join("src/main.rs"), fs::read(program("kernels.rs"))?)?;
    append(&folder.join("Cargo.toml"), "[features]\nnative = []\n")?;
    let cargo = Cargo::new(&folder).target(target::RISCV64).release();
    for (kernel, extensions) in THEAD {
        let ours = measure(&cargo.build()?.executable("bench")?, kernel)?;
        let flag = format!("-Ctarget-feature=+{}", extensions.replace('_', ",+"));
        let peer = cargo
            .clone()
            .features("native")
            .rustflag(flag)
            .build()?
            .executable("bench")?;
        row(format!("Rust, `{kernel}`"), ours, measure(&peer, kernel)?)?;
    }

    let [gcc, clang] = c_compilers(64)?;
    let clang = (clang.0, clang.1.arg("-fuse-ld=lld"));
    for ((name, compiler), kernels, flags) in [
        (&clang, &THEAD[..], "-DTHEAD"),
        (&clang, &ZBB, ""),
        (&gcc, &ZBB, ""),
    ] {
        for (kernel, extensions) in kernels {
            let build = |more: &str| {
                let compiler = compiler
                    .clone()
                    .dir(&folder)
                    .flags("-O2 -nostdlib -mno-relax -Wl,--no-relax -o kernels");
                compiler
                    .flags(flags)
                    .flags(more)
                    .arg(program("kernels.c"))
                    .run()?;
                measure(&folder.join("kernels"), kernel)
            };
            row(
                format!("{name}, `{kernel}`"),
                build("")?,
                build(&format!("-DNATIVE -march=rv64gc_{extensions}"))?,
            )?;
        }
    }
    Ok(table)
}

fn importing() -> Result<Table> {
    let build = Cargo::new(workspace())
        .args(["--package=intrinsics-gen"])
        .release()
        .build()?;
    let ours = Cmd::new(build.executable("intrinsics-gen")?)
        .flags("import instructions")
        .arg(llvm_target()?);
    let llvm = tools::llvm_riscv_source()?;
    let peer = tools::llvm("llvm-tblgen")?
        .arg("--null-backend")
        .arg(llvm_target()?);
    let peer = peer
        .arg("-I")
        .arg(llvm.join("include"))
        .arg("-I")
        .arg(llvm.join("lib/Target/RISCV"));
    let (ours, peer) = (
        ours.flags("--name vendors --predicate")
            .flags(VENDORS)
            .best_of(5)?,
        peer.best_of(5)?,
    );
    let mut table = Table::new(
        "RISC-V: importing CORE-V and T-Head from `RISCV.td`",
        "llvm-tblgen --null-backend",
    );
    table.row(
        "CPU time",
        "ms",
        ours.cpu.as_secs_f64() * 1e3,
        peer.cpu.as_secs_f64() * 1e3,
        Goal::AtMost(1.0),
    );
    table.row(
        "memory",
        "MiB",
        ours.peak_mib,
        peer.peak_mib,
        Goal::AtMost(1.0),
    );
    Ok(table)
}
