/// The parts of the task `knn` that the command line cannot show.
#include "common/memory.h"
#include "common/random.h"
#include "harness/tasks/knn/holdout.h"
#include "harness/tasks/knn/judge.h"
#include "tests/support/check.h"

#include <hullmark/vector.h>

#include <gsl/gsl_sort_double.h>

enum { COUNT = 2000 };

TEST(culling_finds_what_trying_every_point_finds) {
    static hm_vec3 points[COUNT];
    static double squares[COUNT];
    gsl_rng *random = hm_random_create(1, "within");
    for (int i = 0; i < COUNT; i++) // A ball, a heap, and ever smaller balls.
        points[i] = hm_scale(hm_random_in_ball(random), i % 3 == 1 ? 0 : ldexp(1, i % 3 * -i / 9));
    hm_oracle_cloud *cloud = hm_oracle_cloud_create((hm_points){points, COUNT});
    for (size_t query = 0; query < 200; query++) {
        hm_vec3 center = hm_scale(points[query * 7], query % 2 ? 1 : 3);
        for (size_t i = 0; i < COUNT; i++)
            squares[i] = hm_distance_squared(points[i], center);
        gsl_sort(squares, 1, COUNT);
        size_t count = query * query % COUNT;
        while (count > 0 && squares[count - 1] == squares[count])
            count--;
        hm_oracle_finds finds = hm_oracle_within(cloud, center, squares[count]);
        assert_int_equal(finds.count, count);
        assert_memory_equal(finds.squares, squares, count * sizeof *squares);
    }
    hm_oracle_cloud_free(cloud);
    gsl_rng_free(random);
}

TEST(a_sample_says_its_size_and_every_row_must_still_be_sound) {
    static hm_vec3 points[COUNT];
    static uint32_t indices[COUNT];
    static double distances[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        points[indices[i] = i].x = i;
    hm_body line = {{points, COUNT}};
    hm_rows rows = {&line, &line, COUNT, 1, indices, distances};
    hm_knn_terms terms = {&(hm_promise){HM_EXACT}, hm_oracle_cloud_create(line.points), 50, 1};
    hm_knn_findings findings;
    hm_error why;
    assert_true(hm_judge_rows(&rows, terms, &findings, &why));
    assert_in_range(findings.checked, 1, 50);

    distances[1234] = 1;
    assert_false(hm_judge_rows(&rows, terms, &findings, &why));
    assert_contains(why.message, "query 1234: point 1234 is 0 away");
    indices[1234]++;
    terms.most_effort = INFINITY;
    assert_false(hm_judge_rows(&rows, terms, &findings, &why));
    assert_contains(why.message, "query 1234: neighbour 1 is 1 away, but the true one is at 0");
    hm_oracle_cloud_free(terms.cloud);
}

TEST(each_point_is_held_out_or_kept_with_its_label_and_value) {
    static hm_vec3 points[COUNT];
    static int32_t labels[COUNT];
    static double values[COUNT];
    for (int32_t i = 0; i < COUNT; i++)
        points[i].x = values[i] = labels[i] = i;
    hm_body body = {{points, COUNT}, .labels = labels, .values = values}, parts[2];
    hm_hold_out(&body, 0.25, 1, &parts[0], &parts[1]);
    assert_int_equal(parts[0].points.count, 1500);
    assert_int_equal(parts[1].points.count, 500);
    assert_in_range(parts[1].labels[250], 850, 1150);
    bool seen[COUNT] = {0};
    for (hm_body *part = parts; part < parts + 2; part++) {
        for (size_t i = 0; i < part->points.count; i++) {
            assert_near(part->labels[i], part->points.data[i].x, 0);
            assert_near(part->values[i], part->points.data[i].x, 0);
            assert_false(seen[part->labels[i]]);
            seen[part->labels[i]] = true;
        }
        hm_part_free(part);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_finds_what_trying_every_point_finds),
        cmocka_unit_test(a_sample_says_its_size_and_every_row_must_still_be_sound),
        cmocka_unit_test(each_point_is_held_out_or_kept_with_its_label_and_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
