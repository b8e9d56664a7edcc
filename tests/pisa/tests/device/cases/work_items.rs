//! The intrinsics that place a work-item, or connect it with others.

use super::*;

impl Cases {
    pub(super) fn registers(&mut self) {
        for axis in ["x", "y", "z"] {
            for name in [
                "local_id",
                "local_size",
                "enqueued_local_size",
                "group_id",
                "group_count",
            ] {
                self.plain(&format!("{name}_{axis}"), &[], "u32");
            }
            self.plain(&format!("global_size_{axis}"), &[], "u64");
            self.plain(&format!("global_offset_{axis}"), &[], "u64");
            let steps = [
                "@group.id",
                "@enqueued.local.size",
                "@global.offset",
                "@local.id",
            ];
            let traces = [[0, 1, 2, 3], [2, 0, 1, 3]].map(|order| {
                order
                    .map(|step| format!("{}.{axis}; ", steps[step]))
                    .concat()
                    + "return #0|#1|#2|#3"
            });
            self.add(&format!("global_id_{axis}"), &[], &[], "u64", traces);
        }
        for name in ["lane_id", "work_dim", "activemask"] {
            self.plain(name, &[], "u32");
        }
        // Its range has one value, which is returned as a constant.
        self.add(
            "subgroup_size",
            &[],
            &[],
            "u32",
            both("@subgroup.size; return ".to_owned()),
        );
    }

    pub(super) fn subgroups(&mut self) {
        self.plain("redfirstidx", &["u32"], "u32");
        for Choice(on, is_on, _) in flag("") {
            for Choice(mode, number, _) in named("SHFL_UP SHFL_DOWN SHFL_XOR SHFL_IDX") {
                for ty in [
                    "u32", "i32", "f32", "F16x2", "Bf16x2", "I16x2", "U16x2", "I8x4",
                ] {
                    let arguments = [
                        mode.clone(),
                        Value(ty),
                        Value("u32"),
                        Value("u32"),
                        Value(ty),
                        on.clone(),
                    ];
                    self.add(
                        "shfl",
                        &[ty],
                        &[&arguments],
                        ty,
                        both(format!("@shfl {number}, a, b, c, d, {is_on}")),
                    );
                }
            }
            for Choice(op, number, _) in named("FRED_MIN FRED_MAX FRED_ABSMAX") {
                for ty in SHORT_OR_PAIR {
                    let lane = ty.trim_end_matches("x2");
                    let traces = [lane.replace("Bf16", "f32"), lane.to_owned()].map(|lane| {
                        let call =
                            format!("@fred.{} {number}, a, b, c, {is_on}", lane.to_lowercase());
                        if ty.contains('x') {
                            format!("{call}; {call}; return #0|#1")
                        } else {
                            call
                        }
                    });
                    self.add(
                        "fred",
                        &[ty],
                        &[&[op.clone(), Value(ty), Value("u32"), Value(ty), on.clone()]],
                        ty,
                        traces,
                    );
                }
            }
        }
        let operations = "IRED_SUM IRED_SMIN IRED_SMAX IRED_UMIN IRED_UMAX IRED_AND IRED_OR IRED_XOR IRED_ABSMAX";
        for Choice(op, number, _) in named(operations) {
            for ty in ["u16", "i16", "u32", "i32"] {
                let trace = format!("@ired{} {number}, a, b, c", overload(ty));
                self.add(
                    "ired",
                    &[ty],
                    &[&[op.clone(), Value(ty), Value("u32"), Value(ty)]],
                    ty,
                    both(trace),
                );
            }
        }
    }

    /// `count` values follow the pointer. In `opcode`, `*` is the space and the order, and `?` the sign.
    fn atomic(&mut self, name: &str, opcode: &str, types: &[Type], count: usize, orders: &str) {
        for (space, number) in [
            ("space::Generic", 0),
            ("space::Global", 1),
            ("space::Shared", 3),
        ] {
            for &ty in types
                .iter()
                .filter(|ty| !ty.ends_with("64") || number == 1 || name == "iatom_cas")
            {
                for order in orders.split(' ') {
                    let scope = if order == "RELAXED" { "" } else { ".gpu" };
                    let place = format!(".{}.{order}{scope}", &space[7..]).to_lowercase();
                    let opcode = opcode
                        .replace('*', &place)
                        .replace('?', if ty.starts_with('i') { "s" } else { "u" });
                    let bits = format!(".{}b", &ty[ty.len() - 2..]);
                    let suffix = if opcode.starts_with("fatom") {
                        qualifier(ty)
                    } else {
                        bits
                    };
                    let mut traces = both(format!("{opcode}{suffix} {}", letters(count + 1)));
                    if name == "cas_fatom" {
                        let orderings = ["", "", "RELAXED", "", "ACQUIRE", "RELEASE", "ACQ_REL"];
                        let ordering = orderings.iter().position(|&it| it == order).unwrap_or(0);
                        let call =
                            format!("@cas.fatom{}.p{number} a, b, c, {ordering}", overload(ty));
                        traces[usize::from(number != 0 || ty == "Bf16")..].fill(call);
                    }
                    let result = if name == "atomic_store" { "()" } else { ty };
                    self.add(
                        name,
                        &[space, ty],
                        &[
                            &[Pointer(space, ty)],
                            &vec![Value(ty); count],
                            &[immediate(order)],
                        ],
                        result,
                        traces,
                    );
                }
            }
        }
    }

    pub(super) fn atomics(&mut self) {
        let orders = "RELAXED ACQUIRE RELEASE ACQ_REL";
        for op in ["add", "sub", "?min", "?max", "and", "or", "xor", "xchg"] {
            self.atomic(
                &format!("iatom_{}", op.replace('?', "")),
                &format!("iatom*.{op}"),
                &WIDE_INTEGERS,
                1,
                orders,
            );
        }
        for op in ["incwrap", "decwrap"] {
            self.atomic(
                &format!("iatom_{op}"),
                &format!("iatom*.{op}"),
                &["u32", "u64"],
                1,
                orders,
            );
        }
        for (op, types) in [
            ("add", &FLOATS[..]),
            ("sub", &FLOATS),
            ("min", &SHORT),
            ("max", &SHORT),
        ] {
            self.atomic(
                &format!("fatom_{op}"),
                &format!("fatom*.{op}"),
                types,
                1,
                orders,
            );
        }
        self.atomic("iatom_cas", "iatom*.cas", &WIDE_INTEGERS, 2, orders);
        self.atomic("cas_fatom", "fatom*.cas", &SHORT, 2, orders);
        let values = [&WIDE_INTEGERS[..], &FLOATS].concat();
        self.atomic("atomic_load", "ld*", &values, 0, "RELAXED ACQUIRE SEQ_CST");
        self.atomic("atomic_store", "st*", &values, 1, "RELAXED RELEASE SEQ_CST");
    }

    pub(super) fn synchronization(&mut self) {
        let fences = [
            ("fence", "generic", "WORKGROUP GPU"),
            ("fence_shared", "shared", "WORKGROUP GPU"),
            ("fence_global", "global", "WORKGROUP GPU SYSTEM"),
        ];
        for (name, space, scopes) in fences {
            for (arguments, _, text) in
                settings(&[named("ACQUIRE RELEASE ACQ_REL SEQ_CST"), named(scopes)])
            {
                self.add(
                    name,
                    &[],
                    &[&arguments],
                    "()",
                    both(format!("fence.{space}{text}")),
                );
            }
        }
        let fenced =
            "fence.generic.release.workgroup; @workgroup.barrier; fence.generic.acquire.workgroup";
        for (name, trace) in [
            ("fence_subgroup", "fence.subgroup"),
            ("workgroup_barrier_unfenced", "@workgroup.barrier"),
            ("workgroup_barrier", fenced),
        ] {
            self.add(name, &[], &[], "()", both(trace.to_owned()));
        }
    }
}
