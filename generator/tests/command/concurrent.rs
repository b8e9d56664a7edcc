//! Runs in one folder take turns.

use std::thread;

use intrinsics_gen::Loader;

use crate::folder::{Folder, START};

/// Two sets of definitions, each of whose files are orphans to the other.
fn two_sets() -> Folder {
    let folder = Folder::new();
    for name in ["a", "b"] {
        let operation = format!(r#"Op<(ins), Code<B, "1">> {{ let topic = "{name}" # i; }}"#);
        let definitions = format!(r#"{START}foreach i = 0...19 in def "{name}" # i : {operation}"#);
        folder.write(&format!("{name}.td"), definitions);
        folder.succeed(&["gen", &format!("{name}.td"), "--out", name]);
    }
    folder
}

#[test]
fn runs_at_once_leave_what_one_of_them_leaves() {
    let folder = &two_sets();
    let differences = folder
        .fail(&["gen", "a.td", "--out", "b", "--check"])
        .stdout;
    for round in 0..10 {
        thread::scope(|scope| {
            for file in ["a.td", "b.td", "a.td", "b.td"] {
                scope.spawn(move || folder.succeed(&["gen", file, "--out", "out", "-d", "out.d"]));
            }
            if round > 0 {
                // It sees all of one run's files.
                let report = folder.run(&["gen", "a.td", "--out", "out", "--check"]);
                assert!(!report.stderr.contains("cannot"), "{}", report.stderr);
                let report = report.stdout.replace(": out/", ": b/");
                assert!(report.is_empty() || report == differences, "{report}");
            }
        });
        let last = if folder.read("out.d").contains("a.td") {
            "a"
        } else {
            "b"
        };
        assert_eq!(folder.tree("out"), folder.tree(last));
    }
}

/// Build scripts go through a plan too.
#[test]
fn a_plan_that_another_has_overtaken_still_gives_its_crate() {
    let folder = two_sets();
    let plan = |file| {
        let definitions = Loader::new().load(folder.path(file)).unwrap();
        definitions.plan(folder.path("out")).unwrap()
    };
    plan("a.td").apply().unwrap();
    let (late, early) = (plan("a.td"), plan("b.td"));
    early.apply().unwrap();
    late.apply().unwrap();
    assert_eq!(folder.tree("out"), folder.tree("a"));
}
