/// The origin is projected onto the simplex's affine hull; a vertex whose weight is negative is
/// dropped, and the rest are tried again. Projection by modified Gram-Schmidt stays accurate on
/// slivers, where the determinants of Johnson's algorithm cancel.
#include "algorithms/convex/simplex.h"

#include <hullmark/vector.h>

typedef struct {
    hm_vec3 nearest;
    double weights[4]; ///< Zero for the vertices left out.
} projection;

/// Projects onto the span of the vertices in the bit set. Fails if they are not independent.
static bool project(const hm_vec3 *points, unsigned set, projection *result) {
    int last = 31 - __builtin_clz(set);
    hm_vec3 basis[3], residual = points[last];
    double per_length[3], shear[3][3], steps[3];
    int vertex[3], rank = 0;
    for (int i = 0; i < last; i++) {
        if (!(set >> i & 1))
            continue;
        hm_vec3 edge = hm_sub(points[i], points[last]), fresh = edge;
        for (int j = 0; j < rank; j++) {
            shear[rank][j] = hm_dot(fresh, basis[j]) * per_length[j];
            fresh = hm_add_scaled(fresh, basis[j], -shear[rank][j]);
        }
        if (!(hm_dot(fresh, fresh) > 0x1p-100 * hm_dot(edge, edge)))
            return false;
        basis[rank] = fresh;
        per_length[rank] = 1 / hm_dot(fresh, fresh);
        steps[rank] = -hm_dot(residual, fresh) * per_length[rank];
        residual = hm_add_scaled(residual, fresh, steps[rank]);
        vertex[rank++] = i;
    }

    // Near contact the residual is mostly rounding, but its direction must stay perpendicular.
    *result = (projection){.nearest = residual};
    if (rank == 1) {
        double drift = hm_dot(residual, basis[0]) * per_length[0];
        result->nearest = hm_add_scaled(residual, basis[0], -drift);
    } else if (rank == 2) {
        hm_vec3 normal = hm_cross(basis[0], basis[1]);
        result->nearest = hm_scale(normal, hm_dot(normal, residual) / hm_dot(normal, normal));
    } else if (rank == 3) {
        result->nearest = (hm_vec3){0, 0, 0};
    }

    result->weights[last] = 1;
    for (int i = rank - 1; i >= 0; i--) {
        for (int j = i + 1; j < rank; j++)
            steps[i] -= steps[j] * shear[j][i];
        result->weights[vertex[i]] = steps[i];
        result->weights[last] -= steps[i];
    }
    return true;
}

static projection nearest_of(const hm_vec3 *points, unsigned set) {
    projection whole = {0};
    bool independent = project(points, set, &whole);
    projection best = whole;
    double least = INFINITY;
    for (int i = 0; i < 4 && least > 0; i++) {
        if (!(set >> i & 1) || (independent && whole.weights[i] > 0))
            continue;
        // The true nearest point is the one that the dropped vertex does not reach past. That
        // test is first-order in the error, where comparing distances would be second-order.
        projection part = nearest_of(points, set & ~(1U << i));
        double reach = hm_dot(part.nearest, hm_sub(part.nearest, points[i]));
        if (reach < least) {
            best = part;
            least = reach;
        }
    }
    return best;
}

void hm_simplex_reduce(hm_simplex *simplex) {
    hm_vec3 points[4] = {0};
    int count = simplex->count;
    for (int i = 0; i < count; i++)
        points[i] = hm_sub(simplex->vertices[i].on_a, simplex->vertices[i].on_b);
    projection nearest = nearest_of(points, (1U << count) - 1);
    simplex->nearest = nearest.nearest;
    simplex->count = 0;
    for (int i = 0; i < count; i++) {
        if (nearest.weights[i] > 0) {
            simplex->vertices[simplex->count] = simplex->vertices[i];
            simplex->weights[simplex->count++] = nearest.weights[i];
        }
    }
}
