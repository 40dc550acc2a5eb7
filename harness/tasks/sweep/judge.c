#include "harness/tasks/sweep/judge.h"

#include "harness/oracle/slabs.h"
#include "harness/oracle/span.h"
#include "harness/oracle/triangles.h"

#include <hullmark/vector.h>

#include <string.h>

/// A peer stops at a tolerance on the time, so its error grows with the way that the bodies go.
static double allowance_of(const hm_sweep_case *sweep) {
    double way = hm_oracle_sweep_speed(sweep->bodies, sweep->movements), largest = way;
    for (int i = 0; i < 2; i++) {
        const hm_movement *movement = &sweep->movements[i];
        largest += fmax(hm_length(movement->pivot),
                        hm_length(movement->position) + hm_length(movement->move)) /
                   2;
    }
    return hm_allowed_error(sweep->promise->tolerance,
                            sweep->size + (sweep->promise->peer ? way : 0), largest);
}

/// A hit, as A sees it.
typedef struct {
    hm_pose pose;
    hm_vec3 points[2]; ///< In each body's own frame.
    hm_vec3 normal;
    double allowance;
} claim;

static claim claim_of(const hm_sweep_case *sweep, const hm_impact *impact) {
    const hm_movement *movements = sweep->movements;
    claim made = {hm_oracle_sight_of(&movements[0], &movements[1], impact->time).pose,
                  .allowance = allowance_of(sweep)};
    for (int i = 1; i >= 0; i--) {
        hm_pose pose = hm_oracle_pose_at(&movements[i], impact->time, impact->point);
        made.points[i] = hm_pose_inverse(&pose).translation;
        made.normal = hm_unrotate(pose.rotation, impact->normal);
    }
    return made;
}

static bool belongs(const hm_sweep_case *sweep, const claim *hit, int which) {
    hm_swept_body *body = &sweep->bodies[which];
    if (sweep->measures == HM_MEASURES_HULLS)
        return hm_oracle_hull_holds(hm_swept_hull(body), hit->points[which], hit->allowance);
    return hm_oracle_point_distance(hm_swept_surface(body), hit->points[which]) <= hit->allowance;
}

static bool is_on(hm_vec3 point, const hm_vec3 triangle[3], double allowance) {
    return hm_oracle_triangle_distance((hm_vec3[]){point, point, point}, triangle) <= allowance;
}

/// Ends the search at two triangles that hold the point, and that the normal parts.
static bool fails_to_explain(void *context, const hm_vec3 a[3], const hm_vec3 b[3]) {
    const claim *hit = context;
    double slab = INFINITY;
    for (int i = 0; i < 9; i++)
        slab =
            fmin(slab, hm_dot(hit->normal, hm_sub(hm_pose_apply(&hit->pose, b[i / 3]), a[i % 3])));
    return slab < -hit->allowance || !is_on(hit->points[0], a, hit->allowance) ||
           !is_on(hit->points[1], b, hit->allowance);
}

static bool normal_parts(const hm_sweep_case *sweep, claim *hit) {
    hm_swept_body *a = &sweep->bodies[0], *b = &sweep->bodies[1];
    if (sweep->measures == HM_MEASURES_SURFACES)
        return !hm_oracle_visit_near(hm_swept_surface(a), hm_swept_surface(b), &hit->pose,
                                     2 * hit->allowance,
                                     &(hm_oracle_visitor){fails_to_explain, hit});
    hm_posed_hulls hulls = {hm_swept_hull(a), hm_swept_hull(b), &hit->pose};
    return hm_oracle_slab(&hulls, hit->normal) >= -hit->allowance;
}

bool hm_check_impact(const hm_sweep_case *sweep, const hm_impact *impact, hm_error *why) {
    unsigned char flag; // Poison is no bool.
    memcpy(&flag, &impact->hit, sizeof flag);
    if (flag > 1)
        return HM_REJECT(why, "hit was never set");
    if (!impact->hit)
        return true;
    if (!isfinite(impact->time) || !hm_finite(impact->point) || !hm_finite(impact->normal))
        return HM_REJECT(why, "the impact has a number that is not finite, or was never set");
    if (impact->time < 0 || impact->time > 1)
        return HM_REJECT(why, "the time is %.12g, which is not from 0 to 1", impact->time);

    claim hit = claim_of(sweep, impact);
    for (int i = 0; i < 2; i++)
        if (!belongs(sweep, &hit, i))
            return HM_REJECT(
                why, "at time %.12g, the point is not %s of %c", impact->time,
                sweep->measures == HM_MEASURES_HULLS ? "in the hull" : "on the surface", "AB"[i]);

    // Bodies that are already in each other have no plane between them.
    bool may_overlap = impact->time == 0 || sweep->promise->guarantee == HM_HEURISTIC;
    if (may_overlap && hm_length(impact->normal) == 0)
        return true;
    if (fabs(hm_length(impact->normal) - 1) > sweep->promise->tolerance)
        return HM_REJECT(why, "the normal is not a unit vector");
    return may_overlap || normal_parts(sweep, &hit) ||
           HM_REJECT(why, "the normal does not lead from A to B at the contact");
}

bool hm_proven_first(const hm_sweep_case *sweep, const hm_impact *impact,
                     const hm_oracle_sweep *truth) {
    if (!impact->hit)
        return !truth->contact && truth->clear_until == 1;
    // Bodies that do not move have no way to measure a delay by.
    double delay = impact->time - truth->clear_until;
    double speed = hm_oracle_sweep_speed(sweep->bodies, sweep->movements);
    return delay <= 0 || (speed > 0 && delay * speed <= allowance_of(sweep));
}

bool hm_check_first(const hm_sweep_case *sweep, const hm_impact *impact,
                    const hm_oracle_sweep *truth, hm_error *why) {
    if (!truth->contact || hm_proven_first(sweep, impact, truth))
        return true;
    if (!impact->hit)
        return HM_REJECT(why, "it finds no contact, but the bodies touch at time %.12g",
                         truth->clear_until);
    return HM_REJECT(why, "the time is %.12g, but the bodies already touch at %.12g", impact->time,
                     truth->clear_until);
}
