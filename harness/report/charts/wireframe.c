#include "harness/report/charts/wireframe.h"

#include "common/memory.h"

#include <hullmark/vector.h>

#include <stdlib.h>

/// A length far below a pixel, yet above the rounding of a stored sketch.
static const double unseen = 1e-4;

/// The point that is farthest from the line through `origin` along the unit vector `along`, or for
/// a zero vector from `origin` itself; as its offset from that line or point.
static hm_vec3 farthest_offset(hm_points points, hm_vec3 origin, hm_vec3 along) {
    hm_vec3 farthest = {0};
    for (size_t i = 0; i < points.count; i++) {
        hm_vec3 offset = hm_sub(points.data[i], origin);
        offset = hm_add_scaled(offset, along, -hm_dot(offset, along));
        if (hm_dot(offset, offset) > hm_dot(farthest, farthest))
            farthest = offset;
    }
    return farthest;
}

static hm_view view_from(hm_vec3 eye) {
    eye = hm_normalize(eye);
    hm_vec3 up = fabs(eye.y) < 0.99 ? hm_vec3_of(0, 1, 0) : hm_vec3_of(0, 0, -1);
    hm_vec3 right = hm_normalize(hm_cross(up, eye));
    return (hm_view){{right, hm_cross(eye, right), eye}};
}

hm_view hm_view_of(hm_points body) {
    const hm_vec3 usual_eye = {0.42, 0.33, 1};
    hm_vec3 origin = body.data[0];
    hm_vec3 along = hm_normalize(farthest_offset(body, origin, hm_vec3_of(0, 0, 0)));
    hm_vec3 across = farthest_offset(body, origin, along);
    if (hm_length(across) < unseen) {
        hm_vec3 side_on = hm_add_scaled(usual_eye, along, -hm_dot(usual_eye, along));
        return view_from(hm_length(side_on) > unseen ? side_on
                                                     : hm_cross(along, hm_vec3_of(0, 1, 0)));
    }
    hm_vec3 normal = hm_normalize(hm_cross(along, across));
    for (size_t i = 0; i < body.count; i++)
        if (fabs(hm_dot(hm_sub(body.data[i], origin), normal)) > 10 * unseen)
            return view_from(usual_eye);
    return view_from(hm_scale(normal, hm_dot(normal, usual_eye) < 0 ? -1 : 1));
}

/// One triangle's side of an edge.
typedef struct {
    uint64_t ends[2]; ///< The cells of `from` and `to`, the lesser first.
    bool reversed;    ///< Whether that order is against the triangle's.
    hm_vec3 from, to, apex;
    hm_vec3 normal; ///< As long as twice the triangle's area.
} half_edge;

/// Edges are matched by position, since a mesh may list one corner several times.
static uint64_t cell_of(hm_vec3 point) {
    uint64_t cell = 0;
    for (int axis = 0; axis < 3; axis++)
        cell = cell << 21 | ((uint64_t)llround(hm_coordinate(point, axis) / unseen) & 0x1FFFFF);
    return cell;
}

static int by_ends(const void *first, const void *second) {
    const half_edge *a = first, *b = second;
    int end = a->ends[0] == b->ends[0];
    return (a->ends[end] > b->ends[end]) - (a->ends[end] < b->ends[end]);
}

static half_edge *sorted_half_edges(hm_body mesh, size_t *count) {
    half_edge *edges = hm_allocate(3 * mesh.triangle_count, sizeof *edges);
    *count = 0;
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        for (int side = 0; side < 3; side++) {
            const uint32_t *corner = mesh.triangles[i].corner;
            hm_vec3 from = mesh.points.data[corner[side]];
            hm_vec3 to = mesh.points.data[corner[(side + 1) % 3]];
            hm_vec3 apex = mesh.points.data[corner[(side + 2) % 3]];
            uint64_t a = cell_of(from), b = cell_of(to), c = cell_of(apex);
            hm_vec3 normal = hm_cross(hm_sub(to, from), hm_sub(apex, from));
            if (a != b && b != c && c != a)
                edges[(*count)++] =
                    (half_edge){{a < b ? a : b, a < b ? b : a}, a > b, from, to, apex, normal};
        }
    }
    qsort(edges, *count, sizeof *edges, by_ends);
    return edges;
}

/// Whether two triangles continue one flat face. The larger gives the plane, as a sliver's normal
/// is mostly rounding.
static bool continues(const half_edge *a, const half_edge *b) {
    if (hm_length(a->normal) < hm_length(b->normal))
        return continues(b, a);
    hm_vec3 normal = hm_normalize(a->normal);
    bool folded = hm_dot(normal, b->normal) < -unseen * hm_length(hm_sub(a->to, a->from));
    return a->reversed != b->reversed && !folded &&
           fabs(hm_dot(normal, hm_sub(b->apex, a->from))) < unseen / 4;
}

static bool is_crease(const half_edge *sides, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool continued = false;
        for (size_t j = 0; j < count && !continued; j++)
            continued = continues(&sides[i], &sides[j]);
        if (!continued)
            return true;
    }
    return false;
}

static bool is_hidden(const half_edge *sides, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (sides[i].normal.z > 0)
            return false;
    return count > 1;
}

/// A face that is seen edge on counts as looking away, whichever way rounding has tipped it.
static bool faces_eye(const half_edge *side) {
    return hm_normalize(side->normal).z > 0.02;
}

static bool is_outline(const half_edge *sides, size_t count) {
    return count == 2 && faces_eye(&sides[0]) != faces_eye(&sides[1]);
}

static bool is_gentle(const half_edge *sides, size_t count) {
    const double cosine = 0.93; // Of about 21 degrees; the mesh of a sphere bends by 15.
    return count == 2 && !is_outline(sides, count) &&
           hm_dot(hm_normalize(sides[0].normal), hm_normalize(sides[1].normal)) > cosine;
}

hm_crease *hm_creases_of(hm_body mesh, size_t *count) {
    size_t edge_count;
    half_edge *edges = sorted_half_edges(mesh, &edge_count);
    hm_crease *creases = NULL;
    *count = 0;
    for (size_t start = 0, end = 0; start < edge_count; start = end) {
        const half_edge *sides = &edges[start];
        while (end < edge_count && by_ends(sides, &edges[end]) == 0)
            end++;
        if (is_crease(sides, end - start) || is_outline(sides, end - start))
            *HM_APPEND(creases, *count) =
                (hm_crease){sides->from, sides->to, is_hidden(sides, end - start),
                            is_gentle(sides, end - start)};
    }
    free(edges);
    if (*count == 0 && mesh.points.count > 0) {
        hm_vec3 any = mesh.points.data[0], none = {0};
        hm_vec3 from = hm_add(any, farthest_offset(mesh.points, any, none));
        hm_vec3 to = hm_add(from, farthest_offset(mesh.points, from, none));
        *HM_APPEND(creases, *count) = (hm_crease){from, to, false};
    }
    return creases;
}
