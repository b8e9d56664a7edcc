//! make and Ninja follow awkward names in a depfile, or the command says that they cannot.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use intrinsics_harness::{Cmd, Context, Result, Suite, ensure, generator, scratch, tools, write};

/// These have a spelling for both tools, as a source.
const COMMON: [&str; 11] = [
    "a b", "a#b", "a$b", "a:b", "a=b", "a%b", "a[b", r"a\b", r"a\ b", "a(b).td", "é",
];

const COMBINED: [&str; 12] = [
    "a(b)", "a[x]", r"a\#b", r"a\:b", r"a\$b", r"a\=b", r"a\%b", r"a\|b", r"a\;b", "a:=b", "+=a",
    "a\nb",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Target,
    MainFile,
    Include,
}

pub fn add(suite: &mut Suite) {
    for role in [Role::Target, Role::MainFile, Role::Include] {
        suite.test(
            format!("depfile::every character, in {role:?}"),
            move || every_name(role),
        );
    }
    suite.test("depfile::tblgen", tblgen);
}

fn every_name(role: Role) -> Result<()> {
    let awkward = (' '..='~').filter(|it| !it.is_alphanumeric() && !"/_.".contains(*it));
    let names = (awkward.chain(['\t']))
        .flat_map(|it| [format!("{it}a{it}b"), format!("a{it}")])
        .chain(COMMON.into_iter().chain(COMBINED).map(String::from));
    let mut problems = Vec::new();
    // Only `=` means something else in the first source.
    for name in names.filter(|name| role != Role::MainFile || name.contains(['=', ' '])) {
        if let Err(problem) = follow(&name, role) {
            problems.push(format!("{name:?}: {problem:#}"));
        }
    }
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(())
}

fn follow(name: &str, role: Role) -> Result<()> {
    let folder = &scratch(&format!("own-depfile-{role:?}"))?;
    fs::remove_dir_all(folder)?;
    let named = |wanted, plain| if role == wanted { name } else { plain };
    let (target, main) = (
        named(Role::Target, "stamp"),
        named(Role::MainFile, "set.td"),
    );
    let include = named(Role::Include, "more.td");
    let text = "include \"intrinsics.td\"\ndef : InstructionSet<\"set\", \"A set.\">;";
    write(folder.join(main), format!("{text}\ninclude {include:?}\n"))?;
    // As a wildcard, `a[x]` matches the last.
    for file in [include, target, "ax"] {
        write(folder.join(file), "")?;
    }
    let rule = Rule {
        folder,
        target,
        source: if role == Role::Include { include } else { main },
    };
    let generate = |flags: &str| {
        _ = fs::remove_file(folder.join("rule.d"));
        let command = generator()?
            .dir(folder)
            .flags("gen --out set --depfile rule.d");
        let command = command.flags(flags).arg(format!("--dep-target={target}"));
        let output = command.args(["--", main]).output()?;
        let is_refusal = output.status.code() == Some(1) && output.stderr.contains("depfile");
        ensure!(output.status.success() || is_refusal, "{output}");
        ensure!(folder.join("rule.d").exists() != is_refusal);
        Ok((!is_refusal).then_some(output.stderr))
    };
    let for_both = generate("")?;
    let is_common = role == Role::Include && COMMON.contains(&name);
    ensure!(
        !is_common || for_both.as_deref() == Some(""),
        "not for both"
    );
    match for_both {
        Some(warning) if warning.is_empty() => rule.is_followed_by_ninja()?,
        Some(warning) => ensure!(warning.contains("Ninja cannot read"), "{warning}"),
        None => {
            if generate("--depfile-for ninja")?.is_some() {
                rule.is_followed_by_ninja()?;
            }
            if generate("--depfile-for make")?.is_none() {
                let is_hopeless = name.contains(['\t', '\n']) || name.ends_with([' ', '\\', ')']);
                ensure!(is_hopeless, "refused for make");
                return Ok(());
            }
        }
    }
    rule.is_followed_by_make()?;
    // These have an empty rule only where Ninja need not read it.
    if name.contains('=') || name.contains(r"\%") {
        generate("--depfile-for make")?;
    }
    if role != Role::Target {
        rule.survives_a_removal()?;
    }
    // The command knows its own depfile again.
    let again = generator()?
        .dir(folder)
        .flags("gen --out set --depfile rule.d --depfile-for make");
    again
        .arg(format!("--dep-target={target}"))
        .args(["--", main])
        .run()?;
    Ok(())
}

fn tblgen() -> Result<()> {
    for source in ["a b", "a#b", "a$b", "a:b", "a%b", r"a\ b"] {
        let (folder, target) = (&scratch("own-depfile-tblgen")?, "o :#$");
        write(folder.join(source), "")?;
        let command = generator()?
            .dir(folder)
            .flags("tblgen -d rule.d -o")
            .arg(target);
        command.stdin(format!("include {source:?}")).run()?;
        let rule = Rule {
            folder,
            target,
            source,
        };
        rule.is_followed_by_ninja()?;
        rule.is_followed_by_make()?;
    }
    Ok(())
}

fn is_stale(make: &Cmd) -> Result<bool> {
    let output = make.output()?;
    ensure!(output.stderr.is_empty(), "{output}");
    Ok(!output.status.success())
}

/// What `rule.d` in `folder` should say.
struct Rule<'a> {
    folder: &'a Path,
    target: &'a str,
    source: &'a str,
}

impl Rule<'_> {
    fn is_followed_by_make(&self) -> Result<()> {
        let make = tools::program("make", "make")?
            .dir(self.folder)
            .flags("-rq");
        // This gives the target a recipe without spelling it.
        write(
            self.folder.join("Makefile"),
            "include rule.d\n%::\n\ttrue\n",
        )?;
        // With `=` it would be an assignment; the first target is the default.
        let goal = (!self.target.contains('=')).then_some(self.target);
        let make = make.arg("--").args(goal);
        self.is_followed(|| is_stale(&make)).context("make")
    }

    fn survives_a_removal(&self) -> Result<()> {
        let make = tools::program("make", "make")?
            .dir(self.folder)
            .flags("-rq");
        write(
            self.folder.join("Makefile"),
            "stamp:\n\ttrue\ninclude rule.d\n",
        )?;
        let (source, away) = (self.folder.join(self.source), self.folder.join("away"));
        fs::rename(&source, &away)?;
        ensure!(
            is_stale(&make).context("after a removal")?,
            "make misses a removal"
        );
        Ok(fs::rename(away, source)?)
    }

    fn is_followed_by_ninja(&self) -> Result<()> {
        let target = self
            .target
            .replace('$', "$$")
            .replace(' ', "$ ")
            .replace(':', "$:");
        let rule = "rule r\n command = true\n generator = 1\n depfile = rule.d";
        write(
            self.folder.join("build.ninja"),
            format!("{rule}\nbuild {target}: r\n"),
        )?;
        let ninja = tools::program("ninja", "ninja-build")?
            .dir(self.folder)
            .arg("-n");
        (self.is_followed(|| Ok(!ninja.read()?.contains("no work to do")))).context("Ninja")
    }

    fn is_followed(&self, is_stale: impl Fn() -> Result<bool>) -> Result<()> {
        let date = |path: &Path, day: u64| {
            File::open(path)?
                .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(day * 86400))
        };
        for entry in fs::read_dir(self.folder)? {
            date(&entry?.path(), 1)?;
        }
        date(&self.folder.join(self.target), 2)?;
        ensure!(!is_stale()?, "it never rests");
        date(&self.folder.join(self.source), 3)?;
        ensure!(is_stale()?, "it misses a change");
        Ok(())
    }
}
