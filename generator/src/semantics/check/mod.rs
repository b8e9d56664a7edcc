//! Syntax to the typed tree. It refuses whatever may go wrong for some operands.

mod assertion;
mod builtin;
mod condition;
mod float;
mod integer;
mod library;
mod loops;
mod memory;
mod parts;
mod strides;
mod table;
mod types;

use std::sync::Arc;

use intrinsics_tablegen::closest;

pub(crate) use self::library::{Binding, Checked, Interface, Library};
use self::types::Wanted;
use super::parse::too_deep;
use super::range::Range;
use super::syntax::{Binary, Form, Node, Statement, Text};
use super::tree::{Expression, FloatFormat, Operation, Type, Variable};
use super::{Fault, Result, Span, limits};
use crate::model::Mentions;

struct Checker<'a> {
    library: &'a mut Library,
    /// The width of `usize`.
    word: u32,
    frame: Frame,
    /// The functions being checked, the outermost first.
    callers: Vec<String>,
    depth: usize,
    /// How many expressions have been checked.
    size: usize,
    variables: u32,
    /// The operands that assert, of the expression that is being checked.
    asserting: Block,
}

/// What is known inside one function.
#[derive(Default)]
struct Frame {
    source: Arc<str>,
    /// The innermost is last.
    scope: Vec<(String, Meaning)>,
    /// How many of `scope` a text of `with` sees.
    outer_names: usize,
    /// What the conditions around the place show.
    facts: Vec<(Expression, Range)>,
    /// The values of each immediate that has gaps, ascending.
    legal: Vec<(Variable, Vec<i64>)>,
    /// What `lanes` fills, if nothing nearer says.
    fill: Option<Type>,
    usage: Usage,
}

/// What a function has turned out to depend on.
#[derive(Clone, Default)]
struct Usage {
    word: bool,
    fill: bool,
    mentions: Mentions,
}

#[derive(Clone)]
enum Meaning {
    /// A constant, a variable or a stride.
    Value(Expression),
    Type(Type),
    Text(Arc<Text>),
}

/// The statements of a block so far.
#[derive(Default)]
struct Block {
    names: Vec<Vec<Variable>>,
    values: Vec<Expression>,
}

impl Block {
    fn finish(mut self, value: Expression) -> Expression {
        let is_constant =
            value.constant().is_some() && !self.values.iter().any(|it| it.work.has_effects());
        if self.values.is_empty() || is_constant {
            return value;
        }
        let ty = value.ty.clone();
        self.values.push(value);
        Expression::new(Operation::Block(self.names), self.values, ty)
    }
}

impl Checker<'_> {
    fn fault(&self, span: &Span, message: impl Into<String>) -> Box<Fault> {
        Fault::new(&self.frame.source, span, message)
    }

    fn unknown<'n>(
        &self,
        span: &Span,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> Box<Fault> {
        let fault = self.fault(span, format!("there is no {kind} `{name}`"));
        match closest(name, known) {
            Some(closest) => fault.help(format!("did you mean `{closest}`?")),
            None => fault,
        }
    }

    fn meaning(&self, name: &str) -> Option<&Meaning> {
        let mut names = self.frame.scope.iter().rev();
        names.find(|(known, _)| known == name).map(|(_, it)| it)
    }

    fn variable(&mut self, name: &str, ty: Type) -> (Variable, Expression) {
        self.variables += 1;
        let (id, name) = (self.variables, name.into());
        let variable = Variable { id, name };
        let value = Expression::new(Operation::Variable(variable.clone()), Vec::new(), ty);
        (variable, value)
    }

    fn declare(&mut self, name: &str, value: Expression) {
        self.frame
            .scope
            .push((name.to_owned(), Meaning::Value(value)));
    }

    /// Names and facts that `check` adds end with it.
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (names, facts) = (self.frame.scope.len(), self.frame.facts.len());
        let result = check(self);
        self.frame.scope.truncate(names);
        self.frame.facts.truncate(facts);
        result
    }

    /// What stands for `value` in the rest of `block`, and costs nothing to repeat.
    fn keep(&mut self, block: &mut Block, name: &str, value: Expression) -> Expression {
        if value.is_leaf() || strides::is_stride(&value) {
            return value;
        }
        let (variable, leaf) = self.variable(name, value.ty.clone());
        block.names.push(vec![variable]);
        block.values.push(value);
        leaf
    }

    /// Makes an expression, as narrow as the facts show it to be, or the constant that it is.
    fn make(&self, operation: Operation, operands: Vec<Expression>, ty: Type) -> Expression {
        self.narrowed(Expression::new(operation, operands, ty))
    }

    fn narrowed(&self, mut expression: Expression) -> Expression {
        if !matches!(expression.ty, Type::Integer { .. } | Type::Bool) {
            return expression;
        }
        let known = self.known_range(&expression);
        if let Type::Integer { range, .. } = &mut expression.ty {
            *range = known;
        }
        match known.constant().filter(|_| !expression.work.has_effects()) {
            Some(value) => Expression::new(Operation::Constant(value), Vec::new(), expression.ty),
            None => expression,
        }
    }

    /// One value, for an operator or a function.
    fn operand(&mut self, node: &Node, wanted: Option<&Wanted>) -> Result<Expression> {
        let value = self.check(node, wanted)?;
        if value.work.writes {
            let fault = self.fault(&node.span, "a store cannot stand inside an expression");
            return Err(fault.help("give it a statement of its own"));
        }
        if let Type::Tuple(_) = value.ty {
            return Err(self.fault(
                &node.span,
                format!("this is {}, but must be a value", value.ty),
            ));
        }
        Ok(value)
    }

    fn check(&mut self, node: &Node, wanted: Option<&Wanted>) -> Result<Expression> {
        self.size += 1;
        if self.size > limits::SIZE {
            let message = format!("this grows past the limit of {} operations", limits::SIZE);
            return Err(self.fault(&node.span, message));
        }
        if self.depth == limits::NESTING {
            return Err(too_deep(&self.frame.source, &node.span));
        }
        self.depth += 1;
        let outer = std::mem::take(&mut self.asserting);
        let value = self.check_form(node, wanted);
        let asserting = std::mem::replace(&mut self.asserting, outer);
        self.depth -= 1;
        let value = asserting.finish(value?);
        if value.work.steps > limits::STEPS {
            let message = format!("this takes more than the limit of {} steps", limits::STEPS);
            return Err(self.fault(&node.span, message));
        }
        if let Some(constant) = value.constant().filter(|_| value.ty != Type::Bool) {
            self.frame
                .usage
                .mentions
                .constants
                .insert(constant.as_i128());
        }
        Ok(value)
    }

    fn check_form(&mut self, node: &Node, wanted: Option<&Wanted>) -> Result<Expression> {
        let span = &node.span;
        let value = match &node.form {
            // These pass on what is wanted, so that a fault is shown at the part that has it.
            Form::If(parts) => return self.branches(parts, wanted),
            Form::Block(statements, last) => {
                return self.scoped(|this| this.block(statements, last, wanted));
            }
            Form::Tuple(parts) => return self.tuple(parts, span, wanted),
            Form::Integer(value) => Ok(Expression::integer(*value)),
            Form::Float(digits) => Ok(match wanted {
                Some(Wanted {
                    ty: Type::Float(format),
                    ..
                }) => self.float_literal(digits, *format),
                _ => self.float_literal(digits, FloatFormat::F64),
            }),
            Form::Bool(value) => Ok(Expression::truth(*value)),
            Form::Name(name) => self.name(name, span, wanted),
            Form::Pattern(name) => self.pattern(name, span),
            Form::Index(parts) => self.look_up(&parts[0], &parts[1]),
            Form::Table(_) => Err(self.fault(span, "a table stands only before an index")),
            Form::Associated(ty, name) => self.associated(ty, name, span),
            Form::Negate(operand) => self.negate(operand),
            Form::Not(operand) => self.not(operand),
            Form::Binary(Binary::Arithmetic(it), parts) => self.arithmetic(*it, parts, span),
            Form::Binary(Binary::Compare(it), parts) => self.comparison(*it, parts, span),
            Form::Binary(Binary::Lazy { settled_by }, parts) => self.lazy(*settled_by, parts),
            Form::Cast(parts) => self.cast(&parts[0], &parts[1]),
            Form::Call(call) => self.call(call, span, wanted),
            Form::Dereference(pointer) => self.load(None, pointer),
            Form::Assign(parts) => self.store(None, &parts[0], &parts[1]),
            Form::For(index, parts) => self.for_loop(index, &parts[0], &parts[1]),
            Form::Assert(message, operands) => self.assertion(message, operands),
            Form::Unmatched => Err(self
                .fault(span, "some value of this may match no arm")
                .help("add `_ => …`")),
            Form::Closure(..) | Form::Range(_) | Form::Array(_) => {
                Err(self.fault(span, "a value must stand here"))
            }
        };
        self.fit(value?, wanted, span)
    }

    fn name(&mut self, name: &str, span: &Span, wanted: Option<&Wanted>) -> Result<Expression> {
        match self.meaning(name).cloned() {
            Some(Meaning::Value(value)) => Ok(self.narrowed(value)),
            Some(Meaning::Type(_)) => Err(self.fault(span, format!("`{name}` is a type"))),
            Some(Meaning::Text(text)) => self.expand(&text, None, span, wanted),
            None => self.shared_constant(name, span),
        }
    }

    /// In Rust any other name would match every value.
    fn pattern(&mut self, name: &str, span: &Span) -> Result<Expression> {
        let is_variable =
            matches!(self.meaning(name), Some(Meaning::Value(it)) if it.constant().is_none());
        let help = "a pattern binds no name: use `_`, and to compare, `_ if x == y`";
        if is_variable {
            return Err(self
                .fault(span, format!("`{name}` is no constant"))
                .help(help));
        }
        let value = self.name(name, span, None);
        value.map_err(|fault| {
            if fault.help.is_none() {
                fault.help(help)
            } else {
                fault
            }
        })
    }

    fn block(
        &mut self,
        statements: &[Statement],
        last: &Node,
        wanted: Option<&Wanted>,
    ) -> Result<Expression> {
        let mut block = Block::default();
        for statement in statements {
            self.statement(&mut block, statement)?;
        }
        Ok(block.finish(self.check(last, wanted)?))
    }

    fn statement(&mut self, block: &mut Block, statement: &Statement) -> Result<()> {
        let Statement { names, ty, value } = statement;
        let span = &value.span;
        let wanted = ty.as_ref().map(|ty| self.ty(ty)).transpose()?;
        let wanted = wanted.map(|ty| Wanted::new(ty, "this"));
        let value = self.check(value, wanted.as_ref())?;
        let types = match &value.ty {
            Type::Tuple(parts) => parts.clone(),
            single => vec![single.clone()],
        };
        if types.len() != names.len() {
            return Err(match names.len() {
                0 => self
                    .fault(span, "this value is not used")
                    .help("the result has no `;`"),
                1 => self.fault(
                    span,
                    format!("this is {}, but a name takes one value", value.ty),
                ),
                count => self.fault(span, format!("this is {}, but has {count} names", value.ty)),
            });
        }
        self.check_width(&value.ty, span)?;
        if let [name] = &names[..] {
            let leaf = self.keep(block, name, value);
            self.declare(name, leaf);
            return Ok(());
        }
        let mut variables = Vec::new();
        for (name, ty) in names.iter().zip(types) {
            let (variable, leaf) = self.variable(name, ty);
            self.declare(name, leaf);
            variables.push(variable);
        }
        if value.work.has_effects() || !variables.is_empty() {
            block.names.push(variables);
            block.values.push(value);
        }
        Ok(())
    }

    fn tuple(
        &mut self,
        parts: &[Node],
        span: &Span,
        wanted: Option<&Wanted>,
    ) -> Result<Expression> {
        let each = wanted.and_then(|it| it.parts(parts.len()));
        let values = parts
            .iter()
            .enumerate()
            .map(|(index, part)| self.operand(part, each.as_ref().map(|it| &it[index])));
        let values = values.collect::<Result<Vec<_>>>()?;
        let ty = Type::Tuple(values.iter().map(|it| it.ty.clone()).collect());
        self.fit(Expression::new(Operation::Tuple, values, ty), wanted, span)
    }

    /// The operands of one operation. A float literal takes the format of the others.
    fn operands(&mut self, nodes: &[Node]) -> Result<Vec<Expression>> {
        let values = nodes.iter().map(|node| self.first_operand(node, None));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        self.unify_literals(nodes, &mut values);
        Ok(values)
    }

    fn mismatch(&self, span: &Span, symbol: &str, values: &[Expression]) -> Box<Fault> {
        let types = Vec::from_iter(values.iter().map(|it| it.ty.to_string()));
        let fault = self.fault(
            span,
            format!("`{symbol}` cannot take {}", types.join(" and ")),
        );
        if values.iter().any(|it| matches!(it.ty, Type::Vector(_))) {
            return fault
                .help("compute with a vector's lanes: `lanes::<T>(|i| lane::<T>(a, i) …)`");
        }
        fault.help("convert with `as`")
    }
}
