/// Wolfe's nearest point (1976) of the shapes' difference, in long doubles, by trying every face of
/// a simplex. A poor step can delay a verdict but not falsify it: the upper bound is the length of
/// a true blend of points, and the lower bound a true support plane.
#include "harness/oracle/convex.h"

#include "harness/oracle/shapes.h"

#include <hullmark/vector.h>

enum { MOST_STEPS = 200 };

typedef struct {
    long double x, y, z;
} wide;

static wide widen(hm_vec3 v) {
    return (wide){v.x, v.y, v.z};
}

static wide plus(wide a, wide b, long double factor) {
    return (wide){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static long double dot(wide a, wide b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static wide cross(wide a, wide b) {
    return (wide){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static wide times(const hm_affine *transform, hm_vec3 v) {
    const hm_vec3 *m = transform->rows;
    return (wide){dot(widen(m[0]), widen(v)), dot(widen(m[1]), widen(v)),
                  dot(widen(m[2]), widen(v))};
}

static wide anchor_of(hm_oracle_image image) {
    return plus(times(image.transform, hm_oracle_shape_anchor(image.shape)),
                widen(image.transform->translation), 1);
}

static wide support_of(hm_oracle_image image, hm_vec3 direction) {
    hm_vec3 local = hm_unrotate(image.transform->rows, direction);
    return times(image.transform, hm_oracle_shape_support(image.shape, local));
}

typedef struct {
    wide corners[4];
    int count;
    long double distance_squared; ///< Of a blend of the corners.
    wide outward; ///< From the origin to it, square to the face however near that is.
} face;

/// Projects the origin onto the face's span. Fails if it lands outside the face.
static bool project(face *f) {
    const wide *p = f->corners;
    wide u = plus(p[1], p[0], -1), v = plus(p[2], p[0], -1), normal = cross(u, v);
    long double weights[4] = {1};
    bool surely_inside = f->count == 4; // A slim tetrahedron's signs are surer than its blend.
    f->outward = p[0];
    if (f->count == 2) {
        weights[0] = dot(p[1], u), weights[1] = -dot(p[0], u);
        f->outward = cross(cross(u, p[0]), u);
    } else if (f->count == 3) {
        for (int i = 0; i < 3; i++)
            weights[i] =
                dot(normal, cross(p[(i + 1) % 3], plus(p[(i + 2) % 3], p[(i + 1) % 3], -1)));
        f->outward = plus((wide){0}, normal, dot(normal, p[0]));
    } else if (f->count == 4) {
        for (int i = 0; i < 4; i++) {
            wide base = p[(i + 1) % 4];
            u = plus(p[(i + 2) % 4], base, -1), v = plus(p[(i + 3) % 4], base, -1);
            weights[i] = dot(cross(u, v), base) * (i % 2 ? -1 : 1);
            surely_inside &=
                weights[i] * weights[i] > 0x1p-116 * dot(u, u) * dot(v, v) * dot(base, base);
        }
        f->outward = (wide){0};
    }
    long double total = weights[0] + weights[1] + weights[2] + weights[3];
    wide blend = {0};
    for (int i = 0; i < f->count; i++) {
        if (!(weights[i] * total > 0))
            return false;
        blend = plus(blend, p[i], weights[i] / total);
    }
    f->distance_squared = surely_inside ? 0 : dot(blend, blend);
    return true;
}

/// The nearest of the faces that the new corner makes with the old ones.
static face nearest_with(const face *old, wide corner) {
    face nearest = {.distance_squared = INFINITY};
    for (unsigned chosen = 0; chosen < 1U << old->count; chosen++) {
        face f = {{corner}, 1};
        for (int i = 0; i < old->count; i++)
            if (chosen >> i & 1)
                f.corners[f.count++] = old->corners[i];
        if (project(&f) && f.distance_squared <= nearest.distance_squared)
            nearest = f;
    }
    return nearest;
}

static hm_vec3 unit_along(wide v) {
    long double length = sqrtl(dot(v, v));
    return (hm_vec3){(double)(v.x / length), (double)(v.y / length), (double)(v.z / length)};
}

hm_meeting hm_oracle_images_meet(hm_oracle_image a, hm_oracle_image b, double allowance) {
    wide across = plus(anchor_of(b), anchor_of(a), -1);
    face nearest = {.outward = dot(across, across) > 0 ? across : (wide){1}};
    long double size = 0, lower = -INFINITY;
    for (int step = 0; step < MOST_STEPS && dot(nearest.outward, nearest.outward) > 0; step++) {
        hm_vec3 towards_b = unit_along(nearest.outward);
        wide on_a = support_of(a, towards_b), on_b = support_of(b, hm_scale(towards_b, -1));
        wide corner = plus(plus(across, on_b, 1), on_a, -1);
        size = fmaxl(size, sqrtl(dot(on_a, on_a) + dot(on_b, on_b)));
        lower = fmaxl(lower, dot(corner, widen(towards_b)));
        if (lower > allowance)
            return HM_SHAPES_APART;
        nearest = nearest_with(&nearest, corner);
        long double upper = sqrtl(nearest.distance_squared);
        if (upper <= 0x1p-50 * size)
            return HM_SHAPES_MEET;
        if (upper <= allowance && lower > 0x1p-50 * size)
            break;
    }
    return HM_SHAPES_GRAZE;
}

static hm_meeting meeting_at(long double gap, double allowance) {
    return gap <= 0 ? HM_SHAPES_MEET : gap > allowance ? HM_SHAPES_APART : HM_SHAPES_GRAZE;
}

static long double widest_gap(const hm_dop *a, const hm_dop *b) {
    wide across = plus(widen(b->origin), widen(a->origin), -1);
    long double gap = -INFINITY;
    for (int slab = 0; slab < a->k / 2; slab++) {
        hm_vec3 direction = hm_dop_direction(a->k, slab);
        long double shift = dot(widen(direction), across);
        gap = fmaxl(gap, fmaxl(shift + b->low[slab] - a->high[slab],
                               a->low[slab] - (shift + b->high[slab])) /
                             hm_length(direction));
    }
    return gap;
}

hm_meeting hm_oracle_shapes_meet(const hm_shape *a, const hm_shape *b, double allowance) {
    if (a->type == HM_SHAPE_DOP)
        return meeting_at(widest_gap(&a->dop, &b->dop), allowance);
    if (a->type == HM_SHAPE_AABB && b->type == HM_SHAPE_AABB) {
        hm_vec3 gaps = hm_sub(hm_max(a->aabb.min, b->aabb.min), hm_min(a->aabb.max, b->aabb.max));
        return meeting_at(fmax(gaps.x, fmax(gaps.y, gaps.z)), allowance);
    }
    hm_affine world = hm_affine_identity();
    return hm_oracle_images_meet((hm_oracle_image){a, &world}, (hm_oracle_image){b, &world},
                                 allowance);
}
