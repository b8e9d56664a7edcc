//! The kinds of value, among them one for each operator that could not be applied yet.

macro_rules! kinds {
    ($($(#[$doc:meta])* $plain:ident,)* ; $($operator:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Kind {
            $($(#[$doc])* $plain,)*
            $($operator,)*
        }

        impl Kind {
            pub const OPERATOR_NAMES: &[&str] = &[$($name,)*];

            /// The operator that is spelt `!name`.
            pub fn operator(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$operator),)*
                    _ => None,
                }
            }

            /// An operator's spelling, without the `!`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$operator => $name,)*
                    _ => "",
                }
            }
        }
    };
}

kinds! {
    Unset,
    Bit,
    Int,
    String,
    Code,
    Def,
    /// Operands: the bits, least significant first.
    Bits,
    List,
    /// Operands: the operator and each argument, each followed by its name or `?`.
    Dag,
    /// Operand: the name.
    Variable,
    /// Operand: the name as it stands. A clash may still change it.
    AnonymousName,
    /// `value{index}`.
    BitOf,
    /// `value.name`.
    FieldOf,
    /// `Class<…>`. Operands: each argument's position or name, then its value.
    Instance,
    /// `list[index]`.
    Element,
    /// `list[indices]`.
    Slice,
    /// `first...last`.
    Interval,
    /// An operand that stands for its own type, as in `!isa<T>`.
    Type,
    /// A span, in the annex of an instance.
    Place,
    ;
    Add = "add", Sub = "sub", Mul = "mul", Div = "div", Not = "not", LogTwo = "logtwo",
    And = "and", Or = "or", Xor = "xor", Shl = "shl", Sra = "sra", Srl = "srl",
    Eq = "eq", Ne = "ne", Le = "le", Lt = "lt", Ge = "ge", Gt = "gt",
    If = "if", Cond = "cond", Switch = "switch",
    IsA = "isa", Exists = "exists", Instances = "instances", Initialized = "initialized",
    Cast = "cast", Repr = "repr",
    Head = "head", Tail = "tail", Size = "size", Empty = "empty",
    Foreach = "foreach", Filter = "filter", Foldl = "foldl", Sort = "sort",
    ListConcat = "listconcat", ListFlatten = "listflatten", ListSplat = "listsplat",
    ListRemove = "listremove", Range = "range",
    StrConcat = "strconcat", Interleave = "interleave", Substr = "substr", Find = "find",
    Subst = "subst", ToLower = "tolower", ToUpper = "toupper", Match = "match",
    Con = "con", MakeDag = "dag", GetDagOp = "getdagop", SetDagOp = "setdagop",
    GetDagOpName = "getdagopname", SetDagOpName = "setdagopname",
    GetDagArg = "getdagarg", SetDagArg = "setdagarg", GetDagName = "getdagname", SetDagName = "setdagname",
}
