//! `new`, help and completions.

use crate::folder::Folder;

#[test]
fn any_folder_name_gives_definitions_that_generate() {
    let names = [
        ("dsp", "dsp"),
        ("a/My DSP-2", "my-dsp-2"),
        ("3d", "custom-3d"),
        ("type", "custom-type"),
        ("core", "custom-core"),
        ("滤波", "custom"),
    ];
    for (directory, package) in names {
        let folder = Folder::new();
        folder.succeed(&["new", directory, "--template", "riscv"]);
        let file = format!(
            "{directory}/defs/{}.td",
            directory.rsplit('/').next().unwrap()
        );
        folder.succeed(&["gen", &file, "--out", directory]);
        assert!(
            folder
                .read(&format!("{directory}/Cargo.toml"))
                .contains(&format!("name = \"{package}\"\n"))
        );
    }
}

#[cfg(feature = "target")]
#[test]
fn the_cde_template_gets_a_copy_or_the_source_that_is_named() {
    let sources: [(&[&str], _); 3] = [
        (&[], "[dependencies]\n\n"),
        (
            &["--cde-version", "0.1"],
            "intrinsics-cde = { version = \"0.1\" }\n",
        ),
        (
            &["--cde-git", r"a\b}]"],
            "intrinsics-cde = { git = 'a\\b}]' }\n",
        ),
    ];
    for (flags, dependency) in sources {
        let folder = Folder::new();
        folder.succeed(&[&["new", "p", "--template", "cde"], flags].concat());
        folder.succeed(&["gen", "p/defs/p.td", "--out", "p"]);
        assert!(folder.read("p/Cargo.toml").contains(dependency));
        assert_eq!(
            folder.path("p/bundled/intrinsics-cde/src/lib.rs").exists(),
            flags.is_empty()
        );
    }
}

#[test]
fn new_keeps_a_file_that_is_there() {
    let folder = Folder::new();
    folder.write("dsp/defs/dsp.td", "mine");
    assert!(
        folder
            .fail(&["new", "dsp", "--template", "riscv"])
            .stderr
            .contains("is there already")
    );
    assert_eq!(folder.read("dsp/defs/dsp.td"), "mine");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(
            Folder::new()
                .succeed(&["completions", shell])
                .contains("dep-target")
        );
    }
}
