// {{ mark }}
//
// Runs each instruction beside its semantics. Build it with `checks.c`.
// `main` gives 0 if something was checked and nothing failed.
//
// It neither multiplies nor divides, so that the smallest core needs no library for it.
{% if has_system %}
#if __STDC_HOSTED__ && (defined __unix__ || defined __APPLE__)
#define HAS_SIGNALS
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>
#endif
#if __STDC_HOSTED__
#define HAS_LIBRARY
#include <stdio.h>
#endif
{% endif %}
#include <stdbool.h>
#include <stddef.h>

#include "verify.h"

#define RANDOM_INPUTS {{ inputs }}u
// The number of the first check to run, for going on after a trap.
#ifndef FIRST_CHECK
#define FIRST_CHECK {{ first }}
#endif

#define INLINE static inline __attribute__((__always_inline__))

static const ig1v_check *check;
static const ig1v_plan *plan;
static ig1v_value operands[IG1V_OPERANDS], expected[IG1V_RESULTS], actual[IG1V_RESULTS];
static uint32_t variant;
static const uint32_t *immediates;

{% include "verify/library.c" %}

{% include "verify/print.c" %}

{% include "verify/inputs.c" %}

{% include "verify/memory.c" %}

{% include "verify/run.c" %}
