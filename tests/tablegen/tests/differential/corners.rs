//! Small programs that generation would not think of.

use intrinsics_harness::{Result, ensure};

use crate::oracle::{Verdict, compare, compare_with_equivalent};

/// What was added after LLVM 22, beside what it means in terms that 22 knows.
const ADDITIONS: [(&str, &str); 9] = [
    (
        "def o; class A { list<int> l = [1]; string s = \"b\"; dag d = (o 1); } \
         def a : A { let append l = [2]; let prepend s = [{a}]; let append d = (o 2:$x); let prepend l = [0]; }",
        "def o; class A { list<int> l = [1]; string s = \"b\"; dag d = (o 1); } \
         def a : A { let l = [0, 1, 2]; let s = [{ab}]; let d = (o 1, 2:$x); }",
    ),
    (
        "class A { list<int> l; string s = \"s\"; } let append l = [1], s = \"t\" in let append l = [2] in def a : A;",
        "class A { list<int> l; string s = \"s\"; } let l = [1, 2], s = \"t\" in def a : A;",
    ),
    (
        "class A<list<int> p> { list<int> append = p; } class B<list<int> q> : A<q> { let append append = q; } def b : B<[1]>;",
        "class A<list<int> p> { list<int> append = p; } class B<list<int> q> : A<q> { let append = q # q; } def b : B<[1]>;",
    ),
    (
        "class A { bits<4> b; } let b{1-0} = 2, b{3} = 1 in def a : A;",
        "class A { bits<4> b; } let b<1-0> = 2, b<3> = 1 in def a : A;",
    ),
    (
        "def a { list<int> l = !sort(i, [3, -1, 2], i); list<string> s = !sort(i, [\"cc\", \"b\", \"aa\"], !size(i)); }",
        "def a { list<int> l = [-1, 2, 3]; list<string> s = [\"b\", \"cc\", \"aa\"]; }",
    ),
    (
        "multiclass M<list<string> p> { def a { list<string> l = !sort(i, p, i); } } defm x : M<[\"b\", \"B\", \"a\"]>;",
        "multiclass M<list<string> p> { def a { list<string> l = [\"B\", \"a\", \"b\"]; } } defm x : M<[\"b\", \"B\", \"a\"]>;",
    ),
    (
        "class A<int n> { string s = !switch(n, 1: \"one\", 2: ?, \"many\"); } def a : A<1>; def b : A<2>; def c : A<3>;",
        "class A<int n> { string s = !cond(!eq(n, 1): \"one\", !eq(n, 2): ?, true: \"many\"); } def a : A<1>; def b : A<2>; def c : A<3>;",
    ),
    (
        "def a { list<int> l = !switch(\"k\", \"j\": [1], []); int i = !switch(0, 7); }",
        "def a { list<int> l = []; int i = 7; }",
    ),
    (
        "def o; def p; def a { int i = !switch(p, o: 1, p: 2, 3); }",
        "def o; def p; def a { int i = 2; }",
    ),
];

pub fn corners() -> Result<()> {
    let lines = include_str!("corners.td")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("//"));
    let failures: Vec<String> = lines
        .filter_map(|line| match compare(&(line.replace('⏎', "\n") + "\n")) {
            Ok(Verdict::OracleFailed) if !line.ends_with("// crashes LLVM") => {
                Some(format!("{line}\nllvm-tblgen gives no verdict"))
            }
            Ok(_) => None,
            Err(error) => Some(format!("{line}\n{error}")),
        })
        .collect();
    ensure!(
        failures.is_empty(),
        "{} disagreements:\n\n{}",
        failures.len(),
        failures.join("\n\n")
    );
    Ok(())
}

pub fn additions() -> Result<()> {
    for (text, equivalent) in ADDITIONS {
        ensure!(
            compare_with_equivalent(text, equivalent)? == Verdict::Accepted,
            "both refuse {text}"
        );
    }
    Ok(())
}
