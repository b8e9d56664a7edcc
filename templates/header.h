// {{ mark }}
//
{{ introduction }}
//
// Each intrinsic is a macro for GCC or clang, in C11 or C++11 and later. Its
// immediates must be constant, and are checked at compile time.

#ifndef {{ guard }}
#define {{ guard }}

// Nested calls declare the same temporaries, which -Wshadow would report.
#if __INCLUDE_LEVEL__
#pragma GCC system_header
#endif

#include <stdbool.h>
#include <stdint.h>

#ifndef INTRINSICS_GEN_1_ASSERT
#ifdef __cplusplus
#define INTRINSICS_GEN_1_ASSERT static_assert
#define INTRINSICS_GEN_1_AUTO auto
#define INTRINSICS_GEN_1_EXTERN extern "C"
#else
#define INTRINSICS_GEN_1_ASSERT _Static_assert
#define INTRINSICS_GEN_1_AUTO __auto_type
#define INTRINSICS_GEN_1_EXTERN extern
#endif
// `| 0` refuses a floating-point constant, which the cast would truncate.
#define INTRINSICS_GEN_1_VALUE(x) ((long long)((x) | 0))
#define INTRINSICS_GEN_1_RANGE(x, min, max, step, message) \
  INTRINSICS_GEN_1_ASSERT(INTRINSICS_GEN_1_VALUE(x) >= min && INTRINSICS_GEN_1_VALUE(x) <= max && \
                          (INTRINSICS_GEN_1_VALUE(x) < 0) != ((x) + 0 > 0 || (x) + 0 == 0) && \
                          (INTRINSICS_GEN_1_VALUE(x) - min) % step == 0, message)
#endif
{%- if !prologue.is_empty() %}

{{ prologue }}
{%- endif %}
{%- for constant in constants %}

{{ constant.comment }}
#define {{ constant.name }} {{ constant.value }}
{%- endfor %}
{%- for requirement in requirements %}

#if {{ requirement.condition }}
#define {{ requirement.name }}(name) INTRINSICS_GEN_1_ASSERT(1, "")
#else
#define {{ requirement.name }}(name) INTRINSICS_GEN_1_ASSERT(0, name {{ requirement.message }})
#endif
{%- endfor %}
{%- for section in sections %}

//------------------------------------------------------------------------------
// {{ section.title }}
//------------------------------------------------------------------------------
{%- if !section.condition.is_empty() %}

#if {{ section.condition }}
{%- endif %}
{%- for entry in section.entries %}

{{ entry.comment }}
{%- for definition in entry.definitions %}
{%- if let Some(directive) = definition.directive %}
{{ directive }}
{%- endif %}
{%- if let Some(declaration) = definition.declaration %}
{{ declaration }}
{%- endif %}
#define {{ entry.name }}({{ definition.parameters }}) __extension__({ \
{%- for statement in definition.statements %}
  {{ statement }} \
{%- endfor %}
})
{%- endfor %}
{%- if entry.is_conditional %}
#endif
{%- endif %}
{%- endfor %}
{%- if !section.condition.is_empty() %}

#endif
{%- endif %}
{%- endfor %}
{%- if !epilogue.is_empty() %}

{{ epilogue }}
{%- endif %}

#endif // {{ guard }}

