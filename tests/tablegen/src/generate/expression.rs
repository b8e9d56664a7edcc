//! Values of a given type.

use super::{Generator, Template, Type, Variable};

const STRINGS: [&str; 10] = [
    r#""""#,
    r#""a""#,
    r#""op""#,
    r#""abcabc""#,
    r#""Mixed_9""#,
    r#""q\"\t\\\n""#,
    r#""x" "y""#,
    "[{c}]",
    "[{ two\n lines }]",
    r#""größe 値""#,
];
const INTS: [&str; 12] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "+5",
    "0x1F",
    "true",
    "false",
    "9223372036854775807",
    "0xFFFFFFFFFFFFFFFE",
];
const PATTERNS: [&str; 10] = [
    "a",
    "^op",
    "2$",
    "^(a|op)+$",
    "[[:upper:]]",
    "[^a-c]{2,}",
    "b?c*a",
    r"^.\\.?$",
    "[0-9]$",
    "^anonymous_.{1}$",
];

impl Generator {
    /// A value that converts to `ty`, as a field or an argument may be given.
    pub(super) fn initializer(&mut self, ty: &Type) -> String {
        match (ty, self.random.below(8)) {
            (Type::Int, 0) => self.value(&Type::Bit, 2),
            (Type::Int, 1) => self.value(&Type::Bits(4), 2),
            (Type::Bit, 0) => self.value(&Type::Bits(1), 2),
            (Type::Bits(1), 0) => self.value(&Type::Bit, 2),
            (Type::Bit | Type::Bits(_), 1) => format!("!and({}, 1)", self.value(&Type::Int, 2)),
            (Type::Bit | Type::Bits(_), 2) => self.one_of(&["0", "1"]).to_owned(),
            (Type::List(_), 0) => "[]".to_owned(),
            (Type::List(element), 1) if !matches!(**element, Type::List(_)) => {
                format!("[{}]", self.initializer(element))
            }
            _ => {
                let depth = self.random.below(4);
                self.value(ty, depth)
            }
        }
    }

    pub(super) fn value(&mut self, ty: &Type, depth: usize) -> String {
        if depth == 0 {
            return self
                .visible(ty)
                .filter(|_| !self.random.one_in(4))
                .unwrap_or_else(|| self.literal(ty));
        }
        if self.random.one_in(3) {
            return self.of_any_type(ty, depth - 1);
        }
        match ty {
            Type::Bit => self.bit(depth - 1),
            Type::Bits(width) => self.bits(*width, depth - 1),
            Type::Int => self.int(depth - 1),
            Type::String => self.string(depth - 1),
            Type::Dag => self.dag(depth - 1),
            Type::List(element) => self.list(element, depth - 1),
            Type::Record(class) => self.record(*class, depth - 1),
        }
    }

    /// `!name(…)` with operands of these types.
    fn call(&mut self, name: &str, operands: &[&Type], depth: usize) -> String {
        let operands: Vec<String> = operands.iter().map(|ty| self.value(ty, depth)).collect();
        format!("!{name}({})", operands.join(", "))
    }

    fn fits(&self, given: &Type, wanted: &Type) -> bool {
        match (given, wanted) {
            (Type::Record(given), Type::Record(wanted)) => {
                self.classes[*given].lineage.contains(wanted)
            }
            _ => given == wanted,
        }
    }

    /// A variable in scope; by preference a local one, whose value arrives late.
    fn visible(&mut self, ty: &Type) -> Option<String> {
        let fitting = |variables: &[Variable]| -> Vec<String> {
            variables
                .iter()
                .filter(|variable| self.fits(&variable.ty, ty))
                .map(|variable| variable.name.clone())
                .collect()
        };
        let (mut names, globals) = (fitting(&self.locals), fitting(&self.globals));
        if names.is_empty() || self.random.one_in(4) {
            names.extend(globals);
        }
        (!names.is_empty()).then(|| self.random.pick(&names).clone())
    }

    fn literal(&mut self, ty: &Type) -> String {
        match ty {
            Type::Bit => format!("!cast<bit>({})", self.random.below(2)),
            Type::Bits(width) => format!("0b{:0width$b}", self.random.below(1 << width)),
            Type::Int => self.one_of(&INTS).to_owned(),
            Type::String => self.one_of(&STRINGS).to_owned(),
            Type::Dag => self
                .one_of(&["(op)", "(op 1, $x)", "(op:$top op2:$x, (op \"s\"))"])
                .to_owned(),
            Type::List(element) => format!(
                "[{}]<{element}>",
                self.several(0, 3, |generator| generator.value(element, 0))
            ),
            Type::Record(class) => self.instance(*class, 0),
        }
    }

    fn instance(&mut self, class: usize, depth: usize) -> String {
        let class = self.classes[class].clone();
        format!(
            "{}<{}>",
            class.name,
            self.arguments(&class, |generator, ty| generator.value(ty, depth))
        )
    }

    pub(super) fn arguments(
        &mut self,
        template: &Template,
        mut argument: impl FnMut(&mut Self, &Type) -> String,
    ) -> String {
        let positional = if self.random.one_in(2) {
            self.random.below(template.parameters.len() + 1)
        } else {
            usize::MAX
        };
        let mut arguments = Vec::new();
        for (position, (parameter, has_default)) in template.parameters.iter().enumerate() {
            if position < positional {
                arguments.push(argument(self, &parameter.ty));
            } else if !has_default || self.random.one_in(3) {
                arguments.push(format!(
                    "{} = {}",
                    parameter.name,
                    argument(self, &parameter.ty)
                ));
            }
        }
        let named = positional.min(arguments.len());
        self.random.shuffle(&mut arguments[named..]);
        arguments.join(", ")
    }

    /// A list that has at least two elements.
    fn long_list(&mut self, element: &Type, depth: usize) -> String {
        let two = self.several(2, 2, |generator| generator.value(element, 0));
        // `!listflatten` hides the type that is expected, which with a suffix is not that of the list.
        format!(
            "!listflatten([!listconcat([{two}]<{element}>, {})])",
            self.value(&element.list(), depth)
        )
    }

    /// A dag that has an argument `$x`, its first.
    fn long_dag(&mut self, first: &Type, depth: usize) -> String {
        format!(
            "!con((?:$top {}:$x), {})",
            self.value(first, 0),
            self.value(&Type::Dag, depth)
        )
    }

    fn bound(&mut self, variables: &[Variable], ty: &Type, depth: usize) -> String {
        self.scoped(variables, |generator| generator.value(ty, depth))
    }

    fn of_any_type(&mut self, ty: &Type, depth: usize) -> String {
        match self.random.below(9) {
            0 | 1 => {
                let condition = self
                    .random
                    .pick(&[Type::Bit, Type::Int, Type::Bits(2)])
                    .clone();
                self.call("if", &[&condition, ty, ty], depth)
            }
            2 => {
                let arms = self.several(1, 2, |generator| {
                    format!(
                        "{}: {}",
                        generator.value(&Type::Bit, depth),
                        generator.value(ty, depth)
                    )
                });
                format!("!cond({arms}, true: {})", self.value(ty, depth))
            }
            3 => format!("!head({})", self.long_list(ty, depth)),
            4 => format!(
                "{}[!and({}, 1)]",
                self.long_list(ty, depth),
                self.value(&Type::Int, 0)
            ),
            5 if !ty.to_string().contains(char::is_uppercase) => {
                let element = self.any_type();
                let (start, list) = (self.value(ty, depth), self.value(&element.list(), depth));
                let variables = [
                    self.variable("total", ty.clone()),
                    self.variable("item", element),
                ];
                let body = self.bound(&variables, ty, depth.max(1));
                format!(
                    "!foldl({start}, {list}, {}, {}, {body})",
                    variables[0].name, variables[1].name
                )
            }
            6 => format!(
                "!getdagarg<{ty}>({}, {})",
                self.long_dag(ty, depth),
                self.one_of(&["0", "\"x\""])
            ),
            _ => {
                let class = self.any_class();
                match self.classes[class]
                    .fields
                    .iter()
                    .rfind(|field| self.fits(&field.ty, ty))
                    .cloned()
                {
                    Some(field) => {
                        format!(
                            "!head([{}]).{}",
                            self.value(&Type::Record(class), depth),
                            field.name
                        )
                    }
                    None => self.value(ty, depth),
                }
            }
        }
    }

    fn bit(&mut self, depth: usize) -> String {
        let ordered = self
            .random
            .pick(&[Type::Int, Type::Int, Type::String, Type::Bits(4), Type::Bit])
            .clone();
        let comparison = self.one_of(&["eq", "ne", "lt", "le", "gt", "ge"]);
        match self.random.below(6) {
            0 => format!(
                "!match({}, \"{}\")",
                self.value(&Type::String, depth),
                self.one_of(&PATTERNS)
            ),
            1 => {
                let (record, comparison) =
                    (Type::Record(self.any_class()), self.one_of(&["eq", "ne"]));
                self.call(comparison, &[&record, &record], depth)
            }
            _ => self.call(comparison, &[&ordered, &ordered], depth),
        }
    }

    /// `width` neighbouring bits out of `of`, in any of the notations.
    pub(super) fn bit_range(&mut self, width: usize, of: usize) -> String {
        let low = self.random.below(of - width + 1);
        let high = low + width - 1;
        match self.random.below(4) {
            _ if width == 1 => low.to_string(),
            0 => format!("{high}-{low}"),
            1 => format!("{low}...{high}"),
            2 => format!("{low}, {high} - {}", low + 1),
            _ => format!("{high}...{low}"),
        }
    }

    fn bits(&mut self, width: usize, depth: usize) -> String {
        match self.random.below(4) {
            0 => format!(
                "!cast<bits<8>>({}){{{}}}",
                self.value(&Type::Bits(8), depth),
                self.bit_range(width, 8)
            ),
            1 => format!(
                "!cast<bits<{width}>>(!and({}, {}))",
                self.value(&Type::Int, depth),
                (1 << width) - 1
            ),
            2 if width > 1 => format!(
                "{{{}}}",
                self.several(2, 2, |generator| generator.value(&Type::Bits(width / 2), 0))
            ),
            _ => {
                let bits = self.several(width as i64, width as i64, |generator| {
                    match generator.random.below(4) {
                        0 => generator.value(&Type::Bit, depth),
                        1 => generator.value(&Type::Bits(1), depth),
                        _ => generator.one_of(&["0", "1"]).to_owned(),
                    }
                });
                format!("{{{bits}}}")
            }
        }
    }

    fn int(&mut self, depth: usize) -> String {
        let int = &Type::Int;
        let (any, class) = (self.any_type(), Type::Record(self.any_class()));
        match self.random.below(13) {
            0..=2 => {
                let (name, count) = (
                    self.one_of(&["add", "mul", "and", "or", "xor"]),
                    2 + self.random.below(2),
                );
                let first = self
                    .random
                    .pick(&[Type::Int, Type::Int, Type::Bit, Type::Bits(4)])
                    .clone();
                self.call(name, &[&first, int, int][..count], depth)
            }
            3 => self.call("sub", &[int, int], depth),
            4 => format!(
                "!div({}, !or({}, 1))",
                self.value(int, depth),
                self.value(int, depth)
            ),
            5 => format!(
                "!{}({}, !and({}, 63))",
                self.one_of(&["shl", "sra", "srl"]),
                self.value(int, depth),
                self.value(int, depth)
            ),
            6 => format!("!logtwo(!or(!srl({}, 1), 1))", self.value(int, depth)),
            7 => {
                let (name, sized) = (
                    self.one_of(&["size", "empty"]),
                    self.random
                        .pick(&[Type::String, Type::Dag, any.list()])
                        .clone(),
                );
                self.call(name, &[&sized], depth)
            }
            8 => format!(
                "!find({}, {}{})",
                self.value(&Type::String, depth),
                self.value(&Type::String, 0),
                self.one_of(&["", ", 0"])
            ),
            9 => {
                let (wanted, given) = if self.random.one_in(3) {
                    (self.any_type(), any)
                } else {
                    (class, Type::Record(self.any_class()))
                };
                self.call(&format!("isa<{wanted}>"), &[&given], depth)
            }
            10 => self.call(&format!("exists<{class}>"), &[&Type::String], depth),
            11 => self.call("initialized", &[&any], depth),
            _ => {
                let (name, number) = (
                    self.one_of(&["not", "cast<int>"]),
                    self.random
                        .pick(&[Type::Int, Type::Bit, Type::Bits(2)])
                        .clone(),
                );
                self.call(name, &[&number], depth)
            }
        }
    }

    fn string(&mut self, depth: usize) -> String {
        let string = &Type::String;
        let printable = self
            .random
            .pick(&[Type::Int, Type::String, Type::Bits(2), Type::Bit])
            .clone();
        match self.random.below(11) {
            0 => self.call("strconcat", &[string, string, string], depth),
            1 | 2 => {
                let right = self
                    .locals
                    .iter()
                    .rfind(|local| local.ty == printable)
                    .map_or("word".to_owned(), |local| local.name.clone());
                format!("!cast<string>({} # {right})", self.value(string, depth))
            }
            3 => self.call("interleave", &[&printable.list(), string], depth),
            4 => format!(
                "!substr(!strconcat(\"ab\", {}), {})",
                self.value(string, depth),
                self.one_of(&["0", "2", "1, 1", "0, 2"])
            ),
            5 => format!(
                "!subst(\"{}\", {}, {})",
                self.one_of(&["a", "bc", "op"]),
                self.value(string, 0),
                self.value(string, depth)
            ),
            6 => {
                let name = self.one_of(&["tolower", "toupper"]);
                self.call(name, &[string], depth)
            }
            7 => {
                let any = self.any_type();
                self.call("repr", &[&any], depth)
            }
            8 => format!("!getdagname({}, 0)", self.long_dag(&Type::Int, depth)),
            9 => format!(
                "!getdagopname(!setdagopname({}, {}))",
                self.value(&Type::Dag, depth),
                self.value(string, 0)
            ),
            _ => {
                let from = if self.random.one_in(2) {
                    printable
                } else {
                    Type::Record(self.any_class())
                };
                self.call("cast<string>", &[&from], depth)
            }
        }
    }

    fn dag(&mut self, depth: usize) -> String {
        let (any, key) = (self.any_type(), self.one_of(&["0", "\"x\""]));
        match self.random.below(9) {
            0 => format!(
                "!con(!setdagop({}, op), (op), (? 1))",
                self.value(&Type::Dag, depth)
            ),
            1 => format!(
                "!dag(op, !listsplat({}, 2), {})",
                self.value(&any, depth),
                self.one_of(&["?", "[\"p\", ?]", "[\"p\", \"q\"]"])
            ),
            2 => format!(
                "!setdagarg({}, {key}, {})",
                self.long_dag(&Type::Int, depth),
                self.value(&any, depth)
            ),
            3 => format!(
                "!setdagname({}, {key}, {})",
                self.long_dag(&any, depth),
                self.value(&Type::String, 0)
            ),
            4 => self.call("setdagop", &[&Type::Dag, &Type::Record(0)], depth),
            5 => {
                let (part, replacement) = (self.fresh("part"), self.value(&Type::Record(0), 0));
                format!(
                    "!foreach({part}, (op op2, (op2 op:$x)), !subst(op2, {replacement}, {part}))"
                )
            }
            _ => {
                let operator = self.visible(&Type::Record(0)).unwrap_or_default();
                let arguments = self.several(0, 3, |generator| {
                    let any = generator.any_type();
                    format!(
                        "{}{}",
                        generator.value(&any, depth),
                        generator.one_of(&["", ":$x", ":$y"])
                    )
                });
                // Without a name between them, a first argument in brackets would be read as a suffix of the operator.
                format!("({operator}:$name {arguments})")
            }
        }
    }

    fn list(&mut self, element: &Type, depth: usize) -> String {
        let list = &element.list();
        match (self.random.below(11), element) {
            (0, _) => self.call("listconcat", &[list, list], depth),
            (1, _) => format!(
                "!listflatten([{} # {}])",
                self.value(list, depth),
                self.value(list, depth)
            ),
            (2, _) => format!(
                "!listsplat({}, !and({}, 3))",
                self.value(element, depth),
                self.value(&Type::Int, 0)
            ),
            (3, _) => self.call("listremove", &[list, list], depth),
            (4, _) => format!("!tail({})", self.long_list(element, depth)),
            (5, _) => format!(
                "{}[{}]",
                self.long_list(element, depth),
                self.one_of(&["1,", "1, 0", "0...1", "1-0", "[1], 0", "!range(2)"])
            ),
            (6, _) => {
                let (source, item) = (
                    self.value(list, depth),
                    self.variable("item", element.clone()),
                );
                format!(
                    "!filter({}, {source}, {})",
                    item.name.clone(),
                    self.bound(&[item], &Type::Bit, depth.max(1))
                )
            }
            (7, Type::Int) => match self.random.below(3) {
                0 => self.call("range", &[&Type::String.list()], depth),
                1 => format!("!range(!and({}, 3))", self.value(element, depth)),
                _ => format!(
                    "!range(!and({}, 7), {})",
                    self.value(element, depth),
                    self.one_of(&["5", "9, 4", "-2, -3", "0, 1"])
                ),
            },
            (7, Type::Record(_)) if self.random.one_in(2) => {
                format!("!instances<{element}>(\"{}\")", self.one_of(&PATTERNS))
            }
            (8, _) => format!(
                "[ {}, ]",
                self.several(1, 3, |generator| generator.value(element, depth))
            ),
            _ => {
                let from = self.any_type();
                let (source, item) = (self.value(&from.list(), depth), self.variable("item", from));
                format!(
                    "!foreach({}, {source}, {})",
                    item.name.clone(),
                    self.bound(&[item], element, depth.max(1))
                )
            }
        }
    }

    fn record(&mut self, class: usize, depth: usize) -> String {
        let ty = &Type::Record(class);
        match self.random.below(6) {
            0 => format!("!cast<{ty}>(!cast<string>({}))", self.value(ty, depth)),
            1 => format!(
                "!getdagop<{ty}>(!setdagop({}, {}))",
                self.value(&Type::Dag, depth),
                self.value(ty, 0)
            ),
            2 => self.call("subst", &[ty, ty, ty], depth),
            _ => {
                let heirs: Vec<usize> = (0..self.classes.len())
                    .filter(|&other| self.classes[other].lineage.contains(&class))
                    .collect();
                let heir = *self.random.pick(&heirs);
                self.instance(heir, depth)
            }
        }
    }
}
