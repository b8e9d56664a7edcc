//! Programs that meet the limits, and ones that once did harm. `tests/tablegen` has the slower runaways.

use std::io;

use intrinsics_tablegen::{Parser, Value};

use crate::{read, refusal};

#[test]
fn each_limit_has_its_message() {
    let diamonds: String = (0..60)
        .map(|n| {
            format!(
                "class B{n} : A{n}; class C{n} : A{n}; class A{} : B{n}, C{n};",
                n + 1
            )
        })
        .collect();
    let parents: Vec<String> = (0..300).map(|n| format!("P{n}")).collect();
    let cases = [
        ("class F<int n> { int c = n; int v = 0; let v = !if(c, F<!add(n, 1)>.v, 0); } def a : F<1>;".to_owned(), "the depth of evaluation"),
        ("defvar a = !range(-9223372036854775808, 9223372036854775807);".to_owned(), "a length of 18446744073709551615"),
        ("defvar a = !listsplat(1, 1000000000000);".to_owned(), "a length of 1000000000000"),
        ("defvar a = [1][0...9223372036854775807];".to_owned(), "a length of"),
        ("foreach i = 0...4000000000 in def;".to_owned(), "a length of 4000000001"),
        ("def a { bits<4000000000> b; }".to_owned(), "a width of 4000000000 bits"),
        ("defvar a = !foldl(\"ab\", !range(99), s, i, s # s);".to_owned(), "the length of a string"),
        ("defvar a = !listsplat(!listsplat(1, 100000), 100000);".to_owned(), "the size of a value"),
        ("class C<int n> { int v = !foldl(n, !range(99), sum, i, !add(sum, sum)); }".to_owned(), "the size of an expression"),
        ("def a { int n; field int v = !foldl(n, !range(22), sum, i, !add(sum, sum)); }".to_owned(), "the size of a value"),
        ("def o; defvar a = !foldl((o), !range(99999), d, i, (o d));".to_owned(), "the nesting of a value"),
        (format!("defvar a = {};", "!not(".repeat(99_999)), "the nesting of this text"),
        (format!("defvar a = {};", "1 # ".repeat(99_999)), "the nesting of this text"),
        ("if 1 then ".repeat(99_999), "the nesting of this text"),
        (format!("defvar a = {}1{};", "[".repeat(200), "]".repeat(200)), "the nesting of a list type"),
        (format!("class A0; {diamonds}"), "the number of superclasses"),
        (format!("class {}; def a : {};", parents.join("; class "), parents.join(", ")), "the number of parents"),
    ];
    for (text, limit) in cases {
        let error = refusal(&text);
        assert!(
            error.starts_with(&format!("error: {limit}")) && error.contains("--> main.td:1:"),
            "{error}"
        );
        assert!(error.len() < 2_000, "{error}");
    }
}

/// As in LLVM's AMDGPU back end, each step names the accumulator three times.
#[test]
fn a_class_may_hold_an_expression_that_prints_as_many_megabytes() {
    let class = |ty: &str| {
        format!(
            "class Below<int limit> {{
              {ty} numbers = !foldl([]<int>, !range(14), all, n, !if(!lt(n, limit), all # [!size(all)], all));
            }}
            def a : Below<3>;"
        )
    };
    let records = read(&class("list<int>"));
    assert_eq!(
        records.def("a").unwrap().get("numbers"),
        Ok(vec![0_i64, 1, 2])
    );
    let error = refusal(&class("string"));
    assert!(error.len() < 2_000, "{error}");
}

#[test]
fn an_include_cycle_ends() {
    let parser = Parser::new()
        .memory_file("a.td", "include \"b.td\"")
        .memory_file("b.td", "include \"a.td\"");
    let error = parser
        .parse_str("main.td", "include \"a.td\"")
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("error: the depth of includes") && error.contains("included from a.td:1"),
        "{error}"
    );
}

#[test]
fn deep_programs_within_the_limits_need_little_of_the_callers_stack() {
    let run = || {
        let records = read(
            "class Count<int n> { int v = 0; let v = !if(n, !add(1, Count<!sub(n, 1)>.v), 0); }
             def o; def a : Count<3000> { dag d = !foldl((o), !range(1000), inner, i, (o inner)); }",
        );
        let a = records.def("a").unwrap();
        assert_eq!(a.get("v"), Ok(3000_i64));
        assert_eq!(a.get::<Value>("d").unwrap().to_string().len(), 4 * 1000 + 3);
        records.write_json(io::sink()).unwrap();
    };
    std::thread::Builder::new()
        .stack_size(64 << 10)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn what_crashes_or_hangs_llvm_is_an_error() {
    for (text, message) in [
        (
            "defvar a = !subst(\"\", \"x\", \"y\");",
            "`!subst` cannot replace the empty string",
        ),
        (
            "defvar a = !listsplat(1, -1);",
            "`!listsplat` cannot make -1 copies",
        ),
        (
            "class A<list<int> l> { int h = !head(l); } def a : A<[]>;",
            "`!head` of an empty list",
        ),
        (
            "def a { bits<2> b; let b{9} = 1; }",
            "the field `b` of type `bits<2>` has no bit 9",
        ),
        (
            "class A; class B : A; class A : B;",
            "`A` would derive from itself",
        ),
        (
            "def anonymous_0; class A; defvar a = A<>;",
            "the record `anonymous_0` is defined twice",
        ),
    ] {
        assert_eq!(
            Parser::new().parse_str("", text).unwrap_err().diagnostics()[0].message(),
            message
        );
    }
}

#[test]
fn an_instance_whose_arguments_fold_while_they_are_inspected() {
    let records = read(
        "class A<int n> { int N = n; } foreach i = [5] in def a { int M = A<!add(i, !and(0, i))>.N; }",
    );
    assert_eq!(records.def("a").unwrap().get("M"), Ok(5_i64));
}
