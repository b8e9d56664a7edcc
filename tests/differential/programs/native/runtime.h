/* What the driver needs, from the C library. */

#include <string.h>
#include <unistd.h>

enum { READ, WRITE };

static long system_call(long number, long file, void *bytes, long size) {
  return number == READ ? read(file, bytes, size) : write(file, bytes, size);
}
