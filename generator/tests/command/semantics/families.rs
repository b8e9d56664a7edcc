//! What a large instruction set needs: assertions, parts of vectors, macros and further headers.

use super::{definition, problems, refuses, refuses_texts};

#[test]
fn wrong_assertions() {
    refuses_texts(
        "Gives<u32>",
        &[
            ("»assert!(c, \"no\"); a", "no macro but `debug_assert!`"),
            ("»debug_assert!(c); a", "it is written"),
            ("»debug_assert!(c, \"{}\", a); a", "it is written"),
            ("debug_assert!(»a, \"no\"); a", "`bool`"),
            ("debug_assert!(c, »\"{a\"); a", "a message shows a value as"),
            (
                "debug_assert!(c, »\"{a:?}\"); a",
                "a message shows a value as",
            ),
            ("debug_assert!(c, »\"{nothing}\"); a", "`nothing`"),
            ("debug_assert!(c, »\"{x}\"); a", "must be an integer"),
            (
                "let p = w * w; debug_assert!(c, »\"{p}\"); a",
                "at most 64 bits",
            ),
            (
                "debug_assert!(a < 4, \"no\"); lane::<u8>(b, »a)",
                "the lanes are 0 to 3",
            ),
        ],
    );
}

#[test]
fn wrong_parts() {
    refuses_texts(
        "Gives<Bytes>",
        &[
            ("lane::<[u8; 16]>(»w, 0)", "no vectors for lanes"),
            ("lane::<[u8; 32]>(»v, 0)", "fewer than a lane's 256"),
            (
                "lanes::<[u8; 8]>(|k| lane::<[u8; 8]>(v, »k + 1))",
                "the lanes are 0 to 1",
            ),
            ("lanes::<[u8; 8]>(|k| »v)", "must be a vector of 64 bits"),
            ("»lanes::<[u8; 3]>(|k| v)", "cannot fill"),
            ("lanes::<[u8; 16], 17>(|k| »v)", "past the limit of 16"),
        ],
    );
}

#[test]
fn an_inline_function_sees_the_ranges_of_its_arguments() {
    let sharing = |item: &str| {
        format!(
            "def : Functions<[{{ {item} }}]>;\n{}",
            definition("Gives<u32>", "g(n)")
        )
    };
    assert!(problems(&sharing("#[inline] fn g(k: u32) -> u8 { k }")).is_empty());
    refuses([
        (sharing("fn g(k: u32) -> u8 { »k }"), "does not fit `u8`"),
        (
            sharing("#[inline] fn g(k: u32) -> u2 { »k }"),
            "does not fit `u2`",
        ),
        (sharing("#[inline] fn g(k: int) -> int { »g(k) }"), "itself"),
    ]);
}

#[test]
fn wrong_fields_and_headers() {
    let with = |fields: &str| {
        format!(
            r#"def InC : Backend<"C", ?, "">;
            def f : Intrinsic<u8, (ins Bytes:$v, Type<"&mut u8", "uint8_t *">:$r), "An operation.">,
                Semantics<"*r = lane::<u8>(v, 0); 1"> {{ {fields} }}"#
        )
    };
    let header = |path: &str| format!("def : FurtherHeader<{path:?}, \"\">;\n");
    let variable = r#"let semantics_variables = ["r"];"#;
    let lowering = |it: &str| format!("{variable} let lowerings = [{it}];");
    assert!(problems(&with(&lowering(r#"Macro<InC, ["v", "r"], "f($v, &$r)">"#))).is_empty());
    for (definitions, cause) in [
        (with("let semantics_scale = 0;"), "0 times 128 bits"),
        (with("let semantics_scale = 1000;"), "outside the limit"),
        (
            with(r#"let semantics_variables = ["v"];"#),
            "`v` is no operand that is a reference",
        ),
        (
            with(&lowering(r#"Macro<InC, ["r", "v"], "f($v, &$r)">"#)),
            "parameters of its own",
        ),
        (
            with(&lowering(r#"Code<InC, "f($v, $r)">"#)),
            "only a `Macro`",
        ),
        (header("../outside.h"), "cannot name a further header"),
        (header("/root.h"), "cannot name a further header"),
        (header("name.c"), "cannot name a further header"),
        (header("intrinsics_demo.h"), "cannot name a further header"),
        (header("host/a.h") + &header("host_a.h"), "HOST_A_H"),
    ] {
        let found = problems(&definitions);
        let is_right = found
            .iter()
            .any(|it| it.message.contains(cause) && it.place.is_some());
        assert!(is_right, "{definitions}: {found:?}");
    }
}
