//! Values and records in TableGen's syntax, as LLVM prints them.

use std::io::{self, Write};

use smallvec::SmallVec;

use super::{Field, Id, Kind, RecordId, Store, Type};

/// What is still to be printed. A list of these replaces recursion, since the caller's stack may be small.
#[derive(Clone, Copy)]
enum Piece {
    Text(&'static str),
    Value(Id),
    Unquoted(Id),
    Type(Type),
}

type Pieces = SmallVec<[Piece; 32]>;

// Writing to a `Vec` cannot fail.
impl Store {
    pub fn print(&self, id: Id, out: &mut Vec<u8>) {
        _ = self.write(Piece::Value(id), out);
    }

    pub fn print_record(&self, id: RecordId, out: &mut Vec<u8>) {
        _ = self.write_record(id, out);
    }

    /// Prints a string without its quotes, and anything else as usual.
    pub fn print_unquoted(&self, id: Id, out: &mut Vec<u8>) {
        _ = self.write(Piece::Unquoted(id), out);
    }

    /// A value for an error message, cut short if it is long.
    pub fn show(&self, id: Id) -> String {
        self.abbreviate(Piece::Value(id))
    }

    pub fn show_name(&self, record: RecordId) -> String {
        self.abbreviate(Piece::Unquoted(self[record].name))
    }

    /// A value and its type, for an error message.
    pub fn describe(&self, id: Id) -> String {
        match self.type_of(id) {
            Type::NONE => "`?`".to_owned(),
            Type::ANY_RECORD => format!("`{}`, a record of no class", self.show(id)),
            ty => format!("`{}` of type `{}`", self.show(id), self.type_name(ty)),
        }
    }

    fn abbreviate(&self, piece: Piece) -> String {
        const LONGEST: usize = 160;
        // Printing stops when this is full. It has room for the rest of the last character.
        let mut start = io::Cursor::new([0; LONGEST + 4]);
        _ = self.write(piece, &mut start);
        let text = String::from_utf8_lossy(&start.get_ref()[..start.position() as usize]);
        if text.len() > LONGEST {
            format!("{}…", &text[..text.floor_char_boundary(LONGEST)])
        } else {
            text.into_owned()
        }
    }

    fn write(&self, first: Piece, out: &mut impl Write) -> io::Result<()> {
        let mut pending = Pieces::new();
        pending.push(first);
        while let Some(piece) = pending.pop() {
            match piece {
                Piece::Text(text) => out.write_all(text.as_bytes())?,
                Piece::Type(ty) => out.write_all(self.type_name(ty).as_bytes())?,
                Piece::Unquoted(id) => match self.as_text(id) {
                    Some(text) => out.write_all(text)?,
                    None => pending.push(Piece::Value(id)),
                },
                Piece::Value(id) => match self.kind(id) {
                    Kind::Bit => out.write_all(if id == Id::bit(true) { b"1" } else { b"0" })?,
                    Kind::Int => out.write_all(
                        itoa::Buffer::new()
                            .format(self.as_int(id).unwrap_or_default())
                            .as_bytes(),
                    )?,
                    _ => {
                        let base = pending.len();
                        self.split(id, &mut pending);
                        pending[base..].reverse();
                    }
                },
            }
        }
        Ok(())
    }

    /// Appends the pieces of `id`, in reading order.
    fn split(&self, id: Id, pieces: &mut Pieces) {
        use Piece::{Text, Unquoted, Value};
        let (kind, ty) = (self.kind(id), self.type_of(id));
        let operand = |index: usize| self.operands(id)[index];
        let values = || self.operands(id).iter().map(|&operand| [Value(operand)]);
        let pairs = || {
            self.operands(id)
                .chunks(2)
                .map(|pair| [Value(pair[0]), Text(": "), Value(pair[1])])
        };
        match kind {
            Kind::Unset => pieces.push(Text("?")),
            Kind::String => pieces.extend([Text("\""), Unquoted(id), Text("\"")]),
            Kind::Code => pieces.extend([Text("[{"), Unquoted(id), Text("}]")]),
            Kind::Def => pieces.extend(self.as_def(id).map(|def| Unquoted(self[def].name))),
            Kind::Variable | Kind::AnonymousName => pieces.push(Unquoted(operand(0))),
            Kind::BitOf => {
                pieces.extend([Value(operand(0)), Text("{"), Value(operand(1)), Text("}")])
            }
            Kind::FieldOf => pieces.extend([Value(operand(0)), Text("."), Unquoted(operand(1))]),
            Kind::Element | Kind::Slice => {
                pieces.extend([Value(operand(0)), Text("["), Value(operand(1)), Text("]")])
            }
            Kind::Interval => pieces.extend([Value(operand(0)), Text("..."), Value(operand(1))]),
            Kind::Bits => enclose(pieces, "{ ", values().rev(), " }"),
            Kind::List => enclose(pieces, "[", values(), "]"),
            Kind::Cond => enclose(pieces, "!cond(", pairs(), ")"),
            Kind::Instance => {
                pieces.push(Piece::Type(ty));
                enclose(pieces, "<", pairs(), ">");
            }
            Kind::Dag => {
                for (index, pair) in self.operands(id).chunks(2).enumerate() {
                    pieces.extend([Text(["(", " ", ", "][index.min(2)]), Value(pair[0])]);
                    if pair[1] != Id::UNSET {
                        pieces.extend([Text(":$"), Unquoted(pair[1])]);
                    }
                }
                pieces.push(Text(")"));
            }
            _ => {
                pieces.extend([Text("!"), Text(kind.name())]);
                let (type_argument, operands) = match kind {
                    Kind::Cast | Kind::GetDagArg => (Some(ty), self.operands(id)),
                    Kind::IsA | Kind::Exists | Kind::Instances => {
                        (Some(self.type_of(operand(1))), &self.operands(id)[..1])
                    }
                    _ => (None, self.operands(id)),
                };
                if let Some(ty) = type_argument {
                    pieces.extend([Text("<"), Piece::Type(ty), Text(">")]);
                }
                let operands =
                    operands
                        .iter()
                        .enumerate()
                        .map(|(index, &operand)| match (kind, index) {
                            (Kind::Foreach | Kind::Filter | Kind::Sort, 0)
                            | (Kind::Foldl, 2 | 3) => [Unquoted(operand)],
                            _ => [Value(operand)],
                        });
                enclose(pieces, "(", operands, ")");
            }
        }
    }

    /// A record as `--print-records` shows it, after the word `def` or `class`.
    pub fn write_record(&self, id: RecordId, out: &mut impl Write) -> io::Result<()> {
        let record = &self[id];
        self.write(Piece::Unquoted(record.name), out)?;
        let parameters = record
            .template
            .as_ref()
            .map_or(&[][..], |template| &template.parameters);
        for (index, parameter) in parameters.iter().enumerate() {
            out.write_all(if index == 0 { b"<" } else { b", " })?;
            let field = Field {
                name: parameter.qualified,
                ty: parameter.ty,
                is_marked: false,
                span: parameter.span,
            };
            self.write_field(&field, parameter.default, out)?;
        }
        out.write_all(if parameters.is_empty() { b" {" } else { b"> {" })?;
        for (index, class) in self.superclasses(id).into_iter().enumerate() {
            out.write_all(if index == 0 { b"\t// " } else { b" " })?;
            self.write(Piece::Unquoted(self[class].name), out)?;
        }
        out.write_all(b"\n")?;
        for marked in [true, false] {
            for (field, &value) in record.layout.fields.iter().zip(&record.values) {
                if field.is_marked == marked {
                    out.write_all(if marked { b"  field " } else { b"  " })?;
                    self.write_field(field, value, out)?;
                    out.write_all(b";\n")?;
                }
            }
        }
        out.write_all(b"}\n")
    }

    fn write_field(&self, field: &Field, value: Id, out: &mut impl Write) -> io::Result<()> {
        let ty = if self.kind(value) == Kind::Code {
            Piece::Text("code")
        } else {
            Piece::Type(field.ty)
        };
        self.write(ty, out)?;
        out.write_all(b" ")?;
        self.write(Piece::Unquoted(field.name), out)?;
        out.write_all(b" = ")?;
        self.write(Piece::Value(value), out)
    }
}

fn enclose<const N: usize>(
    pieces: &mut Pieces,
    open: &'static str,
    items: impl Iterator<Item = [Piece; N]>,
    close: &'static str,
) {
    pieces.push(Piece::Text(open));
    for (index, item) in items.enumerate() {
        if index > 0 {
            pieces.push(Piece::Text(", "));
        }
        pieces.extend(item);
    }
    pieces.push(Piece::Text(close));
}
