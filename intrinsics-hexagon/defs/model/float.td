// Floating point: the scalar core's, and HVX's.

//------------------------------------------------------------------------------
// Scalar
//------------------------------------------------------------------------------

foreach it = [["sf", "f32"], ["df", "f64"]] in {
  defvar prefix = it[0];
  def prefix # "add(..)" : Value<"canonical(@a + @b)", "The sum of @a and @b">;
  def prefix # "sub(..)" : Value<"canonical(@a - @b)", "@a minus @b">;
  def prefix # "max(..)" : Value<"either(@a, @b, maximum)", "The greater of @a and @b, or the one that is not NaN">;
  def prefix # "min(..)" : Value<"either(@a, @b, minimum)", "The lesser of @a and @b, or the one that is not NaN">;

  def prefix # "cmp.eq(..)" : Condition<"@a == @b", "@a equals @b">;
  def prefix # "cmp.gt(..)" : Condition<"@a > @b", "@a is greater than @b">;
  def prefix # "cmp.ge(..)" : Condition<"@a >= @b", "@a is at least @b">;
  def prefix # "cmp.uo(..)" : Condition<"@a.is_nan() || @b.is_nan()", "@a or @b is NaN">;
  def prefix # "class(..)"
      : Condition<"bit(@b, class(@a.classify()))",
                  "@a is of a class in @b, whose bits from 0 up stand for zero, normal, subnormal, infinite and NaN">;

  foreach sign = [["pos", "", "positive"], ["neg", "-", "negative"]] in
    def !if(!eq(prefix, "sf"), "R_", "P_") # prefix # "make_I_" # sign[0]
        : Value<sign[1] # "make::<" # it[1] # ">(@a)",
                "The " # sign[2] # " number whose exponent is the high four bits of @a less 6, and whose fraction starts with the low six">;

  foreach integer = [["w", "i32", "R"], ["uw", "u32", "R"], ["d", "i64", "P"], ["ud", "u64", "P"]] in {
    defvar to_integer = "convert_" # prefix # "2" # integer[0];
    defvar converted = " as " # integer[1] # " as i64";
    defvar text = "@a as `" # integer[1] # "`, saturated and rounded ";
    def "convert_" # integer[0] # "2" # prefix # "(..)"
        : Value<"@a as " # integer[1] # " as " # it[1], "The `" # it[1] # "` nearest to the `" # integer[1] # "` in @a">;
    def to_integer # "(..)"
        : Value<"if @a.is_nan() { -1 } else { nearest(@a)" # converted # " }", text # "to even; NaN gives all ones">;
    def integer[2] # "_" # to_integer # !if(!eq(prefix, "sf"), "_R", "_P") # "_chop"
        : Value<"if @a.is_nan() { -1 } else { @a" # converted # " }", text # "towards zero; NaN gives all ones">;
  }
}
def "convert_sf2df(..)" : Value<"canonical(f64::from(@a))", "@a as `f64`">;
def "convert_df2sf(..)" : Value<"canonical(@a as f32)", "The `f32` nearest to @a">;

def "sfmpy(..)" : Value<"canonical(@a * @b)", "@a times @b">;
foreach it = [["acc", "@a", "plus"], ["nac", "-@a", "minus"]] in {
  defvar text = "@x " # it[2] # " @a times @b, rounded once";
  def "R_sfmpy" # it[0] # "_RR" : Verbatim<"fused(@x, " # it[1] # ", @b)", text>;
  def "R_sfmpy" # it[0] # "_RR_lib"
      : Verbatim<"fused_for_library(@x, " # it[1] # ", @b)",
                 text # "; overflow gives the greatest finite value, and infinity minus infinity zero">;
}
def R_sfmpyacc_RRp_scale
    : Verbatim<"fused_and_scaled(@x, @a, @b, @c.b(0))", "@x plus @a times @b, times 2 to the signed power @c, rounded once">;

def "sffixupn(..)" : Value<"division_operands(@a, @b)[0]", "The numerator @a, scaled so that its division by @b can be iterated">;
def "sffixupd(..)" : Value<"division_operands(@a, @b)[1]", "The denominator @b, scaled so that the division of @a can be iterated">;
def "sffixupr(..)" : Value<"radicand(@a)", "@a, scaled so that its square root can be iterated">;

// The four steps of a double-precision multiplication.
def "dfmpyfix(..)" : Value<"balanced_factor(@a, @b)", "@a, scaled against @b so that neither factor is subnormal">;
def "dfmpyll(..)" : Value<"low_by_low(@a, @b)", "The partial product of the low words of @a and @b, with a sticky bit">;
def "dfmpylh(..)" : Value<"low_by_high(@x, @a, @b)", "The partial product of the low word of @a and the high significand bits of @b, added to @x">;
def "dfmpyhh(..)" : Verbatim<"high_by_high(@x, @a, @b)", "@a times @b, given the sum of their other partial products in @x">;

//------------------------------------------------------------------------------
// HVX. A qfloat lane holds an IEEE number of its width.
//------------------------------------------------------------------------------

def "vadd(float)" : Lanes<"@a + @b", "The sums of @a and @b">;
def "vsub(float)" : Lanes<"@a - @b", "@a minus @b">;
def "vmpy(float)" : Lanes<"@a * @b", "The products of @a and @b">;
def "vdmpy(float)" : Lanes<"single(@a.part(0) * @b.part(0) + @a.part(1) * @b.part(1))",
                           "The sums of two neighbouring products of @a and @b">;
def "vcmp.gt(float)" : Lanes<"truth(@a > @b)", "Which of @a are greater than @b">;
def "vcmp.eq(float)" : Lanes<"truth(@a == @b)", "Which of @a equal @b">;

foreach prefix = ["v", "vf"] in {
  def prefix # "max(float)" : Lanes<"maximum(@a, @b)", "The greater of @a and @b">;
  def prefix # "min(float)" : Lanes<"minimum(@a, @b)", "The lesser of @a and @b">;
  def prefix # "neg(float)" : Value<"lanes::<u@bits, _>(|i| @A.lane::<u@bits>(i) ^ 1 << (@bits - 1))", "The negatives of @a">;
}
def "vabs(float)" : Value<"lanes::<u@bits, _>(|i| zxt(@A.lane::<u@bits>(i), @bits - 1))", "The absolute values of @a">;
def "vfmv(..)" : Value<"@A", "The value of @A">;

def "copy(float)" : Lanes<"@a", "The values of @a">;
def Wsf_vcvt_Vhf : Lanes<"@a", "The values of @a">;
foreach to = ["hf", "bf"] in {
  def "V" # to # "_vcvt_VsfVsf" : Narrowed<"[@a, @b][k]", "@a interleaved with @b">;
  def "V" # to # "_equals_Wqf32" : Narrowed<"@a", "@a, the low vector's interleaved with the high one's">;
}

foreach name = ["Vhf_vcvt_Vh", "Vhf_vcvt_Vuh", "Vhf_equals_Vh", "Vsf_equals_Vw"] in
  def name : Lanes<"@a as f64", "The values of @a">;
let saturates = 1 in {
  foreach name = ["Vh_vcvt_Vhf", "Vuh_vcvt_Vhf", "Vh_equals_Vhf_rnd"] in
    def name : Lanes<"truncate(nearest(@a))", "The integers nearest to @a">;
  foreach name = ["Vh_equals_Vhf", "Vw_equals_Vsf"] in
    def name : Lanes<"truncate(@a)", "The integer parts of @a">;
}

// These move bytes in twos, unlike other changes of width.
foreach lane = [lane_b, lane_ub] in {
  def "Whf_vcvt_V" # lane.name
      : Value<"pair(|k| lanes::<Half, _>(|i| @a.lane(i / 2 * 4 + 2 * k + i % 2) as f64))",
              "@a as `f16`; of each four, two go to the low vector and two to the high">;
  def "V" # lane.name # "_vcvt_VhfVhf"
      : Lanes<"truncate(nearest([@A, @B][i / 2 % 2].lane::<Half>(i / 4 * 2 + i % 2)))",
              "The integers nearest to two of @a, then to two of @b, and so on"> { let saturates = 1; }
}

// Neither a standard nor a tool that could be run says what these give.
foreach it = [
    ["V_vabs_V", "The absolute values of @a"], ["V_vfneg_V", "The negatives of @a"],
    ["V_vfmax_VV", "The greater of @a and @b"], ["V_vfmin_VV", "The lesser of @a and @b"],
    ["Whf_vadd_VV", "The sums of @a and @b, as `f16`"], ["Whf_vsub_VV", "@a minus @b, as `f16`"],
    ["Whf_vmpy_VV", "The products of @a and @b, as `f16`"],
    ["Whf_vmpyacc_WhfVV", "The products of @a and @b, as `f16`, added to @X"],
    ["V_vcvt_VhfVhf", "@a and @b as `f8`"], ["Whf_vcvt_V", "@a as `f16`"],
    ["V_equals_Vqf16", "@a as `f8`"], ["Wqf16_equals_V", "@a as `qf16`"],
    ["Vb_vcvt2_VhfVhf", "@a and @b as `i8`"], ["Vub_vcvt2_VhfVhf", "@a and @b as `u8`"],
    ["W=vcvt2(float)", "@a as `f16`"], ["vilog2(float)", "The exponents of @a"],
    ["vgetqfext(float)", "The extended qfloat bits of @A, placed as @B says"],
    ["vsetqfext(float)", "Extended qfloat bits, taken from @A as @B says"],
    ["vmerge(float)", "The extended qfloat bits of @A with the words of @B"],
    ["valign4(..)", "A vector of the bytes of @A above @B, from where @C says"]] in
  def it[0] : Absent<KnownResult, it[1]>;
