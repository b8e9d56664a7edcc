//! The guest's pairs of functions.

use firmware::GUEST;

use crate::security::SECURE_ALIAS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Probe {
    WithContext,
    WithoutContext,
    Undefined,
    NoModel,
    EscalatedCall,
    OutsideThumb,
    HalfDone,
    RestrictedCore,
    RestrictedFp,
    RestrictedUnderHandler,
    ProcessStackSelected,
}

/// S0 to S31, the predicate, two words of flags, `r0` to `r12` and `lr`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Registers([u32; 49]);

impl Registers {
    /// A different value in each.
    pub const ARBITRARY: Self = {
        let mut words = [0x9e37_79b9_u32; 49];
        let mut index = 1;
        while index < words.len() {
            words[index] = words[index - 1].wrapping_mul(0x2c92_77b5).rotate_left(7);
            index += 1;
        }
        Self(words)
    };

    pub fn with(mut self, core_register: usize, value: u32) -> Self {
        self.0[35 + core_register] = value;
        self
    }
}

impl Probe {
    /// What QEMU's own instructions leave.
    pub fn native(self, registers: Registers) -> Registers {
        self.run(0, registers)
    }

    pub fn emulated(self, registers: Registers) -> Registers {
        self.run(1, registers)
    }

    fn run(self, twin: usize, mut registers: Registers) -> Registers {
        let table = (GUEST & !SECURE_ALIAS) as *const [usize; 2];
        // SAFETY: the table has a pair for each probe, which runs at either alias and touches only
        // its registers.
        unsafe {
            let address = table.add(self as usize).read()[twin] & !SECURE_ALIAS;
            core::mem::transmute::<usize, extern "C" fn(&mut Registers)>(address)(&mut registers);
        }
        registers
    }
}
