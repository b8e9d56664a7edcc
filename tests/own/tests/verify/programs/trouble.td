// Each way for a check to go wrong, between checks that must still run.

include "host.td"

def a_sound : Increment<"$a + 1">;
def b_illegal : Increment<[{if ($a == 0x80000000) __asm__ __volatile__("ud2"); $a + 1}]>;
def c_crashes : Increment<"*(volatile uint32_t *)(uintptr_t)8 + $a">;
def d_hangs : Increment<[{while ($a == 1) __asm__ __volatile__(""); $a + 1}]>;
def e_exits : Increment<"exit(0); $a">;
def f_unknown_to_assembler : Increment<[{__asm__ __volatile__("frobnicate"); $a + 1}]>;
def g_unknown_to_compiler : Increment<"$a + undeclared">;
def h_unknown_to_linker : Increment<"extern uint32_t nowhere; $a + nowhere">;
def i_sound : Increment<"1 + $a">;
