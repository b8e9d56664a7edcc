// Texts that would be markup or script, if they were not kept as text.

include "intrinsics.td"

defvar Markup = [{</script><img src=x onerror=alert(1)> &amp; <!-- "q" {{ x }} \ é}];

def : InstructionSet<"text", Markup> { let c_prefix = "text_"; }
def Any : Backend<Markup, "", ""> { let verified = Verification<Markup>; }

let lowerings = [Asm<Any, "nop">] in {
  // Its summary ends with a character that reverses the text after it.
  def markup : Intrinsic<void, (ins), Markup # " `<b>` ‮"> {
    let description = Markup;
    let syntax = Markup;
    let safety = Markup;
    let facts = [Fact<Markup, Markup>];
    let requires = [Requirement<"Markup", Markup, "", "">];
    let attributes = [[{deprecated = "<u>old</u>"}]];
  }

  // Every object in JavaScript has this name.
  def constructor : Intrinsic<void, (ins), "Does nothing: `constructor`, toString, __proto__.">;
}
