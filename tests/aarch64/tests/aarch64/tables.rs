//! The example of `docs/tables.md`, generated and run.

use std::fs;

use intrinsics_harness::{
    Cmd, Context, Project, Result, Suite, generator, tools, workspace, write,
};

pub fn add(suite: &mut Suite) {
    suite.test("tables::manual", manual);
}

fn manual() -> Result<()> {
    let page = fs::read_to_string(workspace().join("docs/tables.md"))?;
    let block = |language| {
        let rest = page.split_once(&format!("```{language}\n"));
        let code = rest.and_then(|(_, rest)| rest.split("```").next());
        code.with_context(|| format!("the page has no {language}"))
    };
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
