//! Random expressions, most of which are valid.
//!
//! An integer is asked for by its *room*: with room `n` it lies in `-2^n..2^n`. That is coarser than the
//! generator's ranges, and now and then it is exceeded on purpose, so the generator has the last word.

mod conditions;
mod functions;
mod integers;
mod lanes;

use intrinsics_harness::Random;
use num_bigint::BigInt;

use crate::case::{Signature, Type};
use crate::expression::{Expression, Function, Int, Name, Style};

/// The most room for a value that is compared, shifted right, divided or named.
const EXACT: u32 = 127;

/// Few, so that they hide one another and the operands. Some are keywords of C.
const LOCALS: [Name; 8] = ["x", "y", "a", "b", "i", "total", "result", "long"];

/// An immediate's name, its record, and some of its values.
pub type Immediate = (Name, &'static str, &'static [i64]);

const IMMEDIATES: [Immediate; 6] = [
    ("small", "UImm<3>", &[0, 1, 5, 7]),
    ("shift", "Range<1, 64>", &[1, 31, 32, 63, 64]),
    ("offset", "SImm<8, 2>", &[-512, -4, 0, 508]),
    ("mask", "UImm<32>", &[0, 0x8000_0000, 0xffff_ffff]),
    ("side", "Side", &[-1, 0, 5]),
    ("flag", "Flag<>", &[0, 1]),
];

/// The names that `cases.td` declares.
pub const CONSTANTS: [(Name, i64); 6] = [
    ("false", 0),
    ("true", 1),
    ("LEFT", -1),
    ("STILL", 0),
    ("RIGHT", 5),
    ("HALF", 1 << 14),
];

/// A definition, before the generator has seen it.
pub struct Composed {
    pub name: String,
    /// With no results, the body is an integer that is yet to get a type.
    pub signature: Signature,
    pub immediates: Vec<Immediate>,
    pub body: Expression,
    pub functions: Vec<Function>,
    /// What `with` calls `W`.
    pub named_type: Option<Int>,
    /// What it calls `N`, and `E`.
    pub named_values: Vec<(Name, Expression)>,
    /// The numbers that the text mentions.
    pub landmarks: Vec<i128>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bool,
    Integer {
        room: u32,
    },
    /// From 0 to `most`.
    Natural {
        most: u32,
    },
    /// An integer whose type the generator knows too.
    Typed(Int),
    Vector {
        bits: u32,
    },
}

struct Composer<'a> {
    random: &'a mut Random,
    composed: Composed,
    scope: Vec<(Name, Kind)>,
    callables: Vec<functions::Callable>,
    uses_pointer_size: bool,
    /// A function sees neither `with` nor other functions.
    is_in_function: bool,
    /// How often the expression in hand runs.
    repeats: u32,
}

pub fn compose(name: String, random: &mut Random) -> Composed {
    let signature = Signature {
        operands: Vec::new(),
        immediates: Vec::new(),
        results: Vec::new(),
    };
    let mut composer = Composer {
        uses_pointer_size: random.one_in(8),
        random,
        composed: Composed {
            name,
            signature,
            immediates: Vec::new(),
            body: Expression::number(0),
            functions: Vec::new(),
            named_type: None,
            named_values: Vec::new(),
            landmarks: Vec::new(),
        },
        scope: Vec::new(),
        callables: Vec::new(),
        is_in_function: false,
        repeats: 1,
    };
    composer.declare_operands();
    composer.declare_names();
    composer.composed.body = composer.body();
    composer.composed
}

/// The room that every value of a type has.
fn room_of(of: Int) -> u32 {
    match of {
        Int::Sized { bits, signed } => bits - u32::from(signed),
        Int::Pointer { signed } => 64 - u32::from(signed),
        Int::Named(_) => 64,
    }
}

impl Kind {
    fn room(self) -> Option<u32> {
        match self {
            Self::Integer { room } => Some(room),
            Self::Natural { most } => Some(most.checked_ilog2().map_or(0, |log| log + 1)),
            Self::Typed(of) => Some(room_of(of)),
            Self::Bool | Self::Vector { .. } => None,
        }
    }
}

impl Composer<'_> {
    fn declare_operands(&mut self) {
        for (position, name) in ["a", "b", "c", "d"].into_iter().enumerate() {
            if position > 1 && self.random.one_in(2) {
                break;
            }
            let of = match self.random.below(10) {
                0 if position > 0 => Type::Bool,
                1 | 2 if position > 0 => self.vector_type(),
                3..=5 if position > 0 => self.composed.signature.operands[0].1,
                _ => Type::Int(self.machine_type()),
            };
            let kind = match of {
                Type::Bool => Kind::Bool,
                Type::Int(of) => Kind::Typed(of),
                _ => Kind::Vector { bits: of.bits(64) },
            };
            self.composed.signature.operands.push((name, of));
            self.scope.push((name, kind));
        }
        for immediate @ (name, record, values) in IMMEDIATES {
            if self.random.one_in(12) {
                let kind = match (name, values[0], values[values.len() - 1]) {
                    ("flag", ..) => Kind::Bool,
                    (_, 0.., most) => Kind::Natural { most: most as u32 },
                    _ => Kind::Integer { room: 9 },
                };
                self.composed.immediates.push(immediate);
                self.composed.signature.immediates.push((name, record));
                self.scope.push((name, kind));
            }
        }
    }

    fn body(&mut self) -> Expression {
        let depth = *self.random.pick(&[1, 2, 2, 3, 3, 4]);
        let (results, body) = match self.random.below(10) {
            0 => {
                let (first, second) = (self.result(depth - 1), self.result(depth - 1));
                (
                    vec![first.0, second.0],
                    Expression::Tuple(vec![first.1, second.1]),
                )
            }
            5.. if !self.uses_pointer_size => {
                let room = self.room(EXACT);
                (Vec::new(), self.integer(depth, room))
            }
            _ => {
                let (of, value) = self.result(depth);
                (vec![of], value)
            }
        };
        self.composed.signature.results = results;
        body
    }

    fn result(&mut self, depth: u32) -> (Type, Expression) {
        let (int, vector) = (self.machine_type(), self.vector_type());
        match (self.random.below(8), int) {
            (0, _) => (Type::Bool, self.condition(depth)),
            (1 | 2, _) => (vector, self.lanes(depth, vector.bits(64), false)),
            (3 | 4, Int::Sized { bits, .. }) => (Type::Int(int), self.lanes(depth, bits, false)),
            _ => (Type::Int(int), self.fitting(depth, int)),
        }
    }

    fn vector_type(&mut self) -> Type {
        *self.random.pick(&[Type::Bytes, Type::Halves, Type::Triple])
    }

    fn machine_type(&mut self) -> Int {
        let (bits, signed) = (8 << self.random.below(4), self.random.one_in(2));
        if self.uses_pointer_size && self.random.one_in(2) {
            Int::Pointer { signed }
        } else {
            Int::Sized { bits, signed }
        }
    }

    /// A type of any width, whose values have `room`.
    fn type_within(&mut self, room: u32) -> Int {
        let machine = self.machine_type();
        let is_named = self.composed.named_type.is_some() && !self.is_in_function;
        match self.random.below(3) {
            0 if is_named && room >= 64 => Int::Named("W"),
            0 | 1 if room_of(machine) <= room => machine,
            _ => match self.room(room.min(128)) {
                bits @ 1.. if bits == 128 || self.random.one_in(2) => Int::unsigned(bits),
                room => Int::signed(room + 1),
            },
        }
    }

    /// At most `most`, and often at the edge of a machine type.
    fn room(&mut self, most: u32) -> u32 {
        let edge = *self
            .random
            .pick(&[7, 8, 15, 16, 31, 32, 33, 63, 64, 65, 127, 128]);
        match self.random.below(4) {
            0 => self.random.below(most as usize + 1) as u32,
            _ => edge.min(most),
        }
    }

    /// Mostly from 0 to 3, and within `room`.
    fn number(&mut self, room: u32) -> Expression {
        let room = room.min(EXACT);
        let edge = BigInt::from(1) << self.room(room);
        let value = match self.random.below(8) {
            0 => edge - 1,
            1 => -edge,
            2 => edge >> 1,
            3 => (BigInt::from(self.random.u64()) * self.random.u64()) % edge,
            _ => BigInt::from(self.random.range(-3..=12)) % (BigInt::from(1) << room),
        };
        self.composed.landmarks.extend(i128::try_from(&value).ok());
        Expression::Number(value)
    }

    /// A name in sight that `accept` makes something of. The newest are the likeliest.
    fn variable<T>(&mut self, accept: impl Fn(Kind) -> Option<T>) -> Option<(Name, T)> {
        let is_hidden = |at: usize, name| self.scope[at + 1..].iter().any(|it| it.0 == name);
        let mut found: Vec<_> = (self.scope.iter().enumerate())
            .filter(|&(at, &(name, _))| !is_hidden(at, name))
            .filter_map(|(_, &(name, kind))| Some((name, accept(kind)?)))
            .collect();
        if found.is_empty() || self.random.one_in(4) {
            return found.pop();
        }
        Some(found.swap_remove(self.random.below(found.len())))
    }

    fn local(&mut self) -> Name {
        LOCALS[self.random.below(LOCALS.len())]
    }

    fn two_locals(&mut self) -> [Name; 2] {
        let first = self.random.below(LOCALS.len());
        [LOCALS[first], LOCALS[(first + 1) % LOCALS.len()]]
    }

    fn within<T>(&mut self, names: &[(Name, Kind)], compose: impl FnOnce(&mut Self) -> T) -> T {
        self.scope.extend(names);
        let inner = compose(self);
        self.scope.truncate(self.scope.len() - names.len());
        inner
    }

    fn built_in(
        &mut self,
        function: Name,
        of: Option<Int>,
        arguments: Vec<Expression>,
    ) -> Expression {
        let style = Style {
            is_method: self.random.one_in(3),
            shows_type: true,
        };
        Expression::BuiltIn {
            function,
            of,
            arguments,
            style,
        }
    }
}
