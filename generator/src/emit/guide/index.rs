//! What the page searches and filters. `templates/guide/index.d.ts` has its type.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::catalogue::{Catalogue, Entry};
use super::example::Shapes;
use crate::emit::docs::verifications;
use crate::emit::rust::function::aliases;
use crate::model::{Intrinsic, Language, Layout, Piece, Scalar, Shape, Type};
use crate::text::{runs, visible};

/// Most texts repeat, so each is written once, and a row has its number.
#[derive(Default)]
struct Texts {
    numbers: FxHashMap<String, usize>,
    all: Vec<String>,
}

impl Texts {
    fn number(&mut self, text: &str) -> usize {
        if let Some(&number) = self.numbers.get(text) {
            return number;
        }
        self.numbers.insert(text.to_owned(), self.all.len());
        (self.all).push(visible(&Vec::from_iter(text.split_whitespace()).join(" ")));
        self.all.len() - 1
    }

    fn numbers(&mut self, texts: impl IntoIterator<Item: AsRef<str>>) -> BTreeSet<usize> {
        let texts = texts.into_iter();
        texts.map(|it| self.number(it.as_ref())).collect()
    }
}

pub(super) fn json(catalogue: &Catalogue, batch: usize) -> Value {
    let (entries, mut texts) = (&catalogue.entries, Texts::default());
    let prefixes = shared_prefixes(entries);
    let lanes: Vec<_> = entries.par_iter().map(|it| lanes(it.intrinsic)).collect();
    let mut homes = BTreeMap::new();
    let rows = entries.iter().zip(lanes).map(|(entry, lanes)| {
        let (intrinsic, prose) = (entry.intrinsic, &entry.intrinsic.prose);
        homes.insert(entry.home(), texts.number(&entry.module.prose.summary));
        homes.insert(
            entry.set.name(),
            texts.number(&entry.set.root().prose.summary),
        );
        let needs = intrinsic.requires.iter().map(|it| feature(&it.needs));
        json!([
            intrinsic.name,
            texts.number(entry.home()),
            catalogue.rank(entry),
            texts.number(family(&intrinsic.name, prefixes[entry.set.name()])),
            texts.number(entry.topic),
            texts.number(&prose.summary),
            texts.number(&prose.description),
            texts.number(&intrinsic.syntax),
            texts.numbers(
                aliases(intrinsic)
                    .into_iter()
                    .chain(entry.overload.as_deref())
            ),
            texts.numbers(mnemonics(intrinsic)),
            texts.numbers(lanes.all),
            texts.numbers(lanes.given),
            texts.numbers(needs),
            texts.numbers(verifications(intrinsic).iter().map(|it| it.2)),
            lanes.has_vectors,
            lanes.is_predicated,
            intrinsic.deprecation(Language::Rust).is_some(),
        ])
    });
    let rows = Vec::from_iter(rows);
    json!({"batch": batch, "homes": Vec::from_iter(homes), "rows": rows, "texts": texts.all})
}

/// What a requirement asks for, without how to get it.
fn feature(needs: &str) -> &str {
    let ends = [" (", ": ", ", "].into_iter();
    let end = ends.filter_map(|it| needs.find(it)).filter(|&it| it > 0);
    &needs[..end.min().unwrap_or(needs.len())]
}

/// For each set, the first word of all its names, such as `cv` of `cv_add_h`, or else nothing.
fn shared_prefixes<'a>(entries: &[Entry<'a>]) -> BTreeMap<&'a str, &'a str> {
    let mut prefixes = BTreeMap::new();
    for entry in entries {
        let first = entry.intrinsic.name.split('_').next().unwrap_or("");
        if *prefixes.entry(entry.set.name()).or_insert(first) != first {
            prefixes.insert(entry.set.name(), "");
        }
    }
    prefixes
}

/// The word of `name` that says what it does. Words with capitals, and single letters, tend to stand for operands.
fn family<'a>(name: &'a str, prefix: &str) -> &'a str {
    let words = || name.split('_').filter(|it| !it.is_empty());
    let is_operation = |word: &&str| {
        let is_lower = word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase);
        is_lower && word.len() > 1 && *word != prefix && lane_name(word).is_none()
    };
    let found = words().find(is_operation);
    found.or_else(|| words().next()).unwrap_or(name)
}

/// The first words of its assembly, for definitions that state no syntax.
fn mnemonics(intrinsic: &Intrinsic) -> Vec<&str> {
    let lowerings = intrinsic.assembly(Language::Rust);
    let lines = lowerings.flat_map(|it| &it.lines);
    let words = lines.filter_map(|line| match line.first()? {
        Piece::Literal(text) => text.split_whitespace().next(),
        _ => None,
    });
    let is_mnemonic = |it: &&str| it.starts_with(char::is_alphabetic) && !it.ends_with(':');
    let has_none = intrinsic.syntax.is_empty();
    words.filter(is_mnemonic).filter(|_| has_none).collect()
}

/// The lane type that `word` names, as Rust spells it.
fn lane_name(word: &str) -> Option<String> {
    let (kind, bits) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let kind = if kind == "s" { "i" } else { kind };
    let is_known = ["i", "u", "f", "bf", "qf"].contains(&kind);
    (is_known && bits.parse::<u8>().is_ok_and(u8::is_power_of_two)).then(|| format!("{kind}{bits}"))
}

/// The types of an intrinsic's lanes, or without vectors those of its numbers.
struct Lanes {
    all: BTreeSet<String>,
    /// Those of its result.
    given: Vec<String>,
    has_vectors: bool,
    is_predicated: bool,
}

fn lanes(intrinsic: &Intrinsic) -> Lanes {
    let signature = &intrinsic.signature;
    let of_type = |ty: &Type| Vec::from_iter(ty.members().filter_map(lanes_of_type));
    let shapes = Shapes::of(intrinsic);
    let [mut found, given] = match &shapes {
        Some(shapes) => shapes.lanes(),
        None => [
            signature.values().flat_map(|it| of_type(it.1)).collect(),
            of_type(&signature.result),
        ],
    };
    found.extend(given.iter().cloned());
    let has_vectors = found.iter().any(|it| it.1);
    found.retain(|it| it.1 == has_vectors);
    // Semantics may work on the encodings of the floats that the summary names.
    let spans = runs(&intrinsic.prose.summary).into_iter().filter(|it| it.0);
    let named = Vec::from_iter(spans.filter_map(|it| lane_name(it.1)));
    let names_float = named.iter().any(|it| it.contains('f'));
    found.retain(|it| !(names_float && it.0.starts_with('u')));
    let all = found.into_iter().map(|it| it.0).chain(named);
    Lanes {
        all: all.collect(),
        given: given.into_iter().map(|it| it.0).collect(),
        has_vectors,
        is_predicated: shapes.is_some_and(|it| it.takes_predicate()),
    }
}

/// With whether it has several.
fn lanes_of_type(ty: &Type) -> Option<(String, bool)> {
    let name = |scalar| match scalar {
        Scalar::Integer { bits, signed } => {
            Some(format!("{}{}", if signed { 'i' } else { 'u' }, bits?))
        }
        Scalar::Float { bits } => Some(format!("f{bits}")),
        Scalar::Bool => None,
    };
    match (ty.shape.rust, &ty.layout) {
        (_, Some(Layout::Float(format))) => Some((format.name().to_owned(), false)),
        (Shape::Scalar(scalar), _) => Some((name(scalar)?, false)),
        (Shape::Vector { lane, .. }, _) => Some((name(lane)?, true)),
        (Shape::Opaque, _) => {
            let (lane, count) = ty.suffix.split_once('x').unwrap_or((&ty.suffix, ""));
            Some((lane_name(&lane.to_lowercase())?, !count.is_empty()))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_family_is_the_word_for_the_operation() {
        for (name, prefix, expected) in [
            ("Q6_Vh_vmpy_VhVh_s1_rnd_sat", "Q6", "vmpy"),
            ("Q6_p_cmp_eq_RR", "Q6", "cmp"),
            ("vqaddq_m_n_s16", "", "vqaddq"),
            ("cv_add_sci_h", "cv", "add"),
            ("add_u8", "add", "add"),
            ("__SADD16", "", "SADD16"),
        ] {
            assert_eq!(family(name, prefix), expected);
        }
    }
}
