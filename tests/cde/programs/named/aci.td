// The operations of Arm's ACI-GetStarted examples, as their simulator plug-in
// decodes them.

include "cde.td"

def : CdeLibrary<"aci", "The operations of Arm's examples.", [{"0.1"}]>;
def P0 : Unit<0>;

def popc_u32 : Operation<u32, (ins u32:$value), "The number of ones.", P0, cx1a, 0>;

// One bit for each channel of an RGB565 pixel. Arm calls the low five bits blue
// when it unpacks them, and red when it packs them alone.
def RED : Choice<"RED", 0b100, "The top five bits.">;
def GREEN : Choice<"GREEN", 0b010, "The middle six bits.">;
def BLUE : Choice<"BLUE", 0b001, "The low five bits.">;
def Channel : Enumeration<"Channel", [RED, GREEN, BLUE]>;

// Whether a channel's 8-bit value is the top byte of its lane.
def Top : Flag;

defvar unpacking = [Field<6, 6, "top">, Fixed<5, 3, 0>, Field<2, 0, "channel">];

def unpack : SplitOperation<uint16x8_t, (ins uint16x8_t:$pixels, Channel:$channel, Top:$top),
    "Widens a channel to a byte.", P0, vcx2q, unpacking>;
def unpack_m : Predicated<unpack>;

def unpack_into : SplitOperation<uint16x8_t,
    (ins uint16x8_t:$bytes, uint16x8_t:$pixels, Channel:$channel, Top:$top),
    "Widens a channel to a byte, and keeps the lane's other byte.", P0, vcx2qa, unpacking>;

def pack_channel : SplitOperation<uint16x8_t,
    (ins uint16x8_t:$pixels, uint16x8_t:$bytes, Channel:$channel, Top:$top),
    "Replaces a channel.", P0, vcx2qa, [Field<6, 6, "top">, Field<5, 3, "channel">, Fixed<2, 0, 0>]>;

def pack : SplitOperation<uint16x8_t,
    (ins uint16x8_t:$blue, uint16x8_t:$green, uint16x8_t:$red, Top:$top),
    "Makes pixels of three channels.", P0, vcx3qa, [Field<3, 3, "top">, Fixed<2, 0, 0>]>;

def blend : Operation<uint16x8_t, (ins uint16x8_t:$target, uint16x8_t:$source, uint16x8_t:$ratio),
    "Mixes pixels, with `ratio` parts in 128 of `target`.", P0, vcx3qa, 1>;
def blend_m : Predicated<blend>;
