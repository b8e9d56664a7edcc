// Finds an instruction's rule, and fills it in from the instruction's syntax.
//
// TableGen evaluates a class once for equal arguments. So each class here takes no
// more than it needs, and many instructions share its record. Parameters with a
// default are steps on the way, which no caller passes: a `defvar` is evaluated at
// each use, and whatever reads a field is evaluated twice.

// How the syntax writes an operand. `excerpt` is its token and lane suffix, after the
// character before them; or empty if the syntax lacks it.
class Written<Operand operand, string excerpt, bit is_hvx> {
  string rust = "$" # operand.name;
  defvar dot = !find(excerpt, operand.token # ".");
  string suffix = !if(!lt(dot, 0), "", !substr(excerpt, !add(dot, !size(operand.token), 1)));
  bit inverted = !if(!empty(excerpt), 0, !ge(!find("~!", !substr(excerpt, 0, 1)), 0));
  Lane lane = !cast<Lane>("lane_" # !if(is_hvx, suffix, ""));

  defvar initial = !substr(operand.token, 0, 1);
  defvar is_double = !eq(!size(operand.token), !size("Rss32"));
  string letter = !cond(
      !isa<Immediate>(operand.kind) : "I",
      !eq(initial, "P") : "p",
      !eq(initial, "V") : !if(is_double, "W", "V"),
      !ne(initial, "R") : initial,
      is_double : "P",
      !and(!not(is_hvx), !ne(suffix, "")) : "H",
      true : "R");
  bit is_word = !or(!eq(operand.kind, i32), !eq(operand.kind, UnsignedWord));
  string whole = !cond(
      !eq(letter, "p") : rust # ".ub(0)",
      !eq(letter, "H") : rust # !if(!eq(suffix, "h"), ".h(1)", ".h(0)"),
      !or(is_word, !eq(letter, "I")) : "int(" # rust # ")",
      true : rust);
  string shown = "`" # !if(!eq(letter, "I"), !toupper(operand.name), operand.name) # "`";
}

// All that operands need to know of a rule.
class Laning<string builder_, Lane result_, Lane source_, bit has_members_> {
  string builder = builder_;
  Lane result = result_;
  Lane source = source_;
  bit has_members = has_members_;
}

// What the placeholders of one operand stand for, in code and in words.
class Placeholders<string name, Written operand, Laning rule, Lane result, bit fills_pair,
    // HVX takes a scalar register whole, unless the syntax gives it lanes.
    Lane lane_type = !cond(
      !ne(operand.lane, lane_) : operand.lane,
      !ge(!find("Ip", operand.letter), 0) : lane_,
      !lt(!find("VWQ", operand.letter), 0) : !if(!eq(name, "x"), rule.result, rule.source),
      !empty(rule.builder) : lane_,
      true : result)> {
  Lane lane = lane_type;
  defvar by_lane = operand.rust # ".lane::<" # lane_type.rust # ">(";
  defvar by_part = operand.rust # ".part::<i"
      # !if(!eq(rule.builder, "narrowed"), !mul(2, result.width), result.width) # ", " # lane_type.rust # ">(i, ";
  defvar value = !if(operand.inverted, "!", "") # !cond(
      !eq(lane_type, lane_) : operand.whole,
      !empty(rule.builder) : by_lane # "0)",
      !eq(operand.letter, "W") : operand.rust # ".vector(k).lane::<" # lane_type.rust # ">(i)",
      !and(fills_pair, !lt(lane_type.width, result.width)) : by_part # "k)",
      true : by_lane # "i)");
  defvar members = [
    ["@" # name # ".lane(", by_lane], ["@" # name # ".part(", by_part], ["@" # name # ".type", lane_type.rust],
  ];
  list<list<string>> in_code = !listconcat(!if(rule.has_members, members, []<list<string>>),
                                           [["@" # name, value], ["@" # !toupper(name), operand.whole]]);

  defvar words = !if(operand.inverted, "the complement of ", "") # !cond(
      !eq(operand.letter, "H") : !if(!eq(operand.suffix, "h"), "the high half of ", "the low half of "),
      !or(!eq(lane_type, lane_), !and(!eq(operand.lane, lane_), !eq(rule.source, lane_))) : "",
      !and(!empty(rule.builder), !eq(operand.lane, lane_)) : "the low `" # lane_type.shown # "` of ",
      true : "the `" # lane_type.shown # "` lanes of ") # operand.shown;
  list<list<string>> in_words = [["@" # name, words], ["@" # !toupper(name), operand.shown]];
}

class Accumulation<string operator_, string words_, string method_ = ""> {
  string operator = operator_;
  string words = words_;
  // What takes the operator's place where `i64` could overflow.
  string method = method_;
}
def "accumulate+" : Accumulation<"+", ", added to @X", "wrapping_add">;
def "accumulate-" : Accumulation<"-", ", subtracted from @X", "wrapping_sub">;
def "accumulate&" : Accumulation<"&", ", ANDed with @X">;
def "accumulate|" : Accumulation<"|", ", ORed with @X">;
def "accumulate^" : Accumulation<"^", ", XORed with @X">;
def no_accumulation : Accumulation<"", "">;

// An intrinsic with no rule has no host lowering, and the tests say so.
def no_rule : Verbatim<"", "Not described yet">;

// An instruction's operands.
class Operands<list<Written> all> {
  Written target = !head(all);
  list<Written> sources = !tail(all);
  defvar is_float = !not(!empty(!filter(operand, all, !isa<FloatLane>(operand.lane))));

  // What stands around the mnemonic in the names of rules.
  string before = !head(all).letter # "=";
  string registers =
      "(" # !if(is_float, "float", !interleave(!foreach(source, !tail(all), source.letter), ",")) # ")";
  string any = !if(is_float, "(float)", "(..)");
}

// An instruction's options. `sign` stands before its `=`.
class Options<string sign, bit negated_, bit sat_, bit conj, string rnd, string shift, bit doubles> {
  bit negated = negated_;
  bit sat = sat_;
  defvar name = "accumulate" # sign;
  Accumulation accumulation = !cast<Accumulation>(!if(!exists<Accumulation>(name), name, "no_accumulation"));

  list<list<string>> in_code = [
    ["@shift", shift], ["@rnd", rnd], ["@conj", !if(conj, "true", "false")], ["@fit", !if(sat_, "sat", "wrap")],
  ];
  string words = !if(negated_, ", negated", "")
      # !if(conj, ", with @B conjugated", "")
      # !cond(!eq(shift, "16") : ", in the high half", doubles : ", doubled", !eq(shift, "1") : ", halved", true : "")
      # !cond(!eq(rnd, "Up") : ", rounded", !eq(rnd, "Even") : ", rounded to even", true : "");
}

// The lanes that a rule works on with these operands, and how its value becomes the result.
class Shape<Operands it, Laning rule> {
  defvar letter = it.target.letter;
  defvar by_lanes = !not(!empty(rule.builder));
  defvar fills_pair = !and(by_lanes, !eq(letter, "W"));
  defvar first = !if(!empty(it.sources), it.target, it.sources[0]);

  // A predicate has one lane for each that is compared.
  Lane result = !cond(
      !ne(it.target.lane, lane_) : it.target.lane,
      !ne(rule.result, lane_) : rule.result,
      !eq(first.lane.width, 8) : lane_b,
      !eq(first.lane.width, 16) : lane_h,
      true : lane_w);
  list<Placeholders> operands = !listconcat(
      !foreach(n, !range(it.sources), Placeholders<!substr("abcdef", n, 1), it.sources[n], rule, result, fills_pair>),
      [Placeholders<"x", it.target, rule, result, fills_pair>]);
  Lane source = !head(operands).lane;

  // `@value` stands for the rule's body, and `@index` for the parameters that it needs.
  defvar each = rule.builder # "::<@result, _>(|@index| @value)";
  string store = !cond(
      !and(by_lanes, !eq(letter, "p")) : "flags::<@result>(|i| @value)",
      fills_pair : "pair(|k| " # each # ")",
      by_lanes : each,
      !eq(letter, "p") : "predicate(@value)",
      it.target.is_word : "word(@value)",
      true : "@value");

  list<list<string>> in_code = !listconcat([
    ["@type", source.rust], ["@result", result.rust],
    ["@bits", !cast<string>(!cond(!ne(source, lane_) : source.width, !eq(first.letter, "P") : 64, true : 32))],
    ["@count", "(@N / " # !srl(result.width, 3) # ")"],
  ], !listflatten(!foreach(operand, operands, operand.in_code)));
  list<list<string>> in_words = !listflatten(!foreach(operand, operands, operand.in_words));
  string conversion = !if(!and(by_lanes, !ne(letter, "Q"), !ne(it.target.lane, lane_), !ne(result, source)),
                          ", as `" # result.shown # "`", "");
  string order = !if(!and(fills_pair, !lt(source.width, result.width)),
                     "; even results go to the low vector and odd ones to the high", "");
}

// The rule's code and description for one instruction. `@N` remains.
class Filled<Rule rule, Options options, Operands operands,
             Shape shape = Shape<operands, Laning<rule.builder, rule.result, rule.source, rule.has_members>>,
             bit verbatim = !isa<Verbatim>(rule),
             Accumulation accumulation = !if(!or(verbatim, !ge(!find(!tolower(rule.body), "@x"), 0)),
                                             no_accumulation, options.accumulation),
             bit saturates = !or(options.sat, rule.saturates)> {
  list<Requirement> lacks = rule.lacks;
  bit has_model = !not(!empty(rule.body));

  defvar accumulated = !if(!empty(accumulation.operator), !if(options.negated, "!", "") # rule.body,
      !if(!and(!empty(rule.builder), !not(!empty(accumulation.method))),
          "@x." # accumulation.method # "(" # rule.body # ")",
          "@x " # accumulation.operator # " (" # rule.body # ")"));
  defvar value = !if(!and(saturates, !lt(!find(rule.body, "@fit"), 0)),
                     "sat::<@result>(" # accumulated # ")", accumulated);
  defvar index = !if(!eq(rule.builder, "narrowed"), "i, k",
                     !if(!and(!eq(rule.body, "@a"), !eq(shape.source, lane_)), "_", "i"));
  defvar stored = !if(verbatim, rule.body, !subst("@value", value, !subst("@index", index, shape.store)));
  code body = !foldl(rule.setup # stored, !listconcat(options.in_code, shape.in_code),
                     text, pair, !subst(pair[0], pair[1], text));

  defvar sentence = rule.text # !if(verbatim, "",
      options.words # shape.conversion # accumulation.words # !if(saturates, ", saturated", "") # shape.order) # ".";
  string phrase = !foldl(sentence, shape.in_words, text, pair, !subst(pair[0], pair[1], text));
  string summary = !toupper(!substr(phrase, 0, 1)) # !subst(" ones of the `", " `", !substr(phrase, 1));
}

// Reads a syntax that has lost its mnemonic. `marked` has a space before it and a comma
// after every operand.
class Form<string syntax, Operand output, list<Operand> inputs, bit is_hvx,
           string marked = !foldl(" " # syntax # ",", [")", "=", "+", "-", "|", ":"],
                                  text, mark, !subst(mark, ",", text))> {
  Operands operands = Operands<!foreach(operand, !listconcat([output], !listremove(inputs, [output])),
      Written<operand,
              !if(!lt(!find(marked, operand.token, 1), 0), "",
                  !substr(!substr(marked, 0, !find(marked, ",", !find(marked, operand.token, 1))),
                          !sub(!find(marked, operand.token, 1), 1))),
              is_hvx>)>;

  defvar equals = !find(syntax, "=");
  Options options = Options<
      !if(!lt(equals, 1), "", !substr(syntax, !sub(equals, 1), 1)),
      !ge(!find(syntax, "=!"), 0), !ge(!find(syntax, ":sat"), 0), !ge(!find(syntax, "*"), 0),
      !cond(!ge(!find(syntax, ":rnd"), 0) : "Up", !ge(!find(syntax, ":crnd"), 0) : "Even", true : "Down"),
      !cond(!ge(!find(syntax, "<<16"), 0) : "16",
            !or(!ge(!find(syntax, "<<1"), 0), !ge(!find(syntax, ">>1:"), 0)) : "1", true : "0"),
      !ge(!find(syntax, "<<1", !add(equals, 1)), 0)>;
}

// Finds an instruction's rule.
class Parsed<string q6, string syntax, Operand output, list<Operand> inputs, bit is_hvx,
             string right = !substr(syntax, !add(!find(syntax, "="), !if(!lt(!find(syntax, "=!"), 0), 1, 2))),
             string mnemonic = !if(!lt(!find(right, "("), 0), "copy", !substr(right, 0, !find(right, "("))),
             Form form = Form<!subst(mnemonic # "(", "(", syntax), output, inputs, is_hvx>,
             string by_name = !substr(q6, !size("Q6_")),
             string by_registers = form.operands.before # mnemonic # form.operands.registers,
             string by_mnemonic = mnemonic # form.operands.any> {
  Rule rule = !cast<Rule>(!cond(!exists<Rule>(by_name) : by_name, !exists<Rule>(by_registers) : by_registers,
                                !exists<Rule>(by_mnemonic) : by_mnemonic, true : "no_rule"));
  Filled filled = Filled<rule, form.options, form.operands>;
}
