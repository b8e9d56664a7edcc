//! Random programs. They are built by type, so that most are valid and reach the evaluator.

mod expression;
mod statement;

use std::fmt;

use intrinsics_harness::Random;

/// What every program starts with.
const PRELUDE: &str =
    "class Node<int n = 1> { int Weight = n; }\ndef op : Node;\ndef op2 : Node<2>;\n";

/// The program for `seed`. With `size` 1 it has a handful of statements.
pub fn program(seed: u64, size: usize) -> String {
    let weight = |name: &str| Variable {
        name: name.to_owned(),
        ty: Type::Int,
    };
    let mut generator = Generator {
        random: Random::new(seed),
        names: 0,
        classes: vec![Template {
            name: "Node".to_owned(),
            parameters: vec![(weight("n"), true)],
            fields: vec![weight("Weight")],
            lineage: vec![0],
        }],
        multiclasses: Vec::new(),
        globals: ["op", "op2"]
            .map(|name| Variable {
                name: name.to_owned(),
                ty: Type::Record(0),
            })
            .into(),
        locals: Vec::new(),
        iterators: Vec::new(),
        is_in_multiclass: false,
    };
    let statements: String = (0..size * 5).map(|_| generator.top_level()).collect();
    format!("{PRELUDE}{statements}")
}

#[derive(Clone, PartialEq)]
enum Type {
    Bit,
    Bits(usize),
    Int,
    String,
    Dag,
    List(Box<Type>),
    /// An index into the classes.
    Record(usize),
}

impl Type {
    fn list(&self) -> Self {
        Self::List(Box::new(self.clone()))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bit => write!(formatter, "bit"),
            Self::Bits(width) => write!(formatter, "bits<{width}>"),
            Self::Int => write!(formatter, "int"),
            Self::String => write!(formatter, "string"),
            Self::Dag => write!(formatter, "dag"),
            Self::List(element) => write!(formatter, "list<{element}>"),
            Self::Record(0) => write!(formatter, "Node"),
            Self::Record(class) => write!(formatter, "Class{class}"),
        }
    }
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
}

/// A class or a multiclass.
#[derive(Clone)]
struct Template {
    name: String,
    /// Each with whether it has a default.
    parameters: Vec<(Variable, bool)>,
    fields: Vec<Variable>,
    /// The class and its ancestors.
    lineage: Vec<usize>,
}

struct Generator {
    random: Random,
    names: usize,
    classes: Vec<Template>,
    multiclasses: Vec<Template>,
    globals: Vec<Variable>,
    locals: Vec<Variable>,
    /// The variables of the enclosing loops, which make the names of records distinct.
    iterators: Vec<String>,
    is_in_multiclass: bool,
}

impl Generator {
    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn variable(&mut self, stem: &str, ty: Type) -> Variable {
        Variable {
            name: self.fresh(stem),
            ty,
        }
    }

    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.below(choices.len())]
    }

    fn any_class(&mut self) -> usize {
        self.random.below(self.classes.len())
    }

    fn any_type(&mut self) -> Type {
        match self.random.below(12) {
            0 => Type::Bit,
            1 | 2 => Type::Bits(*self.random.pick(&[1, 2, 4, 4, 8])),
            3 | 4 => Type::Int,
            5 | 6 => Type::String,
            7 => Type::Dag,
            8 | 9 => self.any_type().list(),
            _ => Type::Record(self.any_class()),
        }
    }

    /// From `least` to `most` items, separated by commas.
    fn several(
        &mut self,
        least: i64,
        most: i64,
        mut item: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..self.random.range(least..=most))
            .map(|_| item(self))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Runs `body` with further locals, and forgets those that it adds too.
    fn scoped<T>(&mut self, locals: &[Variable], body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.locals.len();
        self.locals.extend_from_slice(locals);
        let result = body(self);
        self.locals.truncate(outer);
        result
    }
}
