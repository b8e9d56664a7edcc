//! What is within a stated limit is accepted, and what is past it is refused, however far past.

use super::{definition, problems, refuses_texts};

#[track_caller]
fn accepts(definitions: &str) {
    let found = problems(definitions);
    assert!(found.is_empty(), "{found:?}");
}

#[track_caller]
fn is_past(limit: &str, definitions: &str) {
    let found = problems(definitions);
    let states = |message: &str| message.replace(',', "").contains(limit);
    assert!(
        matches!(&found[..], [only] if states(&only.message) && only.place.is_some()),
        "{definitions:.200}: {found:?}"
    );
}

fn word(text: &str) -> String {
    definition("Gives<u32>", text)
}

#[test]
fn integers() {
    accepts(&word("(w * w >> 96) ^ (w * w * w) as u32 ^ (w << a & 255)"));
    refuses_texts(
        "Gives<u32>",
        &[
            ("(»w * w * 2 >> 100) as u32", "128 bits"),
            ("(»w * w * 2 > 0) as u32", "128 bits"),
            ("(»w * w * 2 / 3) as u32", "128 bits"),
            ("let d = »w << 65; d as u32", "128 bits"),
            ("sat::<u32>(»a + (1 << w))", "128 bits"),
            (
                "»0x1_0000_0000_0000_0000_0000_0000_0000_0000 >> 128",
                "128 bits",
            ),
        ],
    );
}

#[test]
fn vectors() {
    let filled = |count: u64| {
        word(&format!(
            "let d = lanes::<u32, {count}>(|i| a); lane::<u32>(d, 0)"
        ))
    };
    let typed = |words: u64| {
        word(&format!(
            "let d: [u32; {words}] = lanes::<u64>(|i| w); lane::<u32>(d, 0)"
        ))
    };
    let opaque = |bits: u64| {
        let class = r#"Intrinsic<u32, (ins Wide:$a), "An operation.">"#;
        format!(
            r#"def Wide : Type<"Wide", "wide_t">, Width<{bits}>; {}"#,
            definition(class, "lane::<u32>(a, 0)")
        )
    };
    for within in [filled(1024), typed(1024), opaque(32768)] {
        accepts(&within);
    }
    for past in [filled(1025), typed(1026), opaque(32776), opaque(1 << 62)] {
        is_past("32768", &past);
    }
}

#[test]
fn lanes_and_loops() {
    for text in [
        "sum(0..COUNT, |i| i)",
        "sum(-1..COUNT - 1, |i| 1)",
        "fold::<u32>(0..COUNT, a, |t, i| t ^ i)",
        "let d = lanes::<bool, COUNT>(|i| c); lane::<u8>(d, 0)",
    ] {
        accepts(&word(&text.replace("COUNT", "4096")));
        for count in ["4104", "18446744073709551616"] {
            is_past("4096", &word(&text.replace("COUNT", count)));
        }
    }
    let stores = |count| {
        definition(
            "Writes<void>",
            &format!("for i in 0..{count} {{ *(q + i) = 0; }}"),
        )
    };
    accepts(&stores(4096));
    is_past("4096", &stores(4097));
}

/// Each function calls the one before it `calls` times.
fn chain(length: usize, calls: usize) -> String {
    let function = |n| {
        format!(
            "fn g{}(k: int) -> int {{ {} }}\n",
            n + 1,
            vec![format!("g{n}(k)"); calls].join(" ^ ")
        )
    };
    let functions = String::from_iter((0..length).map(function));
    format!(
        "def : Functions<[{{ fn g0(k: int) -> int {{ k }} {functions} }}]>;\n{}",
        word(&format!("g{length}(a)"))
    )
}

#[test]
fn steps() {
    accepts(&word("sum(0..1024, |i| sum(0..1024, |j| i ^ j))"));
    is_past(
        "16777216",
        &word("sum(0..4096, |i| sum(0..4096, |j| sum(0..4096, |k| a))) as u32"),
    );
    accepts(&chain(6, 2));
    is_past("16777216", &chain(20, 4));
}

#[test]
fn operations() {
    // Each name stands for the one before it twice over.
    let doubled = |times: usize| {
        let names =
            String::from_iter((0..times).map(|n| format!(r#", "e{n} - e{n}":$e{}"#, n + 1)));
        format!(r#"def f : Gives<u32>, Semantics<[{{ e{times} as u32 }}], (with "a":$e0{names})>;"#)
    };
    accepts(&doubled(8));
    is_past("131072", &doubled(40));
}

#[test]
fn nesting() {
    // What comes before the innermost `a`, and what comes after it.
    let forms = [
        ("(", ")"),
        ("{", "} "),
        ("!", ""),
        ("- ", ""),
        ("", "^b"),
        ("", " as u32"),
        ("", ".abs()"),
        ("abs(", ")"),
        ("if c{", "}else{b} "),
        ("if c{b}else ", ""),
    ];
    for (before, after) in forms {
        let innermost = if before.ends_with("else ") {
            "{a}"
        } else {
            "a"
        };
        let nested = |depth| {
            word(&format!(
                "{}{innermost}{}",
                before.repeat(depth),
                after.repeat(depth)
            ))
        };
        accepts(&nested(if before.contains("if") { 60 } else { 120 }));
        is_past("128", &nested(130));
        is_past("128", &nested(65000 / (before.len() + after.len())));
    }
    // Each of these casts becomes three operations.
    let casts = String::from_iter((4..124).rev().map(|bits| format!(" as i{bits}")));
    accepts(&word(&format!("(w * w){casts} as u32")));
    accepts(&chain(120, 1));
    is_past("128", &chain(130, 1));
}

/// A parser recurses on these too, though none is of the language.
#[test]
fn nesting_of_foreign_syntax() {
    let forms = [
        ("", "&", "a"),
        ("", "return {a}(a) + ", "a"),
        ("", "return if a {} else {} + ", "a"),
        ("", "return if {a} {} + ", "a"),
        ("", "for S {} in ", "a"),
        ("", "return {a} as u8 + ", "a"),
        ("", "|a| {a} as u8 + ", "a"),
        ("while ", "{a} as u8 + ", "a {} a"),
        ("", "for a in {a} as u8 + ", "a"),
        ("", "*", "a"),
        ("", "||", "a"),
        ("", "|a|", "a"),
        ("", "a=", "a"),
        ("", "..", "a"),
        ("", "return ", "a"),
        ("", "break ", "a"),
        ("", "if ", "a"),
        ("", "match ", "a"),
        ("", "[", "a"),
        ("a", "?", ""),
        ("a", ".a", ""),
        ("a", "()", ""),
        ("a", "[0] ", ""),
        ("", "|a,b|", "a"),
        ("a as ", "&", "u8"),
        ("a as ", "*const ", "u8"),
        ("a as ", "T<", "u8"),
        ("a as ", "T<a,", "u8"),
        ("a as ", "<", "u8"),
        ("a as ", "fn()->", "u8"),
        ("let ", "&", "d = a; d"),
        ("let ", "d@", "d = a; d"),
    ];
    for (start, repeated, end) in forms {
        // The shorter ones get as far as the parser.
        let lines = [200, 1000, 65000 / repeated.len()].map(|count| {
            let text = format!("{start}{}{end}", repeated.repeat(count));
            word(&text).replace("def f ", &format!("def f{count} "))
        });
        let found = problems(&lines.join("\n"));
        let placed = found.iter().filter(|it| it.place.is_some());
        assert!(placed.count() > 0, "{start}{repeated}{end}");
    }
}

#[test]
fn length() {
    // `definition` puts a space at each end.
    let padded = |length: usize| word(&format!("a{}", " ".repeat(length - 3)));
    accepts(&padded(64 << 10));
    is_past("64 KiB", &padded((64 << 10) + 1));
    // Statements in a row do not nest.
    accepts(&word(&("let a = a ^ b; ".repeat(4000) + "a")));
}
