//! Checks that the ID registers tell what the kernel tells.

use intrinsics_aarch64::cpu;

fn main() {
    // SAFETY: Linux emulates the registers.
    let registers = unsafe { cpu::read_id_registers() };
    // QEMU 10 has these in the registers alone.
    let hidden = registers & "ssbs+wfxt".parse().unwrap();
    assert_eq!(registers, cpu::features() | hidden);
}
