//! Runs a typed tree on given operands.
//!
//! Integers wrap at 256 bits. The checker has seen that only the low bits of a wider one are used.

use std::rc::Rc;

use ethnum::I256;

use super::float;
use super::syntax::{Arithmetic, Comparison};
use super::tree::{Expression, Function, Indices, IntegerType, Operation, Type, Variable};

/// What pointers point into.
pub(crate) trait Memory {
    /// `None` if there is nothing at these addresses.
    fn reach(&mut self, address: u64, bytes: usize, is_store: bool) -> Option<&mut [u8]>;
}

pub(crate) struct Outcome {
    /// Each part of the result, from its low byte up. An integer goes on beyond its type.
    pub results: Vec<Vec<u8>>,
    /// `None` if nothing could have saturated.
    pub has_saturated: Option<bool>,
}

/// Runs `function` where `usize` has `word` bits. Each argument is its bytes, from the lowest.
///
/// It gives `None` if an assertion fails, or an access misses `memory`.
pub(crate) fn run(
    function: &Function,
    arguments: &[Vec<u8>],
    word: u32,
    memory: &mut dyn Memory,
) -> Option<Outcome> {
    let mut machine = Machine {
        variables: Vec::new(),
        word,
        memory,
        has_saturated: None,
    };
    let arguments = function.parameters.iter().zip(arguments);
    let arguments = arguments.map(|((_, ty), bytes)| Value::decode(ty, bytes));
    let mut results = Vec::new();
    (machine.call(function, arguments.collect())?).flatten(&mut results);
    Some(Outcome {
        results,
        has_saturated: machine.has_saturated,
    })
}

#[derive(Clone)]
enum Value {
    /// Also a `bool`, a float's encoding or an address.
    Integer(I256),
    Vector(Rc<[u8]>),
    Tuple(Vec<Value>),
}

impl Value {
    const NOTHING: Self = Self::Tuple(Vec::new());

    fn decode(ty: &Type, bytes: &[u8]) -> Self {
        match ty {
            Type::Vector(_) => Self::Vector(bytes.into()),
            _ => Self::Integer(integer(bytes, ty.declared().is_some_and(|it| it.signed))),
        }
    }

    fn flatten(self, parts: &mut Vec<Vec<u8>>) {
        match self {
            Self::Integer(value) => parts.push(value.to_le_bytes().to_vec()),
            Self::Vector(bytes) => parts.push(bytes.to_vec()),
            Self::Tuple(values) => values.into_iter().for_each(|it| it.flatten(parts)),
        }
    }
}

fn integer(bytes: &[u8], is_signed: bool) -> I256 {
    let is_negative = is_signed && bytes.last().is_some_and(|&it| it >= 0x80);
    let mut extended = [if is_negative { 0xff } else { 0 }; 32];
    extended[..bytes.len()].copy_from_slice(bytes);
    I256::from_le_bytes(extended)
}

fn values(indices: &Indices) -> impl Iterator<Item = i64> + use<> {
    let start = i64::from(indices.start);
    start..start + i64::from(indices.count)
}

struct Machine<'a> {
    /// The innermost is last. A function names none of its callers' variables.
    variables: Vec<(u32, Value)>,
    word: u32,
    memory: &'a mut dyn Memory,
    has_saturated: Option<bool>,
}

impl Machine<'_> {
    fn call(&mut self, function: &Function, arguments: Vec<Value>) -> Option<Value> {
        let outer = self.variables.len();
        let names = function.parameters.iter().map(|(name, _)| name.id);
        self.variables.extend(names.zip(arguments));
        let value = self.value(&function.body);
        self.variables.truncate(outer);
        value
    }

    fn with<T>(&mut self, name: &Variable, value: Value, run: impl FnOnce(&mut Self) -> T) -> T {
        self.variables.push((name.id, value));
        let result = run(self);
        self.variables.pop();
        result
    }

    fn at(&mut self, indices: &Indices, index: i64, body: &Expression) -> Option<Value> {
        let index = Value::Integer(index.into());
        self.with(&indices.variable, index, |this| this.value(body))
    }

    fn integer_at(&mut self, indices: &Indices, index: i64, body: &Expression) -> Option<I256> {
        let index = Value::Integer(index.into());
        self.with(&indices.variable, index, |this| this.integer(body))
    }

    fn integer(&mut self, expression: &Expression) -> Option<I256> {
        match self.value(expression)? {
            Value::Integer(value) => Some(value),
            _ => None,
        }
    }

    fn vector(&mut self, expression: &Expression) -> Option<Rc<[u8]>> {
        match self.value(expression)? {
            Value::Vector(bytes) => Some(bytes),
            _ => None,
        }
    }

    fn each(&mut self, expressions: &[Expression]) -> Option<Vec<Value>> {
        expressions.iter().map(|it| self.value(it)).collect()
    }

    fn size_of(&self, ty: &Type) -> Option<usize> {
        let bits = match ty {
            Type::Bool => 8,
            Type::Integer { declared, .. } => (*declared)?.bits,
            Type::Float(format) => format.bits(),
            Type::Vector(bits) => (*bits)?,
            Type::Pointer(_) => self.word,
            Type::Tuple(_) => return None,
        };
        Some(bits as usize / 8)
    }

    /// The bytes of a vector's lane, which has `size` of them.
    fn lane<T>(
        &mut self,
        operands: &[Expression],
        size: usize,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Option<T> {
        let (vector, index) = (self.vector(&operands[0])?, self.integer(&operands[1])?);
        vector.chunks_exact(size).nth(index.as_usize()).map(read)
    }

    fn block(&mut self, names: &[Vec<Variable>], operands: &[Expression]) -> Option<Value> {
        let outer = self.variables.len();
        for (names, operand) in names.iter().zip(operands) {
            let ids = names.iter().map(|it| it.id);
            match self.value(operand)? {
                Value::Tuple(parts) => self.variables.extend(ids.zip(parts)),
                value => self.variables.extend(ids.zip([value])),
            }
        }
        let value = self.value(&operands[names.len()]);
        self.variables.truncate(outer);
        value
    }

    fn value(&mut self, expression: &Expression) -> Option<Value> {
        let operands = &expression.operands[..];
        Some(Value::Integer(match &expression.operation {
            &Operation::Constant(value) => value,
            Operation::Variable(name) => {
                let (_, value) = self.variables.iter().rfind(|it| it.0 == name.id)?;
                return Some(value.clone());
            }
            &Operation::Arithmetic(operator) => {
                let left = self.integer(&operands[0])?;
                arithmetic(operator, left, self.integer(&operands[1])?)
            }
            &Operation::Compare(how) => {
                let left = self.integer(&operands[0])?;
                compare(how, left, self.integer(&operands[1])?).into()
            }
            Operation::Not if expression.ty == Type::Bool => self.integer(&operands[0])? ^ 1,
            Operation::Not => !self.integer(&operands[0])?,
            Operation::Abs => self.integer(&operands[0])?.wrapping_abs(),
            Operation::Wrap(to) => to.wrap(self.integer(&operands[0])?),
            Operation::Saturate(to) => {
                let (exact, range) = (self.integer(&operands[0])?, to.range());
                let value = exact.clamp(range.low, range.high);
                self.has_saturated = self.has_saturated.max(Some(value != exact));
                value
            }
            &Operation::Bits(name, width) => {
                let [value, distance, _] = self.words(operands)?;
                bits(name, width, value, distance)?.into()
            }
            &Operation::Float(name, format) => match (name, &operands[0].ty, self.words(operands)?)
            {
                ("convert", &Type::Float(from), [bits, ..]) => {
                    float::convert(bits, from, format).into()
                }
                (_, _, words) => float::call(name, format, words)?.into(),
            },
            Operation::Reinterpret(_) | Operation::Address | Operation::FromAddress => {
                self.integer(&operands[0])?
            }
            Operation::If => {
                let is_true = self.integer(&operands[0])? != 0;
                return self.value(&operands[if is_true { 1 } else { 2 }]);
            }
            Operation::Block(names) => return self.block(names, operands),
            Operation::Tuple => return self.each(operands).map(Value::Tuple),
            Operation::Call(function) => {
                let arguments = self.each(operands)?;
                return self.call(&function.0, arguments);
            }
            Operation::Lane(ty) => {
                self.lane(operands, ty.bits as usize / 8, |it| integer(it, ty.signed))?
            }
            Operation::Part => {
                let size = self.size_of(&expression.ty)?;
                return self.lane(operands, size, |it| Value::Vector(it.into()));
            }
            Operation::Table(_, entries) => *entries.get(self.integer(&operands[0])?.as_usize())?,
            Operation::Lanes(ty, indices) => {
                let mut bytes = Vec::new();
                for index in values(indices) {
                    let lane = self.integer_at(indices, index, &operands[0])?;
                    bytes.extend_from_slice(&lane.to_le_bytes()[..ty.bits as usize / 8]);
                }
                return Some(Value::Vector(bytes.into()));
            }
            Operation::Join => {
                let parts: Option<Vec<_>> = operands.iter().map(|it| self.vector(it)).collect();
                return Some(Value::Vector(parts?.concat().into()));
            }
            Operation::Reduce(operator, indices) => {
                values(indices).try_fold(I256::ZERO, |total, index| {
                    let term = self.integer_at(indices, index, &operands[0])?;
                    Some(arithmetic(*operator, total, term))
                })?
            }
            Operation::Fold(name, indices) => {
                let first = self.value(&operands[0])?;
                return values(indices).try_fold(first, |total, index| {
                    self.with(name, total, |this| this.at(indices, index, &operands[1]))
                });
            }
            Operation::For(indices) => {
                let mut steps = values(indices);
                return steps.try_fold(Value::NOTHING, |_, it| self.at(indices, it, &operands[0]));
            }
            Operation::Load(ty) => {
                let (address, size) = (self.integer(&operands[0])?.as_u64(), self.size_of(ty)?);
                return Some(Value::decode(ty, self.memory.reach(address, size, false)?));
            }
            Operation::Store(ty) => {
                let (address, size) = (self.integer(&operands[0])?.as_u64(), self.size_of(ty)?);
                let mut parts = Vec::new();
                self.value(&operands[1])?.flatten(&mut parts);
                let place = self.memory.reach(address, size, true)?;
                place.copy_from_slice(parts.first()?.get(..size)?);
                return Some(Value::NOTHING);
            }
            Operation::Offset => {
                let (pointer, bytes) = (self.integer(&operands[0])?, self.integer(&operands[1])?);
                IntegerType::unsigned(self.word).wrap(pointer.wrapping_add(bytes))
            }
            Operation::Assert(_) => {
                return (self.integer(&operands[0])? != 0).then_some(Value::NOTHING);
            }
        }))
    }

    /// The low bits of up to three operands.
    fn words(&mut self, operands: &[Expression]) -> Option<[u64; 3]> {
        let mut words = [0; 3];
        for (word, operand) in words.iter_mut().zip(operands) {
            *word = self.integer(operand)?.as_u64();
        }
        Some(words)
    }
}

fn arithmetic(operator: Arithmetic, x: I256, y: I256) -> I256 {
    let shift = || u32::try_from(y).unwrap_or(u32::MAX);
    match operator {
        Arithmetic::Add => x.wrapping_add(y),
        Arithmetic::Sub => x.wrapping_sub(y),
        Arithmetic::Mul => x.wrapping_mul(y),
        Arithmetic::Div => x.checked_div(y).unwrap_or(I256::ZERO),
        Arithmetic::Rem => x.checked_rem(y).unwrap_or(x),
        Arithmetic::And => x & y,
        Arithmetic::Or => x | y,
        Arithmetic::Xor => x ^ y,
        Arithmetic::Shl => x.checked_shl(shift()).unwrap_or(I256::ZERO),
        Arithmetic::Shr => x >> shift().min(I256::BITS - 1),
        Arithmetic::Min => x.min(y),
        Arithmetic::Max => x.max(y),
    }
}

fn compare(how: Comparison, x: I256, y: I256) -> bool {
    match how {
        Comparison::Equal => x == y,
        Comparison::Unequal => x != y,
        Comparison::Less => x < y,
        Comparison::AtMost => x <= y,
        Comparison::Greater => x > y,
        Comparison::AtLeast => x >= y,
    }
}

/// The method `name` of the unsigned integer of `width` bits.
fn bits(name: &str, width: u32, value: u64, distance: u64) -> Option<u64> {
    let unused = u64::BITS - width;
    let rotate_left = |distance: u64| {
        let moved = u128::from(value) << (distance % u64::from(width));
        (moved | moved >> width) as u64 & u64::MAX >> unused
    };
    Some(match name {
        "count_ones" => value.count_ones().into(),
        "leading_zeros" => (value.leading_zeros() - unused).into(),
        "trailing_zeros" => value.trailing_zeros().min(width).into(),
        "reverse_bits" => value.reverse_bits() >> unused,
        "swap_bytes" => value.swap_bytes() >> unused,
        "rotate_left" => rotate_left(distance),
        "rotate_right" => rotate_left(distance.wrapping_neg()),
        _ => return None,
    })
}
