#include "common/random.h"
#include "tests/harness/report/records.h"

#include <unistd.h>

static json_t *add_record(const char *members) {
    json_t *record = with(json_object(), members);
    json_array_append_new(results.cases, record);
    return record;
}

static const char *csv(void) {
    hm_error error;
    assert_ok(hm_report_write_csv(&results, ".", &error));
    return contents("results.csv");
}

TEST(columns_are_the_fields_and_metrics_of_all_cases) {
    assert_string_equal(csv(), "id\r\n");
    add_record("'id': 'a', 'peer': true, 'kept': null, 'message': null, 'metrics': {'nodes': 0.1}");
    add_record("'id': 'b', 'kept': ['x'], 'bytes': 9007199254740993, 'metrics': {'id': -2}");
    assert_string_equal(csv(), "id,peer,kept,message,bytes,nodes,metrics.id\r\n"
                               "a,true,,,,0.1,\r\n"
                               "b,,\"[\"\"x\"\"]\",,9007199254740993,,-2\r\n");
}

TEST(names_stay_text) {
    const char *const names[] = {"a,b", "say \"hi\"", "two\nlines", "=1+1",
                                 "+1",  "-1",         "@sum",       "a=b"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        json_object_set_new(add_record(""), "id", json_string(names[i]));
    assert_string_equal(csv(), "id\r\n\"a,b\"\r\n\"say \"\"hi\"\"\"\r\n\"two\nlines\"\r\n"
                               "\"'=1+1\"\r\n\"'+1\"\r\n\"'-1\"\r\n\"'@sum\"\r\na=b\r\n");
}

TEST(numbers_read_back_exactly) {
    enum { COUNT = 2000 };
    double numbers[COUNT];
    gsl_rng *random = hm_random_create(1, "csv");
    for (size_t i = 0; i < COUNT; i++) {
        numbers[i] = ldexp(hm_random_between(random, -1, 1), (int)i - 1050);
        json_object_set_new(add_record(""), "seconds", json_real(numbers[i]));
    }
    gsl_rng_free(random);
    const char *line = csv();
    for (size_t i = 0; i < COUNT; i++) {
        line = strchr(line, '\n') + 1;
        assert_near(strtod(line + strlen(","), NULL), numbers[i], 0);
    }
}

TEST(a_full_disk_is_the_fault_of_the_machine) {
    hm_error error;
    assert_int_equal(symlink("/dev/full", "results.csv"), 0);
    assert_int_equal(hm_report_write_csv(&results, ".", &error), HM_SYSTEM);
    assert_contains(error.message, "results.csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(columns_are_the_fields_and_metrics_of_all_cases),
        RUN_TEST(names_stay_text),
        RUN_TEST(numbers_read_back_exactly),
        RUN_TEST(a_full_disk_is_the_fault_of_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
