//! What the guide says about an intrinsic.

use std::collections::BTreeMap;

use askama::Template;

use super::catalogue::{Catalogue, Entry, is_executed};
use super::diagram::{self, Content, Diagram};
use super::example::Example;
use super::markup::Markup;
use crate::emit::listing::{c_prototypes, rust_prototype};
use crate::emit::{Result, docs};
use crate::keywords::escaped;
use crate::model::{Body, Language, TypeKind};
use crate::text::alternatives;

#[derive(Template)]
#[template(path = "guide/entry.html")]
struct Page<'a> {
    entry: &'a Entry<'a>,
    /// Each one's home and anchor, if there are several.
    namesakes: Vec<(&'a str, &'a str)>,
    summary: Markup,
    description: Markup,
    deprecation: Option<Markup>,
    import: String,
    rust: Markup,
    c: Vec<Markup>,
    syntax: Markup,
    immediates: Vec<(Markup, Markup)>,
    /// Each type parameter or set, with its types.
    types: Vec<(&'a str, Markup)>,
    facts: Vec<(Markup, Markup)>,
    needs: Vec<Markup>,
    safety: Option<Markup>,
    semantics: Option<Markup>,
    shared: Markup,
    example: Option<Example>,
    diagrams: Vec<Diagram>,
    fixes_registers: bool,
    evidence: Vec<Evidence>,
}

struct Evidence {
    how: Markup,
    is_executed: bool,
    lowerings: Vec<Markup>,
}

pub(super) fn page(catalogue: &Catalogue, entry: &Entry) -> Result<String> {
    let (module, intrinsic) = (entry.module, entry.intrinsic);
    let macros = intrinsic.macros.iter().map(|it| it.name.as_str());
    let names = Vec::from_iter(macros.chain([intrinsic.name.as_str()]));
    let pair = |(title, text): &(String, String)| (Markup::prose(title), Markup::prose(text));
    let mut namesakes =
        Vec::from_iter((catalogue.namesakes(entry)).map(|it| (it.home(), catalogue.anchor(it))));
    namesakes.sort_unstable();
    let package = entry.set.package.replace('-', "_");
    let path = entry.path.split("::").skip(1).map(escaped);
    let text = intrinsic.semantics.as_ref().map(|it| it.text.as_str());
    let page = Page {
        entry,
        namesakes,
        summary: Markup::prose(&intrinsic.prose.summary),
        description: Markup::prose(&intrinsic.prose.description),
        deprecation: intrinsic.deprecation().map(Markup::prose),
        import: format!("use {package}::{};", Vec::from_iter(path).join("::")),
        rust: Markup::code(&rust_prototype(module, intrinsic), &names),
        c: Vec::from_iter((c_prototypes(intrinsic).iter()).map(|it| Markup::code(it, &names))),
        syntax: Markup::code(&intrinsic.syntax, &[]),
        immediates: Vec::from_iter(docs::immediates(module, intrinsic).iter().map(pair)),
        types: types(entry),
        facts: intrinsic.facts.iter().map(pair).collect(),
        needs: needs(entry),
        safety: intrinsic.safety.as_deref().map(Markup::prose),
        semantics: text.map(|it| Markup::code(it, &[])),
        shared: shared(text.unwrap_or(""), &entry.set.shared_texts),
        example: Example::of(module, intrinsic),
        diagrams: diagram::diagrams(intrinsic),
        fixes_registers: diagram::fixes_registers(intrinsic),
        evidence: evidence(entry),
    };
    Ok(page.render()?)
}

fn types<'a>(entry: &Entry<'a>) -> Vec<(&'a str, Markup)> {
    let signature = &entry.intrinsic.signature;
    let anonymous = signature.values().filter_map(|(_, ty)| match &ty.kind {
        TypeKind::AnyOf(set) => Some(set),
        _ => None,
    });
    let sets = signature.parameters.iter().map(|it| &it.set);
    let sets = BTreeMap::from_iter(sets.chain(anonymous).map(|it| (it.name.as_str(), it)));
    let members = sets.into_iter().map(|(name, set)| {
        let types = set.types.iter();
        let types = types.map(|it| format!("`{}`", it.spelling.rust.text));
        (name, Markup::prose(&alternatives(types)))
    });
    members.collect()
}

/// What the definitions require, and then what follows from the Rust lowerings.
fn needs(entry: &Entry) -> Vec<Markup> {
    let intrinsic = entry.intrinsic;
    let stated = intrinsic.requires.iter().map(|it| it.needs.clone());
    let is_new =
        |needs: &&String| !(intrinsic.requires.iter()).any(|it| needs.starts_with(&it.needs));
    let implied = intrinsic.dispatch.requires.iter().map(|it| &it.needs);
    let implied = implied.filter(is_new).map(|it| format!("In Rust, {it}"));
    let mut all = Vec::from_iter(stated.chain(implied));
    let mut semantics = intrinsic.semantics.iter();
    if !all.is_empty() && semantics.any(|it| !it.stands_for_device) {
        all.push("On a PC, nothing: the semantics run there".to_owned());
    }
    all.iter().map(|it| Markup::prose(it)).collect()
}

/// The shared functions and constants that `text` leads to, in that order.
fn shared(text: &str, all: &BTreeMap<String, String>) -> Markup {
    let (mut texts, mut names, mut followed) = (vec![text], Vec::new(), 0);
    while let Some(&text) = texts.get(followed) {
        let code = text.lines().filter_map(|line| line.split("//").next());
        for (line, word) in code.flat_map(|line| words(line).map(move |it| (line, it))) {
            let Some((name, item)) = all.get_key_value(word.1) else {
                continue;
            };
            // A variable may have a function's name, and a name of `with` may hide either kind.
            let is_called = line[word.0 + name.len()..].starts_with(['(', ':']);
            let is_constant = item.contains(&format!("const {name}"));
            let is_hidden = followed == 0 && text.contains(&format!(" {name} = "));
            if (is_called || is_constant) && !is_hidden && !names.contains(&name.as_str()) {
                names.push(name);
                texts.push(item);
            }
        }
        followed += 1;
    }
    Markup::code(&texts[1..].join("\n\n"), &names)
}

/// Each with its place.
fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = line.split_inclusive(|c| !unicode_ident::is_xid_continue(c));
    pieces.scan(0, |end, piece| {
        let start = std::mem::replace(end, *end + piece.len());
        Some((
            start,
            piece.trim_end_matches(|c| !unicode_ident::is_xid_continue(c)),
        ))
    })
}

/// The lowerings by how they were verified, with the models last.
fn evidence(entry: &Entry) -> Vec<Evidence> {
    let lowerings = Language::ALL.map(|it| &entry.intrinsic.lowerings[it]);
    let is_model = |how: &str| {
        let mut own = lowerings
            .iter()
            .copied()
            .flatten()
            .filter(|it| it.verified == how);
        own.all(|it| matches!(it.body, Body::Semantics))
    };
    let mut groups: Vec<(&str, Vec<Markup>)> = Vec::new();
    for (language, backend, how) in docs::verifications(entry.intrinsic) {
        let title = Markup::prose(&docs::lowering_title(language, backend));
        match groups.iter_mut().find(|it| it.0 == how) {
            Some((_, titles)) => titles.push(title),
            None => groups.push((how, vec![title])),
        }
    }
    groups.sort_by_key(|it| is_model(it.0));
    let groups = groups.into_iter().map(|(how, lowerings)| Evidence {
        how: Markup::prose(how),
        is_executed: is_executed(how),
        lowerings,
    });
    groups.collect()
}
