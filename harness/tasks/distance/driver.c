/// Times a distance module over the frames. The answers are an hm_gap a frame.
#include "harness/tasks/driver.h"

#include "common/memory.h"
#include "harness/measure/clock.h"
#include "harness/tasks/distance/measures.h"
#include "harness/tasks/frames.h"

#include <hullmark/modules/distance.h>

#include <string.h>

typedef struct {
    const hm_distance_module *module;
    hm_turn *turn;
    void *state;
    const hm_pose *poses;
} driving;

static hm_status answer(void *driver, const size_t *poses, size_t count, double *seconds) {
    const driving *drive = driver;
    hm_gap *gaps = hm_allocate(count, sizeof *gaps);
    memset(gaps, HM_POISON, count * sizeof *gaps);

    hm_status status = HM_OK;
    int64_t start = hm_now();
    for (size_t i = 0; i < count && status == HM_OK; i++)
        status = drive->module->query(&drive->turn->reply.call, drive->state,
                                      &drive->poses[poses[i]], &gaps[i]);
    *seconds = hm_seconds_since(start);

    hm_bytes_put(&drive->turn->answers, gaps, count, sizeof *gaps);
    free(gaps);
    return status;
}

static hm_status drive_module(const hm_module_info *info, hm_turn *turn) {
    driving drive = {(const hm_distance_module *)info, turn};
    const hm_frames *frames = HM_TAKE(&turn->questions, hm_frames, 1);
    drive.poses = HM_TAKE(&turn->questions, hm_pose, frames->warm_up + frames->count);

    int64_t start = hm_now();
    HM_TRY(
        drive.module->prepare(&turn->reply.call, &turn->bodies[0], &turn->bodies[1], &drive.state));
    turn->reply.setup_seconds = hm_seconds_since(start);
    hm_status status = hm_drive_frames(turn, frames, answer, &drive);
    drive.module->release(drive.state);
    return status;
}

static json_t *traits(const hm_module_info *info) {
    const hm_distance_module *module = (const hm_distance_module *)info;
    bool complete = module->prepare && module->query && module->release;
    if (!complete || (size_t)module->measures >= HM_COUNT(hm_measures_names))
        return NULL;
    return json_pack("{ss}", "measures", hm_measures_names[module->measures]);
}

const hm_driver hm_distance_driver = {"distance", HM_DISTANCE_VERSION, sizeof(hm_distance_module),
                                      traits, drive_module};
