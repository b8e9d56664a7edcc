// Loads and stores. An element in memory may be narrower than its lane.

def : Functions<[{
  // The hardware faults on an element that is not aligned.
  #[inline] fn check_aligned<E>(at: pointer) {
    let place = address(at) as u32;
    debug_assert!(place % (E::BITS / 8) == 0, "the address that ends in {place:#x} is not aligned for an element");
  }
  fn element<E>(at: pointer) -> E {
    check_aligned::<E>(at);
    load::<E>(at)
  }
  fn set_element<E>(at: pointer, value: E) {
    check_aligned::<E>(at);
    store::<E>(at, value);
  }

  // Consecutive elements `E`, in lanes `L`.
  #[inline] fn elements<L, E>(base: pointer, p: int) -> [u8; 16] {
    if p == 0xffff { all_elements::<L, E>(base) } else { some_elements::<L, E>(base, p) }
  }
  fn all_elements<L, E>(base: pointer) -> [u8; 16] {
    check_aligned::<E>(base);
    if L::BITS == E::BITS {
      load::<[u8; 16]>(base)
    } else {
      let all = load::<[E; 128 / L::BITS]>(base);
      lanes::<L>(|i| lane::<E>(all, i) as L)
    }
  }
  // A word at a time, where it can.
  #[inline(never)] fn some_elements<L, E>(base: pointer, p: u16) -> [u8; 16] {
    if p != 0 { check_aligned::<E>(base); }
    lanes::<u32>(|word| {
      let (start, on) = (base + 4 * word * E::BITS / L::BITS, lane::<u4>(p, word));
      if on == 0 { 0 }
      else if on == 15 && L::BITS == E::BITS { load::<u32>(start) }
      else { lanes::<L, { 32 / L::BITS }>(|i| if is_on::<L>(on, i) { load::<E>(start + E::BITS / 8 * i) as L } else { 0 }) }
    })
  }

  #[inline] fn set_elements<L, E>(base: pointer, value: [u8; 16], p: int) {
    if p == 0xffff { set_all_elements::<L, E>(base, value); } else { set_some_elements::<L, E>(base, value, p); }
  }
  fn set_all_elements<L, E>(base: pointer, value: [u8; 16]) {
    check_aligned::<E>(base);
    if L::BITS == E::BITS {
      store::<[u8; 16]>(base, value);
    } else {
      store::<[E; 128 / L::BITS]>(base, lanes::<E>(|i| lane::<L>(value, i) as E));
    }
  }
  #[inline(never)] fn set_some_elements<L, E>(base: pointer, value: [u8; 16], p: u16) {
    for i in 0..128 / L::BITS {
      if is_on::<L>(p, i) { set_element::<E>(base + E::BITS / 8 * i, lane::<L>(value, i) as E); }
    }
  }
}]>;

// The integers that move: lanes `L`, and elements `E` of `width` bits. A lane of 64 bits moves as two words, which a
// predicate turns off one by one.
class Moved<Lanes t, int width> {
  defvar kind = !if(!and(!eq(t.kind, "s"), !lt(width, t.width)), "s", "u");
  dag names = (with Like<kind, !if(!eq(t.width, 64), 32, t.width)>.scalar:$L,
                    Like<kind, !if(!eq(width, 64), 32, width)>.scalar:$E);
}

defvar Gather = "lanes::<L>(|i| if is_on::<L>(mask, i) { element::<E>(place(i)) } else { 0 })";
defvar Scatter = [{
  for i in 0..128 / L::BITS {
    if is_on::<L>(mask, i) { set_element::<E>(place(i), lane::<L>(value, i) as E); }
  }
}];

class Load<string stem_, Lanes t, Type result_, dag operands_, string summary_, string safety_,
           list<Predication> forms_ = Loading>
    : Operation<stem_, t, result_, operands_, summary_, forms_> {
  let effects = ReadsMemory;
  let safety = safety_ # " must be aligned for an element, and valid for reading it.";
}

class Store<string stem_, Lanes t, dag operands_, string summary_, string safety_,
            list<Predication> forms_ = Selective>
    : Operation<stem_, t, void, operands_, summary_, forms_> {
  let effects = WritesMemory;
  let safety = safety_ # " must be aligned for an element, and valid for writing it.";
}

class ExplicitLoad<string stem_, Lanes t, dag operands_, string summary_, string safety_>
    : Load<stem_, t, t.vector, operands_, summary_, safety_> {
  let polymorphic = !if(!eq(stem_, "vld1q"), forms, []<Predication>);
}

defvar Consecutive = "Unless a predicate turns lane `i` off, `base + i`";

multiclass Contiguous<string load, string store, Lanes t, Lanes element, string widening, string narrowing> {
  defvar names = Moved<t, element.width>.names;
  defm : Forms<ExplicitLoad<load, t, (ins ConstPointer<element.scalar>:$base),
                            "Loads " # t.count # " elements." # widening, Consecutive>,
               Meaning<"elements::<L, E>(base, mask)", names>>;
  defm : Forms<Store<store, t, (ins Pointer<element.scalar>:$base, t.vector:$value),
                     "Stores " # t.count # " elements." # narrowing, Consecutive>,
               Meaning<"set_elements::<L, E>(base, value, mask);", names>>;
}

// Each lane has its own offset from `base`, in `unit`s. Addresses wrap at 32 bits, so a large one goes back.
multiclass ByOffset<string letter, string way, string unit, Lanes t, Lanes element, string widening, string narrowing> {
  defvar offsets = Like<"u", t.width>.vector;
  defvar place = " each lane's element at its `offset` from `base`, in " # unit # ".";
  defvar each = "Unless a predicate turns a lane off, its address";
  defvar at = !if(!eq(t.width, 64), "|i| base + (lane::<u64>(offset, i / 2) * SCALE + i % 2 * 4) as i32",
                                    "|i| base + (lane::<U>(offset, i) * SCALE) as i32");
  defvar names = !con(Moved<t, element.width>.names,
                      (with at:$place, !if(!eq(unit, "bytes"), 1, !div(element.width, 8)):$SCALE));
  defm : Forms<Load<"vldr" # letter # "q_gather_" # way, t, t.vector,
                    (ins ConstPointer<element.scalar>:$base, offsets:$offset), "Loads" # place # widening, each>,
               Meaning<Gather, names>>;
  defm : Forms<Store<"vstr" # letter # "q_scatter_" # way, t,
                     (ins Pointer<element.scalar>:$base, offsets:$offset, t.vector:$value),
                     "Stores" # place # narrowing, each>,
               Meaning<Scatter, names>>;
}

// Each lane of `addr` holds an address in its low word.
multiclass ByAddress<string letter, Lanes t> {
  defvar addresses = Like<"u", t.width>.vector;
  defvar offset = HeliumOffset<!div(t.width, 8)>;
  defvar each = "Unless a predicate turns a lane off, its address, which comes from an exposed pointer,";
  defvar is_long = !eq(t.width, 64);
  defvar at = !if(is_long, "|i| from_address((lane::<u64>(addresses, i / 2) + by + i % 2 * 4) as u32)",
                           "|i| from_address((lane::<u32>(addresses, i) + by) as u32)");
  defvar advance = !if(is_long,
      "*addr = lanes::<u32>(|i| (lane::<u32>(*addr, i) + if i % 2 == 0 { offset } else { 0 }) as u32);\n",
      "*addr = lanes::<u32>(|i| (lane::<u32>(*addr, i) + offset) as u32);\n");
  foreach writes_back = [false, true] in {
    defvar way = !if(writes_back, "base_wb", "base");
    defvar addr = !if(writes_back, !cast<Type>(Updated<addresses>), !cast<Type>(addresses));
    defvar place = " each lane's element `OFFSET` bytes from its address in `addr`."
                 # !if(writes_back, " `addr` moves by as much.", "");
    defvar before = !if(writes_back, advance, "");
    defvar names = !con(Moved<t, t.width>.names, (with at:$place,
                        !if(writes_back, "*addr", "addr"):$addresses, !if(writes_back, "0", "offset"):$by));
    defm : Forms<ExplicitLoad<"vldr" # letter # "q_gather_" # way, t, (ins addr:$addr, offset:$offset),
                              "Loads" # place, each>,
                 Meaning<!strconcat(before, Gather), names>>;
    defm : Forms<Store<"vstr" # letter # "q_scatter_" # way, t, (ins addr:$addr, offset:$offset, t.vector:$value),
                       "Stores" # place, each>,
                 Meaning<!strconcat(before, Scatter), names>>;
  }
}

let topic = "memory" in
foreach t = Numbers in {
  defm : Contiguous<"vld1q", "vst1q", t, t, "", "">;

  foreach count = [2, 4] in {
    defvar total = !mul(count, t.count);
    defvar each = "`base + i`, for each `i` below " # total # ",";
    defm : Forms<Load<"vld" # count # "q", t, Group<t, count>, (ins ConstPointer<t.scalar>:$addr),
        "Loads " # total # " elements, and deals them out to " # count # " vectors in turn.",
        !subst("base", "addr", each), [Plain]>,
        Meaning<[{
          check_aligned::<U>(addr);
          let all = load::<[U; COUNT * N]>(addr);
          lanes::<[u8; 16]>(|k| lanes::<U, N>(|i| lane::<U>(all, COUNT * i + k)))
        }], (with count:$COUNT)>>;
    defm : Forms<Store<"vst" # count # "q", t, (ins Pointer<t.scalar>:$addr, Group<t, count>:$value),
        "Stores " # total # " elements, taking them from " # count # " vectors in turn.",
        !subst("base", "addr", each), [Plain]>,
        Meaning<[{
          check_aligned::<U>(addr);
          store::<[U; COUNT * N]>(addr, lanes::<U>(|i| lane::<U>(value, i % COUNT * N + i / COUNT)));
        }], (with count:$COUNT)>>;
  }
}

foreach size = !range(4) in {
  defvar letter = ["b", "h", "w", "d"][size];
  defvar width = !shl(8, size);
  defvar lanes = !filter(t, AllLanes, !or(!eq(t.width, width),
                                          !and(!gt(t.width, width), !le(t.width, 32), !ne(t.kind, "f"))));
  foreach t = lanes in {
    defvar element = Like<t.kind, width>.lanes;
    defvar widening = !if(!eq(t.width, width), "", " Each is widened to its lane.");
    defvar narrowing = !if(!eq(t.width, width), "", " Each is the low " # width # " bits of its lane.");

    if !lt(width, 64) then
      let topic = "memory" in
      defm : Contiguous<"vldr" # letter # "q", "vstr" # letter # "q", t, element, widening, narrowing>;

    let topic = "gathers" in {
      defm : ByOffset<letter, "offset", "bytes", t, element, widening, narrowing>;
      if !gt(width, 8) then
        defm : ByOffset<letter, "shifted_offset", "elements", t, element, widening, narrowing>;
      if !ge(width, 32) then
        defm : ByAddress<letter, t>;
    }
  }
}
