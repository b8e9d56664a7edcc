//! Searching, filtering and following links, with the mouse and without.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use intrinsics_guide_tests::key::{BACKSPACE, DOWN, ENTER, ESCAPE, TAB, UP};
use intrinsics_guide_tests::{Browser, file_url};
use intrinsics_harness::{Result, Suite, ensure};
use serde_json::json;

use crate::{in_browser, our_site, small_site};

const NAMES: &str = "#results .name";
const HEADING: &str = "#entry h2";
const ADDRESS: &str = "location.search + location.hash";

pub fn add(suite: &mut Suite) {
    in_browser(
        suite,
        "navigation::each_filter_narrows_the_results",
        filters,
    );
    in_browser(
        suite,
        "navigation::no_results_offer_to_drop_the_filters",
        no_results,
    );
    in_browser(suite, "navigation::links_open_entries_and_searches", links);
    in_browser(
        suite,
        "navigation::back_and_forward_retrace_each_step",
        history,
    );
    in_browser(suite, "navigation::the_keyboard_is_enough", keyboard);
    in_browser(suite, "navigation::scrolling_draws_more_results", scrolling);
    in_browser(
        suite,
        "navigation::it_works_from_a_static_host",
        static_host,
    );
}

fn choose(browser: &Browser, facet: &str, value: &str) -> Result<()> {
    browser.click(&format!("select[name={facet}] option[value='{value}']"))
}

fn filters(browser: &Browser) -> Result<()> {
    browser.open(&file_url(small_site()?, ""))?;
    for (facet, value, expected) in [
        ("set", "text", &["markup", "constructor"][..]),
        ("set", "dsp::wide", &["add_i16"]),
        ("topic", "memory", &["store_word", "advance"]),
        ("lane", "u8", &["add_u8", "add_sat_u8", "substitute"]),
        (
            "needs",
            "the packed extension",
            &["add_sat_u8", "add_sat_i16"],
        ),
        ("evidence", "encoding checked against LLVM", &["store_word"]),
    ] {
        choose(browser, facet, value)?;
        browser.expect_texts(NAMES, expected)?;
        browser.click("#clear")?;
    }
    browser.keys("add")?;
    choose(browser, "lane", "i16")?;
    choose(browser, "needs", "none")?;
    browser.expect_texts(NAMES, &["add_i16"])?;
    browser.expect(ADDRESS, "?q=add&lane=i16&needs=none")?;
    // A menu offers only what the other filters leave.
    choose(browser, "lane", "")?;
    choose(browser, "set", "text")?;
    browser.expect(
        "[...document.querySelector('[name=topic]').options].map(it => it.value)",
        json!(["", "intrinsics"]),
    )
}

fn no_results(browser: &Browser) -> Result<()> {
    browser.open(&file_url(small_site()?, "?q=saturating+add&topic=memory"))?;
    let reason = "Nothing matches “saturating add”. Without the filters, you get 2 intrinsics.";
    browser.expect_texts("#empty > *", &[reason, "Drop the filters"])?;
    browser.click("#drop")?;
    browser.expect_texts(NAMES, &["add_sat_u8", "add_sat_i16"])?;
    browser.expect_texts("#empty > *", &[])?;
    browser.keys(" zebra")?;
    let reason = "Nothing matches “saturating add zebra”. Try fewer words, or part of a name.";
    browser.expect_texts("#empty > *", &[reason])?;
    browser.expect_texts(NAMES, &[])
}

fn links(browser: &Browser) -> Result<()> {
    let path = "document.querySelector('#entry article')?.dataset.path";
    for (rest, expected) in [
        ("#add_i16", "dsp::add_i16"),
        ("#dsp::wide::add_i16", "dsp::wide::add_i16"),
        ("#dsp%3A%3Aadd_u8", "dsp::add_u8"),
        ("#dsp_store_word", "dsp::store_word"),
        ("#constructor", "text::constructor"),
        ("?q=saturating%20add%20i16", "dsp::add_sat_i16"),
    ] {
        browser.open(&file_url(small_site()?, rest))?;
        browser.expect(path, expected)?;
    }
    browser.expect(
        "document.querySelector('#query').value",
        "saturating add i16",
    )?;
    browser.open(&file_url(small_site()?, "#add_sat%"))?;
    browser.expect_texts(HEADING, &["There is no intrinsic named add_sat%"])?;
    browser.click("#entry a")?;
    browser.expect_texts(
        "#results a:nth-child(-n+2) .name",
        &["add_sat_u8", "add_sat_i16"],
    )?;
    // An address that is edited in place loads nothing.
    browser.value("location.hash = 'advance'")?;
    browser.expect(path, "dsp::advance")?;

    // Of namesakes, the bare name means the one that has run.
    browser.open(&file_url(our_site()?, "#Q6_V_vzero"))?;
    browser.expect(path, "hexagon::v128::Q6_V_vzero")?;
    browser.click(".namesakes a:not([aria-current])")?;
    browser.expect(path, "hexagon::v64::Q6_V_vzero")
}

fn history(browser: &Browser) -> Result<()> {
    browser.open(&file_url(small_site()?, ""))?;
    browser.keys(&format!("adx{BACKSPACE}d"))?;
    choose(browser, "lane", "u8")?;
    browser.click("#results a:nth-child(2)")?;
    browser.click(".family a[href='#add_i16']")?;
    let steps: [(&str, &str, &str, &[&str]); 5] = [
        ("", "", "", &[]),
        ("?q=add", "add", "", &["add_u8"]),
        // The result that was opened stays chosen.
        ("?q=add&lane=u8", "add", "u8", &["add_sat_u8"]),
        ("?q=add&lane=u8#add_sat_u8", "add", "u8", &["add_sat_u8"]),
        ("?q=add&lane=u8#add_i16", "add", "u8", &["add_i16"]),
    ];
    let expect = |step: usize| {
        let (address, query, lane, heading) = steps[step];
        browser.expect(ADDRESS, address)?;
        browser.expect(
            "['#query', '[name=lane]'].map(it => document.querySelector(it).value)",
            json!([query, lane]),
        )?;
        browser.expect_texts(HEADING, heading)
    };
    expect(4)?;
    for (button, step) in [
        ("back", 3),
        ("refresh", 3),
        ("back", 2),
        ("back", 1),
        ("back", 0),
        ("forward", 1),
    ] {
        browser.press(button)?;
        expect(step)?;
    }
    Ok(())
}

fn keyboard(browser: &Browser) -> Result<()> {
    let focus = "(it => it.ariaLabel ?? it.textContent)(document.activeElement)";
    let chosen = "#results [aria-selected=true] .name";
    browser.open(&file_url(small_site()?, ""))?;
    browser.keys(&format!("saturating add{DOWN}{DOWN}"))?;
    browser.expect_texts(chosen, &["add_sat_i16"])?;
    browser.expect_texts(HEADING, &["add_sat_i16"])?;
    browser.keys(&format!("{UP}{ENTER}"))?;
    browser.expect(ADDRESS, "?q=saturating+add#add_sat_u8")?;
    browser.expect(focus, "add_sat_u8")?;
    for stop in [
        "Copy link",
        "Copy the Rust signature",
        "Copy the C signature",
        "Hexadecimal",
    ] {
        browser.keys(TAB)?;
        browser.expect(focus, stop)?;
        browser.expect(
            "getComputedStyle(document.activeElement).outlineStyle",
            "solid",
        )?;
    }
    browser.keys(&format!("{TAB}{TAB}{TAB}{ENTER}"))?;
    browser.expect(focus, "add_u8")?;
    // The slash selects the old query, so the new one replaces it.
    browser.keys(&format!("/add{TAB}{TAB}{TAB}"))?;
    browser.expect(focus, "Lane type")?;
    browser.keys("u8")?;
    browser.expect(ADDRESS, "?q=add&lane=u8")?;
    browser.keys(ESCAPE)?;
    browser.expect(focus, "Search")?;
    browser.keys(ESCAPE)?;
    browser.expect(ADDRESS, "?lane=u8")
}

fn scrolling(browser: &Browser) -> Result<()> {
    browser.open(&file_url(our_site()?, "?set=pisa"))?;
    browser.expect_texts("#count", &["117 intrinsics"])?;
    let drawn = "document.querySelectorAll('#results a').length";
    browser.expect(&format!("{drawn} < 117"), true)?;
    browser.expect(
        &format!("document.querySelector('#more').scrollIntoView(), {drawn}"),
        117,
    )
}

/// Serves `site` under `/docs/`, but for what `withheld` names. It gives its address.
fn serve(site: &'static Path, withheld: Arc<Mutex<&'static str>>) -> Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = format!("http://{}/docs/", listener.local_addr()?);
    let answer = move |mut stream: std::net::TcpStream| -> Option<()> {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let request = Vec::from_iter(lines.take_while(|it| !it.is_empty()));
        let path = request
            .first()?
            .split([' ', '?'])
            .nth(1)?
            .strip_prefix("/docs/")?;
        let path = if path.is_empty() { "index.html" } else { path };
        let body = fs::read(site.join(path)).ok();
        let body = body.filter(|_| withheld.lock().is_ok_and(|it| *it != path));
        let kind = path.rsplit('.').next()?.replace("js", "javascript");
        let status = if body.is_some() {
            "200 OK"
        } else {
            "404 Not Found"
        };
        write!(
            stream,
            "HTTP/1.0 {status}\r\nContent-Type: text/{kind}\r\n\r\n"
        )
        .ok()?;
        stream.write_all(&body?).ok()
    };
    thread::spawn(move || {
        // A browser opens connections that it may never use.
        thread::scope(|scope| {
            for stream in listener.incoming().flatten() {
                scope.spawn(|| answer(stream));
            }
        });
    });
    Ok(address)
}

fn static_host(browser: &Browser) -> Result<()> {
    let withheld = Arc::new(Mutex::new("entries/0.js"));
    let address = serve(small_site()?, withheld.clone())?;
    browser.open(&format!("{address}#add_u8"))?;
    browser.expect_texts(HEADING, &["add_u8 could not be loaded"])?;
    let complaints = browser.complaints()?;
    ensure!(
        complaints.len() == 1 && complaints[0].contains("404"),
        "{complaints:?}"
    );

    *withheld.lock().expect("nothing panics with it") = "";
    browser.keys(&format!("/saturating add{ENTER}"))?;
    browser.expect_texts(HEADING, &["add_sat_u8"])?;
    browser.expect_texts(".example tr:first-child i", &["u8 × 4", "u8 × 4"])?;
    browser.expect(
        "location.href",
        format!("{address}?q=saturating+add#add_sat_u8"),
    )?;
    let loaded = browser.value("performance.getEntriesByType('resource').map(it => it.name)")?;
    let loaded: Vec<String> = serde_json::from_value(loaded)?;
    ensure!(
        loaded.len() > 5 && loaded.iter().all(|it| it.starts_with(&address)),
        "{loaded:#?}"
    );
    Ok(())
}
