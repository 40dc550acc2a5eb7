#include "common/memory.h"
#include "harness/measure/bytes.h"
#include "harness/measure/statistics.h"
#include "harness/tasks/frames.h"
#include "tests/support/check.h"

/// Of the numbers from `count` down to 1, so that each is its own rank.
static hm_estimate estimate_of_ranks(size_t count) {
    double samples[100];
    for (size_t i = 0; i < count; i++)
        samples[i] = (double)(count - i);
    return hm_estimate_median(samples, count);
}

/// The sign test's critical values at 5 %, two-sided, as every table has them, plus one.
TEST(the_interval_of_the_median_has_the_ranks_of_the_sign_test) {
    static const size_t ranks[][2] = {{6, 1},  {8, 1},  {9, 2},   {10, 2},  {12, 3},  {15, 4},
                                      {17, 5}, {20, 6}, {30, 10}, {50, 18}, {100, 40}};
    for (size_t i = 0; i < HM_COUNT(ranks); i++) {
        size_t count = ranks[i][0], low = ranks[i][1];
        hm_estimate estimate = estimate_of_ranks(count);
        assert_near(estimate.median, (double)(count + 1) / 2, 0);
        assert_near(estimate.low, low, 0);
        assert_near(estimate.high, count + 1 - low, 0);
    }
}

TEST(fewer_than_six_samples_have_no_interval) {
    assert_true(isnan(estimate_of_ranks(0).median));
    for (size_t count = 1; count < 6; count++) {
        hm_estimate estimate = estimate_of_ranks(count);
        assert_near(estimate.median, (double)(count + 1) / 2, 0);
        assert_true(isnan(estimate.low) && isnan(estimate.high));
    }
}

TEST(any_budget_gives_distinct_frames_that_include_the_common_ones) {
    for (size_t count = 1000; count < 1020; count++) {
        for (int budget = 0; budget < 1100; budget += 7) {
            size_t answered = hm_frames_within(budget, 1, count), common = 0;
            assert_true(answered <= (size_t)budget || answered == HM_STRETCHES);
            assert_true(answered == count || 3 * answered > (size_t)budget);
            for (size_t i = 0; i < answered; i++) {
                size_t frame = hm_frame_of(i, answered, count);
                assert_true(frame < count);
                assert_true(i == 0 || frame > hm_frame_of(i - 1, answered, count));
                common += hm_frame_is_common(frame, count);
            }
            assert_int_equal(common, HM_STRETCHES);
        }
    }
}

TEST(a_part_is_evenly_spread_in_unbroken_stretches) {
    static const size_t frames[] = {0,   1,   125, 126, 250, 251, 375, 376,
                                    500, 501, 625, 626, 750, 751, 875, 876};
    for (size_t i = 0; i < HM_COUNT(frames); i++)
        assert_int_equal(hm_frame_of(i, HM_COUNT(frames), 1000), frames[i]);
}

TEST(a_cursor_stays_aligned_and_trusts_no_count) {
    hm_bytes bytes = {0};
    hm_bytes_put(&bytes, "abc", 3, 1);
    hm_bytes_put(&bytes, &(double){2.5}, 1, sizeof(double));
    hm_cursor cursor = {bytes.data, bytes.size};
    assert_null(HM_TAKE(&cursor, double, SIZE_MAX / sizeof(double) + 2));
    assert_memory_equal(HM_TAKE(&cursor, char, 3), "abc", 3);
    assert_null(HM_TAKE(&cursor, double, 2));
    assert_near(*HM_TAKE(&cursor, double, 1), 2.5, 0);
    assert_null(HM_TAKE(&cursor, char, 1));
    free(bytes.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_of_the_median_has_the_ranks_of_the_sign_test),
        cmocka_unit_test(fewer_than_six_samples_have_no_interval),
        cmocka_unit_test(any_budget_gives_distinct_frames_that_include_the_common_ones),
        cmocka_unit_test(a_part_is_evenly_spread_in_unbroken_stretches),
        cmocka_unit_test(a_cursor_stays_aligned_and_trusts_no_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
