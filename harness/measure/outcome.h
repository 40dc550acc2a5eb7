/// The status of a case.
#ifndef HARNESS_MEASURE_OUTCOME_H
#define HARNESS_MEASURE_OUTCOME_H

#include <stdbool.h>
#include <string.h>

typedef enum {
    HM_OUTCOME_OK,
    HM_OUTCOME_WRONG,
    HM_OUTCOME_GAVE_UP,
    HM_OUTCOME_CRASHED,
    HM_OUTCOME_TIMEOUT,
    HM_OUTCOME_OUT_OF_MEMORY,
    HM_OUTCOME_UNSUPPORTED,
    HM_OUTCOME_SKIPPED,
} hm_outcome;

static inline const char *hm_outcome_name(hm_outcome outcome) {
    static const char *const names[] = {"ok",      "wrong",         "gave_up",     "crashed",
                                        "timeout", "out_of_memory", "unsupported", "skipped"};
    return names[outcome];
}

/// A name from a later release counts as skipped.
static inline hm_outcome hm_outcome_named(const char *name) {
    hm_outcome outcome = HM_OUTCOME_OK;
    while (outcome < HM_OUTCOME_SKIPPED && strcmp(hm_outcome_name(outcome), name) != 0)
        outcome++;
    return outcome;
}

/// Whether the module tried at all.
static inline bool hm_outcome_ran(hm_outcome outcome) {
    return outcome < HM_OUTCOME_UNSUPPORTED;
}

static inline bool hm_outcome_failed(hm_outcome outcome) {
    return outcome != HM_OUTCOME_OK && hm_outcome_ran(outcome);
}

#endif
