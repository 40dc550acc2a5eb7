/// A rod's cost has many local minima, so descents start from axes all over the hemisphere, and the
/// best go on. They see only a core of the hull's vertices, which makes them quick and their costs
/// too low. A finalist adds the vertices that it misses to the core, until it misses none.
#include "algorithms/bounds/round/rod.h"

#include "algorithms/bounds/round/descent.h"

#include <stdlib.h>

enum { CORE_DIRECTIONS = 32, MOST_CORE = 256 };
enum { STARTS = 64, FINALISTS = 12, MOST_ROUNDS = 40 };
enum { SCOUTING = 24, CLOSING = 100, POLISHING = 800 }; // Evaluations in a descent.

#define SAME_AXIS 0.999   // The cosine above which two descents are taken to be in one basin.
#define LEFT_TO_GAIN 3e-3 // The share of a cost that a short descent may have left.
#define NO_GAIN 1e-10

/// Points are in the frame of the spread, about the middle of the widest pair, which is 2 long.
/// A probe holds a centre, then the vector from there to an end of the segment.
typedef struct {
    const hm_rod_kind *kind;
    bool flat;
    hm_columns points;
} problem;

typedef struct {
    double radius, half_length;
    hm_outermost outer; ///< The points that decide them.
} rod;

static hm_probe probe_at(hm_vec3 center, hm_vec3 half) {
    return (hm_probe){.at = {center.x, center.y, center.z, half.x, half.y, half.z}};
}

static hm_segment segment_of(const hm_probe *probe) {
    const double *at = probe->at;
    hm_vec3 half = {at[3], at[4], at[5]};
    double length = hm_length(half);
    hm_vec3 axis = length > 0 ? hm_scale(half, 1 / length) : (hm_vec3){1, 0, 0};
    return (hm_segment){{at[0], at[1], at[2]}, axis, length};
}

/// Sets the probe's cost and gradient, and gives its rod.
static rod measure(const problem *given, hm_probe *probe) {
    hm_segment segment = segment_of(probe);
    double lever = segment.half_length;
    if (!given->kind->round_ends)
        segment.half_length = INFINITY;
    hm_outermost outer = HM_DISPATCH(hm_outermost_about)(&given->points, &segment);

    hm_vec3 farthest = hm_columns_get(&given->points, outer.farthest);
    hm_vec3 outwards = hm_segment_offset(&segment, farthest), lengthening = segment.axis;
    double radius = hm_length(outwards), half_length = lever;
    if (!given->kind->round_ends) {
        hm_vec3 diagonal = hm_sub(hm_columns_get(&given->points, outer.highest),
                                  hm_columns_get(&given->points, outer.lowest));
        half_length = hm_dot(diagonal, segment.axis) / 2;
        lengthening =
            hm_scale(hm_add_scaled(diagonal, segment.axis, -2 * half_length), 0.5 / lever);
    }

    hm_rod_cost cost = given->kind->cost(radius, half_length);
    hm_vec3 shift = hm_scale(outwards, -cost.per_radius / radius);
    hm_vec3 turn = hm_add_scaled(hm_scale(shift, hm_segment_foot(&segment, farthest) / lever),
                                 lengthening, cost.per_half_length);
    hm_probe slopes = probe_at(shift, turn);
    for (int i = 0; i < HM_UNKNOWNS; i++)
        probe->gradient[i] = slopes.at[i];
    probe->value = cost.value;
    return (rod){radius, half_length, outer};
}

static void evaluate(const void *given, hm_probe *probe) {
    measure(given, probe);
}

/// The ith of `count` directions that cover the hemisphere evenly, or a flat body's half circle.
static hm_vec3 direction(bool flat, int i, int count) {
    double share = (i + 0.5) / count, golden_angle = M_PI * (3 - sqrt(5));
    double z = flat ? 0 : share, angle = flat ? M_PI * share : golden_angle * i;
    return (hm_vec3){sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z};
}

/// Adds a vertex to the core, unless it is there or the core is full, and tells whether it did.
static bool admit(hm_columns *core, const hm_columns *all, size_t index) {
    hm_vec3 point = hm_columns_get(all, index);
    for (size_t i = 0; i < core->count; i++)
        if (hm_equal(hm_columns_get(core, i), point))
            return false;
    if (core->count == MOST_CORE)
        return false;
    hm_columns_set(core, core->count++, point);
    hm_columns_pad(core);
    return true;
}

/// Directions are squeezed as the body is, or on a needle they would all find its tips.
static void seed_core(problem *core, const problem *all, const hm_spread *spread) {
    const double *widths = spread->widths;
    hm_vec3 squeeze = {1, sqrt(widths[0] / widths[1]), all->flat ? 0 : sqrt(widths[0] / widths[2])};
    core->points.count = 0;
    for (int i = 0; i < CORE_DIRECTIONS; i++) {
        hm_vec3 axis = hm_multiply(direction(all->flat, i, CORE_DIRECTIONS), squeeze);
        hm_segment line = {{0, 0, 0}, hm_normalize(axis), INFINITY};
        hm_outermost outer = HM_DISPATCH(hm_outermost_about)(&all->points, &line);
        admit(&core->points, &all->points, outer.lowest);
        admit(&core->points, &all->points, outer.highest);
    }
}

/// A thin disc thickens fast as it turns, so it must turn less than it moves.
static void descend(const problem *given, int evaluations, hm_probe *probe) {
    rod start = measure(given, probe);
    hm_vec3 shift = {1, 1, !given->flat};
    double turn = given->kind->round_ends ? 1 : fmin(1, 2 * start.half_length / start.radius);
    hm_probe units = probe_at(shift, hm_scale(shift, turn));
    hm_descend(evaluate, given, units.at, evaluations, probe);
}

/// Takes a probe to a minimum over all vertices, unless it turns out that it cannot beat `record`.
/// Descents are short while the core still grows, and then are repeated until one gains nothing.
static void polish(problem *core, const problem *all, double record, hm_probe *probe) {
    bool closing = true;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double before = probe->value;
        descend(core, closing ? CLOSING : POLISHING, probe);
        bool beaten = probe->value >= record * (closing ? 1 + LEFT_TO_GAIN : 1 - NO_GAIN);
        hm_outermost outer = measure(all, probe).outer;
        if (beaten)
            return;
        bool missed = admit(&core->points, &all->points, outer.farthest);
        if (!all->kind->round_ends) {
            missed |= admit(&core->points, &all->points, outer.lowest);
            missed |= admit(&core->points, &all->points, outer.highest);
        }
        if (!missed && !closing && probe->value >= before * (1 - NO_GAIN))
            return;
        closing = closing && missed;
    }
}

static int by_cost(const void *first, const void *second) {
    const hm_probe *a = first, *b = second;
    return (a->value > b->value) - (a->value < b->value);
}

static bool shares_basin(const hm_probe *probe, const hm_probe *others, int count) {
    for (int i = 0; i < count; i++)
        if (fabs(hm_dot(segment_of(probe).axis, segment_of(&others[i]).axis)) > SAME_AXIS)
            return true;
    return false;
}

/// The frame's own axes come first: those of a needle or a sheet are nearly right already.
static void scout(const problem *core, hm_probe starts[STARTS]) {
    hm_vec3 center = {0, 0, 0};
    for (size_t i = 0; i < core->points.count; i++)
        center = hm_add(center, hm_columns_get(&core->points, i));
    center = hm_scale(center, 1 / (double)core->points.count);
    int own = core->flat ? 2 : 3;
    for (int i = 0; i < STARTS; i++) {
        hm_vec3 half = i < own ? (hm_vec3){i == 0, i == 1, i == 2}
                               : hm_scale(direction(core->flat, i - own, STARTS - own), 0.5);
        starts[i] = probe_at(center, half);
        descend(core, SCOUTING, &starts[i]);
    }
    qsort(starts, STARTS, sizeof *starts, by_cost);
}

static hm_probe cheapest(problem *core, const problem *all) {
    hm_probe starts[STARTS], finalists[FINALISTS];
    scout(core, starts);
    hm_probe best = starts[0];
    best.value = INFINITY;
    for (int i = 0, count = 0; i < STARTS && count < FINALISTS; i++) {
        if (shares_basin(&starts[i], finalists, count))
            continue;
        finalists[count++] = starts[i];
        polish(core, all, best.value, &starts[i]);
        best = starts[i].value < best.value ? starts[i] : best;
    }
    return best;
}

hm_status hm_rod_search(hm_points vertices, const hm_spread *spread, const hm_rod_kind *kind,
                        hm_segment *segment) {
    double unit = spread->widths[0] / 2;
    hm_vec3 middle = hm_add_scaled(spread->corners[0], spread->axes[0], unit);
    *segment = (hm_segment){middle, spread->axes[0], unit};
    if (spread->dimension < 2)
        return HM_OK;

    problem all = {kind, spread->dimension == 2}, core = all;
    hm_status status = hm_columns_create(vertices.count, &all.points);
    if (status == HM_OK)
        status = hm_columns_create(MOST_CORE, &core.points);
    if (status == HM_OK) {
        hm_vec3 scale = {1 / unit, 1 / unit, all.flat ? 0 : 1 / unit};
        for (size_t i = 0; i < vertices.count; i++) {
            hm_vec3 turned = hm_rotate(spread->axes, hm_sub(vertices.data[i], middle));
            hm_columns_set(&all.points, i, hm_multiply(turned, scale));
        }
        hm_columns_pad(&all.points);
        seed_core(&core, &all, spread);
        hm_probe best = cheapest(&core, &all);
        hm_segment local = segment_of(&best);
        *segment =
            (hm_segment){hm_add_scaled(middle, hm_unrotate(spread->axes, local.center), unit),
                         hm_unrotate(spread->axes, local.axis), local.half_length * unit};
    }
    hm_columns_free(&all.points);
    hm_columns_free(&core.points);
    return status;
}

double hm_segment_reach(const hm_segment *segment, hm_points points) {
    double squared = 0;
    for (size_t i = 0; i < points.count; i++) {
        hm_vec3 offset = hm_segment_offset(segment, points.data[i]);
        squared = hm_dot(offset, offset) > squared ? hm_dot(offset, offset) : squared;
    }
    return sqrt(squared);
}
