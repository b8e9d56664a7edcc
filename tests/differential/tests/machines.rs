//! Each machine runs cases, and the oracle finds the one that is wrong.

use std::fmt;

use intrinsics_differential::{Case, Input, Machine, Oracle, Program, Values, describe, frames};
use intrinsics_harness::{Result, Suite, scratch, tools, write};

/// A function on three words: its result and two operands.
struct Binary(&'static str);

impl fmt::Display for Binary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Case for Binary {
    fn symbol(&self) -> String {
        self.0.to_owned()
    }

    fn frame_size(&self) -> usize {
        12
    }

    fn describe(&self, frame: &[u8]) -> String {
        describe([("result", 0..4), ("a", 4..8), ("b", 8..12)], frame)
    }
}

fn program(name: &str, machine: &Machine, comparison: &str) -> Result<Program> {
    let folder = scratch(&format!("differential/{name}"))?;
    let source = format!(
        "void add(unsigned *f) {{ f[0] = f[1] + f[2]; }}\n\
         void less(unsigned *f) {{ f[0] = f[1] {comparison} f[2]; }}\n"
    );
    let source = write(folder.join("cases.c"), source)?;
    let object = source.with_extension("o");
    let compiler = machine.compiler.clone().arg("-c").arg(source);
    compiler.arg("-o").arg(&object).run()?;
    machine.link(&folder, vec!["add".into(), "less".into()], &[object])
}

fn agrees_with_gcc(name: &str, machine: &Machine) -> Result<()> {
    let inputs = [4..8, 8..12].map(|place| Input {
        place,
        values: Values::Integers,
        kind: "word".into(),
    });
    let gcc = program(&format!("{name}-gcc"), &Machine::native(tools::gcc()?), "<")?;
    // More frames than the driver's buffer holds.
    let draw = |case: &Binary| frames(case.0, 12, &inputs, 6000, |_, _| {});
    let oracle = Oracle::record(&gcc, vec![Binary("add"), Binary("less")], draw)?;
    oracle.check(&program(name, machine, "<")?)?;

    let wrong = program(&format!("{name}-wrong"), machine, "<=")?;
    let message = oracle.check(&wrong).unwrap_err().to_string();
    assert!(message.starts_with("these differ: less\n"), "{message}");
    Ok(())
}

fn main() {
    let mut suite = Suite::new();
    suite.test("this machine runs cases", || {
        agrees_with_gcc("native", &Machine::native(tools::clang()?))
    });
    suite.test("a Cortex-M55 runs cases", || {
        agrees_with_gcc("m55", &Machine::cortex_m55()?)
    });
    suite.run();
}
