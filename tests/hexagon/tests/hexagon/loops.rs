//! With the flags that we give users, optimised loops that carry values are right.

use intrinsics_harness::{
    Cmd, Compiler, Random, Result, Suite, generator, scratch, target, workspace,
};
use intrinsics_hexagon_tests::{Header, Implementation, Processor};

use crate::frames::{Calls, c_object};

const RUST: Implementation = Implementation::Rust(Compiler::V1_95);
const RANDOM_LOOPS: usize = 30;
const MOST_ROWS: usize = 20;
/// A vector with the count and the shift, four rows to look back on, and the rest.
const FRAME_SIZE: usize = (5 + MOST_ROWS) * 128;

/// Each language's name for a row, and expressions of two rows that both languages take.
const ROWS: [([&str; 2], &[&str]); 3] = [
    (
        ["HvxVector", "HVX_Vector"],
        &[
            "Q6_V_vand_VV(A, B)",
            "Q6_Vw_vadd_VwVw(A, B)",
            "Q6_Vh_vmpyi_VhVh(A, B)",
            "Q6_V_valign_VVR(A, B, by)",
            "Q6_Vw_vaslacc_VwVwR(Q6_Vuw_vlsr_VuwR(A, by), B, 32 - by)",
        ],
    ),
    (["u32", "uint32_t"], SCALAR),
    (["u64", "uint64_t"], SCALAR),
];
const SCALAR: &[&str] = &["A & B", "A + B", "A * B", "A ^ B >> 7", "(A >> by) - B"];

/// Bodies over vectors that each of the faulty passes gets wrong: a long shift, a load that only later
/// iterations use, and a sum that resembles an earlier one.
const KNOWN: [&str; 3] = [
    "t0 = Q6_V_vand_VV(x, c1); \
     p[i] = Q6_Vw_vaslacc_VwVwR(Q6_Vuw_vlsr_VuwR(x, by), c0, 32 - by); c0 = t0;",
    "p[i] = Q6_Vw_vadd_VwVw(Q6_Vh_vmpyi_VhVh(p[i - 4], c1), c0); c1 = c0; c0 = x;",
    "t0 = Q6_V_vand_VV(x, Q6_Vh_vmpyi_VhVh(Q6_Vw_vadd_VwVw(c1, c1), c0)); \
     p[i] = Q6_Vw_vadd_VwVw(t0, c2); c2 = c1; c1 = c0; c0 = t0;",
];

pub fn add(suite: &mut Suite) {
    suite.test("loops::the printed cflags are enough, and needed", c);
    suite.test("loops::the printed rustflags are enough", rust);
    suite.test("loops::an optimised build warns without them", warning);
}

fn random_body(random: &mut Random, operations: &[&str]) -> String {
    let earlier = format!("p[i - {}]", 1 + random.below(4));
    let mut values = vec!["c0", "c1", &earlier, "x"];
    let mut body = String::new();
    for result in ["t0", "t1", "t2", "p[i]"] {
        let (a, b) = (values[values.len() - 1], *random.pick(&values));
        let operation = random.pick(operations).replace('A', a).replace('B', b);
        body += &format!("{result} = {operation}; ");
        values.push(result);
    }
    let (c1, c0) = (
        *random.pick(&["c0", "t1"]),
        *random.pick(&["x", "t0", "t2"]),
    );
    body + &format!("c1 = {c1}; c0 = {c0};")
}

/// The loops in Rust and in C, and calls with every count.
fn loops() -> ([String; 2], Calls) {
    let mut random = Random::named("loops");
    let mut bodies = KNOWN.map(|body| (ROWS[0].0, body.to_owned())).to_vec();
    for (row, operations) in ROWS.into_iter().cycle().take(RANDOM_LOOPS) {
        bodies.push((row, random_body(&mut random, operations)));
    }
    let mut rust = "use intrinsics_hexagon::v128::*;\n".to_owned();
    let mut c = "#include <stdint.h>\n".to_owned();
    for (n, ([rust_row, c_row], body)) in bodies.iter().enumerate() {
        rust += &format!(
            "#[unsafe(no_mangle)] #[allow(unused)] unsafe extern \"C\" fn loop{n}(f: *mut i32) {{ unsafe {{
                let (end, by) = (4 + *f as usize, *f.add(1));
                let p = core::slice::from_raw_parts_mut(f.add(32).cast::<{rust_row}>(), end);
                let [mut c0, mut c1, mut c2, mut t0, mut t1, mut t2] = [p[0], p[1], p[2], p[3], p[3], p[3]];
                for i in 4..end {{ let x = p[i]; {body} }}
            }} }}\n"
        );
        c += &format!(
            "void loop{n}(int *f) {{
                int end = 4 + f[0], by = f[1];
                {c_row} *p = ({c_row} *)(f + 32), c0 = p[0], c1 = p[1], c2 = p[2], t0, t1, t2;
                for (int i = 4; i < end; i++) {{ {c_row} x = p[i]; {body} }}
            }}\n"
        );
    }
    let mut frames = vec![0; (MOST_ROWS + 1) * FRAME_SIZE];
    random.fill(&mut frames);
    for (count, frame) in (0_u32..).zip(frames.chunks_mut(FRAME_SIZE)) {
        frame[..8].copy_from_slice([count, 5].map(u32::to_le_bytes).as_flattened());
    }
    let calls = Calls {
        symbols: (0..bodies.len()).map(|n| format!("loop{n}")).collect(),
        frame_size: FRAME_SIZE,
        frames,
    };
    ([rust, c], calls)
}

fn printed(what: &str) -> Result<String> {
    let command = generator()?.flags("target hexagon -mcpu=hexagonv73 -mhvx --print");
    command.arg(what).read()
}

/// Each option is needed for as long as this passes.
fn c() -> Result<()> {
    let ([_, source], calls) = loops();
    let expected = calls.expected("hexagon-loops-c", &source)?;
    let wrong = |name: &str, flags: &str| {
        let name = format!("hexagon-loops-c-{name}");
        let faulty = Processor::FAULTY_PASSES.join(" -mllvm ");
        let flags = format!("-O2 -mllvm {faulty} {flags}");
        let object = c_object(&name, Header::Ours, &source, &Processor::QEMU, &flags)?;
        calls.wrong(&name, object, &expected)
    };
    let flags = printed("cflags")?;
    assert_eq!(wrong("safe", &flags)?, [""; 0]);
    for (option, symbol) in Processor::FAULTY_PASSES.iter().zip(&calls.symbols) {
        let wrong = wrong(symbol, &format!("{flags} -mllvm {option}"))?;
        assert!(
            wrong.contains(&symbol.as_str()),
            "with {option}, only {wrong:?}"
        );
    }
    Ok(())
}

fn rust() -> Result<()> {
    let name = "hexagon-loops-rust";
    let ([rust, c], calls) = loops();
    let source = format!(
        "#![no_std]\n{rust}\n#[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! {{ loop {{}} }}"
    );
    let project = (RUST.project(name).file("src/lib.rs", source))
        .manifest("[lib]\ncrate-type = [\"staticlib\"]");
    let cargo = project
        .write()?
        .target(target::HEXAGON)
        .unstable()
        .release();
    let build = cargo.rustflags(&printed("rustflags")?).build()?;
    assert!(!build.log().contains("miscompiles"), "{}", build.log());
    let expected = calls.expected(name, &c)?;
    assert_eq!(calls.wrong(name, build.library(name)?, &expected)?, [""; 0]);
    Ok(())
}

fn warning() -> Result<()> {
    let script = scratch("hexagon/loops-warning")?.join("build-script");
    (Compiler::Stable
        .rustc()?
        .flags("--edition=2024 -o")
        .arg(&script))
    .arg(workspace().join("intrinsics-hexagon/build.rs"))
    .run()?;
    let pipeliner = "-Cllvm-args=-enable-pipeliner=false";
    let for_hvx = "-Cllvm-args=-hvc-va=false -Cllvm-args=-hexagon-vlcr-iteration-lim=0";
    let all = format!("{pipeliner} {for_hvx}");
    let respelt = "-C\x1fllvm-args=--enable-pipeliner=0 --hvc-va=0 --hexagon-vlcr-iteration-lim=0";
    let undone = format!("{all} -enable-pipeliner=true");
    for (architecture, level, flags, missing) in [
        ("hexagon", "3", "", all.as_str()),
        ("hexagon", "s", for_hvx, pipeliner),
        ("hexagon", "3", "-Ctarget-feature=-hvx", pipeliner),
        ("hexagon", "2", respelt, ""),
        ("hexagon", "2", &undone, pipeliner),
        ("hexagon", "0", "", ""),
        ("x86_64", "3", "", ""),
    ] {
        let output = (Cmd::new(&script).env("CARGO_CFG_TARGET_ARCH", architecture))
            .env("OPT_LEVEL", level)
            .env("CARGO_ENCODED_RUSTFLAGS", flags)
            .read()?;
        let warning = output.lines().find(|it| it.starts_with("cargo::warning="));
        let asked = warning.and_then(|it| it.split('`').nth(1));
        assert_eq!(asked.unwrap_or(""), missing, "at -O{level} with {flags}");
    }
    Ok(())
}
