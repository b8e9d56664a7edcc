// The immediates of BPF's intrinsics.

def : ImportTarget<[{target_arch = "bpf"}], "defined(__bpf__)">;

// LLVM does not mark the kind of pseudo load as an immediate, but selects only a constant.
def : ImmRange<[int_bpf_pseudo], 0, 0, 6>;
def : ImmRange<[int_bpf_pseudo], 1, 0, 0xffffffff>;

def : NoBuiltin<!instances<Intrinsic>("^int_bpf_")>;

// The predicate is numbered as those of `icmp` are.
def : ImmRange<[int_bpf_compare], 0, 32, 41>;
def : Overload<[int_bpf_compare, int_bpf_passthrough], [llvm_i64_ty, llvm_i64_ty]>;
