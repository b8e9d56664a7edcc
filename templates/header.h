// {{ mark }}
//
{{ introduction }}
//
// Each intrinsic is a macro for GCC or clang, in C11 or C++11 and later. Its
// immediates must be constant, and are checked at compile time.

#ifndef {{ guard }}
#define {{ guard }}

// Nested calls declare the same temporaries, which -Wshadow would report. This
// also hides a macro's redefinition, so an enumerator beside each reports that.
#if __INCLUDE_LEVEL__
#pragma GCC system_header
#endif

#include <stdbool.h>
#include <stdint.h>

{% include "header/assertions.h" %}

#ifndef INTRINSICS_GEN_1_WORD
// A general register, which may be wider than a pointer.
typedef unsigned intrinsics_gen_1_word __attribute__((__mode__(__word__)));
#define INTRINSICS_GEN_1_WORD intrinsics_gen_1_word
// Where a register's name follows its operand's size, the operand keeps its type.
#if {{ names_by_size }}
#define INTRINSICS_GEN_1_WORD_OR(type) type
#else
#define INTRINSICS_GEN_1_WORD_OR(type) INTRINSICS_GEN_1_WORD
#endif
// Of a larger operand, assembly would get only a part.
#if {{ names_pairs }}
#define INTRINSICS_GEN_1_OPERAND_SIZE (2 * sizeof(INTRINSICS_GEN_1_WORD))
#else
#define INTRINSICS_GEN_1_OPERAND_SIZE sizeof(INTRINSICS_GEN_1_WORD)
#endif
// `%n` negates it again, and prints any number bare.
#define INTRINSICS_GEN_1_NEGATED(x) ((long long)(0ULL - (unsigned long long)(long long)(x)))
// Assembly whose directives should not count against inlining.
#if !defined __clang__ && __GNUC__ >= 9
#define INTRINSICS_GEN_1_SHORT_ASM __asm__ __inline__
#else
#define INTRINSICS_GEN_1_SHORT_ASM __asm__
#endif
#endif
{%- if !semantics.is_empty() %}

{% include "semantics/base.h" %}
{%- endif %}
{%- if !prologue.is_empty() %}

{{ prologue }}
{%- endif %}
{%- if !semantics.is_empty() %}

{{ semantics }}
{%- endif %}
{%- for declaration in structs %}

{{ declaration }}
{%- endfor %}
{%- for table in tables %}

// Gives each register's name a symbol with its number.
#define {{ table.name }}_TABLE
{%- for line in table.lines %} \
  {{ line }}
{%- endfor %}
// Sets `.Lreg_<slot>` to the number of the register that the compiler chose.
#define {{ table.name }}(slot, chosen)
{%- for line in table.lookup %} \
  {{ line }}
{%- endfor %}
{%- endfor %}
{%- include "header/constants.h" %}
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
enum { {{ entry.name }}_is_in_one_header };
{%- if let Some(note) = entry.deprecation %}
typedef int {{ entry.name }}_is_deprecated __attribute__((__deprecated__({{ note }})));
{%- endif %}
{%- if let Some(model) = entry.model %}
{{ model }}
{%- endif %}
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

