// All that a board gives the test, as system calls of Linux on RISC-V or MIPS.
int main(void);
int putchar(int character);
void _start(void);

#ifdef __riscv
enum { WRITE = 64, EXIT = 93 };

static void call(long number, long a, const void *b, long c) {
    register long a0 __asm__("a0") = a, a2 __asm__("a2") = c, a7 __asm__("a7") = number;
    register const void *a1 __asm__("a1") = b;
    __asm__ __volatile__("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
}
#else
enum { WRITE = 4004, EXIT = 4001 };

static void call(long number, long a, const void *b, long c) {
    register long a0 __asm__("$4") = a, a2 __asm__("$6") = c, v0 __asm__("$2") = number;
    register const void *a1 __asm__("$5") = b;
    __asm__ __volatile__("syscall" : "+r"(v0) : "r"(a0), "r"(a1), "r"(a2) : "$3", "$7", "memory");
}
#endif

int putchar(int character) {
    char byte = (char)character;
    call(WRITE, 1, &byte, 1);
    return character;
}

void _start(void) { call(EXIT, main(), 0, 0); }
