//! What an entry shows.

use intrinsics_guide_tests::{Browser, file_url};
use intrinsics_harness::{Context, Result, Suite, tools};
use serde_json::json;

use crate::{in_browser, our_site, small_site};

pub fn add(suite: &mut Suite) {
    in_browser(suite, "entries::an_entry_has_every_part", parts);
    in_browser(suite, "entries::the_buttons_copy", copying);
    in_browser(
        suite,
        "entries::an_example_shows_lanes_in_either_base",
        example,
    );
    in_browser(suite, "entries::a_diagram_gives_llvms_encoding", diagrams);
    in_browser(suite, "entries::the_definitions_text_stays_text", text);
}

const RUST: &str = "fn add_sat_i16(a: u32, b: u32) -> u32";
const C: &str = "uint32_t dsp_add_sat_i16(uint32_t a, uint32_t b);";

fn parts(browser: &Browser) -> Result<()> {
    browser.open(&file_url(small_site()?, "#add_sat_i16"))?;
    browser.expect_texts(".signatures pre", &[RUST, C])?;
    browser.expect_texts(
        ".import",
        &["use dsp::add_sat_i16;", "#include \"intrinsics_dsp.h\""],
    )?;
    browser.expect_texts(
        ".requirements dd:first-of-type",
        &["the packed extension (-march=rv32i_xdsp)"],
    )?;
    let semantics = "lanes::<T>(|i| limited::<T>(lane::<T>(a, i) + lane::<T>(b, i)))\nwith T = i16";
    browser.expect_texts(".semantics pre", &[semantics])?;
    browser.click(".semantics summary")?;
    let shared = "// The nearest that fits.\nfn limited<T>(x: int) -> T { sat::<T>(x) }";
    browser.expect_texts(".semantics details pre", &[shared])?;
    browser.expect_texts(".evidence .how", &["not verified", "host model only"])?;
    browser.expect_texts(
        ".family a",
        &["add_u8", "add_sat_u8", "add_i16", "add_sat_i16"],
    )?;

    browser.open(&file_url(small_site()?, "#store_word"))?;
    browser.expect_texts(".immediates dl > *", &["OFFSET", "-2048 to 2047"])?;
    browser.expect_texts(
        ".requirements dd:last-child",
        &["base + OFFSET must be valid for a write."],
    )?;

    browser.open(&file_url(small_site()?, "#slice"))?;
    browser.expect_texts(".immediates dd", &["0 to 31", "0 to 31", "msb >= lsb + 4"])?;

    browser.open(&file_url(our_site()?, "#fadd"))?;
    let rounding = "RZ (0), RE (1), RU (2), RD (3) or RNA (4)";
    browser.expect_texts(".immediates dd", &[rounding, "true or false"])?;
    browser.expect_texts(
        ".import",
        &[
            "use intrinsics_pisa::fadd;",
            "#include \"intrinsics_pisa.h\"",
        ],
    )?;
    browser.expect_texts(".example", &[])
}

fn copying(browser: &Browser) -> Result<()> {
    let link = file_url(small_site()?, "#add_sat_i16");
    // A page that comes over plain HTTP has no `navigator.clipboard`.
    let remove = "void Object.defineProperty(navigator, 'clipboard', { value: undefined })";
    for (button, expected, script) in [
        (".rust button", RUST, "0"),
        ("[data-copy=link]", &link, "0"),
        (".c button", C, remove),
    ] {
        browser.open(&file_url(small_site()?, "?q=add#add_sat_i16"))?;
        browser.value(script)?;
        browser.click(button)?;
        browser.expect(
            &format!("document.querySelector('{button}').textContent"),
            "Copied",
        )?;
        browser.keys("/")?;
        browser.control("v")?;
        browser.expect("document.querySelector('#query').value", expected)?;
    }
    Ok(())
}

fn example(browser: &Browser) -> Result<()> {
    browser.open(&file_url(our_site()?, "#Q6_Vh_vadd_VhVh_sat"))?;
    browser.expect_texts(".example i", &["i16 × 64"; 3])?;
    let rows = "[...document.querySelectorAll('.example tr')]
        .map(row => [...row.querySelectorAll('td')].map(it => Number(it.textContent)))";
    let [a, b, result]: [Vec<i16>; 3] = serde_json::from_value(browser.value(rows)?)?;
    let sums = || a.iter().zip(&b);
    assert_eq!(
        result,
        Vec::from_iter(sums().map(|(a, &b)| a.saturating_add(b)))
    );
    // It shows lanes that saturate, and lanes that do not.
    assert!(sums().any(|(a, &b)| a.checked_add(b).is_none()));
    assert!(sums().filter(|&(a, &b)| a.checked_add(b).is_some()).count() > 32);
    browser.click("[data-hexadecimal]")?;
    let bits = [a, b, result].map(|row| Vec::from_iter(row.into_iter().map(i16::cast_unsigned)));
    browser.expect(rows, json!(bits))?;

    for (name, lanes) in [
        ("Q6_Ww_vmpy_VhRh", &["i16 × 64", "i16 × 2", "i32 × 64"][..]),
        ("Q6_Vsf_vmax_VsfVsf", &["f32 × 32"; 3]),
        ("vld2q_s16", &["address", "i16 × 16", "i16 × 16"]),
    ] {
        browser.value(&format!("location.hash = '{name}'"))?;
        browser.expect_texts(".example i", lanes)?;
    }
    Ok(())
}

/// Reads a diagram as a person would, by where each cell is drawn, and fills in `arguments[0]`.
const READ_DIAGRAM: &str = r"
const [values, table] = [arguments[0], document.querySelector('.encoding table')];
const whole = table.rows[1].getBoundingClientRect();
const bitAt = (x) => Math.round((whole.right - x) / whole.width * 32);
const extent = (cell) => (({ left, right }) => [bitAt(left) - 1, bitAt(right)])(cell.getBoundingClientRect());
for (const cell of table.rows[0].cells) {
  if (cell.textContent !== [...new Set(extent(cell))].join(' ')) throw new Error(`${cell.textContent} is misplaced`);
}
return [...table.rows[1].cells].reduce((word, cell) => {
  const [high, low] = extent(cell);
  const [, name, top, bottom] = /^(\w+)(?:\[(\d+)(?::(\d+))?\])?$/.exec(cell.textContent);
  const value = (values[name] ?? Number(name)) >> Number(bottom ?? top ?? 0);
  return word + (value & (2 ** (high - low + 1) - 1)) * 2 ** low;
}, 0);
";

fn diagrams(browser: &Browser) -> Result<()> {
    let (riscv, thumb) = ("-triple=riscv32", "-triple=thumbv8m.main -mattr=+cdecp5");
    // Each has the order in which the bytes of its word lie.
    for (site, name, values, flags, assembly, order) in [
        (
            small_site()?,
            "store_word",
            json!({"base": 11, "value": 29, "offset": -1234}),
            riscv,
            "sw x29, -1234(x11)",
            [3, 2, 1, 0],
        ),
        (
            our_site()?,
            "cx2",
            json!({"cp": 5, "imm": 421, "n": 9, "result": 3}),
            thumb,
            "cx2 p5, r3, r9, #421",
            [1, 0, 3, 2],
        ),
    ] {
        let assembler = tools::llvm("llvm-mc")?.flags(flags).arg("--show-encoding");
        let listing = assembler.stdin(assembly).read()?;
        let bytes = listing.split(['[', ']']).nth(1).context("no encoding")?;
        let bytes = Vec::from_iter(bytes.split(',').map(|it| it.trim_start_matches("0x")));
        let word = u32::from_str_radix(&order.map(|it| bytes[it]).concat(), 16)?;
        browser.open(&file_url(site, &format!("#{name}")))?;
        browser.expect_texts(".encoding h3", &["Encoding"])?;
        assert_eq!(
            browser.run(READ_DIAGRAM, json!([values]))?,
            word,
            "{assembly}"
        );
    }
    Ok(())
}

fn text(browser: &Browser) -> Result<()> {
    const MARKUP: &str = "</script><img src=x onerror=alert(1)> &amp; <!-- \"q\" {{ x }} \\ é";
    let strays = "document.querySelectorAll('img, body script').length";
    browser.open(&file_url(small_site()?, ""))?;
    browser.expect_texts(".sets a[href$=text] span", &[MARKUP])?;
    browser.keys("markup")?;
    let summary = format!("{MARKUP} <b> \\u{{202e}}");
    browser.expect_texts("#results a:first-child .summary", &[&summary])?;
    browser.expect_texts("article .summary", &[&summary])?;
    browser.expect_texts("article .summary code", &["<b>"])?;
    for part in [
        "header .prose:not(.warning)",
        ".syntax pre",
        ".evidence .how",
        ".requirements dd:last-child",
    ] {
        browser.expect_texts(&format!("article {part}"), &[MARKUP])?;
    }
    browser.expect_texts(".requirements dt", &["Needs", MARKUP, "Safety"])?;
    browser.expect_texts("article .warning", &["Deprecated. <u>old</u>"])?;
    browser.expect(
        &format!(
            "[...document.querySelectorAll('option')].filter(it => it.text === {}).length",
            json!(MARKUP)
        ),
        2,
    )?;
    browser.expect(strays, 0)?;

    // So does the visitor's own.
    let typed = "%3Cimg%20src=x%3E(%5B%5C";
    browser.open(&file_url(
        small_site()?,
        &format!("?q={typed}&topic={typed}#{typed}"),
    ))?;
    browser.expect_texts(
        "#entry h2",
        &["There is no intrinsic named <img src=x>([\\"],
    )?;
    browser.expect(
        "document.querySelector('#empty').textContent.includes('“<img src=x>([\\\\”')",
        true,
    )?;
    browser.expect(strays, 0)
}
