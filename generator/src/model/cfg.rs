//! Conditions on a build, with enough logic to keep those in generated code short.

use std::fmt;

/// A build has one value for each of these.
const SINGLE_VALUED: [&str; 8] = [
    "panic",
    "target_abi",
    "target_arch",
    "target_endian",
    "target_env",
    "target_os",
    "target_pointer_width",
    "target_vendor",
];

/// A search that branches more often gives up, and its condition is taken to be possible.
const MOST_BRANCHES: u32 = 2000;

/// It displays as a `cfg` predicate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cfg {
    Setting(Setting),
    Not(Box<Cfg>),
    All(Vec<Cfg>),
    Any(Vec<Cfg>),
}

/// `name` or `name = "value"`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    pub name: String,
    pub value: Option<String>,
}

impl Setting {
    fn excludes(&self, other: &Self) -> bool {
        self.name == other.name
            && self.value != other.value
            && SINGLE_VALUED.contains(&self.name.as_str())
    }
}

impl Cfg {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());

    pub fn setting(name: &str, value: Option<&str>) -> Self {
        Self::Setting(Setting {
            name: name.to_owned(),
            value: value.map(str::to_owned),
        })
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(true, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(false, parts)
    }

    fn join(is_all: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match (part, is_all) {
                (Self::All(inner), true) | (Self::Any(inner), false) => flat.extend(inner),
                (decisive, _) if decisive == Self::constant(!is_all) => return decisive,
                (part, _) if flat.contains(&part) => {}
                (part, _) => flat.push(part),
            }
        }
        match flat.len() {
            1 => flat.remove(0),
            _ if is_all => Self::All(flat),
            _ => Self::Any(flat),
        }
    }

    pub fn constant(holds: bool) -> Self {
        if holds { Self::ALWAYS } else { Self::NEVER }
    }

    pub fn and(&self, other: &Self) -> Self {
        Self::all([self.clone(), other.clone()])
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Not(inner) => (**inner).clone(),
            Self::All(parts) if parts.is_empty() => Self::NEVER,
            Self::Any(parts) if parts.is_empty() => Self::ALWAYS,
            _ => Self::Not(Box::new(self.clone())),
        }
    }

    pub fn settings(&self) -> Vec<&Setting> {
        match self {
            Self::Setting(setting) => vec![setting],
            Self::Not(inner) => inner.settings(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::settings).collect(),
        }
    }

    pub fn can_hold_with(&self, other: &Self) -> bool {
        Search::succeeds(vec![(self, true), (other, true)])
    }

    pub fn implies(&self, other: &Self) -> bool {
        !Search::succeeds(vec![(self, true), (other, false)])
    }

    /// What is left to test where `known` holds.
    pub fn given(&self, known: &Self) -> Self {
        if !self.can_hold_with(known) {
            return Self::NEVER;
        }
        if known.implies(self) {
            return Self::ALWAYS;
        }
        let (parts, is_all) = match self {
            Self::Setting(_) => return self.clone(),
            Self::Not(inner) => return inner.given(known).negated(),
            Self::All(parts) => (parts, true),
            Self::Any(parts) => (parts, false),
        };
        // A part matters only where the others leave the outcome open. Of two equals, the first stays.
        let mut parts = parts.clone();
        for index in (0..parts.len()).rev() {
            let part = std::mem::replace(&mut parts[index], Self::constant(is_all));
            let others = Self::join(is_all, parts.iter().cloned());
            parts[index] = part.given(&known.and(&if is_all { others } else { others.negated() }));
        }
        Self::join(is_all, parts)
    }

    pub fn simplified(&self) -> Self {
        self.given(&Self::ALWAYS)
    }
}

/// Looks for a build in which each of some conditions has the value that is wanted.
#[derive(Clone, Default)]
struct Search<'a> {
    /// One part of each must have the value.
    alternatives: Vec<(&'a [Cfg], bool)>,
    settled: Vec<(&'a Setting, bool)>,
}

impl<'a> Search<'a> {
    fn succeeds(goals: Vec<(&'a Cfg, bool)>) -> bool {
        Self::default().reaches(goals, &mut { MOST_BRANCHES })
    }

    fn reaches(mut self, mut goals: Vec<(&'a Cfg, bool)>, branches: &mut u32) -> bool {
        while let Some((cfg, wanted)) = goals.pop() {
            match (cfg, wanted) {
                (Cfg::Setting(setting), _) => {
                    let contradicts = |&(other, holds): &(&Setting, bool)| {
                        (holds != wanted && other == setting)
                            || (holds && wanted && setting.excludes(other))
                    };
                    if self.settled.iter().any(contradicts) {
                        return false;
                    }
                    self.settled.push((setting, wanted));
                }
                (Cfg::Not(inner), _) => goals.push((inner, !wanted)),
                (Cfg::All(parts), true) | (Cfg::Any(parts), false) => {
                    goals.extend(parts.iter().map(|part| (part, wanted)));
                }
                (Cfg::All(parts) | Cfg::Any(parts), _) => self.alternatives.push((parts, wanted)),
            }
        }
        let Some((parts, wanted)) = self.alternatives.pop().filter(|_| *branches > 0) else {
            return true;
        };
        *branches -= 1;
        parts
            .iter()
            .any(|part| self.clone().reaches(vec![(part, wanted)], branches))
    }
}

impl fmt::Display for Cfg {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (operator, parts) = match self {
            Self::Setting(Setting { name, value: None }) => return formatter.write_str(name),
            Self::Setting(Setting {
                name,
                value: Some(value),
            }) => return write!(formatter, "{name} = {value:?}"),
            Self::Not(inner) => return write!(formatter, "not({inner})"),
            Self::All(parts) if parts.is_empty() => return formatter.write_str("true"),
            Self::Any(parts) if parts.is_empty() => return formatter.write_str("false"),
            Self::All(parts) => ("all", parts),
            Self::Any(parts) => ("any", parts),
        };
        write!(formatter, "{operator}(")?;
        for (index, part) in parts.iter().enumerate() {
            write!(formatter, "{}{part}", if index > 0 { ", " } else { "" })?;
        }
        formatter.write_str(")")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const ARCHITECTURES: [&str; 3] = ["x", "y", "z"];
    const OPTIONS: [&str; 3] = ["a", "b", "c"];

    fn conditions() -> impl Strategy<Value = Cfg> {
        let leaf = prop_oneof![
            (0..2usize).prop_map(|it| Cfg::setting("target_arch", Some(ARCHITECTURES[it]))),
            (0..3usize).prop_map(|it| Cfg::setting(OPTIONS[it], None)),
        ];
        leaf.prop_recursive(3, 16, 3, |inner| {
            prop_oneof![
                inner.clone().prop_map(|it| Cfg::Not(Box::new(it))),
                prop::collection::vec(inner.clone(), 0..4).prop_map(Cfg::All),
                prop::collection::vec(inner, 0..4).prop_map(Cfg::Any),
            ]
        })
    }

    /// Builds are numbered by their architecture and one bit for each option.
    fn holds(cfg: &Cfg, build: usize) -> bool {
        match cfg {
            Cfg::Setting(Setting { name, value }) => match value {
                Some(value) => value == ARCHITECTURES[build / 8],
                None => (0..3).any(|bit| OPTIONS[bit] == name && build >> bit & 1 == 1),
            },
            Cfg::Not(inner) => !holds(inner, build),
            Cfg::All(parts) => parts.iter().all(|part| holds(part, build)),
            Cfg::Any(parts) => parts.iter().any(|part| holds(part, build)),
        }
    }

    proptest! {
        #[test]
        fn simplifying_changes_no_build(cfg in conditions(), known in conditions()) {
            let builds: Vec<_> = (0..24).filter(|&build| holds(&known, build)).collect();
            let simple = cfg.given(&known);
            for &build in &builds {
                prop_assert_eq!(holds(&simple, build), holds(&cfg, build));
            }
            prop_assert_eq!(simple == Cfg::NEVER, !builds.iter().any(|&build| holds(&cfg, build)));
        }
    }

    #[test]
    fn what_follows_from_the_rest_is_left_out() {
        let [x, y] = ["x", "y"].map(|name| Cfg::setting("target_arch", Some(name)));
        let a = Cfg::setting("a", None);
        let cfg = Cfg::all([x.clone(), Cfg::any([a, y, x.negated()]).negated()]);
        assert_eq!(
            cfg.simplified().to_string(),
            r#"all(target_arch = "x", not(a))"#
        );
    }
}
