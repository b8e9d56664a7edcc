//! `intrinsics-gen verify`, as a user runs it. The host must be x86-64, whose instructions some of these run.

mod bare;
mod command;
mod host;
mod riscv;
mod runners;

use intrinsics_harness::Suite;
use intrinsics_harness::manual::Page;

fn main() {
    let mut suite = Suite::new();
    suite.test("verify: real RISC-V instructions pass", riscv::real);
    suite.test("verify: their Rust passes", riscv::rust);
    suite.test("verify: planted slips are caught", riscv::slips);
    suite.test(
        "verify: a core that lacks them is quick to say so",
        riscv::illegal,
    );
    suite.test("verify: each kind of operand passes", host::types);
    suite.test("verify: a slip in each kind is caught", host::slips);
    suite.test("verify: trouble is named, and the rest run", host::trouble);
    suite.test("verify: each lowering in force is checked", host::lowerings);
    suite.test(
        "verify: the model is never its own judge",
        host::nothing_checked,
    );
    suite.test("verify: the seed alone chooses the inputs", host::seeds);
    suite.test("verify: a faulty runner does not pass", runners::faulty);
    suite.test("verify: a runner may be a board", runners::boards);
    suite.test("verify: a hung simulator is ended", runners::hung);
    suite.test("verify: bad commands are refused", runners::bad_commands);
    suite.test("verify: the emitted test runs on RV32", bare::emitted);
    suite.test("verify: it needs only putchar", bare::needs_only_putchar);
    suite.test("verify: emitting spares other files", bare::other_files);
    suite.test("verify: traps without a system", bare::traps);
    suite.test("verify: a big-endian machine", bare::big_endian);
    suite.test("docs/verify.md runs as written", || {
        _ = (
            intrinsics_own_tests::riscv_linux_gcc()?,
            intrinsics_harness::qemu::user("riscv64")?,
        );
        Page::read("docs/verify.md")?.follow()
    });
    suite.run();
}
