// {{ mark }}
//
// Each check: the semantics, and one lowering with each variant of its immediates.

#include "verify.h"

#define INTRINSICS_GEN_1_ACCESS(pointer, size) ((__typeof__((pointer) + 0))ig1v_access((uintptr_t)(pointer), size))
#define INTRINSICS_GEN_1_ALL_MODELS
#include "{{ header }}"

#include "plans.h"

// A vector may want more alignment than `ig1v_value` has.
#define IG1V_TYPE(name, ...) typedef __typeof__(__VA_ARGS__) name __attribute__((__aligned__(8), __unused__))
#define IG1V_GET(type, index) (*(type *)(void *)&ig1v_in[index])
#define IG1V_PUT(index, value) do { \
    IG1V_TYPE(ig1v_type, value); \
    *(ig1v_type *)(void *)&ig1v_out[index] = value; \
  } while (0)
#define IG1V_VALUES ig1v_value *ig1v_in __attribute__((__unused__)), ig1v_value *ig1v_out __attribute__((__unused__))

// What the header would refuse to compile, such as an operand that is wider than its register, is skipped.
#define IG1V_REFUSE(test, message) do { if (!(test)) return message; } while (0)
#ifdef __cplusplus
#define IG1V_INSIST static_assert
#define IG1V_EXTERN extern "C"
#else
#define IG1V_INSIST _Static_assert
#define IG1V_EXTERN extern
#endif
{%- for check in checks %}
{%- let number = loop.index0 %}

{{ check.comment }}
{%- for (condition, obstacle) in check.obstacles %}
#{% if !loop.first %}el{% endif %}if {{ condition }}
static const ig1v_check ig1v_check_{{ number }} = { {{ check.title }}, {{ obstacle }}, 0, 0, 0 };
{%- endfor %}
{%- if let Some(code) = check.code %}
#{% if check.obstacles.is_empty() %}if 1{% else %}else{% endif %}
{%- if is_watched %}
#line 1 "{{ check_file }}{{ number }}"
{%- endif %}
{%- for (name, spelling) in code.types %}
IG1V_TYPE({{ name }}, {{ spelling }});
{%- endfor %}

#undef INTRINSICS_GEN_1_ASSERT
#define INTRINSICS_GEN_1_ASSERT IG1V_INSIST
static void ig1v_semantics_{{ number }}(const uint32_t *ig1v_immediates __attribute__((__unused__)), IG1V_VALUES) {
  {% if let Some(result) = code.result %}{{ result }} ig1v_given = {% endif %}{{ code.semantics }};
{%- for member in code.members %}
  IG1V_PUT({{ loop.index0 }}, ig1v_given{{ member }});
{%- endfor %}
}
{% if code.calls.is_empty() %}
IG1V_EXTERN const char *ig1v_instruction_{{ number }}(uint32_t, ig1v_value *, ig1v_value *);
{%- else %}
{%- if let Some(alone) = code.alone %}
{%- if let Some(declaration) = alone.declaration %}
{{ declaration }}
{%- endif %}
#define ig1v_lowering_{{ number }}({{ alone.parameters }}) __extension__({ \
{%- for statement in alone.statements %}
  {{ statement }} \
{%- endfor %}
})
{%- endif %}
#undef INTRINSICS_GEN_1_ASSERT
#define INTRINSICS_GEN_1_ASSERT IG1V_REFUSE
static const char *ig1v_instruction_{{ number }}(uint32_t ig1v_variant, IG1V_VALUES) {
{%- if let Some(result) = code.result %}
  {{ result }} ig1v_given;
{%- endif %}
  switch (ig1v_variant) {
{%- for call in code.calls %}
  {% if loop.last %}default{% else %}case {{ loop.index0 }}{% endif %}: {{ call }}; break;
{%- endfor %}
  }
{%- for member in code.members %}
  IG1V_PUT({{ loop.index0 }}, ig1v_given{{ member }});
{%- endfor %}
  return 0;
}
{%- endif %}

static const ig1v_check ig1v_check_{{ number }} = {
  {{ check.title }}, 0, &ig1v_plan_{{ number }}, ig1v_semantics_{{ number }}, ig1v_instruction_{{ number }}
};
{%- if is_watched %}
#line 1 "checks.c"
{%- endif %}
{%- endif %}
#endif
{%- endfor %}

const ig1v_check *const ig1v_checks[] = {
{%- for _ in checks %}
  &ig1v_check_{{ loop.index0 }},
{%- endfor %}
  0
};
