/// Two boxes are apart if one of 15 axes parts them: each box's three face normals, and the nine
/// products of their edges (Gottschalk, Lin and Manocha 1996). These tests take the axes three at
/// a time and never branch, since near contact a branch is a coin's toss.
#include "algorithms/convex/box_kernel.h"

#include "algorithms/core/quad.h"
#include "algorithms/shapes/moving.h"

/// B as A sees it. Index i is A's axis, and lane j is B's.
typedef struct {
    hm_quad axes[3], sizes[3]; ///< B's axes, and their magnitudes. The spare lane has the offset.
    hm_quad offset[3];         ///< From A's centre to B's.
    hm_quad half_a[3], half_b;
} box_pair;

HM_INLINE hm_quad_mask parted_by_faces_of_a(const box_pair *p, hm_quad half_a) {
    // The spare lane of half_b is -1, which takes the offset from B's reach.
    hm_quad terms[3] = {p->sizes[0] * p->half_b, p->sizes[1] * p->half_b, p->sizes[2] * p->half_b};
    return quad_below(half_a, -quad_sums(terms));
}

HM_INLINE hm_quad_mask parted_by_faces_of_b(const box_pair *p) {
    hm_quad reach = p->half_b, distance = p->offset[0] * p->axes[0];
    for (int i = 0; i < 3; i++)
        reach = quad_multiply_add(p->half_a[i], p->sizes[i], reach);
    for (int i = 1; i < 3; i++)
        distance = quad_multiply_add(p->offset[i], p->axes[i], distance);
    return quad_below(reach, quad_abs(distance));
}

/// Crosses B's edges with A's third axis, the one that is neither u nor v.
///
/// The usual test reads B's reach from the matrix, as an entry equals its cofactor. Between nearly
/// parallel edges that entry is all rounding, and needs an epsilon. The cofactor itself errs in
/// proportion to the length of the axis, as do the other terms, so A's slack covers them all.
HM_INLINE hm_quad_mask parted_by_edges(const box_pair *p, int u, int v) {
    hm_quad cofactor = quad_abs(
        quad_determinant(p->axes[u], p->axes[v], quad_next(p->axes[u]), quad_next(p->axes[v])));
    hm_quad reach = quad_multiply_add(p->half_a[u], p->sizes[v], p->half_a[v] * p->sizes[u]);
    reach = quad_multiply_add(cofactor, quad_next(p->half_b), reach);
    reach = quad_multiply_add(quad_previous(cofactor), quad_previous(p->half_b), reach);
    hm_quad distance = quad_determinant(p->offset[u], p->offset[v], p->axes[u], p->axes[v]);
    return quad_below(reach, quad_abs(distance));
}

bool HM_KERNEL(hm_obbs_meet)(const hm_obb *a, const hm_obb *b) {
    const double *ha = a->half_extents, *hb = b->half_extents;
    double slack = HM_SLACK * (ha[0] + hb[0]); // The longest are first.
    hm_quad3 seen = quad_of_points(b->axes, hm_sub(b->center, a->center));
    box_pair pair;
    pair.half_b = quad_of(hb[0], hb[1], hb[2], -1);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        pair.axes[i] = quad_dot(quad_splat3(a->axes[i]), seen);
        pair.sizes[i] = quad_abs(pair.axes[i]);
        pair.offset[i] = quad_splat(pair.axes[i][3]);
        pair.half_a[i] = quad_splat(ha[i]) + slack;
    }
    return !quad_any(parted_by_faces_of_a(&pair, quad_of(ha[0], ha[1], ha[2], 0) + slack) |
                     parted_by_faces_of_b(&pair) | parted_by_edges(&pair, 1, 2) |
                     parted_by_edges(&pair, 2, 0) | parted_by_edges(&pair, 0, 1));
}

/// Three extents, one to a lane.
typedef struct {
    hm_quad3 vectors;
    hm_quad magnitudes;
} extents;

typedef struct {
    hm_quad3 offset;
    double noise, margin;
    hm_quad_mask parted, inside, unsure;
} trial;

/// A box's extents in each of their three rotations.
HM_INLINE void spread(const hm_actor_box *box, extents turns[3]) {
    hm_quad3 first = quad_of_points(box->extents, (hm_vec3){0, 0, 0});
    turns[0] = (extents){first, quad_magnitude(first)};
    for (int i = 1; i < 3; i++)
        turns[i] = (extents){quad_next3(turns[i - 1].vectors), quad_next(turns[i - 1].magnitudes)};
}

HM_INLINE hm_quad reach_along(hm_quad3 axis, const extents *u, const extents *v) {
    return quad_abs(quad_dot(axis, u->vectors)) + quad_abs(quad_dot(axis, v->vectors));
}

/// Tries the axes across the first two extents. Only the other four reach along them.
HM_INLINE void try_axes(trial *boxes, const extents *const six[6]) {
    hm_quad3 axis = quad_cross(six[0]->vectors, six[1]->vectors);
    hm_quad length = quad_magnitude(axis), longest = six[0]->magnitudes * six[1]->magnitudes;
    hm_quad gap = quad_abs(quad_dot(axis, boxes->offset)) - reach_along(axis, six[2], six[3]) -
                  reach_along(axis, six[4], six[5]);
    hm_quad doubt = quad_multiply_add(longest, quad_splat(boxes->noise), length * boxes->margin);
    hm_quad_mask inside = quad_below(gap, -doubt);
    boxes->parted |= quad_below(doubt, gap);
    boxes->inside |= inside;
    boxes->unsure |= ~inside & quad_below(0x1p-50 * longest, length); // Parallel edges have no say.
}

hm_box_verdict HM_KERNEL(hm_actor_boxes_meet)(const hm_actor_box *a, const hm_actor_box *b) {
    extents u[3], v[3];
    spread(a, u);
    spread(b, v);
    hm_quad sizes = u[0].magnitudes + v[0].magnitudes;
    trial boxes = {quad_splat3(hm_sub(b->center, a->center)),
                   0x1p-46 * (sizes[0] + sizes[1] + sizes[2]), a->margin + b->margin};
    try_axes(&boxes, (const extents *[]){u, u + 1, u + 2, v, v + 1, v + 2});
    try_axes(&boxes, (const extents *[]){v, v + 1, v + 2, u, u + 1, u + 2});
    try_axes(&boxes, (const extents *[]){u, v, u + 1, u + 2, v + 1, v + 2});
    try_axes(&boxes, (const extents *[]){u, v + 1, u + 1, u + 2, v, v + 2});
    try_axes(&boxes, (const extents *[]){u, v + 2, u + 1, u + 2, v, v + 1});
    bool parted = quad_any(boxes.parted), unsure = quad_any(boxes.unsure);
    bool meet = quad_any(boxes.inside) && !unsure;
    return parted == meet ? HM_BOXES_UNSURE : (hm_box_verdict)meet;
}
