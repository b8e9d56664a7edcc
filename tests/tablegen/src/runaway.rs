//! Short programs that would take all the time or memory there is.

/// Each with its name. The tests check that they are refused; the benchmark, how soon.
pub fn runaways() -> Vec<(&'static str, String)> {
    let loops = "foreach a = 0...9999 in foreach b = 0...9999 in foreach c = 0...9999 in";
    let doubling: String = (0..60)
        .map(|n| {
            format!(
                "multiclass M{} {{ defm a : M{n}; defm b : M{n}; }}\n",
                n + 1
            )
        })
        .collect();
    vec![
        ("endless recursion", "class F<int n> { int v = 0; let v = F<n>.v; } def a : F<1>;".to_owned()),
        (
            "branching recursion",
            "class F<int n> { int v = 0; let v = !if(!srl(n, 40), 0, !add(F<!add(n, n)>.v, F<!add(n, n, 1)>.v)); } def a : F<1>;".to_owned(),
        ),
        ("nested loops of records", format!("{loops} def r # a # _ # b # _ # c;")),
        ("nested loops of assertions", format!("{loops} assert !ge(c, 0), \"\";")),
        ("nested empty loops", format!("{loops} {{}}")),
        ("doubling multiclasses", format!("multiclass M0 {{ def a; }}\n{doubling}")),
        ("doubling string", "defvar s = !foldl(\"ab\", !range(99), s, i, s # s);".to_owned()),
        ("quadratic list", "defvar l = !foldl([0], !range(999999), l, i, l # [i]);".to_owned()),
        ("exponential pattern", "defvar s = !interleave(!range(999999), \"\"); foreach i = 50...200 in assert !not(!match(s, \"[0-4].{\" # i # \"}x\")), \"\";".to_owned()),
        ("many patterns", "foreach i = 0...999999 in assert !not(!match(\"x\", \"a\" # i)), \"\";".to_owned()),
        ("huge output", "defvar s = !foldl(\"ab\", !range(22), s, i, s # s); foreach i = 0...99999 in def { string S = s; }".to_owned()),
    ]
}
