//! Statements, and the bodies of records.

use super::{Generator, Template, Type, Variable};

impl Generator {
    pub(super) fn top_level(&mut self) -> String {
        match self.random.below(14) {
            0..=3 => self.class(),
            4 | 5 => self.multiclass(),
            6 => {
                let class = Type::Record(self.any_class());
                let set = self.variable("set", class.list());
                let members =
                    format!("  def : {class}<{}>;\n", self.arguments_for(&class)).repeat(2);
                self.globals.push(set.clone());
                format!("defset list<{class}> {} = {{\n{members}}}\n", set.name)
            }
            7 => {
                let (alias, def) = (self.fresh("Alias"), self.fresh("aliased"));
                let ty = self.any_type().list();
                format!(
                    "deftype {alias} = {ty};\ndef {def} {{ {alias} Value = {}; }}\n",
                    self.initializer(&ty)
                )
            }
            8 => {
                let (name, test) = (self.fresh("MACRO"), self.one_of(&["ifdef", "ifndef"]));
                let define = if self.random.one_in(2) {
                    format!("#define {name} // comment\n")
                } else {
                    String::new()
                };
                let [first, second] = [(); 2].map(|()| self.fresh("chosen"));
                format!(
                    "{define} /* a /* b */ */ #{test} {name}\ndef {first};\n#else\ndef {second};\n#endif\n"
                )
            }
            _ => self.statement(2, true),
        }
    }

    fn arguments_for(&mut self, class: &Type) -> String {
        let class = self
            .classes
            .iter()
            .find(|known| known.name == class.to_string())
            .cloned();
        class
            .map(|class| self.arguments(&class, Self::initializer))
            .unwrap_or_default()
    }

    /// `is_global` says that it runs once, at once, so that what it defines can be used afterwards.
    fn statement(&mut self, depth: usize, is_global: bool) -> String {
        match self.random.below(if depth == 0 { 7 } else { 11 }) {
            0 | 1 if !self.multiclasses.is_empty() => self.defm(),
            2 => self.defvar(is_global),
            3 if self.random.one_in(2) => self.check(),
            7 | 8 => self.foreach(depth - 1),
            9 => {
                let (condition, then) = (self.value(&Type::Bit, 1), self.block(depth - 1));
                let otherwise = if self.random.one_in(2) {
                    format!("else {}", self.block(depth - 1))
                } else {
                    String::new()
                };
                format!("if {condition} then {then}{otherwise}")
            }
            10 => {
                let class = self.any_class();
                let fields = self.classes[class].fields.clone();
                let lets =
                    self.several(1, 2, |generator| generator.assignment(&fields, ["<", ">"]));
                if fields.is_empty() {
                    String::new()
                } else {
                    format!("let {lets} in\n{}", self.def(Some(class), is_global))
                }
            }
            _ => self.def(None, is_global),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        self.scoped(&[], |generator| {
            let statements: String = (0..=generator.random.below(2))
                .map(|_| generator.statement(depth, false))
                .collect();
            format!("{{\n{statements}{}}}\n", generator.def(None, false))
        })
    }

    fn foreach(&mut self, depth: usize) -> String {
        let (list, ty) = match self.random.below(4) {
            0 => (
                self.one_of(&["0...1", "2-1", "{0, 3-4}", "5"]).to_owned(),
                Type::Int,
            ),
            1 => (r#"["p", "q"]"#.to_owned(), Type::String),
            2 => ("[op, op2]".to_owned(), Type::Record(0)),
            _ => (
                format!("!range(!and({}, 3))", self.value(&Type::Int, 0)),
                Type::Int,
            ),
        };
        let iterator = self.variable("each", ty);
        self.iterators.push(iterator.name.clone());
        let body = self.scoped(std::slice::from_ref(&iterator), |generator| {
            generator.block(depth)
        });
        self.iterators.pop();
        format!("foreach {} = {list} in {body}", iterator.name)
    }

    fn defvar(&mut self, is_global: bool) -> String {
        let ty = self.any_type();
        let (value, variable) = (self.value(&ty, 2), self.variable("var", ty));
        let text = format!("defvar {} = {value};\n", variable.name);
        if is_global {
            &mut self.globals
        } else {
            &mut self.locals
        }
        .push(variable);
        text
    }

    fn check(&mut self) -> String {
        let message = self.value(&Type::String, 1);
        if self.random.one_in(2) {
            return format!("dump {message};\n");
        }
        format!("assert !ne({}, 4), {message};\n", self.value(&Type::Int, 1))
    }

    /// A name that differs in every run of the enclosing loops, or none.
    fn record_name(&mut self, stem: &str) -> String {
        if self.random.one_in(4) {
            return String::new();
        }
        let stem = self.fresh(stem);
        let iterators: String = self
            .iterators
            .iter()
            .map(|iterator| format!(" # \"_\" # {iterator}"))
            .collect();
        match self.random.below(4) {
            0 if self.is_in_multiclass => format!("{stem} # NAME{iterators}"),
            1 if self.is_in_multiclass => format!("NAME # {stem}{iterators} #"),
            _ => format!("{stem}{iterators}"),
        }
    }

    fn def(&mut self, class: Option<usize>, is_global: bool) -> String {
        let name = self.record_name("rec");
        let (text, record) = self.scoped(&[], |generator| generator.record_body(class));
        if let Some(&class) = record
            .lineage
            .last()
            .filter(|_| is_global && !name.is_empty())
        {
            self.globals.push(Variable {
                name: name.clone(),
                ty: Type::Record(class),
            });
        }
        format!("def {name} {text}")
    }

    fn defm(&mut self) -> String {
        let name = self.record_name("many");
        let multiclass = self.random.pick(&self.multiclasses).clone();
        let arguments = self.arguments(&multiclass, Self::initializer);
        if !self.random.one_in(4) {
            return format!("defm {name} :\n  {}<{arguments}>;\n", multiclass.name);
        }
        // A class of its own, from which none of the records can derive already.
        let (class, value) = (
            format!("Extra{}", self.multiclasses.len()),
            self.initializer(&Type::Int),
        );
        format!(
            "let Tag = \"let\" in defm {name} : {}<{arguments}>, {class}<{value}>;\n",
            multiclass.name
        )
    }

    /// Parameters, which it leaves in scope.
    fn parameters(&mut self) -> (String, Vec<(Variable, bool)>) {
        let mut parameters = Vec::new();
        let text = self.several(0, 3, |generator| {
            let ty = generator.any_type();
            let default = generator
                .random
                .one_in(2)
                .then(|| format!(" = {}", generator.initializer(&ty)));
            let parameter = generator.variable("arg", ty);
            generator.locals.push(parameter.clone());
            parameters.push((parameter.clone(), default.is_some()));
            format!(
                "{} {}{}",
                parameter.ty,
                parameter.name,
                default.unwrap_or_default()
            )
        });
        (
            if text.is_empty() {
                text
            } else {
                format!("<{text}>")
            },
            parameters,
        )
    }

    fn class(&mut self) -> String {
        let name = Type::Record(self.classes.len()).to_string();
        let declaration = if self.random.one_in(6) {
            format!("class {name};\n")
        } else {
            String::new()
        };
        let name_variable = self.random.one_in(6).then(|| Variable {
            name: "NAME".to_owned(),
            ty: Type::String,
        });
        let ((header, parameters), (body, mut class)) = self
            .scoped(name_variable.as_slice(), |generator| {
                (generator.parameters(), generator.record_body(None))
            });
        class.lineage.push(self.classes.len());
        self.classes.push(Template {
            name: name.clone(),
            parameters,
            ..class
        });
        format!("{declaration}class {name}{header} {body}")
    }

    fn multiclass(&mut self) -> String {
        let name = self.fresh("Multi");
        self.is_in_multiclass = true;
        let (text, parameters) = self.scoped(
            &[Variable {
                name: "NAME".to_owned(),
                ty: Type::String,
            }],
            |generator| {
                let (header, parameters) = generator.parameters();
                let parent = match generator
                    .multiclasses
                    .last()
                    .cloned()
                    .filter(|_| generator.random.one_in(3))
                {
                    Some(parent) => format!(
                        " : {}<{}>",
                        parent.name,
                        generator.arguments(&parent, Self::initializer)
                    ),
                    None => String::new(),
                };
                (
                    format!("multiclass {name}{header}{parent} {}", generator.block(2)),
                    parameters,
                )
            },
        );
        self.is_in_multiclass = false;
        self.multiclasses.push(Template {
            name,
            parameters,
            fields: Vec::new(),
            lineage: Vec::new(),
        });
        let number = self.multiclasses.len();
        format!(
            "{text}class Extra{number}<int n> {{ int More = n; string Tag = NAME; }}\n{}",
            self.defm()
        )
    }

    /// Parents and a body, and the fields and ancestors that they give.
    fn record_body(&mut self, first_parent: Option<usize>) -> (String, Template) {
        let mut record = Template {
            name: String::new(),
            parameters: Vec::new(),
            fields: Vec::new(),
            lineage: Vec::new(),
        };
        let mut parents = Vec::new();
        let candidates: Vec<usize> = (0..self.random.below(3))
            .map(|_| self.any_class())
            .collect();
        for index in first_parent.into_iter().chain(candidates) {
            if !record.lineage.contains(&index) {
                let parent = self.classes[index].clone();
                parents.push(format!(
                    "{}<{}>",
                    parent.name,
                    self.arguments(&parent, Self::initializer)
                ));
                record.lineage.extend(parent.lineage);
                record.fields.extend(parent.fields);
            }
        }
        let mut text = if parents.is_empty() {
            "{\n".to_owned()
        } else {
            format!(": {} {{\n", parents.join(", "))
        };
        // Before the fields are in scope, so that none comes to depend on itself.
        if !record.fields.is_empty() && self.random.one_in(2) {
            text += &format!("  let {};\n", self.assignment(&record.fields, ["{", "}"]));
        }
        self.locals.extend_from_slice(&record.fields);
        for _ in 0..self.random.below(4) {
            text += "  ";
            text += &match self.random.below(10) {
                0 => self.defvar(false),
                1 => self.check(),
                2 => self.encoding(),
                _ => {
                    let ty = self.any_type();
                    let (value, field) = (self.initializer(&ty), self.variable("Field", ty));
                    record.fields.push(field.clone());
                    self.locals.push(field.clone());
                    format!(
                        "{}{} {} = {value};\n",
                        self.one_of(&["", "", "", "field "]),
                        field.ty,
                        field.name
                    )
                }
            };
        }
        (text + "}\n", record)
    }

    /// Fields that stay unset or unresolved, which nothing else may read.
    fn encoding(&mut self) -> String {
        let ty = self.any_type();
        let [operand, word, unset, open] =
            ["Operand", "Word", "Unset", "Open"].map(|stem| self.fresh(stem));
        let (to, from) = (self.bit_range(2, 8), self.bit_range(2, 4));
        let result = self.any_type();
        let value = self.scoped(
            &[Variable {
                name: unset.clone(),
                ty: ty.clone(),
            }],
            |generator| generator.value(&result, 2),
        );
        format!(
            "bits<4> {operand}; bits<8> {word}; let {word}{{{to}}} = {operand}{{{from}}}; {ty} {unset}; field {result} {open} = {value};\n"
        )
    }

    fn assignment(&mut self, fields: &[Variable], [open, close]: [&str; 2]) -> String {
        if fields.is_empty() {
            return String::new();
        }
        let Variable { name, ty } = self.random.pick(fields).clone();
        match ty {
            Type::Bits(width @ 4..) if self.random.one_in(2) => {
                format!(
                    "{name}{open}{}{close} = {}",
                    self.bit_range(2, width),
                    self.initializer(&Type::Bits(2))
                )
            }
            // Outside a body, nothing gives `[]` a type.
            _ if open == "<" => format!("{name} = {}", self.value(&ty, 1)),
            _ => format!("{name} = {}", self.initializer(&ty)),
        }
    }
}
