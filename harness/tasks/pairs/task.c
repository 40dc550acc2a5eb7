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
enum { STEP, DURATION };

static const hm_parameter settings[] = {
    [STEP] = {"step", "the farthest that a box moves in a frame, in lengths of a typical box", 0.05,
              0, 1000},
    [DURATION] = {"duration", "how many frames", 1000, 1000, 1e6, .whole = true},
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

static hm_status admit(const hm_body *body, size_t dropped, hm_error *error) {
    if (dropped > 0)
        return HM_FAIL(error, HM_INVALID,
                       "the task pairs takes points two at a time, as a box's corners, so it "
                       "cannot leave out those that are not finite; mend or remove their boxes");
    if (body->points.count % 2 == 0)
        return HM_OK;
    return HM_FAIL(error, HM_INVALID,
                   "the task pairs takes points two at a time, as a box's corners, but their "
                   "count is %zu; add the missing corner, or remove the odd one",
                   body->points.count);
}

static void *open_workload(const hm_brief *brief, hm_bytes *questions) {
    workload *scene = hm_allocate(1, sizeof *scene);
    scene->frames = brief->in_place
                        ? (hm_frames){0, 1}
                        : (hm_frames){WARM_UP_FRAMES, (size_t)brief->settings[DURATION]};
    scene->truths = hm_allocate(scene->frames.warm_up + scene->frames.count, sizeof *scene->truths);
    hm_bytes_put(questions, &scene->frames, 1, sizeof scene->frames);
    size_t start = questions->size;
    hm_plot_courses(brief->bodies, brief->in_place ? 0 : brief->settings[STEP], brief->seed,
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
        hm_move_boxes(&scene->motion, (int64_t)frame, boxes);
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

/// Over the same evenly spread frames for every module.
static double mean_pairs(workload *scene) {
    size_t frames = scene->frames.count > 1 ? HM_STRETCHES : 1;
    double sum = 0;
    for (size_t i = 0; i < frames; i++)
        sum += (double)true_pairs(scene, scene->frames.warm_up +
                                             hm_frame_of(i, frames, scene->frames.count))
                   .count;
    return sum / (double)frames;
}

static bool judge(void *opened, hm_hearing *hearing, hm_error *why) {
    workload *scene = opened;
    const hm_frame_answer *answers = HM_TAKE(&hearing->answers, hm_frame_answer, hearing->answered);
    for (size_t i = 0; i < hearing->answered; i++) {
        if (!answers || answers[i].frame >= scene->frames.warm_up + scene->frames.count ||
            (i > 0 && answers[i].frame <= answers[i - 1].frame))
            return HM_REJECT(why, "its answers are damaged");
        if (!agree(answers[i].pairs, true_pairs(scene, answers[i].frame), why)) {
            if (scene->frames.count > 1)
                hm_error_locate(why, "in frame %" PRIu64, answers[i].frame);
            return false;
        }
    }
    hearing->checked = hearing->answered;
    double pairs = mean_pairs(scene);
    json_object_set_new(hearing->metrics, "pairs", json_real(pairs));
    if (hearing->shown)
        json_object_set_new(hearing->shown, "pairs", json_integer((json_int_t)pairs));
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
