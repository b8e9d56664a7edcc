//! What the generator makes of the types, the Rust and the sizes that definitions can have.

use serde_json::{Value, json};

use crate::folder::{Folder, GEN};

#[test]
fn usual_spellings_are_recognised() {
    let integer =
        |bits: Option<u32>, signed| json!({"kind": "integer", "bits": bits, "signed": signed});
    let vector = |lane, lanes| json!({"kind": "vector", "lane": lane, "lanes": lanes});
    let kind = |kind| json!({"kind": kind});
    let spellings = [
        ("i16", integer(Some(16), true)),
        ("::core::ffi::c_uchar", integer(Some(8), false)),
        ("core::ffi::c_longlong", integer(Some(64), true)),
        ("usize", integer(None, false)),
        ("f32", json!({"kind": "float", "bits": 32})),
        ("uint16x8_t", vector(integer(Some(16), false), 8)),
        ("[i8; 4]", vector(integer(Some(8), true), 4)),
        ("&'static mut u8", kind("pointer")),
        ("Option<core::ptr::NonNull<u8>>", kind("pointer")),
        ("Option<u8>", kind("opaque")),
        ("u24", kind("opaque")),
        ("Ünit", kind("opaque")),
    ];
    let operands = spellings
        .iter()
        .enumerate()
        .map(|(index, (it, _))| format!(r#"Type<"{it}", "t">:$a{index}"#));
    let operands = Vec::from_iter(operands).join(", ");
    let folder = Folder::defining(&format!(r#"def f : Op<(ins {operands}), Code<B, "0">>;"#));
    let listing: Value =
        serde_json::from_str(&folder.succeed(&["list", "demo.td", "--json"])).unwrap();
    for (index, (spelling, shape)) in spellings.iter().enumerate() {
        assert_eq!(
            &listing["intrinsics"][0]["operands"][index]["shape"], shape,
            "{spelling}"
        );
    }
}

#[test]
fn rust_that_prettyplease_cannot_print_keeps_its_tokens() {
    let squeezed = |text: &str| text.replace([' ', '\n'], "");
    for rust in [
        "pub fn later(a: u32) -> u32;",
        "pub const LIMIT: u32;",
        r#"unsafe extern "C" { pub safe fn ticks() -> u32; }"#,
        "impl Unit { pub fn later(&self); }",
        "fn tail() { become tail() }",
        "macro_rules! odd { not a rule }",
    ] {
        let folder = Folder::defining(&format!(
            r#"def : Module<"m", "M."> {{ let items = [{{ {rust} }}]; }}
            def f : Op<(ins), Code<Backend<"b", "", ?>, [{{ {rust} 1 }}]>>;"#
        ));
        folder.succeed(GEN);
        for file in ["m/items.rs", "root/intrinsics.rs"] {
            let text = folder.read(&format!("out/src/generated/{file}"));
            assert!(squeezed(&text).contains(&squeezed(rust)), "{text}");
        }
    }
}

/// Listing the combinations would take 10^20 steps.
#[test]
fn combinations_of_types_are_counted() {
    let operands =
        Vec::from_iter((0..20).map(|it| format!(r#"TypeParameter<"T{it}", Numbers>:$a{it}"#)));
    let with = |lowerings| {
        Folder::defining(&format!(
            r#"def Numbers : TypeSet<"Number", [u8, u16, u32, u64, i8, i16, i32, i64, f32, f64], "A number.">;
            def Rust : Backend<"Rust", "", ?>;
            def Bytes : Code<Rust, "1"> {{ let only = !listsplat(u8, 20); }}
            def f : Op<(ins {}), Bytes> {{ let lowerings = [{lowerings}]; }}"#,
            operands.join(", ")
        ))
    };
    with(r#"Bytes, Code<Rust, "2">"#).succeed(GEN);
    let missing = format!("no lowering serves `{}u16`", "u8, ".repeat(19));
    assert!(with("Bytes").fail(GEN).stderr.contains(&missing));
}
