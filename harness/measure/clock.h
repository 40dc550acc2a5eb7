#ifndef HARNESS_MEASURE_CLOCK_H
#define HARNESS_MEASURE_CLOCK_H

#include <stdint.h>
#include <time.h>

/// Nanoseconds on a clock that never jumps.
static inline int64_t hm_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline double hm_seconds_since(int64_t start) {
    return (double)(hm_now() - start) * 1e-9;
}

#endif
