// What touches memory. These rules call operands by their names.

//------------------------------------------------------------------------------
// Caches and DMA
//------------------------------------------------------------------------------

foreach it = [["dccleana", "Writes back the cache line at `rs`"],
              ["dccleaninva", "Writes back and invalidates the cache line at `rs`"],
              ["dcinva", "Invalidates the cache line at `rs`"],
              ["dcfetch", "Prefetches the cache line at `rs`"]] in
  def it[0] # "_A" : Verbatim<"let _ = $rs;", it[1]>;
foreach name = ["l2fetch_AR", "l2fetch_AP"] in
  def name : Verbatim<"let _ = (@A, @B);", "Prefetches into L2 the rows at @A whose stride, width and height are in @B">;
def dczeroa_A : Verbatim<"zero_line($rs)", "Zeroes the 32 bytes at `rs`">;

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
  // What narrows a register to the element, and says so.
  string narrow = !cond(high : ".h(1) as i16", !lt(shift_, 2) : " as " # type_, true : "");
  string part = !if(high, "the high half of ", "");
}

foreach it = [Moved<"memb", "i8", 0, "B", "B">, Moved<"memub", "u8", 0, "UB">,
              Moved<"memh", "i16", 1, "H", "HL">, Moved<"memuh", "u16", 1, "UH">,
              Moved<"memh", "i16", 1, "", "HH", 1>,
              Moved<"memw", "i32", 2, "W", "W">, Moved<"memd", "i64", 3, "D", "D">] in {
  defvar loads = "Loads the `" # it.type # "` at ";
  defvar stores = " as the `" # it.type # "` at ";

  foreach mode = [["IM", "$is4_" # it.shift], ["M", "step_in($mu) << " # it.shift]] in {
    defvar address = "circular($rx, " # mode[1] # ", $mu, $base.addr())";
    defvar source = !if(!eq(it.shift, 3), "rtt", "rt");
    defvar advances = "`*rx`, and advances `rx` round a circular buffer";
    if !ne(it.loaded, "") then
      def it.register # "_" # it.mnemonic # "_" # mode[0] # "_circ"
          : Verbatim<"load(" # address # ")" # !if(!lt(it.shift, 2), ".into()", ""), loads # advances>;
    if !ne(it.stored, "") then
      def it.mnemonic # "_" # mode[0] # it.register # "_circ"
          : Verbatim<"store(" # address # ", $" # source # it.narrow # ")",
                   "Stores " # it.part # "`" # source # "`" # stores # advances>;
  }

  foreach mode = [["circ", "circular_aligned($ptr, $incr, $bufsize, $k)", "`*ptr`, and advances `ptr` round a circular buffer"],
                  ["bitrev", "bit_reversed($ptr, $log2bufsize)", "`*ptr` with its low 16 bits reversed, and advances `ptr`"]] in {
    if !ne(it.loaded, "") then
      def mode[0] # "_load_update_" # it.loaded : Verbatim<"*$dest = load(" # mode[1] # ")", "Sets `dest` to the `" # it.type # "` at " # mode[2]>;
    if !ne(it.stored, "") then
      def mode[0] # "_store_update_" # it.stored
          : Verbatim<"store(" # mode[1] # ", $src" # it.narrow # ")", "Stores " # it.part # "`src`" # stores # mode[2]>;
  }
}

//------------------------------------------------------------------------------
// HVX
//------------------------------------------------------------------------------

foreach it = [["Q", "q", "true"], ["Qn", "nq", "false"]] in
  foreach name = ["vmem_" # it[0] # "RIV", "vmem_" # it[0] # "RIV_nt",
                  "vmaskedstore" # it[1] # "_QAV", "vmaskedstorent" # it[1] # "_QAV"] in
    def name : Verbatim<"store_where($qv, " # it[2] # ", $rt, $vs)", "Stores the bytes of `vs` at `rt` where `qv` is " # it[2]>;

// The offsets' letters, the lanes that move, and the offset of lane `i`.
foreach it = [["Vh", "u16", "$vv.uh(i)", "vv"], ["Vw", "u32", "$vv.uw(i)", "vv"],
              ["Ww", "u16", "$vvv.vector(i % 2).uw(i / 2)", "vvv"]] in
  foreach chosen = [["", "None::<HvxVectorPred>", ""], ["Q", "Some($qs)", ", in the bytes where `qs` is true"]] in {
    defvar places = "Region::new($rt, $mu), |i| " # it[2] # ", " # chosen[1];
    defvar at = "`rt` plus the offsets in `" # it[3] # "`" # chosen[2];
    defvar moved = "the `" # it[1] # "` lanes";
    def "vgather_A" # chosen[0] # "RM" # it[0]
        : Verbatim<"gather::<" # it[1] # ", _, _>(" # places # ", $rs)", "Copies to `rs` " # moved # " at " # at>;
    def "vscatter_" # chosen[0] # "RM" # it[0] # "V"
        : Verbatim<"scatter::<" # it[1] # ", _, _>(" # places # ", $vw, false)", "Stores " # moved # " of `vw` at " # at>;
    if !empty(chosen[0]) then
      def "vscatteracc_RM" # it[0] # "V"
          : Verbatim<"scatter::<" # it[1] # ", _, _>(" # places # ", $vw, true)", "Adds " # moved # " of `vw` to those at " # at>;
  }
