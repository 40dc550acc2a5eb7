/// A kernel is written once, in a file named *_kernel.c, and compiled for each instruction set.
#ifndef ALGORITHMS_CORE_DISPATCH_H
#define ALGORITHMS_CORE_DISPATCH_H

#include <hullmark/core.h>

#include <stdatomic.h>

/// What hm_isa_current() gives. A call to that would double the cost of the shortest kernels.
extern __attribute__((visibility("hidden"))) _Atomic hm_isa hm_isa_in_use;

#define HM_DECLARE_KERNEL(result, name, ...)                                                       \
    result name##_baseline(__VA_ARGS__);                                                           \
    result name##_avx2(__VA_ARGS__);                                                               \
    result name##_avx512(__VA_ARGS__)

/// The name to define a kernel under. The build sets HM_KERNEL_ISA.
#define HM_KERNEL(name) HM_KERNEL_EXPANDED(name, HM_KERNEL_ISA)
#define HM_KERNEL_EXPANDED(name, isa) HM_KERNEL_PASTED(name, isa)
#define HM_KERNEL_PASTED(name, isa) name##_##isa

/// The version of a kernel to call.
#ifdef __x86_64__
#define HM_DISPATCH(name)                                                                          \
    (hm_isa_in_use == HM_ISA_AVX2     ? name##_avx2                                                \
     : hm_isa_in_use == HM_ISA_AVX512 ? name##_avx512                                              \
                                      : name##_baseline)
#else
#define HM_DISPATCH(name) name##_baseline
#endif

#endif
