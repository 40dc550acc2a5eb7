/// Times a module of `pairs` over the frames. The answers are an hm_fingerprint a frame.
#include "harness/tasks/driver.h"

#include "common/memory.h"
#include "harness/measure/clock.h"
#include "harness/tasks/frames.h"
#include "harness/tasks/pairs/fingerprint.h"
#include "harness/tasks/pairs/motion.h"
#include "harness/worker/guard.h"

#include <hullmark/modules/pairs.h>

#include <stdlib.h>
#include <string.h>

enum {
    BATCH_BOXES = 1024, // Small frames are timed several at once, lest the clock be most of it.
    SETTLING_FRAMES = 3,
};

typedef struct {
    const hm_pairs_module *module;
    hm_turn *turn;
    hm_box_motion motion;
    bool settles; ///< Whether a stretch of frames needs a fresh start.

    size_t batch;
    hm_aabb *boxes;      ///< For that many frames.
    hm_pair_list *lists; ///< Likewise.
    bool prepared;
    void *state;
    int64_t next_frame;
} driving;

static void move_boxes(driving *drive, int64_t first, size_t frames) {
    size_t count = drive->motion.count, size = drive->batch * count * sizeof *drive->boxes;
    hm_guard_unlock(drive->boxes, size);
    for (size_t i = 0; i < frames; i++)
        hm_move_boxes(&drive->motion, first + (int64_t)i, drive->boxes + i * count);
    hm_guard_lock(drive->boxes, size);
    drive->next_frame = first + (int64_t)frames;
}

/// A caller would use one list for every frame, so each here starts as roomy as the first has
/// grown.
static void empty_lists(driving *drive, size_t frames) {
    size_t capacity = drive->lists[0].capacity;
    for (hm_pair_list *list = drive->lists; list < drive->lists + frames; list++) {
        if (list->capacity < capacity) {
            free(list->pairs);
            *list = (hm_pair_list){hm_allocate(capacity, sizeof(hm_pair)), capacity, capacity};
        }
        if (list->count > 0)
            memset(list->pairs, HM_POISON, list->count * sizeof(hm_pair));
        list->count = 0;
    }
}

static hm_status answer_batch(driving *drive, size_t frames, double *seconds) {
    move_boxes(drive, drive->next_frame, frames);
    empty_lists(drive, frames);
    size_t count = drive->motion.count;
    int64_t start = hm_now();
    for (size_t i = 0; i < frames; i++)
        HM_TRY(drive->module->query(&drive->turn->reply.call, drive->state,
                                    drive->boxes + i * count, count, &drive->lists[i]));
    *seconds += hm_seconds_since(start);
    return HM_OK;
}

static hm_status prepare(driving *drive, int64_t frame) {
    if (drive->prepared)
        drive->module->release(drive->state);
    move_boxes(drive, frame, 1);
    hm_reply *reply = &drive->turn->reply;
    int64_t start = hm_now();
    hm_status status =
        drive->module->prepare(&reply->call, drive->boxes, drive->motion.count, &drive->state);
    if (!drive->prepared)
        reply->setup_seconds = hm_seconds_since(start);
    drive->prepared = status == HM_OK;
    return status;
}

/// Makes `frame` the next, off the clock. A module that builds on earlier frames sees no jump.
static hm_status skip_to(driving *drive, int64_t frame) {
    if (drive->prepared && (frame == drive->next_frame || !drive->settles)) {
        drive->next_frame = frame;
        return HM_OK;
    }
    hm_work *work = &drive->turn->reply.call.work, counted = *work;
    HM_TRY(prepare(drive, frame - 1 - (drive->settles ? SETTLING_FRAMES : 0)));
    while (drive->next_frame < frame)
        HM_TRY(answer_batch(drive, 1, &(double){0}));
    *work = counted;
    return HM_OK;
}

static void keep_answers(driving *drive, size_t frames) {
    for (const hm_pair_list *list = drive->lists; list < drive->lists + frames; list++) {
        hm_fingerprint print = {0};
        for (size_t i = 0; i < list->count; i++)
            hm_fingerprint_add(&print, list->pairs[i]);
        hm_bytes_put(&drive->turn->answers, &print, 1, sizeof print);
    }
}

static hm_status answer(void *driver, const size_t *frames, size_t count, double *seconds) {
    driving *drive = driver;
    *seconds = 0;
    for (size_t done = 0, length; done < count; done += length) {
        for (length = 1; length < drive->batch && done + length < count; length++)
            if (frames[done + length] != frames[done] + length)
                break;
        HM_TRY(skip_to(drive, (int64_t)frames[done]));
        HM_TRY(answer_batch(drive, length, seconds));
        keep_answers(drive, length);
    }
    return HM_OK;
}

static hm_status drive_module(const hm_module_info *info, hm_turn *turn) {
    const hm_frames *frames = HM_TAKE(&turn->questions, hm_frames, 1);
    driving drive = {(const hm_pairs_module *)info, turn,
                     hm_box_motion_take(&turn->bodies[0], &turn->questions)};
    drive.settles = drive.module->coherent && frames->count > 1;
    drive.batch = (BATCH_BOXES + drive.motion.count - 1) / drive.motion.count;
    drive.boxes = hm_guard_allocate(drive.batch * drive.motion.count * sizeof *drive.boxes);
    drive.lists = hm_allocate(drive.batch, sizeof *drive.lists);

    hm_status status = hm_drive_frames(turn, frames, answer, &drive);
    if (drive.prepared)
        drive.module->release(drive.state);
    for (size_t i = 0; i < drive.batch; i++)
        free(drive.lists[i].pairs);
    free(drive.lists);
    return status;
}

static json_t *traits(const hm_module_info *info) {
    const hm_pairs_module *module = (const hm_pairs_module *)info;
    return module->prepare && module->query && module->release ? json_object() : NULL;
}

const hm_driver hm_pairs_driver = {"pairs", HM_PAIRS_VERSION, sizeof(hm_pairs_module), traits,
                                   drive_module};
