/// One metric over a row of workloads, with a line for each module. Kinds of chart differ in which
/// workloads they take, and in what puts them in order.
#ifndef HARNESS_REPORT_CHARTS_LINES_H
#define HARNESS_REPORT_CHARTS_LINES_H

#include "harness/report/charts/kinds.h"

typedef struct {
    const hm_contest *contest;
    double x;
} hm_station;

typedef struct {
    hm_station *stations; ///< By `x`, once it is settled.
    size_t count;
    const hm_contest *first;    ///< The first that was added.
    const hm_contender **lines; ///< Those with values at enough stations to be shown.
    size_t line_count;
    bool joined; ///< Loose marks are not, and need only one station each.
} hm_sweep;

/// Sorts the stations, and finds the lines.
void hm_sweep_settle(hm_sweep *sweep, const hm_subject *subject);

void hm_sweep_draw(const hm_sweep *sweep, const hm_subject *subject, const hm_metric *x,
                   const char *subtitle, hm_canvas *canvas);

void hm_sweep_free(hm_sweep *sweep);

#endif
