//! The public names of each crate, of the command and of the prelude equal the lists in `interface/`.
//!
//! A released name must stay. `BLESS=1` adds new names to the lists, and never removes one.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use intrinsics_harness::{Compiler, Context, Result, ensure, generator, scratch, workspace, write};
use serde_json::Value;

/// Each crate's folder, with the features that add names.
const CRATES: [(&str, &str); 7] = [
    ("generator", ""),
    ("generator/tablegen", ""),
    ("intrinsics-aarch64", ""),
    ("intrinsics-cde", "emulate"),
    ("intrinsics-hexagon", "approximate-qfloat"),
    ("intrinsics-mve", ""),
    ("intrinsics-pisa", ""),
];

fn compare(list: &str, names: &BTreeSet<String>) -> Result<()> {
    let path = workspace().join(format!("tests/packages/tests/interface/{list}.txt"));
    let mut listed: BTreeSet<_> = fs::read_to_string(&path)?
        .lines()
        .map(str::to_owned)
        .collect();
    if std::env::var_os("BLESS").is_some() {
        listed.extend(names.iter().cloned());
        write(
            &path,
            listed
                .iter()
                .map(|name| format!("{name}\n"))
                .collect::<String>(),
        )?;
    }
    let (gone, new) = (&listed - names, names - &listed);
    ensure!(gone.is_empty(), "{list} has lost public names: {gone:#?}");
    ensure!(
        new.is_empty(),
        "{list} has new public names; run with BLESS=1 to keep them for good: {new:#?}"
    );
    Ok(())
}

#[test]
fn crates_keep_their_names() -> Result<()> {
    // In cargo's own environment, the variable would make it build every dependency again.
    let script = "#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc \"$@\"\n";
    let rustdoc = write(scratch("interface")?.join("rustdoc"), script)?;
    fs::set_permissions(&rustdoc, Permissions::from_mode(0o755))?;
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("doc");
    let mut problems = Vec::new();
    for (folder, features) in CRATES {
        let manifest: toml_edit::DocumentMut =
            fs::read_to_string(workspace().join(folder).join("Cargo.toml"))?.parse()?;
        let package = manifest["package"]["name"].as_str().context("no name")?;
        Compiler::Stable
            .cargo("rustdoc")?
            .dir(workspace().join(folder))
            .env("RUSTDOC", &rustdoc)
            .args(["--lib", "--features", features, "--"])
            .flags("-Zunstable-options --output-format=json")
            .run()?;
        let documentation: Value =
            serde_json::from_slice(&fs::read(output.join(package.replace('-', "_") + ".json"))?)?;
        let mut names = BTreeSet::new();
        let index = Index(&documentation["index"]);
        index.children(index.item(&documentation["root"]), "", &mut names);
        let features = manifest
            .get("features")
            .and_then(|table| table.as_table())
            .into_iter()
            .flatten();
        names.extend(features.map(|(name, _)| format!("feature {name}")));
        problems.extend(
            compare(package, &names)
                .err()
                .map(|error| error.to_string()),
        );
    }
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(())
}

/// Rustdoc's items, by id.
struct Index<'a>(&'a Value);

impl Index<'_> {
    fn item(&self, id: &Value) -> &Value {
        &self.0[id.to_string()]
    }

    fn children(&self, item: &Value, path: &str, names: &mut BTreeSet<String>) {
        let Some((_, inner)) = kind(item) else { return };
        let lists = [
            "/items",
            "/variants",
            "/impls",
            "/kind/plain/fields",
            "/kind/struct/fields",
        ];
        for id in lists
            .iter()
            .filter_map(|list| inner.pointer(list)?.as_array())
            .flatten()
        {
            self.add(self.item(id), path, None, names);
        }
    }

    fn add(&self, item: &Value, parent: &str, alias: Option<&str>, names: &mut BTreeSet<String>) {
        let Some((kind, inner)) = kind(item) else {
            return;
        };
        match (kind, alias.or(item["name"].as_str())) {
            ("use", _) if inner["is_glob"] == true => {
                self.children(self.item(&inner["id"]), parent, names)
            }
            // Another crate's item is not in the index.
            ("use", _) if self.item(&inner["id"]).is_null() => names.extend(
                inner["name"]
                    .as_str()
                    .map(|name| format!("{parent}{name} use")),
            ),
            ("use", _) => self.add(
                self.item(&inner["id"]),
                parent,
                inner["name"].as_str(),
                names,
            ),
            ("impl", _) if inner["trait"].is_null() => self.children(item, parent, names),
            // A blanket impl follows from the others. Unstable and newer auto traits come and go.
            ("impl", _) => {
                let name = inner["trait"]["path"].as_str().unwrap_or_default();
                let is_ours = inner["is_synthetic"] == false || ["Send", "Sync"].contains(&name);
                let holds = inner["blanket_impl"].is_null() && inner["is_negative"] == false;
                if is_ours && holds && !["StructuralPartialEq", "TrivialClone"].contains(&name) {
                    names.insert(format!("{parent}{name} impl"));
                }
            }
            (_, Some(name)) => {
                names.insert(format!("{parent}{name} {kind}"));
                self.children(item, &format!("{parent}{name}::"), names);
            }
            _ => {}
        }
    }
}

fn kind(item: &Value) -> Option<(&str, &Value)> {
    item["inner"]
        .as_object()?
        .iter()
        .next()
        .map(|(kind, inner)| (kind.as_str(), inner))
}

#[test]
fn the_command_keeps_its_flags() -> Result<()> {
    let mut names = BTreeSet::new();
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = generator()?.flags(&command).arg("-h").read()?;
        let section = |title| {
            help.lines()
                .skip_while(move |&line| line != title)
                .skip(1)
                .take_while(|line| line.starts_with(' '))
        };
        let subcommands = section("Commands:")
            .filter_map(|line| line.split_whitespace().next())
            .filter(|&name| name != "help");
        commands.extend(subcommands.map(|name| format!("{command} {name}")));
        for line in help.lines() {
            let Some((argument, values)) = line.split_once("[possible values: ") else {
                continue;
            };
            let argument = argument.split_whitespace().next().unwrap_or_default();
            let values = values.trim_end_matches(']').split(", ");
            names.extend(values.map(|value| format!("intrinsics-gen{command} {argument} {value}")));
        }
        let flags = section("Options:").flat_map(|line| {
            line.split_whitespace()
                .take_while(|word| word.starts_with('-'))
        });
        names.extend(flags.map(|flag| {
            format!(
                "intrinsics-gen{command} {}",
                flag.split([',', '[', '=']).next().unwrap_or(flag)
            )
        }));
    }
    compare("command", &names)
}

/// Here a new name is a break too, since it could clash with a user's own: see `docs/architecture.md`.
#[test]
fn the_prelude_keeps_its_names() -> Result<()> {
    let prelude = workspace().join("generator/prelude");
    let mut names = BTreeSet::new();
    for entry in prelude.read_dir()? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let source = fs::read_to_string(prelude.join(&file))?;
        // An overlay is read after LLVM's files, and names two of their classes.
        let before = match file.as_str() {
            "overlay.td" => "class Intrinsic; class LLVMType;",
            _ => "",
        };
        let input = write(
            scratch("prelude-names")?.join("input.td"),
            format!("{before}\ninclude \"{file}\"\n"),
        )?;
        let tblgen = generator()?.arg("tblgen").arg(input);
        let records = tblgen.dir(&prelude).read()?;
        let mut class = None;
        for line in records.lines() {
            let words: Vec<_> = line.split([' ', '<']).collect();
            match words[..] {
                [kind @ ("class" | "def"), name, ..]
                    if !name.starts_with("anonymous_") && name != "LLVMType" =>
                {
                    names.insert(format!("{name} {kind}"));
                    class = (kind == "class" && source.contains(&format!("class {name}")))
                        .then_some(name);
                }
                ["}"] => class = None,
                ["", "", first, ..] if !first.is_empty() => {
                    let declaration = line.split_once(" = ").map(|(left, _)| left.trim());
                    let field = declaration
                        .filter(|it| it.split(' ').count() == 2 && !it.starts_with("let "));
                    let field = field.and_then(|it| it.rsplit(' ').next());
                    names.extend(
                        class
                            .zip(field)
                            .map(|(class, field)| format!("{class}.{field} field")),
                    );
                }
                _ => {}
            }
        }
    }
    compare("prelude", &names)
}
