//! Random predicate logic, which Rust 1.95 and 1.96 leave to LLVM's optimiser.

use intrinsics_harness::{Compiler, Random, Result, Suite};
use intrinsics_hexagon_tests::{Implementation, Processor};

use crate::frames::Calls;

/// Three operands, a predicate, a vector whose first word is a scalar, and two results.
const FRAME_SIZE: usize = 7 * 128;

/// In the templates `Q` is any predicate, `P` one that is the same throughout, `V` any vector and `C` a
/// constant. `L` is a lane, and `U` one that may be unsigned.
const LOGIC: &[&str] = &[
    "Q6_Q_and_QQ($Q, $Q)",
    "Q6_Q_or_QQ($Q, $Q)",
    "Q6_Q_xor_QQ($Q, $Q)",
    "Q6_Q_and_QQn($Q, $Q)",
    "Q6_Q_or_QQn($Q, $Q)",
    "Q6_Q_not_Q($Q)",
    "Q6_Q_vcmp_gtand_QV$UV$U($Q, $V, $V)",
    "Q6_Q_vcmp_gtor_QV$UV$U($Q, $V, $V)",
    "Q6_Q_vcmp_eqxacc_QV$LV$L($Q, $V, $V)",
    "Q6_Q_vandor_QVR($Q, $V, $C)",
    "either(r, $Q, $Q)",
    "carried(r, $Q, $Q, $Q)",
    // The ways to spell a choice between predicates.
    "Q6_Q_or_QQ(Q6_Q_and_QQ($Q, $P), Q6_Q_and_QQn($Q, $P))",
    "Q6_Q_and_QQ(Q6_Q_or_QQ($Q, $P), Q6_Q_or_QQ($Q, Q6_Q_not_Q($P)))",
    "Q6_Q_xor_QQ(Q6_Q_and_QQ($P, $Q), Q6_Q_or_QQ($P, $Q))",
    "Q6_Q_xor_QQ(Q6_Q_and_QQ(Q6_Q_xor_QQ($P, $Q), $Q), $P)",
    "Q6_Q_vand_VR(Q6_V_vmux_QVV($Q, Q6_V_vand_QR($Q, -1), Q6_V_vand_QR($Q, -1)), -1)",
    "as_predicate(Q6_V_vmux_QVV($Q, as_vector($Q), as_vector($Q)))",
];
const TESTS: &[&str] = &[
    "Q6_Q_vcmp_gt_V$UV$U($V, $V)",
    "Q6_Q_vcmp_gt_V$UV$U($V, $V)",
    "Q6_Q_vcmp_eq_V$LV$L($V, $V)",
];
const OTHERS: &[&str] = &[
    "q",
    "Q6_Q_vsetq_R(r)",
    "Q6_Q_vsetq2_R($C)",
    "Q6_Q_vand_VR($V, $C)",
    "alternate(0)",
    "alternate(1)",
];
const USES: &[&str] = &[
    "f[5] = Q6_V_vmux_QVV($Q, $V, $V)",
    "f[5] = Q6_V_vmux_QVV($Q, $V, $V)",
    "f[5] = Q6_V_vand_QnV($Q, $V)",
    "f[5] = Q6_V_vandor_VQR($V, $Q, $C)",
    "f[5] = Q6_V$L_condacc_QnV$LV$L($Q, $V, $V)",
    "f[5] = Q6_V_lo_W(Q6_W_vswap_QVV($Q, $V, $V))",
    "Q6_vmem_QRIV($Q, &f[5], $V)",
    "Q6_vmem_QnRIV($Q, &f[5], $V)",
];
const VECTORS: &[&str] = &["a", "b", "c", "a", "b", "c", "constant($C)"];
const CONSTANTS: &[&str] = &["0", "-1", "1", "64", "0x01010101", "0x00ff00ff"];

const RUST_START: &str = "
    fn either(r: i32, a: HvxVectorPred, b: HvxVectorPred) -> HvxVectorPred { if r & 1 == 0 { a } else { b } }
    #[inline(always)] fn carried(r: i32, mut a: HvxVectorPred, mut b: HvxVectorPred, c: HvxVectorPred) -> HvxVectorPred {
        for _ in 0..r & 15 { (a, b) = (Q6_Q_or_QQ(b, c), Q6_Q_and_QQ(a, b)) }
        a
    }
    fn as_vector(q: HvxVectorPred) -> HvxVector { unsafe { core::mem::transmute(q) } }
    fn as_predicate(v: HvxVector) -> HvxVectorPred { unsafe { core::mem::transmute(v) } }
    fn constant(word: i32) -> HvxVector { unsafe { core::mem::transmute([word; size_of::<HvxVector>() / 4]) } }
    #[inline(always)] fn alternate(phase: usize) -> HvxVectorPred {
        let mut words = [0; size_of::<HvxVector>() / 4];
        words.as_chunks_mut::<2>().0.iter_mut().for_each(|pair| pair[phase] = -1);
        unsafe { core::mem::transmute(words) }
    }\n";
const C_START: &str = "
    #define as_vector(q) (q)
    #define as_predicate(v) (v)
    static HVX_VectorPred either(int r, HVX_VectorPred a, HVX_VectorPred b) { return r & 1 ? b : a; }
    static HVX_VectorPred carried(int r, HVX_VectorPred a, HVX_VectorPred b, HVX_VectorPred c) {
        for (int n = 0; n < (r & 15); n++) { HVX_VectorPred both = Q6_Q_and_QQ(a, b); a = Q6_Q_or_QQ(b, c), b = both; }
        return a;
    }
    static HVX_Vector constant(int word) { return Q6_V_vsplat_R(word); }
    static HVX_VectorPred alternate(int phase) {
        HVX_VectorPred words;
        for (int n = 0; n < 32; n++) words[n] = -(n % 2 == phase);
        return words;
    }\n";

pub fn add(suite: &mut Suite) {
    for compiler in [Compiler::V1_95, Compiler::V1_96] {
        let rust = Implementation::Rust(compiler);
        for level in [0, 3] {
            let name = format!("predicates::{rust} at -O{level} agrees with clang");
            suite.test(name, move || executed(rust, level));
            let name = format!("predicates::{rust} at -O{level} compiles for 64 bytes");
            suite.test(name, move || {
                let ([source, _], _) = functions(64, level);
                let name = format!("hexagon-predicates-{rust}-o{level}-64");
                rust.archive(&name, &source, &Processor::full(81, 64), level)?;
                Ok(())
            });
        }
    }
}

struct Writer {
    random: Random,
    /// The optimiser does most with predicates of one width, so many functions keep to one.
    lane: Option<&'static str>,
    /// Statements that name predicates, each after those that it uses.
    statements: Vec<String>,
}

impl Writer {
    /// Returns the name of a new predicate, or of an earlier one.
    fn predicate(&mut self, depth: usize) -> String {
        if !self.statements.is_empty() && self.random.one_in(5) {
            return format!("q{}", self.random.below(self.statements.len()));
        }
        let templates = match depth {
            0 if self.random.one_in(6) => OTHERS,
            0 => TESTS,
            _ => LOGIC,
        };
        let below = self.random.below(depth.max(1));
        let value = self.fill(templates, below);
        let name = format!("q{}", self.statements.len());
        self.statements.push(format!("let {name} = {value};"));
        name
    }

    fn fill(&mut self, templates: &[&str], depth: usize) -> String {
        let lane = self.lane.unwrap_or(*self.random.pick(&["b", "h", "w"]));
        let unsigned = format!("{}{lane}", self.random.pick(&["", "u"]));
        let template = self.random.pick(templates).replace("$L", lane);
        let mut text = template.replace("$U", &unsigned);
        if text.contains("$P") {
            text = text.replace("$P", &self.predicate(depth));
        }
        while let Some(at) = text.find('$') {
            let value = match &text[at..at + 2] {
                "$Q" => self.predicate(depth),
                "$V" => (*self.random.pick(VECTORS)).to_owned(),
                _ => (*self.random.pick(CONSTANTS)).to_owned(),
            };
            text.replace_range(at..at + 2, &value);
        }
        text
    }
}

/// The functions in Rust and in C, and their names. `PREDICATE_FUNCTIONS` asks for a longer run.
fn functions(bytes: usize, level: u8) -> ([String; 2], Vec<String>) {
    let asked = std::env::var("PREDICATE_FUNCTIONS").ok();
    let usual = if level == 0 { 15 } else { 80 };
    let count = asked.map_or(usual, |it| it.parse().expect("it is a number"));
    let mut rust = format!("use intrinsics_hexagon::v{bytes}::*;{RUST_START}");
    let mut c = C_START.to_owned();
    let symbols: Vec<_> = (0..count).map(|n| format!("logic{n}")).collect();
    for (n, symbol) in symbols.iter().enumerate() {
        let mut writer = Writer {
            random: Random::named(symbol),
            lane: [Some("b"), Some("h"), Some("w"), None][n % 4],
            statements: Vec::new(),
        };
        let used = writer.fill(USES, 1 + n % 5);
        // Every other function also keeps a predicate.
        let kept = if n / 4 % 2 == 0 {
            "q"
        } else {
            &writer.predicate(1)
        };
        let body = format!("{} {used};", writer.statements.concat());
        rust += &format!(
            "#[unsafe(no_mangle)] #[allow(unused)] unsafe extern \"C\" fn {symbol}(f: &mut [HvxVector; 7]) {{ unsafe {{
                let [a, b, c, ..] = *f;
                let (q, r) = (*(&raw const f[3]).cast::<HvxVectorPred>(), *(&raw const f[4]).cast::<i32>());
                {} *(&raw mut f[6]).cast() = {kept};
            }} }}\n",
            body.replace("&f", "&mut f")
        );
        c += &format!(
            "void {symbol}(HVX_Vector *f) {{
                HVX_Vector a = f[0], b = f[1], c = f[2], q = f[3]; int r = f[4][0];
                {} f[6] = {kept};
            }}\n",
            body.replace("let ", "HVX_VectorPred ")
        );
    }
    ([rust, c], symbols)
}

fn executed(implementation: Implementation, level: u8) -> Result<()> {
    let ([rust, c], symbols) = functions(128, level);
    let mut random = Random::named("predicates");
    let mut frames = vec![0; 6 * FRAME_SIZE];
    random.fill(&mut frames);
    for frame in frames.chunks_mut(FRAME_SIZE) {
        // So that lanes are often equal.
        for word in frame[..3 * 128].chunks_mut(4) {
            if random.one_in(2) {
                word.fill(*random.pick(&[0, 1, 0xff]));
            }
        }
        frame[3 * 128..4 * 128].fill_with(|| *random.pick(&[0, 0xff]));
    }
    let calls = Calls {
        symbols,
        frame_size: FRAME_SIZE,
        frames,
    };
    let name = format!("hexagon-predicates-{implementation}-o{level}");
    let archive = implementation.archive(&name, &rust, &Processor::QEMU, level)?;
    let expected = calls.expected(&name, &c)?;
    assert_eq!(calls.wrong(&name, archive, &expected)?, [""; 0]);
    Ok(())
}
