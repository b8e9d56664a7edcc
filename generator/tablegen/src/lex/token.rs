//! Tokens.

use crate::store::{Id, Kind, Name};

macro_rules! tokens {
    (keywords { $($keyword:ident = $word:literal,)* } marks { $($mark:ident = $text:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Token {
            End,
            Identifier(Name),
            /// `$name`.
            DagName(Name),
            Int(i64),
            /// `0b…`, with its number of digits.
            Binary(i64, u32),
            String(Id),
            Code(Id),
            Operator(Kind),
            $($keyword,)*
            $($mark,)*
        }

        impl Token {
            pub fn keyword(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$keyword),)*
                    _ => None,
                }
            }

            pub fn description(self) -> &'static str {
                match self {
                    Self::End => "the end of the input",
                    Self::Identifier(_) => "a name",
                    Self::DagName(_) => "a `$name`",
                    Self::Int(_) | Self::Binary(..) => "a number",
                    Self::String(_) => "a string",
                    Self::Code(_) => "a code literal",
                    Self::Operator(_) => "an operator",
                    $(Self::$keyword => concat!("`", $word, "`"),)*
                    $(Self::$mark => concat!("`", $text, "`"),)*
                }
            }
        }
    };
}

tokens! {
    keywords {
        Assert = "assert", Bit = "bit", Bits = "bits", Class = "class", CodeType = "code", Dag = "dag",
        Def = "def", Defm = "defm", Defset = "defset", Deftype = "deftype", Defvar = "defvar", Dump = "dump",
        Else = "else", False = "false", Field = "field", Foreach = "foreach", If = "if", In = "in",
        Include = "include", IntType = "int", Let = "let", List = "list", Multiclass = "multiclass",
        StringType = "string", Then = "then", True = "true",
    }
    marks {
        Minus = "-", Plus = "+", OpenBracket = "[", CloseBracket = "]", OpenBrace = "{", CloseBrace = "}",
        OpenParen = "(", CloseParen = ")", Less = "<", Greater = ">", Colon = ":", Semicolon = ";",
        Comma = ",", Dot = ".", Ellipsis = "...", Equals = "=", Question = "?", Paste = "#",
    }
}
