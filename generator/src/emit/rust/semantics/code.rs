//! Spells machine code in Rust.

use ethnum::I256;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::emit::rust::requires::format_string;
use crate::keywords::ident;
use crate::model::Language;
use crate::semantics::machine::{
    self, Arithmetic, Body, Local, Operation, Piece, Statement, Type, Value, digits, is_clear,
};
use crate::semantics::{FloatFormat, Function};

/// `shared` is the path of the module that has the shared functions.
pub(super) fn function(function: &Function, shared: &TokenStream) -> TokenStream {
    let code = machine::select(function, Language::Rust);
    let (name, body) = (
        ident(&function.name),
        Printer { shared }.body(&code.body, true),
    );
    let parameters = code.parameters.iter().map(declaration);
    let result = (!code.result.is_nothing())
        .then(|| ty(&code.result))
        .into_iter();
    let (unsafety, body) = if function.work().touches_memory() {
        (quote!(unsafe), quote!(unsafe { #body }))
    } else {
        (TokenStream::new(), body)
    };
    let how = match function.is_apart {
        true => Some(quote!((never))),
        false => (!function.is_large()).then(|| quote!((always))),
    };
    let blames_caller = function
        .work()
        .asserts
        .then(|| quote!(#[cfg_attr(debug_assertions, track_caller)]));
    quote! {
        #[inline #how]
        #blames_caller
        pub #unsafety fn #name(#(#parameters),*) #(-> #result)* { #body }
    }
}

/// For a token that the generator has spelt itself.
fn token(text: &str) -> TokenStream {
    text.parse().unwrap_or_default()
}

fn ty(of: &Type) -> TokenStream {
    match of {
        Type::Bool => quote!(bool),
        Type::Integer(it) => token(&it.to_string()),
        Type::Vector { bytes } => token(&format!("Vector<{bytes}>")),
        Type::Pointer => quote!(*mut u8),
        Type::Tuple(parts) => {
            let parts = parts.iter().map(ty);
            quote!((#(#parts),*))
        }
    }
}

fn declaration(local: &Local) -> TokenStream {
    let (name, ty) = (ident(&local.name), ty(&local.ty));
    quote!(#name: #ty)
}

fn format(format: FloatFormat) -> Ident {
    ident(&format.name().to_uppercase())
}

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Postfix,
    Prefix,
    Cast,
    Infix(&'static str),
    Block,
}

struct Text(TokenStream, Shape);

impl Text {
    fn within(self, is_allowed: bool) -> TokenStream {
        let tokens = self.0;
        if is_allowed {
            tokens
        } else {
            quote!((#tokens))
        }
    }

    fn receiver(self) -> TokenStream {
        let is_allowed = self.1 == Shape::Postfix;
        self.within(is_allowed)
    }

    fn tight(self) -> TokenStream {
        let is_allowed = matches!(self.1, Shape::Postfix | Shape::Prefix);
        self.within(is_allowed)
    }

    fn beside(self, outer: &str, is_left: bool) -> TokenStream {
        let is_allowed = match self.1 {
            Shape::Postfix | Shape::Prefix | Shape::Cast => true,
            Shape::Infix(inner) => is_clear(outer, inner, is_left),
            Shape::Block => false,
        };
        // A `<` after a type would start its arguments.
        let ends_in_cast = || {
            let tokens = Vec::from_iter(self.0.clone());
            matches!(&tokens[..], [.., proc_macro2::TokenTree::Ident(word), _] if word == "as")
        };
        let is_allowed = is_allowed && !(is_left && outer.starts_with('<') && ends_in_cast());
        self.within(is_allowed)
    }
}

struct Printer<'a> {
    shared: &'a TokenStream,
}

impl Printer<'_> {
    fn body(&self, body: &Body, is_typed: bool) -> TokenStream {
        let statements = body.statements.iter().map(|it| self.statement(it));
        let value = body.value.as_ref().map(|it| self.value(it, is_typed).0);
        quote!(#(#statements)* #value)
    }

    fn statement(&self, statement: &Statement) -> TokenStream {
        match statement {
            Statement::Let(locals, value) => {
                let (names, value) = (
                    locals.iter().map(|it| ident(&it.name)),
                    self.value(value, false).0,
                );
                match locals.len() {
                    1 => quote!(let #(#names)* = #value;),
                    _ => quote!(let (#(#names),*) = #value;),
                }
            }
            Statement::Start(local, value) => {
                let (local, value) = (declaration(local), self.typed(value));
                quote!(let mut #local = #value;)
            }
            Statement::Assign(local, value) => {
                let (symbol, value) = match value.as_update(local) {
                    Some((operator, right)) => (operator.spellings().0, right),
                    None => ("", value),
                };
                let (name, symbol, value) = (
                    ident(&local.name),
                    token(&format!("{symbol}=")),
                    self.typed(value),
                );
                quote!(#name #symbol #value;)
            }
            Statement::SetLane(vector, [index, value]) => {
                let (name, lane) = (ident(&vector.name), ty(&value.ty));
                let (index, value) = (self.typed(index), self.typed(value));
                quote!(#name.set_lane::<#lane>(#index, #value);)
            }
            Statement::Store([pointer, value]) => {
                let (pointer, stored) = (self.value(pointer, false).receiver(), ty(&value.ty));
                let value = self.typed(value);
                quote!(#pointer.cast::<#stored>().write_unaligned(#value);)
            }
            Statement::For(index, range, statements) => {
                let (name, statements) = (
                    ident(&index.name),
                    statements.iter().map(|it| self.statement(it)),
                );
                let start = literal(range.start.into(), &index.ty, true).0;
                let end = literal(range.end.into(), &index.ty, false).0;
                quote!(for #name in #start..#end { #(#statements)* })
            }
            Statement::Do(value) => {
                let Text(tokens, shape) = self.value(value, true);
                let is_if = shape == Shape::Block && matches!(value.operation, Operation::If(_));
                if is_if { tokens } else { quote!(#tokens;) }
            }
            Statement::Assert(message, values) => {
                let message = String::from_iter(message.iter().map(|piece| match piece {
                    Piece::Text(text) => format_string(text),
                    Piece::Decimal => "{}".to_owned(),
                    Piece::Hexadecimal => "{:#x}".to_owned(),
                }));
                let condition = self.typed(&values[0]);
                let shown = values[1..].iter().map(|it| self.value(it, false).0);
                quote!(debug_assert!(#condition, #message #(, #shown)*);)
            }
        }
    }

    fn typed(&self, value: &Value) -> TokenStream {
        self.value(value, true).0
    }

    fn method(&self, name: &str, values: &[Value]) -> TokenStream {
        let (receiver, name) = (
            self.value(&values[0], false).receiver(),
            format_ident!("{name}"),
        );
        let arguments = values[1..].iter().map(|it| self.typed(it));
        quote!(#receiver.#name(#(#arguments),*))
    }

    fn infix(&self, symbol: &'static str, values: &[Value]) -> Text {
        // A literal takes its type from the other operand, but not through a shift.
        let is_shift = matches!(symbol, "<<" | ">>");
        let [left_is_typed, right_is_typed] = [0, 1].map(|it| values[it].literal().is_some());
        let left = self.value(&values[0], left_is_typed && !right_is_typed && !is_shift);
        let right = self.value(&values[1], right_is_typed);
        let (left, right, operator) = (
            left.beside(symbol, true),
            right.beside(symbol, false),
            token(symbol),
        );
        Text(quote!(#left #operator #right), Shape::Infix(symbol))
    }

    /// `is_typed` if its place gives a literal its type.
    fn value(&self, value: &Value, is_typed: bool) -> Text {
        let (operands, own) = (&value.operands[..], || ty(&value.ty));
        let arguments = || operands.iter().map(|it| self.typed(it));
        let starts_with_zero = || operands[0].literal().is_some_and(|it| it == 0);
        let tokens = match &value.operation {
            &Operation::Literal(it) => return literal(it, &value.ty, is_typed),
            Operation::Local(name) => quote::ToTokens::into_token_stream(ident(name)),
            Operation::Cast => {
                let (from, to) = (self.value(&operands[0], false), own());
                let from = if from.1 == Shape::Cast {
                    from.0
                } else {
                    from.tight()
                };
                return Text(quote!(#from as #to), Shape::Cast);
            }
            Operation::Infix(Arithmetic::Sub)
                if starts_with_zero() && value.ty.integer().is_some_and(|it| it.signed) =>
            {
                let negated = self.value(&operands[1], false).receiver();
                return Text(quote!(-#negated), Shape::Prefix);
            }
            Operation::Infix(operator) => return self.infix(operator.spellings().0, operands),
            Operation::Wrapping(Arithmetic::Sub) if starts_with_zero() => {
                self.method("wrapping_neg", &operands[1..])
            }
            Operation::Wrapping(it) => {
                self.method(&format!("wrapping_{}", it.spellings().1), operands)
            }
            Operation::Saturating(it) => {
                self.method(&format!("saturating_{}", it.spellings().1), operands)
            }
            &Operation::Total(operator) => self.total(operator, operands),
            Operation::Compare(how) => return self.infix(how.symbol(), operands),
            Operation::Lazy(symbol) => return self.infix(symbol, operands),
            Operation::Not => {
                let inverted = self.value(&operands[0], false).tight();
                return Text(quote!(!#inverted), Shape::Prefix);
            }
            Operation::Clamp => self.method("clamp", operands),
            Operation::Abs => self.method("unsigned_abs", operands),
            Operation::Bits(name) => self.method(name, operands),
            &Operation::Float(name, to, from) => {
                let (name, to, from) = (ident(name), format(to), from.map(format).into_iter());
                let arguments = arguments();
                quote!(float::#to.#name(#(float::#from,)* #(#arguments),*))
            }
            Operation::FloatLanes(name, format) => {
                let (name, arguments) = (format_ident!("{name}_{}", format.name()), arguments());
                quote!(float_lanes::#name(#(#arguments),*))
            }
            Operation::FromAddress => {
                let (shared, arguments) = (self.shared, arguments());
                quote!(#shared::_from_address(#(#arguments),*))
            }
            Operation::If(bodies) => {
                return Text(self.branches(&operands[0], bodies, is_typed), Shape::Block);
            }
            Operation::Tuple => {
                let parts = operands.iter().map(|it| self.value(it, is_typed).0);
                quote!((#(#parts),*))
            }
            Operation::Call(function) => {
                let (shared, name, arguments) = (self.shared, ident(&function.name), arguments());
                quote!(#shared::#name(#(#arguments),*))
            }
            Operation::Table(entries) => {
                let entries = entries.iter().enumerate();
                let entries = entries.map(|(index, &it)| literal(it, &value.ty, index > 0).0);
                let index = self.value(&operands[0], false).tight();
                // Borrowed, the table is made once and not at each call.
                quote!((&[#(#entries),*])[#index as usize])
            }
            Operation::Lane => {
                let (vector, index, lane) =
                    (self.typed(&operands[0]), self.typed(&operands[1]), own());
                quote!(#vector.lane::<#lane>(#index))
            }
            Operation::Load => {
                let (pointer, loaded) = (self.value(&operands[0], false).receiver(), own());
                quote!(#pointer.cast::<#loaded>().read_unaligned())
            }
            Operation::Offset => {
                let pointer = self.value(&operands[0], false).receiver();
                let bytes = self.value(&operands[1], false).beside("", true);
                match (
                    operands[1].ty.integer().map(|it| it.bits),
                    operands[1].literal(),
                ) {
                    (Some(32), Some(_)) => self.method("wrapping_add", operands),
                    (Some(32), None) => quote!(#pointer.wrapping_add(#bytes as usize)),
                    _ => quote!(#pointer.wrapping_offset(#bytes as isize)),
                }
            }
            Operation::Address => {
                let (address, word) = (self.method("addr", operands), own());
                return Text(quote!(#address as #word), Shape::Cast);
            }
        };
        Text(tokens, Shape::Postfix)
    }

    fn total(&self, operator: Arithmetic, operands: &[Value]) -> TokenStream {
        let name = operator.spellings().1;
        let fallback = match operator {
            Arithmetic::Shl | Arithmetic::Shr => {
                return self.method(&format!("unbounded_{name}"), operands);
            }
            Arithmetic::Div => quote!(0),
            Arithmetic::Rem => self.typed(&operands[0]),
            _ => return self.method(name, operands),
        };
        let checked = self.method(&format!("checked_{name}"), operands);
        quote!(#checked.unwrap_or(#fallback))
    }

    fn branches(
        &self,
        condition: &Value,
        [then, otherwise]: &[Body; 2],
        is_typed: bool,
    ) -> TokenStream {
        let condition = self.value(condition, true);
        let is_bare = condition.1 != Shape::Block;
        let (condition, then) = (condition.within(is_bare), self.body(then, is_typed));
        let inside = self.body(otherwise, is_typed);
        let otherwise = match (&otherwise.statements[..], &otherwise.value) {
            ([], None) => TokenStream::new(),
            (
                [],
                Some(Value {
                    operation: Operation::If(_),
                    ..
                }),
            ) => quote!(else #inside),
            _ => quote!(else { #inside }),
        };
        quote!(if #condition { #then } #otherwise)
    }
}

fn literal(value: I256, of: &Type, is_typed: bool) -> Text {
    let Type::Integer(ty) = of else {
        let tokens = if *of == Type::Bool {
            token(&(value != 0).to_string())
        } else {
            quote!(Vector::ZERO)
        };
        return Text(tokens, Shape::Postfix);
    };
    let suffix = if is_typed {
        String::new()
    } else {
        format!("_{ty}")
    };
    let size = token(&(digits(value.unsigned_abs().as_u128()) + &suffix));
    match value < 0 {
        true if value == ty.range().low && ty.bits > 8 => {
            Text(token(&format!("{ty}::MIN")), Shape::Postfix)
        }
        true => Text(quote!(-#size), Shape::Prefix),
        false => Text(size, Shape::Postfix),
    }
}
