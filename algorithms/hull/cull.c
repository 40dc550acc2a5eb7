/// Throws away points inside a polytope with one look-up each, in the spirit of Akl and Toussaint
/// (1978). The polytope is drawn into a grid over x and y, whose cells hold a span of z. If a span
/// is inside at a cell's four corners then, by convexity, so is the whole column.
///
/// The drawing is not exact, so the polytope is first shrunk about a point that lies at least
/// LEAST_DEPTH inside it. That leaves SHRINK * LEAST_DEPTH of room, far more than SLACK.
#include "algorithms/hull/cull.h"

#include "algorithms/core/points.h"
#include "algorithms/hull/polytope.h"
#include "algorithms/hull/simplex.h"

#include <hullmark/vector.h>

#include <stdlib.h>

// In units of the polytope's bounding box.
#define SHRINK 1e-4
#define LEAST_DEPTH 1e-6
#define SLACK 1e-12

typedef struct {
    double low, high;
} span;

typedef struct {
    hm_vec3 origin, scale; ///< They map the polytope's box to the unit cube.
    int cells;             ///< Along each side, inside a border of empty ones.
    int stride;
    span *spans; ///< At each node while drawing; then for the cell whose low corner that is.

    const hm_vec3 *first_point;
    uint32_t *kept; ///< Each chunk writes indices from its own offset on.
    size_t kept_from[HM_MOST_CHUNKS], kept_count[HM_MOST_CHUNKS];
} column_grid;

static hm_vec3 to_unit(const column_grid *grid, hm_vec3 point) {
    return hm_multiply(hm_sub(point, grid->origin), grid->scale);
}

/// A tetrahedron in the unit cube holds a ball around its centroid of 0.86 times its volume.
static bool find_deep_point(const column_grid *grid, const hm_polytope *inner,
                            const hm_first_simplex *simplex, hm_vec3 *deep) {
    hm_vec3 p[4];
    for (int i = 0; i < 4; i++)
        p[i] = to_unit(grid, inner->vertices[simplex->corner[i]]);
    *deep = hm_scale(hm_add(hm_add(p[0], p[1]), hm_add(p[2], p[3])), 0.25);
    hm_vec3 normal = hm_cross(hm_sub(p[1], p[0]), hm_sub(p[2], p[0]));
    return 0.86 * fabs(hm_dot(normal, hm_sub(p[3], p[0]))) / 6 > LEAST_DEPTH;
}

static span *span_at(const column_grid *grid, int column, int row) {
    return &grid->spans[(row + 1) * grid->stride + column + 1];
}

/// Widens the span of each node under the triangle. A node that rounding makes us miss costs only
/// speed, and one that we take is checked to be a true mix of the corners.
static void draw(column_grid *grid, hm_vec3 a, hm_vec3 b, hm_vec3 c) {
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
            span *node = span_at(grid, column, row);
            double z = a.z + mix.z;
            *node = (span){z < node->low ? z : node->low, z > node->high ? z : node->high};
        }
    }
}

static span common_part(span a, span b) {
    return (span){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

static void fill_grid(column_grid *grid, const hm_polytope *inner, hm_vec3 deep) {
    for (int i = 0; i < grid->stride * grid->stride; i++)
        grid->spans[i] = (span){INFINITY, -INFINITY};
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
            span *near = span_at(grid, column, row), *far = span_at(grid, column, row + 1);
            *near = common_part(common_part(near[0], near[1]), common_part(far[0], far[1]));
        }
    }
}

/// Anything off the grid, NaN included, lands in the border.
static int cell_of(double unit, double cells) {
    double position = unit * cells + 1;
    position = position > 0 ? position : 0;
    return (int)(position < cells + 1 ? position : cells + 1);
}

static void sift_chunk(void *context, size_t index, hm_points chunk) {
    column_grid *shared = context;
    const column_grid grid = *shared;
    size_t from = (size_t)(chunk.data - grid.first_point), count = 0;
    for (size_t i = 0; i < chunk.count; i++) {
        hm_vec3 p = to_unit(&grid, chunk.data[i]);
        span inside = grid.spans[cell_of(p.y, grid.cells) * grid.stride + cell_of(p.x, grid.cells)];
        grid.kept[from + count] = (uint32_t)(from + i);
        count += !((p.z > inside.low) & (p.z < inside.high));
    }
    shared->kept_from[index] = from;
    shared->kept_count[index] = count;
}

static hm_status sift(column_grid *grid, hm_points points, hm_vec3 **survivors, size_t *count) {
    size_t chunks = hm_visit_chunks(points, sift_chunk, grid), total = 0;
    for (size_t chunk = 0; chunk < chunks; chunk++)
        total += grid->kept_count[chunk];
    if (total == 0 || total > points.count / 4 * 3)
        return HM_OK;
    *survivors = malloc(total * sizeof **survivors);
    if (!*survivors)
        return HM_NO_MEMORY;
    for (size_t chunk = 0; chunk < chunks; chunk++)
        for (size_t i = 0; i < grid->kept_count[chunk]; i++)
            (*survivors)[(*count)++] = points.data[grid->kept[grid->kept_from[chunk] + i]];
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
    int cells = (int)fmin(sqrt((double)points.count) / 4, 256);
    column_grid grid = {
        .origin = simplex.bounds.min,
        .scale = {1 / size.x, 1 / size.y, 1 / size.z},
        .cells = cells,
        .stride = cells + 2,
        .first_point = points.data,
    };
    if (!hm_finite(grid.scale) || !find_deep_point(&grid, inner, &simplex, &deep))
        return HM_OK;

    grid.spans = malloc((size_t)grid.stride * (size_t)grid.stride * sizeof *grid.spans);
    grid.kept = malloc(points.count * sizeof *grid.kept);
    status = HM_NO_MEMORY;
    if (grid.spans && grid.kept) {
        fill_grid(&grid, inner, deep);
        status = sift(&grid, points, survivors, count);
    }
    free(grid.spans);
    free(grid.kept);
    return status;
}
