/// Times a collide module over the frames.
#include "harness/tasks/driver.h"

#include "common/memory.h"
#include "harness/measure/clock.h"
#include "harness/tasks/collide/questions.h"

#include <hullmark/modules/collide.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    const hm_collide_module *module;
    hm_turn *turn;
    const hm_collide_plan *plan;
    const hm_collide_frame *frames;
    hm_body bodies[2];
    hm_vec3 *shaped[2]; ///< NULL for a body that is taken as it is.
    void *state;
    hm_pair_list contacts;
} driving;

/// Returns the nanoseconds that it took, which are not the module's.
static int64_t shape_bodies(const driving *drive, double bend) {
    int64_t start = hm_now();
    for (int i = 0; i < 2; i++)
        if (drive->shaped[i])
            hm_shape_points(&drive->plan->shapings[i], bend, drive->turn->bodies[i].points,
                            drive->shaped[i]);
    return hm_now() - start;
}

static hm_status answer_frame(driving *drive, const hm_collide_frame *frame, int64_t *start) {
    hm_call *call = &drive->turn->reply.call;
    drive->contacts.count = 0;
    if (drive->plan->deforms) {
        *start += shape_bodies(drive, frame->bend);
        HM_TRY(drive->module->deform(call, drive->state, drive->bodies[0].points,
                                     drive->bodies[1].points));
    }
    return drive->module->query(call, drive->state, &frame->pose, drive->plan->wanted,
                                &drive->contacts);
}

static hm_status answer(void *driver, const size_t *poses, size_t count, double *seconds) {
    driving *drive = driver;
    size_t *counts = hm_allocate(count, sizeof *counts);
    memset(counts, HM_POISON, count * sizeof *counts);
    hm_bytes pairs = {0};

    hm_status status = HM_OK;
    int64_t start = hm_now();
    for (size_t i = 0; i < count && status == HM_OK; i++) {
        status = answer_frame(drive, &drive->frames[poses[i]], &start);
        counts[i] = drive->contacts.count;
        hm_bytes_put(&pairs, drive->contacts.pairs, counts[i], sizeof(hm_pair));
    }
    *seconds = hm_seconds_since(start);

    hm_bytes_put(&drive->turn->answers, counts, count, sizeof *counts);
    hm_bytes_put(&drive->turn->answers, pairs.data, pairs.size, 1);
    free(pairs.data);
    free(counts);
    return status;
}

static hm_status prepare_and_drive(driving *drive) {
    hm_reply *reply = &drive->turn->reply;
    shape_bodies(drive, 0);
    int64_t start = hm_now();
    HM_TRY(
        drive->module->prepare(&reply->call, &drive->bodies[0], &drive->bodies[1], &drive->state));
    reply->setup_seconds = hm_seconds_since(start);
    hm_status status = hm_drive_frames(drive->turn, &drive->plan->frames, answer, drive);
    drive->module->release(drive->state);
    return status;
}

static hm_status refuse(hm_turn *turn, const char *why) {
    snprintf(turn->reply.call.message, sizeof turn->reply.call.message, "%s", why);
    return HM_UNSUPPORTED;
}

static hm_status drive_module(const hm_module_info *info, hm_turn *turn) {
    if (turn->bodies[0].triangle_count == 0 || turn->bodies[1].triangle_count == 0)
        return refuse(turn, "a body has no triangles; the tasks overlap and distance take clouds");
    const hm_collide_plan *plan = HM_TAKE(&turn->questions, hm_collide_plan, 1);
    driving drive = {
        (const hm_collide_module *)info, turn, plan,
        HM_TAKE(&turn->questions, hm_collide_frame, plan->frames.warm_up + plan->frames.count)};
    if (plan->deforms && !drive.module->deform)
        return refuse(turn, "it is only for rigid bodies");
    for (int i = 0; i < 2; i++) {
        drive.bodies[i] = turn->bodies[i];
        if (hm_plan_shapes(plan, i))
            drive.bodies[i].points.data = drive.shaped[i] =
                hm_allocate(drive.bodies[i].points.count, sizeof(hm_vec3));
    }
    hm_status status = prepare_and_drive(&drive);
    free(drive.contacts.pairs);
    free(drive.shaped[0]);
    free(drive.shaped[1]);
    return status;
}

static json_t *traits(const hm_module_info *info) {
    const hm_collide_module *module = (const hm_collide_module *)info;
    return module->prepare && module->query && module->release ? json_object() : NULL;
}

const hm_driver hm_collide_driver = {"collide", HM_COLLIDE_VERSION, sizeof(hm_collide_module),
                                     traits, drive_module};
