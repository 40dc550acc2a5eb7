/// The worker's side of a drill.
#ifndef HARNESS_WORKER_DRILL_H
#define HARNESS_WORKER_DRILL_H

#include "harness/tasks/driver.h"

/// Answers the problems that are the turn's questions, and replies to each before it starts the
/// next. One that outlasts the job's `patience` ends the process by SIGPROF.
bool hm_answer_problems(const hm_module_info *module, const hm_turn *whole);

#endif
