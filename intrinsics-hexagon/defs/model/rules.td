// The language of the rules.
//
// A rule's name says which instructions it serves. The first that exists is taken:
//
//   "P_add_PP_sat"      one intrinsic, by its name without `Q6_`
//   "P=mpy(R,R)"        a mnemonic with these registers: R word, P pair, H half of
//                       a word, I immediate, p predicate; V, W and Q are HVX's
//                       vector, pair and predicate
//   "vadd(..)"          any other use of the mnemonic; `Rd=Rs` has the mnemonic "copy"
//
// With floating-point lanes the last two are "W=vadd(float)" and "vadd(float)".
//
// Its body is a Rust expression over src/model. Integers are exact, as `i64`, until
// they are stored, and float lanes are `f64`. In the body and in its description:
//
//   @a @b @c        the sources in order; in a rule for lanes, the lane of each that
//                   belongs to result lane `i` (of vector `k`, if the result is a pair)
//   @x              the same for a register that is both read and written
//   @A @B @C @X     the whole registers
//   @a.lane(n)      lane `n`; numbers wrap around
//   @a.part(n)      the `n`th narrow lane under result lane `i`; in a pair, those of
//                   the low vector come first
//   @type @bits     the type and width of `@a`; `@b.type` is the type of `@b`
//   @result         the type of the result's lanes
//   @N @count       the bytes, and the result's lanes, in a vector
//   @shift          `n` of `:<<n`, 1 for `:>>1`, else 0
//   @rnd            `Down`, or `Up` for `:rnd` and `Even` for `:crnd`
//   @conj           whether the syntax has `*`
//   @fit            `sat` for `:sat`, else `wrap`
//
// The rest comes from the syntax: lane types, `.h` and `.l`, `!` and `~`, accumulation
// (unless the body has `@x`) and then saturation (unless it has `@fit`).

class Lane<string rust_, int width_, string shown_ = rust_> {
  string name = !substr(NAME, !size("lane_"));
  string rust = rust_;
  int width = width_;
  string shown = shown_;
}
class FloatLane<string rust, int width, string shown> : Lane<rust, width, shown>;

// Each is named after its suffix in the syntax; the first stands for none.
def lane_ : Lane<"", 0>;
def lane_b : Lane<"i8", 8>;
def lane_ub : Lane<"u8", 8>;
def lane_h : Lane<"i16", 16>;
def lane_uh : Lane<"u16", 16>;
def lane_w : Lane<"i32", 32>;
def lane_uw : Lane<"u32", 32>;
def lane_hf : FloatLane<"Half", 16, "f16">;
def lane_bf : FloatLane<"Brain", 16, "bf16">;
def lane_sf : FloatLane<"f32", 32, "f32">;
def lane_qf16 : FloatLane<"Half", 16, "qf16">;
def lane_qf32 : FloatLane<"f32", 32, "qf32">;
def lane_f8 : FloatLane<"", 8, "f8">;
def lane_x : FloatLane<"", 32, "extended">;

defvar signed_lanes = [lane_b, lane_h, lane_w];
defvar integer_lanes = [lane_b, lane_ub, lane_h, lane_uh, lane_w, lane_uw];

class Rule<code body_, string text_> {
  code body = body_;
  string text = text_;
  // The lane types where the syntax gives none.
  Lane result = lane_;
  Lane source = lane_;
  // Statements that go first.
  code setup = "";
  // The function that calls the body for each lane.
  string builder = "";
  // It saturates although the syntax has no `:sat`.
  bit saturates = 0;
  // Why there is no model, if there is none.
  list<Requirement> lacks = [];

  // It has `@a.lane`, `@a.part` or `@a.type`, for some operand.
  bit has_members = !match(setup # body, "@[a-z][.](lane|part|type)");
}

// Nothing is added to the body or to its description.
class Verbatim<code body, string text> : Rule<body, text>;

// The body is the whole result. With a type, each source is its lowest lane.
class Value<code body, string text, Lane source_ = lane_> : Rule<body, text> {
  let source = source_;
}

class Condition<code condition, string text, Lane source = lane_>
    : Value<"truth(" # condition # ")", "Whether " # text, source>;

// The body is lane `i` of the result.
class Lanes<code body, string text, Lane result_ = lane_, Lane source_ = result_> : Rule<body, text> {
  let result = result_;
  let source = source_;
  let builder = "lanes";
}

// The body is lane `2 * i + k` of the result, made from the sources' wider lane `i`.
class Narrowed<code body, string text> : Lanes<body, text> { let builder = "narrowed"; }

class Absent<Requirement lacks_, string text> : Verbatim<"", text> { let lacks = [lacks_]; }
