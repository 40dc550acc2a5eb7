/// The least ellipsoid within a factor, on a growing core set (Kumar and Yildirim 2005). The core's
/// ellipsoid is a lower bound. Swollen to hold every point it is an answer, and good enough once it
/// need swell but little; until then the farthest points join the core.
///
/// The problem is the same after any affine map, so it is solved where the body is about as wide
/// every way. Needles and sheets are then no harder than balls.
#include "algorithms/bounds/round/spread.h"
#include "algorithms/bounds/round/weights.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>
#include <hullmark/vector.h>

#define LEAST_EPS 1e-6
#define WELL_INSIDE 0.1 // In squared gauge, which is the dimension on the surface.

enum { PARTS = 8, MOST_ROUNDS = 500, MOST_SWEEPS = 30 };

typedef struct {
    hm_gauge evening; ///< The map to where the body is about as wide every way.
    hm_weighted set;  ///< So mapped.
    hm_gauge gauge;   ///< Of the set.
} core_set;

static hm_vec3 image_of(const hm_gauge *gauge, hm_vec3 point) {
    return hm_rotate(gauge->rows, hm_sub(point, gauge->center));
}

/// How far a mapped point's squared gauge passes that of the core's ellipsoid.
static double excess_of(const core_set *core, hm_vec3 point) {
    hm_vec3 image = image_of(&core->gauge, point);
    return hm_dot(image, image) - core->set.dimension;
}

static core_set core_of_corners(const hm_spread *spread) {
    core_set core = {{.center = spread->corners[0]}, {spread->dimension, spread->dimension + 1}};
    for (int i = 0; i < spread->dimension; i++)
        core.evening.rows[i] = hm_scale(spread->axes[i], 1 / spread->widths[i]);
    for (int i = 0; i < core.set.count; i++) {
        core.set.points[i] = image_of(&core.evening, spread->corners[i]);
        core.set.weights[i] = 1;
    }
    core.gauge = hm_weights_gauge(&core.set);
    return core;
}

/// Points well inside bear no weight, and leave. So does the lightest, if there is still no room.
static hm_status admit(core_set *core, hm_vec3 point) {
    hm_weighted *set = &core->set;
    int kept = 0, lightest = 0;
    for (int i = 0; i < set->count; i++) {
        lightest = set->weights[i] < set->weights[lightest] ? i : lightest;
        if (excess_of(core, set->points[i]) > -WELL_INSIDE)
            set->points[kept++] = set->points[i];
    }
    set->count = kept < HM_MOST_WEIGHTED ? kept + 1 : kept;
    set->points[kept < HM_MOST_WEIGHTED ? kept : lightest] = point;
    hm_status status = hm_weights_solve(set, LEAST_EPS / 16);
    core->gauge = hm_weights_gauge(set);
    return status;
}

/// Finds the farthest point in each of PARTS parts, since one pass costs the same for all of them.
static void survey(hm_points points, const hm_gauge *gauge, hm_farthest farthest[PARTS]) {
#pragma omp parallel for if (points.count >= 1 << 16)
    for (size_t i = 0; i < PARTS; i++) {
        size_t begin = points.count * i / PARTS, end = points.count * (i + 1) / PARTS;
        hm_points part = {points.data + begin, end - begin};
        farthest[i] =
            part.count ? HM_DISPATCH(hm_farthest_by_gauge)(part, gauge) : (hm_farthest){0};
        farthest[i].index += begin;
    }
}

/// The core's gauge, for points where they stand.
static hm_gauge gauge_in_place(const core_set *core, const hm_spread *spread) {
    hm_vec3 widths = {spread->widths[0], spread->widths[1], spread->widths[2]};
    hm_vec3 offset = hm_unrotate(spread->axes, hm_multiply(core->gauge.center, widths));
    hm_gauge gauge = {hm_add(core->evening.center, offset)};
    for (int i = 0; i < 3; i++)
        gauge.rows[i] = hm_unrotate(core->evening.rows, core->gauge.rows[i]);
    return gauge;
}

/// Finds a core's gauge whose square no point takes more than `slack` past the dimension.
static hm_status find_gauge(hm_points points, const hm_spread *spread, double slack,
                            hm_gauge *gauge) {
    core_set core = core_of_corners(spread);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        hm_farthest farthest[PARTS];
        *gauge = gauge_in_place(&core, spread);
        survey(points, gauge, farthest);
        bool grown = false;
        for (int i = 0; i < PARTS; i++) {
            hm_vec3 point = image_of(&core.evening, points.data[farthest[i].index]);
            if (!(excess_of(&core, point) > slack))
                continue;
            if (admit(&core, point) != HM_OK)
                return HM_GAVE_UP;
            grown = true;
        }
        if (!grown)
            return HM_OK;
    }
    return HM_GAVE_UP;
}

/// Turns two rows in their plane until they are at right angles, the longer last.
static bool untangle(hm_vec3 *a, hm_vec3 *b) {
    double aa = hm_dot(*a, *a), bb = hm_dot(*b, *b), ab = hm_dot(*a, *b);
    if (aa <= bb && ab * ab <= 0x1p-102 * aa * bb)
        return false;
    double angle = atan2(2 * ab, bb - aa) / 2, c = cos(angle), s = sin(angle);
    hm_vec3 old = *a;
    *a = hm_add_scaled(hm_scale(old, c), *b, -s);
    *b = hm_add_scaled(hm_scale(old, s), *b, c);
    return true;
}

/// The ellipsoid where the gauge is 1. Jacobi's one-sided method keeps the digits of short rows,
/// which an eigensolver would lose beside the long ones (Demmel and Veselić 1992).
static hm_ellipsoid unit_ellipsoid(hm_gauge gauge, const hm_spread *spread) {
    int dimension = spread->dimension;
    for (int sweep = 0, turns = 1; turns > 0 && sweep < MOST_SWEEPS; sweep++) {
        turns = 0;
        for (int j = 1; j < dimension; j++)
            for (int i = 0; i < j; i++)
                turns += untangle(&gauge.rows[i], &gauge.rows[j]);
    }
    hm_ellipsoid ellipsoid = {.center = gauge.center};
    for (int i = 0; i < 3; i++) {
        ellipsoid.axes[i] = i < dimension ? hm_normalize(gauge.rows[i]) : spread->axes[i];
        ellipsoid.radii[i] = i < dimension ? 1 / hm_length(gauge.rows[i]) : 0;
        if (i > 0) // Equal radii may be out of order by rounding.
            ellipsoid.radii[i] = fmin(ellipsoid.radii[i], ellipsoid.radii[i - 1]);
    }
    ellipsoid.axes[2] = hm_cross(ellipsoid.axes[0], ellipsoid.axes[1]);
    return ellipsoid;
}

/// Scales the ellipsoid, as it has been rounded, until it just holds the points.
static void swell(hm_points points, int dimension, hm_ellipsoid *ellipsoid) {
    hm_gauge gauge = {.center = ellipsoid->center};
    for (int i = 0; i < dimension; i++)
        gauge.rows[i] = hm_scale(ellipsoid->axes[i], 1 / ellipsoid->radii[i]);
    hm_farthest farthest[PARTS];
    survey(points, &gauge, farthest);
    double squared = 0;
    for (int i = 0; i < PARTS; i++)
        squared = fmax(squared, farthest[i].squared);
    for (int i = 0; i < dimension; i++)
        ellipsoid->radii[i] *= sqrt(squared);
}

hm_status hm_ellipsoid_fit(hm_points points, double eps, hm_ellipsoid *ellipsoid) {
    hm_spread spread;
    if (!(eps >= LEAST_EPS && eps <= 1) || hm_spread_of(points, &spread) != HM_OK)
        return HM_INVALID;
    // Swelling by (1 + slack / d)^(d / 2) < exp(slack / 2) uses at most half of the allowance.
    hm_gauge gauge;
    hm_status status = find_gauge(points, &spread, log1p(eps), &gauge);
    if (status != HM_OK)
        return status;
    *ellipsoid = unit_ellipsoid(gauge, &spread);
    swell(points, spread.dimension, ellipsoid);
    return HM_OK;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_ELLIPSOID;
    return hm_ellipsoid_fit(body->points, call->parameters[0], &shape->ellipsoid);
}

static const hm_parameter parameters[] = {
    {"eps", "the volume is within 1 + eps times the least", 1e-3, LEAST_EPS, 1},
    {0},
};

const hm_fit_module hm_fit_ellipsoid = {
    .info = {HM_FIT_INFO, .name = "ellipsoid", .guarantee = HM_BOUNDED, .thread_safe = true,
             .summary = "the least ellipsoid, within a factor",
             .citation = "Kumar and Yildirim 2005", .parameters = parameters},
    .fit = fit,
};
