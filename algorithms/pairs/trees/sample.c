#include "algorithms/pairs/trees/sample.h"

#include <float.h>

enum { FEWEST_SAMPLED = 7 };

const hm_vec3 hm_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

void hm_sample_cell(const hm_aabb *boxes, hm_cell cell, hm_sample *sample) {
    size_t count = FEWEST_SAMPLED + cell.count / 64 * 2;
    count = count < HM_MOST_SAMPLED ? count : HM_MOST_SAMPLED;
    sample->count = count < cell.count ? count : cell.count;
    for (uint32_t i = 0; i < sample->count; i++) {
        // Steps of the golden ratio fall in step with nothing.
        size_t place = count < cell.count ? (i * 0x9E3779B9U) * (uint64_t)cell.count >> 32 : i;
        const hm_aabb *box = &boxes[cell.members[place].box];
        sample->centers[i] = hm_scale(hm_add(box->min, box->max), 0.5);
        sample->sizes[i] = hm_sub(box->max, box->min);
    }
}

double hm_room_along(const hm_sample *sample, hm_vec3 direction) {
    double low = INFINITY, high = -INFINITY, widths = DBL_MIN;
    for (size_t i = 0; i < sample->count; i++) {
        double height = hm_dot(sample->centers[i], direction);
        low = height < low ? height : low;
        high = height > high ? height : high;
    }
    for (size_t i = 0; i < sample->count; i++) {
        double width = hm_dot(sample->sizes[i], hm_abs(direction));
        widths += width < high - low ? width : high - low; // A floor counts as one box across.
    }
    return (high - low) / widths * (double)sample->count;
}

/// Ranks by counting, which for so few beats a sort's mispredicted branches.
double hm_median_along(const hm_sample *sample, hm_vec3 direction) {
    double heights[HM_MOST_SAMPLED], median = -INFINITY, above_lowest = INFINITY;
    for (size_t i = 0; i < sample->count; i++)
        heights[i] = hm_dot(sample->centers[i], direction);
    for (size_t i = 0; i < sample->count; i++) {
        size_t lower = 0;
        for (size_t j = 0; j < sample->count; j++)
            lower += heights[j] < heights[i];
        median = lower <= sample->count / 2 && heights[i] > median ? heights[i] : median;
        above_lowest = lower > 0 && heights[i] < above_lowest ? heights[i] : above_lowest;
    }
    return above_lowest > median && isfinite(above_lowest) ? above_lowest : median;
}
