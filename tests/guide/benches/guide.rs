//! How soon the guide to all our crates can be used, and how soon it answers a key.

use std::time::Duration;

use intrinsics_guide_tests::{Browser, file_url, key, our_definitions, write_site};
use intrinsics_harness::bench::{self, Table};
use intrinsics_harness::{Context, Result};
use serde_json::{Value, json};

const RUNS: usize = 5;

const QUERIES: [&str; 6] = [
    "saturating add",
    "Q6_Vh_vmpy_VhVh_s1_rnd_sat",
    "vqrdmulh.s16",
    "sum of absolute differences u8",
    "multiply accumulate",
    "convrt float to int",
];

/// Notes when the first results and the first entry have been drawn, and how long each key took until its results were.
const STOPWATCH: &str = r"
const afterPainting = (note) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => note(performance.now());
  port2.postMessage(0);
});
window.times = { keys: [] };
for (const [name, selector] of [['results', '#results a'], ['entry', '#entry article']]) {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    watcher.disconnect();
    afterPainting((now) => { times[name] = now; });
  });
  watcher.observe(document, { childList: true, subtree: true });
}
addEventListener('keydown', ({ timeStamp }) => afterPainting((now) => times.keys.push(now - timeStamp)), true);
";

fn main() -> Result<()> {
    if !bench::selected("guide") {
        return Ok(());
    }
    let site = write_site("guide-benchmark", &our_definitions()?)?;
    let (mut usable, mut linked, mut keys) = (Vec::new(), Vec::new(), Vec::<Vec<f64>>::new());
    let mut count = Value::Null;
    for _ in 0..RUNS {
        // A new browser has nothing cached, and no script compiled.
        let browser = stopwatched()?;
        browser.open(&file_url(&site, ""))?;
        usable.push(time(&browser, "results")?);
        count = browser.value("document.querySelector('#count').textContent")?;
        keys.push(type_queries(&browser)?);
        drop(browser);
        let browser = stopwatched()?;
        browser.open(&file_url(&site, "#Q6_Vh_vmpy_VhVh_s1_rnd_sat"))?;
        linked.push(time(&browser, "entry")?);
    }
    let of_key = |index| median(keys.iter().map(|run| run[index]).collect());
    let keys = Vec::from_iter((0..keys[0].len()).map(of_key));
    let title = format!("The guide, with {}", count.as_str().context("no count")?);
    let mut table = Table::new(&title, "");
    table.limit("until it is usable", "ms", median(usable), 1000.0);
    table.limit(
        "until a linked entry is drawn",
        "ms",
        median(linked),
        1000.0,
    );
    let slowest = keys.iter().copied().fold(0.0, f64::max);
    table.limit(
        &format!("the slowest of {} keys", keys.len()),
        "ms",
        slowest,
        50.0,
    );
    table.limit("the median key", "ms", median(keys), 50.0);
    println!("{table}");
    Ok(())
}

fn stopwatched() -> Result<Browser> {
    let browser = Browser::start()?;
    browser.screen([1280, 800], "light")?;
    browser.devtools(
        "Page.addScriptToEvaluateOnNewDocument",
        json!({"source": STOPWATCH}),
    )?;
    // The browser goes on starting for a moment, on the same cores.
    std::thread::sleep(Duration::from_secs(1));
    Ok(browser)
}

fn time(browser: &Browser, name: &str) -> Result<f64> {
    browser.expect(&format!("'{name}' in times"), true)?;
    browser
        .value(&format!("times.{name}"))?
        .as_f64()
        .context("no time")
}

/// Each key's time. They come as fast as from a quick typist.
fn type_queries(browser: &Browser) -> Result<Vec<f64>> {
    let mut typed = 0;
    for query in QUERIES {
        for letter in query.chars().chain(key::ESCAPE.chars()) {
            browser.keys(&letter.to_string())?;
            typed += 1;
            std::thread::sleep(Duration::from_millis(80));
        }
    }
    // Shift is a key too, though it is not typed by itself.
    browser.expect(&format!("times.keys.length >= {typed}"), true)?;
    Ok(serde_json::from_value(browser.value("times.keys")?)?)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
