/// The sizes from which a task's baseline, such as brute force, is beaten.
#ifndef HARNESS_REPORT_BREAK_EVEN_H
#define HARNESS_REPORT_BREAK_EVEN_H

#include "harness/report/standings.h"

/// A sentence or two for each series of sizes, and for the first one the size for each rival.
hm_texts hm_break_even_sizes(const hm_standings *standings);

#endif
