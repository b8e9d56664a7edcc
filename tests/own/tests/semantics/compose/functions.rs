//! Shared functions, and the names of `with`.

use std::mem;

use super::{Composer, Kind};
use crate::expression::{Expression, Function, Int};

/// What a caller must know of a function.
#[derive(Clone)]
pub struct Callable {
    name: String,
    parameters: [Parameter; 2],
    gives: Gives,
    /// That of its result, unless it is generic.
    room: u32,
}

#[derive(Clone, Copy)]
enum Parameter {
    Any { room: u32 },
    Typed(Int),
    Vector { bits: u32 },
}

#[derive(Clone, Copy, PartialEq)]
enum Gives {
    Integer,
    Generic,
    Pair,
}

impl Composer<'_> {
    pub(super) fn declare_names(&mut self) {
        if self.random.one_in(5) {
            self.composed.named_type = Some(self.machine_type());
        }
        if self.random.one_in(8) {
            let most = self.random.below(40) as u32;
            self.composed
                .named_values
                .push(("N", Expression::number(most)));
            self.scope.insert(0, ("N", Kind::Natural { most }));
        }
        if self.random.one_in(8) {
            let value = self.apart(Vec::new(), |this| this.integer(1, 16));
            self.composed.named_values.push(("E", value));
            self.scope.insert(0, ("E", Kind::Integer { room: 16 }));
        }
    }

    /// A call of a new function or of an earlier one, whose arguments then have other ranges.
    pub(super) fn call(&mut self, depth: u32, room: u32) -> Expression {
        let suits = |it: &&Callable| {
            let is_scalar = |it| !matches!(it, Parameter::Vector { .. });
            (it.room <= room || it.gives == Gives::Generic)
                && it.parameters.into_iter().all(is_scalar)
        };
        let vector = self.variable(|kind| match kind {
            Kind::Vector { bits } => Some(bits),
            _ => None,
        });
        let callable = match self.callables.iter().find(suits).cloned() {
            Some(earlier) => earlier,
            None => self.declare_function(depth, room, vector.map(|(_, bits)| bits)),
        };
        let arguments = callable.parameters.map(|parameter| match parameter {
            Parameter::Any { room } => self.other(depth, room),
            Parameter::Typed(of) => self.fitting(depth, of),
            Parameter::Vector { .. } => {
                Expression::Name(vector.expect("it was declared for one").0)
            }
        });
        let of = (callable.gives == Gives::Generic).then(|| self.type_within(room));
        let call = Expression::Call(callable.name, of, arguments.into());
        if callable.gives != Gives::Pair {
            return call;
        }
        let names = self.two_locals();
        let members = names.map(|name| {
            (
                name,
                Kind::Integer {
                    room: callable.room,
                },
            )
        });
        let body = self.within(&members, |this| this.integer(depth.max(1), room));
        Expression::Let(names.into(), String::new(), [call, body].into())
    }

    fn declare_function(&mut self, depth: u32, room: u32, vector: Option<u32>) -> Callable {
        let is_closure = self.random.one_in(4);
        let gives = match self.random.below(3) {
            0 if !is_closure => Gives::Generic,
            1 if !is_closure => Gives::Pair,
            _ => Gives::Integer,
        };
        let mut parameters = [(); 2].map(|()| match self.random.below(3) {
            0 if !is_closure => Parameter::Typed(self.machine_type()),
            _ => Parameter::Any {
                room: self.room(64).max(8),
            },
        });
        if let Some(bits) = vector {
            parameters[1] = Parameter::Vector { bits };
        }
        let names = self.two_locals();
        let (kinds, spellings): (Vec<_>, Vec<_>) = (parameters.iter())
            .map(|parameter| match *parameter {
                Parameter::Any { room } => (Kind::Integer { room }, "int".to_owned()),
                Parameter::Typed(of) => (Kind::Typed(of), of.to_string()),
                Parameter::Vector { bits } => (Kind::Vector { bits }, "vector".to_owned()),
            })
            .unzip();
        let depth = depth.max(1);
        let (result, body) =
            self.apart(names.into_iter().zip(kinds).collect(), |this| match gives {
                Gives::Integer => ("int", this.integer(depth, room)),
                Gives::Generic => ("T", this.fitting(depth, Int::Named("T"))),
                Gives::Pair => {
                    let members = vec![this.integer(depth, room), this.integer(depth, room)];
                    ("(int, int)", Expression::Tuple(members))
                }
            });
        let name = format!("{}_f{}", self.composed.name, self.callables.len());
        self.composed.functions.push(Function {
            name: name.clone(),
            is_closure,
            is_generic: gives == Gives::Generic,
            parameters: names.into_iter().zip(spellings).collect(),
            result: result.to_owned(),
            body,
        });
        let callable = Callable {
            name,
            parameters,
            gives,
            room,
        };
        self.callables.push(callable.clone());
        callable
    }

    /// Composes something that sees only `scope`.
    fn apart<T>(
        &mut self,
        scope: Vec<(&'static str, Kind)>,
        compose: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = mem::replace(&mut self.scope, scope);
        self.is_in_function = true;
        let inner = compose(self);
        (self.scope, self.is_in_function) = (outer, false);
        inner
    }
}
