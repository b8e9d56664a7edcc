// What each intrinsic computes: in words, and as code for other architectures.

// `q6` is the intrinsic's name, and `bytes` the vector length, or 0 for a scalar one.
class Modelled<string q6, string syntax, Operand output, list<Operand> inputs, int bytes> {
  string model_summary = "Executes `" # syntax # "`.";
  // They follow the intrinsic's own.
  list<Lowering> model_lowerings = [];
  list<Requirement> model_requires = [];
  list<Fact> model_facts = [];
}
