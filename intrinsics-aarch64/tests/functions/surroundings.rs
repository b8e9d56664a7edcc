//! Functions whose tokens alone do not tell a type from a parameter of an `impl`.

use std::iter::Sum;
use std::panic::Location;

use intrinsics_aarch64::testing::for_each_version;
use intrinsics_aarch64::{multiversion, target_clones};

struct List<Elem, const LANES: usize>(Elem);

impl<Elem: Copy + Sum + Intricate<{ 1 + 1 }, fn() -> u8>, const LANES: usize> List<Elem, LANES> {
    // None of this closes the `impl`: }
    /* /* nor this } */ } */
    const BRACES: (char, u8, char, &'static str, &'static str) = ('}', b'}', '\'', "\"}", r#""}\"#);

    #[target_clones("sve2", "default")]
    fn sum(x: &[Elem]) -> Elem {
        x.iter().copied().sum()
    }

    #[cfg_attr(true, target_clones("sve2", "default"))]
    pub(crate) fn only_in_the_body() -> usize {
        LANES
    }

    multiversion! {
        #[target_version("dotprod")]
        fn first(x: &[Elem]) -> Elem { x[0] }
        #[target_version("default")]
        fn first(x: &[Elem]) -> Elem { *x.first().unwrap() }
    }

    /// It names no parameter, so it may do what a free function may.
    #[target_clones("sve2", "default")]
    #[track_caller]
    fn line() -> u32 {
        Location::caller().line()
    }
}

#[allow(dead_code, reason = "only its spelling in a header matters")]
trait Intricate<const N: usize, F> {}
impl<T> Intricate<2, fn() -> u8> for T {}

trait Measure<'text, Unit> {
    #[target_clones("sve2", "default")]
    fn size() -> usize {
        size_of::<Unit>()
    }

    #[target_clones("sve2", "default")]
    fn tail(text: &'text str) -> &'text str {
        &text[1..]
    }
}
impl Measure<'_, u16> for () {}

#[test]
fn parameters_of_any_name() {
    type Bytes = List<u8, 3>;
    assert_eq!(Bytes::BRACES.0, '}');
    for_each_version(|_| {
        assert_eq!(
            (Bytes::sum(&[1, 2]), List::<f32, 1>::sum(&[0.5, 1.0])),
            (3, 1.5)
        );
        assert_eq!(
            (Bytes::only_in_the_body(), List::<u8, 5>::only_in_the_body()),
            (3, 5)
        );
        assert_eq!((Bytes::first(&[7]), Bytes::line()), (7, line!()));
        assert_eq!((<()>::size(), <()>::tail("ab")), (2, "b"));
    });
}

#[test]
fn parameters_that_a_macro_hides() {
    macro_rules! methods {
        () => {
            #[target_clones("sve2", "default")]
            fn size() -> usize {
                size_of::<Elem>()
            }
        };
    }
    macro_rules! wrapper {
        ($($parameter:ident)*) => {
            struct Wrapper<$($parameter),*>($($parameter),*);
            impl<$($parameter),*> Wrapper<$($parameter),*> {
                methods!();

                #[target_clones("sve2", "default")]
                fn same(value: ($($parameter,)*)) -> ($($parameter,)*) { value }
            }
        };
    }
    wrapper!(Elem);
    for_each_version(|_| assert_eq!((Wrapper::<u32>::size(), Wrapper::same(('a',))), (4, ('a',))));
}

struct V(u32);

multiversion! {
    #[target_version("crc")]
    #[track_caller]
    fn step(v: V) -> (V, u32) {
        // In a method this would need `unsafe`.
        (V(std::arch::aarch64::__crc32cb(v.0, 0)), Location::caller().line())
    }

    #[target_version("default")]
    #[track_caller]
    fn step(v: V) -> (V, u32) {
        let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0x82f6_3b78);
        (V((0..8).fold(v.0, shift)), Location::caller().line())
    }
}

#[test]
fn a_type_of_one_letter() {
    for_each_version(|_| {
        let ((V(crc), line), here) = (step(V(1)), line!());
        assert_eq!((crc, line), (0xf26b_8303, here));
    });
}
