//------------------------------------------------------------------------------
// Memory. Each pointer has a buffer, of which the semantics get a copy.
//------------------------------------------------------------------------------

#if IG1V_BUFFERS
// No access needs more alignment, or has more bytes.
#define MOST_ALIGNMENT 256u
#define LARGEST_ACCESS 4096
#define MOST_PRINTED 64

typedef union __attribute__((__aligned__(MOST_ALIGNMENT))) {
  unsigned char bytes[IG1V_BUFFER_BYTES];
  uintptr_t words[IG1V_BUFFER_BYTES / sizeof(uintptr_t)];
} storage;

// Between inputs the three agree.
static storage before[IG1V_BUFFERS], real[IG1V_BUFFERS], modelled[IG1V_BUFFERS];

static struct buffer {
  const ig1v_operand *pointer;
  uintptr_t base, offset;  // The pointer is their sum.
  uint32_t low, high;      // What this input has touched.
  const unsigned char *supply, *supply_end;
} buffers[IG1V_BUFFERS];

static enum { NOT_WATCHING, REHEARSING, WATCHING } watch;
static bool has_strayed;
static uintptr_t first_stray;
static uint32_t accesses_before_stray;

static void set_byte(int index, uint32_t at, uint32_t byte) {
  before[index].bytes[at] = real[index].bytes[at] = modelled[index].bytes[at] = (unsigned char)byte;
}

static void touch(struct buffer *buffer, uint32_t at, uint32_t size) {
  if (at < buffer->low) buffer->low = at;
  if (at + size > buffer->high) buffer->high = at + size;
}

uintptr_t ig1v_access(uintptr_t address, uintptr_t size) {
  static unsigned char nowhere[LARGEST_ACCESS] __attribute__((__aligned__(MOST_ALIGNMENT)));
  if (watch == NOT_WATCHING) return address;
  uintptr_t misalignment = address & ((size & (0 - size)) - 1) & (MOST_ALIGNMENT - 1);
  for (int index = 0; index < plan->buffer_count && !misalignment; index++) {
    struct buffer *buffer = &buffers[index];
    uintptr_t at = address - buffer->base;
    if (at >= plan->buffer_bytes || size > plan->buffer_bytes - at) continue;
    touch(buffer, (uint32_t)at, (uint32_t)size);
    accesses_before_stray += !has_strayed;
    for (uint32_t byte = 0; watch == REHEARSING && byte < size; byte++)
      if (buffer->supply != buffer->supply_end) set_byte(index, (uint32_t)at + byte, *buffer->supply++);
    return (uintptr_t)&modelled[index].bytes[at];
  }
  if (!has_strayed) first_stray = address;
  has_strayed = true;
  return (uintptr_t)nowhere;
}

// In a rehearsal the buffers seem to lie far apart, so that no offset leads from one into another.
static void set_pointers(void) {
  uintptr_t distance = 0;
  for (int index = 0; index < plan->buffer_count; index++) {
    struct buffer *buffer = &buffers[index];
    buffer->base = (uintptr_t)real[index].bytes + distance;
    buffer->low = plan->buffer_bytes, buffer->high = 0;
    buffer->supply = buffer->supply_end = NULL;
    if (watch == REHEARSING) distance += 0x13579b00;
    uintptr_t address = buffer->base + buffer->offset;
    unsigned char *operand = (unsigned char *)&operands[buffer->pointer - plan->operands];
    for (size_t at = 0; at < sizeof address; at++) operand[at] = ((unsigned char *)&address)[at];
  }
  for (uint32_t index = 0; index < plan->operand_count; index++) {
    const ig1v_operand *operand = &plan->operands[index];
    const unsigned char *bytes = (const unsigned char *)&operands[index];
    uint32_t size = (operand->bits + 7) >> 3, middle = plan->buffer_bytes >> 1;
    if (operand->role == IG1V_LOADED) {
      buffers[operand->home].supply = bytes;
      buffers[operand->home].supply_end = bytes + size;
    } else if (operand->role == IG1V_TARGET) {
      touch(&buffers[operand->home], middle, size);
      for (uint32_t at = 0; at < size; at++) set_byte(operand->home, middle + at, bytes[at]);
    }
  }
}

// Says whether the semantics kept to the buffers.
static bool watch_semantics(bool is_rehearsal) {
  watch = is_rehearsal ? REHEARSING : WATCHING;
  has_strayed = false;
  accesses_before_stray = 0;
  set_pointers();
  check->semantics(immediates, operands, expected);
  watch = NOT_WATCHING;
  for (int index = 0; is_rehearsal && index < plan->buffer_count; index++)
    for (uint32_t at = buffers[index].low; at < buffers[index].high; at++)
      modelled[index].bytes[at] = before[index].bytes[at];
  return !has_strayed;
}

// Moves a pointer so that the first stray access lands in its buffer. Says whether one would.
static bool move_a_pointer(void) {
  uintptr_t stray = first_stray;
  uint32_t accesses = accesses_before_stray;
  for (struct buffer *buffer = buffers; buffer < buffers + plan->buffer_count; buffer++) {
    if (!buffer->pointer->alignment) continue;
    uintptr_t step = buffer->base + (plan->buffer_bytes >> 1) - stray;
    buffer->offset += step;
    if (watch_semantics(true) || accesses_before_stray > accesses) return true;
    buffer->offset -= step;
  }
  return false;
}

// Rehearsals show where the semantics reach, and put values there.
static bool run_semantics_in_memory(void) {
  for (struct buffer *buffer = buffers; buffer < buffers + plan->buffer_count; buffer++)
    buffer->offset = (plan->buffer_bytes >> 1) + (random_word() & 127 & (0 - buffer->pointer->alignment));
  watch_semantics(true);
  for (int moves = 0; has_strayed; moves++)
    if (moves == plan->buffer_count || !move_a_pointer()) return false;
  return watch_semantics(false);
}

static void refresh_memory(void) {
  for (int index = 0; index < plan->buffer_count; index++)
    for (uint32_t at = buffers[index].low; at < buffers[index].high; at++)
      set_byte(index, at, random_word());
}

static void start_memory(void) {
  watch = NOT_WATCHING;
  for (uint32_t index = 0; index < plan->operand_count; index++) {
    const ig1v_operand *operand = &plan->operands[index];
    if (operand->buffer < 0) continue;
    buffers[operand->buffer].pointer = operand;
    buffers[operand->buffer].low = 0, buffers[operand->buffer].high = plan->buffer_bytes;
  }
  refresh_memory();
}

static bool memory_agrees(void) {
  for (int index = 0; index < plan->buffer_count; index++) {
    const uintptr_t *word = real[index].words, *other = modelled[index].words;
    const uintptr_t *end = word + plan->buffer_bytes / sizeof *word;
    for (; word < end; word += 4, other += 4)
      if ((word[0] ^ other[0]) | (word[1] ^ other[1]) | (word[2] ^ other[2]) | (word[3] ^ other[3]))
        return false;
  }
  return true;
}

static void print_bytes(const char *kind, const storage *from, int index, uint32_t low, uint32_t high) {
  uintptr_t offset = low - buffers[index].offset;
  bool is_negative = (intptr_t)offset < 0;
  if (is_negative) offset = 0 - offset;
  begin_line(kind);
  putchar('[');
  print(buffers[index].pointer->name);
  if (offset) print(is_negative ? "-0x" : "+0x");
  for (int shift = 8 * sizeof offset - 4; shift >= 0; shift -= 4)
    if (offset >> shift) print_nibble((unsigned)(offset >> shift));
  putchar(']');
  end_with_value(&from[index].bytes[low], high - low < MOST_PRINTED ? high - low : MOST_PRINTED);
}

static void print_memory_before(void) {
  for (int index = 0; index < plan->buffer_count; index++)
    if (buffers[index].low < buffers[index].high)
      print_bytes("  memory ", before, index, buffers[index].low, buffers[index].high);
}

static void print_memory_differences(void) {
  for (int index = 0; index < plan->buffer_count; index++) {
    uint32_t low = 0, high = plan->buffer_bytes;
    while (low < high && real[index].bytes[low] == modelled[index].bytes[low]) low++;
    while (low < high && real[index].bytes[high - 1] == modelled[index].bytes[high - 1]) high--;
    if (low == high) continue;
    struct buffer *buffer = &buffers[index];
    touch(buffer, low, high - low);
    if (buffer->high - buffer->low <= MOST_PRINTED) low = buffer->low, high = buffer->high;
    print_bytes("  instruction ", real, index, low, high);
    print_bytes("  semantics ", modelled, index, low, high);
  }
}
#else
uintptr_t ig1v_access(uintptr_t address, uintptr_t size) { return (void)size, address; }
INLINE bool run_semantics_in_memory(void) { return false; }
INLINE void refresh_memory(void) {}
INLINE void start_memory(void) {}
INLINE bool memory_agrees(void) { return true; }
INLINE void print_memory_before(void) {}
INLINE void print_memory_differences(void) {}
#endif
