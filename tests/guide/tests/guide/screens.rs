//! Phones, and light and dark.

use intrinsics_guide_tests::key::{ENTER, ESCAPE};
use intrinsics_guide_tests::{Browser, file_url};
use intrinsics_harness::{Result, Suite};
use serde_json::json;

use crate::{DESKTOP, in_browser, our_site};

pub fn add(suite: &mut Suite) {
    in_browser(
        suite,
        "screens::a_phone_shows_the_results_or_the_entry",
        phone,
    );
    in_browser(
        suite,
        "screens::all_text_has_contrast_in_light_and_dark",
        contrast,
    );
}

/// Between them they have long names, wide examples, diagrams and every section.
const ENTRIES: [&str; 3] = [
    "Q6_Vh_vmpy_VhVh_s1_rnd_sat",
    "vldrwq_gather_base_wb_z_s32",
    "vcx3qa_m",
];

fn show(browser: &Browser, name: &str) -> Result<()> {
    browser.value(&format!("location.hash = '{name}'"))?;
    browser.expect_texts("#entry h2", &[name])
}

/// What sticks out of the window, other than the tables that scroll by themselves.
const OVERHANGING: &str = "[...document.querySelectorAll('body *:not(.scroll *)')]
    .filter(it => it.checkVisibility() && it.getBoundingClientRect().right > innerWidth + 0.5)
    .map(it => it.outerHTML.slice(0, 80))";

fn phone(browser: &Browser) -> Result<()> {
    let shown = "['#query', '#entry'].map(it => document.querySelector(it).checkVisibility())";
    browser.screen([320, 640], "light")?;
    browser.open(&file_url(our_site()?, "?q=vmpy_VhVh_s1"))?;
    browser.expect(shown, json!([true, false]))?;
    browser.expect(OVERHANGING, json!([]))?;
    browser.click("#results a")?;
    browser.expect_texts("#entry h2", &[ENTRIES[0]])?;
    browser.expect(shown, json!([false, true]))?;
    for name in ENTRIES {
        show(browser, name)?;
        browser.expect(OVERHANGING, json!([]))?;
    }
    // Of the instructions that its lowering writes, only its own is drawn.
    browser.expect_texts(".encoding .field", &["imm[3]", "imm[2:1]", "cp", "imm[0]"])?;
    browser.click("#back")?;
    browser.expect(shown, json!([true, false]))?;
    browser.keys(&format!("/{ENTER}"))?;
    browser.expect_texts("#entry h2", &[ENTRIES[0]])?;
    browser.keys(ESCAPE)?;
    browser.expect(shown, json!([true, false]))
}

/// Whether the page is dark, and the texts whose contrast is below the 4.5 that WCAG asks for.
const CONTRAST: &str = r"
const luminance = (colour) => colour.match(/[\d.]+/g).slice(0, 3)
  .map((it) => it / 255).map((it) => it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4)
  .reduce((sum, it, at) => sum + it * [0.2126, 0.7152, 0.0722][at], 0);
const ground = (element) => {
  const colour = getComputedStyle(element).backgroundColor;
  return colour.startsWith('rgba') ? ground(element.parentElement) : luminance(colour);
};
const hasText = (it) => it.checkVisibility() && [...it.childNodes].some((node) => node.data?.trim());
const texts = [...document.querySelectorAll('body *')].filter(hasText);
const faint = texts.filter((it) => {
  const both = [luminance(getComputedStyle(it).color) + 0.05, ground(it) + 0.05];
  return Math.max(...both) / Math.min(...both) < 4.5;
});
return [ground(document.body) < 0.1, texts.length > 100, faint.map((it) => it.outerHTML.slice(0, 80))];
";

fn contrast(browser: &Browser) -> Result<()> {
    browser.open(&file_url(our_site()?, "?q=vmpy+sat&lane=i16"))?;
    for name in ENTRIES {
        show(browser, name)?;
        for scheme in ["light", "dark"] {
            browser.screen(DESKTOP, scheme)?;
            let found = browser.run(CONTRAST, json!([]))?;
            assert_eq!(
                found,
                json!([scheme == "dark", true, []]),
                "{name} in {scheme}"
            );
        }
    }
    Ok(())
}
