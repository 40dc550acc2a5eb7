#include "tests/harness/report/records.h"

#include "common/files.h"
#include "common/text.h"
#include "harness/report/phrases.h"

#include <ftw.h>
#include <unistd.h>

hm_results results;

static char *folder;
static hm_texts texts;

int begin_run(__attribute__((unused)) void **state) {
    results = (hm_results){json_object(), json_array(), json_array()};
    folder = hm_format("%s/hullmark-report-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *found,
                        __attribute__((unused)) int kind,
                        __attribute__((unused)) struct FTW *walk) {
    return remove(path);
}

int end_run(__attribute__((unused)) void **state) {
    json_decref(results.run);
    json_decref(results.cases);
    json_decref(results.sketches);
    hm_texts_free(&texts);
    int failed = chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(folder);
    return failed;
}

json_t *with(json_t *object, const char *members) {
    char *text = hm_format("{%s}", members);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    json_t *parsed = json_loads(text, 0, NULL);
    assert_that(parsed, "not JSON: %s", text);
    json_object_update_new(object, parsed);
    free(text);
    return object;
}

json_t *add_case(const char *task, const char *input, const char *label, double seconds) {
    json_t *record = json_pack("{s:s++ s:s s:s s:[s] s:s# s:s s:s s:s s:i s:f s:f s:f}", "id",
                               label, "/", input, "task", task, "workload", input, "inputs", input,
                               "module", label, (int)strcspn(label, ":"), "label", label, "status",
                               "ok", "machine", "here", "threads", 1, "seconds", seconds,
                               "seconds_low", 0.9 * seconds, "seconds_high", 1.1 * seconds);
    json_array_append_new(results.cases, record);
    return record;
}

static json_t *with_metric(json_t *record, const char *name, double value) {
    json_object_set_new(record, "metrics", json_pack("{so}", name, hm_json_number(value)));
    return record;
}

json_t *add_fit(const char *input, const char *label, double seconds, double tightness) {
    return with_metric(add_case("fit", input, label, seconds), "tightness", tightness);
}

json_t *add_distance(const char *label, const char *measures, double seconds,
                     double surface_error) {
    json_t *record = add_case("distance", "pair", label, seconds);
    json_object_set_new(record, "measures", json_string(measures));
    return with_metric(record, "surface_error", surface_error);
}

json_t *racing(json_t *record, const char *counterpart) {
    json_object_set_new(record, "counterpart", json_string(counterpart));
    return with(record, "'peer': true");
}

const char *kept_until_end(char *text) {
    hm_texts_take(&texts, text);
    return text;
}

const char *printed(void) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    hm_report_print(&results, stream);
    fclose(stream);
    return kept_until_end(text);
}

const char *contents(const char *path) {
    char *text;
    size_t size;
    hm_error error;
    assert_that(hm_read_file(path, 1 << 26, &text, &size, &error) == HM_OK, "%s", error.message);
    return kept_until_end(text);
}
