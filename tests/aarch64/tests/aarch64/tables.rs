//! The example of `docs/tables.md`, generated and run.

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Cmd, Project, Result, Suite, ensure, generator, scratch, tools, write};

pub fn add(suite: &mut Suite) {
    suite.test("tables::manual", manual);
    suite.test("tables::private", private);
}

fn manual() -> Result<()> {
    let page = Page::read("docs/tables.md")?;
    let block = |language| page.code(language).map(|[text]| text);
    let main = format!(
        "mod generated;\nuse generated::tables::Core;\nfn main() {{ {} }}",
        block("rust")?
    );
    let cargo = Project::new("tables-manual")
        .file("src/main.rs", main)
        .file("cores.td", block("tablegen")?)
        .write()?;
    let dir = cargo.dir();
    generator()?.flags("gen cores.td --out .").dir(dir).run()?;
    Cmd::new(
        cargo
            .build()?
            .without_warnings()?
            .executable("tables-manual")?,
    )
    .run()?;

    let main = format!(
        "#include <assert.h>\n#include \"include/cores.h\"\nint main(void) {{ {} }}\n",
        block("c")?
    );
    let gcc = tools::gcc()?.flags("-std=c99 -Wall -Wextra -pedantic -Werror -o main");
    gcc.arg(write(dir.join("main.c"), main)?).dir(dir).run()?;
    Cmd::new(dir.join("main")).run().map(drop)
}

/// The header still compiles when a public table refers to one that is left out.
fn private() -> Result<()> {
    let [example] = Page::read("docs/tables.md")?.code("tablegen")?;
    let further = r#"
        def Secret : Table<"SecretRow", "Hidden."> { let Public = false; }
        class SecretRow<string name> : Row<name>;
        def : SecretRow<"alu">;
        def : SecretRow<"mac">;
        def : Column<Core, "Units", ListOf<Secret>, "The same units."> { let Method = "secrets"; }
    "#;
    let dir = scratch("tables-private")?;
    write(dir.join("cores.td"), example + further)?;
    generator()?.flags("gen cores.td --out .").dir(&dir).run()?;
    let header = std::fs::read_to_string(dir.join("include/cores.h"))?;
    ensure!(header.contains("units") && !header.to_lowercase().contains("secret"));
    let gcc = tools::gcc()?.flags("-fsyntax-only include/cores.h");
    gcc.dir(&dir).run().map(drop)
}
