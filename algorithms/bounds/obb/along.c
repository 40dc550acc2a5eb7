#include "algorithms/bounds/obb/along.h"

#include "algorithms/bounds/extents_kernel.h"
#include "algorithms/bounds/merge.h"
#include "algorithms/core/points.h"

// An axis whose x is 0 is given LEAST_X instead. That adds less than TRACE to an extent, which is
// cleared so that a flat body's box stays exactly flat.
#define LEAST_X 0x1p-500
#define TRACE 0x1p-330

typedef struct {
    hm_vec3 origin;
    hm_vec3 slopes[3]; ///< Each axis divided by its x.
    hm_aabb extents[HM_MOST_CHUNKS];
} pass;

hm_vec3 hm_origin_near(hm_points points) {
    enum { SAMPLES = 8 };
    hm_vec3 first = points.data[0], sum = {0, 0, 0};
    double spread = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        hm_vec3 offset = hm_sub(points.data[points.count * i / SAMPLES], first);
        sum = hm_add(sum, offset);
        spread += hm_dot(offset, offset) / SAMPLES;
    }
    hm_vec3 mean = hm_add_scaled(first, sum, 1.0 / SAMPLES);
    return hm_dot(mean, mean) < 16 * spread ? (hm_vec3){0, 0, 0} : mean;
}

static void measure_chunk(void *context, size_t index, hm_points chunk) {
    pass *along = context;
    along->extents[index] = HM_DISPATCH(hm_sheared_extents)(chunk, along->origin, along->slopes);
}

static hm_vec3 without_traces(hm_vec3 v) {
    return (hm_vec3){fabs(v.x) < TRACE ? 0 : v.x, fabs(v.y) < TRACE ? 0 : v.y,
                     fabs(v.z) < TRACE ? 0 : v.z};
}

/// Rounding is relative, so a tiny x costs no accuracy.
static hm_aabb find_extents(hm_points points, hm_vec3 origin, const hm_vec3 axes[3]) {
    pass along;
    along.origin = origin;
    double x[3];
    for (int i = 0; i < 3; i++) {
        x[i] = fabs(axes[i].x) > LEAST_X ? axes[i].x : LEAST_X;
        along.slopes[i] = (hm_vec3){1, axes[i].y / x[i], axes[i].z / x[i]};
    }
    hm_aabb sheared = hm_aabb_around(along.extents, hm_visit_chunks(points, measure_chunk, &along));
    hm_vec3 from = without_traces(hm_multiply(sheared.min, (hm_vec3){x[0], x[1], x[2]}));
    hm_vec3 to = without_traces(hm_multiply(sheared.max, (hm_vec3){x[0], x[1], x[2]}));
    return (hm_aabb){hm_min(from, to), hm_max(from, to)};
}

static void put_longer_first(hm_obb *box, int i, int j) {
    if (box->half_extents[i] >= box->half_extents[j])
        return;
    hm_obb before = *box;
    box->axes[i] = before.axes[j];
    box->axes[j] = before.axes[i];
    box->half_extents[i] = before.half_extents[j];
    box->half_extents[j] = before.half_extents[i];
}

/// Orders the axes by length, and settles their signs so that equal boxes read alike.
static void make_canonical(hm_obb *box) {
    put_longer_first(box, 0, 1);
    put_longer_first(box, 1, 2);
    put_longer_first(box, 0, 1);
    for (int i = 0; i < 2; i++)
        if (hm_coordinate(box->axes[i], hm_dominant_axis(box->axes[i])) < 0)
            box->axes[i] = hm_sub((hm_vec3){0, 0, 0}, box->axes[i]);
    if (hm_dot(hm_cross(box->axes[0], box->axes[1]), box->axes[2]) < 0)
        box->axes[2] = hm_sub((hm_vec3){0, 0, 0}, box->axes[2]);
}

hm_obb hm_obb_along(hm_points points, hm_vec3 origin, const hm_vec3 axes[3]) {
    hm_aabb local = find_extents(points, origin, axes);
    hm_vec3 middle = hm_scale(hm_add(local.min, local.max), 0.5);
    hm_vec3 half = hm_scale(hm_sub(local.max, local.min), 0.5);
    hm_obb box = {hm_add(origin, hm_unrotate(axes, middle)),
                  {axes[0], axes[1], axes[2]},
                  {half.x, half.y, half.z}};
    make_canonical(&box);
    return box;
}
