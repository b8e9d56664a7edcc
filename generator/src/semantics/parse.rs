//! Text to syntax. syn reads it, and this refuses what of Rust the language lacks.

mod assertion;

use std::sync::Arc;

use ethnum::I256;
use proc_macro2::TokenStream;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, Pat, Stmt, UnOp};

use super::syntax::{Arithmetic, Binary, Call, Comparison, Form, Item, Node, Statement, Text};
use super::{Fault, Result, Span, limits};
use crate::keywords::is_rust_keyword;
use crate::rust_text::is_shallow;

pub(crate) fn parse_block(source: &str) -> Result<Text> {
    let mut reader = Reader::new(source);
    let statements = reader.parse(syn::Block::parse_within)?;
    let trimmed = source.len() - source.trim_start().len()..source.trim_end().len();
    let root = reader.statements(&statements, trimmed.start.min(trimmed.end)..trimmed.end)?;
    let source = reader.source;
    Ok(Text { source, root })
}

pub(crate) fn parse_items(source: &str) -> Result<Vec<Item>> {
    let mut reader = Reader::new(source);
    let file: syn::File = reader.parse(syn::parse::Parse::parse)?;
    file.items.iter().map(|item| reader.item(item)).collect()
}

struct Reader {
    source: Arc<str>,
    depth: usize,
}

fn node(form: Form, span: Span) -> Node {
    Node { form, span }
}

fn binary(operator: Binary, left: Node, right: Node) -> Node {
    let span = left.span.start.min(right.span.start)..right.span.end.max(left.span.end);
    node(Form::Binary(operator, Box::new([left, right])), span)
}

fn nothing(span: Span) -> Node {
    node(Form::Tuple(Vec::new()), span)
}

fn name(ident: &syn::Ident) -> String {
    ident.unraw().to_string()
}

/// It walks the whole of `syntax`, so it is for leaves and faults.
fn span(syntax: &impl Spanned) -> Span {
    syntax.span().byte_range()
}

impl Reader {
    fn new(source: &str) -> Self {
        let source = source.into();
        Self { source, depth: 0 }
    }

    fn fault(&self, at: &impl Spanned, message: impl Into<String>) -> Box<Fault> {
        Fault::new(&self.source, &span(at), message)
    }

    fn parse<T>(&self, parser: fn(syn::parse::ParseStream) -> syn::Result<T>) -> Result<T> {
        let source = &self.source;
        let start = source.len() - source.trim_start().len();
        let fail = |span: Span, message: String| Fault::new(source, &span, message);
        if source.len() > limits::TEXT_BYTES {
            return Err(fail(
                start..start,
                "this text is longer than the limit of 64 KiB".into(),
            ));
        }
        let tokens: TokenStream = source.parse().map_err(|error: proc_macro2::LexError| {
            let message = "a bracket or a quote is unmatched, or a character is stray";
            fail(error.span().byte_range(), message.into())
        })?;
        if !is_shallow(tokens.clone(), 8 * limits::NESTING) {
            return Err(too_deep(source, &(start..start)));
        }
        parser.parse2(tokens).map_err(|error| {
            let (at, end) = (error.span().byte_range(), source.trim_end().len());
            let help = match source.get(at.clone()) {
                Some("$") => Some("an operand stands here without its `$`"),
                Some("~") => Some("`!` inverts the bits"),
                Some(word) if is_rust_keyword(word) => {
                    Some("a name that is a keyword needs `r#` before it")
                }
                _ => None,
            };
            let fault = fail(if at.is_empty() { end..end } else { at }, error.to_string());
            help.into_iter().fold(fault, Fault::help)
        })
    }

    fn item(&mut self, item: &syn::Item) -> Result<Item> {
        let (ident, result, body) = match item {
            syn::Item::Const(it) => (&it.ident, self.ty(&it.ty)?, self.expression(&it.expr)?),
            syn::Item::Fn(it) => {
                let result = match &it.sig.output {
                    syn::ReturnType::Default => nothing(span(&it.sig.ident)),
                    syn::ReturnType::Type(_, ty) => self.ty(ty)?,
                };
                (&it.sig.ident, result, self.block(&it.block)?)
            }
            _ => return Err(self.fault(item, "`Functions` holds only `fn` and `const` items")),
        };
        let (mut type_parameters, mut parameters) = (Vec::new(), Vec::new());
        if let syn::Item::Fn(syn::ItemFn { sig, .. }) = item {
            for generic in &sig.generics.params {
                match generic {
                    syn::GenericParam::Type(it) if it.bounds.is_empty() => {
                        type_parameters.push(name(&it.ident));
                    }
                    _ => {
                        let message = "a generic parameter is a type's name alone";
                        return Err(self
                            .fault(generic, message)
                            .help("pass a number as an `int`"));
                    }
                }
            }
            for input in &sig.inputs {
                let syn::FnArg::Typed(input) = input else {
                    return Err(self.fault(input, "there is no `self` here"));
                };
                parameters.push((self.variable(&input.pat)?, self.ty(&input.ty)?));
            }
        }
        let inline = match item {
            syn::Item::Fn(it) => it.attrs.iter().find(|it| it.path().is_ident("inline")),
            _ => None,
        };
        let is_apart =
            inline.is_some_and(|it| it.parse_args().is_ok_and(|it: syn::Ident| it == "never"));
        Ok(Item {
            source: self.source.clone(),
            name: name(ident),
            name_span: span(ident),
            is_constant: matches!(item, syn::Item::Const(_)),
            is_inline: inline.is_some() && !is_apart,
            is_apart,
            type_parameters,
            parameters,
            result,
            body,
        })
    }

    fn variable(&self, pattern: &Pat) -> Result<String> {
        match pattern {
            Pat::Wild(_) => Ok("_".to_owned()),
            Pat::Ident(it) if it.mutability.is_some() => Err(self.unchangeable(pattern)),
            Pat::Ident(it) if it.by_ref.is_none() && it.subpat.is_none() => Ok(name(&it.ident)),
            _ => Err(self.fault(pattern, "only a name can stand here")),
        }
    }

    fn unchangeable(&self, at: &impl Spanned) -> Box<Fault> {
        (self.fault(at, "a variable never changes"))
            .help("give the new value a `let` of its own, or use `sum` or `fold`")
    }

    fn ty(&mut self, ty: &syn::Type) -> Result<Node> {
        let form = match ty {
            syn::Type::Paren(it) => return self.ty(&it.elem),
            syn::Type::Path(it) if it.qself.is_none() => return self.path(&it.path),
            syn::Type::Array(it) => {
                Form::Array(Box::new([self.ty(&it.elem)?, self.expression(&it.len)?]))
            }
            syn::Type::Tuple(it) => Form::Tuple(
                it.elems
                    .iter()
                    .map(|it| self.ty(it))
                    .collect::<Result<_>>()?,
            ),
            _ => return Err(self.fault(ty, "semantics have no such type")),
        };
        Ok(node(form, span(ty)))
    }

    fn path(&self, path: &syn::Path) -> Result<Node> {
        let is_plain = path.segments.iter().all(|it| it.arguments.is_none());
        let word = |ident| node(Form::Name(name(ident)), span(ident));
        match Vec::from_iter(path.segments.iter().map(|it| &it.ident))[..] {
            [only] if is_plain => Ok(word(only)),
            [ty, constant] if is_plain => {
                let form = Form::Associated(Box::new(word(ty)), name(constant));
                Ok(node(form, span(path)))
            }
            _ => Err(self.fault(
                path,
                "a name, or a constant such as `u32::MAX`, must stand here",
            )),
        }
    }

    fn block(&mut self, block: &syn::Block) -> Result<Node> {
        self.statements(&block.stmts, block.brace_token.span.join().byte_range())
    }

    fn statements(&mut self, all: &[Stmt], whole: Span) -> Result<Node> {
        let (all, last) = match all {
            [before @ .., Stmt::Expr(last, None)] => (before, Some(last)),
            _ => (all, None),
        };
        let statements = all.iter().map(|it| self.statement(it));
        let statements = statements.collect::<Result<Vec<_>>>()?;
        let last = last.map_or(Ok(nothing(whole.clone())), |it| self.expression(it))?;
        if statements.is_empty() {
            return Ok(last);
        }
        Ok(node(Form::Block(statements, Box::new(last)), whole))
    }

    fn statement(&mut self, statement: &Stmt) -> Result<Statement> {
        let local = match statement {
            Stmt::Local(local) => local,
            Stmt::Expr(value, _) => {
                let (names, ty, value) = (Vec::new(), None, self.expression(value)?);
                return Ok(Statement { names, ty, value });
            }
            Stmt::Item(_) => {
                let fault = self.fault(statement, "an item cannot stand here");
                return Err(fault.help("put functions and constants in a `Functions`"));
            }
            Stmt::Macro(it) => {
                let (names, ty, value) = (Vec::new(), None, self.assertion(&it.mac)?);
                return Ok(Statement { names, ty, value });
            }
        };
        let (pattern, ty) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, Some(self.ty(&typed.ty)?)),
            pattern => (pattern, None),
        };
        let names = match pattern {
            Pat::Tuple(it) if it.elems.len() > 1 => it
                .elems
                .iter()
                .map(|it| self.variable(it))
                .collect::<Result<_>>()?,
            _ => vec![self.variable(pattern)?],
        };
        let Some(init) = local.init.as_ref().filter(|it| it.diverge.is_none()) else {
            return Err(self.fault(local, "a `let` needs a value, and has no `else`"));
        };
        let value = self.expression(&init.expr)?;
        Ok(Statement { names, ty, value })
    }

    fn expression(&mut self, expression: &Expr) -> Result<Node> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let start = self.source.len() - self.source.trim_start().len();
            return Err(too_deep(&self.source, &(start..start)));
        }
        let node = self.nested_expression(expression);
        self.depth -= 1;
        node
    }

    fn nested_expression(&mut self, expression: &Expr) -> Result<Node> {
        match expression {
            Expr::Lit(it) => self.literal(&it.lit),
            Expr::Path(it) if it.qself.is_none() => self.path(&it.path),
            Expr::Paren(it) => {
                let span = it.paren_token.span.join().byte_range();
                Ok(node(self.expression(&it.expr)?.form, span))
            }
            Expr::Unary(it) => self.unary(it),
            Expr::Binary(it) => {
                let operator = self.operator(&it.op)?;
                Ok(binary(
                    operator,
                    self.expression(&it.left)?,
                    self.expression(&it.right)?,
                ))
            }
            Expr::Cast(it) => {
                let parts = [self.expression(&it.expr)?, self.ty(&it.ty)?];
                let span = parts[0].span.start..parts[1].span.end;
                Ok(node(Form::Cast(Box::new(parts)), span))
            }
            Expr::If(it) => self.branches(it),
            Expr::Match(it) => self.arms(it),
            Expr::Block(it) if it.label.is_none() => self.block(&it.block),
            Expr::Tuple(it) if it.elems.len() != 1 => {
                let span = it.paren_token.span.join().byte_range();
                Ok(node(Form::Tuple(self.each(&it.elems)?), span))
            }
            Expr::Array(it) => {
                let span = it.bracket_token.span.join().byte_range();
                Ok(node(Form::Table(self.each(&it.elems)?), span))
            }
            Expr::Index(it) => {
                let parts = [self.expression(&it.expr)?, self.expression(&it.index)?];
                let span = parts[0].span.start..it.bracket_token.span.close().byte_range().end;
                Ok(node(Form::Index(Box::new(parts)), span))
            }
            Expr::Call(it) => self.function_call(it),
            Expr::MethodCall(it) => {
                let arguments = self.each([&*it.receiver].into_iter().chain(&it.args))?;
                let whole = arguments[0].span.start..it.paren_token.span.close().byte_range().end;
                self.call(&it.method, it.turbofish.as_ref(), arguments, whole)
            }
            Expr::Closure(it) => {
                let names = it.inputs.iter().map(|it| self.variable(it));
                let (names, body) = (names.collect::<Result<_>>()?, self.expression(&it.body)?);
                let whole = span(&it.or1_token).start..body.span.end;
                Ok(node(Form::Closure(names, Box::new(body)), whole))
            }
            Expr::Range(it) => self.range(it),
            Expr::ForLoop(it) => {
                let parts = [self.expression(&it.expr)?, self.block(&it.body)?];
                let whole = span(&it.for_token).start..parts[1].span.end;
                Ok(node(
                    Form::For(self.variable(&it.pat)?, Box::new(parts)),
                    whole,
                ))
            }
            Expr::Assign(it) => {
                let (target, value) = (self.expression(&it.left)?, self.expression(&it.right)?);
                let Form::Dereference(pointer) = target.form else {
                    return Err(self.unchangeable(&it.left));
                };
                let whole = target.span.start..value.span.end;
                Ok(node(Form::Assign(Box::new([*pointer, value])), whole))
            }
            Expr::Macro(it) => self.assertion(&it.mac),
            _ => Err(self.unsupported(expression)),
        }
    }

    fn unsupported(&self, expression: &Expr) -> Box<Fault> {
        let fault = self.fault(expression, "semantics have no such expression");
        match expression {
            Expr::While(_) | Expr::Loop(_) => fault.help("loop with `sum`, `fold` or `lanes`"),
            Expr::Return(_) => fault.help("the result is the last expression"),
            Expr::Field(_) => fault.help("take a tuple apart with `let (x, y) = …`"),
            _ => fault,
        }
    }

    fn each<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Node>> {
        all.into_iter().map(|it| self.expression(it)).collect()
    }

    fn literal(&self, literal: &syn::Lit) -> Result<Node> {
        let is_float = literal.suffix().starts_with('f');
        let form = match literal {
            syn::Lit::Bool(it) => Form::Bool(it.value),
            syn::Lit::Float(it) => Form::Float(it.base10_digits().to_owned()),
            syn::Lit::Int(it) if is_float => Form::Float(it.base10_digits().to_owned()),
            syn::Lit::Int(it) => {
                let value = it.base10_digits().parse::<I256>().ok();
                let value = value.filter(|it| it.unsigned_abs().leading_zeros() >= 127);
                Form::Integer(
                    value.ok_or_else(|| self.fault(it, "this is past the limit of 128 bits"))?,
                )
            }
            _ => return Err(self.fault(literal, "a literal is a number, `true` or `false`")),
        };
        let plain = node(form, span(literal));
        if literal.suffix().is_empty() {
            return Ok(plain);
        }
        // A `let` demands that it fits, where a cast would wrap.
        let (whole, word) = (plain.span.clone(), |it: &str| Form::Name(it.to_owned()));
        let typed = Statement {
            names: vec!["literal".to_owned()],
            ty: Some(node(word(literal.suffix()), whole.clone())),
            value: plain,
        };
        let last = Box::new(node(word("literal"), whole.clone()));
        Ok(node(Form::Block(vec![typed], last), whole))
    }

    fn unary(&mut self, unary: &syn::ExprUnary) -> Result<Node> {
        let operand = Box::new(self.expression(&unary.expr)?);
        let whole = span(&unary.op).start..operand.span.end;
        let form = match (&unary.op, &operand.form) {
            (UnOp::Neg(_), Form::Float(digits)) if !digits.starts_with('-') => {
                Form::Float(format!("-{digits}"))
            }
            (UnOp::Neg(_), _) => Form::Negate(operand),
            (UnOp::Not(_), _) => Form::Not(operand),
            _ => Form::Dereference(operand),
        };
        Ok(node(form, whole))
    }

    fn operator(&self, operator: &BinOp) -> Result<Binary> {
        use {Arithmetic::*, Comparison::*};
        Ok(match operator {
            BinOp::Add(_) => Binary::Arithmetic(Add),
            BinOp::Sub(_) => Binary::Arithmetic(Sub),
            BinOp::Mul(_) => Binary::Arithmetic(Mul),
            BinOp::Div(_) => Binary::Arithmetic(Div),
            BinOp::Rem(_) => Binary::Arithmetic(Rem),
            BinOp::BitAnd(_) => Binary::Arithmetic(And),
            BinOp::BitOr(_) => Binary::Arithmetic(Or),
            BinOp::BitXor(_) => Binary::Arithmetic(Xor),
            BinOp::Shl(_) => Binary::Arithmetic(Shl),
            BinOp::Shr(_) => Binary::Arithmetic(Shr),
            BinOp::Eq(_) => Binary::Compare(Equal),
            BinOp::Ne(_) => Binary::Compare(Unequal),
            BinOp::Lt(_) => Binary::Compare(Less),
            BinOp::Le(_) => Binary::Compare(AtMost),
            BinOp::Gt(_) => Binary::Compare(Greater),
            BinOp::Ge(_) => Binary::Compare(AtLeast),
            BinOp::And(_) => Binary::Lazy { settled_by: false },
            BinOp::Or(_) => Binary::Lazy { settled_by: true },
            _ => {
                let fault = self.unchangeable(operator);
                return Err(fault.help("use a new `let`, `sum` or `fold`, and for memory `*p = …`"));
            }
        })
    }

    fn branches(&mut self, it: &syn::ExprIf) -> Result<Node> {
        let (condition, then) = (self.expression(&it.cond)?, self.block(&it.then_branch)?);
        let start = span(&it.if_token).start;
        let mut end = it.then_branch.brace_token.span.close().byte_range().end;
        let otherwise = match &it.else_branch {
            Some((_, otherwise)) => self.expression(otherwise)?,
            None => nothing(start..end),
        };
        if let Some((_, otherwise)) = &it.else_branch {
            end = match &**otherwise {
                Expr::Block(it) => it.block.brace_token.span.close().byte_range().end,
                _ => end,
            };
        }
        let whole = start..end.max(otherwise.span.end);
        Ok(node(
            Form::If(Box::new([condition, then, otherwise])),
            whole,
        ))
    }

    /// A `match` is a chain of `if`s.
    fn arms(&mut self, it: &syn::ExprMatch) -> Result<Node> {
        let value = self.expression(&it.expr)?;
        let whole = span(&it.match_token).start..it.brace_token.span.close().byte_range().end;
        if self.depth + it.arms.len() > limits::NESTING {
            let fault = too_deep(&self.source, &span(&it.match_token));
            return Err(fault
                .help("each arm is a level: look constants up in a table, as in `[7, 2, 5][i]`"));
        }
        // No text can write this name.
        let names = vec!["matched ".to_owned()];
        let subject = node(Form::Name(names[0].clone()), value.span.clone());
        let mut arms = Vec::new();
        for arm in &it.arms {
            let mut condition = self.test(&subject, &arm.pat)?;
            if let Some((_, guard)) = &arm.guard {
                let both = Binary::Lazy { settled_by: false };
                condition = binary(both, condition, self.expression(guard)?);
            }
            arms.push((condition, self.expression(&arm.body)?));
        }
        let unmatched = node(Form::Unmatched, value.span.clone());
        let chain = arms.into_iter().rfold(unmatched, |rest, (condition, arm)| {
            node(Form::If(Box::new([condition, arm, rest])), whole.clone())
        });
        let ty = None;
        let form = Form::Block(vec![Statement { names, ty, value }], Box::new(chain));
        Ok(node(form, whole))
    }

    /// The condition that `subject` matches `pattern`.
    fn test(&mut self, subject: &Node, pattern: &Pat) -> Result<Node> {
        let compare = |how, constant: Node| {
            let subject = node(subject.form.clone(), constant.span.clone());
            binary(Binary::Compare(how), subject, constant)
        };
        let (settled_by, tests) = match pattern {
            Pat::Paren(it) => return self.test(subject, &it.pat),
            Pat::Wild(_) => (false, Vec::new()),
            Pat::Lit(it) => return Ok(compare(Comparison::Equal, self.literal(&it.lit)?)),
            Pat::Path(it) => return Ok(compare(Comparison::Equal, self.path(&it.path)?)),
            Pat::Ident(_) => {
                let constant = node(Form::Pattern(self.variable(pattern)?), span(pattern));
                return Ok(compare(Comparison::Equal, constant));
            }
            Pat::Or(it) if it.cases.len() <= limits::NESTING => {
                let tests = it.cases.iter().map(|it| self.test(subject, it));
                (true, tests.collect::<Result<_>>()?)
            }
            Pat::Or(_) => return Err(too_deep(&self.source, &span(pattern))),
            Pat::Range(it) => {
                let below = match it.limits {
                    syn::RangeLimits::HalfOpen(_) => Comparison::Less,
                    syn::RangeLimits::Closed(_) => Comparison::AtMost,
                };
                let mut tests = Vec::new();
                for (how, end) in [(Comparison::AtLeast, &it.start), (below, &it.end)] {
                    if let Some(end) = end {
                        tests.push(compare(how, self.expression(end)?));
                    }
                }
                (false, tests)
            }
            _ => return Err(self.fault(pattern, "a pattern is a constant, a range or `_`")),
        };
        let join = |left, right| binary(Binary::Lazy { settled_by }, left, right);
        let always = || node(Form::Bool(true), span(pattern));
        Ok(tests.into_iter().reduce(join).unwrap_or_else(always))
    }

    fn range(&mut self, range: &syn::ExprRange) -> Result<Node> {
        let (Some(start), Some(end)) = (&range.start, &range.end) else {
            return Err(self.fault(range, "a range needs both ends"));
        };
        let (start, mut end) = (self.expression(start)?, self.expression(end)?);
        if let syn::RangeLimits::Closed(_) = range.limits {
            let one = node(Form::Integer(I256::ONE), end.span.clone());
            end = binary(Binary::Arithmetic(Arithmetic::Add), end, one);
        }
        let whole = start.span.start..end.span.end;
        Ok(node(Form::Range(Box::new([start, end])), whole))
    }

    fn function_call(&mut self, call: &syn::ExprCall) -> Result<Node> {
        let function = match &*call.func {
            // `f32::from_bits(n)` is `from_bits::<f32>(n)`.
            Expr::Path(it) if it.path.segments.len() == 2 => {
                let (path, arguments) = (self.path(&it.path)?, self.each(&call.args)?);
                let whole = path.span.start..call.paren_token.span.close().byte_range().end;
                let ty = &it.path.segments[0].ident;
                let call = Call {
                    name: name(&it.path.segments[1].ident),
                    name_span: path.span,
                    generics: vec![node(Form::Name(name(ty)), span(ty))],
                    arguments,
                };
                return Ok(node(Form::Call(call), whole));
            }
            Expr::Path(it) if it.path.segments.len() == 1 => &it.path.segments[0],
            other => return Err(self.fault(other, "a function's name alone must stand here")),
        };
        let generics = match &function.arguments {
            syn::PathArguments::AngleBracketed(generics) => Some(generics),
            _ => None,
        };
        let whole = span(&function.ident).start..call.paren_token.span.close().byte_range().end;
        let arguments = self.each(&call.args)?;
        self.call(&function.ident, generics, arguments, whole)
    }

    fn call(
        &mut self,
        function: &syn::Ident,
        generics: Option<&syn::AngleBracketedGenericArguments>,
        arguments: Vec<Node>,
        whole: Span,
    ) -> Result<Node> {
        let generics = generics.into_iter().flat_map(|it| &it.args);
        let generics = generics.map(|generic| match generic {
            syn::GenericArgument::Type(ty) => self.ty(ty),
            syn::GenericArgument::Const(count) => self.expression(count),
            _ => Err(self.fault(generic, "a type or a number must stand here")),
        });
        let call = Call {
            name: name(function),
            name_span: span(function),
            generics: generics.collect::<Result<_>>()?,
            arguments,
        };
        Ok(node(Form::Call(call), whole))
    }
}

pub(super) fn too_deep(source: &Arc<str>, span: &Span) -> Box<Fault> {
    let message = format!("this nests past the limit of {} levels", limits::NESTING);
    Fault::new(source, span, message).help("name its parts with `let`")
}
