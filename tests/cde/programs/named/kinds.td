// Each kind of type and of field, each bank, a unit with state, and two coprocessors.

include "cde.td"

def : CdeLibrary<"kinds", "Operations of every kind.", [{"0.1"}]>;
def P2 : Unit<2>;
def P7 : Unit<7, "counter">;

// Its operands have the names of slots that the lowerings use.
def scale : SplitOperation<f32, (ins f32:$n, SImm<4>:$imm, i32:$d),
    "`n` plus `d` times `imm`.", P2, vcx2a, [Field<5, 4, "imm">, Fixed<3, 2, 0b10>, Field<1, 0, "imm", 2>]>;

def ratio : Operation<f64, (ins i64:$a, f64:$b), "`a` over `b`.", P2, vcx3d, 7>;

def offset : SplitOperation<i64, (ins f32:$x, SImm<3, 2>:$by, Range<32, 35>:$cp),
    "`x` times `by`, plus `cp`.", P2, cx2d, [Fixed<8, 5, 0>, Field<4, 2, "by", 2>, Field<1, 0, "cp">]>;

// These two share their fixed bits, and differ in the values of a field.
def low : SplitOperation<u32, (ins Range<0, 9>:$k), "`k`.", P2, cx1, [Fixed<12, 4, 0>, Field<3, 0, "k">]>;
def high : SplitOperation<i32, (ins Range<10, 14, 2>:$k), "Minus `k`.", P2, cx1,
                          [Fixed<12, 4, 0>, Field<3, 0, "k">]>;

def iota : Operation<int32x4_t, (ins), "Each lane's number, negated.", P2, vcx1q, 4095>;

let effects = Volatile in
def next : Operation<u32, (ins), "One more than last time.", P7, cx1, 0>;
