//! What a user meets on a PC beside the results: names, refusals, sanitizers and build systems.

use std::fmt;
use std::fs;

use intrinsics_differential::{Case, HostC, Oracle, describe, frames};
use intrinsics_harness::manual::Page;
use intrinsics_harness::{
    Cargo, Cmd, Project, Result, Suite, ensure, reject, scratch, tools, workspace, write,
};
use intrinsics_mve_tests::builds::{self, PACKAGE};
use intrinsics_mve_tests::{Spelling, catalog};

use crate::interface::probes_in_c;

/// Each choice of `programs/edges.c`, with what it must print. Those that print nothing succeed.
const EDGES: [(&str, &str); 9] = [
    ("tail", ""),
    ("overrun", "heap-buffer-overflow"),
    ("misaligned", "is not aligned for an element"),
    ("misaligned vld1q", "is not aligned for an element"),
    ("exposed", ""),
    ("short", "in no buffer that this thread has given to"),
    ("forgotten", "in no buffer that this thread has given to"),
    ("thread", "in no buffer that this thread has given to"),
    ("twice", "in two exposed buffers"),
];

pub fn add(suite: &mut Suite) {
    for compiler in HostC::ALL {
        suite.test(
            format!("host_use::mistakes are compile errors::{compiler}"),
            move || refusals(compiler),
        );
        suite.test(
            format!("host_use::idioms give clang's results::{compiler}"),
            move || idioms(compiler),
        );
    }
    suite.test("host_use::the polymorphic names are clang's", names);
    suite.test("host_use::tails and addresses, in C", edges_in_c);
    suite.test("host_use::tails and addresses, in Rust", edges_in_rust);
    suite.test("host_use::the examples run", examples);
    suite.test("host_use::the manual's page", || {
        _ = (
            tools::program("cmake", "cmake")?,
            tools::program("make", "make")?,
        );
        Page::read("docs/helium-host-c.md")?.follow()
    });
    for (package, header) in [
        (PACKAGE, "arm_mve.h"),
        ("intrinsics-hexagon", "hexagon_types.h"),
    ] {
        suite.test(
            format!("host_use::CMake and pkg-config find {package}"),
            move || build_systems(package, header),
        );
    }
}

fn program(name: &str) -> std::path::PathBuf {
    workspace().join("tests/mve/programs").join(name)
}

fn refusals(compiler: HostC) -> Result<()> {
    let folder = scratch(&format!("mve-host-refusals-{compiler}"))?;
    let extension = if compiler.is_cxx() { "cpp" } else { "c" };
    // A pointer to `void` would choose no form in C++, so its probes are those that need none.
    let usable = |line: &&str| !compiler.is_cxx() || !line.contains("(any");
    let probes = [false, true].map(|is_polymorphic| {
        let spelling = Spelling {
            is_polymorphic,
            has_prefix: false,
        };
        Vec::from_iter(probes_in_c(spelling, " //~ must be").lines().filter(usable)).join("\n")
    });
    let others = "#include <arm_mve.h>
        void f(int8x16_t s, uint8x16_t u, uint16x8_t h, int n) {
          vshrq_n_s8(s, n); //~ constant
          vshrq(s, n); //~ constant
          vorrq(h, n); //~ constant
          vshrq_n_s8(s, 1.0); //~ invalid operands
          vaddq(s, u); //~ no form takes
          vaddq(s, s);
        }";
    for (index, source) in probes
        .iter()
        .map(String::as_str)
        .chain([others])
        .enumerate()
    {
        let file = write(folder.join(format!("{index}.{extension}")), source)?;
        reject::c(&compiler.command(PACKAGE)?.arg("-w"), &file)?;
    }
    Ok(())
}

struct Idioms;

impl fmt::Display for Idioms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("idioms")
    }
}

impl Case for Idioms {
    fn symbol(&self) -> String {
        self.to_string()
    }

    fn frame_size(&self) -> usize {
        13 * 16
    }

    fn describe(&self, frame: &[u8]) -> String {
        describe((0..13).map(|it| ("", 16 * it..16 * it + 16)), frame)
    }
}

fn idioms(compiler: HostC) -> Result<()> {
    let (source, symbols) = (
        fs::read_to_string(program("idioms.c"))?,
        vec![Idioms.symbol()],
    );
    let (_, clang) = builds::clang(&format!("idioms-for-{compiler}"), &source, symbols.clone())?;
    let inputs = |it: &Idioms| frames("idioms", it.frame_size(), &[], 64, |_, _| {});
    let oracle = Oracle::record(&clang, vec![Idioms], inputs)?;
    oracle.check(&builds::host_c(
        "idioms",
        compiler,
        "-O2 -Wshadow",
        &source,
        symbols,
    )?)
}

/// That each works is shown by calling it. This shows that there is no other.
fn names() -> Result<()> {
    let header = fs::read_to_string(workspace().join("intrinsics-mve/include/intrinsics_mve.h"))?;
    let forms = header
        .lines()
        .filter_map(|it| it.strip_prefix("#define __arm_")?.split_once("_forms("));
    let ours = std::collections::BTreeSet::from_iter(forms.map(|it| it.0));
    let clang = std::collections::BTreeSet::from_iter(
        catalog().iter().flat_map(|it| it.polymorphic.as_deref()),
    );
    assert_eq!(Vec::from_iter(ours.symmetric_difference(&clang)), [&""; 0]);
    // The last is `vuninitializedq`, whose forms have no explicit names.
    assert_eq!(ours.len() + 1, 487);
    Ok(())
}

fn check_edges(program: &Cmd, edges: &[(&str, &str)]) -> Result<()> {
    for (choice, message) in edges {
        let output = program
            .clone()
            .arg(choice)
            .env("ASAN_OPTIONS", "detect_leaks=0")
            .output()?;
        let is_right =
            output.status.success() == message.is_empty() && output.stderr.contains(message);
        ensure!(is_right, "`{choice}` must print {message:?}: {output}");
    }
    Ok(())
}

fn edges_in_c() -> Result<()> {
    let built = scratch("mve-host-edges")?.join("edges");
    let builds: [(_, &[_]); 5] = [
        ("-fsanitize=address -DINTRINSICS_MVE_CHECKS", &EDGES[..4]),
        ("-fsanitize=address", &[("shadow", EDGES[5].1)]),
        ("-O2", &EDGES[4..]),
        ("-O2 -no-pie", &[("static", "")]),
        ("-O2 -pie -fPIE", &[("static", EDGES[5].1)]),
    ];
    for (flags, edges) in builds {
        let build = HostC::Gcc
            .command(PACKAGE)?
            .flags(flags)
            .arg(program("edges.c"));
        build.flags("-pthread -o").arg(&built).run()?;
        check_edges(&Cmd::new(&built), edges)?;
    }
    Ok(())
}

fn edges_in_rust() -> Result<()> {
    let project = Project::new("mve-host-edges-rust").dependency(PACKAGE, &[]);
    let cargo = project
        .file("src/main.rs", fs::read_to_string(program("edges.rs"))?)
        .write()?;
    check_edges(
        &Cmd::new(cargo.build()?.executable("mve-host-edges-rust")?),
        &EDGES[2..],
    )?;
    // The intrinsics are inlined into this crate, so it alone needs the sanitizer.
    let sanitized = cargo
        .env("RUSTC_BOOTSTRAP", "mve_host_edges_rust")
        .command("rustc")?;
    let built = scratch("mve-host-edges-sanitized")?.join("edges");
    let flags = "-- -Zsanitizer=address -Cunsafe-allow-abi-mismatch=sanitizer";
    sanitized
        .flags(flags)
        .arg(format!("--emit=link={}", built.display()))
        .run()?;
    check_edges(&Cmd::new(built), &EDGES[..2])
}

fn examples() -> Result<()> {
    for name in ["helium_fir", "helium_matrix", "helium_blend"] {
        let cargo = Cargo::new(workspace()).args(["-p", PACKAGE, "--example", name]);
        let output = cargo.command("run")?.run()?;
        ensure!(output.text().contains("as plain Rust does"), "{output}");
    }
    Ok(())
}

fn build_systems(package: &str, header: &str) -> Result<()> {
    let (folder, root) = (
        scratch(&format!("build systems of {package}"))?,
        workspace().join(package),
    );
    let source = format!("#include <{header}>\nint main(void) {{ return 0; }}\n");
    write(folder.join("main.c"), &source)?;
    write(folder.join("main.cpp"), &source)?;

    let query = tools::program("pkg-config", "pkgconf")?
        .env("PKG_CONFIG_PATH", &root)
        .arg(package);
    assert_eq!(
        query.clone().arg("--modversion").read()?.trim(),
        env!("CARGO_PKG_VERSION")
    );
    let flags = query.arg("--cflags").read()?;
    tools::gcc()?
        .dir(&folder)
        .flags(&flags)
        .arg("main.c")
        .run()?;

    let (cmake, _) = (
        tools::program("cmake", "cmake")?.dir(&folder),
        tools::program("make", "make")?,
    );
    let ways = [
        (
            "C",
            "c",
            format!("find_package({package} REQUIRED PATHS {root:?})"),
        ),
        (
            "CXX",
            "cpp",
            format!("add_subdirectory({root:?} dependency)"),
        ),
    ];
    for (language, extension, way) in ways {
        let text = format!(
            "cmake_minimum_required(VERSION 3.18)\nproject(user {language})\n{way}
             add_executable(user main.{extension})\ntarget_link_libraries(user {package}::host)\n"
        );
        write(folder.join("CMakeLists.txt"), text)?;
        cmake.clone().args(["-B", language]).run()?;
        let log = cmake
            .clone()
            .args(["--build", language, "--verbose"])
            .read()?;
        let others = flags.split_whitespace().filter(|it| !it.starts_with("-I"));
        let missing = Vec::from_iter(others.filter(|it| !log.contains(it)));
        ensure!(missing.is_empty(), "CMake's target lacks {missing:?}");
    }
    Ok(())
}
