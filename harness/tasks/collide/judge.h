/// Judges one frame's contacts.
#ifndef HARNESS_TASKS_COLLIDE_JUDGE_H
#define HARNESS_TASKS_COLLIDE_JUDGE_H

#include "harness/tasks/collide/questions.h"
#include "harness/tasks/task.h"

typedef struct hm_collide_judge hm_collide_judge;

/// Borrows all three. The frames are those that are timed.
hm_collide_judge *hm_collide_judge_create(const hm_body bodies[2], const hm_collide_plan *plan,
                                          const hm_collide_frame *frames);

void hm_collide_judge_free(hm_collide_judge *judge);

typedef struct {
    size_t frame;
    const hm_pair *pairs;
    size_t count;
    size_t excused; ///< Set to how many pairs a peer got wrong within its tolerance.
} hm_collide_answer;

bool hm_check_contacts(hm_collide_judge *judge, const hm_promise *promise,
                       hm_collide_answer *answer, hm_error *why);

#endif
