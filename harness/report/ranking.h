/// The words of a workload's ranked table, which the terminal and the page each lay out.
#ifndef HARNESS_REPORT_RANKING_H
#define HARNESS_REPORT_RANKING_H

#include "harness/report/standings.h"

/// The column of the modules' names. The others hold numbers.
enum { HM_NAME_COLUMN = 1 };

typedef struct {
    hm_texts *columns; ///< Each is its heading, then a cell for each ranked entry.
    size_t column_count;
    hm_texts notes; ///< Who answered only part of the workload.
} hm_ranking;

hm_ranking hm_ranking_of(const hm_standings *standings, const hm_contest *contest);

void hm_ranking_free(hm_ranking *ranking);

/// The contest's title and size: "real:bunny · 34,835 points". For the caller to free.
char *hm_contest_heading(const hm_contest *contest);

/// "measuring hulls", or nothing if the task has one question.
hm_phrase hm_say_question(const hm_standings *standings, const hm_contender *contender);

#endif
