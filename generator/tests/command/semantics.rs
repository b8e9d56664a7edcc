//! Bad semantics are refused at their place inside the text, with the cause.

mod c_functions;
mod families;
mod fuzz;
mod limits;

use crate::folder::{Folder, GEN, START};

/// Every test here starts with it. `Reads` and `Writes` have the same operands as `Gives`.
const CLASSES: &str = r#"include "semantics.td"
def Bytes : Type<"[u8; 16]", "bytes_t">;
def Hidden : Type<"Hidden", "hidden_t">;
def Pair : Tuple<"demo_pair", (ins u32:$sum, bool:$carry)>;
class Gives<Type of> : Intrinsic<of, (ins u32:$a, u32:$b, i8:$s, u64:$w, usize:$z, bool:$c, f32:$x, f64:$y,
                                          Bytes:$v, UImm<3>:$n), "An operation.">;
class Reads<Type of> : Intrinsic<of, (ins u32:$a, ConstPointer<u32>:$p, Pointer<u8>:$q), "An access."> {
  let effects = ReadsMemory;
  let safety = "The pointers must be valid.";
}
class Writes<Type of> : Reads<of> { let effects = WritesMemory; }
"#;

/// An error's first line, with the line and the column that it points to.
#[derive(Debug)]
struct Problem {
    message: String,
    place: Option<(usize, usize)>,
}

/// The line of `demo.td` on which a test's own definitions start.
fn first_line() -> usize {
    START.lines().count() + CLASSES.lines().count() + 1
}

/// What `gen` says against `definitions`. It must end in an orderly way.
fn problems(definitions: &str) -> Vec<Problem> {
    let folder = Folder::defining(&format!("{CLASSES}{definitions}"));
    let run = folder.run(GEN);
    let mut problems = Vec::new();
    let mut lines = run.stderr.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(message) = line.strip_prefix("error: ") {
            let place = lines.peek().and_then(|line| {
                let (line, column) = line.split_once("--> demo.td:")?.1.split_once(':')?;
                Some((line.parse().ok()?, column.parse().ok()?))
            });
            let message = message.to_owned();
            problems.push(Problem { message, place });
        }
    }
    let expected = (Some(i32::from(!problems.is_empty())), problems.is_empty());
    let tail = run.stderr.lines().rev().take(5).collect::<Vec<_>>();
    assert_eq!(
        (run.code, folder.path("out").exists()),
        expected,
        "{tail:?}\n{definitions}"
    );
    problems
}

/// Each of `cases` has one error, which says the cause and points to what follows `»`.
#[track_caller]
fn refuses<Text: AsRef<str>>(cases: impl IntoIterator<Item = (Text, &'static str)>) {
    let mut wrong = Vec::new();
    for (marked, cause) in cases {
        let marked = marked.as_ref();
        let (before, _) = marked.split_once('»').expect("each case marks a place");
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        let place = (first_line() + before.matches('\n').count(), column);
        match &problems(&marked.replace('»', ""))[..] {
            [only]
                if only.message.contains(cause)
                    && only.place == Some(place)
                    && only.message.contains("where `usize`")
                        == cause.contains("where `usize`") => {}
            found => wrong.push(format!(
                "{marked}\n  wants {cause:?} at {place:?}, but gets {found:?}"
            )),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn definition(class: &str, text: &str) -> String {
    format!("def f : {class}, Semantics<[{{ {text} }}]>;")
}

/// The same, for texts of an intrinsic that derives from `class`.
#[track_caller]
fn refuses_texts(class: &str, cases: &[(&str, &'static str)]) {
    refuses(
        cases
            .iter()
            .map(|&(text, cause)| (definition(class, text), cause)),
    );
}

#[test]
fn what_may_not_fit() {
    refuses_texts(
        "Gives<u32>",
        &[
            (
                "»a + b",
                "the result can be 0 to 8589934590, which does not fit `u32`",
            ),
            ("»s", "-128 to 127"),
            ("let d = a - b; »d", "-4294967295 to 4294967295"),
            ("if a > b { »b - a } else { 0 }", "does not fit `u32`"),
            (
                "»z",
                "18446744073709551615, which does not fit `u32` (where `usize` has 64 bits)",
            ),
            (
                "lanes::<u8>(|i| »lane::<u8>(a, i) + 1)",
                "1 to 256, which does not fit `u8`",
            ),
            ("fold::<u32>(0..2, a, |t, i| »t + i)", "does not fit `u32`"),
            ("fold::<u32>(0..2, »s, |t, i| t)", "does not fit `u32`"),
            ("let d: u8 = »a; d", "does not fit `u8`"),
            ("a >> »s", "-128 to 127"),
            ("(a << »n - 1) as u32", "-1 to 6"),
            ("lane::<u8>(a, »n)", "0 to 7"),
            ("lane::<u8>(v, »s)", "-128 to 127"),
            ("lane::<u32>(z, »1)", "where `usize` has 32 bits"),
        ],
    );
    refuses_texts("Gives<Pair>", &[("(»a + b, c)", "does not fit `u32`")]);
    refuses_texts(
        "Writes<void>",
        &[
            ("*q = »a;", "does not fit `u8`"),
            ("store::<i16>(q, »a);", "does not fit `i16`"),
        ],
    );
}

#[test]
fn wrong_types() {
    refuses_texts(
        "Gives<u32>",
        &[
            ("»c", "`bool`"),
            ("»a + c", "`+` cannot take an integer and a `bool`"),
            ("if »a { 1 } else { 0 }", "`bool`"),
            ("if c { 1 } else { »x }", "`f32`"),
            ("»(x + y) as u32", "`f64`"),
            ("»(x * a) as u32", "integer"),
            ("»v + 1", "vector"),
            ("»(a, b)", "tuple"),
            ("*»a", "pointer"),
            ("lane::<u8>(»c, 0)", "no lanes"),
            ("lane::<»u3>(a, 0)", "power of two"),
            ("»lanes::<u64>(|i| 0)", "fill"),
            ("»count_ones::<u12>(a)", "8, 16, 32 or 64"),
            ("»leading_zeros(a + b)", "needs a width"),
            ("a as »u129", "u129"),
            ("a as »u0", "u0"),
            ("sum(0..»a, |i| 0)", "constant"),
            ("match »a { 0 => 1 }", "no arm"),
        ],
    );
    refuses_texts("Gives<f32>", &[("»(w * a) as f32", "64 bits")]);
    refuses_texts("Gives<Pair>", &[("»(a, c, c)", "2")]);
}

#[test]
fn wrong_syntax_and_names() {
    refuses_texts(
        "Gives<u32>",
        &[
            ("a + »;", "expected"),
            ("a »b", "expected `;`"),
            ("min(a, b»]", "unmatched"),
            ("»q", "`q`"),
            ("»mim(a, b)", "`mim`"),
            ("a.»popcount()", "`popcount`"),
            ("»min(a)", "`min(x, y)`"),
            ("»sat(a)", "`sat::<T>(x)`"),
            ("let d = { let e = a; e }; »e", "`e`"),
            ("let »mut d = a; d", "never changes"),
            ("»while c { } a", "no such expression"),
            ("»\"text\"", "literal"),
            ("»return a", "no such expression"),
            ("match a { »b => 1, _ => 0 }", "`b` is no constant"),
            ("[1, 2, 3][»n]", "the entries are 0 to 2"),
            ("[1, »a][n & 1]", "must be a constant"),
            ("»[][0]", "empty"),
            ("»v[0]", "only a table"),
        ],
    );
}

#[test]
fn a_match_need_cover_only_the_legal_immediates() {
    let matching = |arms| {
        let class = r#"Intrinsic<u32, (ins UImm<2, 3>:$n), "An operation.">"#;
        definition(class, &format!("match »n {{ {arms} }}"))
    };
    let whole = matching("16 => 1, 0 => 2, 24 => 3, 8 => 4");
    assert!(problems(&whole.replace('»', "")).is_empty());
    refuses([(matching("16 => 1, 0 => 2, 24 => 3"), "may match no arm")]);
}

#[test]
fn a_pointer_to_a_half_float_is_no_float() {
    let class = r#"Intrinsic<u16, (ins Type<"&crate::F16", "const _Float16 *">:$p), "An access.">"#;
    assert!(problems(&definition(class, "to_bits(*p)")).is_empty());
    refuses_texts(class, &[("»to_bits(p)", "cannot take a pointer")]);
}

#[test]
fn a_number_whose_sign_is_in_doubt_must_be_a_text() {
    let binding =
        |value| format!("def »f : Gives<bool>, Semantics<\"w == M\", (with {value}:$M)>;");
    assert!(problems(&binding("\"0x8000000000000000\"").replace('»', "")).is_empty());
    refuses([(binding("0x8000000000000000"), "or 0x8000000000000000")]);
}

#[test]
fn wrong_accesses() {
    refuses_texts(
        "Writes<u32>",
        &[
            ("*»p = a; a", "cannot be written"),
            ("a + »{ *q = 1; 0 }", "inside an expression"),
            ("load::<u32>(»a)", "pointer"),
        ],
    );
}

#[test]
fn places_survive_lines_and_wide_characters() {
    refuses_texts(
        "Gives<u32>",
        &[
            (
                "\n  let d = a;\n\n  // Ünïcödé\n\tlet e = »nothing;\n  e\n",
                "`nothing`",
            ),
            ("/* größer */ »nothing", "`nothing`"),
            ("let d = a;\r\n»nothing", "`nothing`"),
        ],
    );
}

#[test]
fn places_in_classes_functions_and_names() {
    let with = |text: &str, names: &str| {
        format!("def f : Gives<u32>, Semantics<[{{ {text} }}], (with {names})>;")
    };
    let sharing = |items: &str, text| {
        format!(
            "def : Functions<[{{ {items} }}]>;\n{}",
            definition("Gives<u32>", text)
        )
    };
    refuses([
        (
            "class Sum : Gives<u32>, Semantics<[{ »a + b }]>;\ndef f : Sum;".to_owned(),
            "does not fit",
        ),
        (
            "def f : Gives<u32>, Semantics<\"»a + b\">;".to_owned(),
            "does not fit",
        ),
        (with("g(a)", "\"|k| k + »nothing\":$g"), "`nothing`"),
        (with("»g(a, b)", "\"|k| k\":$g"), "takes 1 argument, not 2"),
        (
            sharing("fn g(k: int) -> u8 { »k }", "g(a)"),
            "does not fit `u8`",
        ),
        (
            sharing("fn g(k: u8) -> u8 { k }", "g(»a)"),
            "does not fit `u8`",
        ),
        (sharing("fn g(k: int) -> int { »a }", "g(1)"), "`a`"),
        (sharing("fn g(k: int) -> int { »g(k) }", "g(a)"), "itself"),
        (
            sharing(
                "fn g(k: int) -> int { h(k) } fn h(k: int) -> int { »g(k) }",
                "g(a)",
            ),
            "itself",
        ),
        (sharing("const K: int = »K;", "K"), "itself"),
        (
            sharing("fn g() -> int { 1 } fn »g() -> int { 2 }", "g()"),
            "`g`",
        ),
        (sharing("»struct S;", "a"), "`fn`"),
    ]);
}

#[test]
fn what_the_intrinsic_does_not_allow() {
    let taking = |operands: &str| format!(r#"Intrinsic<u32, (ins {operands}), "An operation.">"#);
    let generic = taking(r#"TypeParameter<"T", TypeSet<"S", [u8, u16], "">>:$a"#);
    let reference = taking(r#"Type<"&u32", "const uint32_t *">:$r"#);
    for (class, text, cause) in [
        (generic, "a", "generic over types"),
        (taking("Hidden:$h"), "lane::<u8>(h, 0)", "what `Hidden` is"),
        (taking("Pair:$t"), "0", "only a result"),
        (taking("ConstPointer<u32>:$p"), "*p", "`effects` must"),
        ("Reads<void>".to_owned(), "*q = 1;", "`WritesMemory`"),
        (reference.clone(), "*(r + 4)", "a reference takes only `*`"),
        (
            reference,
            "load::<u64>(r) as u32",
            "a reference takes only `*`",
        ),
    ] {
        let found = problems(&definition(&class, text));
        let is_right = |it: &Problem| it.message.contains(cause) && it.place.is_some();
        assert!(found.iter().any(is_right), "{class}: {found:?}");
    }
}
