//! Operators, for builds that have their instructions.

/// Implements a unary operator, or a binary one and its assignment. The first brackets hold generic
/// parameters, and the second what the build needs beside the vector length.
macro_rules! operator {
    ([$($generics:tt)*] $type:ty: [$($need:ident)*] $operator:ident $method:ident |$a:ident| $body:expr) => {
        impl<$($generics)*> $operator for $type
        where
            for<'a> Build: HasLength $(+ crate::requires::$need)*,
        {
            type Output = Self;

            #[inline(always)]
            fn $method(self) -> Self {
                let $a = self;
                $body
            }
        }
    };
    (
        [$($generics:tt)*] $type:ty: [$($need:ident)*]
        $operator:ident $method:ident $assign:ident $assign_method:ident ($other:ty) |$a:ident, $b:ident| $body:expr
    ) => {
        impl<$($generics)*> $operator<$other> for $type
        where
            for<'a> Build: HasLength $(+ crate::requires::$need)*,
        {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $body
            }
        }

        impl<$($generics)*> $assign<$other> for $type
        where
            for<'a> Build: HasLength $(+ crate::requires::$need)*,
        {
            #[inline(always)]
            fn $assign_method(&mut self, other: $other) {
                *self = $operator::$method(*self, other);
            }
        }
    };
}
