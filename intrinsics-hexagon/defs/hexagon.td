// Qualcomm Hexagon: the scalar and HVX intrinsics, and facts about the CPUs.
//
// `cargo xtask import hexagon` writes imported/, a line or two for each intrinsic.
// The other files are written by hand, and say what those lines mean.

include "intrinsics.td"
include "semantics.td"

include "c_prologue.td"
include "modules.td"
include "requirements.td"
include "operands.td"
include "lowerings.td"
include "corrections.td"
include "masks.td"
include "model.td"
include "instructions.td"
include "memory.td"
include "imported/all.td"

include "host_headers.td"
include "target.td"
