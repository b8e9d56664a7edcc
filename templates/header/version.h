{%- if let Some((macro_name, version)) = version %}

// Version {{ version }}, as major * 1000000 + minor * 1000 + patch.
#define {{ macro_name }} {{ version.number() }}
#define {{ macro_name }}_MAJOR {{ version.major }}
#define {{ macro_name }}_MINOR {{ version.minor }}
#define {{ macro_name }}_PATCH {{ version.patch }}
{%- endif %}
