/* CMSIS-DSP's complex transforms take `sizeof(q31_t *)` for the size of a word. Its transforms use `sizeof` for nothing else. */
#include "arm_math.h"
#include "arm_math_f16.h"
#define sizeof(pointer) 4
