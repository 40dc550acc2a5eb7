/// The choice of vector width.
#include "algorithms/core/dispatch.h"

_Atomic hm_isa hm_isa_in_use;

static hm_isa widest(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return HM_ISA_BASELINE;
#ifdef HM_EMULATE_AVX512
    return HM_ISA_AVX512;
#else
    bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl");
    return has_avx512 ? HM_ISA_AVX512 : HM_ISA_AVX2;
#endif
#else
    return HM_ISA_BASELINE;
#endif
}

__attribute__((constructor)) static void start_with_the_widest(void) {
    hm_isa_in_use = widest();
}

hm_isa hm_isa_current(void) {
    return hm_isa_in_use;
}

hm_status hm_isa_select(hm_isa isa) {
    if (!hm_isa_name(isa))
        return HM_INVALID;
    if (isa > widest())
        return HM_UNSUPPORTED;
    hm_isa_in_use = isa;
    return HM_OK;
}

const char *hm_isa_name(hm_isa isa) {
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    return (unsigned)isa <= HM_ISA_AVX512 ? names[isa] : NULL;
}
