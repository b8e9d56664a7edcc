//! Values, each stored once, so that copying or comparing one is copying or comparing a number.

use std::hash::{BuildHasher, Hasher};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHasher};

use super::{Kind, RecordId, Store, Type};
use crate::diagnostic::Result;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(u32);

/// A string value that serves as an identifier.
pub type Name = Id;

/// Integers below this have fixed ids and need no lookup.
const SMALL_INTS: u32 = 1024;
const FIRST_INT: u32 = 3;

impl Id {
    pub const UNSET: Self = Self(0);
    pub const ZERO: Self = Self(FIRST_INT);
    pub const ONE: Self = Self(FIRST_INT + 1);

    pub fn bit(set: bool) -> Self {
        Self(1 + u32::from(set))
    }

    /// The `int` 0 or 1.
    pub fn truth(holds: bool) -> Self {
        Self(FIRST_INT + u32::from(holds))
    }
}

/// What could change a value: a Bloom filter of the variables that it mentions, and two special causes.
///
/// A substitution whose own filter is disjoint skips the value without looking inside.
pub mod triggers {
    /// The completion of a record, which settles lookups by name.
    pub const COMPLETION: u32 = 1 << 31;
    /// Any substitution, even of nothing that the value mentions.
    pub const ANYTHING: u32 = 1 << 30;
    pub const VARIABLES: u32 = ANYTHING - 1;

    pub fn variable(name: super::Name) -> u32 {
        1 << (name.0 % 30)
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    /// Whether it is made of literals and records alone.
    pub is_literal: bool,
    depth: u16,
    pub ty: Type,
    pub triggers: u32,
    /// Roughly the bytes that it prints as. Sharing can make that exponential in the memory it takes.
    pub weight: u32,
    /// With `len`, a range of the operands or of the text; or an integer's two halves; or a record.
    start: u32,
    len: u32,
}

impl Node {
    fn leaf(kind: Kind, ty: Type, start: u32, len: u32) -> Self {
        Self {
            kind,
            is_literal: true,
            depth: 0,
            ty,
            triggers: 0,
            weight: 3,
            start,
            len,
        }
    }

    fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    fn int(&self) -> i64 {
        (u64::from(self.len) << 32 | u64::from(self.start)) as i64
    }
}

pub struct Values {
    nodes: Vec<Node>,
    operands: Vec<Id>,
    /// Bytes, since `!substr` may cut a character in two.
    text: Vec<u8>,
    /// Each id stands with its hash, so that growing the table does not visit the nodes.
    table: HashTable<(Id, u32)>,
}

/// Stretches a stored hash over the bits that the table reads, which are the lowest and the highest.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Values {
    pub fn new() -> Self {
        let mut nodes = vec![Node::leaf(Kind::Unset, Type::NONE, 0, 0)];
        nodes.extend((0..2).map(|bit| Node::leaf(Kind::Bit, Type::BIT, bit, 0)));
        nodes.extend((0..SMALL_INTS).map(|int| Node::leaf(Kind::Int, Type::INT, int, 0)));
        Self {
            nodes,
            operands: Vec::new(),
            text: Vec::new(),
            table: HashTable::new(),
        }
    }

    #[inline]
    fn find(&self, hash: u32, is_same: impl Fn(&Node) -> bool) -> Option<Id> {
        let is_match =
            |&(id, stored): &(Id, u32)| stored == hash && is_same(&self.nodes[id.0 as usize]);
        self.table.find(widen(hash), is_match).map(|&(id, _)| id)
    }

    fn push(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        Id(self.nodes.len() as u32 - 1)
    }

    fn find_text(&self, kind: Kind, text: &[u8]) -> Result<Id, u32> {
        let hash = FxBuildHasher.hash_one(text) as u32;
        self.find(hash, |node| {
            node.kind == kind && self.text[node.range()] == *text
        })
        .ok_or(hash)
    }
}

impl Store {
    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.values.nodes[id.0 as usize]
    }

    #[inline]
    pub fn kind(&self, id: Id) -> Kind {
        self.node(id).kind
    }

    #[inline]
    pub fn type_of(&self, id: Id) -> Type {
        self.node(id).ty
    }

    /// The operands of a value that is known to have some.
    #[inline]
    pub fn operands(&self, id: Id) -> &[Id] {
        &self.values.operands[self.node(id).range()]
    }

    #[inline]
    pub fn operands_if(&self, kind: Kind, id: Id) -> Option<&[Id]> {
        (self.kind(id) == kind).then(|| self.operands(id))
    }

    #[inline]
    pub fn as_list(&self, id: Id) -> Option<&[Id]> {
        self.operands_if(Kind::List, id)
    }

    #[inline]
    pub fn as_text(&self, id: Id) -> Option<&[u8]> {
        let node = self.node(id);
        matches!(node.kind, Kind::String | Kind::Code).then(|| &self.values.text[node.range()])
    }

    /// The spelling of an identifier, or of the name of a finished record.
    pub fn spelling(&self, name: Name) -> &str {
        self.as_text(name)
            .and_then(|text| str::from_utf8(text).ok())
            .unwrap_or_default()
    }

    #[inline]
    pub fn as_def(&self, id: Id) -> Option<RecordId> {
        let node = self.node(id);
        (node.kind == Kind::Def).then_some(RecordId(node.start))
    }

    /// An `int`, and nothing that only converts to one.
    #[inline]
    pub fn as_int(&self, id: Id) -> Option<i64> {
        let node = self.node(id);
        (node.kind == Kind::Int).then(|| node.int())
    }

    /// An `int`, a `bit`, or `bits` that are all known.
    #[inline]
    pub fn as_number(&self, id: Id) -> Option<i64> {
        let node = self.node(id);
        match node.kind {
            Kind::Int | Kind::Bit => Some(node.int()),
            Kind::Bits if node.is_literal => self.bits_as_number(id),
            _ => None,
        }
    }

    fn bits_as_number(&self, id: Id) -> Option<i64> {
        self.operands(id)
            .iter()
            .zip(0..)
            .try_fold(0, |number, (&bit, index)| {
                let node = self.node(bit);
                // Bits past the 64th wrap around, as they do in LLVM's builds.
                (node.kind == Kind::Bit).then(|| number | node.int().wrapping_shl(index))
            })
    }

    fn insert(&mut self, hash: u32, node: Node, extra_bytes: usize) -> Result<Id> {
        self.budget.allocate(size_of::<Node>() + 16 + extra_bytes)?;
        self.budget.spend(8)?;
        let id = self.values.push(node);
        self.values
            .table
            .insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        Ok(id)
    }

    #[inline]
    pub fn int(&mut self, int: i64) -> Result<Id> {
        if (0..i64::from(SMALL_INTS)).contains(&int) {
            return Ok(Id(FIRST_INT + int as u32));
        }
        self.large_int(int)
    }

    fn large_int(&mut self, int: i64) -> Result<Id> {
        let hash = FxBuildHasher.hash_one(int) as u32;
        match self
            .values
            .find(hash, |node| node.kind == Kind::Int && node.int() == int)
        {
            Some(id) => Ok(id),
            None => self.insert(
                hash,
                Node::leaf(Kind::Int, Type::INT, int as u32, (int >> 32) as u32),
                0,
            ),
        }
    }

    pub fn string(&mut self, text: impl AsRef<[u8]>) -> Result<Id> {
        self.text(Kind::String, text.as_ref())
    }

    /// A string or a code literal.
    pub fn text(&mut self, kind: Kind, text: &[u8]) -> Result<Id> {
        self.budget.spend(text.len() / 16)?;
        self.values.find_text(kind, text).or_else(|hash| {
            limits::check_string(text.len())?;
            let start = offset(self.values.text.len())?;
            self.values.text.extend_from_slice(text);
            let leaf = Node::leaf(kind, Type::STRING, start, text.len() as u32);
            self.insert(
                hash,
                Node {
                    weight: leaf.len,
                    ..leaf
                },
                text.len(),
            )
        })
    }

    /// The string, if the program ever made it. No record or field has any other name.
    pub fn find_name(&self, text: &[u8]) -> Option<Name> {
        self.values.find_text(Kind::String, text).ok()
    }

    /// The value that refers to `record`, which takes the record's type as it now stands.
    pub fn def_value(&mut self, record: RecordId) -> Id {
        if self[record].value == Id::UNSET {
            let leaf = Node::leaf(Kind::Def, self[record].ty, record.0, 0);
            self[record].value = self.values.push(Node {
                weight: self.node(self[record].name).weight,
                ..leaf
            });
        }
        self[record].value
    }

    pub fn variable(&mut self, name: Name, ty: Type) -> Result<Id> {
        self.make(Kind::Variable, ty, &[name])
    }

    pub fn list(&mut self, element: Type, elements: &[Id]) -> Result<Id> {
        let ty = self.list_type(element)?;
        self.make(Kind::List, ty, elements)
    }

    pub fn bits(&mut self, bits: &[Id]) -> Result<Id> {
        let ty = self.bits_type(bits.len())?;
        self.make(Kind::Bits, ty, bits)
    }

    /// A compound value as it stands, with no operator applied.
    pub fn make(&mut self, kind: Kind, ty: Type, operands: &[Id]) -> Result<Id> {
        let base = self.stack.len();
        self.stack.extend_from_slice(operands);
        self.make_from_stack(kind, ty, base)
    }

    /// Like [`Self::make`], with operands that it pops off the stack, down to `base`.
    pub fn make_from_stack(&mut self, kind: Kind, ty: Type, base: usize) -> Result<Id> {
        let operands = &self.stack[base..];
        self.budget.spend(1 + operands.len() / 2)?;
        let mut hasher = FxHasher::default();
        hasher.write_u64(u64::from(ty.0) << 8 | kind as u64);
        operands
            .iter()
            .for_each(|operand| hasher.write_u32(operand.0));
        let hash = hasher.finish() as u32;
        let values = &self.values;
        let found = values.find(hash, |node| {
            node.kind == kind && node.ty == ty && values.operands[node.range()] == *operands
        });
        let id = match found {
            Some(id) => id,
            None => {
                let node = self.summarize(kind, ty, operands)?;
                self.values.operands.extend_from_slice(operands);
                self.insert(hash, node, size_of_val(operands))?
            }
        };
        self.stack.truncate(base);
        Ok(id)
    }

    fn summarize(&self, kind: Kind, ty: Type, operands: &[Id]) -> Result<Node> {
        let count = if kind == Kind::Dag {
            operands.len() / 2 - 1
        } else {
            operands.len()
        };
        limits::check_elements(count as u64)?;
        let mut node = Node::leaf(
            kind,
            ty,
            offset(self.values.operands.len())?,
            operands.len() as u32,
        );
        node.is_literal = matches!(kind, Kind::Bits | Kind::List | Kind::Dag | Kind::Cond);
        let mut weight = 2;
        for &operand in operands {
            let operand = self.node(operand);
            node.is_literal &= operand.is_literal;
            node.triggers |= operand.triggers;
            node.depth = node.depth.max(operand.depth + 1);
            weight += operand.weight as usize + 2;
        }
        if node.depth > limits::VALUE_DEPTH {
            return Err(limits::exceeded(
                "the nesting of a value",
                limits::VALUE_DEPTH,
            ));
        }
        if weight > limits::VALUE_BYTES {
            return Err(limits::exceeded("the size of a value", "16 MiB"));
        }
        node.weight = weight as u32;
        node.triggers |= match kind {
            Kind::Variable => triggers::variable(operands[0]),
            Kind::AnonymousName => triggers::variable(operands[0]) | triggers::COMPLETION,
            Kind::Cast | Kind::Exists | Kind::Instances => triggers::COMPLETION,
            Kind::And | Kind::Or if self.short_circuit(kind, operands[0]).is_some() => {
                triggers::ANYTHING
            }
            Kind::Bits if !operands.iter().all(|&bit| self.is_own_bit(bit)) => triggers::ANYTHING,
            _ => 0,
        };
        Ok(node)
    }
}

fn offset(length: usize) -> Result<u32> {
    u32::try_from(length).map_err(|_| limits::exceeded("the size of all values", "4 GiB"))
}
