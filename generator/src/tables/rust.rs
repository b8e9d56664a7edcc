//! Tables as Rust: an enum for each, in a file of its own.

use heck::ToSnakeCase;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::model::{Cell, Column, Kind, Row, Shape, Table, TableId, Tables};
use crate::{File, keywords, text};

/// A module in `directory` with the tables `ids`.
pub(super) fn module(tables: &Tables, directory: &str, ids: &[TableId]) -> syn::Result<Vec<File>> {
    let mut files = Vec::new();
    let (mut modules, mut types) = (Vec::new(), Vec::new());
    for &id in ids {
        let module = tables[id].name.to_snake_case();
        let path = format!("{directory}/{module}.rs");
        files.push(File::rust(path, table(tables, &tables[id], ids))?);
        modules.push(keywords::ident(&module));
        types.push(type_name(&tables[id]));
    }
    // A crate need not use all of a table, and the names in it are the definitions' choice.
    let root = quote! {
        #![allow(dead_code, unused_imports, nonstandard_style, clippy::all)]
        #(mod #modules;)*
        #(pub use self::#modules::#types;)*
    };
    files.push(File::rust(format!("{directory}/mod.rs"), root)?);
    Ok(files)
}

fn table(tables: &Tables, table: &Table, present: &[TableId]) -> TokenStream {
    let name = type_name(table);
    let doc = documentation(&table.doc);
    let variants: Vec<_> = table.rows.iter().map(variant).collect();
    let variant_docs = table.rows.iter().map(variant_documentation);
    let names = table.rows.iter().map(|row| &row.name);
    let aliases = per_row(
        table,
        table.rows.iter().map(|row| &row.aliases),
        |aliases| quote!(&[#(#aliases),*]),
    );
    let patterns = table.rows.iter().map(|row| {
        let spellings = [&row.name].into_iter().chain(&row.aliases);
        let literals = spellings.map(|spelling| Literal::byte_string(spelling.as_bytes()));
        quote!(#(#literals)|*)
    });
    let columns = table
        .columns
        .iter()
        .filter(|column| !matches!(column.kind, Kind::Row(id) if !present.contains(&id)))
        .map(|column| method(tables, table, column));
    quote! {
        use super::*;

        #doc
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum #name {
            #(#variant_docs #variants,)*
        }

        impl #name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];

            /// Its name, which is also how it is displayed.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self { #(Self::#variants => #names,)* }
            }

            /// Its other names.
            #[must_use]
            pub const fn aliases(self) -> &'static [&'static str] { #aliases }

            /// The value with exactly this name or alias.
            #[must_use]
            pub const fn from_name(name: &str) -> Option<Self> {
                Some(match name.as_bytes() {
                    #(#patterns => Self::#variants,)*
                    _ => return None,
                })
            }

            #(#columns)*
        }

        impl ::core::fmt::Display for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }
    }
}

fn method(tables: &Tables, table: &Table, column: &Column) -> TokenStream {
    let element = match column.kind {
        Kind::Text => quote!(&'static str),
        Kind::Boolean => quote!(bool),
        Kind::Number => quote!(u32),
        Kind::Row(id) => {
            let name = type_name(&tables[id]);
            quote!(#name)
        }
    };
    let result = match column.shape {
        Shape::One => element,
        Shape::Optional => quote!(Option<#element>),
        Shape::List => quote!(&'static [#element]),
    };
    let body = per_row(table, &column.cells, |cells| {
        let values = cells.iter().map(|cell| value(tables, cell));
        match column.shape {
            Shape::One => quote!(#(#values)*),
            Shape::Optional if cells.is_empty() => quote!(None),
            Shape::Optional => quote!(Some(#(#values)*)),
            Shape::List => quote!(&[#(#values),*]),
        }
    });
    let doc = documentation(&column.doc);
    let name = format_ident!("{}", column.method);
    let scope = (!column.public).then(|| quote!((crate)));
    quote! {
        #doc
        #[must_use]
        pub #scope const fn #name(self) -> #result { #body }
    }
}

/// A `match self` with an arm for each distinct value. The commonest takes the wildcard.
fn per_row<T: PartialEq>(
    table: &Table,
    values: impl IntoIterator<Item = T>,
    spell: impl Fn(&T) -> TokenStream,
) -> TokenStream {
    let mut groups: Vec<(T, Vec<Ident>)> = Vec::new();
    for (row, value) in table.rows.iter().zip(values) {
        match groups.iter_mut().find(|(known, _)| *known == value) {
            Some((_, variants)) => variants.push(variant(row)),
            None => groups.push((value, vec![variant(row)])),
        }
    }
    let is_usual = |(_, variants): &(T, Vec<Ident>)| variants.len() * 2 > table.rows.len();
    let usual = groups.iter().position(is_usual);
    let usual = usual.map(|at| spell(&groups.remove(at).0));
    if groups.is_empty() {
        return quote!(#usual);
    }
    let arms = groups.iter().map(|(value, variants)| {
        let value = spell(value);
        quote!(#(Self::#variants)|* => #value,)
    });
    let wildcard = usual.map(|value| quote!(_ => #value,));
    quote!(match self { #(#arms)* #wildcard })
}

fn value(tables: &Tables, cell: &Cell) -> TokenStream {
    match *cell {
        Cell::Text(ref text) => quote!(#text),
        Cell::Boolean(flag) => quote!(#flag),
        Cell::Number(number) => {
            let number = Literal::u32_unsuffixed(number);
            quote!(#number)
        }
        Cell::Row(id, row) => {
            let (table, variant) = (type_name(&tables[id]), variant(&tables[id].rows[row]));
            quote!(#table::#variant)
        }
    }
}

fn type_name(table: &Table) -> Ident {
    format_ident!("{}", table.name)
}

fn variant(row: &Row) -> Ident {
    format_ident!("{}", row.variant)
}

fn variant_documentation(row: &Row) -> TokenStream {
    let mut line = row.name.clone();
    if !row.aliases.is_empty() {
        line += &format!(" (also {})", row.aliases.join(", "));
    }
    if !row.doc.is_empty() {
        line += &format!(": {}", row.doc);
    }
    documentation(&line)
}

fn documentation(plain: &str) -> TokenStream {
    text::rustdoc(&text::markdown(plain))
}
