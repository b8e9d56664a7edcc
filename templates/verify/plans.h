// {{ mark }}
//
// The inputs of each check, for machines of 64 bits and of 32. `verify.h` explains the fields.

#define IG1V_TABLE static const __attribute__((__unused__))
{%- for tables in machines %}

{% if loop.first %}#if UINTPTR_MAX > 0xffffffff{% else %}#else{% endif %}
{%- for list in tables.lists %}
{%- let number = loop.index0 %}
{%- if !list.rows.is_empty() %}
IG1V_TABLE uint32_t ig1v_words_{{ number }}[] = {
{%- for row in list.rows %}
  {{ row }},
{%- endfor %}
};
{%- endif %}
IG1V_TABLE ig1v_list ig1v_list_{{ number }} = {
  {%- if list.rows.is_empty() %} 0{% else %} ig1v_words_{{ number }}{% endif -%}
  , {{ list.count }}, {{ list.bits }}, {{ list.exponent_bits }} };
{%- endfor %}
{%- for plan in tables.plans %}
{%- let number = plan.number %}
{% for operand in plan.operands %}
IG1V_TABLE ig1v_list *const ig1v_views_{{ number }}_{{ loop.index0 }}[] = {
  {%- for view in operand.views %} &ig1v_list_{{ view }},{% endfor %} 0 };
{%- endfor %}
{%- if !plan.operands.is_empty() %}
IG1V_TABLE ig1v_operand ig1v_operands_{{ number }}[] = {
{%- for operand in plan.operands %}
  { {{ operand.name }}, {{ operand.bits }}, {{ operand.role }}, {{ operand.home }}, {{ operand.buffer }}, {{ operand.alignment -}}
  , ig1v_views_{{ number }}_{{ loop.index0 }}, {{ operand.views.len() }} },
{%- endfor %}
};
{%- endif %}
IG1V_TABLE ig1v_result ig1v_results_{{ number }}[] = {
  {%- for (name, bits) in plan.results %} { {{ name }}, {{ bits }} },{% endfor %} { 0, 0 } };
IG1V_TABLE ig1v_immediate ig1v_immediates_{{ number }}[] = {
  {%- for (name, is_signed) in plan.immediates %} { {{ name }}, {{ is_signed }} },{% endfor %} { 0, 0 } };
IG1V_TABLE uint32_t ig1v_variants_{{ number }}[] = {
{%- for row in plan.variant_rows %}
  {{ row }},
{%- endfor %}
  0
};
IG1V_TABLE ig1v_dial ig1v_dials_{{ number }}[] = {
{%- for dial in plan.dials %}
  { {{ dial.operand }}, {{ dial.place }}, &ig1v_list_{{ dial.list }} },
{%- endfor %}
  { 0, 0, 0 }
};
IG1V_TABLE ig1v_sweep ig1v_sweeps_{{ number }}[] = {
{%- for sweep in plan.sweeps %}
  { ig1v_dials_{{ number }} + {{ sweep.first_dial }}, {{ sweep.dial_count }}, {{ sweep.takes_every_variant }} },
{%- endfor %}
};
IG1V_TABLE ig1v_plan ig1v_plan_{{ number }} = {
  { {{ plan.seed }} },
  {% if plan.operands.is_empty() %}0{% else %}ig1v_operands_{{ number }}{% endif %}, {{ plan.operands.len() }},
  ig1v_results_{{ number }}, {{ plan.results.len() }},
  ig1v_immediates_{{ number }}, {{ plan.immediates.len() }},
  ig1v_variants_{{ number }}, {{ plan.variant_count }},
  ig1v_sweeps_{{ number }}, {{ plan.sweeps.len() }},
  {{ plan.buffer_count }}, {{ plan.buffer_bytes }}
};
{%- endfor %}
{%- endfor %}
#endif
