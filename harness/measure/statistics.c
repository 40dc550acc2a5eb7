#include "harness/measure/statistics.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <math.h>

hm_estimate hm_estimate_median(double *samples, size_t count) {
    hm_estimate estimate = {NAN, NAN, NAN};
    if (count == 0)
        return estimate;
    gsl_sort(samples, 1, count);
    estimate.median = gsl_stats_median_from_sorted_data(samples, 1, count);
    // Each sample falls below the true median as often as a coin falls heads.
    for (unsigned rank = 0; gsl_cdf_binomial_P(rank, 0.5, (unsigned)count) <= 0.025; rank++) {
        estimate.low = samples[rank];
        estimate.high = samples[count - 1 - rank];
    }
    return estimate;
}
