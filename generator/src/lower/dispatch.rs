//! Works out how a Rust function finds its lowering, and which builds it must refuse.

use std::sync::Arc;

use super::Context;
use crate::model::{Body, Cfg, Condition, Dispatch, Lowering, Requirement, Selection};
use crate::text::alternatives;

const SOFTWARE_MODE: &str = "software mode (the Cargo feature `software`)";

/// All that a dispatch depends on, so that intrinsics of one pattern share it.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    requires: Vec<*const Requirement>,
    waives: bool,
    candidates: Vec<Candidate>,
}

#[derive(PartialEq, Eq, Hash)]
struct Candidate {
    /// Each back end has its own.
    condition: *const Condition,
    is_typed: bool,
    unless: Vec<usize>,
    too_narrow_if: Cfg,
}

impl Context<'_> {
    /// With `waives`, the first lowering is the semantics, and needs none of `requires`.
    pub(super) fn dispatch(
        &self,
        requires: &[Arc<Requirement>],
        waives: bool,
        lowerings: &[Lowering],
        unless: Vec<Vec<usize>>,
    ) -> Arc<Dispatch> {
        let candidates = lowerings
            .iter()
            .zip(unless)
            .map(|(lowering, unless)| Candidate {
                condition: Arc::as_ptr(&lowering.condition),
                is_typed: !lowering.only.is_empty(),
                unless,
                too_narrow_if: match &lowering.body {
                    Body::Asm(asm) => asm.too_narrow_if.clone(),
                    _ => Cfg::NEVER,
                },
            });
        let pattern = Pattern {
            requires: requires.iter().map(Arc::as_ptr).collect(),
            waives,
            candidates: candidates.collect(),
        };
        let mut known = self.dispatches.borrow_mut();
        let dispatch = known.entry(pattern).or_insert_with_key(|pattern| {
            let model = lowerings.first().filter(|_| waives);
            let waived = model.map(|it| self.waive(requires, &it.condition.logic));
            let stated: Vec<&Requirement> = match &waived {
                Some(waived) => waived.iter().collect(),
                None => requires.iter().map(Arc::as_ref).collect(),
            };
            let stated = Cfg::all(stated.iter().filter_map(|it| it.rust_if.clone()));
            let mut dispatch = self.new_dispatch(&stated, lowerings, &pattern.candidates);
            dispatch.requires.extend(waived.into_iter().flatten());
            Arc::new(dispatch)
        });
        dispatch.clone()
    }

    /// The requirements, made to hold wherever the semantics run.
    fn waive(&self, requires: &[Arc<Requirement>], model: &Cfg) -> Vec<Requirement> {
        let waived = requires.iter().filter_map(|it| {
            let either = Cfg::any([it.rust_if.clone()?, model.clone()]).simplified();
            let needs = format!("{}, or {SOFTWARE_MODE}", it.needs);
            Some(self.implied(&format!("{}OrSoftware", it.name), needs, either))
        });
        waived.collect()
    }

    fn new_dispatch(&self, stated: &Cfg, lowerings: &[Lowering], all: &[Candidate]) -> Dispatch {
        let logic = |index: usize| &lowerings[index].condition.logic;
        let (mut in_force, mut too_wide, mut refused) = (Vec::new(), Vec::new(), Vec::new());
        for (index, candidate) in all.iter().enumerate() {
            let earlier = Cfg::any(candidate.unless.iter().map(|&it| logic(it).clone()));
            let chosen = logic(index).and(&earlier.negated());
            let overflows = chosen.and(&candidate.too_narrow_if).given(stated);
            match candidate.is_typed {
                _ if overflows == Cfg::NEVER => {}
                true => too_wide.push((index, overflows)),
                false => refused.push(overflows),
            }
            in_force.push(chosen.and(&candidate.too_narrow_if.negated()));
        }
        let fits = Cfg::any(refused).negated().given(stated);
        let met = stated.and(&fits).simplified();

        let mut backends: Vec<&Lowering> = Vec::new();
        for lowering in lowerings {
            if !backends
                .iter()
                .any(|it| it.condition.logic == lowering.condition.logic)
            {
                backends.push(lowering);
            }
        }
        let conditions = Vec::from_iter(backends.iter().map(|it| it.condition.logic.clone()));
        let unmet = (met.negated(), None);
        let arms = [unmet]
            .into_iter()
            .chain(conditions.iter().cloned().map(|it| (it, Some(()))));
        let selection = first_of(&Cfg::ALWAYS, arms, |(), known| {
            by_type(all, &in_force, known)
        });

        let supported = Cfg::any(conditions);
        let mut requires = Vec::new();
        if !stated.implies(&supported) {
            requires.push(self.implied("Supported", needs(&backends), supported.simplified()));
        }
        if fits != Cfg::ALWAYS {
            let needs = "registers that are as wide as its operands".to_owned();
            requires.push(self.implied("WideRegisters", needs, fits));
        }
        Dispatch {
            selection,
            used_if: in_force.iter().map(|it| met.and(it).simplified()).collect(),
            requires,
            too_wide,
        }
    }

    /// A requirement that no definition states. Each further condition for `stem` gets a number.
    fn implied(&self, stem: &str, needs: String, condition: Cfg) -> Requirement {
        let mut conditions = self.requirement_conditions.borrow_mut();
        let (mut name, rust_if) = (stem.to_owned(), Some(condition));
        for number in 2.. {
            if *conditions
                .entry(name.clone())
                .or_insert_with(|| rust_if.clone())
                == rust_if
            {
                break;
            }
            name = format!("{stem}{number}");
        }
        Requirement {
            name,
            needs,
            rust_if,
            c_if: None,
        }
    }
}

/// The back ends in words, without those that another includes.
fn needs(backends: &[&Lowering]) -> String {
    let (model, backends): (Vec<&Lowering>, Vec<_>) = backends
        .iter()
        .partition(|it| matches!(it.body, Body::Semantics));
    let mut widest: Vec<&Lowering> = Vec::new();
    for backend in backends {
        let logic = &backend.condition.logic;
        if !widest.iter().any(|it| logic.implies(&it.condition.logic)) {
            widest.retain(|it| !it.condition.logic.implies(logic));
            widest.push(backend);
        }
    }
    let named = widest
        .iter()
        .map(|it| format!("{} (`{}`)", it.backend, it.condition.text));
    alternatives(named.chain(model.iter().map(|_| SOFTWARE_MODE.to_owned())))
}

/// Chooses the first of `arms` whose condition holds, given what is `known` of the build.
fn first_of<T>(
    known: &Cfg,
    arms: impl Iterator<Item = (Cfg, Option<T>)>,
    select: impl Fn(T, &Cfg) -> Selection,
) -> Selection {
    let (mut known, mut possible) = (known.clone(), Vec::new());
    for (condition, arm) in arms.chain([(Cfg::ALWAYS, None)]) {
        let left = condition.given(&known);
        if left == Cfg::NEVER {
            continue;
        }
        let selection = arm.map_or(Selection::Unreachable, |it| select(it, &known.and(&left)));
        match left == Cfg::ALWAYS {
            true if possible.is_empty() => return selection,
            true => {
                possible.push((left, selection));
                break;
            }
            false => known = known.and(&left.negated()),
        }
        possible.push((left, selection));
    }
    Selection::ByBuild(possible)
}

/// A lowering for all types gives way to any for one, since `in_force` leaves out those that it hides.
fn by_type(candidates: &[Candidate], in_force: &[Cfg], known: &Cfg) -> Selection {
    let (typed, general): (Vec<_>, Vec<_>) =
        (0..candidates.len()).partition(|&index| candidates[index].is_typed);
    let general = general
        .into_iter()
        .map(|it| (in_force[it].clone(), Some(it)));
    let otherwise = first_of(known, general, |index, _| Selection::Lowering(index));
    let typed = typed.into_iter().map(|it| (it, in_force[it].given(known)));
    let lowerings = Vec::from_iter(typed.filter(|(_, left)| *left != Cfg::NEVER));
    if lowerings.is_empty() {
        return otherwise;
    }
    Selection::ByType {
        lowerings,
        otherwise: Box::new(otherwise),
    }
}
