// What touches memory. These rules call operands by their names.
//
// Where the hardware would silently round an address down or drop a lane, a build with checks stops, and
// any other does as the hardware does.

def : Functions<[{
  fn aligned(place: pointer, size: int) -> pointer {
    let at = address(place);
    debug_assert!(at % size == 0, "the address {at:#x} is not aligned to {size} bytes");
    place - at % size
  }

  // Where a cursor is after `step` bytes round the buffer that `modifier` describes.
  fn circular(cursor: pointer, step: i32, modifier: i32, base: usize) -> pointer {
    let (length, power) = (zxt(modifier, 17), zxt(modifier >> 24, 4));
    // The older way has no base: the buffer is aligned to a power of two that the modifier gives.
    let has_base = power == 0 && length >= 4;
    let start = if has_base { base } else { address(cursor) & (-4 << power) };
    let end = if has_base { (start + length) as usize } else { start | length };
    let next = (address(cursor) + step) as usize;
    cursor + step + if next >= end { -length } else if next < start { length } else { 0 }
  }
}]>;

//------------------------------------------------------------------------------
// Caches and DMA
//------------------------------------------------------------------------------

foreach it = [["dccleana", "Writes back the cache line at `rs`"],
              ["dccleaninva", "Writes back and invalidates the cache line at `rs`"],
              ["dcinva", "Invalidates the cache line at `rs`"],
              ["dcfetch", "Prefetches the cache line at `rs`"]] in
  def it[0] # "_A" : Whole<"()", it[1]>;
foreach name = ["l2fetch_AR", "l2fetch_AP"] in
  def name : Whole<"()", "Prefetches into L2 the rows at @A whose stride, width and height are in @B">;
def dczeroa_A : Whole<"store::<[u8; 32]>(aligned(rs, 32), lanes::<u8>(|i| 0));", "Zeroes the 32 bytes at `rs`">;

foreach it = [["dmstart_A", "Starts the DMA engine on the chain of descriptors at @A"],
              ["dmresume_A", "Resumes the paused DMA engine from the state in @A"],
              ["dmlink_AA", "Appends the chain of descriptors at @B to the descriptor at @A"],
              ["R_dmpause", "Pauses the DMA engine and returns its state"],
              ["R_dmpoll", "Returns the DMA engine's state"],
              ["R_dmwait", "Waits until the DMA engine is idle and returns its state"]] in
  def it[0] : Absent<DmaEngine, it[1]>;

//------------------------------------------------------------------------------
// Circular and bit-reversed addressing
//------------------------------------------------------------------------------

// `loaded` and `stored` end the names of the `_update` macros, where there is one.
class Moved<string mnemonic_, string type_, int shift_, string loaded_, string stored_ = "", bit high = 0> {
  string mnemonic = mnemonic_;
  string type = type_;
  int shift = shift_;
  string loaded = loaded_;
  string stored = stored_;
  string register = !if(!eq(shift_, 3), "P", !if(high, "Rh", "R"));
  dag names = (with LaneType<type_>:$Element, shift_:$LOG_SIZE, !if(high, 1, 0):$PART);
  string part = !if(high, "the high half of ", "");
}

// Each of these advances a cursor, and gives the place to access.
defvar round_buffer = [{
  let here = *rx;
  *rx = circular(here, step, mu, address(base));
  here
}];
defvar round_aligned_buffer = [{
  debug_assert!(k + LOG_SIZE >= 3 && k + LOG_SIZE <= 17,
                "`k` is {k}, but the buffer's alignment must be from 8 bytes to 128 KiB");
  let here = *ptr;
  *ptr = circular(here, incr << LOG_SIZE, ((k + LOG_SIZE - 2) << 24 | bufsize << LOG_SIZE) as i32, 0);
  here
}];
defvar bit_reversed = [{
  let (here, most) = (*ptr, 16 - LOG_SIZE);
  debug_assert!(log2bufsize >= 0 && log2bufsize <= most, "`log2bufsize` is {log2bufsize}, but must be from 0 to {most}");
  *ptr = here + (1 << (most - log2bufsize) as u5);
  here - address(here) as u16 + reverse_bits::<u16>(address(here))
}];

defvar loads_element = "let place = advance;\n*aligned(place, 1 << LOG_SIZE)";
defvar sets_element = "let place = advance;\n*dest = *aligned(place, 1 << LOG_SIZE);";
defvar stores_element = "let place = advance;\n*aligned(place, 1 << LOG_SIZE) = lane::<Element>(source, PART);";

foreach it = [Moved<"memb", "i8", 0, "B", "B">, Moved<"memub", "u8", 0, "UB">,
              Moved<"memh", "i16", 1, "H", "HL">, Moved<"memuh", "u16", 1, "UH">,
              Moved<"memh", "i16", 1, "", "HH", 1>,
              Moved<"memw", "i32", 2, "W", "W">, Moved<"memd", "i64", 3, "D", "D">] in {
  defvar loads = "Loads the `" # it.type # "` at ";
  defvar stores = " as the `" # it.type # "` at ";

  foreach mode = [["IM", "is4_" # it.shift], ["M", "((mu >> 28 << 7 | zxt(mu >> 17, 7)) as i11) << LOG_SIZE"]] in {
    defvar source = !if(!eq(it.shift, 3), "rtt", "rt");
    defvar advances = "`*rx`, and advances `rx` round a circular buffer";
    let names = !con(it.names, (with round_buffer:$advance, mode[1]:$step, source:$source)) in {
      if !ne(it.loaded, "") then
        def it.register # "_" # it.mnemonic # "_" # mode[0] # "_circ" : Whole<loads_element, loads # advances>;
      if !ne(it.stored, "") then
        def it.mnemonic # "_" # mode[0] # it.register # "_circ"
            : Whole<stores_element, "Stores " # it.part # "`" # source # "`" # stores # advances>;
    }
  }

  foreach mode = [["circ", round_aligned_buffer, "`*ptr`, and advances `ptr` round a circular buffer"],
                  ["bitrev", bit_reversed, "`*ptr` with its low 16 bits reversed, and advances `ptr`"]] in
    let names = !con(it.names, (with mode[1]:$advance, "src":$source)) in {
      if !ne(it.loaded, "") then
        def mode[0] # "_load_update_" # it.loaded : Whole<sets_element, "Sets `dest` to the `" # it.type # "` at " # mode[2]>;
      if !ne(it.stored, "") then
        def mode[0] # "_store_update_" # it.stored : Whole<stores_element, "Stores " # it.part # "`src`" # stores # mode[2]>;
    }
}

//------------------------------------------------------------------------------
// HVX
//------------------------------------------------------------------------------

foreach it = [["Q", "q", "true"], ["Qn", "nq", "false"]] in
  foreach name = ["vmem_" # it[0] # "RIV", "vmem_" # it[0] # "RIV_nt",
                  "vmaskedstore" # it[1] # "_QAV", "vmaskedstorent" # it[1] # "_QAV"] in
    def name : Whole<[{
        let to = aligned(rt, N);
        for n in 0..N {
          if (lane::<u8>(qv, n) != 0) == wanted { store::<u8>(to + n, lane::<u8>(vs, n)); }
        }
      }], "Stores the bytes of `vs` at `rt` where `qv` is " # it[2]> {
      let names = (with it[2]:$wanted);
    }

// The region's start is rounded down to a lane, and its length up. A lane that crosses its end is dropped.
defvar in_region = (with "mu as u32 | (SIZE - 1)":$last, "|i| offset(i) + SIZE - 1 <= last":$is_inside,
                         "|n| is_chosen(n) && is_inside(n / SIZE)":$moves, [{
  for i in 0..N / SIZE {
    let at = offset(i);
    debug_assert!(is_inside(i) || sum(0..SIZE, |n| is_chosen(SIZE * i + n) as u1) == 0,
                  "lane {i} has {SIZE} bytes at offset {at}, but the region ends at offset {last}");
  }
}]:$check_lanes);

// The destination may lie in the region, so every read comes first.
defvar gathers = [{
  let (to, region) = (aligned(rs, N), aligned(rt, SIZE));
  check_lanes;
  let bytes = lanes::<u8, N>(|n| if moves(n) { load::<u8>(region + offset(n / SIZE) + n % SIZE) } else { 0 });
  for n in 0..N {
    if moves(n) { store::<u8>(to + n, lane::<u8>(bytes, n)); }
  }
}];
defvar scatters = [{
  let region = aligned(rt, SIZE);
  check_lanes;
  for n in 0..N {
    if moves(n) { store::<u8>(region + offset(n / SIZE) + n % SIZE, lane::<u8>(vw, n)); }
  }
}];
// Only an addition needs an aligned offset.
defvar scatters_sums = [{
  let region = aligned(rt, SIZE);
  check_lanes;
  for i in 0..N / SIZE {
    if is_inside(i) {
      let to = aligned(region + offset(i), SIZE);
      store::<Element>(to, (load::<Element>(to) + lane::<Element>(vw, i)) as Element);
    }
  }
}];

// The offsets' letters, the lanes that move, and the offset of lane `i`.
foreach it = [["Vh", "u16", "|i| lane::<u16>(vv, i)", "vv"], ["Vw", "u32", "|i| lane::<u32>(vv, i)", "vv"],
              ["Ww", "u16", "|i| lane::<u32>(vvv, i % 2 * N / 4 + i / 2)", "vvv"]] in
  foreach chosen = [["", "|n| true", ""], ["Q", "|n| lane::<u8>(qs, n) != 0", ", in the bytes where `qs` is true"]] in {
    defvar at = "`rt` plus the offsets in `" # it[3] # "`" # chosen[2];
    defvar moved = "the `" # it[1] # "` lanes";
    let names = !con(in_region, (with LaneType<it[1]>:$Element, "Element::BITS / 8":$SIZE, it[2]:$offset, chosen[1]:$is_chosen)) in {
      def "vgather_A" # chosen[0] # "RM" # it[0] : Whole<gathers, "Copies to `rs` " # moved # " at " # at>;
      def "vscatter_" # chosen[0] # "RM" # it[0] # "V" : Whole<scatters, "Stores " # moved # " of `vw` at " # at>;
      if !empty(chosen[0]) then
        def "vscatteracc_RM" # it[0] # "V" : Whole<scatters_sums, "Adds " # moved # " of `vw` to those at " # at>;
    }
  }
