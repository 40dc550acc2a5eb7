/// Made-up runs for the report's tests, and what the report makes of them.
#ifndef TESTS_HARNESS_REPORT_RECORDS_H
#define TESTS_HARNESS_REPORT_RECORDS_H

#include "harness/report/report.h"
#include "tests/support/check.h"

/// A name with all that is special to HTML, XML, CSV, printf, a shell or gnuplot.
#define AWKWARD "''`touch ran`\"@a_b$1%s\\n<b>&#x3C;]]>,'"

#define assert_lacks(text, part) assert_that(!strstr(text, part), "'%s' is in: %s", part, text)

/// Each test begins with these empty, and with an empty folder as its working directory.
extern hm_results results;

int begin_run(void **state);
int end_run(void **state);

#define RUN_TEST(name) cmocka_unit_test_setup_teardown(name, begin_run, end_run)

/// Sets the members of a JSON object, which is written with ' for ". Returns `object`.
json_t *with(json_t *object, const char *members);

/// Adds an `ok` case whose interval is 10 % either side. Its workload is named after its input.
json_t *add_case(const char *task, const char *input, const char *label, double seconds);

json_t *add_fit(const char *input, const char *label, double seconds, double tightness);

json_t *add_distance(const char *label, const char *measures, double seconds, double surface_error);

/// Makes the case a peer's.
json_t *racing(json_t *record, const char *counterpart);

// These texts last until the test ends.
const char *printed(void);
const char *contents(const char *path);
const char *kept_until_end(char *text);

#endif
