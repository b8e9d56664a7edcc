//! A version's string. `intrinsics_aarch64::target::Version` reads the same at run time.

use std::collections::BTreeSet;
use std::num::NonZeroU8;

use syn::{Error, LitStr, Result};

use crate::generated::{FmvFeature, ForeignFeature};

pub struct Version {
    pub literal: LitStr,
    /// Empty for `default`.
    pub written: BTreeSet<FmvFeature>,
    pub explicit_priority: Option<NonZeroU8>,
}

impl Version {
    pub fn parse(literal: &LitStr) -> Result<Self> {
        let text = literal.value();
        let error = |message: String| Error::new(literal.span(), message);
        let mut version = Self {
            literal: literal.clone(),
            written: BTreeSet::new(),
            explicit_priority: None,
        };
        if text.trim() == "default" {
            return Ok(version);
        }
        let mut parts = text.splitn(2, ';');
        for name in parts.next().unwrap_or_default().split('+').map(str::trim) {
            version
                .written
                .insert(FmvFeature::from_name(name).ok_or_else(|| error(unknown(name)))?);
        }
        if let Some(option) = parts.next().map(str::trim) {
            let number = option
                .strip_prefix("priority=")
                .and_then(|number| number.trim().parse().ok());
            let wrong = || {
                error(format!(
                    "expected `priority=N` with N from 1 to 255, found `{option}`"
                ))
            };
            version.explicit_priority = Some(number.ok_or_else(wrong)?);
        }
        Ok(version)
    }

    pub fn is_default(&self) -> bool {
        self.written.is_empty()
    }

    /// The written features and all that they depend on.
    pub fn closure(&self) -> BTreeSet<FmvFeature> {
        self.written
            .iter()
            .flat_map(|feature| feature.closure())
            .copied()
            .collect()
    }

    pub fn mask(&self) -> u64 {
        self.closure()
            .iter()
            .map(|feature| 1 << feature.bit())
            .sum()
    }

    pub fn priority(&self) -> (Option<NonZeroU8>, u128) {
        (
            self.explicit_priority,
            self.closure()
                .iter()
                .map(|feature| 1 << feature.priority_bit())
                .sum(),
        )
    }

    /// ACLE's name for this version of `function`.
    pub fn symbol(&self, function: &str) -> String {
        let names: BTreeSet<_> = self.written.iter().map(|feature| feature.name()).collect();
        match self.is_default() {
            true => format!("{function}.default"),
            false => format!("{function}._M{}", Vec::from_iter(names).join("M")),
        }
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.literal.span(), message)
    }
}

fn unknown(name: &str) -> String {
    match name {
        "" => return "the name of the feature is missing".to_owned(),
        "default" => return "`default` takes no feature and no priority".to_owned(),
        _ if name.contains("priority") => {
            return "a priority follows the features, as in `sve2;priority=3`".to_owned();
        }
        _ if name.contains(',') => {
            return "join features with `+`, and give each version a string of its own".to_owned();
        }
        _ => {}
    }
    let lowercase = name.to_lowercase();
    if let Some(foreign) = ForeignFeature::ALL
        .iter()
        .find(|it| lowercase.starts_with(it.name()))
    {
        return format!(
            "`{name}` is a feature of {}, not of AArch64",
            foreign.owner()
        );
    }
    let distance = |spelling| strsim::osa_distance(&lowercase, spelling);
    // People also write rustc's names. Of `fp` and `simd`, which share one, the later is meant.
    let features = FmvFeature::ALL.iter().rev();
    let closest = features
        .map(|known| {
            (
                distance(known.name()).min(distance(known.rustc_cfg())),
                known.name(),
            )
        })
        .chain([(distance("default"), "default")])
        .min_by_key(|&(distance, _)| distance);
    match closest {
        Some((distance, known)) if distance <= name.len().div_ceil(3) => {
            format!("unknown feature `{name}`; did you mean `{known}`?")
        }
        _ => {
            let names: BTreeSet<_> = FmvFeature::ALL.iter().map(|known| known.name()).collect();
            format!(
                "unknown feature `{name}`; the features are {}",
                Vec::from_iter(names).join(", ")
            )
        }
    }
}
