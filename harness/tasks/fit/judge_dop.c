/// DOPs: every slab touches the body on both sides, and the polytope is all that the slabs enclose.
#include "harness/tasks/fit/judge.h"

#include <hullmark/vector.h>

/// The half-spaces normal . (p - origin) <= offset of the body's true DOP.
typedef struct {
    hm_vec3 origin, normals[26];
    double offsets[26];
    int count;
} half_spaces;

/// Normals point from a cube's centre to its faces (6), its corners (8) or its edges (12).
static half_spaces true_dop(int k, const hm_oracle_hull *body) {
    half_spaces dop = {.origin = body->mesh.vertices[0]};
    const bool wanted[] = {false, k != 8, k == 18 || k == 26, k == 8 || k == 14 || k == 26};
    for (int code = 0; code < 27; code++) {
        int x = code % 3 - 1, y = code / 3 % 3 - 1, z = code / 9 - 1;
        if (wanted[x * x + y * y + z * z]) {
            dop.normals[dop.count] = (hm_vec3){x, y, z};
            dop.offsets[dop.count] = hm_oracle_reach(body, dop.origin, dop.normals[dop.count]);
            dop.count++;
        }
    }
    return dop;
}

/// How far a point, taken from the origin, is outside.
static double excess(const half_spaces *dop, hm_vec3 point) {
    double worst = -INFINITY;
    for (int i = 0; i < dop->count; i++)
        worst = fmax(worst, (hm_dot(dop->normals[i], point) - dop->offsets[i]) /
                                hm_length(dop->normals[i]));
    return worst;
}

/// Where three planes meet, by Cramer's rule; false if not in one point.
static bool meet(const half_spaces *dop, int i, int j, int k, hm_vec3 *point) {
    const hm_vec3 *n = dop->normals;
    double determinant = hm_dot(n[i], hm_cross(n[j], n[k]));
    if (determinant == 0)
        return false;
    *point = hm_scale(hm_cross(n[j], n[k]), dop->offsets[i] / determinant);
    *point = hm_add_scaled(*point, hm_cross(n[k], n[i]), dop->offsets[j] / determinant);
    *point = hm_add_scaled(*point, hm_cross(n[i], n[j]), dop->offsets[k] / determinant);
    return true;
}

static bool check_corners(const half_spaces *dop, hm_oracle_hull *proxy, const hm_fit_truth *truth,
                          hm_error *why) {
    for (size_t i = 0; i < proxy->mesh.vertex_count; i++) {
        double outside = excess(dop, hm_sub(proxy->mesh.vertices[i], dop->origin));
        if (outside > truth->tolerance)
            return HM_REJECT(why, "too large: a vertex is %.3g outside the slabs", outside);
    }
    for (int i = 0; i < dop->count; i++) {
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++) {
                hm_vec3 corner;
                if (meet(dop, i, j, k, &corner) && excess(dop, corner) <= 1e-13 * truth->size &&
                    !hm_oracle_hull_holds(proxy, hm_add(corner, dop->origin), truth->tolerance))
                    return HM_REJECT(why, "too small: the polytope lacks a corner of the slabs");
            }
        }
    }
    return true;
}

static bool check_dop(const hm_shape *shape, const hm_fit_truth *truth, hm_error *why) {
    const hm_dop *dop = &shape->dop;
    if (dop->k != 6 && dop->k != 8 && dop->k != 14 && dop->k != 18 && dop->k != 26)
        return HM_REJECT(why, "there is no DOP with k = %d", dop->k);
    double asked = hm_promised(truth->promise, "k");
    if (!isnan(asked) && dop->k != asked)
        return HM_REJECT(why, "it has k = %d, where %g was asked for", dop->k, asked);
    for (int slab = 0; slab < dop->k / 2; slab++) {
        hm_vec3 direction = hm_dop_direction(dop->k, slab);
        if (!hm_check_face(truth, dop->origin, direction, dop->high[slab], why) ||
            !hm_check_face(truth, dop->origin, hm_scale(direction, -1), -dop->low[slab], why))
            return false;
    }
    half_spaces planes = true_dop(dop->k, truth->hull);
    hm_oracle_hull proxy;
    bool right = hm_check_polytope(&shape->polytope, truth, &proxy, why) &&
                 check_corners(&planes, &proxy, truth, why);
    hm_oracle_hull_free(&proxy);
    return right;
}

static void scale_dop(hm_shape *shape, double factor) {
    shape->dop.origin = hm_scale(shape->dop.origin, factor);
    for (int slab = 0; slab < HM_DOP_MOST_SLABS; slab++) {
        shape->dop.low[slab] *= factor;
        shape->dop.high[slab] *= factor;
    }
}

static json_t *show_dop(const hm_shape *shape) {
    json_t *shown = hm_polytope_shape_show(shape);
    json_object_set_new(shown, "k", json_integer(shape->dop.k));
    return shown;
}

const hm_shape_judge hm_dop_judge = {sizeof(hm_dop), scale_dop, check_dop, hm_polytope_shape_volume,
                                     show_dop};
