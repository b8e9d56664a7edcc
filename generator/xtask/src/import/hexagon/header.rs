//! What clang's headers say about each `Q6_` macro, in its comment and its guard.

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;

/// A macro.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub syntax: String,
    /// A type's name in the prototype, such as `Word32`.
    pub result: String,
    pub parameters: Vec<Parameter>,
    pub slots: Vec<char>,
    /// Without `__builtin_` or `__builtin_HEXAGON_`, and for 64-byte vectors.
    pub builtin: String,
    /// The condition of the `#if` around it alone, or "".
    pub guard: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub c_type: String,
    pub name: String,
}

pub fn parse(header: &str) -> Result<Vec<Entry>> {
    // Some comments and definitions have been reflowed, so a line is nothing to rely on.
    let header = header.replace("\\\n", " ");
    let entry = Regex::new(
        r"(?x)
        (?: \#if \s (?<guard>.*) \n )?
        /\* \s =+ \s+
        Assembly \s+ Syntax: \s* (?<syntax>.*) \s+
        C \s+ Intrinsic \s+ Prototype: \s* (?<result>\w+) \s+ Q6_\w+ \s* \( (?<parameters>[^)]*) \) \s+
        Instruction \s+ Type: \s* \w+ \s+
        Execution \s+ Slots: \s* SLOT(?<slots>\d+) \s+
        =+ \s \*/ \s+
        \#define \s (?<name>Q6_\w+) (?<body>.*)",
    )?;
    let builtin = Regex::new(r"HEXAGON_(\w+)")?;

    let mut entries = Vec::new();
    for found in entry.captures_iter(&header) {
        let name = &found["name"];
        let mut builtins = builtin
            .captures_iter(&found["body"])
            .map(|builtin| builtin[1].to_owned());
        // A predicate result is wrapped in a conversion to a vector.
        let wrappers = usize::from(&found["result"] == "HVX_VectorPred");
        entries.push(Entry {
            name: name.to_owned(),
            syntax: found["syntax"].trim().to_owned(),
            result: found["result"].to_owned(),
            parameters: found["parameters"]
                .split(',')
                .filter_map(parameter)
                .collect(),
            slots: found["slots"].chars().collect(),
            builtin: builtins
                .nth(wrappers)
                .with_context(|| format!("{name} calls no builtin"))?,
            guard: found
                .name("guard")
                .map_or("", |guard| guard.as_str())
                .to_owned(),
        });
    }

    for line in header.lines() {
        if let Some(rest) = line.strip_prefix("#define Q6_") {
            let name = format!("Q6_{}", rest.split(['(', ' ']).next().unwrap_or(rest));
            ensure!(
                entries.iter().any(|entry| entry.name == name),
                "the comment before {name} is not understood"
            );
        }
    }
    Ok(entries)
}

fn parameter(declaration: &str) -> Option<Parameter> {
    let (c_type, name) = declaration.trim().rsplit_once(char::is_whitespace)?;
    Some(Parameter {
        c_type: c_type.trim().to_owned(),
        name: name.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reflowed_entry_is_read() {
        let header = "#if __HVX_ARCH__ >= 81\n/* ===\n Assembly Syntax: Qd4=op(Vu32,Rt32)\n \
            C Intrinsic Prototype: HVX_VectorPred Q6_Q_op_VR(HVX_Vector Vu, Word32\n Rt) \
            Instruction Type: X Execution\n Slots: SLOT23\n === */\n\n#define Q6_Q_op_VR(Vu, Rt) \\\n \
            __builtin_HEXAGON_V6_vandqrt(__builtin_HEXAGON_V6_op(Vu, Rt), -1)\n#endif\n";
        let [entry] = &parse(header).unwrap()[..] else {
            panic!("there is one entry");
        };
        assert_eq!(entry.builtin, "V6_op");
        assert_eq!(entry.guard, "__HVX_ARCH__ >= 81");
        assert_eq!(entry.slots, ['2', '3']);
        assert_eq!(entry.parameters[1], parameter("Word32 Rt").unwrap());
    }

    #[test]
    fn a_macro_without_its_comment_is_an_error() {
        let error = parse("#define Q6_R_new_R __builtin_HEXAGON_A9_new\n").unwrap_err();
        assert!(error.to_string().contains("Q6_R_new_R"), "{error}");
    }
}
