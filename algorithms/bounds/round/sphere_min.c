/// The least sphere, by pivoting (Gärtner 1999) on a delegate from each block of points.
///
/// A round finds the least ball of the delegates, then has each block elect its farthest point.
/// A block remembers how far it reached, and is not read again until the centre has moved enough
/// for it to stick out. So the first round reads every point, and later ones only some.
#include "algorithms/bounds/round/ball.h"
#include "algorithms/bounds/round/farthest_kernel.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>
#include <hullmark/vector.h>

enum { LEAST_LENGTH = 128, MOST_BLOCKS = 512, LEAST_FOR_THREADS = 1 << 17 };
enum { MOST_PIVOTS = 1000, MOST_ROUNDS = 100 };

typedef struct {
    hm_points points;
    size_t length, count;
    hm_vec3 delegate[MOST_BLOCKS];
    double reach[MOST_BLOCKS]; ///< No point of the block is farther from the centre.
} blocks;

/// Grows the ball until it holds the points, and says how far they reach: its radius, to rounding.
static hm_status pivot(hm_ball *ball, hm_points points, double *reach) {
    const hm_sphere *sphere = &ball->sphere;
    for (int step = 0; step < MOST_PIVOTS; step++) {
        hm_farthest farthest = HM_DISPATCH(hm_farthest_from)(points, &sphere->center);
        double rounding = 0x1p-43 * sphere->radius + 0x1p-52 * hm_length(sphere->center);
        *reach = sqrt(farthest.squared);
        if (!isfinite(*reach + rounding))
            return HM_INVALID;
        if (*reach <= sphere->radius + rounding)
            return HM_OK;
        hm_ball_add(ball, points.data[farthest.index]);
    }
    return HM_GAVE_UP;
}

/// Blocks of about the square root balance the work on delegates against that on blocks.
static void divide(hm_points points, blocks *all) {
    double count = (double)points.count;
    size_t length = (size_t)fmax(fmax(sqrt(count), count / MOST_BLOCKS), LEAST_LENGTH);
    all->points = points;
    all->length = (length / HM_MOST_LANES + 1) * HM_MOST_LANES;
    all->count = (points.count - 1) / all->length + 1;
    for (size_t i = 0; i < all->count; i++) {
        all->delegate[i] = points.data[i * all->length];
        all->reach[i] = INFINITY;
    }
}

static inline void elect(blocks *all, size_t i, const hm_sphere *sphere, double moved) {
    all->reach[i] += moved;
    if (all->reach[i] <= sphere->radius)
        return;
    size_t start = i * all->length, left = all->points.count - start;
    hm_points block = {all->points.data + start, left < all->length ? left : all->length};
    hm_farthest farthest = HM_DISPATCH(hm_farthest_from)(block, &sphere->center);
    all->delegate[i] = block.data[farthest.index];
    all->reach[i] = sqrt(farthest.squared);
}

static void elect_all(blocks *all, const hm_sphere *sphere, double moved) {
    if (all->points.count < LEAST_FOR_THREADS) { // Even a team of one takes time to form.
        for (size_t i = 0; i < all->count; i++)
            elect(all, i, sphere, moved);
        return;
    }
#pragma omp parallel for schedule(static, 4)
    for (size_t i = 0; i < all->count; i++)
        elect(all, i, sphere, moved);
}

static hm_status pivot_by_blocks(hm_ball *ball, hm_points points, double *reach) {
    blocks all;
    divide(points, &all);
    hm_sphere before = ball->sphere;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        hm_status status = pivot(ball, (hm_points){all.delegate, all.count}, reach);
        double moved = hm_length(hm_sub(ball->sphere.center, before.center));
        if (status != HM_OK || (round > 0 && moved == 0))
            return status;
        before = ball->sphere;
        elect_all(&all, &before, moved);
    }
    return HM_GAVE_UP;
}

hm_status hm_sphere_min(hm_points points, hm_sphere *sphere) {
    if (!hm_points_valid(points))
        return HM_INVALID;
    hm_ball ball = hm_ball_at(points.data[0]);
    double reach;
    hm_status status = points.count < 2 * LEAST_LENGTH ? pivot(&ball, points, &reach)
                                                       : pivot_by_blocks(&ball, points, &reach);
    *sphere = (hm_sphere){ball.sphere.center, fmax(ball.sphere.radius, reach)};
    return status;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_SPHERE;
    return hm_sphere_min(body->points, &shape->sphere);
}

const hm_fit_module hm_fit_sphere_min = {
    .info = {HM_FIT_INFO, .name = "sphere-min", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the least sphere", .citation = "Gärtner 1999"},
    .fit = fit,
};
