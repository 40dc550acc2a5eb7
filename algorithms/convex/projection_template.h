/// The body of both functions of projection.h. Define `real`, REAL_EPSILON and PROJECT first.
///
/// The origin is projected onto the simplex's affine hull; a vertex whose weight is negative is
/// dropped, and the rest are tried again. Projection by modified Gram-Schmidt stays accurate on
/// slivers, where the determinants of Johnson's algorithm cancel.
#include "algorithms/convex/projection.h"

#include <math.h>

typedef struct {
    real x, y, z;
} vector;

static vector difference(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static vector scaled(vector v, real factor) {
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

static real dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

typedef struct {
    vector nearest;
    real weights[4];
} projection;

/// Projects onto the span of the vertices in the bit set. Fails if they are not independent.
static bool project(const vector *points, unsigned set, projection *result) {
    int last = 31 - __builtin_clz(set);
    vector basis[3], residual = points[last];
    real per_square[3], shear[3][3], steps[3];
    int vertex[3], rank = 0;
    for (int i = 0; i < last; i++) {
        if (!(set >> i & 1))
            continue;
        vector edge = difference(points[i], points[last]), fresh = edge;
        for (int j = 0; j < rank; j++) {
            shear[rank][j] = dot(fresh, basis[j]) * per_square[j];
            fresh = difference(fresh, scaled(basis[j], shear[rank][j]));
        }
        if (!(dot(fresh, fresh) > 16 * REAL_EPSILON * REAL_EPSILON * dot(edge, edge)))
            return false;
        basis[rank] = fresh;
        per_square[rank] = 1 / dot(fresh, fresh);
        steps[rank] = -dot(residual, fresh) * per_square[rank];
        residual = difference(residual, scaled(fresh, -steps[rank]));
        vertex[rank++] = i;
    }

    // Near contact the residual is mostly rounding, but its direction must stay perpendicular.
    *result = (projection){.nearest = residual};
    if (rank == 1) {
        real drift = dot(residual, basis[0]) * per_square[0];
        result->nearest = difference(residual, scaled(basis[0], drift));
    } else if (rank == 2) {
        vector normal = cross(basis[0], basis[1]);
        result->nearest = scaled(normal, dot(normal, residual) / dot(normal, normal));
    } else if (rank == 3) {
        result->nearest = (vector){0, 0, 0};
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

static projection nearest_of(const vector *points, unsigned set) {
    projection whole = {0};
    bool independent = project(points, set, &whole);
    projection best = whole;
    real least = INFINITY;
    for (int i = 0; i < 4 && least > 0; i++) {
        if (!(set >> i & 1) || (independent && whole.weights[i] > 0))
            continue;
        // The true nearest point is the one that the dropped vertex does not reach past. That
        // test is first-order in the error, where comparing distances would be second-order.
        projection part = nearest_of(points, set & ~(1U << i));
        real reach = dot(part.nearest, difference(part.nearest, points[i]));
        if (!(reach > least)) {
            best = part;
            least = reach;
        }
    }
    return best;
}

hm_projection PROJECT(const hm_vec3 *points, int count) {
    vector widened[4] = {0};
    for (int i = 0; i < count; i++)
        widened[i] = (vector){points[i].x, points[i].y, points[i].z};
    projection found = nearest_of(widened, (1U << count) - 1);
    hm_projection result = {
        {(double)found.nearest.x, (double)found.nearest.y, (double)found.nearest.z}};
    for (int i = 0; i < count; i++)
        result.weights[i] = (double)found.weights[i];
    return result;
}
