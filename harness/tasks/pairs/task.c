/// The task `pairs`: its scene, and the verdict on a round of frames.
#include "harness/tasks/task.h"

#include "common/memory.h"
#include "harness/oracle/pairs.h"
#include "harness/tasks/frames.h"
#include "harness/tasks/pairs/fingerprint.h"
#include "harness/tasks/pairs/motion.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP_FRAMES = 32 };
enum { SPEED, FRAMES };

static const hm_parameter settings[] = {
    [SPEED] = {"speed", "the farthest that a box moves in a frame, in lengths of a typical box",
               0.05, 0, 1000},
    [FRAMES] = {"frames", "how many frames", 1000, 1000, 1e6, .whole = true},
    {0},
};

typedef struct {
    bool known;
    hm_fingerprint print;
} truth;

typedef struct {
    hm_frames frames;
    hm_box_motion motion;
    truth *truths; ///< For each frame, found when a module first answers it.
} workload;

/// A generated scene gives every box a group.
static bool recognize(const hm_body *body) {
    bool grouped = body->labels && body->points.count % 2 == 0;
    for (size_t i = 0; grouped && i < body->points.count; i += 2)
        grouped = body->labels[i] < 0;
    return grouped;
}

static hm_status admit(const hm_body *body, hm_error *error) {
    if (body->points.count % 2 == 0)
        return HM_OK;
    return HM_FAIL(error, HM_INVALID,
                   "the task pairs takes points two at a time, as a box's corners, but their "
                   "count is %zu; add the missing corner, or remove the odd one",
                   body->points.count);
}

static void *open_workload(const hm_brief *brief, hm_bytes *questions) {
    workload *scene = hm_allocate(1, sizeof *scene);
    scene->frames = brief->in_place ? (hm_frames){0, 1}
                                    : (hm_frames){WARM_UP_FRAMES, (size_t)brief->settings[FRAMES]};
    scene->truths = hm_allocate(scene->frames.count, sizeof *scene->truths);
    hm_bytes_put(questions, &scene->frames, 1, sizeof scene->frames);
    size_t start = questions->size;
    hm_plot_courses(brief->bodies, brief->in_place ? 0 : brief->settings[SPEED], brief->seed,
                    questions);
    scene->motion = hm_box_motion_take(
        brief->bodies, &(hm_cursor){questions->data + start, questions->size - start});
    return scene;
}

static void close_workload(void *opened) {
    workload *scene = opened;
    free(scene->truths);
    free(scene);
}

static void add_pair(void *print, hm_pair pair) {
    hm_fingerprint_add(print, pair);
}

static hm_fingerprint true_pairs(workload *scene, size_t frame) {
    truth *found = &scene->truths[frame];
    if (!found->known) {
        hm_aabb *boxes = hm_allocate(scene->motion.count, sizeof *boxes);
        hm_move_boxes(&scene->motion, (int64_t)(scene->frames.warm_up + frame), boxes);
        hm_visit_true_pairs(boxes, scene->motion.count, add_pair, &found->print);
        found->known = true;
        free(boxes);
    }
    return found->print;
}

static bool agree(hm_fingerprint given, hm_fingerprint right, hm_error *why) {
    hm_pair pair;
    if (memcmp(&given, &right, sizeof given) == 0)
        return true;
    if (hm_fingerprint_has_one_more(right, given, &pair))
        return HM_REJECT(why, "it misses the pair of boxes %u and %u", pair.a, pair.b);
    if (hm_fingerprint_has_one_more(given, right, &pair))
        return HM_REJECT(why, "it gives the pair of boxes %u and %u once too often", pair.a,
                         pair.b);
    if (given.count == right.count)
        return HM_REJECT(why, "it gives as many pairs as there are, but not the right ones");
    return HM_REJECT(why, "it gives %" PRIu64 " pairs, and there are %" PRIu64, given.count,
                     right.count);
}

static bool judge(void *opened, hm_hearing *hearing, hm_error *why) {
    workload *scene = opened;
    size_t answered = hearing->answered, count = scene->frames.count;
    const hm_fingerprint *prints = HM_TAKE(&hearing->answers, hm_fingerprint, answered);
    if (!prints || !hm_frames_possible(answered, count))
        return HM_REJECT(why, "its answers are damaged");

    double common_pairs = 0;
    for (size_t i = 0; i < answered; i++) {
        size_t frame = hm_frame_of(i, answered, count);
        if (!agree(prints[i], true_pairs(scene, frame), why)) {
            if (count > 1)
                hm_error_locate(why, "in frame %zu", frame);
            return false;
        }
        common_pairs += hm_frame_is_common(frame, count) ? (double)prints[i].count : 0;
    }
    hearing->checked = answered;
    json_object_set_new(hearing->metrics, "pairs",
                        json_real(common_pairs / (count > 1 ? HM_STRETCHES : 1)));
    if (hearing->shown)
        json_object_set_new(hearing->shown, "pairs", json_integer((json_int_t)prints->count));
    return true;
}

const hm_task hm_pairs_task = {
    .name = "pairs",
    .workload_version = 1,
    .body_count = 1,
    .settings = settings,
    .answer_fields = (const char *const[]){"pairs", NULL},
    .recognize = recognize,
    .admit = admit,
    .open = open_workload,
    .judge = judge,
    .close = close_workload,
};
