//! What is the same for every instruction of an architecture: its registers, and how its assembly reads.
//!
//! A back end of any other architecture works too, and gets fewer checks.

#[derive(Debug, PartialEq, Eq)]
pub struct Architecture {
    /// As a back end's `asm_architecture` gives it.
    pub name: &'static str,
    /// Each `target_arch`, with the width of its general registers.
    pub targets: &'static [(&'static str, u32)],
    /// C's compilers define one of these, and others that start alike.
    pub c_macros: &'static [&'static str],
    /// What starts a comment, beside `//` and `/*`.
    pub comment: Option<char>,
    /// Every name that some compiler takes as a clobber. `r0-15` is sixteen of them.
    registers: &'static str,
    /// Those that rustc keeps for itself, and refuses as a clobber.
    pub kept_by_rust: &'static str,
    /// Those that rustc takes to be among the flags.
    pub status: &'static str,
    /// C names the part of a register that has the operand's size.
    pub c_names_by_size: bool,
    /// C gives a value of two words a pair of registers, and names both at once.
    pub c_names_pairs: bool,
    /// An address before a further operand is advanced by it.
    pub has_post_index: bool,
}

const PLAIN: Architecture = Architecture {
    name: "",
    targets: &[],
    c_macros: &[],
    comment: None,
    registers: "",
    kept_by_rust: "",
    status: "",
    c_names_by_size: false,
    c_names_pairs: false,
    has_post_index: false,
};

pub const ARCHITECTURES: &[Architecture] = &[
    Architecture {
        name: "aarch64",
        targets: &[("aarch64", 64), ("arm64ec", 64)],
        c_macros: &["__aarch64__"],
        registers: "x0-30 w0-30 r0-30 v0-31 b0-31 h0-31 s0-31 d0-31 q0-31 z0-31 p0-15 pn0-15 \
            fp lr wfp wlr sp wsp xzr wzr ip0 ip1 ffr za zt0 fpmr",
        kept_by_rust: "x19 w19 x29 w29 fp wfp sp wsp xzr wzr",
        has_post_index: true,
        ..PLAIN
    },
    Architecture {
        name: "arm",
        targets: &[("arm", 32)],
        c_macros: &["__arm__", "__thumb__", "__thumb2__"],
        comment: Some('@'),
        registers: "r0-15 a1-4 v1-8 s0-31 d0-31 q0-15 sb sl fp ip sp lr pc rfp p0 vpr vfpcc \
            fpscr apsrq apsrge",
        kept_by_rust: "r6 v3 r13 sp r15 pc",
        status: "vfpcc fpscr apsrq apsrge",
        has_post_index: true,
        ..PLAIN
    },
    Architecture {
        name: "avr",
        targets: &[("avr", 8)],
        c_macros: &["__AVR__"],
        comment: Some(';'),
        registers: "r0-31 X Y Z XL XH YL YH ZL ZH __SP_L__ __SP_H__",
        ..PLAIN
    },
    Architecture {
        name: "hexagon",
        targets: &[("hexagon", 32)],
        c_macros: &["__hexagon__", "__HEXAGON_", "__HVX_"],
        registers: "r0-31 p0-3 v0-31 q0-3 m0-1 c0-31 cs0-1 sa0-1 lc0-1 sp fp lr usr ugp gp",
        kept_by_rust: "r19 r29 r30 r31 sp fp lr",
        c_names_pairs: true,
        ..PLAIN
    },
    Architecture {
        name: "loongarch",
        targets: &[("loongarch32", 32), ("loongarch64", 64)],
        c_macros: &["__loongarch"],
        comment: Some('#'),
        registers: "r0-31 f0-31 vr0-31 xr0-31 fcc0-7 a0-7 t0-8 s0-9 fa0-7 ft0-15 fs0-7 \
            zero ra tp sp fp",
        ..PLAIN
    },
    Architecture {
        name: "msp430",
        targets: &[("msp430", 16)],
        c_macros: &["__MSP430__"],
        comment: Some(';'),
        registers: "r0-15 R0-15 pc sp sr cg fp",
        ..PLAIN
    },
    Architecture {
        name: "riscv",
        targets: &[("riscv32", 32), ("riscv64", 64)],
        c_macros: &["__riscv"],
        comment: Some('#'),
        registers: "x0-31 f0-31 v0-31 a0-7 t0-6 s0-11 fa0-7 ft0-11 fs0-11 zero ra sp gp tp fp \
            vl vtype vxrm vxsat frm fflags",
        kept_by_rust: "x0 x2 x3 x4 x8 x9 zero sp gp tp fp s0 s1",
        status: "vl vtype vxrm vxsat frm fflags",
        has_post_index: true,
        ..PLAIN
    },
    Architecture {
        name: "x86",
        targets: &[("x86", 32), ("x86_64", 64)],
        c_macros: &["__x86_64__", "__i386__", "__amd64__"],
        comment: Some('#'),
        registers: "rax rbx rcx rdx rsi rdi rbp rsp eax ebx ecx edx esi edi ebp esp ax bx cx dx \
            si di bp sp al bl cl dl ah bh ch dh sil dil bpl spl r8-31 r8-31d r8-31w r8-31b \
            xmm0-31 ymm0-31 zmm0-31 mm0-7 k0-7 tmm0-7 st st(0-7) dirflag fpsr fpcr",
        kept_by_rust: "rbx rbp ebp bp bpl rsp esp sp spl",
        status: "dirflag fpsr fpcr",
        c_names_by_size: true,
        ..PLAIN
    },
];

impl Architecture {
    pub fn has_register(&self, name: &str) -> bool {
        // LoongArch's names start with `$`, and a pair is such as `r1:0`.
        let name = name.trim_start_matches('$');
        let name = name.split_once(':').map_or(name, |(high, _)| high);
        let mut patterns = self.registers.split_whitespace();
        patterns.any(|pattern| pattern == name || is_in_range(pattern, name).unwrap_or(false))
    }

    /// The `#if` condition that the target is one of the architectures that `has` something.
    pub fn c_condition(has: impl Fn(&Self) -> bool) -> String {
        let macros = ARCHITECTURES
            .iter()
            .filter(|it| has(it))
            .flat_map(|it| it.c_macros);
        let tests = macros.filter(|name| name.ends_with("__"));
        Vec::from_iter(tests.map(|name| format!("defined {name}"))).join(" || ")
    }
}

fn is_in_range(pattern: &str, name: &str) -> Option<bool> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (start, end) = pattern.split_once('-')?;
    let (prefix, suffix) = (
        start.trim_end_matches(is_digit),
        end.trim_start_matches(is_digit),
    );
    let number = |text: &str| text.strip_prefix(prefix)?.parse::<u32>().ok();
    let last = end.strip_suffix(suffix)?.parse().ok()?;
    Some((number(start)?..=last).contains(&number(name.strip_suffix(suffix)?)?))
}
