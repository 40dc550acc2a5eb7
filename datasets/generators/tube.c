#include "datasets/generators/tube.h"

#include "common/memory.h"

#include <hullmark/vector.h>

#include <stdlib.h>

enum { STEPS = 128, SPOKES = 16 };

/// How far points stray, in rows and in places on their ring: too little to fold a triangle.
static const double play_along = 0.15, play_around = 0.2;

hm_vec3 hm_circle_point(double radius, double turns, double z) {
    // Taylor's series reach full precision within an eighth of a turn of an axis.
    double quarters = round(4 * turns), angle = (turns - quarters / 4) * (2 * M_PI);
    double sine = 1, cosine = 1;
    for (int k = 16; k > 0; k -= 2) {
        sine = 1 - sine * angle * angle * (1.0 / (k * (k + 1)));
        cosine = 1 - cosine * angle * angle * (1.0 / (k * (k - 1)));
    }
    hm_vec3 point = {radius * cosine, radius * sine * angle, z};
    for (int i = (int)quarters & 3; i > 0; i--)
        point = hm_vec3_of(-point.y, point.x, z);
    return point;
}

double hm_prism_height(double along) {
    return fmin(fmax(2 * along - 3, -1), 1);
}

double hm_prism_size(double along) {
    return fmin(fmin(along, 3 - along), 1);
}

/// The mean distance between two rings, or from each spoke to the next if `turned`.
static double mean_step(const hm_tube *tube, double from, double to, bool turned) {
    double sum = 0;
    for (int spoke = 0; spoke < SPOKES; spoke++)
        sum += hm_length(hm_sub(tube->at(tube->shape, from, (double)spoke / SPOKES),
                                tube->at(tube->shape, to, (double)(spoke + turned) / SPOKES)));
    return sum / SPOKES;
}

static double girth_at(const hm_tube *tube, double along) {
    return SPOKES * mean_step(tube, along, along, true);
}

/// A tube, measured and cut into rows.
typedef struct {
    const hm_tube *tube;
    double length_to[HM_MOST_PIECES][STEPS + 1]; ///< Along a piece, at each step.
    double area;
    size_t rows[HM_MOST_PIECES];
    size_t ring_count, poles;
} plan;

static size_t least_on_ring(const hm_tube *tube) {
    return tube->square ? 4 : 3;
}

/// Makes rows about `spacing` apart, and returns the fewest points that they need.
static size_t cut_rows(plan *cut, double spacing) {
    const hm_tube *tube = cut->tube;
    double fewest = tube->looped ? 3 : tube->pieces == 1 ? 2 : 1;
    cut->ring_count = !tube->looped;
    for (int piece = 0; piece < tube->pieces; piece++) {
        double rows = fmin(round(cut->length_to[piece][STEPS] / spacing), HM_MOST_POINTS);
        cut->rows[piece] = tube->ends_only ? 1 : (size_t)fmax(rows, fewest);
        cut->ring_count += cut->rows[piece];
    }
    return cut->poles + (cut->ring_count - cut->poles) * least_on_ring(tube);
}

static void measure(const hm_tube *tube, plan *cut) {
    *cut = (plan){.tube = tube};
    cut->poles = (size_t)(girth_at(tube, 0) == 0) + (girth_at(tube, tube->pieces) == 0);
    for (int piece = 0; piece < tube->pieces; piece++) {
        for (int step = 0; step < STEPS; step++) {
            double from = piece + (double)step / STEPS, to = from + 1.0 / STEPS;
            double length = mean_step(tube, from, to, false);
            cut->length_to[piece][step + 1] = cut->length_to[piece][step] + length;
            cut->area += length * girth_at(tube, (from + to) / 2);
        }
    }
}

typedef struct {
    double along, play; ///< Its points lie within `play` of `along`.
    double weight;      ///< Its claim on the points. 0 for a pole.
    uint32_t first, count;
} ring;

/// Where `row` rows' worth of a piece's length ends.
static double along_at(const plan *cut, int piece, double row) {
    const double *length_to = cut->length_to[piece];
    double length = length_to[STEPS] * row / (double)cut->rows[piece];
    int step = 0;
    while (step < STEPS - 1 && length_to[step + 1] < length)
        step++;
    double within = (length - length_to[step]) / (length_to[step + 1] - length_to[step]);
    return piece + (step + within) / STEPS;
}

static void place_rings(const plan *cut, ring *rings) {
    const hm_tube *tube = cut->tube;
    ring *next = rings;
    for (int piece = 0; piece < tube->pieces; piece++) {
        *next++ = (ring){.along = piece};
        for (size_t row = 1; row < cut->rows[piece]; row++, next++) {
            next->along = along_at(cut, piece, (double)row);
            next->play = fmin(along_at(cut, piece, (double)row + play_along) - next->along,
                              next->along - along_at(cut, piece, (double)row - play_along));
        }
    }
    if (!tube->looped)
        *next = (ring){.along = tube->pieces};
    for (size_t i = 0; i < cut->ring_count; i++)
        rings[i].weight = girth_at(tube, rings[i].along);
}

/// A claim's share of what is left: at least `least`, and leaving `reserved` for later claims.
static size_t share_of(size_t left, double weight, double weight_left, size_t least,
                       size_t reserved) {
    double fair = reserved ? round((double)left * weight / weight_left) : (double)left;
    return (size_t)fmin(fmax(fair, (double)least), (double)(left - reserved));
}

static void share_among_rings(const plan *cut, ring *rings, uint32_t first, size_t count) {
    size_t least = least_on_ring(cut->tube), left = count - cut->poles;
    size_t reserved = least * (cut->ring_count - cut->poles);
    double weight_left = 0;
    for (size_t i = 0; i < cut->ring_count; i++)
        weight_left += rings[i].weight;
    for (ring *next = rings; next < rings + cut->ring_count; next++) {
        next->first = first;
        next->count = 1;
        if (next->weight > 0) {
            reserved -= least;
            next->count = (uint32_t)share_of(left, next->weight, weight_left, least, reserved);
            left -= next->count;
            weight_left -= next->weight;
        }
        first += next->count;
    }
}

typedef struct {
    hm_model *model;
    gsl_rng *random;
    double *around; ///< Of each point.
} mesher;

static double around_square(uint32_t place, uint32_t count, double play) {
    uint32_t side = 3;
    while (side * count / 4 > place)
        side--;
    uint32_t corner = side * count / 4, on_side = (side + 1) * count / 4 - corner;
    return (side + (place == corner ? 0 : (place - corner + play) / on_side)) / 4;
}

static void scatter(mesher *mesh, const hm_tube *tube, ring on, double stagger) {
    for (uint32_t place = 0; place < on.count; place++) {
        double along = on.along + hm_random_between(mesh->random, -on.play, on.play);
        double play = hm_random_between(mesh->random, -play_around, play_around);
        double around = tube->square ? around_square(place, on.count, play)
                                     : (place + stagger + play) / on.count;
        mesh->around[on.first + place] = around;
        mesh->model->points[on.first + place] = tube->at(tube->shape, along, around);
    }
}

static uint32_t point_of(ring on, uint32_t place) {
    return on.first + place % on.count;
}

static void add_triangle(mesher *mesh, uint32_t a, uint32_t b, uint32_t c) {
    mesh->model->triangles[mesh->model->triangle_count++] = (hm_triangle){{a, b, c}};
}

/// Twice the `around` of the middle of a ring's edge, or infinity if it has no more edges.
static double edge_position(const mesher *mesh, ring on, uint32_t edge) {
    if (on.count == 1 || edge == on.count)
        return INFINITY;
    return mesh->around[point_of(on, edge)] + mesh->around[point_of(on, edge + 1)] +
           (edge + 1 == on.count);
}

/// Merges the two rings' edges in order, joining each to the point reached on the other ring.
static void stitch(mesher *mesh, ring low, ring high) {
    for (uint32_t i = 0, j = 0;;) {
        double low_edge = edge_position(mesh, low, i), high_edge = edge_position(mesh, high, j);
        if (isinf(low_edge) && isinf(high_edge))
            return;
        uint32_t below = point_of(low, i), above = point_of(high, j);
        add_triangle(mesh, below, low_edge < high_edge ? point_of(low, ++i) : point_of(high, ++j),
                     above);
    }
}

/// Zigzags across the ring, which unlike a fan piles no triangles on one point.
static void cap(mesher *mesh, ring end, bool is_last) {
    for (uint32_t left = 1, right = end.count; left + 1 < right;) {
        uint32_t a = point_of(end, left), c = point_of(end, right);
        uint32_t b = point_of(end, (end.count + left - right) % 2 ? --right : ++left);
        add_triangle(mesh, is_last ? a : c, b, is_last ? c : a);
    }
}

static void mesh_tube(mesher *mesh, plan *cut, uint32_t first, size_t count) {
    double spacing = sqrt(cut->area / (double)count);
    while (cut_rows(cut, spacing) > count)
        spacing *= 1.05;
    ring *rings = hm_allocate(cut->ring_count, sizeof *rings);
    place_rings(cut, rings);
    share_among_rings(cut, rings, first, count);

    size_t last = cut->ring_count - 1;
    for (size_t i = 0; i <= last; i++)
        scatter(mesh, cut->tube, rings[i], i % 2 ? 0.25 : -0.25);
    for (size_t i = 0; i < last; i++)
        stitch(mesh, rings[i], rings[i + 1]);
    if (cut->tube->looped) {
        stitch(mesh, rings[last], rings[0]);
    } else {
        cap(mesh, rings[0], false);
        cap(mesh, rings[last], true);
    }
    free(rings);
}

bool hm_tubes_mesh(const hm_tube *tubes, size_t count, gsl_rng *random, hm_model *model) {
    // By Euler's formula, spheres and tori have at most two triangles for each point.
    model->triangles = calloc(2 * model->point_count, sizeof *model->triangles);
    mesher mesh = {model, random, calloc(model->point_count, sizeof *mesh.around)};
    bool has_memory = model->triangles && mesh.around;

    plan cuts[HM_MOST_TUBES];
    size_t left = model->point_count, reserved = 0;
    double area_left = 0;
    for (size_t i = 0; i < count; i++) {
        measure(&tubes[i], &cuts[i]);
        reserved += cut_rows(&cuts[i], INFINITY);
        area_left += cuts[i].area;
    }
    for (size_t i = 0; has_memory && i < count; i++) {
        size_t least = cut_rows(&cuts[i], INFINITY);
        reserved -= least;
        size_t share = share_of(left, cuts[i].area, area_left, least, reserved);
        mesh_tube(&mesh, &cuts[i], (uint32_t)(model->point_count - left), share);
        left -= share;
        area_left -= cuts[i].area;
    }
    free(mesh.around);
    return has_memory;
}
