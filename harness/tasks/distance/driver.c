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
    const hm_frames *frames;
    const hm_pose *poses;
} driving;

/// Answers poses that are not timed, and learns from them how many frames the budget allows.
static hm_status warm_up(const driving *drive, size_t *affordable) {
    const hm_job *job = drive->turn->job;
    double quickest = 0;
    int64_t start = hm_now();
    for (size_t i = 0; i < drive->frames->warm_up; i++) {
        hm_gap unused;
        int64_t before = hm_now();
        HM_TRY(drive->module->query(&drive->turn->reply.call, drive->state, &drive->poses[i],
                                    &unused));
        double seconds = hm_seconds_since(before);
        quickest = i == 0 || seconds < quickest ? seconds : quickest;
        if (hm_seconds_since(start) > job->budget / 8)
            break;
    }
    *affordable = job->answered_before
                      ? job->answered_before
                      : hm_frames_within(job->budget, quickest, drive->frames->count);
    return HM_OK;
}

static hm_status time_frames(const driving *drive, size_t answered) {
    hm_reply *reply = &drive->turn->reply;
    const hm_pose **poses = hm_allocate(answered, sizeof *poses);
    for (size_t i = 0; i < answered; i++)
        poses[i] =
            &drive->poses[drive->frames->warm_up + hm_frame_of(i, answered, drive->frames->count)];
    hm_gap *gaps = hm_allocate(answered, sizeof *gaps);
    memset(gaps, HM_POISON, answered * sizeof *gaps);
    reply->call.work = (hm_work){0};

    hm_status status = HM_OK;
    int64_t start = hm_now();
    for (size_t i = 0; i < answered && status == HM_OK; i++)
        status = drive->module->query(&reply->call, drive->state, poses[i], &gaps[i]);
    reply->seconds = hm_seconds_since(start) / (double)answered;

    reply->asked = drive->frames->count;
    reply->answered = answered;
    hm_bytes_put(&drive->turn->answers, gaps, answered, sizeof *gaps);
    free(gaps);
    free(poses);
    return status;
}

static hm_status drive_module(const hm_module_info *info, hm_turn *turn) {
    driving drive = {(const hm_distance_module *)info, turn};
    drive.frames = HM_TAKE(&turn->questions, hm_frames, 1);
    drive.poses = HM_TAKE(&turn->questions, hm_pose, drive.frames->warm_up + drive.frames->count);

    int64_t start = hm_now();
    HM_TRY(
        drive.module->prepare(&turn->reply.call, &turn->bodies[0], &turn->bodies[1], &drive.state));
    turn->reply.setup_seconds = hm_seconds_since(start);
    size_t affordable = 0;
    hm_status status = warm_up(&drive, &affordable);
    if (status == HM_OK)
        status = time_frames(&drive, affordable);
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
