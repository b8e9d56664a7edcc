//! An instruction's `AsmString`.

use crate::model::{Snippet, split_name};

pub(super) struct Assembly {
    pub mnemonic: String,
    /// With `$name` for each, and no braces.
    operands: String,
}

impl Assembly {
    pub fn new(text: &str) -> Self {
        let (mnemonic, operands) = text
            .trim()
            .split_once(char::is_whitespace)
            .unwrap_or((text.trim(), ""));
        Self {
            mnemonic: mnemonic.to_owned(),
            operands: operands.trim().replace(['{', '}'], ""),
        }
    }

    /// Where the operand `name` stands.
    pub fn place(&self, name: &str) -> Option<usize> {
        let mut dollars = self.operands.match_indices('$').map(|it| it.0);
        dollars.find(|at| split_name(&self.operands[at + 1..]).0 == name)
    }

    pub fn is_in_parentheses(&self, name: &str) -> bool {
        self.place(name)
            .is_some_and(|at| self.operands[..at].trim_end().ends_with('('))
    }

    pub fn replace(&mut self, name: &str, text: &str) {
        if let Some(at) = self.place(name) {
            self.operands.replace_range(at..=at + name.len(), text);
        }
    }

    /// As a manual has it.
    pub fn syntax(&self) -> String {
        // An optional operand prints its own comma.
        let mut spaced = String::new();
        for c in self.operands.chars() {
            if c == '$' && spaced.ends_with(|c: char| c.is_alphanumeric() || c == ')') {
                spaced += ", ";
            }
            spaced.push(c);
        }
        format!(
            "{} {}",
            self.mnemonic,
            Snippet::new(spaced).to_text(str::to_owned)
        )
        .trim_end()
        .to_owned()
    }
}
