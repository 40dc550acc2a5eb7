/// The cases as RFC 4180 text.
#include "common/files.h"
#include "common/text.h"
#include "harness/report/phrases.h"
#include "harness/report/report.h"

#include <string.h>

/// Spreadsheets take text that begins with one of these for a formula, even between quotes.
static const char formula_starts[] = "=+-@\t\r";

static void write_text(FILE *stream, const char *text) {
    bool like_formula = *text && strchr(formula_starts, *text);
    if (!like_formula && !strpbrk(text, "\",;\t\r\n")) {
        fputs(text, stream);
        return;
    }
    fputs(like_formula ? "\"'" : "\"", stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputc('"', stream);
}

/// Writes no more digits than it takes to read the number back.
static void write_real(FILE *stream, double number) {
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    fputs(text, stream);
}

static void write_json(FILE *stream, const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    write_text(stream, text);
    free(text);
}

static void write_value(FILE *stream, const json_t *value) {
    if (json_is_string(value))
        write_text(stream, json_string_value(value));
    else if (json_is_integer(value))
        fprintf(stream, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        write_real(stream, json_real_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "true" : "false", stream);
    else if (json_is_array(value) || json_is_object(value))
        write_json(stream, value);
}

static void add_columns(hm_texts *columns, json_t *object) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        hm_texts_add(columns, "%s", json_object_iter_key(at));
}

static void write_cases(FILE *stream, const json_t *cases) {
    json_t *fields = json_pack("{sn}", "id"), *metrics = json_object();
    size_t index;
    json_t *record;
    json_array_foreach (cases, index, record) {
        json_object_update(fields, record);
        json_object_update(metrics, json_object_get(record, "metrics"));
    }
    json_object_del(fields, "metrics");
    hm_texts columns = {0};
    add_columns(&columns, fields);
    size_t field_count = columns.count;
    add_columns(&columns, metrics);

    for (size_t i = 0; i < columns.count; i++) {
        bool clashes = i >= field_count && json_object_get(fields, columns.items[i]);
        char *heading = hm_format("%s%s", clashes ? "metrics." : "", columns.items[i]);
        write_text(stream, heading);
        fputs(i + 1 < columns.count ? "," : "\r\n", stream);
        free(heading);
    }
    json_array_foreach (cases, index, record) {
        for (size_t i = 0; i < columns.count; i++) {
            const json_t *holder = i < field_count ? record : json_object_get(record, "metrics");
            write_value(stream, json_object_get(holder, columns.items[i]));
            fputs(i + 1 < columns.count ? "," : "\r\n", stream);
        }
    }
    hm_texts_free(&columns);
    json_decref(fields);
    json_decref(metrics);
}

hm_status hm_report_write_csv(const hm_results *results, const char *folder, hm_error *error) {
    char *path = hm_path_from(folder, "results.csv");
    hm_output output;
    hm_status status = hm_output_open(&output, path, error);
    free(path);
    if (status != HM_OK)
        return status;
    write_cases(output.stream, results->cases);
    return hm_output_commit(&output, error);
}
