/// The least rectangle has a side on an edge of the outline (Freeman and Shapira 1975), and
/// rotating calipers visit all of those in one turn (Toussaint 1983).
#include "algorithms/bounds/obb/rectangle.h"

#include "algorithms/core/predicates.h"

#include <hullmark/vector.h>

#include <stdlib.h>

static int by_x_then_y(const void *first, const void *second) {
    const hm_vec3 *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static bool turns_left(hm_vec3 a, hm_vec3 b, hm_vec3 c) {
    return hm_orientation(a, b, c, (hm_vec3){a.x, a.y, 1}) > 0;
}

/// Andrew's monotone chain. Returns the number of corners, which run counter-clockwise.
static size_t trace_outline(const hm_vec3 *sorted, size_t count, hm_vec3 *outline) {
    size_t length = 0;
    for (int upper = 0; upper < 2; upper++) {
        size_t kept = length;
        for (size_t i = 0; i < count; i++) {
            hm_vec3 next = sorted[upper ? count - 1 - i : i];
            while (length >= kept + 2 &&
                   !turns_left(outline[length - 2], outline[length - 1], next))
                length--;
            outline[length++] = next;
        }
        length--; // Each chain ends where the other begins.
    }
    return length;
}

/// Moves a caliper forwards for as long as the outline rises along the direction.
static size_t advance(hm_points outline, size_t at, hm_vec3 direction) {
    const hm_vec3 *p = outline.data;
    size_t n = outline.count, last = at + n;
    while (at < last && hm_dot(hm_sub(p[(at + 1) % n], p[at % n]), direction) > 0)
        at++;
    return at;
}

static size_t later(size_t a, size_t b) {
    return a > b ? a : b;
}

static void turn_calipers(hm_points outline, hm_vec3 axes[3]) {
    const hm_vec3 *p = outline.data;
    size_t n = outline.count, right = 0, top = 0, left = 0;
    double least = INFINITY;
    for (size_t edge = 0; edge < n; edge++) {
        hm_vec3 along = hm_normalize(hm_sub(p[(edge + 1) % n], p[edge]));
        hm_vec3 up = {-along.y, along.x, 0};
        right = advance(outline, later(right, edge), along);
        top = advance(outline, later(top, right), up);
        left = advance(outline, later(left, top), hm_scale(along, -1));
        double area = hm_dot(hm_sub(p[right % n], p[left % n]), along) *
                      hm_dot(hm_sub(p[top % n], p[edge]), up);
        if (area < least && hm_dot(along, along) > 0.5) {
            least = area;
            axes[0] = along;
            axes[1] = up;
        }
    }
}

hm_status hm_least_rectangle(hm_vec3 *points, size_t count, hm_vec3 axes[3]) {
    hm_vec3 *outline = malloc(2 * count * sizeof *outline);
    if (!outline)
        return HM_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        points[i].z = 0;
    qsort(points, count, sizeof *points, by_x_then_y);
    for (int i = 0; i < 3; i++)
        axes[i] = hm_pose_identity().rotation[i];
    turn_calipers((hm_points){outline, trace_outline(points, count, outline)}, axes);
    free(outline);
    return HM_OK;
}
