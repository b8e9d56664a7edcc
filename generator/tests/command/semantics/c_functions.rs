//! Headers of functions, shared names, and addresses in lanes.

use super::{definition, problems};
use crate::folder::{Folder, GEN};

const SET: &str = r#"include "intrinsics.td"
include "semantics.td"
def : InstructionSet<"demo", "A set.">, CFunctions<"">;
def Bytes : Type<"[u8; 16]", "bytes_t">;
def Words : Type<"[u32; 4]", "words_t">;
class Form<dag operands_, string shared = "f"> : Intrinsic<u8, operands_, "A form.">, Semantics<"1">, Overloaded<shared>;
def of_bytes : Form<(ins Bytes:$a, u8:$b)>;
"#;

#[test]
fn forms_that_a_call_cannot_tell_apart() {
    let run = |more: &str| {
        let folder = Folder::new();
        folder.write("demo.td", format!("{SET}{more}"));
        folder.run(GEN)
    };
    assert_eq!(
        run("def of_words : Form<(ins Words:$a, u8:$b)>;").code,
        Some(0)
    );
    for (more, cause) in [
        (
            "def g : Form<(ins Bytes:$a, u32:$b)>;",
            "takes the same vectors and pointers",
        ),
        ("def g : Form<(ins Words:$a)>;", "more or fewer operands"),
        (
            r#"def g : Form<(ins Words:$a), "of_bytes">;"#,
            "is an intrinsic already",
        ),
        (r#"def g : Form<(ins Words:$a), "no name">;"#, "no name"),
        (
            r#"def g : Form<(ins Words:$a), ""> { let lowerings = [Code<Backend<"C", ?, "defined X">, "1">]; }"#,
            "has a lowering for C",
        ),
    ] {
        let run = run(more);
        let is_right = run.stderr.contains(cause) && run.stderr.contains("--> demo.td:");
        assert!(run.code == Some(1) && is_right, "{more}: {}", run.stderr);
    }
}

#[test]
fn what_the_set_must_say_first() {
    let load = definition("Gives<u32>", "load::<u32>(from_address(a))");
    let addresses = |rust: &str| format!("def : Addresses<{rust:?}, \"find\">;\n");
    let shared = r#"def f : Gives<u8>, Semantics<"1">, Overloaded<"g">;"#;
    for (definitions, cause) in [
        (shared.to_owned(), "derives from `CFunctions`"),
        (load.clone(), "what an address of 32 bits points to"),
        (addresses("crate::find") + &load, "must be `ReadsMemory`"),
        (addresses("no path"), "is no path"),
        (addresses("a") + &addresses("b"), "defined twice"),
    ] {
        let found = problems(&definitions);
        let is_right = |it: &super::Problem| it.message.contains(cause) && it.place.is_some();
        assert!(found.iter().any(is_right), "{definitions}: {found:?}");
    }
}
