//! What one lowering can see, in one language: operands, types and the back end's conversions.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::backend::{Backend, Conversion, rule_for, rule_for_type};
use super::syntax::{Place, Syntax};
use super::{Context, Reported, Result, c_syntax};
use crate::model::{
    Body, Language, Operand, OperandKind, Scalar, Shape, Signature, Snippet, Type, TypeKind, Value,
    Values, split_name,
};

pub(super) struct Scope<'a, 'r> {
    pub context: &'a Context<'r>,
    /// The lowering.
    pub record: Record<'r>,
    pub language: Language,
    pub backend: &'a Backend<'r>,
    pub signature: &'a Signature,
    pub only: &'a [Arc<Type>],
    pub has_semantics: bool,
}

/// The result as it leaves the instruction.
pub(super) struct RawResult {
    pub ty: Snippet,
    pub shape: Shape,
    /// Turns `$result` into the intrinsic's result.
    pub conversion: Option<Snippet>,
}

impl<'a, 'r> Scope<'a, 'r> {
    pub fn fail(&self, field: &str, message: String) -> Reported {
        self.context.fail(self.record, field, message)
    }

    pub fn warn(&self, field: &str, message: String, help: &str) {
        self.context.warn(self.record, field, message, help);
    }

    /// Checks a snippet that can mention the operands, the type parameters and `more`.
    pub fn checked(
        &self,
        place: Place<'r, '_>,
        syntax: Syntax,
        snippet: Snippet,
        more: &[&str],
    ) -> Result<Snippet> {
        let operands = self.signature.operands.iter().map(|it| it.name.as_str());
        let parameters = self.signature.parameters.iter().map(|it| it.name.as_str());
        let known = Vec::from_iter(more.iter().copied().chain(operands).chain(parameters));
        self.context
            .check_snippet(place, self.language, syntax, &snippet, &known)?;
        Ok(snippet)
    }

    /// The checked snippet in a field, unless that is empty.
    pub fn snippet(
        &self,
        place: Place<'r, '_>,
        syntax: Syntax,
        more: &[&str],
    ) -> Result<Option<Snippet>> {
        let text = self.context.optional(place.0, place.1)?;
        text.map(|text| self.checked(place, syntax, Snippet::new(text), more))
            .transpose()
    }

    /// What `ty` is in this lowering, which may serve one type only.
    pub fn actual(&self, ty: &'a Type) -> &'a Type {
        let index = ty
            .as_parameter()
            .and_then(|parameter| self.signature.parameter_index(&parameter.name));
        index
            .and_then(|index| self.only.get(index))
            .map_or(ty, Arc::as_ref)
    }

    /// The shape of a value of `ty` that is passed as it is.
    pub fn shape(&self, ty: &'a Type) -> Shape {
        let ty = self.actual(ty);
        let (own, text) = (ty.shape[self.language], &ty.spelling[self.language].text);
        let is_integer = |it: &Shape| matches!(it, Shape::Scalar(Scalar::Integer { .. }));
        // A plain name for what the other language calls an integer is an alias.
        let is_alias = || match self.language {
            Language::Rust => !text.contains(['<', '[']),
            Language::C => !c_syntax::is_aggregate(text, self.context.c_prologue.get()),
        };
        let other = [ty.shape.rust, ty.shape.c].into_iter().find(is_integer);
        other
            .filter(|_| own == Shape::Opaque && is_alias())
            .unwrap_or(own)
    }

    /// The shape of the type that a snippet spells.
    pub fn shape_of(&self, ty: &Snippet) -> Shape {
        let Some(index) = ty
            .as_placeholder()
            .and_then(|it| self.signature.parameter_index(it))
        else {
            return Shape::of(self.language, &ty.text);
        };
        match self.only.get(index) {
            Some(ty) => self.shape(ty),
            None => self.signature.parameters[index].set.shape(self.language),
        }
    }

    /// The integer type that an expression is cast to as a whole.
    fn cast_type(&self, expression: &Snippet) -> Option<Snippet> {
        let is_simple = |text: &str| {
            let text = text.trim();
            let mut depth = 0;
            text.chars().all(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth > 0 || c.is_alphanumeric() || "$_.:)".contains(c)
            })
        };
        let cast = match self.language {
            Language::Rust => expression.text.rsplit_once(" as "),
            Language::C => (expression.text.trim().strip_prefix('('))
                .and_then(|rest| rest.split_once(')'))
                .map(|(ty, value)| (value, ty)),
        };
        let (_, ty) = cast.filter(|(value, _)| is_simple(value))?;
        Shape::of(self.language, ty)
            .is_integral()
            .then(|| Snippet::new(ty.trim()))
    }

    pub fn conversion(&self, ty: &'a Type) -> Option<&'a Conversion<'r>> {
        rule_for_type(&self.backend.conversions[self.language], self.actual(ty))
    }

    /// `operand` as the back end passes it.
    pub fn pass(&self, operand: &'a Operand) -> Result<Value> {
        let (conversion, own_type) = match &operand.kind {
            OperandKind::Value(ty) => {
                let is_named = !matches!(ty.kind, TypeKind::AnyOf(_));
                (
                    self.conversion(ty),
                    is_named.then(|| ty.spelling[self.language].clone()),
                )
            }
            OperandKind::Immediate(immediate) => {
                let conversion = rule_for(&self.backend.conversions[self.language], &immediate.id);
                let is_flag = matches!(immediate.values, Values::Flag { .. });
                let own_type = match self.language {
                    Language::Rust => immediate.values.rust_type(),
                    Language::C => immediate.values.c_type(),
                };
                let cast = self
                    .backend
                    .rust_immediate
                    .filter(|&ty| self.language == Language::Rust && !is_flag && ty != own_type);
                if let (None, Some(ty)) = (conversion, cast) {
                    let expression = Snippet::new(format!("${} as {ty}", operand.name));
                    return Ok(Value {
                        expression,
                        ty: Some(Snippet::new(ty)),
                        shape: Shape::of(self.language, ty),
                        is_constant: true,
                    });
                }
                (conversion, Some(Snippet::new(own_type)))
            }
        };
        let is_constant = operand.immediate().is_some();
        let Some(conversion) = conversion else {
            return Ok(Value {
                expression: Snippet::placeholder(&operand.name),
                shape: match &operand.kind {
                    OperandKind::Value(ty) => self.shape(ty),
                    OperandKind::Immediate(_) => own_type
                        .as_ref()
                        .map_or(Shape::Opaque, |it| self.shape_of(it)),
                },
                ty: own_type,
                is_constant,
            });
        };
        let into = Snippet::converting(conversion.into, &operand.name);
        let expression =
            self.checked((conversion.record, "into"), Syntax::Expression, into, &[])?;
        let ty = self.snippet((conversion.record, "type"), Syntax::Type, &[])?;
        Ok(self.computed(expression, ty, is_constant))
    }

    fn computed(&self, expression: Snippet, ty: Option<Snippet>, is_constant: bool) -> Value {
        let ty = ty.or_else(|| self.cast_type(&expression));
        Value {
            shape: ty.as_ref().map_or(Shape::Opaque, |it| self.shape_of(it)),
            expression,
            ty,
            is_constant,
        }
    }

    /// The value of an `Argument` or a `Slot`. Without a type, a lone operand is converted.
    pub fn value(&self, record: Record<'r>, ty: Option<Snippet>) -> Result<Value> {
        let text: &str = self.context.get(record, "value")?;
        let expression = self.checked(
            (record, "value"),
            Syntax::Expression,
            Snippet::new(text),
            &[],
        )?;
        if let (None, Some(operand)) = (
            &ty,
            expression
                .as_placeholder()
                .and_then(|name| self.signature.operand(name)),
        ) {
            return self.pass(operand);
        }
        let mut mentioned = self
            .signature
            .operands
            .iter()
            .filter(|operand| expression.mentions(&operand.name))
            .peekable();
        let is_constant =
            mentioned.peek().is_some() && mentioned.all(|operand| operand.immediate().is_some());
        Ok(self.computed(expression, ty, is_constant))
    }

    /// `None` for an intrinsic without a result.
    pub fn raw_result(&self) -> Result<Option<RawResult>> {
        let ty = &self.signature.result;
        let Some(conversion) = self.conversion(ty) else {
            return Ok((!ty.is_void()).then(|| RawResult {
                ty: ty.spelling[self.language].clone(),
                shape: self.shape(ty),
                conversion: None,
            }));
        };
        let from = Snippet::converting(conversion.from, "result");
        Ok(Some(RawResult {
            shape: self.shape_of(&Snippet::new(conversion.ty)),
            ty: self.checked(
                (conversion.record, "type"),
                Syntax::Type,
                Snippet::new(conversion.ty),
                &[],
            )?,
            conversion: Some(self.checked(
                (conversion.record, "from"),
                Syntax::Block,
                from,
                &["result"],
            )?),
        }))
    }

    pub fn code(&self) -> Result<Body> {
        let (context, record) = (self.context, self.record);
        let field = context.field_for(record, "body", self.has_semantics)?;
        let body = Snippet::new(context.get::<&str>(record, field)?);
        if !record.is_a("Macro") {
            let more: &[&str] = match self.language {
                Language::Rust if self.has_semantics => &["THIS", "ARGUMENTS", "SEMANTICS"],
                Language::Rust => &["THIS", "ARGUMENTS"],
                Language::C => &[],
            };
            return self
                .checked((record, field), Syntax::Block, body, more)
                .map(Body::Code);
        }
        if self.language == Language::Rust {
            return Err(self.fail(
                "backend",
                "a `Macro` needs a back end for C alone".to_owned(),
            ));
        }
        let parameters: Vec<&str> = context.get(record, "parameters")?;
        for (index, name) in parameters.iter().enumerate() {
            if name.is_empty()
                || !split_name(name).1.is_empty()
                || parameters[..index].contains(name)
            {
                return Err(self.fail(
                    "parameters",
                    format!("each parameter needs a name of its own, and {name:?} is none"),
                ));
            }
        }
        if let Some((operand, _)) = self
            .signature
            .immediates()
            .find(|(it, _)| !parameters.contains(&it.name.as_str()))
        {
            return Err(self.fail(
                "parameters",
                format!(
                    "the immediate `{}` is missing from the parameters",
                    operand.name
                ),
            ));
        }
        let mut known = parameters.clone();
        known.extend(
            self.signature
                .parameters
                .iter()
                .take(self.only.len())
                .map(|it| it.name.as_str()),
        );
        context.check_snippet((record, "body"), Language::C, Syntax::Block, &body, &known)?;
        Ok(Body::Macro {
            parameters: parameters.into_iter().map(str::to_owned).collect(),
            body,
        })
    }

    /// An operand that goes nowhere is a wrong instruction waiting to happen.
    pub fn check_all_used(
        &self,
        field: &str,
        what: &str,
        is_used: impl Fn(&str) -> bool,
    ) -> Result<()> {
        // With one legal value, there is nothing to tell the instruction.
        let matters = |operand: &&Operand| {
            operand
                .immediate()
                .is_none_or(|immediate| immediate.values.count() > 1)
        };
        let unused = self
            .signature
            .operands
            .iter()
            .filter(matters)
            .filter(|operand| !is_used(&operand.name));
        super::all(unused.map(|operand| {
            Err::<(), _>(self.fail(
                field,
                format!("the operand `${}` is missing from {what}", operand.name),
            ))
        }))
        .map(drop)
    }
}
