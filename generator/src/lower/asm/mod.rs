//! Assembly text, and the checks that it uses all that it is given.

mod allocation;
mod clobbers;
mod constants;
mod hazards;
mod listing;
mod results;
mod sized_names;
mod slots;
mod statement;
mod widths;

use intrinsics_tablegen::Record;

use self::listing::Listing;
use self::slots::Slots;
use super::scope::Scope;
use super::syntax::Syntax;
use super::{Result, all};
use crate::model::{Asm, Cfg, Choice, Effects, Language, Piece, SlotId, Values, split_name};

/// Text that is spelt from immediates is repeated for each combination of their values.
const MOST_SPELLINGS: i64 = 1024;

impl<'r> Scope<'_, 'r> {
    /// Without `are_stated`, the effects are those that one gets by not thinking of memory.
    pub fn asm(&self, effects: Effects, are_stated: bool) -> Result<Asm> {
        let mut asm = self.asm_as_written(effects)?;
        let clobbers = self.add_clobbers(&mut asm);
        let listing = Listing::new(&asm, self.signature, self.backend);
        all([clobbers, self.fit_operands(&mut asm, &listing)])?;
        self.limit_constants(&mut asm);
        let keeps_inputs = self.keeps_inputs()?;
        if !keeps_inputs {
            hazards::protect_inputs(&mut asm, &listing);
        }
        hazards::protect_outputs(&mut asm, &listing);
        self.keep_apart(&mut asm)?;
        if !are_stated && !asm.effects.writes {
            self.assume_effects(&mut asm, &listing);
        }
        self.check_comments(&asm, &listing);
        self.check_pinned_numbers(&asm);
        self.check_syntax(&listing);
        if !keeps_inputs {
            self.check_order(&asm, &listing);
        }
        Ok(asm)
    }

    fn asm_as_written(&self, effects: Effects) -> Result<Asm> {
        let (context, record) = (self.context, self.record);
        if effects.convergent && self.language == Language::Rust {
            return Err(self.fail(
                "text",
                "a convergent operation cannot be Rust assembly: the optimiser may duplicate it"
                    .to_owned(),
            ));
        }
        let text: &str = context.get(record, "text")?;
        let encodings: Vec<Record> = context.get(record, "encodings")?;
        let lines: Vec<_> = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        let mut slots = Slots::new(self, lines.len() > 1 || text.contains(';'))?;
        let mut placed = vec![false; encodings.len()];
        let lines = all(lines
            .into_iter()
            .map(|line| slots.line(line, &encodings, &mut placed)))?;
        if let Some(index) = placed.iter().position(|&is_placed| !is_placed) {
            return Err(self.fail(
                "text",
                format!("the encoding `${index}` is missing from the assembly text"),
            ));
        }

        slots.add_fixed_registers()?;
        let result = slots.result();
        let asm = Asm {
            lines,
            slots: slots.slots,
            clobbers: Vec::new(),
            effects,
            keeps_flags: context.get(record, "keeps_flags")?,
            uses_stack: context.get(record, "uses_stack")?,
            options: self.backend.asm_options.clone(),
            has_dialects: self.backend.c_dialects,
            setup: self.snippet((record, "setup"), Syntax::Block, &[])?,
            result: result.clone().unwrap_or_default(),
            too_narrow_if: Cfg::NEVER,
        };
        all([
            self.check_uses(&asm),
            self.check_spellings(&asm),
            result.map(drop),
        ])?;
        Ok(asm)
    }

    fn check_uses(&self, asm: &Asm) -> Result<()> {
        let is_written = |id: SlotId| {
            asm.pieces().any(|piece| match piece {
                Piece::Slot(slot, _) => *slot == id,
                Piece::Encoding(encoding) => encoding.fields.iter().any(|field| field.slot == id),
                Piece::Literal(_) | Piece::Spelling(_) => false,
            })
        };
        // An instruction may use a pinned register without naming it.
        let unwritten = asm
            .slots
            .iter()
            .enumerate()
            .filter(|&(index, slot)| slot.pinned().is_none() && !is_written(SlotId(index)));
        all(unwritten.map(|(_, slot)| {
            Err::<(), _>(self.fail(
                "text",
                format!(
                    "the slot `${}` is missing from the assembly text",
                    slot.name
                ),
            ))
        }))?;

        let spelt = asm.spelt_operands();
        self.check_all_used("text", "the assembly text", |name| {
            spelt
                .iter()
                .any(|&index| self.signature.operands[index].name == name)
                || asm.snippets().any(|snippet| snippet.mentions(name))
        })
    }

    fn check_spellings(&self, asm: &Asm) -> Result<()> {
        let spelt = asm
            .spelt_operands()
            .into_iter()
            .filter_map(|index| self.signature.operands[index].immediate());
        let count = spelt.fold(1i64, |count, immediate| {
            count.saturating_mul(immediate.values.count())
        });
        if count > MOST_SPELLINGS {
            return Err(self.fail("text", format!("`:text` and `:hex` make {count} versions of this assembly, and {MOST_SPELLINGS} is the limit")));
        }
        Ok(())
    }
}

impl<'r> Slots<'_, '_, 'r> {
    fn line(
        &mut self,
        mut rest: &str,
        encodings: &[Record<'r>],
        placed: &mut [bool],
    ) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        while let Some((before, after)) = rest.split_once('$') {
            pieces.push(Ok(Piece::Literal(before.to_owned())));
            if let Some(after) = after.strip_prefix('$') {
                pieces.push(Ok(Piece::Literal("$".to_owned())));
                rest = after;
                continue;
            }
            let (inside, after) = match after.strip_prefix('{') {
                Some(open) => open
                    .split_once('}')
                    .ok_or_else(|| self.scope.fail("text", "a `${` is never closed".to_owned()))?,
                None => split_name(after),
            };
            pieces.push(match inside.parse::<usize>() {
                Ok(index) if index < encodings.len() => {
                    placed[index] = true;
                    self.scope
                        .context
                        .encoding(encodings[index], self)
                        .map(Piece::Encoding)
                }
                Err(_) if !inside.is_empty() => self.placeholder(inside),
                _ => Err(self.scope.fail(
                    "text",
                    format!("`${inside}` is no operand or encoding: write `$$` for a dollar sign"),
                )),
            });
            rest = after;
        }
        pieces.push(Ok(Piece::Literal(rest.to_owned())));
        all(pieces)
    }

    /// `name` or `name:modifier`.
    fn placeholder(&mut self, inside: &str) -> Result<Piece> {
        let (name, modifier) = inside
            .split_once(':')
            .map_or((inside, None), |(name, modifier)| (name, Some(modifier)));
        let operands = &self.scope.signature.operands;
        let immediate = operands.iter().enumerate().find_map(|(index, operand)| {
            Some((index, operand.immediate().filter(|_| operand.name == name)?))
        });
        let message = match (immediate, modifier) {
            (Some((index, immediate)), Some(modifier)) => {
                let expected = if matches!(
                    immediate.values,
                    Values::Range(_)
                        | Values::Enumeration {
                            numbers: Some(_),
                            ..
                        }
                ) {
                    "hex"
                } else {
                    "text"
                };
                let spell = |value| immediate.values.spell(value);
                let (first, last) = immediate.values.ends();
                if modifier != expected {
                    format!("`${{{inside}}}`: this immediate's only modifier is `{expected}`")
                } else if first < last
                    && immediate.values.iter().all(|it| spell(it) == spell(first))
                {
                    format!(
                        "`${{{inside}}}` is the same for every value: give the `Flag`, or each `Choice`, its text"
                    )
                } else if let Some((first, second)) = twins(&immediate.values) {
                    format!(
                        "`{}` and `{}` are both {}, so no call can choose between their texts: give one another value",
                        first.name, second.name, first.value
                    )
                } else {
                    return Ok(Piece::Spelling(index));
                }
            }
            (None, Some(modifier))
                if modifier.len() != 1
                    || !modifier.bytes().all(|byte| byte.is_ascii_alphabetic()) =>
            {
                format!("`${{{inside}}}`: a register's modifier is one letter")
            }
            _ => {
                let id = self.resolve((self.scope.record, "text"), name)?;
                let is_named =
                    self.scope.language == Language::Rust && self.slots[id.0].pinned().is_some();
                if !is_named || modifier.is_none() {
                    return Ok(Piece::Slot(id, modifier.map(str::to_owned)));
                }
                format!(
                    "`${{{inside}}}`: Rust has no modifiers for a pinned register; set its `text`"
                )
            }
        };
        Err(self.scope.fail("text", message))
    }
}

/// Two choices of one value that are spelt differently. A second name without a text is an alias.
fn twins(values: &Values) -> Option<(&Choice, &Choice)> {
    let Values::Enumeration { choices, .. } = values else {
        return None;
    };
    let mut firsts = rustc_hash::FxHashMap::default();
    choices.iter().find_map(|choice| {
        let first: &Choice = firsts.entry(choice.value).or_insert(choice.as_ref());
        (!choice.text.is_empty() && choice.text != first.text).then_some((first, choice.as_ref()))
    })
}
