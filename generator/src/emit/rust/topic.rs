//! A topic's file, with what its functions share: imports, private names and LLVM's declarations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::cfg_attribute;
use super::function::function;
use super::layout::{self, INDENT, WIDTH};
use super::names::Names;
use super::support::Support;
use crate::emit::Result;
use crate::model::{Call, Cfg, InstructionSet, Intrinsic, Module, Topic, TypeKind};
use crate::rust_text::has_word;

pub(super) struct TopicFile<'a> {
    pub support: &'a Support<'a>,
    /// The names that the definitions use, which a private function must not hide.
    written: FxHashSet<&'a str>,
    taken: FxHashSet<String>,
    /// The `extern` blocks, in the order of their first use.
    blocks: Vec<(Block<'a>, Vec<String>)>,
    /// The name that each of LLVM's intrinsics is declared under.
    declared: FxHashMap<(Block<'a>, &'a str, String), String>,
}

/// When it is there, and its ABI.
type Block<'a> = (&'a Cfg, &'static str);

impl<'a> TopicFile<'a> {
    /// A name of these words that nothing else in the file has.
    pub fn new_name<'w>(&mut self, first: &str, words: impl Iterator<Item = &'w str>) -> String {
        let parts = words.flat_map(|word| word.split(|c: char| !c.is_ascii_alphanumeric()));
        let stem =
            (parts.filter(|it| !it.is_empty())).fold(first.to_owned(), |name, it| name + "_" + it);
        let mut name = stem.clone();
        for number in 2.. {
            if name != first
                && !self.written.contains(name.as_str())
                && self.taken.insert(name.clone())
            {
                break;
            }
            name = format!("{stem}_{number}");
        }
        name
    }

    /// Declares the LLVM intrinsic of `call`, and gives its name.
    pub fn declare(
        &mut self,
        used_if: &'a Cfg,
        call: &'a Call,
        parameters: Vec<String>,
        returns: Option<String>,
    ) -> String {
        let abi = if call.has_rust_abi {
            "Rust"
        } else {
            "unadjusted"
        };
        let (block, link_name) = ((used_if, abi), call.callee.text.as_str());
        let close = returns.map_or(");".to_owned(), |ty| format!(") -> {ty};"));
        let key = (block, link_name, parameters.concat() + &close);
        if let Some(name) = self.declared.get(&key) {
            return name.clone();
        }
        let name = self.new_name("llvm", [link_name.trim_start_matches("llvm.")].into_iter());
        self.add_declaration(
            block,
            &format!("\"{link_name}\""),
            &name,
            &parameters,
            &close,
        );
        self.declared.insert(key, name.clone());
        name
    }

    /// Declares the shim called `symbol`, and gives its name in the file.
    pub fn declare_shim(
        &mut self,
        used_if: &'a Cfg,
        symbol: &str,
        parameters: &[String],
        close: &str,
    ) -> String {
        let name = self.new_name("shim", [symbol].into_iter());
        let link_name = format!("bitcode::symbol!({symbol:?})");
        self.add_declaration((used_if, "C"), &link_name, &name, parameters, close);
        name
    }

    fn add_declaration(
        &mut self,
        block: Block<'a>,
        link_name: &str,
        name: &str,
        parameters: &[String],
        close: &str,
    ) {
        let room = WIDTH - INDENT.len();
        let function = layout::list(&format!("fn {name}("), parameters, close, room);
        let declaration = format!("#[link_name = {link_name}]\n{function}");
        match self.blocks.iter_mut().find(|(known, _)| *known == block) {
            Some((_, declarations)) => declarations.push(declaration),
            None => self.blocks.push((block, vec![declaration])),
        }
    }
}

/// The file, after its imports from the definitions.
pub(super) fn text<'a>(
    set: &'a InstructionSet,
    support: &'a Support<'a>,
    module: &'a Module,
    topic: &'a Topic,
    imported: &'a [&'a str],
    mut text: String,
) -> Result<String> {
    let trees = [set.root(), module]
        .into_iter()
        .flat_map(|it| it.imports.iter().chain(&it.exports));
    let texts = topic.intrinsics.iter().flat_map(|it| {
        let operands = it.signature.operands.iter().map(|it| it.name.as_str());
        it.rust_texts().chain(operands).chain([it.name.as_str()])
    });
    let words = (trees.map(String::as_str).chain(texts))
        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let mut file = TopicFile {
        support,
        // Every new name has an underscore.
        written: words.filter(|word| word.contains('_')).collect(),
        taken: FxHashSet::default(),
        blocks: Vec::new(),
        declared: FxHashMap::default(),
    };
    let mut functions = Vec::new();
    for intrinsic in (topic.intrinsics.iter()).filter(|it| module.has_function(it)) {
        let names = Names {
            module,
            intrinsic,
            imported,
            only: &[],
            locals: Vec::new(),
        };
        functions.push(function(&names, &mut file)?);
    }
    let blocks = file
        .blocks
        .into_iter()
        .map(|((used_if, abi), declarations)| {
            let block = layout::block(
                &format!("unsafe extern \"{abi}\""),
                &declarations.join("\n"),
                0,
            );
            layout::lines([cfg_attribute(used_if), block]) + "\n"
        });
    let items = Vec::from_iter(blocks.chain(functions));
    text.reserve_exact(items.iter().map(|item| item.len() + 1).sum());
    for item in items {
        text.extend(["\n", &item]);
    }
    Ok(text)
}

/// The type sets of the topic's signatures, but for those whose names may mean something else there.
pub(super) fn type_sets<'a>(
    set: &InstructionSet,
    module: &Module,
    topic: &'a Topic,
) -> Vec<&'a str> {
    let sets = topic
        .intrinsics
        .iter()
        .flat_map(|Intrinsic { signature, .. }| {
            let unnamed = signature.values().filter_map(|(_, ty)| match &ty.kind {
                TypeKind::AnyOf(set) => Some(set),
                _ => None,
            });
            signature.parameters.iter().map(|it| &it.set).chain(unnamed)
        });
    let mut names = Vec::from_iter(sets.map(|set| set.name.as_str()));
    names.sort_unstable();
    names.dedup();
    let trees = || {
        [set.root(), module]
            .into_iter()
            .flat_map(|it| it.imports.iter().chain(&it.exports))
    };
    names.retain(|name| {
        let mut texts = topic.intrinsics.iter().flat_map(Intrinsic::rust_texts);
        !texts.any(|text| has_word(text, name))
            && !trees().any(|tree| has_word(tree, name))
            && !["imm", "requires", "support"].contains(name)
    });
    names
}
