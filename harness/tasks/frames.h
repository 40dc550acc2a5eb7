/// The frames of a moving workload. The questions are an hm_frames, then its poses: first those
/// that warm a module up, then those that are timed. A worker sees each pose once.
///
/// A module too slow for all the frames answers the start of each of HM_STRETCHES equal stretches.
#ifndef HARNESS_TASKS_FRAMES_H
#define HARNESS_TASKS_FRAMES_H

#include <stdbool.h>
#include <stddef.h>

enum { HM_STRETCHES = 8 };

typedef struct {
    size_t warm_up, count;
} hm_frames;

/// Which frame answer number `i` is for, when `answered` of the `count` were taken.
static inline size_t hm_frame_of(size_t i, size_t answered, size_t count) {
    if (answered == count)
        return i;
    size_t length = answered / HM_STRETCHES;
    return i / length * count / HM_STRETCHES + i % length;
}

/// Whether every module answers this frame, because a stretch starts at it.
static inline bool hm_frame_is_common(size_t frame, size_t count) {
    size_t stretch = (frame * HM_STRETCHES + count - 1) / count;
    return stretch * count / HM_STRETCHES == frame;
}

/// How many frames fit in the budget. Halving keeps the answer steady against noise.
static inline size_t hm_frames_within(double budget, double seconds_each, size_t count) {
    if ((double)count * seconds_each <= budget || count < 2 * HM_STRETCHES)
        return count;
    size_t length = count / HM_STRETCHES / 2;
    while (length > 1 && (double)(length * HM_STRETCHES) * seconds_each > budget)
        length /= 2;
    return length * HM_STRETCHES;
}

#endif
