//! One use of an intrinsic, written in Rust and in C.

use std::fmt::Display;

/// A type, by its name in Rust.
pub type Type = &'static str;

#[derive(Clone)]
pub enum Argument {
    Value(Type),
    /// An address space and an element.
    Pointer(&'static str, Type),
    /// A named constant, or a literal.
    Immediate(String),
}

pub fn immediate(text: impl Display) -> Argument {
    Argument::Immediate(text.to_string())
}

pub struct Probe {
    pub name: String,
    /// The type parameters, which in C end the name.
    pub types: Vec<Type>,
    /// In the order of C. The run-time ones are called `a`, `b` and so on.
    pub arguments: Vec<Argument>,
    pub result: Type,
    /// The traces that it must give in Rust and in C.
    pub traces: [String; 2],
}

fn c_type(ty: Type) -> String {
    match ty {
        "()" => "void".to_owned(),
        "F16" => "_Float16".to_owned(),
        "Bf16" => "__bf16".to_owned(),
        "f32" => "float".to_owned(),
        "f64" => "double".to_owned(),
        packed if packed.contains('x') => format!("pisa_{}_t", packed.to_lowercase()),
        integer => format!("{}int{}_t", integer[..1].replace('i', ""), &integer[1..]),
    }
}

impl Probe {
    pub fn c_name(&self) -> String {
        let suffix = |ty: &Type| format!("_{}", ty.trim_start_matches("space::").to_lowercase());
        format!(
            "pisa_{}{}",
            self.name,
            self.types.iter().map(suffix).collect::<String>()
        )
    }

    pub fn rust(&self, number: usize) -> String {
        let (mut generics, mut parameters, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for argument in &self.arguments {
            let name = char::from(b'a' + values.len() as u8);
            let (ty, value) = match argument {
                Argument::Immediate(text) => {
                    generics.push(text.as_str());
                    continue;
                }
                Argument::Value(ty) => (*ty, name.to_string()),
                Argument::Pointer(space, ty) => (
                    "u64",
                    format!("unsafe {{ Slice::<{space}, {ty}>::from_address({name}, 1) }}.at(0)"),
                ),
            };
            parameters.push(format!("{name}: {ty}"));
            values.push(value);
        }
        generics.extend(&self.types);
        let [generics, parameters, values] = [
            generics.join(", "),
            parameters.join(", "),
            values.join(", "),
        ];
        let Self { name, result, .. } = self;
        format!(
            "#[unsafe(no_mangle)] pub fn probe{number}({parameters}) -> {result} {{ {name}::<{generics}>({values}) }}\n"
        )
    }

    pub fn c(&self, number: usize) -> String {
        let (mut parameters, mut values) = (Vec::new(), Vec::new());
        for argument in &self.arguments {
            let name = char::from(b'a' + parameters.len() as u8);
            let ty = match argument {
                Argument::Immediate(text) => {
                    let prefix = if text.starts_with(char::is_uppercase) {
                        "PISA_"
                    } else {
                        ""
                    };
                    values.push(format!("{prefix}{text}"));
                    continue;
                }
                Argument::Value(ty) => c_type(ty),
                Argument::Pointer(space, ty) => {
                    format!(
                        "{} {} *",
                        space.replace("space::", "PISA_").to_uppercase(),
                        c_type(ty)
                    )
                }
            };
            parameters.push(format!("{ty} {name}"));
            values.push(name.to_string());
        }
        let parameters = if parameters.is_empty() {
            "void".to_owned()
        } else {
            parameters.join(", ")
        };
        let (result, keyword) = (
            c_type(self.result),
            if self.result == "()" { "" } else { "return" },
        );
        format!(
            "{result} probe{number}({parameters}) {{ {keyword} {}({}); }}\n",
            self.c_name(),
            values.join(", ")
        )
    }
}
