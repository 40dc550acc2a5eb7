/// Times a sweep module. A frame's question is two hm_movements, and its answer an hm_impact.
#include "harness/tasks/driver.h"

#include "common/memory.h"
#include "harness/measure/clock.h"
#include "harness/tasks/distance/measures.h"
#include "harness/tasks/frames.h"

#include <hullmark/modules/sweep.h>

#include <string.h>

typedef struct {
    const hm_sweep_module *module;
    hm_turn *turn;
    void *state;
    const hm_movement *movements;
} driving;

static hm_status answer(void *driver, const size_t *sweeps, size_t count, double *seconds) {
    const driving *drive = driver;
    hm_impact *impacts = hm_allocate(count, sizeof *impacts);
    memset(impacts, HM_POISON, count * sizeof *impacts);

    hm_status status = HM_OK;
    int64_t start = hm_now();
    for (size_t i = 0; i < count && status == HM_OK; i++) {
        const hm_movement *pair = &drive->movements[2 * sweeps[i]];
        status = drive->module->query(&drive->turn->reply.call, drive->state, &pair[0], &pair[1],
                                      &impacts[i]);
    }
    *seconds = hm_seconds_since(start);

    hm_bytes_put(&drive->turn->answers, impacts, count, sizeof *impacts);
    free(impacts);
    return status;
}

static hm_status drive_module(const hm_module_info *info, hm_turn *turn) {
    driving drive = {(const hm_sweep_module *)info, turn};
    if (drive.module->measures == HM_MEASURES_SURFACES &&
        (turn->bodies[0].triangle_count == 0 || turn->bodies[1].triangle_count == 0)) {
        strcpy(turn->reply.call.message, "a body has no triangles");
        return HM_UNSUPPORTED;
    }
    const hm_frames *frames = HM_TAKE(&turn->questions, hm_frames, 1);
    drive.movements = HM_TAKE(&turn->questions, hm_movement, 2 * (frames->warm_up + frames->count));

    int64_t start = hm_now();
    HM_TRY(
        drive.module->prepare(&turn->reply.call, &turn->bodies[0], &turn->bodies[1], &drive.state));
    turn->reply.setup_seconds = hm_seconds_since(start);
    hm_status status = hm_drive_frames(turn, frames, answer, &drive);
    drive.module->release(drive.state);
    return status;
}

static json_t *traits(const hm_module_info *info) {
    const hm_sweep_module *module = (const hm_sweep_module *)info;
    bool complete = module->prepare && module->query && module->release;
    if (!complete ||
        (module->measures != HM_MEASURES_HULLS && module->measures != HM_MEASURES_SURFACES))
        return NULL;
    return json_pack("{ss}", "measures", hm_measures_names[module->measures]);
}

const hm_driver hm_sweep_driver = {"sweep", HM_SWEEP_VERSION, sizeof(hm_sweep_module), traits,
                                   drive_module};
