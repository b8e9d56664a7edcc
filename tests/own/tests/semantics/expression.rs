//! The integer language as a tree, and its text.

use std::fmt::{self, Display, Formatter};

use num_bigint::BigInt;

pub type Name = &'static str;

/// An integer type.
#[derive(Clone, Copy, PartialEq)]
pub enum Int {
    Sized {
        bits: u32,
        signed: bool,
    },
    Pointer {
        signed: bool,
    },
    /// A function's type parameter, or a type that `with` names.
    Named(Name),
}

/// A `bool`, or an integer.
#[derive(Clone, Copy)]
pub struct Lane(pub Option<Int>);

pub enum Expression {
    Number(BigInt),
    Name(Name),
    /// Such as `i16::MIN`.
    Constant(Int, Name),
    Negate(Box<Self>),
    Complement(Box<Self>),
    Not(Box<Self>),
    Binary(Box<Self>, Name, Box<Self>),
    Cast(Box<Self>, Int),
    BuiltIn {
        function: Name,
        of: Option<Int>,
        arguments: Vec<Self>,
        style: Style,
    },
    /// A call of a shared function or of a closure.
    Call(String, Option<Int>, Vec<Self>),
    If(Box<[Self; 3]>),
    /// The last expression is that of `_`.
    Match(Box<Self>, Vec<Arm>, Box<Self>),
    /// Several names take a tuple apart. The string is the type, with its colon.
    Let(Vec<Name>, String, Box<[Self; 2]>),
    Tuple(Vec<Self>),
    Lane(Lane, Box<[Self; 2]>),
    Lanes {
        lane: Lane,
        each: Loop,
        shows_count: bool,
    },
    Sum(Loop),
    Fold {
        of: Int,
        first: Box<Self>,
        total: Name,
        each: Loop,
    },
}

#[derive(Clone, Copy)]
pub struct Style {
    pub is_method: bool,
    pub shows_type: bool,
}

pub struct Arm {
    /// Inclusive ranges.
    pub patterns: Vec<(i64, i64)>,
    pub value: Expression,
}

pub struct Loop {
    pub start: u32,
    pub end: u32,
    pub index: Name,
    pub body: Box<Expression>,
}

/// A shared function, or a closure that `with` names.
pub struct Function {
    pub name: String,
    pub is_closure: bool,
    pub is_generic: bool,
    /// Each with its type as written.
    pub parameters: Vec<(Name, String)>,
    pub result: String,
    pub body: Expression,
}

impl Int {
    pub const fn unsigned(bits: u32) -> Self {
        Self::Sized {
            bits,
            signed: false,
        }
    }

    pub const fn signed(bits: u32) -> Self {
        Self::Sized { bits, signed: true }
    }
}

impl Expression {
    pub fn number(value: impl Into<BigInt>) -> Self {
        Self::Number(value.into())
    }

    pub fn binary(self, operator: Name, right: Self) -> Self {
        Self::Binary(self.into(), operator, right.into())
    }

    pub fn cast(self, to: Int) -> Self {
        Self::Cast(self.into(), to)
    }

    pub fn bind(self, name: Name, body: Self) -> Self {
        Self::Let(vec![name], String::new(), [self, body].into())
    }

    /// Its text where an operator or a method follows or precedes it.
    fn operand(&self) -> String {
        match self {
            Self::Number(value) if *value >= BigInt::ZERO => self.to_string(),
            Self::Name(_) | Self::Constant(..) | Self::BuiltIn { .. } | Self::Call(..) => {
                self.to_string()
            }
            Self::Lane(..) | Self::Sum(_) | Self::Fold { .. } => self.to_string(),
            _ => format!("({self})"),
        }
    }

    /// Its text as the inside of a block.
    pub fn statements(&self) -> String {
        let Self::Let(names, annotation, parts) = self else {
            return self.to_string();
        };
        let pattern = match names[..] {
            [name] => name.to_owned(),
            _ => format!("({})", names.join(", ")),
        };
        let [value, body] = &**parts;
        format!("let {pattern}{annotation} = {value}; {}", body.statements())
    }
}

pub fn list(items: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

fn turbofish(of: Option<Int>) -> String {
    of.map(|of| format!("::<{of}>")).unwrap_or_default()
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) if value.bits() > 16 => write!(f, "{value:#x}"),
            Self::Number(value) => write!(f, "{value}"),
            Self::Name(name) => f.write_str(name),
            Self::Constant(of, name) => write!(f, "{of}::{name}"),
            Self::Negate(value) => write!(f, "-{}", value.operand()),
            Self::Complement(value) | Self::Not(value) => write!(f, "!{}", value.operand()),
            Self::Binary(left, operator, right) => {
                write!(f, "{} {operator} {}", left.operand(), right.operand())
            }
            Self::Cast(value, to) => write!(f, "{} as {to}", value.operand()),
            Self::BuiltIn {
                function,
                of,
                arguments,
                style,
            } => {
                let of = turbofish(of.filter(|_| style.shows_type));
                if style.is_method {
                    let (first, rest) = (arguments[0].operand(), list(&arguments[1..]));
                    write!(f, "{first}.{function}{of}({rest})")
                } else {
                    write!(f, "{function}{of}({})", list(arguments))
                }
            }
            Self::Call(name, of, arguments) => {
                write!(f, "{name}{}({})", turbofish(*of), list(arguments))
            }
            Self::If(parts) => {
                let [condition, yes, no] = &**parts;
                write!(f, "if {condition} {{ {} }} else ", yes.statements())?;
                match no {
                    Self::If(_) => write!(f, "{no}"),
                    _ => write!(f, "{{ {} }}", no.statements()),
                }
            }
            Self::Match(subject, arms, otherwise) => {
                let subject = subject.operand();
                write!(f, "match {subject} {{ {}, _ => {otherwise} }}", list(arms))
            }
            Self::Let(..) => write!(f, "{{ {} }}", self.statements()),
            Self::Tuple(members) => write!(f, "({})", list(members)),
            Self::Lane(lane, parts) => write!(f, "lane::<{lane}>({})", list(&**parts)),
            Self::Lanes {
                lane,
                each,
                shows_count,
            } => {
                write!(f, "lanes::<{lane}")?;
                if *shows_count {
                    write!(f, ", {}", each.end)?;
                }
                write!(f, ">(|{}| {})", each.index, each.body)
            }
            Self::Sum(Loop {
                start,
                end,
                index,
                body,
            }) => write!(f, "sum({start}..{end}, |{index}| {body})"),
            Self::Fold {
                of,
                first,
                total,
                each,
            } => write!(
                f,
                "fold::<{of}>({}..{}, {first}, |{total}, {}| {})",
                each.start, each.end, each.index, each.body
            ),
        }
    }
}

impl Display for Arm {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let pattern = |&(low, high): &(i64, i64)| match high - low {
            0 => low.to_string(),
            1 => format!("{low}..{}", high + 1),
            _ => format!("{low}..={high}"),
        };
        let patterns = Vec::from_iter(self.patterns.iter().map(pattern));
        write!(f, "{} => {}", patterns.join(" | "), self.value)
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_closure {
            let names = list(self.parameters.iter().map(|(name, _)| name));
            return write!(f, "|{names}| {}", self.body);
        }
        write!(
            f,
            "fn {}{}({}) -> {} {{ {} }}",
            self.name,
            if self.is_generic { "<T>" } else { "" },
            list((self.parameters.iter()).map(|(name, of)| format!("{name}: {of}"))),
            self.result,
            self.body.statements()
        )
    }
}

impl Display for Int {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let letter = |signed| if signed { 'i' } else { 'u' };
        match *self {
            Self::Sized { bits, signed } => write!(f, "{}{bits}", letter(signed)),
            Self::Pointer { signed } => write!(f, "{}size", letter(signed)),
            Self::Named(name) => f.write_str(name),
        }
    }
}

impl Display for Lane {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(int) => int.fmt(f),
            None => f.write_str("bool"),
        }
    }
}
