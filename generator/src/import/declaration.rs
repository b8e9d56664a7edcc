//! What LLVM's record says of an intrinsic.

use intrinsics_tablegen::{Diagnostic, Record};

use super::pattern::{Pattern, Patterns, count};

pub(super) struct Declaration<'r> {
    pub record: Record<'r>,
    /// The record's name without `int_` and the prefix.
    pub stem: &'r str,
    /// Such as `llvm.riscv.clmul`.
    pub llvm_name: String,
    pub builtin: Option<&'r str>,
    pub results: Vec<Pattern<'r>>,
    pub result_range: Option<Bounds>,
    pub parameters: Vec<Parameter<'r>>,
    pub effects: Effects,
}

pub(super) struct Parameter<'r> {
    pub pattern: Pattern<'r>,
    pub name: Option<&'r str>,
    pub is_immediate: bool,
    pub range: Option<Bounds>,
    /// Nothing is written through it, if it is a pointer.
    pub is_read_only: bool,
}

/// Unlike LLVM's `Range`, it includes both ends. It wraps around where `min` is above `max`.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub min: i64,
    pub max: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Effects {
    pub reads: bool,
    pub writes: bool,
    pub has_side_effects: bool,
    pub is_convergent: bool,
    pub returns: bool,
    pub unwinds: bool,
}

pub(super) fn has_prefix(intrinsic: Record<'_>, prefix: &str) -> bool {
    intrinsic
        .get::<&str>("TargetPrefix")
        .is_ok_and(|own| own == prefix)
}

impl<'r> Declaration<'r> {
    pub fn read(record: Record<'r>, patterns: &Patterns<'r>) -> Result<Self, Diagnostic> {
        let types = |field| -> Result<Vec<_>, Diagnostic> {
            let types: Vec<Record> = record.get(field)?;
            types.into_iter().map(|ty| patterns.read(ty)).collect()
        };
        let Some(name) = record.name().strip_prefix("int_") else {
            return Err(Diagnostic::new(
                record.span(),
                "an intrinsic's name starts with `int_`",
            ));
        };
        let prefix: &str = record.get("TargetPrefix")?;
        let stem = name
            .strip_prefix(prefix)
            .and_then(|rest| rest.strip_prefix('_'));
        let llvm_name = match record.get("LLVMName")? {
            "" => format!("llvm.{}", name.replace('_', ".")),
            given => given.to_owned(),
        };
        let builtin = record
            .is_a("ClangBuiltin")
            .then(|| record.get::<&str>("ClangBuiltinName"));
        let properties: Vec<Record> = record.get("IntrProperties")?;
        let effects = Effects::of(&properties);
        let parameter = |pattern| Parameter {
            pattern,
            name: None,
            is_immediate: false,
            range: None,
            // One that touches no memory may return its pointer, to be written through.
            is_read_only: effects.reads && !effects.writes,
        };

        let mut declaration = Self {
            record,
            stem: stem.unwrap_or(name),
            llvm_name,
            builtin: builtin.transpose()?.filter(|name| !name.is_empty()),
            results: types("RetTypes")?,
            result_range: None,
            parameters: types("ParamTypes")?.into_iter().map(parameter).collect(),
            effects,
        };
        declaration
            .results
            .retain(|result| !matches!(result, Pattern::Void));
        for property in properties {
            declaration.apply(property)?;
        }
        Ok(declaration)
    }

    /// The kind of each overloaded type, in the order that numbers them.
    pub fn overloaded(&self) -> Vec<&'r str> {
        let kind = |pattern| match pattern {
            Pattern::Overloaded(kind) => Some(kind),
            _ => None,
        };
        self.patterns().filter_map(kind).collect()
    }

    /// Those of the results, then those of the parameters.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern<'r>> {
        let parameters = self.parameters.iter().map(|parameter| parameter.pattern);
        self.results.iter().copied().chain(parameters)
    }

    fn apply(&mut self, property: Record<'r>) -> Result<(), Diagnostic> {
        if property.is_a("Range") {
            let max = property.get::<i64>("Upper")?.wrapping_sub(1);
            let range = Some(Bounds {
                min: property.get("Lower")?,
                max,
            });
            match count(property, "ArgNo")? {
                0 => self.result_range = range,
                _ => self.subject(property)?.range = range,
            }
        } else if property.is_a("ImmArg") {
            self.subject(property)?.is_immediate = true;
        } else if property.is_a("ReadOnly") {
            self.subject(property)?.is_read_only = true;
        } else if property.is_a("ArgInfo") {
            let details: Vec<Record> = property.get("Properties")?;
            if let Some(name) = details.iter().find(|detail| detail.is_a("ArgName")) {
                self.subject(property)?.name = Some(name.get("Name")?);
            }
        }
        Ok(())
    }

    /// The parameter that `property` is about. LLVM numbers them from 1 here.
    fn subject(&mut self, property: Record<'r>) -> Result<&mut Parameter<'r>, Diagnostic> {
        let index = i64::from(count(property, "ArgNo")?) - 1;
        let parameter = usize::try_from(index)
            .ok()
            .and_then(|index| self.parameters.get_mut(index));
        parameter.ok_or_else(|| {
            let message = format!(
                "a property is about operand {index}, which `{}` lacks",
                self.record.name()
            );
            self.record.field_error("IntrProperties", message)
        })
    }
}

impl Effects {
    /// An intrinsic that says nothing of memory may do anything.
    fn of(properties: &[Record<'_>]) -> Self {
        let has = |name| properties.iter().any(|property| property.name() == name);
        let touches_memory = !has("IntrNoMem");
        let writes = touches_memory && !has("IntrReadMem");
        Self {
            reads: touches_memory && !has("IntrWriteMem"),
            writes,
            has_side_effects: writes || has("IntrHasSideEffects") || has("IntrNoReturn"),
            is_convergent: has("IntrConvergent"),
            returns: !has("IntrNoReturn"),
            unwinds: has("Throws"),
        }
    }
}
