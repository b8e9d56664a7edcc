// Written by `intrinsics-gen import llvm`, with {{ outcome.imported }} of {{ outcome.total }} intrinsics.
// To change it, change the overlay and import again.

include "intrinsics.td"

def : InstructionSet<{{ name }}, {{ summary }}> {
  let description = [{
    These functions call LLVM's intrinsics, so they need a nightly compiler. LLVM's
    integers have no sign: each is a signed type here, whatever the instruction makes of it.
  }];
  let c_prefix = {{ c_prefix }};
  let crate_attributes = {{ crate_attributes }};
  {%- if !has_target %}
  // With no `ImportTarget`, they would be compiled for a host that may lack the intrinsics.
  let tests = 0;
  {%- endif %}
  {%- if has_vectors || !packed_sizes.is_empty() %}
  let imports = ["super::*"];
  let items = [{
    {%- if has_vectors %}
    /// LLVM's `<N x T>`.
    #[repr(simd)]
    #[derive(Copy)]
    pub struct Vector<T, const N: usize>([T; N]);

    impl<T: Copy, const N: usize> Vector<T, N> {
        /// The vector of these lanes.
        pub const fn from_array(lanes: [T; N]) -> Self {
            Self(lanes)
        }

        /// The vector with `value` in every lane.
        pub const fn splat(value: T) -> Self {
            Self([value; N])
        }

        /// Its lanes.
        pub const fn to_array(self) -> [T; N] {
            // SAFETY: the vector starts with its lanes. The compiler forbids reading the field.
            unsafe { core::mem::transmute_copy(&self) }
        }
    }

    impl<T: Copy, const N: usize> Clone for Vector<T, N> {
        fn clone(&self) -> Self {
            *self
        }
    }

    impl<T: Copy, const N: usize> From<[T; N]> for Vector<T, N> {
        fn from(lanes: [T; N]) -> Self {
            Self::from_array(lanes)
        }
    }

    impl<T: Copy, const N: usize> From<Vector<T, N>> for [T; N] {
        fn from(vector: Vector<T, N>) -> Self {
            vector.to_array()
        }
    }

    impl<T: Copy + core::fmt::Debug, const N: usize> core::fmt::Debug for Vector<T, N> {
        fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
            self.to_array().fmt(f)
        }
    }
    {%- endif %}
    {%- for size in packed_sizes %}

    /// LLVM's structure of {{ size }} results, which has none of a tuple's padding.
    #[allow(dead_code)]
    #[repr(C, packed)]
    pub(crate) struct Packed{{ size }}<{% for n in 0..*size %}T{{ n }}, {% endfor %}>({% for n in 0..*size %}pub T{{ n }}, {% endfor %});
    {%- endfor %}
  }];
  {%- endif %}
}

def i128 : Type<"i128", "__int128">;
def f16 : Type<"f16", "_Float16">;
def f128 : Type<"f128", "__float128">;
def c_void : Type<"core::ffi::c_void", "void">;

class Vector<Type element, int lanes, int element_bytes>
    : Type<"Vector<" # element.rust # ", " # lanes # ">",
           element.c # " __attribute__((vector_size(" # !mul(lanes, element_bytes) # ")))">;

// A type of intrinsics that the header lacks.
class RustOnly<string rust_> : Type<rust_, "void">;
class Tuple<list<Type> fields>
    : RustOnly<"(" # !interleave(!foreach(it, fields, it.rust), ", ") # ")">;

def LlvmIntrinsics : Backend<"LLVM's intrinsics", {{ rust_if }}, ?> {
  let rust_immediate = "i32";
}
def Clang : Backend<"clang's builtins", ?, {{ c_if }}>;

class LlvmCall<string callee_, list<Argument> arguments_ = [], string returns_ = "", code result_ = "">
    : Llvm<LlvmIntrinsics, callee_> {
  let arguments = !if(!empty(arguments_), ?, arguments_);
  let returns = returns_;
  let result = result_;
}
{% for intrinsic in intrinsics %}
def : Intrinsic<{{ intrinsic.head }}> {
  {%- for (field, value) in intrinsic.fields %}
  let {{ field }} = {{ value }};
  {%- endfor %}
}
{% endfor %}
{%- if !outcome.left_out.is_empty() %}
// Left out. An overlay can supply what is missing with the class in parentheses.
//
{%- for left_out in outcome.left_out %}
// {{ left_out.name }}: {{ left_out.reasons.join("; ") }}
{%- endfor %}
{%- endif %}
