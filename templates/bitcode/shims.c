// One function for each intrinsic, which Rust calls and the linker inlines.
// `intrinsics-gen bitcode` compiles them to the archives beside this file.

#include <stdbool.h>
#include <stdint.h>
{%- if let Some(header) = header %}

#include "../{{ header }}"
// Rust has checked the immediates, which are not yet constant here.
#undef INTRINSICS_GEN_1_RANGE
#define INTRINSICS_GEN_1_RANGE(...)
{%- endif %}

{{ prologue }}

// Rust's type may be less aligned than C's.
#define SHIM_READ(type, name) type name; __builtin_memcpy(&name, name##address, sizeof name)
#define SHIM_WRITE(type, ...) \
  do { type shim_value = (__VA_ARGS__); __builtin_memcpy(shim_result, &shim_value, sizeof shim_value); } while (0)

// Runs statements in which the immediate `name` is a constant. Inlining leaves one case.
#define SHIM_CASE(name, value, ...) case value: { enum { name = value }; __VA_ARGS__; } break;
{%- for (name, values) in switches %}
#define SHIM_SWITCH_{{ name }}(name, ...) switch (name) { \
{%- for value in values %}
  SHIM_CASE(name, {{ value }}, __VA_ARGS__) \
{%- endfor %}
  default: __builtin_unreachable(); }
{%- endfor %}
{%- for function in functions %}

{{ function.returns }} SHIM({{ function.name }})({{ function.parameters }}) {
{%- for statement in function.statements %}
  {{ statement }};
{%- endfor %}
}
{%- endfor %}

