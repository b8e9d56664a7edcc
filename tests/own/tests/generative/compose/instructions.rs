//! Chooses the instructions: a chain that folds each operand into one running value.

use super::{Access, Composer, Form};
use crate::assembly::mnemonic;
use crate::definition::{AddressForm, Declared, Kind, Step};
use crate::immediate::{Immediate, choice_values};
use crate::instruction::{Instruction, Name, Number, Operation};
use crate::machine::{BOOL, Int};

/// One link of the chain.
#[derive(Clone, Copy)]
enum Link {
    Register(Name),
    Small { immediate: Name, slot: Name },
    Shift,
    Large,
    Load,
    Exchange,
    Literal(Operation, i64),
}

impl Composer<'_> {
    pub(super) fn choose_instructions(&mut self, values: &[Name]) {
        let first = values.first().copied();
        let mut running = if self.definition.result.is_some() {
            self.add_output(first)
        } else {
            first.inspect(|first| self.add_input(first))
        };
        values.iter().skip(1).for_each(|name| self.add_input(name));
        let memory = self.choose_cell();
        let links = self.choose_links(values, running);

        let mut work = None;
        for (index, &link) in links.iter().enumerate() {
            let to = match self.definition.output {
                Some(output) if index + 1 == links.len() => output,
                _ => *work.get_or_insert_with(|| self.choose_work(running)),
            };
            match (link, running, memory) {
                (Link::Load, _, Some((cell, offset))) => self.add_load(cell, offset, running, to),
                (_, Some(left), _) => self.add_link(link, left, to),
                _ => unreachable!("a chain starts with an operand or a load"),
            }
            running = Some(to);
        }
        if let (Access::Store | Access::Update, Some(from), Some((cell, offset))) =
            (self.access, running, memory)
        {
            let is_encoded = self.encodes_next();
            self.push(
                Instruction::Store {
                    cell,
                    from,
                    address: "p",
                    offset,
                },
                is_encoded,
            );
        }
    }

    /// The type of the memory that the address reaches, and the offset from it.
    fn choose_cell(&mut self) -> Option<(Int, Number)> {
        let address = self.definition.address()?;
        self.add_address("p");
        if address.form == AddressForm::Reference || self.random.one_in(2) {
            return Some((address.cell, Number::Literal(0)));
        }
        let size = address.cell.bits(self.definition.machine) / 8;
        let offset = self.add_immediate("offset", Immediate::signed(3, size.ilog2().into()));
        Some((address.cell, offset))
    }

    fn choose_links(&mut self, values: &[Name], first: Option<Name>) -> Vec<Link> {
        let mut links: Vec<_> = values
            .iter()
            .skip(1)
            .map(|name| Link::Register(name))
            .collect();
        let mut extras = vec![
            Link::Small {
                immediate: "m",
                slot: "from_m",
            },
            Link::Small {
                immediate: "n",
                slot: "from_n",
            },
            Link::Shift,
            Link::Large,
        ];
        extras.extend(values.get(1).map(|name| Link::Register(name)));
        extras.extend((self.access == Access::None).then_some(Link::Exchange));
        self.random.shuffle(&mut extras);
        links.extend(&extras[..*self.random.pick(&[0, 0, 1, 1, 2, 3])]);
        let loads = matches!(self.access, Access::Load | Access::Update);
        links.extend((loads && first.is_some()).then_some(Link::Load));
        self.random.shuffle(&mut links);
        if first.is_none() {
            links.insert(0, Link::Load);
        }
        match self.definition.result {
            Some(Declared::Plain(BOOL)) => links.push(Link::Literal(Operation::And, 1)),
            Some(_) if links.is_empty() => links.push(Link::Literal(Operation::Add, 3)),
            _ => {}
        }
        links
    }

    /// The register for the running value, until the last link.
    fn choose_work(&mut self, first: Option<Name>) -> Name {
        match (self.random.below(4), first, self.definition.output) {
            // Only from text can the generator tell that an input is overwritten.
            (0, Some(input), _) if self.form == Form::Text => input,
            (2.., _, Some(output)) => output,
            _ => self.add_scratch("work"),
        }
    }

    fn add_load(&mut self, cell: Int, offset: Number, running: Option<Name>, result: Name) {
        let to = running.map_or(result, |_| self.add_scratch("loaded"));
        let is_encoded = self.encodes_next();
        self.push(
            Instruction::Load {
                cell,
                to,
                address: "p",
                offset,
            },
            is_encoded,
        );
        if let Some(left) = running {
            self.add_link(Link::Register(to), left, result);
        }
    }

    fn add_link(&mut self, link: Link, left: Name, to: Name) {
        let is_encoded = self.encodes_next();
        let with = |operation, right| Instruction::WithNumber {
            operation,
            to,
            left,
            right,
        };
        let instruction = match link {
            Link::Register(right) => self.combine(to, left, right, is_encoded),
            Link::Small { immediate, slot } => {
                let number = self.small_number(immediate, slot, is_encoded);
                with(*self.random.pick(&Operation::WITH_NUMBER), number)
            }
            Link::Shift => {
                let bits = i64::from(self.definition.bits);
                let counts = [
                    Immediate::unsigned(bits.ilog2().into(), 0),
                    Immediate::range(bits / 2, 1, bits / 2),
                ];
                let counts = self.random.pick(&counts).clone();
                let count = self.add_immediate("count", counts);
                with(*self.random.pick(&Operation::SHIFTS), count)
            }
            Link::Large => {
                self.set_large("big", is_encoded);
                return self.add_link(Link::Register("big"), left, to);
            }
            Link::Exchange => Instruction::Exchange { to, from: left },
            Link::Literal(operation, value) => with(operation, Number::Literal(value)),
            Link::Load => unreachable!("only a definition with an address loads"),
        };
        self.push(instruction, is_encoded);
    }

    fn combine(&mut self, to: Name, left: Name, right: Name, is_encoded: bool) -> Instruction {
        let machine = self.definition.machine;
        let mut operations = Operation::with_register(machine);
        let is_unused = |name: &Name| self.definition.operands.iter().all(|it| it.name != *name);
        let by = ["how", "way"].into_iter().find(is_unused);
        let Some(by) = by.filter(|_| !is_encoded && self.random.one_in(3)) else {
            let operation = *self.random.pick(&operations);
            return Instruction::Registers {
                operation,
                to,
                left,
                right,
            };
        };
        let is_flag = self.random.one_in(2);
        let values: Vec<_> = if is_flag {
            vec![0, 1]
        } else {
            choice_values(self.random).collect()
        };
        // The generator refuses a choice that makes no difference.
        operations.sort();
        operations.dedup();
        self.random.shuffle(&mut operations);
        let among: Vec<_> = values.into_iter().zip(operations).collect();
        let texts: Vec<_> = among
            .iter()
            .map(|&(value, it)| (value, mnemonic(it, machine)))
            .collect();
        let kind = if is_flag {
            Immediate::Flag {
                on: texts[1].1,
                off: texts[0].1,
            }
        } else {
            Immediate::Enumeration(texts)
        };
        self.add_immediate(by, kind);
        Instruction::Chosen {
            by,
            among,
            to,
            left,
            right,
        }
    }

    /// A number that fits twelve signed bits.
    fn small_number(&mut self, immediate: Name, slot: Name, is_encoded: bool) -> Number {
        let few = Immediate::range(self.random.range(-100..=200), self.random.range(1..=20), 3);
        match self.random.below(5) {
            0 => {
                self.add_immediate(immediate, few);
                let (factor, addend) = (self.random.range(1..=8), self.random.range(0..=99));
                Number::Computed {
                    slot,
                    immediate,
                    factor,
                    addend,
                }
            }
            1 if !is_encoded => {
                self.add_immediate(immediate, few);
                Number::Hex(immediate)
            }
            _ => {
                let kind = Immediate::small(self.random);
                self.add_immediate(immediate, kind)
            }
        }
    }

    fn set_large(&mut self, to: Name, is_encoded: bool) {
        self.add_scratch(to);
        let instruction = if is_encoded {
            let kind = self.random.pick(&[Immediate::unsigned, Immediate::signed])(20, 12);
            Instruction::SetUpper {
                to,
                value: self.add_immediate("large", kind),
            }
        } else {
            let kind = Immediate::large(self.random);
            Instruction::Set {
                to,
                value: self.add_immediate("large", kind),
            }
        };
        self.push(instruction, is_encoded);
    }

    fn add_immediate(&mut self, name: Name, kind: Immediate) -> Number {
        self.add_operand(name, Kind::Immediate(kind));
        Number::Immediate(name)
    }

    fn encodes_next(&mut self) -> bool {
        self.form == Form::Encoded || self.form == Form::Mixed && self.random.one_in(2)
    }

    fn push(&mut self, instruction: Instruction, is_encoded: bool) {
        let split = self.random.one_in(2).then(|| self.random.range(1..=4));
        self.definition.steps.push(Step {
            instruction,
            is_encoded,
            split,
        });
    }
}
