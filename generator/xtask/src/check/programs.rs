//! The workspace's test programs, as flags of `cargo test`, so that they can run side by side.

use std::collections::BTreeSet;

use anyhow::Result;
use intrinsics_harness::{Cmd, workspace};
use serde_json::Value;

/// Builds all that `cargo_test` would run, apart from doctests, and returns the flags that select it.
pub fn build(cargo_test: Cmd) -> Result<BTreeSet<String>> {
    let build = cargo_test.flags("--no-run --message-format=json-render-diagnostics");
    flags_in(&build.dir(workspace()).read()?)
}

fn flags_in(messages: &str) -> Result<BTreeSet<String>> {
    let mut flags = BTreeSet::new();
    for line in messages.lines() {
        let message: Value = serde_json::from_str(line)?;
        if message["profile"]["test"] == true {
            let target = &message["target"];
            flags.insert(
                match (target["kind"][0].as_str(), target["name"].as_str()) {
                    (Some(kind @ ("bench" | "bin" | "example" | "test")), Some(name)) => {
                        format!("--{kind}={name}")
                    }
                    _ => "--lib".to_owned(),
                },
            );
        }
    }
    Ok(flags)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_program_that_cargo_built_for_testing_is_selected_once() {
        let built = |kind, name, test| {
            let target = json!({ "kind": [kind], "name": name });
            format!(
                "{}\n",
                json!({ "target": target, "profile": { "test": test } })
            )
        };
        let messages = [
            built("lib", "a", true),
            built("proc-macro", "b", true),
            built("bin", "tool", true),
            built("example", "tested", true),
            built("example", "only_built", false),
            built("test", "host", true),
            built("test", "host", true),
            json!({ "reason": "build-finished" }).to_string(),
        ];
        assert_eq!(
            Vec::from_iter(flags_in(&messages.concat()).unwrap()),
            ["--bin=tool", "--example=tested", "--lib", "--test=host"]
        );
    }
}
