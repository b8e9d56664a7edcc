//! What the placeholders of a snippet stand for in one macro.

use super::HELPER;
use crate::model::{Body, Intrinsic, Lowering, Macro, Operand, Snippet};

#[derive(Clone)]
pub(super) struct Names<'a> {
    pub intrinsic: &'a Intrinsic,
    pub of: &'a Macro,
    /// The macro's parameters, if they are not the operands.
    own_parameters: Option<&'a [String]>,
    /// Placeholders for local variables, which hide operands of the same name.
    locals: Vec<(&'a str, String)>,
}

impl<'a> Names<'a> {
    pub fn new(intrinsic: &'a Intrinsic, of: &'a Macro, lowering: &'a Lowering) -> Self {
        let own_parameters = match &lowering.body {
            Body::Macro { parameters, .. } => Some(parameters.as_slice()),
            _ => None,
        };
        Self {
            intrinsic,
            of,
            own_parameters,
            locals: Vec::new(),
        }
    }

    pub fn with_locals(&self, locals: Vec<(&'a str, String)>) -> Self {
        Self {
            locals,
            ..self.clone()
        }
    }

    pub fn parameter(name: &str) -> String {
        format!("__p_{name}")
    }

    pub fn out_pointer(name: &str) -> String {
        format!("__q_{name}")
    }

    pub fn parameters(&self) -> String {
        let names: Vec<_> = match self.own_parameters {
            Some(own) => own.iter().map(|name| Self::parameter(name)).collect(),
            None => self
                .intrinsic
                .signature
                .operands
                .iter()
                .map(|it| Self::parameter(&it.name))
                .collect(),
        };
        let pointers = self
            .intrinsic
            .signature
            .out_pointers()
            .map(|it| Self::out_pointer(it.0));
        Vec::from_iter(pointers.chain(names)).join(", ")
    }

    /// A temporary of one `role`. It has the macro's name, so that one macro can pass it to another.
    pub fn local(&self, role: &str, name: &str) -> String {
        format!("__{role}_{name}_{}", self.of.name)
    }

    pub fn operand(&self, operand: &Operand) -> String {
        match operand.immediate() {
            Some(immediate) => format!(
                "(({})({}))",
                immediate.values.c_type(),
                Self::parameter(&operand.name)
            ),
            None => self.local("v", &operand.name),
        }
    }

    fn placeholder(&self, name: &str) -> String {
        let signature = &self.intrinsic.signature;
        if let Some((_, local)) = self
            .locals
            .iter()
            .find(|(placeholder, _)| *placeholder == name)
        {
            return local.clone();
        }
        if let Some(ty) = signature
            .parameter_index(name)
            .and_then(|index| self.of.types.get(index))
        {
            return ty.spelling.c.text.clone();
        }
        match (signature.operand(name), signature.witness(name)) {
            (Some(operand), _)
                if self.own_parameters.is_none() || operand.immediate().is_some() =>
            {
                self.operand(operand)
            }
            (_, Some(witness)) if self.own_parameters.is_none() => {
                format!("__typeof__({})", self.operand(witness))
            }
            _ => format!("({})", Self::parameter(name)),
        }
    }

    /// The snippet on one line.
    pub fn snippet(&self, snippet: &Snippet) -> String {
        self.lines(snippet).join(" ")
    }

    pub fn lines(&self, snippet: &Snippet) -> Vec<String> {
        let text = snippet.to_text(|name| self.placeholder(name));
        text.lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect()
    }

    /// The snippet as statements, with the last semicolon.
    pub fn statements(&self, snippet: &Snippet) -> Vec<String> {
        let mut lines = self.lines(snippet);
        if let Some(last) = lines.last_mut().filter(|last| !last.ends_with(';')) {
            last.push(';');
        }
        lines
    }

    /// The type of a declaration, which without `ty` is its initialiser's.
    pub fn declared_type(&self, ty: Option<&Snippet>) -> String {
        ty.map_or_else(|| format!("{HELPER}_AUTO"), |ty| self.snippet(ty))
    }
}
