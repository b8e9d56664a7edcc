// Written by `intrinsics-gen import`. Put changes in an overlay, and import again.

include "riscv.td"

def : InstructionSet<"{{ head.name }}", {{ head.summary }}>, Version<{{ head.version }}> {
  let c_prefix = "{{ head.name }}_";
}
{%- for text in head.functions %}

def : Functions<{{ text }}>;
{%- endfor %}
{%- for group in groups %}

let topic = {{ group.topic }}
{%- if let Some(requires) = group.requires %}, requires = {{ requires }}{% endif %}
{%- if let Some(extension) = group.extension %}, facts = [Fact<"Extension", {{ extension }}>]{% endif %} in {
{%- for entry in group.entries %}
  def {{ entry.record }}: Imported<{{ entry.result }}, {{ entry.operands }},
      {{ entry.syntax }}, "{{ entry.diagram }}">
{%- for class in entry.classes %},
      {{ class }}
{%- endfor %}
{%- if entry.fields.is_empty() %};
{%- else %} {
{%- for (name, value) in entry.fields %}
    let {{ name }} = {{ value }};
{%- endfor %}
  }
{%- endif %}
{%- endfor %}
}
{%- endfor %}
{%- if !left_out.is_empty() %}

// Left out:
{%- for (name, reason) in left_out %}
//   {{ name }}: {{ reason }}
{%- endfor %}
{%- endif %}
