//! The intrinsics that compute on one work-item's values.

use super::*;

impl Cases {
    pub(super) fn integers(&mut self) {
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

    pub(super) fn floats(&mut self) {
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
    pub(super) fn divisions(&mut self) {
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
                        // A quotient of two `Bf16` may be subnormal in `f32`, which `ftrunc` makes zero.
                        let wide = if (ty, callee) == ("Bf16", "fdiv") {
                            "f64"
                        } else {
                            "f32"
                        };
                        let widen = |source: &str| {
                            let source = source.replace('1', one);
                            format!("fext{}{} {source}; ", qualifier(wide), qualifier(ty))
                        };
                        let count = sources.split(' ').count();
                        let narrow = |step| {
                            narrowing(
                                wide,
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
                                call(wide, &["#0", "#1"][..count].join(", ")),
                                narrow(count)[0]
                            ),
                            format!("{}; {}", call(wide, &direct), narrow(0)[1]),
                        ];
                    }
                    let operands = vec![Value(ty); sources.matches(char::is_alphabetic).count()];
                    self.add(name, &[ty], &[&operands, &mode], ty, traces);
                }
            }
        }
    }

    /// The functions that have no instruction.
    pub(super) fn expansions(&mut self) {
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

    pub(super) fn conversions(&mut self) {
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
}
