//! Small changes to a program's tokens, which take it to the edge of what is valid.

use intrinsics_harness::Random;

const VALUES: &str =
    r#"? 0 1 -1 64 0b1 0b10 0x10 "" "a" [{c}] [] [1] ["a"] {} {0} {1,0} (op) (?) true NAME op"#;
const MARKS_AND_KEYWORDS: &str = ", ; : # . ... - = < > ( ) [ ] { } $a bit bits<1> bits<4> int string dag list<int> field let in def defm";

#[derive(PartialEq)]
enum Category {
    Number,
    Word,
    Operator,
    String,
    Mark,
}

fn category(token: &str) -> Category {
    match token.chars().next() {
        Some('0'..='9') => Category::Number,
        Some('!') => Category::Operator,
        Some('"') => Category::String,
        Some(first) if is_word_part(first) => Category::Word,
        _ => Category::Mark,
    }
}

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Splits `text` without losing any of it.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let more = match first {
            '"' => rest.find('"').map_or(0, |close| close + 1),
            _ if is_word_part(first) || "!$".contains(first) => {
                rest.find(|next| !is_word_part(next)).unwrap_or(rest.len())
            }
            _ => 0,
        };
        let (token, after) = text.split_at(first.len_utf8() + more);
        tokens.push(token);
        text = after;
    }
    tokens
}

/// `text` with one token dropped, added or replaced. Most replacements keep the grammar and test the types.
pub fn mutate(text: &str, random: &mut Random) -> String {
    let mut tokens = tokens(text);
    let places: Vec<usize> = (0..tokens.len())
        .filter(|&place| !tokens[place].trim().is_empty())
        .collect();
    let words: Vec<usize> = places
        .iter()
        .copied()
        .filter(|&place| category(tokens[place]) != Category::Mark)
        .collect();
    let (place, word) = (*random.pick(&places), *random.pick(&words));
    let alike = tokens
        .iter()
        .copied()
        .filter(|token| category(token) == category(tokens[word]))
        .collect();
    let [value, mark, alike] = [
        VALUES.split(' ').collect(),
        MARKS_AND_KEYWORDS.split(' ').collect(),
        alike,
    ]
    .map(|choices: Vec<&str>| choices[random.below(choices.len())]);
    match random.below(12) {
        0 => tokens[place] = "",
        1 => tokens.insert(place, mark),
        2 => tokens[place] = mark,
        3..=6 => tokens[word] = value,
        7 => tokens[word] = tokens[*random.pick(&words)],
        _ => tokens[word] = alike,
    }
    tokens.concat()
}
