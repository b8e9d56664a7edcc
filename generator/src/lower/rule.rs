//! Rules between immediates.

use heck::ToUpperCamelCase;
use intrinsics_tablegen::Record;
use quote::ToTokens;
use syn::{Expr, ExprLit, Lit, UnOp};

use super::{Context, Result, all, has_operand_rule};
use crate::combinations::product;
use crate::model::{Check, MOST_BOUND_VALUES, OPERATORS, Rule, Signature, Term, Values, WORDS};

/// `syn` recurses, and the text becomes the name of a trait.
const MOST_BYTES: usize = 200;

impl<'r> Context<'r> {
    pub(super) fn rules(&self, record: Record<'r>, signature: &Signature) -> Result<Vec<Rule>> {
        let operands: intrinsics_tablegen::Dag = self.get(record, "operands")?;
        let mut texts = Vec::new();
        for (kind, name) in operands.args() {
            let kind = kind.get::<Record>().filter(|it| it.name() == "BitIndex");
            if let Some(name) =
                name.filter(|_| kind.is_some_and(|it| has_operand_rule(it, "Range")))
            {
                texts.push(format!("{name} < usize::BITS"));
            }
        }
        if has_operand_rule(record, "Rules") {
            texts.extend(self.get::<Vec<String>>(record, "rules")?);
        }
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        let has_own_bounds = !self.records.derived_from("InstructionSet").any(|root| {
            let exports: Vec<&str> = root.get("exports").unwrap_or_default();
            exports.iter().any(|it| it.ends_with("::imm::{self}"))
        });
        all(texts.iter().map(|text| {
            let text = Vec::from_iter(text.split_whitespace()).join(" ");
            rule(&text, signature, has_own_bounds).map_err(|cause| {
                self.fail(record, "rules", format!("in the rule `{text}`, {cause}"))
            })
        }))
    }
}

fn rule(
    text: &str,
    signature: &Signature,
    has_own_bounds: bool,
) -> std::result::Result<Rule, String> {
    if text.len() > MOST_BYTES {
        return Err(format!("there are more than {MOST_BYTES} bytes: split it"));
    }
    let expression =
        syn::parse_str(text).map_err(|error| format!("the syntax is wrong: {error}"))?;
    let mut reader = Reader {
        immediates: Vec::from_iter(
            signature
                .immediates()
                .map(|(it, legal)| (it.name.as_str(), &legal.values)),
        ),
        named: Vec::new(),
        name: String::new(),
    };
    let test = reader.of_kind(&expression, true)?.term;
    let values = Vec::from_iter(reader.named.iter().map(|&index| reader.immediates[index].1));
    if values.is_empty() {
        return Err("no immediate is named".to_owned());
    }
    let count = values
        .iter()
        .map(|it| it.count())
        .fold(1, i64::saturating_mul);
    let is_small = count <= MOST_BOUND_VALUES;
    let can_hold = |values: &Vec<i64>| WORDS.iter().any(|&word| test.value(values, word) != 0);
    if is_small
        && !product(values.iter().map(|it| it.iter().collect()))
            .iter()
            .any(can_hold)
    {
        return Err("no legal values make it true".to_owned());
    }
    let have_bounds = values
        .iter()
        .all(|it| matches!(it.check(), Check::Bound(_)));
    // No name starts with a digit.
    if reader.name.starts_with(|c: char| c.is_ascii_digit()) {
        reader.name.insert_str(0, "Is");
    }
    Ok(Rule {
        text: text.to_owned(),
        immediates: reader.named,
        test,
        bound: (is_small && have_bounds && has_own_bounds).then_some(reader.name),
    })
}

struct Reader<'a> {
    immediates: Vec<(&'a str, &'a Values)>,
    named: Vec<usize>,
    /// The text so far, in words.
    name: String,
}

struct Typed {
    term: Term,
    /// No number is further from zero. A condition has none.
    magnitude: Option<i64>,
}

fn number(term: Term, magnitude: i64) -> Typed {
    Typed {
        term,
        magnitude: Some(magnitude),
    }
}

fn shown(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}

impl Reader<'_> {
    fn of_kind(
        &mut self,
        expression: &Expr,
        is_condition: bool,
    ) -> std::result::Result<Typed, String> {
        let typed = self.read(expression)?;
        match (typed.magnitude.is_none(), is_condition) {
            (false, true) => Err(format!(
                "`{}` is a number, and must be a condition",
                shown(expression)
            )),
            (true, false) => Err(format!(
                "`{}` is a condition, and must be a number",
                shown(expression)
            )),
            _ => Ok(typed),
        }
    }

    fn read(&mut self, expression: &Expr) -> std::result::Result<Typed, String> {
        match expression {
            Expr::Paren(inner) => {
                self.name += "Open";
                let typed = self.read(&inner.expr);
                self.name += "Close";
                typed
            }
            Expr::Lit(ExprLit {
                lit: Lit::Int(literal),
                ..
            }) => {
                let value: i64 = literal.base10_parse().map_err(|error| error.to_string())?;
                self.name += &value.to_string();
                Ok(number(Term::Number(value), value))
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => {
                self.name += "Not";
                let term = Term::Not(Box::new(self.of_kind(&unary.expr, true)?.term));
                Ok(Typed {
                    term,
                    magnitude: None,
                })
            }
            Expr::Unary(unary)
                if matches!((&unary.op, &*unary.expr), (UnOp::Neg(_), Expr::Lit(_))) =>
            {
                self.name += "Minus";
                let value = self.of_kind(&unary.expr, false)?.term.value(&[], 0);
                Ok(number(Term::Number(-value), value))
            }
            Expr::Path(path) => self.name(&shown(path).replace(' ', "")),
            Expr::Binary(binary) => self.binary(binary),
            _ => Err(format!(
                "`{}` is no number, name or operator of rules",
                shown(expression)
            )),
        }
    }

    fn name(&mut self, name: &str) -> std::result::Result<Typed, String> {
        self.name += &name.to_upper_camel_case();
        if name == "usize::BITS" {
            return Ok(number(Term::Word, 64));
        }
        if let Some(index) = self.immediates.iter().position(|it| it.0 == name) {
            let place = self
                .named
                .iter()
                .position(|&it| it == index)
                .unwrap_or_else(|| {
                    self.named.push(index);
                    self.named.len() - 1
                });
            let (min, max) = self.immediates[index].1.ends();
            return Ok(number(Term::Immediate(place), min.abs().max(max.abs())));
        }
        let mut choices = self.immediates.iter().flat_map(|(_, values)| match values {
            Values::Enumeration { choices, .. } => &choices[..],
            _ => &[],
        });
        if let Some(choice) = choices.find(|it| it.name == name) {
            let value = i64::from(choice.value);
            return Ok(number(Term::Number(value), value.abs()));
        }
        let close = intrinsics_tablegen::closest(name, self.immediates.iter().map(|it| it.0));
        let help = close
            .map(|it| format!(": did you mean `{it}`?"))
            .unwrap_or_default();
        Err(format!("`{name}` is no immediate of this intrinsic{help}"))
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> std::result::Result<Typed, String> {
        let symbol = shown(&binary.op);
        let operator = OPERATORS.iter().find(|it| it.symbol == symbol);
        let operator = operator.ok_or_else(|| format!("`{symbol}` is no operator of rules"))?;
        let left = self.of_kind(&binary.left, operator.takes_conditions)?;
        self.name += operator.word;
        let right = self.of_kind(&binary.right, operator.takes_conditions)?;
        if symbol == "%" && !matches!(right.term, Term::Number(1..)) {
            return Err("a positive number must follow `%`".to_owned());
        }
        let magnitude = match (
            left.magnitude.zip(right.magnitude),
            operator.gives_condition,
        ) {
            (Some((a, b)), false) => {
                let bound = if symbol == "*" {
                    a.checked_mul(b)
                } else {
                    a.checked_add(b)
                };
                Some(bound.ok_or_else(|| format!("`{}` may not fit 64 bits", shown(binary)))?)
            }
            _ => None,
        };
        let term = Term::Binary(Box::new(left.term), operator, Box::new(right.term));
        Ok(Typed { term, magnitude })
    }
}
