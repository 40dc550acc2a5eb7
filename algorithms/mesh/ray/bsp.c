/// A BSP tree whose planes may lie along a triangle, stand on its edge, or cross an axis. The
/// surface area heuristic chooses among them (Ize, Wald and Parker 2008), here on a sample.
#include "algorithms/mesh/ray/chamber.h"
#include "algorithms/mesh/ray/pieces.h"

#include <stdlib.h>

enum { SAMPLES = 48, MOST_IN_LEAF = 4 };

#define STEP_COST 1.0 ///< In triangle tests.

typedef struct {
    hm_cell cell; ///< Its first child is below the plane.
    hm_divider plane;
} node;

typedef struct {
    hm_partition *tree;
    hm_chamber chambers[HM_MOST_LEVELS + 1]; ///< By the number of levels that may follow.

    // The choice of one node's plane.
    const hm_chamber *chamber;
    double area;
    hm_convex_polygon samples[SAMPLES];
    size_t sample_count;
    hm_divider best;
    double least; ///< The mean, over the samples, of the area of the cells that they reach.
} builder;

typedef struct {
    double low, high;
} span;

static span span_along(hm_vec3 normal, const hm_convex_polygon *polygon) {
    span all = {INFINITY, -INFINITY};
    for (int i = 0; i < polygon->count; i++) {
        double height = hm_dot(normal, polygon->corners[i]);
        all = (span){height < all.low ? height : all.low, height > all.high ? height : all.high};
    }
    return (span){all.low - HM_CELL_MARGIN, all.high + HM_CELL_MARGIN};
}

static void try_plane(builder *build, hm_divider plane, const span *spans) {
    double areas[2], cost = 0;
    hm_chamber_areas(build->chamber, build->area, &plane, areas);
    for (size_t i = 0; i < build->sample_count; i++)
        cost +=
            areas[0] * (spans[i].low <= plane.offset) + areas[1] * (spans[i].high >= plane.offset);
    cost /= (double)build->sample_count;
    if (cost < build->least) {
        build->least = cost;
        build->best = plane;
    }
}

/// Tries a plane on either side of the samples, and one just past the pivot, or else in their
/// midst.
static void try_normal(builder *build, hm_vec3 normal, const hm_convex_polygon *pivot) {
    if (fabs(hm_dot(normal, normal) - 1) > 0.01) // The triangle has collapsed.
        return;
    span spans[SAMPLES], all = {INFINITY, -INFINITY};
    double mean = 0;
    for (size_t i = 0; i < build->sample_count; i++) {
        spans[i] = span_along(normal, &build->samples[i]);
        all = (span){fmin(all.low, spans[i].low), fmax(all.high, spans[i].high)};
        mean += (spans[i].low + spans[i].high) / 2 / (double)build->sample_count;
    }
    const double offsets[3] = {pivot ? span_along(normal, pivot).high + HM_CELL_MARGIN : mean,
                               all.low - HM_CELL_MARGIN, all.high + HM_CELL_MARGIN};
    for (int i = 0; i < 3; i++)
        try_plane(build, (hm_divider){normal, offsets[i]}, spans);
}

static void take_samples(builder *build, hm_pieces pieces) {
    size_t wanted = pieces.count < SAMPLES ? pieces.count : SAMPLES;
    build->sample_count = 0;
    for (size_t i = 0; i < wanted; i++) {
        hm_convex_polygon *sample = &build->samples[build->sample_count];
        hm_whole_triangle(build->tree, pieces.items[i * pieces.count / wanted].triangle, sample);
        hm_chamber_clip(build->chamber, sample, HM_CELL_MARGIN);
        build->sample_count += sample->count > 0;
    }
}

/// False if no plane is worth its step.
static bool choose_plane(builder *build, const hm_chamber *chamber, hm_pieces pieces,
                         hm_divider *plane) {
    build->chamber = chamber;
    build->area = hm_chamber_area(chamber);
    take_samples(build, pieces);
    if (build->sample_count == 0)
        return false;
    double as_leaf = build->least = build->area * (1 - STEP_COST / (double)pieces.count);
    for (int axis = 0; axis < 3; axis++)
        try_normal(build, (hm_vec3){axis == 0, axis == 1, axis == 2}, NULL);

    hm_convex_polygon pivot;
    hm_whole_triangle(build->tree, pieces.items[pieces.count / 2].triangle, &pivot);
    hm_vec3 normal = hm_normalize(hm_polygon_normal(&pivot));
    try_normal(build, normal, &pivot);
    for (int i = 0; i < 3; i++) {
        hm_vec3 edge = hm_sub(pivot.corners[(i + 1) % 3], pivot.corners[i]);
        try_normal(build, hm_normalize(hm_cross(edge, normal)), &pivot);
    }
    *plane = build->best;
    return build->least < as_leaf;
}

/// Free the parts' items, even after a failure.
static hm_status deal(const hm_partition *tree, const hm_chamber *chamber, hm_pieces pieces,
                      hm_divider plane, hm_pieces parts[2]) {
    for (int i = 0; i < 2; i++)
        if (!(parts[i].items = malloc(pieces.count * sizeof(hm_piece))))
            return HM_NO_MEMORY;
    for (const hm_piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        hm_convex_polygon polygon;
        hm_whole_triangle(tree, piece->triangle, &polygon);
        span heights = span_along(plane.normal, &polygon);
        if (heights.low <= plane.offset && heights.high >= plane.offset) {
            hm_chamber_clip(chamber, &polygon, HM_CELL_MARGIN);
            heights = span_along(plane.normal, &polygon);
        }
        if (heights.low <= plane.offset)
            parts[0].items[parts[0].count++] = *piece;
        if (heights.high >= plane.offset)
            parts[1].items[parts[1].count++] = *piece;
    }
    return HM_OK;
}

static hm_status grow(builder *build, uint32_t index, hm_pieces pieces, int levels) {
    hm_partition *tree = build->tree;
    const hm_chamber *chamber = &build->chambers[levels];
    node made = {.cell.count = HM_DIVIDED};
    bool worthwhile = levels > 0 && pieces.count > MOST_IN_LEAF &&
                      choose_plane(build, chamber, pieces, &made.plane);
    hm_pieces parts[2] = {0};
    hm_status status = worthwhile ? deal(tree, chamber, pieces, made.plane, parts) : HM_OK;
    if (status == HM_OK)
        status = worthwhile && hm_pieces_share(pieces.allowance, parts, 2)
                     ? hm_pool_add(&tree->nodes, 2, sizeof made, &made.cell.first)
                     : hm_pieces_list(tree, pieces, &made.cell);
    ((node *)tree->nodes.items)[index] = made;
    for (uint32_t i = 0; i < 2; i++) {
        if (status == HM_OK && made.cell.count == HM_DIVIDED) {
            if (parts[i].count > MOST_IN_LEAF)
                hm_chamber_cut(chamber, i ? hm_divider_flipped(made.plane) : made.plane,
                               &build->chambers[levels - 1]);
            status = grow(build, made.cell.first + i, parts[i], levels - 1);
        }
        free(parts[i].items);
    }
    return status;
}

static hm_status divide(hm_partition *tree, hm_pieces all) {
    builder *build = malloc(sizeof *build);
    uint32_t root;
    hm_status status = build ? hm_pool_add(&tree->nodes, 1, sizeof(node), &root) : HM_NO_MEMORY;
    if (status == HM_OK) {
        build->tree = tree;
        hm_chamber_of_box(&tree->box, &build->chambers[hm_most_levels(all)]);
        status = grow(build, root, all, hm_most_levels(all));
    }
    free(build);
    return status;
}

/// Goes by the heights of the stretch's two ends, which holds for a ray along the plane too.
static void visit(hm_walk *walk, const node *at, double enter, double leave) {
    const node *nodes = walk->partition->nodes.items;
    const double *m = walk->course.middle, *d = walk->course.direction;
    hm_vec3 middle = {m[0], m[1], m[2]}, direction = {d[0], d[1], d[2]};
    for (walk->nodes++; at->cell.count == HM_DIVIDED; walk->nodes++) {
        double height = hm_height_above(&at->plane, middle);
        double slope = hm_dot(at->plane.normal, direction);
        double first = height + enter * slope, last = height + leave * slope;
        if ((first > 0) != (last > 0)) {
            double crossing = enter + (leave - enter) * first / (first - last);
            visit(walk, &nodes[at->cell.first + (first > 0)], enter, crossing);
            if (walk->reach <= crossing)
                return;
            enter = crossing;
        }
        at = &nodes[at->cell.first + (last > 0)];
    }
    hm_walk_cell(walk, at->cell);
}

static void walk_cells(hm_walk *walk, double enter, double leave) {
    visit(walk, walk->partition->nodes.items, enter, leave);
}

const hm_partition_method hm_bsp_method = {divide, walk_cells};

static hm_status prepare(hm_call *call, const hm_body *body, void **state) {
    (void)call;
    return hm_partition_prepare(body, HM_PARTITION_BSP, state);
}

const hm_ray_module hm_ray_bsp = {
    .info = {HM_RAY_INFO, .name = "bsp", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "a tree of planes that follow the triangles",
             .citation = "Ize, Wald and Parker 2008", .size_limit = 5e5},
    .prepare = prepare,
    .query = hm_partition_query,
    .release = hm_partition_release,
};
