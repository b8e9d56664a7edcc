//! The intrinsics on any other architecture.

use core::array;

use crate::model::{self, Failure, Form, Operation, Value};

/// Runs an instruction on the model of coprocessor `cp`, given what `[d, n, m]` hold.
#[track_caller]
pub(crate) fn execute<R: Value>(
    form: Form,
    cp: u32,
    imm: u32,
    registers: [u128; 3],
    mask: u16,
) -> R {
    let operation = Operation::new(form, imm, registers, mask);
    let failure = match model::run(cp, operation, registers[0]) {
        Ok(result) => return R::from_u128(result),
        Err(failure) => failure,
    };
    let text = form.disassembly(cp, imm, None);
    match failure {
        Failure::NoModel => panic!(
            "cannot run `{text}`: this thread has no model of coprocessor {cp} \
             (see `intrinsics_cde::model::with_model`)"
        ),
        Failure::NoOperation => panic!("the model of coprocessor {cp} lacks `{text}`"),
    }
}

fn is_active<L>(pred: u16, lane: usize) -> bool {
    pred >> (lane * size_of::<L>()) & 1 != 0
}

/// # Safety
///
/// `base` is valid for reading each active lane.
pub(crate) unsafe fn load_active<L: Default, const N: usize>(base: *const L, pred: u16) -> [L; N] {
    array::from_fn(|lane| {
        if is_active::<L>(pred, lane) {
            // SAFETY: the caller's promise. `base` itself may be outside the allocation.
            unsafe { base.wrapping_add(lane).read() }
        } else {
            L::default()
        }
    })
}

/// # Safety
///
/// `base` is valid for writing each active lane.
pub(crate) unsafe fn store_active<L, const N: usize>(base: *mut L, lanes: [L; N], pred: u16) {
    for (lane, value) in lanes.into_iter().enumerate() {
        if is_active::<L>(pred, lane) {
            // SAFETY: as for loading.
            unsafe { base.wrapping_add(lane).write(value) }
        }
    }
}
