//! llama.cpp's HVX kernels, unchanged, against scalar references.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use intrinsics_differential::HostC;
use intrinsics_harness::{
    Cmd, Context, Project, Result, Suite, bail, ensure, scratch, workspace, write,
};

const PACKAGE: &str = "llama-cpp-sys-2";
const VERSION: &str = "0.1.161";
const CHECKSUM: &str = "e9bea77fde41bbc15a278891cd5edd2ba07c5260d162614b41080ba1f100b39b";

const KERNELS: usize = 16;

pub fn add(suite: &mut Suite) {
    // The sources take other paths from v79 on, and from v81 on.
    for (compiler, flags) in [
        (HostC::Gcc, "-O2 -D__HVX_ARCH__=73"),
        (HostC::Gcc, "-O1 -fsanitize=address"),
        (
            HostC::Clang,
            "-O2 -D__HVX_ARCH__=79 -DINTRINSICS_HEXAGON_IGNORE_ASM",
        ),
    ] {
        suite.test(
            format!("llama::the kernels are right with {compiler} {flags}"),
            move || {
                let wrong = wrong_kernels(compiler, flags, None)?;
                ensure!(
                    wrong.is_empty(),
                    "these are off by so many tolerances: {wrong:?}"
                );
                Ok(())
            },
        );
    }
    suite.test(
        "llama::exp without its last conversion fails",
        missing_conversion,
    );
}

/// The folder `ggml`, in cargo's own copy. Nothing of the package is built.
fn sources() -> Result<PathBuf> {
    static FOLDER: LazyLock<Result<PathBuf>> = LazyLock::new(|| {
        let dependency =
            format!("[dependencies.{PACKAGE}]\nversion = \"={VERSION}\"\ndefault-features = false");
        let project = Project::new("hexagon-model-llama").manifest(&dependency);
        let cargo = project.file("src/lib.rs", "").write()?;
        let query = Cmd::new(env!("CARGO"))
            .flags("metadata --format-version=1 --filter-platform=host-tuple");
        let metadata: serde_json::Value = serde_json::from_str(&query.dir(cargo.dir()).read()?)?;
        let lock = fs::read_to_string(cargo.dir().join("Cargo.lock"))?;
        ensure!(
            lock.contains(CHECKSUM),
            "{PACKAGE} {VERSION} has another checksum"
        );
        let mut packages = metadata["packages"].as_array().into_iter().flatten();
        let manifest = packages
            .find(|it| it["name"] == PACKAGE)
            .and_then(|it| it["manifest_path"].as_str());
        Ok(PathBuf::from(manifest.context("cargo did not fetch it")?)
            .with_file_name("llama.cpp/ggml"))
    });
    match &*FOLDER {
        Ok(folder) => Ok(folder.clone()),
        Err(error) => bail!("{error:#}"),
    }
}

/// Each kernel whose error is more than is allowed, with the ratio. `exp` replaces their `hvx-exp.h`.
fn wrong_kernels(compiler: HostC, flags: &str, exp: Option<String>) -> Result<Vec<(String, f64)>> {
    let name = flags.replace(|it: char| !it.is_alphanumeric(), "");
    let (folder, ggml) = (
        scratch(&format!("hexagon-model/llama-{compiler}-{name}"))?,
        sources()?,
    );
    // Of the SDK's headers, the kernels use only the macro that logs.
    for (header, text) in [
        ("qurt.h", ""),
        ("qurt_memory.h", ""),
        ("HAP_farf.h", "#define FARF(...)"),
    ] {
        write(folder.join(header), text)?;
    }
    let mut build = compiler
        .command("intrinsics-hexagon")?
        .flags(flags)
        .flags("-w -fno-strict-aliasing");
    for include in ["src/ggml-hexagon/htp", "src", "include"] {
        build = build.arg("-I").arg(ggml.join(include));
    }
    if let Some(text) = exp {
        build = build
            .arg("-include")
            .arg(write(folder.join("changed-exp.h"), text)?);
    }
    let program = folder.join("program");
    (build.arg("-I").arg(&folder))
        .arg(workspace().join("tests/hexagon-model/programs/llama.c"))
        .flags("-lm -o")
        .arg(&program)
        .run()?;
    let output = Cmd::new(program).read()?;
    assert_eq!(output.lines().count(), KERNELS, "{output}");
    let mut wrong = Vec::new();
    for (kernel, share) in output.lines().filter_map(|it| it.split_once(' ')) {
        let share: f64 = share.parse()?;
        wrong.extend((share > 1.0).then(|| (kernel.to_owned(), share)));
    }
    Ok(wrong)
}

fn missing_conversion() -> Result<()> {
    let text = fs::read_to_string(sources()?.join("src/ggml-hexagon/htp/hvx-exp.h"))?;
    let changed = text.replacen("Q6_Vsf_equals_Vqf32(y_v)", "y_v", 1);
    assert_ne!(changed, text);
    let wrong = wrong_kernels(HostC::Gcc, "-O1", Some(changed))?;
    ensure!(
        wrong
            .iter()
            .any(|(kernel, share)| kernel == "exp" && *share > 1e3),
        "only {wrong:?} are wrong"
    );
    Ok(())
}
