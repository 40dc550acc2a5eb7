/// The drills' known answers, against the oracle's Minkowski difference.
#include "common/random.h"
#include "harness/oracle/slabs.h"
#include "harness/oracle/span.h"
#include "harness/tasks/distance/pairs.h"
#include "tests/support/check.h"

#include <hullmark/vector.h>

enum { PAIRS_A_KIND = 60, MOST_DIFFERENCES = 700 };

static void check_distance(const hm_known_pair *pair, const char *kind) {
    hm_points a = hm_solid_points(&pair->a), b = hm_solid_points(&pair->b);
    hm_extent of_a = hm_extent_of(a), of_b = hm_extent_of(b);
    hm_oracle_hull hull_a = hm_oracle_hull_of(a), hull_b = hm_oracle_hull_of(b);
    hm_pose still = hm_pose_identity();
    double truth = hm_oracle_widest_slab(&(hm_posed_hulls){&hull_a, &hull_b, &still});
    hm_oracle_hull_free(&hull_a);
    hm_oracle_hull_free(&hull_b);
    if (!(fabs(pair->distance - truth) <=
          hm_allowed_error(1e-13, fmax(of_a.size, of_b.size), fmax(of_a.largest, of_b.largest))))
        fail_msg("%s: the distance is %.17g, not %.17g", kind, truth, pair->distance);
}

TEST(known_distances_are_the_true_ones) {
    for (const hm_drill_kind *kind = hm_pair_kinds; kind->name; kind++) {
        gsl_rng *random = hm_random_create(1, kind->name);
        for (int checked = 0; checked < PAIRS_A_KIND;) {
            hm_known_pair pair;
            kind->make(random, &pair, &(hm_brief){0});
            if (pair.a.point_count * pair.b.point_count <= MOST_DIFFERENCES) {
                check_distance(&pair, kind->name);
                checked++;
            }
        }
        gsl_rng_free(random);
    }
}

TEST(clearance_is_the_height_above_a_slanted_face) {
    hm_solid pyramid;
    hm_solid_make((hm_solid_form){4, {1, 1, 0.5}, 0}, &pyramid);
    double outside = hm_solid_clearance(&pyramid, (hm_points){&(hm_vec3){1, 0, 0.5}, 1});
    double inside = hm_solid_clearance(&pyramid, (hm_points){&(hm_vec3){0, 0, -0.4}, 1});
    assert_near(outside, sqrt(0.5), 1e-15);
    assert_near(inside, -0.1, 1e-15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_distances_are_the_true_ones),
        cmocka_unit_test(clearance_is_the_height_above_a_slanted_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
