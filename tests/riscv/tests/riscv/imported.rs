//! What is imported compiles without the extension, and LLVM decodes it as what was meant.

use std::collections::BTreeSet;
use std::path::Path;

use intrinsics_harness::{
    Cargo, Context, Result, Suite, code, ensure, generator, target, tools, write,
};
use intrinsics_riscv_tests::{append, c_compilers, generate, import, program};
use serde_json::Value;

use crate::calls::{self, Call, items, text};
use crate::decoded;

/// Extensions that one core can have together.
struct Group {
    name: &'static str,
    /// Each `*` stands for each of `parts`.
    predicate: &'static str,
    parts: &'static str,
    /// For LLVM's tools.
    features: &'static str,
    /// All that is left out.
    left_out: &'static str,
    /// How many instructions LLVM's files have.
    total: usize,
}

const GROUPS: [Group; 9] = [
    Group {
        name: "corev",
        predicate: "HasVendorXCV*",
        parts: "simd alu bitmanip mac mem elw bi",
        features: "xcvsimd xcvalu xcvbitmanip xcvmac xcvmem xcvelw d c",
        left_out: "cv_beqimm cv_bneimm",
        total: 220 + 31 + 16 + 18 + 24 + 1 + 2,
    },
    Group {
        name: "thead",
        predicate: "HasVendorXTHead*",
        parts: "Ba Bb Bs CondMov Mac MemIdx FMemIdx MemPair Cmo Sync",
        features: "xtheadba xtheadbb xtheadbs xtheadcondmov xtheadmac xtheadmemidx xtheadfmemidx xtheadmempair \
            xtheadcmo xtheadsync d c",
        left_out: "",
        total: 102,
    },
    Group {
        name: "integer",
        predicate: "HasStdExt*",
        parts: "Zba Zbb Zbs Zbc Zbkb Zbkx ZbbOrZbkb ZbcOrZbkc Zknd Zkne ZkndOrZkne Zknh Zksh Zksed Zicond Zicbom \
            Zicboz Zicbop Zawrs Svinval M Zmmul H Zimop",
        features: "zba zbb zbs zbc zbkb zbkx zkn zks zicond zicbom zicboz zicbop zawrs svinval h zimop zcb m d c",
        left_out: "",
        total: 171,
    },
    Group {
        name: "atomics",
        predicate: "HasStdExt*",
        parts: "Zacas Zabha AOrZaamo AOrZalrsc Zalasr Zicfiss",
        features: "a zacas zabha zalasr experimental-zicfiss zcmop d c",
        left_out: "",
        total: 213,
    },
    Group {
        name: "compressed",
        predicate: "HasStdExt*",
        parts: "Zcb COrZca COrZcd COrZcfOrZce",
        features: "zcb zba zbb m d c",
        left_out: "c_addi4spn c_nop c_addi_nop c_jal c_addi16sp c_lui c_j c_beqz c_bnez c_lwsp c_ldsp c_jr c_jalr \
            c_swsp c_sdsp c_nop_hint c_li_hint c_lui_hint c_mv_hint c_add_hint c_slli_hint c_fldsp c_fsdsp c_flwsp c_fswsp",
        total: 66,
    },
    Group {
        name: "floats",
        predicate: "Has*",
        parts: "StdExtF StdExtD StdExtZfa StdExtZfh StdExtZfhmin StdExtZfbfmin HalfFPLoadStoreMove",
        features: "zfa zfh zfbfmin xtheadfmemidx d c",
        left_out: "c_flwsp c_fswsp fli_d c_fldsp c_fsdsp fli_s fli_h",
        total: 138,
    },
    Group {
        name: "inx",
        predicate: "HasStdExt*",
        parts: "Zfinx Zdinx Zhinx Zhinxmin",
        features: "-f -d zdinx zhinx c",
        left_out: "fcvt_h_d_in32x fcvt_d_h_in32x",
        total: 110,
    },
    Group {
        name: "wch",
        predicate: "HasVendor*",
        parts: "Xwchc",
        features: "xwchc f c",
        left_out: "qk_c_lbusp qk_c_sbsp qk_c_lhusp qk_c_shsp",
        total: 8,
    },
    Group {
        name: "others",
        predicate: "HasVendor*",
        parts: "XVentanaCondOps XSiFivecdiscarddlone XSiFivecflushdlone XSfcease XSfvfwmaccqqq",
        features: "xventanacondops xsifivecdiscarddlone xsifivecflushdlone xsfcease d c",
        left_out: "sf_vfwmacc_4x4x4",
        total: 6,
    },
];

pub fn add(suite: &mut Suite) {
    for group in &GROUPS {
        suite.test(format!("imported: {} decodes", group.name), move || {
            group.check()
        });
    }
    suite.test("imported: riscv-opcodes lines decode", opcodes);
    suite.test("imported: an operand has several fields", several_fields);
}

/// The names under "Left out".
fn left_out(definitions: &str) -> Vec<&str> {
    let lines = definitions
        .lines()
        .filter_map(|it| it.strip_prefix("//   "));
    lines.filter_map(|it| Some(it.split_once(':')?.0)).collect()
}

impl Group {
    fn check(&self) -> Result<()> {
        let predicates = self
            .parts
            .split_whitespace()
            .map(|it| self.predicate.replace('*', it));
        let mut command = import(self.name, &Vec::from_iter(predicates).join(" "))?;
        if self.name == "inx" {
            command = command.arg("--overlay").arg(program("undecodable.td"));
        }
        let definitions = command.read()?;
        let count = check_all(self.name, &definitions, self.features)?;
        let left_out = left_out(&definitions);
        assert_eq!(
            (left_out.join(" ").as_str(), count + left_out.len()),
            (self.left_out, self.total)
        );
        Ok(())
    }
}

/// The lines have their operands in the order of the assembly.
fn opcodes() -> Result<()> {
    let command = generator()?
        .dir(program(""))
        .flags("import opcodes rv32_xcorev rv_zmixed --name lines --fields fields.csv");
    let definitions = command.read()?;
    assert_eq!(
        left_out(&definitions),
        ["cv_beqimm", "cv_setup", "fsgnj_s", "auipc"]
    );
    assert_eq!(
        check_all(
            "lines",
            &definitions,
            "xcvsimd xcvbitmanip xcvmac zbb zbs zcb zksed m d c"
        )?,
        12
    );
    Ok(())
}

/// The lines are instructions of the unprivileged specification, which gives what is expected.
fn several_fields() -> Result<()> {
    let folder = tempfile::tempdir()?;
    write(
        folder.path().join("t.csv"),
        "hi, 31, 25, signed, offset, 5\nlo, 11, 7, unsigned, offset, 0\ndst, 11, 7\nentry, 6, 2\n",
    )?;
    write(
        folder.path().join("rv_x"),
        "sw rs2 lo hi rs1 14..12=2 6..0=0x23
        $pseudo_op rv_i::add add.to rd rs1=rd rs2 31..25=0 14..12=0 6..0=0x33
        $pseudo_op rv_i::sub sub.from rd=rs1 rs1 rs2 31..25=0x20 14..12=0 6..0=0x33
        lui dst imm20 6..0=0x37
        cm.jt entry 15..7=0b101000000 1..0=2",
    )?;
    let command = generator()?.dir(folder.path());
    let definitions = command
        .flags("import opcodes rv_x --name x --fields t.csv")
        .read()?;
    for part in [
        "def sw : Imported<void, (ins usize:$rs2, SImm<12>:$offset, usize:$rs1)",
        "def add_to : Imported<usize, (ins usize:$rd, usize:$rs2)",
        "0000000 rs2 rd 000 rd 0110011",
        "def sub_from : Imported<usize, (ins usize:$rs1, usize:$rs2)",
        "let tied = \"rs1\";",
    ] {
        ensure!(
            definitions.contains(part),
            "`{part}` is missing from:\n{definitions}"
        );
    }
    assert_eq!(left_out(&definitions), ["lui", "cm_jt"]);
    Ok(())
}

/// Gives the number of intrinsics, each of which it has checked.
fn check_all(name: &str, definitions: &str, features: &str) -> Result<usize> {
    let folder = generate(name, definitions)?;
    let listing: Value = serde_json::from_str(
        &generator()?
            .dir(&folder)
            .flags("list defs.td --json")
            .read()?,
    )?;
    let features = Vec::from_iter(features.split_whitespace().map(|it| {
        if it.starts_with('-') {
            it.to_owned()
        } else {
            format!("+{it}")
        }
    }))
    .join(",");
    append(
        &folder.join("src/lib.rs"),
        "\n#[allow(unused_mut, unused_parens)]\nmod calls;\n",
    )?;
    let (mut checked, mut faults) = (BTreeSet::new(), Vec::new());
    for xlen in [32, 64] {
        let calls = calls::all(&listing, xlen, &[]);
        // That target of Rust has no floats.
        let in_rust = calls::all(
            &listing,
            xlen,
            if xlen == 32 {
                &["SingleFloats", "DoubleFloats"]
            } else {
                &[]
            },
        );
        // WCH has only 32-bit cores, though LLVM's records do not say so.
        if calls.is_empty() || (xlen == 64 && name == "wch") {
            continue;
        }
        let source = calls.iter().enumerate().map(|(number, it)| it.c(number));
        write(
            folder.join("calls.c"),
            format!(
                "#include \"intrinsics_{name}.h\"\n{}",
                String::from_iter(source)
            ),
        )?;
        let mut lines = Vec::new();
        for (compiler, command) in c_compilers(xlen)? {
            command.dir(&folder).flags("-O1 -c calls.c").run()?;
            lines = decode(
                &folder.join("calls.o"),
                &features,
                &calls,
                &format!("{compiler}, RV{xlen}"),
                &mut faults,
            )?;
        }
        faults.extend(accepted_past_the_ends(&calls, &lines, xlen, &features)?);

        write(
            folder.join("src/calls.rs"),
            String::from_iter(
                in_rust
                    .iter()
                    .enumerate()
                    .map(|(number, it)| it.rust(number)),
            ),
        )?;
        let cargo = Cargo::new(&folder).target(if xlen == 32 {
            target::RISCV32
        } else {
            target::RISCV64
        });
        let object = cargo
            .release()
            .rustflags("-Copt-level=1 -Dwarnings")
            .emit("obj")?;
        decode(
            &object,
            &features,
            &in_rust,
            &format!("Rust, RV{xlen}"),
            &mut faults,
        )?;
        checked.extend(calls.iter().map(|it| text(&it.intrinsic["name"])));
    }
    ensure!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(20)].join("\n")
    );
    assert_eq!(checked.len(), items(&listing["intrinsics"]).len());
    Ok(checked.len())
}

/// Each call's instruction, as LLVM prints it.
fn decode(
    object: &Path,
    features: &str,
    calls: &[Call],
    build: &str,
    faults: &mut Vec<String>,
) -> Result<Vec<String>> {
    let functions = code::disassemble(
        object,
        &format!("--mattr={features} -M no-aliases --no-print-imm-hex"),
    )?;
    let mut lines = Vec::new();
    for call in calls {
        let code = functions
            .get(&call.symbol)
            .with_context(|| format!("{build} has no {}", call.symbol))?;
        let found = decoded::find(call, code);
        if let Err(cause) = &found {
            let code = Vec::from_iter(code.iter().map(|it| it.text.as_str())).join("; ");
            faults.push(format!("{build}, {}: {cause}: {code}", call.symbol));
        }
        lines.push(found.unwrap_or_default().to_owned());
    }
    Ok(lines)
}

/// The ranges are LLVM's own if its assembler takes each end, and refuses the next value.
fn accepted_past_the_ends(
    calls: &[Call],
    lines: &[String],
    xlen: u32,
    features: &str,
) -> Result<Vec<String>> {
    let mut cases = Vec::new();
    for (call, line) in calls.iter().zip(lines).filter(|it| !it.1.is_empty()) {
        cases.push((line.clone(), true));
        let (syntax, printed) = (decoded::syntax(call), decoded::words(line));
        for (operand, value) in items(&call.intrinsic["operands"])
            .iter()
            .zip(&call.immediates)
        {
            let place = syntax
                .iter()
                .position(|it| operand["name"] == *it)
                .and_then(|it| printed.get(it));
            let (Some(value), Some(step), Some(word)) =
                (value, operand["immediate"]["step"].as_i64(), place)
            else {
                continue;
            };
            let next = value + if call.is_highest { step } else { -step };
            // LLVM 19 has those hints as instructions of their own.
            if next == 0 && ["c.slli", "c.srli", "c.srai"].contains(&syntax[0]) {
                continue;
            }
            let (start, mut wrong) = (word.as_ptr().addr() - line.as_ptr().addr(), line.clone());
            wrong.replace_range(start..start + word.len(), &next.to_string());
            cases.push((wrong, false));
        }
    }
    let source = String::from_iter(cases.iter().map(|it| format!("{}\n", it.0)));
    let assembler = tools::llvm("llvm-mc")?.flags(&format!(
        "-triple=riscv{xlen} -mattr={features} -filetype=null"
    ));
    let errors = assembler.stdin(source).output()?.stderr;
    let refused = errors.lines().filter(|it| it.contains(": error: "));
    let refused =
        BTreeSet::from_iter(refused.filter_map(|it| it.split(':').nth(1)?.parse::<usize>().ok()));
    let wrong = (1..)
        .zip(cases)
        .filter(|(number, (_, is_legal))| refused.contains(number) == *is_legal);
    Ok(Vec::from_iter(wrong.map(|(_, (line, is_legal))| {
        format!(
            "on RV{xlen} LLVM {} `{line}`",
            if is_legal { "refuses" } else { "takes" }
        )
    })))
}
