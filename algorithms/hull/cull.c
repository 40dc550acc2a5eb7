/// Throws away points inside a polytope with one look-up each, in the spirit of Akl and Toussaint
/// (1978). The polytope is drawn into a grid over x and y, whose cells hold a span of z. If a span
/// is inside at a cell's four corners then, by convexity, so is the whole column.
///
/// The drawing is not exact, so the polytope is first shrunk about a point that lies at least
/// LEAST_DEPTH inside it. That leaves SHRINK * LEAST_DEPTH of room, far more than SLACK.
#include "algorithms/hull/cull.h"

#include "algorithms/core/points.h"
#include "algorithms/hull/polytope.h"
#include "algorithms/hull/sift_kernel.h"
#include "algorithms/hull/simplex.h"

#include <hullmark/vector.h>

#include <stdlib.h>

// In units of the polytope's bounding box.
#define SHRINK 1e-4
#define LEAST_DEPTH 1e-6
#define SLACK 1e-12

static hm_vec3 to_unit(const hm_column_grid *grid, hm_vec3 point) {
    return hm_multiply(hm_sub(point, grid->origin), grid->scale);
}

/// A tetrahedron in the unit cube holds a ball around its centroid of 0.86 times its volume.
static bool find_deep_point(const hm_column_grid *grid, const hm_polytope *inner,
                            const hm_first_simplex *simplex, hm_vec3 *deep) {
    hm_vec3 p[4];
    for (int i = 0; i < 4; i++)
        p[i] = to_unit(grid, inner->vertices[simplex->corner[i]]);
    *deep = hm_scale(hm_add(hm_add(p[0], p[1]), hm_add(p[2], p[3])), 0.25);
    hm_vec3 normal = hm_cross(hm_sub(p[1], p[0]), hm_sub(p[2], p[0]));
    return 0.86 * fabs(hm_dot(normal, hm_sub(p[3], p[0]))) / 6 > LEAST_DEPTH;
}

/// While drawing, a span is its node's. Afterwards it is that of the cell whose low corner that is.
static hm_z_span *span_at(const hm_column_grid *grid, int column, int row) {
    return &grid->spans[(row + 1) * (grid->cells + 2) + column + 1];
}

/// Widens the span of each node under the triangle. A node that rounding makes us miss costs only
/// speed, and one that we take is checked to be a true mix of the corners.
static void draw(hm_column_grid *grid, hm_vec3 a, hm_vec3 b, hm_vec3 c) {
    hm_vec3 u = hm_sub(b, a), v = hm_sub(c, a);
    hm_vec3 low = hm_scale(hm_min(a, hm_min(b, c)), grid->cells);
    hm_vec3 high = hm_scale(hm_max(a, hm_max(b, c)), grid->cells);
    double per_area = 1 / (u.x * v.y - u.y * v.x), step = 1.0 / grid->cells;
    for (int row = (int)low.y + 1; row <= (int)high.y; row++) {
        for (int column = (int)low.x + 1; column <= (int)high.x; column++) {
            double x = column * step - a.x, y = row * step - a.y;
            double s = (x * v.y - y * v.x) * per_area, t = (u.x * y - u.y * x) * per_area;
            if (!(s >= -SLACK && t >= -SLACK && s + t <= 1 + SLACK))
                continue;
            hm_vec3 mix = hm_add_scaled(hm_scale(u, s), v, t);
            if (fabs(mix.x - x) + fabs(mix.y - y) > SLACK)
                continue;
            hm_z_span *node = span_at(grid, column, row);
            double z = a.z + mix.z;
            *node = (hm_z_span){z < node->low ? z : node->low, z > node->high ? z : node->high};
        }
    }
}

static hm_z_span common_part(hm_z_span a, hm_z_span b) {
    return (hm_z_span){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

static void fill_grid(hm_column_grid *grid, const hm_polytope *inner, hm_vec3 deep) {
    for (int i = 0; i < (grid->cells + 2) * (grid->cells + 2); i++)
        grid->spans[i] = (hm_z_span){INFINITY, -INFINITY};
    for (size_t i = 0; i < inner->triangle_count; i++) {
        hm_vec3 p[3];
        for (int j = 0; j < 3; j++) {
            hm_vec3 unit = to_unit(grid, inner->vertices[inner->triangles[i].corner[j]]);
            p[j] = hm_add_scaled(unit, hm_sub(deep, unit), SHRINK);
        }
        draw(grid, p[0], p[1], p[2]);
    }
    for (int row = 0; row < grid->cells; row++) {
        for (int column = 0; column < grid->cells; column++) {
            hm_z_span *near = span_at(grid, column, row), *far = span_at(grid, column, row + 1);
            *near = common_part(common_part(near[0], near[1]), common_part(far[0], far[1]));
        }
    }
}

typedef struct {
    const hm_column_grid *grid;
    const hm_vec3 *first_point;
    uint32_t *kept; ///< Each chunk's indices count from its own start, and are stored from there.
    size_t start[HM_MOST_CHUNKS], count[HM_MOST_CHUNKS];
} sifting;

static void sift_chunk(void *context, size_t index, hm_points chunk) {
    sifting *sift = context;
    size_t start = sift->start[index] = (size_t)(chunk.data - sift->first_point);
    sift->count[index] = HM_DISPATCH(hm_sift)(sift->grid, chunk, sift->kept + start);
}

static hm_status gather_survivors(sifting *sift, hm_points points, hm_vec3 **survivors,
                                  size_t *count) {
    size_t chunks = hm_visit_chunks(points, sift_chunk, sift), total = 0;
    for (size_t chunk = 0; chunk < chunks; chunk++)
        total += sift->count[chunk];
    if (total == 0 || total > points.count / 4 * 3)
        return HM_OK;
    *survivors = malloc(total * sizeof **survivors);
    if (!*survivors)
        return HM_NO_MEMORY;
    for (size_t chunk = 0; chunk < chunks; chunk++)
        for (size_t i = 0, start = sift->start[chunk]; i < sift->count[chunk]; i++)
            (*survivors)[(*count)++] = points.data[start + sift->kept[start + i]];
    return HM_OK;
}

hm_status hm_cull_inside(hm_points points, const hm_polytope *inner, hm_vec3 **survivors,
                         size_t *count) {
    *survivors = NULL;
    *count = 0;
    hm_first_simplex simplex;
    hm_status status = hm_first_simplex_find(hm_polytope_points(inner), &simplex);
    if (status != HM_OK || simplex.dimension < 3)
        return status;

    hm_vec3 size = hm_sub(simplex.bounds.max, simplex.bounds.min), deep;
    int cells = (int)fmin(sqrt((double)points.count) / 4, 160);
    hm_column_grid grid = {
        .origin = simplex.bounds.min,
        .scale = {1 / size.x, 1 / size.y, 1 / size.z},
        .cells = cells,
    };
    if (!hm_finite(hm_scale(grid.scale, cells)) || !find_deep_point(&grid, inner, &simplex, &deep))
        return HM_OK;

    grid.spans = calloc((size_t)(cells + 2) * (size_t)(cells + 2), sizeof *grid.spans);
    sifting sift = {&grid, points.data, malloc(points.count * sizeof *sift.kept)};
    status = HM_NO_MEMORY;
    if (grid.spans && sift.kept) {
        fill_grid(&grid, inner, deep);
        status = gather_survivors(&sift, points, survivors, count);
    }
    free(grid.spans);
    free(sift.kept);
    return status;
}
