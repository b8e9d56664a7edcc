// Lists the CPUs of the C header.

#include "intrinsics_aarch64.h"

#include <assert.h>
#include <stdio.h>

int main(void) {
    assert(aarch64_cpu_from_name("apple-m1") == AARCH64_CPU_APPLE_A14);
    assert(aarch64_cpu_from_name("apple-m") == -1);
    assert(aarch64_cpu_get(-1) == NULL && aarch64_cpu_get(AARCH64_CPU_COUNT) == NULL);
    assert(aarch64_fmv_feature_get(AARCH64_FMV_FEATURE_SVE2)->bit == 36);

    for (int value = 0; value < AARCH64_CPU_COUNT; value++) {
        const struct aarch64_cpu_row *cpu = aarch64_cpu_get(value);
        printf("%s %s:", cpu->name, aarch64_architecture_get(cpu->architecture)->name);
        for (size_t i = 0; i < cpu->defaults.count; i++)
            printf(" %s", aarch64_extension_get(cpu->defaults.items[i])->llvm_name);
        puts("");
    }
}
