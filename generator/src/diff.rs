//! What one release of an instruction set changes for the users of another.
//!
//! It compares what `list --json` prints, so that a release needs only that to be kept.

#![allow(missing_docs, reason = "it is public for the command alone")]

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use crate::Error;

pub struct Release(Value);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Added,
    /// Callers still compile, and run the same instructions.
    Changed,
    /// The same call runs another instruction.
    Encoding,
    Breaks,
}

#[derive(PartialEq, Eq)]
pub struct Difference {
    pub kind: Kind,
    subject: String,
    detail: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = ["added", "changed", "ENCODING", "BREAKS"][self.kind as usize];
        let separator = if self.detail.is_empty() { "" } else { ": " };
        write!(f, "{kind:9} {}{separator}{}", self.subject, self.detail)
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

impl Release {
    pub fn read(listing: &str) -> Result<Self, Error> {
        let value: Value =
            serde_json::from_str(listing.trim_start_matches('\u{feff}')).map_err(Error::new)?;
        // Without the later keys, a changed encoding would go unseen.
        if value["format"] != 1 || !value["intrinsics"].is_array() || !value["constants"].is_array()
        {
            return Err(Error::new(
                "it lacks `format`, `intrinsics` or `constants`: list the definitions again",
            ));
        }
        Ok(Self(value))
    }

    fn by_path(&self, key: &str) -> BTreeMap<String, &Value> {
        let path = |it: &Value| match it["module"].as_str() {
            Some(module) => format!("{module}::{}", text(&it["name"])),
            None => text(&it["name"]).to_owned(),
        };
        let is_public = |it: &&Value| it["in_rust"] != false || !items(&it["c_names"]).is_empty();
        items(&self.0[key])
            .iter()
            .filter(is_public)
            .map(|it| (path(it), it))
            .collect()
    }

    /// The mildest come first.
    pub fn differences(&self, new: &Self) -> Vec<Difference> {
        let mut report = Report {
            subject: "the instruction set".to_owned(),
            all: Vec::new(),
        };
        report.field(Kind::Breaks, "its name", &self.0["name"], &new.0["name"]);
        report.field(
            Kind::Changed,
            "its version",
            &self.0["version"],
            &new.0["version"],
        );
        for (key, compare) in [
            ("intrinsics", Report::intrinsic as fn(&mut _, &_, &_)),
            ("constants", Report::constant),
        ] {
            let (before, after) = (self.by_path(key), new.by_path(key));
            for (path, old) in &before {
                report.subject.clone_from(path);
                match after.get(path) {
                    Some(new) => compare(&mut report, old, new),
                    None => report.add(Kind::Breaks, "removed"),
                }
            }
            for path in after.keys().filter(|it| !before.contains_key(*it)) {
                report.subject.clone_from(path);
                report.add(Kind::Added, "");
            }
        }
        report.all.sort_by_key(|it| it.kind);
        report.all
    }
}

struct Report {
    subject: String,
    all: Vec<Difference>,
}

/// Calls pass operands by position, so texts are compared under the new names.
struct Renaming<'a>(Vec<(&'a str, &'a str)>);

impl Renaming<'_> {
    fn apply(&self, text: &str) -> String {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        let pieces = text.split_inclusive(|c| !is_in_name(c)).map(|piece| {
            let word = piece.trim_end_matches(|c| !is_in_name(c));
            [
                self.0
                    .iter()
                    .find(|it| it.0 == word)
                    .map_or(word, |it| it.1),
                &piece[word.len()..],
            ]
            .concat()
        });
        pieces.collect()
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => code(text),
        _ => value.to_string(),
    }
}

fn code(text: &str) -> String {
    format!(
        "`{}`",
        Vec::from_iter(text.lines().map(str::trim)).join("; ")
    )
}

/// The same for texts that differ only in their blanks.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// A diagram with a word for each bit, so that it does not matter how its fields are cut.
/// `used` has the bits of each immediate that a call may set. Its others are as good as fixed.
fn by_bit(text: &str, used: &BTreeMap<String, u64>) -> String {
    let bits = text.split_whitespace().map(|word| {
        let slices = word.strip_suffix(']').and_then(|it| it.rsplit_once('['));
        let each = slices.and_then(|(name, slices)| {
            let bits = slices.split('|').map(|slice| {
                let (high, low) = slice.split_once(':').unwrap_or((slice, slice));
                let bits = (low.parse::<u8>().ok()?..=high.parse().ok()?).rev();
                Some(String::from_iter(bits.map(|bit| match used.get(name) {
                    Some(used) if used.unbounded_shr(bit.into()) & 1 == 0 => "0".to_owned(),
                    _ => format!("{name}[{bit}]"),
                })))
            });
            bits.collect::<Option<String>>()
        });
        each.unwrap_or_else(|| word.to_owned())
    });
    bits.collect()
}

impl Report {
    fn add(&mut self, kind: Kind, detail: impl Into<String>) {
        let difference = Difference {
            kind,
            subject: self.subject.clone(),
            detail: detail.into(),
        };
        // Both languages usually have the same.
        let mut own = self
            .all
            .iter()
            .rev()
            .take_while(|it| it.subject == difference.subject);
        if !own.any(|it| *it == difference) {
            self.all.push(difference);
        }
    }

    fn field(&mut self, kind: Kind, what: &str, old: &Value, new: &Value) {
        if old != new {
            self.add(
                kind,
                format!("{what} was {}, and is {}", shown(old), shown(new)),
            );
        }
    }

    fn constant(&mut self, old: &Value, new: &Value) {
        self.field(Kind::Breaks, "its value", &old["value"], &new["value"]);
        self.field(Kind::Breaks, "its C name", &old["c_name"], &new["c_name"]);
    }

    fn intrinsic(&mut self, old: &Value, new: &Value) {
        match (old["in_rust"] == true, new["in_rust"] == true) {
            (true, false) => self.add(Kind::Breaks, "removed from Rust"),
            (false, true) => self.add(Kind::Added, "in Rust"),
            _ => {}
        }
        for (kind, words, some, others) in [
            (Kind::Breaks, "removed from C:", old, new),
            (Kind::Added, "in C:", new, old),
        ] {
            for name in items(&some["c_names"])
                .iter()
                .filter(|it| !items(&others["c_names"]).contains(it))
            {
                self.add(kind, format!("{words} {}", shown(name)));
            }
        }
        match (old["safety"].is_null(), new["safety"].is_null()) {
            (true, false) => self.add(Kind::Breaks, "it is now `unsafe`"),
            (false, true) => self.add(Kind::Changed, "it is now safe"),
            _ => self.field(
                Kind::Changed,
                "what its caller promises",
                &old["safety"],
                &new["safety"],
            ),
        }
        if old["deprecated"].is_null() && !new["deprecated"].is_null() {
            self.add(
                Kind::Changed,
                format!("deprecated: {}", text(&new["deprecated"])).trim_end_matches(": "),
            );
        }
        self.field(
            Kind::Changed,
            "whether it is pure",
            &old["pure"],
            &new["pure"],
        );
        self.requirements(old, new);
        if let Some(renaming) = self.signature(old, new) {
            self.rules(old, new, &renaming);
            self.instructions(old, new, &renaming);
        }
    }

    fn requirements(&mut self, old: &Value, new: &Value) {
        let is_among = |it: &Value, others: &Value| {
            items(&others["conditions"])
                .iter()
                .any(|other| (&it["rust"], &it["c"]) == (&other["rust"], &other["c"]))
        };
        for (kind, words, some, others) in [
            (Kind::Breaks, "now", new, old),
            (Kind::Changed, "no longer", old, new),
        ] {
            for it in items(&some["conditions"])
                .iter()
                .filter(|it| !is_among(it, others))
            {
                self.add(kind, format!("it {words} requires {}", shown(&it["name"])));
            }
        }
    }

    /// `None` if the operands do not correspond.
    fn signature<'a>(&mut self, old: &'a Value, new: &'a Value) -> Option<Renaming<'a>> {
        let (before, after) = (items(&old["operands"]), items(&new["operands"]));
        let count = self.all.len();
        self.field(Kind::Breaks, "its result", &old["result"], &new["result"]);
        let (sets, new_sets) = (
            items(&old["type_parameters"]),
            items(&new["type_parameters"]),
        );
        self.field(
            Kind::Breaks,
            "the number of its type parameters",
            &sets.len().into(),
            &new_sets.len().into(),
        );
        for (old, new) in sets.iter().zip(new_sets) {
            for ty in items(&old["types"])
                .iter()
                .filter(|it| !items(&new["types"]).contains(it))
            {
                self.add(
                    Kind::Breaks,
                    format!("{} can no longer be {}", shown(&old["name"]), shown(ty)),
                );
            }
        }
        if before.len() != after.len() {
            self.field(
                Kind::Breaks,
                "the number of its operands",
                &before.len().into(),
                &after.len().into(),
            );
            return None;
        }
        for (old, new) in before.iter().zip(after) {
            self.field(
                Kind::Breaks,
                &format!("the type of {}", shown(&new["name"])),
                &old["type"],
                &new["type"],
            );
            self.immediate(&shown(&new["name"]), &old["immediate"], &new["immediate"]);
        }
        let is_broken = self.all[count..].iter().any(|it| it.kind == Kind::Breaks);
        let pairs = before
            .iter()
            .zip(after)
            .chain(items(&old["results"]).iter().zip(items(&new["results"])));
        let renaming = Renaming(
            pairs
                .map(|(old, new)| (text(&old["name"]), text(&new["name"])))
                .filter(|it| it.0 != it.1)
                .collect(),
        );
        for (old, new) in &renaming.0 {
            self.add(Kind::Changed, format!("`{old}` is now called `{new}`"));
        }
        for (prototype, name) in items(&old["c_prototypes"])
            .iter()
            .zip(items(&old["c_names"]))
            .filter(|_| !is_broken)
        {
            let same = items(&new["c_names"])
                .iter()
                .position(|it| it == name)
                .map(|at| &new["c_prototypes"][at]);
            // An out-pointer that has an operand's name ends in `_out`.
            let differs = |it: &&Value| {
                let bare = |it: &Value| text(it).replace("_out,", ",");
                renaming.apply(text(prototype)) != text(it)
                    && renaming.apply(&bare(prototype)) != bare(it)
            };
            if let Some(same) = same.filter(differs) {
                self.field(Kind::Breaks, "its C prototype", prototype, same);
            }
        }
        // C reads the members of a struct by their names.
        if !old["c_struct"].is_null() && !is_broken {
            self.field(
                Kind::Breaks,
                "its C struct",
                &old["c_struct"],
                &new["c_struct"],
            );
        }
        Some(renaming)
    }

    fn immediate(&mut self, name: &str, old: &Value, new: &Value) {
        match (Legal::read(old), Legal::read(new)) {
            (Some(before), Some(after)) => {
                match (before.first_outside(&after), after.first_outside(&before)) {
                    (Some(value), _) => {
                        self.add(Kind::Breaks, format!("{name} can no longer be {value}"))
                    }
                    (None, Some(value)) => self.add(
                        Kind::Changed,
                        format!("{name} has further values, such as {value}"),
                    ),
                    (None, None) => {}
                }
            }
            (None, None) => {}
            (None, Some(_)) => self.add(Kind::Breaks, format!("{name} is now an immediate")),
            (Some(_), None) => self.add(Kind::Breaks, format!("{name} is no longer an immediate")),
        }
    }

    fn rules(&mut self, old: &Value, new: &Value, renaming: &Renaming) {
        let before = Vec::from_iter(
            items(&old["rules"])
                .iter()
                .map(|it| renaming.apply(text(it))),
        );
        let after = Vec::from_iter(items(&new["rules"]).iter().map(|it| text(it).to_owned()));
        for (kind, words, some, others) in [
            (Kind::Breaks, "now", &after, &before),
            (Kind::Changed, "no longer", &before, &after),
        ] {
            for rule in some
                .iter()
                .filter(|it| !others.iter().any(|other| squeezed(other) == squeezed(it)))
            {
                self.add(kind, format!("it {words} has the rule `{rule}`"));
            }
        }
    }

    fn instructions(&mut self, old: &Value, new: &Value, renaming: &Renaming) {
        let diagrams = |it: &Value| {
            Vec::from_iter(
                items(&it["encodings"])
                    .iter()
                    .map(|it| text(&it["diagram"])),
            )
            .join("\n")
        };
        let used = BTreeMap::from_iter(items(&old["operands"]).iter().filter_map(|it| {
            let bits = Legal::read(&it["immediate"])?.bits();
            Some((renaming.apply(text(&it["name"])), bits))
        }));
        let count = self.all.len();
        for lowering in items(&old["lowerings"]) {
            let has = |it: &&Value, keys: &[&str]| keys.iter().all(|&key| it[key] == lowering[key]);
            let mut alike = items(&new["lowerings"])
                .iter()
                .filter(|it| has(it, &["language", "only"]));
            let title = format!(
                "{} ({})",
                text(&lowering["backend"]),
                text(&lowering["language"])
            );
            let is_model = |it: &Value| it["kind"] == "semantics";
            let same = match is_model(lowering) {
                true => alike.clone().find(|it| is_model(it)),
                false => alike
                    .clone()
                    .find(|it| has(it, &["condition"]))
                    .or_else(|| alike.clone().find(|it| has(it, &["backend"]))),
            };
            match same {
                Some(it) if is_model(it) => {}
                Some(it) => {
                    self.field(
                        Kind::Breaks,
                        &format!("the condition of {title}"),
                        &lowering["condition"],
                        &it["condition"],
                    );
                    let code = renaming.apply(text(&lowering["text"]));
                    self.compare_code(&code, text(&it["text"]), &used);
                    self.compare_operands(lowering, it, renaming);
                }
                // That the whole language lacks it has been said.
                None if alike.next().is_none() && items(&lowering["only"]).is_empty() => {}
                None => self.add(Kind::Breaks, format!("it no longer runs on {title}")),
            }
        }
        if self.all.len() == count && !diagrams(old).is_empty() && !diagrams(new).is_empty() {
            self.compare_code(&renaming.apply(&diagrams(old)), &diagrams(new), &used);
        }
        match (old["semantics"].as_str(), new["semantics"].as_str()) {
            (None, Some(_)) => self.add(Kind::Added, "semantics"),
            (Some(before), Some(after)) if squeezed(&renaming.apply(before)) != squeezed(after) => {
                self.add(Kind::Changed, "the text of its semantics");
            }
            _ => {}
        }
    }

    /// What two lowerings' texts do not show.
    fn compare_operands(&mut self, old: &Value, new: &Value, renaming: &Renaming) {
        let mut compare = |what: String, before, after: &Value| {
            if !after.is_null() {
                self.field(Kind::Encoding, &what, before, after);
            }
        };
        for (name, before) in members(&old["registers"]) {
            let name = renaming.apply(name);
            let after = &new["registers"][&name];
            compare(format!("the register of `{name}`"), before, after);
        }
        for (name, texts) in members(&old["spellings"]) {
            let name = renaming.apply(name);
            for (value, before) in members(texts) {
                let after = &new["spellings"][&name][value];
                compare(format!("the text of `{name}` = {value}"), before, after);
            }
        }
    }

    fn compare_code(&mut self, old: &str, new: &str, used: &BTreeMap<String, u64>) {
        if by_bit(old, used) != by_bit(new, used) {
            let [old, new] = [old, new].map(|it| {
                if it.is_empty() {
                    "other code".to_owned()
                } else {
                    code(it)
                }
            });
            self.add(Kind::Encoding, format!("it was {old}, and is {new}"));
        }
    }
}

/// An immediate's values.
enum Legal {
    Range { min: i64, max: i64, step: i64 },
    List(Vec<i64>),
}

impl Legal {
    fn read(immediate: &Value) -> Option<Self> {
        let number = |key: &str| {
            immediate[key]
                .as_i64()
                .filter(|it| it.unsigned_abs() <= 1 << 32)
        };
        Some(match immediate["kind"].as_str()? {
            "range" => Self::Range {
                min: number("min")?,
                max: number("max")?,
                step: number("step")?.max(1),
            },
            "flag" => Self::List(vec![0, 1]),
            "one_of" => Self::List(
                items(&immediate["values"])
                    .iter()
                    .filter_map(Value::as_i64)
                    .collect(),
            ),
            _ => Self::List(
                items(&immediate["choices"])
                    .iter()
                    .filter_map(|it| it["value"].as_i64())
                    .collect(),
            ),
        })
    }

    /// No value has any other set.
    fn bits(&self) -> u64 {
        match self {
            &Self::Range { min, max, step } => {
                let high = if min < 0 { 0 } else { max.leading_zeros() };
                u64::MAX.unbounded_shr(high) & u64::MAX << (min | step).trailing_zeros()
            }
            Self::List(values) => values.iter().fold(0, |bits, &it| bits | it as u64),
        }
    }

    fn contains(&self, value: i64) -> bool {
        match self {
            &Self::Range { min, max, step } => {
                (min..=max).contains(&value) && (value - min) % step == 0
            }
            Self::List(values) => values.contains(&value),
        }
    }

    fn first_outside(&self, other: &Self) -> Option<i64> {
        let is_outside = |it: &i64| !other.contains(*it);
        match (self, other) {
            // A range that has these three of another has all.
            (&Self::Range { min, max, step }, Self::Range { .. }) => {
                [max, min, max.min(min + step)].into_iter().find(is_outside)
            }
            (&Self::Range { min, max, step }, Self::List(_)) => {
                (min..=max).step_by(step as usize).find(is_outside)
            }
            (Self::List(values), _) => values.iter().copied().find(is_outside),
        }
    }
}
