//! The intrinsics on any other architecture.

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
