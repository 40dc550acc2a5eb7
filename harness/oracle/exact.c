#include "harness/oracle/exact.h"

#include <hullmark/vector.h>

#include <gmp.h>

/// Adds the determinant of b - a, c - a and point - a.
static void add_determinant(mpq_t sum, hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 point) {
    const hm_vec3 ends[3] = {b, c, point};
    mpq_t m[3][3], term;
    mpq_init(term);
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++) {
            mpq_init(m[row][axis]);
            mpq_set_d(m[row][axis], hm_coordinate(ends[row], axis));
            mpq_set_d(term, hm_coordinate(a, axis));
            mpq_sub(m[row][axis], m[row][axis], term);
        }
    }
    for (int i = 0; i < 3; i++) {
        for (int step = 1; step <= 2; step++) {
            mpq_mul(term, m[0][i], m[1][(i + step) % 3]);
            mpq_mul(term, term, m[2][(i + 2 * step) % 3]);
            (step == 1 ? mpq_add : mpq_sub)(sum, sum, term);
        }
    }
    for (int i = 0; i < 9; i++)
        mpq_clear(m[i / 3][i % 3]);
    mpq_clear(term);
}

int hm_oracle_side_slowly(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 point) {
    mpq_t determinant;
    mpq_init(determinant);
    add_determinant(determinant, a, b, c, point);
    int sign = mpq_sgn(determinant);
    mpq_clear(determinant);
    return sign;
}

double hm_oracle_volume_slowly(const hm_polytope *mesh) {
    const hm_vec3 *v = mesh->vertices;
    mpq_t sum;
    mpq_init(sum);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corner = mesh->triangles[i].corner;
        add_determinant(sum, v[0], v[corner[0]], v[corner[1]], v[corner[2]]);
    }
    double volume = mpq_get_d(sum) / 6;
    mpq_clear(sum);
    return volume;
}

int hm_oracle_side(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 point) {
    hm_vec3 u = hm_sub(b, a), v = hm_sub(c, a), w = hm_sub(point, a);
    hm_vec3 span = hm_max(hm_abs(u), hm_max(hm_abs(v), hm_abs(w)));
    // Each of the determinant's six terms is at most the product of the spans.
    double determinant = hm_dot(hm_cross(u, v), w), bound = span.x * span.y * span.z;
    bool in_range = span.x > 1e-90 && span.y > 1e-90 && span.z > 1e-90 && isfinite(determinant);
    if (in_range && fabs(determinant) > 2e-14 * bound)
        return determinant > 0 ? 1 : -1;
    if (span.x == 0 || span.y == 0 || span.z == 0)
        return 0;
    if (hm_equal(point, a) || hm_equal(point, b) || hm_equal(point, c))
        return 0;
    return hm_oracle_side_slowly(a, b, c, point);
}
