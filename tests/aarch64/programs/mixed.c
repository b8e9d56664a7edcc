// The C half of two functions whose other versions are in mixed.rs.

#include <stdio.h>

__attribute__((target_version("bf16+sve2"))) const char *dispatched_by_c(void);
__attribute__((target_version("dotprod"))) const char *dispatched_by_c(void) { return "C dotprod"; }
__attribute__((target_version("default"))) const char *dispatched_by_c(void) { return "C default"; }

const char *dispatched_by_rust(void);
__attribute__((target_version("bf16+sve2"))) const char *dispatched_by_rust(void) { return "C sve2"; }

// A file that has versions of a function cannot call it without the default, so this is another name for it.
const char *through_rust(void) __asm__("dispatched_by_rust");

int main(void) { printf("%s, %s\n", dispatched_by_c(), through_rust()); }
