//! The functions that an intrinsic gives, and what stands in their way.

use intrinsics_tablegen::Diagnostic;

use super::declaration::{Bounds, Declaration, Effects};
use super::immediate::Values;
use super::overlay::{Amendments, Overlay, Overload};
use super::pattern::Pattern;
use super::reason::Reason;
use super::types::{Spelling, Type};

/// One intrinsic with one choice of types. It is whole only if there is no reason to leave it out.
pub(super) struct Function<'r> {
    pub name: String,
    pub llvm_name: String,
    /// What an overload adds to LLVM's name, such as `.i32`.
    pub suffix: String,
    pub builtin: Option<&'r str>,
    /// Whether C can have it, by calling the builtin.
    pub is_in_header: bool,
    pub results: Vec<Spelling<'r>>,
    pub result_range: Option<Bounds>,
    pub operands: Vec<Operand<'r>>,
    pub effects: Effects,
    pub summary: Option<&'r str>,
    pub target_features: Vec<&'r str>,
    pub build_features: Vec<&'r str>,
    /// The arguments of each `Requirement`.
    pub requirements: Vec<[&'r str; 4]>,
}

pub(super) struct Operand<'r> {
    pub name: String,
    pub spelling: Spelling<'r>,
    pub immediate: Option<Values<'r>>,
    pub range: Option<Bounds>,
    pub is_read_only: bool,
}

/// One function for each overload that the overlay gives, or else one in all.
pub(super) fn all_of<'r>(
    declaration: &Declaration<'r>,
    overlay: &Overlay<'r>,
) -> Result<Vec<(Function<'r>, Vec<Reason>)>, Diagnostic> {
    let build = |overload| {
        let amendments = overlay.amendments(declaration.record);
        Builder {
            declaration,
            overlay,
            amendments,
            overload,
            reasons: Vec::new(),
        }
        .build()
    };
    let overloads = overlay.overloads(declaration)?;
    if overloads.is_empty() {
        return Ok(vec![build(None)?]);
    }
    overloads.into_iter().map(Some).map(build).collect()
}

impl Function<'_> {
    /// Whether rustc's layout of a tuple of the results differs from LLVM's structure of them.
    ///
    /// It pads and reorders the fields, unless they are all alike or are two scalars.
    pub fn packs_results(&self) -> bool {
        let is_scalar =
            |result: &Spelling| matches!(result, Spelling::Scalar(_) | Spelling::Pointer);
        match &self.results[..] {
            [] | [_] => false,
            [first, second] if is_scalar(first) && is_scalar(second) => false,
            [first, rest @ ..] => is_bool(first) || rest.iter().any(|result| result != first),
        }
    }

    /// Those of the results, then those of the operands.
    pub fn spellings(&self) -> impl Iterator<Item = &Spelling<'_>> {
        let operands = self.operands.iter().map(|operand| &operand.spelling);
        self.results.iter().chain(operands)
    }
}

pub(super) fn is_bool(spelling: &Spelling<'_>) -> bool {
    matches!(spelling, Spelling::Scalar(name) if name == "bool")
}

struct Builder<'a, 'r> {
    declaration: &'a Declaration<'r>,
    overlay: &'a Overlay<'r>,
    amendments: Amendments<'a, 'r>,
    overload: Option<Overload<'a, 'r>>,
    reasons: Vec<Reason>,
}

impl<'r> Builder<'_, 'r> {
    fn build(mut self) -> Result<(Function<'r>, Vec<Reason>), Diagnostic> {
        let (declaration, amendments) = (self.declaration, self.amendments);
        let types = self.types()?;
        let (results, parameters) = types.split_at(declaration.results.len());
        let chosen = self.overload.iter().flat_map(|overload| overload.types);
        let suffix: String = chosen.map(|ty| format!(".{ty}")).collect();
        let stem = amendments
            .field("FunctionName", "name")?
            .unwrap_or(declaration.stem);
        let requirement = |record: intrinsics_tablegen::Record<'r>| {
            Ok([
                record.get("name")?,
                record.get("needs")?,
                record.get("rust_if")?,
                record.get("c_if")?,
            ])
        };

        let mut function = Function {
            name: format!("{stem}{}", suffix.replace('.', "_")),
            llvm_name: format!("{}{suffix}", declaration.llvm_name),
            suffix,
            builtin: declaration.builtin,
            is_in_header: false,
            results: results.iter().filter_map(|&ty| self.spelling(ty)).collect(),
            result_range: declaration.result_range,
            operands: self.operands(parameters)?,
            effects: declaration.effects,
            summary: amendments.field("Summary", "text")?,
            target_features: amendments.features("TargetFeatures")?,
            build_features: amendments.features("BuildFeatures")?,
            requirements: amendments
                .all("OnlyWhere")
                .map(requirement)
                .collect::<Result<_, Diagnostic>>()?,
        };
        // Only a builtin whose operands and result are plainly the intrinsic's is called.
        function.is_in_header = function.builtin.is_some()
            && amendments.all("NoBuiltin").next().is_none()
            && function.suffix.is_empty()
            && function.results.len() <= 1
            && !function
                .spellings()
                .any(|it| matches!(it, Spelling::Supplied(_)));

        if function.effects.unwinds {
            self.object(Reason::Unwinds);
        }
        if function.packs_results() && function.results.iter().any(is_bool) {
            self.object(Reason::FlagAmongResults);
        }
        if !is_name(&function.name) {
            self.object(Reason::BadName(function.name.clone()));
        }
        if let Some(reason) = amendments.field("LeaveOut", "reason")? {
            self.reasons = vec![Reason::Asked(reason)];
        }
        Ok((function, self.reasons))
    }

    /// The type of each result and parameter, or `None` with a reason.
    fn types(&mut self) -> Result<Vec<Option<Type<'r>>>, Diagnostic> {
        let declaration = self.declaration;
        let overloaded = declaration.overloaded().len();
        let mut next = 0;
        let mut resolve = |pattern| {
            let (number, rule) = match pattern {
                Pattern::Fixed(ty) => return Ok(Ok(ty)),
                Pattern::Void => return Ok(Err(Reason::Variadic)),
                Pattern::Derived(number, rule) if number < overloaded => (number, rule),
                Pattern::Derived(..) | Pattern::Unknown => return Ok(Err(Reason::UnknownRule)),
                Pattern::Overloaded(_) => {
                    next += 1;
                    (next - 1, super::pattern::Rule::Same)
                }
            };
            let Some(overload) = &self.overload else {
                return Ok(Err(Reason::Overloaded(overloaded)));
            };
            let from = overload.types[number];
            rule.apply(from).map(Ok).ok_or_else(|| {
                let message = format!(
                    "`{}` makes another type from this one, and cannot from {from}",
                    declaration.record.name()
                );
                Diagnostic::new(overload.record.span(), message)
            })
        };
        let types = declaration
            .patterns()
            .map(&mut resolve)
            .collect::<Result<Vec<_>, _>>()?;
        Ok(types
            .into_iter()
            .map(|ty| ty.map_err(|reason| self.object(reason)).ok())
            .collect())
    }

    fn operands(&mut self, types: &[Option<Type<'r>>]) -> Result<Vec<Operand<'r>>, Diagnostic> {
        let declaration = self.declaration;
        let supplied = self.amendments.immediates(types.len())?;
        let names = self.operand_names()?;
        let mut operands = Vec::<Operand>::new();
        for (index, (parameter, &ty)) in declaration.parameters.iter().zip(types).enumerate() {
            let immediate = if let Some(record) = supplied[index] {
                let subject = format!("operand {index} of `{}`", declaration.record.name());
                Some(Values::supplied(record, &subject, parameter, ty)?)
            } else if parameter.is_immediate {
                Values::declared(index, parameter, ty)
                    .map_err(|reason| self.object(reason))
                    .ok()
            } else {
                None
            };
            let name = match names[index] {
                Some(name) => name.to_owned(),
                None if immediate.is_some() => format!("imm{index}"),
                None => format!("a{index}"),
            };
            // The generator changes their case, and keeps `result` for itself.
            let is_taken = name.eq_ignore_ascii_case("result")
                || operands
                    .iter()
                    .any(|other| other.name.eq_ignore_ascii_case(&name));
            if is_taken || !is_name(&name) {
                self.object(Reason::BadOperandName(name.clone()));
            }
            operands.extend(self.spelling(ty).map(|spelling| Operand {
                name,
                spelling,
                immediate,
                range: parameter.range,
                is_read_only: parameter.is_read_only,
            }));
        }
        Ok(operands)
    }

    fn operand_names(&self) -> Result<Vec<Option<&'r str>>, Diagnostic> {
        let parameters = &self.declaration.parameters;
        let Some(record) = self.amendments.one("OperandNames")? else {
            return Ok(parameters.iter().map(|parameter| parameter.name).collect());
        };
        let names: Vec<Option<&str>> = record.get("names")?;
        if names.len() != parameters.len() {
            let name = self.declaration.record.name();
            let message = format!(
                "`{name}` needs a name for each operand: it has {}, and this gives {}",
                parameters.len(),
                names.len()
            );
            return Err(Diagnostic::new(record.span(), message));
        }
        Ok(names)
    }

    fn spelling(&mut self, ty: Option<Type<'r>>) -> Option<Spelling<'r>> {
        let ty = ty?;
        let supplied = self
            .overlay
            .rust_types
            .get(&ty)
            .map(|&rust| Spelling::Supplied(rust));
        let spelling = supplied.or_else(|| ty.spelling());
        if spelling.is_none() {
            self.object(Reason::NoRustType(ty.to_string()));
        }
        spelling
    }

    fn object(&mut self, reason: Reason) {
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }
}

/// Whether TableGen, C and Rust all take it as a name, if need be with `r#`.
fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && syn::parse_str::<syn::Ident>(&format!("r#{name}")).is_ok()
}
