/// Triangles are apart if the origin is outside their Minkowski difference, and so also outside
/// that difference thickened by a small enough cube. This is a solid however the triangles lie, and
/// each of its faces is spanned by two of nine directions: their six edges, and the cube's three.
#include "harness/oracle/crossing.h"

#include "harness/oracle/exact.h"

#include <hullmark/vector.h>

#include <float.h>
#include <gmp.h>
#include <limits.h>

enum { CORNERS = 6, EDGES = 6, DIRECTIONS = 9 };

/// The corner at which an edge ends. A's corners and edges come first, then B's.
static int end_of(int edge) {
    return edge / 3 * 3 + (edge + 1) % 3;
}

typedef struct {
    mpz_t corners[CORNERS][3], directions[DIRECTIONS][3];
    mpz_t axis[3], heights[CORNERS];
} exact_pair;

/// Doubles are rationals. These are their numerators over a common denominator.
static void set_exactly(exact_pair *pair, const hm_vec3 a[3], const hm_vec3 b[3]) {
    for (int k = 0; k < 3; k++) {
        int exponents[CORNERS], least = INT_MAX;
        for (int i = 0; i < CORNERS; i++) {
            double fraction = frexp(hm_coordinate(i < 3 ? a[i] : b[i - 3], k), &exponents[i]);
            mpz_set_d(pair->corners[i][k], ldexp(fraction, DBL_MANT_DIG));
            least = exponents[i] < least ? exponents[i] : least;
        }
        for (int i = 0; i < CORNERS; i++)
            mpz_mul_2exp(pair->corners[i][k], pair->corners[i][k],
                         (mp_bitcnt_t)(exponents[i] - least));
        for (int i = 0; i < EDGES; i++)
            mpz_sub(pair->directions[i][k], pair->corners[end_of(i)][k], pair->corners[i][k]);
        for (int i = EDGES; i < DIRECTIONS; i++)
            mpz_set_ui(pair->directions[i][k], i - EDGES == k);
    }
}

static bool parted_exactly(exact_pair *pair, mpz_t u[3], mpz_t v[3]) {
    for (int k = 0; k < 3; k++) {
        mpz_mul(pair->axis[k], u[(k + 1) % 3], v[(k + 2) % 3]);
        mpz_submul(pair->axis[k], u[(k + 2) % 3], v[(k + 1) % 3]);
    }
    for (int i = 0; i < CORNERS; i++) {
        mpz_set_ui(pair->heights[i], 0);
        for (int k = 0; k < 3; k++)
            mpz_addmul(pair->heights[i], pair->axis[k], pair->corners[i][k]);
    }
    int above = 0, below = 0;
    for (int i = 0; i < 9; i++) {
        int order = mpz_cmp(pair->heights[i / 3], pair->heights[3 + i % 3]);
        above += order > 0;
        below += order < 0;
    }
    return above == 9 || below == 9;
}

static void visit_numbers(exact_pair *pair, void (*visit)(mpz_ptr)) {
    for (int k = 0; k < 3; k++) {
        for (int i = 0; i < CORNERS; i++)
            visit(pair->corners[i][k]);
        for (int i = 0; i < DIRECTIONS; i++)
            visit(pair->directions[i][k]);
        visit(pair->axis[k]);
    }
    for (int i = 0; i < CORNERS; i++)
        visit(pair->heights[i]);
}

bool hm_oracle_triangles_meet_slowly(const hm_vec3 a[3], const hm_vec3 b[3]) {
    exact_pair pair;
    visit_numbers(&pair, mpz_init);
    set_exactly(&pair, a, b);
    bool parted = false;
    for (int i = 1; i < DIRECTIONS; i++)
        for (int j = 0; j < i && !parted; j++)
            parted = parted_exactly(&pair, pair.directions[i], pair.directions[j]);
    visit_numbers(&pair, mpz_clear);
    return !parted;
}

typedef struct {
    hm_vec3 corners[CORNERS]; ///< From the first.
    hm_vec3 directions[DIRECTIONS];
    double reach;
} rough_pair;

static double magnitude(hm_vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static rough_pair set_roughly(const hm_vec3 a[3], const hm_vec3 b[3]) {
    const hm_vec3 corners[CORNERS] = {a[0], a[1], a[2], b[0], b[1], b[2]};
    rough_pair pair = {.directions = {[EDGES] = {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int i = 0; i < CORNERS; i++) {
        pair.corners[i] = hm_sub(corners[i], corners[0]);
        pair.directions[i] = hm_sub(corners[end_of(i)], corners[i]);
        pair.reach += magnitude(pair.corners[i]);
    }
    return pair;
}

static double greatest(hm_vec3 v) {
    double most = v.x > v.y ? v.x : v.y;
    return most > v.z ? most : v.z;
}

/// In lengths of the axis, and negative where their shadows on it overlap.
static double gap_along(const rough_pair *pair, hm_vec3 axis) {
    hm_vec3 a = hm_rotate(pair->corners, axis), b = hm_rotate(pair->corners + 3, axis);
    return -fmin(greatest(a) + greatest(hm_scale(b, -1)), greatest(b) + greatest(hm_scale(a, -1)));
}

bool hm_oracle_triangles_meet(const hm_vec3 a[3], const hm_vec3 b[3]) {
    for (int i = 0; i < 9; i++)
        if (hm_equal(a[i / 3], b[i % 3]))
            return true;
    rough_pair pair = set_roughly(a, b);
    bool surely_deep = true;
    for (int i = 1; i < DIRECTIONS && pair.reach < 1e90; i++) {
        if (i == EDGES && surely_deep) // The difference is a solid already.
            return true;
        for (int j = 0; j < i; j++) {
            hm_vec3 u = pair.directions[i], v = pair.directions[j];
            double doubt = 0x1p-46 * magnitude(u) * magnitude(v) * pair.reach + 1e-200;
            double gap = gap_along(&pair, hm_cross(u, v));
            if (gap > doubt)
                return false;
            surely_deep &= gap < -doubt;
        }
    }
    return hm_oracle_triangles_meet_slowly(a, b);
}

static double depth_along(const rough_pair *pair, hm_vec3 u, hm_vec3 v) {
    hm_vec3 axis = hm_normalize(hm_cross(u, v));
    return magnitude(axis) > 0 ? -gap_along(pair, axis) : INFINITY;
}

double hm_oracle_crossing_depth(const hm_vec3 a[3], const hm_vec3 b[3]) {
    rough_pair pair = set_roughly(a, b);
    hm_vec3 normal = hm_normalize(hm_cross(pair.directions[0], pair.directions[1]));
    bool coplanar = magnitude(normal) > 0;
    for (int i = 0; i < 3 && coplanar; i++)
        coplanar = hm_oracle_side(a[0], a[1], a[2], b[i]) == 0;

    double depth = INFINITY;
    for (int i = 0; coplanar && i < EDGES; i++)
        depth = fmin(depth, depth_along(&pair, pair.directions[i], normal));
    for (int i = 0; !coplanar && i < DIRECTIONS; i++)
        for (int j = 0; j < i; j++)
            depth = fmin(depth, depth_along(&pair, pair.directions[i], pair.directions[j]));
    return depth;
}
