//! Lets one fault handler reach the models of every copy of this crate in the program.
//!
//! Each generated crate may carry a copy, with types and slots of its own. So the copies meet at a
//! weak symbol, and speak C's ABI. A change to [`Member`] or [`Request`] needs a new symbol.

use core::arch::asm;
use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicPtr, Ordering};

use super::{Failure, Form, Operation, slots};

/// A copy, in the list of those that have used their slots.
#[repr(C)]
struct Member {
    next: AtomicPtr<Member>,
    has_model: extern "C" fn(cp: u32) -> bool,
    /// False if it has no model with the operation.
    execute: extern "C" fn(&Request, result: &mut u128) -> bool,
}

/// An [`Operation`] and its coprocessor.
#[repr(C)]
struct Request {
    operands: [u128; 3],
    cp: u32,
    /// An index into [`Form::ALL`].
    form: usize,
    imm: u32,
    mask: u16,
}

static THIS: Member = Member {
    next: AtomicPtr::new(ptr::null_mut()),
    has_model,
    execute: serve,
};

extern "C" fn has_model(cp: u32) -> bool {
    slots::is_filled(cp)
}

extern "C" fn serve(request: &Request, result: &mut u128) -> bool {
    let Some(&form) = Form::ALL.get(request.form) else {
        return false;
    };
    let operation = Operation::new(form, request.imm, request.operands, request.mask);
    (slots::execute(request.cp, operation).map(|value| *result = value)).is_ok()
}

/// The start of the list. Stable Rust has no weak statics, so assembly defines it.
#[allow(named_asm_labels, reason = "`.ifndef` keeps it from being repeated")]
fn head() -> &'static AtomicPtr<Member> {
    let address: *const AtomicPtr<Member>;
    // SAFETY: the linker keeps one of these words, which is aligned, starts as null and is reached
    // only as this type.
    unsafe {
        asm!(
            ".ifndef __intrinsics_cde_copies_1",
            ".pushsection .bss.__intrinsics_cde_copies_1, \"aw\", %nobits",
            ".weak __intrinsics_cde_copies_1",
            ".balign 4",
            "__intrinsics_cde_copies_1: .zero 4",
            ".popsection",
            ".endif",
            "movw {0}, :lower16:__intrinsics_cde_copies_1",
            "movt {0}, :upper16:__intrinsics_cde_copies_1",
            out(reg) address,
            options(nomem, nostack, preserves_flags),
        );
        &*address
    }
}

/// Puts this copy in the list, once. Interrupts are masked, so that none finds it half done.
pub(super) fn join() {
    static HAS_JOINED: AtomicBool = AtomicBool::new(false);
    if !HAS_JOINED.swap(true, Ordering::Relaxed) {
        head().update(Ordering::AcqRel, Ordering::Acquire, |first| {
            THIS.next.store(first, Ordering::Release);
            ptr::from_ref(&THIS).cast_mut()
        });
    }
}

fn others() -> impl Iterator<Item = &'static Member> {
    // SAFETY: the list holds only statics.
    let follow = |link: &AtomicPtr<Member>| unsafe { link.load(Ordering::Acquire).as_ref() };
    core::iter::successors(follow(head()), move |member| follow(&member.next))
        .filter(|&member| !ptr::eq(member, &THIS))
}

/// Whether any copy has a model of coprocessor `cp`.
pub(crate) fn is_present(cp: u32) -> bool {
    slots::is_filled(cp) || others().any(|member| (member.has_model)(cp))
}

/// Asks the other copies for what gave this one a `failure`.
pub(super) fn execute(cp: u32, operation: Operation, failure: Failure) -> Result<u128, Failure> {
    let request = Request {
        operands: [operation.acc, operation.n, operation.m],
        cp,
        form: operation.form as usize,
        imm: operation.imm,
        mask: operation.mask,
    };
    let mut result = 0;
    if others().any(|member| (member.execute)(&request, &mut result)) {
        Ok(result)
    } else if is_present(cp) {
        Err(Failure::NoOperation)
    } else {
        Err(failure)
    }
}
