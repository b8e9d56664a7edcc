//! What the macros refuse, and in which words.

use std::fs;

use intrinsics_aarch64::target::FmvFeature;
use intrinsics_aarch64_tests::{program, project};
use intrinsics_harness::{Compiler, Project, Result, Suite, ensure, reject, target, workspace};

pub fn add(suite: &mut Suite) {
    suite.test("messages::macros", macros);
    suite.test("messages::other_names", other_names);
    suite.test("messages::x86_features", x86_features);
}

/// The messages are the same on every architecture.
fn macros() -> Result<()> {
    let source = fs::read(program("rejected.rs.in"))?;
    let host = project("rejected").file("src/lib.rs", source).write()?;
    reject::rust(&host, "src/lib.rs")?;
    reject::rust(&host.target(target::AARCH64_LINUX), "src/lib.rs")
}

/// `facade` renames the dependency, and its user has none.
fn other_names() -> Result<()> {
    const FACADE: &str = r#"
        pub use arm;
        #[arm::target_clones("sve2", "default")]
        pub fn plain() -> bool { arm::cpu_supports!("sve2") }
        arm::multiversion! {
            #[target_version("sve2")] pub fn generic<T>() {}
            #[target_version("default")] pub fn generic<T>() {}
        }
    "#;
    const USER: &str = r#"
        #[facade::arm::target_clones("sve2", "default", crate = facade::arm)]
        pub fn told() -> bool { facade::arm::cpu_supports!("sve2", crate = facade::arm) }
        #[facade::arm::target_clones("sve2", "default")] //~ say where another crate exports it
        pub fn untold() {}
    "#;
    let manifest = format!(
        "[package]\nname = \"facade\"\nedition = \"2021\"\n[dependencies]\n\
         arm = {{ package = \"intrinsics-aarch64\", path = {:?} }}",
        workspace().join("intrinsics-aarch64")
    );
    let host = Project::new("aarch64-other-names")
        .manifest("facade.path = \"facade\"")
        .file("facade/Cargo.toml", manifest)
        .file("facade/src/lib.rs", FACADE)
        .file("src/lib.rs", USER)
        .write()?;
    reject::rust(&host, "src/lib.rs")?;
    reject::rust(&host.target(target::AARCH64_LINUX), "src/lib.rs")
}

/// Each feature that rustc gives two recent x86 CPUs is called x86's, unless AArch64 has its like.
fn x86_features() -> Result<()> {
    for cpu in ["sapphirerapids", "arrowlake-s"] {
        let rustc = Compiler::Stable
            .rustc()?
            .flags("--print cfg --target x86_64-unknown-linux-gnu");
        let printed = rustc.arg(format!("-Ctarget-cpu={cpu}")).read()?;
        let names = printed
            .lines()
            .filter_map(|it| it.strip_prefix("target_feature=\"")?.strip_suffix('"'));
        let names = Vec::from_iter(names);
        ensure!(names.contains(&"avx2"), "{printed}");
        for name in names
            .iter()
            .filter(|it| !["aes", "sha", "sha512", "sm3", "sm4"].contains(it))
        {
            let answer = name
                .parse::<FmvFeature>()
                .map_err(|error| error.to_string());
            assert_eq!(
                answer,
                Err(format!("`{name}` is a feature of x86, not of AArch64"))
            );
        }
    }
    Ok(())
}
