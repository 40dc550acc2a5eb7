/// Judges a frame's contacts, and remembers its verdicts from module to module and round to round.
#ifndef HARNESS_TASKS_FRAME_JUDGE_H
#define HARNESS_TASKS_FRAME_JUDGE_H

#include "harness/tasks/frame/scene.h"
#include "harness/tasks/task.h"

typedef struct hm_crowd_judge hm_crowd_judge;

/// Borrows the crowd.
hm_crowd_judge *hm_crowd_judge_create(const hm_crowd *crowd);

void hm_crowd_judge_free(hm_crowd_judge *judge);

typedef struct {
    size_t frame; ///< Among those that are timed.
    const hm_pair *contacts;
    size_t count;
    bool sampled; ///< If not, the oracle is asked only when an earlier answer was different.
    bool checked; ///< Set to whether it was held against the oracle's.
} hm_crowd_answer;

bool hm_check_crowd(hm_crowd_judge *judge, hm_crowd_answer *answer, hm_error *why);

#endif
