/// Measures a plan, round by round.
#ifndef HARNESS_RUNS_ROUNDS_H
#define HARNESS_RUNS_ROUNDS_H

#include "harness/runs/folder.h"
#include "harness/runs/plan.h"

/// Runs whatever the journal still lacks of `rounds` rounds. HM_GAVE_UP if it is interrupted.
hm_status hm_rounds_run(const hm_plan *plan, hm_run *run, size_t rounds, hm_conditions conditions,
                        hm_error *error);

#endif
