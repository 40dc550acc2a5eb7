/// A triangle is the meet of some half-spaces, and each leaves the ray an interval of t.
#include "harness/oracle/rays.h"

#include <hullmark/vector.h>

#include <float.h>
#include <gmp.h>

typedef struct {
    mpq_t at[3];
} vector;

typedef struct {
    vector origin, direction, corners[3], edges[3], normal, inward, axes[3];
    mpq_t first, last, height, slope, term;
    bool bounded, empty;
} clipping;

static void vector_set(vector *v, hm_vec3 value) {
    for (int i = 0; i < 3; i++) {
        mpq_init(v->at[i]);
        mpq_set_d(v->at[i], hm_coordinate(value, i));
    }
}

static void vector_clear(vector *v) {
    mpq_clears(v->at[0], v->at[1], v->at[2], NULL);
}

/// Tells whether the product is other than zero.
static bool cross(vector *product, const vector *a, const vector *b, mpq_t term) {
    bool any = false;
    for (int i = 0; i < 3; i++) {
        mpq_mul(product->at[i], a->at[(i + 1) % 3], b->at[(i + 2) % 3]);
        mpq_mul(term, a->at[(i + 2) % 3], b->at[(i + 1) % 3]);
        mpq_sub(product->at[i], product->at[i], term);
        any |= mpq_sgn(product->at[i]) != 0;
    }
    return any;
}

/// Keeps the t at which side * normal . (x - point) is not negative.
static void keep(clipping *clip, int side, const vector *normal, const vector *point) {
    if (clip->empty)
        return;
    mpq_set_ui(clip->height, 0, 1); // Of the point, above the origin.
    mpq_set_ui(clip->slope, 0, 1);
    for (int i = 0; i < 3; i++) {
        mpq_sub(clip->term, point->at[i], clip->origin.at[i]);
        mpq_mul(clip->term, clip->term, normal->at[i]);
        mpq_add(clip->height, clip->height, clip->term);
        mpq_mul(clip->term, clip->direction.at[i], normal->at[i]);
        mpq_add(clip->slope, clip->slope, clip->term);
    }
    int rise = side * mpq_sgn(clip->slope);
    if (rise == 0) {
        clip->empty = side * mpq_sgn(clip->height) > 0;
        return;
    }
    mpq_div(clip->term, clip->height, clip->slope);
    if (rise > 0 && mpq_cmp(clip->term, clip->first) > 0)
        mpq_set(clip->first, clip->term);
    if (rise < 0 && (!clip->bounded || mpq_cmp(clip->term, clip->last) < 0))
        mpq_set(clip->last, clip->term);
    clip->bounded |= rise < 0;
    clip->empty = clip->bounded && mpq_cmp(clip->first, clip->last) > 0;
}

static void keep_triangle(clipping *clip) {
    keep(clip, 1, &clip->normal, &clip->corners[0]);
    keep(clip, -1, &clip->normal, &clip->corners[0]);
    for (int i = 0; i < 3; i++) {
        cross(&clip->inward, &clip->normal, &clip->edges[i], clip->term);
        keep(clip, 1, &clip->inward, &clip->corners[i]);
    }
}

/// A triangle with no area is the part of its bounding box that is on the line of each edge.
static void keep_collapsed(clipping *clip, const hm_vec3 corners[3]) {
    vector low, high;
    vector_set(&low, hm_min(corners[0], hm_min(corners[1], corners[2])));
    vector_set(&high, hm_max(corners[0], hm_max(corners[1], corners[2])));
    for (int axis = 0; axis < 3; axis++) {
        keep(clip, 1, &clip->axes[axis], &low);
        keep(clip, -1, &clip->axes[axis], &high);
        for (int i = 0; i < 3; i++) {
            cross(&clip->inward, &clip->axes[axis], &clip->edges[i], clip->term);
            keep(clip, 1, &clip->inward, &clip->corners[i]);
            keep(clip, -1, &clip->inward, &clip->corners[i]);
        }
    }
    vector_clear(&low);
    vector_clear(&high);
}

double hm_oracle_triangle_hit_slowly(const hm_vec3 corners[3], const hm_ray *ray) {
    clipping clip = {0};
    vector_set(&clip.origin, ray->origin);
    vector_set(&clip.direction, ray->direction);
    vector_set(&clip.normal, (hm_vec3){0});
    vector_set(&clip.inward, (hm_vec3){0});
    mpq_inits(clip.first, clip.last, clip.height, clip.slope, clip.term, NULL);
    for (int i = 0; i < 3; i++) {
        vector_set(&clip.axes[i], (hm_vec3){i == 0, i == 1, i == 2});
        vector_set(&clip.corners[i], corners[i]);
        vector_set(&clip.edges[i], corners[(i + 1) % 3]);
        for (int axis = 0; axis < 3; axis++)
            mpq_sub(clip.edges[i].at[axis], clip.edges[i].at[axis], clip.corners[i].at[axis]);
    }
    if (cross(&clip.normal, &clip.edges[0], &clip.edges[1], clip.term))
        keep_triangle(&clip);
    else
        keep_collapsed(&clip, corners);
    double t = clip.empty ? INFINITY : mpq_get_d(clip.first);

    vector *const vectors[] = {&clip.origin, &clip.direction, &clip.normal, &clip.inward};
    for (int i = 0; i < 4; i++)
        vector_clear(vectors[i]);
    for (int i = 0; i < 3; i++) {
        vector_clear(&clip.axes[i]);
        vector_clear(&clip.corners[i]);
        vector_clear(&clip.edges[i]);
    }
    mpq_clears(clip.first, clip.last, clip.height, clip.slope, clip.term, NULL);
    return t;
}

typedef struct {
    long double value, error;
} estimate;

static estimate determinant(const long double a[3], const long double b[3],
                            const long double c[3]) {
    long double value = 0, magnitude = 0;
    for (int i = 0; i < 3; i++) {
        long double plus = a[i] * b[(i + 1) % 3] * c[(i + 2) % 3];
        long double minus = a[i] * b[(i + 2) % 3] * c[(i + 1) % 3];
        value += plus - minus;
        magnitude += fabsl(plus) + fabsl(minus);
    }
    return (estimate){value, 6 * LDBL_EPSILON * magnitude};
}

static bool is_precise(estimate e) {
    return e.error < 0x1p-51L * fabsl(e.value);
}

/// Cramer's rule gives t and the corners' weights, each times `whole`. That settles nearly all.
double hm_oracle_triangle_hit(const hm_vec3 corners[3], const hm_ray *ray) {
    long double u[3], v[3], offset[3], back[3];
    for (int i = 0; i < 3; i++) {
        long double base = hm_coordinate(corners[0], i);
        u[i] = hm_coordinate(corners[1], i) - base;
        v[i] = hm_coordinate(corners[2], i) - base;
        offset[i] = hm_coordinate(ray->origin, i) - base;
        back[i] = -hm_coordinate(ray->direction, i);
    }
    estimate whole = determinant(back, u, v);
    estimate weights[3] = {determinant(back, offset, v), determinant(back, u, offset)};
    weights[2] = (estimate){whole.value - weights[0].value - weights[1].value,
                            2 * (whole.error + weights[0].error + weights[1].error)};
    int positive = 0, negative = 0;
    for (int i = 0; i < 3; i++) {
        positive += weights[i].value > weights[i].error;
        negative += weights[i].value < -weights[i].error;
    }
    if (positive && negative)
        return INFINITY;
    estimate t = determinant(offset, u, v);
    if (positive + negative < 3 || !is_precise(whole) || !is_precise(t))
        return hm_oracle_triangle_hit_slowly(corners, ray);
    return t.value / whole.value < 0 ? INFINITY : (double)(t.value / whole.value);
}
