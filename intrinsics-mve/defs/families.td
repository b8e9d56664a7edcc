// The classes that the families are written with. An `Operation` says what an
// instruction does on one type of lane, and `Forms` makes an intrinsic of it for
// each way in which it can be predicated.

include "helium.td"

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
    : Type<!subst("_t", "x" # count # "_t", t.vector.rust), !subst("_t", "x" # count # "_t", t.vector.c)>;

//------------------------------------------------------------------------------
// Predication
//------------------------------------------------------------------------------

// Every form but `Plain` takes the predicate `p` last.
class Predication<string infix_, string description_, bit takes_inactive_ = false> {
  string infix = infix_;
  string description = description_;
  // Its first operand is `inactive`, of the result's type.
  bit takes_inactive = takes_inactive_;
}

def Plain : Predication<"", "">;
def Merging : Predication<"_m", "Each byte whose bit in `p` is clear comes from `inactive`.", true>;
def Keeping : Predication<"_m", "Each byte whose bit in `p` is clear comes from the first operand.">;
def DontCare : Predication<"_x", "Each byte whose bit in `p` is clear has no particular value.">;
def Masking : Predication<"_m", "Each bit that is clear in `p` is clear in the result.">;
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
class Half<string letter_, string lanes_> {
  string letter = letter_;
  string lanes = lanes_;
}
def Bottom : Half<"b", "even lanes">;
def Top : Half<"t", "odd lanes">;
defvar Halves = [Bottom, Top];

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
  def PlainRust : Backend<"plain Rust", "", ?>;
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

class HeliumIntrinsic<Operation op, Predication form>
    : Intrinsic<op.result,
                !con(!if(form.takes_inactive, (ins op.result:$inactive), (ins)), op.operands,
                     !if(!eq(form, Plain), (ins), (ins mve_pred16_t:$p))),
                op.summary> {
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

multiclass Forms<Operation op> {
  foreach form = op.forms in
    def : HeliumIntrinsic<op, form>;
}

// With a vector `b`, and with a number.
multiclass VectorOrScalar<string stem, Lanes t, string summary, list<Predication> forms = Lanewise> {
  defm : Forms<Binary<stem, t, summary, forms>>;
  defm : Forms<WithScalar<stem, t, summary, forms>>;
}
