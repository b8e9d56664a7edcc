// The classes that the families are written with. An `Operation` says what an
// instruction does on one type of lane, and `Forms` makes an intrinsic of it for
// each way in which it can be predicated.

include "helium.td"
include "semantics.td"

//------------------------------------------------------------------------------
// Lanes
//------------------------------------------------------------------------------

// `kind` is "s", "u" or "f".
class Lanes<VectorType vector_> {
  VectorType vector = vector_;
  Type scalar = vector_.lane;
  string kind = !substr(vector_.suffix, 0, 1);
  int width = vector_.lane_bits;
  int count = !div(128, vector_.lane_bits);
}

foreach vector = VectorTypes in
  def "lanes_" # vector.suffix : Lanes<vector>;

class Like<string kind, int width> {
  Lanes lanes = !cast<Lanes>("lanes_" # kind # width);
  VectorType vector = lanes.vector;
  Type scalar = lanes.scalar;
}

defvar Signed = [lanes_s8, lanes_s16, lanes_s32];
defvar Unsigned = [lanes_u8, lanes_u16, lanes_u32];
defvar Floats = [lanes_f16, lanes_f32];
defvar Integers = Signed # Unsigned;
defvar Numbers = Integers # Floats;
defvar AllLanes = Numbers # [lanes_s64, lanes_u64];

// Those of a list that have from `least` to `most` bits.
class Sized<list<Lanes> all, int least, int most = least> {
  list<Lanes> lanes = !filter(t, all, !and(!ge(t.width, least), !le(t.width, most)));
}

// An operand that the intrinsic reads and replaces.
class Updated<Type to> : Type<"&mut " # to.rust, to.c # " *"> { let parts = [to]; }

// `count` vectors, for the loads and stores that interleave them.
class Group<Lanes t, int count>
    : Type<!subst("_t", "x" # count # "_t", t.vector.rust), !subst("_t", "x" # count # "_t", t.vector.c)>,
      Width<!mul(128, count)>;

//------------------------------------------------------------------------------
// Predication
//------------------------------------------------------------------------------

// Every form but `Plain` takes the predicate `p` last. `meaning` makes its result of the `plain` one.
class Predication<string infix_, string description_, code meaning_ = "plain", bit takes_inactive_ = false> {
  string infix = infix_;
  string description = description_;
  code meaning = meaning_;
  // Its first operand is `inactive`, of the result's type.
  bit takes_inactive = takes_inactive_;
}

def Plain : Predication<"", "">;
def Merging : Predication<"_m", "Each byte whose bit in `p` is clear comes from `inactive`.",
                          "merged(plain, inactive, p)", true>;
def Keeping : Predication<"_m", "Each byte whose bit in `p` is clear comes from the first operand.",
                          "merged(plain, first, p)">;
def DontCare : Predication<"_x", "Each byte whose bit in `p` is clear has no particular value.">;
def Masking : Predication<"_m", "Each bit that is clear in `p` is clear in the result.", "plain & p">;
def Zeroing : Predication<"_z", "A lane is off if the bit of `p` for its lowest byte is clear. It is then zero, and its memory is not read.">;
def Skipping : Predication<"_p", "A lane that `p` turns off takes no part.">;

defvar Lanewise = [Plain, Merging, DontCare];
defvar Merged = [Plain, Merging];
defvar InPlace = [Plain, Keeping];
defvar Loading = [Plain, Zeroing];
defvar Selective = [Plain, Skipping];

//------------------------------------------------------------------------------
// Operations
//------------------------------------------------------------------------------

// Its name is `stem`, a form's infix, `variant` and `suffix`: vaddq, _m, _n, _s8.
class Operation<string stem_, Lanes lanes_, Type result_, dag operands_, string summary_,
                list<Predication> forms_, string variant_ = ""> {
  string stem = stem_;
  string variant = variant_;
  string suffix = "_" # lanes_.vector.suffix;
  Lanes lanes = lanes_;
  Type result = result_;
  // Those of the plain form.
  dag operands = operands_;
  string summary = summary_;
  list<Predication> forms = forms_;
  Effects effects = Pure;
  string safety = "";
  // The forms whose shims call a macro of `shims.td` in place of clang's intrinsic.
  list<Predication> own_shims = [];
  bit enumerates = true;
  // Rust that does it without an instruction.
  string rust = "";
  // The forms that have a polymorphic name in C, and those of them whose name keeps `variant`.
  list<Predication> polymorphic = forms_;
  list<Predication> keeps_variant = [];
  // What ends that name, unless the form takes `inactive`.
  string polymorphic_suffix = "";
}

// `a` and `b`, lane by lane.
class Binary<string stem_, Lanes t, string summary_, list<Predication> forms_ = Lanewise>
    : Operation<stem_, t, t.vector, (ins t.vector:$a, t.vector:$b), summary_, forms_>;

// The same, with one number `b` for every lane.
class WithScalar<string stem_, Lanes t, string summary_, list<Predication> forms_ = Lanewise>
    : Operation<stem_, t, t.vector, (ins t.vector:$a, t.scalar:$b),
                summary_ # " The one number `b` serves every lane.", forms_, "_n">;

class Unary<string stem_, Lanes t, string summary_, list<Predication> forms_ = Lanewise>
    : Operation<stem_, t, t.vector, (ins t.vector:$a), summary_, forms_>;

// Widening reads, and narrowing writes, every other lane.
class Half<int number_, string letter_, string lanes_> {
  int number = number_;
  string letter = letter_;
  string lanes = lanes_;
}
def Bottom : Half<0, "b", "even lanes">;
def Top : Half<1, "t", "odd lanes">;
defvar Halves = [Bottom, Top];

//------------------------------------------------------------------------------
// Meanings
//------------------------------------------------------------------------------

// What an operation computes. The text can also use these:
//
//   T, U    the type of a lane, and the unsigned one of its width
//   R       the type of a lane of the result
//   N       the number of lanes
//   mask    the predicate, which the plain form has all on
class Meaning<code text_, dag names_ = (with)> {
  code text = text_;
  dag names = names_;
  // With a `text` of "", each lane of the result is `f` of the operands' lanes with this number.
  string index = "";
  // The text sees to predication itself. `predicated` does to a vector what the form would.
  bit predicates = false;
}

// `f` takes a lane of each vector, and any other operand as it is.
class Each<code f, dag more = (with), string index_ = "i"> : Meaning<"", !con((with f:$f), more)> {
  let index = index_;
}
class EachOfHalf<Half half, code f> : Each<f, (with), "2 * i" # !if(half.number, " + 1", "")>;

// `f` of each lane of `b` replaces every other lane of `a`.
class IntoHalf<Half half, code f, dag more = (with)>
    : Meaning<"lanes::<R>(|i| if i % 2 == HALF { f(lane::<T>(b, i / 2)) } else { lane::<R>(a, i) })",
              !con((with f:$f, half.number:$HALF), more)>;

class WithSecond<Meaning it, code second> : Meaning<it.text, !con(it.names, (with second:$second))> {
  let index = it.index;
}

class Updating<code text_, dag names_ = (with)> : Meaning<text_, names_> { let predicates = true; }

// The type of a lane of a vector, and else `other`.
class LaneOf<OperandKind kind, Type other> {
  defvar vectors = !filter(it, VectorTypes, !eq(!cast<OperandKind>(it), kind));
  Type type = !foldl(other, vectors, _, it, it.lane);
}

class Passed<OperandKind kind, string name, string index> {
  defvar lane = !subst("F16", "f16", LaneOf<kind, void>.type.rust);
  code text = !if(!isa<VectorType>(kind), "lane::<" # lane # ">(" # name # ", " # index # ")", name);
}

class PlainText<dag operands, Meaning meaning> {
  defvar arguments = !foreach(at, !range(!size(operands)),
      Passed<!getdagarg<OperandKind>(operands, at), !getdagname(operands, at), meaning.index>.text);
  code text = !if(!empty(meaning.text), "lanes::<R>(|i| f(" # !interleave(arguments, ", ") # "))", meaning.text);
}

include "functions.td"

//------------------------------------------------------------------------------
// Intrinsics
//------------------------------------------------------------------------------

include "shims.td"

def Helium : Requirement<"Helium",
    "Helium: build for thumbv8m.main-none-eabihf or -eabi with `-Ctarget-cpu=cortex-m55` (or `cortex-m52`, `cortex-m85`)",
    "mve_shims", "">;
def HeliumFloat : Requirement<"HeliumFloat",
    "Helium with floating point: build for thumbv8m.main-none-eabihf or -eabi with `-Ctarget-cpu=cortex-m55` (or `cortex-m52`, `cortex-m85`), and without `-Ctarget-feature=-mve.fp`",
    "mve_float", "">;

let verified = Executed in {
  def IntegerShims : BitcodeBackend<"LLVM bitcode", Helium.rust_if, Shims, HeliumIntegerFeatures>;
  def FloatShims : BitcodeBackend<"LLVM bitcode", HeliumFloat.rust_if, Shims, HeliumFloatFeatures>;
  def PlainRust : Backend<"plain Rust", Helium.rust_if, ?>;
  def FromCde : Backend<"intrinsics-cde", "", ?>;
}

// `intrinsics-cde` has these too, so they are its functions.
defvar SharedNames = !foreach(width, [8, 16, 32, 64], "vctp" # width # "q")
    # !foreach(type, !tail(VectorTypes), "vreinterpretq_" # type.suffix # "_u8")
    # !listflatten(!foreach(stem, ["vld1q_", "vld1q_z_", "vst1q_", "vst1q_p_"],
                            !foreach(t, Numbers, stem # t.vector.suffix)));

class Shim<BitcodeBackend backend_, string body_, bit enumerates_> : Bitcode<backend_, body_> {
  let enumerates = enumerates_;
}

def AsQemu : Verification<"equal to clang's under QEMU, from Rust, GCC and clang">;

class HeliumIntrinsic<Operation op, Predication form, Meaning meaning>
    : Intrinsic<op.result,
                !con(!if(form.takes_inactive, (ins op.result:$inactive), (ins)), op.operands,
                     !if(!eq(form, Plain), (ins), (ins mve_pred16_t:$p))),
                op.summary>,
      Semantics<?>, Overloaded<""> {
  Operation operation = op;
  Predication predication = form;

  defvar family = op.stem # form.infix # op.variant;
  defvar full_name = family # op.suffix;
  defvar is_float = !ne(!find(op.suffix, "f"), -1);
  defvar is_shared = !not(!empty(!filter(it, SharedNames, !eq(it, full_name))));
  defvar callee = !if(!empty(!filter(it, op.own_shims, !eq(it, form))), full_name # "(",
                      "OWN_" # family # "(" # !substr(op.suffix, 1) # ", " # op.lanes.width # ", ");
  defvar call = callee # !interleave(!foreach(i, !range(!size(operands)),
                                              "$" # !getdagname(operands, i)), ", ") # ")";

  defvar plain = PlainText<op.operands, meaning>.text;
  defvar first = !if(!empty(op.operands), "0", !getdagname(operands, 0));
  defvar finish = "|plain| " # form.meaning;
  defvar mask = !if(!eq(form, Plain), "0xffff", "p");
  defvar unsigned = Like<"u", op.lanes.width>.scalar;
  defvar result_lane = LaneOf<op.result, op.lanes.scalar>.type;

  let semantics_text = !if(!or(meaning.predicates, !eq(form.meaning, "plain")), plain, form.meaning);
  let semantics_names = !con(meaning.names, !if(meaning.predicates, (with finish:$predicated), (with plain:$plain)),
                             (with first:$first, mask:$mask, op.lanes.scalar:$T, unsigned:$U,
                                   result_lane:$R, op.lanes.count:$N));
  let semantics_verified = AsQemu;

  let overload = !if(!empty(!filter(it, op.polymorphic, !eq(it, form))), "",
      op.stem # form.infix # !if(!empty(!filter(it, op.keeps_variant, !eq(it, form))), "", op.variant)
      # !if(form.takes_inactive, "", op.polymorphic_suffix));

  let name = full_name;
  let description = form.description;
  let effects = op.effects;
  let safety = op.safety;
  let requires = !cond(is_shared: []<Requirement>, is_float: [HeliumFloat], true: [Helium]);
  let lowerings = [!cond(
      is_shared: !cast<Lowering>(Call<FromCde, "intrinsics_cde::" # full_name>),
      !not(!empty(op.rust)): !cast<Lowering>(Code<PlainRust, op.rust>),
      true: !cast<Lowering>(Shim<!if(is_float, FloatShims, IntegerShims), call, op.enumerates>))];
}

multiclass Forms<Operation op, Meaning meaning> {
  foreach form = op.forms in
    def : HeliumIntrinsic<op, form, meaning>;
}

// With a vector `b`, and with a number. A text has either as the vector `second`.
multiclass VectorOrScalar<string stem, Lanes t, string summary, Meaning meaning, list<Predication> forms = Lanewise> {
  defm : Forms<Binary<stem, t, summary, forms>, WithSecond<meaning, "b">>;
  defm : Forms<WithScalar<stem, t, summary, forms>, WithSecond<meaning, "splat::<T>(b)">>;
}
