//! Conditions that the immediates of one call must meet together.

/// The widths that `usize` can have.
pub const WORDS: [u32; 2] = [32, 64];

#[derive(Debug)]
pub struct Rule {
    /// As it is written, on one line.
    pub text: String,
    /// The immediates that it names, by their place among the intrinsic's immediates.
    pub immediates: Vec<usize>,
    pub test: Term,
    /// The trait of the `imm` module that checks it. Without one, an assertion does.
    pub bound: Option<String>,
}

/// A number, or a condition as 0 or 1. None can overflow an `i64`.
#[derive(Debug)]
pub enum Term {
    Number(i64),
    /// An index into [`Rule::immediates`].
    Immediate(usize),
    /// The width of `usize`.
    Word,
    Not(Box<Term>),
    Binary(Box<Term>, &'static Operator, Box<Term>),
}

#[derive(Debug)]
pub struct Operator {
    /// The same in Rust and in C.
    pub symbol: &'static str,
    /// For the name of a trait.
    pub word: &'static str,
    pub takes_conditions: bool,
    pub gives_condition: bool,
    apply: fn(i64, i64) -> i64,
}

impl Operator {
    const fn arithmetic(
        symbol: &'static str,
        word: &'static str,
        apply: fn(i64, i64) -> i64,
    ) -> Self {
        Self {
            symbol,
            word,
            takes_conditions: false,
            gives_condition: false,
            apply,
        }
    }

    const fn comparison(
        symbol: &'static str,
        word: &'static str,
        apply: fn(i64, i64) -> i64,
    ) -> Self {
        Self {
            gives_condition: true,
            ..Self::arithmetic(symbol, word, apply)
        }
    }

    const fn logic(symbol: &'static str, word: &'static str, apply: fn(i64, i64) -> i64) -> Self {
        Self {
            takes_conditions: true,
            ..Self::comparison(symbol, word, apply)
        }
    }
}

pub static OPERATORS: [Operator; 13] = [
    Operator::arithmetic("+", "Plus", |a, b| a + b),
    Operator::arithmetic("-", "Minus", |a, b| a - b),
    Operator::arithmetic("*", "Times", |a, b| a * b),
    Operator::arithmetic("%", "Rem", |a, b| a % b),
    Operator::arithmetic("&", "Mask", |a, b| a & b),
    Operator::comparison("==", "Eq", |a, b| (a == b).into()),
    Operator::comparison("!=", "Ne", |a, b| (a != b).into()),
    Operator::comparison("<", "Lt", |a, b| (a < b).into()),
    Operator::comparison("<=", "Le", |a, b| (a <= b).into()),
    Operator::comparison(">", "Gt", |a, b| (a > b).into()),
    Operator::comparison(">=", "Ge", |a, b| (a >= b).into()),
    Operator::logic("&&", "And", |a, b| a & b),
    Operator::logic("||", "Or", |a, b| a | b),
];

impl Term {
    /// `values` has one for each immediate of the rule.
    pub fn value(&self, values: &[i64], word: u32) -> i64 {
        match self {
            &Self::Number(number) => number,
            &Self::Immediate(index) => values[index],
            Self::Word => word.into(),
            Self::Not(inner) => inner.value(values, word) ^ 1,
            Self::Binary(left, operator, right) => {
                (operator.apply)(left.value(values, word), right.value(values, word))
            }
        }
    }

    /// As an expression of Rust or C, in which `leaf` spells the numbers as 64 bits.
    pub fn spell(&self, leaf: &impl Fn(&Self) -> String) -> String {
        let inner = |term: &Self| match term {
            Self::Binary(..) => format!("({})", term.spell(leaf)),
            _ => term.spell(leaf),
        };
        match self {
            Self::Not(term) => format!("!{}", inner(term)),
            Self::Binary(left, operator, right) => {
                format!("{} {} {}", inner(left), operator.symbol, inner(right))
            }
            _ => leaf(self),
        }
    }
}

impl Rule {
    /// `values` has one for each immediate of the intrinsic.
    pub fn holds(&self, values: &[i64], word: u32) -> bool {
        let own = Vec::from_iter(self.immediates.iter().map(|&index| values[index]));
        self.test.value(&own, word) != 0
    }
}
