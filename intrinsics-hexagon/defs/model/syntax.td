// Finds an instruction's rule, and fills it in from the instruction's syntax.

// How the syntax writes an operand. `marked` is the syntax with a space before it
// and a comma after every operand.
class Written<string marked, Operand operand, bit is_hvx> {
  string rust = "$" # operand.name;
  int start = !find(marked, operand.token, 1);
  string after = !if(!lt(start, 0), "", !substr(marked, !add(start, !size(operand.token))));
  string suffix = !if(!eq(!substr(after, 0, 1), "."), !substr(after, 1, !sub(!find(after, ","), 1)), "");
  bit inverted = !if(!lt(start, 0), 0, !ge(!find("~!", !substr(marked, !sub(start, 1), 1)), 0));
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

// What the placeholders of one operand stand for, in code and in words.
class Placeholders<string name, Written operand, Rule rule, Lane result, bit fills_pair> {
  // HVX takes a scalar register whole, unless the syntax gives it lanes.
  Lane lane = !cond(
      !ne(operand.lane, lane_) : operand.lane,
      !ge(!find("Ip", operand.letter), 0) : lane_,
      !lt(!find("VWQ", operand.letter), 0) : !if(!eq(name, "x"), rule.result, rule.source),
      !empty(rule.builder) : lane_,
      true : result);
  string by_lane = operand.rust # ".lane::<" # lane.rust # ">(";
  string by_part = operand.rust # ".part::<i"
      # !if(!eq(rule.builder, "narrowed"), !mul(2, result.width), result.width) # ", " # lane.rust # ">(i, ";
  string value = !if(operand.inverted, "!", "") # !cond(
      !eq(lane, lane_) : operand.whole,
      !empty(rule.builder) : by_lane # "0)",
      !eq(operand.letter, "W") : operand.rust # ".vector(k).lane::<" # lane.rust # ">(i)",
      !and(fills_pair, !lt(lane.width, result.width)) : by_part # "k)",
      true : by_lane # "i)");
  list<list<string>> in_code = [
    ["@" # name # ".lane(", by_lane], ["@" # name # ".part(", by_part],
    ["@" # name # ".type", lane.rust], ["@" # name, value], ["@" # !toupper(name), operand.whole],
  ];

  string words = !if(operand.inverted, "the complement of ", "") # !cond(
      !eq(operand.letter, "H") : !if(!eq(operand.suffix, "h"), "the high half of ", "the low half of "),
      !or(!eq(lane, lane_), !and(!eq(operand.lane, lane_), !eq(rule.source, lane_))) : "",
      !and(!empty(rule.builder), !eq(operand.lane, lane_)) : "the low `" # lane.shown # "` of ",
      true : "the `" # lane.shown # "` lanes of ") # operand.shown;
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

// An instruction's operands and options, and its rule.
class Parsed<string q6, string syntax, Operand output, list<Operand> inputs, bit is_hvx> {
  string marked = !foldl(" " # syntax # ",", [")", "=", "+", "-", "|", ":"], text, mark, !subst(mark, ",", text));
  Written target = Written<marked, output, is_hvx>;
  list<Written> sources = !foreach(operand, !listremove(inputs, [output]), Written<marked, operand, is_hvx>);
  bit reads_target = !ne(output.name, "result");

  int equals = !find(syntax, "=");
  string sign = "accumulate" # !if(!lt(equals, 1), "", !substr(syntax, !sub(equals, 1), 1));
  Accumulation accumulation = !cast<Accumulation>(!if(!exists<Accumulation>(sign), sign, "no_accumulation"));
  bit negated = !ge(!find(syntax, "=!"), 0);
  string right = !substr(syntax, !add(equals, 1, !if(negated, 1, 0)));
  string mnemonic = !if(!lt(!find(right, "("), 0), "copy", !substr(right, 0, !find(right, "(")));

  bit sat = !ge(!find(syntax, ":sat"), 0);
  bit conj = !ge(!find(syntax, "*"), 0);
  string rnd = !cond(!ge(!find(syntax, ":rnd"), 0) : "Up", !ge(!find(syntax, ":crnd"), 0) : "Even", true : "Down");
  string shift = !cond(!ge(!find(syntax, "<<16"), 0) : "16",
                       !or(!ge(!find(syntax, "<<1"), 0), !ge(!find(syntax, ">>1:"), 0)) : "1", true : "0");
  bit is_float = !foldl(!isa<FloatLane>(target.lane), sources, any, source, !or(any, !isa<FloatLane>(source.lane)));

  string by_name = !substr(q6, !size("Q6_"));
  string by_registers = target.letter # "=" # mnemonic
      # "(" # !if(is_float, "float", !interleave(!foreach(source, sources, source.letter), ",")) # ")";
  string by_mnemonic = mnemonic # !if(is_float, "(float)", "(..)");
  Rule rule = !cast<Rule>(!cond(!exists<Rule>(by_name) : by_name, !exists<Rule>(by_registers) : by_registers,
                                !exists<Rule>(by_mnemonic) : by_mnemonic, true : "no_rule"));
}

// The rule's code and description for one instruction. `@N` and `@count` remain.
class Filled<Parsed it> {
  defvar rule = it.rule;
  defvar letter = it.target.letter;
  bit verbatim = !isa<Verbatim>(rule);
  bit by_lanes = !not(!empty(rule.builder));

  Written first = !head(!listconcat(it.sources, [it.target]));
  // A predicate has one lane for each that is compared.
  Lane result = !cond(
      !ne(it.target.lane, lane_) : it.target.lane,
      !ne(rule.result, lane_) : rule.result,
      !eq(first.lane.width, 8) : lane_b,
      !eq(first.lane.width, 16) : lane_h,
      true : lane_w);
  bit fills_pair = !and(by_lanes, !eq(letter, "W"));
  list<Placeholders> operands = !listconcat(
      !foreach(n, !range(it.sources), Placeholders<!substr("abcdef", n, 1), it.sources[n], rule, result, fills_pair>),
      [Placeholders<"x", it.target, rule, result, fills_pair>]);
  Lane source = !head(operands).lane;

  Accumulation accumulation = !if(!or(verbatim, !ge(!find(!tolower(rule.body), "@x"), 0)), no_accumulation, it.accumulation);
  bit saturates = !and(!or(it.sat, rule.saturates), !not(verbatim));
  string accumulated = !cond(
      !empty(accumulation.operator) : !if(it.negated, "!", "") # rule.body,
      !and(!not(by_lanes), !not(!empty(accumulation.method)))
          : "@x." # accumulation.method # "(" # rule.body # ")",
      true : "@x " # accumulation.operator # " (" # rule.body # ")");
  string value = !if(!and(saturates, !lt(!find(rule.body, "@fit"), 0)),
                     "sat::<" # result.rust # ">(" # accumulated # ")", accumulated);
  string each = rule.builder # "::<" # result.rust # ", _>(|" # !if(!eq(rule.builder, "narrowed"), "i, k",
      !if(!and(!eq(source, lane_), !eq(rule.body, "@a")), "_", "i")) # "| " # value # ")";
  string stored = !cond(
      verbatim : rule.body,
      !and(by_lanes, !eq(letter, "p")) : "flags::<" # result.rust # ">(|i| " # value # ")",
      fills_pair : "pair(|k| " # each # ")",
      by_lanes : each,
      !eq(letter, "p") : "predicate(" # value # ")",
      it.target.is_word : "word(" # value # ")",
      true : value);

  list<list<string>> options = [
    ["@shift", it.shift], ["@rnd", it.rnd], ["@conj", !if(it.conj, "true", "false")],
    ["@fit", !if(it.sat, "sat", "wrap")], ["@type", source.rust], ["@result", result.rust],
    ["@bits", !cast<string>(!cond(!ne(source, lane_) : source.width, !eq(first.letter, "P") : 64, true : 32))],
    ["@count", "(@N / " # !srl(result.width, 3) # ")"],
  ];
  code body = !foldl(rule.setup # stored, !foldl(options, operands, all, operand, !listconcat(all, operand.in_code)),
                     text, pair, !subst(pair[0], pair[1], text));

  string sentence = rule.text # !if(verbatim, "",
      !if(it.negated, ", negated", "")
      # !if(it.conj, ", with @B conjugated", "")
      # !cond(!eq(it.shift, "16") : ", in the high half", !ge(!find(it.right, "<<1"), 0) : ", doubled",
              !eq(it.shift, "1") : ", halved", true : "")
      # !cond(!eq(it.rnd, "Up") : ", rounded", !eq(it.rnd, "Even") : ", rounded to even", true : "")
      # !if(!and(by_lanes, !ne(letter, "Q"), !ne(it.target.lane, lane_), !ne(result, source)),
            ", as `" # result.shown # "`", "")
      # accumulation.words
      # !if(saturates, ", saturated", "")
      # !if(!and(fills_pair, !lt(source.width, result.width)), "; even results go to the low vector and odd ones to the high", ""))
      # ".";
  string phrase = !foldl(sentence, !foldl([]<list<string>>, operands, all, operand, !listconcat(all, operand.in_words)),
                         text, pair, !subst(pair[0], pair[1], text));
  string summary = !toupper(!substr(phrase, 0, 1)) # !subst(" ones of the `", " `", !substr(phrase, 1));
}
