//------------------------------------------------------------------------------
// Printing. `intrinsics-gen verify` reads these lines.
//------------------------------------------------------------------------------

#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define IS_BIG_ENDIAN 1
#else
#define IS_BIG_ENDIAN 0
#endif

static void print(const char *text) {
  while (*text) putchar((unsigned char)*text++);
}

static void begin_line(const char *start) {
  print("verify: ");
  print(start);
}

static void end_line(const char *end) {
  print(end);
  putchar('\n');
#ifdef HAS_LIBRARY
  fflush(stdout);
#endif
}

static void print_decimal(uint32_t number) {
  static const uint32_t powers[] = {1000000000, 100000000, 10000000, 1000000, 100000,
                                    10000,      1000,      100,      10,      1};
  // `volatile` keeps the subtractions from becoming a division.
  volatile uint32_t rest = number;
  for (const uint32_t *power = powers; power < powers + 10; power++) {
    int digit = '0';
    for (; rest >= *power; digit++) rest = rest - *power;
    if (number >= *power || *power == 1) putchar(digit);
  }
}

static void print_nibble(unsigned bits) { putchar("0123456789abcdef"[bits & 15]); }

// Ends a line with the bytes as one number.
static void end_with_value(const void *value, uint32_t size) {
  print(" = 0x");
  for (uint32_t at = 0; at < size; at++) {
    unsigned byte = ((const unsigned char *)value)[IS_BIG_ENDIAN ? at : size - 1 - at];
    print_nibble(byte >> 4);
    print_nibble(byte);
  }
  end_line("");
}

static void print_value(const char *kind, const char *name, const ig1v_value *value, uint32_t bits) {
  begin_line(kind);
  print(name);
  end_with_value(value, (bits + 7) >> 3);
}
