//! Finding records and reading their fields.

use intrinsics_tablegen::{Dag, Error, Parser, Record, Records, Value};

use crate::read;

fn names<'r>(records: impl Iterator<Item = Record<'r>>) -> Vec<&'r str> {
    records.map(Record::name).collect()
}

#[test]
fn records_are_found_by_name_and_by_class() {
    let records = read(
        "class A; class B : A; class C : A; def z : B, C; def y; def x : A { A other = C<>; }",
    );
    assert_eq!(names(records.defs()), ["z", "y", "anonymous_0", "x"]);
    assert_eq!(names(records.classes()), ["A", "B", "C"]);
    assert_eq!(names(records.derived_from("A")), ["z", "anonymous_0", "x"]);
    assert_eq!(names(records.derived_from("B")), ["z"]);
    assert_eq!(records.derived_from("Unknown").count(), 0);
    assert_eq!((records.def("A"), records.class("z")), (None, None));

    let [x, z] = ["x", "z"].map(|name| records.def(name).unwrap());
    assert_eq!(names(z.superclasses()), ["A", "B", "C"]);
    assert!(z.is_a("A") && !x.is_a("B") && !x.is_a("x"));
    assert!(x.get::<Record>("other").unwrap().is_anonymous() && !x.is_anonymous());
}

#[test]
fn fields_convert_to_rust_types() {
    let records = read(
        "def op; def r { bit b = 1; int i = -2; bits<3> w = 6; code c = [{x}]; list<list<int>> l = [[1], []];
                         dag d = (op:$top 1:$a, \"s\", $b); string unset; bits<2> open; bits<65> wide = !shl(1, 63); }",
    );
    let r = records.def("r").unwrap();
    assert_eq!(r.get("b"), Ok(true));
    assert_eq!(
        (r.get("i"), r.get("w"), r.get("wide")),
        (Ok(-2_i64), Ok(6_i64), Ok(i64::MIN))
    );
    assert_eq!(r.get("w"), Ok(vec![false, true, true]));
    assert_eq!((r.get("c"), r.get("c")), (Ok("x"), Ok(String::from("x"))));
    assert_eq!(r.get("l"), Ok(vec![vec![1_i64], vec![]]));
    assert_eq!(
        (r.get("unset"), r.get("open")),
        (Ok(None::<&str>), Ok(None::<i64>))
    );
    assert_eq!(r.get::<Value>("w").unwrap().to_string(), "{ 1, 1, 0 }");
    assert!(r.fields().map(|(name, _)| name).take(3).eq(["b", "i", "w"]));

    let dag: Dag = r.get("d").unwrap();
    assert_eq!(
        (dag.operator().get(), dag.name()),
        (records.def("op"), Some("top"))
    );
    let arguments: Vec<_> = dag
        .args()
        .map(|(value, name)| format!("{value} {name:?}"))
        .collect();
    assert_eq!(arguments, ["1 Some(\"a\")", "\"s\" None", "? Some(\"b\")"]);

    assert!(
        r.get::<bool>("i").is_err()
            && r.get::<i64>("open").is_err()
            && r.get::<Option<i64>>("c").is_err()
    );
}

#[test]
fn unknown_names_can_be_collected() {
    let text = "class A<int n> { int N = n; } def a : A<one>; def b : A<n = two>;";
    let records = Parser::new()
        .recover_unknown_names(true)
        .parse_str("main.td", text)
        .unwrap();
    let messages: Vec<_> = records
        .recovered()
        .iter()
        .map(|problem| problem.message())
        .collect();
    assert_eq!(messages, ["cannot find `one`", "cannot find `two`"]);
    assert_eq!(records.def("b").unwrap().get("N"), Ok(None::<i64>));

    let error = Parser::new()
        .recover_unknown_names(true)
        .parse_str("main.td", format!("{text} }}"))
        .unwrap_err();
    assert_eq!(error.diagnostics().len(), 3);
}

#[test]
fn dumps_are_kept() {
    let records = read("class A<int n> {\n dump \"n is \" # n; }\ndef a : A<3>;");
    assert!(records.dumps().eq(["note: n is 3\n --> main.td:2"]));
}

#[test]
fn results_cross_threads() {
    let result: Result<Records, Error> =
        std::thread::spawn(|| Parser::new().parse_str("", "def a;"))
            .join()
            .unwrap();
    let is_there = std::thread::scope(|scope| {
        scope
            .spawn(|| result.as_ref().unwrap().def("a").is_some())
            .join()
    });
    assert!(is_there.unwrap());
}
