/// What the drills come to, for the terminal, the page and the chart. On a board, a contest is a
/// drill.
#ifndef HARNESS_REPORT_SCORES_H
#define HARNESS_REPORT_SCORES_H

#include "harness/report/standings.h"

enum { HM_FAULT_COUNT = 5 };

/// The ways to fail a problem.
extern const struct hm_fault {
    const char *status, *word;
    uint32_t color;
} hm_faults[HM_FAULT_COUNT];

typedef struct {
    double problems; ///< That the module took on. 0 if it did not run.
    double failed;
    double faults[HM_FAULT_COUNT];
} hm_score;

/// The contender's case in the drill, or NULL.
const json_t *hm_case_in(const hm_contest *drill, const hm_contender *contender);

/// Of one case, which may be NULL.
hm_score hm_score_of(const json_t *record);

/// Over all the drills.
hm_score hm_total_score(const hm_standings *board, const hm_contender *contender);

/// "12 wrong, 3 hung".
hm_phrase hm_say_faults(hm_score score);

/// "failed 15 of 2,000 problems: 12 wrong, 3 hung". For the caller to free.
char *hm_tell_score(hm_score score);

/// The kind, such as "flat".
const char *hm_drill_name(const hm_contest *drill);

/// The case's kept problem for a fault, or NULL.
const json_t *hm_example_of(const json_t *record, size_t fault);

#endif
