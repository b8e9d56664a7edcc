//! A header of typed functions, and the names that they share.

use std::collections::BTreeMap;

use intrinsics_tablegen::Record;
use rustc_hash::FxHashMap;

use super::layout::is_built_in;
use super::{Context, Result, all};
use crate::model::{CFunctions, InstructionSet, Intrinsic, Language, Layout, Overload};

/// A key has six bits for each deciding operand, and must fit an `int`.
const MOST_KINDS: usize = 63;
const MOST_DECIDING: usize = 4;

/// An operand as far as a call can tell it: its C type without `const`, unless it is a number.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Number,
    Vector(String),
    Pointer(String),
}

fn kinds(intrinsic: &Intrinsic) -> Vec<Kind> {
    let layouts = intrinsic.semantics.iter().flat_map(|it| &it.operands);
    let operands = intrinsic.signature.operands.iter().zip(layouts);
    let kinds = operands.map(|(operand, layout)| {
        let spelling = operand.ty().map_or("", |it| &it.spelling.c.text);
        match layout {
            Layout::Vector { .. } => Kind::Vector(spelling.to_owned()),
            Layout::Pointer(_) => {
                let words = spelling.split_whitespace().filter(|&it| it != "const");
                Kind::Pointer(Vec::from_iter(words).join(" "))
            }
            _ => Kind::Number,
        }
    });
    kinds.collect()
}

impl<'r> Context<'r> {
    pub(super) fn c_functions(
        &self,
        root: Record<'r>,
        set: &InstructionSet,
    ) -> Result<Option<CFunctions>> {
        let overloaded = self.records.derived_from("Overloaded");
        let mut overloaded = overloaded.filter(|&it| is_built_in(it, "Overloaded"));
        if !is_built_in(root, "CFunctions") {
            let message = "`Overloaded` needs an `InstructionSet` that derives from `CFunctions`";
            let stray = overloaded.next();
            return stray.map_or(Ok(None), |it| Err(self.fail(it, "", message.to_owned())));
        }
        let in_c = || set.intrinsics().filter(|it| !it.macros.is_empty());
        let is_plain = |it: &Intrinsic| {
            let result = it.semantics.as_ref().map(|it| &it.result);
            it.lowerings.c.len() == 1 && result.is_some_and(|it| !matches!(it, Layout::Tuple(_)))
        };
        let mut by_name = FxHashMap::default();
        for intrinsic in in_c() {
            let name = &intrinsic.name;
            let fault = match by_name.insert(name.as_str(), intrinsic) {
                Some(_) => "stands in two modules",
                None if !is_plain(intrinsic) => "has a lowering for C, or gives a tuple",
                None => continue,
            };
            let message = format!("`CFunctions` cannot serve `{name}`, which {fault}");
            return Err(self.fail(root, "", message));
        }

        let mut families = BTreeMap::<&str, Vec<_>>::new();
        for record in overloaded {
            let name: &str = self.get(record, "overload")?;
            if name.is_empty() {
                continue;
            }
            self.check_c_name(record, "overload", name)?;
            let message = match by_name.get(self.intrinsic_name(record)?) {
                _ if by_name.contains_key(name) => format!("`{name}` is an intrinsic already"),
                Some(&intrinsic) => {
                    families.entry(name).or_default().push((record, intrinsic));
                    continue;
                }
                None => "only an intrinsic with semantics can be `Overloaded`".to_owned(),
            };
            return Err(self.fail(record, "overload", message));
        }
        let mut types = Vec::new();
        let overloads = families.into_iter();
        let overloads = all(overloads.map(|(name, it)| self.overload(name, &it, &mut types)))?;
        let condition = self.condition(root, "short_names_if", Language::C)?;
        let short_names_if = match condition.as_ref().map_or("0", |it| &it.text) {
            "" => "1".to_owned(),
            text => text.to_owned(),
        };
        Ok(Some(CFunctions {
            short_names_if,
            kinds: types,
            overloads,
        }))
    }

    /// Adds to `types` those that tell the `members` apart.
    fn overload(
        &self,
        name: &str,
        members: &[(Record<'r>, &Intrinsic)],
        types: &mut Vec<String>,
    ) -> Result<Overload> {
        let fail = |at: usize, fault: &str| {
            let (record, intrinsic) = members[at];
            let message = format!("`{}` cannot be a form of `{name}`: {fault}", intrinsic.name);
            self.fail(record, "overload", message)
        };
        let all = Vec::from_iter(members.iter().map(|it| kinds(it.1)));
        if let Some(at) = all.iter().position(|it| it.len() != all[0].len()) {
            return Err(fail(at, "another has more or fewer operands"));
        }
        let twin = |deciding: &[usize]| {
            let are_alike = |a: &[Kind], b: &[Kind]| deciding.iter().all(|&it| a[it] == b[it]);
            (1..all.len()).find(|&at| all[..at].iter().any(|it| are_alike(it, &all[at])))
        };
        let varies = |&at: &usize| all.iter().any(|it| it[at] != all[0][at]);
        let mut deciding = Vec::from_iter((0..all[0].len()).filter(varies));
        if let Some(at) = twin(&deciding) {
            return Err(fail(at, "another takes the same vectors and pointers"));
        }
        // A pointer that need not decide converts as in any call.
        let mut vectors = deciding.clone();
        vectors.retain(|&at| !all.iter().any(|it| matches!(it[at], Kind::Pointer(_))));
        if twin(&vectors).is_none() {
            deciding = vectors;
        }
        let mut number = |kind: &Kind| match kind {
            Kind::Number => 0,
            Kind::Vector(ty) | Kind::Pointer(ty) => {
                if !types.contains(ty) {
                    types.push(ty.clone());
                }
                1 + types.iter().take_while(|&it| it != ty).count()
            }
        };
        let members = Vec::from_iter(members.iter().zip(&all).map(|(member, kinds)| {
            let kinds = deciding.iter().map(|&at| number(&kinds[at]));
            (member.1.name.clone(), kinds.collect())
        }));
        if types.len() > MOST_KINDS || deciding.len() > MOST_DECIDING {
            let most =
                format!("at most {MOST_DECIDING} operands and {MOST_KINDS} types can decide");
            return Err(fail(0, &most));
        }
        Ok(Overload {
            name: name.to_owned(),
            deciding,
            members,
        })
    }
}
