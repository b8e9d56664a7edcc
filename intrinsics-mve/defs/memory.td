// Loads and stores. An element in memory may be narrower than its lane.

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

defvar Consecutive = "Unless a predicate turns lane `i` off, `base + i`";

multiclass Contiguous<string load, string store, Lanes t, Type element, string widening, string narrowing> {
  defm : Forms<Load<load, t, t.vector, (ins ConstPointer<element>:$base),
                    "Loads " # t.count # " elements." # widening, Consecutive>>;
  defm : Forms<Store<store, t, (ins Pointer<element>:$base, t.vector:$value),
                     "Stores " # t.count # " elements." # narrowing, Consecutive>>;
}

// Each lane has its own offset from `base`, in `unit`s.
multiclass ByOffset<string letter, string way, string unit, Lanes t, Type element, string widening, string narrowing> {
  defvar offsets = Like<"u", t.width>.vector;
  defvar place = " each lane's element at its `offset` from `base`, in " # unit # ".";
  defvar each = "Unless a predicate turns a lane off, its address";
  defm : Forms<Load<"vldr" # letter # "q_gather_" # way, t, t.vector,
                    (ins ConstPointer<element>:$base, offsets:$offset), "Loads" # place # widening, each>>;
  defm : Forms<Store<"vstr" # letter # "q_scatter_" # way, t,
                     (ins Pointer<element>:$base, offsets:$offset, t.vector:$value),
                     "Stores" # place # narrowing, each>>;
}

// Each lane of `addr` holds an address.
multiclass ByAddress<string letter, Lanes t> {
  defvar addresses = Like<"u", t.width>.vector;
  defvar offset = HeliumOffset<!div(t.width, 8)>;
  defvar each = "Unless a predicate turns a lane off, its address, which comes from an exposed pointer,";
  foreach writes_back = [false, true] in {
    defvar way = !if(writes_back, "base_wb", "base");
    defvar addr = !if(writes_back, !cast<Type>(Updated<addresses>), !cast<Type>(addresses));
    defvar place = " each lane's element `OFFSET` bytes from its address in `addr`."
                 # !if(writes_back, " `addr` moves by as much.", "");
    defm : Forms<Load<"vldr" # letter # "q_gather_" # way, t, t.vector, (ins addr:$addr, offset:$offset),
                      "Loads" # place, each>>;
    defm : Forms<Store<"vstr" # letter # "q_scatter_" # way, t, (ins addr:$addr, offset:$offset, t.vector:$value),
                       "Stores" # place, each>>;
  }
}

let topic = "memory" in
foreach t = Numbers in {
  defm : Contiguous<"vld1q", "vst1q", t, t.scalar, "", "">;

  foreach count = [2, 4] in {
    defvar total = !mul(count, t.count);
    defvar each = "`base + i`, for each `i` below " # total # ",";
    defm : Forms<Load<"vld" # count # "q", t, Group<t, count>, (ins ConstPointer<t.scalar>:$addr),
        "Loads " # total # " elements, and deals them out to " # count # " vectors in turn.",
        !subst("base", "addr", each), [Plain]>>;
    defm : Forms<Store<"vst" # count # "q", t, (ins Pointer<t.scalar>:$addr, Group<t, count>:$value),
        "Stores " # total # " elements, taking them from " # count # " vectors in turn.",
        !subst("base", "addr", each), [Plain]>>;
  }
}

foreach size = !range(4) in {
  defvar letter = ["b", "h", "w", "d"][size];
  defvar width = !shl(8, size);
  defvar lanes = !filter(t, AllLanes, !or(!eq(t.width, width),
                                          !and(!gt(t.width, width), !le(t.width, 32), !ne(t.kind, "f"))));
  foreach t = lanes in {
    defvar element = Like<t.kind, width>.scalar;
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
