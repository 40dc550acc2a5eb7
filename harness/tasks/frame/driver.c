/// Times a frame module, stage by stage. Working out the poses is the game's job, and is not timed.
#include "harness/tasks/driver.h"

#include "common/memory.h"
#include "harness/measure/clock.h"
#include "harness/tasks/frame/questions.h"

#include <hullmark/modules/frame.h>

#include <stdlib.h>

typedef struct {
    const hm_frame_module *module;
    hm_turn *turn;
    const hm_crowd_plan *plan;
    const hm_object_course *courses;
    void *state;
    hm_pose *poses;
    hm_pair_list pairs;
} driving;

static hm_status run_stage(driving *drive, int stage) {
    hm_call *call = &drive->turn->reply.call;
    switch (stage) {
    case HM_UPDATING:
        return drive->module->update(call, drive->state, drive->poses);
    case HM_REDUCING:
        return drive->module->reduce(call, drive->state, &drive->pairs);
    case HM_TESTING_PROXIES:
        return drive->module->test_proxies(call, drive->state, &drive->pairs);
    default:
        return drive->module->test_meshes(call, drive->state, &drive->pairs);
    }
}

static hm_status answer_frame(driving *drive, size_t frame, double *seconds) {
    hm_pose_crowd(drive->plan, drive->courses, frame, drive->poses);
    drive->pairs.count = 0;
    hm_frame_tally tally;
    for (int stage = 0; stage < HM_STAGES; stage++) {
        int64_t start = hm_now();
        HM_TRY(run_stage(drive, stage));
        tally.seconds[stage] = hm_seconds_since(start);
        tally.pairs[stage] = drive->pairs.count;
        *seconds += tally.seconds[stage];
    }
    hm_bytes_put(&drive->turn->answers, &tally, 1, sizeof tally);
    hm_bytes_put(&drive->turn->answers, drive->pairs.pairs, drive->pairs.count, sizeof(hm_pair));
    return HM_OK;
}

static hm_status answer(void *driver, const size_t *frames, size_t count, double *seconds) {
    driving *drive = driver;
    bool quadratic =
        drive->module->is_quadratic && drive->module->is_quadratic(&drive->turn->reply.call);
    hm_bytes_put(&drive->turn->answers, &quadratic, 1, sizeof quadratic);
    *seconds = 0;
    for (size_t i = 0; i < count; i++)
        HM_TRY(answer_frame(drive, frames[0] + i, seconds));
    return HM_OK;
}

static hm_status prepare_and_drive(driving *drive, const hm_instances *scene) {
    hm_reply *reply = &drive->turn->reply;
    int64_t start = hm_now();
    HM_TRY(drive->module->prepare(&reply->call, scene, &drive->state));
    reply->setup_seconds = hm_seconds_since(start);
    hm_status status = hm_drive_frames(drive->turn, &drive->plan->frames, answer, drive);
    drive->module->release(drive->state);
    return status;
}

static hm_status drive_module(const hm_module_info *info, hm_turn *turn) {
    const hm_crowd_plan *plan = HM_TAKE(&turn->questions, hm_crowd_plan, 1);
    hm_body models[HM_MODELS];
    for (int i = 0; i < HM_MODELS; i++) {
        models[i] = turn->bodies[i];
        models[i].points.data = HM_TAKE(&turn->questions, hm_vec3, models[i].points.count);
        if (models[i].triangle_count == 0) {
            snprintf(turn->reply.call.message, sizeof turn->reply.call.message,
                     "a body has no triangles; the tasks overlap and distance take clouds");
            return HM_UNSUPPORTED;
        }
    }
    size_t count = plan->object_count;
    uint32_t *model_of = hm_allocate(count, sizeof *model_of);
    for (size_t i = 0; i < count; i++)
        model_of[i] = hm_model_of(i);
    driving drive = {(const hm_frame_module *)info, turn, plan,
                     HM_TAKE(&turn->questions, hm_object_course, count),
                     .poses = hm_allocate(count, sizeof(hm_pose))};
    hm_status status =
        prepare_and_drive(&drive, &(hm_instances){models, HM_MODELS, model_of, count});
    free(drive.pairs.pairs);
    free(drive.poses);
    free(model_of);
    return status;
}

static json_t *traits(const hm_module_info *info) {
    const hm_frame_module *module = (const hm_frame_module *)info;
    bool complete = module->prepare && module->update && module->reduce && module->test_proxies &&
                    module->test_meshes && module->release;
    return complete ? json_object() : NULL;
}

const hm_driver hm_frame_driver = {"frame", HM_FRAME_VERSION, sizeof(hm_frame_module), traits,
                                   drive_module};
