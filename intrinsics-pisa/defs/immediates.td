// Immediates. Those that LLVM has carry its numbers.

def RZ : Choice<"RZ", 0, "Rounds toward zero.", ".rz">;
def RE : Choice<"RE", 1, "Rounds to nearest, with ties to even.", ".re">;
def RU : Choice<"RU", 2, "Rounds up, toward positive infinity.", ".ru">;
def RD : Choice<"RD", 3, "Rounds down, toward negative infinity.", ".rd">;
def RNA : Choice<"RNA", 4, "Rounds to nearest, with ties away from zero.", ".rna">;

def Rounding : Enumeration<"Rounding", [RZ, RE, RU, RD, RNA]>;
// The approximate instructions have no mode, and the back end takes only this one for them.
def NearestOnly : Enumeration<"NearestOnly", [RE]>;

def Saturate : Flag<".dsat">;
def PropagateNan : Flag<".nanp">;
def Segmented : Flag<".sg">;

// A table of all zeros or all ones would be a constant, which PISA refuses.
def TruthTable : Range<0x01, 0xFE>;

def ShuffleMode : Enumeration<"ShuffleMode", [
  Choice<"SHFL_UP", 0, "A shuffle that reads the lane an offset below.">,
  Choice<"SHFL_DOWN", 1, "A shuffle that reads the lane an offset above.">,
  Choice<"SHFL_XOR", 2, "A shuffle that reads the lane whose number differs in the given bits.">,
  Choice<"SHFL_IDX", 3, "A shuffle that reads the given lane.">,
]>;

def IntegerReduction : Enumeration<"IntegerReduction", [
  Choice<"IRED_SUM", 0, "Reduces integers to their wrapping sum.">,
  Choice<"IRED_SMIN", 1, "Reduces integers to the least, taken as signed.">,
  Choice<"IRED_SMAX", 2, "Reduces integers to the greatest, taken as signed.">,
  Choice<"IRED_UMIN", 3, "Reduces integers to the least, taken as unsigned.">,
  Choice<"IRED_UMAX", 4, "Reduces integers to the greatest, taken as unsigned.">,
  Choice<"IRED_AND", 5, "Reduces integers to the bits that all have.">,
  Choice<"IRED_OR", 6, "Reduces integers to the bits that any has.">,
  Choice<"IRED_XOR", 7, "Reduces integers to the bits that an odd number have.">,
  Choice<"IRED_ABSMAX", 8, "Reduces signed integers to the greatest magnitude, which is unsigned.">,
]>;

def FloatReduction : Enumeration<"FloatReduction", [
  Choice<"FRED_MIN", 0, "Reduces floats to the least.">,
  Choice<"FRED_MAX", 1, "Reduces floats to the greatest.">,
  Choice<"FRED_ABSMAX", 2, "Reduces floats to the greatest magnitude.">,
]>;

def Comparison : Enumeration<"Comparison", [
  Choice<"EQ", 0, "Compares for equal.", ".eq">,
  Choice<"NE", 1, "Compares for not equal, which a NaN always is.", ".ne">,
  Choice<"GT", 2, "Compares for greater.", ".gt">,
  Choice<"GE", 3, "Compares for greater or equal.", ".ge">,
  Choice<"LT", 4, "Compares for less.", ".lt">,
  Choice<"LE", 5, "Compares for less or equal.", ".le">,
]>;

def RELAXED : Choice<"RELAXED", 2, "A memory order that orders nothing else.", ".relaxed">;
def ACQUIRE : Choice<"ACQUIRE", 4, "A memory order that later accesses stay behind.", ".acquire">;
def RELEASE : Choice<"RELEASE", 5, "A memory order that earlier accesses stay before.", ".release">;
def ACQ_REL : Choice<"ACQ_REL", 6, "A memory order that both acquires and releases.", ".acq_rel">;
def SEQ_CST : Choice<"SEQ_CST", 7, "A memory order that is also part of one total order.", ".seq_cst">;

// In an atomic instruction, every order but the relaxed one needs a scope.
class AtomicOrders<string name_, list<Choice> orders> : Enumeration<name_, orders> {
  let texts = !foreach(order, orders, order.text # !if(!eq(order, RELAXED), "", ".gpu"));
}

def UpdateOrder : AtomicOrders<"UpdateOrder", [RELAXED, ACQUIRE, RELEASE, ACQ_REL]>;
def LoadOrder : AtomicOrders<"LoadOrder", [RELAXED, ACQUIRE, SEQ_CST]>;
def StoreOrder : AtomicOrders<"StoreOrder", [RELAXED, RELEASE, SEQ_CST]>;
def FenceOrder : Enumeration<"FenceOrder", [ACQUIRE, RELEASE, ACQ_REL, SEQ_CST]>;

// LLVM has no numbers for these. They differ from the orders', so that a swap does not compile.
def WORKGROUP : Choice<"WORKGROUP", 16, "The scope of one work-group.", ".workgroup">;
def GPU : Choice<"GPU", 17, "The scope of a whole launch.", ".gpu">;
def SYSTEM : Choice<"SYSTEM", 18, "The scope of a launch and its host program.", ".system">;

def DeviceScope : Enumeration<"DeviceScope", [WORKGROUP, GPU]>;
def AnyScope : Enumeration<"AnyScope", [WORKGROUP, GPU, SYSTEM]>;
