#ifndef HARNESS_MEASURE_STATISTICS_H
#define HARNESS_MEASURE_STATISTICS_H

#include <stddef.h>

typedef struct {
    double median;    ///< NaN for no samples.
    double low, high; ///< At least 95 % confident; NaN for fewer than six samples.
} hm_estimate;

/// The median and its interval from order statistics, which assume nothing about the shape of
/// the noise. Sorts the samples.
hm_estimate hm_estimate_median(double *samples, size_t count);

#endif
