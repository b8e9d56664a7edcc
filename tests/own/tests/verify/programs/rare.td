// A slip that only random inputs find.

include "host.td"

def common : Increment<"$a + 1">;
def rare : Increment<"$a + ($a % 101 != 57 || __builtin_popcount($a ^ $a >> 1) < 12)">;
