/* Each argument chooses something that a program may try on a PC. */

#include <arm_mve.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static int32_t fixed[4] = {1, 2, 3, 4};

static void *gather(void *words) {
  uint32x4_t addresses = vidupq_n_u32((uint32_t)(uintptr_t)words, 4);
  return (void *)(intptr_t)vaddvq(vldrwq_gather_base_s32(addresses, 0));
}

int main(int count, char **arguments) {
  const char *choice = arguments[count - 1];
  int32_t local[4] = {1, 2, 3, 4};
  void *sum = 0;

  if (!strcmp(choice, "tail") || !strcmp(choice, "overrun")) {
    int16_t *five = calloc(5, sizeof *five);
    mve_pred16_t p = vctp16q(!strcmp(choice, "tail") ? 5 : 6);
    vst1q_p(five, vaddq(vld1q_z(five, p), 1), p);
    vstrhq_scatter_shifted_offset_p(five, vidupq_u16(0, 1), vldrhq_gather_offset_z(five, vidupq_u16(0, 2), p) + 1, p);
    sum = (void *)(intptr_t)vaddvq(vld1q_z(five, p));
    free(five);
  } else if (!strncmp(choice, "misaligned", 10)) {
    return vaddvq(vld1q((int32_t *)((char *)fixed + 2)));
  } else if (!strcmp(choice, "shadow")) {
    sum = gather((void *)0x80000000);
  } else if (!strcmp(choice, "static")) {
    sum = gather(fixed);
  } else {
    intrinsics_mve_expose(local, !strcmp(choice, "short") ? 12 : 16);
    if (!strcmp(choice, "exposed")) intrinsics_mve_expose(local, 4);
    if (!strcmp(choice, "twice")) intrinsics_mve_expose((char *)((uintptr_t)local - 0x100000000), 16);
    if (!strcmp(choice, "forgotten")) intrinsics_mve_forget_exposed();
    if (!strcmp(choice, "thread")) {
      pthread_t thread;
      pthread_create(&thread, 0, gather, local);
      pthread_join(thread, &sum);
    } else {
      sum = gather(local);
    }
  }
  return sum != (void *)10;
}
