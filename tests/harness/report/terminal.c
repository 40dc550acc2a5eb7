#include "common/text.h"
#include "harness/report/phrases.h"
#include "tests/harness/report/records.h"

TEST(numbers_are_readable) {
    assert_string_equal(hm_say_time(12.34e-6).text, "12.3 µs");
    assert_string_equal(hm_say_time(999.6e-6).text, "1.00 ms");
    assert_string_equal(hm_say_time(4321).text, "4,320 s");
    assert_string_equal(hm_say_number(0.42).text, "0.420");
    assert_string_equal(hm_say_number(-1234567).text, "-1,230,000");
    assert_string_equal(hm_say_number(3.1e-6).text, "3.10e-6");
    assert_string_equal(hm_say_number(1e300).text, "1.00e300");
    assert_string_equal(hm_say_number(NAN).text, "–");
    assert_string_equal(hm_say_ratio(1.04).text, "1.04×");
    assert_string_equal(hm_say_ratio(127).text, "130×");
}

TEST(cases_are_ranked_by_time) {
    add_fit("bunny", "hull", 2e-3, 1);
    racing(add_fit("bunny", "qhull", 1e-2, 1), "hull");
    add_fit("bunny", "aabb", 1e-5, 0.43);
    assert_contains(printed(), "  #  module           time  95 % interval  tightness\n"
                               "  1  aabb          10.0 µs      9.00–11.0      0.430\n"
                               "  2  hull          2.00 ms      1.80–2.20       1.00\n"
                               "  3  qhull (peer)  10.0 ms      9.00–11.0       1.00\n");
}

TEST(each_question_has_its_own_ranks) {
    add_distance("scan", "hulls", 1e-2, NAN);
    with(add_distance("tree", "points", 1e-3, NAN), "'asked': 1000, 'answered': 40");
    with(add_distance("gjk", "hulls", 1e-6, NAN), "'asked': 1000, 'answered': 1000");
    assert_contains(printed(), "  #  module     time  95 % interval        fps\n"
                               "  measuring hulls:\n"
                               "  1  gjk     1.00 µs     0.900–1.10  1,000,000\n"
                               "  2  scan    10.0 ms      9.00–11.0        100\n"
                               "  measuring points:\n"
                               "  1  tree    1.00 ms     0.900–1.10      1,000\n"
                               "  tree had time for 40 of the 1,000 frames.\n\n");
    with(add_distance("slow", "points", 1, NAN), "'asked': 1000, 'answered': 8");
    assert_contains(printed(), "  2 modules had time for 8 to 40 of the 1,000 frames.\n\n");
}

TEST(a_wrong_case_is_listed_but_neither_ranked_nor_raced) {
    with(add_fit("bunny", "hull", 1e-9, 1),
         "'status': 'wrong', 'message': 'point 3 is outside', 'kept': ['failures/1.h5']");
    racing(add_fit("bunny", "qhull", 1e-2, 1), "hull");
    const char *text = printed();
    assert_contains(text, "  1  qhull");
    assert_contains(text, "wrong: hull on bunny: point 3 is outside (kept as failures/1.h5)");
    assert_lacks(text, " ns");
    assert_lacks(text, "Races");
}

TEST(skipped_cases_are_grouped_by_cause) {
    const char *const inputs[] = {"a", "b", "c"};
    for (size_t i = 0; i < 3; i++)
        with(add_fit(inputs[i], "qhull", 1, 1), "'status': 'skipped', 'message': 'no Qhull'");
    with(add_fit("a", "gpu", 1, 1), "'status': 'skipped', 'message': 'no GPU'");
    assert_contains(printed(), "skipped: 3 cases of qhull on 3 workloads: no Qhull\n");
    assert_contains(printed(), "skipped: 1 case of gpu on a: no GPU\n");
}

TEST(races_are_won_tied_or_lost) {
    const char *const inputs[] = {"won", "tied", "lost"};
    const double peer_seconds[] = {5.2, 1.2, 0.5};
    for (size_t i = 0; i < 3; i++) {
        add_fit(inputs[i], "hull", 1, 1);
        racing(add_fit(inputs[i], "qhull", peer_seconds[i], 1), "hull");
    }
    assert_contains(printed(), "  hull is 5.2× as fast as qhull on won.\n"
                               "  hull ties with qhull on tied: their intervals overlap.\n"
                               "  hull is slower than qhull on lost: it takes 2.0× as long.\n");
}

TEST(rivals_agree_in_threads_and_in_the_parameters_that_both_have) {
    with(add_distance("kdtree", "points", 1, 0), "'params': {'eps': 0, 'leaf': 16}");
    with(add_distance("kdtree:eps=1", "points", 1, 0), "'params': {'eps': 1, 'leaf': 16}");
    with(add_distance("kdtree", "points", 0.5, 0), "'params': {'eps': 0}, 'threads': 2");
    with(add_distance("brute", "points", 1, 0), "'params': {}");
    with(racing(add_distance("ann", "points", 3, 0), "kdtree"), "'params': {'eps': 0.0, 'own': 1}");
    assert_contains(printed(),
                    "== Races against peers\n  kdtree is 3.0× as fast as ann on pair.\n\n");
}

TEST(an_approximation_does_not_race_an_exact_peer) {
    with(add_distance("gjk", "hulls", 2, 0), "'guarantee': 'exact'");
    with(add_distance("gjk:eps=1", "hulls", 1, 0), "'guarantee': 'bounded'");
    with(racing(add_distance("fcl", "hulls", 6, 0), "gjk"), "'guarantee': 'exact'");
    assert_contains(printed(), "== Races against peers\n  gjk is 3.0× as fast as fcl on pair.\n\n");
}

TEST(an_input_given_twice_is_named_once) {
    with(add_distance("gjk", "hulls", 1, 0), "'inputs': ['bunny', 'bunny']");
    assert_contains(printed(), "\nbunny with itself\n");
}

TEST(workloads_on_one_input_are_told_apart_by_their_settings) {
    with(add_fit("bunny", "aabb", 1, 1), "'workload': '1', 'settings': {'k': 1, 'same': 'x'}");
    with(add_fit("bunny", "aabb", 1, 1), "'workload': '2', 'settings': {'k': 2, 'same': 'x'}");
    assert_contains(printed(), "\nbunny, k=1\n");
    assert_contains(printed(), "\nbunny, k=2\n");
}

TEST(lines_fit_the_terminal_and_hold_no_control_characters) {
    const char *label = kept_until_end(hm_format("é%090d\033[2J", 0));
    add_distance(label, "hulls", 1, 1e-16);
    racing(add_distance("peer", "hulls", 5, 1e-16), label);
    char *text = hm_copy_text(printed()), *rest = text;
    assert_lacks(text, "\033");
    for (char *line; (line = strsep(&rest, "\n"));)
        assert_that(hm_text_length(line) <= 100, "too long: %s", line);
    free(text);
}

TEST(an_unknown_task_is_ranked_and_an_empty_run_says_so) {
    assert_string_equal(printed(), "This run has no cases.\n");
    add_case("juggle", "balls", "cascade", 2);
    assert_contains(printed(), "== juggle: ");
    assert_contains(printed(), "1  cascade  2.00 s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(numbers_are_readable),
        RUN_TEST(cases_are_ranked_by_time),
        RUN_TEST(each_question_has_its_own_ranks),
        RUN_TEST(a_wrong_case_is_listed_but_neither_ranked_nor_raced),
        RUN_TEST(skipped_cases_are_grouped_by_cause),
        RUN_TEST(races_are_won_tied_or_lost),
        RUN_TEST(rivals_agree_in_threads_and_in_the_parameters_that_both_have),
        RUN_TEST(an_approximation_does_not_race_an_exact_peer),
        RUN_TEST(an_input_given_twice_is_named_once),
        RUN_TEST(workloads_on_one_input_are_told_apart_by_their_settings),
        RUN_TEST(lines_fit_the_terminal_and_hold_no_control_characters),
        RUN_TEST(an_unknown_task_is_ranked_and_an_empty_run_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
