//! Every worked example, as the site prints it, against the crate's compiled model.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use half::{bf16, f16};
use intrinsics_harness::{Cmd, Context, Project, Result, Suite, ensure, generator, scratch};

use crate::{our_site, program, small_site};

/// `programs/caller.rs` has the same.
const FIRST_ADDRESS: usize = 0x2000_0000;
const SPACING: usize = 0x1_0000;
const BUFFERS: usize = 3;
const BUFFER_BYTES: usize = 512;

pub fn add(suite: &mut Suite) {
    suite.test("examples::ours_are_what_the_models_give", || {
        let project = Project::new("guide-our-examples")
            .dependency("intrinsics-hexagon", &["approximate-qfloat"])
            .dependency("intrinsics-mve", &[]);
        check(our_site()?, project, 4_476)
    });
    suite.test("examples::a_users_are_what_the_model_gives", || {
        let folder = scratch("guide-dsp")?.join("dsp");
        let generate = generator()?.arg("gen").arg(program("dsp.td"));
        generate.arg("--out").arg(&folder).run()?;
        check(
            small_site()?,
            Project::new("guide-own-examples").dependency(folder, &[]),
            16,
        )
    });
}

struct Example {
    import: String,
    call: String,
    inputs: Vec<Row>,
    outputs: Vec<Row>,
}

struct Row {
    name: String,
    /// In hexadecimal, from the lowest.
    bytes: String,
    address: Option<usize>,
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

fn text_of(html: &str) -> String {
    let text = String::from_iter(
        html.split('<')
            .map(|it| it.rsplit('>').next().unwrap_or("")),
    );
    (text.replace("&#60;", "<").replace("&#62;", ">")).replace("&#38;", "&")
}

/// It fails if an entry has semantics and no example.
fn read_site(site: &Path) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for file in site.join("entries").read_dir()? {
        let script = fs::read_to_string(file?.path())?;
        let (_, list) = script.split_once("receiveEntries(").context("no call")?;
        let entries: Vec<(String, String)> =
            serde_json::from_str(list.trim_end_matches([')', ';', '\n']))?;
        for (path, html) in entries
            .iter()
            .filter(|it| it.1.contains("class=\"semantics\""))
        {
            examples.push(read_example(html).with_context(|| format!("in {path}"))?);
        }
    }
    examples.sort_by(|a, b| a.import.cmp(&b.import));
    Ok(examples)
}

fn read_example(html: &str) -> Result<Example> {
    let part = |start, end| between(html, start, end).context("there is no example");
    let rows = |side| {
        part(side, "</tbody>")?
            .split("<tr")
            .skip(1)
            .map(read_row)
            .collect::<Result<_>>()
    };
    Ok(Example {
        import: text_of(part("<p class=\"import\">", "</p>")?),
        call: text_of(part("<pre class=\"call\">", "</pre>")?),
        inputs: rows("<tbody class=\"in\">")?,
        outputs: rows("<tbody class=\"out\">")?,
    })
}

/// It fails unless the cells that a reader sees say the same as the row's bytes.
fn read_row(html: &str) -> Result<Row> {
    let part = |start, end| between(html, start, end).context("a row is incomplete");
    let (name, ty, bytes) = (
        part("<b>", "</b>")?,
        part("<i>", "</i>")?,
        part("data-bytes=\"", "\"")?,
    );
    let cells = Vec::from_iter(
        html.split("<td")
            .skip(1)
            .filter_map(|it| between(it, ">", "<")),
    );
    let (lane, count) = ty.split_once(" × ").unwrap_or((ty, "1"));
    ensure!(
        cells.len() == count.parse::<usize>()?,
        "`{name}` is no {ty}"
    );
    let digits = bytes.len() / cells.len();
    for (index, cell) in cells
        .into_iter()
        .enumerate()
        .filter(|_| !is_immediate(name))
    {
        let bits = u128::from_str_radix(&bytes[index * digits..][..digits], 16)?;
        let bits = bits.swap_bytes() >> (128 - 4 * digits);
        ensure!(
            says(cell, lane, 4 * digits, bits)?,
            "lane {index} of `{name}` is {bits:#x}, not {cell}"
        );
    }
    Ok(Row {
        name: name.to_owned(),
        bytes: bytes.to_owned(),
        address: between(html, "data-address=\"", "\"")
            .map(str::parse)
            .transpose()?,
    })
}

/// Those stand in the call itself.
fn is_immediate(name: &str) -> bool {
    name.contains(char::is_uppercase)
}

/// Whether `cell` is the value of type `lane` that has these `bits`.
fn says(cell: &str, lane: &str, width: usize, bits: u128) -> Result<bool> {
    let is_float = |value: f64, read: u128| {
        if cell == "NaN" {
            value.is_nan()
        } else {
            read == bits
        }
    };
    let half = bits as u16;
    let has_width = lane
        .trim_start_matches(char::is_alphabetic)
        .parse()
        .ok()
        .is_none_or(|it: usize| it == width);
    Ok(has_width
        && match lane {
            "address" => cell == format!("{bits:#x}"),
            "bool" => u128::from(cell.parse::<bool>()?) == bits,
            "f16" => is_float(
                f16::from_bits(half).into(),
                f16::from_f64(cell.parse()?).to_bits().into(),
            ),
            "bf16" => is_float(
                bf16::from_bits(half).into(),
                bf16::from_f64(cell.parse()?).to_bits().into(),
            ),
            "f32" => is_float(
                f32::from_bits(bits as u32).into(),
                cell.parse::<f32>()?.to_bits().into(),
            ),
            "f64" => is_float(
                f64::from_bits(bits as u64),
                cell.parse::<f64>()?.to_bits().into(),
            ),
            _ if cell.starts_with("0b") => cell.replace('_', "") == format!("0b{bits:0width$b}"),
            _ if lane.starts_with('u') => cell.parse::<u128>()? == bits,
            _ => cell.parse::<i128>()? == (bits << (128 - width)).cast_signed() >> (128 - width),
        })
}

fn variables(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter()
        .filter(|it| it.address.is_none() && !is_immediate(&it.name))
}

/// Every buffer, in hexadecimal, after `rows` have been written over a pattern that no example shows.
fn memory<'a>(rows: impl IntoIterator<Item = &'a Row>) -> String {
    let mut all = "a5".repeat(BUFFERS * BUFFER_BYTES);
    for row in rows {
        if let Some(address) = row.address {
            let start = 2 * BUFFER_BYTES * ((address - FIRST_ADDRESS) / SPACING);
            all.replace_range(start..start + row.bytes.len(), &row.bytes);
        }
    }
    all
}

impl Example {
    /// The page's own `use` and call, between the lines that fetch and print the values.
    fn closure(&self) -> String {
        let owner = self.import.split("::").next().unwrap_or("");
        let constants = if self.call.contains("::<") {
            format!("{owner}::*;")
        } else {
            String::new()
        };
        let takes = variables(&self.inputs).map(|it| format!("let mut {} = io.take();", it.name));
        let gives = variables(&self.outputs).map(|it| format!("io.give(&{});", it.name));
        let (takes, gives) = (String::from_iter(takes), String::from_iter(gives));
        format!(
            "|io| {{ {constants} {} {takes} let result = {}; {gives} }},\n",
            self.import, self.call
        )
    }

    /// The caller's line of input, and the line that it should print.
    fn lines(&self) -> [String; 2] {
        let has_memory = self
            .inputs
            .iter()
            .chain(&self.outputs)
            .any(|it| it.address.is_some());
        let line = |rows: &[Row], memory: String| {
            let values = variables(rows).map(|it| format!(" {}", it.bytes));
            String::from_iter(
                [if has_memory { memory } else { "-".to_owned() }]
                    .into_iter()
                    .chain(values),
            )
        };
        let after = memory(self.inputs.iter().chain(&self.outputs));
        [
            line(&self.inputs, memory(&self.inputs)),
            line(&self.outputs, after),
        ]
    }
}

/// The site must have at least `least` examples.
fn check(site: &Path, project: Project, least: usize) -> Result<()> {
    let examples = read_site(site)?;
    ensure!(
        examples.len() >= least,
        "there are only {} examples",
        examples.len()
    );
    let calls = String::from_iter(examples.iter().map(Example::closure));
    let caller = project
        .file("src/main.rs", fs::read(program("caller.rs"))?)
        .file("src/calls.in", format!("&[\n{calls}]\n"))
        .manifest("[profile.dev.package.guide-our-examples]\ndebug = false\nincremental = false")
        .write()?;
    let name = caller
        .dir()
        .file_name()
        .context("no name")?
        .to_string_lossy();
    let caller = Cmd::new(caller.build()?.executable(&name)?);

    let lines = Vec::from_iter(examples.iter().map(Example::lines));
    let input = String::from_iter(lines.iter().flat_map(|[input, _]| [input, "\n"]));
    let printed = caller.stdin(input).read()?;
    ensure!(
        printed.lines().count() == examples.len(),
        "the caller stopped early"
    );
    let mut report = String::new();
    for ((example, [_, expected]), found) in examples.iter().zip(&lines).zip(printed.lines()) {
        if found != expected {
            writeln!(
                report,
                "{} {}\n  guide {expected}\n  model {found}",
                example.import, example.call
            )?;
        }
    }
    ensure!(report.is_empty(), "{report}");
    Ok(())
}
