//! The guide: its command, its pages in headless Chromium, its examples against the models, and its scripts' lints.

mod command;
mod entries;
mod examples;
mod navigation;
mod ranking;
mod screens;

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use intrinsics_guide_tests::{Browser, our_definitions, write_site};
use intrinsics_harness::{Result, Suite, bail, ensure, tools, workspace};

const DESKTOP: [u32; 2] = [1280, 800];

fn main() {
    let mut suite = Suite::new();
    command::add(&mut suite);
    entries::add(&mut suite);
    examples::add(&mut suite);
    navigation::add(&mut suite);
    ranking::add(&mut suite);
    screens::add(&mut suite);
    suite.test("lint::biome", || {
        lint(
            "biome",
            "ci --error-on-warnings --config-path tests/guide/lint templates/guide",
        )
    });
    suite.test("lint::typescript", || {
        lint("tsc", "--project tests/guide/lint")
    });
    suite.run();
}

fn lint(tool: &str, flags: &str) -> Result<()> {
    let tool = tools::npm(&workspace().join("tests/guide/lint"), tool)?;
    tool.dir(workspace()).flags(flags).run().map(drop)
}

fn program(name: &str) -> PathBuf {
    workspace()
        .join("tests/guide/tests/guide/programs")
        .join(name)
}

fn shared<T>(made: &'static LazyLock<Result<T>>) -> Result<&'static T> {
    match &**made {
        Ok(it) => Ok(it),
        Err(error) => bail!("{error:#}"),
    }
}

/// The guide to all our crates.
fn our_site() -> Result<&'static Path> {
    static SITE: LazyLock<Result<PathBuf>> =
        LazyLock::new(|| write_site("guide-ours", &our_definitions()?));
    Ok(shared(&SITE)?)
}

/// The guide to two small sets, as a vendor would have.
fn small_site() -> Result<&'static Path> {
    static SITE: LazyLock<Result<PathBuf>> =
        LazyLock::new(|| write_site("guide-small", &["dsp.td", "text.td"].map(program)));
    Ok(shared(&SITE)?)
}

/// Adds a test that has the browser to itself, on a light desktop, and must leave nothing in its console.
fn in_browser(suite: &mut Suite, name: &str, test: fn(&Browser) -> Result<()>) {
    static BROWSER: LazyLock<Result<Mutex<Browser>>> =
        LazyLock::new(|| Browser::start().map(Mutex::new));
    suite.test(name, move || {
        let browser = shared(&BROWSER)?.lock();
        let browser = browser.unwrap_or_else(PoisonError::into_inner);
        browser.screen(DESKTOP, "light")?;
        let outcome = test(&browser);
        let complaints = browser.complaints()?;
        ensure!(
            complaints.is_empty(),
            "the console has {complaints:#?}\n{outcome:?}"
        );
        outcome
    });
}
