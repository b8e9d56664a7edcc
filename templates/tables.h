// {{ mark }}

// Feature tables for C99 and C++11 or later. They need no library.

#ifndef {{ guard }}
#define {{ guard }}

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
{% for table in tables %}
{{ table.doc }}
enum {{ table.tag }} {
{%- for enumerator in table.enumerators %}
    {{ enumerator }},
{%- endfor %}
    {{ table.count }}
};
{% endfor %}
static inline bool {{ guard|lower }}_same(const char *a, const char *b) {
    for (; *a && *a == *b; a++) b++;
    return *a == *b;
}
{% for table in tables %}
struct {{ table.tag }}_row {
    const char *name;
{%- for member in table.members %}
    {{ member.doc }}
    {{ member.declaration }};
{%- endfor %}
};

// The facts about a value, or NULL if it is out of range.
static inline const struct {{ table.tag }}_row *{{ table.tag }}_get(int value) {
{%- for array in table.arrays %}
    {{ array }};
{%- endfor %}
    static const struct {{ table.tag }}_row rows[] = {
{%- for row in table.rows %}
        { {{ row|join(", ") }} },
{%- endfor %}
    };
    return value >= 0 && value < {{ table.count }} ? &rows[value] : NULL;
}

// The value with exactly this name or alias, or -1.
static inline int {{ table.tag }}_from_name(const char *name) {
    for (int value = 0; value < {{ table.count }}; value++) {
        const struct {{ table.tag }}_row *row = {{ table.tag }}_get(value);
        if ({{ guard|lower }}_same(row->name, name)) return value;
        for (size_t i = 0; i < row->aliases.count; i++)
            if ({{ guard|lower }}_same(row->aliases.items[i], name)) return value;
    }
    return -1;
}
{% endfor %}
#endif
