//! What the overlays add to LLVM's records. `prelude/overlay.td` has the classes.

use intrinsics_tablegen::{Diagnostic, FromValue, Record, Records};
use rustc_hash::FxHashMap;

use super::declaration::{Declaration, has_prefix};
use super::pattern::{Pattern, Patterns, admits, count};
use super::types::Type;

pub(super) struct Overlay<'r> {
    pub target: Target<'r>,
    pub rust_types: FxHashMap<Type<'r>, &'r str>,
    /// By intrinsic, in the order in which they are written.
    amendments: FxHashMap<Record<'r>, Vec<Record<'r>>>,
    /// The types of each `Overload`.
    overloads: FxHashMap<Record<'r>, Vec<Type<'r>>>,
}

#[derive(Default)]
pub(super) struct Target<'r> {
    pub rust_if: &'r str,
    pub c_if: &'r str,
    pub rust_features: Vec<&'r str>,
}

/// The amendments to one intrinsic.
#[derive(Clone, Copy)]
pub(super) struct Amendments<'a, 'r> {
    intrinsic: Record<'r>,
    records: &'a [Record<'r>],
}

/// One choice of an intrinsic's overloaded types.
pub(super) struct Overload<'a, 'r> {
    pub record: Record<'r>,
    pub types: &'a [Type<'r>],
}

impl<'r> Overlay<'r> {
    pub fn read(
        records: &'r Records,
        patterns: &Patterns<'r>,
        prefix: &str,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut overlay = Self {
            target: Target::default(),
            rust_types: FxHashMap::default(),
            amendments: FxHashMap::default(),
            overloads: FxHashMap::default(),
        };
        problems.extend(overlay.read_target(records).err());
        for record in records.derived_from("RustType") {
            problems.extend(overlay.add_type(record, patterns).err());
        }
        for record in records.derived_from("Amendment") {
            problems.extend(overlay.add_amendment(record, patterns, prefix).err());
        }
        overlay
    }

    fn read_target(&mut self, records: &'r Records) -> Result<(), Diagnostic> {
        if let Some(record) = at_most_one(records.derived_from("ImportTarget"), || {
            "the target".to_owned()
        })? {
            self.target = Target {
                rust_if: record.get("rust_if")?,
                c_if: record.get("c_if")?,
                rust_features: record.get("rust_features")?,
            };
        }
        Ok(())
    }

    fn add_type(&mut self, record: Record<'r>, patterns: &Patterns<'r>) -> Result<(), Diagnostic> {
        let ty = fixed_type(record, record.get("type")?, patterns)?;
        match self.rust_types.insert(ty, record.get("rust")?) {
            Some(_) => Err(Diagnostic::new(
                record.span(),
                format!("the Rust type of {ty} is given twice"),
            )),
            None => Ok(()),
        }
    }

    fn add_amendment(
        &mut self,
        record: Record<'r>,
        patterns: &Patterns<'r>,
        prefix: &str,
    ) -> Result<(), Diagnostic> {
        let mut intrinsics: Vec<Record> = record.get("intrinsics")?;
        intrinsics.retain(|&intrinsic| has_prefix(intrinsic, prefix));
        if intrinsics.is_empty() {
            return Err(Diagnostic::new(
                record.span(),
                format!("this names no intrinsic with the prefix {prefix:?}"),
            ));
        }
        if record.is_a("Overload") {
            let types: Vec<Record> = record.get("types")?;
            let types = types.into_iter().map(|ty| fixed_type(record, ty, patterns));
            self.overloads
                .insert(record, types.collect::<Result<_, _>>()?);
        }
        for intrinsic in intrinsics {
            let amendments = self.amendments.entry(intrinsic).or_default();
            if amendments.last() != Some(&record) {
                amendments.push(record);
            }
        }
        Ok(())
    }

    pub fn amendments(&self, intrinsic: Record<'r>) -> Amendments<'_, 'r> {
        let records = self
            .amendments
            .get(&intrinsic)
            .map_or(&[][..], Vec::as_slice);
        Amendments { intrinsic, records }
    }

    /// The overloads of an intrinsic, each of which suits it.
    pub fn overloads(
        &self,
        declaration: &Declaration<'r>,
    ) -> Result<Vec<Overload<'_, 'r>>, Diagnostic> {
        let (name, kinds) = (declaration.record.name(), declaration.overloaded());
        let mut overloads = Vec::<Overload>::new();
        for record in self.amendments(declaration.record).all("Overload") {
            let fail = |message| Err(Diagnostic::new(record.span(), message));
            let types = &self.overloads[&record];
            if types.len() != kinds.len() {
                return fail(format!(
                    "`{name}` is overloaded on {} of its types, and this gives {}",
                    kinds.len(),
                    types.len()
                ));
            }
            for (kind, &ty) in kinds.iter().zip(types) {
                if let (false, wanted) = admits(kind, ty) {
                    return fail(format!("`{name}` needs {wanted} here, not {ty}"));
                }
            }
            if let Some(first) = overloads.iter().find(|first| first.types == types) {
                return Err(twice(
                    first.record,
                    record,
                    format!("this overload of `{name}`"),
                ));
            }
            overloads.push(Overload { record, types });
        }
        Ok(overloads)
    }
}

impl<'r> Amendments<'_, 'r> {
    pub fn all(self, class: &str) -> impl Iterator<Item = Record<'r>> {
        self.records
            .iter()
            .copied()
            .filter(move |record| record.is_a(class))
    }

    pub fn one(self, class: &str) -> Result<Option<Record<'r>>, Diagnostic> {
        at_most_one(self.all(class), || {
            format!("`{class}` for `{}`", self.intrinsic.name())
        })
    }

    /// A field of the one amendment of `class`.
    pub fn field<T: FromValue<'r>>(
        self,
        class: &str,
        field: &str,
    ) -> Result<Option<T>, Diagnostic> {
        self.one(class)?.map(|record| record.get(field)).transpose()
    }

    /// The features of all the amendments of `class`, each once.
    pub fn features(self, class: &str) -> Result<Vec<&'r str>, Diagnostic> {
        let mut features = Vec::new();
        for record in self.all(class) {
            for feature in record.get::<Vec<&str>>("features")? {
                if !feature.starts_with(|c: char| c.is_ascii_alphanumeric())
                    || feature.contains(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c))
                {
                    return Err(Diagnostic::new(
                        record.span(),
                        format!("{feature:?} cannot name a target feature"),
                    ));
                }
                if !features.contains(&feature) {
                    features.push(feature);
                }
            }
        }
        Ok(features)
    }

    /// The `ImmValues` of each of so many operands.
    pub fn immediates(self, operands: usize) -> Result<Vec<Option<Record<'r>>>, Diagnostic> {
        let name = self.intrinsic.name();
        let mut immediates = vec![None; operands];
        for record in self.all("ImmValues") {
            let operand = count(record, "operand")? as usize;
            let Some(place) = immediates.get_mut(operand) else {
                let message =
                    format!("`{name}` has no operand {operand}: it has {operands}, counted from 0");
                return Err(Diagnostic::new(record.span(), message));
            };
            if let Some(first) = place.replace(record) {
                return Err(twice(
                    first,
                    record,
                    format!("the range of operand {operand} of `{name}`"),
                ));
            }
        }
        Ok(immediates)
    }
}

fn fixed_type<'r>(
    user: Record<'r>,
    ty: Record<'r>,
    patterns: &Patterns<'r>,
) -> Result<Type<'r>, Diagnostic> {
    match patterns.read(ty)? {
        Pattern::Fixed(ty) => Ok(ty),
        _ => Err(Diagnostic::new(
            user.span(),
            "this needs a definite type, such as `llvm_i32_ty`",
        )),
    }
}

fn at_most_one<'r>(
    mut records: impl Iterator<Item = Record<'r>>,
    what: impl Fn() -> String,
) -> Result<Option<Record<'r>>, Diagnostic> {
    match (records.next(), records.next()) {
        (Some(first), Some(second)) => Err(twice(first, second, what())),
        (first, _) => Ok(first),
    }
}

fn twice(first: Record<'_>, second: Record<'_>, what: String) -> Diagnostic {
    Diagnostic::new(second.span(), format!("{what} is given twice"))
        .label(first.span(), "first given here")
}
