//! Whole functions: an intrinsic's model, the shared functions, and the texts of `with`.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::types::Wanted;
use super::{Block, Checker, Frame, Meaning, Usage};
use crate::model::{Layout, Mentions, Operand, Values, Variant};
use crate::semantics::range::Range;
use crate::semantics::syntax::{Call, Form, Item, Node, Text};
use crate::semantics::tree::{Expression, Function, Operation, Pointer, Shared, Type};
use crate::semantics::{Fault, Place, Result, Span, limits};

/// What every text can use.
#[derive(Default)]
pub(crate) struct Library {
    items: BTreeMap<String, Arc<Item>>,
    choices: BTreeMap<String, i32>,
    instances: FxHashMap<Instance, (Arc<Function>, Usage)>,
    taken_names: FxHashSet<String>,
    /// The definitions say what `from_address` calls.
    pub has_addresses: bool,
}

/// All that a shared function's code depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Instance {
    name: String,
    types: Vec<Type>,
    parameters: Vec<Type>,
    word: Option<u32>,
    fill: Option<Option<Type>>,
}

/// An intrinsic, as its text sees it.
pub(crate) struct Interface<'a> {
    pub name: &'a str,
    pub operands: &'a [Operand],
    /// One for each operand.
    pub layouts: &'a [Layout],
    pub result: &'a Layout,
    pub bindings: Vec<(&'a str, Binding)>,
}

/// What `with` can name.
pub(crate) enum Binding {
    Type(Layout),
    Number(i64),
    Text(Arc<Text>),
}

pub(crate) struct Checked {
    pub variants: Vec<Variant>,
    pub mentions: Mentions,
}

impl Library {
    pub fn add_item(&mut self, item: Item) -> Result<()> {
        if self.items.contains_key(&item.name) {
            let message = format!("`{}` is defined twice", item.name);
            return Err(Fault::new(&item.source, &item.name_span, message));
        }
        self.items.insert(item.name.clone(), Arc::new(item));
        Ok(())
    }

    pub fn add_choice(&mut self, name: &str, value: i32) {
        self.choices.insert(name.to_owned(), value);
    }

    pub(super) fn item(&self, name: &str) -> Option<Arc<Item>> {
        self.items.get(name).cloned()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.items
            .keys()
            .chain(self.choices.keys())
            .map(String::as_str)
    }

    pub fn check(&mut self, text: &Text, interface: &Interface) -> Result<Checked> {
        let (narrow, usage) = self.check_for(32, text, interface);
        let mut mentions = usage.mentions;
        let variant = |word, function| Variant {
            word,
            function: Arc::new(function),
        };
        if !usage.word {
            let variants = vec![variant(None, narrow?)];
            return Ok(Checked { variants, mentions });
        }
        let (wide, usage) = self.check_for(64, text, interface);
        mentions.add(&usage.mentions);
        let (mut fault, word) = match (narrow, wide) {
            (Ok(narrow), Ok(wide)) => {
                let variants = vec![variant(Some(32), narrow), variant(Some(64), wide)];
                return Ok(Checked { variants, mentions });
            }
            (Err(narrow), Err(wide)) if narrow.message == wide.message => return Err(narrow),
            (Err(fault), _) => (fault, 32),
            (_, Err(fault)) => (fault, 64),
        };
        fault.message += &format!(" (where `usize` has {word} bits)");
        Err(fault)
    }

    /// `word` is the width of `usize`.
    fn check_for(
        &mut self,
        word: u32,
        text: &Text,
        interface: &Interface,
    ) -> (Result<Function>, Usage) {
        let mut checker = Checker {
            library: self,
            word,
            frame: Frame {
                source: text.source.clone(),
                ..Frame::default()
            },
            callers: Vec::new(),
            depth: 0,
            size: 0,
            variables: 0,
            asserting: Block::default(),
        };
        (checker.model(&text.root, interface), checker.frame.usage)
    }

    /// `narrow_i16`, and with a number where that is taken.
    fn new_name(&mut self, name: &str, types: &[Type]) -> String {
        let suffixes = types.iter().filter_map(|ty| match ty {
            Type::Float(format) => Some(format.name().to_owned()),
            _ => ty.declared().map(|it| it.to_string()),
        });
        let stem = suffixes.fold(crate::semantics::machine::identifier(name), |name, it| {
            name + "_" + &it
        });
        let mut name = stem.clone();
        for number in 2.. {
            if self.taken_names.insert(name.clone()) {
                break;
            }
            name = format!("{stem}_{number}");
        }
        name
    }
}

impl Checker<'_> {
    fn type_of(&mut self, layout: &Layout) -> Type {
        match layout {
            Layout::Void => Type::NOTHING,
            Layout::Bool => Type::Bool,
            &Layout::Integer(ty) => Type::of(ty),
            &Layout::Word { signed } => Type::of(self.word_type(signed)),
            &Layout::Float(format) => Type::Float(format),
            &Layout::Vector { bits } => Type::Vector(Some(bits)),
            Layout::Pointer(it) => Type::Pointer(Some(Arc::new(Pointer {
                target: it.target.as_ref().map(|target| self.type_of(target)),
                is_writable: it.is_writable,
                is_reference: it.is_reference,
            }))),
            Layout::Tuple(members) => {
                Type::Tuple(members.iter().map(|it| self.type_of(&it.1)).collect())
            }
        }
    }

    fn model(&mut self, body: &Node, interface: &Interface) -> Result<Function> {
        let mut parameters = Vec::new();
        for (operand, layout) in interface.operands.iter().zip(interface.layouts) {
            let (name, ends) = (
                &operand.name,
                operand.immediate().map(|it| it.values.ends()),
            );
            let ty = self.type_of(layout);
            let (variable, mut value) = self.variable(name, ty.clone());
            if let (Type::Integer { range, .. }, Some((low, high))) = (&mut value.ty, ends) {
                *range = Range::new(low, high);
            }
            let values = operand.immediate().map(|it| &it.values);
            let has_gaps = |it: &&Values| {
                it.count() <= limits::LOOP_LENGTH.into() && it.count() <= it.ends().1 - it.ends().0
            };
            let legal = values
                .filter(has_gaps)
                .map(|it| (variable.clone(), it.iter().collect()));
            self.frame.legal.extend(legal);
            self.declare(name, value);
            parameters.push((variable, ty));
        }
        for (name, binding) in &interface.bindings {
            let meaning = match binding {
                Binding::Type(layout) => Meaning::Type(self.type_of(layout)),
                &Binding::Number(value) => Meaning::Value(Expression::integer(value)),
                Binding::Text(text) => Meaning::Text(text.clone()),
            };
            self.frame.scope.push(((*name).to_owned(), meaning));
        }
        self.frame.outer_names = self.frame.scope.len();
        let wanted = Wanted::new(self.type_of(interface.result), "the result");
        self.frame.fill = Some(wanted.ty.clone());
        let body = self.check(body, Some(&wanted))?;
        Ok(Function::new(interface.name.to_owned(), parameters, body))
    }

    fn used_at(&self, span: &Span) -> impl FnOnce(Box<Fault>) -> Box<Fault> + use<> {
        let (source, span) = (self.frame.source.clone(), span.clone());
        |mut fault| {
            fault.uses.push(Place { source, span });
            fault
        }
    }

    fn check_count(&self, call: &Call, count: usize, span: &Span) -> Result<()> {
        if call.arguments.len() == count {
            return Ok(());
        }
        let (name, given) = (&call.name, call.arguments.len());
        let plural = if count == 1 { "" } else { "s" };
        Err(self.fault(
            span,
            format!("`{name}` takes {count} argument{plural}, not {given}"),
        ))
    }

    /// Puts a text of `with` in the place of its name, or of a call.
    pub(super) fn expand(
        &mut self,
        text: &Text,
        call: Option<&Call>,
        span: &Span,
        wanted: Option<&Wanted>,
    ) -> Result<Expression> {
        let (mut block, mut arguments) = (Block::default(), Vec::new());
        let body = match (&text.root.form, call) {
            (Form::Closure(names, body), Some(call)) if call.generics.is_empty() => {
                self.check_count(call, names.len(), span)?;
                for (name, node) in names.iter().zip(&call.arguments) {
                    let value = self.operand(node, None)?;
                    self.check_width(&value.ty, &node.span)?;
                    arguments.push((
                        name.clone(),
                        Meaning::Value(self.keep(&mut block, name, value)),
                    ));
                }
                body
            }
            (Form::Closure(..), _) => {
                return Err(self.fault(span, "this is a closure: call it, with no types"));
            }
            (_, Some(_)) => {
                return Err(self.fault(span, "this is no closure, so it cannot be called"));
            }
            (_, None) => &text.root,
        };
        let (used_at, outer) = (self.used_at(span), self.frame.outer_names);
        let source = std::mem::replace(&mut self.frame.source, text.source.clone());
        let hidden = self.frame.scope.split_off(outer);
        self.frame.scope.extend(arguments);
        let value = self.check(body, wanted);
        self.frame.scope.splice(outer.., hidden);
        self.frame.source = source;
        Ok(block.finish(value.map_err(used_at)?))
    }

    /// Runs `check` inside `item`, which sees nothing of its user but what `lanes` fills.
    pub(super) fn inside<T>(
        &mut self,
        item: &Item,
        types: &[Type],
        span: &Span,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Usage)> {
        if self.callers.contains(&item.name) {
            return Err(self.fault(span, format!("`{}` uses itself", item.name)));
        }
        let types = types.iter().cloned().map(Meaning::Type);
        let inner = Frame {
            source: item.source.clone(),
            scope: item.type_parameters.iter().cloned().zip(types).collect(),
            fill: self.frame.fill.clone(),
            ..Frame::default()
        };
        let (used_at, outer) = (
            self.used_at(span),
            std::mem::replace(&mut self.frame, inner),
        );
        self.callers.push(item.name.clone());
        let result = check(self);
        self.callers.pop();
        let usage = std::mem::replace(&mut self.frame, outer).usage;
        self.depend_on(&usage);
        Ok((result.map_err(used_at)?, usage))
    }

    fn depend_on(&mut self, usage: &Usage) {
        let own = &mut self.frame.usage;
        own.word |= usage.word;
        own.fill |= usage.fill;
        own.mentions.add(&usage.mentions);
    }

    pub(super) fn shared_constant(&mut self, name: &str, span: &Span) -> Result<Expression> {
        if let Some(item) = self.library.item(name).filter(|it| it.is_constant) {
            let (value, _) = self.inside(&item, &[], span, |this| {
                let wanted = Wanted::new(this.ty(&item.result)?, "the constant");
                this.operand(&item.body, Some(&wanted))
            })?;
            return Ok(value);
        }
        let choice = self
            .library
            .choices
            .get(name)
            .map(|&it| Expression::integer(it));
        choice.ok_or_else(|| {
            let variables = self.frame.scope.iter().map(|it| it.0.as_str());
            self.unknown(span, "value", name, variables.chain(self.library.names()))
        })
    }

    /// The types of a call: those stated, or else those of the arguments that have them.
    fn type_arguments(&mut self, item: &Item, call: &Call, span: &Span) -> Result<Vec<Type>> {
        let names = &item.type_parameters;
        if call.generics.len() == names.len() {
            return call.generics.iter().map(|it| self.ty(it)).collect();
        }
        let fault = self.fault(
            span,
            format!("`{}` takes the types `::<{}>`", item.name, names.join(", ")),
        );
        let types = names.iter().map(|name| {
            let is_it = |ty: &Node| matches!(&ty.form, Form::Name(it) if it == name);
            let index = item.parameters.iter().position(|it| is_it(&it.1));
            let index = index
                .filter(|_| call.generics.is_empty())
                .ok_or_else(|| fault.clone())?;
            match self.operand(&call.arguments[index], None)?.ty {
                Type::Integer { declared, .. } => {
                    declared.map(Type::of).ok_or_else(|| fault.clone())
                }
                ty => Ok(ty),
            }
        });
        if names.is_empty() {
            return Err(self.fault(span, format!("`{}` takes no types", item.name)));
        }
        types.collect()
    }

    pub(super) fn shared_call(
        &mut self,
        item: &Item,
        call: &Call,
        span: &Span,
    ) -> Result<Expression> {
        self.check_count(call, item.parameters.len(), span)?;
        let types = self.type_arguments(item, call, span)?;
        let (stated, _) = self.inside(item, &types, span, |this| {
            item.parameters
                .iter()
                .map(|(_, ty)| this.ty(ty))
                .collect::<Result<Vec<_>>>()
        })?;
        if item.is_inline {
            return self.inline(item, &types, call, stated, span);
        }
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for (node, ty) in call.arguments.iter().zip(stated) {
            let wanted = Wanted::new(ty, "this argument");
            let value = self.first_operand(node, Some(&wanted))?;
            self.check_width(&value.ty, &node.span)?;
            let ty = if wanted.ty.declared().is_some() {
                wanted.ty
            } else {
                value.ty.clone()
            };
            arguments.extend(ty.range().constant().is_none().then_some(value));
            parameters.push(ty);
        }
        let name = item.name.clone();
        let function = self.instance(
            item,
            Instance {
                name,
                types,
                parameters,
                word: None,
                fill: None,
            },
            span,
        )?;
        if function.body.constant().is_some() {
            return Ok(function.body.clone());
        }
        let ty = function.body.ty.clone();
        Ok(self.make(Operation::Call(Shared(function)), arguments, ty))
    }

    fn body_of(&mut self, item: &Item) -> Result<Expression> {
        let wanted = Wanted::new(self.ty(&item.result)?, "the result");
        if matches!(wanted.ty, Type::Vector(Some(_))) || wanted.ty.declared().is_some() {
            self.frame.fill = Some(wanted.ty.clone());
        }
        self.check(&item.body, Some(&wanted))
    }

    /// Puts the body of `item` in the place of a call. `stated` are the types of its parameters.
    fn inline(
        &mut self,
        item: &Item,
        types: &[Type],
        call: &Call,
        stated: Vec<Type>,
        span: &Span,
    ) -> Result<Expression> {
        let (mut block, mut arguments) = (Block::default(), Vec::new());
        for (((name, _), node), ty) in item.parameters.iter().zip(&call.arguments).zip(stated) {
            let value = self.operand(node, Some(&Wanted::new(ty, "this argument")))?;
            self.check_width(&value.ty, &node.span)?;
            arguments.push((
                name.clone(),
                Meaning::Value(self.keep(&mut block, name, value)),
            ));
        }
        let (body, _) = self.inside(item, types, span, |this| {
            this.frame.scope.extend(arguments);
            this.body_of(item)
        })?;
        Ok(block.finish(body))
    }

    fn instance(&mut self, item: &Item, general: Instance, span: &Span) -> Result<Arc<Function>> {
        let (word, fill) = (self.word, self.frame.fill.clone());
        let key = |uses_word: bool, uses_fill: bool| Instance {
            word: uses_word.then_some(word),
            fill: uses_fill.then(|| fill.clone()),
            ..general.clone()
        };
        let mut keys = [(false, false), (true, false), (false, true), (true, true)].into_iter();
        let known = keys.find_map(|(word, fill)| self.library.instances.get(&key(word, fill)));
        if let Some((function, usage)) = known.cloned() {
            self.depend_on(&usage);
            return Ok(function);
        }
        let ((parameters, body), usage) = self.inside(item, &general.types, span, |this| {
            let mut parameters = Vec::new();
            for ((name, _), ty) in item.parameters.iter().zip(&general.parameters) {
                let (variable, value) = this.variable(name, ty.clone());
                this.declare(name, value);
                parameters.extend(
                    ty.range()
                        .constant()
                        .is_none()
                        .then(|| (variable, ty.clone())),
                );
            }
            let body = this.body_of(item)?;
            this.check_width(&body.ty, &item.body.span)?;
            Ok((parameters, body))
        })?;
        let name = self.library.new_name(&item.name, &general.types);
        let mut function = Function::new(name, parameters, body);
        function.is_apart = item.is_apart;
        let function = Arc::new(function);
        self.library
            .instances
            .insert(key(usage.word, usage.fill), (function.clone(), usage));
        Ok(function)
    }
}
