//! Optimised code keeps ordinary accesses in order with the intrinsics that touch memory.

use intrinsics_harness::{Random, Result, Suite};
use intrinsics_hexagon_tests::{Header, Implementation, Processor};

use crate::frames::{Calls, c_object, program};

pub fn add(suite: &mut Suite) {
    // Rust 1.97 has only a stand-in for `core`, and calls the same intrinsics of LLVM's.
    for implementation in Implementation::OURS {
        if implementation != Implementation::Nightly {
            let name = format!("ordering::{implementation} keeps accesses in order");
            suite.test(name, move || {
                assert_eq!(out_of_order(implementation)?, [""; 0]);
                Ok(())
            });
        }
    }
    suite.test("ordering::clang's own header does not", || {
        let wrong = out_of_order(Implementation::CLANG)?;
        for symbol in ["reversed_load_W", "tiny_B", "gather"] {
            assert!(wrong.iter().any(|it| it == symbol), "only {wrong:?}");
        }
        Ok(())
    });
    suite.test("ordering::DMA in C sees the stores to its buffers", dma);
}

fn symbols() -> Vec<String> {
    let modes = ["reversed", "update", "circular", "stepped"];
    let loads = ["B", "UB", "H", "UH", "W", "D"].map(|it| format!("load_{it}"));
    let stores = ["B", "HL", "HH", "W", "D"].map(|it| format!("store_{it}"));
    let others = "tiny_B tiny_UB tiny_H tiny_UH gather gather_some scatter scatter_some \
                  scatter_sum store_some zero_line store_word";
    (loads.iter().chain(&stores))
        .flat_map(|access| modes.map(|mode| format!("{mode}_{access}")))
        .chain(others.split(' ').map(String::from))
        .collect()
}

fn out_of_order(implementation: Implementation) -> Result<Vec<String>> {
    let frame_size = 6 * 128;
    let mut frames = vec![0; 8 * frame_size];
    Random::named("ordering").fill(&mut frames);
    let calls = Calls {
        symbols: symbols(),
        frame_size,
        frames,
    };
    let name = format!("hexagon-ordering-{implementation}");
    let c = program("ordering.c")?;
    let object = match implementation {
        Implementation::C(header) => c_object(&name, header, &c, &Processor::QEMU, "-O2")?,
        _ => implementation.archive(&name, &program("ordering.rs")?, &Processor::QEMU, 3)?,
    };
    let wrong = calls.wrong(&name, object, &calls.expected(&name, &c)?)?;
    Ok(wrong.into_iter().map(String::from).collect())
}

/// QEMU has no DMA, so this looks for the first store, which is dead unless the engine reads it.
fn dma() -> Result<()> {
    let source = "void send(void *restrict descriptor, int *restrict buffer) {
        *(int **)descriptor = buffer, *buffer = 12345;
        Q6_dmstart_A(descriptor), Q6_R_dmwait();
        *buffer = 0;
    }";
    let keeps_store = |header: Header| {
        let clang = Processor::QEMU.clang()?.flags("-O2 -S -o - -xc -");
        let assembly = clang.stdin(format!("{}{source}", header.include()));
        Result::<_>::Ok(assembly.read()?.contains("12345"))
    };
    assert!(keeps_store(Header::Ours)? && !keeps_store(Header::Clang)?);
    Ok(())
}
