#include "harness/tasks/ray/judge.h"

#include "harness/oracle/triangles.h"
#include "harness/tasks/ray/rays.h"

#include <hullmark/vector.h>

hm_ray_truth hm_ray_truth_of(const hm_body *body) {
    return (hm_ray_truth){*body, hm_extent_of(body->points), hm_oracle_target_create(body)};
}

/// A peer's ray is rounded, so it may pass an outline that the true ray grazes, or start past a
/// surface that the true ray starts on. This looks for a ray within the allowance that goes as far
/// without a hit. One that slips between two neighbours has no such excuse.
static bool a_near_ray_gets_to(const hm_ray_truth *truth, const hm_ray *ray, double t,
                               double allowance) {
    hm_vec3 across[2];
    hm_across_ray(ray->direction, across);
    double slack = allowance / hm_length(ray->direction);
    for (int i = 0; i < 2 * 25; i++) {
        int column = i % 5 - 2, row = i / 5 % 5 - 2;
        double ahead = i < 25 ? 0 : slack;
        hm_vec3 shift = hm_add_scaled(hm_scale(across[0], column), across[1], row);
        shift = hm_add_scaled(hm_scale(shift, allowance / 3), ray->direction, ahead);
        hm_ray near = {hm_add(ray->origin, shift), ray->direction};
        if (ahead + hm_oracle_first_hit(truth->target, &near) + slack >= t)
            return true;
    }
    return false;
}

/// Whether the triangle is there at `t`: on the ray itself, or for a peer, beside it.
static bool check_triangle(const hm_body *body, const hm_ray *ray, hm_hit hit, double allowance,
                           bool peer, hm_error *why) {
    if (hit.triangle >= body->triangle_count)
        return HM_REJECT(why, "there is no triangle %u", hit.triangle);
    hm_vec3 corners[3], point = hm_add_scaled(ray->origin, ray->direction, hit.t);
    for (int i = 0; i < 3; i++)
        corners[i] = body->points.data[body->triangles[hit.triangle].corner[i]];
    double t = hm_oracle_triangle_hit(corners, ray);
    if (fabs(hit.t - t) * hm_length(ray->direction) <= allowance ||
        (peer &&
         hm_oracle_triangle_distance(corners, (hm_vec3[]){point, point, point}) <= allowance))
        return true;
    if (t == INFINITY)
        return HM_REJECT(why, "the ray misses triangle %u", hit.triangle);
    return HM_REJECT(why, "triangle %u is at t = %.15g, not %.15g", hit.triangle, t, hit.t);
}

bool hm_check_hit(const hm_ray_truth *truth, const hm_ray *ray, double first, hm_hit hit,
                  const hm_promise *promise, hm_error *why) {
    if (!(hit.t >= 0))
        return HM_REJECT(why, "t is %g", hit.t);
    double allowance = hm_allowed_error(promise->tolerance, truth->extent.size,
                                        fmax(truth->extent.largest, hm_length(ray->origin)));
    if (hit.t < INFINITY && !check_triangle(&truth->body, ray, hit, allowance, promise->peer, why))
        return false;
    if (hit.t < INFINITY && promise->guarantee == HM_HEURISTIC)
        return true;
    double promised = hit.t / (1 + promise->eps);
    if (promised <= first + allowance / hm_length(ray->direction) ||
        (promise->peer && a_near_ray_gets_to(truth, ray, promised, allowance)))
        return true;
    if (hit.t == INFINITY)
        return HM_REJECT(why, "it misses, but the ray hits at t = %.15g", first);
    return HM_REJECT(why, "the first hit is at t = %.15g, not %.15g", first, hit.t);
}
