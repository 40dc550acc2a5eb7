/// Our modules against the peers that do the same work.
#ifndef HARNESS_REPORT_RACES_H
#define HARNESS_REPORT_RACES_H

#include "harness/report/standings.h"

/// A sentence for each race: "hull is 5.2× as fast as qhull on real:bunny."
hm_texts hm_races_listed(const hm_standings *standings);

/// A sentence for each pair of rivals, over all the workloads on which they raced. Where a
/// module's defaults race a peer, its other parameters are left to the list.
hm_texts hm_races_summarized(const hm_standings *standings);

#endif
