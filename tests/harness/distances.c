#include "harness/oracle/nearest.h"
#include "harness/oracle/triangles.h"
#include "tests/harness/bodies.h"

typedef struct {
    hm_vec3 corners[3];
} triangle;

/// Moved, and with its corners listed from another start.
static triangle moved(triangle t, const hm_pose *pose, double scale, int start) {
    triangle result;
    for (int i = 0; i < 3; i++)
        result.corners[i] = hm_scale(hm_pose_apply(pose, t.corners[(start + i) % 3]), scale);
    return result;
}

TEST(triangle_distances_match_closed_forms_in_any_pose) {
    const triangle floor = {{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}};
    const triangle needle = {{{0, 0, 0}, {1, 0, 0}, {4, 0, 0}}};
    const triangle sliver = {{{0, 0, 0}, {2, 1e-13, 0}, {4, 0, 0}}};
    const struct {
        const char *what;
        triangle a, b;
        double distance;
    } cases[] = {
        {"a tip over the face", floor, {{{1, 1, 2}, {1, 2, 5}, {2, 1, 5}}}, 2},
        {"a tip beside an edge", floor, {{{3, 3, 0}, {5, 5, 1}, {5, 5, -1}}}, sqrt(2)},
        {"tip to tip", floor, {{{-1, -2, -2}, {-3, -4, -5}, {-5, -4, -3}}}, 3},
        {"crossed edges", floor, {{{2, -1, 1}, {2, -1, -1}, {2, -5, 0}}}, 1},
        {"parallel faces", floor, {{{3, 3, 1e-4}, {-1, 3, 1e-4}, {3, -1, 1e-4}}}, 1e-4},
        {"parallel edges", floor, {{{1, -1, 0}, {5, -1, 0}, {3, -4, 0}}}, 1},
        {"pierced", floor, {{{1, 1, -1}, {1, 1.5, 1}, {1.5, 1, 1}}}, 0},
        {"a star in one plane", floor, {{{3, 3, 0}, {-1, 3, 0}, {3, -1, 0}}}, 0},
        {"one inside the other", floor, {{{1, 1, 0}, {2, 1, 0}, {1, 2, 0}}}, 0},
        {"a point over the face", floor, {{{1, 1, -3}, {1, 1, -3}, {1, 1, -3}}}, 3},
        {"a segment through the face", floor, {{{1, 1, -3}, {1, 1, 3}, {1, 1, 3}}}, 0},
        {"crossed needles", needle, {{{2, -1, 1}, {2, 1, 1}, {2, 3, 1}}}, 1},
        {"needles in line", needle, {{{5, 0, 0}, {6, 0, 0}, {8, 0, 0}}}, 1},
        {"a point beside a needle", needle, {{{2, 3, 4}, {2, 3, 4}, {2, 3, 4}}}, 5},
        {"a point over a sliver", sliver, {{{2, 0, 1}, {2, 0, 1}, {2, 0, 1}}}, 1},
    };
    gsl_rng *random = hm_random_create(1, "triangles");
    for (int trial = 0; trial < 900; trial++) {
        hm_pose pose = trial < 27 ? hm_pose_identity() : random_pose(random, 3);
        double scale = placements[trial / 9 % 3].scale;
        for (size_t i = 0; i < HM_COUNT(cases); i++) {
            triangle a = moved(cases[i].a, &pose, scale, trial);
            triangle b = moved(cases[i].b, &pose, scale, trial / 3);
            double forth = hm_oracle_triangle_distance(a.corners, b.corners) / scale;
            double back = hm_oracle_triangle_distance(b.corners, a.corners) / scale;
            assert_that(fabs(forth - cases[i].distance) < 1e-13 && fabs(back - forth) < 1e-13,
                        "%s: %.17g and %.17g", cases[i].what, forth, back);
        }
    }
    gsl_rng_free(random);
}

enum { ITEMS = 24, POINTS = 3 * ITEMS };

typedef struct {
    hm_vec3 points[POINTS];
    hm_triangle triangles[ITEMS];
    hm_body body;
} soup;

static void make_soup(gsl_rng *random, bool as_cloud, bool tied, soup *made) {
    for (uint32_t i = 0; i < POINTS; i++) {
        hm_vec3 point = tied ? hm_scale(on_lattice(random, 3), 0.5) : hm_random_in_ball(random);
        made->points[i] = i % 3 ? hm_add_scaled(made->points[i - 1], point, 0.25) : point;
        made->triangles[i / 3].corner[i % 3] = i;
    }
    made->body = (hm_body){{made->points, POINTS}, made->triangles, as_cloud ? 0 : ITEMS};
}

static triangle item_at(const soup *of, size_t i) {
    const hm_vec3 *p = of->points + i;
    return of->body.triangle_count ? (triangle){{p[0], p[1], p[2]}} : (triangle){{*p, *p, *p}};
}

static double least_of_all_pairs(const soup *a, const soup *b, const hm_pose *pose) {
    double least = INFINITY;
    for (size_t i = 0; i < POINTS; i += a->body.triangle_count ? 3 : 1)
        for (size_t j = 0; j < POINTS; j += b->body.triangle_count ? 3 : 1)
            least =
                fmin(least, hm_oracle_triangle_distance(item_at(a, i).corners,
                                                        moved(item_at(b, j), pose, 1, 0).corners));
    return least;
}

TEST(culling_finds_what_all_pairs_find) {
    gsl_rng *random = hm_random_create(1, "culling");
    for (int trial = 0; trial < 200; trial++) {
        soup a, b;
        make_soup(random, trial & 1, trial & 4, &a);
        make_soup(random, trial & 2, trial & 4, &b);
        hm_pose pose = trial % 5 ? random_pose(random, 3) : hm_pose_identity();
        hm_oracle_set *set_a = hm_oracle_set_create(&a.body),
                      *set_b = hm_oracle_set_create(&b.body);
        assert_near(hm_oracle_set_distance(set_a, set_b, &pose), least_of_all_pairs(&a, &b, &pose),
                    1e-14);
        hm_oracle_set_free(set_a);
        hm_oracle_set_free(set_b);
    }
    gsl_rng_free(random);
}

TEST(heaps_of_duplicates_and_halving_gaps_keep_the_search_shallow) {
    enum { COUNT = 200000 };
    hm_vec3 *points = hm_allocate(COUNT, sizeof *points);
    for (int i = 1; i <= 1000; i++)
        points[i].x = ldexp(1, -i);
    hm_oracle_set *set = hm_oracle_set_create(&(hm_body){{points, COUNT}});
    assert_near(hm_oracle_point_distance(set, (hm_vec3){-3, 4, 0}), 5, 0);
    assert_near(hm_oracle_point_distance(set, (hm_vec3){0.3125, 0, 0}), 0.0625, 0);
    hm_oracle_set_free(set);
    free(points);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangle_distances_match_closed_forms_in_any_pose),
        cmocka_unit_test(culling_finds_what_all_pairs_find),
        cmocka_unit_test(heaps_of_duplicates_and_halving_gaps_keep_the_search_shallow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
