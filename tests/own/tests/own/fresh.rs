//! A crate that nobody has touched satisfies rustfmt and `cargo package`.

use std::path::Path;

use intrinsics_harness::{Cmd, Compiler, Result, Suite, generator, scratch, write};

pub fn add(suite: &mut Suite) {
    for template in ["cde", "riscv"] {
        suite.test(
            format!("fresh::the {template} template is formatted and packages"),
            move || packages(template),
        );
    }
    suite.test("fresh::crate attributes are formatted", attributes);
}

fn cargo(subcommand: &str, folder: &Path) -> Result<Cmd> {
    let cargo = Compiler::Stable.cargo(subcommand)?.dir(folder);
    Ok(cargo.env("CARGO_TARGET_DIR", scratch("own-fresh")?))
}

/// Packaging ends with a build of what the archive holds.
fn packages(template: &str) -> Result<()> {
    let outside = tempfile::tempdir()?;
    let name = format!("my_{template}");
    let command = generator()?.dir(outside.path());
    command
        .clone()
        .args(["new", &name, "--template", template])
        .run()?;
    command
        .args(["gen", &format!("{name}/defs/{name}.td"), "--out", &name])
        .run()?;
    let folder = &outside.path().join(name);
    cargo("fmt", folder)?.flags("--all --check").run()?;
    cargo("package", folder)?
        .flags("--offline --allow-dirty")
        .run()?;
    Ok(())
}

fn attributes() -> Result<()> {
    let mut attributes = vec![
        r#"recursion_limit="256""#.to_owned(),
        r#"doc = "More (and more).""#.to_owned(),
        "allow(unused,)".to_owned(),
        "allow()".to_owned(),
        "cfg_attr(docsrs,feature(doc_cfg))".to_owned(),
        r#"cfg_attr(all(), doc = include_str!("generated/overview.md"))"#.to_owned(),
    ];
    // Around the widths at which either printer breaks a line.
    for width in (30..110).step_by(3) {
        let word = "w".repeat(width);
        attributes.extend([
            format!("allow({word})"),
            format!("allow(unused, reason = \"({word})\")"),
            format!("allow({})", vec!["a"; width / 3].join(",")),
            format!("cfg_attr(any(unix, feature = \"{word}\"), allow(unused))"),
            format!("doc(html_root_url = \"{word}\")"),
        ]);
    }
    let definitions = format!(
        r#"include "intrinsics.td"
def : InstructionSet<"set", "A set."> {{ let crate_attributes = {attributes:?}; }}
def B : Backend<"x86", [{{all(target_arch = "x86_64", target_feature = "sse2", not(miri))}}], ?>;
def pause : Intrinsic<void, (ins), "Pauses."> {{ let lowerings = [Llvm<B, "llvm.x86.sse2.pause">]; }}"#
    );
    let outside = tempfile::tempdir()?;
    write(outside.path().join("set.td"), definitions)?;
    generator()?
        .dir(outside.path())
        .flags("gen set.td --out .")
        .run()?;
    cargo("fmt", outside.path())?.flags("--all --check").run()?;
    Ok(())
}
