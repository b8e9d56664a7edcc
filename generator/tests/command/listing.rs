//! `list`, whose JSON programs depend on.

use crate::folder::Folder;

const DEFINITIONS: &str = r#"def Mode : Enumeration<"Mode", [Choice<"UP", 1, "Up.">]>;
def f : Op<(ins u32:$a, SImm<4, 1>:$n, Mode:$mode, Flag<>:$fast), Asm<B, "op $result, $a, $n, $mode, $fast">>;"#;

#[test]
fn the_table_has_a_line_for_each_intrinsic() {
    assert_eq!(
        Folder::defining(DEFINITIONS).succeed(&["list", "demo.td"]),
        "MODULE  NAME  SIGNATURE     IMMEDIATES
demo    f     (u32) -> u32  N: a multiple of 2 from -16 to 14; MODE: UP (1); FAST: true or false\n"
    );
}

#[test]
fn the_json_keeps_its_keys() {
    let text = Folder::defining(DEFINITIONS).succeed(&["list", "demo.td", "--json"]);
    let lowering = |language| serde_json::json!({"language": language, "backend": "any", "condition": "", "only": [], "verified": "not verified", "kind": "asm", "registers": {}, "spellings": {}, "text": "op $result, $a, $n, $mode, $fast"});
    let integer = |signed| serde_json::json!({"kind": "integer", "bits": 32, "signed": signed});
    let operands = serde_json::json!([
        {"name": "a", "type": "u32", "shape": integer(false), "immediate": null},
        {"name": "n", "type": "i32", "shape": integer(true), "immediate": {"kind": "range", "min": -16, "max": 14, "step": 2}},
        {"name": "mode", "type": "i32", "shape": integer(true), "immediate": {"kind": "enumeration", "name": "Mode", "choices": [{"name": "UP", "value": 1}]}},
        {"name": "fast", "type": "bool", "shape": {"kind": "bool"}, "immediate": {"kind": "flag"}},
    ]);
    let expected = serde_json::json!({
        "format": 1, "name": "demo", "summary": "A demonstration.", "version": null,
        "constants": [{"name": "UP", "c_name": "DEMO_UP", "value": 1}],
        "intrinsics": [{
            "name": "f", "module": null, "topic": "intrinsics", "c_names": ["demo_f"],
            "summary": "An operation.", "description": "", "syntax": "", "semantics": null, "safety": null, "pure": true,
            "type_parameters": [], "result": "u32", "result_shape": integer(false), "requires": [],
            "in_rust": true, "deprecated": null, "rules": [], "encodings": [], "results": [], "c_struct": null, "conditions": [],
            "c_prototypes": ["uint32_t demo_f(uint32_t a, const int32_t n, const int32_t mode, const bool fast);"],
            "operands": operands,
            "lowerings": [lowering("Rust"), lowering("C")],
        }],
    });
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&text).unwrap(),
        expected
    );
}
