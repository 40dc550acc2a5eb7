/// Small hulls are scanned by vector code. Large ones look a start up in a table of directions,
/// then climb along edges (Cameron 1997).
#include "algorithms/convex/convex.h"

#include "algorithms/convex/support_kernel.h"
#include "algorithms/core/work.h"
#include "algorithms/hull/polytope.h"

#include <hullmark/bounds.h>
#include <hullmark/vector.h>

#include <stdlib.h>

enum { MOST_TO_SCAN = 64, MOST_CELLS = 128 };

// As shares of the radius. Rounding can stop a climb short of the top by about 2^-53 / SLIVER.
#define SLIVER 1e-4
#define TIE 0x1p-48

static uint32_t scan(const hm_convex *convex, hm_vec3 direction, hm_work *work) {
    HM_COUNT_WORK(work, point_tests, convex->columns.count);
    return HM_DISPATCH(hm_support_scan)(&convex->columns, &direction);
}

/// Every move is strictly uphill, so no vertex is visited twice.
static uint32_t climb(const hm_convex *convex, hm_vec3 direction, uint32_t at, hm_work *work) {
    const hm_convex_vertex *vertices = convex->vertices;
    for (;;) {
        uint32_t begin = vertices[at].first_neighbor, end = vertices[at + 1].first_neighbor;
        uint32_t next = at;
        double highest = -INFINITY;
        for (uint32_t i = begin; i < end; i++) {
            double height = hm_dot(vertices[convex->neighbors[i]].position, direction);
            next = height > highest ? convex->neighbors[i] : next;
            highest = height > highest ? height : highest;
        }
        HM_COUNT_WORK(work, point_tests, end - begin + 1);
        double gain = highest - hm_dot(vertices[at].position, direction);
        if (vertices[at].on_sliver && fabs(gain) <= TIE * convex->radius)
            return scan(convex, direction, work);
        if (!(gain > 0))
            return at;
        at = next;
    }
}

static int cell_along(double ratio, int cells) {
    double position = (ratio + 1) * 0.5 * cells;
    return position > 0 ? (position < cells ? (int)position : cells - 1) : 0;
}

static uint32_t look_up_start(const hm_convex *convex, hm_vec3 direction) {
    const double d[5] = {direction.x, direction.y, direction.z, direction.x, direction.y};
    int axis = hm_dominant_axis(direction), side = 2 * axis + (d[axis] < 0), cells = convex->cells;
    double per_length = 1 / fabs(d[axis]);
    int row = cell_along(d[axis + 1] * per_length, cells);
    int column = cell_along(d[axis + 2] * per_length, cells);
    return convex->starts[(side * cells + row) * cells + column];
}

uint32_t hm_convex_support(const hm_convex *convex, hm_vec3 direction, uint32_t hint,
                           hm_work *work) {
    if (!convex->starts)
        return scan(convex, direction, work);
    uint32_t start = look_up_start(convex, direction);
    hm_vec3 to_hint = hm_sub(convex->vertices[hint].position, convex->vertices[start].position);
    return climb(convex, direction, hm_dot(to_hint, direction) > 0 ? hint : start, work);
}

static void fill_starts(hm_convex *convex) {
    int cells = convex->cells;
    uint32_t *start = convex->starts;
    for (int side = 0; side < 6; side++) {
        for (int cell = 0; cell < cells * cells; cell++, start++) {
            int axis = side / 2, row = cell / cells, column = cell % cells;
            double d[3];
            d[axis] = side % 2 ? -1 : 1;
            d[(axis + 1) % 3] = (2 * row + 1.0) / cells - 1;
            d[(axis + 2) % 3] = (2 * column + 1.0) / cells - 1;
            hm_vec3 direction = hm_normalize((hm_vec3){d[0], d[1], d[2]});
            *start = cell == 0 ? scan(convex, direction, NULL)
                               : climb(convex, direction, start[column ? -1 : -cells], NULL);
        }
    }
}

static bool is_sliver(const hm_convex *convex, const hm_triangle *triangle) {
    hm_vec3 a = convex->vertices[triangle->corner[0]].position;
    hm_vec3 u = hm_sub(convex->vertices[triangle->corner[1]].position, a);
    hm_vec3 v = hm_sub(convex->vertices[triangle->corner[2]].position, a);
    return hm_length(hm_cross(u, v)) <= SLIVER * convex->radius * (hm_length(u) + hm_length(v));
}

/// On a closed surface, each edge leaves each of its ends in exactly one triangle.
static void link_neighbors(hm_convex *convex, const hm_polytope *hull) {
    hm_convex_vertex *vertices = convex->vertices;
    for (size_t i = 0; i < hull->vertex_count; i++)
        vertices[i].position = hm_columns_get(&convex->columns, i);
    for (size_t i = 0; i < hull->triangle_count; i++)
        for (int j = 0; j < 3; j++)
            vertices[hull->triangles[i].corner[j]].first_neighbor++;
    for (size_t i = 0; i < hull->vertex_count; i++)
        vertices[i + 1].first_neighbor += vertices[i].first_neighbor;
    for (size_t i = 0; i < hull->triangle_count; i++) {
        const uint32_t *corner = hull->triangles[i].corner;
        bool sliver = is_sliver(convex, &hull->triangles[i]);
        for (int j = 0; j < 3; j++) {
            convex->neighbors[--vertices[corner[j]].first_neighbor] = corner[(j + 1) % 3];
            vertices[corner[j]].on_sliver |= sliver;
        }
    }
}

static hm_status lay_out(hm_convex *convex, const hm_polytope *hull) {
    hm_status status = hm_columns_create(hull->vertex_count, &convex->columns);
    if (status != HM_OK)
        return status;
    hm_aabb box = hm_polytope_bounds(hull);
    convex->center = hm_scale(hm_add(box.min, box.max), 0.5);
    convex->radius = hm_length(hm_sub(box.max, convex->center));
    for (size_t i = 0; i < hull->vertex_count; i++)
        hm_columns_set(&convex->columns, i, hm_sub(hull->vertices[i], convex->center));
    hm_columns_pad(&convex->columns);
    if (hull->vertex_count <= MOST_TO_SCAN)
        return HM_OK;

    convex->cells = (int)fmin(sqrt((double)hull->vertex_count / 3), MOST_CELLS);
    convex->vertices = calloc(hull->vertex_count + 1, sizeof *convex->vertices);
    convex->neighbors = malloc(3 * hull->triangle_count * sizeof *convex->neighbors);
    convex->starts = malloc((size_t)(6 * convex->cells * convex->cells) * sizeof *convex->starts);
    if (!convex->vertices || !convex->neighbors || !convex->starts)
        return HM_NO_MEMORY;
    link_neighbors(convex, hull);
    fill_starts(convex);
    return HM_OK;
}

hm_status hm_convex_create(hm_points points, hm_convex **convex) {
    hm_polytope hull;
    hm_status status = hm_convex_hull(points, &hull);
    if (status != HM_OK)
        return status;
    hm_convex *made = calloc(1, sizeof *made);
    status = made ? lay_out(made, &hull) : HM_NO_MEMORY;
    hm_polytope_free(&hull);
    if (status == HM_OK)
        *convex = made;
    else
        hm_convex_free(made);
    return status;
}

void hm_convex_free(hm_convex *convex) {
    if (!convex)
        return;
    hm_columns_free(&convex->columns);
    free(convex->vertices);
    free(convex->neighbors);
    free(convex->starts);
    free(convex);
}
