//! The parts of the target parser that LLVM has no answer for: messages, explanations and allocation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt::{Debug, Display};
use std::hint::black_box;
use std::str::FromStr;

use intrinsics_aarch64::target::{
    Architecture, Cpu, Explanation, Extension, Extensions, FmvFeature, FmvFeatures, Modifier,
    Target, Version,
};

#[test]
fn names_survive_a_round_trip() {
    fn check<T: FromStr<Err: Debug> + Display + Debug + PartialEq>(all: &[T], count: usize) {
        assert_eq!(all.len(), count);
        for value in all {
            assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
        }
    }
    check(Extension::ALL, 150);
    check(Architecture::ALL, 19);
    check(Cpu::ALL, 82);
    check(FmvFeature::ALL, 45);
    let modifiers = Extensions::selectable()
        .iter()
        .flat_map(|e| [Modifier::Enable(e), Modifier::Disable(e)]);
    check(&Vec::from_iter(modifiers), 2 * 116);
    check(
        &["default", " rdma + sve2 ; priority=7"].map(|text| text.parse::<Version>().unwrap()),
        2,
    );
    check(&[FmvFeatures::EMPTY, FmvFeatures::ALL], 2);
}

#[test]
fn errors_name_the_word_and_suggest_another() {
    let march = |text| Target::from_march(text).unwrap_err().to_string();
    let mcpu = |text| Target::from_mcpu(text).unwrap_err().to_string();
    let version = |text: &str| text.parse::<Version>().unwrap_err().to_string();
    let long = "é".repeat(500);
    for (message, expected) in [
        (
            march("armv9.0-a"),
            "unknown architecture `armv9.0-a`; did you mean `armv9-a`?",
        ),
        (
            march("armv8.2+sve"),
            "unknown architecture `armv8.2`; did you mean `armv8.2-a`?",
        ),
        (march("+sve"), "the name of the architecture is missing"),
        (
            march("armv8-a+neon"),
            "unknown extension `neon`; did you mean `simd`?",
        ),
        (
            march("armv8-a+nomte"),
            "unknown extension `nomte`; did you mean `nomemtag`?",
        ),
        (
            march("armv8-a+no-sve"),
            "unknown extension `no-sve`; did you mean `nosve`?",
        ),
        (
            march("armv8-a+FEAT_FHM"),
            "unknown extension `FEAT_FHM`; did you mean `fp16fml`?",
        ),
        (
            march("armv8-a+sve\r"),
            "unknown extension `sve\\r`; did you mean `sve`?",
        ),
        (march("armv8-a+né"), "unknown extension `né`"),
        (march("armv8-a+quantum"), "unknown extension `quantum`"),
        (
            march("armv8-a+nosse2"),
            "`nosse2` is a feature of x86, not of AArch64",
        ),
        (
            version("AVX2"),
            "`AVX2` is a feature of x86, not of AArch64",
        ),
        (
            march("armv8-a+ete"),
            "`ete` cannot be a modifier: that extension comes with an architecture or a CPU",
        ),
        (
            mcpu("Neoverse_V2"),
            "unknown CPU `Neoverse_V2`; did you mean `neoverse-v2`?",
        ),
        (
            mcpu("native"),
            "`native` depends on the machine: give the name of the CPU",
        ),
        (mcpu(&long), &format!("unknown CPU `{}…`", "é".repeat(23))),
        (
            version("SVE2"),
            "unknown feature `SVE2`; did you mean `sve2`?",
        ),
        (version("sve2+"), "the name of the feature is missing"),
        (version("P0"), "unknown feature `P0`"),
        (
            version("sve2;priority=256"),
            "expected `priority=N` with N from 1 to 255, found `priority=256`",
        ),
        (
            version("default;priority=1"),
            "`default` takes no feature and no priority, but has one in `default;priority=1`",
        ),
    ] {
        assert_eq!(message, expected);
    }
}

#[test]
fn explanations_name_the_cause() {
    for (flags, expected) in [
        ("armv8.1-a", "lse is on: the architecture armv8.1-a has it"),
        (
            "armv8.1-a",
            "pan is on: in the back end, the architecture armv8.1-a has it",
        ),
        (
            "armv8-a",
            "ete is on: in the back end, the CPU generic has it",
        ),
        ("armv8-a", "sve is off: nothing enables it"),
        ("armv8-a+nosve", "sve is off: nothing enables it"),
        (
            "armv8-a+sve2+nosve2",
            "fp16 is on: `+sve2` enables it, because sve requires it",
        ),
        (
            "armv8.4-a+crypto",
            "sm4 is on: `+crypto` enables it, because it goes with crypto",
        ),
        (
            "armv9-a+nofp16",
            "sve2 is off: `+nofp16` disables it, because it requires sve",
        ),
        (
            "armv9-a+nosve+sve2",
            "sve is on: `+sve2` enables it, because sve2 requires it",
        ),
        (
            "armv8.4-a+norcpc",
            "rcpc-immo is off: the back end disables it along with rcpc",
        ),
        (" neoverse-n1", "dotprod is on: the CPU neoverse-n1 has it"),
        (
            "armv8-a neoverse-v2+nosve",
            "sve is on: in the back end, the CPU neoverse-v2 has it",
        ),
    ] {
        let mut values = flags
            .split(' ')
            .map(|value| Some(value).filter(|value| !value.is_empty()));
        let extension = expected.split(' ').next().unwrap().parse().unwrap();
        let why =
            Explanation::new(extension, values.next().flatten(), values.next().flatten()).unwrap();
        assert_eq!(why.to_string(), expected);
    }
}

#[test]
fn rustc_flags_tell_what_they_miss() {
    let names = |extensions: Extensions| Vec::from_iter(extensions.iter().map(Extension::name));
    let flags = Target::from_march("armv8-a+nofp+lse+mops")
        .unwrap()
        .rustflags();
    assert_eq!(
        flags.to_string(),
        "-Ctarget-cpu=generic -Ctarget-feature=+lse"
    );
    assert_eq!(names(flags.cannot_enable()), ["mops"]);
    assert_eq!(names(flags.cannot_disable()), ["fp", "simd"]);
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it passes everything on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn parsing_allocates_nothing() {
    let before = ALLOCATIONS.get();
    let target = Target::new(Some("ARMv9.2-A+SME2+nosve"), Some("grace")).unwrap();
    black_box((
        target.extensions(),
        target.driver().llvm_features().count(),
        target.rustflags().cannot_enable(),
    ));
    black_box("sve2+bf16;priority=3".parse::<Version>().unwrap());
    assert_eq!(ALLOCATIONS.get(), before);
    black_box(target.driver().to_string());
    assert!(ALLOCATIONS.get() > before, "the counter works");
}
