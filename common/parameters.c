#include "common/parameters.h"

#include "common/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t hm_parameter_count(const hm_parameter *list) {
    size_t count = 0;
    while (list && count < HM_MOST_PARAMETERS && list[count].name)
        count++;
    return count;
}

size_t hm_parameter_width(const hm_parameter *parameter) {
    return isnan(parameter->preset) ? 3 : 1;
}

bool hm_vector_if_set(const double *values, hm_vec3 *vector) {
    if (isnan(values[0]))
        return false;
    *vector = (hm_vec3){values[0], values[1], values[2]};
    return true;
}

int hm_parameter_find(const hm_parameter *list, const char *name) {
    for (size_t i = 0; i < hm_parameter_count(list); i++)
        if (strcmp(list[i].name, name) == 0)
            return (int)i;
    return -1;
}

void hm_parameters_preset(const hm_parameter *list, double *values) {
    for (size_t i = 0; i < hm_parameter_count(list); i++)
        values[i] = list[i].preset;
}

/// Copies out the choice at `position` and gives its value, or returns NULL past the last.
static char *choice_at(const char *choices, int position, double *value) {
    for (int i = 0; i < position && choices; i++) {
        choices = strchr(choices, '|');
        choices = choices ? choices + 1 : NULL;
    }
    if (!choices)
        return NULL;
    char *choice = hm_format("%.*s", (int)strcspn(choices, "|"), choices);
    if (!hm_parse_number(choice, value))
        *value = position;
    return choice;
}

static bool parse_value(const hm_parameter *parameter, const char *text, double *value) {
    if (!parameter->choices)
        return hm_parse_number(text, value) && *value >= parameter->low &&
               *value <= parameter->high && (!parameter->whole || *value == floor(*value));
    bool found = false;
    char *choice;
    for (int i = 0; !found && (choice = choice_at(parameter->choices, i, value)); i++) {
        found = strcmp(choice, text) == 0;
        free(choice);
    }
    return found;
}

static bool parse_values(const hm_parameter *parameter, const char *text, double *values) {
    char *copy = hm_copy_text(text), *rest = copy;
    bool valid = true;
    for (size_t i = 0; valid && i < hm_parameter_width(parameter); i++)
        valid = rest && parse_value(parameter, strsep(&rest, ","), &values[i]);
    valid = valid && !rest;
    free(copy);
    return valid;
}

static char *value_text(const hm_parameter *parameter, double value) {
    char *text;
    double meaning;
    for (int i = 0; (text = choice_at(parameter->choices, i, &meaning)); i++) {
        if (meaning == value)
            return text;
        free(text);
    }
    text = hm_format("%.15g", value + 0.0); // Adding 0 turns -0 into 0.
    if (strtod(text, NULL) == value)
        return text;
    free(text);
    return hm_format("%.17g", value);
}

char *hm_parameter_text(const hm_parameter *parameter, const double *value) {
    char *text = NULL;
    for (size_t i = 0; i < hm_parameter_width(parameter) && !isnan(value[i]); i++) {
        char *part = value_text(parameter, value[i]);
        hm_append_text(&text, "%s%s", i ? "," : "", part);
        free(part);
    }
    return text;
}

char *hm_parameter_range(const hm_parameter *parameter) {
    if (hm_parameter_width(parameter) > 1)
        return hm_format("three numbers from %.15g to %.15g, as in 0,0,1", parameter->low,
                         parameter->high);
    if (parameter->choices)
        return hm_format("one of %s", parameter->choices);
    return hm_format("a %snumber from %.15g to %.15g", parameter->whole ? "whole " : "",
                     parameter->low, parameter->high);
}

static hm_status assign(const hm_parameter *list, const char *key, const char *text, double *values,
                        hm_error *error) {
    int at = hm_parameter_find(list, key);
    if (at < 0) {
        const char *names[HM_MOST_PARAMETERS];
        size_t count = 0;
        for (size_t i = 0; i < hm_parameter_count(list); i += hm_parameter_width(&list[i]))
            names[count++] = list[i].name;
        return HM_FAIL_UNKNOWN(error, "parameter", key, names, count);
    }
    double parsed[3];
    if (parse_values(&list[at], text, parsed)) {
        memcpy(&values[at], parsed, hm_parameter_width(&list[at]) * sizeof *parsed);
        return HM_OK;
    }
    char *range = hm_parameter_range(&list[at]);
    hm_error_set(error, "%s cannot be '%s'; write %s= and %s%s", key, text, key, range,
                 strchr(text, '=') ? ", with ':' between parameters" : "");
    free(range);
    return HM_INVALID;
}

hm_status hm_parameters_assign(const hm_parameter *list, const char *assignment, double *values,
                               hm_error *error) {
    size_t length = strcspn(assignment, "=");
    char *key = hm_format("%.*s", (int)length, assignment);
    const char *text = assignment[length] ? assignment + length + 1 : "";
    hm_status status = assign(list, key, text, values, error);
    free(key);
    return status;
}

hm_status hm_parameters_parse(const hm_parameter *list, const char *text, double *values,
                              hm_error *error) {
    hm_parameters_preset(list, values);
    hm_status status = HM_OK;
    char *copy = hm_copy_text(text), *rest = copy;
    for (char *assignment; status == HM_OK && (assignment = strsep(&rest, ":"));)
        if (*assignment)
            status = hm_parameters_assign(list, assignment, values, error);
    free(copy);
    return status;
}

char *hm_parameters_text(const hm_parameter *list, const double *values, bool all) {
    char *text = hm_copy_text("");
    for (size_t i = 0; i < hm_parameter_count(list); i += hm_parameter_width(&list[i])) {
        char *value = hm_parameter_text(&list[i], &values[i]);
        if (value && (all || list[i].in_label || values[i] != list[i].preset))
            hm_append_text(&text, ":%s=%s", list[i].name, value);
        free(value);
    }
    return text;
}
