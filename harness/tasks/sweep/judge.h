/// Judges one sweep's impact.
#ifndef HARNESS_TASKS_SWEEP_JUDGE_H
#define HARNESS_TASKS_SWEEP_JUDGE_H

#include "harness/oracle/sweep.h"
#include "harness/tasks/task.h"

typedef struct {
    hm_swept_body *bodies;        ///< Both.
    const hm_movement *movements; ///< Likewise.
    hm_measures measures;
    double size; ///< The larger body's diagonal.
    const hm_promise *promise;
} hm_sweep_case;

/// Checks that an impact is well formed, and that a hit is a real contact.
bool hm_check_impact(const hm_sweep_case *sweep, const hm_impact *impact, hm_error *why);

/// Checks that the oracle found no contact before it.
bool hm_check_first(const hm_sweep_case *sweep, const hm_impact *impact,
                    const hm_oracle_sweep *truth, hm_error *why);

/// Whether the oracle proved the way clear up to it.
bool hm_proven_first(const hm_sweep_case *sweep, const hm_impact *impact,
                     const hm_oracle_sweep *truth);

#endif
