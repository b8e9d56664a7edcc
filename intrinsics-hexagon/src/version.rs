//! The versions that the build is for.

/// The CPU's version, such as 68: C's `__HEXAGON_ARCH__`.
pub const HEXAGON_ARCH: u32 = number(env!("HEXAGON_ARCH"));

/// The version of HVX, such as 68, or 0 without HVX: C's `__HVX_ARCH__`.
///
/// An `if` on it still compiles both branches. To leave one out, use [`cfg_hvx!`](crate::cfg_hvx).
pub const HVX_ARCH: u32 = number(env!("HVX_ARCH"));

const fn number(digits: &str) -> u32 {
    match u32::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => panic!("build.rs writes a number"),
    }
}

/// Keeps the first branch whose HVX version the build has, like C's `#if __HVX_ARCH__ >= 79`.
///
/// The other branches are not compiled, so they may use instructions that the build lacks. A branch
/// holds items or statements; where the macro stands for a value, it holds one expression.
///
/// ```
/// use intrinsics_hexagon::{cfg_hvx, v128::*};
///
/// fn splat_byte(byte: u8) -> HvxVector {
///     cfg_hvx! {
///         >= 62 => { Q6_Vb_vsplat_R(byte.into()) }
///         _ => { Q6_V_vsplat_R(i32::from_le_bytes([byte; 4])) }
///     }
/// }
/// assert_eq!(splat_byte(7), HvxVector::from([7_u8; 128]));
/// ```
#[macro_export]
macro_rules! cfg_hvx {
    () => {};
    (_ => { $($otherwise:tt)* } $(,)?) => { $($otherwise)* };
    (>= $version:tt => $then:tt, $($rest:tt)*) => {
        $crate::cfg_hvx! { >= $version => $then $($rest)* }
    };
    (>= $version:tt => $then:tt $($rest:tt)*) => {
        $crate::__if_hvx! { $version $then { $crate::cfg_hvx! { $($rest)* } } }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __if_hvx {
    (60 $($branches:tt)*) => { $crate::__branches::v60! { $($branches)* } };
    (62 $($branches:tt)*) => { $crate::__branches::v62! { $($branches)* } };
    (65 $($branches:tt)*) => { $crate::__branches::v65! { $($branches)* } };
    (66 $($branches:tt)*) => { $crate::__branches::v66! { $($branches)* } };
    (67 $($branches:tt)*) => { $crate::__branches::v67! { $($branches)* } };
    (68 $($branches:tt)*) => { $crate::__branches::v68! { $($branches)* } };
    (69 $($branches:tt)*) => { $crate::__branches::v69! { $($branches)* } };
    (71 $($branches:tt)*) => { $crate::__branches::v71! { $($branches)* } };
    (73 $($branches:tt)*) => { $crate::__branches::v73! { $($branches)* } };
    (75 $($branches:tt)*) => { $crate::__branches::v75! { $($branches)* } };
    (79 $($branches:tt)*) => { $crate::__branches::v79! { $($branches)* } };
    (81 $($branches:tt)*) => { $crate::__branches::v81! { $($branches)* } };
    ($other:tt $($branches:tt)*) => {
        ::core::compile_error! { ::core::concat!(
            "unknown HVX version `", ::core::stringify!($other),
            "`; choose one of 60, 62, 65, 66, 67, 68, 69, 71, 73, 75, 79, 81"
        ) }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __first_branch {
    ({ $($first:tt)* } $second:tt) => { $($first)* };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __second_branch {
    ($first:tt { $($second:tt)* }) => { $($second)* };
}

/// For each version, the macro that picks its branch: the caller's crate cannot see our `cfg` options.
pub mod branches {
    macro_rules! choose {
        ($($name:ident $version:literal)*) => {$(
            #[cfg(hvx_at_least = $version)]
            pub use crate::__first_branch as $name;
            #[cfg(not(hvx_at_least = $version))]
            pub use crate::__second_branch as $name;
        )*};
    }

    choose! {
        v60 "60" v62 "62" v65 "65" v66 "66" v67 "67" v68 "68"
        v69 "69" v71 "71" v73 "73" v75 "75" v79 "79" v81 "81"
    }
}
