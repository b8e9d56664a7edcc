//! Documentation comes through whole in every output, and never becomes code.

use std::fs;

use intrinsics_harness::{Cargo, Result, ensure, generator, write};
use intrinsics_own_tests::{generate, host_compilers, lint};
use pulldown_cmark::{Event, Options, Parser, Tag};

/// Lines that mean something in Rust, C, TOML or Markdown.
pub const AWKWARD: [&str; 20] = [
    "ends */ a comment /* and starts one",
    "C:\\path\\n ends in a backslash \\",
    "a trigraph ??/",
    "{braces} {{twice}} {0} {Self} %s %[_0]",
    "\"quotes\" 'single' \"\"\" ''' r#\"raw\"#",
    "a | b || c",
    "<script>alert(1)</script> &amp; <!-- x -->",
    "    compile_error!(\"an indented line\");",
    "```",
    "~~~rust",
    "# Safety",
    "#error not a directive",
    "[link](nowhere) [Missing] ![image](x) https://example.org",
    "- item *stars* _under_ ~~gone~~",
    "1. first",
    "===",
    "> quoted",
    "фильтр 滤波 مرشح 🙂",
    "$a ${b} $$",
    "[package]",
];

/// A TableGen string.
pub fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n")
    )
}

/// What a reader sees of `markdown`, outside code blocks. Markup that we never write is an error.
fn shown(markdown: &str) -> Result<String> {
    let mut text = String::new();
    for event in Parser::new_ext(markdown, Options::all()) {
        match event {
            Event::Text(part) | Event::Code(part) => text.push_str(&part),
            Event::Html(html) if html.contains("@generated") => {}
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Start(
                Tag::Emphasis | Tag::Strikethrough | Tag::Image { .. } | Tag::BlockQuote(_),
            ) => {
                intrinsics_harness::bail!("text became {event:?}")
            }
            _ => text.push(' '),
        }
    }
    Ok(text)
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn stays_text() -> Result<()> {
    let text = AWKWARD.join("\n");
    let definitions = format!(
        r#"include "intrinsics.td"
        include "host-model.td"
        defvar text = {};
        def : InstructionSet<"awkward", text> {{ let description = text; let c_prefix = "a_"; }}
        def M : Module<"type", text> {{ let description = text; }}
        def : TypeSet<"Set", [u8], text>;
        def E : Enumeration<"E", [Choice<"ONE", 1, text>]>;
        def B : Backend<text, "target_os = \"none\"", "defined __GNUC__"> {{ let verified = Verification<text>; }}
        def "match" : Intrinsic<u32, (ins u32:$in, E:$fn), text> {{
          let module = M;
          let description = text;
          let safety = text;
          let syntax = text;
          let facts = [Fact<text, text>];
          let aliases = [text];
          let requires = [Requirement<"Needed", text, "true", "1">];
          let lowerings = [Code<B, "$in">, Modelled<HostModel<"false">>];
        }}"#,
        quoted(&text)
    );
    let folder = generate("text", &definitions)?;
    let read = |path: &str| fs::read_to_string(folder.join(path));

    let manifest: toml_edit::DocumentMut = read("Cargo.toml")?.parse()?;
    ensure!(manifest["package"]["description"].as_str() == Some(words(&text).as_str()));

    let json = generator()?
        .dir(&folder)
        .flags("list defs/own.td --json")
        .read()?;
    ensure!(
        serde_json::from_str::<serde_json::Value>(&json)?["intrinsics"][0]["description"] == text
    );

    // The summary, description, safety, syntax, both halves of the fact, the need, and twice each of the title and verification.
    let function = read("src/generated/type/intrinsics.rs")?;
    let rustdoc: Vec<_> = function
        .lines()
        .filter_map(|line| line.strip_prefix("///"))
        .map(|line| line.strip_prefix(' ').unwrap_or(line))
        .collect();
    for (markdown, times) in [
        (rustdoc.join("\n"), 11),
        (read("reference/type-intrinsics.md")?, 11),
        (read("REFERENCE.md")?, 9),
        (read("src/generated/overview.md")?, 2),
    ] {
        let found = words(&shown(&markdown)?).matches(&words(&text)).count();
        ensure!(
            found == times,
            "the text is whole {found} times, not {times}, in:\n{markdown}"
        );
    }

    let header = read("include/intrinsics_awkward.h")?;
    ensure!(
        AWKWARD
            .iter()
            .all(|line| header.contains(&format!("// {line}")))
    );
    write(
        folder.join("main.c"),
        // As the main file it is no system header, so it gets every warning.
        header + "int main(void) { return (int)a_match(0, A_ONE); }\n",
    )?;
    for compiler in host_compilers()? {
        compiler
            .dir(&folder)
            .flags("-Iinclude -fsyntax-only main.c")
            .run()?;
    }

    let cargo = Cargo::new(&folder);
    lint(&cargo)?;
    let doctests = cargo.command("test")?.arg("--doc").read()?;
    ensure!(
        doctests
            .lines()
            .filter(|line| line.starts_with("test src"))
            .all(|line| line.contains("ranges_of")),
        "{doctests}"
    );
    Ok(())
}
