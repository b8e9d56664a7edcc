//! Values, each stored once, so that copying or comparing one is copying or comparing a number.

use std::hash::{BuildHasher, Hasher};

use rustc_hash::{FxBuildHasher, FxHasher};

use super::index::{Index, hash_of};
use super::{Kind, RecordId, Store, Type};
use crate::diagnostic::Result;
use crate::limits;
use crate::source::Span;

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

    pub fn index(self) -> usize {
        self.0 as usize
    }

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
    flags: u8,
    pub depth: u16,
    pub ty: Type,
    pub triggers: u32,
    /// Roughly the bytes that it prints as. Sharing can make that exponential in the memory it takes.
    pub weight: u32,
    /// With `len`, a range of the operands or of the text; or an integer's two halves; or a record.
    start: u32,
    len: u32,
    /// The first value whose newest operand this was. Most values are found this way, through
    /// memory that was touched a moment ago, and never enter the hash table.
    first_user: Id,
}

impl Node {
    const CONCRETE: u8 = 1;
    const COMPLETE: u8 = 2;
    /// A `bit`, an `int`, or `bits` that are all known.
    const NUMBER: u8 = 4;

    fn leaf(kind: Kind, ty: Type, start: u32, len: u32) -> Self {
        let flags = match kind {
            Kind::Unset => Self::CONCRETE,
            Kind::Bit | Kind::Int => Self::CONCRETE | Self::COMPLETE | Self::NUMBER,
            _ => Self::CONCRETE | Self::COMPLETE,
        };
        Self {
            kind,
            flags,
            depth: 0,
            ty,
            triggers: 0,
            weight: 3,
            start,
            len,
            first_user: Id::UNSET,
        }
    }

    /// Whether nothing in it is left to evaluate. `?` counts as evaluated.
    pub fn is_concrete(&self) -> bool {
        self.flags & Self::CONCRETE != 0
    }

    /// Whether LLVM lets it serve as a default: no `?` shows in it, and no query is left open.
    pub fn is_complete(&self) -> bool {
        self.flags & Self::COMPLETE != 0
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
    // Apart, so that a program with many of one kind does not slow the search for the others.
    ints: Index,
    strings: Index,
    compounds: Index,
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
            ints: Index::new(),
            strings: Index::new(),
            compounds: Index::new(),
        }
    }

    #[inline]
    fn find(&self, index: &Index, hash: u32, is_same: impl Fn(&Node) -> bool) -> Option<Id> {
        index.find(hash, |id| is_same(&self.nodes[id.index()]))
    }

    fn push(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        Id(self.nodes.len() as u32 - 1)
    }

    #[inline]
    fn find_text(&self, kind: Kind, text: &[u8]) -> Result<Id, u32> {
        let (&last, most) = text.split_last().unwrap_or((&0, text));
        let mut hasher = FxHasher::default();
        hasher.write(most);
        let hash = hash_of(hasher.finish(), last);
        self.find(&self.strings, hash, |node| {
            node.kind == kind && self.text[node.range()] == *text
        })
        .ok_or(hash)
    }
}

impl Store {
    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.values.nodes[id.index()]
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

    /// One of those operands.
    #[inline]
    pub fn operand(&self, id: Id, index: usize) -> Id {
        self.values.operands[self.node(id).start as usize + index]
    }

    /// Pushes the operands of `value`, from the one at `skip` on.
    #[inline]
    pub fn push_operands(&mut self, value: Id, skip: usize) {
        let range = self.node(value).range();
        self.stack
            .extend_from_slice(&self.values.operands[range][skip..]);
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
        if node.flags & Node::NUMBER == 0 {
            return None;
        }
        Some(if node.kind == Kind::Bits {
            self.node(self.annex(id)).int()
        } else {
            node.int()
        })
    }

    /// One id after the operands. For known `bits` it is their number. For an instance it is its def;
    /// or until then the place where it was first written.
    #[inline]
    pub fn annex(&self, id: Id) -> Id {
        self.values.operands[self.node(id).range().end]
    }

    pub fn set_annex(&mut self, id: Id, annex: Id) {
        let position = self.node(id).range().end;
        self.values.operands[position] = annex;
    }

    pub fn place(&mut self, span: Span) -> Result<Id> {
        self.push_node(Node::leaf(Kind::Place, Type::NONE, span.start, span.end), 0)
    }

    pub fn as_place(&self, id: Id) -> Option<Span> {
        let node = self.node(id);
        (node.kind == Kind::Place).then_some(Span {
            start: node.start,
            end: node.len,
        })
    }

    fn push_node(&mut self, node: Node, extra_bytes: usize) -> Result<Id> {
        self.budget.allocate(size_of::<Node>() + 16 + extra_bytes)?;
        self.budget.spend(8)?;
        Ok(self.values.push(node))
    }

    #[inline]
    pub fn int(&mut self, int: i64) -> Result<Id> {
        if (0..i64::from(SMALL_INTS)).contains(&int) {
            return Ok(Id(FIRST_INT + int as u32));
        }
        self.large_int(int)
    }

    fn large_int(&mut self, int: i64) -> Result<Id> {
        let hash = hash_of(FxBuildHasher.hash_one(int >> 3), int as u8 & 7);
        match self
            .values
            .find(&self.values.ints, hash, |node| node.int() == int)
        {
            Some(id) => Ok(id),
            None => self
                .push_node(
                    Node::leaf(Kind::Int, Type::INT, int as u32, (int >> 32) as u32),
                    0,
                )
                .inspect(|&id| self.values.ints.enter(hash, id)),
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
            self.push_node(
                Node {
                    weight: leaf.len,
                    ..leaf
                },
                text.len(),
            )
            .inspect(|&id| self.values.strings.enter(hash, id))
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
    #[inline]
    pub fn make(&mut self, kind: Kind, ty: Type, operands: &[Id]) -> Result<Id> {
        let base = self.stack.len();
        self.stack.extend_from_slice(operands);
        self.make_from_stack(kind, ty, base)
    }

    /// Like [`Self::make`], with operands that it pops off the stack, down to `base`.
    pub fn make_from_stack(&mut self, kind: Kind, ty: Type, base: usize) -> Result<Id> {
        let operands = &self.stack[base..];
        self.budget.spend(1 + operands.len() / 2)?;
        let values = &self.values;
        let is_same = |node: &Node| {
            node.kind == kind
                && node.ty == ty
                && node.len as usize == operands.len()
                && values.operands[node.range()].iter().eq(operands)
        };
        let newest = operands
            .iter()
            .map(|operand| operand.0 as usize)
            .max()
            .unwrap_or(0);
        let first_user = values.nodes[newest].first_user;
        let id = if first_user == Id::UNSET {
            let id = self.push_compound(kind, ty, base)?;
            self.values.nodes[newest].first_user = id;
            id
        } else if is_same(self.node(first_user)) {
            first_user
        } else {
            let mut hasher = FxHasher::default();
            hasher.write_u64(u64::from(ty.0) << 8 | kind as u64);
            operands
                .iter()
                .for_each(|operand| hasher.write_u32(operand.0));
            let hash = hash_of(hasher.finish(), 0);
            match values.find(&values.compounds, hash, is_same) {
                Some(id) => id,
                None => self
                    .push_compound(kind, ty, base)
                    .inspect(|&id| self.values.compounds.enter(hash, id))?,
            }
        };
        self.stack.truncate(base);
        Ok(id)
    }

    fn push_compound(&mut self, kind: Kind, ty: Type, base: usize) -> Result<Id> {
        let node = self.summarize(kind, ty, &self.stack[base..])?;
        self.values.operands.extend_from_slice(&self.stack[base..]);
        if node.flags & Node::NUMBER != 0 {
            // Bits past the 64th wrap around, as they do in LLVM's builds.
            let bits = self.stack[base..].iter().zip(0..);
            let number = bits.fold(0, |number, (&bit, index)| {
                number | i64::from(bit == Id::bit(true)).wrapping_shl(index)
            });
            let number = self.int(number)?;
            self.values.operands.push(number);
        } else if kind == Kind::Instance {
            self.values.operands.push(Id::UNSET);
        }
        self.push_node(node, node.len as usize * size_of::<Id>())
    }

    /// A new value's node, with what later stages ask about it worked out once.
    fn summarize(&self, kind: Kind, ty: self::Type, operands: &[Id]) -> Result<Node> {
        use Kind::*;
        let count = if kind == Dag {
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
        let mut weight = 2;
        for &operand in operands {
            let operand = self.node(operand);
            node.flags &= operand.flags;
            node.triggers |= operand.triggers;
            node.depth = node.depth.max(operand.depth + 1);
            weight += operand.weight as usize + 2;
        }
        node.flags = match kind {
            Bits if operands.iter().all(|&bit| self.kind(bit) == Bit) => node.flags | Node::NUMBER,
            Bits | List | Cond => node.flags,
            Dag => node.flags | Node::COMPLETE,
            If | Subst | Foreach | Filter | Sort | MakeDag | Range | Substr | Find | SetDagArg
            | SetDagName => node.flags & Node::COMPLETE,
            Foldl | IsA | Exists | Instances => 0,
            _ => Node::COMPLETE,
        };
        if node.depth > limits::VALUE_DEPTH {
            return Err(limits::exceeded(
                "the nesting of a value",
                limits::VALUE_DEPTH,
            ));
        }
        if node.is_concrete() {
            limits::check_value(weight)?;
        } else if weight > limits::EXPRESSION_BYTES {
            return Err(limits::exceeded("the size of an expression", "1 GiB"));
        }
        node.weight = weight as u32;
        node.triggers |= match kind {
            Variable => triggers::variable(operands[0]),
            AnonymousName => triggers::variable(operands[0]) | triggers::COMPLETION,
            Cast if self.classes_of(ty).is_some() => triggers::COMPLETION,
            Exists | Instances => triggers::COMPLETION,
            And | Or if self.short_circuit(kind, operands[0]).is_some() => triggers::ANYTHING,
            Bits if !operands.iter().all(|&bit| self.is_own_bit(bit)) => triggers::ANYTHING,
            _ => 0,
        };
        Ok(node)
    }
}

fn offset(length: usize) -> Result<u32> {
    u32::try_from(length).map_err(|_| limits::exceeded("the size of all values", "4 GiB"))
}
