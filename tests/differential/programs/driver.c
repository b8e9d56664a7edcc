/* Reads batches of frames, calls a case's function on each, and writes them back.
   A batch starts with three words: the case's index, a frame's size and their number.
   The machine's `runtime.h` has `system_call`, `READ`, `WRITE` and `memcpy`. */

#include <stdint.h>

#include "runtime.h"

#define CASE(name) void name(void *frame);
#include "cases.inc"
#undef CASE

#define CASE(name) name,
static void (*const cases[])(void *) = {
#include "cases.inc"
};

enum { BUFFER_SIZE = 1 << 16 };

/* Whether all `size` bytes went. */
static int transfer(long number, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    long count = system_call(number, number == WRITE, (char *)bytes + done, size - done);
    if (count <= 0)
      return 0;
    done += count;
  }
  return 1;
}

static char frame[BUFFER_SIZE] __attribute__((aligned(1 << 16)));
static char buffer[BUFFER_SIZE] __attribute__((aligned(8)));

/* Frames travel many at a time, because a system call costs far more than a copy. */
static int run(void (*function)(void *), size_t size, size_t count) {
  while (count > 0) {
    size_t length = 0;
    for (; count > 0 && length + size <= BUFFER_SIZE; count--)
      length += size;
    if (!transfer(READ, buffer, length))
      return 0;
    for (char *next = buffer; next < buffer + length; next += size) {
      memcpy(frame, next, size);
      function(frame);
      memcpy(next, frame, size);
    }
    if (!transfer(WRITE, buffer, length))
      return 0;
  }
  return 1;
}

int main(void) {
  uint32_t batch[3];
  int ok = 1;
  while (ok && transfer(READ, batch, sizeof batch))
    ok = run(cases[batch[0]], batch[1], batch[2]);
  return !ok;
}
