//! Fits each operand to its register: a narrow one is extended, and a wide one refused.

use super::listing::{Listing, Use};
use super::sized_names;
use super::statement::Statement;
use crate::lower::scope::Scope;
use crate::lower::{Result, all};
use crate::model::{
    Asm, Carrier, Cfg, Language, Piece, RegisterSlot, RegisterWidth, Scalar, Shape, SizeLimit,
    SlotId, Value,
};

/// How much of a general register the text names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Named {
    Low(u32),
    Whole,
    /// It names the registers of a pair.
    Pair,
}

impl Scope<'_, '_> {
    pub(super) fn fit_operands(&self, asm: &mut Asm, listing: &Listing) -> Result<()> {
        all((0..asm.slots.len()).map(|index| {
            let id = SlotId(index);
            self.recognise_arithmetic(asm, id);
            let Some(register) = asm.slots[index].register() else {
                return Ok(());
            };
            let width = self.width(asm, listing, id, register);
            let carrier = self.carrier(asm, listing, id, register, width);
            self.check_rust_takes(&asm.slots[index].name, register, carrier)?;
            let c_limit = self.c_limit(register, width);
            let too_narrow_if = self.too_narrow_if(register, width);
            if too_narrow_if != Cfg::NEVER {
                asm.too_narrow_if = Cfg::any([asm.too_narrow_if.clone(), too_narrow_if]);
            }
            let meets_word = self.meets_signed_word(listing, id);
            if let Some(register) = asm.slots[index].register_mut() {
                let is_u32 = |it: &Value| {
                    it.shape
                        == Shape::Scalar(Scalar::Integer {
                            bits: Some(32),
                            signed: false,
                        })
                };
                register.extends_sign = meets_word && register.input.as_ref().is_some_and(is_u32);
                (register.carrier, register.c_limit) = (carrier, c_limit);
            }
            Ok(())
        }))
        .map(drop)
    }

    /// Operators and methods on narrow integers give an integer, though only the compiler knows which.
    fn recognise_arithmetic(&self, asm: &mut Asm, id: SlotId) {
        let has_byte_words = self.word_widths().any(|(_, bits)| bits == 8);
        let register = asm.slots[id.0].register_mut().filter(|it| {
            it.output.is_none()
                && it.class.width[self.language] == RegisterWidth::General
                && !has_byte_words
        });
        let Some(input) = register
            .and_then(|it| it.input.as_mut())
            .filter(|it| it.ty.is_none())
        else {
            return;
        };
        let mentioned = self
            .signature
            .values()
            .filter(|(it, _)| input.expression.mentions(&it.name));
        let shapes = Vec::from_iter(mentioned.map(|(_, ty)| self.actual(ty).shape[self.language]));
        // Any other name may be a function's or a type's.
        let text = input.expression.text.as_str();
        let starts_name = |&(at, c): &(usize, char)| {
            c.is_alphabetic()
                && !text[..at].ends_with(|c: char| c.is_alphanumeric() || "_$.".contains(c))
        };
        if shapes.iter().all(|it| it.is_integral())
            && shapes.iter().any(|&it| Carrier::Word.carries(it))
            && !text.char_indices().any(|it| starts_name(&it))
        {
            input.shape = Shape::AnyInteger;
        }
    }

    /// On RV64 a word that is loaded or computed is sign-extended, and equals only another that is.
    fn meets_signed_word(&self, listing: &Listing, id: SlotId) -> bool {
        const COMPARING: &str = "beq bne blt bge bgt ble slt sgt xor sub min max";
        let gives_word = |it: &Statement| {
            let mut parts = it.mnemonic.split('.').take(2);
            // In these the letter means a write, or a word that is extended with zeros.
            !it.starts_with("csr zext") && parts.any(|part| part.ends_with('w') && part != "uw")
        };
        let meets = |it: &Use| {
            let statement = &listing.statements[it.statement];
            let holds_word = |source: &String| {
                let writes_it = |other: &&Statement| {
                    let mut written = other.destinations(self.backend, |_| false).into_iter();
                    written.any(|at| {
                        other
                            .operands
                            .get(at)
                            .is_some_and(|it| listing.are_same(it, source))
                    })
                };
                listing.statements[..it.statement]
                    .iter()
                    .rfind(writes_it)
                    .is_some_and(gives_word)
            };
            let sources =
                statement.destinations(self.backend, |_| false).len()..statement.operands.len();
            statement.starts_with(COMPARING)
                && !gives_word(statement)
                && sources
                    .filter(|&at| at != it.position)
                    .any(|at| holds_word(&statement.operands[at]))
        };
        self.backend
            .architecture
            .is_some_and(|it| it.name == "riscv")
            && listing.uses_of(id).any(meets)
    }

    /// The widths that a general register can have, if the architecture is known.
    fn word_widths(&self) -> impl Iterator<Item = (&'static str, u32)> + Clone {
        let targets = match self.language {
            Language::Rust => &self.backend.rust_targets[..],
            Language::C => self.backend.architecture.map_or(&[][..], |it| it.targets),
        };
        targets.iter().copied()
    }

    /// The width of the slot's class, unless this assembly uses the class in a way of its own.
    fn width(
        &self,
        asm: &Asm,
        listing: &Listing,
        id: SlotId,
        register: &RegisterSlot,
    ) -> RegisterWidth {
        let class = &register.class;
        // On an 8-bit machine, a value takes as many registers as it needs.
        let has_byte_words = self.word_widths().any(|(_, bits)| bits == 8);
        let mut statements = listing
            .uses_of(id)
            .map(|it| &listing.statements[it.statement]);
        let may_be_wide =
            |it: Shape| !it.is_pointer_sized() && it.bits().is_none_or(|bits| bits > 32);
        let is_named_pair = self.named(asm, id) == Named::Pair
            || statements.any(|it| it.starts_with("ldrd strd ldrexd strexd"));
        let is_unnamed =
            class.pinned.is_some() && self.backend.condition.rust.is_none() && !is_in_text(asm, id);
        let is_c_pair = self.language == Language::C
            && register.shapes().any(|it| {
                may_be_wide(it) && (is_named_pair || (is_unnamed && it != Shape::AnyInteger))
            });
        match class.width[self.language] {
            RegisterWidth::General if is_c_pair => RegisterWidth::Unknown,
            _ if has_byte_words => RegisterWidth::Unknown,
            width => width,
        }
    }

    fn named(&self, asm: &Asm, id: SlotId) -> Named {
        let is_by_size = self
            .backend
            .architecture
            .is_some_and(|it| it.c_names_by_size);
        let parts = modifiers(asm, id).map(|modifier| match (self.language, modifier) {
            (Language::Rust, "l" | "h") | (Language::C, "h") => Named::Low(16),
            (Language::Rust, "x") | (Language::C, "w") if is_by_size => Named::Low(16),
            (Language::Rust, "e") | (Language::C, "k") | (_, "w") => Named::Low(32),
            (Language::C, "b") => Named::Low(8),
            (Language::Rust, _) | (Language::C, "" | "a" | "q" | "x" | "z") => Named::Whole,
            (Language::C, _) => Named::Pair,
        });
        parts.max().unwrap_or(Named::Whole)
    }

    fn carrier(
        &self,
        asm: &Asm,
        listing: &Listing,
        id: SlotId,
        register: &RegisterSlot,
        width: RegisterWidth,
    ) -> Option<Carrier> {
        match width {
            RegisterWidth::General => {}
            RegisterWidth::Integer(bits) => return Some(Carrier::Bits(bits)),
            // What shares a pair with 64 bits must fill it too.
            RegisterWidth::Unknown
                if register.class.width[self.language] == RegisterWidth::General
                    && register.shapes().all(Shape::is_integral)
                    && register.shapes().any(|it| it.bits() == Some(64)) =>
            {
                return Some(Carrier::Bits(64));
            }
            RegisterWidth::Other(_) | RegisterWidth::Unknown => return None,
        }
        // A float or an opaque value keeps its size, and so must what shares its register.
        if !register
            .shapes()
            .all(|it| it.is_integral() || it.is_pointer_sized())
        {
            return None;
        }
        // An input and an output that share a register must be of one size.
        if let Named::Low(bits) = self.named(asm, id)
            && register
                .shapes()
                .all(|it| it.bits().is_some_and(|own| own <= bits))
        {
            return Some(Carrier::Bits(bits));
        }
        let mut widths = self.word_widths().map(|(_, bits)| bits);
        let only_width = widths.next().filter(|&first| widths.all(|it| it == first));
        let word = only_width.map_or(Carrier::Word, Carrier::Bits);
        let may_name_by_size = self.language == Language::C
            && self
                .backend
                .architecture
                .is_none_or(|it| it.c_names_by_size)
            && register.shapes().any(|it| word.carries(it))
            && is_in_text(asm, id)
            && modifiers(asm, id).any(str::is_empty);
        if !may_name_by_size || sized_names::whole_slots(asm, listing).contains(&id) {
            return Some(word);
        }
        let sizes = Vec::from_iter(register.shapes().map(|it| it.bits().unwrap_or(64)));
        // The call may choose a narrower input than any output.
        let is_open =
            Vec::from_iter(register.shapes().map(|it| it == Shape::AnyInteger)) == [true, false];
        let grows_to = match sizes[..] {
            [input, output] if (input != output || is_open) && output == 64 => return Some(word),
            [input, output] if input < output || is_open => Some(Carrier::Bits(output)),
            _ => None,
        };
        if self.backend.architecture.is_none() {
            return Some(grows_to.map_or(Carrier::WordOrOwn, |_| word));
        }
        let class = &register.class;
        if self.backend.condition.rust.is_some()
            && class.pinned.is_none()
            && class.modifier.rust.is_empty()
        {
            self.warn(
                "text",
                format!("Rust names the whole register of `${}`, and C only its low bits", asm.slots[id.0].name),
                "give the instruction the suffix `q`, or the class a `rust_modifier` and a `c_modifier`",
            );
        }
        grows_to
    }

    fn check_rust_takes(
        &self,
        name: &str,
        register: &RegisterSlot,
        carrier: Option<Carrier>,
    ) -> Result<()> {
        let input = register.input.iter().map(|it| (&it.ty, it.shape));
        let mut types = input.chain(register.output.iter().map(|it| (&it.ty, it.shape)));
        let refused = types.find(|&(ty, shape)| {
            let is_generic =
                self.only.is_empty() && ty.iter().any(|it| it.as_placeholder().is_some());
            let needs_carrier = matches!(shape, Shape::Scalar(Scalar::Bool) | Shape::AnyInteger);
            // An `impl Trait` cannot come back, because its type has no name.
            let can_return = register.output.iter().all(|it| it.ty.is_some());
            (is_generic || needs_carrier)
                && !(can_return && carrier.is_some_and(|it| it.carries(shape)))
        });
        match refused.filter(|_| self.language == Language::Rust) {
            None => Ok(()),
            Some((ty, _)) => Err(self.fail(
                "text",
                format!(
                    "Rust's assembly cannot take `${name}` as `{}`: convert it with `InRust`, or name its types with `only`",
                    ty.as_ref().map_or("impl Trait", |it| &it.text)
                ),
            )),
        }
    }

    /// C would pass a part of a wider operand, without a word.
    fn c_limit(&self, register: &RegisterSlot, width: RegisterWidth) -> Option<SizeLimit> {
        let fits = |bits: u32| {
            register
                .shapes()
                .all(|it| it.bits().is_some_and(|own| own <= bits))
        };
        let narrowest = self.word_widths().map(|(_, bits)| bits).min().unwrap_or(16);
        match (&register.class.c_size, width) {
            _ if self.language == Language::Rust => None,
            (Some(size), _) => Some(SizeLimit::Bytes(size.clone())),
            (None, RegisterWidth::General) => {
                let always_fits = fits(narrowest) || register.shapes().all(Shape::is_pointer_sized);
                (!always_fits).then_some(SizeLimit::Word)
            }
            (None, RegisterWidth::Other(bits)) if !fits(bits) => {
                Some(SizeLimit::Bytes((bits / 8).to_string()))
            }
            _ => None,
        }
    }

    /// Rust would refuse the whole crate there, and not just the call.
    fn too_narrow_if(&self, register: &RegisterSlot, width: RegisterWidth) -> Cfg {
        let widest = register.shapes().filter_map(Shape::bits).max();
        let Some(needed) = widest.filter(|_| self.language == Language::Rust) else {
            return Cfg::NEVER;
        };
        let targets = self.word_widths();
        let pointer_width = |bits| Cfg::setting("target_pointer_width", Some(bits));
        match width {
            RegisterWidth::Unknown => Cfg::NEVER,
            RegisterWidth::Integer(bits) | RegisterWidth::Other(bits) => {
                Cfg::constant(needed > bits)
            }
            RegisterWidth::General if targets.clone().next().is_none() => match needed {
                ..=16 => Cfg::NEVER,
                17..=32 => pointer_width("16"),
                33..=64 => pointer_width("64").negated(),
                _ => Cfg::ALWAYS,
            },
            RegisterWidth::General if targets.clone().all(|(_, bits)| bits < needed) => Cfg::ALWAYS,
            RegisterWidth::General => {
                let narrow = targets.filter(|&(_, bits)| bits < needed);
                Cfg::any(narrow.map(|(name, _)| Cfg::setting("target_arch", Some(name))))
            }
        }
    }
}

/// The modifier of each mention of the slot.
fn modifiers(asm: &Asm, id: SlotId) -> impl Iterator<Item = &str> {
    let own = asm.slots[id.0].modifier.as_str();
    asm.pieces().filter_map(move |piece| match piece {
        Piece::Slot(slot, modifier) if *slot == id => Some(modifier.as_deref().unwrap_or(own)),
        Piece::Encoding(encoding) if encoding.held_bits(id) != 0 => Some(own),
        _ => None,
    })
}

fn is_in_text(asm: &Asm, id: SlotId) -> bool {
    asm.pieces()
        .any(|it| matches!(it, Piece::Slot(slot, _) if *slot == id))
}
