// AArch64's extensions, architectures and CPUs, and the features of function multiversioning.

include "tables.td"

include "target.td"
include "rustc.td"
include "detection.td"
include "multiversioning.td"
include "foreign.td"

def : TableHeader<"include/intrinsics_aarch64.h", "aarch64">;
def : TableExcerpt<"macros/src/generated", [FmvFeature, ForeignFeature]>;
