// Finds an instruction's rule, and gives it the names and the words that its form calls for.
//
// TableGen evaluates a class once for equal arguments. So each class here takes no
// more than it needs, and many instructions share its record. Parameters with a
// default are steps on the way, which no caller passes: a `defvar` is evaluated at
// each use, and whatever reads a field is evaluated twice.

// An operand, as the syntax writes it.
class Written<Operand operand, Mark mark> {
  string name = operand.name;
  Mark how = mark;
  Lane lane = !if(!isa<Lane>(mark), !cast<Lane>(mark), lane_);
  bit is_half = !or(!eq(mark, high_half), !eq(mark, low_half));

  defvar initial = !substr(operand.token, 0, 1);
  defvar is_double = !eq(!size(operand.token), !size("Rss32"));
  string letter = !cond(
      !isa<Immediate>(operand.kind) : "I",
      !eq(initial, "P") : "p",
      !eq(initial, "V") : !if(is_double, "W", "V"),
      !ne(initial, "R") : initial,
      is_double : "P",
      is_half : "H",
      true : "R");
  bit is_vector = !ge(!find("VWQ", letter), 0);
  // The register as one lane.
  Lane register = !if(!eq(letter, "P"), lane_d, lane_w);
  string value = !if(!eq(mark, inverted), "!", "") # !cond(
      !eq(letter, "p") : "(" # name # " as u8)",
      is_half : "lane::<i16>(" # name # !if(!eq(mark, high_half), ", 1)", ", 0)"),
      true : name);
  string shown = "`" # !if(!eq(letter, "I"), !toupper(operand.name), operand.name) # "`";
}

// An instruction's operands.
class Operands<list<Written> all> {
  Written target = !head(all);
  list<Written> sources = !tail(all);
  bit is_qfloat = !not(!empty(!filter(operand, all, !isa<QfloatLane>(operand.lane))));
  defvar floats = !cond(is_qfloat : "qfloat", !empty(!filter(operand, all, !isa<FloatLane>(operand.lane))) : "", true : "float");

  // A predicate has a byte for each bit, whatever lanes the syntax gives it.
  defvar lane_types = !foreach(operand, all, !if(!eq(operand.letter, "Q"), "", operand.lane.type));
  dag lanes = !dag(with, [!head(lane_types)] # lane_types, ["result"] # !foreach(operand, all, operand.name));

  // What stands around the mnemonic in the names of rules.
  string before = !head(all).letter # "=";
  string registers = "(" # !if(!empty(floats), !interleave(!foreach(source, !tail(all), source.letter), ","), floats) # ")";
  string any = "(" # !if(!empty(floats), "..", floats) # ")";
}

class Options<list<Option> all> {
  defvar accumulations = !filter(option, all, !isa<Accumulation>(option));
  Accumulation accumulation = !if(!empty(accumulations), no_accumulation, !cast<Accumulation>(!head(accumulations)));
  bit saturates = !ne(!size(!listremove(all, [sat])), !size(all));
  bit negates = !ne(!size(!listremove(all, [negated])), !size(all));

  defvar shift = !foldl(0, all, found, option, !cond(!eq(option, s16) : 16, !or(!eq(option, s1), !eq(option, halved)) : 1, true : found));
  defvar rounding = !foldl("DOWN", all, found, option, !cond(!eq(option, rnd) : "UP", !eq(option, crnd) : "EVEN", true : found));
  defvar conjugates = !foldl("false", all, found, option, !if(!eq(option, conjugate), "true", found));
  dag names = (with shift:$shift, rounding:$rounding, conjugates:$conjugates, !if(saturates, "true", "false"):$saturates);
  string words = !foldl("", [negated, conjugate, s16, s1, halved, rnd, crnd], text, option,
                        text # !if(!eq(!size(!listremove(all, [option])), !size(all)), "", option.words));
}

// All that operands need to know of a rule.
class Laning<bit by_lanes_, Lane result_, Lane source_, bit on_bits_, bit gives_lanes_> {
  bit by_lanes = by_lanes_;
  Lane result = result_;
  Lane source = source_;
  bit on_bits = on_bits_;
  // Its body gives one lane at a time.
  bit gives_lanes = gives_lanes_;
}

// What one operand is to a rule, as names for its body and as words. `name` is "a", "b", "c" or "x".
class Source<string name, Written operand, Laning rule, Lane result, bit interleaves,
    // HVX takes a scalar register whole, unless the syntax gives it lanes.
    Lane lane_type = !cond(
      !ne(operand.lane, lane_) : operand.lane,
      !ge(!find("Ip", operand.letter), 0) : lane_,
      !not(operand.is_vector) : !if(!eq(name, "x"), rule.result, rule.source),
      true : result)> {
  Lane lane = lane_type;
  string type = !cond(!eq(lane_type, lane_) : operand.register.type, rule.on_bits : lane_type.unsigned, true : lane_type.type);

  defvar read = "lane::<" # type # ">(" # operand.name;
  defvar value = !cond(
      !not(rule.by_lanes) : !if(!eq(lane_type, lane_), operand.value, read # ", 0)"),
      !eq(operand.letter, "Q") : "|i| lane::<u8>(" # operand.name # !if(!eq(operand.how, inverted), ", i) == 0", ", i) != 0"),
      !eq(lane_type, lane_) : "|i| " # operand.value,
      !not(operand.is_vector) : "|i| " # read # ", i % " # !div(operand.register.width, !if(!eq(lane_type, lane_), 1, lane_type.width)) # ")",
      interleaves : "|i| " # read # ", i % 2 * COUNT + i / 2)",
      !and(!eq(lane_type, lane_f8), !not(rule.on_bits)) : "|i| from_f8(" # read # ", i))",
      true : "|i| " # read # ", i)");
  dag names = !dag(with, [value, operand.value], [name, !toupper(name)]);

  defvar words = !if(!eq(operand.how, inverted), "the complement of ", "") # !cond(
      operand.is_half : !if(!eq(operand.how, high_half), "the high half of ", "the low half of "),
      !or(!eq(lane_type, lane_), !and(!eq(operand.lane, lane_), !eq(rule.source, lane_))) : "",
      !and(!not(rule.by_lanes), !eq(operand.lane, lane_)) : "the low `" # lane_type.shown # "` of ",
      true : "the `" # lane_type.shown # "` lanes of ") # operand.shown;
  list<list<string>> in_words = [["@" # name, words], ["@" # !toupper(name), operand.shown]];
}

// The lanes that a rule works on with these operands.
class Shape<Operands it, Laning rule,
    Written first = !if(!empty(it.sources), it.target, it.sources[0]),
    // A predicate has one lane for each that is compared.
    Lane result_ = !cond(
      !ne(it.target.lane, lane_) : it.target.lane,
      !ne(rule.result, lane_) : rule.result,
      !and(!not(rule.by_lanes), !eq(it.target.letter, "p")) : lane_ub,
      !not(rule.by_lanes) : it.target.register,
      !eq(first.lane.width, 8) : lane_b,
      !eq(first.lane.width, 16) : lane_h,
      true : lane_w),
    bit interleaves_ = !and(!eq(it.target.letter, "W"), !ne(first.lane, lane_), !lt(first.lane.width, result_.width)),
    list<Source> operands = !listconcat(
      !foreach(n, !range(it.sources), Source<!substr("abcdef", n, 1), it.sources[n], rule, result_, 0>),
      [Source<"x", it.target, rule, result_, !and(interleaves_, rule.gives_lanes)>])> {
  Lane result = result_;
  bit interleaves = interleaves_;
  string letter = it.target.letter;

  defvar a = !head(operands);
  defvar b = operands[!if(!gt(!size(operands), 2), 1, 0)];
  defvar types = (with LaneType<a.type>:$T, LaneType<b.type>:$U,
                       LaneType<!if(rule.on_bits, result_.unsigned, result_.type)>:$R, "N * 8 / R::BITS":$COUNT,
                       a.lane.format:$a_format, b.lane.format:$b_format, result_.format:$format);
  dag names = !foldl(types, operands, all, operand, !con(all, operand.names));

  list<list<string>> in_words = !listflatten(!foreach(operand, operands, operand.in_words));
  string conversion = !if(!and(!ne(letter, "Q"), !ne(it.target.lane, lane_), !ne(result_, a.lane)),
                          ", as `" # result_.shown # "`", "");
  string order = !if(interleaves_, "; even results go to the low vector and odd ones to the high", "");
}

// The text that stores the `value` of a scalar rule.
class ScalarFrame<bit is_condition, string letter, string operator, bit negates, bit saturates> {
  defvar value = !if(negates, "!value", "value");
  defvar total = !if(!empty(operator), value, "X" # operator # value);
  code text = !cond(
      is_condition : "if " # value # !if(!eq(letter, "p"), " { 0xff } else { 0 }", " { 1 } else { 0 }"),
      saturates : "sat::<R>(" # total # ")",
      !empty(operator) : total # " as R",
      true : "(" # total # ") as R");
}

// The text that stores the `value` of a rule for each lane. A float rule accumulates by itself, to round once.
class LaneFrame<string letter, bit interleaves, bit is_float, string operator, bit saturates> {
  defvar total = !if(!empty(operator), "value(i)", "x(i)" # operator # "value(i)");
  defvar lane = !cond(
      is_float : "hvx_nan::<R>(value(i))",
      saturates : "sat::<R>(" # total # ")",
      !empty(operator) : total # " as R",
      true : "(" # total # ") as R");
  defvar found = "lanes::<R>(|i| truth(value(i)))";
  code text = !cond(
      !eq(letter, "p") : "lanes::<bool, 8>(|byte| value(byte * 8 / R::BITS))",
      !and(!eq(letter, "Q"), !empty(operator)) : found,
      !eq(letter, "Q")
          : "let found = " # found # ";\nlanes::<i8>(|i| truth(x(i)" # operator # "(lane::<u8>(found, i) != 0)))",
      interleaves : "lanes::<[u8; N]>(|k| lanes::<R>(|n| { let i = 2 * n + k; " # lane # " }))",
      true : "lanes::<R>(|i| " # lane # ")");
}

class AllLanesFrame<string operator, bit saturates> {
  defvar total = "x(i)" # operator # "lane::<R>(values, i)";
  code text = !if(!empty(operator), "value",
      "let values = value;\nlanes::<R>(|i| " # !if(saturates, "sat::<R>(" # total # "))", "(" # total # ") as R)"));
}

// A rule's semantics and description for one instruction, but for the vector length.
class Meaning<Rule rule, Options options, Operands operands, bit is_hvx,
              bit is_whole = !isa<Whole>(rule),
              Shape shape = Shape<operands, Laning<!or(is_hvx, !isa<Lanes>(rule)), rule.result, rule.source, rule.on_bits,
                                                   !and(!isa<Lanes>(rule), !not(!isa<AllLanes>(rule)))>>,
              bit saturates = !or(options.saturates, rule.saturates)> {
  list<Requirement> requires = rule.requires;
  bit is_qfloat = operands.is_qfloat;
  dag lanes = operands.lanes;

  defvar operator = options.accumulation.operator;
  defvar is_float = !and(!isa<FloatLane>(shape.result), !not(rule.on_bits));
  code text = !cond(
      is_whole : rule.body,
      !isa<AllLanes>(rule) : AllLanesFrame<operator, saturates>.text,
      !isa<Lanes>(rule) : LaneFrame<shape.letter, shape.interleaves, is_float, operator, saturates>.text,
      true : ScalarFrame<!isa<Condition>(rule), shape.letter, operator, options.negates, saturates>.text);
  dag names = !con(shape.names, options.names, rule.names, !if(is_whole, (with), (with rule.body:$value)));

  defvar sentence = rule.text # !if(is_whole, "",
      options.words # shape.conversion # options.accumulation.words # !if(saturates, sat.words, "") # shape.order) # ".";
  string phrase = !foldl(sentence, shape.in_words, words, pair, !subst(pair[0], pair[1], words));
  string summary = !toupper(!substr(phrase, 0, 1)) # !subst(" ones of the `", " `", !substr(phrase, 1));
}

// An instruction that touches memory has no form, and a rule under its own name.
class FormOf<string q6, list<Operand> inputs> {
  Form form = !if(!exists<Form>("form_" # q6), !cast<Form>("form_" # q6),
                  Form<"", !listsplat(!cast<Mark>(whole), !add(!size(inputs), 1))>);
}

class Writing<list<Operand> registers, list<Mark> marks> {
  Operands operands = Operands<!foreach(n, !range(registers), Written<registers[n], marks[n]>)>;
}

class Reading<string q6, Operand output, list<Operand> inputs, bit is_hvx,
              Form form = FormOf<q6, inputs>.form,
              Operands operands = Writing<!listconcat([output], !listremove(inputs, [output])), form.marks>.operands,
              string by_name = !substr(q6, !size("Q6_")),
              string by_registers = operands.before # form.mnemonic # operands.registers,
              string by_mnemonic = form.mnemonic # operands.any> {
  Rule rule = !cast<Rule>(!cond(!exists<Rule>(by_name) : by_name, !exists<Rule>(by_registers) : by_registers,
                                !exists<Rule>(by_mnemonic) : by_mnemonic, true : "no_rule"));
  Meaning meaning = Meaning<rule, Options<form.options>, operands, is_hvx>;
}
