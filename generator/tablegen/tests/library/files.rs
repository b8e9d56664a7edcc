//! Files as people save them.

use std::fs;

use intrinsics_tablegen::{Parser, Records};

const CLEAN: &str = "#ifndef GUARD\n#define GUARD\n// Größe, 大きさ\ndef a {\n  string Text = \"größe 値\";\n  code Body = [{one\ntwo}];\n}\n#endif\n";

fn json(records: &Records) -> String {
    let mut out = Vec::new();
    records.write_json(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let folder = tempfile::Builder::new()
        .prefix("with spaces é")
        .tempdir()
        .unwrap();
    let parser = Parser::new().include_dir(&folder);
    let expected = concat!(
        r#"{"!instanceof":{},"!tablegen_json_version":1,"a":{"!anonymous":false,"!fields":[],"!locs":["my file.td:4"],"#,
        r#""!name":"a","!superclasses":[],"Body":"one\ntwo","Text":"größe 値"}}"#,
        "\n"
    );
    let windows = format!("\u{feff}{}", CLEAN.trim_end().replace('\n', "\r\n"));
    for text in [
        CLEAN,
        &CLEAN.replace('\n', "\r\n"),
        &CLEAN.replace('\n', "\r"),
        &format!("\u{feff}{CLEAN}"),
        &CLEAN.replace("  ", "\t"),
        CLEAN.trim_end(),
        &windows,
    ] {
        let path = folder.path().join("my file.td");
        fs::write(&path, text).unwrap();
        assert_eq!(
            json(&parser.parse_file(&path).unwrap()),
            expected,
            "{text:?}"
        );
        assert_eq!(
            json(&parser.parse_str("my file.td", text).unwrap()),
            expected,
            "{text:?}"
        );

        let included = parser
            .parse_str("main.td", "include \"my file.td\" include \"my file.td\"")
            .unwrap();
        assert_eq!(json(&included), expected, "{text:?}");
        assert!(included.files().eq([&path]));
    }
}

#[test]
fn other_encodings_are_refused_at_the_place() {
    let latin = Parser::new()
        .parse_bytes("latin.td", b"def a;\n// Gr\xf6\xdfe\n")
        .unwrap_err()
        .to_string();
    assert!(
        latin.starts_with("error: `latin.td` is not UTF-8 text\n --> latin.td:2:6\n"),
        "{latin}"
    );
    let wide = Parser::new()
        .parse_bytes("wide.td", b"\xff\xfed\0e\0f\0")
        .unwrap_err()
        .to_string();
    assert!(
        wide.starts_with("error: `wide.td` is not UTF-8 text\n --> wide.td:1:1\n"),
        "{wide}"
    );
}

#[test]
fn missing_files_are_named() {
    let error = Parser::new()
        .parse_file("no such file.td")
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("error: cannot read `no such file.td`: "),
        "{error}"
    );
    let error = Parser::new()
        .parse_str("main.td", "\ninclude \"absent.td\"")
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("error: cannot find the file `absent.td`\n --> main.td:2:9"),
        "{error}"
    );
}

#[test]
fn the_working_directory_can_be_left_out() {
    // Cargo runs tests in the package's folder. The manifest is found there, and is no TableGen.
    let include = |parser: Parser| {
        parser
            .parse_str("main.td", "include \"Cargo.toml\"")
            .unwrap_err()
            .to_string()
    };
    assert!(include(Parser::new()).contains("--> Cargo.toml:"));
    assert!(
        include(Parser::new().search_working_directory(false)).contains("cannot find the file")
    );
}
