/// The search around a flat body. All sides of a least polygon but at most one lie along edges of
/// the body (Aggarwal, Chang and Yap 1985), so a polygon here is a choice of edges. It gains one
/// at a time where that cuts off the most, and its sides then slide to their best edges in turn.
#include "algorithms/bounds/capped/search.h"
#include "algorithms/core/predicates.h"
#include "algorithms/hull/polytope.h"

#include <hullmark/vector.h>

#include <stdlib.h>
#include <string.h>

enum {
    STARTS = 24,
    RACE_SIDES = 16, ///< Every start grows to this many sides, and the best goes on alone.
    PROBES = 16,
    MOST_SWEEPS = 20,
};

/// The body's vertices, counter-clockwise. Edge i leaves vertex i; numbers wrap around.
typedef hm_points outline;

typedef struct {
    size_t edges[HM_MOST_SEARCHED]; ///< Counter-clockwise.
    size_t count;
} polygon;

static double cross(hm_vec3 a, hm_vec3 b) {
    return a.x * b.y - a.y * b.x;
}

static int by_angle(const void *a, const void *b) {
    hm_vec3 p = *(const hm_vec3 *)a, q = *(const hm_vec3 *)b;
    int halves = (p.y < 0 || (p.y == 0 && p.x < 0)) - (q.y < 0 || (q.y == 0 && q.x < 0));
    return halves ? halves : hm_orientation((hm_vec3){0, 0, 0}, q, p, (hm_vec3){0, 0, 1});
}

static hm_vec3 vertex(outline body, size_t i) {
    return body.data[i % body.count];
}

/// Where the lines of two edges meet, past the first and before the second. False if they do not.
static bool meet(outline body, size_t first, size_t second, hm_vec3 *corner) {
    hm_vec3 from = vertex(body, first + 1), to = vertex(body, second), chord = hm_sub(to, from);
    hm_vec3 out = hm_sub(from, vertex(body, first)), in = hm_sub(vertex(body, second + 1), to);
    double turn = cross(out, in), ahead = cross(chord, in);
    *corner = from;
    if (hm_equal(from, to))
        return true;
    if (!(turn > 0 && ahead >= 0 && cross(out, chord) >= 0))
        return false;
    *corner = hm_add_scaled(from, out, ahead / turn);
    return true;
}

/// Twice the area seen from the origin, from the start of one edge to the start of the next.
static double sector(outline body, size_t first, size_t second) {
    hm_vec3 corner;
    if (!meet(body, first, second, &corner))
        return INFINITY;
    return cross(vertex(body, first), corner) + cross(corner, vertex(body, second));
}

static size_t side(const polygon *sides, size_t i) {
    return sides->edges[i % sides->count];
}

static double area_of(outline body, const polygon *sides) {
    double area = 0;
    for (size_t i = 0; i < sides->count; i++)
        area += sector(body, side(sides, i), side(sides, i + 1));
    return area;
}

typedef struct {
    size_t edge;
    double area; ///< Of the sectors before and after it.
} choice;

/// The best edge between two others, if it beats `best`: a few are probed, then those near the
/// best.
static choice improve(outline body, size_t before, size_t after, choice best) {
    size_t span = (after + body.count - before) % body.count, low = 1, high = span;
    for (size_t stride = 0; stride != 1 && low < high;) {
        stride = (high - low + PROBES - 1) / PROBES;
        for (size_t edge = before + low; edge < before + high; edge += stride) {
            double area = sector(body, before, edge) + sector(body, edge, after);
            if (area < best.area)
                best = (choice){edge % body.count, area};
        }
        size_t found = (best.edge + body.count - before) % body.count;
        low = found > stride ? found - stride + 1 : 1;
        high = found + stride < span ? found + stride : span;
    }
    return best;
}

static void slide_sides(outline body, polygon *sides) {
    bool moved = true;
    for (int sweep = 0; moved && sweep < MOST_SWEEPS; sweep++) {
        moved = false;
        for (size_t i = 0; i < sides->count; i++) {
            size_t before = side(sides, i + sides->count - 1), edge = side(sides, i),
                   after = side(sides, i + 1);
            choice now = {edge, sector(body, before, edge) + sector(body, edge, after)};
            sides->edges[i] = improve(body, before, after, now).edge;
            moved |= sides->edges[i] != edge;
        }
    }
}

/// False if no edge would cut anything off.
static bool add_side(outline body, polygon *sides) {
    size_t place = 0, edge = 0;
    double most = 0;
    for (size_t i = 0; i < sides->count; i++) {
        size_t before = side(sides, i), after = side(sides, i + 1);
        choice cut = improve(body, before, after, (choice){before, INFINITY});
        double gain = sector(body, before, after) - cut.area;
        if (gain > most) {
            most = gain;
            place = i + 1;
            edge = cut.edge;
        }
    }
    if (place == 0)
        return false;
    memmove(&sides->edges[place + 1], &sides->edges[place], (sides->count++ - place) * sizeof edge);
    sides->edges[place] = edge;
    return true;
}

static void grow(outline body, size_t count, polygon *sides) {
    while (sides->count < count && add_side(body, sides))
        if (sides->count % (1 + sides->count / 32) == 0)
            slide_sides(body, sides);
}

/// Three or four sides, each turning as far from the last as it can. False if rounding forbids.
static bool begin_at(outline body, size_t first, polygon *sides) {
    sides->edges[0] = first;
    sides->count = 1;
    for (size_t last = first; sides->count < 3 || isinf(sector(body, last, first));) {
        size_t next = first + body.count - 1;
        while (next > last && isinf(sector(body, last, next)))
            next--;
        if (next == last || sides->count == 4)
            return false;
        sides->edges[sides->count++] = next % body.count;
        last = next;
    }
    slide_sides(body, sides);
    return true;
}

static hm_status search(outline body, size_t count, polygon *best, polygon *trial) {
    double least = INFINITY;
    size_t starts = body.count < STARTS ? body.count : STARTS;
    for (size_t start = 0; start < starts; start++) {
        if (!begin_at(body, start * body.count / starts, trial))
            continue;
        grow(body, count < RACE_SIDES ? count : RACE_SIDES, trial);
        double area = area_of(body, trial);
        if (area < least) {
            least = area;
            best->count = trial->count;
            memcpy(best->edges, trial->edges, trial->count * sizeof *trial->edges);
        }
    }
    if (isinf(least))
        return HM_GAVE_UP;
    grow(body, count < HM_MOST_SEARCHED ? count : HM_MOST_SEARCHED, best);
    return HM_OK;
}

hm_status hm_search_polygon(const hm_polytope *hull, size_t most_vertices, hm_polytope *proxy) {
    hm_vec3 *around = malloc(hull->vertex_count * sizeof *around);
    polygon *best = calloc(2, sizeof *best);
    outline body = {around, hull->vertex_count};
    hm_status status = HM_NO_MEMORY;
    if (around && best) {
        memcpy(around, hull->vertices, body.count * sizeof *around);
        qsort(around, body.count, sizeof *around, by_angle);
        status = search(body, most_vertices, best, best + 1);
    }
    if (status == HM_OK)
        status = hm_polytope_create(best->count, 0, proxy);
    for (size_t i = 0; status == HM_OK && i < best->count; i++)
        meet(body, side(best, i), side(best, i + 1), &proxy->vertices[i]);
    free(around);
    free(best);
    return status == HM_OK ? hm_polytope_rewrap(proxy) : status;
}
