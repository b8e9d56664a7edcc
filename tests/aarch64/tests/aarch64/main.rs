//! `intrinsics-aarch64` against libLLVM, clang, rustc and QEMU.

mod compilers;
mod dispatch;
mod libllvm;
mod messages;
mod programs;
mod tables;

fn main() {
    let mut suite = intrinsics_harness::Suite::new();
    libllvm::add(&mut suite);
    compilers::add(&mut suite);
    dispatch::add(&mut suite);
    programs::add(&mut suite);
    messages::add(&mut suite);
    tables::add(&mut suite);
    suite.run();
}
