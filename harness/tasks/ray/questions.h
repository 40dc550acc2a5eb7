/// The questions are an hm_volley, then its rays: first those that warm a module up, then those
/// that are timed. The answers are an hm_hit for each ray that was taken.
#ifndef HARNESS_TASKS_RAY_QUESTIONS_H
#define HARNESS_TASKS_RAY_QUESTIONS_H

#include <stddef.h>

typedef struct {
    size_t warm_up, count;
} hm_volley;

/// Which ray answer number `i` is for, when a module took `answered` of the `count`.
static inline size_t hm_ray_of(size_t i, size_t answered, size_t count) {
    return (2 * i + 1) * count / (2 * answered);
}

#endif
