// {{ mark }}
//
// What `verify.c`, which runs the checks, shares with `checks.c`, which holds them.

#ifndef IG1V_H
#define IG1V_H

#include <stdint.h>

// The most that any check needs.
#define IG1V_OPERANDS {{ room.operands }}
#define IG1V_RESULTS {{ room.results }}
#define IG1V_WORDS {{ room.words }}
#define IG1V_DIALS {{ room.dials }}
#define IG1V_BUFFERS {{ room.buffers }}
#define IG1V_BUFFER_BYTES {{ room.buffer_bytes }}

typedef struct __attribute__((__aligned__(8))) {
  uint32_t words[IG1V_WORDS];
} ig1v_value;

// Values of a lane. Each takes whole words, the lowest first.
typedef struct {
  const uint32_t *words;  // Null for 0, 1, 2 and so on.
  uint32_t count;
  uint8_t bits;
  uint8_t exponent_bits;  // 0 for an integer.
} ig1v_list;

enum ig1v_role {
  IG1V_PASSED,  // An argument.
  IG1V_TARGET,  // It lies where a pointer points.
  IG1V_LOADED   // It is put wherever the semantics reach into a buffer.
};

typedef struct {
  const char *name;
  uint32_t bits;
  enum ig1v_role role;
  int home;            // The buffer that holds it, unless it is an argument.
  int buffer;          // The buffer that it points into, or -1.
  uint32_t alignment;  // Of a pointer. 0 keeps it at the middle of its buffer.
  const ig1v_list *const *views;  // The edges and constants of each way to cut it into lanes.
  uint32_t view_count;
} ig1v_operand;

typedef struct {
  const char *name;
  uint32_t bits;
} ig1v_result;

typedef struct {
  const char *name;
  int is_signed;
} ig1v_immediate;

// In place of a lane's first bit: one value in all lanes, or another in each.
enum { IG1V_EVERY = -1, IG1V_STAGGERED = -2 };

// It turns a lane through a list.
typedef struct {
  uint32_t operand;
  int32_t place;
  const ig1v_list *list;
} ig1v_dial;

// Every combination of some dials. The other operands are random.
typedef struct {
  const ig1v_dial *dials;
  uint32_t dial_count;
  int takes_every_variant;
} ig1v_sweep;

// A variant is one value for each immediate.
typedef struct {
  uint32_t seed[3];
  const ig1v_operand *operands;
  uint32_t operand_count;
  const ig1v_result *results;
  uint32_t result_count;
  const ig1v_immediate *immediates;
  uint32_t immediate_count;
  const uint32_t *variants;
  uint32_t variant_count;
  const ig1v_sweep *sweeps;
  uint32_t sweep_count;
  int buffer_count;
  uint32_t buffer_bytes;
} ig1v_plan;

typedef struct {
  const char *title;
  const char *obstacle;  // Why this build cannot run it, or null.
  const ig1v_plan *plan;
  void (*semantics)(const uint32_t *immediates, ig1v_value *operands, ig1v_value *results);
  // It gives null, or the message with which the header refuses the call.
  const char *(*instruction)(uint32_t variant, ig1v_value *operands, ig1v_value *results);
} ig1v_check;

#ifdef __cplusplus
extern "C" {
#endif

// A null follows the last.
extern const ig1v_check *const ig1v_checks[];

// Where the semantics really load or store.
uintptr_t ig1v_access(uintptr_t address, uintptr_t size);

// Reports that the current input has trapped. A board's trap handler may call it.
void ig1v_trapped(const char *what);

#ifdef __cplusplus
}
#endif

#endif
