//! Types and signatures.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Both, Immediate, Language, Layout, Shape, Snippet};

#[derive(Debug, PartialEq, Eq)]
pub struct Type {
    /// The name of its record, which is what makes two types the same.
    pub id: String,
    pub spelling: Both<Snippet>,
    /// They may differ, as where Rust has a pointer and C a number.
    pub shape: Both<Shape>,
    pub suffix: String,
    pub kind: TypeKind,
    /// `None` if semantics cannot use it.
    pub layout: Option<Layout>,
    /// For a tuple, the names that its parts have in C.
    pub member_names: Vec<String>,
    /// It is a tuple whose parts C gives through pointers.
    pub has_out_pointers: bool,
    /// It refers to its one part, which assembly gets in a register and writes back.
    pub is_updated: bool,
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

    /// The types that it is built from.
    pub fn parts(&self) -> &[Arc<Self>] {
        match &self.kind {
            TypeKind::Plain { parts } => parts,
            _ => &[],
        }
    }

    /// What assembly gets of it.
    pub fn in_register(&self) -> &Self {
        self.parts()
            .first()
            .filter(|_| self.is_updated)
            .map_or(self, Arc::as_ref)
    }

    /// A tuple's parts, with their names.
    pub fn named_parts(&self) -> impl Iterator<Item = (&str, &Self)> {
        (self.member_names.iter().map(String::as_str)).zip(self.parts().iter().map(Arc::as_ref))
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

    /// Adds each mention of a type parameter.
    pub fn collect_parameters<'a>(&'a self, found: &mut Vec<&'a TypeParameter>) {
        match &self.kind {
            TypeKind::Plain { parts } => {
                parts.iter().for_each(|part| part.collect_parameters(found))
            }
            TypeKind::Parameter(parameter) => found.push(parameter),
            TypeKind::AnyOf(_) => {}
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
    /// Indices into `operands`, in the order of their names.
    sorted_operands: Vec<usize>,
    sorted_parameters: Vec<usize>,
    /// For each parameter, the first operand whose type it is.
    witnesses: Vec<Option<usize>>,
}

fn sorted_by_name<T>(items: &[T], name: impl Fn(&T) -> &str) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..items.len());
    indices.sort_by_key(|&index| name(&items[index]));
    indices
}

impl Signature {
    pub fn new(operands: Vec<Operand>, result: Arc<Type>) -> Self {
        let mut mentions = Vec::new();
        for ty in operands.iter().flat_map(Operand::ty).chain([&*result]) {
            ty.collect_parameters(&mut mentions);
        }
        let mut seen = FxHashSet::default();
        mentions.retain(|&it| seen.insert((&it.name, &it.set.id)));
        let parameters = Vec::from_iter(mentions.into_iter().cloned());
        let mut this = Self {
            sorted_operands: sorted_by_name(&operands, |it| &it.name),
            sorted_parameters: sorted_by_name(&parameters, |it| &it.name),
            witnesses: vec![None; parameters.len()],
            operands,
            result,
            parameters,
        };
        for (index, operand) in this.operands.iter().enumerate() {
            let parameter = operand.ty().and_then(Type::as_parameter);
            if let Some(parameter) = parameter.and_then(|it| this.parameter_index(&it.name)) {
                this.witnesses[parameter].get_or_insert(index);
            }
        }
        this
    }

    pub fn operand(&self, name: &str) -> Option<&Operand> {
        let sorted = &self.sorted_operands;
        let place = sorted.binary_search_by_key(&name, |&index| &self.operands[index].name);
        Some(&self.operands[sorted[place.ok()?]])
    }

    pub fn parameter_index(&self, name: &str) -> Option<usize> {
        let sorted = &self.sorted_parameters;
        let place = sorted.binary_search_by_key(&name, |&index| &self.parameters[index].name);
        Some(sorted[place.ok()?])
    }

    /// The results that C gives through pointers.
    pub fn out_pointers(&self) -> impl Iterator<Item = (&str, &Type)> {
        self.result
            .named_parts()
            .filter(|_| self.result.has_out_pointers)
    }

    pub fn immediates(&self) -> impl Iterator<Item = (&Operand, &Immediate)> {
        self.operands
            .iter()
            .filter_map(|operand| Some((operand, operand.immediate()?)))
    }

    pub fn values(&self) -> impl Iterator<Item = (&Operand, &Type)> {
        self.operands
            .iter()
            .filter_map(|operand| Some((operand, operand.ty()?)))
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
        Some(&self.operands[self.witnesses[self.parameter_index(name)?]?])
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
    /// Its type, unless it is an immediate.
    pub fn ty(&self) -> Option<&Type> {
        match &self.kind {
            OperandKind::Value(ty) => Some(ty),
            OperandKind::Immediate(_) => None,
        }
    }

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
