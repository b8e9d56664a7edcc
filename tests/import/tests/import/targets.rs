//! Every function of three targets, through to object code.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use intrinsics_harness::{
    Cargo, Cmd, Context, Result, Suite, code, ensure, reject, scratch, target, tools, write,
};

use crate::callers::{self, Function, Operand};
use crate::{INTRINSICS, caller, generate, here, import_llvm};

const LOONGARCH64: &str = "loongarch64-unknown-none";
const BPF: &str = "bpfel-unknown-none";

/// LLVM selects these only with debug metadata on the call, which only clang attaches.
const BPF_RELOCATIONS: [&str; 3] = ["btf_type_id", "preserve_enum_value", "preserve_type_info"];

pub fn add(suite: &mut Suite) {
    suite.test("loongarch::rust", loongarch_rust);
    suite.test("loongarch::c", loongarch_c);
    suite.test("loongarch::c_32", loongarch_c_32);
    suite.test("loongarch::ranges_are_clangs", loongarch_ranges);
    suite.test("riscv::rust_32", || riscv_rust(target::RISCV32, "Rv64"));
    suite.test("riscv::rust_64", || riscv_rust(target::RISCV64, "Rv32"));
    suite.test("riscv::c", riscv_c);
    suite.test("riscv::wrong_calls_fail_cargo_check", riscv_wrong_calls);
    suite.test("bpf::rust", bpf_rust);
    suite.test("bpf::relocations_cannot_be_selected", bpf_relocations);
    suite.test("riscv::passes_clippy", || {
        let cargo = Cargo::new(&RISCV.dir).unstable();
        cargo.clippy()?;
        cargo.doc()?;
        cargo.target(target::RISCV32).clippy()
    });
}

struct Imported {
    prefix: &'static str,
    dir: PathBuf,
    functions: Vec<Function>,
}

static LOONGARCH: LazyLock<Imported> = LazyLock::new(|| Imported::new("loongarch", 1517).unwrap());
static RISCV: LazyLock<Imported> = LazyLock::new(|| Imported::new("riscv", 55).unwrap());
static EBPF: LazyLock<Imported> = LazyLock::new(|| Imported::new("bpf", 9).unwrap());

impl Imported {
    fn new(prefix: &'static str, expected: usize) -> Result<Self> {
        let import = import_llvm()?.args([INTRINSICS, "--prefix", prefix, "--overlay"]);
        let definitions = import.arg(here(&format!("overlays/{prefix}.td"))).read()?;
        let functions = callers::read(&definitions)?;
        assert_eq!(functions.len(), expected);
        Ok(Self {
            prefix,
            dir: generate(prefix, &definitions)?,
            functions,
        })
    }

    /// The functions that lack `requirement`.
    fn without(&self, requirement: &str) -> Vec<&Function> {
        self.functions
            .iter()
            .filter(|function| !function.requires.iter().any(|it| it == requirement))
            .collect()
    }

    /// A release build that calls `functions`, with no flag but those that their documentation asks for.
    fn calls(&self, name: &str, target: &str, functions: &[&Function]) -> Result<Cargo> {
        let cargo = caller(name, &self.dir, callers::rust(functions.iter().copied()))?;
        let mut flags: Vec<_> = functions
            .iter()
            .filter_map(|function| function.build_with.as_deref())
            .collect();
        flags.dedup();
        // Callers with the same code would otherwise become one.
        Ok(flags
            .into_iter()
            .fold(cargo, Cargo::rustflag)
            .rustflag("-Zmerge-functions=disabled")
            .target(target)
            .release())
    }

    /// Calls each function that the header has, and returns those.
    fn check_header<'a>(
        &self,
        clang: Cmd,
        name: &str,
        functions: &[&'a Function],
    ) -> Result<(PathBuf, Vec<&'a Function>)> {
        let prefix = self.prefix;
        let functions: Vec<_> = functions
            .iter()
            .copied()
            .filter(|function| function.builtin.is_some())
            .collect();
        let mut source = format!("#include <intrinsics_{prefix}.h>\n");
        for function in &functions {
            let callee = format!("{prefix}_{}", function.name);
            for &end in function.ends() {
                source += &function
                    .c_caller(&function.symbol(end), &callee, |_, operand| operand.at(end));
                source.push('\n');
            }
        }
        let file = write(scratch("import")?.join(format!("{name}.c")), source)?;
        let object = file.with_extension("o");
        let clang = clang
            .flags("-ffreestanding -O1 -Wall -Werror -c -I")
            .arg(self.dir.join("include"));
        clang.arg(file).arg("-o").arg(&object).run()?;
        Ok((object, functions))
    }
}

/// Checks that `object` has each caller, and that an instruction there starts as `expected` says.
///
/// One end of the ranges will do, since LLVM drops the likes of a shift by 0.
fn check_code(
    object: &Path,
    flags: &str,
    functions: &[&Function],
    expected: impl Fn(&str) -> String,
) -> Result<()> {
    ensure!(!functions.is_empty(), "nothing to check");
    let code = code::disassemble(object, flags)?;
    let mut wrong = String::new();
    for function in functions {
        let expected = expected(&function.name);
        let mut listed = Vec::new();
        for &end in function.ends() {
            let symbol = function.symbol(end);
            let caller = code.get(&symbol).with_context(|| format!("no {symbol}"))?;
            listed.extend(caller.iter().map(|instruction| &instruction.text));
        }
        if !listed.iter().any(|text| text.starts_with(&expected)) {
            wrong += &format!("{} lacks `{expected}`: {listed:?}\n", function.name);
        }
    }
    ensure!(wrong.is_empty(), "{wrong}");
    Ok(())
}

fn loongarch_mnemonic(name: &str) -> String {
    let name = name.trim_start_matches("lsx_").trim_start_matches("lasx_");
    let (stem, _) = name.split_once('_').unwrap_or((name, ""));
    match stem {
        "cacop" | "csrrd" | "csrwr" | "csrxchg" | "lddir" | "ldpte" => format!("{stem} "),
        "bz" | "bnz" => "vset".to_owned(),
        "xbz" | "xbnz" => "xvset".to_owned(),
        "vrepli" | "xvrepli" => stem.replace("repli", "ldi "),
        // LLVM makes ordinary operations of these, and then selects what it likes.
        "cast" | "concat" | "extract" | "insert" | "vandi" | "vori" | "xvandi" | "xvori"
        | "vnor" => String::new(),
        _ if name == "vinsgr2vr_d" => String::new(),
        _ => format!("{} ", name.trim_end_matches("_f").replace('_', ".")),
    }
}

fn loongarch_clang() -> Result<Cmd> {
    Ok(tools::clang()?.flags("--target=loongarch64 -mlasx -mfrecipe"))
}

fn loongarch_rust() -> Result<()> {
    let functions = LOONGARCH.without("La32");
    let object = LOONGARCH
        .calls("loongarch", LOONGARCH64, &functions)?
        .emit("obj")?;
    check_code(&object, "", &functions, loongarch_mnemonic)
}

fn loongarch_c() -> Result<()> {
    let (object, functions) =
        LOONGARCH.check_header(loongarch_clang()?, "loongarch", &LOONGARCH.without("La32"))?;
    check_code(&object, "", &functions, loongarch_mnemonic)
}

fn loongarch_c_32() -> Result<()> {
    let functions: Vec<_> = LOONGARCH
        .functions
        .iter()
        .filter(|it| it.requires == ["La32"])
        .collect();
    let clang = tools::clang()?.arg("--target=loongarch32");
    let (object, functions) = LOONGARCH.check_header(clang, "loongarch32", &functions)?;
    check_code(&object, "", &functions, loongarch_mnemonic)
}

/// `loongarch::c` shows that clang takes both ends of each of the overlay's ranges. It takes no more.
fn loongarch_ranges() -> Result<()> {
    let mut source = "#include <stdint.h>\n".to_owned();
    for function in LOONGARCH.without("La32") {
        for (index, operand) in function.operands.iter().enumerate() {
            let (&Operand::Range { min, max }, Some(builtin)) = (operand, &function.builtin) else {
                continue;
            };
            for (side, beyond) in [("below", min - 1), ("above", max + 1)] {
                let immediate = |other, operand: &Operand| {
                    if other == index {
                        Some(beyond.to_string())
                    } else {
                        operand.at(callers::End::Min)
                    }
                };
                source += &function.c_caller(
                    &format!("{}_{index}_{side}", function.name),
                    builtin,
                    immediate,
                );
                source += &format!(" //~ outside the valid range [{min}, {max}]\n");
            }
        }
    }
    let file = write(scratch("import")?.join("loongarch-ranges.c"), source)?;
    reject::c(&loongarch_clang()?.arg("-ffreestanding"), &file)
}

const RISCV_DISASSEMBLY: &str = "--mattr=+zk,+zks,+zbc,+zihintpause,+xcvalu,+xcvbitmanip,+xcvelw,+xcvmac,+xmipsexectl,+xsfmmbase";

fn riscv_mnemonic(name: &str) -> String {
    match name.to_lowercase().split('_').collect::<Vec<_>>()[..] {
        ["cv", _group, operation] => format!("cv.{operation}"),
        [operation, "i32"] => operation.to_owned(),
        ref words => words.join("."),
    }
}

fn riscv_rust(target: &str, other_width: &str) -> Result<()> {
    let functions = RISCV.without(other_width);
    let object = RISCV.calls(target, target, &functions)?.emit("obj")?;
    check_code(&object, RISCV_DISASSEMBLY, &functions, riscv_mnemonic)
}

fn riscv_c() -> Result<()> {
    for (width, other_width) in [(32, "Rv64"), (64, "Rv32")] {
        let clang = tools::clang()?.flags(&format!(
            "--target=riscv{width} -march=rv{width}i_zk_zks_xmipsexectl"
        ));
        let (object, functions) =
            RISCV.check_header(clang, &format!("riscv{width}"), &RISCV.without(other_width))?;
        check_code(&object, RISCV_DISASSEMBLY, &functions, riscv_mnemonic)?;
    }
    Ok(())
}

fn riscv_wrong_calls() -> Result<()> {
    let source = "#![no_std]\npub unsafe fn f() { unsafe {
        imported::aes64ks1i::<10>(0);
        imported::aes64ks1i::<11>(0); //~ 10
        imported::sha512sig0h(0, 0); //~ needs a 32-bit target
    } }";
    reject::rust(
        &caller("wrong", &RISCV.dir, source.to_owned())?.target(target::RISCV64),
        "src/lib.rs",
    )
}

/// rustc leaves BPF's code generation to the linker, so `llc` does it here.
fn bpf_object(name: &str, functions: &[&Function]) -> Result<PathBuf> {
    let ir = EBPF.calls(name, BPF, functions)?.emit("llvm-ir")?;
    let object = ir.with_extension("o");
    tools::llvm("llc")?
        .arg("-filetype=obj")
        .arg(&ir)
        .arg("-o")
        .arg(&object)
        .run()?;
    Ok(object)
}

fn bpf_rust() -> Result<()> {
    let functions: Vec<_> = EBPF
        .functions
        .iter()
        .filter(|it| !BPF_RELOCATIONS.contains(&it.name.as_str()))
        .collect();
    let expected = |name: &str| {
        let instruction = match name {
            "load_byte" => "r0 = *(u8 *)skb[r2]",
            "load_half" => "r0 = *(u16 *)skb[r2]",
            "load_word" => "r0 = *(u32 *)skb[r2]",
            "pseudo" => "ld_pseudo r0, 0x6, 0xffffffff",
            "passthrough_i64_i64" => "r0 = r2",
            _ => "if r1 s<= r2",
        };
        instruction.to_owned()
    };
    check_code(&bpf_object("bpf", &functions)?, "", &functions, expected)
}

fn bpf_relocations() -> Result<()> {
    for name in BPF_RELOCATIONS {
        let functions: Vec<_> = EBPF
            .functions
            .iter()
            .filter(|function| function.name == name)
            .collect();
        let error = format!("{:#}", bpf_object(name, &functions).expect_err(name));
        ensure!(
            error.contains(&format!(
                "Cannot select: intrinsic %{}",
                functions[0].llvm_name
            )),
            "{error}"
        );
    }
    Ok(())
}
