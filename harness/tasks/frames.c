/// The worker's side of a moving workload.
#include "harness/tasks/frames.h"

#include "common/memory.h"
#include "harness/measure/clock.h"

#include <stdlib.h>

/// Answers poses that are not timed, and learns from them how many frames the budget allows.
static hm_status warm_up(hm_turn *turn, const hm_frames *frames, hm_frame_pass *pass, void *driver,
                         size_t *affordable) {
    const hm_job *job = turn->job;
    double quickest = 0;
    int64_t start = hm_now();
    for (size_t i = 0; i < frames->warm_up; i++) {
        double seconds;
        HM_TRY(pass(driver, &i, 1, &seconds));
        turn->answers.size = 0;
        quickest = i == 0 || seconds < quickest ? seconds : quickest;
        if (hm_seconds_since(start) > job->budget / 8)
            break;
    }
    *affordable = job->answered_before ? job->answered_before
                                       : hm_frames_within(job->budget, quickest, frames->count);
    return HM_OK;
}

hm_status hm_drive_frames(hm_turn *turn, const hm_frames *frames, hm_frame_pass *pass,
                          void *driver) {
    size_t answered = 0;
    HM_TRY(warm_up(turn, frames, pass, driver, &answered));
    size_t *poses = hm_allocate(answered, sizeof *poses);
    for (size_t i = 0; i < answered; i++)
        poses[i] = frames->warm_up + hm_frame_of(i, answered, frames->count);

    hm_reply *reply = &turn->reply;
    reply->call.work = (hm_work){0};
    hm_status status = pass(driver, poses, answered, &reply->seconds);
    reply->seconds /= (double)answered;
    reply->asked = frames->count;
    reply->answered = answered;
    free(poses);
    return status;
}
