//! Types and signatures.

use std::sync::Arc;

use super::{Both, Immediate, Language, Shape, Snippet};

#[derive(Debug, PartialEq, Eq)]
pub struct Type {
    /// The name of its record, which is what makes two types the same.
    pub id: String,
    pub spelling: Both<Snippet>,
    /// They may differ, as where Rust has a pointer and C a number.
    pub shape: Both<Shape>,
    pub suffix: String,
    pub kind: TypeKind,
}

#[derive(Debug, PartialEq, Eq)]
pub enum TypeKind {
    Plain { parts: Vec<Arc<Type>> },
    Parameter(TypeParameter),
    AnyOf(Arc<TypeSet>),
}

impl Type {
    pub fn is_void(&self) -> bool {
        self.shape.rust == Shape::Void
    }

    /// The types that it can be.
    pub fn members(&self) -> impl Iterator<Item = &Self> {
        let set = match &self.kind {
            TypeKind::Plain { .. } => None,
            TypeKind::Parameter(TypeParameter { set, .. }) | TypeKind::AnyOf(set) => Some(set),
        };
        let members = set.into_iter().flat_map(|set| &set.types).map(Arc::as_ref);
        members.chain(set.is_none().then_some(self))
    }

    /// Whether it can be a pointer or a reference, in either language.
    pub fn is_address(&self) -> bool {
        let mut shapes = self.members().flat_map(|it| [it.shape.rust, it.shape.c]);
        shapes.any(|shape| matches!(shape, Shape::Pointer(_)))
    }

    pub fn as_parameter(&self) -> Option<&TypeParameter> {
        match &self.kind {
            TypeKind::Parameter(parameter) => Some(parameter),
            _ => None,
        }
    }

    /// Adds the type parameters that it mentions and `found` lacks.
    pub fn collect_parameters(&self, found: &mut Vec<TypeParameter>) {
        match &self.kind {
            TypeKind::Plain { parts } => {
                parts.iter().for_each(|part| part.collect_parameters(found))
            }
            TypeKind::Parameter(parameter) if !found.contains(parameter) => {
                found.push(parameter.clone())
            }
            TypeKind::Parameter(_) | TypeKind::AnyOf(_) => {}
        }
    }

    pub fn has_parameters(&self) -> bool {
        let mut found = Vec::new();
        self.collect_parameters(&mut found);
        !found.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeParameter {
    pub name: String,
    pub set: Arc<TypeSet>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct TypeSet {
    pub id: String,
    pub name: String,
    pub summary: String,
    pub types: Vec<Arc<Type>>,
    pub supertraits: Vec<String>,
}

impl TypeSet {
    /// What can be said of every member.
    pub fn shape(&self, language: Language) -> Shape {
        if self.types.iter().all(|ty| ty.shape[language].is_integral()) {
            Shape::AnyInteger
        } else {
            Shape::Opaque
        }
    }
}

#[derive(Debug)]
pub struct Signature {
    /// In the order of the C signature.
    pub operands: Vec<Operand>,
    pub result: Arc<Type>,
    pub parameters: Vec<TypeParameter>,
}

impl Signature {
    pub fn operand(&self, name: &str) -> Option<&Operand> {
        self.operands.iter().find(|operand| operand.name == name)
    }

    pub fn parameter_index(&self, name: &str) -> Option<usize> {
        self.parameters
            .iter()
            .position(|parameter| parameter.name == name)
    }

    pub fn immediates(&self) -> impl Iterator<Item = (&Operand, &Immediate)> {
        self.operands
            .iter()
            .filter_map(|operand| Some((operand, operand.immediate()?)))
    }

    pub fn values(&self) -> impl Iterator<Item = (&Operand, &Type)> {
        self.operands
            .iter()
            .filter_map(|operand| match &operand.kind {
                OperandKind::Value(ty) => Some((operand, ty.as_ref())),
                OperandKind::Immediate(_) => None,
            })
    }

    /// Whether it has a type parameter or an `impl Trait`.
    pub fn is_generic_over_types(&self) -> bool {
        !self.parameters.is_empty()
            || self
                .values()
                .any(|(_, ty)| matches!(ty.kind, TypeKind::AnyOf(_)))
    }

    /// The first operand whose type is the parameter `name` itself.
    pub fn witness(&self, name: &str) -> Option<&Operand> {
        let is_it = |ty: &Type| {
            ty.as_parameter()
                .is_some_and(|parameter| parameter.name == name)
        };
        self.values()
            .find(|(_, ty)| is_it(ty))
            .map(|(operand, _)| operand)
    }
}

#[derive(Debug)]
pub struct Operand {
    pub name: String,
    pub kind: OperandKind,
}

#[derive(Debug)]
pub enum OperandKind {
    Value(Arc<Type>),
    Immediate(Arc<Immediate>),
}

impl Operand {
    pub fn immediate(&self) -> Option<&Immediate> {
        match &self.kind {
            OperandKind::Immediate(immediate) => Some(immediate),
            OperandKind::Value(_) => None,
        }
    }

    /// Const generics are in upper case and parameters in lower, so neither is taken for the other.
    pub fn rust_name(&self) -> String {
        match self.kind {
            OperandKind::Immediate(_) => self.name.to_uppercase(),
            OperandKind::Value(_) => self.name.to_lowercase(),
        }
    }
}
