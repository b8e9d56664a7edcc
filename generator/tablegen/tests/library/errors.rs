//! What errors say, and where they point.

use intrinsics_tablegen::Parser;

use crate::{read, refusal};

fn refusals(programs: &[&str]) -> String {
    programs
        .iter()
        .map(|program| refusal(program))
        .collect::<Vec<_>>()
        .join("\n\n")
}

#[test]
fn misspellings() {
    let errors = refusals(&[
        "class Register;\ndef R0 : Regsiter;",
        "class Register;\ndef a { Registr r; }",
        "class A { int Width; }\ndef a : A { let width = 1; }",
        "class A { int Width; }\nlet Widht = 1 in\ndef a : A;",
        "def first { int Width = 1; }\ndef a { int w = first.Widt; }",
        "def first;\ndef a { dag d = (frist); }",
        "class A<int width> { int w = widht; }",
        "class A<int width>;\ndef a : A<widt = 1>;",
        "class A;\ndef first : A;\ndef a { A x = !cast<A>(\"firs\"); }",
        "multiclass Pair { def a; }\ndefm x : Piar;",
        "def a { int n = !sise([1]); }",
        "clas A;",
    ]);
    insta::assert_snapshot!(errors);
}

#[test]
fn mistakes() {
    let errors = refusals(&[
        "def a { int n = 1\n}",
        "class A { int n; }\ndef a : A { n = 1; }",
        "class A<int n>;\ndef a : A<\"one\">;",
        "class A<int n>;\ndef a : A;",
        "def a;\ndef a;",
        "def a { bits<2> b = 4; }",
        "class A<int n> {\n  int q = !div(8, n);\n}\ndef a : A<0>;",
        "def a { string s = “x”; }",
        "#ifdef A\ndef a;",
        "dump \"so far\";\nassert 0, \"stop\";",
    ]);
    insta::assert_snapshot!(errors);
}

#[test]
fn mistakes_in_the_later_additions() {
    let errors = refusals(&[
        "def a { int n = 1; let append n = 2; }",
        "def a { list<int> l = []; let prepend l = \"s\"; }",
        "def a { bits<2> b; let append b{0} = 1; }",
        "def a { int n = !switch(1, 1: 2); }",
        "def a { int n = !switch(\"k\", 1: 2, 3); }",
        "def o; def a { list<dag> l = !sort(d, [(o)], d); }",
    ]);
    insta::assert_snapshot!(errors);
}

#[test]
fn chains_of_includes_and_instantiations() {
    let error = Parser::new()
        .memory_file("formats.td", "class Sized<int n> {\n  assert !le(n, 64), \"too wide: \" # n;\n}\n")
        .memory_file("groups.td", "include \"formats.td\"\nmulticlass Inner<int n> {\n  def _r : Sized<n>;\n}\nmulticlass Outer<int n> {\n  defm _double : Inner<!mul(n, 2)>;\n}\n")
        .parse_str("main.td", "include \"groups.td\"\ndefm ADD : Outer<64>;\n")
        .unwrap_err();
    insta::assert_snapshot!(error);
}

#[test]
fn field_errors_point_where_the_user_wrote() {
    let records = read(
        "class Size<int n> { int Bytes = n; }\nmulticlass M {\n  def _a : Size<1>;\n}\ndefm x : M;\n\
         let Bytes = 2 in def y : Size<1>;\ndef z { Size s = Size<?>; }\n",
    );
    let [x, y, z] = ["x_a", "y", "z"].map(|name| records.def(name).unwrap());
    let size: intrinsics_tablegen::Record = z.get("s").unwrap();
    let problems = [
        x.get::<&str>("Bytes").err(),
        y.get::<bool>("Bytes").err(),
        y.get::<i64>("Byte").err(),
        size.get::<i64>("Bytes").err(),
    ];
    insta::assert_snapshot!(records.error(problems.into_iter().flatten().collect()));
}
