/// The plain incremental hull, with every decision exact. Points that span too few dimensions
/// are first given helpers that fill out the rest; the hull is then what no helper touches.
#include "harness/oracle/wrap.h"

#include "common/memory.h"
#include "harness/oracle/exact.h"

#include <hullmark/vector.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t corner[3];
    bool gone;
    size_t across[3]; ///< The face beyond the edge from corner i to the next.
    uint32_t *outside;
    size_t outside_count;
} face;

typedef struct {
    hm_points points;
    hm_vec3 helpers[3]; ///< They are numbered after the points.
    uint32_t helper_count;
    face *faces;
    size_t face_count;
    size_t *cone_face; ///< For each vertex of the newest cone, the face whose base starts at it.
} wrapping;

static hm_vec3 point_at(const wrapping *hull, uint32_t i) {
    return i < hull->points.count ? hull->points.data[i] : hull->helpers[i - hull->points.count];
}

static int side_of(const wrapping *hull, const face *f, uint32_t point) {
    return hm_oracle_side(point_at(hull, f->corner[0]), point_at(hull, f->corner[1]),
                          point_at(hull, f->corner[2]), point_at(hull, point));
}

/// Another point than `from`, along one axis.
static hm_vec3 step_along(hm_vec3 from, int axis) {
    double step = 1 + fabs(hm_coordinate(from, axis));
    return hm_add_scaled(from, (hm_vec3){axis == 0, axis == 1, axis == 2}, step);
}

/// Points are independent if steps along the axes can make a tetrahedron of them.
static bool independent(const hm_vec3 *given, int count) {
    for (int axis = 0; axis < (count == 4 ? 1 : 3); axis++) {
        hm_vec3 c = count > 2 ? given[2] : step_along(given[0], (axis + 1) % 3);
        hm_vec3 d = count > 3 ? given[3] : step_along(given[0], axis);
        if (hm_oracle_side(given[0], given[1], c, d) != 0)
            return true;
    }
    return false;
}

static void find_tetrahedron(wrapping *hull, uint32_t corner[4]) {
    hm_vec3 chosen[4] = {hull->points.data[0]};
    int count = 1;
    corner[0] = 0;
    for (uint32_t i = 1; i < hull->points.count && count < 4; i++) {
        chosen[count] = hull->points.data[corner[count] = i];
        count += independent(chosen, count + 1);
    }
    for (int axis = 0; count < 4; axis++) {
        chosen[count] = step_along(chosen[0], axis);
        if (independent(chosen, count + 1)) {
            corner[count] = (uint32_t)hull->points.count + hull->helper_count;
            hull->helpers[hull->helper_count++] = chosen[count++];
        }
    }
}

/// Gives the point to the first face, from `first` on, that it is outside of.
static void assign(wrapping *hull, size_t first, uint32_t point) {
    for (face *f = hull->faces + first; f < hull->faces + hull->face_count; f++) {
        if (side_of(hull, f, point) > 0) {
            *HM_APPEND(f->outside, f->outside_count) = point;
            return;
        }
    }
}

static int edge_from(const face *f, uint32_t corner) {
    return f->corner[0] == corner ? 0 : f->corner[1] == corner ? 1 : 2;
}

static uint32_t farthest_outside(const wrapping *hull, const face *f) {
    hm_vec3 a = point_at(hull, f->corner[0]);
    hm_vec3 normal =
        hm_cross(hm_sub(point_at(hull, f->corner[1]), a), hm_sub(point_at(hull, f->corner[2]), a));
    uint32_t best = f->outside[0];
    for (size_t i = 1; i < f->outside_count; i++)
        if (hm_dot(normal, hm_sub(point_at(hull, f->outside[i]), point_at(hull, best))) > 0)
            best = f->outside[i];
    return best;
}

/// Marks the faces that the point is outside of as gone, and lists them.
static size_t remove_seen(wrapping *hull, size_t start, uint32_t point, size_t **seen) {
    size_t count = 0;
    *HM_APPEND(*seen, count) = start;
    hull->faces[start].gone = true;
    for (size_t i = 0; i < count; i++) {
        for (int edge = 0; edge < 3; edge++) {
            size_t next = hull->faces[(*seen)[i]].across[edge];
            if (!hull->faces[next].gone && side_of(hull, &hull->faces[next], point) > 0) {
                hull->faces[next].gone = true;
                *HM_APPEND(*seen, count) = next;
            }
        }
    }
    return count;
}

static void add_point(wrapping *hull, size_t start, uint32_t point) {
    size_t *seen = NULL, seen_count = remove_seen(hull, start, point, &seen);
    size_t first_new = hull->face_count;
    for (size_t i = 0; i < 3 * seen_count; i++) {
        face old = hull->faces[seen[i / 3]];
        uint32_t from = old.corner[i % 3], to = old.corner[(i + 1) % 3];
        size_t beyond = old.across[i % 3];
        if (hull->faces[beyond].gone)
            continue;
        hull->faces[beyond].across[edge_from(&hull->faces[beyond], to)] = hull->face_count;
        hull->cone_face[from] = hull->face_count;
        *HM_APPEND(hull->faces, hull->face_count) = (face){{from, to, point}, .across = {beyond}};
    }
    for (size_t i = first_new; i < hull->face_count; i++) {
        size_t next = hull->cone_face[hull->faces[i].corner[1]];
        hull->faces[i].across[1] = next;
        hull->faces[next].across[2] = i;
    }
    for (size_t i = 0; i < seen_count; i++) {
        face *old = &hull->faces[seen[i]];
        for (size_t j = 0; j < old->outside_count; j++)
            assign(hull, first_new, old->outside[j]);
        free(old->outside);
        *old = (face){.gone = true};
    }
    free(seen);
}

static wrapping wrap(hm_points points) {
    wrapping hull = {.points = points, .cone_face = hm_allocate(points.count + 3, sizeof(size_t))};
    uint32_t c[4];
    find_tetrahedron(&hull, c);
    bool swap = side_of(&hull, &(face){{c[0], c[1], c[2]}}, c[3]) > 0;
    uint32_t p = c[0], q = c[1 + swap], r = c[2 - swap], s = c[3];
    const face first[] = {{{p, q, r}, .across = {1, 2, 3}},
                          {{q, p, s}, .across = {0, 3, 2}},
                          {{r, q, s}, .across = {0, 1, 3}},
                          {{p, r, s}, .across = {0, 2, 1}}};
    for (size_t i = 0; i < HM_COUNT(first); i++)
        *HM_APPEND(hull.faces, hull.face_count) = first[i];
    for (uint32_t i = 0; i < points.count; i++)
        assign(&hull, 0, i);
    for (size_t i = 0; i < hull.face_count; i++)
        if (hull.faces[i].outside_count > 0)
            add_point(&hull, i, farthest_outside(&hull, &hull.faces[i]));
    free(hull.cone_face);
    hull.cone_face = NULL;
    return hull;
}

/// A vertex inside a facet meets no edge that bends, and one inside an edge meets two.
static size_t list_extreme_points(const wrapping *hull, hm_vec3 **extreme) {
    size_t count = 0;
    unsigned char *bends = hm_allocate(hull->points.count, 1);
    for (const face *f = hull->faces; f < hull->faces + hull->face_count; f++) {
        for (int i = 0; i < 3 && !f->gone; i++) {
            uint32_t vertex = f->corner[i];
            if (vertex < hull->points.count && bends[vertex] < 3 &&
                side_of(hull, &hull->faces[f->across[i]], f->corner[(i + 2) % 3]) != 0 &&
                ++bends[vertex] == 3)
                *HM_APPEND(*extreme, count) = hull->points.data[vertex];
        }
    }
    free(bends);
    return count;
}

int hm_oracle_compare(const void *a, const void *b) {
    for (int axis = 0; axis < 3; axis++) {
        double p = hm_coordinate(*(const hm_vec3 *)a, axis);
        double q = hm_coordinate(*(const hm_vec3 *)b, axis);
        if (p != q)
            return p < q ? -1 : 1;
    }
    return 0;
}

int hm_oracle_wrap(hm_points points, hm_polytope *hull) {
    *hull = (hm_polytope){0};
    wrapping all = wrap(points);
    hull->vertex_count = list_extreme_points(&all, &hull->vertices);
    free(all.faces);
    if (!hull->vertices)
        abort(); // Every hull has a vertex.
    qsort(hull->vertices, hull->vertex_count, sizeof(hm_vec3), hm_oracle_compare);

    uint32_t count = (uint32_t)hull->vertex_count;
    wrapping extreme = wrap((hm_points){hull->vertices, count});
    for (size_t i = 0; i < extreme.face_count; i++) {
        const uint32_t *c = extreme.faces[i].corner;
        if (!extreme.faces[i].gone && c[0] < count && c[1] < count && c[2] < count)
            *HM_APPEND(hull->triangles, hull->triangle_count) = (hm_triangle){{c[0], c[1], c[2]}};
    }
    if (count < 3)
        *HM_APPEND(hull->triangles, hull->triangle_count) = (hm_triangle){{0, 0, count - 1}};
    free(extreme.faces);
    return 3 - (int)extreme.helper_count;
}
