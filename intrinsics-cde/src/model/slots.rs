//! Which model serves each coprocessor.

use core::cell::Cell;
use core::mem::transmute;
use core::ptr::NonNull;

use super::Model;
use crate::imm::{Bits3, Imm};
use crate::lowering::fenced;

type Slot = Cell<Option<NonNull<dyn Model>>>;

/// Makes `model` that of coprocessor `CP` while `body` runs.
///
/// # Panics
///
/// If the coprocessor has a model already, and on the target in unprivileged code.
#[track_caller]
pub fn with_model<const CP: u32, R>(model: &mut dyn Model, body: impl FnOnce() -> R) -> R
where
    Imm<CP>: Bits3,
{
    struct Remove(u32);

    impl Drop for Remove {
        fn drop(&mut self) {
            with_slot(self.0, |slot| slot.set(None));
        }
    }

    // SAFETY: this only lengthens the lifetime, and `Remove` empties the slot before that ends.
    let model = unsafe { transmute::<&mut dyn Model, NonNull<dyn Model>>(model) };
    let was_free = with_slot(CP, |slot| {
        let present = slot.get();
        slot.set(present.or(Some(model)));
        present.is_none()
    });
    assert!(was_free, "coprocessor {CP} has a model already");
    let _remove = Remove(CP);
    fenced(body)
}

/// Makes `model` that of coprocessor `CP` from now on, in place of any other. Inside
/// [`with_model`], that lasts until it returns.
///
/// This is for firmware whose start-up code returns. With the `nightly` feature an intrinsic can
/// move above this call, which it cannot with [`with_model`].
///
/// # Panics
///
/// On the target, in unprivileged code.
pub fn install_model<const CP: u32>(model: &'static mut dyn Model)
where
    Imm<CP>: Bits3,
{
    with_slot(CP, |slot| slot.set(Some(model.into())));
}

/// Whether a generated function is to run its own semantics.
#[doc(hidden)]
#[inline(always)]
#[must_use]
pub fn is_host_without_model(cp: u32) -> bool {
    cfg!(not(cde_target)) && with_slot(cp, |slot| slot.get().is_none())
}

#[cfg(any(not(cde_target), feature = "emulate"))]
pub(crate) enum Failure {
    NoModel,
    NoOperation,
}

/// What the destination holds after `operation`, given what it held before.
#[cfg(any(not(cde_target), feature = "emulate"))]
pub(crate) fn run(cp: u32, operation: super::Operation, before: u128) -> Result<u128, Failure> {
    let result = execute(cp, operation);
    #[cfg(cde_target)]
    let result = result.or_else(|failure| super::copies::execute(cp, operation, failure));
    let byte = |index| 0u8.wrapping_sub((operation.mask >> index) as u8 & 1);
    let active = u128::from_le_bytes(core::array::from_fn(byte));
    Ok(result? & active | before & !active)
}

/// What the model in the slot of `cp` makes of `operation`.
#[cfg(any(not(cde_target), feature = "emulate"))]
pub(super) fn execute(cp: u32, operation: super::Operation) -> Result<u128, Failure> {
    /// A model out of its slot, so that it cannot be entered twice. It goes back even on a panic.
    struct Borrowed<'a>(&'a Slot, NonNull<dyn Model>);

    impl Drop for Borrowed<'_> {
        fn drop(&mut self) {
            self.0.set(self.0.get().or(Some(self.1)));
        }
    }

    with_slot(cp, |slot| {
        let mut borrowed = Borrowed(slot, slot.take().ok_or(Failure::NoModel)?);
        // SAFETY: a slot holds only live, exclusive borrows, and this one has left it.
        let model = unsafe { borrowed.1.as_mut() };
        model.execute(operation).ok_or(Failure::NoOperation)
    })
}

#[cfg(not(cde_target))]
fn with_slot<R>(cp: u32, body: impl FnOnce(&Slot) -> R) -> R {
    crate::std::thread_local! {
        static SLOTS: [Slot; 8] = const { [const { Cell::new(None) }; 8] };
    }
    SLOTS.with(|slots| body(&slots[cp as usize]))
}

#[cfg(cde_target)]
fn with_slot<R>(cp: u32, body: impl FnOnce(&Slot) -> R) -> R {
    use core::arch::asm;
    use core::sync::atomic::{AtomicBool, Ordering};

    struct Locked(AtomicBool, Slot);
    // SAFETY: a slot is reached only under its lock, and models are `Send`.
    unsafe impl Sync for Locked {}
    static SLOTS: [Locked; 8] = [const { Locked(AtomicBool::new(false), Cell::new(None)) }; 8];

    let (before, now): (u32, u32);
    // SAFETY: it only masks interrupts.
    unsafe {
        asm!("mrs {}, primask", "cpsid i", "mrs {}, primask", out(reg) before, out(reg) now,
            options(nostack, preserves_flags));
    }
    assert!(now & 1 != 0, "only privileged code can change a model");
    // The mask keeps this core's handlers from waiting for the lock, which keeps other cores out.
    let Locked(is_held, slot) = &SLOTS[cp as usize];
    while is_held.swap(true, Ordering::Acquire) {}
    #[cfg(feature = "emulate")]
    super::copies::join();
    let result = body(slot);
    is_held.store(false, Ordering::Release);
    // SAFETY: it restores the mask.
    unsafe { asm!("msr primask, {}", in(reg) before, options(nostack, preserves_flags)) };
    result
}

#[cfg(all(cde_target, feature = "emulate"))]
pub(super) fn is_filled(cp: u32) -> bool {
    with_slot(cp, |slot| slot.get().is_some())
}
