/// The choice of vector width.
#include <hullmark/core.h>

#include <stdatomic.h>

static atomic_int selected = -1;

static hm_isa widest(void) {
#ifdef __x86_64__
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

hm_isa hm_isa_current(void) {
    int isa = atomic_load_explicit(&selected, memory_order_relaxed);
    return isa < 0 ? widest() : (hm_isa)isa;
}

hm_status hm_isa_select(hm_isa isa) {
    if (!hm_isa_name(isa))
        return HM_INVALID;
    if (isa > widest())
        return HM_UNSUPPORTED;
    atomic_store_explicit(&selected, (int)isa, memory_order_relaxed);
    return HM_OK;
}

const char *hm_isa_name(hm_isa isa) {
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    return (unsigned)isa <= HM_ISA_AVX512 ? names[isa] : NULL;
}
