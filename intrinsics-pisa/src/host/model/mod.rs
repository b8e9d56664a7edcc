//! What each intrinsic does on the host. The generated wrappers call these by name.

pub(crate) mod approximate;
pub(crate) mod atomic;
pub(crate) mod convert;
mod double;
pub(crate) mod float;
pub(crate) mod integer;
pub(crate) mod registers;
mod rounding;
mod scalar;
pub(crate) mod subgroup;
