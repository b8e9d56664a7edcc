//! `--dump-json`, written as it is made: the document of a large program would dwarf its records.

use std::io;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::records::CHUNK_BYTES;
use crate::Records;
use crate::store::{Event, Id, Kind, Layout, RecordId, Store};

/// How much rendered text is kept for use again.
const REMEMBERED_BYTES: usize = 4 << 20;

impl Records {
    /// Writes what `llvm-tblgen --dump-json` does.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write_json(&self, mut out: impl io::Write) -> io::Result<()> {
        let defs = self.sorted_by_name(&self.store.defs);
        let mut writer = Writer {
            records: self,
            store: &self.store,
            out: &mut out,
            buffer: Vec::new(),
            scratch: Vec::new(),
            pending: Vec::new(),
            field_orders: FxHashMap::default(),
            lineages: FxHashMap::default(),
            rendered: FxHashMap::default(),
            rendered_bytes: Vec::new(),
            flushes: 0,
        };
        let mut members: Vec<(&[u8], Member)> = defs
            .iter()
            .map(|&(name, def)| (name, Member::Def(def)))
            .collect();
        // The first wins over a def of the same name, and the second loses.
        for (key, member) in [
            (&b"!instanceof"[..], Member::Instances),
            (b"!tablegen_json_version", Member::Version),
        ] {
            match members.binary_search_by_key(&key, |&(name, _)| name) {
                Ok(position) if matches!(member, Member::Instances) => members[position].1 = member,
                Ok(_) => {}
                Err(position) => members.insert(position, (key, member)),
            }
        }
        writer.sequence("{", members, "}\n", |writer, (key, member)| {
            writer.key(key);
            match member {
                Member::Instances => writer.instances(&defs),
                Member::Version => {
                    writer.raw("1");
                    Ok(())
                }
                Member::Def(def) => writer.def(def),
            }
        })?;
        writer.out.write_all(&writer.buffer)
    }
}

enum Member {
    Instances,
    Version,
    Def(RecordId),
}

/// What is still to be written of a value. A list of these replaces recursion.
enum Piece {
    Raw(&'static str),
    Value(Id),
    /// A value in TableGen's syntax, as a string.
    Printed(Id),
}

struct Writer<'a> {
    records: &'a Records,
    store: &'a Store,
    out: &'a mut dyn io::Write,
    buffer: Vec<u8>,
    scratch: Vec<u8>,
    pending: Vec<Piece>,
    /// For each layout, the positions of its fields in the order of their names.
    field_orders: FxHashMap<*const Layout, Rc<[usize]>>,
    /// The superclasses that each list of parents makes.
    lineages: FxHashMap<&'a [RecordId], Rc<[RecordId]>>,
    /// Values that have been written before, as ranges of `rendered_bytes`. Records share most of theirs.
    rendered: FxHashMap<Id, Range<usize>>,
    rendered_bytes: Vec<u8>,
    flushes: usize,
}

impl Writer<'_> {
    #[inline]
    fn raw(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    fn key(&mut self, key: &[u8]) {
        quote(key, &mut self.buffer);
        self.raw(":");
    }

    fn name(&mut self, name: Id) {
        quote(
            self.store.as_text(name).unwrap_or_default(),
            &mut self.buffer,
        );
    }

    #[inline]
    fn flush_if_full(&mut self) -> io::Result<()> {
        if self.buffer.len() >= CHUNK_BYTES {
            self.out.write_all(&self.buffer)?;
            self.buffer.clear();
            self.flushes += 1;
        }
        Ok(())
    }

    fn sequence<T>(
        &mut self,
        open: &str,
        items: impl IntoIterator<Item = T>,
        close: &str,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.raw(open);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.raw(",");
            }
            write(self, item)?;
        }
        self.raw(close);
        Ok(())
    }

    fn names(&mut self, names: impl IntoIterator<Item = Id>) -> io::Result<()> {
        self.sequence("[", names, "]", |writer, name| {
            writer.name(name);
            writer.flush_if_full()
        })
    }

    fn superclasses(&mut self, def: RecordId) -> Rc<[RecordId]> {
        let store = self.store;
        self.lineages
            .entry(&store[def].parents)
            .or_insert_with(|| store.superclasses(def).into())
            .clone()
    }

    fn instances(&mut self, defs: &[(&[u8], RecordId)]) -> io::Result<()> {
        let store = self.store;
        let mut instances: FxHashMap<RecordId, Vec<Id>> = FxHashMap::default();
        for &(_, def) in defs {
            for &class in self.superclasses(def).iter() {
                instances.entry(class).or_default().push(store[def].name);
            }
        }
        self.sequence(
            "{",
            self.records.sorted_by_name(&store.classes),
            "}",
            |writer, (name, class)| {
                writer.key(name);
                writer.names(instances.remove(&class).unwrap_or_default())
            },
        )
    }

    fn def(&mut self, id: RecordId) -> io::Result<()> {
        let (store, def) = (self.store, &self.store[id]);
        let fields = &def.layout.fields;
        self.raw(if def.is_anonymous {
            "{\"!anonymous\":true,\"!fields\":"
        } else {
            "{\"!anonymous\":false,\"!fields\":"
        });
        self.names(
            fields
                .iter()
                .filter(|field| field.is_marked)
                .map(|field| field.name),
        )?;

        let defms = store
            .traces(id)
            .filter(|trace| trace.event == Event::Defm { is_listed: true });
        let spans: smallvec::SmallVec<[_; 8]> =
            defms.map(|trace| trace.span).chain([def.span]).collect();
        self.sequence(
            ",\"!locs\":[",
            spans.into_iter().rev(),
            "]",
            |writer, span| {
                if let Some(file) = writer.records.sources.file(span) {
                    let base_name = file
                        .name
                        .rsplit(std::path::is_separator)
                        .next()
                        .unwrap_or_default();
                    writer.scratch.clear();
                    for part in [base_name, ":", itoa::Buffer::new().format(file.line(span))] {
                        writer.scratch.extend_from_slice(part.as_bytes());
                    }
                    quote(&writer.scratch, &mut writer.buffer);
                }
                Ok(())
            },
        )?;

        self.raw(",\"!name\":");
        self.name(def.name);
        self.raw(",\"!superclasses\":");
        let superclasses = self.superclasses(id);
        self.names(superclasses.iter().map(|&class| store[class].name))?;

        let order = self
            .field_orders
            .entry(Arc::as_ptr(&def.layout))
            .or_insert_with(|| {
                let mut order: Vec<usize> = (0..fields.len()).collect();
                order.sort_unstable_by_key(|&position| store.as_text(fields[position].name));
                order.into()
            });
        for &position in order.clone().iter() {
            // The name of a field is an identifier, and needs no escapes.
            self.raw(",\"");
            self.buffer
                .extend_from_slice(store.as_text(fields[position].name).unwrap_or_default());
            self.raw("\":");
            self.value(def.values[position])?;
        }
        self.raw("}");
        Ok(())
    }

    fn value(&mut self, id: Id) -> io::Result<()> {
        if !matches!(
            self.store.kind(id),
            Kind::Def | Kind::Bits | Kind::List | Kind::Dag
        ) {
            self.render(id)?;
        } else if let Some(range) = self.rendered.get(&id) {
            self.buffer
                .extend_from_slice(&self.rendered_bytes[range.clone()]);
        } else {
            let (start, flushes, kept) =
                (self.buffer.len(), self.flushes, self.rendered_bytes.len());
            self.render(id)?;
            if self.flushes == flushes && kept + self.buffer.len() - start <= REMEMBERED_BYTES {
                self.rendered_bytes.extend_from_slice(&self.buffer[start..]);
                self.rendered.insert(id, kept..self.rendered_bytes.len());
            }
        }
        self.flush_if_full()
    }

    fn render(&mut self, id: Id) -> io::Result<()> {
        self.begin(id);
        while let Some(piece) = self.pending.pop() {
            match piece {
                Piece::Raw(text) => self.raw(text),
                Piece::Value(id) => self.begin(id),
                Piece::Printed(id) => {
                    self.scratch.clear();
                    self.store.print(id, &mut self.scratch);
                    quote(&self.scratch, &mut self.buffer);
                    self.flush_if_full()?;
                }
            }
        }
        Ok(())
    }

    /// Writes a simple value, or schedules the pieces of any other.
    fn begin(&mut self, id: Id) {
        use Piece::{Printed, Raw, Value};
        let store = self.store;
        if let Some(def) = store.as_def(id) {
            self.raw("{\"def\":");
            self.name(store[def].name);
            self.raw(",\"kind\":\"def\",\"printable\":");
            self.name(store[def].name);
            return self.raw("}");
        }
        let base = self.pending.len();
        let pieces = &mut self.pending;
        match store.kind(id) {
            Kind::Unset => return self.raw("null"),
            Kind::Bit | Kind::Int => return store.print(id, &mut self.buffer),
            Kind::String | Kind::Code => return self.name(id),
            Kind::Bits | Kind::List => {
                self.buffer.push(b'[');
                for (index, &element) in store.operands(id).iter().enumerate() {
                    if index > 0 {
                        pieces.push(Raw(","));
                    }
                    pieces.push(Value(element));
                }
                pieces.push(Raw("]"));
            }
            Kind::Dag => {
                let (head, arguments) = store.operands(id).split_at(2);
                pieces.push(Raw("{\"args\":["));
                for (index, pair) in arguments.chunks(2).enumerate() {
                    pieces.extend([
                        Raw(if index == 0 { "[" } else { ",[" }),
                        Value(pair[0]),
                        Raw(","),
                        Value(pair[1]),
                        Raw("]"),
                    ]);
                }
                pieces.push(Raw("],\"kind\":\"dag\""));
                if head[1] != Id::UNSET {
                    pieces.extend([Raw(",\"name\":"), Value(head[1])]);
                }
                pieces.extend([
                    Raw(",\"operator\":"),
                    Value(head[0]),
                    Raw(",\"printable\":"),
                    Printed(id),
                    Raw("}"),
                ]);
            }
            Kind::Variable => {
                pieces.extend([
                    Raw("{\"kind\":\"var\",\"printable\":"),
                    Printed(id),
                    Raw(",\"var\":"),
                    Printed(id),
                    Raw("}"),
                ]);
            }
            _ => match *store.operands(id) {
                [variable, index]
                    if store.kind(id) == Kind::BitOf && store.kind(variable) == Kind::Variable =>
                {
                    pieces.extend([
                        Raw("{\"index\":"),
                        Value(index),
                        Raw(",\"kind\":\"varbit\",\"printable\":"),
                        Printed(id),
                    ]);
                    pieces.extend([Raw(",\"var\":"), Printed(variable), Raw("}")]);
                }
                _ => pieces.extend([
                    Raw("{\"kind\":\"complex\",\"printable\":"),
                    Printed(id),
                    Raw("}"),
                ]),
            },
        }
        self.pending[base..].reverse();
    }
}

/// The ASCII characters that need no escape.
static IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = b' ';
    while byte.is_ascii() {
        table[byte as usize] = byte != b'"' && byte != b'\\';
        byte += 1;
    }
    table
};

/// Writes a string with LLVM's escapes, which differ from other writers' for backspace and form feed.
fn quote(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    if text.iter().all(|&byte| IS_PLAIN[usize::from(byte)]) {
        out.extend_from_slice(text);
    } else {
        for &byte in String::from_utf8_lossy(text).as_bytes() {
            match byte {
                b'"' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
                b'\t' => out.extend_from_slice(b"\\t"),
                b'\n' => out.extend_from_slice(b"\\n"),
                b'\r' => out.extend_from_slice(b"\\r"),
                ..b' ' => out.extend_from_slice(format!("\\u{byte:04x}").as_bytes()),
                _ => out.push(byte),
            }
        }
    }
    out.push(b'"');
}
