// Named operations of an Arm CDE coprocessor. Edit them, then write the crate with:
//
//   intrinsics-gen gen defs/*.td --out .

include "cde.td"
include "semantics.td"

def : CdeLibrary<"{{ name }}", "Custom Arm instructions."
  {%- if let Some(dependency) = dependency %},
                 {{ dependency }}
  {%- endif %}>;

// The coprocessor. On a PC its operations run their `Semantics`. Under QEMU they
// do once the program has called `model::install_semantics()`.
def P0 : Unit<0>;

// `popcount(u32) -> u32` is `cx2` on that coprocessor, with immediate 5.
def popcount : Operation<u32, (ins u32:$word), "The number of ones in `word`.", P0, cx2, 5>,
    Semantics<[{ count_ones(word) }]>;

// An immediate of nine bits, split into an opcode, a choice and a number.
def LEFT : Choice<"LEFT", 0, "Towards the high bits.">;
def RIGHT : Choice<"RIGHT", 1, "Towards the low bits.">;
def Direction : Enumeration<"Direction", [LEFT, RIGHT]>;

def rotate : SplitOperation<u32, (ins u32:$word, Direction:$direction, UImm<5>:$count),
    "Rotates `word` by `count` bits.", P0, cx2,
    [Fixed<8, 6, 0b001>, Field<5, 5, "direction">, Field<4, 0, "count">]>,
    Semantics<[{ if direction == LEFT { rotate_left(word, count) } else { rotate_right(word, count) } }]>;

// A form with `a` reads its destination, which is the first operand.
def add_distance : Operation<uint16x8_t, (ins uint16x8_t:$sums, uint8x16_t:$a, uint8x16_t:$b),
    "Adds the distances between pairs of bytes to each sum.", P0, vcx3qa, 0>,
    Semantics<[{
      lanes::<u16>(|i| {
        let distance = sum(0..2, |j| abs(lane::<u8>(a, 2 * i + j) - lane::<u8>(b, 2 * i + j)));
        (lane::<u16>(sums, i) + distance) as u16
      })
    }]>;

// The same under a predicate, for the tail of a loop.
def add_distance_m : Predicated<add_distance>;
