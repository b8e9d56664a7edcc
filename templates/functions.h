// {{ mark }}
//
{{ introduction }}
//
// Each intrinsic is a function that computes what its instruction does, for GCC or clang, in C11 or C++17
// and later. Its immediates must be constant, and a macro checks them at compile time.

#ifndef {{ guard }}
#define {{ guard }}

#if __INCLUDE_LEVEL__
#pragma GCC system_header
#endif

#include <stdbool.h>
#include <stdint.h>

{% include "header/assertions.h" %}

{% include "semantics/base.h" %}
{%- if !prologue.is_empty() %}

{{ prologue }}
{%- endif %}

{{ semantics }}

#ifndef {{ has_models }}
#error "intrinsics_{{ name }}.h has no instructions: on a device, use the compiler's own header, or software mode (-D{{ software }})"
#else

{% include "header/overloads.h" %}
{%- include "header/constants.h" %}
{% for (function, ty, bits) in results %}
IG1_INLINE {{ ty }} {{ function }}({{ bits }} __bits) { return IG1_PUN({{ ty }}, {{ bits }}, __bits); }
{%- endfor %}
{%- for function in functions %}

{{ function.comment }}
{%- if let Some(model) = function.model %}
{{ model }}
{%- endif %}
IG1_INLINE {{ function.signature }} {
  {{ function.statement }}
}
{%- if let Some((parameters, statements)) = function.checker %}
#define {{ function.name }}({{ parameters }}) __extension__({ \
{%- for statement in statements %}
  {{ statement }} \
{%- endfor %}
})
{%- endif %}
{%- endfor %}
{%- if !overloads.is_empty() %}

//------------------------------------------------------------------------------
// Shared names. The kinds of a call's arguments make a key, which chooses a function.
//------------------------------------------------------------------------------

#ifdef __cplusplus
extern "C++" {
template <class __T> constexpr int intrinsics_{{ name }}_kind = 0;
template <class __T> constexpr int intrinsics_{{ name }}_kind<const __T *> = intrinsics_{{ name }}_kind<__T *>;
{%- for kind in kinds %}
template <> inline constexpr int intrinsics_{{ name }}_kind<{{ kind }}> = {{ loop.index }};
{%- endfor %}
}
#define INTRINSICS_{{ name|upper }}_KIND(x) intrinsics_{{ name }}_kind<decltype(x)>
#else
#define INTRINSICS_{{ name|upper }}_KIND(x) _Generic(x, \
{%- for kind in kinds %}
  {{ kind }}: {{ loop.index }},{% if kind.ends_with('*') %} const {{ kind }}: {{ loop.index }},{% endif %} \
{%- endfor %}
  default: 0)
#endif
{%- for it in overloads %}

#define {{ it.name }}_forms(X, ...)
{%- for (key, function) in it.members %} \
  X({{ key }}, {{ function }}, __VA_ARGS__)
{%- endfor %}
#ifdef __cplusplus
extern "C++" {
template <{% for _ in it.variables %}{% if !loop.first %}, {% endif %}class __T{{ loop.index }}{% endfor %}>
IG1_INLINE auto {{ it.name }}({% for variable in it.variables %}{% if !loop.first %}, {% endif %}__T{{ loop.index }} {{ variable }}{% endfor %}) {
  constexpr int __key = {{ it.key }};
  {{ it.name }}_forms(IG1_IF_KEY, {{ it.variables|join(", ") }}) static_assert(!sizeof(__T1), {{ it.mismatch }});
}
}
#endif
{%- if it.checks.is_empty() %}
#ifndef __cplusplus
{%- endif %}
#define {{ it.name }}({{ it.parameters }}) __extension__({ \
{%- for (variable, argument) in it.variables.iter().zip(it.arguments.iter()) %}
  IG1_ARGUMENT({{ variable }}, ({{ argument }})); \
{%- endfor %}
  enum { __key = {{ it.key }} }; \
{%- for check in it.checks %}
  {{ check }} \
{%- endfor %}
  IG1_CHOOSE({{ it.name }}, {{ it.mismatch }})({{ it.variables|join(", ") }}); \
})
{%- if it.checks.is_empty() %}
#endif
{%- endif %}
{%- endfor %}
{%- endif %}
{%- if !short_names.is_empty() %}

#if {{ short_names_if }}
{%- for (short, long) in short_names %}
#define {{ short }} {{ long }}
{%- endfor %}
#endif
{%- endif %}
{%- if !epilogue.is_empty() %}

{{ epilogue }}
{%- endif %}

#endif // {{ has_models }}
#endif // {{ guard }}
