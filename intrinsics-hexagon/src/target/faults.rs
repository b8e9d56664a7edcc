//! The passes of LLVM that miscompile loops for Hexagon. `build.rs` includes this file too.

/// The software pipeliner hands an iteration the wrong one's values, from registers or from memory.
/// Every version of LLVM and every CPU that was tried does so, with fewer stages too.
const NO_PIPELINER: &str = "-enable-pipeliner=false";

/// The pass that realigns HVX accesses drops a load whose value only the next iteration uses.
const NO_REALIGNMENT: &str = "-hvc-va=false";

/// The pass that reuses an earlier iteration's HVX result takes one that had other operands.
const NO_REUSE: &str = "-hexagon-vlcr-iteration-lim=0";

/// The options of LLVM that turn them off.
pub(crate) fn cures(has_hvx: bool) -> impl Iterator<Item = &'static str> {
    let for_hvx = [NO_REALIGNMENT, NO_REUSE]
        .into_iter()
        .filter(move |_| has_hvx);
    [NO_PIPELINER].into_iter().chain(for_hvx)
}
