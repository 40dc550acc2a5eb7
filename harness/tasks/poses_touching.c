/// Poses in half of which the bodies touch. A spot of B's surface is held within some reach of a
/// spot of A's. With no reach they always touch, and with a long one never, so we bisect for it.
#include "harness/tasks/poses.h"

#include "common/memory.h"
#include "common/random.h"
#include "harness/tasks/path.h"

#include <stdlib.h>

enum { SAMPLED_POSES = 160, BISECTIONS = 12, TRIES_A_LEG = 16 };

typedef struct {
    hm_vec3 point;
    hm_vec3 outward; ///< The normal that points away from the middle of the body.
} spot;

typedef struct {
    const hm_oracle_body *a, *b;
    hm_placing *path;
    spot *on_a, *on_b;
    size_t count;
} hovering;

static spot random_spot(const hm_oracle_body *body, gsl_rng *random) {
    const hm_body *mesh = &body->surface;
    const uint32_t *corner =
        mesh->triangles[gsl_rng_uniform_int(random, mesh->triangle_count)].corner;
    hm_vec3 origin = mesh->points.data[corner[0]];
    hm_vec3 u = hm_sub(mesh->points.data[corner[1]], origin);
    hm_vec3 v = hm_sub(mesh->points.data[corner[2]], origin);
    double out = sqrt(hm_random_between(random, 0, 1)), round = hm_random_between(random, 0, 1);
    hm_vec3 point = hm_add_scaled(origin, hm_add_scaled(u, hm_sub(v, u), round), out);
    hm_vec3 normal = hm_normalize(hm_cross(u, v));
    return (spot){point,
                  hm_scale(normal, hm_dot(normal, hm_sub(point, body->middle)) < 0 ? -1 : 1)};
}

/// Where a spot glides in a leg: no farther than `stride`, lest it stray from the surface.
static spot next_spot(const hm_oracle_body *body, spot from, double stride, gsl_rng *random) {
    for (int i = 0; i < TRIES_A_LEG; i++) {
        spot to = random_spot(body, random);
        if (hm_distance_squared(from.point, to.point) <= stride * stride)
            return to;
    }
    return from;
}

static spot *make_spots(const hm_oracle_body *body, hm_motion motion, double stride,
                        gsl_rng *random, size_t count) {
    spot *spots = hm_allocate(count, sizeof *spots);
    spot to = random_spot(body, random), from = to;
    for (size_t i = 0; i < count; i++) {
        if (motion == HM_MOTION_RANDOM) {
            spots[i] = random_spot(body, random);
            continue;
        }
        double share = (double)(i % HM_FRAMES_A_LEG) / HM_FRAMES_A_LEG;
        if (share == 0) {
            from = to;
            to = next_spot(body, from, stride, random);
        }
        spots[i] = (spot){hm_add_scaled(from.point, hm_sub(to.point, from.point), share),
                          hm_add_scaled(from.outward, hm_sub(to.outward, from.outward), share)};
    }
    return spots;
}

/// The offset leans out of the larger body. Otherwise a small body would be inside a large solid
/// one half the time, whatever the reach.
static hm_pose pose_at(const hovering *pair, size_t i, double reach) {
    const hm_placing *place = &pair->path[i];
    hm_vec3 lean = pair->a->size >= pair->b->size
                       ? pair->on_a[i].outward
                       : hm_scale(hm_rotate(place->rotation, pair->on_b[i].outward), -1);
    hm_vec3 offset = hm_scale(hm_add_scaled(place->direction, lean, 0.6), place->phase * reach);
    return hm_pose_carrying(place, pair->on_b[i].point, hm_add(pair->on_a[i].point, offset));
}

static bool most_touch(const hovering *pair, double reach) {
    size_t touching = 0, apart = 0;
    for (size_t i = 0; 2 * touching <= SAMPLED_POSES && 2 * apart < SAMPLED_POSES; i++) {
        hm_pose pose = pose_at(pair, i * pair->count / SAMPLED_POSES, reach);
        ++*(hm_oracle_touch(pair->a, pair->b, &pose) ? &touching : &apart);
    }
    return touching > apart;
}

static double find_reach(const hovering *pair) {
    double larger = fmax(pair->a->size, pair->b->size);
    double farthest = fmax(hm_length(pair->a->middle), hm_length(pair->b->middle));
    // At a shorter reach than `low`, rounding would decide many of the contacts.
    double low = 0x1p-20 * larger + 0x1p-36 * farthest, high = 16 * larger;
    if (low >= high || !most_touch(pair, low))
        return fmax(larger > 0 ? larger : 1, low);
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = sqrt(low * high);
        *(most_touch(pair, middle) ? &low : &high) = middle;
    }
    return low;
}

void hm_make_touching_poses(const hm_oracle_body *a, const hm_oracle_body *b, hm_motion motion,
                            uint32_t seed, hm_pose *poses, size_t count) {
    gsl_rng *random = hm_random_create(seed, "spots");
    double stride = fmin(a->size, b->size) / 2;
    hovering pair = {a, b, hm_make_path(motion, seed, "touching", count), .count = count};
    pair.on_a = make_spots(a, motion, stride, random, count);
    pair.on_b = make_spots(b, motion, stride, random, count);
    double reach = find_reach(&pair);
    for (size_t i = 0; i < count; i++)
        poses[i] = pose_at(&pair, i, reach);
    free(pair.path);
    free(pair.on_a);
    free(pair.on_b);
    gsl_rng_free(random);
}
