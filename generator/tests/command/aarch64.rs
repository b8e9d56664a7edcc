//! `intrinsics-gen target aarch64`, and the definitions behind it.

use std::fs;
use std::path::Path;

use crate::folder::{Folder, Run};

fn in_workspace(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    path.to_str().unwrap().to_owned()
}

fn run(arguments: &str) -> Run {
    let words = ["target", "aarch64"]
        .into_iter()
        .chain(arguments.split_whitespace());
    Folder::new().run(&Vec::from_iter(words))
}

#[test]
fn the_manual_shows_what_it_prints() {
    let pages = ["docs/aarch64.md", "docs/aarch64-targets.md"];
    let pages = pages.map(|page| fs::read_to_string(in_workspace(page)).unwrap());
    let page = pages.concat();
    let examples = Vec::from_iter(page.split("\n$ intrinsics-gen target aarch64").skip(1));
    assert!(!examples.is_empty());
    for example in examples {
        let (arguments, rest) = example.split_once('\n').unwrap();
        let Run { stdout, stderr, .. } = run(arguments);
        assert_eq!(
            (stdout + &stderr).trim_end(),
            rest.split("\n```").next().unwrap()
        );
    }
}

#[test]
fn problems_go_to_stderr_with_their_exit_code() {
    for (arguments, code, message) in [
        (
            "-march=armv8-a -mcpu=grase --print features",
            1,
            "error: in -mcpu=grase: unknown CPU `grase`; did you mean `grace`?",
        ),
        (
            "-march= --print features",
            1,
            "the name of the architecture is missing",
        ),
        (
            "--explain sve dotprd",
            1,
            "error: in --explain: unknown extension `dotprd`",
        ),
        (
            "--fmv sve2 sev",
            1,
            "error: in `sev`: unknown feature `sev`; did you mean `sve`?",
        ),
        (
            "--fmv rdm rdma",
            1,
            "error: duplicate version: `rdma` has the same features as `rdm`",
        ),
        (
            "--fmv sve2 sve;priority=1",
            0,
            "warning: `sve2` is unreachable",
        ),
        (
            "-march=armv8-a -mcpu=grace+nosve --print features",
            0,
            "the modifiers of -mcpu are ignored",
        ),
        (
            "-mcpu=apple-m4+nosme --print rustflags",
            0,
            "warning: stable rustc cannot disable, and so may use, sme,",
        ),
        ("-march=armv8-a", 2, "--print"),
        ("-march=armv8-a --fmv sve", 2, "cannot be used with"),
    ] {
        let run = run(arguments);
        assert_eq!(
            (run.code, run.stdout.is_empty()),
            (Some(code), code != 0),
            "{arguments}"
        );
        assert!(run.stderr.contains(message), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn the_last_of_a_repeated_flag_counts() {
    assert_eq!(
        run("-march=armv9-a -march=armv8-a --print features").stdout,
        "+v8a +fp-armv8 +neon\n"
    );
}

#[test]
fn names_are_listed() {
    for (list, count, line) in [
        ("architectures", 19, "armv8-r"),
        ("cpus", 98, "apple-m1"),
        ("extensions", 116, "aes\tFEAT_AES, FEAT_PMULL"),
        ("fmv", 45, "sme-i16i64"),
    ] {
        let listing = run(&format!("--list {list}")).stdout;
        assert_eq!(listing.lines().count(), count);
        assert!(listing.lines().any(|listed| listed == line), "{listing}");
    }
}

/// LLVM's file has the same fields, lists the bits of a priority too, and may change its order.
#[test]
fn a_list_of_features_from_llvm_gives_the_same_tables() {
    let ours = fs::read_to_string(in_workspace(
        "intrinsics-aarch64/defs/imported/fmv-features.td",
    ))
    .unwrap();
    let theirs = format!(
        "class FMVExtension<string a, string b, string c, string d> {{
           string Name = a; string BackendFeature = b; string FeatureBit = c; string PriorityBit = d;
         }}
         def : FMVExtension<\"P3\", \"P3\", \"FEAT_P3\", \"PRIOR_P3\">;\n{}\n",
        Vec::from_iter(ours.lines().rev()).join("\n")
    );
    let (out, definitions) = (
        in_workspace("intrinsics-aarch64"),
        in_workspace("intrinsics-aarch64/defs/aarch64.td"),
    );
    let check = [
        "gen",
        &definitions,
        "--out",
        &out,
        "--check",
        "-D",
        "LLVM_FMV",
        "-I",
        ".",
    ];
    let folder = Folder::new();
    folder.write("AArch64FMV.td", &theirs);
    folder.succeed(&check);

    folder.write(
        "AArch64FMV.td",
        theirs + "def : FMVExtension<\"new\", \"new\", \"FEAT_NEW\", \"PRIOR_NEW\">;",
    );
    let stderr = folder.fail(&check).stderr;
    assert!(stderr.contains("the bits of `new` are unknown"), "{stderr}");
}
