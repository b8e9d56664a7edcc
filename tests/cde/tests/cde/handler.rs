//! The fault handler, on code that LLVM assembled.

use std::time::Duration;

use intrinsics_cde_tests::builds::{self, Lowering, M33, M55};
use intrinsics_harness::{Cmd, Output, Result, Suite, ensure, scratch, write};

/// The first uses no floating-point register itself, and the second uses MVE freely.
const BUILDS: [(Lowering, &str); 2] = [(Lowering::SOFT, "dev"), (Lowering::HARD_M55, "release")];

fn assembler() -> Result<Cmd> {
    Ok(builds::clang()?.flags("-mcpu=cortex-m55+cdecp1+cdecp2 -mfloat-abi=hard"))
}

pub fn add(suite: &mut Suite) {
    for (lowering, profile) in BUILDS {
        suite.test(format!("handler::twins::{}", lowering.name), move || {
            let name = format!("twins-{}", lowering.name);
            let guest = builds::guest(&name, assembler()?, &builds::program("twins.S"))?;
            let output =
                builds::with_guest(M55, &lowering.firmware(profile, "handler")?, &guest)?.read()?;
            assert_eq!(output.lines().count(), 20, "{output}");
            Ok(())
        });
    }

    add_scenarios(suite);
    add_stack_limits(suite);

    let disable_fp = "movw r1, #0xed88; movt r1, #0xe000; movs r2, #0; str r2, [r1]";
    let handed_on = [
        (
            "undefined",
            M55,
            "udf #0".to_owned(),
            "pc=guest+20 lr=0xfffffff9 cfsr=0x10000",
        ),
        (
            "hard_fault",
            M55,
            "cpsid i; udf #0".to_owned(),
            "pc=guest+22 lr=0xfffffff9 cfsr=0x10000",
        ),
        (
            "no_model",
            M55,
            "cx1 p2, r0, #0".to_owned(),
            "pc=guest+20 lr=0xfffffff9 cfsr=0x80000",
        ),
        (
            "no_model_on_m33",
            M33,
            "vcx1 p2, q0, #0".to_owned(),
            "pc=guest+20 lr=0xfffffff9 cfsr=0x80000",
        ),
        (
            "not_cde",
            M55,
            ".inst.w 0xed100100 @ ldc".to_owned(),
            "pc=guest+20 lr=0xfffffff9 cfsr=0x80000",
        ),
        // `udf` reports what the emulated copy left in r0.
        (
            "after_emulating_without_fp",
            M55,
            format!("{disable_fp}; mov r3, r0; movs r0, #0; cx2 p1, r0, r3, #0; udf #0"),
            "pc=guest+40 lr=0xfffffff9 cfsr=0x10000",
        ),
        (
            "fp_disabled",
            M55,
            format!("{disable_fp}; vcx2 p1, s0, s1, #0"),
            "pc=guest+32 lr=0xfffffff9 cfsr=0x80000",
        ),
        // Without lazy stacking, no exception can save a context that CPACR has closed.
        (
            "context_cannot_be_stacked",
            M55,
            format!(
                "movw r1, #0xef34; movt r1, #0xe000; mov r2, #1 << 31; str r2, [r1]\n\
                 vmov s0, r0; {disable_fp}; cx2 p1, r0, r4, #0"
            ),
            "pc=guest+50 lr=0xffffffe9 cfsr=0x80000",
        ),
    ];
    for (name, board, code, expected) in handed_on {
        suite.test(format!("handler::hands_on::{name}"), move || {
            let output = run(name, board, &code)?;
            assert_eq!(
                output.text(),
                format!("handed on: r0=11 r4=44 {expected}\n"),
                "{output}"
            );
            Ok(())
        });
    }

    let reported = [
        (
            "immediate",
            M55,
            "cx2 p1, r3, lr, #511",
            "the model of coprocessor 1 lacks",
        ),
        (
            "form",
            M55,
            "vcx3a p1, d8, d0, d15, #7",
            "the model of coprocessor 1 lacks",
        ),
        (
            "double_on_m33",
            M33,
            "vcx2 p1, d0, d1, #0",
            "this core lacks the registers of",
        ),
        (
            "vector_on_m33",
            M33,
            "vcx3 p1, q0, q1, q2, #0",
            "this core lacks the registers of",
        ),
    ];
    for (name, board, code, message) in reported {
        suite.test(format!("handler::reports::{name}"), move || {
            let output = run(name, board, code)?;
            let expected = format!("{message} `{code}`, at 0x10040014");
            ensure!(
                !output.status.success() && output.to_string().contains(&expected),
                "{output}"
            );
            Ok(())
        });
    }
}

/// The scenarios of the firmware `faults`, each with the number of lines that it prints.
fn add_scenarios(suite: &mut Suite) {
    let scenarios = [
        ("late_arrival", 12),
        ("real_faults", 24),
        ("access", 36),
        ("stack_selection", 4),
        ("interrupts", 9),
    ];
    let in_both_states = ["secure", "non_secure"]
        .into_iter()
        .flat_map(|state| scenarios.map(|(name, lines)| (state, name, lines)));
    let between_states = [
        ("secure", "non_secure_arrival", 12),
        ("non_secure", "secure_hard_fault", 2),
    ];
    for (state, name, lines) in in_both_states.chain(between_states) {
        for (lowering, profile) in BUILDS {
            // The sweep takes seconds even when optimised.
            if (name, profile) == ("interrupts", "dev") {
                continue;
            }
            let id = format!("{state}::{name}::{}", lowering.name);
            suite.test(format!("handler::{id}"), move || {
                let id = id.replace("::", "-");
                let guest = builds::guest(&id, assembler()?, &builds::program("faults.S"))?;
                let request = write(guest.with_extension("txt"), format!("{state} {name}\0"))?;
                let request = request.display().to_string().replace(',', ",,");
                let output =
                    builds::with_guest(M55, &lowering.firmware(profile, "faults")?, &guest)?
                        .args(["-device", &format!("loader,file={request},addr=0x20070000")])
                        // An instruction then lasts just over one period of SysTick's clock.
                        .flags("-icount shift=5,sleep=off")
                        .timeout(Duration::from_secs(30))
                        .read()?;
                assert_eq!(output.lines().count(), lines, "{output}");
                Ok(())
            });
        }
    }
}

fn add_stack_limits(suite: &mut Suite) {
    let main_stack = |room| format!("sub r1, sp, #{room}; msr msplim, r1");
    let process_stack = |room| {
        format!(
            "sub r1, sp, #8192; bic r1, #7; msr psp, r1; sub r1, #{room}; msr psplim, r1\n\
             movs r1, #2; msr control, r1; isb"
        )
    };
    // The stack has room for a basic frame. Below that, 32 bytes have the rights `guard`.
    let guarded_stack = |guard: u32, control: u32| {
        let region = |number, rbar: u32, rlar: u32| {
            let registers = [
                (0xe000_ed98, number),
                (0xe000_ed9c, rbar),
                (0xe000_eda0, rlar),
            ];
            registers
                .map(|(address, value)| store(address, value))
                .concat()
        };
        [
            region(0, 0x1004_0002, 0x1004_ffe1),
            region(1, 0x3000_ffe2, 0x3000_ffe1),
            region(2, 0x3000_ffc0 | guard, 0x3000_ffc1),
            region(3, 0x3000_f002, 0x3000_ffa1),
            // Normal memory, and the MPU on with the default map for privileged code.
            store(0xe000_edc0, 0x44),
            store(0xe000_ed94, 0b101),
            // MemManage and UsageFault.
            store(0xe000_ed24, 0x5_0000),
            format!("ldr r1, =0x30010000; msr psp, r1; movs r1, #{control}; msr control, r1; isb"),
        ]
        .concat()
    };
    let (privileged_only, read_only) = (0b000, 0b110);
    let no_room = "the process stack has no room for a floating-point frame";
    // STKOF, beside the instruction's own NOCP.
    let overflow = "cfsr=0x180000\n";
    let limits = [
        ("main_for_the_frame", main_stack(24), overflow),
        ("main_for_the_registers", main_stack(256), overflow),
        ("main_for_the_model", main_stack(512), overflow),
        ("process_for_the_frame", process_stack(24), overflow),
        ("process_for_a_context", process_stack(96), no_room),
        ("guard", guarded_stack(read_only, 2), no_room),
        (
            "unprivileged_guard",
            guarded_stack(privileged_only, 3),
            no_room,
        ),
        (
            "open_guard",
            guarded_stack(privileged_only, 2),
            "cfsr=0x10000\n",
        ),
        // The guard lies in the part of a long frame that is written late: MLSPERR.
        (
            "lazy_stacking",
            guarded_stack(read_only, 6),
            "cfsr=0x80020\n",
        ),
        // The long frame has 104 bytes, and `udf` is reached.
        ("process_just_enough", process_stack(104), "cfsr=0x10000\n"),
    ];
    for (name, limit, expected) in limits {
        suite.test(format!("handler::stack_limit::{name}"), move || {
            let output = run(name, M55, &format!("{limit}; vcx2 p1, s0, s1, #0; udf #0"))?;
            ensure!(output.to_string().contains(expected), "{output}");
            Ok(())
        });
    }
}

/// Code that writes a word of memory.
fn store(address: u32, value: u32) -> String {
    format!("ldr r1, ={address:#x}; ldr r2, ={value:#x}; str r2, [r1]\n")
}

/// Runs `code`, which starts 20 bytes into its guest.
fn run(name: &str, board: &str, code: &str) -> Result<Output> {
    let source = format!(
        ".section .table, \"ax\"\n.globl table\ntable: .word start, start, 0, 0\n\
         .thumb_func\nstart: movs r0, #11; movs r4, #44\n{code}\nbx lr\n"
    );
    let source = write(scratch("cde-faults")?.join(format!("{name}.s")), source)?;
    let guest = builds::guest(&format!("fault-{name}"), assembler()?.arg("-w"), &source)?;
    builds::with_guest(board, &Lowering::SOFT.firmware("dev", "handler")?, &guest)?.output()
}
