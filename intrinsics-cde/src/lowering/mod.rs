//! What the generated functions call.

#[cfg(cde_target)]
mod assembly;
#[cfg(not(cde_target))]
mod host;
mod lanes;
#[cfg(cde_llvm)]
mod llvm;

#[allow(unused_imports, reason = "what is used depends on the build")]
pub(crate) use crate::generated::support::float;
#[cfg(cde_target)]
pub(crate) use assembly::*;
#[cfg(not(cde_target))]
pub(crate) use host::*;
#[allow(unused_imports, reason = "what is used depends on the build")]
pub(crate) use lanes::*;
#[cfg(cde_llvm)]
pub(crate) use llvm::*;

/// The predicate for the first `count` lanes of `lane_bytes` each.
#[cfg(any(not(cde_shims), feature = "emulate"))]
#[inline(always)]
pub(crate) fn first_lanes(count: u32, lane_bytes: u32) -> u16 {
    let bytes = count.min(16 / lane_bytes) * lane_bytes;
    ((1u32 << bytes) - 1) as u16
}

/// Runs `body` so that nothing in it can move before or after the call, not even pure arithmetic.
#[inline]
pub(crate) fn fenced<R>(body: impl FnOnce() -> R) -> R {
    fn call<R, F: FnOnce() -> R>(body: F) -> R {
        body()
    }
    let function: fn(_) -> R = call;
    // SAFETY: it reads a local. The optimiser may not assume what a volatile read gives, so it can
    // neither inline the function nor know it to be pure.
    let unknown = unsafe { (&raw const function).read_volatile() };
    unknown(body)
}
