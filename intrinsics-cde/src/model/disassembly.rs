//! Instructions as LLVM prints them.

use core::fmt;

use super::operation::{Bank, Form};

impl Form {
    /// The instruction with the registers `[d, n, m]`, or with those letters for them.
    pub(crate) fn disassembly(
        self,
        cp: u32,
        imm: u32,
        registers: Option<[usize; 3]>,
    ) -> impl fmt::Display {
        let (bank, accumulates, sources) = self.shape();
        let (prefix, letter) = match bank {
            Bank::Core | Bank::Pair => ("cx", 'r'),
            Bank::Single => ("vcx", 's'),
            Bank::Double => ("vcx", 'd'),
            Bank::Vector => ("vcx", 'q'),
        };
        let dual = if bank == Bank::Pair { "d" } else { "" };
        let a = if accumulates { "a" } else { "" };
        fmt::from_fn(move |f| {
            write!(f, "{prefix}{}{dual}{a} p{cp}", sources + 1)?;
            for (operand, name) in ['d', 'n', 'm'].iter().enumerate().take(1 + sources) {
                let is_pair = bank == Bank::Pair && operand == 0;
                match (letter, registers.map(|numbers| numbers[operand])) {
                    (_, None) if is_pair => write!(f, ", Rd, Rd+1"),
                    (_, None) => write!(f, ", {}{name}", letter.to_ascii_uppercase()),
                    (_, Some(number)) if is_pair => write!(f, ", r{number}, r{}", number + 1),
                    ('r', Some(14)) => write!(f, ", lr"),
                    ('r', Some(15)) => write!(f, ", apsr_nzcv"),
                    (_, Some(number)) => write!(f, ", {letter}{number}"),
                }?;
            }
            write!(f, ", #{imm}")
        })
    }
}
