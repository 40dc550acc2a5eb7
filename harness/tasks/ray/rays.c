#include "harness/tasks/ray/rays.h"

#include "common/parameters.h"
#include "common/random.h"
#include "harness/tasks/ray/settings.h"

#include <hullmark/vector.h>

#define CAMERA_DISTANCE 1.5 ///< In sizes of the body.

/// The box around the triangles, and what the settings fix.
typedef struct {
    hm_vec3 center, half;
    double size;
    hm_ray fixed;
    bool has_origin, has_direction;
} range;

static range range_of(const hm_brief *brief) {
    const hm_body *body = &brief->bodies[0];
    hm_vec3 low = body->points.data[body->triangle_count ? body->triangles->corner[0] : 0],
            high = low;
    for (size_t i = 0; i < 3 * body->triangle_count; i++) {
        hm_vec3 corner = body->points.data[body->triangles[i / 3].corner[i % 3]];
        low = hm_min(low, corner);
        high = hm_max(high, corner);
    }
    hm_vec3 half = hm_scale(hm_sub(high, low), 0.5);
    range made = {hm_add(low, half), half, hm_length(half) > 0 ? 2 * hm_length(half) : 1};
    made.has_origin = hm_vector_if_set(&brief->settings[HM_RAY_ORIGIN], &made.fixed.origin);
    made.has_direction =
        hm_vector_if_set(&brief->settings[HM_RAY_DIRECTION], &made.fixed.direction);
    return made;
}

/// The unit vector from one point to another; `otherwise`, if they are the same.
static hm_vec3 towards(hm_vec3 from, hm_vec3 to, hm_vec3 otherwise) {
    hm_vec3 offset = hm_sub(to, from);
    return hm_length(offset) >= HM_SHORTEST_DIRECTION ? hm_normalize(offset) : otherwise;
}

/// A ray through the target. It starts `distance` before it and goes along the unit vector
/// `direction`, unless the settings say otherwise.
static hm_ray ray_through(const range *at, hm_vec3 target, hm_vec3 direction, double distance) {
    if (at->has_origin)
        return (hm_ray){at->fixed.origin, towards(at->fixed.origin, target, direction)};
    if (at->has_direction)
        direction = at->fixed.direction;
    return (hm_ray){hm_add_scaled(target, hm_normalize(direction), -distance), direction};
}

static void shoot(const range *at, gsl_rng *random, hm_ray *rays, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double shares[3];
        for (int axis = 0; axis < 3; axis++)
            shares[axis] = hm_random_between(random, -1, 1);
        hm_vec3 offset = hm_multiply(at->half, (hm_vec3){shares[0], shares[1], shares[2]});
        hm_vec3 direction = hm_random_direction(random);
        rays[i] = ray_through(at, hm_add(at->center, offset), direction,
                              hm_random_between(random, 0, at->size));
    }
}

void hm_across_ray(hm_vec3 direction, hm_vec3 across[2]) {
    hm_vec3 other = hm_dominant_axis(direction) == 2 ? (hm_vec3){0, 1, 0} : (hm_vec3){0, 0, 1};
    across[0] = hm_normalize(hm_cross(direction, other));
    across[1] = hm_normalize(hm_cross(across[0], direction));
}

/// Row by row, through a picture that the box about fills.
static void photograph(range at, gsl_rng *random, hm_ray *rays, size_t count) {
    double distance = CAMERA_DISTANCE * at.size;
    hm_ray view = ray_through(&at, at.center, hm_random_direction(random), distance);
    at.has_origin = !at.has_direction;
    at.fixed.origin = view.origin;
    hm_vec3 across[2], forward = hm_normalize(view.direction);
    hm_across_ray(forward, across);
    for (int i = 0; i < 2; i++)
        across[i] = hm_scale(across[i], hm_dot(hm_abs(across[i]), at.half));
    size_t width = (size_t)ceil(sqrt((double)count)), height = (count + width - 1) / width;
    for (size_t i = 0; i < count; i++) {
        size_t row = i / width, column = i % width;
        double x = (double)(2 * column + 1) / (double)width - 1;
        double y = (double)(2 * row + 1) / (double)height - 1;
        hm_vec3 pixel = hm_add_scaled(hm_add_scaled(at.center, across[0], x), across[1], y);
        rays[i] = ray_through(&at, pixel, forward, distance);
    }
}

void hm_make_rays(const hm_brief *brief, const char *purpose, hm_ray *rays, size_t count) {
    range at = range_of(brief);
    gsl_rng *random = hm_random_create(brief->seed, purpose);
    if (brief->settings[HM_RAY_PATTERN] == HM_RAYS_CAMERA)
        photograph(at, random, rays, count);
    else
        shoot(&at, random, rays, count);
    gsl_rng_free(random);
}
