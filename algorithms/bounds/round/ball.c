/// The new point is on the new sphere, so that is one of at most 14: those through it and one to
/// three of the old support. The right one has its centre in their hull, and holds the others.
///
/// Each sphere comes from one through fewer points, by sliding its centre at right angles to them
/// (Gärtner 1999). On nearly coplanar points the slide is ill-conditioned, but its error leaves the
/// centre equally far from all of them, so degenerate input needs no case of its own.
#include "algorithms/bounds/round/ball.h"

#include <hullmark/vector.h>

/// Points are taken from the new one. Entry i of the arrays of three is about the ith chosen.
typedef struct {
    hm_vec3 old[4];
    int old_count;

    hm_vec3 edge[3];
    hm_vec3 normal[3];   ///< At right angles to the earlier edges.
    double per_slope[3]; ///< 1 / (normal . edge)

    struct {
        hm_vec3 center;
        unsigned members; ///< A bit for each old point on it.
        double excess;
    } best;
} search;

/// How far a point's squared distance exceeds that of the origin.
static double excess_of(hm_vec3 point, hm_vec3 center) {
    return hm_dot(point, hm_add_scaled(point, center, -2));
}

static bool in_hull(const search *s, int edges, hm_vec3 center) {
    double rest = 1;
    bool inside = true;
    for (int i = edges - 1; i >= 0; i--) {
        double weight = hm_dot(s->normal[i], center) * s->per_slope[i];
        center = hm_add_scaled(center, s->edge[i], -weight);
        rest -= weight;
        inside &= weight >= 0;
    }
    return inside && rest >= 0;
}

/// Keeps the sphere that comes nearest to holding all, and tells whether this one does.
static inline bool consider(search *s, int edges, hm_vec3 center, unsigned members) {
    double excess = 0;
    for (int i = 0; i < s->old_count; i++) {
        double own = excess_of(s->old[i], center);
        excess = own > excess ? own : excess;
    }
    if (!(excess < s->best.excess && in_hull(s, edges, center)))
        return false;
    s->best.center = center;
    s->best.members = members;
    s->best.excess = excess;
    return excess <= 0x1p-48 * hm_dot(center, center);
}

/// Slides the centre along the normal, until the sphere passes through this edge's end too.
static inline hm_vec3 slide(search *s, int i, hm_vec3 edge, hm_vec3 normal, hm_vec3 center) {
    s->edge[i] = edge;
    s->normal[i] = normal;
    s->per_slope[i] = 1 / hm_dot(normal, edge);
    return hm_add_scaled(center, normal, excess_of(edge, center) / 2 * s->per_slope[i]);
}

static void try_spheres(search *s) {
    for (int i = 0; i < s->old_count; i++) {
        hm_vec3 a = s->old[i], of_two = slide(s, 0, a, a, (hm_vec3){0, 0, 0});
        if (consider(s, 1, of_two, 1U << i))
            return;
        for (int j = 0; j < i; j++) {
            hm_vec3 across = hm_cross(hm_cross(a, s->old[j]), a);
            hm_vec3 of_three = slide(s, 1, s->old[j], across, of_two);
            if (consider(s, 2, of_three, 1U << i | 1U << j))
                return;
            for (int k = 0; k < j; k++) {
                hm_vec3 of_four = slide(s, 2, s->old[k], hm_cross(a, across), of_three);
                if (consider(s, 3, of_four, 1U << i | 1U << j | 1U << k))
                    return;
            }
        }
    }
}

void hm_ball_add(hm_ball *ball, hm_vec3 point) {
    search s = {.old_count = ball->count, .best.excess = INFINITY};
    for (int i = 0; i < ball->count; i++)
        s.old[i] = hm_sub(ball->support[i], point);
    try_spheres(&s);

    hm_ball grown = {{hm_add(point, s.best.center), hm_length(s.best.center)}, {point}, 1};
    for (int i = 0; i < ball->count; i++)
        if (s.best.members >> i & 1)
            grown.support[grown.count++] = ball->support[i];
    *ball = grown;
}
