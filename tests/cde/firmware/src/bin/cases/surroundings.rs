//! What the code around an intrinsic keeps in registers must survive it.

use core::arch::asm;
use core::hint::black_box;

use intrinsics_cde::coprocessor::*;
use intrinsics_cde::volatile::*;
use intrinsics_cde::{uint32x4_t, vld1q_z_u32, vst1q_p_u32};

/// Keeps a predicate and twelve floats live across `$call`.
macro_rules! across {
    ($($call:expr;)*) => {$({
        #[inline(never)]
        unsafe fn run(floats: *mut f32) -> u32 {
            let predicate: u32;
            // SAFETY: the floats are the caller's, the core has MVE, and the coprocessor has a model.
            unsafe {
                let live = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
                let live = live.map(#[inline(always)] |index| floats.add(index).read_volatile() + 1.0);
                // Writing through the pointer keeps the additions before the call.
                for (index, &float) in live.iter().enumerate() {
                    floats.add(index).write_volatile(float);
                }
                asm!(".inst.w 0xeeed0a10 @ vmsr p0, r0", in("r0") 0x5a3c);
                black_box($call);
                asm!(".inst.w 0xeefd0a10 @ vmrs r0, p0", out("r0") predicate);
                for (index, float) in live.into_iter().enumerate() {
                    floats.add(index).write_volatile(float * floats.add(index).read_volatile());
                }
            }
            predicate
        }
        let mut floats = [2.0; 12];
        // SAFETY: there are twelve floats.
        let predicate = unsafe { run(black_box(floats.as_mut_ptr())) };
        assert_eq!((predicate, floats), (0x5a3c, [9.0; 12]), stringify!($call));
    })*};
}

const V: uint32x4_t = uint32x4_t::splat(7);

#[inline(always)]
fn store_and_say_so() -> bool {
    let mut words = [0; 4];
    // SAFETY: there are four words.
    unsafe { vst1q_p_u32(words.as_mut_ptr(), V, 0xf0) };
    words == [0, 7, 0, 0]
}

pub fn check() {
    check_access();
    if !firmware::has_mve() {
        return;
    }
    across! {
        vcx3a_u32::<0, 1>(1, 2, 3);
        vcx3da_u64::<0, 1>(1, 2, 3);
        vcx1q_u8::<0, 1>();
        vcx1q_m::<0, 1, _>(V, 0xff);
        vcx2q_m::<0, 1, _>(V, V, 0xff);
        vcx3qa_m::<0, 1, _>(V, V, V, 0xff);
    }
    // In a shim these are the compiler's own instructions, so the predicate register is its to use.
    if !cfg!(inlined) {
        across! {
            vld1q_z_u32(black_box([1, 2, 3, 4].as_ptr()), 0xff);
            store_and_say_so();
        }
    }
    assert_eq!(
        under_two_predicates(black_box(0x0ff0), black_box(0)),
        [1, 7, 7, 4]
    );
}

/// The compiler keeps `outer` in the predicate register, where it can, while assembly uses `inner`.
#[inline(never)]
fn under_two_predicates(outer: u16, inner: u16) -> [u32; 4] {
    let mut words = [1, 2, 3, 4];
    // SAFETY: there are four words, the core has MVE, and the coprocessor has a model.
    unsafe {
        let loaded = vld1q_z_u32(black_box(words.as_ptr()), outer);
        vst1q_p_u32(
            words.as_mut_ptr(),
            vcx2q_m::<0, 1, _>(V, loaded, inner),
            outer,
        );
    }
    words
}

/// QEMU keeps only the floating-point unit's bits of CPACR and NSACR.
fn check_access() {
    // SAFETY: this is Secure, privileged code, and the two addresses are those registers.
    unsafe {
        allow_non_secure_fp();
        let [cpacr, nsacr] = (0xe000_ed88 as *const [u32; 2]).read_volatile();
        assert_eq!((cpacr, nsacr), (0xf << 20, 0b11 << 10));
        assert!(!is_enabled::<0>());
    }
}
