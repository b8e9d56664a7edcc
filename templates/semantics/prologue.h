#if {{ guard.1 }}
#define {{ guard.0 }}
{%- if let Some((name, switch)) = assertion %}

#ifdef {{ switch }}
#include <stdio.h>
#include <stdlib.h>
#define {{ name }}(test, ...) do { if (!(test)) { fprintf(stderr, __VA_ARGS__); abort(); } } while (0)
#else
#define {{ name }}(test, ...) ((void)__site)
#endif
{%- endif %}

{% include "semantics/wide.h" %}

{% include "semantics/integer.h" %}
{%- if uses_floats %}

{% include "semantics/float.h" %}
{%- endif %}
{%- for (name, bytes) in vectors %}

#ifndef IG1_HAS_{{ name }}
#define IG1_HAS_{{ name }}
typedef struct { unsigned char _bytes[{{ bytes }}]; } ig1_{{ name }};
IG1_ELEMENTS({{ name }}, ig1_{{ name }})
#endif
{%- endfor %}
{%- if uses_floats %}

{% include "semantics/float_lanes.h" %}
{%- endif %}
{%- if let Some((name, function)) = addresses %}

#define {{ name }}(address) ((ig1_pointer){{ function }}(address))
{%- endif %}
{%- for (name, parts) in tuples %}

#ifndef IG1_HAS_{{ name }}
#define IG1_HAS_{{ name }}
typedef struct {
{%- for part in parts %} {{ part }} _{{ loop.index0 }};{% endfor %} } ig1_{{ name }};
IG1_INLINE ig1_{{ name }} ig1_{{ name }}_of(
{%- for part in parts %}{% if !loop.first %}, {% endif %}{{ part }} _{{ loop.index0 }}{% endfor %}) {
  ig1_{{ name }} _tuple = {
{%- for part in parts %}{% if !loop.first %}, {% endif %}_{{ loop.index0 }}{% endfor %}};
  return _tuple;
}
#endif
{%- endfor %}
{%- for function in shared %}

{{ function }}
{%- endfor %}

#endif // {{ guard.0 }}
