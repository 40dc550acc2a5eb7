#ifndef HARNESS_REPORT_PAGE_SCOREBOARD_H
#define HARNESS_REPORT_PAGE_SCOREBOARD_H

#include "harness/report/standings.h"

/// Writes a table of the drills against the modules, then the problems that were kept.
void hm_write_scoreboard(FILE *page, const hm_report *report, const hm_standings *board);

#endif
