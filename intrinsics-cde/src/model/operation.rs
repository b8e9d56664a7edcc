//! The thirty forms of instruction, and the trait that has a method for each.

use super::Value;
use crate::uint8x16_t;

/// Where a form's result stands.
#[cfg(any(not(cde_target), feature = "emulate"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bank {
    Core,
    Pair,
    Single,
    Double,
    Vector,
}

/// An instruction as its coprocessor receives it. See [`Value`] for how to read the operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Operation {
    /// Which instruction it is.
    pub form: Form,
    /// Its immediate.
    pub imm: u32,
    /// The accumulator, or zero if the form has none.
    pub acc: u128,
    /// The first source, or zero.
    pub n: u128,
    /// The second source, or zero.
    pub m: u128,
    /// The bytes of a vector result that will be kept. All bits are set for any other form.
    pub mask: u16,
}

macro_rules! forms {
    ($($bank:ident -> $result:ty {
        $($form:ident $method:ident($($acc:ident)?; $($source:ident: $ty:ty),*);)*
    })*) => {
        /// A CDE instruction, less its coprocessor, registers and immediate.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Form {
            $($(
                #[doc = concat!("See [`Model::", stringify!($method), "`].")]
                $form,
            )*)*
        }

        #[cfg(any(not(cde_target), feature = "emulate"))]
        impl Form {
            #[cfg(feature = "emulate")]
            pub(crate) const ALL: [Self; 30] = [$($(Self::$form,)*)*];

            /// Its bank, whether it accumulates, and how many sources it has.
            pub(crate) fn shape(self) -> (Bank, bool, usize) {
                match self {
                    $($(Self::$form => (
                        Bank::$bank,
                        !concat!($(stringify!($acc))?).is_empty(),
                        <[&str]>::len(&[$(stringify!($source)),*]),
                    ),)*)*
                }
            }
        }

        /// The custom operations of one coprocessor.
        ///
        /// Each method is named after its intrinsics, less `_u32`, `_u64`, `_u8` or `_m`. It gives
        /// `None` for an immediate that means nothing, and by default for all: the caller then
        /// panics with the instruction's disassembly.
        ///
        /// A vector method computes all the lanes, and the caller applies any predicate. Hardware
        /// works on 32 bits at a time, so no real operation carries data from one word to another.
        #[allow(unused_variables)]
        pub trait Model: Send {
            $($(
                #[doc = concat!("The result of `", stringify!($method), "`.")]
                fn $method(
                    &mut self, $($acc: $result,)? $($source: $ty,)* imm: u32
                ) -> Option<$result> {
                    None
                }
            )*)*

            /// The result of any instruction. By default it calls the form's own method; implement
            /// it instead of those to treat forms alike, or to see the predicate.
            fn execute(&mut self, operation: Operation) -> Option<u128> {
                match operation.form {
                    $($(Form::$form => self.$method(
                        $(Value::from_u128(operation.$acc),)?
                        $(Value::from_u128(operation.$source),)*
                        operation.imm,
                    ).map(Value::to_u128),)*)*
                }
            }
        }
    };
}

forms! {
    Core -> u32 {
        Cx1 cx1(;);
        Cx1a cx1a(acc;);
        Cx2 cx2(; n: u32);
        Cx2a cx2a(acc; n: u32);
        Cx3 cx3(; n: u32, m: u32);
        Cx3a cx3a(acc; n: u32, m: u32);
    }
    Pair -> u64 {
        Cx1d cx1d(;);
        Cx1da cx1da(acc;);
        Cx2d cx2d(; n: u32);
        Cx2da cx2da(acc; n: u32);
        Cx3d cx3d(; n: u32, m: u32);
        Cx3da cx3da(acc; n: u32, m: u32);
    }
    Single -> u32 {
        Vcx1 vcx1(;);
        Vcx1a vcx1a(acc;);
        Vcx2 vcx2(; n: u32);
        Vcx2a vcx2a(acc; n: u32);
        Vcx3 vcx3(; n: u32, m: u32);
        Vcx3a vcx3a(acc; n: u32, m: u32);
    }
    Double -> u64 {
        Vcx1d vcx1d(;);
        Vcx1da vcx1da(acc;);
        Vcx2d vcx2d(; n: u64);
        Vcx2da vcx2da(acc; n: u64);
        Vcx3d vcx3d(; n: u64, m: u64);
        Vcx3da vcx3da(acc; n: u64, m: u64);
    }
    Vector -> uint8x16_t {
        Vcx1q vcx1q(;);
        Vcx1qa vcx1qa(acc;);
        Vcx2q vcx2q(; n: uint8x16_t);
        Vcx2qa vcx2qa(acc; n: uint8x16_t);
        Vcx3q vcx3q(; n: uint8x16_t, m: uint8x16_t);
        Vcx3qa vcx3qa(acc; n: uint8x16_t, m: uint8x16_t);
    }
}

#[cfg(any(not(cde_target), feature = "emulate"))]
impl Operation {
    /// Given what the destination and the sources hold.
    pub(crate) fn new(form: Form, imm: u32, [d, n, m]: [u128; 3], mask: u16) -> Self {
        let (_, accumulates, _) = form.shape();
        let acc = if accumulates { d } else { 0 };
        Self {
            form,
            imm,
            acc,
            n,
            m,
            mask,
        }
    }
}
