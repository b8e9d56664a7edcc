//! Tables of constants.

use ethnum::I256;

use super::Checker;
use super::types::Wanted;
use crate::semantics::range::Range;
use crate::semantics::syntax::{Form, Node};
use crate::semantics::tree::{Expression, Operation, Type};
use crate::semantics::{Result, Span};

impl Checker<'_> {
    pub(super) fn look_up(&mut self, table: &Node, index: &Node) -> Result<Expression> {
        let (entries, at) = (self.table(table)?, self.any_integer(index)?);
        let (Range { low, high }, last) = (at.range(), entries.len() as i64 - 1);
        if !Range::new(0, last).holds(at.range()) {
            let message = format!("this index {}, but the entries are 0 to {last}", at.range());
            return Err(self
                .fault(&index.span, message)
                .help("keep it in bounds with `&`, `min`, `if` or `as`"));
        }
        let ty = Range::around(entries.iter().copied())
            .machine_type()
            .filter(|it| it.bits <= 64);
        let ty = ty.ok_or_else(|| self.fault(&table.span, "a table's entries must fit 64 bits"))?;
        let range = Range::around(entries[low.as_usize()..=high.as_usize()].iter().copied());
        Ok(self.make(
            Operation::Table(ty, entries.into()),
            vec![at],
            Type::within(range),
        ))
    }

    /// A table as it is written, or a shared constant that is one.
    fn table(&mut self, node: &Node) -> Result<Vec<I256>> {
        let item = match &node.form {
            Form::Table(entries) => return self.entries(entries, None, &node.span),
            Form::Name(name) if self.meaning(name).is_none() => self.library.item(name),
            _ => None,
        };
        if let Some(item) = item.filter(|it| it.is_constant)
            && let (Form::Table(entries), Form::Array(ty)) = (&item.body.form, &item.result.form)
        {
            let (entries, _) = self.inside(&item, &[], &node.span, |this| {
                let (wanted, count) = (
                    Wanted::new(this.ty(&ty[0])?, "this entry"),
                    this.constant(&ty[1])?,
                );
                if count != entries.len() as i128 {
                    return Err(this.fault(
                        &ty[1].span,
                        format!("the table has {} entries", entries.len()),
                    ));
                }
                this.entries(entries, Some(&wanted), &item.body.span)
            })?;
            return Ok(entries);
        }
        let help = "read a vector with `lane::<T>(a, i)`, and memory with `load::<T>(p + bytes)`";
        Err(self
            .fault(&node.span, "only a table of constants takes an index")
            .help(help))
    }

    fn entries(
        &mut self,
        nodes: &[Node],
        wanted: Option<&Wanted>,
        span: &Span,
    ) -> Result<Vec<I256>> {
        if nodes.is_empty() {
            return Err(self.fault(span, "this table is empty"));
        }
        // They are results, and would only crowd the inputs of a test.
        let mentions = self.frame.usage.mentions.clone();
        let entries = nodes.iter().map(|node| {
            let entry = self.constant(node)?;
            self.fit(Expression::integer(entry), wanted, &node.span)?;
            Ok(entry)
        });
        let entries = entries.collect();
        self.frame.usage.mentions = mentions;
        entries
    }
}
