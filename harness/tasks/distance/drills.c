/// Holds a gap against a pair's known distance. It needs no hull, so a million are quickly judged.
#include "harness/tasks/distance/judge.h"
#include "harness/tasks/distance/measures.h"
#include "harness/tasks/distance/pairs.h"

#include <hullmark/vector.h>

#include <string.h>

static const char *excuse(const hm_promise *promise) {
    const char *measures = hm_json_get_text(promise->traits, "measures");
    return strcmp(measures, hm_measures_names[HM_MEASURES_HULLS]) == 0
               ? NULL
               : "the known answers are distances between hulls";
}

static bool judge(const void *problem, const hm_promise *promise, hm_cursor answers,
                  hm_error *why) {
    const hm_known_pair *pair = problem;
    const hm_gap *gap = HM_TAKE(&answers, hm_gap, 1);
    if (!gap)
        return HM_REJECT(why, "its answer is damaged");
    hm_points a = hm_solid_points(&pair->a), b = hm_solid_points(&pair->b);
    hm_extent of_a = hm_extent_of(a), of_b = hm_extent_of(b);
    double size = fmax(of_a.size, of_b.size), largest = fmax(of_a.largest, of_b.largest);
    double allowance = hm_allowed_error(promise->tolerance, size, largest);
    if (!hm_check_form(gap, HM_MEASURES_HULLS, promise->tolerance, allowance, why))
        return false;
    if (hm_solid_clearance(&pair->a, (hm_points){&gap->point_a, 1}) > allowance)
        return HM_REJECT(why, "point_a is not in the hull of A");
    if (hm_solid_clearance(&pair->b, (hm_points){&gap->point_b, 1}) > allowance)
        return HM_REJECT(why, "point_b is not in the hull of B");
    if (promise->guarantee == HM_HEURISTIC)
        return true;

    // A gap may be short by the errors of both its ends, as well as by its own.
    bool is_depth = gap->distance < -allowance;
    double rounding = hm_allowed_error(0, size, largest), known = pair->distance;
    if (gap->distance < known - (is_depth ? 1 : 3) * allowance - rounding ||
        gap->distance > known + promise->eps * fabs(known) + allowance + rounding)
        return HM_REJECT(why, "the distance is %.12g, not %.12g", gap->distance, known);
    double slab = hm_slab_between(a, b, hm_normalize(gap->normal));
    if (is_depth && gap->distance > slab + promise->eps * fabs(slab) + allowance)
        return HM_REJECT(why, "the depth is %.12g, but along its normal %.12g", -gap->distance,
                         -slab);
    return true;
}

const hm_drills hm_distance_drills = {hm_pair_kinds, sizeof(hm_known_pair), excuse, judge};
