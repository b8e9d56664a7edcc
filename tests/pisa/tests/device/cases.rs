//! Every intrinsic with every type and immediate, and what each must become.
//!
//! This is written from the specification and LLVM's declarations, not derived from the definitions.

use crate::probe::Argument::{self, Pointer, Value};
use crate::probe::{Probe, Type, immediate};

const HALVES: [Type; 2] = ["F16", "Bf16"];
const SHORT: [Type; 3] = ["F16", "Bf16", "f32"];
const FLOATS: [Type; 4] = ["F16", "Bf16", "f32", "f64"];
const PAIRS: [Type; 2] = ["F16x2", "Bf16x2"];
const SHORT_OR_PAIR: [Type; 5] = ["F16", "Bf16", "f32", "F16x2", "Bf16x2"];
const FLOAT_OR_PAIR: [Type; 6] = ["F16", "Bf16", "f32", "f64", "F16x2", "Bf16x2"];
const SIGNED: [Type; 4] = ["i8", "i16", "i32", "i64"];
const UNSIGNED: [Type; 4] = ["u8", "u16", "u32", "u64"];
const WIDE_INTEGERS: [Type; 6] = ["u16", "i16", "u32", "i32", "u64", "i64"];

/// An immediate's value: how it is passed, what LLVM gets, and its qualifier in assembly.
#[derive(Clone)]
struct Choice(Argument, String, String);

/// Constants that LLVM numbers from 0, and whose qualifiers are their names.
fn named(names: &str) -> Vec<Choice> {
    let choice = |(number, name): (usize, &str)| {
        Choice(
            immediate(name),
            number.to_string(),
            format!(".{}", name.to_lowercase()),
        )
    };
    names.split(' ').enumerate().map(choice).collect()
}

fn flag(qualifier: &str) -> Vec<Choice> {
    let choice = |on: bool| Choice(immediate(on), on.to_string(), qualifier.repeat(on.into()));
    vec![choice(false), choice(true)]
}

fn rounding() -> Vec<Choice> {
    named("RZ RE RU RD RNA")
}

/// Values for several immediates: the arguments, what follows a call's operands, and the qualifiers.
fn settings(immediates: &[Vec<Choice>]) -> Vec<(Vec<Argument>, String, String)> {
    immediates
        .iter()
        .fold(vec![Default::default()], |so_far, choices| {
            let extend = |(arguments, numbers, text): &(Vec<Argument>, String, String),
                          choice: &Choice| {
                let arguments = [arguments.as_slice(), std::slice::from_ref(&choice.0)].concat();
                (
                    arguments,
                    format!("{numbers}, {}", choice.1),
                    format!("{text}{}", choice.2),
                )
            };
            so_far
                .iter()
                .flat_map(|it| choices.iter().map(move |choice| extend(it, choice)))
                .collect()
        })
}

fn overload(ty: Type) -> String {
    format!(".{}", ty.to_lowercase().replace('u', "i"))
}

fn qualifier(ty: Type) -> String {
    let float = [("F16", "hf"), ("Bf16", "bf"), ("f32", "f"), ("f64", "df")];
    let (lane, count) = ty.split_at(ty.find('x').unwrap_or(ty.len()));
    match float.into_iter().find(|&(name, _)| name == lane) {
        Some((_, letters)) => format!(".{letters}{count}"),
        None => format!(".{}b{count}", &lane[1..]),
    }
}

/// `a, b` for 2.
fn letters(count: usize) -> String {
    ["a", "b", "c", "d"][..count].join(", ")
}

fn both(trace: String) -> [String; 2] {
    [trace.clone(), trace]
}

/// The call where a language can make it, and otherwise the instruction.
fn call_or(types: &[Type], call: String, instruction: String) -> [String; 2] {
    match types {
        _ if types.iter().any(|ty| ty.contains('x')) => both(instruction),
        _ if types.contains(&"Bf16") => [instruction, call],
        _ => both(call),
    }
}

fn narrowing(from: Type, to: Type, source: &str, numbers: &str, text: &str) -> [String; 2] {
    let call = format!(
        "@ftrunc{}{} {source}{numbers}",
        overload(to),
        overload(from)
    );
    call_or(
        &[to],
        call,
        format!("ftrunc{}{}{text} {source}", qualifier(to), qualifier(from)),
    )
}

#[derive(Default)]
struct Cases(Vec<Probe>);

pub fn all() -> Vec<Probe> {
    let mut cases = Cases::default();
    cases.registers();
    cases.integers();
    cases.floats();
    cases.divisions();
    cases.expansions();
    cases.conversions();
    cases.subgroups();
    cases.atomics();
    cases.synchronization();
    cases.0
}

impl Cases {
    fn add(
        &mut self,
        name: &str,
        types: &[Type],
        arguments: &[&[Argument]],
        result: Type,
        traces: [String; 2],
    ) {
        let (name, types, arguments) = (name.to_owned(), types.to_vec(), arguments.concat());
        self.0.push(Probe {
            name,
            types,
            arguments,
            result,
            traces,
        });
    }

    /// An intrinsic that has no overloads and no immediates.
    fn plain(&mut self, name: &str, operands: &[Type], result: Type) {
        let trace = format!("@{} {}", name.replace('_', "."), letters(operands.len()));
        let values: Vec<_> = operands.iter().copied().map(Value).collect();
        self.add(
            name,
            &[],
            &[&values],
            result,
            both(trace.trim_end().to_owned()),
        );
    }

    /// `count` operands of the result's type, and then the immediates, whose qualifiers replace `*`.
    fn uniform(
        &mut self,
        name: &str,
        has_call: bool,
        opcode: &str,
        types: &[Type],
        count: usize,
        immediates: &[Vec<Choice>],
    ) {
        for &ty in types {
            for (arguments, numbers, text) in settings(immediates) {
                let call = format!(
                    "@{}{} {}{numbers}",
                    name.replace('_', "."),
                    overload(ty),
                    letters(count)
                );
                let instruction = format!(
                    "{}{} {}",
                    opcode.replace('*', &text),
                    qualifier(ty),
                    letters(count)
                );
                let traces = if has_call {
                    call_or(&[ty], call, instruction)
                } else {
                    both(instruction)
                };
                let generic = &[ty][..usize::from(types.len() > 1)];
                self.add(
                    name,
                    generic,
                    &[&vec![Value(ty); count], &arguments],
                    ty,
                    traces,
                );
            }
        }
    }

    fn registers(&mut self) {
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

    fn integers(&mut self) {
        for (signs, sum) in [("ss", "i32"), ("su", "i32"), ("us", "i32"), ("uu", "u32")] {
            for (sat, numbers, _) in settings(&[flag("")]) {
                let operands = [Value(sum), Value("u32"), Value("u32")];
                self.add(
                    &format!("dp4a_{signs}"),
                    &[],
                    &[&operands, &sat],
                    sum,
                    both(format!("@dp4a.{signs} a, b, c{numbers}")),
                );
            }
        }
        self.uniform(
            "smad",
            true,
            "smad",
            &["i16", "i32", "i64", "I16x2"],
            3,
            &[],
        );
        self.uniform(
            "iadd",
            false,
            "iadd*",
            &["I8x4", "I16x2"],
            2,
            &[flag(".dsat")],
        );
        self.uniform("isub", false, "isub*", &["I16x2"], 2, &[flag(".dsat")]);
        self.uniform("smul", false, "smul", &["I16x2"], 2, &[]);
        for (signed, unsigned) in [("smin", "umin"), ("smax", "umax")] {
            self.uniform(signed, false, signed, &["I8x4", "I16x2"], 2, &[]);
            self.uniform(unsigned, false, unsigned, &["U16x2"], 2, &[]);
        }
        for (name, ty) in [("shl", "U16x2"), ("shr", "U16x2"), ("asr", "I16x2")] {
            self.add(
                name,
                &[],
                &[&[Value(ty), Value("u32")]],
                ty,
                both(format!("{name}.16bx2 a, b")),
            );
        }
        for Choice(comparison, _, text) in named("EQ NE GT GE LT LE") {
            for (name, types, ty) in [
                ("ucmp", &[][..], "U16x2"),
                ("fcmp", &PAIRS[..1], "F16x2"),
                ("fcmp", &PAIRS[1..], "Bf16x2"),
            ] {
                let arguments = [comparison.clone(), Value(ty), Value(ty)];
                self.add(
                    name,
                    types,
                    &[&arguments],
                    "U16x2",
                    both(format!("{name}{text}{} a, b", qualifier(ty))),
                );
            }
        }

        self.plain("bfi", &["u32"; 4], "u32");
        self.plain("ubfe", &["u32"; 3], "u32");
        self.plain("sbfe", &["i32", "u32", "u32"], "i32");
        for (table, &ty) in (1..=254_u8).zip([SIGNED, UNSIGNED].as_flattened().iter().cycle()) {
            let trace = format!("@bfn{} {}, a, b, c", overload(ty), table.cast_signed());
            self.add(
                "bfn",
                &[ty],
                &[&[immediate(table), Value(ty), Value(ty), Value(ty)]],
                ty,
                both(trace),
            );
        }
    }

    fn floats(&mut self) {
        let modifiers = [rounding(), flag(".dsat")];
        for (name, opcode, count) in [
            ("fadd", "fadd*", 2),
            ("fsub", "fsub*", 2),
            ("fmul", "fmul*", 2),
            ("fma", "fmad*", 3),
        ] {
            self.uniform(name, true, opcode, &FLOAT_OR_PAIR, count, &modifiers);
        }
        for ty in HALVES {
            for (arguments, _, text) in settings(&modifiers) {
                let trace = format!("fmul.full{text}{} a, b", qualifier(ty));
                self.add(
                    "fmul_full",
                    &[ty],
                    &[&[Value(ty), Value(ty)], &arguments],
                    "f32",
                    both(trace),
                );
            }
        }
        for name in ["fmin", "fmax"] {
            self.uniform(
                name,
                false,
                &format!("{name}*"),
                &FLOAT_OR_PAIR,
                2,
                &[flag(".nanp")],
            );
            self.uniform(
                &format!("{name}_sat"),
                true,
                &format!("{name}.dsat*"),
                &FLOAT_OR_PAIR,
                2,
                &[flag(".nanp")],
            );
        }
        self.uniform("fabs", true, "fabs", &FLOAT_OR_PAIR, 1, &[]);
        self.uniform("fneg", false, "fneg", &FLOAT_OR_PAIR, 1, &[]);
        self.uniform("frnd_rnd", true, "frnd*", &FLOATS, 1, &[rounding()]);
        self.uniform("frcp", true, "frcp", &SHORT_OR_PAIR, 1, &[]);
        self.uniform("frsqrt", true, "frsqrt.fast", &FLOAT_OR_PAIR, 1, &[]);
        self.uniform("fsqrt_fast", false, "fsqrt.fast", &FLOAT_OR_PAIR, 1, &[]);
        self.uniform("fdiv_fast", false, "fdiv.fast", &FLOATS, 2, &[]);
        self.plain("frc", &["f32"], "f32");
        for name in ["sin", "cos", "tanh", "exp2", "log2"] {
            self.uniform(
                &format!("{name}_rnd"),
                true,
                &format!("f{name}"),
                &SHORT_OR_PAIR,
                1,
                &[rounding()[1..2].to_vec()],
            );
        }
    }

    /// Division and the square root, which take 16-bit floats through `f32`.
    fn divisions(&mut self) {
        for (ty, one) in [
            ("F16", "15360"),
            ("Bf16", "16256"),
            ("f32", ""),
            ("f64", ""),
        ] {
            for (mode, number, text) in settings(&[rounding()]) {
                for (name, callee, sources) in [
                    ("fdiv_rnd", "fdiv", "a b"),
                    ("fsqrt_rnd", "fsqrt", "a"),
                    ("frcp_rnd", "fdiv", "1 a"),
                ] {
                    let call =
                        |ty, operands: &str| format!("@{callee}.rnd.{ty} {operands}{number}");
                    let direct = sources.replace('1', "1.000000e+00").replace(' ', ", ");
                    let mut traces = both(call(ty, &direct));
                    if HALVES.contains(&ty) {
                        let widen = |source: &str| {
                            format!("fext.f{} {}; ", qualifier(ty), source.replace('1', one))
                        };
                        let count = sources.split(' ').count();
                        let narrow = |step| {
                            narrowing(
                                "f32",
                                ty,
                                &format!("#{step}"),
                                &format!("{number}, false"),
                                &text,
                            )
                        };
                        let widened = sources.split(' ').map(widen).collect::<String>();
                        traces = [
                            format!(
                                "{widened}{}; {}",
                                call("f32", &["#0", "#1"][..count].join(", ")),
                                narrow(count)[0]
                            ),
                            format!("{}; {}", call("f32", &direct), narrow(0)[1]),
                        ];
                    }
                    let operands = vec![Value(ty); sources.matches(char::is_alphabetic).count()];
                    self.add(name, &[ty], &[&operands, &mode], ty, traces);
                }
            }
        }
    }

    /// The functions that have no instruction.
    fn expansions(&mut self) {
        // The constants are log2(e), ln(2) and log10(2) as `Bf16`.
        let steps = [
            ("exp", "fmul.re.bf a, 16313; fexp2.bf #0"),
            ("log", "flog2.bf a; fmul.re.bf #0, 16177"),
            ("log10", "flog2.bf a; fmul.re.bf #0, 16026"),
        ];
        for ty in SHORT {
            let types = overload(ty);
            for (name, steps) in steps {
                let traces = call_or(&[ty], format!("@{name}.rnd{types} a, 1"), steps.to_owned());
                self.add(
                    &format!("{name}_rnd"),
                    &[ty],
                    &[&[Value(ty), immediate("RE")]],
                    ty,
                    traces,
                );
            }
            let calls = format!(
                "@log2.rnd{types} a, 1; @fmul{types} b, #0, 1, false; @exp2.rnd{types} #1, 1"
            );
            let traces = call_or(
                &[ty],
                calls,
                "flog2.bf a; fmul.re.bf b, #0; fexp2.bf #1".to_owned(),
            );
            self.add(
                "pow_rnd",
                &[ty],
                &[&[Value(ty), Value(ty), immediate("RE")]],
                ty,
                traces,
            );
        }
    }

    fn conversions(&mut self) {
        let modifiers = settings(&[rounding(), flag(".dsat")]);
        for (sign, integers) in [("s", SIGNED), ("u", UNSIGNED)] {
            for (float, integer) in FLOATS
                .into_iter()
                .flat_map(|float| integers.map(|it| (float, it)))
            {
                let (f, i, bits) = (overload(float), overload(integer), &integer[1..]);
                for (mode, numbers, text) in settings(&[rounding()]) {
                    let call = format!("@fpto{sign}i.rnd{i}{f} a{numbers}");
                    let traces = call_or(&[float], call, format!("f2i.{sign}{bits}.bf{text} a"));
                    self.add(
                        &format!("fpto{sign}i_rnd"),
                        &[float, integer],
                        &[&[Value(float)], &mode],
                        integer,
                        traces,
                    );
                }
                for (arguments, numbers, text) in &modifiers {
                    let call = format!("@{sign}itofp{f}{i} a{numbers}");
                    let traces = call_or(&[float], call, format!("i2f.bf.{sign}{bits}{text} a"));
                    self.add(
                        &format!("{sign}itofp"),
                        &[integer, float],
                        &[&[Value(integer)], arguments],
                        float,
                        traces,
                    );
                }
            }
        }
        for (wide, narrow) in [
            ("f32", "F16"),
            ("f32", "Bf16"),
            ("f64", "F16"),
            ("f64", "Bf16"),
            ("f64", "f32"),
        ] {
            for (arguments, numbers, text) in &modifiers {
                self.add(
                    "ftrunc",
                    &[wide, narrow],
                    &[&[Value(wide)], arguments],
                    narrow,
                    narrowing(wide, narrow, "a", numbers, text),
                );
            }
            let trace = format!("fext{}{} a", qualifier(wide), qualifier(narrow));
            self.add(
                "fext",
                &[narrow, wide],
                &[&[Value(narrow)]],
                wide,
                both(trace),
            );
        }
        for pair in PAIRS {
            for (arguments, _, text) in &modifiers {
                let trace = format!("ftrunc2{}{text} a, b", qualifier(pair));
                self.add(
                    "ftrunc2",
                    &[pair],
                    &[&[Value("f32"), Value("f32")], arguments],
                    pair,
                    both(trace),
                );
            }
            for (to, spelt) in [("I16x2", "s16x2"), ("U16x2", "u16x2")] {
                for (mode, _, text) in settings(&[rounding()]) {
                    let trace = format!("pf2i.{spelt}{}{text} a", qualifier(pair));
                    self.add(
                        "pf2i",
                        &[pair, to],
                        &[&[Value(pair)], &mode],
                        to,
                        both(trace),
                    );
                }
            }
        }
        for space in ["private", "shared", "global"] {
            let pointer = Pointer("space::Generic", "u8");
            self.add(
                &format!("isaddr_{space}"),
                &[],
                &[&[pointer]],
                "u32",
                both(format!("@isaddr.{space} a")),
            );
        }
    }

    fn subgroups(&mut self) {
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

    fn atomics(&mut self) {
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

    fn synchronization(&mut self) {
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
