//! A check is one lowering of one intrinsic. This lists them, with what keeps each from running.

use super::interface::Interface;
use super::variants;
use crate::emit;
use crate::model::{
    Body, Cfg, InstructionSet, Intrinsic, Language, Layout, Lowering, Module, Requirement,
};

pub(super) const IN_SOFTWARE_MODE: &str = "software mode is on, so a call runs the semantics";

/// Where an intrinsic stands in its set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Site {
    module: usize,
    topic: usize,
    index: usize,
}

impl Site {
    pub fn all(set: &InstructionSet) -> Vec<Self> {
        let mut sites = Vec::new();
        for (module, it) in set.modules.iter().enumerate() {
            for (topic, it) in it.topics.iter().enumerate() {
                sites.extend((0..it.intrinsics.len()).map(|index| Self {
                    module,
                    topic,
                    index,
                }));
            }
        }
        sites
    }

    pub fn module(self, set: &InstructionSet) -> &Module {
        &set.modules[self.module]
    }

    /// How the paths of its Rust files end.
    pub fn file(self, set: &InstructionSet) -> String {
        let module = self.module(set);
        format!(
            "{}/{}.rs",
            emit::rust::directory(module),
            module.topics[self.topic].name
        )
    }

    pub fn intrinsic(self, set: &InstructionSet) -> &Intrinsic {
        &self.module(set).topics[self.topic].intrinsics[self.index]
    }

    pub fn intrinsic_mut(self, set: &mut InstructionSet) -> &mut Intrinsic {
        &mut set.modules[self.module].topics[self.topic].intrinsics[self.index]
    }

    /// Its name, after its module's if that is not the root.
    pub fn path(self, set: &InstructionSet) -> String {
        let (module, name) = (self.module(set), &self.intrinsic(set).name);
        if module.is_root {
            name.clone()
        } else {
            format!("{}::{name}", module.name)
        }
    }

    pub fn names(self, set: &InstructionSet) -> Vec<String> {
        let intrinsic = self.intrinsic(set);
        let in_c = intrinsic.macros.iter().map(|it| it.name.clone());
        in_c.chain([intrinsic.name.clone(), self.path(set)])
            .collect()
    }
}

/// One lowering, to be compared with the semantics.
#[derive(Clone)]
pub struct Check {
    pub(super) site: Site,
    pub(super) path: String,
    /// `None` if the check stands for an intrinsic that has nothing to check.
    pub(super) subject: Option<Subject>,
    pub(super) obstacle: Option<String>,
    /// What each operand and result is, by its name in the program's output.
    pub(super) layouts: Vec<(String, Layout)>,
}

#[derive(Clone)]
pub(super) struct Subject {
    pub language: Language,
    pub backend: String,
    /// The index among the lowerings of its language.
    pub lowering: usize,
    /// The `#if` conditions under which an earlier lowering takes precedence.
    pub hidden_if: Vec<String>,
}

impl Check {
    fn new(
        set: &InstructionSet,
        site: Site,
        subject: Option<Subject>,
        obstacle: Option<String>,
    ) -> Self {
        let interface = Interface::of(site.intrinsic(set), u64::BITS);
        Self {
            site,
            path: site.path(set),
            subject,
            obstacle,
            layouts: interface.map(|it| it.layouts()).unwrap_or_default(),
        }
    }

    /// Why it cannot run, if that is known without a C compiler.
    pub fn obstacle(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    /// Whether its lowering is Rust.
    pub fn is_rust(&self) -> bool {
        (self.subject.as_ref()).is_some_and(|it| it.language == Language::Rust)
    }

    /// Such as "average (C, RISC-V)".
    pub fn title(&self) -> String {
        match &self.subject {
            Some(it) => format!("{} ({}, {})", self.path, it.language.name(), it.backend),
            None => self.path.clone(),
        }
    }
}

/// Users' text, fit for a line of output.
pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

pub(super) fn not_in_force(lowering: &Lowering) -> String {
    format!(
        "its back end needs `{}`",
        one_line(&lowering.condition.text)
    )
}

pub(super) fn unmet(requirement: &Requirement) -> String {
    format!("it needs {}", one_line(&requirement.needs))
}

/// Why no lowering of it can be checked, in either language.
fn general_obstacle(intrinsic: &Intrinsic) -> Option<&'static str> {
    let lacks_model = (intrinsic.macros.is_empty())
        .then_some("the C header leaves it out, and the test takes the semantics from there");
    let lacks_variants = (!intrinsic.rules.is_empty() && !variants::exist(intrinsic))
        .then_some("its rules allow none of the immediates that the test tries");
    Interface::of(intrinsic, u64::BITS)
        .err()
        .or(lacks_model)
        .or(lacks_variants)
}

fn real_lowerings(lowerings: &[Lowering]) -> impl Iterator<Item = (usize, &Lowering)> {
    (lowerings.iter().enumerate()).filter(|(_, it)| !matches!(it.body, Body::Semantics))
}

/// The one that runs the semantics. Beside another that is in force, it means software mode.
pub(super) fn model_lowering(lowerings: &[Lowering]) -> Option<&Lowering> {
    lowerings
        .iter()
        .find(|it| matches!(it.body, Body::Semantics))
}

pub(super) fn in_c(set: &InstructionSet, site: Site) -> Vec<Check> {
    let intrinsic = site.intrinsic(set);
    let lowerings = || real_lowerings(&intrinsic.lowerings.c);
    let lacks_lowering = lowerings()
        .next()
        .is_none()
        .then_some("it has no lowering for C");
    if let Some(obstacle) = general_obstacle(intrinsic).or(lacks_lowering) {
        return vec![Check::new(set, site, None, Some(obstacle.to_owned()))];
    }
    let check = |(index, lowering): (usize, &Lowering)| {
        let earlier = lowerings().take_while(|&(other, _)| other < index);
        let subject = Subject {
            language: Language::C,
            backend: one_line(&lowering.backend),
            lowering: index,
            hidden_if: earlier.map(|(_, it)| it.condition.text.clone()).collect(),
        };
        Check::new(set, site, Some(subject), None)
    };
    lowerings().map(check).collect()
}

pub(super) fn in_rust(set: &InstructionSet, site: Site, options: &str) -> Vec<Check> {
    let intrinsic = site.intrinsic(set);
    if general_obstacle(intrinsic).is_some() {
        // The checks of C have said so.
        return Vec::new();
    }
    let is_in_force = |lowering: &Lowering| holds(&lowering.condition.logic, options);
    let lowerings = || real_lowerings(&intrinsic.lowerings.rust);
    let is_unmet = |it: &&Requirement| it.rust_if.as_ref().is_some_and(|it| !holds(it, options));
    let obstacle = |lowering: &Lowering| {
        if !is_in_force(lowering) {
            Some(not_in_force(lowering))
        } else if model_lowering(&intrinsic.lowerings.rust).is_some_and(is_in_force) {
            Some(IN_SOFTWARE_MODE.to_owned())
        } else if let Some(it) = intrinsic.requires.iter().map(AsRef::as_ref).find(is_unmet) {
            Some(unmet(it))
        } else {
            matches!(&lowering.body, Body::Asm(asm) if holds(&asm.too_narrow_if, options))
                .then(|| "an operand does not fit a register".to_owned())
        }
    };
    let check = |(index, lowering): (usize, &Lowering)| {
        let is_hidden = lowerings().any(|(other, it)| other < index && is_in_force(it));
        let subject = Subject {
            language: Language::Rust,
            backend: one_line(&lowering.backend),
            lowering: index,
            hidden_if: Vec::from_iter(is_hidden.then(|| "1".to_owned())),
        };
        Check::new(set, site, Some(subject), obstacle(lowering))
    };
    lowerings().map(check).collect()
}

/// `options` has a line for each, as `rustc --print cfg` prints them.
fn holds(condition: &Cfg, options: &str) -> bool {
    match condition {
        Cfg::Setting(setting) => {
            let line = match &setting.value {
                Some(value) => format!("{}=\"{value}\"", setting.name),
                None => setting.name.clone(),
            };
            options.lines().any(|option| option == line)
        }
        Cfg::Not(inner) => !holds(inner, options),
        Cfg::All(parts) => parts.iter().all(|part| holds(part, options)),
        Cfg::Any(parts) => parts.iter().any(|part| holds(part, options)),
    }
}
