#include "harness/tasks/distance/judge.h"

#include "common/memory.h"

#include <hullmark/vector.h>

#include <stdlib.h>

void hm_distance_truth_init(hm_distance_truth *truth, const hm_body bodies[2], const hm_pose *poses,
                            size_t pose_count) {
    *truth = (hm_distance_truth){{bodies[0], hm_extent_of(bodies[0].points)},
                                 {bodies[1], hm_extent_of(bodies[1].points)},
                                 poses,
                                 hm_allocate(pose_count, sizeof(double)),
                                 hm_allocate(pose_count, sizeof(double))};
    for (size_t i = 0; i < pose_count; i++)
        truth->between_points[i] = truth->between_surfaces[i] = NAN;
}

static void free_views(hm_judged_body *body) {
    hm_oracle_hull_free(&body->hull);
    hm_oracle_set_free(body->points);
    hm_oracle_set_free(body->surface);
}

void hm_distance_truth_free(hm_distance_truth *truth) {
    free_views(&truth->a);
    free_views(&truth->b);
    free(truth->between_points);
    free(truth->between_surfaces);
}

static hm_oracle_hull *hull_of(hm_judged_body *body) {
    if (body->hull.mesh.vertex_count == 0)
        body->hull = hm_oracle_hull_of(body->body.points);
    return &body->hull;
}

static const hm_oracle_set *set_of(hm_judged_body *body, hm_measures measures) {
    hm_oracle_set **set = measures == HM_MEASURES_POINTS ? &body->points : &body->surface;
    hm_body cloud = {body->body.points};
    if (!*set)
        *set = hm_oracle_set_create(measures == HM_MEASURES_POINTS ? &cloud : &body->body);
    return *set;
}

double hm_distance_size(const hm_distance_truth *truth) {
    double size = fmax(truth->a.extent.size, truth->b.extent.size);
    return size > 0 ? size : 1;
}

double hm_distance_allowance(const hm_distance_truth *truth, size_t frame, double tolerance) {
    const hm_extent *a = &truth->a.extent, *b = &truth->b.extent;
    double largest = fmax(a->largest, b->largest + hm_length(truth->poses[frame].translation) / 2);
    return hm_allowed_error(tolerance, fmax(a->size, b->size), largest);
}

static bool belongs(hm_judged_body *body, hm_measures measures, hm_vec3 point, double allowance) {
    if (measures == HM_MEASURES_HULLS)
        return hm_oracle_hull_holds(hull_of(body), point, allowance);
    return hm_oracle_point_distance(set_of(body, measures), point) <= allowance;
}

bool hm_check_gap(hm_distance_truth *truth, size_t frame, hm_measures measures, const hm_gap *gap,
                  double tolerance, hm_error *why) {
    static const char *const places[] = {"in the hull", "one of the points", "on the surface"};
    double allowance = hm_distance_allowance(truth, frame, tolerance);
    if (!isfinite(gap->distance) || !hm_finite(gap->point_a) || !hm_finite(gap->point_b) ||
        !hm_finite(gap->normal))
        return HM_REJECT(why, "the gap has a number that is not finite, or was never set");

    hm_vec3 across = hm_sub(gap->point_b, gap->point_a);
    if (fabs(hm_length(across) - gap->distance) > allowance)
        return HM_REJECT(why, "the distance is %.12g, but its two points are %.12g apart",
                         gap->distance, hm_length(across));
    if (gap->distance > allowance &&
        (fabs(hm_length(gap->normal) - 1) > tolerance ||
         hm_length(hm_add_scaled(across, gap->normal, -gap->distance)) > 2 * allowance))
        return HM_REJECT(why, "the normal is not the unit vector from point_a to point_b");

    const hm_pose *pose = &truth->poses[frame];
    hm_vec3 in_b = hm_unrotate(pose->rotation, hm_sub(gap->point_b, pose->translation));
    if (!belongs(&truth->a, measures, gap->point_a, allowance))
        return HM_REJECT(why, "point_a is not %s of A", places[measures]);
    if (!belongs(&truth->b, measures, in_b, allowance))
        return HM_REJECT(why, "point_b is not %s of B, as it is posed", places[measures]);
    return true;
}

static double slab_width(hm_distance_truth *truth, const hm_pose *pose, hm_vec3 normal) {
    const hm_oracle_hull *a = hull_of(&truth->a), *b = hull_of(&truth->b);
    hm_vec3 a_origin = a->mesh.vertices[0], b_origin = b->mesh.vertices[0];
    hm_vec3 back = hm_unrotate(pose->rotation, hm_scale(normal, -1));
    return hm_dot(normal, hm_sub(hm_pose_apply(pose, b_origin), a_origin)) -
           hm_oracle_reach(a, a_origin, normal) - hm_oracle_reach(b, b_origin, back);
}

double hm_least_distance(hm_distance_truth *truth, size_t frame, hm_measures measures,
                         const hm_gap *gap) {
    const hm_pose *pose = &truth->poses[frame];
    if (measures == HM_MEASURES_HULLS)
        return fmax(0, slab_width(truth, pose, hm_normalize(gap->normal)));
    double *known =
        measures == HM_MEASURES_POINTS ? truth->between_points : truth->between_surfaces;
    if (isnan(known[frame]))
        known[frame] =
            hm_oracle_set_distance(set_of(&truth->a, measures), set_of(&truth->b, measures), pose);
    return known[frame];
}
