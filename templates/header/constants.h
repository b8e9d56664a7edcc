{%- for constant in constants %}

{{ constant.comment }}
#if defined {{ constant.name }} && ({{ constant.name }} + 0) != {{ constant.value }}
#error "{{ constant.name }} is already defined, with another value"
#endif
#define {{ constant.name }} {{ constant.value }}
{%- endfor %}
