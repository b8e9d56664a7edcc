// What an instruction's syntax says of its meaning. imported/forms.td has one `Form` for each.

// How the syntax writes an operand.
class Mark;
def whole : Mark;
def inverted : Mark;
def high_half : Mark;
def low_half : Mark;

// `type` holds a lane, and `unsigned` is the integer of its width.
class Lane<string type_, int width_, string shown_ = type_> : Mark {
  string name = !substr(NAME, !size("lane_"));
  string type = type_;
  string unsigned = "u" # width_;
  int width = width_;
  string shown = shown_;
  // Its constant in encodings.td.
  string format = "0";
}
class FloatLane<string type, int width, string shown, string format_> : Lane<type, width, shown> {
  let format = format_;
}
class QfloatLane<int width> : FloatLane<"u" # width, width, "qf" # width, "QF" # width>;

// Each is named after its suffix in the syntax; the first stands for none.
def lane_ : Lane<"", 0>;
def lane_b : Lane<"i8", 8>;
def lane_ub : Lane<"u8", 8>;
def lane_h : Lane<"i16", 16>;
def lane_uh : Lane<"u16", 16>;
def lane_w : Lane<"i32", 32>;
def lane_uw : Lane<"u32", 32>;
def lane_d : Lane<"i64", 64>;
def lane_f8 : FloatLane<"u8", 8, "f8", "F8">;
def lane_hf : FloatLane<"f16", 16, "f16", "HF">;
def lane_bf : FloatLane<"bf16", 16, "bf16", "BF">;
def lane_sf : FloatLane<"f32", 32, "f32", "SF">;
def lane_qf16 : QfloatLane<16>;
def lane_qf32 : QfloatLane<32>;
def lane_x : FloatLane<"u32", 32, "extended", "0">;

// A lane type as a name for a body.
class LaneType<string type> : Type<type, type>;

defvar signed_lanes = [lane_b, lane_h, lane_w];
defvar integer_lanes = [lane_b, lane_ub, lane_h, lane_uh, lane_w, lane_uw];

// `words` follow a rule's description.
class Option<string words_> { string words = words_; }
def negated : Option<", negated">;
def conjugate : Option<", with @B conjugated">;
def s16 : Option<", in the high half">;
def s1 : Option<", doubled">;
def halved : Option<", halved">;
def rnd : Option<", rounded">;
def crnd : Option<", rounded to even">;
def sat : Option<", saturated">;

class Accumulation<string operator_, string words> : Option<words> { string operator = operator_; }
def plus : Accumulation<" + ", ", added to @X">;
def minus : Accumulation<" - ", ", subtracted from @X">;
def and_ : Accumulation<" & ", ", ANDed with @X">;
def or_ : Accumulation<" | ", ", ORed with @X">;
def xor_ : Accumulation<" ^ ", ", XORed with @X">;
def no_accumulation : Accumulation<"", "">;

// `marks` has the result's, and then those of the sources in C's order. `Rd=Rs` has the mnemonic "copy".
class Form<string mnemonic_, list<Mark> marks_, list<Option> options_ = []> {
  string mnemonic = mnemonic_;
  list<Mark> marks = marks_;
  list<Option> options = options_;
}
