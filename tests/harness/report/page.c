/// The page and the folder of charts, with the real gnuplot.
#include "common/files.h"
#include "common/text.h"
#include "harness/report/page/html.h"
#include "tests/harness/report/records.h"

#include <unistd.h>

static const char *page(void) {
    hm_error error;
    assert_that(hm_report_write_page(&results, ".", &error) == HM_OK, "%s", error.message);
    return contents("report.html");
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/// Sketches a case's answer as one triangle around its body, with another that is damaged.
static void sketch(json_t *record) {
    json_t *body = with(json_object(), "'points': [[0, 0, 0], [0.1, 0.2, 0], [0.2, 0, 0]]");
    json_t *answer = with(json_object(), "'vertices': [[-0.5, 0, 0], [0.5, 0, 0], [0, 0.5, 0]],"
                                         "'triangles': [[0, 1, 2], [0, 1, 99]]");
    json_object_set(body, "workload", json_object_get(record, "workload"));
    json_object_set(answer, "workload", json_object_get(record, "workload"));
    json_object_set(answer, "id", json_object_get(record, "id"));
    json_array_append_new(results.sketches, body);
    json_array_append_new(results.sketches, answer);
}

TEST(base64_matches_rfc_4648) {
    const char *const pairs[][2] = {
        {"", ""}, {"foob", "Zm9vYg=="}, {"fooba", "Zm9vYmE="}, {"foobar", "Zm9vYmFy"}};
    for (size_t i = 0; i < 4; i++) {
        char encoded[16] = "";
        FILE *stream = fmemopen(encoded, sizeof encoded, "w");
        hm_html_base64(stream, pairs[i][0]);
        fclose(stream);
        assert_string_equal(encoded, pairs[i][1]);
    }
}

TEST(an_awkward_name_stays_text_everywhere) {
    sketch(with(add_fit(AWKWARD, AWKWARD, 1, 0.5), "'points': [10]"));
    with(add_fit("plain", AWKWARD, 2, 0.5), "'points': [20]");
    add_case(AWKWARD, AWKWARD, AWKWARD, 1);
    json_object_set_new(results.run, "suite", json_string(AWKWARD));
    json_object_set_new(results.run, "inputs", json_pack("[{ss}]", "source", AWKWARD));

    const char *html = page();
    assert_int_equal(occurrences(html, "<img "), 6);
    assert_contains(html,
                    "&#39;&#39;`touch ran`&#34;@a_b$1%s\\n&#60;b&#62;&#38;#x3C;]]&#62;,&#39;");
    assert_lacks(html, "\\n<b>");
    const char *const charts[] = {"fit-trade-off-1", "fit-tightness-1", "fit-proxies-1",
                                  "other-time-1"};
    for (size_t i = 0; i < 4; i++)
        assert_contains(contents(kept_until_end(hm_format("charts/%s.svg", charts[i]))),
                        "''`touch ran`\"@a_b$1%s\\n&lt;b>&#x26;#x3C;&#x5D;]>,'");
    assert_false(hm_path_exists("charts/ran"));
}

TEST(a_script_redraws_its_chart) {
    add_distance("gjk", "hulls", 1e-6, 0);
    page();
    const char *drawn = contents("charts/distance-fps-1.svg");
    assert_int_equal(unlink("charts/distance-fps-1.svg"), 0);
    assert_int_equal(system("cd charts && gnuplot distance-fps-1.gp"), 0);
    assert_string_equal(contents("charts/distance-fps-1.svg"), drawn);
}

TEST(stale_charts_go_and_other_files_stay) {
    add_fit("bunny", "aabb", 1, 0.4);
    page();
    assert_int_equal(link("charts/fit-trade-off-1.svg", "charts/my-own-1.svg"), 0);
    json_array_clear(results.cases);
    assert_contains(page(), "This run has no cases.");
    assert_false(hm_path_exists("charts/fit-trade-off-1.svg"));
    assert_false(hm_path_exists("charts/fit-trade-off-1.gp"));
    assert_false(hm_path_exists("charts/fit-trade-off-1.dat"));
    assert_true(hm_path_exists("charts/my-own-1.svg"));
}

TEST(any_field_may_be_missing_or_null) {
    json_t *whole = with(add_distance("gjk", "hulls", 1, 0.1), "'points': [5, 5], 'family': 'f'");
    json_t *value;
    const char *key;
    json_object_foreach (whole, key, value) {
        json_t *lacking = json_copy(whole), *nulled = json_copy(whole);
        json_object_del(lacking, key);
        json_object_set_new(nulled, key, json_null());
        json_array_append_new(results.cases, lacking);
        json_array_append_new(results.cases, nulled);
    }
    json_array_append_new(results.cases, json_object());
    with(add_case("other", "a", "no-interval", 1), "'seconds_low': null, 'seconds_high': null");
    assert_contains(page(), "no time was recorded");
    assert_true(hm_path_exists("charts/other-time-2.svg"));
    assert_lacks(printed(), "nan");
}

TEST(without_gnuplot_the_rest_is_still_written) {
    add_fit("bunny", "aabb", 1, 0.4);
    page();
    const char *path = kept_until_end(hm_format("%s", getenv("PATH")));
    hm_error error;
    setenv("PATH", "/nowhere", true);
    hm_status status = hm_report_write_page(&results, ".", &error);
    setenv("PATH", path, true);

    assert_int_equal(status, HM_SYSTEM);
    assert_contains(error.message, "gnuplot-nox");
    assert_contains(contents("report.html"), "1.00 s per fit on bunny");
    assert_lacks(contents("report.html"), "<img");
    assert_contains(contents("charts/fit-trade-off-1.dat"), "aabb");
    assert_false(hm_path_exists("charts/fit-trade-off-1.svg"));
}

TEST(a_full_disk_is_the_fault_of_the_machine) {
    hm_error error;
    assert_int_equal(symlink("/dev/full", "report.html"), 0);
    assert_int_equal(hm_report_write_page(&results, ".", &error), HM_SYSTEM);
    assert_contains(error.message, "the disk is full");
}

TEST(a_missing_module_is_given_no_guarantee) {
    json_t *record = with(add_fit("bunny", "cgal-obb", 1, 1),
                          "'guarantee': 'exact', 'status': 'skipped', 'message': 'missing'");
    assert_lacks(page(), "· exact");
    with(record, "'status': 'unsupported'");
    assert_contains(page(), "· exact");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(base64_matches_rfc_4648),
        RUN_TEST(an_awkward_name_stays_text_everywhere),
        RUN_TEST(a_script_redraws_its_chart),
        RUN_TEST(stale_charts_go_and_other_files_stay),
        RUN_TEST(any_field_may_be_missing_or_null),
        RUN_TEST(without_gnuplot_the_rest_is_still_written),
        RUN_TEST(a_missing_module_is_given_no_guarantee),
        RUN_TEST(a_full_disk_is_the_fault_of_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
