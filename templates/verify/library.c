//------------------------------------------------------------------------------
// In place of a C library
//------------------------------------------------------------------------------

#ifndef HAS_LIBRARY
#ifdef __cplusplus
extern "C" {
#endif

int putchar(int character);

// Compilers call these unasked. `volatile` keeps each loop from becoming such a call.
#define FALLBACK(declaration) declaration; __attribute__((__weak__, __used__)) declaration

FALLBACK(void *memmove(void *to, const void *from, size_t size)) {
  volatile unsigned char *target = (unsigned char *)to;
  const unsigned char *source = (const unsigned char *)from;
  if ((uintptr_t)to < (uintptr_t)from)
    for (size_t at = 0; at < size; at++) target[at] = source[at];
  else
    while (size--) target[size] = source[size];
  return to;
}

FALLBACK(void *memcpy(void *to, const void *from, size_t size)) {
  volatile unsigned char *target = (unsigned char *)to;
  while (size--) target[size] = ((const unsigned char *)from)[size];
  return to;
}

FALLBACK(void *memset(void *to, int byte, size_t size)) {
  volatile unsigned char *target = (unsigned char *)to;
  while (size--) target[size] = (unsigned char)byte;
  return to;
}

#ifdef __ARM_EABI__
#define ARM_FALLBACKS(n) \
  FALLBACK(void __aeabi_memcpy##n(void *to, const void *from, size_t size)) { \
    while (size--) ((volatile char *)to)[size] = ((const char *)from)[size]; \
  } \
  FALLBACK(void __aeabi_memset##n(void *to, size_t size, int byte)) { \
    while (size--) ((volatile char *)to)[size] = (char)byte; \
  } \
  FALLBACK(void __aeabi_memclr##n(void *to, size_t size)) { __aeabi_memset##n(to, size, 0); }
ARM_FALLBACKS()
ARM_FALLBACKS(4)
ARM_FALLBACKS(8)
#endif

#ifdef __cplusplus
}
#endif
#endif
