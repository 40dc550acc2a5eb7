/// A task's drills. A drill is many small, seeded problems of one degenerate kind, each made with
/// its answer. A module gets each problem as `solve` would give it, and its failures are counted.
#ifndef HARNESS_TASKS_DRILL_H
#define HARNESS_TASKS_DRILL_H

#include "harness/tasks/task.h"

#include <gsl/gsl_rng.h>

typedef struct {
    const char *name, *summary;
    /// Fills `problem`, and points the brief's bodies into it: points, and triangles if it has any.
    /// It may change the brief's settings.
    void (*make)(gsl_rng *random, void *problem, hm_brief *brief);
} hm_drill_kind;

struct hm_drills {
    const hm_drill_kind *kinds; ///< Ends at an entry with no name.
    size_t problem_size;
    /// NULL, or a function that says why the problems are not for a module, if they are not.
    const char *(*excuse)(const hm_promise *promise);
    /// Holds the driver's answers against the known one. It must reject only what the task's own
    /// judge does, so that `solve` repeats every failure.
    bool (*judge)(const void *problem, const hm_promise *promise, hm_cursor answers, hm_error *why);
};

#endif
